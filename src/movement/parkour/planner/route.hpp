// Turns a montage and its targets into a swept path.
#pragma once

#include "movement/parkour/planner/site.hpp"
#include "traceur/traversal/planner.hpp"

namespace traceur {

/// How one row's montage is played for one character, at one speed.
struct MontageFit {
  MontageFit(const ControllerSettings& body, const Montage& played, const MoveRow& row, float speed);

  const Montage& montage;
  /// Seconds of the montage.
  float start;
  /// The character's size against the montage's.
  float size;
  float rate;
  /// Multiplies the authored forward motion.
  float stride;

  /// Metres from the start to the end, as authored.
  float length() const;
  /// Metres from the start to the first window's target, as authored.
  float take_off_distance() const;
  /// Metres from the last target but one to the last, as authored.
  float landing_distance() const;
};

struct RouteRequest {
  const ControllerSettings& body;
  const MotionState& state;
  const MontageFit& fit;
  /// Metres a second that the run-up speeds up or slows down to.
  float speed = 0;
  /// Where the run-up ends and the montage starts, in local coordinates.
  Vec3 take_off{0.0F};
  /// Metres that the top rises under a window that ignores height: by its far end, and more than that half way.
  float top_rise = 0;
  float top_hump = 0;
};

/// Fills in the path, the run-up, the exit velocity and the holds of `plan`, whose targets are set, and whose grip is
/// if it ends in a hang. The body goes along the path exactly as it will when it follows the plan. The refusal names no
/// move.
std::optional<Refusal> sweep_route(const RouteRequest& request, Surroundings& level, Plan& plan);

/// Finds the real surface for each of the montage's holds. One that has none is left out.
void find_holds(const ControllerSettings& body, Surroundings& level, const MontageFit& fit, Plan& plan);

}  // namespace traceur
