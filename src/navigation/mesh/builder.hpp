// Makes what a build queue has on order, a little on each tick. A job costs the same whatever the tile cache already
// holds.
#pragma once

#include "navigation/query/navmesh_query.hpp"

namespace traceur {

class Builder {
 public:
  Builder(NavTileCache& tile_cache, Allocator* host);

  /// Spends the build queue's credit, which must be above 0, on a job whose piece is for `agent_type`. Returns whether
  /// the job is finished.
  bool advance(const AgentType& agent_type, NavBuildQueue::Job& job, NavBuildQueue& build_queue, std::uint64_t tick);
  /// Makes these tiles and their links at once, and enters them.
  void build(const AgentType& agent_type, std::span<const TileKey> keys, NavBuildQueue& build_queue,
             std::uint64_t tick);

 private:
  void open_draft(NavMeshQuery& navmesh, const BuildItem& piece);
  void trial(const AgentType& agent_type, std::size_t first, std::size_t count);

  NavTileCache& tile_cache_;
  /// The links that are under way: whose they are, the edition of the level that `starts_` were chosen in, and the
  /// trials so far. All of it is only a cache.
  BuildItem piece_;
  std::uint64_t edition_ = 0;
  Vector<LinkTrial::Start> starts_;
  TileLinks draft_;
};

/// Orders a piece, after the tiles round it that its links are likely to look at.
void order_piece(NavMeshQuery& navmesh, const BuildItem& piece, std::uint32_t character, NavBuildQueue& build_queue);

}  // namespace traceur
