// Walking, crouching, jumping and falling: the character controller as a mode.
#include "movement/walk/walk_mode.hpp"

#include <algorithm>

#include "movement/montage/montage_mode.hpp"
#include "traceur/timeline/root_motion.hpp"

namespace traceur {
namespace {

// Metres a second. Slower than this, as when pressing on a wall, is reported as idle.
constexpr float idle_speed = 0.05F;

// It stays where it is until something pushes it, takes its floor away, or makes room.
void lie_wedged(MovementContext& self) {
  MotionState& motion = self.motion();
  const ControllerSettings& body = self.body();
  Mover mover = self.mover();
  float falling = 0;
  if (!unfold(body, mover, motion) && !mover.settle(10 * skin)) {
    falling = std::min(body.gravity * self.seconds() - motion.velocity.y, body.max_fall_speed);
    mover.fly(-world_up * (falling * self.seconds()));
  }
  mover.store(motion);
  self.character.shape = mover.shape;
  motion.velocity = motion.grounded ? Vec3(0.0F) : -world_up * falling;
}

void step_walk(ModeCall& call) {
  MovementContext& self = context_of(call);
  if (is_wedged(self.character)) return lie_wedged(self);
  if (self.character.montage) play_overlay(self);
  self.run_controller(self.allowed_input(), self.seconds());
}

State state_on_foot(const MotionState& motion) {
  if (!motion.grounded) return motion.jumping && motion.velocity.y > 0 ? State::jump : State::fall;
  if (motion.crouched) return State::crouch;
  return glm::dot(motion.velocity, motion.velocity) > idle_speed * idle_speed ? State::move : State::idle;
}

}  // namespace

bool is_wedged(const Character& character) {
  return character.dead && character.mode == default_mode &&
         !(character.shape == upright_capsule(character.tuning.controller, character.motion.crouched));
}

MovementMode walk_mode() {
  return {.name = "walk",
          .flags = {.pushed = true, .actions = true, .free_moving = true, .own_events = true},
          .step = step_walk,
          .leave = [](ModeCall& call, bool) { stop_overlay(context_of(call)); },
          .status = [](const ModeCall& call, ModeStatus& status) { status.state = state_on_foot(call.motion()); },
          .is_sound =
              [](const ModeCall& call, bool current) {
                const Character& character = context_of(call).character;
                return !current || !character.montage || montage_is_sound(character);
              }};
}

}  // namespace traceur
