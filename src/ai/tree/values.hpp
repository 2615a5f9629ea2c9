// Values as text, and as cells: one byte of flags, and then the value's own bytes, unaligned.
#pragma once

#include "traceur/ai/tree.hpp"

namespace traceur {

inline constexpr std::byte cell_is_set{1};
inline constexpr std::byte cell_is_held{2};

inline bool has_flag(const std::byte* cell, std::byte flag) { return (*cell & flag) != std::byte{0}; }
template <typename T>
T value_in(const std::byte* cell) {
  T value;
  std::memcpy(&value, cell + 1, sizeof value);
  return value;
}

std::size_t cell_size(ValueType type);
TreeValue read_cell(const std::byte* cell, ValueType type);
/// Returns false, and writes nothing, if `value` has another type. It ends any hold.
bool write_cell(std::byte* cell, ValueType type, const TreeValue& value);

/// Empty if `text` is no value of that type. A character cannot be written as text.
std::optional<TreeValue> parse_value(std::string_view text, ValueType type);
/// What `text` looks like, for a key that no typed port names.
ValueType guess_type(std::string_view text);
/// Such as "a number".
std::string_view description_of(ValueType type);
/// A user's text for a message: in quotes, and cut short if it is long.
std::string quotation(std::string_view text);
std::string_view trimmed(std::string_view text);

}  // namespace traceur
