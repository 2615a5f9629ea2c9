#pragma once

#include "traceur/motion/mover.hpp"

namespace traceur {

/// Whether it is inside a solid, though it may touch none of it.
bool is_sealed_in(const Mover& mover, const Surroundings& level);
/// place_character() without the message, so that a tick may fail to find a place and allocate nothing.
std::optional<MotionState> free_place(const ControllerSettings& settings, Point position, float yaw, float drop,
                                      Surroundings& level, std::optional<Point> seen_from = {});
/// The same with no search for a free place, which inside a solid can cost as much as a hundred planned moves.
std::optional<MotionState> place_here(const ControllerSettings& settings, Point position, float yaw, float drop,
                                      Surroundings& level);

}  // namespace traceur
