// Takes a montage's root motion and tuck through the controller, so that they collide.
#pragma once

#include "traceur/motion/mover.hpp"
#include "traceur/timeline/montage.hpp"

namespace traceur {

/// Where a montage wants the body at one moment.
struct RootStep {
  /// Local coordinates.
  Vec3 goal{0.0F};
  float yaw = 0;
  /// Seconds of the montage, which choose the tuck.
  float time = 0;
  bool airborne = false;
  /// Where the montage has no tuck, the capsule is the crouching one.
  bool crouched = false;
};

/// The shape that collides, relative to the root and in the world's axes.
Capsule shape_for(const Montage& montage, const ControllerSettings& body, const RootStep& step);

/// Takes the step's shape and goes as near to its goal as the level allows: through the air, or else along the ground.
/// Returns false if the shape had no room, in which case the mover keeps its old one.
bool take_step(const Montage& montage, const ControllerSettings& body, const RootStep& step, Mover& mover);

/// Metres by which the mover missed the goal. On the ground, the floor decides the height.
float shortfall(const RootStep& step, const Mover& mover);

/// Returns from a tuck to standing, or else to crouching. Returns false, and changes nothing, if neither has room.
bool unfold(const ControllerSettings& body, Mover& mover, MotionState& state);

}  // namespace traceur
