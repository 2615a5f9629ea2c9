// Keeps the parts of the body that reach outside the capsule out of walls and ceilings.
#pragma once

#include "pose/pose_frame.hpp"

namespace traceur {

class ElbowRoom {
 public:
  /// Looks for anything near, and moves the whole body so that the head is clear. Call it before the legs are solved.
  void make_room_for_head(const PoseFrame& frame, bool enabled, Joints& joints);
  /// Draws in the arms, and turns the elbows and the knees aside. It leaves planted hands, and all feet, in place.
  void make_room_for_limbs(const PoseFrame& frame, Pose& pose);

 private:
  bool near_ = false;
  /// How far the body and each wrist are pushed.
  Vec3 body_{0.0F};
  std::array<Vec3, 2> wrists_{};
  /// How each knee and elbow is pushed round, in the order of Limb.
  std::array<Vec3, 4> bends_{};
};

}  // namespace traceur
