// From one mode to another. Every change goes through end_mode(), so whatever begins also ends, exactly once.
#include <algorithm>
#include <utility>

#include "movement/context.hpp"
#include "traceur/timeline/root_motion.hpp"

namespace traceur {

void MovementContext::choose_mode() {
  if (!flags().simulated) return;
  const ModeId current = character.mode;
  const bool is_free = flags().free_moving;
  for (const ModeId id : world.modes->with_rules()) {
    const MovementMode& asked = (*world.modes)[id];
    if (id == current || character.dead || !(is_free || asked.flags.overrides)) continue;
    called_ = id;
    asked.rule(*this);
    if (character.mode != current) return;
  }
  called_ = current;
  if (mode().transition != nullptr) mode().transition(*this);
}

bool MovementContext::can_grab() const {
  return flags().free_moving && !character.dead && character.riding.pins.empty() &&
         (motion().grounded || now() >= character.grabs_from);
}

const char* MovementContext::bar_to(ModeId next) const {
  const MovementMode& wanted = (*world.modes)[next];
  if (!wanted.flags.by_name && (next != called_ || workspace.between_ticks))
    return "that mode is entered only by its own rule";
  if (!flags().simulated) return "the character has been taken over";
  if (character.dead) return "the character is dead";
  if (!character.riding.pins.empty()) return "the character is crushed";
  return is_locked(wanted.name) ? "that mode is locked" : nullptr;
}

bool ModeCall::enter() {
  const MovementContext& self = context_of(*this);
  return enter((*self.world.modes)[self.called_].name);
}

bool ModeCall::enter(const Name& other) {
  MovementContext& self = context_of(*this);
  const Character& character = self.character;
  const std::optional<ModeId> next = self.world.modes->find(other);
  if (!next || self.ending_ || self.bar_to(*next) != nullptr) return false;
  const MovementMode& wanted = (*self.world.modes)[*next];
  if (!wanted.flags.overrides && self.called_ != character.mode) {
    const bool is_busy = !wanted.flags.actions && self.world.listener.locks(character, "traverse");
    const bool is_unplanned = wanted.links != nullptr && !self.world.listener.means_to_enter(character, *next, {});
    if (is_busy || is_unplanned || !self.can_grab()) return false;
  }
  if (character.mode != default_mode && !self.stand_up()) return false;
  self.switch_to(*next);
  return true;
}

void MovementContext::switch_to(ModeId next) {
  const MovementMode& entered = (*world.modes)[next];
  if (!entered.flags.actions) world.listener.interrupt_action(*this);
  // A mode that hands over has finished. One that is taken from has not.
  end_mode(workspace.between_ticks || called_ != character.mode);
  character.mode = next;
  character.entered_on = now() + (workspace.between_ticks ? 1 : 0);
  if (!entered.flags.own_events) raise(EventKind::mode_start, entered.name);
  if (entered.enter == nullptr) return;
  MovementContext call = calling(next);
  entered.enter(call);
}

void MovementContext::end_mode(bool interrupted) {
  const MovementMode& ended = mode();
  MovementContext call = calling(std::exchange(character.mode, default_mode));
  call.ending_ = true;
  interrupted = std::exchange(character.leaving, false) || interrupted;
  if (ended.leave != nullptr) ended.leave(call, interrupted);
  if (!ended.flags.own_events) raise(EventKind::mode_end, ended.name).interrupted = interrupted;
  if (call.called_ == default_mode) return;
  character.entered_on = now();
  motion().jumping = !motion().grounded;
  motion().air_time = 0;
  motion().rising = false;
  if (ended.flags.riding != ModeFlags::Riding::ground) motion().air_jumps_made = 0;
  if (const std::optional<Vec3> velocity = std::exchange(character.velocity_after, std::nullopt))
    give_velocity(*velocity, false);
}

bool ModeCall::leave(bool interrupted) {
  MovementContext& self = context_of(*this);
  if (self.ending_ || self.called_ != self.character.mode || !self.stand_up()) return false;
  self.end_mode(interrupted);
  // The controller keeps one who stands on the ground there.
  if (motion().grounded && motion().velocity.y > 0) self.give_velocity(motion().velocity, true);
  return true;
}

bool ModeCall::is_leaving() const { return context_of(*this).character.leaving; }

void ModeCall::delay_grabs(float seconds) {
  constexpr float longest_delay = 1000;
  MovementContext& self = context_of(*this);
  self.character.grabs_from = self.tick_in(seconds > 0 ? std::min(seconds, longest_delay) : 0.0F);
}

bool MovementContext::stand_up() {
  TrackedLevel here = surroundings_at(motion().position);
  Mover moved(body(), here, motion(), character.shape);
  if (!unfold(body(), moved, motion())) return false;
  moved.store(motion());
  character.shape = moved.shape;
  return true;
}

bool MovementContext::has_room_to_cancel() const {
  if (character.mode == default_mode || !flags().simulated) return true;
  TrackedLevel here = surroundings_at(motion().position);
  Mover moved(body(), here, motion(), character.shape);
  MotionState unchanged = motion();
  return unfold(body(), moved, unchanged);
}

void MovementContext::cancel() {
  if (!flags().simulated || (character.dead && flags().limp)) return;
  character.traverse_until = 0;
  if (character.mode == default_mode || stand_up()) return end_mode(true);
  MovementContext call = calling(character.mode);
  if (mode().no_room != nullptr) {
    mode().no_room(call);
  } else if (character.dead) {
    end_mode(true);
    motion().velocity = Vec3(0.0F);
  } else {
    character.leaving = true;
  }
}

void MovementContext::abandon() {
  character.traverse_until = 0;
  character.velocity_after.reset();
  if (flags().simulated) end_mode(true);
}

void MovementContext::give_velocity(Vec3 velocity, bool leave_ground) {
  if (flags().limp) {
    if (!character.lost) motion().velocity = velocity;
    return;
  }
  // A montage that plays over walking goes on.
  if (character.mode != default_mode) cancel();
  if (character.lost) return;
  if (character.mode != default_mode) {
    character.velocity_after = velocity;
    return;
  }
  if (leave_ground || velocity.y > 0) {
    if (motion().grounded) motion().peak = motion().position.y;
    motion().grounded = false;
    motion().jumping = true;
  }
  motion().velocity = motion().grounded ? flat(velocity) : velocity;
  motion().rising = false;
}

void MovementContext::add_impulse(Vec3 change) {
  const Vec3 velocity = at_most(character.velocity_after.value_or(motion().velocity) + change, fastest_given);
  if (character.mode == default_mode || !flags().forces) return give_velocity(velocity, false);
  motion().velocity = velocity;
}

}  // namespace traceur
