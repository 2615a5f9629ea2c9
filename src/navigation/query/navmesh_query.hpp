// One agent type's view of a tile cache, for one piece of work on one thread: its tiles, its links, and places on them.
#pragma once

#include <optional>

#include "navigation/mesh/tile_cache.hpp"
#include "traceur/collision/boxes.hpp"

namespace traceur {

/// Holds until its tile is replaced in the tile cache or the tile set. Keep places, not these.
struct PolygonRef {
  const Tile* tile = nullptr;
  std::uint16_t index = 0;

  const Polygon& polygon() const { return tile->polygons[index]; }
  friend bool operator==(PolygonRef, PolygonRef) = default;
};

/// A place on the mesh.
struct NavPoint {
  PolygonRef on;
  Point place{0.0};
};

/// Where one polygon opens onto another. Its ends are in the order of the first one's corners.
struct Portal {
  PolygonRef to;
  Point left{0.0};
  Point right{0.0};
};

/// The square of the distance on the map.
inline double map_distance2(Point a, Point b) { return (a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z); }
inline float map_distance(Point a, Point b) { return static_cast<float>(std::sqrt(map_distance2(a, b))); }

/// A world's tile set, as one query is to see it.
struct TileView {
  const NavTileSet* tiles = nullptr;
  /// A piece that does not allow for this change is doubted.
  std::uint64_t since = 0;
  /// Pieces that take the place of those in `tiles`, or null.
  const NavTileSet* earlier = nullptr;
  /// The index of the character for whom doubted pieces are to be checked.
  std::optional<std::uint32_t> character;
};

/// Of all that a volume means to links.
std::uint64_t hash_of(const Volume& volume, const Markup& markup);

class NavMeshQuery {
 public:
  /// It costs next to nothing until it is asked something.
  NavMeshQuery(NavTileCache& tile_cache, std::size_t worker, const AgentType& agent_type);

  const Tile& tile(TileKey key);
  const TileLinks& links(TileKey key);
  /// Whether they are in the tile cache and up to date. It is for planning work: no result may depend on it.
  bool has_links(TileKey key);

  /// What a tile set calls its mesh of that tile, or its links.
  BuildItem piece(TileKey key, bool links);
  /// From now on it reads a tile set in place of the cache, and a piece that has not been made is empty.
  void keep_to(const TileView& view);
  /// The first such piece that it was asked about. If there is one, its answers are void.
  const std::optional<BuildItem>& lack() const { return lack_; }
  /// The last piece that it used and that the level may have left behind.
  const std::optional<BuildItem>& doubt() const { return doubt_; }
  /// Whether each tile in the box is the one that the level would give now.
  bool matches_level(const Box& box);

  // Between the tile cache and a tile set. These are for one thread alone.
  TileSource source_of(TileKey key) const {
    return find_source(nav_worker.scene, markup, settings, key, nav_worker.host);
  }
  const std::shared_ptr<const Tile>& cached_tile(TileKey key);
  /// Links that were saved with a level have no trials.
  std::shared_ptr<const TileLinks> cached_links(TileKey key, bool with_trials);
  /// Offers the cache some links. They are used only where their stamp holds.
  void keep(TileKey key, std::shared_ptr<const TileLinks> links);

  /// The nearest place on the mesh.
  std::optional<NavPoint> locate(Point place, Reach reach);
  /// The same for one who stands at `feet`, so never one behind a wall.
  std::optional<NavPoint> foothold(Point feet, Reach reach);
  /// The mesh under, or just beside, a place that was once found on it.
  std::optional<NavPoint> locate_again(Point place) {
    return locate(place, {body.radius, body.height / 3, body.height / 3});
  }

  struct Walk {
    NavPoint end;
    /// It got to the place on the map, on whichever floor.
    bool whole = false;
  };
  /// Goes straight toward `to` for as long as there is mesh.
  Walk walk(const NavPoint& from, Point to);
  /// Whether that gets there, and on the same floor.
  bool is_straight(const NavPoint& from, Point to);

  /// Calls `visit(portal)` for each polygon across one edge.
  template <typename Visit>
  void for_each_portal(PolygonRef from, std::size_t edge, const Visit& visit);
  /// The same for every edge.
  template <typename Visit>
  void for_each_portal(PolygonRef from, const Visit& visit) {
    for (std::size_t edge = 0; edge < from.polygon().size; ++edge) for_each_portal(from, edge, visit);
  }
  /// Calls `visit(link)` for each that starts on a polygon.
  template <typename Visit>
  void for_each_link(PolygonRef from, const Visit& visit);
  /// Empty if the mesh there has gone since the link was made.
  std::optional<PolygonRef> end_of(const Link& link);

  /// Of the triangles and the markup in a box, at any height; with `whole_tiles`, of every tile that it meets.
  std::uint64_t stamp_of(const Box& box, bool whole_tiles);
  /// Of the mesh along a route.
  std::uint64_t stamp_of(std::span<const RoutePoint> route);
  Surroundings surroundings_at(Point place) const;
  /// All that a character of its agent type has.
  Tuning tuning() const;

  const ControllerSettings& body;
  const std::shared_ptr<const MoveTable>& moves;
  const MeshSettings settings;
  const Markup& markup;
  const std::shared_ptr<const ModeSet>& modes;
  NavWorker& nav_worker;
  NavTileCache& tile_cache;
  /// That its trials have taken.
  Work work = 0;

