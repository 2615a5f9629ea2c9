// Two characters who may have stepped into one another.
#pragma once

#include "movement/movement_system.hpp"

namespace traceur {

struct Party {
  Character& character;
  /// Its feet, when the tick began.
  Point start;
  /// How far it went on this tick, before any character moved it.
  Vec3 stride;
};

/// Moves them apart over the ground, each to the side that it came from. Returns whether they had met.
bool part(MovementSystem& movement, const Party& first, const Party& second);

}  // namespace traceur
