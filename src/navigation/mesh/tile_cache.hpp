// Keeps the tiles and the links of one level, for every agent type. It is only a cache: what is missing or out
// of date is made when a NavMeshQuery asks for it, and is the same whenever and on whichever thread that happens.
#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "core/parallel.hpp"
#include "movement/markup/markup.hpp"
#include "movement/mode_set.hpp"
#include "navigation/mesh/build_queue.hpp"
#include "traceur/core/memory.hpp"
#include "traceur/core/task_runner.hpp"

namespace traceur {

/// Whom a mesh and its links are for.
struct AgentType {
  const ControllerSettings& body;
  const std::shared_ptr<const MoveTable>& moves;
  Filter filter;
  /// For the settings of its movement modes; or null for the default ones.
  const Tuning* tuning = nullptr;
};

/// The level without its bodies in motion.
class SettledScene final : public Scene {
 public:
  explicit SettledScene(const class NavTileCache& tile_cache) : tile_cache_(&tile_cache) {}

  void find_triangles(const Box& box, Point origin, Filter filter, TriangleSink& sink) const override;
  Box bounds() const override;
  std::uint64_t revision() const override;

 private:
  const NavTileCache* tile_cache_;
};

/// Tiles or links, by the hash of their agent type and by place.
template <typename T>
struct TileMap {
  struct Key {
    std::uint64_t agent_type = 0;
    TileKey tile;
    friend bool operator==(const Key&, const Key&) = default;
  };
  struct Entry {
    std::shared_ptr<const T> item;
    /// The edition of the level that it was last checked against, or 0. Any thread may find it still good.
    mutable std::atomic<std::uint64_t> edition = 0;
  };
  struct Hash {
    std::size_t operator()(const Key& key) const {
      constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
      return static_cast<std::size_t>(key.agent_type + golden_ratio * static_cast<std::uint64_t>(key.tile.x) +
                                      static_cast<std::uint64_t>(key.tile.z));
    }
  };

  explicit TileMap(Allocator* host) : entries(host) {}

  const Entry* find(const Key& key) const {
    const auto found = entries.find(key);
    return found == entries.end() ? nullptr : &found->second;
  }

  HashMap<Key, Entry, Hash> entries;
};

/// What one thread works with. What it makes stays its own until the tile cache collects it.
struct NavWorker {
  NavWorker(const NavTileCache& tile_cache, Kernels chosen, Allocator* allocator);
  NavWorker(NavWorker&&) noexcept;
  ~NavWorker();

  /// Between two trials: keeps ready the triangles of a place that it has fetched again and again.
  void keep_busy_places();

  SettledScene scene;
  Kernels kernels;
  Allocator* host;
  /// Null until the first trial.
  std::unique_ptr<class SharedTriangleCache> busy_places;
  TriangleCache triangles;
  TriangleCache overflow;
  TileMap<Tile> tiles;
  TileMap<TileLinks> links;
  /// The hashes of the agent types that it has served since then.
  InlineList<std::uint64_t, 64> served;
  /// The pieces of a tile set that agents have missed, or that the level may have left behind, until they are ordered.
  Vector<NavBuildQueue::Job> doubted;
  /// How many it has made, as against checked.
  std::size_t tiles_made = 0;
  std::size_t trials_made = 0;
};

/// While any NavMeshQuery of it is in use, call nothing else.
class NavTileCache {
 public:
  /// `scene`, `markup`, `modes` and `tasks` must outlive it. The markup's volumes must be indexed whenever it is used.
  NavTileCache(const Scene& scene, const Markup& markup, const std::shared_ptr<const ModeSet>& modes,
               TaskRunner* tasks = nullptr, Kernels kernels = Kernels::vector, Allocator* host = nullptr);
  NavTileCache(const NavTileCache&) = delete;
  NavTileCache& operator=(const NavTileCache&) = delete;

  /// Call it after the scene may have changed. The `moving` bodies are left out of the mesh.
  void update(std::span<const BodyId> moving = {});
  /// Call it after a path, a kind of path, a mode, or a volume that bears on links may have changed.
  void note_markup_change() { has_markup_changed_ = true; }
  /// Shares what the workers have made.
  void collect();
  /// Makes these tiles, and their links if asked, on all the threads.
  void build(const AgentType& agent_type, std::span<const TileKey> keys, bool with_links);
  /// The tiles that meet both `region` and the level. Empty if there are more than `most`.
  std::optional<std::vector<TileKey>> tiles_in(const AgentType& agent_type, const Box& region, std::size_t most) const;

  /// With its bodies in motion.
  const Scene& scene() const { return scene_; }
  bool has_moving_bodies() const { return !moving_.empty(); }
  /// Null unless it is one of those.
  const MovableBody* moving_body(BodyId body) const;
  const Markup& markup() const { return markup_; }
  NavWorker& nav_worker(std::size_t worker) { return nav_workers_[worker]; }
  std::size_t worker_count() const { return nav_workers_.size(); }
  /// Calls `work(item, worker)` for each item below `count`, on all the threads.
  template <typename Work>
  void for_each(std::size_t count, Work work) {
    for_each_range(tasks_, count, [&](std::size_t begin, std::size_t end, std::size_t worker) {
      for (std::size_t item = begin; item < end; ++item) work(item, worker);
    });
  }

 private:
  friend class NavMeshQuery;
  friend class SettledScene;
  void spoil(const Box& box);
  void take_markup();
  void forget_idle_agent_types();

  const Scene& scene_;
  const Markup& markup_;
  const std::shared_ptr<const ModeSet>& modes_;
  TaskRunner* tasks_;
  Vector<NavWorker> nav_workers_;
  TileMap<Tile> tiles_;
  TileMap<TileLinks> links_;
  /// What a navmesh query answers with when it lacks a piece.
  Tile no_tile_;
  TileLinks no_links_;

  /// The scene as update() last found it.
  std::uint64_t revision_;
  Vector<BodyId> moving_;
  Vector<MovableBody> resting_;
  Vector<MovableBody> resting_before_;
  /// What it then found of the markup, which stamps do not cover: the definitions, and a hash of the lifts.
  bool has_markup_changed_ = true;
  std::shared_ptr<const ModeSet> known_modes_;
  Vector<std::shared_ptr<const PathKind>> known_kinds_;
  std::uint64_t lifts_ = 0;
  /// The first goes up when any triangle may have changed, and the second on every change.
  std::uint64_t tiles_edition_ = 1;
  std::uint64_t links_edition_ = 1;
  /// For each agent type's hash, the count of updates when it was last served.
  HashMap<std::uint64_t, std::uint64_t> last_served_;
  std::uint64_t updates_ = 0;
};

}  // namespace traceur
