#include "scenario/character_factory.hpp"

#include "formats/scenario_format.hpp"

namespace traceur::io {

Tuning CharacterFactory::tuning_of(const ScenarioCharacter& character, Tuning tuning) {
  if (!character.animations) return tuning;
  const auto [made, is_new] =
      tunings_.try_emplace({character.animations.get(), tuning.moves.get(), tuning.controller.height});
  if (is_new) made->second = with_animations(tuning, *character.animations, path_kinds_of(scenario_));
  tuning.moves = made->second.moves;
  tuning.path_kinds = made->second.path_kinds;
  return tuning;
}

CharacterDef CharacterFactory::def_of(const ScenarioCharacter& character) {
  CharacterDef def = character.def;
  if (!character.animations) return def;
  def.tuning = tuning_of(character, def.tuning);
  def.reactions = with_animations(def.reactions, *character.animations);
  for (WeaponRef& weapon : def.weapons) {
    WeaponRef& made = weapons_[{character.animations.get(), weapon.get()}];
    if (!made && weapon) made = with_animations(weapon, *character.animations);
    weapon = made;
  }
  return def;
}

}  // namespace traceur::io
