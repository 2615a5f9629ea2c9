#include "traceur/traversal/probe.hpp"

#include <algorithm>

#include "movement/parkour/planner/face.hpp"
#include "movement/parkour/planner/site.hpp"
#include "movement/parkour/planner/top.hpp"

namespace traceur {
namespace {

// In body heights: how far beyond an obstacle room is measured, and how far past the table's limits a top is
// followed, so that a near miss is reported with its true figure.
constexpr float landing_reach = 2.0F;
constexpr float beyond_limits = 0.35F;

struct Limits {
  float top_height = 0;
  float top_depth = 0;
  float gap_depth = 0;
};

Limits limits_of(const MoveTable& table, const ControllerSettings& body) {
  const auto furthest = [&](Range range, float cap) {
    return std::min(range.high < unlimited ? range.high : range.low, cap * body.height);
  };
  Limits limits;
  for (const MoveRow& row : table.rows) {
    if (!crosses_a_top(row.kind) && !goes_under(row.kind)) continue;
    float& depth = goes_under(row.kind) ? limits.gap_depth : limits.top_depth;
    depth = std::max(depth, furthest(row.depth, 10));
    if (!goes_under(row.kind))
      limits.top_height = std::max(limits.top_height, std::min(row.height.high, 5 * body.height));
  }
  const float extra = beyond_limits * body.height;
  return {limits.top_height + extra, limits.top_depth + extra, limits.gap_depth + extra};
}

// `edge` is where the obstacle ends, at the height from which a body comes off it.
Landing find_landing(const Site& site, Vec3 edge, float lowest) {
  const ControllerSettings& body = site.body;
  const float ball = body.radius / 2;
  const auto room_from = [&](Vec3 from) {
    const float reach = landing_reach * body.height;
    const std::optional<Hit> wall = site.feel(from, {0, 0, reach}, ball);
    return wall && !site.walkable(wall->normal) ? std::max(wall->point.z - edge.z, 0.0F) : reach;
  };
  Landing landing{room_from(edge + Vec3(0, body.radius + ball, -ball - skin))};
  for (const float radii : {1.02F, 1.6F, 2.4F, 3.4F}) {
    const Vec3 place = edge + Vec3(0, 0.1F * body.radius, radii * body.radius);
    if (place.z - edge.z + body.radius > landing.room + measuring_slack) break;
    const tl::expected<Stand, Refusal> stand = find_stand(site, place, lowest, 0);
    if (!stand) continue;
    const Footing& floor = stand->footing;
    landing.floor = {site.level.to_world(floor.point), floor.normal, floor.source};
    landing.room =
        std::min(landing.room, room_from(site.from_local(stand->feet) + world_up * (body.step_height + ball)));
    break;
  }
  return landing;
}

// Rolls a ball in under the obstacle, and looks up from it as it goes.
std::optional<Gap> find_gap(const Site& site, float deepest) {
  const ControllerSettings& body = site.body;
  const float radius = 0.7F * body.radius;
  const float spacing = 0.45F * body.radius;
  Mover ball(body, site.level, site.to_local({0, body.step_height, -body.radius}),
             sphere(world_up * (radius + skin), radius));
  if (!ball.settle(2 * body.step_height + skin)) return std::nullopt;

  Gap gap{unlimited};
  std::optional<Vec3> last_roof;
  for (Vec3 place = site.from_local(ball.feet); !last_roof || place.z - last_roof->z < 2 * body.radius;) {
    ball.walk(site.forward * spacing);
    const Vec3 next = site.from_local(ball.feet);
    if (!ball.footing || next.z - place.z < spacing / 2) break;
    place = next;
    if (const std::optional<Hit> roof = ball.sweep(world_up * (body.height - 2 * radius))) {
      // Its far end, seen from below: the last sample to touch an edge touches that edge.
      last_roof = site.from_local(roof->point);
      gap.height = std::min(gap.height, last_roof->y - place.y);
      last_roof->y = place.y;
    }
    if (!last_roof && place.z > body.radius) break;
    if (last_roof && last_roof->z > deepest) return Gap{gap.height, unlimited};
  }
  if (!last_roof || site.from_local(ball.feet).z < 0) return std::nullopt;
  gap.depth = std::max(last_roof->z, 0.0F);
  const float allowance = body.step_height + body.radius;
  gap.landing = find_landing(site, {0, last_roof->y + body.radius / 2, gap.depth}, last_roof->y - allowance);
  return gap;
}

void add_landing(const Site& site, const MoveTable& table, float start, Top& top) {
  if (top.depth < unlimited) top.landing = find_landing(site, site.from_world(top.far_edge), start - table.max_drop);
}

}  // namespace

void probe_top(const Site& site, const MoveTable& table, float lowest, float start, Obstacle& obstacle) {
  const Limits limits = limits_of(table, site.body);
  obstacle.top = find_top(site, {lowest, limits.top_height}, limits.top_depth, obstacle.searched);
  if (obstacle.top) add_landing(site, table, start, *obstacle.top);
}

Obstacle obstacle_under(const Site& site, const MoveTable& table, const Grip& grip, Point feet) {
  const Vec3 start = site.from_world(feet);
  Obstacle obstacle{site.to_world(Vec3(0.0F)), grip.normal, -start.z, 0, 0, grip.source};
  Top& top = obstacle.top.emplace(top_behind(site, site.from_world(grip.edge), limits_of(table, site.body).top_depth));
  top.source = grip.source;
  add_landing(site, table, start.y, top);
  return obstacle;
}

tl::expected<Obstacle, Refusal> probe(const ControllerSettings& body, const MoveTable& table, Point feet, Vec2 heading,
                                      Surroundings& level) {
  const Vec3 start = level.to_local(feet);
  tl::expected<Obstacle, Refusal> obstacle =
      find_face(body, table, start, unit_or(on_ground(heading), {0, 0, 1}), level);
  if (!obstacle) return obstacle;

  const Site site{body, level, level.to_local(obstacle->foot), -obstacle->normal};
  probe_top(site, table, body.step_height - measuring_slack, site.from_local(start).y, *obstacle);
  obstacle->gap = find_gap(site, limits_of(table, body).gap_depth);
  return obstacle;
}

}  // namespace traceur
