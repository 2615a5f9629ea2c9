// Turns the steps in an action's clip into cues for ground IK, so that they land on the real ground and stay there.
#pragma once

#include "animation/runtime/locomotion.hpp"

namespace traceur {

/// Plain data. A new one is for the first tick of an action.
struct Footwork {
  /// Replaces `stride`. `rate` is the clip's seconds in one of the montage's.
  void cue(const PoseFrame& frame, const Clip& clip, float rate, Stride& stride);

  /// For a foot in the air: the time in the montage at which it comes down, and where, in the root's frame then.
  std::array<float, 2> landing_times{};
  Feet landings{};
  std::array<bool, 2> aloft{};
  /// A foot has left the ground. Until one does, ground IK steps as it sees fit.
  bool stepped = false;
  /// The share of the montage's root motion that the level and other characters are allowing.
  float headway = 1;
};

/// Takes a foot from the frame and the size of the clips to pose space.
FootPose in_pose_space(const PoseFrame& frame, FootPose foot);

}  // namespace traceur
