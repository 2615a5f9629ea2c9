// Does the jobs of a build queue, a little on each tick. A job's work depends on the state and the level alone.
#pragma once

#include "navigation/mesh/build_queue.hpp"
#include "navigation/mesh/tile_builder.hpp"
#include "navigation/query/navmesh_query.hpp"

namespace traceur {

/// One link of WorldDef::navigation_work.
inline constexpr float work_of_a_link = 90;

class Builder {
 public:
  /// All must outlive it. Whatever it replaces in `tiles` goes into `superseded` first, unless that has the piece.
  Builder(NavTileCache& tile_cache, NavTileSet& tiles, NavBuildQueue& queue, NavTileSet& superseded)
      : tile_cache_(tile_cache), tiles_(tiles), queue_(queue), superseded_(superseded) {}

  /// Adds a job, unless the piece has one. Links come after the meshes round them.
  void order(const AgentType& agent_type, const BuildItem& piece, std::uint32_t character);
  /// Each does a step of the first job of its kind, whose piece must be for `agent_type`, and returns the work. That is
  /// 0 for links that wait for a mesh.
  Work advance_mesh(const AgentType& agent_type);
  Work advance_links(const AgentType& agent_type);
  /// Takes the first job of a kind off the queue, done or not.
  void end_job(bool links);
  /// Enters a piece that allows for every change so far. Its job, if it has one, then finds nothing to do.
  void enter(const BuildItem& piece, std::shared_ptr<const Tile> tile, std::shared_ptr<const TileLinks> links);

 private:
  void replace(const BuildItem& piece, std::shared_ptr<const Tile> tile, std::shared_ptr<const TileLinks> links,
               std::uint64_t change);
  NavMeshQuery navmesh_for_links(const AgentType& agent_type, std::size_t worker);
  bool must_wait(const AgentType& agent_type, const std::optional<BuildItem>& wanted);
  Work begin_links(const AgentType& agent_type);
  Work choose_starts(const AgentType& agent_type);
  Work make_trials(const AgentType& agent_type);
  Work finish_links(const AgentType& agent_type);

  NavTileCache& tile_cache_;
  NavTileSet& tiles_;
  NavBuildQueue& queue_;
  NavTileSet& superseded_;
  /// A cache: the stages of the mesh that is under way, whose source they are from, and how many steps they have had.
  std::optional<TileBuilder> stages_;
  std::shared_ptr<const TileSource> staged_source_;
  std::uint32_t staged_steps_ = 0;
};

}  // namespace traceur
