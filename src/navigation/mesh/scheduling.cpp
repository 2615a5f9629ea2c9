// Spreads the building of the navmesh over ticks.
#include <algorithm>
#include <utility>

#include "navigation/navigation_system.hpp"

namespace traceur {
namespace {

// The share of the work that goes on keeping up with the level, while no piece is being made for the first time: in any
// world, and for each agent.
constexpr float upkeep_share = 0.08F;
constexpr float upkeep_per_agent = 0.001F;
// Agent types, with meshes and links counted apart, that are kept even if nobody is of them now: the next wave may be.
constexpr std::size_t agent_types_kept = 16;
// Seconds between two counts of them.
constexpr float tidying_interval = 2;

bool is_ready(const NavTileSet& tiles, const Agent& agent) {
  const NavTileSet::Entry* entry = tiles.find(*agent.lacks);
  return entry != nullptr && entry->is_made() && entry->is_checked(agent.lacks_since);
}

}  // namespace

// A character may have been removed or tuned since it asked.
bool NavigationSystem::is_for(const Character& character, const BuildItem& piece) {
  return character.present && navmesh_for(character, 0).piece(piece.tile, piece.links) == piece;
}

void NavigationSystem::note_level_change(bool level_changed) {
  if (level_changed && !std::exchange(state.knows_of_change, true)) state.tiles.note_change(everywhere, true);
}

void NavigationSystem::note_markup_change() {
  tile_cache_.note_markup_change();
  state.tiles.note_change(everywhere, false);
}

// Stamps do not cover these, so no link and no trial is taken on trust again.
void NavigationSystem::note_new_rules() {
  note_markup_change();
  state.build_queue.clear_draft();
  for (NavTileSet::Entry& entry : state.tiles.entries) {
    if (!entry.links) continue;
    if (state.superseded.find(entry.piece) == nullptr) state.superseded.at(entry.piece) = entry;
    TileLinks bare = without_trials(*entry.links);
    bare.stamp = 0;
    entry.links = share_hosted<TileLinks>(host_, std::move(bare));
  }
}

void NavigationSystem::order_lacks() {
  for (const std::uint32_t index : waiters_) {
    Character& character = movement_.state.characters[index];
    Agent& agent = of(character);
    // It may have been loaded from another world.
    agent.lacks_since = std::min(agent.lacks_since, state.tiles.changes + 1);
    const NavTileSet::Entry* entry = state.tiles.find(*agent.lacks);
    if (is_ready(state.tiles, agent) || (entry != nullptr && entry->ordered)) continue;
    if (spreads() && is_for(character, *agent.lacks)) {
      builder_.order(agent_type_of(character), *agent.lacks, index);
    } else {
      agent.lacks.reset();
    }
  }
}

// In an order that does not depend on the threads.
void NavigationSystem::order_checks() {
  Vector<NavBuildQueue::Job>& all = tile_cache_.nav_worker(0).doubted;
  for (std::size_t worker = 1; worker < tile_cache_.worker_count(); ++worker) {
    Vector<NavBuildQueue::Job>& more = tile_cache_.nav_worker(worker).doubted;
    all.insert(all.end(), more.begin(), more.end());
    more.clear();
  }
  std::ranges::sort(all, std::less{},
                    [](const NavBuildQueue::Job& job) { return std::pair(job.character, job.piece); });
  for (const NavBuildQueue::Job& job : all)
    builder_.order(agent_type_of(movement_.state.characters[job.character]), job.piece, job.character);
  all.clear();
}

// Returns 0 if there is nothing that it can do.
Work NavigationSystem::advance_job(bool links) {
  const Vector<NavBuildQueue::Job>& jobs = links ? state.build_queue.links : state.build_queue.meshes;
  const Vector<Character>& characters = movement_.state.characters;
  if (jobs.empty()) return 0;
  const NavBuildQueue::Job& job = jobs.front();
  if (!spreads() || job.character >= characters.size() || !is_for(characters[job.character], job.piece)) {
    builder_.end_job(links);
    return 1;
  }
  const AgentType agent_type = agent_type_of(characters[job.character]);
  return links ? builder_.advance_links(agent_type) : builder_.advance_mesh(agent_type);
}

bool NavigationSystem::do_jobs() {
  float& credit = state.build_queue.credit;
  const auto is_new = [this](const NavBuildQueue::Job& job) { return !state.tiles.at(job.piece).is_made(); };
  const bool is_urgent =
      std::ranges::any_of(state.build_queue.meshes, is_new) || std::ranges::any_of(state.build_queue.links, is_new);
  const float share =
      is_urgent ? 1 : std::min(upkeep_share + upkeep_per_agent * static_cast<float>(agents_.size()), 1.0F);
  const float income = share * work_rate_ * work_of_a_link * movement_.world.tick_seconds;
  credit = std::min(credit + income, income);
  // Meshes and links go first in turn, so that neither keeps the other waiting for ever.
  const bool links_first = movement_.state.tick % 2 == 0;
  const bool has_credit = credit > 0;
  while (credit > 0) {
    Work work = advance_job(links_first);
    if (work == 0) work = advance_job(!links_first);
    if (work == 0) break;
    credit -= static_cast<float>(work);
  }
  return has_credit && credit < -income;
}

NavMeshQuery NavigationSystem::navmesh_for(const Character& character, std::size_t worker) {
  return {tile_cache_, worker, agent_type_of(character)};
}

NavMeshQuery NavigationSystem::navmesh_so_far(const Character& character, std::size_t worker) {
  NavMeshQuery navmesh = navmesh_for(character, worker);
  const std::uint64_t since = of(character).lacks_since;
  if (spreads()) navmesh.keep_to({&state.tiles, since != 0 ? since : state.tiles.changes, nullptr, character.id.index});
  return navmesh;
}

bool NavigationSystem::must_wait(const NavMeshQuery& navmesh, Agent& agent) const {
  if (navmesh.lack()) agent.lacks = navmesh.lack();
  return navmesh.lack().has_value();
}

Result<std::vector<TileKey>> NavigationSystem::build_in_cache(const Character& character, const Box& region) {
  // For the default body, about 3 km square.
  constexpr std::size_t most_tiles = 100000;
  update_tile_cache();
  std::optional<std::vector<TileKey>> keys = tile_cache_.tiles_in(agent_type_of(character), region, most_tiles);
  if (!keys) return fail("that is more than " + std::to_string(most_tiles) + " tiles; build a smaller region");
  tile_cache_.build(agent_type_of(character), *keys, true);
  return std::move(*keys);
}

void NavigationSystem::drop_unused_agent_types() {
  Vector<NavTileSet::Entry>& entries = state.tiles.entries;
  std::size_t types = 0;
  for (std::size_t i = 0; i < entries.size(); ++i)
    types += i == 0 || entries[i].piece.agent_type != entries[i - 1].piece.agent_type ? 1 : 0;
  if (types <= agent_types_kept) return;
  std::optional<std::uint64_t> agent_type;
  bool is_used = false;
  std::erase_if(entries, [&](const NavTileSet::Entry& entry) {
    if (std::exchange(agent_type, entry.piece.agent_type) != entry.piece.agent_type)
      is_used = user_of(entry.piece) != nullptr;
    return !is_used && !entry.ordered;
  });
}

bool NavigationSystem::build_share() {
  if (movement_.state.tick % ticks_in(tidying_interval) == 0) drop_unused_agent_types();
  order_lacks();
  const bool has_overrun = do_jobs();
  for (const std::uint32_t index : waiters_) {
    Agent& agent = state.agents[index];
    if (agent.lacks && is_ready(state.tiles, agent)) agent.lacks.reset();
  }
  // One who set out on doubted pieces searches again once they have been checked, if any has changed.
  for (const std::uint32_t index : agents_) {
    Agent& agent = state.agents[index];
    if (agent.doubts_since == 0 || !state.build_queue.has_caught_up(agent.doubts_since)) continue;
    if (state.tiles.replaced >= std::exchange(agent.doubts_since, 0) && agent.status == GoalStatus::moving &&
        agent.wants == SearchReason::none)
      agent.wants = SearchReason::off_course;
  }
  tile_cache_.collect();
  return has_overrun;
}

}  // namespace traceur
