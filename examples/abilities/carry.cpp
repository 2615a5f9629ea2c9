// Picks a box up, carries it in both hands through whatever the hero does, and puts it down.
#include "game.hpp"

namespace abilities {
namespace {

constexpr double half = 0.17;
// Of the box's middle, from the feet.
constexpr Point held{0, 1.12, 0.34};

void take_or_leave(Game& game, Pad& pad, Point /*start*/) {
  Progress& progress = game.progress();
  const MotionState motion = game.view().motion;
  if (!pad.use || (progress.carrying == 0 && glm::distance(motion.position, progress.box_place) > 1.5)) return;
  progress.carrying ^= 1U;
  progress.box_place = motion.position + Point(direction_of_yaw(motion.yaw) * 0.6F) + Point(0, half, 0);
  const auto weight = static_cast<float>(progress.carrying);
  must(game.world.play_layer(game.hero, 0, {.clip = "carry", .mask = arms, .weight = weight, .loops = true}));
  for (const auto& [limb, side] : {std::pair(Limb::hand_l, 1.0F), {Limb::hand_r, -1.0F}}) {
    const LimbTarget palm{held + Point(side * half, 0, 0), left_axis * side, weight, 0, forward_axis};
    must(game.world.set_ik_target(game.hero, limb, {palm, {}, true}));
  }
}

// A vault needs one hand, so the box goes with the other.
void show_box(Game& game, Point /*start*/) {
  const Pose& pose = *game.view().pose;
  const bool in_left = game.view().plan == nullptr || !pose.contact(Limb::hand_l).planted;
  const Transform& hand = pose.joints[in_left ? Bone::hand_l : Bone::hand_r];
  const Vec3 middle = hand.position + hand.rotation * Vec3(in_left ? -0.2F : 0.2F, -0.05F, 0);
  game.box = game.progress().carrying != 0 ? BodyPlacement{pose.origin + Point(middle), hand.rotation}
                                           : BodyPlacement{game.progress().box_place};
}

}  // namespace

const Ability carry{
    .name = "carrying a box",
    .set_up =
        [](Game& game, Point start) {
          game.clips.push_back(arms_clip("carry", 15, 70, 0));
          game.progress().box_place = start + Point(0, half, 0.8);
          game.add_box(start, {{-8, -6, 6}, {8, 0, 30}});
          game.add_box(start, {{-3, 0, 9}, {3, 1, 9.5}});
        },
    .update = take_or_leave,
    .sync = show_box,
    .demo =
        [](int tick) {
          return Pad{.input = {.move = {0, tick > 20 && tick < 240 ? 1 : 0}, .traverse = true, .jump = tick == 60},
                     .jump_held = true,
                     .use = tick == 1 || tick == 280};
        }};

}  // namespace abilities
