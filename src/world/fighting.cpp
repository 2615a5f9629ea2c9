// Arming a character, and reading its action. The stage of the tick is in battle.cpp.
#include "world/fighting.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "traceur/pose/rig.hpp"
#include "world/simulation.hpp"

namespace traceur {
namespace {

// The combat module knows no skeleton, so validate() cannot tell.
Result<> check_bone(const Socket& socket) {
  for (std::size_t i = 0; i < bone_count; ++i) {
    if (socket.bone.view() == name_of(static_cast<Bone>(i))) return {};
  }
  return fail("no bone is named " + quoted_text(socket.bone));
}

}  // namespace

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
    for (const Result<>& checked : {validate(*weapon), check_bone(weapon->in_hand), check_bone(weapon->stowed)}) {
      if (!checked) return fail("the weapon " + quoted_text(weapon->name) + ": " + checked.error().message);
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

ActionView action_of(const Character& character) {
  const CombatState& combat = character.state.combat;
  if (combat.action == Action::none) return {.serial = combat.serial};
  const Weapon* weapon = character.loadout.weapon(combat.used);
  const bool attacks = combat.action == Action::attack || combat.action == Action::warp;
  return {combat.action,
          character.loadout.montage.get(),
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
  return std::ranges::find(locked, name) != locked.end() || (!combat.upper_body && name == "crouch");
}

bool wants_action(const CharacterState& state) {
  const Input& input = state.input;
  const CombatState& combat = state.combat;
  return input.attack || input.backstep || input.draw || !input.equip.empty() || combat.action != Action::none ||
         combat.wanted != combat.in_hand || combat.attack_wanted > 0 || combat.backstep_wanted > 0;
}

}  // namespace traceur
