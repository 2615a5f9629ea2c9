// Standing, walking and running: clips blended by speed and direction, with the feet in phase.
#pragma once

#include "animation/runtime/braking_step.hpp"
#include "traceur/pose/blending.hpp"

namespace traceur {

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
  void cue_feet(const PoseFrame& frame, const Blend& blend, float cadence, Stride& stride);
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
  /// Acceleration along the world's X and Z, in m/s², smoothed.
  std::array<Spring, 2> push_;
  BrakingStep braking_;
};

}  // namespace traceur
