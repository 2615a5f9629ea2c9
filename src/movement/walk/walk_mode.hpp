#pragma once

#include "movement/character.hpp"

namespace traceur {

/// Whether it died in a gap too narrow for its own capsule, and still has that of the mode that took it there.
bool is_wedged(const Character& character);

}  // namespace traceur
