// Lays a body that has collapsed along the ground.
#pragma once

#include "animation/runtime/pose_frame.hpp"

namespace traceur {

class CorpseFit {
 public:
  /// Tips and lifts `joints` onto the plane of the ground round the character, as far as the pelvis has sunk toward
  /// it. For a character that is not dead, that fades away.
  void apply(const PoseFrame& frame, Joints& joints);

 private:
  /// The ground's gradient along X and Z, with its height at the character in `y`: as found, and as shown.
  Vec3 ground_{0.0F};
  Vec3 shown_{0.0F};
  bool found_ = false;
};

}  // namespace traceur
