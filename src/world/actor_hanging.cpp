// An actor that hangs from an edge. It is at the end of a move that has a grip, and its input chooses the next move.
#include "movement/parkour/hang/grip.hpp"
#include "movement/parkour/hang/hanging.hpp"
#include "world/actor.hpp"

namespace traceur {
namespace {

// The share of the stick that counts as a push, and the cosine within which it counts as held still.
constexpr float least_push = 0.3F;
constexpr float held_still = 0.9F;
// Cosines: a push within about 40 degrees of the wall means up, and within 30 of straight out means away.
constexpr float toward_wall = 0.75F;
constexpr float away_from_wall = 0.86F;

}  // namespace

bool Actor::is_hanging() const {
  return state_.driver == Driver::move && state_.plan.grip && state_.progress.time == state_.plan.path.back().time;
}

void Actor::plan_from_hang() {
  const Input input = allowed_input();
  const Grip grip = *state_.plan.grip;
  Surroundings level = surroundings_at(motion_.position);
  if (input.drop || (is_hanging() && !still_holds(body(), level, grip))) {
    cancel();
    return;
  }
  if (!is_hanging()) return;
  const Vec3 push = glm::length(input.move) < least_push ? Vec3(0.0F) : glm::normalize(on_ground(input.move));
  const float outward = glm::dot(push, grip.normal);
  // A corner turns the body under a stick that has not moved. It then goes on the way that it was going.
  HangMemory& memory = state_.hang;
  if (glm::dot(push, memory.push) < held_still) {
    const bool sideways = push != Vec3(0.0F) && outward > -toward_wall && outward < away_from_wall;
    memory.push = push;
    memory.side = !sideways ? 0.0F : glm::dot(push, glm::cross(grip.normal, world_up)) > 0 ? 1.0F : -1.0F;
    memory.is_new = true;
  }
  const bool jump = input.jump || motion_.jump_wanted > 0;
  const bool away = memory.side == 0 && outward >= away_from_wall;
  if (away && (jump || (input.traverse && memory.is_new))) {
    cancel();
    if (jump)
      give_velocity(grip.normal * (0.7F * body().run_speed) + world_up * std::sqrt(body().gravity * body().jump_height),
                    true);
    state_.input.jump = false;
    return;
  }

  if (is_locked(character_, "traverse")) return;
  const PlanQuery query{body(), *character_.tuning.moves, motion_, level};
  if (memory.side != 0) {
    if (!jump || !take(permitted(plan_leap_aside(query, grip, memory.side))))
      take(permitted(plan_sideways(query, grip, memory.side)));
  } else if (jump || (input.traverse && outward <= -toward_wall)) {
    take(permitted(plan_upward(query, grip)));
  }
  state_.input.jump = false;
}

bool Actor::plan_lowering() {
  if (!motion_.grounded || !allowed_input().drop) return false;
  Surroundings level = surroundings_at(motion_.position);
  const Vec3 push = unit_or(on_ground(state_.input.move), Vec3(0.0F));
  const PlanQuery query{body(), *character_.tuning.moves, motion_, level};
  if (!take(permitted(traceur::plan_lowering(query, unit_or(push, direction_of_yaw(motion_.yaw)))))) return false;
  // The stick that walked it to the edge is not a wish to let go.
  if (glm::dot(push, state_.plan.grip->normal) >= away_from_wall) state_.hang = {.push = push};
  return true;
}

}  // namespace traceur
