// What a world's navigation works with. None of it changes a result.
#pragma once

#include "core/memory.hpp"
#include "navigation/mesh/builder.hpp"
#include "navigation/query/search.hpp"
#include "navigation/steering/crowd.hpp"
#include "world/simulation.hpp"

namespace traceur {

struct NavigationMemory {
  explicit NavigationMemory(Simulation& simulation)
      : tile_cache(*simulation.scene, simulation.state.markup, simulation.def.tasks, simulation.def.kernels,
                   simulation.def.allocator),
        host(simulation.def.allocator) {
    for (std::size_t i = 0; i < tile_cache.worker_count(); ++i) searches.emplace_back(host);
  }

  NavTileCache tile_cache;
  Allocator* host;
  Builder builder{tile_cache, host};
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

inline AgentType agent_type_of(const Character& character) {
  return {character.tuning.controller, character.tuning.moves, character.state.filter};
}

/// For a search from `from`, with the character's locks.
RouteQuery query_for(const Character& character, Point from, const Goal& goal);
/// Brings the tile cache up to date with the scene and the markup, in a tick or between two.
void update_tile_cache(Simulation& simulation);

}  // namespace traceur
