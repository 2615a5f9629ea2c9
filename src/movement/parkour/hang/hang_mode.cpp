// Hanging from an edge. The character is at the end of a move that has a grip, and its input chooses the next move.
#include "movement/parkour/hang/grip.hpp"
#include "movement/parkour/hang/hanging.hpp"
#include "movement/parkour/parkour_mode.hpp"

namespace traceur {
namespace {

// The share of the stick that counts as a push, and the cosine within which it counts as held still.
constexpr float stick_dead_zone = 0.3F;
constexpr float held_still = 0.9F;
// Cosines: a push within about 40 degrees of the wall means up, and within 30 of straight out means away.
constexpr float toward_wall = 0.75F;
constexpr float away_from_wall = 0.86F;

void plan_from_hang(ModeCall& call) {
  MovementContext& self = context_of(call);
  const bool hangs = is_hanging(*self.character.move);
  const Input input = self.allowed_input();
  const Grip grip = *self.character.move->plan.grip;
  Surroundings& level = self.level();
  if (input.drop || (hangs && !still_holds(self.body(), level, grip))) {
    self.cancel();
    return;
  }
  if (!hangs) return;
  const Vec3 push = glm::length(input.move) < stick_dead_zone ? Vec3(0.0F) : glm::normalize(on_ground(input.move));
  const float outward = glm::dot(push, grip.normal);
  // A corner turns the body under a stick that has not moved. It then goes on the way that it was going.
  HangMemory& memory = self.character.hang;
  if (glm::dot(push, memory.push) < held_still) {
    const bool sideways = push != Vec3(0.0F) && outward > -toward_wall && outward < away_from_wall;
    memory.push = push;
    memory.side = !sideways ? 0.0F : glm::dot(push, glm::cross(grip.normal, world_up)) > 0 ? 1.0F : -1.0F;
    memory.is_new = true;
  }
  const bool jump = input.jump || self.motion().jump_wanted > 0;
  const bool away = memory.side == 0 && outward >= away_from_wall;
  if (away && (jump || (input.traverse && memory.is_new))) {
    self.cancel();
    if (jump)
      self.give_velocity(grip.normal * (0.7F * self.body().run_speed) +
                             world_up * speed_to_rise(self.body().jump_height / 2, self.body()),
                         true);
    self.character.input.jump = false;
    return;
  }

  if (self.is_locked("traverse")) return;
  const PlanQuery query{self.body(), *self.character.tuning.moves, self.motion(), level, locked_moves(self)};
  if (memory.side != 0) {
    if (!jump || !take_if_permitted(self, plan_leap_aside(query, grip, memory.side)))
      take_if_permitted(self, plan_sideways(query, grip, memory.side));
  } else if (jump || (input.traverse && outward <= -toward_wall)) {
    take_if_permitted(self, plan_upward(query, grip, outward <= -toward_wall));
  }
  self.character.input.jump = false;
}

void try_lowering(ModeCall& call) {
  MovementContext& self = context_of(call);
  if (!self.character.input.drop || !self.motion().grounded || !self.can_grab()) return;
  if (self.is_locked("traverse") || !self.allowed_input().drop) return;
  Surroundings& level = self.level();
  const Vec3 push = unit_or(on_ground(self.character.input.move), Vec3(0.0F));
  const PlanQuery query{self.body(), *self.character.tuning.moves, self.motion(), level, locked_moves(self)};
  if (!take_if_permitted(self, plan_lowering(query, unit_or(push, direction_of_yaw(self.motion().yaw))))) return;
  // The stick that walked it to the edge is not a wish to let go.
  if (glm::dot(push, self.character.move->plan.grip->normal) >= away_from_wall) self.character.hang = {.push = push};
}

}  // namespace

MovementMode hang_mode() {
  MovementMode mode = move_mode("hang", 200);
  mode.rule = try_lowering;
  mode.transition = plan_from_hang;
  mode.is_sound = [](const ModeCall& call, bool current) {
    const std::optional<MoveRun>& move = context_of(call).character.move;
    return !current || (move_is_sound(context_of(call).character) && move->plan.grip);
  };
  return mode;
}

}  // namespace traceur
