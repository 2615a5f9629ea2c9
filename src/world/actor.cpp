// An actor under its own controller. Its moves and montages are in actor_playing.cpp.
#include "world/actor.hpp"

#include <algorithm>
#include <utility>

#include "motion/placement.hpp"
#include "movement/parkour/planner/rows.hpp"

namespace traceur {
namespace {

// Metres a second. Slower than this, as when pressing on a wall, is reported as idle.
constexpr float idle_speed = 0.05F;

}  // namespace

float montage_time_of(const CharacterState& state) {
  if (state.driver == Driver::move) return state.progress.montage_time;
  return state.driver == Driver::path ? state.path.time : state.playhead.time();
}

bool is_locked(const Character& character, const Name& action) {
  const auto has = [&](const auto& locks) { return std::ranges::find(locks, action) != locks.end(); };
  return (character.state.has_locks && has(character.state.locks)) || action_locks(character.state.combat, action) ||
         (character.state.driver == Driver::path && has(character.path_kind->locks));
}

State state_of(const Character& character) {
  const CharacterState& state = character.state;
  constexpr std::array styles{State::ledge, State::wall_cling, State::ladder};
  constexpr std::array<State, all_move_kinds.size()> moves{
      State::hurdle, State::vault, State::wall_vault, State::mantle, State::climb, State::slide, State::roll,
      State::leap,   State::hang,  State::hang,       State::hang,   State::hang,  State::hang,  State::climb};
  if (state.dead) return State::dead;
  if (state.combat.action != Action::none) {
    constexpr std::array actions{State::equip,   State::attack, State::backstep,
                                 State::damaged, State::warp,   State::dead};
    return actions[static_cast<std::size_t>(state.combat.action) - 1];
  }
  if (state.driver == Driver::game) return State::external;
  if (state.driver == Driver::montage) return State::montage;
  if (state.driver == Driver::move) return moves[static_cast<std::size_t>(state.plan.kind)];
  if (state.driver == Driver::path) return styles[static_cast<std::size_t>(character.path_kind->style)];
  const MotionState& motion = state.motion;
  if (!motion.grounded) return motion.jumping && motion.velocity.y > 0 ? State::jump : State::fall;
  if (motion.crouched) return State::crouch;
  return glm::dot(motion.velocity, motion.velocity) > idle_speed * idle_speed ? State::move : State::idle;
}

Actor::Actor(Simulation& simulation, Character& character, Worker& worker)
    : simulation_(simulation),
      character_(character),
      state_(character.state),
      motion_(character.state.motion),
      overflow_(worker.overflow),
      raised_(worker.raised),
      diagnostics_(worker.diagnostics) {}

Actor::Actor(Simulation& simulation, Character& character)
    : simulation_(simulation),
      character_(character),
      state_(character.state),
      motion_(character.state.motion),
      overflow_(simulation.workers.front().overflow),
      raised_(simulation.raised_by_calls),
      diagnostics_(simulation.workers.front().diagnostics) {}

Surroundings Actor::surroundings_at(Point place) {
  return {*simulation_.scene, state_.filter, place, simulation_.caches[character_.id.index], overflow_};
}

Event& Actor::raise(EventKind kind, const Name& name) {
  const Source& ground = motion_.ground.source;
  const std::uint64_t order = std::uint64_t{character_.id.index} << 32U | state_.events_raised++;
  raised_.push_back(
      {order,
       {kind, character_.id, name, motion_.position, glm::length(motion_.velocity), 0, ground.body, ground.surface}});
  return raised_.back().event;
}

void Actor::advance(bool level_changed) {
  state_.report = {};
  state_.landed_hard = false;
  level_changed = std::exchange(state_.unchecked, false) || level_changed;
  Point from = motion_.position;
  const float yaw_before = motion_.yaw;
  if (state_.driver != Driver::game && !state_.lost && state_.riding.pins.empty()) {
    if (character_.next_tuning && state_.driver == Driver::controller) try_tuning(*character_.next_tuning);
    Surroundings level = surroundings_at(motion_.position);
    const bool just_loaded = std::exchange(character_.just_loaded, false);
    if (level_changed || just_loaded) end_move_without_obstacle(level_changed);
    // In the level that it was saved in, this must change nothing.
    if (level_changed || just_loaded) clear_of_level(level, level_changed ? 0 : skin);
    from = motion_.position;
    const bool in_move = state_.driver == Driver::move;
    if (in_move) {
      run_move(level);
    } else if (state_.driver == Driver::montage) {
      run_montage(level);
    } else if (state_.driver == Driver::path) {
      run_path(level);
    } else if (is_wedged()) {
      lie_wedged(level);
    } else {
      // A montage with no root motion plays over ordinary movement.
      if (character_.montage) run_montage(level);
      run_controller(simulation_.tick_seconds, level);
    }
    change_base();
    if (state_.report.landed) {
      // A move comes down at a pace of its own.
      land(in_move ? state_.report.fall_height : landing_height(body(), state_.report, simulation_.tick_seconds),
           level);
    }
    if (!motion_.grounded && motion_.position.y < simulation_.scene->bounds().low.y - simulation_.def.kill_depth) {
      note(Diagnostic::fell_out);
      die();
      state_.lost = true;
      motion_.velocity = Vec3(0.0F);
    }
  }
  if (state_.combat.action != Action::none) run_action(from, yaw_before);
  state_.input.jump = state_.input.drop = state_.input.attack = state_.input.backstep = false;
  if (!state_.input.equip.empty()) state_.input.equip = {};
  if (simulation_.state.markup.volumes.size() > 0) sense_volumes(from);
}

Input Actor::allowed_input() const {
  if (state_.dead) return {};
  Input input = state_.input;
  if (state_.agent.in_link()) input.face = Vec2(0.0F);
  if (now() < state_.riding.waits_until) input.move = Vec2(0.0F);
  if (state_.combat.action != Action::none) apply_action(input);
  if (!state_.has_locks && state_.driver != Driver::path) return input;
  if (input.gait == Gait::sprint && is_locked(character_, "sprint")) input.gait = Gait::run;
  input.jump = input.jump && !is_locked(character_, "jump");
  input.drop = input.drop && !is_locked(character_, "drop");
  input.crouch = input.crouch && (state_.combat.action == Action::damaged || !is_locked(character_, "crouch"));
  return input;
}

void Actor::run_controller(float seconds, Surroundings& level) {
  const MotionState before = motion_;
  state_.report = step_controller(body(), allowed_input(), seconds, level, motion_);
  if (motion_.crouched != before.crouched) state_.shape = upright_capsule(body(), motion_.crouched);
  if (state_.report.jumped) raise(EventKind::jump).place = before.position;
}

void Actor::land(float fall, Surroundings& level) {
  const auto raise_landing = [&](EventKind kind) {
    Event& event = raise(kind);
    event.amount = kind == EventKind::land ? state_.report.fall_height : fall;
    event.speed = state_.report.impact_speed;
  };
  raise_landing(EventKind::land);
  const std::optional<Range> rolled = span_of(*character_.tuning.moves, MoveKind::roll, &MoveRow::height);
  // Metres: a fall is measured between ticks, so one built exactly at a limit may be a little out.
  constexpr float slack = 0.005F;
  if (!rolled || fall < rolled->low - slack) return;
  if (fall > rolled->high + slack) {
    raise_landing(EventKind::hard_landing);
    state_.landed_hard = true;
    return;
  }
  if (state_.dead || state_.driver == Driver::montage || state_.combat.action == Action::damaged) return;
  if (state_.driver == Driver::move) cancel();
  if (state_.driver != Driver::controller) return;
  take(plan_roll(body(), *character_.tuning.moves, motion_, fall, level));
}

void Actor::clear_of_level(Surroundings& level, float ignored_depth) {
  Mover mover(body(), level, motion_, state_.shape);
  const Vec3 before = mover.feet;
  // The change may be anywhere, so one who is merely close to the level stays where it is.
  const std::optional<Hit> overlap = level.deepest(shifted(state_.shape, before));
  if ((overlap && overlap->depth >= ignored_depth && !mover.push_clear()) || is_sealed_in(mover, level)) {
    escape();
  } else if (mover.feet != before) {
    mover.store(motion_);
  }
}

// The last resort, when the level has closed round a character.
void Actor::escape() {
  Surroundings level = surroundings_at(motion_.position);
  const Point middle = motion_.position + Point((state_.shape.a + state_.shape.b) / 2.0F);
  Result<MotionState> place = place_character(body(), motion_.position, motion_.yaw, body().step_height, level, middle);
  if (!place && state_.driver == Driver::move) place = find_place(state_.plan.origin, motion_.yaw, body().step_height);
  abandon();
  state_.shape = upright_capsule(body(), motion_.crouched);
  note(place ? Diagnostic::escaped : Diagnostic::trapped);
  if (!place) return;
  stand_at(*place);
  raise(EventKind::teleport);
  pose_afresh();
}

Result<MotionState> Actor::find_place(Point position, float yaw, float drop) {
  Surroundings level = surroundings_at(position);
  const Result<MotionState> place = place_character(body(), position, yaw, drop, level);
  if (place) note_if_moved(position, *place);
  return place;
}

void Actor::note_if_moved(Point asked, const MotionState& place) {
  const Vec3 moved(place.position - asked);
  if (glm::length(flat(moved)) > body().radius || moved.y > body().height / 2) {
    diagnostics_.note(Diagnostic::misplaced, character_.id.index, asked);
  }
}

void Actor::stand_at(const MotionState& place) {
  motion_ = place;
  lose_route(state_.agent);
  state_.riding = {.placed_in = BodyMotions::stamp_of(*simulation_.scene, place.position, body().height)};
  state_.shape = upright_capsule(body(), false);
  state_.lost = false;
}

void Actor::give_velocity(Vec3 velocity, bool leave_ground) {
  cancel();
  if (state_.lost) return;
  if (state_.driver != Driver::controller) {
    state_.velocity_after = velocity;
    return;
  }
  if (leave_ground || velocity.y > 0) {
    if (motion_.grounded) motion_.peak = motion_.position.y;
    motion_.grounded = false;
    motion_.jumping = true;
  }
  motion_.velocity = motion_.grounded ? flat(velocity) : velocity;
}

bool Actor::try_tuning(const Tuning& tuning) {
  Surroundings level = surroundings_at(motion_.position);
  Mover mover(tuning.controller, level, motion_, state_.shape);
  const Vec3 before = mover.feet;
  if (!mover.reshape(upright_capsule(tuning.controller, motion_.crouched))) return false;
  if (mover.feet != before) mover.store(motion_);
  state_.shape = mover.shape;
  character_.tuning = tuning;
  character_.next_tuning.reset();
  return true;
}

void Actor::slide_to(Point position) {
  Surroundings level = surroundings_at(motion_.position);
  Mover mover(body(), level, level.to_local(motion_.position), state_.shape);
  mover.glide(level.to_local(position) - mover.feet);
  mover.store(motion_);
}

}  // namespace traceur
