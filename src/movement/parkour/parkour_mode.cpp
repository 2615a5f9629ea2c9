#include "movement/parkour/parkour_mode.hpp"

#include <algorithm>

#include "movement/soundness.hpp"

namespace traceur {
namespace {

// Seconds and body radii. Planning is dear, and a character at a wall would be told the same thing on every tick.
constexpr float retry_interval = 0.1F;
constexpr float same_spot = 0.5F;
// Seconds, at most, between probes that find a wall or a drop, but nothing in it to take. Those are the dearest.
constexpr float probe_interval = 0.051F;

// Whether a character is still heading at the spot that it was refused at, for a reason that nearness does not cure.
bool faces_last_refusal(const Character& character, float radius) {
  if (character.refusals.empty() || !character.obstacle || !character.motion.grounded) return false;
  const auto passing = [](const Refusal& r) {
    return r.check == Check::speed || r.check == Check::distance || !r.mode.empty() ||
           (r.move && !is_any_of(traits_of(*r.move).subject, MoveTraits::Subject::top, MoveTraits::Subject::opening));
  };
  const Vec3 heading = unit_or(on_ground(character.input.move), direction_of_yaw(character.motion.yaw));
  const Vec3 to_foot = flat(Vec3(character.obstacle->foot - character.motion.position));
  const float ahead = glm::dot(to_foot, heading);
  return ahead > 0 && glm::distance(to_foot, heading * ahead) < same_spot * radius &&
         std::ranges::none_of(character.refusals, passing);
}

void try_move(ModeCall& call) {
  MovementContext& self = context_of(call);
  Character& character = self.character;
  const bool was_pressed = self.now() < character.traverse_until;
  if (!(character.input.traverse || was_pressed) || !self.can_grab()) return;
  const bool grounded = character.motion.grounded;
  if (character.probe_wait > 0 && character.input.traverse && was_pressed && grounded) {
    --character.probe_wait;
    return;
  }
  const Input input = call.input();
  if (!input.traverse) return;
  const float since_refusal = static_cast<float>(self.now() - character.refused_on) * self.seconds();
  if (since_refusal < retry_interval && faces_last_refusal(character, self.body().radius)) return;
  const Decision decision = self.plan(input);
  const bool is_fruitless = grounded && !decision.obstacle && !decision.plan &&
                            (decision.refusals.front().check != Check::obstacle || character.report.contacts.wall);
  const float wait = is_fruitless ? probe_interval / self.seconds() - 1 : 0.0F;
  character.probe_wait = static_cast<std::uint8_t>(glm::clamp(wait, 0.0F, 255.0F));
  self.take(decision);
}

void begin_move(MovementContext& self, const Plan& plan) {
  Character& character = self.character;
  self.switch_to(*self.world.modes->find(plan.grip ? "hang" : "parkour"));
  const MoveTable& table = *character.tuning.moves;
  character.montage = find_montage(table, table.rows[plan.row].montage);
  character.move = {plan, {Progress::Mode::following, 0, plan.path.front().montage_time}};
  character.playhead = {*character.montage, plan.path.front().montage_time};
  character.refusals.clear();
  if (traits_of(plan.kind).begins_hang) character.hang = {};
  character.motion.jump_wanted = 0;
  character.motion.crouched = false;

  Event& event = self.raise(EventKind::move_start, name_of(plan.kind));
  if (character.obstacle) {
    event.body = character.obstacle->source.body;
    event.surface = character.obstacle->source.surface;
  }
}

// Level and unit: the way that a move is going while it can still be called off; or else zero.
Vec3 way_before_take_off(const Character& character) {
  const auto& [plan, progress] = *character.move;
  if (plan.grip || !character.obstacle || !character.motion.grounded) return Vec3(0.0F);
  const std::vector<NotifyWindow>& windows = character.montage->windows;
  const auto airborne = std::ranges::find(windows, airborne_window, &NotifyWindow::name);
  const bool is_early =
      progress.time <= plan.run_up || (airborne != windows.end() && progress.montage_time < airborne->begin);
  return is_early ? direction_of_yaw(plan.targets.front().yaw) : Vec3(0.0F);
}

void call_off_if_pulled_away(ModeCall& call) {
  // The share of the stick that counts as a push, and the cosine of 80 degrees.
  constexpr float least_push = 0.3F;
  constexpr float still_toward = 0.17F;
  MovementContext& self = context_of(call);
  const Vec3 onward = way_before_take_off(self.character);
  const Vec3 push = on_ground(self.character.input.move);
  if (onward != Vec3(0.0F) && glm::length(push) > least_push &&
      glm::dot(push, onward) < still_toward * glm::length(push))
    self.cancel();
}

void step_move(ModeCall& call) {
  using Status = FollowResult::Status;
  MovementContext& self = context_of(call);
  Character& character = self.character;
  MotionState& motion = character.motion;
  const ControllerSettings& body = self.body();
  auto& [plan, progress] = *character.move;
  const MotionState before = motion;
  const double start_height = plan.origin.y;
  Mover mover = self.mover();
  const FollowResult result =
      follow(plan, *character.montage, body, self.seconds(), self.level(), progress, mover, motion);
  character.shape = mover.shape;
  // A press late in a move is kept for its end, as one before a landing is. In a hang, any press waits its turn.
  const float fading = plan.grip && !is_hanging(*character.move) ? 0.0F : self.seconds();
  motion.jump_wanted = self.allowed_input().jump ? body.jump_buffer : std::max(motion.jump_wanted - fading, 0.0F);
  if (progress.time > plan.run_up) self.play_cues(progress.montage_time);

  if (result.status == Status::trapped) return self.escape();
  if (result.status != Status::under_way && result.status != Status::hanging)
    self.end_mode(result.status != Status::arrived);
  if (result.spare_time > 0.01F * self.seconds()) self.run_controller(self.allowed_input(), result.spare_time);

  // Coming down to the height that it left is part of the move. Anything lower is a fall.
  const auto fall = static_cast<float>(start_height - motion.position.y);
  if (motion.grounded && !before.grounded && fall > body.step_height) {
    character.report.landed = true;
    character.report.fall_height = fall;
    character.report.impact_speed = std::max(-before.velocity.y, 0.0F);
  }
}

void leave_move(ModeCall& call, bool interrupted) {
  // Seconds after letting go of an edge in which nothing is caught: long enough to fall out of its reach.
  constexpr float regrip_delay = 0.35F;
  Character& character = context_of(call).character;
  MotionState& motion = character.motion;
  const Plan& plan = character.move->plan;
  context_of(call).close_windows(character.playhead, *character.montage);
  call.raise(EventKind::move_end, name_of(plan.kind)).interrupted = interrupted;
  motion.peak = motion.grounded || plan.grip ? motion.position.y : std::min(motion.position.y, plan.origin.y);
  if (plan.grip) motion.jump_wanted = 0;
  if (plan.grip && interrupted) {
    character.hang = {};
    call.delay_grabs(regrip_delay);
  }
  // A move lifts the root faster than any jump, as the legs fold. That is no speed to fly on with.
  motion.velocity.y = std::min(motion.velocity.y, 0.0F);
  character.montage.reset();
  character.move.reset();
}

void describe_move(const ModeCall& call, ModeStatus& status) {
  const auto& [plan, progress] = *context_of(call).character.move;
  status.state = traits_of(plan.kind).state;
  status.montage_time = progress.montage_time;
  status.plan = &plan;
  status.in_run_up = progress.time <= plan.run_up;
  status.right_of_way = progress.time;
  status.onward = plan.grip ? -plan.grip->normal : way_before_take_off(context_of(call).character);
}

void go_on_to_room(ModeCall& call) {
  Progress& progress = context_of(call).character.move->progress;
  if (progress.mode == Progress::Mode::following) progress.mode = Progress::Mode::leaving;
}

void refuse_if_barred(const MovementContext& self, Decision& decision) {
  refuse_fast_obstacle(self, decision);
  if (!decision.plan) return;
  if (const std::optional<Point> place =
          forbidden_place(self.world.markup.volumes, *decision.plan, self.character.shape)) {
    decision.refusals.clear();
    decision.refusals.push_back({decision.plan->kind, Check::volume, 0, 0, *place});
    decision.plan.reset();
  }
}

}  // namespace

bool move_is_sound(const Character& character) {
  if (!character.move || !character.montage) return false;
  const Plan& plan = character.move->plan;
  const auto is_close = [](const Waypoint& point) { return glm::length(point.position) <= longest_move; };
  const auto can_bear = [&](const Hold& hold) {
    return is_near(hold.point, character) && at_most_unit(hold.normal) && at_most_unit(hold.forward);
  };
  return plan.row < character.tuning.moves->rows.size() && plan.path.size() >= 2 && !plan.targets.empty() &&
         within(plan.lean, 0, 90) && plan.path.front().time == 0 &&
         std::ranges::is_sorted(plan.path, {}, &Waypoint::time) && std::ranges::all_of(plan.path, is_close) &&
         within(character.move->progress.time, 0, plan.path.back().time) && is_near(plan.origin, character) &&
         glm::length(plan.exit_velocity) <= greatest_speed && std::ranges::all_of(plan.holds, can_bear) &&
         (!plan.grip || (is_near(plan.grip->edge, character) && is_unit(plan.grip->normal)));
}

MoveKinds locked_moves(const MovementContext& self) {
  MoveKinds locked;
  if (!self.character.has_locks) return locked;
  for (const MoveKind kind : all_move_kinds) {
    const MoveTraits& traits = traits_of(kind);
    const auto names_it = [&](const Name& lock) {
      return lock == name_of(kind) || lock == name_of(traits.state) ||
             (lock == "parkour" && traits.ending != MoveTraits::Ending::hanging);
    };
    if (std::ranges::any_of(self.character.locks, names_it)) locked.push_back(kind);
  }
  return locked;
}

bool take_if_permitted(MovementContext& self, Decision decision) {
  refuse_if_barred(self, decision);
  return self.take(decision);
}

Decision ModeCall::plan(const Input& input) const {
  const MovementContext& self = context_of(*this);
  TrackedLevel here = self.surroundings_at(motion().position);
  Decision decision = plan_move(body(), *tuning().moves, motion(), input, here, locked_moves(self));
  refuse_if_barred(self, decision);
  return decision;
}

bool ModeCall::take(const Decision& decision) {
  MovementContext& self = context_of(*this);
  if (self.ending_ || self.character.dead) return false;
  if (decision.plan) {
    self.character.obstacle = decision.obstacle;
    begin_move(self, *decision.plan);
  } else if (!decision.refusals.empty() && decision.refusals.front().check != Check::obstacle) {
    self.note_refusals(decision);
  }
  return decision.plan.has_value();
}

MovementMode move_mode(const Name& name, int order) {
  return {.name = name,
          .order = order,
          .flags = {.riding = ModeFlags::Riding::attached, .by_name = false, .own_events = true, .forces = false},
          .step = step_move,
          .leave = leave_move,
          .status = describe_move,
          .carry = carry_move,
          .level_changed = end_move_without_obstacle,
          .no_room = go_on_to_room,
          .is_sound = [](const ModeCall& call, bool current) {
            return !current || move_is_sound(context_of(call).character);
          }};
}

MovementMode parkour_mode() {
  MovementMode mode = move_mode("parkour", 300);
  mode.rule = try_move;
  mode.transition = call_off_if_pulled_away;
  mode.landed = roll_on_landing;
  return mode;
}

}  // namespace traceur
