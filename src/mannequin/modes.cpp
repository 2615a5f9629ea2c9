// The mannequin's key poses for the built-in movement modes. A mode tilts them, and puts hands and feet on the level.
#include "mannequin/motions.hpp"
#include "mannequin/move_keys.hpp"

namespace traceur {
namespace {

using namespace move_keys;

// With the wall on the left for `side` 1. The trunk bends back toward upright, the near arm feels along the wall, and
// the far one drives.
Keys wall_run(float side) {
  const auto key = [side](float time, float stride, float bounce) -> KeyPose {
    const LimbKey nearer = swing(30 - 22 * stride * side, 50, 38);
    const LimbKey further = swing(10 + 48 * stride * side, 85, 26);
    return {time,
            {0, 0.93F + bounce, 0},
            {14, -8 * stride, 0},
            {8, 14 * stride, -12 * side},
            {-16, -6 * stride, -12 * side},
            side > 0 ? nearer : further,
            side > 0 ? further : nearer,
            foot(0.1F, 0.2F, 0.34F * stride, 20),
            foot(-0.1F, 0.2F, -0.34F * stride, 20)};
  };
  return {key(0, 0.8F, 0),           key(0.07F, 0.1F, -0.03F), key(0.18F, -1, 0.02F), key(0.25F, -0.8F, 0),
          key(0.32F, -0.1F, -0.03F), key(0.43F, 1, 0.02F),     key(0.5F, 0.8F, 0)};
}

// As on a floor 0.37 below the pelvis.
Keys slope_slide() {
  const auto key = [](float time, float sway) -> KeyPose {
    return {time,
            {0, 0.5F, -0.05F},
            {-58, 12, -10 + 2 * sway},
            {18, -6, 4},
            {20, -6, 6},
            hand(0.34F, 0.17F, -0.35F, 0, 10),
            swing(62 + 8 * sway, 30, 44 - 6 * sway),
            foot(0.16F, 0.21F, 0.2F, 0, 20),
            foot(-0.12F, 0.21F, 0.62F, -5)};
  };
  return {key(0, -1), key(0.35F, 1), key(0.7F, -1)};
}

// The arms are out, and one dips as the other rises.
Keys balance() {
  const auto key = [](float time, float sway) -> KeyPose {
    return {time,
            {0, 0.95F, 0},
            {3},
            {5, 0, 4 * sway},
            {12, 0, -4 * sway},
            swing(14, 24 - 8 * sway, 66 + 12 * sway),
            swing(14, 24 + 8 * sway, 66 - 12 * sway),
            foot(0.1F, 0.08F, 0),
            foot(-0.1F, 0.08F, 0)};
  };
  return {key(0, -1), key(0.8F, 1), key(1.6F, -1)};
}

LimbKey kicking(float forward, float bend, float out, float ankle) {
  return {.forward = forward, .bend = bend, .out = out, .swivel = out, .turn = {ankle}};
}

// The hands scull, and the legs pedal.
Keys tread_water() {
  const auto key = [](float time, float scull, float pedal, float bob) -> KeyPose {
    const LimbKey sculling = swing(42 - 10 * scull, 42 - 22 * scull, 40 + 22 * scull, 40);
    return {time,
            {0, 0.93F + bob, -0.03F},
            {12},
            {4},
            {-14},
            sculling,
            sculling,
            kicking(42 + 18 * pedal, 62 + 26 * pedal, 14, 25),
            kicking(42 - 18 * pedal, 62 - 26 * pedal, 14, 25)};
  };
  return {key(0, -1, 0, -0.01F), key(0.3F, 0, 1, 0.01F), key(0.6F, 1, 0, 0.015F), key(0.9F, 0, -1, 0),
          key(1.2F, -1, 0, -0.01F)};
}

// Breaststroke: the glide, the pull, the breath with the heels drawn up, and the kick.
Keys swim() {
  const auto key = [](float time, float pitch, LimbKey arms, LimbKey legs) -> KeyPose {
    return {time, {0, 0.7F, -0.15F}, {pitch}, {-10}, {-42}, arms, arms, legs, legs};
  };
  const KeyPose gliding = key(0, 80, swing(158, 10, 4), kicking(-2, 6, 2, 55));
  return {gliding,
          key(0.25F, 78, swing(140, 22, 36, 40), kicking(0, 10, 3, 55)),
          key(0.5F, 68, swing(70, 100, 44, 50), kicking(14, 50, 8, 40)),
          key(0.68F, 66, swing(50, 125, 12, 20), kicking(42, 118, 18, 0)),
          key(0.86F, 76, swing(125, 55, 6), kicking(22, 46, 30, 5)),
          key(1.0F, 80, swing(155, 14, 4), kicking(2, 10, 10, 45)),
          at(1.2F, gliding)};
}

}  // namespace

void add_mode_clips(const Skeleton& skeleton, std::vector<Clip>& clips) {
  const std::pair<Name, Keys> loops[] = {{"wall_run_left", wall_run(1)},
                                         {"wall_run_right", wall_run(-1)},
                                         {"slope_slide", slope_slide()},
                                         {"tread_water", tread_water()},
                                         {"swim", swim()}};
  for (const auto& [name, keys] : loops) clips.push_back(bake_clip(skeleton, name, keys, true));
  clips.push_back(bake_clip(skeleton, "balance", balance(), true));
  clips.back().upper_body = true;
}

}  // namespace traceur
