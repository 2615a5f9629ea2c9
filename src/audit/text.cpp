#include "audit/text.hpp"

#include "formats/toml_text.hpp"

namespace traceur::audit {
namespace {

constexpr std::string_view replacement = "\xEF\xBF\xBD";

// The bytes of the character that `text` starts with; 0 if it is cut short, overlong, a surrogate or past Unicode.
std::size_t character_size(std::string_view text) {
  const auto byte = [&](std::size_t at) { return at < text.size() ? static_cast<unsigned char>(text[at]) : 0U; };
  const unsigned lead = byte(0);
  if (lead < 0x80) return 1;
  if (lead < 0xC2 || lead > 0xF4) return 0;
  if (byte(1) < (lead == 0xE0 ? 0xA0U : lead == 0xF0 ? 0x90U : 0x80U)) return 0;
  if (byte(1) > (lead == 0xED ? 0x9FU : lead == 0xF4 ? 0x8FU : 0xBFU)) return 0;
  const std::size_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  for (std::size_t at = 2; at < size; ++at) {
    if ((byte(at) & 0xC0U) != 0x80) return 0;
  }
  return size;
}

std::string as_utf8(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const std::size_t size = character_size(bytes);
    text += size == 0 ? replacement : bytes.substr(0, size);
    bytes.remove_prefix(size == 0 ? 1 : size);
  }
  return text;
}

}  // namespace

std::string html_text(std::string_view bytes) {
  std::string html;
  for (const char byte : as_utf8(bytes)) {
    const auto code = static_cast<unsigned char>(byte);
    if (code < 0x20 || code == 0x7F) {
      html += replacement;
    } else if (std::string_view("&<>\"'").find(byte) != std::string_view::npos) {
      html.append("&#").append(std::to_string(code)).append(";");
    } else {
      html += byte;
    }
  }
  return html;
}

std::string json_text(std::string_view bytes) { return io::quoted_string(as_utf8(bytes)); }

std::string base64(std::string_view bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    unsigned bits = 0;
    for (std::size_t i = 0; i < 3; ++i)
      bits = bits << 8U | (i < group.size() ? static_cast<unsigned char>(group[i]) : 0U);
    for (std::size_t i = 0; i < 4; ++i) text += i <= group.size() ? digits[bits >> (18 - 6 * i) & 63U] : '=';
  }
  return text;
}

}  // namespace traceur::audit
