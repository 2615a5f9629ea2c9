// Puts a character somewhere, outside its mode's step: at a free place, out of the level, or aside.
#include "motion/placement.hpp"
#include "movement/context.hpp"

namespace traceur {

void MovementContext::clear_of_level(float ignored_depth) {
  Surroundings& here = level();
  Mover moved(body(), here, motion(), character.shape);
  const Vec3 before = moved.feet;
  // The change may be anywhere, so one who is merely close to the level stays where it is.
  const std::optional<Hit> overlap = here.deepest(shifted(character.shape, before));
  if ((overlap && overlap->depth >= ignored_depth && !moved.push_clear()) || is_sealed_in(moved, here)) {
    escape();
  } else if (moved.feet != before) {
    moved.store(motion());
  }
}

void MovementContext::escape() {
  TrackedLevel here = surroundings_at(motion().position);
  Result<MotionState> place =
      place_character(body(), motion().position, motion().yaw, body().step_height, here, middle_of(character));
  if (const Plan* planned = status().plan; !place && planned != nullptr)
    place = find_place(planned->origin, motion().yaw, body().step_height);
  abandon();
  character.shape = upright_capsule(body(), motion().crouched);
  note(place ? Diagnostic::escaped : Diagnostic::trapped);
  if (!place) return;
  stand_at(*place);
  raise_teleport();
}

void MovementContext::raise_teleport() {
  raise(EventKind::teleport);
  world.listener.teleported(*this);
}

Result<MotionState> MovementContext::find_place(Point position, float yaw, float drop) const {
  TrackedLevel here = surroundings_at(position);
  const Result<MotionState> place = place_character(body(), position, yaw, drop, here);
  if (place) note_if_moved(position, *place);
  return place;
}

void MovementContext::note_if_moved(Point asked, const MotionState& place) const {
  const Vec3 way(place.position - asked);
  if (glm::length(flat(way)) > body().radius || way.y > body().height / 2) {
    workspace.diagnostics.note(Diagnostic::misplaced, character.id.index, asked);
  }
}

void MovementContext::stand_at(const MotionState& place) {
  motion() = place;
  world.listener.placed(character);
  character.riding = {.placed_in = BodyMotions::stamp_of(world.scene, place.position, body().height)};
  character.shape = upright_capsule(body(), false);
  character.lost = false;
}

bool MovementContext::try_tuning(const Tuning& next) {
  TrackedLevel here = surroundings_at(motion().position);
  Mover moved(next.controller, here, motion(), character.shape);
  const Vec3 before = moved.feet;
  if (!moved.reshape(upright_capsule(next.controller, motion().crouched))) return false;
  if (moved.feet != before) moved.store(motion());
  character.shape = moved.shape;
  character.tuning = next;
  character.next_tuning.reset();
  return true;
}

void MovementContext::slide_to(Point position) {
  TrackedLevel here = surroundings_at(motion().position);
  Mover moved(body(), here, here.to_local(motion().position), character.shape);
  moved.glide(here.to_local(position) - moved.feet);
  moved.store(motion());
}

void MovementContext::look_for_ground(bool was_grounded) {
  TrackedLevel here = surroundings_at(motion().position);
  // The game's path may cut through steps, or pass over them.
  const float margin = was_grounded ? body().step_height : body().radius / 6;
  Mover probe(body(), here, here.to_local(motion().position) + world_up * margin, character.shape);
  const bool takes_off = motion().velocity.y > glm::length(flat(motion().velocity)) * probe.steepest_grade() + skin;
  const Point position = motion().position;
  if (!takes_off) probe.settle(2 * margin);
  probe.store(motion());
  motion().position = position;
}

void MovementContext::step_aside(Vec3 way) {
  TrackedLevel here = surroundings_at(motion().position);
  Mover moved(body(), here, motion(), character.shape);
  if (moved.footing) {
    moved.walk(way);
  } else {
    moved.glide(way);
  }
  moved.store(motion());
}

}  // namespace traceur
