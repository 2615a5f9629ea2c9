// The probe's measures of an obstacle's top.
#pragma once

#include "movement/parkour/planner/site.hpp"
#include "traceur/traversal/planner.hpp"

namespace traceur {

/// The lowest top within `heights` that has room for a body; or else the lowest of any kind. It may overhang the face,
/// or lie back from it. Its depth is followed as far as `deepest`. It has no landing yet. `searched` receives the
/// height reached.
std::optional<Top> find_top(const Site& site, Range heights, float deepest, float& searched);
/// The same for an edge that is known. It has no source.
Top top_behind(const Site& site, Vec3 near_edge, float deepest);
/// Degrees from upright at which a body lies on the face under that edge.
float lean_under(const Site& site, Vec3 near_edge);

// In probe.cpp.
/// Gives `obstacle` the next top above the height `lowest`, with its landing, for one who starts at the height `start`.
void probe_top(const Site& site, const MoveTable& table, float lowest, float start, Obstacle& obstacle);
/// The obstacle whose top has that edge, as one at `feet` meets it from a hang or from the air.
Obstacle obstacle_under(const Site& site, const MoveTable& table, const Grip& grip, Point feet);

}  // namespace traceur
