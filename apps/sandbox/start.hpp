// Where to start on a level that names no place.
#pragma once

#include "sandbox/playground.hpp"
#include "traceur/motion/controller.hpp"

namespace traceur::sandbox {

/// An open place near the middle of the largest floor, facing something to run at.
Result<Spot> find_start(const Level& level, const ControllerSettings& body);

/// Whether a character put at `feet` would be standing within a step of it.
bool can_stand(const Scene& scene, const ControllerSettings& body, Point feet);

}  // namespace traceur::sandbox
