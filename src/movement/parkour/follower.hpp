// Carries a character along a plan, with collision still on.
#pragma once

#include "traceur/motion/mover.hpp"
#include "traceur/traversal/planner.hpp"

namespace traceur {

/// The path at `time` seconds after the move began.
Waypoint at_time(const Plan& plan, float time);
/// The path at a time of its montage, after the run-up.
Waypoint at_montage_time(const Plan& plan, float montage_time);

/// Degrees by which the body is tipped forward about the near edge, to lie on a leaning face.
float lean_at(const Plan& plan, const Montage& montage, float montage_time);
/// Whether it keeps down, from the moment at which it meets its obstacle.
inline bool crouches_at(const Plan& plan, const Montage& montage, float montage_time) {
  return plan.crouches && (montage.warps.empty() || montage_time > montage.warps.front().end);
}

/// How far a move has got. Plain data.
struct Progress {
  enum class Mode : std::uint8_t {
    following,
    leaving,     ///< Going on only until the body has room to unfold.
    retreating,  ///< The way has closed: going back until the body has room to unfold.
  };
  Mode mode = Mode::following;
  float time = 0;
  float montage_time = 0;
};

struct FollowResult {
  enum class Status : std::uint8_t {
    under_way,
    arrived,
    hanging,  ///< It is at the end of a plan that has a grip, and stays there.
    left,     ///< It ended early, at a place with room.
    trapped,  ///< The way has closed on both sides.
  };
  Status status = Status::under_way;
  /// Seconds of the tick that were left on arrival.
  float spare_time = 0;
};

/// Advances by `seconds`. It passes through every waypoint, so the path is the swept one at any tick rate.
/// Afterwards `state` has the mover's place, and the yaw and the velocity.
FollowResult follow(const Plan& plan, const Montage& montage, const ControllerSettings& body, float seconds,
                    Surroundings& level, Progress& progress, Mover& mover, MotionState& state);

}  // namespace traceur
