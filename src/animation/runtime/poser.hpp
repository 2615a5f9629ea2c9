// The pose pipeline: clips, layers, an inertial blend, ground IK, and room for the limbs.
#pragma once

#include "animation/ik/corpse_fit.hpp"
#include "animation/ik/ground_ik.hpp"
#include "animation/ik/limb_collision.hpp"
#include "animation/ik/look_at_ik.hpp"
#include "animation/ik/mode_ik.hpp"
#include "animation/ik/move_holds.hpp"
#include "animation/ik/path_holds.hpp"
#include "animation/runtime/action_layer.hpp"
#include "animation/runtime/game_layers.hpp"
#include "animation/weapons/weapon_ik.hpp"
#include "traceur/core/debug_draw.hpp"

namespace traceur {

class Poser;

/// One character's tick, from stage to stage. What it is given must outlive it.
struct PoseJob {
  /// `level` must have been made near the character's position.
  PoseJob(Poser& own, const PoseInput& input, Surroundings& level);
  PoseJob(const PoseJob&) = delete;
  PoseJob& operator=(const PoseJob&) = delete;

  Poser& poser;
  const Pose before;
  PoseFrame frame;
  /// A clip that has just been asked for and that the set lacks, if any.
  Name missing;
  /// Of its montage or its mode; or null.
  const Clip* clip = nullptr;
  bool has_arms = false;
  Freedom freedom;
  Stride stride;
  LocalPose local;
  Quat facing = no_rotation;
  std::array<LegGoal, 2> legs;
  LimbRoom room;
  /// Before ground IK, if a layer has the legs.
  std::optional<Joints> animated;
};

/// Everything that one character's pose remembers. Plain data. A new one puts the feet under the hips at once.
class Poser {
 public:
  /// The first stage of a tick: clips, layers and blends. Returns false if the pose stays as it is, with no more to do.
  bool animate(PoseJob& job);
  /// The other stages, for up to `pose_batch` characters, who share SIMD vectors. None changes another's result.
  static void fit(std::span<PoseJob* const> jobs);
  /// Takes what it remembers along with the character, before animate(). Planted feet go with their own ground in
  /// `world`, or with none, slide.
  void carry(const Shift& shift, const MovementWorld* world);
  /// Before the PoseJob is made, for ground of that `friction`: below 1, the legs go as the wanted velocity would take
  /// them, and the feet slide for the rest.
  void skid(const PoseInput& input, float friction);
  /// The plan under way has been moved, and is still the same one.
  void carry_plan(Point from, Point to) { move_origin_ = move_origin_ == from ? to : move_origin_; }
  /// The weapons that it carries have changed. Each that it keeps stays where it is shown.
  void rearm(std::span<const WeaponRef> before, std::span<const WeaponRef> now);
  /// Valid after the first fit().
  const Pose& pose() const { return pose_; }
  /// Adds each foot's footprint and what ground IK does to it.
  void draw_debug(DebugDraw& out) const;

 private:
  /// What moves the whole body.
  enum class Motion : std::uint8_t { none, ground, air, montage, dead, limp };

  Motion choose_motion(const PoseFrame& frame, const Clip* clip);
  void change_to(Motion motion, const PoseFrame& frame);
  void follow_montage(const PoseFrame& frame, const Clip* clip);
  void fit_body(PoseJob& job);
  void fit_limbs(PoseJob& job);
  void finish(const PoseJob& job);
  bool is_in_move(const PoseFrame& frame) const { return motion_ == Motion::montage && frame.plan != nullptr; }
  bool is_on_path(const PoseFrame& frame) const { return motion_ == Motion::montage && frame.path != nullptr; }
  void leave_ragdoll(const PoseFrame& frame, LocalPose& pose);
  LocalPose play_air(const PoseFrame& frame);
  void give(const PoseFrame& frame, LocalPose& pose);

  Pose pose_;
  Motion motion_ = Motion::none;
  /// Seconds since `motion_` began.
  float time_ = 0;
  /// Seconds for which its ragdoll has been at rest.
  float resting_ = 0;
  /// The montage whose clip is playing, and its time on the last tick.
  Name montage_;
  float montage_time_ = 0;
  Locomotion locomotion_;
  ActionLayer actions_;
  WeaponIk weapon_ik_;
  InertialBlend blend_;
  GroundIk ground_;
  LimbCollision limb_collision_;
  CorpseFit corpse_fit_;
  PathHolds path_holds_;
  MoveHolds holds_;
  ModeIk mode_ik_;
  GameLayers layers_;
  LookAtIk look_;
  /// The clip that was last asked for in vain.
  Name missing_;
  /// Metres a second that the legs make good on slippery ground.
  Vec3 traction_{0.0F};
  /// Tells one move from the next.
  Point move_origin_{0.0};

  /// Seconds for which it has gathered for a jump that the capsule has begun.
  float gathering_ = 0;
  /// In the air: the leg that leads, how much of a running jump it is, and the time in the jump's clip.
  std::size_t leading_leg_ = 0;
  float run_share_ = 0;
  float jump_time_ = 0;
  /// Metres a second, on the last tick.
  float fall_speed_ = 0;
  /// The give of the last landing: its weight, and the time in its clip.
  float give_ = 0;
  float give_time_ = 0;
  bool give_is_hard_ = false;
};

}  // namespace traceur
