// How a moving body carries what is on it. Metres and degrees. A Shift is a plain value, and may go to any thread.
#pragma once

#include "traceur/core/math.hpp"

namespace traceur {

/// A rigid motion over one tick. The default is none, and leaves every bit of what it is applied to.
struct Shift {
  Point pivot{0.0};
  /// Of the pivot.
  Point travel{0.0};
  glm::dquat rotation{1.0, 0.0, 0.0, 0.0};
  /// Degrees: the part of `rotation` that is about the vertical.
  float yaw = 0;

  bool any() const { return travel != Point(0.0) || rotation != Shift{}.rotation; }
  TRACEUR_INLINE Point travel_of(Point point) const { return travel + (rotation * (point - pivot) - (point - pivot)); }
  TRACEUR_INLINE Point operator()(Point point) const { return point + travel_of(point); }
  TRACEUR_INLINE Vec3 rotated(Vec3 direction) const { return Vec3(rotation * Point(direction)); }
  /// By the yaw alone, for what stays upright.
  TRACEUR_INLINE Vec3 turned(Vec3 direction) const {
    return yaw == 0 ? direction : from_frame(direction_of_yaw(yaw), direction);
  }
  /// The upright motion that takes `point` by `by`, and turns as this does.
  TRACEUR_INLINE Shift upright(Point point, Point by) const {
    return {point, by, glm::dquat(rotation_about(world_up, yaw)), yaw};
  }
};

}  // namespace traceur
