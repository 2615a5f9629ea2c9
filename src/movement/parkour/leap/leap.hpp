// Plans a leap over a gap in the floor.
#pragma once

#include "movement/parkour/hang/hanging.hpp"

namespace traceur {

/// Empty if the floor has no deep drop just ahead along the level unit `heading`. `speed` is what it will take off at.
std::optional<Decision> plan_leap(const PlanQuery& query, Vec3 heading, float speed);

}  // namespace traceur
