// The names of moves, weapons, teams and the like. They are plain values, which may go to any thread.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace traceur {

/// A short name held by value, so that states and events which carry one stay plain data.
class Name {
 public:
  /// In bytes. Longer text is cut to this; check with fits() where the text comes from a user.
  static constexpr std::size_t max_size = 31;
  static constexpr bool fits(std::string_view text) { return text.size() <= max_size; }

  constexpr Name() = default;
  constexpr Name(const char* text) : Name(std::string_view(text)) {}
  constexpr Name(std::string_view text) : size_(static_cast<std::uint8_t>(fits(text) ? text.size() : max_size)) {
    for (std::size_t i = 0; i < size_; ++i) text_[i] = text[i];
  }

  constexpr std::string_view view() const { return {text_.data(), size_}; }
  constexpr bool empty() const { return size_ == 0; }
  friend constexpr bool operator==(const Name& a, const Name& b) { return a.view() == b.view(); }

 private:
  std::array<char, max_size> text_{};
  std::uint8_t size_ = 0;
};

}  // namespace traceur
