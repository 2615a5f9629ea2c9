#include "movement/parkour/leap/leap.hpp"

#include <algorithm>

#include "movement/parkour/hang/grip.hpp"
#include "movement/parkour/planner/route.hpp"
#include "movement/parkour/planner/rows.hpp"

namespace traceur {
namespace {

// In body heights: how far ahead a brink is noticed. Further would commit a player who only meant to look over it.
constexpr float notice = 0.6F;
// In body radii: the spacing of the samples across a gap, and the size of the ball that takes them.
constexpr float gap_spacing = 0.5F;
constexpr float gap_ball_size = 0.3F;

struct Chasm {
  /// In the terms of the site at the brink.
  Vec3 far_edge{0.0F};
  /// Metres below the brink.
  float depth = 0;
  Source source;
};

// Where a walk along `heading` would leave the ground, facing out over the drop.
std::optional<Grip> find_brink(const PlanQuery& query, Vec3 heading) {
  const ControllerSettings& body = query.body;
  Mover walker(body, query.level, query.state, upright_capsule(body, false));
  const float reach = notice * body.height;
  const auto floor_at = [&](float distance) {
    return query.level.ray(walker.feet + heading * distance + world_up * (body.step_height + distance),
                           -world_up * (2 * body.step_height + distance + body.radius));
  };
  if (floor_at(reach) && floor_at(reach / 2)) return std::nullopt;

  const float stride = 0.45F * body.radius;
  Vec3 last_ground = walker.footing->point;
  for (int step = 0; walker.footing; ++step) {
    last_ground = walker.footing->point;
    if (static_cast<float>(step) * stride > reach + body.radius) return std::nullopt;
    walker.walk(heading * stride);
  }
  const Vec3 beyond = Vec3(walker.feet.x, last_ground.y, walker.feet.z) + heading * (body.radius / 2);
  return find_grip({body, query.level, beyond, -heading}, 3 * body.radius, -body.radius / 2, body.radius / 2, 0);
}

// The far side is the first floor in the range `rises` that stands more than a step above the bottom before it.
std::optional<Chasm> find_far_side(const Site& site, Range rises, float widest) {
  const ControllerSettings& body = site.body;
  const float ball = gap_ball_size * body.radius;
  const float spacing = gap_spacing * body.radius;
  const float bottom = rises.low - body.height;
  const float top = rises.high + body.step_height;
  const auto sample = [&](float distance) { return site.feel({0, top + ball, distance}, {0, bottom - top, 0}, ball); };
  float lowest = 0;
  for (int step = 2; spacing * static_cast<float>(step - 1) <= widest; ++step) {
    const float distance = spacing * static_cast<float>(step);
    if (site.feel({0, top + ball, distance - spacing}, {0, 0, spacing}, ball)) break;
    std::optional<Hit> floor = sample(distance);
    const bool rises_up = floor && site.walkable(floor->normal) && floor->point.y > lowest + body.step_height &&
                          floor->point.y >= rises.low - body.step_height;
    if (!rises_up) {
      lowest = std::min(lowest, floor ? floor->point.y : bottom);
      continue;
    }
    // Once the ball hangs over the edge, it touches the edge itself.
    float found = distance;
    for (int halving = 0; halving < 5; ++halving) {
      const float nearer = found - spacing / static_cast<float>(1U << halving);
      const std::optional<Hit> hit = sample(nearer);
      if (!hit || hit->point.y < floor->point.y - spacing || (on_face(*hit) && !site.walkable(hit->normal))) continue;
      floor = hit;
      found = nearer;
    }
    return Chasm{floor->point, -lowest, floor->source};
  }
  return std::nullopt;
}

std::optional<Refusal> try_leap(const PlanQuery& query, const Site& site, const Chasm& chasm, const MoveRow& row,
                                float speed, std::optional<Plan>& made) {
  const ControllerSettings& body = query.body;
  const Point place = site.to_world(chasm.far_edge);
  const Vec3 feet = site.from_world(query.state.position);
  if (std::optional<Refusal> refusal = first_of(
          {outside(Check::height, chasm.far_edge.y, row.height, place),
           outside(Check::depth, chasm.far_edge.z, row.depth, place),
           outside(Check::speed, glm::length(query.state.velocity), row.speed, site.to_world(Vec3(0.0F))),
           outside(Check::distance, glm::length(flat(feet)), row.distance, site.to_world(Vec3(0.0F))),
           outside(Check::room, chasm.depth, {row.room}, site.to_world({0, -chasm.depth, chasm.far_edge.z / 2}))})) {
    return refusal;
  }
  const MontageFit fit(body, *find_montage(query.table, row.montage), row, speed);
  const float run_up_share = glm::clamp(1 + fit.take_off_distance() / std::min(feet.z, -skin), 0.0F, 1.0F);
  std::optional<Refusal> refusal;
  for (const float beyond : {1.5F * body.radius, 0.98F * body.radius, 0.4F * body.radius}) {
    const float variation = beyond * tan_degrees(body.max_slope) + body.step_height;
    const tl::expected<Stand, Refusal> end =
        find_stand(site, {0, chasm.far_edge.y + variation, chasm.far_edge.z + beyond}, chasm.far_edge.y - variation, 0);
    std::optional<Refusal> failed = end ? std::nullopt : std::optional(end.error());
    if (end) {
      Plan& plan = made.emplace();
      plan.targets.push_back({start_target, site.to_world(Vec3(0.0F)), yaw_of(site.forward)});
      plan.targets.push_back({end_target, query.level.to_world(end->feet), yaw_of(site.forward)});
      failed = sweep_route({body, query.state, fit, std::max(speed, 1.0F), site.to_local(feet * (1 - run_up_share))},
                           query.level, plan);
    }
    if (!failed) return std::nullopt;
    if (!refusal) refusal = failed;
  }
  return refusal;
}

}  // namespace

std::optional<Decision> plan_leap(const PlanQuery& query, Vec3 heading, float speed) {
  const std::optional<Range> widths = span_of(query.table, MoveKind::leap, &MoveRow::depth);
  const std::optional<Grip> brink = widths ? find_brink(query, heading) : std::nullopt;
  if (!brink) return std::nullopt;

  std::optional<Decision> decision(std::in_place);
  const ControllerSettings& body = query.body;
  const float angle = acos_degrees(glm::dot(brink->normal, heading));
  if (angle > query.table.max_angle + angle_slack) {
    decision->refusals.push_back({MoveKind::leap, Check::angle, angle, query.table.max_angle, brink->edge});
    return decision;
  }
  Range rises = *span_of(query.table, MoveKind::leap, &MoveRow::height);
  rises = {std::max(rises.low, -3 * body.height), std::min(rises.high, body.height)};
  // A little past the limit, so that a near miss is reported with its figure.
  const float widest = std::min(widths->high, 10 * body.height) + 2 * body.radius;
  // Straight on if that is in range; otherwise square to the brink, which is the shortest way over.
  for (const Vec3 direction : {heading, brink->normal}) {
    const Site site{body, query.level, query.level.to_local(brink->edge), direction};
    const std::optional<Chasm> chasm = find_far_side(site, rises, widest);
    if (!chasm) {
      note(decision->refusals, {MoveKind::leap, Check::far_side, 0, widths->high, brink->edge});
    } else if (!chasm->source.climbable) {
      note(decision->refusals, {MoveKind::leap, Check::climbable, 0, 0, site.to_world(chasm->far_edge)});
    } else {
      choose_row_of(MoveKind::leap, query, brink->edge, *decision, [&](const MoveRow& row, std::optional<Plan>& plan) {
        return try_leap(query, site, *chasm, row, speed, plan);
      });
      const float distance = glm::length(flat(site.from_world(query.state.position)));
      decision->obstacle = {brink->edge, -direction, distance, angle, 0, chasm->source};
    }
    if (decision->plan || angle < 1) break;
  }
  return decision;
}

}  // namespace traceur
