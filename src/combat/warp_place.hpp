// Checks the place that a warp is aimed at.
#pragma once

#include <optional>

#include "traceur/motion/controller.hpp"

namespace traceur {

/// The names of a `warp_refused` event.
inline constexpr Name no_room_to_warp = "no_room";
inline constexpr Name no_floor_to_warp = "no_floor";

/// A character that is about to warp.
struct Warper {
  const Scene& scene;
  Filter filter;
  const ControllerSettings& body;
  const MotionState& motion;
  /// Working memory.
  TriangleCache& cache;
};

/// `aim`, brought in to `range` metres; without one, as far ahead as the range and the level allow.
Point warp_goal(const Warper& warper, const std::optional<Point>& aim, float range);
/// Where it would stand, on a floor under or beside `goal`; or the reason why it could not.
tl::expected<MotionState, Name> place_to_warp(const Warper& warper, Point goal);

}  // namespace traceur
