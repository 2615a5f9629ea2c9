// Turns the chest, the neck and the head toward a point.
#pragma once

#include "animation/runtime/pose_frame.hpp"

namespace traceur {

/// Plain data.
class LookAtIk {
 public:
  /// It turns back unless the body `is_free`.
  void apply(const PoseFrame& frame, bool is_free, Joints& joints);

 private:
  /// Degrees from the facing: to the left, and down.
  Spring yaw_;
  Spring pitch_;
  Spring weight_;
};

}  // namespace traceur
