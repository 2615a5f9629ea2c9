// Aims a swing up or down. A blade's path is made for a target of the swinger's own size on its own floor; for any
// other, the path is pitched about the chest, and the swinger stoops. Lengths are in the swinger's heights.
#pragma once

#include "traceur/combat/weapon.hpp"

namespace traceur {

/// For a swing that is pitched `dip` degrees down.
float stoop_for(float dip);
/// The blade of such a swing, in the metres of its attack.
BladeKey blade_at(const Attack& attack, float time, float dip);
/// Degrees. The target is `distance` ahead, and reaches from the height `bottom` to `top`.
float dip_toward(float distance, float bottom, float top);

}  // namespace traceur
