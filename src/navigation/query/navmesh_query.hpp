// One agent type's view of a tile cache, for one piece of work on one thread: its tiles, its links, and places on them.
#pragma once

#include <optional>

#include "navigation/mesh/build_queue.hpp"
#include "navigation/mesh/tile_cache.hpp"
#include "traceur/collision/boxes.hpp"

namespace traceur {

/// Holds until the tile cache is next updated. Keep places, not these.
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

class NavMeshQuery {
 public:
  /// It costs next to nothing until it is asked something.
  NavMeshQuery(NavTileCache& tile_cache, std::size_t worker, const AgentType& agent_type);

  const Tile& tile(TileKey key);
  /// If they have to be made, the trials of `draft` that still hold are reused.
  const TileLinks& links(TileKey key, const TileLinks* draft = nullptr);
  /// As the tile cache last had them, up to date or not; or null.
  const TileLinks* last_links(TileKey key);
  /// Whether they are in the tile cache and up to date. It is for planning work: no result may depend on it.
  bool has_links(TileKey key);

  /// What a build queue calls its mesh of that tile, or its links.
  BuildItem piece(TileKey key, bool links);
  /// From now on, a piece that `build_queue` has not made is empty. So are links whose tile has changed its shape,
  /// unless they were made on the tick `since` or later: a level that never rests then holds nobody up for ever.
  void keep_to(const NavBuildQueue& build_queue, std::uint64_t since);
  /// The first such piece that it was asked about. If there is one, its answers are void.
  const std::optional<BuildItem>& lack() const { return lack_; }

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
  NavPoint end_of(const Link& link) { return {{&tile(link.to_tile), link.to_polygon}, link.to.place}; }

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

 private:
  template <typename Accept>
  std::optional<NavPoint> nearest(Point place, Reach reach, const Accept& accept);
  std::uint64_t mesh_name();
  std::uint64_t rules_name();
  std::uint64_t links_name();
  bool lacks(TileKey key, bool links);
  std::uint64_t note_served(std::uint64_t agent_type);

  const Tuning* tuning_;
  const NavTileCache& tile_cache_;
  /// Hashes of the agent type, or 0 until they are wanted.
  std::uint64_t mesh_name_ = 0;
  std::uint64_t rules_name_ = 0;
  std::uint64_t links_name_ = 0;
  const Tile* last_tile_ = nullptr;
  const NavBuildQueue* build_queue_ = nullptr;
  std::uint64_t since_ = 0;
  std::optional<BuildItem> lack_;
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
