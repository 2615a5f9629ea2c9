// What a world's navigation works with. None of it changes a result.
#pragma once

#include "navigation/crowd.hpp"
#include "navigation/search.hpp"
#include "world/simulation.hpp"

namespace traceur {

struct NavigationMemory {
  explicit NavigationMemory(Simulation& simulation)
      : atlas(*simulation.scene, simulation.state.markup, simulation.def.tasks, simulation.def.kernels),
        searches(atlas.worker_count()) {}

  Atlas atlas;
  /// One for each worker.
  std::vector<Search> searches;
  Crowd crowd;
  std::vector<BodyId> moving;
  /// The indices of the characters that steer on this tick, and of those that search.
  std::vector<std::uint32_t> agents;
  std::vector<std::uint32_t> searchers;
  /// In step with `searchers`.
  std::vector<std::size_t> work;
  std::vector<TileKey> tiles_wanted;
};

inline Traveller traveller_of(const Character& character) {
  return {character.tuning.controller, character.tuning.moves, character.state.filter};
}

/// For a search from `from`, with the character's locks.
RouteQuery query_for(const Character& character, Point from, const Goal& goal);
/// Brings the atlas up to date with the scene and the markup, in a tick or between two.
void update_atlas(Simulation& simulation);

}  // namespace traceur
