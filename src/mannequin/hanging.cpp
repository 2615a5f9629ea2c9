// The mannequin's key poses for hanging. The edge is 1.92 above the root and 0.34 ahead of it. Each move is made twice:
// braced, with the feet on the wall, and free.
#include <string>

#include "mannequin/motions.hpp"
#include "mannequin/move_keys.hpp"

namespace traceur {
namespace {

using namespace move_keys;

// How a pose differs from hanging at rest, in metres.
struct Effort {
  /// The arms pull the body up and in.
  float pull = 0;
  /// The hips swing to the left.
  float swing = 0;
  /// Along the edge from their places at rest, and off the wall: left, then right.
  Vec2 hand_l{0.0F};
  Vec2 hand_r{0.0F};
  Vec2 foot_l{0.0F};
  Vec2 foot_r{0.0F};
};

KeyPose hanging(float time, bool braced, const Effort& effort = {}) {
  const auto gripping = [&](float side, Vec2 moved) {
    return hand(0.21F * side + moved.x, 1.955F + 0.7F * moved.y, 0.3F - moved.y, -20, 40 + 60 * effort.pull,
                14 - 40 * effort.pull);
  };
  const auto on_wall = [](float side, Vec2 moved) {
    return foot(0.16F * side + moved.x, 0.5F, 0.17F - moved.y, -45, 24);
  };
  // Free legs trail behind the swing of the hips.
  const auto dangling = [&](float side, Vec2 moved) {
    return foot(0.09F * side + 0.4F * moved.x + 1.6F * effort.swing, 0.07F + 0.02F * side + effort.pull + moved.y,
                0.16F + 0.06F * side - moved.y, 45);
  };
  const float roll = 110 * effort.swing;
  if (braced) {
    return {time,
            {effort.swing, 1.03F + effort.pull, -0.2F + 0.4F * effort.pull},
            {20, 0, roll},
            {2},
            {-38, 160 * effort.swing, 0},
            gripping(1, effort.hand_l),
            gripping(-1, effort.hand_r),
            on_wall(1, effort.foot_l),
            on_wall(-1, effort.foot_r)};
  }
  return {time,
          {effort.swing, 0.9F + effort.pull, 0.13F - 0.4F * effort.pull},
          {0, 0, roll},
          {-6},
          {-18, 160 * effort.swing, 0},
          gripping(1, effort.hand_l),
          gripping(-1, effort.hand_r),
          dangling(1, effort.foot_l),
          dangling(-1, effort.foot_r)};
}

// Arms first; then the weight comes on them, and the legs swing in.
Keys catch_edge(bool braced) {
  KeyPose reaching =
      hanging(0, braced,
              {.pull = 0.06F, .hand_l = {0, 0.06F}, .hand_r = {0, 0.06F}, .foot_l = {0, 0.3F}, .foot_r = {0, 0.15F}});
  reaching.pelvis.z = 0;
  reaching.hips.pitch = 6;
  reaching.leg_l = foot(0.1F, 0.24F, -0.2F, 45);
  KeyPose sinking = hanging(0.3F, braced, {.pull = -0.02F});
  for (LimbKey* leg : {&sinking.leg_l, &sinking.leg_r}) {
    if (!braced) *leg->at += Vec3(0, 0.06F, 0.3F);
  }
  return {reaching, hanging(0.16F, braced, {.pull = 0.1F, .foot_l = {0, 0.16F}, .foot_r = {0, 0.06F}}), sinking,
          hanging(0.5F, braced)};
}

// The left hand and foot reach out, the body follows, and the right ones close up.
Keys shimmy(bool braced) {
  return {hanging(0, braced),
          hanging(0.1F, braced, {0.06F, -0.02F, {0.16F, 0.07F}, {-0.05F, 0}, {0.08F, 0.08F}, {-0.05F, 0}}),
          hanging(0.22F, braced, {0.1F, 0, {0.21F, 0}, {-0.19F, 0}, {0.2F, 0}, {-0.19F, 0}}),
          hanging(0.34F, braced, {0.06F, 0.04F, {0.07F, 0}, {-0.14F, 0.07F}, {0.07F, 0}, {-0.14F, 0.08F}}),
          hanging(0.46F, braced)};
}

Keys turn_corner(bool braced) {
  return {hanging(0, braced), hanging(0.12F, braced, {0.1F, 0, {0, 0.07F}, {-0.06F, 0}, {0.02F, 0.12F}, {-0.06F, 0}}),
          hanging(0.35F, braced, {0.16F, 0.02F, {-0.2F, 0}, {0, 0.1F}, {0.02F, 0.14F}, {-0.02F, 0.14F}}),
          hanging(0.56F, braced, {0.1F, 0.03F, {-0.08F, 0.08F}, {0.06F, 0}, {0.06F, 0}, {-0.02F, 0.1F}}),
          hanging(0.7F, braced)};
}

// A dip, a heave that ends with the hands at the chest, and a reach.
Keys leap_to_hold(bool braced) {
  KeyPose heaving = hanging(0.28F, braced, {.foot_l = {0, 0.05F}, .foot_r = {0, 0.05F}});
  heaving.pelvis = {0, 0.96F, -0.08F};
  heaving.hips.pitch = 8;
  heaving.arm_l = hand(0.24F, 1.52F, 0.27F, -20, 35);
  heaving.arm_r = other_side(heaving.arm_l);
  heaving.leg_l = foot(0.14F, 0.16F, 0.1F, 10, 10);
  heaving.leg_r = foot(-0.14F, 0.2F, 0.1F, 10, 10);
  KeyPose flying = at(0.42F, heaving);
  flying.arm_l = hand(0.28F, 1.9F, 0.2F, -60, 25, 12);
  flying.arm_r = hand(-0.2F, 1.84F, 0.2F, -60, 25, 12);
  flying.leg_l = foot(0.2F, 0.36F, -0.04F, 20, 20);
  flying.leg_r = foot(-0.14F, 0.2F, -0.12F, 40, 10);
  return {hanging(0, braced),
          hanging(0.15F, braced, {.pull = -0.03F, .swing = -0.03F}),
          heaving,
          flying,
          hanging(0.56F, braced, {.pull = 0.03F, .foot_l = {0, 0.08F}, .foot_r = {0, 0.14F}}),
          hanging(0.7F, braced, {.pull = -0.02F, .swing = 0.03F}),
          hanging(0.86F, braced)};
}

// It turns its back to the drop as it crouches, takes its weight on its hands, and lets itself down.
Keys lower_into_hang(bool braced) {
  const Keys climbing = pressing_up(0);
  const LimbKey reaching = hand(0.25F, 0.3F, 0.1F, 40, 15);
  return {{0, {0, 0.95F, 0}, {4}, {2}, {10}, swing(0, 20), swing(0, 20), foot(0.11F, 0.08F, 0), foot(-0.11F, 0.08F, 0)},
          {0.17F,
           {0, 0.84F, -0.02F},
           {16},
           {10},
           {10},
           swing(15, 40, 25),
           swing(10, 40, 25),
           foot(0.12F, 0.17F, 0, 15),
           foot(-0.12F, 0.1F, 0, 8)},
          {0.36F,
           {0, 0.5F, -0.14F},
           {42},
           {26},
           {-20},
           reaching,
           other_side(reaching),
           foot(0.14F, 0.14F, -0.2F, 35, 15),
           foot(-0.15F, 0.08F, -0.12F, 0, 20)},
          at(0.56F, climbing[2]),
          at(0.66F, climbing[1]),
          at(0.78F, climbing[0]),
          at(0.94F, pulling(1.2F, 1.0F)),
          hanging(1.16F, braced, {.pull = 0.02F}),
          hanging(1.3F, braced)};
}

Keys pull_up() { return {hanging(0, true), at(0.36F, pulling(1.2F, 1.14F))}; }

// From both hands, straight overhead. It is for a game's modes: a rope, a bar or a zip line.
Keys dangle() {
  const auto key = [](float time, float sway) -> KeyPose {
    const LimbKey holding = hand(0.15F, 1.93F, 0.03F, -90, 50, 14);
    return {time,
            {0, 0.93F, -0.01F},
            {-3 + 1.5F * sway},
            {-3},
            {-4},
            holding,
            other_side(holding),
            {.forward = 26 + 5 * sway, .bend = 48 + 6 * sway, .out = 2, .turn = {28}},
            {.forward = 14 - 5 * sway, .bend = 36 - 6 * sway, .out = 2, .turn = {32}}};
  };
  return {key(0, -1), key(0.9F, 1), key(1.8F, -1)};
}

}  // namespace

void add_hanging_clips(const Skeleton& skeleton, std::vector<Clip>& clips) {
  const std::pair<std::string, Keys (*)(bool)> moves[] = {{"hang", catch_edge},
                                                          {"hang_down", lower_into_hang},
                                                          {"shimmy", shimmy},
                                                          {"hang_corner", turn_corner},
                                                          {"hang_leap", leap_to_hold}};
  for (const auto& [name, keys] : moves) {
    clips.push_back(bake_clip(skeleton, Name(name), keys(true)));
    clips.push_back(bake_clip(skeleton, Name(name + "_free"), keys(false)));
  }
  clips.push_back(bake_clip(skeleton, "hang_climb", pull_up() + pressing_up(0.34F)));
  clips.push_back(bake_clip(skeleton, "hang_vault", pull_up() + crossing_wall(0.1F)));
  clips.push_back(bake_clip(skeleton, "dangle", dangle(), true));
}

}  // namespace traceur
