// What a game may add to a character's pose: animation layers, IK targets, look-at, and a pose of its own.
// docs/guides/animation.md is the guide. None of it changes the simulation. Metres, seconds and degrees. These are
// plain values, and may go to any thread.
#pragma once

#include "traceur/movement/mode.hpp"
#include "traceur/pose/clip.hpp"

namespace traceur {

/// Some of the bones.
struct BoneMask {
  /// `1 << bone` for each. The default is all of them.
  std::uint32_t bits = (1U << bone_count) - 1;

  /// `root` and all that hangs from it: Bone::spine is the upper body, and Bone::clavicle_l the left arm.
  static constexpr BoneMask from(Bone root) {
    BoneMask mask{1U << static_cast<unsigned>(root)};
    for (std::size_t bone = 1; bone < bone_count; ++bone) mask.bits |= mask.has(bone_parents[bone]) ? 1U << bone : 0U;
    return mask;
  }
  constexpr bool has(std::size_t bone) const { return (bits >> bone & 1U) != 0; }
  constexpr bool has(Bone bone) const { return has(static_cast<std::size_t>(bone)); }
  friend constexpr BoneMask operator|(BoneMask a, BoneMask b) { return {a.bits | b.bits}; }
  friend bool operator==(BoneMask, BoneMask) = default;
};

/// A clip that plays over the movement, and under a montage or an action. While a parkour move, a path or a montage has
/// the whole body, it moves only the neck and the head.
struct AnimationLayer {
  /// Each lies over those with lower numbers.
  static constexpr std::size_t slots = 8;

  /// Of the character's animation set.
  Name clip;
  BoneMask mask;
  /// From 0 to 1.
  float weight = 1;
  /// Seconds in which it comes in; and goes at the end of its clip, unless it loops.
  float fade = 0.2F;
  bool loops = false;
  /// Adds how the clip differs from its first frame, or if it has only one, from the rest pose.
  bool additive = false;
  float rate = 1;

  friend bool operator==(const AnimationLayer&, const AnimationLayer&) = default;
};

/// A place for a hand or a foot. A parkour move, a path, and a mode's or a montage's own target come before it.
struct IkTarget : LimbTarget {
  /// A movable body, in whose frame the point and the directions then are. The limb lets go if it is removed.
  BodyId body;
  /// They are in the character's own frame (left, up, forward) from its feet, as for something that it carries.
  bool on_character = false;
};

/// Turns the head and the chest toward a point. They turn back from one that is well behind.
struct LookAt {
  Point point{0.0};
  /// From 0 to 1. The pose eases a change.
  float weight = 1;
  /// Degrees to either side of the character's facing, up to 120; and up or down, up to 80.
  float max_yaw = 80;
  float max_pitch = 50;
  /// The share of the turn that the chest makes, from 0 to 1.
  float chest = 0.3F;

  friend bool operator==(const LookAt&, const LookAt&) = default;
};

/// A pose from the game, such as its ragdoll's. It lies over everything else, IK included.
struct PoseOverride {
  /// Of the character's skeleton at its own size, as a frame of a clip is.
  LocalPose pose;
  BoneMask mask;
  /// From 0 to 1, and the seconds in which it gets there.
  float weight = 1;
  float fade = 0;
};

/// Each message starts with the key at fault.
Result<> validate(const AnimationLayer& layer);
Result<> validate(const IkTarget& target);
Result<> validate(const LookAt& look);
Result<> validate(const PoseOverride& given);

}  // namespace traceur
