// An animation set, with its clips sorted by what they are for.
#pragma once

#include "traceur/pose/clip.hpp"

namespace traceur {

/// A foot as a flat footprint, and the way in which it has left that.
struct FootPose {
  /// The point of the sole under the ankle, if the foot were rolled flat.
  Vec3 place{0.0F};
  /// Degrees.
  float yaw = 0;
  /// Degrees: positive on the ball, negative on the heel.
  float pitch = 0;

  void add(const FootPose& other, float weight) {
    place += other.place * weight;
    yaw += other.yaw * weight;
    pitch += other.pitch * weight;
  }
};
/// Left, then right, in the root's frame.
using Feet = std::array<FootPose, 2>;

FootPose foot_pose_of(const Skeleton& skeleton, const Transform& ankle);
Feet feet_of(const Skeleton& skeleton, const LocalPose& pose);

/// A locomotion clip, measured. Phase 0 is the moment at which its left foot lands.
struct Cycle {
  const Clip* clip = nullptr;
  /// Metres a second.
  float speed = 0;
  /// Degrees from straight ahead to the way that it travels.
  float heading = 0;
  /// In phase.
  std::array<Stance, 2> stances{};
  /// Each foot as it lands.
  Feet landings{};

  float time_at(float phase) const { return (phase + clip->stances[0].begin) * clip->length; }
};

/// The cycles of one speed. Where the set has no clip for a direction, the forward one stands in.
struct GaitCycles {
  Cycle forward;
  Cycle left;
  Cycle right;
  Cycle back;
};

/// Standing, or crouching.
struct Posture {
  const Clip* idle = nullptr;
  /// The slowest first.
  std::vector<GaitCycles> gaits;
};

class AnimationSet {
 public:
  AnimationSet() = default;
  // It points into its own clips.
  AnimationSet(const AnimationSet&) = delete;
  AnimationSet& operator=(const AnimationSet&) = delete;

  /// Adds `weight` of the feet at a time of one of its clips.
  void add_feet(const Clip& clip, float time, float weight, Feet& sum) const;
  Feet feet_at(const Clip& clip, float time) const {
    Feet found;
    add_feet(clip, time, 1, found);
    return found;
  }

  Skeleton skeleton;
  std::vector<Clip> clips;
  /// For each frame of each clip. A yaw is within half a turn of the one before it.
  std::vector<std::vector<Feet>> feet;
  Posture standing;
  Posture crouching;
  const Clip* jump = nullptr;
  /// With the left leg leading, then the right.
  std::array<const Clip*, 2> running_jump{};
  const Clip* fall = nullptr;
  const Clip* dead = nullptr;
  /// May be null.
  const Clip* ladder_idle = nullptr;
  /// Layers, added over locomotion. Any may be null.
  const Clip* start = nullptr;
  const Clip* stop = nullptr;
  std::array<const Clip*, 2> bank{};
  std::array<const Clip*, 2> turn{};
  const Clip* gather = nullptr;
  const Clip* land = nullptr;
  const Clip* hard_land = nullptr;
  /// Each clip that is called WEAPON_stance, under the weapon's name. The last clip comes first.
  std::vector<std::pair<Name, const Clip*>> stances;
};

}  // namespace traceur
