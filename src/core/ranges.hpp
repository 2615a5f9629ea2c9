// Checks a struct's numbers against the list that describes them.
#pragma once

#include "traceur/core/setting.hpp"

namespace traceur {

template <typename Settings>
Result<> check_ranges(const Settings& settings, std::span<const Setting<Settings>> list) {
  for (const Setting<Settings>& setting : list) {
    Result<> checked = check_range(setting.key, settings.*setting.member, setting.low, setting.high, setting.unit);
    if (!checked) return checked;
  }
  return {};
}

}  // namespace traceur
