#include <array>

#include "core/ranges.hpp"
#include "traceur/motion/controller.hpp"

namespace traceur {

std::span<const Setting<ControllerSettings>> controller_settings() {
  using S = ControllerSettings;
  static constexpr std::array<Setting<S>, 19> list{{
      {"height", &S::height, 0.2F, 20, "m"},
      {"radius", &S::radius, 0.03F, 5, "m"},
      {"crouch_height", &S::crouch_height, 0.1F, 20, "m"},
      {"walk_speed", &S::walk_speed, 0, 100, "m/s"},
      {"run_speed", &S::run_speed, 0, 100, "m/s"},
      {"sprint_speed", &S::sprint_speed, 0, 100, "m/s"},
      {"crouch_speed", &S::crouch_speed, 0, 100, "m/s"},
      {"acceleration", &S::acceleration, 0.5F, 1000, "m/s²"},
      {"braking", &S::braking, 0.5F, 1000, "m/s²"},
      {"air_acceleration", &S::air_acceleration, 0, 1000, "m/s²"},
      {"turn_rate", &S::turn_rate, 1, 10000, "degrees/s"},
      {"step_height", &S::step_height, 0, 5, "m"},
      {"max_slope", &S::max_slope, 1, 80, "degrees"},
      {"gravity", &S::gravity, 0.1F, 200, "m/s²"},
      {"max_fall_speed", &S::max_fall_speed, 1, 200, "m/s"},
      {"jump_height", &S::jump_height, 0, 50, "m"},
      {"coyote_time", &S::coyote_time, 0, 1, "s"},
      {"jump_buffer", &S::jump_buffer, 0, 1, "s"},
      {"push_mass", &S::push_mass, 0, 100000, "kg"},
  }};
  return list;
}

Result<> validate(const ControllerSettings& settings) {
  const auto related = [](Result<> checked, const char* reason) -> Result<> {
    if (checked) return {};
    return fail(checked.error().message + reason);
  };
  if (Result<> checked = check_ranges(settings, controller_settings()); !checked) return checked;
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
