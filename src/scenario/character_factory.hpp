// Gives a scenario's characters the montages of their animation sets.
#pragma once

#include <map>
#include <tuple>

#include "traceur/io/scenario.hpp"

namespace traceur::io {

/// Remembers what it has made, so that a crowd shares one move table and one sword.
class CharacterFactory {
 public:
  /// `scenario` must outlive it.
  explicit CharacterFactory(const Scenario& scenario) : scenario_(scenario) {}

  /// The character's definition, or a later tuning of it, as the world should have it.
  CharacterDef def_of(const ScenarioCharacter& character);
  Tuning tuning_of(const ScenarioCharacter& character, Tuning tuning);

 private:
  const Scenario& scenario_;
  /// By the set, and by the table and the height or the weapon that it was applied to.
  std::map<std::tuple<const Animations*, const MoveTable*, float>, Tuning> tunings_;
  std::map<std::pair<const Animations*, const Weapon*>, WeaponRef> weapons_;
};

}  // namespace traceur::io
