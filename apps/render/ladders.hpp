// Ladders are paths, and no part of a level's mesh, so a picture has to add them.
#pragma once

#include "traceur/io/player.hpp"

namespace traceur::render {

/// What is seen of the fixed levels, with the rails and the rungs of their ladders, which must be valid. Those have a
/// surface tag of their own. `with_paths` adds the scenario's ladders.
Mesh scenery_of(std::span<const Level> levels, const Scenario& scenario, bool with_paths = true);

/// The same for one of the levels that moves.
Mesh scenery_of_body(std::span<const Level> levels, std::size_t body, const Scenario& scenario);

/// The level that a player has now, with whatever ladders are left.
inline Mesh scenery_of(const ScenarioPlayer& player) {
  return scenery_of(player.levels(), player.scenario(), player.has_markup());
}

}  // namespace traceur::render
