// Puts both feet on the ground, and the pelvis at a height from which they reach it.
#pragma once

#include "animation/ik/foot.hpp"
#include "animation/simd/pose_kernels.hpp"

namespace traceur {

/// What ground IK asks of a leg, and how the clips had its foot.
struct LegGoal {
  ReachGoal ankle;
  Quat rotation = no_rotation;
  Transform clip;
  /// Degrees.
  float toe_bend = 0;
};

class GroundIk {
 public:
  /// For a tick on the ground: steps the feet, and moves the clips' `joints` to the height from which they are reached.
  std::array<LegGoal, 2> stand(const PoseFrame& frame, const Stride& stride, Joints& joints);
  /// Once the legs have reached for those goals: turns the feet, and sets their contacts and the foot IK.
  void set_down(const PoseFrame& frame, const std::array<LegGoal, 2>& goals, Pose& pose);
  /// For any other tick: what the ground did to the pose fades away. With `keep_above`, no foot sinks into the level.
  void let_go(const PoseFrame& frame, bool keep_above, Pose& pose);
  /// As Poser::carry(). `origin` is that of pose space before the shift.
  void carry(const Shift& shift, const MovementWorld* world, Point origin);

  Terrain terrain(const PoseFrame& frame) const;
  const Foot& foot(std::size_t side) const { return feet_[side]; }
  /// Whether a foot that it has in the air could be in the level.
  bool may_stub(const PoseFrame& frame, std::size_t side, const Joints& joints) const;
  bool holding() const { return holding_; }

 private:
  void take_hold(const std::array<FootContext, 2>& contexts, const Pose* last);
  void carry_body(const PoseFrame& frame);
  void feel_slope(const PoseFrame& frame, const Stride& stride);
  void learn_slope(const PoseFrame& frame, const Footprint& print, Vec3 from);
  void drop_pelvis(const PoseFrame& frame, const std::array<FootContext, 2>& contexts,
                   const std::array<Transform, 2>& ankles);
  LegGoal goal_for(const FootContext& context, std::size_t side, Transform ankle, const Joints& joints);

  std::array<Foot, 2> feet_;
  bool holding_ = false;
  /// The height, in pose space, of the level floor that the clips are played on; and how far the pelvis is let down
  /// from there for a foot that it would not reach.
  Spring floor_;
  float drop_ = 0;
  float drop_speed_ = 0;
  /// The ground's gradient.
  Vec3 slope_{0.0F};
  Vec3 found_slope_{0.0F};
  float haste_ = 1;
  /// The stairs under the last footprint that was looked at, and the height of that in the world.
  std::optional<Flight> flight_;
  double flight_height_ = 0;
  /// Fades with the settings that turn ground IK off.
  float weight_ = 1;
  FootIk result_;
  /// Degrees by which each foot's toes are bent more than the clips have them.
  std::array<float, 2> toe_bends_{};
};

}  // namespace traceur
