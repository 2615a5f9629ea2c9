#include "formats/toml_text.hpp"

#include <fmt/format.h>

#include <charconv>

namespace traceur::io {

std::string toml_text(double number) {
  // "-0" would be a whole number, which has no sign.
  return number == 0 && std::signbit(number) ? "-0.0" : fmt::format("{}", number);
}

std::string toml_text(float number) {
  // A reader rounds twice, to a double and then to a float, which changes the shortest text of a very few floats.
  const std::string shortest = fmt::format("{}", number);
  double read = 0;
  std::from_chars(shortest.data(), shortest.data() + shortest.size(), read);
  return toml_text(static_cast<float>(read) == number ? read : static_cast<double>(number));
}

std::string toml_text(Vec2 vector) { return fmt::format("[{}, {}]", toml_text(vector.x), toml_text(vector.y)); }

std::string toml_text(Point point) {
  return fmt::format("[{}, {}, {}]", toml_text(point.x), toml_text(point.y), toml_text(point.z));
}

std::string quoted_string(std::string_view text) {
  std::string out(1, '"');
  for (const char byte : text) {
    const auto code = static_cast<unsigned char>(byte);
    if (byte == '"' || byte == '\\') out += '\\';
    out += code < 0x20 || code == 0x7F ? fmt::format("\\u{:04X}", code) : std::string(1, byte);
  }
  return out + '"';
}

std::string path_text(const std::filesystem::path& file, const std::filesystem::path& written_in) {
  std::error_code error;
  const std::filesystem::path folder = std::filesystem::absolute(written_in, error).parent_path();
  const std::filesystem::path absolute = std::filesystem::absolute(file, error);
  const std::filesystem::path relative = std::filesystem::proximate(absolute, folder, error);
  return quoted_string((error ? absolute : relative).generic_string());
}

}  // namespace traceur::io
