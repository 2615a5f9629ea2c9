// Values as TOML writes them. Each reads back with the same bits.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "traceur/core/math.hpp"

namespace traceur::io {

std::string toml_text(double number);
std::string toml_text(float number);
std::string toml_text(Vec2 vector);
std::string toml_text(Point point);
/// In double quotes. The same escapes make a JSON string.
std::string quoted_string(std::string_view text);
/// In double quotes, as a file named `written_in` would name it.
std::string path_text(const std::filesystem::path& file, const std::filesystem::path& written_in);

}  // namespace traceur::io
