#include "traceur/movement/tuning.hpp"

#include "core/ranges.hpp"

namespace traceur {

Result<> validate(const FootSettings& settings) { return check_ranges(settings); }

Result<> validate_settings(const Tuning& tuning) {
  Result<> checked = validate(tuning.controller);
  for_each_settings(tuning,
                    [&](const auto& settings) { checked = checked.and_then([&] { return check_ranges(settings); }); });
  return checked;
}

}  // namespace traceur
