// Names and tables for enums that count from 0, so that nothing depends on the order of their enumerators and a new one
// cannot be forgotten.
#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <string_view>
#include <utility>

namespace traceur {
namespace enum_detail {

/// From the compiler's own text for this function. For a number that has no enumerator, it is empty.
template <auto Value>
constexpr auto spelling() {
#if defined(_MSC_VER) && !defined(__clang__)
  const std::string_view function = __FUNCSIG__;
  const std::string_view head = function.substr(0, function.rfind('>'));
#else
  const std::string_view function = __PRETTY_FUNCTION__;
  const std::string_view head = function.substr(0, function.rfind(']'));
#endif
  const std::size_t start = head.find_last_of(":)") + 1;
  return head[start - 1] == ':' ? head.substr(start) : std::string_view();
}

template <auto Value>
inline constexpr auto letters = [] {
  std::array<char, spelling<Value>().size() + 1> copy{};
  for (std::size_t i = 0; i + 1 < copy.size(); ++i) copy[i] = spelling<Value>()[i];
  return copy;
}();

template <typename Enum, std::size_t... Numbers>
constexpr auto names() {
  if constexpr (spelling<static_cast<Enum>(sizeof...(Numbers))>().empty()) {
    return std::array{std::string_view(letters<static_cast<Enum>(Numbers)>.data())...};
  } else {
    return names<Enum, Numbers..., sizeof...(Numbers)>();
  }
}

/// It is not constexpr, so to call it stops the build.
inline void each_enumerator_needs_exactly_one_row() {}

}  // namespace enum_detail

/// As the enumerators are spelt. Each is followed by a zero byte.
template <typename Enum>
inline constexpr auto enum_names = enum_detail::names<Enum>();
template <typename Enum>
inline constexpr std::size_t enum_count = enum_names<Enum>.size();

template <typename Enum>
constexpr std::string_view enum_name(Enum value) {
  return enum_names<Enum>[static_cast<std::size_t>(value)];
}

template <typename Enum, typename... Others>
constexpr bool is_any_of(Enum value, Others... others) {
  return ((value == others) || ...);
}

/// One row for each enumerator, in any order. Declare it constexpr, and it does not compile without them all.
template <typename Enum, typename Row>
class EnumTable {
 public:
  constexpr EnumTable(std::initializer_list<std::pair<Enum, Row>> rows) {
    std::array<int, enum_count<Enum>> counts{};
    for (const auto& [key, row] : rows) {
      rows_[static_cast<std::size_t>(key)] = row;
      ++counts[static_cast<std::size_t>(key)];
    }
    for (const int count : counts) {
      if (count != 1) enum_detail::each_enumerator_needs_exactly_one_row();
    }
  }

  constexpr const Row& operator[](Enum key) const { return rows_[static_cast<std::size_t>(key)]; }

 private:
  std::array<Row, enum_count<Enum>> rows_{};
};

}  // namespace traceur
