// The hand takes the handle of a door, and keeps it as the hero pushes the door open.
#include "game.hpp"

namespace abilities {
namespace {

// From the lane's start; and in the door's own frame.
constexpr Point hinge{0.5, 0, 3};
constexpr Point handle{-0.85, 1.05, -0.06};
// Seconds.
constexpr float reaching = 0.4F;
constexpr float letting_go = 1.3F;

BodyPlacement door_at(Game& game, Point start) {
  return {start + hinge, about(world_up, 95 * ease(ramp(game.progress().door_time, reaching, 2.2F)))};
}

void push_open(Game& game, Pad& pad, Point start) {
  float& time = game.progress().door_time;
  const BodyPlacement leaf = door_at(game, start);
  const Vec3 to_handle(leaf.position + glm::dquat(leaf.rotation) * handle - game.view().motion.position);
  if (time == 0 && !(pad.use && glm::length(flat(to_handle)) < 1)) return;
  time += game.world.tick_seconds();
  const float weight = time < letting_go ? 1 : 0;
  must(game.world.set_ik_target(game.hero, Limb::hand_r, {{handle, -forward_axis, weight, 1, left_axis}, game.door}));
  if (weight > 0) {
    // It keeps the handle at a forearm's length, in front of its right shoulder.
    const Vec3 way = to_handle - leaf.rotation * Vec3(-0.2F, 0, 0.36F);
    const Vec3 facing = leaf.rotation * forward_axis;
    pad.input = {.move = Vec2(way.x, way.z) * 8.0F, .face = {facing.x, facing.z}, .gait = Gait::walk};
  }
  must(game.scene.move_body(game.door, door_at(game, start)));
}

}  // namespace

const Ability door{
    .name = "a door",
    .set_up =
        [](Game& game, Point start) {
          game.add_box(start, {{-8, 0, 2.95}, {-0.52, 2.4, 3.05}});
          game.add_box(start, {{0.52, 0, 2.95}, {8, 2.4, 3.05}});
          game.door =
              game.add_box({}, {{-1, 0.02, -0.02}, {0, 2.1, 0.02}}, 0, {.placement = BodyPlacement{start + hinge}});
        },
    .update = push_open,
    .sync = [](Game& game, Point start) { must(game.scene.move_body(game.door, door_at(game, start))); },
    .demo =
        [](int tick) {
          return Pad{.input = {.move = {0, tick < 95 || (tick > 200 && tick < 270) ? 1 : 0}, .gait = Gait::walk},
                     .use = tick == 100};
        }};

}  // namespace abilities
