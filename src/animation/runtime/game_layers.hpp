// The game's animation layers, and the pose that it hands in.
#pragma once

#include "animation/runtime/pose_frame.hpp"

namespace traceur {

/// Plain data.
class GameLayers {
 public:
  /// Lays them over `pose`. Without `has_body` they move only the neck and the head. Returns the seconds of a blend
  /// that should begin now, or 0. `missing` receives the name of a clip that has just been asked for in vain.
  float apply(const PoseFrame& frame, bool has_body, LocalPose& pose, Name& missing);
  bool has_legs() const { return legs_[0] > 0 || legs_[1] > 0; }
  /// After ground IK, which steps as the gait does: takes each leg that a layer has back to where it is in `animated`.
  void free_legs(const PoseFrame& frame, const Joints& animated, Pose& pose) const;

 private:
  /// For each slot, one more than the tick on which what it last played began; and whether that showed.
  std::array<std::uint64_t, AnimationLayer::slots> played_{};
  std::array<bool, AnimationLayer::slots> shown_{};
  /// The greatest weight of a layer on each leg.
  std::array<float, 2> legs_{};
};

/// Last of all.
void apply_override(const PoseFrame& frame, Pose& pose);

}  // namespace traceur
