// The mannequin's key poses for everything but its gaits and its parkour moves.
#include "mannequin/key_poses.hpp"
#include "mannequin/motions.hpp"

namespace traceur {
namespace {

using Keys = std::vector<KeyPose>;

// A key whose two arms, and two legs, mirror each other.
KeyPose even(KeyPose key) {
  const auto twin = [](LimbKey limb) {
    if (limb.at) limb.at->x = -limb.at->x;
    return limb;
  };
  key.arm_r = twin(key.arm_l);
  key.leg_r = twin(key.leg_l);
  return key;
}

// `breath` is 1 with full lungs, and `shift` is 1 with the weight on the left foot.
KeyPose standing(float time, float breath, float shift) {
  const LimbKey arm{.forward = -4 - breath,
                    .bend = 16 + 2 * breath,
                    .out = 7 + breath,
                    .swivel = 18,
                    .turn = {0, -10, 0},
                    .shrug = -2 + 2.5F * breath};
  return {.time = time,
          .pelvis = {0.012F * shift, 0.970F, 0.015F},
          .hips = {1, -2, 1.2F * shift},
          .spine = {1.5F - 2.2F * breath, 2, -1.8F * shift},
          .head = {-1 + 1.5F * breath, 2 * shift, 0.6F * shift},
          .arm_l = arm,
          .arm_r = arm,
          .leg_l = {.at = Vec3(0.115F, 0.08F, 0.0F), .swivel = 6, .turn = {0, 8, 0}},
          .leg_r = {.at = Vec3(-0.115F, 0.08F, -0.03F), .swivel = 8, .turn = {0, 11, 0}}};
}

Keys idle() {
  return {standing(0, 0, 0), standing(1.6F, 1, 1), standing(3.8F, 0, 0.3F), standing(5.4F, 1, -1),
          standing(7.6F, 0, 0)};
}

KeyPose crouching(float time, float breath) {
  const LimbKey arm{.forward = 30, .bend = 84 + 2 * breath, .out = 20, .swivel = 22, .shrug = 2 * breath};
  return {.time = time,
          .pelvis = {0, 0.52F + 0.005F * breath, -0.19F},
          .hips = {30, -6, 0},
          .spine = {28 - 2 * breath, 6, 0},
          .head = {-42 + 2 * breath, 0, 0},
          .arm_l = arm,
          .arm_r = arm,
          .leg_l = {.at = Vec3(0.15F, 0.08F, 0.04F), .swivel = 12, .turn = {0, 12, 0}},
          .leg_r = {.at = Vec3(-0.15F, 0.133F, -0.13F), .swivel = 14, .turn = {28, 16, 0}, .toes = 28}};
}

// From the spot. It starts as the legs push off.
Keys jump() {
  return {even({.time = 0,
                .pelvis = {0, 0.95F, -0.03F},
                .hips = {22},
                .spine = {12},
                .head = {-24},
                .arm_l = {.forward = -10, .bend = 50, .out = 10},
                .leg_l = {.forward = 34, .bend = 24, .out = 2, .turn = {25}}}),
          even({.time = 0.14F,
                .pelvis = {0, 1.0F, 0},
                .hips = {6},
                .spine = {-2},
                .head = {-10},
                .arm_l = {.forward = 30, .bend = 84, .out = 12, .shrug = 5},
                .leg_l = {.forward = 8, .bend = 10, .out = 1, .turn = {48}}}),
          {.time = 0.32F,
           .pelvis = {0, 0.97F, 0},
           .hips = {6},
           .spine = {10},
           .head = {-6},
           .arm_l = {.forward = 52, .bend = 92, .out = 34, .shrug = 8},
           .arm_r = {.forward = 22, .bend = 84, .out = 42, .shrug = 8},
           .leg_l = {.forward = 68, .bend = 98, .out = 5, .turn = {20}},
           .leg_r = {.forward = 52, .bend = 90, .out = 5, .turn = {26}}},
          even({.time = 0.6F,
                .pelvis = {0, 0.98F, -0.02F},
                .hips = {6},
                .spine = {6},
                .head = {2},
                .arm_l = {.forward = 4, .bend = 44, .out = 36, .shrug = 4},
                .leg_l = {.forward = 24, .bend = 32, .out = 2, .turn = {16}}})};
}

// At a run: the left knee drives up, the legs split, and the left reaches for the ground.
Keys running_jump() {
  return {{.time = 0,
           .pelvis = {0, 0.94F, 0},
           .hips = {16, -4},
           .spine = {8, 10},
           .head = {-18, -5},
           .arm_l = {.forward = -30, .bend = 80, .out = 14},
           .arm_r = {.forward = 25, .bend = 90, .out = 4},
           .leg_l = {.forward = 60, .bend = 100, .turn = {15}},
           .leg_r = {.forward = 0, .bend = 22, .turn = {25}}},
          {.time = 0.12F,
           .pelvis = {0, 0.97F, 0},
           .hips = {8, -9},
           .spine = {2, 24},
           .head = {-8, -13},
           .arm_l = {.forward = -52, .bend = 62, .out = 22},
           .arm_r = {.forward = 55, .bend = 88, .out = 2, .shrug = 6},
           .leg_l = {.forward = 86, .bend = 105, .turn = {10}},
           .leg_r = {.forward = -20, .bend = 22, .turn = {42}}},
          {.time = 0.36F,
           .pelvis = {0, 0.97F, 0},
           .hips = {6, -8},
           .spine = {8, 18},
           .head = {-6, -9},
           .arm_l = {.forward = -36, .bend = 52, .out = 38},
           .arm_r = {.forward = 46, .bend = 66, .out = 20, .shrug = 6},
           .leg_l = {.forward = 68, .bend = 68, .turn = {6}},
           .leg_r = {.forward = -8, .bend = 82, .turn = {34}}},
          {.time = 0.6F,
           .pelvis = {0, 0.97F, 0},
           .hips = {6, -4},
           .spine = {6, 10},
           .head = {0, -5},
           .arm_l = {.forward = -22, .bend = 60, .out = 30},
           .arm_r = {.forward = 20, .bend = 70, .out = 22},
           .leg_l = {.forward = 36, .bend = 28, .turn = {8}},
           .leg_r = {.forward = 12, .bend = 88, .turn = {26}}}};
}

// The arms circle for balance, and the legs tread. `beat` is the share of the loop.
KeyPose falling(float beat) {
  const float swing = cos_degrees(360 * beat);
  const float lift = sin_degrees(360 * beat);
  const auto arm = [&](float side) {
    return LimbKey{
        .forward = 58 + 24 * side * swing, .bend = 48 + 10 * side * lift, .out = 50 + 10 * side * lift, .shrug = 10};
  };
  const auto leg = [&](float side) {
    return LimbKey{.forward = 40 - 16 * side * swing, .bend = 56 + 18 * side * lift, .out = 5, .turn = {18}};
  };
  return {.time = 1.1F * beat,
          .pelvis = {0, 0.96F, -0.02F},
          .hips = {6},
          .spine = {8, -4 * swing},
          .head = {8},
          .arm_l = arm(1),
          .arm_r = arm(-1),
          .leg_l = leg(1),
          .leg_r = leg(-1)};
}

Keys fall() {
  Keys keys;
  for (int i = 0; i <= 8; ++i) keys.push_back(falling(static_cast<float>(i) / 8));
  return keys;
}

// The knees give, and the body sinks onto them and keels over to lie curled on its right side, close round the root.
Keys collapse() {
  const LimbKey limp{.forward = 16, .bend = 22, .out = 10};
  return {standing(0, 0, 0),
          even({.time = 0.25F,
                .pelvis = {0, 0.8F, -0.02F},
                .hips = {4},
                .spine = {18},
                .head = {22},
                .arm_l = limp,
                .leg_l = {.at = Vec3(0.115F, 0.1F, -0.02F), .turn = {10, 8}, .toes = 10}}),
          even({.time = 0.55F,
                .pelvis = {0.03F, 0.48F, -0.06F},
                .hips = {8, 0, 6},
                .spine = {26},
                .head = {30},
                .arm_l = {.forward = 34, .bend = 26, .out = 14},
                .leg_l = {.at = Vec3(0.115F, 0.17F, -0.2F), .turn = {68, 4}, .toes = 55}}),
          {.time = 0.8F,
           .pelvis = {0.04F, 0.29F, -0.16F},
           .hips = {14, 0, 42},
           .spine = {30, 0, 6},
           .head = {20, 0, -10},
           .arm_l = {.forward = 40, .bend = 40, .out = 0},
           .arm_r = {.forward = 62, .bend = 60, .out = 0, .hunch = 15},
           .leg_l = {.at = Vec3(0.3F, 0.16F, -0.16F), .turn = {60, 10, 20}},
           .leg_r = {.at = Vec3(0.2F, 0.15F, -0.2F), .turn = {50, -20, -40}}},
          {.time = 1.05F,
           .pelvis = {0.1F, 0.185F, -0.2F},
           .hips = {0, 18, 80},
           .spine = {38, 0, 0},
           .head = {18, 0, 14},
           .arm_l = {.forward = 42, .bend = 60, .out = -30},
           .arm_r = {.forward = 78, .bend = 70, .out = 0, .hunch = 25},
           .leg_l = {.forward = 58, .bend = 100, .out = -5, .turn = {30}},
           .leg_r = {.forward = 78, .bend = 112, .out = -6, .turn = {30}}},
          {.time = 1.4F,
           .pelvis = {0.1F, 0.18F, -0.2F},
           .hips = {0, 18, 82},
           .spine = {40, 0, 0},
           .head = {20, 0, 34},
           .arm_l = {.forward = 46, .bend = 50, .out = -36},
           .arm_r = {.forward = 84, .bend = 62, .out = 0, .hunch = 30},
           .leg_l = {.forward = 54, .bend = 96, .out = -7, .turn = {32}},
           .leg_r = {.forward = 76, .bend = 110, .out = -6, .turn = {32}}}};
}

// What follows are layers: each is added to the pose by as much as it differs from the rest pose.

// In the ACCAD captures the trunk leans 33 degrees into a start and into a cut, and 10 back from a stop, with the hips
// 0.1 to 0.16 m down. The gait has a part of that already.
KeyPose start() { return {.pelvis = {0, 0.9F, 0.05F}, .hips = {19}, .spine = {9}, .head = {-18}}; }

KeyPose stop() {
  return even({.pelvis = {0, 0.86F, -0.02F},
               .hips = {-16},
               .spine = {5},
               .head = {7},
               .arm_l = {.forward = 22, .bend = 20, .out = 20}});
}

KeyPose bank_left() {
  return {.pelvis = {0.05F, 0.915F, 0}, .hips = {0, 0, -21}, .spine = {0, 4, -4}, .head = {0, 8, 15}};
}

// The hips lag behind a turn on the spot. This has the chest and the head lead it.
KeyPose turn_left() {
  return even({.pelvis = {0, 0.96F, 0}, .spine = {2, 22}, .head = {0, 30}, .arm_l = {.bend = 14, .out = 7}});
}

Keys gather() {
  const auto down = [](float time, float height, float arms) {
    return even({.time = time,
                 .pelvis = {0, height, -0.04F},
                 .hips = {15},
                 .spine = {7},
                 .head = {-16},
                 .arm_l = {.forward = arms, .bend = 18, .out = 4}});
  };
  return {{}, down(0.06F, 0.87F, -20), down(0.1F, 0.92F, -12)};
}

Keys land() {
  return {{},
          even({.time = 0.1F,
                .pelvis = {0, 0.74F, -0.07F},
                .hips = {16},
                .spine = {12},
                .head = {-12},
                .arm_l = {.forward = 26, .bend = 24, .out = 10}}),
          even({.time = 0.22F,
                .pelvis = {0, 0.81F, -0.05F},
                .hips = {14},
                .spine = {12},
                .head = {-14},
                .arm_l = {.forward = 28, .bend = 26, .out = 8}}),
          {.time = 0.55F}};
}

Keys hard_land() {
  const auto down = [](float time, float height, float head) {
    return KeyPose{.time = time,
                   .pelvis = {0, height, -0.17F},
                   .hips = {36},
                   .spine = {32},
                   .head = {head},
                   .arm_l = {.forward = 38, .bend = 30, .out = 24},
                   .arm_r = {.forward = 76, .bend = 4, .out = -2, .hunch = 14}};
  };
  return {{}, down(0.11F, 0.44F, -10), down(0.3F, 0.41F, -4), down(0.55F, 0.46F, -38), {.time = 1.25F}};
}

}  // namespace

void add_posture_clips(const Skeleton& skeleton, std::vector<Clip>& clips) {
  const auto add = [&](Name name, const Keys& keys, bool loops = false) {
    clips.push_back(bake_clip(skeleton, name, keys, loops));
  };
  const auto add_pair = [&](Name left, Name right, const Keys& keys) {
    add(left, keys);
    clips.push_back(mirrored(clips.back(), right));
  };
  add("idle", idle(), true);
  add("crouch_idle", {crouching(0, 0), crouching(1.3F, 1), crouching(3, 0)}, true);
  add("jump", jump());
  add_pair("jump_left", "jump_right", running_jump());
  add("fall", fall(), true);
  add("dead", collapse());
  add("start", {start()});
  add("stop", {stop()});
  add_pair("bank_left", "bank_right", {bank_left()});
  add_pair("turn_left", "turn_right", {turn_left()});
  add("gather", gather());
  add("land", land());
  add("hard_land", hard_land());
}

}  // namespace traceur
