// The pose stage. It reads a character, and writes only to its PoseInstance.
#pragma once

#include "world/simulation.hpp"

namespace traceur {

/// Null unless the character is posed.
PoseInstance* pose_instance_of(Simulation& simulation, const Character& character);

}  // namespace traceur
