// Shares out the places round a target among those who attack it.
#pragma once

#include "ai/brain.hpp"

namespace traceur {

/// Where one attacker is to head now.
struct Closing {
  Claim claim;
  Point place{0.0};
  /// Metres from `place` at which to stop.
  float radius = 0;
  /// It may go straight in, and strike from `reach`.
  bool is_direct = false;
};

Closing direct_approach(const Brain& brain, const Presence& target, float reach);
/// The nearer have first choice. One whose side is taken goes round, and one who finds no side free waits further out.
Closing spread_approach(Brain& brain, const Presence& target, float reach);

}  // namespace traceur
