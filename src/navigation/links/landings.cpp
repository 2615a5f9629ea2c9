#include "navigation/links/landings.hpp"

#include <algorithm>

namespace traceur {
namespace {

// In body radii: how far from the shaft a landing is, and the spacing of the looks for one.
constexpr float landing_distance = 2.5F;
constexpr float landing_spacing = 1;
constexpr int most_looks = 256;

// A stretch of one side of the shaft that can be walked in by, at one height.
struct Opening {
  Point first;
  Point last;
  int last_look;
};

bool can_walk_in(NavMeshQuery& navmesh, Point place, Vec3 inward) {
  const ControllerSettings& body = navmesh.body;
  Surroundings level = navmesh.surroundings_at(place);
  const Vec3 feet = level.to_local(place);
  return !level.sweep({feet + world_up * (body.step_height + body.radius),
                       feet + world_up * (body.height - 1.5F * body.radius), 0.9F * body.radius},
                      inward * ((landing_distance + 1) * body.radius));
}

void add_landings(NavMeshQuery& navmesh, const Box& shaft, Point from, Point to, Vec3 inward, LiftLandings& landings) {
  const ControllerSettings& body = navmesh.body;
  const int looks =
      std::min(1 + static_cast<int>(map_distance(from, to) / (landing_spacing * body.radius)), most_looks);
  const Reach reach{body.radius / 2, body.height / 2, body.height / 2};
  InlineList<Opening, LiftLandings::capacity> openings;
  for (int look = 0; look < looks; ++look) {
    const Point place = glm::mix(from, to, (look + 0.5) / looks);
    const Tile& tile = navmesh.tile(navmesh.settings.key_at(place));
    const Vec3 local = tile.to_local(place);
    const Vec3 column{0, (shaft.high.y - shaft.low.y) / 2 + body.step_height, 0};
    std::array<std::uint16_t, 256> found{};
    for (const std::uint16_t index : tile.polygons_near(local, column, found)) {
      const Point floor = tile.to_world(tile.nearest_on(index, local));
      if (map_distance2(floor, place) > 1e-6 || !can_walk_in(navmesh, floor, inward)) continue;
      Opening* known = std::ranges::find_if(openings, [&](const Opening& one) {
        return one.last_look >= look - 1 && std::abs(one.last.y - floor.y) < body.height / 2;
      });
      if (known == openings.end()) {
        openings.push_back({floor, floor, look});
      } else {
        *known = {known->first, floor, look};
      }
    }
  }
  for (const Opening& opening : openings) {
    if (const std::optional<NavPoint> spot = navmesh.locate((opening.first + opening.last) / 2.0, reach))
      landings.push_back({*spot, inward});
  }
}

}  // namespace

LiftLandings find_landings(NavMeshQuery& navmesh, const Volume& lift) {
  LiftLandings landings;
  const Vec3 half = lift.def.size / 2.0F + lift.def.radius;
  for (const int axis : {0, 2}) {
    for (const float sign : {1.0F, -1.0F}) {
      const Vec3 outward = unit_or(flat(lift.axes[axis]), {0, 0, 1}) * sign;
      const Point middle = lift.def.centre + Point(outward * (half[axis] + landing_distance * navmesh.body.radius));
      const Point along(flat(lift.axes[2 - axis]) * half[2 - axis]);
      add_landings(navmesh, lift.bounds, middle - along, middle + along, -outward, landings);
    }
  }
  return landings;
}

}  // namespace traceur
