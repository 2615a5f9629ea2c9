// Hurdles, vaults, mantles, climbs and slides: the moves that get past an obstacle that the probe has found.
#pragma once

#include "movement/parkour/planner/rows.hpp"

namespace traceur {

/// Over, onto or under what stands in the way. `heading` is level and unit.
Decision plan_past_obstacle(const PlanQuery& query, Vec3 heading, float wanted_speed);

}  // namespace traceur
