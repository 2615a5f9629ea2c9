// Clips, and the set of them that moves one skeleton. Metres, seconds and degrees. Any thread may call these functions,
// and any number may read a value that none is changing.
#pragma once

#include <memory>
#include <vector>

#include "traceur/core/name.hpp"
#include "traceur/core/result.hpp"
#include "traceur/pose/skeleton.hpp"

namespace traceur {

/// One moment of a motion.
struct LocalPose {
  /// Metres, in the frame (left, up, forward) of the root, which is the point between the feet.
  Vec3 pelvis{0.0F};
  /// Of each joint, relative to its parent; the pelvis is relative to the root.
  PerBone<Quat> rotations{};
};

/// When a foot is on the ground in a cycle, as shares of the cycle.
struct Stance {
  float begin = 0;
  /// Above 0 and below 1. It may run on past the cycle's end.
  float length = 0;
};

/// A motion without its root motion.
struct Clip {
  Name name;
  /// Seconds.
  float length = 0;
  /// Evenly spaced, the first at 0 and the last at `length`. A loop's last frame repeats its first.
  std::vector<LocalPose> frames;
  bool loops = false;
  /// As a montage's clip, it moves only the spine and what hangs from it; the legs go on walking.
  bool upper_body = false;
  /// For a locomotion cycle: the root's level velocity at which the feet do not slide, in m/s in the root's frame.
  Vec3 velocity{0.0F};
  /// For a locomotion cycle: left, then right.
  std::array<Stance, 2> stances{};
};

/// The pose `time` seconds into a clip that has frames. A loop wraps; any other clip holds its ends.
LocalPose sample(const Clip& clip, float time);
/// Left for right.
LocalPose mirrored(const LocalPose& pose);
Clip mirrored(Clip clip, Name name);
/// The joints of `pose`, for a root at the origin that is turned by `facing`.
Joints to_joints(const Skeleton& skeleton, const LocalPose& pose, Quat facing = {1.0F, 0.0F, 0.0F, 0.0F});
/// The other way, for joints that are `scale` times the size of their skeleton.
LocalPose to_local_pose(const Joints& joints, Quat facing, float scale);

/// A skeleton with its clips. It is immutable, and any number of characters and threads may share it.
class AnimationSet;
using AnimationSetRef = std::shared_ptr<const AnimationSet>;

/// A clip's name says what it is for: docs/guides/animation.md lists the names, and a montage plays the clip that has
/// its own. Of two clips with one name the later is used. Fails if a clip is faulty or a needed one is missing.
Result<AnimationSetRef> make_animation_set(const Skeleton& skeleton, std::vector<Clip> clips);
/// The one that the set was made for.
const Skeleton& skeleton_of(const AnimationSet& set);
/// Null if the set has none of that name.
const Clip* find_clip(const AnimationSet& set, const Name& name);

}  // namespace traceur
