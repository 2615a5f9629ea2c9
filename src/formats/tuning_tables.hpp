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

/// Calls `visit(key, settings, list)` for each table of plain numbers in a Tuning. A line here is all that a new one
/// needs to be read, checked and written; its struct must have a validate().
template <typename AnyTuning, typename Visitor>
void for_each_settings_table(AnyTuning& tuning, Visitor visit) {
  visit("controller", tuning.controller, controller_settings());
  visit("feet", tuning.feet, foot_settings());
}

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

/// Reads the numbers of `list`, and refuses any key that is neither there nor in `other_keys`.
template <typename Settings>
void read_settings(const Value& table, std::span<const Setting<Settings>> list, Words other_keys, Settings& settings) {
  for (const Setting<Settings>& setting : list) other_keys.push_back(setting.key);
  table.allow_keys(other_keys);
  for (const Setting<Settings>& setting : list) {
    if (const Value* value = table.find(setting.key)) {
      settings.*setting.member = value->single(setting.low, setting.high, setting.unit);
    }
  }
}

template <typename Settings>
std::string settings_text(const Settings& settings, std::span<const Setting<Settings>> list, Detail detail) {
  std::string text;
  for (const Setting<Settings>& setting : list) {
    const std::string line = fmt::format("{} = {}", setting.key, toml_text(settings.*setting.member));
    text += detail == Detail::changes ? line + '\n'
                                      : fmt::format("{:<26} # {} to {}{}{}\n", line, setting.low, setting.high,
                                                    setting.unit.empty() ? "" : " ", setting.unit);
  }
  return text;
}

/// The tuning tables, each with `prefix` before its name. Throws BadInput for a tuning that could not be read back.
std::string tuning_tables_text(const Tuning& tuning, std::string_view prefix, Detail detail,
                               const Tuning& inherited = {});

}  // namespace traceur::io
