// Spreads the building of the navmesh over ticks.
#include <algorithm>

#include "navigation/navigation_system.hpp"

namespace traceur {
namespace {

bool is_made(const NavBuildQueue& build_queue, const Agent& agent) {
  const NavBuildQueue::Entry* entry = build_queue.find(*agent.lacks);
  return entry != nullptr && (!agent.lacks->links || entry->made_on >= agent.lacks_since);
}

}  // namespace

// A character may have been removed or tuned since it asked.
bool NavigationSystem::is_for(const Character& character, const BuildItem& piece) {
  return character.present && navmesh_for(character, 0).piece(piece.tile, piece.links) == piece;
}

void NavigationSystem::order_lacks() {
  NavBuildQueue& build_queue = state.build_queue;
  for (const std::uint32_t index : waiters_) {
    Character& character = movement_.state.characters[index];
    Agent& agent = of(character);
    // It may have been loaded from a world that had run for longer.
    agent.lacks_since = std::min(agent.lacks_since, movement_.state.tick);
    if (is_made(build_queue, agent) || build_queue.is_ordered(*agent.lacks)) continue;
    if (spreads() && is_for(character, *agent.lacks)) {
      NavMeshQuery navmesh = navmesh_for(character, 0);
      order_piece(navmesh, *agent.lacks, index, build_queue);
    } else {
      agent.lacks.reset();
    }
  }
}

void NavigationSystem::do_jobs() {
  NavBuildQueue& build_queue = state.build_queue;
  const Vector<Character>& characters = movement_.state.characters;
  const float income = work_rate_ * movement_.world.tick_seconds;
  build_queue.credit = std::min(build_queue.credit + income, income);
  auto job = build_queue.jobs.begin();
  for (; job != build_queue.jobs.end(); ++job) {
    if (!spreads() || job->character >= characters.size() || !is_for(characters[job->character], job->piece)) {
      build_queue.cancel(job->piece);
    } else if (build_queue.credit <= 0 ||
               !builder_.advance(agent_type_of(characters[job->character]), *job, build_queue, movement_.state.tick)) {
      break;
    }
  }
  build_queue.jobs.erase(build_queue.jobs.begin(), job);
}

NavMeshQuery NavigationSystem::navmesh_for(const Character& character, std::size_t worker) {
  return {tile_cache_, worker, agent_type_of(character)};
}

NavMeshQuery NavigationSystem::navmesh_so_far(const Character& character, std::size_t worker) {
  NavMeshQuery navmesh = navmesh_for(character, worker);
  const std::uint64_t since = of(character).lacks_since;
  if (spreads()) navmesh.keep_to(state.build_queue, since != 0 ? since : movement_.state.tick);
  return navmesh;
}

bool NavigationSystem::must_wait(const NavMeshQuery& navmesh, Agent& agent) const {
  if (!navmesh.lack()) return false;
  agent.lacks = navmesh.lack();
  if (agent.lacks->links && agent.lacks_since == 0) agent.lacks_since = movement_.state.tick;
  return true;
}

Result<> NavigationSystem::build(const Character& character, const Box& region) {
  // For the default body, about 3 km square.
  constexpr std::size_t most_tiles = 100000;
  update_tile_cache();
  const AgentType agent_type = agent_type_of(character);
  const auto keys = tile_cache_.tiles_in(agent_type, region, most_tiles);
  if (!keys) return fail("that is more than " + std::to_string(most_tiles) + " tiles; build a smaller region");
  if (spreads()) {
    builder_.build(agent_type, *keys, state.build_queue, movement_.state.tick);
  } else {
    tile_cache_.build(agent_type, *keys, true);
  }
  return {};
}

void NavigationSystem::build_share() {
  order_lacks();
  do_jobs();
  for (const std::uint32_t index : waiters_) {
    Agent& agent = state.agents[index];
    if (agent.lacks && is_made(state.build_queue, agent)) agent.lacks.reset();
  }
  tile_cache_.collect();
}

}  // namespace traceur
