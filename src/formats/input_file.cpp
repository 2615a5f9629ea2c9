#include "formats/input_file.hpp"

#include <fmt/format.h>
#include <utf8cpp/utf8.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

namespace traceur::io {
namespace {

namespace fs = std::filesystem;

std::string as_utf8(const fs::path& file, std::string bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) return bytes.substr(3);
  if (!bytes.starts_with("\xFF\xFE") && !bytes.starts_with("\xFE\xFF")) return bytes;
  if (bytes.size() % 2 != 0) refuse(file, 0, "the file is truncated: it is UTF-16, and ends inside a character");
  const std::size_t high = bytes[0] == '\xFE' ? 0 : 1;
  std::u16string units;
  for (std::size_t at = 2; at < bytes.size(); at += 2) {
    units += static_cast<char16_t>(std::uint8_t(bytes[at + high]) << 8U | std::uint8_t(bytes[at + 1 - high]));
  }
  try {
    return utf8::utf16to8(units);
  } catch (const utf8::exception&) {
    refuse(file, 0, "the file is damaged: it starts as UTF-16, and is not");
  }
}

void unify_line_ends(std::string& text) {
  std::size_t kept = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\r' && text[at + 1] == '\n') continue;
    text[kept++] = text[at] == '\r' ? '\n' : text[at];
  }
  text.resize(kept);
}

}  // namespace

std::string read_bytes(const fs::path& file, std::uintmax_t max_size) {
  const std::string too_large = fmt::format("the file is larger than the limit of {} MiB", max_size >> 20U);
  std::error_code error;
  if (fs::is_directory(file, error)) refuse(file, 0, "this is a folder, not a file");
  if (const std::uintmax_t size = fs::file_size(file, error); !error && size > max_size) refuse(file, 0, too_large);
  std::ifstream stream(file, std::ios::binary);
  if (!stream) refuse(file, 0, "cannot open the file: " + std::generic_category().message(errno));

  std::string bytes;
  std::array<char, 65536> block{};
  while (stream.read(block.data(), block.size()) || stream.gcount() > 0) {
    bytes.append(block.data(), static_cast<std::size_t>(stream.gcount()));
    if (bytes.size() > max_size) refuse(file, 0, too_large);  // a pipe has no size to ask for
  }
  if (stream.bad()) refuse(file, 0, "cannot read the file: " + std::generic_category().message(errno));
  if (bytes.empty()) refuse(file, 0, "the file is empty");
  if (bytes.starts_with("version https://git-lfs.")) {
    refuse(file, 0, "this is a Git LFS pointer, not the file itself; run \"git lfs pull\"");
  }
  return bytes;
}

std::string read_text(const fs::path& file, std::uintmax_t max_size) {
  return decode_text(file, read_bytes(file, max_size));
}

std::string decode_text(const fs::path& file, std::string bytes) {
  std::string text = as_utf8(file, std::move(bytes));
  unify_line_ends(text);
  if (text.find_first_not_of(" \t\n") == std::string::npos) refuse(file, 0, "the file is empty");
  if (const std::size_t zero = text.find('\0'); zero != std::string::npos) {
    const std::string_view before(text.data(), zero);
    refuse(file, 1 + std::ranges::count(before, '\n'),
           "a zero byte: the file is damaged, or is UTF-32, or UTF-16 with no byte-order mark; save it as UTF-8");
  }
  return text;
}

std::string lower_case(std::string text) {
  for (char& letter : text) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return text;
}

}  // namespace traceur::io
