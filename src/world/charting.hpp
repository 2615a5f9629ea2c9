// Spreads the building of the navigation mesh over ticks: agents say what they lack, and wait until it has been made.
#pragma once

#include "navigation/query/navmesh_query.hpp"
#include "world/simulation.hpp"

namespace traceur {

/// A character's navmesh query. It builds at once whatever it is asked about.
NavMeshQuery navmesh_for(Simulation& simulation, const Character& character, std::size_t worker);
/// The same for use in a tick. Where the world spreads its building, this has only what has been made so far.
NavMeshQuery navmesh_so_far(Simulation& simulation, const Character& character, std::size_t worker);
/// Whether the navmesh query lacked something, so that what it answered is void. The agent then waits for that piece.
bool must_wait(const Simulation& simulation, const NavMeshQuery& navmesh, Agent& agent);

/// Once in a tick, before the searches: orders what agents lack, does the tick's share of the building, and ends the
/// waits of those whose pieces are made.
void build_share(Simulation& simulation);

}  // namespace traceur
