// Reading files as people save them. These throw BadInput.
#pragma once

#include <cstdint>

#include "formats/bad_input.hpp"

namespace traceur::io {

/// Refuses a file that is missing, empty, over `max_size` bytes, or a Git LFS pointer.
std::string read_bytes(const std::filesystem::path& file, std::uintmax_t max_size);
/// As UTF-8 with no byte-order mark and with "\n" at the end of a line. With a mark, the bytes may be UTF-16.
std::string decode_text(const std::filesystem::path& file, std::string bytes);
/// Both of those.
std::string read_text(const std::filesystem::path& file, std::uintmax_t max_size);

std::string lower_case(std::string text);

}  // namespace traceur::io
