// Fits the pose to what a movement mode, a montage or the game asks for: the tilt of the body, and targets for the
// hands and feet.
#pragma once

#include "animation/runtime/pose_frame.hpp"

namespace traceur {

/// Seconds in which a limb goes from the clip to its target, or back.
inline constexpr float target_blend_time = 0.15F;

/// Plain data. What is no longer asked for fades away.
class ModeIk {
 public:
  /// Tilts the body. Unless it is `standing`, it also takes it along after a hand that would not reach.
  void move_body(const PoseFrame& frame, bool standing, Joints& joints);
  /// Moves the limbs, and sets their contacts and grips.
  void fit_limbs(const PoseFrame& frame, Pose& pose) const;
  /// Whether it has a hand that `weapon` needs; or with null, either.
  bool has_hands(const Weapon* weapon) const;

 private:
  struct LimbState {
    /// In pose space, so that a limb that has let go comes away with the body.
    Vec3 point{0.0F};
    Vec3 normal = world_up;
    float weight = 0;
    float grip = 0;
    Vec3 fingers{0.0F};
  };

  bool at_rest_ = true;
  Quat tilt_ = no_rotation;
  Vec3 shift_{0.0F};
  std::array<LimbState, 4> limbs_;
};

/// Whether all its numbers are finite and in range.
bool is_usable(const ModePose& pose, Point position);

}  // namespace traceur
