#include "navigation/navigation_system.hpp"

#include <algorithm>
#include <utility>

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

// For a search from `from`, with the character's locks.
RouteQuery query_for(const ModeSet& modes, const Character& character, Point from, const Goal& goal) {
  // Only the game's locks last. Those of an action or a path will have ended before it gets to a link.
  const auto allows = [&](const Name& action) {
    return std::ranges::find(character.locks, action) == character.locks.end();
  };
  RouteQuery query{from, goal, allows("traverse"), allows("jump"), allows("path")};
  for (const Name& lock : character.locks) {
    if (const std::optional<ModeId> mode = modes.find(lock)) query.locked_modes |= std::uint64_t{1} << *mode;
  }
  return query;
}

}  // namespace

std::uint64_t NavigationSystem::ticks_in(float seconds) const {
  return std::max<std::uint64_t>(static_cast<std::uint64_t>(std::floor(seconds * movement_.def.tick_rate + 0.5F)), 1);
}

// Each character has its own ticks, so that the work is level.
bool NavigationSystem::is_due(const Character& character, std::uint64_t thoughts) const {
  return (movement_.tick_of(character) + character.turn) % (ticks_in(thinking_interval) * thoughts) == 0;
}

Activity NavigationSystem::activity_of(const MovementContext& context, const ModeStatus& status) const {
  if (status.path) return Activity::on_path;
  if (status.plan != nullptr) {
    if (status.plan->grip) return Activity::hanging;
    return is_about(status.plan->kind, MoveTraits::Subject::fall) ? Activity::rolling : Activity::moving;
  }
  const Character& character = context.character;
  const CombatState& combat = combat_.of(character).combat;
  const ModeFlags& flags = context.flags();
  if (!flags.free_moving) return flags.by_name || context.mode().links != nullptr ? Activity::in_mode : Activity::held;
  const bool is_held =
      !character.riding.pins.empty() || context.now() < character.riding.waits_until ||
      (combat.action != Action::none && !combat.upper_body) ||
      // A drawn bow leaves the legs free, but not the hands.
      (!is_any_of(combat.action, Action::none, Action::equip) && of(character).phase != Agent::Phase::walking);
  return is_held ? Activity::held : Activity::free;
}

AgentContext NavigationSystem::context_of(Character& character, std::size_t worker) {
  const MovementContext context = movement_.context(character, worker);
  const ModeStatus status = context.status();
  AgentContext seen{character.motion, character.id.index, activity_of(context, status), context.seconds()};
  seen.thinks = is_due(character, 1);
  seen.checks_level = seen.thinks && is_due(character, thoughts_per_check);
  seen.has_dropped = character.report.landed && character.report.fall_height > context.body().step_height;
  seen.onward = status.onward;
  seen.path_seconds = status.duration;
  seen.mode = character.mode;
  seen.thinking_seconds = thinking_interval;
  return seen;
}

