#include "traceur/core/text.hpp"

#include <array>
#include <charconv>

namespace traceur {

std::string fixed_text(double value, int decimals) {
  std::array<char, 400> digits{};  // the largest double has 309 digits
  const auto written =
      std::to_chars(digits.data(), digits.data() + digits.size(), value, std::chars_format::fixed, decimals);
  const std::string text(digits.data(), written.ptr);
  const bool minus_zero = text.front() == '-' && text.find_first_not_of("-0.") == std::string::npos;
  return text.substr(minus_zero ? 1 : 0);
}

std::string short_text(float value) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

std::string point_text(Point point) {
  return "(" + fixed_text(point.x) + ", " + fixed_text(point.y) + ", " + fixed_text(point.z) + ")";
}

std::string quoted_text(const Name& name) { return std::string(1, '"').append(name.view()).append(1, '"'); }

}  // namespace traceur
