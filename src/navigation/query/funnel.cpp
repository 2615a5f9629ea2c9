// The funnel algorithm, over a corridor of polygons.
#include "navigation/query/search.hpp"

namespace traceur {
namespace {

// In body radii: how much wider than the mesh allows a corner is taken, since a runner cuts it a little.
constexpr float corner_room = 0.4F;
// Square metres. Two places this near are one.
constexpr double same_place = 1e-6;

// Above 0 if `b` is on the same side of the line from `apex` to `a` as a portal's right end is of its left.
double turn_of(Point apex, Point a, Point b) {
  return (b.x - apex.x) * (a.z - apex.z) - (a.x - apex.x) * (b.z - apex.z);
}

// The wedge from the last corner through all the portals since then narrows, until one side crosses the other.
void add_tight_corners(Point apex, std::span<const Portal> portals, Point to, Vector<RoutePoint>& route) {
  struct Side {
    Point place;
    std::size_t portal;
  };
  std::array<Side, 2> sides{{{apex, 0}, {apex, 0}}};
  for (std::size_t i = 0; i <= portals.size(); ++i) {
    for (const std::size_t side : {0U, 1U}) {
      const Point end = i == portals.size() ? to : side == 0 ? portals[i].left : portals[i].right;
      const double inward = side == 0 ? 1 : -1;
      const Side other = sides[1 - side];
      if (inward * turn_of(apex, sides[side].place, end) < 0) continue;
      if (map_distance2(apex, other.place) < same_place || inward * turn_of(apex, other.place, end) <= 0) {
        sides[side] = {end, i};
        continue;
      }
      apex = other.place;
      route.push_back({apex});
      sides = {other, other};
      i = other.portal;
      break;
    }
  }
}

}  // namespace

void add_corners(NavMeshQuery& navmesh, const NavPoint& from, std::span<const Portal> portals, Point to,
                 const RouteQuery* costs, Vector<RoutePoint>& route) {
  const std::size_t first = route.size();
  // A start on the edge of its polygon would see that portal as half of all directions.
  while (!portals.empty() && std::abs(turn_of(from.place, portals[0].left, portals[0].right)) < 1e-4)
    portals = portals.subspan(1);
  add_tight_corners(from.place, portals, to, route);
  route.push_back({to});

  // The search chose the polygons, and where they are large, the string can catch on a corner that is no obstacle.
  std::size_t kept = first;
  std::optional<NavPoint> here = from;
  Point last = from.place;
  for (std::size_t i = first; i + 1 < route.size(); ++i) {
    const Point corner = route[i].place;
    const Point next = route[i + 1].place;
    const auto seconds = [&](Point start, Point end) { return costs->seconds_between(navmesh.body, start, end); };
    const bool is_quick =
        costs == nullptr || seconds(last, next) < seconds(last, corner) + seconds(corner, next) + worst_tolerated_delay;
    if (map_distance2(corner, next) < same_place || (is_quick && here && navmesh.is_straight(*here, next))) continue;
    const Vec3 in = unit_or(flat(Vec3(corner - last)), Vec3(0.0F));
    const Vec3 out = unit_or(flat(Vec3(next - corner)), Vec3(0.0F));
    const Point wide = corner + Point(unit_or(in - out, Vec3(0.0F)) * (corner_room * navmesh.body.radius));
    here = navmesh.locate_again(wide);
    last = here ? here->place : corner;
    route[kept++] = {last};
  }
  route[kept++] = {to};
  route.resize(kept);
}

}  // namespace traceur