CrowdAgent NavigationSystem::crowd_agent_of(Character& character) {
  const Agent& agent = of(character);
  const ControllerSettings& body = character.tuning.controller;
  const Point place = character.motion.position;
  CrowdAgent walker{place, flat(character.motion.velocity), flat(character.motion.velocity), body.radius, body.height};
  walker.from = walker.to = place;
  if (agent.status == GoalStatus::arrived && walker.velocity == Vec3(0.0F))
    walker.from = walker.to = agent.searched_for;
  if (agent.steering) walker.role = CrowdAgent::Role::walking;
  if (agent.steering && !agent.route.empty()) {
    const RoutePoint& next = agent.route[agent.next];
    walker.narrows = agent.narrows;
    walker.is_held_up = glm::length(walker.velocity) < 0.6F * body.walk_speed &&
                        (agent.crowded || agent.waits || agent.narrows.stage == Narrows::Stage::waiting);
    if (!agent.waits && agent.narrows.stage != Narrows::Stage::waiting)
      walker.wish = unit_or(flat(Vec3(next.place - place)), Vec3(0.0F)) * body.walk_speed;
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
  const MovementContext context = movement_.context(character, 0);
  if (context.flags().free_moving) return walker;
  const ModeStatus status = context.status();
  if (status.path) {
    walker.role = CrowdAgent::Role::crossing;
    walker.from = walker.to = place;
    walker.path = status.path;
    walker.forward = status.forward;
  } else if (status.plan != nullptr) {
    walker.role = CrowdAgent::Role::crossing;
    walker.from = place;
    if (!agent.in_link()) walker.to = status.plan->origin + Point(status.plan->path.back().position);
  }
  return walker;
}

bool NavigationSystem::can_search(Character& character) {
  const Agent& agent = of(character);
  return agent.wants != SearchReason::none && !agent.lacks && !agent.in_link() && character.motion.grounded &&
         activity_of(movement_.context(character, 0), {}) == Activity::free &&
         (agent.adrift == 0 || is_due(character, thoughts_per_check));
}

// Takes those who want a route in turn, for as long as the credit should last.
void NavigationSystem::choose_searchers() {
  const auto characters = static_cast<float>(movement_.state.characters.size());
  const auto income =
      static_cast<std::int64_t>((base_credit + credit_per_character * characters) * movement_.world.tick_seconds);
  state.search_credit = std::min(state.search_credit + income, income);
  searchers_.clear();
  const Vector<std::uint32_t>& agents = agents_;
  const auto first = static_cast<std::size_t>(std::ranges::lower_bound(agents, state.search_turn) - agents.begin());
  std::int64_t left = state.search_credit;
  for (std::size_t i = 0; i < agents.size() && left > 0; ++i) {
    const std::uint32_t index = agents[(first + i) % agents.size()];
    Character& character = movement_.state.characters[index];
    if (!can_search(character)) continue;
    searchers_.push_back(index);
    state.search_turn = index + 1;
    const float distance = map_distance(character.motion.position, of(character).goal.place);
    left -= search_overhead + static_cast<std::int64_t>(polygons_per_metre * std::min(distance, 1e5F));
  }
}

// Where building is not spread over ticks, a search makes what it lacks, one tile after another. With threads, it is
// quicker to make first, all at once, the tiles that it is likely to want.
void NavigationSystem::build_ahead(const Character& character) {
  constexpr int most_samples = 64;
  NavMeshQuery navmesh = navmesh_for(character, 0);
  const Point from = character.motion.position;
  const Point to = of(character).goal.place;
  const int samples =
      1 + static_cast<int>(std::min(map_distance(from, to) / navmesh.settings.tile_size(), double{most_samples}));
  tiles_wanted_.clear();
  for (int i = 0; i <= samples; ++i) {
    const TileKey middle = navmesh.settings.key_at(glm::mix(from, to, static_cast<double>(i) / samples));
    if (navmesh.has_links(middle)) continue;
    for (int around = 0; around < 9; ++around) {
      const TileKey key{middle.x + around % 3 - 1, middle.z + around / 3 - 1};
      if (std::ranges::find(tiles_wanted_, key) == tiles_wanted_.end()) tiles_wanted_.push_back(key);
    }
  }
  if (!tiles_wanted_.empty()) tile_cache_.build(agent_type_of(character), tiles_wanted_, true);
}

void NavigationSystem::report_end(Character& character, std::size_t worker) {
  const GoalStatus status = of(character).status;
  MovementContext context = movement_.context(character, worker);
  if (status == GoalStatus::arrived) context.raise(EventKind::goal_reached);
  if (is_any_of(status, GoalStatus::off_mesh, GoalStatus::no_way, GoalStatus::blocked))
    context.raise(EventKind::goal_failed, name_of(status));
}

// Returns the work that it took.
std::size_t NavigationSystem::search_for(Character& character, std::size_t worker) {
  Agent& agent = of(character);
  const MotionState& motion = character.motion;
  Search& search = searches_[worker];
  NavMeshQuery so_far = navmesh_so_far(character, worker);
  RouteQuery query = query_for(*movement_.state.modes, character, motion.position, agent.goal);
  query.penalties = {agent.penalties.begin(), agent.penalties.end()};
  query.failures = agent.failures;
  query.crowd = &crowd_;
  const GoalStatus outcome = search.find_route(so_far, query);
  if (must_wait(so_far, agent)) {
    agent.adrift = 0;
    if (agent.route.empty() && !std::exchange(agent.awaits_mesh, true)) agent.dodge = Vec2(0.0F);
    return search.work();
  }
  agent.lacks_since = 0;
  if (outcome != GoalStatus::moving || search.falls_short()) {
    const Vector<BodyId>& moving = moving_;
    const bool rides = std::ranges::find(moving, motion.ground.source.body) != moving.end();
    const bool chases = (agent.wants == SearchReason::goal_moved && !agent.route.empty()) ||
                        (agent.wants == SearchReason::new_goal && agent.goal.place != agent.searched_for);
    if (agent.adrift < (rides ? longest_ride : chases ? longest_absence : 0.0F)) {
      agent.adrift += thinking_interval * thoughts_per_check;
      agent.awaits_mesh = false;
      if (rides) lose_route(agent);
      return search.work();
    }
  }
  const SearchReason reason = agent.wants;
  NavMeshQuery navmesh = navmesh_for(character, worker);
  adopt_route(agent, navmesh, outcome, search);
  if (outcome != GoalStatus::moving) {
    report_end(character, worker);
  } else if (is_any_of(reason, SearchReason::new_goal, SearchReason::level_changed, SearchReason::refused,
                       SearchReason::blocked)) {
    const float speed = glm::length(wanted_velocity(navmesh.body, {.move = {0, 1}, .gait = agent.goal.gait}, false));
    movement_.context(character, worker).raise(EventKind::route_found, name_of(reason)).amount =
        duration_of(search.route(), speed);
  }
  return search.work();
}

void NavigationSystem::run_searches() {
  Vector<Character>& characters = movement_.state.characters;
  choose_searchers();
  if (tile_cache_.worker_count() > 1 && work_rate_ == 0) {
    for (const std::uint32_t index : searchers_) build_ahead(characters[index]);
  }
  work_.resize(searchers_.size());
  tile_cache_.for_each(searchers_.size(), [&](std::size_t item, std::size_t worker) {
    work_[item] = search_for(characters[searchers_[item]], worker);
  });
  for (const std::size_t work : work_) state.search_credit -= search_overhead + static_cast<std::int64_t>(work);
  tile_cache_.collect();
}

void NavigationSystem::note_unrest() {
  using Unrest = NavigationState::Unrest;
  Vector<Unrest>& unrest = state.unrest;
  const std::uint64_t now = movement_.state.tick;
  std::erase_if(unrest, [now](const Unrest& one) { return one.until <= now; });
  for (const BodyMotion& motion : movement_.state.bodies.all()) {
    if (!motion.shift.any()) continue;
    const Unrest fresh{motion.body.id, now + ticks_in(settling_time)};
    const auto place =
        std::ranges::lower_bound(unrest, fresh.body.index, {}, [](const Unrest& one) { return one.body.index; });
    if (place != unrest.end() && place->body.index == fresh.body.index) {
      *place = fresh;
    } else {
      unrest.insert(place, fresh);
    }
  }
}

NavigationSystem::NavigationSystem(const CombatSystem& combat, float work_rate)
    : state(combat.movement.def.allocator),
      combat_(combat),
      movement_(combat.movement),
      work_rate_(work_rate),
      host_(movement_.def.allocator),
      tile_cache_(movement_.world.scene, movement_.state.markup, movement_.state.modes, movement_.def.tasks,
                  movement_.def.kernels, host_) {
  for (std::size_t i = 0; i < tile_cache_.worker_count(); ++i) searches_.emplace_back(host_);
  reserve();
}

void NavigationSystem::reserve() {
  const std::size_t characters = movement_.state.characters.capacity();
  state.agents.resize(movement_.state.characters.size());
  crowd_.provide_for(characters);
  agents_.reserve(characters);
  waiters_.reserve(characters);
  searchers_.reserve(characters);
  work_.reserve(characters);
  moving_.reserve(BodyMotions::usual_most);
  state.unrest.reserve(BodyMotions::usual_most);
}

NavMeshQuery NavigationSystem::fresh_navmesh(const Character& character) {
  update_tile_cache();
  return navmesh_for(character, 0);
}

Result<std::vector<RoutePoint>> NavigationSystem::find_route(const Character& character, Point from, const Goal& goal) {
  NavMeshQuery navmesh = fresh_navmesh(character);
  Search& search = searches_.front();
  const GoalStatus outcome = search.find_route(navmesh, query_for(*movement_.state.modes, character, from, goal));
  if (outcome != GoalStatus::moving) return fail(std::string(name_of(outcome)));
  return std::vector(search.route().begin(), search.route().end());
}

void NavigationSystem::update_tile_cache() {
  movement_.state.markup.volumes.index();
  moving_.clear();
  for (const NavigationState::Unrest& one : state.unrest) moving_.push_back(one.body);
  tile_cache_.update(moving_);
}

void NavigationSystem::refresh() {
  note_unrest();
  update_tile_cache();
}

void NavigationSystem::navigate() {
  Vector<Character>& characters = movement_.state.characters;
  tile_cache_.collect();
  agents_.clear();
  waiters_.clear();
  for (Character& character : characters) {
    Agent& agent = of(character);
    const bool steers = agent.status == GoalStatus::moving || agent.steering;
    if ((!steers && !agent.lacks) || character.asleep_since) continue;
    if (!character.dead) {
      if (steers) agents_.push_back(character.id.index);
      if (agent.lacks) waiters_.push_back(character.id.index);
      continue;
    }
    if (agent.steering) character.input.move = Vec2(0.0F);
    if (agent.steering) character.input.traverse = false;
    agent = {};
  }
  build_share();
  if (agents_.empty()) {
    state.search_credit = 0;
    return;
  }
  crowd_.clear();
  for (Character& character : characters) {
    if (takes_up_room(character)) crowd_.add(character.id.index, crowd_agent_of(character), combat_.characters_collide);
  }
  crowd_.index();
  run_searches();
  tile_cache_.for_each(agents_.size(), [&](std::size_t item, std::size_t worker) {
    Character& character = characters[agents_[item]];
    Agent& agent = of(character);
    // One whose first search has just failed never touched the input.
    if (agent.status != GoalStatus::moving && !agent.steering) return;
    const bool was_moving = agent.status == GoalStatus::moving;
    NavMeshQuery navmesh = navmesh_for(character, worker);
    PathFollower(agent, character.input, context_of(character, worker), navmesh, crowd_).steer();
    if (was_moving && agent.status != GoalStatus::moving) report_end(character, worker);
  });
}

std::optional<Point> NavigationSystem::nearest_on_mesh(const Character& character, std::size_t worker, Point place,
                                                       float reach) {
  NavMeshQuery navmesh = navmesh_so_far(character, worker);
  const std::optional<NavPoint> spot = navmesh.locate(place, {reach, reach, reach});
  if (must_wait(navmesh, of(character)) || !spot) return std::nullopt;
  return spot->place;
}

std::optional<Point> NavigationSystem::random_on_mesh(const Character& character, std::size_t worker, Point around,
                                                      float radius, Random& random) {
  NavMeshQuery navmesh = navmesh_so_far(character, worker);
  const float reach = navmesh.body.height / 2;
  std::optional<Point> place;
  if (const std::optional<NavPoint> start = navmesh.foothold(around, {reach, reach, reach}))
    place = searches_[worker].random_place(navmesh, *start, radius, random);
  return must_wait(navmesh, of(character)) ? std::nullopt : place;
}

}  // namespace traceur
