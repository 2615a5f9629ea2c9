#include "navigation/navigation_system.hpp"

#include <algorithm>
#include <utility>

namespace traceur {
namespace {

using Activity = AgentContext::Activity;

// Seconds that a body must have been still to be part of the mesh.
constexpr float settling_time = 0.5F;

// What lies loose in a doorway is no door; nor is the floor under it, or a whole ship that it is in.
bool is_door_or_lift(const MovableBody& body, const Markup& markup) {
  bool found = false;
  if (body.mass != 0) return found;
  markup.volumes.for_each_in(body.bounds, [&](const Volume& volume) {
    const Box& space = volume.bounds;
    const bool is_door =
        volume.def.type == door_volume && body.bounds.high.y > glm::mix(space.low.y, space.high.y, 0.2);
    found = found || ((is_door || volume.def.type == lift_volume) &&
                      map_distance(body.bounds.low, body.bounds.high) < 3 * map_distance(space.low, space.high));
  });
  return found;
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
      walker.to = claimed_end(walker.from, link, body.radius / 3);
      walker.gives_way = agent.waits || agent.stalled > 3 * thinking_interval;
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

void NavigationSystem::report_end(Character& character, std::size_t worker) {
  const GoalStatus status = of(character).status;
  MovementContext context = movement_.context(character, worker);
  if (status == GoalStatus::arrived) context.raise(EventKind::goal_reached);
  if (is_any_of(status, GoalStatus::off_mesh, GoalStatus::no_way, GoalStatus::blocked))
    context.raise(EventKind::goal_failed, name_of(status));
}

void NavigationSystem::note_unrest() {
  using Unrest = NavigationState::Unrest;
  Vector<Unrest>& unrest = state.unrest;
  const std::uint64_t now = movement_.state.tick;
  for (const BodyMotion& motion : movement_.state.bodies.all()) {
    if (!motion.shift.any() && !is_door_or_lift(motion.body, movement_.state.markup)) continue;
    const Unrest fresh{motion.body.id, now + ticks_in(settling_time)};
    const auto place =
        std::ranges::lower_bound(unrest, fresh.body.index, {}, [](const Unrest& one) { return one.body.index; });
    if (place != unrest.end() && place->body.index == fresh.body.index) {
      *place = fresh;
    } else {
      unrest.insert(place, fresh);
      state.tiles.note_change(joined(motion.swept, motion.body.bounds), true);
    }
  }
  std::erase_if(unrest, [&](const Unrest& one) {
    const BodyMotion* settled = one.until <= now ? movement_.state.bodies.find(one.body) : nullptr;
    if (settled != nullptr) state.tiles.note_change(settled->body.bounds, true);
    return one.until <= now;
  });
}

NavigationSystem::NavigationSystem(const CombatSystem& combat, float work_rate)
    : state(combat.movement.def.allocator),
      combat_(combat),
      movement_(combat.movement),
      work_rate_(work_rate),
      host_(movement_.def.allocator),
      tile_cache_(movement_.world.scene, movement_.state.markup, movement_.state.modes, movement_.def.tasks,
                  movement_.def.kernels, host_) {
  for (std::size_t i = 0; i < tile_cache_.worker_count(); ++i) {
    searches_.emplace_back(host_);
    unfinished_.emplace_back(host_);
  }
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

void NavigationSystem::update_tile_cache() {
  movement_.state.markup.volumes.index();
  moving_.clear();
  for (const NavigationState::Unrest& one : state.unrest) moving_.push_back(one.body);
  // Between ticks, there may be one that no tick has seen.
  for (const MovableBody& body : movement_.world.scene.movable_bodies()) {
    if (is_door_or_lift(body, movement_.state.markup) && std::ranges::count(moving_, body.id) == 0)
      moving_.push_back(body.id);
  }
  tile_cache_.update(moving_);
}

void NavigationSystem::resume() {
  tile_cache_.note_markup_change();
  long_search_.forget();
}

void NavigationSystem::refresh(bool level_changed) {
  note_level_change(level_changed);
  state.knows_of_change = false;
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
      // It may have been loaded without its search.
      agent.searches_long =
          agent.searches_long && std::ranges::count(state.long_searches, character.id, &LongSearch::character) > 0;
      if (steers) agents_.push_back(character.id.index);
      if (agent.lacks) waiters_.push_back(character.id.index);
      continue;
    }
    if (agent.steering) character.input.move = Vec2(0.0F);
    if (agent.steering) character.input.traverse = false;
    agent = {};
  }
  const bool is_busy = build_share();
  if (agents_.empty()) {
    state.search_credit = 0;
    drop_stray_searches();
    return order_checks();
  }
  crowd_.clear();
  for (Character& character : characters) {
    movement_.prefetch_character(character.id.index + std::size_t{2});
    if (takes_up_room(character)) crowd_.add(character.id.index, crowd_agent_of(character), combat_.characters_collide);
  }
  crowd_.index();
  if (!is_busy) run_searches();
  tile_cache_.for_each(agents_.size(), [&](std::size_t item, std::size_t worker) {
    Character& character = characters[agents_[item]];
    Agent& agent = of(character);
    // One whose first search has just failed never touched the input.
    if (agent.status != GoalStatus::moving && !agent.steering) return;
    const bool was_moving = agent.status == GoalStatus::moving;
    NavMeshQuery navmesh = navmesh_so_far(character, worker);
    PathFollower(agent, character.input, context_of(character, worker), navmesh, crowd_).steer();
    if (was_moving && agent.status != GoalStatus::moving) report_end(character, worker);
  });
  order_checks();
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
