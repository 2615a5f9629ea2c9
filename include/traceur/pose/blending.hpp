// Blending, additive layers and inertialization of local poses. Each object serves one thread at a time.
#pragma once

#include "traceur/pose/clip.hpp"
#include "traceur/pose/rotation.hpp"

namespace traceur {

/// A weighted mean of moments of clips.
class PoseMix {
 public:
  /// `clip` must be one of an AnimationSet's, in which each rotation has the sign of the frame before.
  void add(const Clip& clip, float time, float weight);
  /// Something must have been added.
  LocalPose mean() const;

 private:
  LocalPose sum_;
  float total_ = 0;
};

/// Adds `weight` of the way in which a moment of `clip` differs from the rest pose, to the pelvis and all above it.
void add_layer(const Skeleton& skeleton, const Clip& clip, float time, float weight, LocalPose& pose);
/// Replaces the spine and all that hangs from it. The chest keeps the bearing that it has in `upper`.
void replace_upper_body(const LocalPose& upper, LocalPose& pose);

/// Hides a change of motion: the old pose coasts on with the speed that it had, slowing, while the new one takes over.
class InertialBlend {
 public:
  /// Starts a blend of `seconds` from the last pose that went through apply().
  void begin(float seconds);
  /// Call on every tick, with the pose of the present motion.
  void apply(LocalPose& pose, float seconds);
  /// Says what became of the pose that last went through apply(), so that the next blend starts from that.
  void amend(const LocalPose& pose) { last_ = pose; }

 private:
  void coast(float seconds);

  LocalPose last_;
  LocalPose before_last_;
  LocalPose coasting_;
  /// The change of `coasting_` in a second.
  LocalPose speed_;
  /// The length of the last tick; 0 before the first.
  float tick_ = 0;
  float elapsed_ = 0;
  float length_ = 0;
};

}  // namespace traceur
