#include "combat/swing_aim.hpp"

#include <algorithm>

namespace traceur {
namespace {

constexpr Vec3 swing_pivot{0, 0.7F, 0.06F};
// Degrees: the most that a swing is pitched down and up; and the pitch at which the stoop is deepest.
constexpr float lowest_swing = 60;
constexpr float highest_swing = -40;
constexpr float full_stoop_at = 35;
constexpr float deepest_stoop = 0.17F;

}  // namespace

float stoop_for(float dip) { return deepest_stoop * glm::clamp(dip / full_stoop_at, 0.0F, 1.0F); }

BladeKey blade_at(const Attack& attack, float time, float dip) {
  BladeKey key = blade_at(attack, time);
  if (dip == 0) return key;
  const float height = attack.montage->body_height;
  for (Vec3* point : {&key.hilt, &key.tip}) {
    const Vec3 turned = rotation_about({1, 0, 0}, dip) * (*point - swing_pivot * height);
    *point = turned + (swing_pivot - world_up * stoop_for(dip)) * height;
  }
  return key;
}

float dip_toward(float distance, float bottom, float top) {
  // Well inside the target, and no further from level than that takes.
  const float margin = 0.25F * std::min(top - bottom, 1.0F);
  const float mark = glm::clamp(swing_pivot.y, bottom + margin, top - margin);
  if (mark == swing_pivot.y) return 0;
  float high = highest_swing;
  float low = lowest_swing;
  for (int halving = 0; halving < 8; ++halving) {
    const float dip = (high + low) / 2;
    const float needed = atan2_degrees(swing_pivot.y - stoop_for(dip) - mark, std::max(distance - swing_pivot.z, 0.2F));
    (needed > dip ? high : low) = dip;
  }
  return (high + low) / 2;
}

}  // namespace traceur
