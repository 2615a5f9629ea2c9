#include "movement/parkour/hang/hanging.hpp"

#include <algorithm>

#include "movement/parkour/hang/grip.hpp"
#include "movement/parkour/over/over.hpp"
#include "movement/parkour/planner/route.hpp"
#include "movement/parkour/planner/rows.hpp"

namespace traceur {
namespace {

// Degrees by which an edge may turn within one reach. More is a corner.
constexpr float most_bend = 30;
// In body radii: how far out from a wall a hold is looked for from, and how much an edge may rise within one reach.
constexpr float look_from = 1.15F;
constexpr float rise_in_a_reach = 1.0F;

WarpTarget target_at(const Name& name, const Grip& grip) { return {name, grip.edge, yaw_of(-grip.normal)}; }

Obstacle as_obstacle(const Grip& grip, const MotionState& state) {
  const auto height = static_cast<float>(grip.edge.y - state.position.y);
  Obstacle obstacle{grip.edge - Point(0, height, 0), grip.normal};
  obstacle.distance = glm::length(Vec3(obstacle.foot - state.position));
  obstacle.source = grip.source;
  obstacle.top = {.near_edge = grip.edge,
                  .far_edge = grip.edge,
                  .height = height,
                  .peak = height,
                  .room = unlimited,
                  .source = grip.source};
  return obstacle;
}

Refusal no_hold(MoveKind kind, float limit, Point place) { return {kind, Check::hold, 0, limit, place}; }

// A move to a new grip, from an old one or from none.
struct Transfer {
  MoveKind kind;
  std::optional<Grip> from;
  Grip to;
  /// What the row's ranges are compared with.
  float distance = 0;
  float height = 0;
  /// Which way round the clip goes: it is made for a move to the left.
  Plan::Side side = Plan::Side::either;
};

// Where the two faces of a corner meet, facing between them.
WarpTarget corner_between(const Grip& from, const Grip& to) {
  const Vec3 along = glm::cross(world_up, from.normal);
  const float rate = glm::dot(along, to.normal);
  const Vec3 across(to.edge - from.edge);
  const Vec3 offset =
      std::abs(rate) > 0.3F ? along * (glm::dot(across, to.normal) / rate) + world_up * (across.y / 2) : across / 2.0F;
  const Vec3 outward = unit_or(from.normal + to.normal, along);
  return {middle_target, from.edge + Point(offset), yaw_of(-outward)};
}

std::optional<Refusal> try_transfer(const PlanQuery& query, const Transfer& transfer, const MoveRow& row,
                                    std::optional<Plan>& made) {
  const Point place = transfer.to.edge;
  if (!transfer.to.source.climbable) return Refusal{{}, Check::climbable, 0, 0, place};
  if (std::optional<Refusal> refusal =
          first_of({outside(Check::height, transfer.height, row.height, place),
                    outside(Check::depth, transfer.to.recess, row.depth, place),
                    outside(Check::speed, glm::length(query.state.velocity), row.speed, place),
                    outside(Check::distance, transfer.distance, row.distance, place)})) {
    return refusal;
  }
  const tl::expected<Grip, float> grip = with_room_for_hands(query.body, query.level, transfer.to, row.width);
  if (!grip) return Refusal{{}, Check::width, grip.error(), row.width, place};
  // Sliding the hands back from the end of the edge may leave nothing of the reach.
  if (transfer.from && glm::distance(grip->edge, transfer.from->edge) < 0.2F * query.body.radius) {
    return Refusal{{}, Check::hold, 0, transfer.distance, place};
  }

  Plan& plan = made.emplace();
  plan.grip = *grip;
  plan.side = transfer.side;
  plan.targets.push_back(target_at(start_target, transfer.from.value_or(*grip)));
  if (transfer.kind == MoveKind::hang_corner) plan.targets.push_back(corner_between(*transfer.from, *grip));
  plan.targets.push_back(target_at(end_target, *grip));
  const MontageFit fit(query.body, *find_montage(query.table, row.montage), row, 0);
  return sweep_route({query.body, query.state, fit, 1, query.level.to_local(query.state.position)}, query.level, plan);
}

bool attempt(const PlanQuery& query, const Transfer& transfer, Decision& decision) {
  choose_row_of(transfer.kind, query, transfer.to.edge, decision, [&](const MoveRow& row, std::optional<Plan>& plan) {
    return try_transfer(query, transfer, row, plan);
  });
  if (decision.plan || !decision.obstacle)
    decision.obstacle = as_obstacle(decision.plan ? *decision.plan->grip : transfer.to, query.state);
  return decision.plan.has_value();
}

Plan::Side side_of(float side) { return side > 0 ? Plan::Side::as_made : Plan::Side::mirrored; }

float degrees_between(const Grip& a, const Grip& b) { return acos_degrees(glm::dot(a.normal, b.normal)); }

// Looks for a hold from the place `from` in the terms of `here`, toward `direction`, within `rise` of its height.
std::optional<Grip> look(const Site& here, Vec3 from, Vec3 direction, float reach, float rise) {
  const Site site{here.body, here.level, here.to_local(from), from_frame(here.forward, glm::normalize(direction))};
  return find_grip(site, reach, -rise, rise, 0);
}

bool shimmy(const PlanQuery& query, const Grip& grip, float side, Decision& decision) {
  const float radius = query.body.radius;
  const Site here = site_at(query.body, query.level, grip);
  const Range reaches = span_of(query.table, MoveKind::shimmy, &MoveRow::distance).value_or(Range{});
  const float longest = std::min(reaches.high, 2 * radius);
  for (const float share : {1.0F, 0.6F, 0.3F}) {
    const float distance = share * longest;
    const std::optional<Grip> next = look(here, {side * distance, 0, -look_from * radius}, {0, 0, 1}, 1.7F * radius,
                                          share * rise_in_a_reach * radius);
    if (!next || degrees_between(grip, *next) > most_bend) continue;
    const float rise = std::abs(here.from_world(next->edge).y);
    if (attempt(query, {MoveKind::shimmy, grip, *next, distance, rise, side_of(side)}, decision)) return true;
  }
  if (decision.refusals.empty())
    note(decision.refusals, no_hold(MoveKind::shimmy, longest, here.to_world({side * longest, 0, 0})));
  return false;
}

void turn_corner(const PlanQuery& query, const Grip& grip, float side, Decision& decision) {
  const float radius = query.body.radius;
  const Site here = site_at(query.body, query.level, grip);
  const Vec3 body{0, 0, -look_from * radius};
  const float end = extent_of(query.body, query.level, grip, 2 * radius)[side > 0 ? 0 : 1];
  // From the body toward an inside corner, square and then open; from beyond the end back at an outside one.
  const std::pair<Vec3, Vec3> lines[] = {{body, {side, 0, 0}},
                                         {body, {side, 0, 0.4F}},
                                         {{side * (end + 1.6F * radius), 0, radius}, {-side, 0, 0}},
                                         {{side * (end + 1.6F * radius), 0, -0.2F * radius}, {-side, 0, 1}}};
  for (const auto& [from, direction] : lines) {
    const std::optional<Grip> next = look(here, from, direction, 2.6F * radius, rise_in_a_reach * radius);
    if (!next || degrees_between(grip, *next) <= most_bend / 2) continue;
    const Vec3 offset = here.from_world(next->edge);
    if (attempt(query,
                {MoveKind::hang_corner, grip, *next, glm::length(flat(offset)), std::abs(offset.y), side_of(side)},
                decision))
      return;
  }
}

std::optional<Refusal> try_climbing_up(const PlanQuery& query, const Grip& grip, const MoveRow& row,
                                       std::optional<Plan>& made) {
  if (std::optional<Refusal> refusal = outside(Check::depth, grip.recess, row.depth, grip.edge)) return refusal;
  const ControllerSettings& body = query.body;
  const Site site = site_at(body, query.level, grip);
  const MontageFit fit(body, *find_montage(query.table, row.montage), row, 0);
  std::optional<Refusal> refusal;
  for (const float distance : {fit.landing_distance(), 0.98F * body.radius, 0.4F * body.radius}) {
    tl::expected<Stand, Refusal> end = find_stand_on_top(site, Vec3(0.0F), distance, false);
    const bool crouches = !end && end.error().check == Check::headroom;
    if (crouches) end = find_stand_on_top(site, Vec3(0.0F), distance, true);
    std::optional<Refusal> failed = end ? std::nullopt : std::optional(end.error());
    // Balancing on the far edge of a thin wall is not standing on it.
    const float top = end ? site.from_local(end->footing.point).z : 0.0F;
    if (end && end->footing.normal == world_up && top < distance - 0.1F * body.radius) {
      failed = {{}, Check::landing_room, std::max(top, 0.0F), distance, grip.edge};
    }
    if (!failed) {
      Plan& plan = made.emplace();
      plan.crouches = crouches;
      plan.targets.push_back(target_at(start_target, grip));
      plan.targets.push_back({end_target, query.level.to_world(end->feet), yaw_of(site.forward)});
      failed = sweep_route({body, query.state, fit, 1, query.level.to_local(query.state.position)}, query.level, plan);
    }
    if (!failed) return std::nullopt;
    if (!refusal || rank_of(failed->check) >= rank_of(refusal->check) || distance > 0.5F * body.radius)
      refusal = failed;
  }
  return refusal;
}

// Whether an edge that is too low to hang from is one to get onto: no step, and not one that the jump will clear.
bool falls_short_of(const PlanQuery& query, const Grip& grip) {
  const ControllerSettings& body = query.body;
  const Vec3 edge = query.level.to_local(grip.edge);
  const float rise = query.state.velocity.y > 0 ? fall_for(query.state.velocity.y, body) : 0.0F;
  return grip.edge.y > query.state.position.y + rise &&
         !query.level.ray(edge + grip.normal * (body.radius / 3), -world_up * (body.step_height + body.radius / 3));
}

}  // namespace

Decision plan_catch(const PlanQuery& query, Vec3 heading) {
  Decision decision;
  const ControllerSettings& body = query.body;
  const std::optional<Range> heights = span_of(query.table, MoveKind::hang, &MoveRow::height);
  const float reach =
      heights ? std::min(span_of(query.table, MoveKind::hang, &MoveRow::distance)->high, body.height) : 0.0F;
  const Site site{body, query.level, query.level.to_local(query.state.position), heading};
  // Along the heading, an edge that is met at an angle is further off than it is square on.
  const float along_heading = (reach + body.radius) / cos_degrees(query.table.max_angle);
  const auto distance_to = [&](const Grip& grip) {
    return glm::dot(Vec3(query.state.position - grip.edge), grip.normal) - body.radius;
  };
  const auto edge_within = [&](Range range, float preferred) -> std::optional<Grip> {
    const std::optional<Grip> grip = find_grip(site, along_heading, range.low, range.high, preferred);
    if (!grip || distance_to(*grip) > reach + measuring_slack) return std::nullopt;
    const float angle = acos_degrees(-glm::dot(grip->normal, heading));
    if (angle <= query.table.max_angle + angle_slack) return grip;
    note(decision.refusals, {MoveKind::hang, Check::angle, angle, query.table.max_angle, grip->edge});
    return std::nullopt;
  };
  if (heights) {
    // At the top of a jump it looks a little higher, so that a near miss has its reason.
    const bool is_at_peak =
        query.state.jumping && query.state.velocity.y <= 0 && fall_for(query.state.velocity.y, body) < body.radius / 6;
    const float highest = std::min(heights->high, 2 * body.height) + (is_at_peak ? body.radius / 2 : 0.0F);
    if (const std::optional<Grip> grip = edge_within({heights->low, highest}, body.height)) {
      const float distance = std::max(distance_to(*grip), 0.0F);
      if (attempt(query, {MoveKind::hang, {}, *grip, distance, site.from_world(grip->edge).y}, decision))
        return decision;
      // A floor leaves no room to hang, as in a shallow pool.
      const float below = 1.1F * body.height - site.from_world(grip->edge).y;
      if (below > 0 && site.feel(world_up * body.radius, -world_up * (below + body.radius), body.radius / 2) &&
          falls_short_of(query, *grip))
        plan_mount(query, *grip, decision);
      if (decision.plan) return decision;
    }
    const bool is_slow =
        glm::length(query.state.velocity) <= span_of(query.table, MoveKind::hang, &MoveRow::speed)->high;
    const std::optional<Grip> low = is_slow ? edge_within({body.radius / 3, heights->low}, 0) : std::nullopt;
    if (low && falls_short_of(query, *low)) plan_mount(query, *low, decision);
  }
  if (!decision.plan && decision.refusals.empty())
    decision.refusals.push_back({MoveKind::hang, Check::obstacle, 0, reach, query.state.position});
  return decision;
}

Decision plan_lowering(const PlanQuery& query, Vec3 heading) {
  Decision decision;
  const ControllerSettings& body = query.body;
  const Vec3 feet = query.level.to_local(query.state.position);
  const float reach =
      std::min(span_of(query.table, MoveKind::hang_down, &MoveRow::distance).value_or(Range{}).high, body.height);
  const float range = body.step_height + body.radius;
  InlineList<Transfer, 8> edges;
  for (const float turn : {0.0F, 180.0F, 45.0F, -45.0F, 90.0F, -90.0F, 135.0F, -135.0F}) {
    const Vec3 outward = from_frame(heading, direction_of_yaw(turn));
    // The edge is looked for from out in the air, which must be open to the character.
    const Vec3 way = outward * (reach + body.radius);
    const Vec3 above = feet + world_up * range;
    if (query.level.ray(above, way) || query.level.ray(above + way, -world_up * (2 * range))) continue;
    const std::optional<Grip> grip = find_grip({body, query.level, feet + way, -outward}, reach + 2 * body.radius,
                                               -body.step_height, body.step_height, 0);
    if (!grip) continue;
    const float distance = glm::dot(Vec3(grip->edge - query.state.position), grip->normal);
    Grip opposite = *grip;
    opposite.edge += Point(glm::cross(world_up, grip->normal) *
                           glm::dot(Vec3(query.state.position - grip->edge), glm::cross(world_up, grip->normal)));
    // Straight out from the feet, if the edge runs on so far.
    edges.push_back({MoveKind::hang_down,
                     {},
                     still_holds(body, query.level, opposite) ? opposite : *grip,
                     std::max(distance, 0.0F)});
  }
  for (const Transfer& edge : edges) {
    if (attempt(query, edge, decision)) return decision;
  }
  if (edges.empty()) decision.refusals.push_back(no_hold(MoveKind::hang_down, reach, query.state.position));
  return decision;
}

Decision plan_sideways(const PlanQuery& query, const Grip& grip, float side) {
  Decision decision;
  if (!shimmy(query, grip, side, decision)) turn_corner(query, grip, side, decision);
  return decision;
}

Decision plan_upward(const PlanQuery& query, const Grip& grip, bool presses_on) {
  Decision decision;
  const auto cross = [&] {
    Decision crossing;
    plan_from_edge(
        query, grip, [](MoveKind kind) { return kind == MoveKind::hang_vault; }, crossing);
    if (crossing.plan) decision = crossing;
  };
  if (presses_on) cross();
  if (decision.plan) return decision;
  decision.obstacle = as_obstacle(grip, query.state);
  choose_row_of(MoveKind::hang_climb, query, grip.edge, decision,
                [&](const MoveRow& row, std::optional<Plan>& plan) { return try_climbing_up(query, grip, row, plan); });
  if (!decision.plan && !presses_on) cross();
  const std::optional<Range> rises = span_of(query.table, MoveKind::hang_leap, &MoveRow::height);
  if (decision.plan || !rises) return decision;

  const float radius = query.body.radius;
  const float highest = std::min(rises->high, 2 * query.body.height);
  const Site here = site_at(query.body, query.level, grip);
  // From further out than the body, since the hold above may overhang this one.
  const Site site{query.body, query.level, here.to_local({0, 0, -2 * radius}), here.forward};
  if (const std::optional<Grip> next = find_grip(site, 4 * radius, radius, highest, 0)) {
    const Vec3 offset = here.from_world(next->edge);
    attempt(query, {MoveKind::hang_leap, grip, *next, glm::length(flat(offset)), offset.y}, decision);
  } else {
    note(decision.refusals, no_hold(MoveKind::hang_leap, highest, grip.edge));
  }
  return decision;
}

Decision plan_leap_aside(const PlanQuery& query, const Grip& grip, float side) {
  Decision decision;
  const float radius = query.body.radius;
  const Site here = site_at(query.body, query.level, grip);
  const Range reaches = span_of(query.table, MoveKind::hang_leap, &MoveRow::distance).value_or(Range{0, 0});
  const float furthest = std::min(reaches.high, 3 * query.body.height);
  // Anything nearer is an ordinary reach.
  const float nearest = 3 * radius;
  for (int step = 0; nearest + static_cast<float>(step) * radius / 2 <= furthest; ++step) {
    const float distance = nearest + static_cast<float>(step) * radius / 2;
    const std::optional<Grip> next =
        look(here, {side * distance, 0, -2 * radius}, {0, 0, 1}, 4 * radius, 2.5F * radius);
    if (!next || degrees_between(grip, *next) > query.table.max_angle) continue;
    const float rise = std::abs(here.from_world(next->edge).y);
    if (attempt(query, {MoveKind::hang_leap, grip, *next, distance, rise, side_of(side)}, decision)) return decision;
  }
  if (decision.refusals.empty()) decision.refusals.push_back(no_hold(MoveKind::hang_leap, furthest, grip.edge));
  return decision;
}

}  // namespace traceur
