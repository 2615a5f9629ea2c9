// Places on the mesh. Where its tiles and links come from is in tile_access.cpp.
#include "navigation/query/navmesh_query.hpp"

#include <algorithm>

namespace traceur {

NavMeshQuery::NavMeshQuery(NavTileCache& cache, std::size_t worker, const AgentType& agent_type)
    : body(agent_type.body),
      moves(agent_type.moves),
      settings(agent_type.body, agent_type.filter),
      markup(cache.markup()),
      modes(cache.modes_),
      nav_worker(cache.nav_worker(worker)),
      tile_cache(cache),
      tuning_(agent_type.tuning) {}

Tuning NavMeshQuery::tuning() const { return tuning_ != nullptr ? *tuning_ : Tuning{body, moves}; }

template <typename Accept>
std::optional<NavPoint> NavMeshQuery::nearest(Point place, Reach reach, const Accept& accept) {
  std::optional<NavPoint> best;
  float least = HUGE_VALF;
  const auto search = [&](float aside) {
    const Vec3 half{aside, (reach.above + reach.below) / 2, aside};
    settings.for_each_key_in({place - static_cast<double>(aside), place + static_cast<double>(aside)}, [&](TileKey
                                                                                                               key) {
      const Tile& here = tile(key);
      const Vec3 local = here.to_local(place);
      std::array<std::uint16_t, 256> found;  // NOLINT(cppcoreguidelines-pro-type-member-init): it is only written to
      for (const std::uint16_t index : here.polygons_near(local + world_up * (half.y - reach.below), half, found)) {
        const Vec3 nearby = here.nearest_on(index, local);
        const Vec3 gap = nearby - local;
        if (gap.y > reach.above || gap.y < -reach.below || glm::length(flat(gap)) > reach.aside) continue;
        // The mesh follows the floor only to within a step.
        const float rise = std::max(std::abs(gap.y) - body.step_height, 0.0F);
        const float distance = gap.x * gap.x + gap.z * gap.z + rise * rise;
        if (distance >= least || !accept(here.to_world(nearby))) continue;
        least = distance;
        best = {{&here, index}, here.to_world(nearby)};
      }
    });
  };
  // Most places are on the mesh, and the nearest of the rest bounds the search.
  search(0);
  if (least > 0) search(std::min(reach.aside, std::sqrt(least)));
  return best;
}

std::optional<NavPoint> NavMeshQuery::locate(Point place, Reach reach) {
  return nearest(place, reach, [](Point) { return true; });
}

std::optional<NavPoint> NavMeshQuery::foothold(Point feet, Reach reach) {
  return nearest(feet, reach, [&](Point place) {
    const Vec3 way(place - feet);
    // There is no room for a wall between two who are this near.
    if (glm::length(way) < 1.5F * body.radius) return true;
    Surroundings level = surroundings_at(feet);
    const Vec3 knee = level.to_local(feet) + world_up * (body.step_height + body.radius / 2);
    const Vec3 over = knee + flat(way) + world_up * std::max(way.y, 0.0F);
    return !level.ray(knee, over - knee) && (way.y >= 0 || !level.ray(over, world_up * way.y));
  });
}

NavMeshQuery::Walk NavMeshQuery::walk(const NavPoint& from, Point to) {
  // Metres that a line may be outside a polygon and count as in it.
  constexpr float slack = 0.001F;
  constexpr int most_polygons = 4096;
  PolygonRef here = from.on;
  const Vec3 way = flat(Vec3(to - from.place));
  float gone = 0;
  bool whole = false;
  for (int i = 0; i < most_polygons; ++i) {
    const Polygon& polygon = here.polygon();
    const Vec3 start = here.tile->to_local(from.place);
    std::size_t exit = Polygon::max_corners;
    float leaves = 1;
    for (std::size_t edge = 0; edge < polygon.size; ++edge) {
      const Vec3 run = polygon.corner_after(edge) - polygon.corners[edge];
      const Vec3 out{-run.z, 0, run.x};
      const float closing = glm::dot(way, out);
      const float room = glm::dot(polygon.corners[edge] - start, out);
      const float give = polygon.beyond[edge] == Polygon::wall ? slack * glm::length(out) : 0.0F;
      if (closing <= 0 || room + give >= leaves * closing) continue;
      leaves = (room + give) / closing;
      exit = edge;
    }
    gone = std::max(gone, leaves);
    whole = exit == Polygon::max_corners;
    if (whole) break;
    const Point crossing = from.place + Point(way * gone);
    const PolygonRef before = here;
    const bool is_seam = polygon.beyond[exit] >= Polygon::seam;
    for_each_portal(before, exit, [&](const Portal& portal) {
      const Vec3 run = flat(Vec3(portal.right - portal.left));
      const float along = glm::dot(Vec3(crossing - portal.left), run) / glm::length(run);
      if (!is_seam || (along >= -slack && along <= glm::length(run) + slack)) here = portal.to;
    });
    if (here == before) break;
  }
  const Vec3 end = here.tile->nearest_on(here.index, here.tile->to_local(from.place + Point(way * gone)));
  return {{here, here.tile->to_world(end)}, whole};
}

bool NavMeshQuery::is_straight(const NavPoint& from, Point to) {
  const Walk went = walk(from, to);
  return went.whole && std::abs(went.end.place.y - to.y) < body.height / 2;
}

bool NavMeshQuery::starts_on(const Link& link, PolygonRef polygon) const {
  const Vec3 place = polygon.tile->to_local(link.from);
  const Vec3 reach{body.radius / 2, body.height / 3, body.radius / 2};
  if (!polygon.tile->is_near(polygon.index, place, reach)) return false;
  return glm::all(glm::lessThanEqual(glm::abs(polygon.tile->nearest_on(polygon.index, place) - place), reach));
}

std::optional<PolygonRef> NavMeshQuery::end_of(const Link& link) {
  const Tile& there = tile(link.to_tile);
  if (there.shape_stamp == link.to_shape && link.to_polygon < there.polygons.size()) return {{&there, link.to_polygon}};
  const std::optional<NavPoint> spot = locate_again(link.to.place);
  return spot ? std::optional(spot->on) : std::nullopt;
}

Surroundings NavMeshQuery::surroundings_at(Point place) const {
  return {nav_worker.scene, settings.filter, place, nav_worker.triangles, nav_worker.overflow};
}

}  // namespace traceur
