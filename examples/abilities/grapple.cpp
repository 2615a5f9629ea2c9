// A rope that catches whatever is up ahead, to swing on until `jump`.
#include <traceur/collision/long_ray.hpp>

#include "game.hpp"

namespace abilities {
namespace {

struct Rope {
  Point anchor;
  double length;
};

Point hands_of(const MotionState& motion) { return motion.position + Point(0, 1.9, 0); }

MovementMode swing_mode() {
  MovementMode mode{.name = "swing", .flags = {.riding = ModeFlags::Riding::none}, .memory = sizeof(Rope)};
  mode.step = [](ModeCall& call) {
    const Rope& rope = call.memory<Rope>();
    const Vec3 out(hands_of(call.motion()) - rope.anchor);
    const Vec3 free =
        out + (call.motion().velocity - world_up * (call.body().gravity * call.seconds())) * call.seconds();
    call.motion().velocity = (at_most(free, static_cast<float>(rope.length)) - out) / call.seconds();
    call.move_and_slide();
    if (call.input().jump || call.motion().grounded) call.leave();
  };
  mode.pose = [](const ModeCall& call, ModePose& pose) {
    const Vec3 up = glm::normalize(Vec3(call.memory<Rope>().anchor - hands_of(call.motion())));
    const Vec3 left = glm::cross(world_up, direction_of_yaw(call.motion().yaw));
    const Point grip = call.motion().position + Point(world_up + up * 0.95F);
    pose.clip = "dangle";
    pose.tilt = between(world_up, up);
    pose.target(Limb::hand_l) = {grip + Point(up * 0.1F), left, 1, 1};
    pose.target(Limb::hand_r) = {grip, -left, 1, 1};
  };
  return mode;
}

void fire(Game& game, Pad& pad, Point /*start*/) {
  const MotionState motion = game.view().motion;
  if (!pad.grapple || motion.grounded) return;
  const Point hands = hands_of(motion);
  const auto hit = first_hit(game.scene, {}, hands, hands + Point(direction_of_yaw(motion.yaw) + world_up) * 8.0);
  if (!hit || !game.world.enter_mode(game.hero, "swing")) return;
  new (game.world.mode_memory(game.hero, "swing").data()) Rope{hit->point, glm::distance(hit->point, hands)};
}

}  // namespace

const Ability grapple{.name = "grappling swing",
                      .set_up =
                          [](Game& game, Point start) {
                            game.add_box(start, {{-3, 7.5, 8}, {3, 8, 15}});
                            game.add_box(start, {{-8, -6, 16}, {8, -0.5, 35}});
                            must(game.world.add_mode(swing_mode()));
                          },
                      .update = fire,
                      .demo =
                          [](int tick) {
                            return Pad{.input = {.move = {0, tick < 230 ? 1 : 0}, .jump = tick == 92 || tick == 190},
                                       .jump_held = true,
                                       .grapple = tick == 108};
                          }};

}  // namespace abilities
