// Errors in what a user gives. A reader throws BadInput, and each public function turns that into a Result. This needs
// no library, so that retargeting can be built without the readers.
#pragma once

#include <algorithm>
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
inline std::string located(const std::filesystem::path& file, std::size_t line, std::string_view cause) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  std::string whole = file.string();
  if (!whole.empty()) whole.append(line == 0 ? "" : ":").append(line == 0 ? "" : std::to_string(line)).append(": ");
  whole += cause;
  std::string message;
  for (const char byte : whole) {
    const auto code = static_cast<unsigned char>(byte);
    message += code < 0x20 || code == 0x7F ? std::string{'\\', 'x', digits[code / 16], digits[code % 16]}
                                           : std::string(1, byte);
  }
  return message;
}

[[noreturn]] inline void refuse(const std::filesystem::path& file, std::size_t line, std::string_view cause) {
  throw BadInput(located(file, line, cause));
}

/// A user's text for a message: in quotes, and cut short if it is long.
inline std::string excerpt(std::string_view text) {
  std::size_t length = std::min<std::size_t>(text.size(), 60);
  while (length > 0 && length < text.size() && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80U) --length;
  return std::string("\"").append(text.substr(0, length)).append(length < text.size() ? "...\"" : "\"");
}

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

}  // namespace traceur::io
