// Plans the moves that start or end in a hang. Each is a row of the table, and is swept like any other.
#pragma once

#include "movement/parkour/planner/rows.hpp"

namespace traceur {

/// In the air: catches an edge ahead along the level unit `heading`, or gets onto one that is too low to hang from.
Decision plan_catch(const PlanQuery& query, Vec3 heading);
/// On a top: goes over the nearest edge into a hang, trying `heading` first.
Decision plan_lowering(const PlanQuery& query, Vec3 heading);

/// From a hang, to the left for `side` 1 and to the right for -1: one reach along the edge, or else round a corner.
Decision plan_sideways(const PlanQuery& query, const Grip& grip, float side);
/// From a hang: onto the top, over it, or else to a hold above. One who `presses_on` goes over a thin top by choice.
Decision plan_upward(const PlanQuery& query, const Grip& grip, bool presses_on = true);
/// From a hang: to a hold on that side.
Decision plan_leap_aside(const PlanQuery& query, const Grip& grip, float side);

}  // namespace traceur
