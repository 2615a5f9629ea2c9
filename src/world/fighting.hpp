// What a character carries into a fight, and how others see it there.
#pragma once

#include <vector>

#include "combat/combat_state.hpp"

namespace traceur {

struct Character;

/// The definitions that one character's CombatState refers to.
struct Arms {
  std::vector<WeaponRef> weapons;
  /// None of them is null.
  Reactions reactions;
  /// Of the action under way, or null.
  MontageRef montage;

  /// Null for `no_weapon`.
  const Weapon* weapon(std::int8_t index) const { return index == no_weapon ? nullptr : weapons[index].get(); }
};

ActionView action_of(const Character& character);

}  // namespace traceur