 private:
  template <typename Accept>
  std::optional<NavPoint> nearest(Point place, Reach reach, const Accept& accept);
  std::uint64_t mesh_name();
  std::uint64_t rules_name();
  std::uint64_t links_name();
  const NavTileSet::Entry* entry_for(TileKey key, bool links);
  bool matches_level(const std::shared_ptr<const Tile>& tile);
  const std::shared_ptr<const TileLinks>& fetch_links(TileKey key);
  bool starts_on(const Link& link, PolygonRef polygon) const;
  std::uint64_t note_served(std::uint64_t agent_type);

  const Tuning* tuning_;
  /// Hashes of the agent type, or 0 until they are wanted.
  std::uint64_t mesh_name_ = 0;
  std::uint64_t rules_name_ = 0;
  std::uint64_t links_name_ = 0;
  const Tile* last_tile_ = nullptr;
  const Tile* links_of_ = nullptr;
  const TileLinks* last_links_ = nullptr;
  TileView view_;
  std::optional<BuildItem> lack_;
  std::optional<BuildItem> doubt_;
};

/// Calls `visit(mode, link)` for each sound link that a mode offers from within `region`, at any height.
template <typename Visit>
void for_each_offer(const NavMeshQuery& navmesh, const Box& region, std::span<const MeshEdge> edges,
                    const Visit& visit) {
  struct Offers final : LinkSearch {
    Offers(const NavMeshQuery& query, const Visit& visitor) : navmesh(query), take(visitor) {}
    Surroundings level_at(Point place) const override { return navmesh.surroundings_at(place); }
    bool is_in_volume(Point place) const override {
      bool is_inside = false;
      navmesh.markup.volumes.for_each_touching({place, place, 0}, [&](const Volume& volume) {
        is_inside = is_inside || volume.def.type == (*navmesh.modes)[mode].name;
      });
      return is_inside;
    }
    void offer(const ModeLink& link) override {
      const float length = glm::length(link.heading);
      constexpr float longest_run_up = 1000;
      const bool is_sound = length > 1e-3F && length < 1e6F && std::abs(link.jump_after.value_or(0)) < longest_run_up;
      if (is_sound && is_finite(link.from) && overlap({link.from, link.from}, at_any_height(region))) take(mode, link);
    }
    const NavMeshQuery& navmesh;
    const Visit& take;
    ModeId mode = default_mode;
  } offers(navmesh, visit);
  const Tuning tuning = navmesh.tuning();
  offers.region = region;
  offers.edges = edges;
  offers.tuning = &tuning;
  offers.body = &navmesh.body;
  for (const ModeId id : navmesh.modes->in_order()) {
    const MovementMode& mode = (*navmesh.modes)[id];
    offers.mode = id;
    offers.user = mode.user;
    if (mode.links != nullptr) mode.links(offers);
  }
}

template <typename Visit>
void NavMeshQuery::for_each_link(PolygonRef from, const Visit& visit) {
  if (links_of_ != from.tile) last_links_ = &links(from.tile->key);
  links_of_ = from.tile;
  const TileLinks& all = *last_links_;
  // Links may have been made for the tile as it once was.
  const bool is_sorted = all.shape == from.tile->shape_stamp && all.firsts.size() == from.tile->polygons.size() + 1;
  const std::size_t end = is_sorted ? all.firsts[from.index + 1U] : all.links.size();
  for (std::size_t i = is_sorted ? all.firsts[from.index] : 0; i < end; ++i) {
    if (is_sorted || starts_on(all.links[i], from)) visit(all.links[i]);
  }
}

template <typename Visit>
void NavMeshQuery::for_each_portal(PolygonRef from, std::size_t edge, const Visit& visit) {
  const Polygon& polygon = from.polygon();
  const std::uint16_t beyond = polygon.beyond[edge];
  if (beyond == Polygon::wall) return;
  const Vec3 left = polygon.corners[edge];
  const Vec3 right = polygon.corner_after(edge);
  if (beyond < Polygon::seam) {
    visit(Portal{{from.tile, beyond}, from.tile->to_world(left), from.tile->to_world(right)});
    return;
  }
  const std::size_t side = beyond - Polygon::seam;
  const int along = side % 2 == 0 ? 2 : 0;
  const Tile& next = tile({from.tile->key.x + tile_sides[side].x, from.tile->key.z + tile_sides[side].z});
  const auto at = [&](float coordinate) {
    return glm::mix(left, right, (coordinate - left[along]) / (right[along] - left[along]));
  };
  for (const Seam& seam : next.seams[(side + 2) % 4]) {
    const float first = glm::clamp(left[along], seam.low.x, seam.high.x);
    const float last = glm::clamp(right[along], seam.low.x, seam.high.x);
    if (std::abs(first - last) < settings.cell / 2) continue;
    // Both tiles found that the floor goes on here, and floors are a body's height apart.
    const float middle = (first + last) / 2;
    const float height = glm::mix(seam.low.y, seam.high.y, (middle - seam.low.x) / (seam.high.x - seam.low.x));
    if (std::abs(height - at(middle).y) > settings.height / 2) continue;
    visit(Portal{{&next, seam.polygon}, from.tile->to_world(at(first)), from.tile->to_world(at(last))});
  }
}

}  // namespace traceur
