// Keeps the body's own centre of mass on a parabola through each flight of a move. The plan does that for the middle of
// the capsule, and the limbs take the true centre a little off it.
#pragma once

#include "animation/runtime/pose_frame.hpp"

namespace traceur {

/// Plain data.
class FlightArc {
 public:
  /// Leaves from the pose of the tick before, for where `clip` has the body at the montage's time `lands`.
  void begin(const PoseFrame& frame, const Clip& clip, bool mirrored, const Pose& last, float lands);
  bool is_under_way(const PoseFrame& frame) const { return frame.montage_time < lands_; }
  /// Where the centre of mass belongs on this tick, in pose space.
  Vec3 centre(const PoseFrame& frame) const;

 private:
  /// Seconds of the montage; and then of the move.
  float lands_ = 0;
  float begin_ = 0;
  float end_ = 0;
  /// From the plan's origin.
  Vec3 from_{0.0F};
  Vec3 to_{0.0F};
};

}  // namespace traceur
