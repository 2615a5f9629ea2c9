#include "traceur/timeline/root_motion.hpp"

#include "traceur/timeline/curves.hpp"

namespace traceur {

Capsule shape_for(const Montage& montage, const ControllerSettings& body, const RootStep& step) {
  Capsule shape = tuck_at(montage, step.time, upright_capsule(body, step.crouched), body.height / montage.body_height);
  // On the ground it is the shape that bears the root, so it must reach down to the root.
  if (!step.airborne) (shape.a.y <= shape.b.y ? shape.a.y : shape.b.y) = skin + shape.radius;
  const Vec3 forward = direction_of_yaw(step.yaw);
  return {from_frame(forward, shape.a), from_frame(forward, shape.b), shape.radius};
}

bool take_step(const Montage& montage, const ControllerSettings& body, const RootStep& step, Mover& mover) {
  const Capsule shape = shape_for(montage, body, step);
  const bool reshaped = mover.reshape(shape);
  if (step.airborne) {
    mover.footing.reset();
    mover.glide(step.goal - mover.feet);
  } else {
    if (!mover.footing) mover.settle(body.step_height + skin);
    mover.walk(flat(step.goal - mover.feet));
  }
  return reshaped || mover.reshape(shape);
}

float shortfall(const RootStep& step, const Mover& mover) {
  const Vec3 missed = step.goal - mover.feet;
  return glm::length(step.airborne ? missed : flat(missed));
}

bool unfold(const ControllerSettings& body, Mover& mover, MotionState& state) {
  for (const bool crouched : {false, true}) {
    Mover unfolded = mover;
    // Being pushed further than this would be seen as a jump.
    if (!unfolded.reshape(upright_capsule(body, crouched)) ||
        glm::distance(unfolded.feet, mover.feet) > 1.2F * body.radius) {
      continue;
    }
    unfolded.settle(10 * skin);
    mover = unfolded;
    state.crouched = crouched;
    return true;
  }
  return false;
}

}  // namespace traceur
