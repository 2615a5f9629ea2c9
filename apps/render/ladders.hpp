// Ladders are paths, and no part of a level's mesh, so a picture has to add them.
#pragma once

#include "traceur/io/player.hpp"

namespace traceur::render {

/// Adds the rails and the rungs of the scenario's ladders, which must be valid, with a surface tag of their own.
Mesh with_ladders(Mesh mesh, const Scenario& scenario);

/// The level that a player has now, with whatever ladders are left.
inline Mesh scenery_of(const ScenarioPlayer& player) {
  Mesh mesh = joined_mesh(player.levels());
  return player.has_markup() ? with_ladders(std::move(mesh), player.scenario()) : mesh;
}

}  // namespace traceur::render
