// The tables that tune a character. A scenario has them at its top and in each character; a tuning file has them alone.
#pragma once

#include <fmt/format.h>

#include <array>
#include <map>
#include <tuple>

#include "formats/toml_text.hpp"
#include "formats/toml_value.hpp"
#include "traceur/world/character.hpp"

namespace traceur::io {

/// The ranges of a row of the move table.
struct RowRange {
  std::string_view key;
  Range MoveRow::*member;
};
inline constexpr std::array<RowRange, 4> row_ranges{{{"distance", &MoveRow::distance},
                                                     {"height", &MoveRow::height},
                                                     {"depth", &MoveRow::depth},
                                                     {"speed", &MoveRow::speed}}};

/// `keys`, and those of the tuning tables.
Words with_tuning_keys(Words keys);

/// Remembers the move tables that it has made, so that a crowd shares one.
class TuningReader {
 public:
  /// `inherited`, changed by the tuning tables in `owner`.
  Tuning read(const Value& owner, const Tuning& inherited);
  /// Of the move tables that it has read.
  std::vector<std::filesystem::path> files() const;

 private:
  MoveTable inherited_moves(const Tuning& inherited, float height) const;

  MoveTable built_in_ = default_move_table();
  /// By what a table depends on: its file, the table that it inherits, and the character's height.
  std::map<std::tuple<std::filesystem::path, std::shared_ptr<const MoveTable>, float>, std::shared_ptr<const MoveTable>>
      made_;
};

enum class Detail : std::uint8_t {
  changes,    ///< Only the tables that differ from those inherited.
  explained,  ///< Every table, with comments.
};

// One of each for every type of setting.
inline void read_setting(const Value& value, const auto& setting, float& field) {
  field = value.single(setting.low, setting.high, setting.unit);
}
inline void read_setting(const Value& value, const auto& setting, int& field) {
  value.whole_number();
  field = static_cast<int>(value.single(setting.low, setting.high, setting.unit));
}
inline void read_setting(const Value& value, const auto&, bool& field) { field = value.boolean(); }
void read_states(const Value& value, StateNames& field);
inline void read_setting(const Value& value, const auto&, StateNames& field) { read_states(value, field); }
inline std::string setting_text(float value) { return toml_text(value); }
inline std::string setting_text(int value) { return std::to_string(value); }
inline std::string setting_text(bool value) { return value ? "true" : "false"; }
std::string setting_text(const StateNames& states);

/// Reads the settings of `list`, and refuses any key that is neither there nor in `other_keys`.
template <typename Settings>
void read_settings(const Value& table, const SettingsTable<Settings>& list, Words other_keys, Settings& settings) {
  list.for_each([&](const auto& setting) { other_keys.push_back(setting.key); });
  table.allow_keys(other_keys);
  list.for_each([&](const auto& setting) {
    if (const Value* value = table.find(setting.key)) read_setting(*value, setting, settings.*setting.member);
  });
}

template <typename Settings>
std::string settings_text(const Settings& settings, const SettingsTable<Settings>& list, Detail detail) {
  std::string text;
  list.for_each([&]<typename T>(const Setting<Settings, T>& setting) {
    const std::string line = fmt::format("{} = {}", setting.key, setting_text(settings.*setting.member));
    const bool has_limits = detail == Detail::explained && (std::is_same_v<T, float> || std::is_same_v<T, int>);
    text += has_limits ? fmt::format("{:<26} # {} to {}{}{}\n", line, setting.low, setting.high,
                                     setting.unit.empty() ? "" : " ", setting.unit)
                       : line + '\n';
  });
  return text;
}

/// The tuning tables, each with `prefix` before its name. Throws BadInput for a tuning that could not be read back.
std::string tuning_tables_text(const Tuning& tuning, std::string_view prefix, Detail detail,
                               const Tuning& inherited = {});

}  // namespace traceur::io
