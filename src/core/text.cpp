#include "traceur/core/text.hpp"

#include <array>
#include <charconv>
#include <cstdio>

namespace traceur {

std::string fixed_text(double value, int decimals) {
  std::array<char, 400> digits{};  // the largest double has 309 digits
  // std::to_chars would bring 100 kB of tables with it.
  std::snprintf(digits.data(), digits.size(), "%.*f", decimals, value);
  std::string text = digits.data();
  // The decimal point is the locale's.
  if (const std::size_t point = text.find_first_not_of("-0123456789"); is_finite(value) && point != std::string::npos) {
    text.replace(point, text.find_first_of("0123456789", point) - point, ".");
  }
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
