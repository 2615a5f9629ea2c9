// Plans a leap over a gap in the floor.
#pragma once

#include "traversal/hanging.hpp"

namespace traceur {

/// Empty if the floor has no deep drop just ahead along the level unit `heading`. `speed` is what it will take off at.
std::optional<Decision> plan_leap(const Climber& climber, Vec3 heading, float speed);

}  // namespace traceur
