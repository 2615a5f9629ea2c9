// The arc of an arrow.
#pragma once

#include "traceur/core/math.hpp"

namespace traceur {

/// How to reach a point with an arrow.
struct Shot {
  /// Metres a second.
  Vec3 velocity{0.0F};
  /// Of flight, to the point.
  float seconds = 0;
};

/// The lower of the two arcs from `from` through `to`, at `speed` m/s under `gravity` m/s².
/// Out of range, it is the one that gets furthest that way.
Shot shot_at(Point from, Point to, float speed, float gravity);

}  // namespace traceur
