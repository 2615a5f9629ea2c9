// The file that write_level_copy() writes.
#pragma once

#include "traceur/io/level.hpp"

namespace traceur::io {

inline constexpr std::string_view level_copy_extension = ".tlevel";

/// Throws BadInput.
Level read_level_copy(const std::filesystem::path& file);

}  // namespace traceur::io
