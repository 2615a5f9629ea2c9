#pragma once

#include "movement/context.hpp"

namespace traceur {

/// Puts the character in the ragdoll mode from any other, where it is and with the velocity that it has.
void go_limp(MovementContext& self);

}  // namespace traceur
