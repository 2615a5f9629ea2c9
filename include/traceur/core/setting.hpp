// The limits and the units of settings. Any thread may call these functions.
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

}  // namespace traceur
