// Where a climber's hands and feet are. That follows from the body's height alone, so it holds for any spacing of
// rungs, at any speed, and in either direction.
#pragma once

#include "animation/runtime/pose_frame.hpp"

namespace traceur {

/// Where a wrist or an ankle should be, in pose space.
struct LimbGoal {
  Transform end;
  /// It rests on the level there.
  bool bears = false;
  Vec3 touch{0.0F};
  Source source;
  /// As in TwoBoneJob.
  Vec3 pole{0.0F};
};

/// The frame's path must be a ladder.
LimbGoal on_rungs(const PoseFrame& frame, Limb limb);

}  // namespace traceur
