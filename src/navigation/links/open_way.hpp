// Steering by the capsule alone, for where there is no mesh.
#pragma once

#include "traceur/motion/controller.hpp"

namespace traceur {

/// Level and unit: the way nearest to `heading` that one on the ground can walk a stride in, or zero if there is none
/// within a right angle. With `centred`, it is the middle of the opening that that way is in.
Vec3 open_way(Surroundings& level, const ControllerSettings& body, const MotionState& state, Vec3 heading,
              bool centred);

}  // namespace traceur
