// A setting stands once, in a table beside its struct. The limits, TOML, the sandbox's panel, snapshots, the C setter
// and the reference in the docs all come from that table. Any thread may call these functions.
#pragma once

#include <span>
#include <string_view>

#include "traceur/core/inline_list.hpp"
#include "traceur/core/name.hpp"
#include "traceur/core/result.hpp"

namespace traceur {

/// Describes one field of a settings struct.
template <typename Settings, typename Value = float>
struct Setting {
  std::string_view key;
  Value Settings::*member;
  /// For a number.
  float low = 0;
  float high = 0;
  std::string_view unit;
  std::string_view help;
};

/// The names of some states.
using StateNames = InlineList<Name, 16>;

/// Every field of one struct, by type. Snapshots go by the order, so a new setting goes last among those of its type.
template <typename Settings>
struct SettingsTable {
  /// Of its table in TOML.
  std::string_view key;
  std::span<const Setting<Settings>> numbers;
  std::span<const Setting<Settings, int>> counts;
  std::span<const Setting<Settings, bool>> switches;
  std::span<const Setting<Settings, StateNames>> state_lists;

  /// Calls `visit(list)` with each of those four.
  template <typename Visit>
  void for_each_type(const Visit& visit) const {
    visit(numbers);
    visit(counts);
    visit(switches);
    visit(state_lists);
  }
  /// Calls `visit(setting)` with each setting.
  template <typename Visit>
  void for_each(const Visit& visit) const {
    for_each_type([&](auto list) {
      for (const auto& setting : list) visit(setting);
    });
  }
};

/// Fails unless `value` lies from `low` to `high`, with a message that starts with `key`.
Result<> check_range(std::string_view key, float value, float low, float high, std::string_view unit);

}  // namespace traceur
