// What combat remembers of one character.
#pragma once

#include <vector>

#include "combat/combat_state.hpp"
#include "movement/context.hpp"

namespace traceur {

/// The definitions that one character's CombatState refers to.
struct Loadout {
  std::vector<WeaponRef> weapons;
  /// None of them is null.
  Reactions reactions;
  /// Of the action under way, or null.
  MontageRef montage;

  /// Null for `no_weapon`.
  const Weapon* weapon(std::int8_t index) const { return index == no_weapon ? nullptr : weapons[index].get(); }
  /// `no_weapon` if it carries none of that name.
  std::int8_t index_of(const Name& name) const;
};

struct Fighter {
  float health = 0;
  /// What a revival restores.
  float full_health = 0;
  CombatState combat;
  Loadout loadout;
};

/// Checks the weapons and the reactions, and fills in those that are left out.
Result<Loadout> make_loadout(std::vector<WeaponRef> weapons, Reactions reactions, const Reactions& built_in);
ActionView action_of(const Fighter& fighter);
/// Whether the action under way locks one of the world's own, such as "jump".
bool action_locks(const CombatState& combat, const Name& name);
/// Whether the planning stage has any choice of action to make.
bool wants_action(const CombatState& combat, const Input& input);

/// Takes from `input` what the action under way does not leave to it.
void apply_action(const Character& character, const Fighter& fighter, Input& input);
/// Its action, or else what its mode says.
State state_of(const Character& character, const Fighter& fighter, const ModeStatus& status);

}  // namespace traceur
