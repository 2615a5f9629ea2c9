// Values as TOML writes them. Each reads back with the same bits.
#pragma once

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

}  // namespace traceur::io
