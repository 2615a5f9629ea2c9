// Hurdles, vaults, mantles, climbs and slides: the moves that get past an obstacle that the probe has found.
#pragma once

#include "movement/parkour/planner/rows.hpp"

namespace traceur {

/// Over, onto or under what stands in the way. `heading` is level and unit.
Decision plan_past_obstacle(const PlanQuery& query, Vec3 heading, float wanted_speed);

/// With no floor under it: past or onto the top that has this edge, by a row whose kind `serves`; and onto it alone.
void plan_from_edge(const PlanQuery& query, const Grip& grip, bool (*serves)(MoveKind), Decision& decision);
void plan_mount(const PlanQuery& query, const Grip& grip, Decision& decision);

}  // namespace traceur
