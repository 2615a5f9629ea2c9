#include "traceur/movement/tuning.hpp"

#include <array>

#include "core/ranges.hpp"

namespace traceur {

std::span<const Setting<FootSettings>> foot_settings() {
  static constexpr std::array<Setting<FootSettings>, 7> list{{
      {"cast_above", &FootSettings::cast_above, 0.05F, 1, "m"},
      {"cast_below", &FootSettings::cast_below, 0.05F, 3, "m"},
      {"sole_offset", &FootSettings::sole_offset, -0.1F, 0.2F, "m"},
      {"smoothing", &FootSettings::smoothing, 1, 100, "per second"},
      {"ankle_limit", &FootSettings::ankle_limit, 0, 60, "degrees"},
      {"left_weight", &FootSettings::left_weight, 0, 1, ""},
      {"right_weight", &FootSettings::right_weight, 0, 1, ""},
  }};
  return list;
}

Result<> validate(const FootSettings& settings) { return check_ranges(settings, foot_settings()); }

}  // namespace traceur
