#include "world/fighting.hpp"

#include "world/actor.hpp"

namespace traceur {

ActionView action_of(const Character& character) {
  const CombatState& combat = character.state.combat;
  if (combat.action == Action::none) return {.serial = combat.serial};
  const Weapon* weapon = character.arms.weapon(combat.used);
  const bool attacks = combat.action == Action::attack || combat.action == Action::warp;
  return {combat.action,
          character.arms.montage.get(),
          combat.playhead.time(),
          combat.serial,
          weapon,
          attacks ? &weapon->attacks[combat.attack] : nullptr,
          combat.upper_body,
          combat.released ? 0.0F : combat.draw,
          combat.direction};
}

}  // namespace traceur
