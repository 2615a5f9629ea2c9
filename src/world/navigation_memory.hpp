// What a world's navigation works with. None of it changes a result.
#pragma once

#include "core/memory.hpp"
#include "navigation/builder.hpp"
#include "navigation/crowd.hpp"
#include "navigation/search.hpp"
#include "world/simulation.hpp"

namespace traceur {

struct NavigationMemory {
  explicit NavigationMemory(Simulation& simulation)
      : atlas(*simulation.scene, simulation.state.markup, simulation.def.tasks, simulation.def.kernels,
              simulation.def.allocator),
        host(simulation.def.allocator) {
    for (std::size_t i = 0; i < atlas.worker_count(); ++i) searches.emplace_back(host);
  }

  Atlas atlas;
  Allocator* host;
  Builder builder{atlas, host};
  /// One for each worker.
  Vector<Search> searches{host};
  Crowd crowd{host};
  Vector<BodyId> moving{host};
  /// The indices of the characters that steer on this tick, of those that wait for building, and of those that search.
  Vector<std::uint32_t> agents{host};
  Vector<std::uint32_t> waiters{host};
  Vector<std::uint32_t> searchers{host};
  /// In step with `searchers`.
  Vector<std::size_t> work{host};
  Vector<TileKey> tiles_wanted{host};
};

inline Traveller traveller_of(const Character& character) {
  return {character.tuning.controller, character.tuning.moves, character.state.filter};
}

/// For a search from `from`, with the character's locks.
RouteQuery query_for(const Character& character, Point from, const Goal& goal);
/// Brings the atlas up to date with the scene and the markup, in a tick or between two.
void update_atlas(Simulation& simulation);

}  // namespace traceur
