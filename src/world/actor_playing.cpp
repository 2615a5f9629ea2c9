// An actor in a parkour move, or in a game's own montage.
#include <algorithm>
#include <utility>

#include "timeline/root_motion.hpp"
#include "world/actor.hpp"

namespace traceur {
namespace {

// Seconds. The same reason again within this time is the same refusal.
constexpr float refusal_memory = 0.5F;
// The cosine of the angle between two faces that count as one obstacle.
constexpr float same_face = 0.9F;
// Seconds after letting go of an edge in which nothing is caught: long enough to fall out of its reach.
constexpr float regrip_delay = 0.35F;
// Seconds of montage in one step of root motion, at most, so that a curve is followed at any tick rate.
constexpr float longest_root_step = 1.0F / 50;

// Seconds and body radii. Planning is dear, and a character at a wall would be told the same thing on every tick.
constexpr float retry_interval = 0.1F;
constexpr float same_spot = 0.5F;

// Whether a character is still heading at the spot that it was refused at, for a reason that nearness does not cure.
bool faces_last_refusal(const CharacterState& state, float radius) {
  if (state.refusals.empty() || !state.obstacle || !state.motion.grounded) return false;
  const auto passing = [](const Refusal& r) {
    return r.check == Check::speed || r.check == Check::distance || r.move >= MoveKind::roll;
  };
  const Vec3 heading = unit_or(on_ground(state.input.move), direction_of_yaw(state.motion.yaw));
  const Vec3 to_foot = flat(Vec3(state.obstacle->foot - state.motion.position));
  const float ahead = glm::dot(to_foot, heading);
  return ahead > 0 && glm::distance(to_foot, heading * ahead) < same_spot * radius &&
         std::ranges::none_of(state.refusals, passing);
}

bool moves_the_body(const Montage& montage) {
  return montage.root.size() > 1 || !montage.warps.empty() || !montage.tuck.empty();
}

}  // namespace

bool Actor::can_start_move() const {
  return state_.driver == Driver::controller && !state_.dead && state_.riding.pins.empty() &&
         (motion_.grounded || now() >= state_.hang.catch_from);
}

Decision Actor::permitted(Decision decision) {
  refuse_fast_obstacle(decision);
  if (const std::optional<Point> place = decision.plan ? forbidden_place(*decision.plan) : std::nullopt) {
    decision.refusals.clear();
    decision.refusals.push_back({decision.plan->kind, Check::volume, 0, 0, *place});
    decision.plan.reset();
  }
  return decision;
}

Decision Actor::decide() {
  Surroundings level = surroundings_at(motion_.position);
  return permitted(plan_move(body(), *character_.tuning.moves, motion_, allowed_input(), level));
}

void Actor::plan() {
  if (state_.driver == Driver::move && state_.plan.grip) {
    plan_from_hang();
  } else if (can_start_move() && !is_locked(character_, "traverse")) {
    if (plan_lowering() || !state_.input.traverse) return;
    const float since_refusal = static_cast<float>(now() - state_.refused_on) * simulation_.tick_seconds;
    if (since_refusal >= retry_interval || !faces_last_refusal(state_, body().radius)) take(decide());
  }
}

bool Actor::take(const Decision& decision) {
  if (decision.plan) {
    state_.obstacle = decision.obstacle;
    begin_move(*decision.plan);
  } else if (!decision.refusals.empty() && decision.refusals.front().check != Check::obstacle) {
    note_refusals(decision);
  }
  return decision.plan.has_value();
}

void Actor::note_refusals(const Decision& decision) {
  const Refusal& reason = decision.refusals.front();
  const bool recent = !state_.refusals.empty() &&
                      static_cast<float>(now() - state_.refused_on) * simulation_.tick_seconds <= refusal_memory;
  const bool same_obstacle = !decision.obstacle || !state_.obstacle ||
                             glm::dot(decision.obstacle->normal, state_.obstacle->normal) > same_face;
  if (!recent || !same_obstacle || reason.check != state_.refusals.front().check ||
      reason.move != state_.refusals.front().move) {
    raise(EventKind::refusal, name_of(reason.check)).refusal = reason;
  }
  state_.refusals = decision.refusals;
  state_.refused_on = now();
  state_.obstacle = decision.obstacle;
}

void Actor::begin_move(const Plan& plan) {
  interrupt_action();
  if (character_.montage) end_playing(!is_hanging());
  const MoveTable& table = *character_.tuning.moves;
  character_.montage = find_montage(table, table.rows[plan.row].montage);
  state_.driver = Driver::move;
  state_.plan = plan;
  state_.progress = {Progress::Mode::following, 0, plan.path.front().montage_time};
  state_.playhead = {*character_.montage, plan.path.front().montage_time};
  state_.refusals.clear();
  if (plan.kind == MoveKind::hang || plan.kind == MoveKind::hang_down) state_.hang = {};
  motion_.jump_wanted = 0;
  motion_.crouched = false;

  Event& event = raise(EventKind::move_start, name_of(plan.kind));
  if (state_.obstacle) {
    event.body = state_.obstacle->source.body;
    event.surface = state_.obstacle->source.surface;
  }
}

void Actor::run_move(Surroundings& level) {
  using Status = FollowResult::Status;
  const MotionState before = motion_;
  Mover mover(body(), level, motion_, state_.shape);
  const FollowResult result = follow(state_.plan, *character_.montage, body(), simulation_.tick_seconds, level,
                                     state_.progress, mover, motion_);
  state_.shape = mover.shape;
  // A press late in a move is kept for its end, as one before a landing is. In a hang, any press waits its turn.
  const float fading = state_.plan.grip && !is_hanging() ? 0.0F : simulation_.tick_seconds;
  motion_.jump_wanted = allowed_input().jump ? body().jump_buffer : std::max(motion_.jump_wanted - fading, 0.0F);
  if (state_.progress.time > state_.plan.run_up) play_cues(state_.progress.montage_time);

  if (result.status == Status::trapped) {
    escape();
    return;
  }
  if (result.status != Status::under_way && result.status != Status::hanging)
    end_playing(result.status != Status::arrived);
  if (result.spare_time > 0.01F * simulation_.tick_seconds) run_controller(result.spare_time, level);

  // Coming down to the height that it left is part of the move. Anything lower is a fall.
  const auto fall = static_cast<float>(state_.plan.origin.y - motion_.position.y);
  if (motion_.grounded && !before.grounded && fall > body().step_height) {
    state_.report.landed = true;
    state_.report.fall_height = fall;
    state_.report.impact_speed = std::max(-before.velocity.y, 0.0F);
  }
}

void Actor::start_montage(MontageRef montage, float start, const MontageOptions& options) {
  const float size = body().height / montage->body_height;
  state_.run = {
      options.rate, false, {*montage, {start, motion_.position, motion_.yaw, Vec3(size), size}, options.targets}};
  state_.playhead = {*montage, start};
  if (moves_the_body(*montage)) state_.driver = Driver::montage;
  character_.montage = std::move(montage);
  raise(EventKind::montage_start, character_.montage->name);
}

void Actor::run_montage(Surroundings& level) {
  const float until =
      std::min(state_.playhead.time() + simulation_.tick_seconds * state_.run.rate, state_.playhead.end());
  if (state_.driver != Driver::montage) {
    play_cues(until);
    if (state_.playhead.ended()) end_playing(false);
    return;
  }
  Mover mover(body(), level, motion_, state_.shape);
  move_root(until, mover);
  play_cues(until);
  const bool over = state_.playhead.ended() || state_.run.leaving;
  const bool unfolded = over && unfold(body(), mover, motion_);
  mover.store(motion_);
  state_.shape = mover.shape;
  if (unfolded) {
    end_playing(state_.run.leaving);
  } else if (state_.playhead.ended()) {
    escape();
  }
}

void Actor::move_root(float until, Mover& mover) {
  const Montage& montage = *character_.montage;
  const float from = state_.playhead.time();
  const int steps = 1 + static_cast<int>((until - from) / longest_root_step);
  const float seconds = simulation_.tick_seconds / static_cast<float>(steps);
  const MotionState before = motion_;
  const Vec3 start = mover.feet;
  RootPose last = state_.run.root.at(montage, from);
  float last_time = from;
  for (int i = 1; i <= steps; ++i) {
    const float time = glm::mix(from, until, static_cast<float>(i) / static_cast<float>(steps));
    const RootPose pose = state_.run.root.at(montage, time);
    const Vec3 moved = from_frame(direction_of_yaw(state_.run.turned), pose.position - last.position);
    const RootStep step{mover.feet + moved, pose.yaw + state_.run.turned, time,
                        airborne_at(montage, (last_time + time) / 2)};
    const float height = mover.feet.y;
    if (step.airborne || mover.footing || mover.settle(10 * skin)) {
      take_step(montage, body(), step, mover);
      motion_.velocity.y = mover.footing || !step.airborne ? 0.0F : (mover.feet.y - height) / seconds;
    } else {
      // It has gone over an edge, and the montage carries on as it falls.
      mover.reshape(shape_for(montage, body(), step));
      motion_.velocity.y = std::max(motion_.velocity.y - body().gravity * seconds, -body().max_fall_speed);
      const Blockers blockers = mover.fly(flat(moved) + world_up * (motion_.velocity.y * seconds));
      motion_.velocity.y = mover.footing ? 0.0F : blockers.planes.clip(world_up * motion_.velocity.y).y;
    }
    last = pose;
    last_time = time;
  }
  // The last tick is usually a part of one.
  const float played = std::max((until - from) / state_.run.rate, 0.1F * simulation_.tick_seconds);
  motion_.velocity = flat(mover.feet - start) / played + world_up * motion_.velocity.y;
  motion_.yaw = wrap_degrees(last.yaw + state_.run.turned);
  mover.store(motion_);
  motion_.peak = std::max(before.grounded ? before.position.y : motion_.peak, motion_.position.y);
  if (motion_.grounded && !before.grounded) {
    state_.report = {false, true, static_cast<float>(motion_.peak - motion_.position.y),
                     std::max(-before.velocity.y, 0.0F)};
  }
}

void Actor::play_cues(float until) {
  constexpr std::array kinds{EventKind::window_open, EventKind::notify, EventKind::window_close};
  while (const std::optional<Cue> cue = state_.playhead.next(*character_.montage, until)) {
    raise(kinds[static_cast<std::size_t>(cue->kind)], cue->name);
  }
}

void Actor::close_windows() {
  while (const std::optional<Cue> cue = state_.playhead.interrupt(*character_.montage)) {
    raise(EventKind::window_close, cue->name).interrupted = true;
  }
}

void Actor::end_playing(bool interrupted) {
  close_windows();
  const bool was_move = state_.driver == Driver::move;
  raise(was_move ? EventKind::move_end : EventKind::montage_end,
        was_move ? Name(name_of(state_.plan.kind)) : character_.montage->name)
      .interrupted = interrupted;
  character_.montage.reset();
  if (state_.driver == Driver::controller) return;

  if (was_move)
    motion_.peak = motion_.grounded ? motion_.position.y : std::min(motion_.position.y, state_.plan.origin.y);
  if (was_move && state_.plan.grip) {
    motion_.peak = motion_.position.y;
    motion_.jump_wanted = 0;
    if (interrupted)
      state_.hang = {.catch_from = now() + static_cast<std::uint64_t>(regrip_delay / simulation_.tick_seconds)};
  }
  // A move lifts the root faster than any jump, as the legs fold. That is no speed to fly on with.
  if (was_move) motion_.velocity.y = std::min(motion_.velocity.y, 0.0F);
  resume_control();
}

void Actor::resume_control() {
  state_.driver = Driver::controller;
  motion_.jumping = !motion_.grounded;
  motion_.air_time = 0;
  if (const std::optional<Vec3> velocity = std::exchange(state_.velocity_after, std::nullopt))
    give_velocity(*velocity, false);
}

bool Actor::has_room_to_cancel() {
  if (state_.driver == Driver::controller || state_.driver == Driver::game) return true;
  Surroundings level = surroundings_at(motion_.position);
  Mover mover(body(), level, motion_, state_.shape);
  MotionState unchanged = motion_;
  return unfold(body(), mover, unchanged);
}

void Actor::cancel() {
  if (state_.driver == Driver::path) return cancel_path();
  if (!character_.montage) return;
  if (state_.driver != Driver::controller) {
    Surroundings level = surroundings_at(motion_.position);
    Mover mover(body(), level, motion_, state_.shape);
    if (!unfold(body(), mover, motion_)) {
      state_.run.leaving = true;
      if (state_.progress.mode == Progress::Mode::following) state_.progress.mode = Progress::Mode::leaving;
      return;
    }
    mover.store(motion_);
    state_.shape = mover.shape;
  }
  end_playing(true);
}

void Actor::abandon() {
  state_.velocity_after.reset();
  if (state_.driver == Driver::path) end_path(true);
  if (character_.montage) end_playing(true);
}

}  // namespace traceur
