// Movement modes such as a game might write.
#pragma once

#include "traceur/movement/mode.hpp"

namespace traceur::testing {

struct Visits {
  int entered = 0;
  int left = 0;
  int interrupted = 0;
};

/// While `crouch` is held it rolls forward as a ball, which fits where no crouch does, for `roll_seconds`.
/// `visits` may be null.
inline MovementMode ball_mode(Visits* visits) {
  constexpr float roll_seconds = 1.5F;
  MovementMode mode{.name = "ball", .memory = sizeof(float), .user = visits};
  mode.rule = [](ModeCall& call) {
    if (call.input().crouch && call.motion().grounded) call.enter();
  };
  mode.enter = [](ModeCall& call) {
    if (call.user() != nullptr) ++static_cast<Visits*>(call.user())->entered;
    Mover mover = call.mover();
    const Capsule own = upright_capsule(call.body(), false);
    if (mover.reshape({own.a, own.a, own.radius})) call.apply(mover);
  };
  mode.step = [](ModeCall& call) {
    MotionState& motion = call.motion();
    if (call.input().move != Vec2(0.0F)) motion.yaw = yaw_of(on_ground(call.input().move));
    motion.velocity =
        direction_of_yaw(motion.yaw) * 4.0F + world_up * (motion.velocity.y - call.body().gravity * call.seconds());
    if (!call.move_and_slide().contacts.empty()) motion.yaw += 100;
    call.memory<float>() += call.seconds();
    if (call.seconds_in_mode() > roll_seconds) call.leave();
  };
  mode.leave = [](ModeCall& call, bool interrupted) {
    if (call.user() == nullptr) return;
    ++static_cast<Visits*>(call.user())->left;
    static_cast<Visits*>(call.user())->interrupted += interrupted ? 1 : 0;
  };
  return mode;
}

/// With `traverse` held it floats off any brink at 5 m/s, level, until there is a floor under it. It offers one link,
/// along +Z from `start`.
inline MovementMode glide_mode(Point* start) {
  MovementMode mode{.name = "glide", .user = start};
  mode.rule = [](ModeCall& call) {
    if (call.input().traverse && !call.motion().grounded && !call.motion().jumping) call.enter();
  };
  mode.step = [](ModeCall& call) {
    call.motion().velocity = direction_of_yaw(call.motion().yaw) * 5.0F;
    const bool is_blocked = !call.move_and_slide().contacts.empty();
    Surroundings& level = call.level();
    if (is_blocked || level.ray(level.to_local(call.motion().position), Vec3(0, -2, 0))) call.leave();
  };
  mode.links = [](LinkSearch& search) { search.offer({.from = *static_cast<Point*>(search.user), .traverse = true}); };
  return mode;
}

}  // namespace traceur::testing
