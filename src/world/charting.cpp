#include "world/charting.hpp"

#include <algorithm>

#include "world/navigation_memory.hpp"

namespace traceur {
namespace {

bool spreads(const Simulation& simulation) { return simulation.def.navigation_work > 0; }

// A character may have been removed or tuned since it asked.
bool is_for(Simulation& simulation, const Character& character, const BuildItem& piece) {
  return character.present && navmesh_for(simulation, character, 0).piece(piece.tile, piece.links) == piece;
}

bool is_made(const NavBuildQueue& build_queue, const Agent& agent) {
  const NavBuildQueue::Entry* entry = build_queue.find(*agent.lacks);
  return entry != nullptr && (!agent.lacks->links || entry->made_on >= agent.lacks_since);
}

void order_lacks(Simulation& simulation) {
  NavBuildQueue& build_queue = simulation.state.navigation.build_queue;
  for (const std::uint32_t index : simulation.navigation->waiters) {
    Character& character = simulation.state.characters[index];
    Agent& agent = character.state.agent;
    // It may have been loaded from a world that had run for longer.
    agent.lacks_since = std::min(agent.lacks_since, simulation.state.tick);
    if (is_made(build_queue, agent) || build_queue.is_ordered(*agent.lacks)) continue;
    if (spreads(simulation) && is_for(simulation, character, *agent.lacks)) {
      NavMeshQuery navmesh = navmesh_for(simulation, character, 0);
      order_piece(navmesh, *agent.lacks, index, build_queue);
    } else {
      agent.lacks.reset();
    }
  }
}

void do_jobs(Simulation& simulation) {
  NavBuildQueue& build_queue = simulation.state.navigation.build_queue;
  const Vector<Character>& characters = simulation.state.characters;
  const float income = simulation.def.navigation_work * simulation.tick_seconds;
  build_queue.credit = std::min(build_queue.credit + income, income);
  auto job = build_queue.jobs.begin();
  for (; job != build_queue.jobs.end(); ++job) {
    if (!spreads(simulation) || job->character >= characters.size() ||
        !is_for(simulation, characters[job->character], job->piece)) {
      build_queue.cancel(job->piece);
    } else if (build_queue.credit <= 0 ||
               !simulation.navigation->builder.advance(agent_type_of(characters[job->character]), *job, build_queue,
                                                       simulation.state.tick)) {
      break;
    }
  }
  build_queue.jobs.erase(build_queue.jobs.begin(), job);
}

}  // namespace

NavMeshQuery navmesh_for(Simulation& simulation, const Character& character, std::size_t worker) {
  return {simulation.navigation->tile_cache, worker, agent_type_of(character)};
}

NavMeshQuery navmesh_so_far(Simulation& simulation, const Character& character, std::size_t worker) {
  NavMeshQuery navmesh = navmesh_for(simulation, character, worker);
  const std::uint64_t since = character.state.agent.lacks_since;
  if (spreads(simulation))
    navmesh.keep_to(simulation.state.navigation.build_queue, since != 0 ? since : simulation.state.tick);
  return navmesh;
}

bool must_wait(const Simulation& simulation, const NavMeshQuery& navmesh, Agent& agent) {
  if (!navmesh.lack()) return false;
  agent.lacks = navmesh.lack();
  if (agent.lacks->links && agent.lacks_since == 0) agent.lacks_since = simulation.state.tick;
  return true;
}

void build_share(Simulation& simulation) {
  order_lacks(simulation);
  do_jobs(simulation);
  for (const std::uint32_t index : simulation.navigation->waiters) {
    Agent& agent = simulation.state.characters[index].state.agent;
    if (agent.lacks && is_made(simulation.state.navigation.build_queue, agent)) agent.lacks.reset();
  }
  simulation.navigation->tile_cache.collect();
}

}  // namespace traceur
