#include "navigation/mesh/builder.hpp"

#include <algorithm>

namespace traceur {
namespace {

// In trials that take as long: a tile that has any triangles, and each of those; and a tile that has none.
constexpr float tile_work = 25;
constexpr float triangle_work = 0.01F;
constexpr float empty_tile_work = 0.1F;

float work_for(const Tile& tile) {
  return tile.triangle_count == 0 ? empty_tile_work
                                  : tile_work + triangle_work * static_cast<float>(tile.triangle_count);
}

template <typename Visit>
void for_each_round(TileKey key, const Visit& visit) {
  for (int around = 0; around < 9; ++around) visit(TileKey{key.x + around % 3 - 1, key.z + around / 3 - 1});
}

}  // namespace

Builder::Builder(NavTileCache& tile_cache, Allocator* host)
    : tile_cache_(tile_cache), starts_(host), draft_{.trials = Vector<LinkTrial>(host)} {}

bool Builder::advance(const AgentType& agent_type, NavBuildQueue::Job& job, NavBuildQueue& build_queue,
                      std::uint64_t tick) {
  NavMeshQuery navmesh(tile_cache_, 0, agent_type);
  const TileKey key = job.piece.tile;
  if (job.piece.links) {
    open_draft(navmesh, job.piece);
    const std::size_t first = std::min<std::size_t>(job.trials_done, starts_.size());
    const std::size_t count = std::min(starts_.size() - first, static_cast<std::size_t>(std::ceil(build_queue.credit)));
    trial(agent_type, first, count);
    build_queue.credit -= static_cast<float>(count);
    job.trials_done = static_cast<std::uint32_t>(first + count);
    if (job.trials_done < starts_.size()) return false;
    NavMeshQuery(tile_cache_, 0, agent_type).links(key, &draft_);
    draft_.trials.clear();
  } else {
    build_queue.credit -= work_for(navmesh.tile(key));
  }
  build_queue.finish(job.piece, NavMeshQuery(tile_cache_, 0, agent_type).tile(key).shape_stamp, tick);
  return true;
}

void Builder::open_draft(NavMeshQuery& navmesh, const BuildItem& piece) {
  // Two tables that differ only in their montages have one piece, but not the same trials.
  const bool is_same = piece == piece_ && navmesh.moves == draft_.moves;
  const std::uint64_t edition = navmesh.nav_worker.scene.revision();
  if (!is_same) draft_.trials.clear();
  if (!is_same || edition != edition_) starts_ = trial_starts(navmesh, piece.tile);
  piece_ = piece;
  edition_ = edition;
  draft_.moves = navmesh.moves;
}

void Builder::trial(const AgentType& agent_type, std::size_t first, std::size_t count) {
  const TileLinks* before = NavMeshQuery(tile_cache_, 0, agent_type).last_links(piece_.tile);
  // A rollback pays for the same trials again, and they take the places of those that it undid.
  draft_.trials.resize(first + count);
  tile_cache_.for_each(count, [&](std::size_t item, std::size_t worker) {
    NavMeshQuery navmesh(tile_cache_, worker, agent_type);
    draft_.trials[first + item] = trial_again(navmesh, starts_[first + item], before);
  });
  tile_cache_.collect();
}

void Builder::build(const AgentType& agent_type, std::span<const TileKey> keys, NavBuildQueue& build_queue,
                    std::uint64_t tick) {
  Vector<TileKey> meshed(starts_.get_allocator());
  for (const TileKey key : keys) for_each_round(key, [&](TileKey nearby) { meshed.push_back(nearby); });
  std::ranges::sort(meshed, {}, [](TileKey key) { return std::pair(key.z, key.x); });
  meshed.erase(std::unique(meshed.begin(), meshed.end()), meshed.end());
  tile_cache_.build(agent_type, meshed, false);
  tile_cache_.build(agent_type, keys, true);

  NavMeshQuery navmesh(tile_cache_, 0, agent_type);
  Vector<NavBuildQueue::Entry> made(starts_.get_allocator());
  const auto add = [&](TileKey key, bool links) {
    made.push_back({navmesh.piece(key, links), false, true, tick, navmesh.tile(key).shape_stamp});
  };
  for (const TileKey key : meshed) add(key, false);
  for (const TileKey key : keys) add(key, true);
  build_queue.enter(made);
}

void order_piece(NavMeshQuery& navmesh, const BuildItem& piece, std::uint32_t character, NavBuildQueue& build_queue) {
  if (piece.links) {
    for_each_round(piece.tile, [&](TileKey nearby) {
      const BuildItem mesh = navmesh.piece(nearby, false);
      if (build_queue.find(mesh) == nullptr) build_queue.order(mesh, character);
    });
  }
  build_queue.order(piece, character);
}

}  // namespace traceur
