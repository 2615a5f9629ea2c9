#include "combat/fighter.hpp"

#include <algorithm>
#include <array>

#include "traceur/core/text.hpp"

namespace traceur {

std::int8_t Loadout::index_of(const Name& name) const {
  const auto found = std::ranges::find(weapons, name, &Weapon::name);
  return found == weapons.end() ? no_weapon : static_cast<std::int8_t>(found - weapons.begin());
}

Result<Loadout> make_loadout(std::vector<WeaponRef> weapons, Reactions reactions, const Reactions& built_in) {
  if (weapons.size() > Weapon::max_carried) {
    return fail("a character carries " + std::to_string(Weapon::max_carried) + " weapons at most");
  }
  for (const WeaponRef& weapon : weapons) {
    if (!weapon) return fail("a weapon is null");
  }
  for (const WeaponRef& weapon : weapons) {
    if (const Result<> checked = validate(*weapon); !checked) {
      return fail("the weapon " + quoted_text(weapon->name) + ": " + checked.error().message);
    }
    if (std::ranges::count(weapons, weapon->name, &Weapon::name) > 1) {
      return fail("two weapons are named " + quoted_text(weapon->name));
    }
  }
  for (MontageRef Reactions::*member : {&Reactions::backstep, &Reactions::damaged, &Reactions::dead}) {
    if (!(reactions.*member)) reactions.*member = built_in.*member;
    if (Result<> checked = validate(*(reactions.*member)); !checked) return fail(checked.error().message);
  }
  return Loadout{std::move(weapons), std::move(reactions)};
}

ActionView action_of(const Fighter& fighter) {
  const CombatState& combat = fighter.combat;
  if (combat.action == Action::none) return {.serial = combat.serial};
  const Weapon* weapon = fighter.loadout.weapon(combat.used);
  const bool attacks = combat.action == Action::attack || combat.action == Action::warp;
  return {combat.action,
          fighter.loadout.montage.get(),
          combat.playhead.time(),
          combat.serial,
          weapon,
          attacks ? &weapon->attacks[combat.attack] : nullptr,
          combat.upper_body,
          combat.released ? 0.0F : combat.draw,
          combat.direction};
}

bool action_locks(const CombatState& combat, const Name& name) {
  if (combat.action == Action::none || (combat.action == Action::equip && combat.upper_body)) return false;
  constexpr std::array<Name, 5> locked{"jump", "sprint", "traverse", "drop", "path"};
  return std::ranges::find(locked, name) != locked.end() || (!combat.upper_body && name == "crouch") ||
         (combat.action == Action::damaged && name == "roll");
}

State state_of(const Character& character, const Fighter& fighter, const ModeStatus& status) {
  constexpr EnumTable<Action, State> states{{Action::none, State::idle},       {Action::equip, State::equip},
                                            {Action::attack, State::attack},   {Action::backstep, State::backstep},
                                            {Action::damaged, State::damaged}, {Action::warp, State::warp},
                                            {Action::dead, State::dead}};
  if (character.dead) return State::dead;
  return fighter.combat.action != Action::none ? states[fighter.combat.action] : status.state;
}

bool wants_action(const CombatState& combat, const Input& input) {
  return input.attack || input.backstep || input.draw || !input.equip.empty() || combat.action != Action::none ||
         combat.wanted != combat.in_hand || combat.attack_wanted > 0 || combat.backstep_wanted > 0;
}

}  // namespace traceur
