// The pose stage. It reads a character, and writes only to its Figure.
#pragma once

#include "world/simulation.hpp"

namespace traceur {

/// Null unless the character is posed.
Figure* figure_of(Simulation& simulation, const Character& character);

}  // namespace traceur
