// The ranges that a game's numbers are checked against.
#pragma once

#include "traceur/core/math.hpp"
#include "traceur/core/setting.hpp"

namespace traceur {

/// Whether a place is finite, and within 10,000 km of the origin on each axis. Anything further is a mistake.
inline bool is_in_world(Point place) { return glm::all(glm::lessThanEqual(glm::abs(place), Point(1e7))); }

/// Checks a struct's numbers against the list that describes them.
template <typename Settings>
Result<> check_ranges(const Settings& settings, std::span<const Setting<Settings>> list) {
  for (const Setting<Settings>& setting : list) {
    Result<> checked = check_range(setting.key, settings.*setting.member, setting.low, setting.high, setting.unit);
    if (!checked) return checked;
  }
  return {};
}

}  // namespace traceur
