// Keeps the parts of the body that reach outside the capsule out of walls and ceilings.
#pragma once

#include "animation/runtime/pose_frame.hpp"

namespace traceur {

class LimbCollision {
 public:
  /// Moves the whole body so that the head is clear. Call it before the legs are solved. While it is not `enabled`,
  /// every push fades away.
  void make_room_for_head(const PoseFrame& frame, bool enabled, Joints& joints);
  /// Draws in the arms, and turns the elbows and the knees aside. It leaves planted hands, and feet on the ground, in
  /// place.
  void make_room_for_limbs(const PoseFrame& frame, Pose& pose);

 private:
  /// Feels for the level on behalf of one part of the body.
  class Feeler {
   public:
    /// What moves a ball at `point` back to the side of the level that `from` is on. It gives way at up to `speed`.
    Vec3 push(const PoseFrame& frame, bool enabled, Vec3 from, Vec3 point, float radius, float speed);

   private:
    Vec3 push_{0.0F};
    /// The level's last answer, and where the part then was.
    Vec3 needed_{0.0F};
    Vec3 asked_at_{unlimited};
  };

  void turn_aside(const PoseFrame& frame, Limb limb, bool planted, Joints& joints);

  bool enabled_ = false;
  Feeler head_;
  Vec3 bulk_push_{0.0F};
  std::array<Feeler, 2> hands_;
  std::array<Feeler, 2> forearms_;
  /// The knees and the elbows, and the degrees by which each is turned aside. In the order of Limb.
  std::array<Feeler, 4> middles_;
  std::array<float, 4> turns_{};
};

}  // namespace traceur
