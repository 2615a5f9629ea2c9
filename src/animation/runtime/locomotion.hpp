// Standing, walking and running: clips blended by speed and direction, with the feet in phase.
#pragma once

#include "animation/runtime/pose_frame.hpp"
#include "traceur/pose/blending.hpp"

namespace traceur {

/// What the blended clips ask of one foot, in pose space, as if the ground were level.
struct FootCue {
  FootPose now;
  /// Where it will next come down, if the character keeps its velocity; and in how many seconds.
  FootPose landing;
  float time_to_land = 0;
  bool swinging = false;
  /// Its swing ended on this tick.
  bool lands = false;
};

struct Stride {
  /// False while it stands: the cues then give only `now` and `landing`.
  bool stepping = false;
  /// The cycle jumped to a new phase on this tick.
  bool restarted = false;
  std::array<FootCue, 2> feet;
};

/// What the feet have found, which shapes the next steps.
struct Terrain {
  /// Rise over run, along the way that the character is going.
  float grade = 0;
  /// On stairs, the metres from one tread to the next along that way; otherwise 0.
  float tread = 0;
  /// Above 1 to bring the next landing forward, and below 1 to put it off, so that it falls on a tread.
  float haste = 1;
  /// The foot that is better placed to take a first step.
  std::size_t free_foot = 0;
};

class Locomotion {
 public:
  /// Takes up the character's speed and posture with no blend, at the phase whose legs are most like those of `last`.
  void resume(const PoseFrame& frame, const Joints& last);
  /// The same, at the moment when the given foot is about to come down.
  void resume_on(const PoseFrame& frame, std::size_t side);

  /// Advances by a tick. The pose is in the set's own size.
  LocalPose advance(const PoseFrame& frame, const Terrain& terrain, Stride& stride);
  /// Turns what it remembers, so that being turned is not taken for turning.
  void carry(const Shift& shift);
  /// Metres a second, smoothed.
  float pace() const { return pace_; }
  /// The leg that is swinging forward, or that last did.
  std::size_t leading_leg() const { return phase_ > 0.1F && phase_ <= 0.6F ? 1 : 0; }

 private:
  struct Blend;

  void take_up(const PoseFrame& frame);
  void steer(const PoseFrame& frame, float rate);
  Blend choose_clips(const PoseFrame& frame) const;
  float choose_stretch(const PoseFrame& frame, const Blend& blend, const Terrain& terrain) const;
  void cue_feet(const PoseFrame& frame, const Blend& blend, const LocalPose& pose, float cadence, Stride& stride);
  void lean(const PoseFrame& frame, float grade, LocalPose& pose);

  float phase_ = 0;
  /// Each foot's share of the way from its last landing to its next.
  std::array<float, 2> foot_phases_{};
  float idle_time_ = 0;
  bool stepping_ = false;
  bool backing_ = false;
  /// The smoothed speed that chooses the clips.
  float pace_ = 0;
  /// Weights, from 0 to 1; `side_` is negative to the right.
  Spring crouch_;
  float side_ = 0;
  float back_ = 0;
  /// Degrees by which the legs are turned, to make up the difference between the clips' heading and the real one.
  float twist_ = 0;
  /// Degrees from the facing to the way that it last moved.
  float heading_ = 0;
  /// The share of the clips' stride that is used.
  float stretch_ = 1;
  /// The yaw of the hips, which follows the root's.
  Spring hips_yaw_;
  Vec3 last_velocity_{0.0F};
  Vec3 acceleration_{0.0F};
  /// Acceleration, ahead and to the left, as shares of that which the layers were made for.
  Spring surge_;
  Spring bank_;
};

}  // namespace traceur
