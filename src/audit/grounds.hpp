// A level made ready for an audit: its floors, all that navigation tried at their edges, and the means to play on it.
#pragma once

#include <unordered_map>

#include "audit/playtester.hpp"
#include "navigation/query/navmesh_query.hpp"
#include "traceur/io/audit.hpp"

namespace traceur::audit {

/// A place where a floor ends, or where a path leaves it.
struct Verge {
  const LinkTrial* trial = nullptr;
  std::uint32_t floor = 0;

  Vec3 heading() const { return on_ground(trial->start.heading); }
  /// Metres beyond the end of the mesh.
  Point ahead(float metres) const { return trial->start.place + Point(heading() * (trial->start.run_up + metres)); }
};

class Grounds {
 public:
  /// Both must outlive it.
  Grounds(const Level& audited, const Request& request) : level(audited), request_(request) {}
  /// Call it once, before anything else.
  Result<> prepare();

  NavMeshQuery navmesh(std::size_t worker) { return {*tile_cache_, worker, {body(), tuning_.moves, {}, &tuning_}}; }
  std::string_view mode_name(ModeId mode) const { return (*modes_)[mode].name.view(); }
  Playtester& tester(std::size_t worker) { return testers_[worker]; }
  /// Calls `work(item, worker)` for each item below `count`, on all the threads, and reports the progress of `stage`,
  /// in which `before` items have been done already.
  void for_each(std::string_view stage, std::size_t count, const std::function<void(std::size_t, std::size_t)>& work,
                std::size_t before = 0);

  /// The one that a character is on, or just beside.
  std::optional<std::uint32_t> floor_at(Point feet, std::size_t worker);
  /// Plays what navigation tried.
  Try try_of(const Verge& verge, const Attempt& attempt) const;
  /// From further back, to arrive at full speed.
  Try jump_at(const Verge& verge, Gait gait, bool at_wall, std::size_t worker);
  bool is_left_out(Point feet) const;
  std::string material_name(SurfaceTag surface) const;

  const ControllerSettings& body() const { return request_.tuning.controller; }
  const MoveTable& table() const { return *tuning_.moves; }

  const Level& level;
  Markup markup;
  std::vector<LevelStart> starts;
  std::vector<Floor> floors;
  /// In order of floor.
  std::vector<Verge> verges;

 private:
  Result<> settle_starts();
  void add_markup();
  void find_floors(std::span<const TileKey> keys);
  void fill_floor(NavMeshQuery& map, PolygonRef seed);

  const Request& request_;
  MeshScene scene_;
  /// As a character has it, with its move table.
  Tuning tuning_;
  std::shared_ptr<const ModeSet> modes_ = std::make_shared<const ModeSet>();
  std::optional<NavTileCache> tile_cache_;
  std::vector<Playtester> testers_;
  /// For each polygon.
  std::unordered_map<const Tile*, std::vector<std::uint32_t>> floor_numbers_;
};

}  // namespace traceur::audit
