// A path follower on foot. What it does at a link is in link_following.cpp.
#include "navigation/steering/path_follower.hpp"

#include <algorithm>
#include <utility>

#include "navigation/links/open_way.hpp"

namespace traceur {
namespace {

using Activity = AgentContext::Activity;
using Phase = Agent::Phase;

// Metres: the least radius of a goal; and how near it gets to the mesh's end when the goal is beyond that.
constexpr float least_radius = 0.05F;
constexpr float near_enough = 0.15F;
// A goal has moved enough for a new route when it has gone this many metres, and this share of its distance.
constexpr float least_goal_shift = 0.3F;
constexpr float goal_shift_share = 0.15F;
// In body radii: how near it must come to a corner, and how far from its route it may be pushed.
constexpr float corner_reach = 0.7F;
constexpr float most_stray = 7;
// The share of its braking that it plans on.
constexpr float gentle_braking = 0.6F;
// Seconds without progress: before it tries `traverse`, and before it gives the way up.
constexpr float tries_parkour = 0.3F;
constexpr float level_patience = 0.7F;
// Among others: before it makes way for them or settles beside a taken goal, and before it looks for another way.
constexpr float yields_after = 0.5F;
constexpr float crowd_patience = 1.4F;
// Seconds in which it gets no nearer, and for each that a longer way adds, after which it gives up.
constexpr float headway_patience = 20;
constexpr float patience_for_detours = 2;
// Seconds that a way round such a place may cost.
constexpr float blocked_penalty = 3;
// The level may stop it so many times on the way to one goal.
constexpr std::uint8_t most_failures = 12;

Vec3 level_way(Point from, Point to) { return flat(Vec3(to - from)); }

}  // namespace

void adopt_route(Agent& agent, NavMeshQuery& navmesh, GoalStatus outcome, const Search& search) {
  const std::span<const RoutePoint> route = search.route();
  if (is_any_of(agent.wants, SearchReason::goal_moved, SearchReason::route_ended)) agent.least_left = unlimited;
  agent.falls_short = search.falls_short();
  if (agent.wants == SearchReason::goal_moved || agent.wants == SearchReason::route_ended) agent.failures = 0;
  agent.status = outcome;
  agent.wants = SearchReason::none;
  agent.searched_for = agent.goal.place;
  agent.phase = Phase::walking;
  agent.partial = route.size() > Agent::Route::capacity;
  agent.waits = agent.awaits_route = false;
  agent.next = 1;
  agent.dodge = {1, 0};
  agent.stalled = agent.phase_time = agent.adrift = 0;
  agent.nearest = unlimited;
  agent.route.clear();
  for (const RoutePoint& point : route) {
    // A link is always followed by a place to walk to.
    if (point.passage != Passage::walk && agent.route.size() + 2 > Agent::Route::capacity) break;
    if (!agent.route.push_back(point)) break;
  }
  agent.mesh_stamp = navmesh.stamp_of({agent.route.begin(), agent.route.end()});
}

PathFollower::PathFollower(Agent& agent, Input& input, const AgentContext& context, NavMeshQuery& navmesh,
                           const Crowd& crowd)
    : agent_(agent), input_(input), context_(context), navmesh_(navmesh), crowd_(crowd), body_(navmesh.body) {}

void PathFollower::steer() {
  const Activity activity = context_.activity;
  const bool has_hold = activity == Activity::on_path || activity == Activity::hanging;
  // One that is stopped in the air, or on its way over something, is not left to fall short.
  const bool is_committed = has_hold || (agent_.in_link() && agent_.phase == Phase::crossing);
  if (agent_.status != GoalStatus::moving && !is_committed) return release();
  clear_input();
  input_.gait = agent_.goal.gait;
  if (context_.thinks && activity != Activity::held && !agent_.in_link()) watch_headway();
  if (activity == Activity::held) {
    if (agent_.in_link()) lose_route(agent_);
  } else if (agent_.in_link()) {
    cross();
  } else if (activity != Activity::free) {
    want(SearchReason::off_course);
    agent_.phase_time += context_.tick_seconds;
    if (has_hold) leave_hold();
    if (activity == Activity::in_mode) {
      // It got there by no link, so it makes for its goal and takes any way out.
      push(context_.onward != Vec3(0.0F) ? context_.onward : unit_or(level_way(feet(), agent_.goal.place), Vec3(0.0F)));
      input_.traverse = true;
      const bool is_there = glm::distance(feet(), agent_.goal.place) < agent_.goal.radius + body_.height &&
                            map_distance(feet(), agent_.goal.place) < agent_.goal.radius + body_.radius;
      if (is_there && agent_.status == GoalStatus::moving) agent_.status = GoalStatus::arrived;
    }
  } else if (!agent_.route.empty()) {
    walk();
  } else if (agent_.awaits_route) {
    set_out();
  }
  agent_.steering = true;
  if (agent_.status != GoalStatus::moving && !has_hold && !agent_.in_link()) release();
}

void PathFollower::clear_input() {
  input_.move = Vec2(0.0F);
  input_.traverse = input_.jump = input_.drop = false;
  if (std::exchange(agent_.crouches, false)) input_.crouch = false;
}

void PathFollower::release() {
  clear_input();
  agent_.steering = false;
  lose_route(agent_);
}

float PathFollower::speed_of(Gait gait) const {
  return std::max(gait == Gait::walk  ? body_.walk_speed
                  : gait == Gait::run ? body_.run_speed
                                      : body_.sprint_speed,
                  0.01F);
}

void PathFollower::want(SearchReason reason) {
  using enum SearchReason;
  constexpr EnumTable<SearchReason, int> priority{{none, 0},       {goal_moved, 1},    {route_ended, 2},
                                                  {off_course, 3}, {level_changed, 4}, {refused, 5},
                                                  {blocked, 6},    {new_goal, 7}};
  if (agent_.status == GoalStatus::moving && priority[reason] > priority[agent_.wants]) agent_.wants = reason;
}

void PathFollower::go_on_to(std::size_t point) {
  agent_.next = static_cast<std::uint8_t>(point);
  agent_.phase = Phase::walking;
  agent_.waits = false;
  agent_.stalled = agent_.phase_time = 0;
  agent_.nearest = unlimited;
}

void PathFollower::note_penalty_place(Point place, float penalty, bool link) {
  auto& all = agent_.penalties;
  RoutePenalty* known = std::ranges::find_if(
      all, [&](const RoutePenalty& one) { return one.link == link && glm::distance(one.place, place) < body_.radius; });
  if (known != all.end()) {
    known->penalty = 2 * known->penalty + penalty;
  } else if (!all.push_back({place, penalty, link})) {
    *std::ranges::min_element(all, {}, &RoutePenalty::penalty) = {place, penalty, link};
  }
}

void PathFollower::count_failure() {
  if (agent_.status == GoalStatus::moving && ++agent_.failures >= most_failures) agent_.status = GoalStatus::no_way;
}

// Until it has a route, it goes toward its goal for as long as it can walk there.
void PathFollower::set_out() {
  // The cosine of the widest turn from the goal, and the seconds ahead that the level is clear for.
  constexpr float least_toward = 0.3F;
  constexpr float look_ahead = 0.25F;
  const float speed = speed_of(input_.gait);
  const Vec3 to_goal = level_way(feet(), agent_.goal.place);
  const Vec3 toward = unit_or(to_goal, {0, 0, 1});
  const float left = glm::length(to_goal) - std::max(agent_.goal.radius, body_.radius);
  if (left <= 0 || !context_.motion.grounded) return;
  if (context_.thinks || !agent_.steering) {
    const Vec3 wished = dodged(toward, crowd_.dodges_for(context_.number, {toward, speed, left, false}).ways.front());
    Surroundings level = navmesh_.surroundings_at(feet());
    const Vec3 way = open_way(level, body_, context_.motion, unit_or(wished, toward));
    // It walks where there is no room to stop from a run.
    const Vec3 ahead = level.to_local(feet()) + way * (speed * (look_ahead + speed / (2 * body_.braking)));
    const bool hurries = left > speed * 2 * look_ahead && way != Vec3(0.0F) &&
                         level.ray(ahead + world_up * (body_.height / 2), -world_up * body_.height);
    const float share = glm::dot(way, toward) < least_toward ? 0.0F : hurries ? 1.0F : body_.walk_speed / speed;
    const Vec3 turn = into_frame(toward, way) * std::min({share, glm::length(wished), 1.0F});
    agent_.dodge = {turn.z, turn.x};
  }
  push(dodged(toward, agent_.dodge));
}

void PathFollower::walk() {
  if (context_.has_dropped) want(SearchReason::off_course);
  pass_corners();
  const bool has_company = crowd_.has_company() && context_.motion.grounded;
  if (has_company && context_.checks_level && agent_.phase == Phase::walking &&
      agent_.narrows.stage != Narrows::Stage::waiting)
    go_round_bystanders();
  const Vec3 way = level_way(feet(), target().place);
  const float distance = glm::length(way);
  const Vec3 direction = unit_or(way, direction_of_yaw(context_.motion.yaw));
  if (!context_.motion.grounded) return push(direction);
  if (has_arrived()) {
    agent_.status = agent_.falls_short ? GoalStatus::no_way : GoalStatus::arrived;
    agent_.wants = SearchReason::none;
    agent_.searched_for = agent_.goal.place;
    return;
  }
  if (wait_for_body(direction) || (has_company && wait_at_narrows())) return;
  if (starts_link(agent_.next)) {
    queue(distance);
    if (enter_link()) return cross();
  }
  const float top_speed = speed_of(input_.gait);
  const float speed = std::min(safe_speed(distance, direction), top_speed);
  if (context_.thinks) {
    watch_route();
    const float to_go = is_last(agent_.next)       ? distance - agent_.goal.radius
                        : starts_link(agent_.next) ? distance
                                                   : distance + body_.height;
    const bool is_held_up = agent_.stalled > yields_after ||
                            (agent_.crowded && glm::dot(context_.motion.velocity, direction) < 0.15F * speed);
    if (speed > 0) avoid_others({direction, speed, to_go, is_held_up});
    // One who waits gives back the place where the link starts, and where others come off it.
    if (agent_.waits && speed == 0) agent_.dodge = Vec2(0.0F);
    if (agent_.waits && distance < 0.75F * holding_distance())
      avoid_others({-direction, speed_of(Gait::walk), body_.radius, false});
  }
  if (agent_.waits && distance < 0.75F * holding_distance())
    return push(dodged(-direction, agent_.dodge) * std::min(speed_of(Gait::walk) / top_speed, 1.0F));
  push(dodged(direction, agent_.dodge) * (speed / top_speed));
  if (!agent_.waits) watch_progress(distance);
  const bool may_be_under = agent_.stalled > tries_parkour / 2 && (context_.thinks || context_.motion.crouched);
  if (may_be_under && has_to_duck(direction)) input_.crouch = agent_.crouches = true;
}

// The mesh goes under a ceiling that is a hair too low.
bool PathFollower::has_to_duck(Vec3 direction) const {
  Surroundings level = navmesh_.surroundings_at(feet());
  const Capsule head = sphere(level.to_local(feet()) + upright_capsule(body_, false).b, body_.radius);
  const std::optional<Hit> hit = level.sweep(head, direction * (body_.radius / 2));
  return hit && hit->normal.y < -0.7F;
}

// Every goal ends. One who waits its turn is more patient.
void PathFollower::watch_headway() {
  if (agent_.status != GoalStatus::moving || agent_.lacks || agent_.searches_long) return;
  float left = 0;
  Point from = feet();
  for (std::size_t point = agent_.next; point < agent_.route.size(); ++point)
    left += glm::length(Vec3(agent_.route[point].place - std::exchange(from, agent_.route[point].place)));
  left += glm::length(Vec3(agent_.searched_for - from));
  const bool waits =
      agent_.waits || agent_.narrows.stage == Narrows::Stage::waiting || agent_.adrift > 0 || agent_.held_up > 0;
  agent_.no_headway += context_.thinking_seconds * (waits ? 0.2F : 1.0F);
  // Without a route it has only a guess of what is left.
  if (left < agent_.least_left - 2 * body_.radius && (!agent_.route.empty() || context_.activity != Activity::free)) {
    agent_.least_left = left;
    agent_.no_headway = 0;
  }
  const float longer = agent_.least_left < unlimited ? std::max(left - agent_.least_left, 0.0F) : 0.0F;
  if (agent_.no_headway > headway_patience + patience_for_detours * longer / speed_of(agent_.goal.gait))
    agent_.status = GoalStatus::blocked;
}

void PathFollower::pass_corners() {
  while (!is_last(agent_.next) && !starts_link(agent_.next)) {
    const Point corner = target().place;
    const Vec3 way = level_way(feet(), corner);
    const float reach = corner_reach * body_.radius;
    if (glm::dot(way, way) > reach * reach && glm::dot(way, level_way(agent_.route[agent_.next - 1].place, corner)) > 0)
      return;
    if (std::abs(corner.y - feet().y) > 0.6F * body_.height + glm::length(way)) want(SearchReason::off_course);
    go_on_to(agent_.next + 1U);
  }
}

bool PathFollower::has_arrived() const {
  if (!is_last(agent_.next) || agent_.partial) return false;
  const Point end = target().place;
  const float distance = map_distance(feet(), end);
  if (std::abs(end.y - feet().y) > body_.height / 2 + distance) return false;
  const float radius = std::max(agent_.goal.radius, least_radius);
  const auto shift = static_cast<float>(glm::distance(agent_.goal.place, agent_.searched_for));
  if (shift > least_goal_shift) return false;
  return map_distance(feet(), agent_.goal.place) <= radius || distance <= std::min(radius, near_enough) ||
         (agent_.stalled > yields_after && context_.thinks && crowd_.is_taken(context_.number, end));
}

// Metres a second from which it can still slow down for the turns and the stop that are near.
float PathFollower::safe_speed(float distance, Vec3 direction) const {
  const float braking = gentle_braking * std::min(body_.braking, 1.5F * body_.acceleration);
  const float top_speed = speed_of(input_.gait);
  if (agent_.waits) return std::sqrt(2 * braking * std::max(distance - holding_distance(), 0.0F));
  float safe = top_speed;
  for (std::size_t point = agent_.next; 2 * braking * distance < safe * safe; ++point) {
    if (is_last(point)) return std::sqrt(2 * braking * distance);
    const RoutePoint& after = agent_.route[point + 1];
    const Vec3 leg = level_way(agent_.route[point].place, after.place);
    const Vec3 onward = starts_link(point) ? on_ground(after.heading) : unit_or(leg, direction);
    const float across = glm::dot(direction, onward) < 0 ? 1.4F : std::abs(glm::cross(direction, onward).y);
    const float there =
        std::min(side_speed(after) / std::max(across, 0.01F), starts_link(point) ? speed_of(after.gait) : top_speed);
    safe = std::min(safe, std::sqrt(there * there + 2 * braking * distance));
    if (starts_link(point)) break;
    distance += glm::length(leg);
    direction = onward;
  }
  return safe;
}

void PathFollower::watch_route() {
  const auto shift = static_cast<float>(glm::distance(agent_.goal.place, agent_.searched_for));
  const float to_goal = static_cast<float>(glm::distance(feet(), agent_.goal.place)) - agent_.goal.radius;
  if (shift > std::max(least_goal_shift, goal_shift_share * to_goal)) want(SearchReason::goal_moved);
  if (agent_.partial && agent_.next + 3U >= agent_.route.size()) want(SearchReason::route_ended);

  const Vec3 leg = level_way(agent_.route[agent_.next - 1].place, target().place);
  const Vec3 gone = level_way(agent_.route[agent_.next - 1].place, feet());
  if (gap_between(gone, Vec3(0.0F), leg) > most_stray * body_.radius) want(SearchReason::off_course);
  if (context_.checks_level && navmesh_.stamp_of({agent_.route.begin(), agent_.route.end()}) != agent_.mesh_stamp) {
    agent_.penalties.clear();
    want(SearchReason::level_changed);
  }
}

void PathFollower::watch_progress(float distance) {
  // Seconds at its full speed. Less of a gain is only jostling.
  constexpr float least_gain = 0.025F;
  agent_.stalled += context_.tick_seconds;
  if (distance < agent_.nearest - least_gain * speed_of(input_.gait)) {
    agent_.nearest = distance;
    agent_.stalled = 0;
  }
  // A kerb that the raster took for a step, or something new.
  input_.traverse = agent_.goal.parkour && !agent_.crowded && agent_.dodge == Vec2(1, 0) &&
                    agent_.stalled > tries_parkour &&
                    glm::length(context_.motion.velocity) < 0.25F * speed_of(input_.gait);
  // Two who block each other do not give up together.
  const float patience =
      agent_.crowded ? crowd_patience + 0.1F * static_cast<float>(context_.number % 8) : level_patience;
  if (context_.thinks && agent_.stalled > patience && agent_.wants == SearchReason::none) get_unstuck();
}

void PathFollower::get_unstuck() {
  const Point place = target().place;
  const float distance = map_distance(feet(), place);
  const std::optional<NavPoint> here = navmesh_.locate_again(feet());
  const bool was_pushed_off =
      (!here || !navmesh_.is_straight(*here, place)) && glm::distance(feet(), agent_.route[0].place) > 3 * body_.radius;
  if (was_pushed_off) return want(SearchReason::off_course);
  want(SearchReason::blocked);
  // Others will soon have moved.
  const float penalty = agent_.crowded ? crowd_patience : blocked_penalty;
  if (starts_link(agent_.next) && distance < holding_distance()) {
    note_penalty_place(place, penalty, true);
  } else {
    note_penalty_place(feet() + Point(unit_or(Vec3(place - feet()), Vec3(0.0F)) * (2.7F * body_.radius)), penalty,
                       false);
  }
  if (!crowd_.has_neighbour(context_.number, body_.height)) count_failure();
}

// Takes the best of the ways round the others that keeps it on the mesh.
void PathFollower::avoid_others(const Intent& intent) {
  const Dodges dodges = crowd_.dodges_for(context_.number, intent);
  agent_.crowded = dodges.crowded;
  std::optional<NavPoint> here;
  for (const Vec2 way : dodges.ways) {
    agent_.dodge = way;
    if (way == Vec2(0.0F) || (way.y == 0 && way.x > 0 && !agent_.waits)) return;
    if (!here) here = navmesh_.locate_again(feet());
    if (!here) break;
    // Seconds: until it thinks again, and a little to stop in.
    constexpr float commitment = 0.2F;
    const Point stride(dodged(intent.direction, way) * (intent.speed * commitment));
    const NavMeshQuery::Walk went = navmesh_.walk(*here, here->place + stride);
    if (went.whole) return;
    // It may brush the mesh's edge, as it must in a door.
    const Reach beside{body_.radius / 2, body_.step_height, body_.step_height};
    if (glm::length(stride) < 2 * body_.radius && navmesh_.locate(feet() + stride, beside)) return;
  }
  agent_.dodge = {agent_.waits ? 0.0F : 0.35F, 0};
}

}  // namespace traceur
