// The navigation stage: who searches on this tick, and then every agent's steering.
#include "world/navigating.hpp"

#include <algorithm>

#include "movement/path/spline_follower.hpp"
#include "navigation/steering/path_follower.hpp"
#include "world/actor.hpp"
#include "world/character_contact.hpp"
#include "world/charting.hpp"
#include "world/navigation_memory.hpp"

namespace traceur {
namespace {

using Activity = AgentContext::Activity;

// Seconds that a body must have been still to be part of the mesh.
constexpr float settling_time = 0.5F;
// Seconds between an agent's looks at the others; and the looks between two at the level.
constexpr float thinking_interval = 0.1F;
constexpr std::uint64_t thoughts_per_check = 4;
// Polygons that searches may visit in a second: in any world, and for each character. A polygon costs about a tenth
// of what moving a character does, so searches take a level share of a tick however large the crowd.
constexpr float base_credit = 60000;
constexpr float credit_per_character = 200;
// Polygons that a search is taken to cost before it is made: in any case, and for each metre.
constexpr std::int64_t search_overhead = 40;
constexpr float polygons_per_metre = 10;
// Seconds that one who rides a moving body waits for it to become part of the mesh.
constexpr float longest_ride = 20;
// Seconds that one keeps to its old route while the goal that it chases is out of reach, as in the middle of a leap.
constexpr float longest_absence = 1.5F;

std::uint64_t ticks_in(const Simulation& simulation, float seconds) {
  return std::max<std::uint64_t>(static_cast<std::uint64_t>(std::floor(seconds * simulation.state.tick_rate + 0.5F)),
                                 1);
}

// Each character has its own ticks, so that the work is level.
bool is_due(const Simulation& simulation, const Character& character, std::uint64_t thoughts) {
  return (simulation.tick_of(character.state) + character.state.turn) %
             (ticks_in(simulation, thinking_interval) * thoughts) ==
         0;
}

std::size_t index_of(const Simulation& simulation, const Worker& worker) {
  return static_cast<std::size_t>(&worker - simulation.workers.data());
}

Activity activity_of(const Simulation& simulation, const CharacterState& state) {
  if (state.driver == Driver::path) return Activity::on_path;
  if (state.driver == Driver::move) {
    if (state.plan.grip) return Activity::hanging;
    return state.plan.kind == MoveKind::roll ? Activity::rolling : Activity::moving;
  }
  const bool is_held =
      state.driver != Driver::controller || !state.riding.pins.empty() ||
      simulation.tick_of(state) < state.riding.waits_until ||
      (state.combat.action != Action::none && !state.combat.upper_body) ||
      // A drawn bow leaves the legs free, but not the hands.
      (!is_any_of(state.combat.action, Action::none, Action::equip) && state.agent.phase != Agent::Phase::walking);
  return is_held ? Activity::held : Activity::free;
}

AgentContext situation_of(const Simulation& simulation, const Character& character) {
  const CharacterState& state = character.state;
  const ControllerSettings& body = character.tuning.controller;
  AgentContext situation{state.motion, character.id.index, activity_of(simulation, state), simulation.tick_seconds};
  situation.thinks = is_due(simulation, character, 1);
  situation.checks_level = situation.thinks && is_due(simulation, character, thoughts_per_check);
  situation.has_dropped = state.report.landed && state.report.fall_height > body.step_height;
  if (situation.activity == Activity::hanging) situation.onward = -state.plan.grip->normal;
  if (situation.activity == Activity::on_path) {
    situation.onward =
        heading_along(*character.path, character.path_kind->style, state.path.distance) * state.path.way_in;
    situation.path_seconds = character.path->spline.length() /
                             (character.path_kind->speed * std::sqrt(body.height / ControllerSettings{}.height));
  }
  return situation;
}

CrowdAgent walker_of(const Character& character) {
  const CharacterState& state = character.state;
  const Agent& agent = state.agent;
  const ControllerSettings& body = character.tuning.controller;
  const Point place = state.motion.position;
  CrowdAgent walker{place, flat(state.motion.velocity), flat(state.motion.velocity), body.radius, body.height};
  walker.from = walker.to = place;
  if (agent.status == GoalStatus::arrived && walker.velocity == Vec3(0.0F))
    walker.from = walker.to = agent.searched_for;
  if (agent.steering) walker.role = CrowdAgent::Role::walking;
  if (agent.steering && !agent.route.empty()) {
    const RoutePoint& next = agent.route[agent.next];
    if (!agent.waits) walker.wish = unit_or(flat(Vec3(next.place - place)), Vec3(0.0F)) * body.walk_speed;
    if (agent.phase != Agent::Phase::walking) {
      const bool queues = agent.phase == Agent::Phase::queueing;
      const RoutePoint& link = queues ? agent.route[agent.next + 1U] : next;
      walker.role = queues ? CrowdAgent::Role::queueing : CrowdAgent::Role::crossing;
      walker.from = queues ? next.place : place;
      walker.to = link.path ? walker.from + Point(on_ground(link.heading) * body.radius) : link.place;
      walker.path = link.path;
      walker.forward = link.forward;
    }
  }
  if (state.driver == Driver::path) {
    walker.role = CrowdAgent::Role::crossing;
    walker.from = walker.to = place;
    walker.path = state.path.path;
    walker.forward = state.path.way_in > 0;
  } else if (state.driver == Driver::move) {
    walker.role = CrowdAgent::Role::crossing;
    walker.from = place;
    if (!agent.in_link()) walker.to = state.plan.origin + Point(state.plan.path.back().position);
  }
  return walker;
}

bool can_search(const Simulation& simulation, const Character& character) {
  const CharacterState& state = character.state;
  const Agent& agent = state.agent;
  return agent.wants != SearchReason::none && !agent.lacks && !agent.in_link() && state.motion.grounded &&
         activity_of(simulation, state) == Activity::free &&
         (agent.adrift == 0 || is_due(simulation, character, thoughts_per_check));
}

// Takes those who want a route in turn, for as long as the credit should last.
void choose_searchers(Simulation& simulation) {
  NavigationMemory& memory = *simulation.navigation;
  NavigationState& state = simulation.state.navigation;
  const auto characters = static_cast<float>(simulation.state.characters.size());
  const auto income =
      static_cast<std::int64_t>((base_credit + credit_per_character * characters) * simulation.tick_seconds);
  state.search_credit = std::min(state.search_credit + income, income);
  memory.searchers.clear();
  const Vector<std::uint32_t>& agents = memory.agents;
  const auto first = static_cast<std::size_t>(std::ranges::lower_bound(agents, state.search_turn) - agents.begin());
  std::int64_t left = state.search_credit;
  for (std::size_t i = 0; i < agents.size() && left > 0; ++i) {
    const std::uint32_t index = agents[(first + i) % agents.size()];
    const Character& character = simulation.state.characters[index];
    if (!can_search(simulation, character)) continue;
    memory.searchers.push_back(index);
    state.search_turn = index + 1;
    const float distance = map_distance(character.state.motion.position, character.state.agent.goal.place);
    left -= search_overhead + static_cast<std::int64_t>(polygons_per_metre * std::min(distance, 1e5F));
  }
}

// Where building is not spread over ticks, a search makes what it lacks, one tile after another. With threads, it is
// quicker to make first, all at once, the tiles that it is likely to want.
void build_ahead(Simulation& simulation, const Character& character) {
  constexpr int most_samples = 64;
  NavigationMemory& memory = *simulation.navigation;
  NavMeshQuery navmesh = navmesh_for(simulation, character, 0);
  const Point from = character.state.motion.position;
  const Point to = character.state.agent.goal.place;
  const int samples =
      1 + static_cast<int>(std::min(map_distance(from, to) / navmesh.settings.tile_size(), double{most_samples}));
  memory.tiles_wanted.clear();
  for (int i = 0; i <= samples; ++i) {
    const TileKey middle = navmesh.settings.key_at(glm::mix(from, to, static_cast<double>(i) / samples));
    if (navmesh.has_links(middle)) continue;
    for (int around = 0; around < 9; ++around) {
      const TileKey key{middle.x + around % 3 - 1, middle.z + around / 3 - 1};
      if (std::ranges::find(memory.tiles_wanted, key) == memory.tiles_wanted.end()) memory.tiles_wanted.push_back(key);
    }
  }
  if (!memory.tiles_wanted.empty()) memory.tile_cache.build(agent_type_of(character), memory.tiles_wanted, true);
}

void report_end(Simulation& simulation, Character& character, std::size_t worker) {
  const GoalStatus status = character.state.agent.status;
  Actor actor(simulation, character, simulation.workers[worker]);
  if (status == GoalStatus::arrived) actor.raise(EventKind::goal_reached);
  if (status == GoalStatus::off_mesh || status == GoalStatus::no_way)
    actor.raise(EventKind::goal_failed, name_of(status));
}

// Returns the work that it took.
std::size_t search_for(Simulation& simulation, Character& character, std::size_t worker) {
  Agent& agent = character.state.agent;
  const MotionState& motion = character.state.motion;
  Search& search = simulation.navigation->searches[worker];
  NavMeshQuery so_far = navmesh_so_far(simulation, character, worker);
  RouteQuery query = query_for(character, motion.position, agent.goal);
  query.penalties = {agent.penalties.begin(), agent.penalties.end()};
  query.failures = agent.failures;
  const GoalStatus outcome = search.find_route(so_far, query);
  if (must_wait(simulation, so_far, agent)) {
    agent.adrift = 0;
    return search.work();
  }
  agent.lacks_since = 0;
  if (outcome != GoalStatus::moving) {
    const Vector<BodyId>& moving = simulation.navigation->moving;
    const bool rides = std::ranges::find(moving, motion.ground.source.body) != moving.end();
    const bool chases = (agent.wants == SearchReason::goal_moved && !agent.route.empty()) ||
                        (agent.wants == SearchReason::new_goal && agent.goal.place != agent.searched_for);
    if (agent.adrift < (rides ? longest_ride : chases ? longest_absence : 0.0F)) {
      agent.adrift += thinking_interval * thoughts_per_check;
      if (rides) lose_route(agent);
      return search.work();
    }
  }
  const SearchReason reason = agent.wants;
  NavMeshQuery navmesh = navmesh_for(simulation, character, worker);
  adopt_route(agent, navmesh, outcome, search.route());
  if (outcome != GoalStatus::moving) {
    report_end(simulation, character, worker);
  } else if (is_any_of(reason, SearchReason::new_goal, SearchReason::level_changed, SearchReason::refused,
                       SearchReason::blocked)) {
    const float speed = glm::length(wanted_velocity(navmesh.body, {.move = {0, 1}, .gait = agent.goal.gait}, false));
    Actor(simulation, character, simulation.workers[worker]).raise(EventKind::route_found, name_of(reason)).amount =
        duration_of(search.route(), speed);
  }
  return search.work();
}

void run_searches(Simulation& simulation) {
  NavigationMemory& memory = *simulation.navigation;
  Vector<Character>& characters = simulation.state.characters;
  choose_searchers(simulation);
  if (memory.tile_cache.worker_count() > 1 && simulation.def.navigation_work == 0) {
    for (const std::uint32_t index : memory.searchers) build_ahead(simulation, characters[index]);
  }
  memory.work.resize(memory.searchers.size());
  memory.tile_cache.for_each(memory.searchers.size(), [&](std::size_t item, std::size_t worker) {
    memory.work[item] = search_for(simulation, characters[memory.searchers[item]], worker);
  });
  for (const std::size_t work : memory.work)
    simulation.state.navigation.search_credit -= search_overhead + static_cast<std::int64_t>(work);
  memory.tile_cache.collect();
}

void note_unrest(Simulation& simulation) {
  using Unrest = NavigationState::Unrest;
  Vector<Unrest>& unrest = simulation.state.navigation.unrest;
  const std::uint64_t now = simulation.state.tick;
  std::erase_if(unrest, [now](const Unrest& one) { return one.until <= now; });
  for (const BodyMotion& motion : simulation.state.bodies.all()) {
    if (!motion.shift.any()) continue;
    const Unrest fresh{motion.body.id, now + ticks_in(simulation, settling_time)};
    const auto place =
        std::ranges::lower_bound(unrest, fresh.body.index, {}, [](const Unrest& one) { return one.body.index; });
    if (place != unrest.end() && place->body.index == fresh.body.index) {
      *place = fresh;
    } else {
      unrest.insert(place, fresh);
    }
  }
}

}  // namespace

RouteQuery query_for(const Character& character, Point from, const Goal& goal) {
  // Only the game's locks last. Those of an action or a path will have ended before it gets to a link.
  const auto allows = [&](const Name& action) {
    return std::ranges::find(character.state.locks, action) == character.state.locks.end();
  };
  return {from, goal, allows("traverse"), allows("jump"), allows("path")};
}

void provide_navigation(Simulation& simulation) {
  if (!simulation.navigation)
    simulation.navigation = share_hosted<NavigationMemory>(simulation.def.allocator, simulation);
  NavigationMemory& memory = *simulation.navigation;
  const std::size_t characters = simulation.state.characters.capacity();
  memory.crowd.provide_for(characters);
  memory.agents.reserve(characters);
  memory.waiters.reserve(characters);
  memory.searchers.reserve(characters);
  memory.work.reserve(characters);
  memory.moving.reserve(BodyMotions::usual_most);
  simulation.state.navigation.unrest.reserve(BodyMotions::usual_most);
}

void note_markup_change(Simulation& simulation) { simulation.navigation->tile_cache.note_markup_change(); }

void update_tile_cache(Simulation& simulation) {
  NavigationMemory& memory = *simulation.navigation;
  simulation.state.markup.volumes.index();
  memory.moving.clear();
  for (const NavigationState::Unrest& one : simulation.state.navigation.unrest) memory.moving.push_back(one.body);
  memory.tile_cache.update(memory.moving);
}

void refresh_navigation(Simulation& simulation) {
  note_unrest(simulation);
  update_tile_cache(simulation);
}

void navigate(Simulation& simulation) {
  NavigationMemory& memory = *simulation.navigation;
  Vector<Character>& characters = simulation.state.characters;
  memory.tile_cache.collect();
  memory.agents.clear();
  memory.waiters.clear();
  for (Character& character : characters) {
    Agent& agent = character.state.agent;
    const bool steers = agent.status == GoalStatus::moving || agent.steering;
    if (!steers && !agent.lacks) continue;
    if (!character.state.dead) {
      if (steers) memory.agents.push_back(character.id.index);
      if (agent.lacks) memory.waiters.push_back(character.id.index);
      continue;
    }
    if (agent.steering) character.state.input.move = Vec2(0.0F);
    if (agent.steering) character.state.input.traverse = false;
    agent = {};
  }
  build_share(simulation);
  if (memory.agents.empty()) {
    simulation.state.navigation.search_credit = 0;
    return;
  }
  run_searches(simulation);

  memory.crowd.clear();
  for (const Character& character : characters) {
    if (takes_up_room(character))
      memory.crowd.add(character.id.index, walker_of(character), simulation.def.characters_collide);
  }
  memory.crowd.index();
  memory.tile_cache.for_each(memory.agents.size(), [&](std::size_t item, std::size_t worker) {
    Character& character = characters[memory.agents[item]];
    Agent& agent = character.state.agent;
    // One whose first search has just failed never touched the input.
    if (agent.status != GoalStatus::moving && !agent.steering) return;
    const bool was_moving = agent.status == GoalStatus::moving;
    NavMeshQuery navmesh = navmesh_for(simulation, character, worker);
    PathFollower(agent, character.state.input, situation_of(simulation, character), navmesh, memory.crowd).steer();
    if (was_moving && agent.status != GoalStatus::moving) report_end(simulation, character, worker);
  });
}

std::optional<Point> nearest_on_mesh(Simulation& simulation, Character& character, Worker& worker, Point place,
                                     float reach) {
  NavMeshQuery navmesh = navmesh_so_far(simulation, character, index_of(simulation, worker));
  const std::optional<NavPoint> spot = navmesh.locate(place, {reach, reach, reach});
  if (must_wait(simulation, navmesh, character.state.agent) || !spot) return std::nullopt;
  return spot->place;
}

std::optional<Point> random_on_mesh(Simulation& simulation, Character& character, Worker& worker, Point around,
                                    float radius, Random& random) {
  const std::size_t thread = index_of(simulation, worker);
  NavMeshQuery navmesh = navmesh_so_far(simulation, character, thread);
  const float reach = navmesh.body.height / 2;
  std::optional<Point> place;
  if (const std::optional<NavPoint> start = navmesh.foothold(around, {reach, reach, reach}))
    place = simulation.navigation->searches[thread].random_place(navmesh, *start, radius, random);
  return must_wait(simulation, navmesh, character.state.agent) ? std::nullopt : place;
}

}  // namespace traceur
