// Fits a move's clip to the real obstacle: hands and feet go to the plan's holds, and the rest keeps out of the level.
#pragma once

#include "animation/ik/flight_arc.hpp"

namespace traceur {

/// Plain data.
class MoveHolds {
 public:
  /// Starts on the frame's plan. `last` is the pose on the tick before, if there was one, and `swinging_leg` the side
  /// that will come down next.
  void begin(const PoseFrame& frame, const Pose* last, std::size_t swinging_leg);
  /// Whether the clip is to be played left for right, so that it takes off from the foot that is ready.
  bool mirrored() const { return mirrored_; }
  /// Moves the joints, and sets the contacts.
  void fit(const PoseFrame& frame, const Clip& clip, Pose& pose);
  /// After the move: lets what is left of the corrections die away. The feet are left to ground IK if `feet` is false.
  void fade(const PoseFrame& frame, bool feet, Joints& joints);
  /// The part of fade() that follows ground IK: the elbows and the knees.
  void fade_bends(const PoseFrame& frame, Joints& joints) const;
  /// As Poser::carry().
  void carry(const Shift& shift, const BodyMotions& bodies);

 private:
  struct LimbState {
    /// From where the clip has the wrist or the ankle to where it is.
    Vec3 end_offset{0.0F};
    /// From the limb's root to its end, on the last tick.
    Vec3 span{0.0F};
    /// Degrees by which the elbow or the knee is turned about the limb's line.
    float swivel = 0;
    /// Applied after the clip's rotation of the hand or the foot.
    Quat turn = no_rotation;
    /// Of the hand or the foot, on the last tick.
    Quat rotation = no_rotation;
    bool bearing = false;
  };
  struct Grasp {
    const Hold* hold = nullptr;
    /// 1 within the hold's window, and less as the limb comes toward it.
    float weight = 0;
  };

  void relax(float seconds);
  void hang(const PoseFrame& frame, Joints& joints);
  void carry_weight(const PoseFrame& frame, const Clip& clip, const Pose& last, Vec3 centre);
  void stay_in_reach(const PoseFrame& frame, const Joints& joints);
  void fit_trunk(const PoseFrame& frame, Joints& joints);
  void move_trunk(Joints& joints) const;
  Grasp grasp_for(const PoseFrame& frame, Limb limb) const;
  float dangle_weight(const PoseFrame& frame, Limb limb) const;
  void fit_limb(const PoseFrame& frame, Limb limb, Pose& pose);
  void spend(const Hold& hold, const PoseFrame& frame);

  bool mirrored_ = false;
  /// One bit for each of the plan's holds that is not to be used, or not again.
  std::uint32_t spent_ = 0;
  /// The footstep under way when the move began, which becomes its take-off.
  std::optional<Hold> take_off_;
  /// Seconds for which it has hung still.
  float hanging_ = 0;
  std::array<LimbState, 4> limbs_;
  /// Of the whole body, and of the trunk about the pelvis.
  Vec3 shift_{0.0F};
  Quat lean_ = no_rotation;
  FlightArc arc_;
  /// How far fitting the limbs and leaning the trunk moved the centre of mass, on the last tick.
  Vec3 limbs_share_{0.0F};
  bool at_rest_ = true;
};

}  // namespace traceur
