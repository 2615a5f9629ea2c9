// Reading files as people save them. Inside this library a reader throws BadInput, and each public function turns
// that into a Result.
#pragma once

#include <cstdint>
#include <exception>
#include <filesystem>
#include <new>
#include <string>
#include <string_view>

#include "traceur/core/result.hpp"

namespace traceur::io {

struct BadInput : std::exception {
  explicit BadInput(std::string text) : message(std::move(text)) {}
  const char* what() const noexcept override { return message.c_str(); }
  std::string message;
};

/// "file:line: cause" on one line. An empty file, or line 0, is left out.
std::string located(const std::filesystem::path& file, std::size_t line, std::string_view cause);
[[noreturn]] void refuse(const std::filesystem::path& file, std::size_t line, std::string_view cause);
/// A user's text for a message: in quotes, and cut short if it is long.
std::string excerpt(std::string_view text);

template <typename Reader>
auto guarded(const std::filesystem::path& file, Reader read) -> Result<decltype(read())> {
  try {
    return read();
  } catch (const BadInput& bad) {
    return fail(bad.message);
  } catch (const std::bad_alloc&) {
    return fail(located(file, 0, "there is not enough memory to read it"));
  }
}

/// Refuses a file that is missing, empty, over `max_size` bytes, or a Git LFS pointer.
std::string read_bytes(const std::filesystem::path& file, std::uintmax_t max_size);
/// As UTF-8 with no byte-order mark and with "\n" at the end of a line. With a mark, the bytes may be UTF-16.
std::string decode_text(const std::filesystem::path& file, std::string bytes);
/// Both of those.
std::string read_text(const std::filesystem::path& file, std::uintmax_t max_size);

std::string lower_case(std::string text);

}  // namespace traceur::io
