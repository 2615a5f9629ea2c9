// A parsed TOML file. Every accessor checks what it returns, and throws BadInput with the file, the line and the key.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/input_file.hpp"
#include "traceur/core/name.hpp"

namespace traceur::io {

inline constexpr std::size_t max_path_bytes = 4096;

using Words = std::vector<std::string_view>;

/// The version of every TOML format here.
inline constexpr int format_version = 1;

class Value {
 public:
  /// Bytes.
  static constexpr std::uintmax_t max_file_size = std::uintmax_t{32} << 20U;
  /// Of brackets, and of the parts of a dotted key.
  static constexpr int max_depth = 16;

  /// These refuse a newer `version` before anything else, since it may explain every other fault.
  static Value read(const std::filesystem::path& file);
  static Value parse(const std::filesystem::path& file, std::string_view text);
  /// Of a file's bytes that the caller has read, so they may have a byte-order mark and any line ends.
  static Value decode(const std::filesystem::path& file, std::string_view bytes);

  const std::filesystem::path& file() const { return *file_; }
  std::uint32_t line() const { return line_; }
  bool is_text() const { return kind_ == Kind::text; }
  bool is_table() const { return kind_ == Kind::table; }

  [[noreturn]] void refuse(std::string_view cause) const;
  /// For a table: refuses a failed check, at the line of the key with which its message starts.
  void refuse_if_failed(const Result<>& check) const;

  /// Refuses any other key, with the nearest of these. Those in `unsupported` are right, but have no feature yet.
  void allow_keys(const Words& keys, const Words& unsupported = {}) const;
  /// Null if the table lacks it.
  const Value* find(std::string_view key) const;
  /// `owner` is what the message calls this table.
  const Value& require(std::string_view key, std::string_view owner) const;

  /// A list of exactly `size` entries; `form` shows one, for the message.
  std::span<const Value> list(std::size_t size, std::string_view form) const;
  /// A list of up to `max_count` entries.
  std::span<const Value> list_up_to(std::size_t max_count) const;
  /// A list of tables. A single table counts as a list of one.
  std::span<const Value> tables(std::size_t max_count = SIZE_MAX) const;

  /// Whole or decimal, and never NaN.
  double number(double low, double high, std::string_view unit = "") const;
  /// The limits apply after rounding, so that a limit written out reads back.
  float single(float low, float high, std::string_view unit = "") const;
  std::int64_t whole_number() const;
  bool boolean() const;
  /// Never empty.
  const std::string& text(std::size_t max_bytes) const;
  /// An index into `words`.
  std::size_t choice(const Words& words, const Words& unsupported = {}) const;
  /// Starts at the folder of this file.
  std::filesystem::path path() const;

 private:
  friend struct ValueBuilder;
  enum class Kind : std::uint8_t { table, list, text, whole, decimal, boolean, date };

  [[noreturn]] void refuse_kind(std::string_view wanted) const;
  [[noreturn]] void refuse_range(const std::string& low, const std::string& high, std::string_view unit) const;
  double any_number() const;

  std::shared_ptr<const std::filesystem::path> file_;
  /// An entry of a list has the list's key.
  std::string key_;
  std::uint32_t line_ = 0;
  Kind kind_ = Kind::table;
  double decimal_ = 0;
  /// Also a boolean.
  std::int64_t whole_ = 0;
  std::string text_;
  /// In the order of the file.
  std::vector<Value> entries_;
};

inline Name read_name(const Value& value) { return std::string_view(value.text(Name::max_size)); }

}  // namespace traceur::io
