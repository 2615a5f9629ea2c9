// The moving stage of one character: its mode's step, and what follows from it in any mode.
#include <utility>

#include "core/ranges.hpp"
#include "movement/context.hpp"

namespace traceur {

MovementContext::Start MovementContext::advance(bool level_changed) {
  character.report = {};
  character.landed_hard = false;
  level_changed = std::exchange(character.unchecked, false) || level_changed;
  Start start{motion().position, motion().yaw};
  if (!flags().simulated || character.lost || !character.riding.pins.empty()) return start;
  if (character.next_tuning && character.mode == default_mode) try_tuning(*character.next_tuning);
  level_.reset();
  level();
  const bool just_woken = std::exchange(character.just_woken, false);
  if (std::exchange(character.just_loaded, false) || just_woken || level_changed) {
    MovementContext call = calling(character.mode);
    call.ids_hold = level_changed && !just_woken;
    if (mode().level_changed != nullptr) mode().level_changed(call);
    // In the level that it was saved in, this must change nothing.
    clear_of_level(level_changed ? 0 : skin);
  }
  start.feet = motion().position;
  // One that is attached to something comes down at a pace of its own.
  const bool falls_freely = flags().riding != ModeFlags::Riding::attached;
  const SurfaceTag surface_before = motion().ground.source.surface;
  if (character.drift != Vec3(0.0F) && flags().forces) drift();
  step_mode();
  change_base(surface_before);
  if (character.report.landed)
    land(falls_freely ? landing_height(body(), character.report, seconds()) : character.report.fall_height);
  if (!motion().grounded && motion().position.y < world.scene.bounds().low.y - world.kill_depth) {
    note(Diagnostic::fell_out);
    world.listener.fell_out(*this);
    character.lost = true;
    motion().velocity = Vec3(0.0F);
  }
  return start;
}

// An updraught does not lift one who stands, or it would hop.
void MovementContext::drift() {
  const Vec3 way = character.drift * seconds();
  const double height = motion().position.y;
  Mover moved = mover();
  if (moved.footing) {
    moved.walk(flat(way));
  } else {
    moved.glide(way);
  }
  moved.store(motion());
  motion().peak += motion().position.y - height;
}

void MovementContext::step_mode() {
  called_ = character.mode;
  if (character.mode == default_mode) return mode().step(*this);
  const MotionState before = motion();
  mode().step(*this);
  if (!is_in_world(motion().position) || !is_finite(motion().yaw) || !is_finite(glm::length(motion().velocity))) {
    motion() = before;
    motion().velocity = Vec3(0.0F);
    note(Diagnostic::bad_motion);
    cancel();
  }
  motion().velocity = at_most(motion().velocity, fastest_given);
  motion().yaw = wrap_degrees(motion().yaw);
  if (!character.leaving) return;
  // It would wait for ever if its mode had put it in a wall.
  clear_of_level(skin);
  cancel();
}

void MovementContext::land(float fall) {
  Event& event = raise(EventKind::land);
  event.amount = character.report.fall_height;
  event.speed = character.report.impact_speed;
  for (const ModeId id : world.modes->in_order()) {
    called_ = id;
    if (const auto landed = (*world.modes)[id].landed) landed(*this, fall);
  }
}

void MovementContext::finish_tick(Point from) {
  Input& input = character.input;
  if (input.traverse) character.traverse_until = tick_in(tuning().moves->press_buffer + 1.5F * seconds());
  input.jump = input.drop = input.attack = input.backstep = false;
  if (!input.equip.empty()) input.equip = {};
  if (world.markup.volumes.size() > 0) sense_volumes(from);
}

}  // namespace traceur
