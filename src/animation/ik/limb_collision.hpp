// Keeps the parts of the body that reach outside the capsule out of walls and ceilings.
#pragma once

#include "animation/runtime/pose_frame.hpp"
#include "animation/simd/pose_kernels.hpp"

namespace traceur {

/// What one pass over the level has found for the limbs.
struct LimbRoom {
  /// For each arm that must be drawn in.
  std::array<std::optional<ReachGoal>, 2> wrists;
  /// One bit for each knee or elbow that may touch the level, in the order of Limb.
  unsigned near_middles = 0;
};

class LimbCollision {
 public:
  /// Moves the whole body so that the head is clear. Call it before the legs are solved. While it is not `enabled`,
  /// every push fades away.
  void make_room_for_head(const PoseFrame& frame, bool enabled, Joints& joints);
  /// Leaves planted hands in place.
  LimbRoom feel_for_limbs(const PoseFrame& frame, const Pose& pose);
  /// Once the arms have reached for their wrists: turns the elbows and the knees aside. Feet on the ground stay there.
  void make_room_for_middles(const PoseFrame& frame, const LimbRoom& room, Pose& pose);

 private:
  /// Feels for the level on behalf of one part of the body.
  class Feeler {
   public:
    /// What moves a ball at `point` back to the side of the level that `from` is on. It gives way at up to `speed`.
    /// Unless it `asks` the level, that fades away.
    Vec3 push(const PoseFrame& frame, bool asks, const Vec3& from, const Vec3& point, float radius, float speed) {
      if (asks || push_ != Vec3(0.0F)) feel(frame, asks, from, point, radius, speed);
      return push_;
    }

   private:
    void feel(const PoseFrame& frame, bool asks, const Vec3& from, const Vec3& point, float radius, float speed);

    Vec3 push_{0.0F};
  };

  void turn_aside(const PoseFrame& frame, Limb limb, Vec3 push, bool planted, Joints& joints);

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
