#pragma once

#include <span>
#include <string_view>

#include "traceur/core/result.hpp"

namespace traceur {

/// Describes one number in a settings struct, so that checks, files and tuning panels share one list.
template <typename Settings>
struct Setting {
  std::string_view key;
  float Settings::*member;
  float low;
  float high;
  std::string_view unit;
};

/// Fails unless `value` lies from `low` to `high`, with a message that starts with `key`.
Result<> check_range(std::string_view key, float value, float low, float high, std::string_view unit);

template <typename Settings>
Result<> check_ranges(const Settings& settings, std::span<const Setting<Settings>> list) {
  for (const Setting<Settings>& setting : list) {
    Result<> checked = check_range(setting.key, settings.*setting.member, setting.low, setting.high, setting.unit);
    if (!checked) return checked;
  }
  return {};
}

}  // namespace traceur
