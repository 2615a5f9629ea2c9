#include "movement/montage/montage_mode.hpp"

#include <algorithm>
#include <utility>

#include "core/ranges.hpp"
#include "movement/parkour/planner/holds.hpp"
#include "movement/soundness.hpp"
#include "traceur/timeline/root_motion.hpp"

namespace traceur {
namespace {

// Seconds of montage in one step of root motion, at most, so that a curve is followed at any tick rate.
constexpr float longest_root_step = 1.0F / 50;

bool moves_the_body(const Montage& montage) {
  return montage.root.size() > 1 || !montage.warps.empty() || !montage.tuck.empty();
}

float time_after_tick(const MovementContext& self) {
  const Playhead& playhead = self.character.playhead;
  return std::min(playhead.time() + self.seconds() * self.character.montage_run->rate, playhead.end());
}

void end_montage(ModeCall& call, bool interrupted) {
  Character& character = context_of(call).character;
  context_of(call).close_windows(character.playhead, *character.montage);
  call.raise(EventKind::montage_end, character.montage->name).interrupted = interrupted;
  character.montage.reset();
  character.montage_run.reset();
}

void move_root(MovementContext& self, float until, Mover& mover) {
  MotionState& motion = self.motion();
  const ControllerSettings& body = self.body();
  const MontageRun& run = *self.character.montage_run;
  const Montage& montage = *self.character.montage;
  const float from = self.character.playhead.time();
  const int steps = 1 + static_cast<int>((until - from) / longest_root_step);
  const float seconds = self.seconds() / static_cast<float>(steps);
  const MotionState before = motion;
  const Vec3 start = mover.feet;
  RootPose last = run.root.at(montage, from);
  float last_time = from;
  for (int i = 1; i <= steps; ++i) {
    const float time = glm::mix(from, until, static_cast<float>(i) / static_cast<float>(steps));
    const RootPose pose = run.root.at(montage, time);
    const Vec3 moved = from_frame(direction_of_yaw(run.turned), pose.position - last.position);
    const RootStep step{mover.feet + moved, pose.yaw + run.turned, time, airborne_at(montage, (last_time + time) / 2)};
    const float height = mover.feet.y;
    if (step.airborne || mover.footing || mover.settle(10 * skin)) {
      take_step(montage, body, step, mover);
      motion.velocity.y = mover.footing || !step.airborne ? 0.0F : (mover.feet.y - height) / seconds;
    } else {
      // It has gone over an edge, and the montage carries on as it falls.
      mover.reshape(shape_for(montage, body, step));
      motion.velocity.y = std::max(motion.velocity.y - body.gravity * seconds, -body.max_fall_speed);
      const Collisions collisions = mover.fly(flat(moved) + world_up * (motion.velocity.y * seconds));
      motion.velocity.y = mover.footing ? 0.0F : collisions.planes.clip(world_up * motion.velocity.y).y;
    }
    last = pose;
    last_time = time;
  }
  // The last tick is usually a part of one.
  const float played = std::max((until - from) / run.rate, 0.1F * self.seconds());
  motion.velocity = flat(mover.feet - start) / played + world_up * motion.velocity.y;
  motion.yaw = wrap_degrees(last.yaw + run.turned);
  mover.store(motion);
  motion.peak = std::max(before.grounded ? before.position.y : motion.peak, motion.position.y);
  if (motion.grounded && !before.grounded) {
    self.character.report = {false, true, static_cast<float>(motion.peak - motion.position.y),
                             std::max(-before.velocity.y, 0.0F)};
  }
}

void step_montage(ModeCall& call) {
  MovementContext& self = context_of(call);
  Character& character = self.character;
  const float until = time_after_tick(self);
  const bool leaving = character.montage_run->leaving;
  Mover mover = self.mover();
  move_root(self, until, mover);
  self.play_cues(until);
  const bool unfolded = (character.playhead.ended() || leaving) && unfold(self.body(), mover, character.motion);
  mover.store(character.motion);
  character.shape = mover.shape;
  if (unfolded) {
    self.end_mode(leaving);
  } else if (character.playhead.ended()) {
    self.escape();
  }
}

// A hold by a warp target is taken there even if the level has nothing near, since a handle need not collide.
void find_montage_holds(MovementContext& self, const Montage& montage, float start,
                        std::span<const WarpTarget> targets) {
  MontageRun& run = *self.character.montage_run;
  const float size = self.body().height / montage.body_height;
  for (const HoldWindow& window : montage.holds) {
    if (window.end <= start) continue;
    const WarpTarget* target = find_target(targets, window.target);
    const RootPose root = run.root.at(montage, std::max((window.begin + window.end) / 2, start));
    const WarpTarget anchor =
        target != nullptr ? *target : WarpTarget{{}, self.motion().position + Point(root.position), root.yaw};
    TrackedLevel level = self.surroundings_at(anchor.position);
    std::optional<Hold> hold = find_hold(self.body(), level, window, anchor, size, false);
    if (!hold && target != nullptr) {
      const Vec3 forward = direction_of_yaw(anchor.yaw);
      hold = {window.limb, window.begin, window.end, anchor.position + Point(from_frame(forward, window.offset * size)),
              window.on_wall ? -forward : world_up};
    }
    if (hold) run.holds.push_back(*hold);
  }
}

}  // namespace

void start_montage(MovementContext& self, MontageRef montage, float start, float rate,
                   std::span<const WarpTarget> targets) {
  Character& character = self.character;
  if (moves_the_body(*montage)) self.switch_to(*self.world.modes->find("montage"));
  const float size = self.body().height / montage->body_height;
  character.montage_run = {
      rate, false, {*montage, {start, character.motion.position, character.motion.yaw, Vec3(size), size}, targets}};
  find_montage_holds(self, *montage, start, targets);
  character.playhead = {*montage, start};
  character.montage = std::move(montage);
  self.raise(EventKind::montage_start, character.montage->name);
}

void play_overlay(MovementContext& self) {
  self.play_cues(time_after_tick(self));
  if (self.character.playhead.ended()) end_montage(self, false);
}

void stop_overlay(MovementContext& self) {
  if (self.character.mode == default_mode && self.character.montage) end_montage(self, true);
}

bool montage_is_sound(const Character& character) {
  const std::optional<MontageRun>& run = character.montage_run;
  return character.montage && run && within(run->rate, 0.01F, 100) && is_sound(run->root) &&
         std::ranges::all_of(run->holds,
                             [](const Hold& hold) { return is_in_world(hold.point) && at_most_unit(hold.normal); });
}

MovementMode montage_mode() {
  return {.name = "montage",
          .flags = {.pushed = true, .landing_roll = false, .by_name = false, .own_events = true, .forces = false},
          .step = step_montage,
          .leave = end_montage,
          .status = [](const ModeCall&, ModeStatus& status) { status.state = State::montage; },
          .carry = [](ModeCall& call, Shift& shift) { context_of(call).character.montage_run->turned += shift.yaw; },
          .no_room = [](ModeCall& call) { context_of(call).character.montage_run->leaving = true; },
          .is_sound = [](const ModeCall& call,
                         bool current) { return !current || montage_is_sound(context_of(call).character); }};
}

}  // namespace traceur
