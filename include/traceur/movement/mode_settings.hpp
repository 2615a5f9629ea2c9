// The settings of the built-in wall run, slope slide, balance and swimming. Lengths and speeds are for a body 1.8 m
// tall: lengths grow with its height, and speeds with the square root of that. These are plain values, and the tables
// say what each does.
#pragma once

#include "traceur/core/setting.hpp"

namespace traceur {

struct WallRunSettings {
  bool enabled = true;
  float min_speed = 3.5F;
  float max_angle = 30;
  float reach = 0.3F;
  float duration = 1.3F;
  float gravity_share = 0.27F;
  float kick_speed = 4.5F;

  friend bool operator==(const WallRunSettings&, const WallRunSettings&) = default;
};

inline SettingsTable<WallRunSettings> table_of(const WallRunSettings&) {
  using S = WallRunSettings;
  // clang-format off
  static constexpr Setting<S> numbers[]{
    {"min_speed", &S::min_speed, 0.5F, 100, "m/s", "Level, to begin. It falls off at half of this."},
    {"max_angle", &S::max_angle, 1, 60, "degrees", "Between its way and the wall. Twice this after a kick off another."},
    {"reach", &S::reach, 0.05F, 1, "m", "From the capsule to the wall. Much more pulls it across the air."},
    {"duration", &S::duration, 0.1F, 60, "s", "At most, on one wall."},
    {"gravity_share", &S::gravity_share, 0, 1, "", "What the feet do not bear. 0 runs level."},
    {"kick_speed", &S::kick_speed, 0, 50, "m/s", "Away from the wall, on `jump`."}};
  static constexpr Setting<S, bool> switches[]{
    {"enabled", &S::enabled, 0, 1, "", "False leaves it to fall."}};
  // clang-format on
  return {"wall_run", numbers, {}, switches};
}

struct SlopeSlideSettings {
  bool enabled = true;
  float max_slope = 70;
  float max_speed = 10;
  float friction = 0.45F;
  float steering = 5;

  friend bool operator==(const SlopeSlideSettings&, const SlopeSlideSettings&) = default;
};

inline SettingsTable<SlopeSlideSettings> table_of(const SlopeSlideSettings&) {
  using S = SlopeSlideSettings;
  // clang-format off
  static constexpr Setting<S> numbers[]{
    {"max_slope", &S::max_slope, 1, 84, "degrees", "It falls down anything steeper."},
    {"max_speed", &S::max_speed, 0.5F, 100, "m/s", "Along the slope."},
    {"friction", &S::friction, 0, 2, "", "It never holds: a slide keeps a fifth of gravity's pull at least."},
    {"steering", &S::steering, 0, 100, "m/s²", "Across the slope."}};
  static constexpr Setting<S, bool> switches[]{
    {"enabled", &S::enabled, 0, 1, "", "False leaves it to fall."}};
  // clang-format on
  return {"slope_slide", numbers, {}, switches};
}

struct BalanceSettings {
  bool enabled = true;
  float min_width = 0.1F;
  float max_width = 0.4F;
  float max_angle = 30;
  float speed = 2;

  friend bool operator==(const BalanceSettings&, const BalanceSettings&) = default;
};

inline SettingsTable<BalanceSettings> table_of(const BalanceSettings&) {
  using S = BalanceSettings;
  // clang-format off
  static constexpr Setting<S> numbers[]{
    {"min_width", &S::min_width, 0, 1, "m", "Of the top. On a thinner one the stick gets no help."},
    {"max_width", &S::max_width, 0.05F, 1, "m", "A wider one is a floor."},
    {"max_angle", &S::max_angle, 0, 80, "degrees", "Within which the stick is held to the line. More is hard to leave."},
    {"speed", &S::speed, 0.1F, 100, "m/s", "At most."}};
  static constexpr Setting<S, bool> switches[]{
    {"enabled", &S::enabled, 0, 1, "", "False walks on a beam as on any floor."}};
  // clang-format on
  return {"balance", numbers, {}, switches};
}

struct SwimSettings {
  bool enabled = true;
  float speed = 1.6F;
  float sprint_speed = 2.4F;
  float dive_speed = 1.3F;
  float float_speed = 0.9F;
  float acceleration = 4;
  float drag = 1.2F;

  friend bool operator==(const SwimSettings&, const SwimSettings&) = default;
};

inline SettingsTable<SwimSettings> table_of(const SwimSettings&) {
  using S = SwimSettings;
  // clang-format off
  static constexpr Setting<S> numbers[]{
    {"speed", &S::speed, 0, 50, "m/s", "At a run. A walk is two thirds of it."},
    {"sprint_speed", &S::sprint_speed, 0, 50, "m/s", "At a sprint."},
    {"dive_speed", &S::dive_speed, 0, 50, "m/s", "Down, while `crouch` is held. 0 keeps it at the surface."},
    {"float_speed", &S::float_speed, 0.05F, 50, "m/s", "Up, otherwise."},
    {"acceleration", &S::acceleration, 0.5F, 100, "m/s²", "Low drifts; high feels like land."},
    {"drag", &S::drag, 0.05F, 10, "per metre", "On any speed over its own. Less takes a fall deeper."}};
  static constexpr Setting<S, bool> switches[]{
    {"enabled", &S::enabled, 0, 1, "", "False walks along the bottom."}};
  // clang-format on
  return {"swim", numbers, {}, switches};
}

}  // namespace traceur
