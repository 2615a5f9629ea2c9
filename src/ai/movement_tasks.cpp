// The tasks that take a character somewhere.
#include <algorithm>
#include <utility>

#include "ai/character_nodes.hpp"
#include "ai/spread.hpp"

namespace traceur {
namespace {

// Metres from a point of its patrol at which a character has reached it.
constexpr float patrol_radius = 0.25F;

NodeStatus set_speed(NodeCall& call) {
  Brain& brain = brain_of(call);
  const std::optional<Name> gait = call.get<Name>(0);
  if (gait != Name("walk") && gait != Name("run") && gait != Name("sprint")) return NodeStatus::failure;
  brain.mind.gait = gait == Name("walk") ? Gait::walk : gait == Name("run") ? Gait::run : Gait::sprint;
  brain.agent.goal.gait = brain.controls.gait = brain.mind.gait;
  return NodeStatus::success;
}

NodeStatus status_of(const Agent& agent) {
  if (agent.status == GoalStatus::moving) return NodeStatus::running;
  return agent.status == GoalStatus::arrived ? NodeStatus::success : NodeStatus::failure;
}

NodeStatus halt(NodeCall& call) {
  Brain& brain = brain_of(call);
  stop(brain.agent);
  brain.mind.claim = {};
  return NodeStatus::aborted;
}

enum MovePort : std::uint8_t { followed, place, radius, spread, fitted };

// Keeps the goal up to date without a new search for each thought.
void pursue(Brain& brain, Point point, float within, bool starting) {
  if (!starting && brain.agent.status == GoalStatus::moving) {
    move_goal(brain.agent, point);
    brain.agent.goal.radius = within;
  } else if (starting || distance_on_map(point, brain.me.position) > within + brain.me.radius ||
             within < brain.agent.goal.radius) {
    brain.go_to(Goal{.place = point, .radius = within, .gait = brain.mind.gait, .or_nearest = true});
  }
}

bool is_within_reach(const Brain& brain, const Presence& other, float reach) {
  const Point waist(world_up * (brain.me.height / 2));
  return brain.has_control && !brain.agent.in_link() && glm::distance(other.position, brain.me.position) <= reach &&
         brain.is_clear(brain.me.position + waist, other.position + Point(world_up * (other.height / 2)));
}

// To where it last saw its target. It fails there, since the target is not.
NodeStatus search_for(NodeCall& call, Brain& brain) {
  const Point place = brain.mind.seen_place;
  const float within = 2 * brain.me.radius;
  const bool has_ended = brain.agent.status != GoalStatus::moving && brain.agent.status != GoalStatus::none &&
                         brain.agent.goal.place == place;
  brain.mind.claim = {};
  if (has_ended) return NodeStatus::failure;
  pursue(brain, place, within, brain.agent.status != GoalStatus::moving);
  call.memory<std::uint8_t>() = 0;
  return NodeStatus::running;
}

NodeStatus close_on(NodeCall& call, Brain& brain, const Presence& other) {
  if (brain.has_lost(other)) return search_for(call, brain);
  // It cannot come nearer than touching.
  constexpr float elbow_room = 1.25F;
  const float reach = call.get<bool>(fitted).value_or(false)
                          ? brain.fitted_range(other, distance_in(call, radius))
                          : std::max(distance_in(call, radius), (brain.me.radius + other.radius) * elbow_room);
  const bool spreads = call.get<bool>(spread).value_or(false);
  const Closing approach = spreads ? spread_approach(brain, other, reach) : direct_approach(brain, other, reach);
  const bool was_direct =
      std::exchange(call.memory<std::uint8_t>(), static_cast<std::uint8_t>(approach.is_direct)) != 0;
  brain.mind.claim = spreads ? approach.claim : Claim{};
  if (approach.is_direct && is_within_reach(brain, other, reach)) {
    stop(brain.agent);
    brain.mind.claim.stage = Claim::Stage::arrived;
    return NodeStatus::success;
  }
  // It may be as near as the floor allows, under a target that hangs above it.
  const bool is_stuck = was_direct && status_of(brain.agent) == NodeStatus::success &&
                        distance_on_map(other.position, brain.agent.goal.place) < brain.me.radius / 10;
  if (!call.starting() && (is_stuck || status_of(brain.agent) == NodeStatus::failure)) {
    halt(call);
    return NodeStatus::failure;
  }
  pursue(brain, approach.place, approach.radius,
         call.starting() || (approach.is_direct && brain.agent.status == GoalStatus::arrived));
  return NodeStatus::running;
}

NodeStatus move_to(NodeCall& call) {
  Brain& brain = brain_of(call);
  if (const Presence* other = brain.find(call, followed)) return close_on(call, brain, *other);
  const std::optional<Point> point = call.get<Point>(place);
  if (!point || !is_finite(*point)) {
    halt(call);
    return NodeStatus::failure;
  }
  if (call.starting()) {
    brain.mind.claim = {};
    brain.go_to(Goal{*point, distance_in(call, radius), brain.mind.gait});
  } else if (*point != brain.agent.goal.place) {
    move_goal(brain.agent, *point);
  }
  return status_of(brain.agent);
}

// Back and forth, a round is out and home again, with each end visited once.
std::size_t round_length(const Patrol& path) {
  return path.loop || path.points.size() < 2 ? path.points.size() : 2 * path.points.size() - 2;
}

Point point_at(const Patrol& path, std::size_t step) {
  step %= round_length(path);
  const std::size_t along = step < path.points.size() ? step : round_length(path) - step;
  return path.points[path.reverse ? path.points.size() - 1 - along : along];
}

NodeStatus patrol(NodeCall& call) {
  Brain& brain = brain_of(call);
  MindState& mind = brain.mind;
  const bool wanders = brain.patrol.points.empty();
  if (auto& has_set_out = call.memory<std::uint8_t>(); has_set_out == 0) {
    const std::optional<Point> next = wanders ? brain.random_on_mesh(mind.home, distance_in(call, 0), call.random())
                                              : point_at(brain.patrol, mind.patrol_step);
    if (!next && brain.agent.lacks) return NodeStatus::running;
    has_set_out = 1;
    mind.claim = {};
    brain.go_to(next ? std::optional(Goal{*next, patrol_radius, mind.gait}) : std::nullopt);
  }
  const NodeStatus status = status_of(brain.agent);
  if (status == NodeStatus::running) return status;
  if (!wanders) {
    mind.patrol_step = static_cast<std::uint32_t>((mind.patrol_step + 1) % round_length(brain.patrol));
  } else if (status == NodeStatus::failure) {
    mind.home = brain.me.position;
  }
  return status;
}

}  // namespace

void add_movement_nodes(std::vector<NodeKind>& kinds) {
  kinds.push_back({.name = "SetSpeed",
                   .ports = {choice_port("gait", {}, "walk, run or sprint", {"walk", "run", "sprint"})},
                   .tick = set_speed,
                   .description = "Sets the gait from now on"});
  kinds.push_back(
      {.name = "MoveTo",
       .ports = {{"target", ValueType::character, "", "Whom to go to"},
                 {"place", ValueType::place, "", "Where to go if there is no target: x;y;z"},
                 amount_port("radius", "0.3", "Metres from there at which it has arrived", longest_range),
                 {"spread", ValueType::flag, "false", "Takes a side of the target that no friend has"},
                 {"fit", ValueType::flag, "false", "The radius is for two default bodies, and is fitted to these"}},
       .tick = move_to,
       .abort = halt,
       .memory = sizeof(std::uint8_t),
       .description = "Finds its way, with parkour; fails if there is none"});
  kinds.push_back({.name = "Patrol",
                   .ports = {amount_port("radius", "5", "With no path: metres from where it began", 50)},
                   .tick = patrol,
                   .abort = halt,
                   .memory = sizeof(std::uint8_t),
                   .description = "Goes to the next point of its path, or to a random place nearby"});
}

}  // namespace traceur
