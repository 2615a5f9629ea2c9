// Turns a montage and its targets into a swept path.
#pragma once

#include "movement/parkour/planner/montage_fit.hpp"
#include "movement/parkour/planner/site.hpp"

namespace traceur {

struct RouteRequest {
  const ControllerSettings& body;
  const MotionState& state;
  const MontageFit& fit;
  /// Metres a second that the run-up speeds up or slows down to.
  float speed = 0;
  /// Where the run-up ends and the montage starts, in local coordinates.
  Vec3 take_off{0.0F};
  /// Metres that the top goes on, and that it rises: by its far end, and more than that half way.
  float top_depth = 0;
  float top_rise = 0;
  float top_hump = 0;
  /// Metres to the left for each metre into the obstacle, of a move that crosses it obliquely.
  float skew = 0;
  /// Another row could serve, so this one is refused if it asks more than an athlete could do.
  bool may_pass = false;
};

/// `place`, which is (left, up, forward) from an edge, turned about that edge so that what hangs from it swings out.
inline Vec3 tipped(Vec3 place, float degrees) {
  const float sine = sin_degrees(degrees);
  const float cosine = cos_degrees(degrees);
  return {place.x, place.y * cosine - place.z * sine, place.y * sine + place.z * cosine};
}

/// Fills in the path, the run-up, the exit velocity and the holds of `plan`, whose targets are set, and whose grip is
/// if it ends in a hang. The body goes along the path exactly as it will when it follows the plan. The refusal names no
/// move.
std::optional<Refusal> sweep_route(const RouteRequest& request, Surroundings& level, Plan& plan);

/// Finds the real surface for each of the montage's holds. One that has none is left out.
void find_holds(const RouteRequest& request, Surroundings& level, Plan& plan);

}  // namespace traceur
