// The mannequin's key poses on paths. Their times match the montages of the same names. Hands and feet need only come
// near the wall and the rungs: IK does the rest.
#include <algorithm>
#include <string>

#include "mannequin/key_poses.hpp"
#include "mannequin/motions.hpp"

namespace traceur {
namespace {

using Keys = std::vector<KeyPose>;

// Enough that a planted foot passes under the body at an even speed.
constexpr int keys_per_cycle = 16;

template <typename Key>
Keys cycle(float length, const Key& key_at) {
  Keys keys;
  for (int i = 0; i <= keys_per_cycle; ++i) {
    keys.push_back(key_at(static_cast<float>(i % keys_per_cycle) / keys_per_cycle));
    keys.back().time = length * static_cast<float>(i) / keys_per_cycle;
  }
  return keys;
}

// A limb that goes one stride to the left in the first half of `phase`, and stays put in the second.
struct Step {
  Step(float phase, float stride) {
    const float share = std::min(2 * wrap_phase(phase), 1.0F);
    left = stride * (ease(share) - wrap_phase(phase));
    arc = 4 * share * (1 - share);
  }
  /// From where it is, under the body, as it lifts.
  float left;
  /// From 0 up to 1 in the middle of the swing.
  float arc;
};

// To the left: the left foot reaches out, and then the right one closes up to it. `depth` is the ankles' place.
void side_step(float phase, float stride, float depth, KeyPose& key) {
  const Step lead(phase, stride);
  const Step trail(phase + 0.5F, stride);
  constexpr float closed = 0.085F;
  key.leg_l = {
      .at = Vec3(closed + lead.left, 0.08F + 0.055F * lead.arc, depth), .swivel = 30, .turn = {8 * lead.arc, 32, 0}};
  key.leg_r = {.at = Vec3(trail.left - closed - stride / 2, 0.08F + 0.05F * trail.arc, depth),
               .swivel = 16,
               .turn = {12 * trail.arc, 14, 0}};
}

// Flat against the wall, with the arms spread along it and the eyes on the shelf ahead.
KeyPose on_ledge(float phase) {
  const auto [sine, cosine] = sine_cosine(360 * phase);
  KeyPose key{
      .pelvis = {-0.025F * sine, 0.915F + 0.025F * cosine, -0.03F},
      .hips = {-1, 3, 2.5F * sine},
      .spine = {-1, 3, -5 - 3.5F * sine},
      .head = {14, 58, 4 + sine},
      .arm_l = {.forward = -14, .bend = 24 + 5 * cosine, .out = 58 + 4 * sine, .hunch = -8},
      .arm_r = {.forward = -14, .bend = 26 - 4 * sine, .out = 30 - 4 * sine - 3 * cosine, .shrug = 3, .hunch = -8}};
  side_step(phase, 0.6F, -0.075F, key);
  return key;
}

// Chest to one wall and back to the other. Each hand pushes while the opposite foot bears.
KeyPose in_gap(float phase) {
  const auto [sine, cosine] = sine_cosine(360 * phase);
  constexpr float stride = 0.5F;
  const Step lead(phase + 0.5F, stride);
  const Step trail(phase, stride);
  KeyPose key{.pelvis = {-0.02F * sine, 0.92F + 0.018F * cosine, -0.04F},
              .hips = {0, 6, 2 * sine},
              .spine = {0, 2 - 4 * cosine, -5 - 3 * sine},
              .head = {2, 68 + 3 * cosine, 3},
              .arm_l = {.at = Vec3(0.36F + lead.left, 1.44F + 0.03F * lead.arc, 0.2F), .shrug = 4},
              .arm_r = {.at = Vec3(-0.48F + trail.left, 1.33F + 0.03F * trail.arc, 0.2F), .shrug = 2}};
  side_step(phase, stride, -0.07F, key);
  return key;
}

// Only the upper body of these is used, over legs that walk.
KeyPose walking(float time, float lean, float look, float arms_out) {
  const LimbKey arm{.forward = 6, .bend = 28, .out = arms_out, .swivel = 15};
  return {.time = time, .spine = {lean, 0.1F * look, 0}, .head = {6 - lean, look, 0}, .arm_l = arm, .arm_r = arm};
}

// The head keeps to the way ahead while the body turns under it.
Keys turning_sideways() { return {walking(0, 6, 0, 10), walking(0.22F, 0, 36, 16), walking(0.45F, -1, 58, 18)}; }
Keys turning_ahead() { return {walking(0, -1, 58, 16), walking(0.25F, 3, 34, 13), walking(0.45F, 6, 0, 10)}; }

// Going up, from the left foot's leaving its rung. The hips swing over the foot that bears, and the shoulder of the
// reaching hand rises. `look` is the head's pitch.
KeyPose climbing(float phase, float look, float glance) {
  const auto [sine, cosine] = sine_cosine(360 * phase);
  const auto hand = [](float left, float reach) {
    return LimbKey{.at = Vec3(0.19F * left, 1.56F + 0.15F * reach, 0.31F), .swivel = 25, .shrug = 5 + 7 * reach};
  };
  const auto foot = [](float left, float lift) {
    return LimbKey{.at = Vec3(0.11F * left, 0.24F + 0.15F * lift, 0.2F), .swivel = 25};
  };
  return {.pelvis = {-0.03F * sine, 0.915F, -0.06F},
          .hips = {8, 4 * cosine, -5 * cosine},
          .spine = {0, -7 * cosine, 9 * cosine - 2 * sine},
          .head = {look, glance + 3 * cosine, -3 * cosine},
          .arm_l = hand(1, cosine),
          .arm_r = hand(-1, -cosine),
          .leg_l = foot(1, -cosine),
          .leg_r = foot(-1, cosine)};
}

// The hands and the insteps press on the rails from outside.
KeyPose sliding() {
  const auto hand = [](float left) {
    return LimbKey{.at = Vec3(0.3F * left, 1.3F, 0.27F), .swivel = 25, .turn = {-70, 0, -70}, .shrug = 6};
  };
  const auto foot = [](float left) {
    return LimbKey{.at = Vec3(0.3F * left, 0.16F, 0.19F), .swivel = 14, .turn = {-8, 6, 0}};
  };
  return {0, {0, 0.88F, -0.13F}, {4}, {4}, {16, 28, 0}, hand(1), hand(-1), foot(1), foot(-1)};
}

// Over the head of the ladder: it pulls to the edge, presses down on it, brings a foot up, and stands.
Keys over_the_head() {
  const auto key = [](float time, float phase, Vec3 pelvis, float hips, float spine, float head, Vec3 wrist) {
    KeyPose pose = climbing(phase, head, 0);
    pose.time = time;
    pose.pelvis = pelvis;
    pose.hips.pitch = hips;
    pose.spine = {spine};
    pose.arm_l = {.at = wrist, .swivel = 25};
    pose.arm_r = {.at = wrist * Vec3(-1, 1, 1), .swivel = 25};
    return pose;
  };
  KeyPose standing = key(0.86F, 0.25F, {0, 0.86F, -0.02F}, 20, 10, -18, {});
  standing.arm_l = {.forward = 32, .bend = 45, .out = 12, .swivel = 15};
  standing.arm_r = {.forward = 8, .bend = 40, .out = 12, .swivel = 15};
  return {key(0, 0, {0, 0.915F, -0.06F}, 8, 0, -22, {0.23F, 1.22F, 0.34F}),
          key(0.2F, 0.5F, {0, 0.89F, -0.04F}, 24, 16, -26, {0.23F, 0.92F, 0.32F}),
          key(0.4F, 0, {0, 0.85F, -0.05F}, 42, 30, -40, {0.23F, 0.62F, 0.28F}),
          key(0.6F, 0.5F, {0.02F, 0.77F, -0.08F}, 54, 34, -48, {0.23F, 0.36F, 0.24F}), standing};
}

Keys leaving_the_head() {
  Keys keys = over_the_head();
  keys.push_back(walking(1.05F, 6, 0, 10));
  return keys;
}

// It looks over its shoulder as it turns, and then down between its arms.
Keys entering_the_head() {
  Keys keys{walking(0, 6, 0, 10), walking(0.22F, 10, -35, 20)};
  Keys climb = over_the_head();
  std::reverse(climb.begin(), climb.end());
  for (const KeyPose& key : climb) {
    keys.push_back(key);
    keys.back().time = 1.36F - key.time;
    keys.back().head = {14 - 0.5F * key.hips.pitch, -30, 0};
  }
  return keys;
}

KeyPose reaching_up(float time) {
  KeyPose key = climbing(0.25F, -24, 0);
  key.time = time;
  key.hips.pitch = 4;
  key.arm_l = {.forward = 82, .bend = 80, .out = 8, .swivel = 20, .shrug = 5};
  key.arm_r = {.forward = 70, .bend = 88, .out = 8, .swivel = 20, .shrug = 5};
  return key;
}

}  // namespace

void add_path_clips(const Skeleton& skeleton, std::vector<Clip>& clips) {
  const auto add = [&](const std::string& name, const Keys& keys, bool loops = false) {
    clips.push_back(bake_clip(skeleton, std::string_view(name), keys, loops));
  };
  const auto add_pair = [&](const std::string& name, const Keys& to_the_left, bool loops = false) {
    add(name + "_left", to_the_left, loops);
    clips.push_back(mirrored(clips.back(), std::string_view(name + "_right")));
  };
  add_pair("ledge", cycle(0.4F, on_ledge), true);
  add_pair("wall_cling", cycle(0.5F, in_gap), true);
  for (const std::string kind : {"ledge", "wall_cling"}) {
    add_pair(kind + "_enter", turning_sideways());
    add_pair(kind + "_exit", turning_ahead());
  }
  add("ladder_up", cycle(0.375F, [](float phase) { return climbing(phase, -32, 0); }), true);
  add("ladder_down", cycle(0.375F, [](float phase) { return climbing(1 - phase, 14, -34); }), true);
  add("ladder_slide", cycle(0.375F, [](float) { return sliding(); }), true);
  add("ladder_enter_foot", {walking(0, 4, 0, 10), reaching_up(0.32F)});
  add("ladder_exit_foot", {reaching_up(0), walking(0.3F, 2, 0, 10)});
  add("ladder_enter_head", entering_the_head());
  add("ladder_exit_head", leaving_the_head());
}

}  // namespace traceur
