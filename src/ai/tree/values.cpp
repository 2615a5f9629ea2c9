#include "ai/tree/values.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>

#include "traceur/core/enum.hpp"
#include "traceur/core/text.hpp"

namespace traceur {
namespace {

template <typename Number>
std::optional<Number> parse_number(std::string_view text) {
  text = trimmed(text);
  Number number{};
  if constexpr (std::is_integral_v<Number>) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
  } else {
    // libc++ 19 has no std::from_chars for these, and strtod() takes the locale's decimal point, so it is given none.
    const std::size_t mark = std::min(text.find_first_of("eE"), text.size());
    const std::size_t point = std::min(text.find('.'), mark);
    const std::string_view fraction = text.substr(0, mark).substr(std::min(point + 1, mark));
    const std::string digits = std::string(text.substr(0, point)).append(fraction);
    const std::string_view power =
        text.substr(std::min(mark + (text.substr(mark).find('+') == 1 ? 2 : 1), text.size()));
    const std::optional<std::int32_t> exponent = mark == text.size() ? 0 : parse_number<std::int32_t>(power);
    const std::size_t first = text.starts_with('-') ? 1 : 0;
    if (!exponent || digits.size() == first || digits.find_first_not_of("0123456789", first) != std::string::npos)
      return std::nullopt;
    const std::string whole = digits + 'e' + std::to_string(*exponent - static_cast<std::int64_t>(fraction.size()));
    number = static_cast<Number>(std::is_same_v<Number, float> ? std::strtof(whole.c_str(), nullptr)
                                                               : std::strtod(whole.c_str(), nullptr));
    return is_finite(number) ? std::optional(number) : std::nullopt;
  }
}

std::optional<Point> parse_place(std::string_view text) {
  if (std::ranges::count(text, ';') != 2) return std::nullopt;
  Point place{0.0};
  for (int axis = 0; axis < 3; ++axis) {
    const std::size_t end = std::min(text.find(';'), text.size());
    const std::optional<double> coordinate = parse_number<double>(text.substr(0, end));
    if (!coordinate) return std::nullopt;
    place[axis] = *coordinate;
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return place;
}

std::optional<bool> parse_flag(std::string_view text) {
  if (text == "true" || text == "True" || text == "TRUE" || text == "1") return true;
  if (text == "false" || text == "False" || text == "FALSE" || text == "0") return false;
  return std::nullopt;
}

template <typename T>
std::optional<TreeValue> as_value(const std::optional<T>& parsed) {
  if (!parsed) return std::nullopt;
  return TreeValue(std::in_place_type<T>, *parsed);
}

}  // namespace

std::string_view name_of(NodeStatus status) { return enum_name(status); }

std::string text_of(const TreeValue& value) {
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
  if (const auto* integer = std::get_if<std::int32_t>(&value)) return std::to_string(*integer);
  if (const auto* number = std::get_if<float>(&value)) return short_text(*number);
  if (const auto* name = std::get_if<Name>(&value)) return std::string(name->view());
  if (const auto* place = std::get_if<Point>(&value)) {
    return fixed_text(place->x) + ";" + fixed_text(place->y) + ";" + fixed_text(place->z);
  }
  if (const auto* character = std::get_if<CharacterId>(&value)) return "#" + std::to_string(character->index);
  return {};
}

std::size_t cell_size(ValueType type) {
  static constexpr EnumTable<ValueType, std::size_t> sizes{{ValueType::any, 0},
                                                           {ValueType::flag, sizeof(bool)},
                                                           {ValueType::integer, sizeof(std::int32_t)},
                                                           {ValueType::number, sizeof(float)},
                                                           {ValueType::name, sizeof(Name)},
                                                           {ValueType::place, sizeof(Point)},
                                                           {ValueType::character, sizeof(CharacterId)}};
  return 1 + sizes[type];
}

TreeValue read_cell(const std::byte* cell, ValueType type) {
  if (!has_flag(cell, cell_is_set)) return {};
  switch (type) {
    case ValueType::flag:
      return cell[1] != std::byte{0};
    case ValueType::integer:
      return value_in<std::int32_t>(cell);
    case ValueType::number:
      return value_in<float>(cell);
    case ValueType::name:
      return value_in<Name>(cell);
    case ValueType::place:
      return value_in<Point>(cell);
    case ValueType::character:
      return value_in<CharacterId>(cell);
    case ValueType::any:
      break;
  }
  return {};
}

bool write_cell(std::byte* cell, ValueType type, const TreeValue& value) {
  if (value.index() == 0) {
    std::memset(cell, 0, cell_size(type));
    return true;
  }
  if (value.index() != static_cast<std::size_t>(type)) return false;
  *cell = cell_is_set;
  std::visit([&](const auto& held) { std::memcpy(cell + 1, &held, sizeof held); }, value);
  return true;
}

std::optional<TreeValue> parse_value(std::string_view text, ValueType type) {
  switch (type) {
    case ValueType::flag:
      return as_value(parse_flag(trimmed(text)));
    case ValueType::integer:
      return as_value(parse_number<std::int32_t>(text));
    case ValueType::number:
      return as_value(parse_number<float>(text));
    case ValueType::name:
      return Name::fits(text) ? as_value<Name>(Name(text)) : std::nullopt;
    case ValueType::place:
      return as_value(parse_place(text));
    case ValueType::character:
    case ValueType::any:
      break;
  }
  return std::nullopt;
}

ValueType guess_type(std::string_view text) {
  for (const ValueType type : {ValueType::number, ValueType::flag, ValueType::place}) {
    if (parse_value(text, type)) return type;
  }
  return ValueType::name;
}

std::string_view description_of(ValueType type) {
  constexpr EnumTable<ValueType, std::string_view> descriptions{{ValueType::any, "a value"},
                                                                {ValueType::flag, "true or false"},
                                                                {ValueType::integer, "a whole number"},
                                                                {ValueType::number, "a number"},
                                                                {ValueType::name, "a name of up to 31 bytes"},
                                                                {ValueType::place, "a place (x;y;z)"},
                                                                {ValueType::character, "a character"}};
  return descriptions[type];
}

std::string quotation(std::string_view text) {
  std::size_t length = std::min<std::size_t>(text.size(), 60);
  while (length > 0 && length < text.size() && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80U) --length;
  return '"' + std::string(text.substr(0, length)) + (length < text.size() ? "...\"" : "\"");
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && text.front() == ' ') text.remove_prefix(1);
  while (!text.empty() && text.back() == ' ') text.remove_suffix(1);
  return text;
}

}  // namespace traceur
