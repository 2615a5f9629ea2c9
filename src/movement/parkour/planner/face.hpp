// The first stage of the probe: what stops a walk along the heading.
#pragma once

#include "traceur/traversal/probe.hpp"

namespace traceur {

/// Fills in an obstacle's foot, normal, distance, angle and source. `feet` is local, and `heading` level and unit.
tl::expected<Obstacle, Refusal> find_face(const ControllerSettings& body, const MoveTable& table, Vec3 feet,
                                          Vec3 heading, Surroundings& level);

}  // namespace traceur
