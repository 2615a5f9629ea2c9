// Fits a path's clip to the level: feet to the shelf, hands to the wall, and both to a ladder's rungs.
#pragma once

#include "animation/ik/rung_holds.hpp"

namespace traceur {

/// Plain data.
class PathHolds {
 public:
  /// Moves the joints, and sets the contacts. `last` is the pose on the tick before, if there was one.
  void fit(const PoseFrame& frame, const Pose* last, Pose& pose);
  /// For a tick on which no path's clip moves the whole body.
  void let_go();
  /// Keeps a body that waits from freezing. `seconds` is any steady clock.
  void breathe(const PoseFrame& frame, float seconds, LocalPose& pose) const;

 private:
  /// A hand or a foot on a level path.
  struct Pin {
    /// Where it is planted, in pose space.
    std::optional<LimbGoal> held;
    /// The place in the clip that `held` was found for, in pose space.
    Vec3 asked{0.0F};
    /// From where it would otherwise be to where it is. This fades once it lifts.
    Vec3 offset{0.0F};
    /// For a hand: from 0, with no wall to touch, to 1; and metres from the root to that wall.
    float on_wall = 0;
    float wall_distance = 0;
  };

  void fit_trunk(const PoseFrame& frame, Joints& joints);
  LimbGoal on_floor(const PoseFrame& frame, std::size_t side, const Joints& joints, float down);
  LimbGoal on_wall(const PoseFrame& frame, std::size_t side, const Joints& joints, float down);
  LimbGoal sidle(const PoseFrame& frame, Limb limb, const Joints& joints);

  bool active_ = false;
  /// From 0, on the move, to 1, at rest with every limb down.
  float rest_ = 0;
  /// Metres that the body moves back to meet a ledge's wall, and how it leans with a ladder.
  float setback_ = 0;
  Quat lean_ = no_rotation;
  /// In the order of Limb.
  std::array<Pin, 4> pins_;
};

/// Whether the frame's montage leaves the legs to walk.
bool is_on_foot(const PoseFrame& frame);

}  // namespace traceur
