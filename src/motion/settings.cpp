#include "core/ranges.hpp"
#include "traceur/motion/controller.hpp"

namespace traceur {

Result<> validate(const ControllerSettings& settings) {
  const auto related = [](Result<> checked, const char* reason) -> Result<> {
    if (checked) return {};
    return fail(checked.error().message + reason);
  };
  if (Result<> checked = check_ranges(settings); !checked) return checked;
  if (Result<> checked = check_range("radius", settings.radius, 0.03F, settings.height / 2, "m"); !checked) {
    return related(checked, " (half the height)");
  }
  return related(check_range("crouch_height", settings.crouch_height, 2 * settings.radius, settings.height, "m"),
                 " (twice the radius, and the height)");
}

ControllerSettings scaled(ControllerSettings settings, float factor) {
  for (const Setting<ControllerSettings>& setting : controller_settings()) {
    if (setting.unit == "m") settings.*setting.member *= factor;
    if (setting.unit == "m/s") settings.*setting.member *= std::sqrt(factor);
    if (setting.unit == "kg") settings.*setting.member *= factor * factor;
  }
  return settings;
}

}  // namespace traceur
