// Inverse kinematics for a leg or an arm. Lengths are in any one unit. It keeps no state, so any thread may call it.
#pragma once

#include "traceur/core/math.hpp"

namespace traceur {

/// Every vector is in one space, of the caller's choice.
struct TwoBoneJob {
  /// The hip or the shoulder.
  Vec3 root{0.0F};
  /// Where the ankle or the wrist should be.
  Vec3 target{0.0F};
  /// The lengths of the two bones, above 0.
  float upper = 0;
  float lower = 0;
  /// Unit: the direction from the root to the end before the solve.
  Vec3 aim{0.0F, -1.0F, 0.0F};
  /// Unit, square to `aim`: the way that the knee or the elbow points before the solve. The result stays within a
  /// quarter turn of this, as carried round to the target, so the joint never bends backward.
  Vec3 bend{0.0F, 0.0F, 1.0F};
  /// A direction for the knee or the elbow to point in. It counts for less as it nears the line to the target, and
  /// for nothing when it is zero.
  Vec3 pole{0.0F};
};

/// Where the knee or the elbow, and the end, have gone.
struct TwoBoneResult {
  Vec3 middle{0.0F};
  /// The target, or the nearest point to it that the limb can reach.
  Vec3 end{0.0F};
  /// Unit, square to the line from the root to the end: the way that the middle joint points.
  Vec3 bend{0.0F};
};

/// Keeps the lengths of both bones.
TwoBoneResult solve(const TwoBoneJob& job);

}  // namespace traceur
