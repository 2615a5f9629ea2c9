// Steering by the capsule alone, for where there is no mesh.
#pragma once

#include "traceur/motion/controller.hpp"

namespace traceur {

/// Level and unit: the way nearest to `heading` that one on the ground can walk a stride in, or zero if there is none
/// within a right angle.
Vec3 open_way(Surroundings& level, const ControllerSettings& body, const MotionState& state, Vec3 heading);
/// The middle of the opening that that way is in. With `rise` 1 it prefers ways that go up, and with -1 down.
Vec3 winding_way(Surroundings& level, const ControllerSettings& body, const MotionState& state, Vec3 heading,
                 float rise);

}  // namespace traceur
