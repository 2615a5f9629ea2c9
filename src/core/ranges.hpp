// The ranges that a game's numbers are checked against.
#pragma once

#include "traceur/core/math.hpp"
#include "traceur/core/setting.hpp"

namespace traceur {

/// Whether a place is finite, and within 10,000 km of the origin on each axis. Anything further is a mistake.
inline bool is_in_world(Point place) { return glm::all(glm::lessThanEqual(glm::abs(place), Point(1e7))); }

/// Checks a struct's numbers against the list that describes them.
template <typename Settings, typename Number>
Result<> check_ranges(const Settings& settings, std::span<const Setting<Settings, Number>> list) {
  for (const auto& setting : list) {
    Result<> checked =
        check_range(setting.key, static_cast<float>(settings.*setting.member), setting.low, setting.high, setting.unit);
    if (!checked) return checked;
  }
  return {};
}

/// Against its own table.
template <typename Settings>
Result<> check_ranges(const Settings& settings) {
  const SettingsTable<Settings> table = table_of(settings);
  return check_ranges(settings, table.numbers).and_then([&] { return check_ranges(settings, table.counts); });
}

}  // namespace traceur
