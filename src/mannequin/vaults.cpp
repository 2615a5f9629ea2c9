// The mannequin's key poses for the moves over an obstacle. They are written as those of moves.cpp are.
#include "mannequin/motions.hpp"
#include "mannequin/move_keys.hpp"

namespace traceur {
namespace {

using namespace move_keys;

Keys hurdle() {
  return take_off(0) +
         Keys{{0.19F,
               {0, 0.79F, 0},
               {16, 8, 0},
               {16, -14, 0},
               {-24},
               swing(85, 50, 6),
               swing(-35, 75, 22),
               foot(0.12F, 0.06F, -0.5F, 70),
               foot(-0.1F, 0.4F, 0.5F, 0)},
              {0.29F,
               {0, 0.69F, 0},
               {18, 8, 4},
               {24, -16, -4},
               {-32},
               swing(105, 25, 2),
               swing(-30, 70, 30),
               foot(0.3F, 0.44F, -0.52F, 95, 40),
               foot(-0.1F, 0.44F, 0.77F, -25)},
              {0.42F,
               {0, 0.7F, 0},
               {18, -6, 8},
               {16, 4, -8},
               {-26},
               swing(35, 40, 45),
               swing(5, 75, 28),
               foot(0.34F, 0.4F, -0.2F, 65, 48),
               foot(-0.09F, 0.14F, 0.6F, 0)},
              {0.52F,
               {0, 0.75F, 0},
               {12, -4, 3},
               {8, 2, -3},
               {-16},
               swing(10, 55, 38),
               swing(5, 65, 30),
               foot(0.18F, 0.3F, -0.12F, 45, 18),
               foot(-0.08F, -0.02F, 0.4F, 10)}} +
         touch_down(0.62F, 0.1F, 0.04F);
}

// On the left hand, with both legs swung up to the right. On a deep top the hip slides across.
Keys vault() {
  return take_off(0.2F) +
         Keys{{0.22F,
               {-0.05F, 0.42F, 0},
               {42, 6, -30},
               {18, -6, 2},
               {-40, 0, 18},
               hand(0.29F, 0.2F, 0.48F, 5, 15),
               swing(10, 55, 55),
               foot(-0.34F, 0.06F, -0.5F, 70, -14),
               foot(-0.46F, 0.3F, 0.14F, 20, 10)},
              {0.3F,
               {-0.09F, 0.25F, 0},
               {24, 4, -56},
               {20, 0, 12},
               {-26, 0, 28},
               hand(0.3F, 0.035F, 0.19F, 0, 10),
               swing(35, 35, 66),
               foot(-0.6F, 0.2F, -0.08F, 45, -22),
               foot(-0.54F, 0.3F, 0.52F, 5)},
              {0.41F,
               {-0.08F, 0.16F, 0},
               {-20, 0, -42},
               {30, 0, 10},
               {-4, 0, 22},
               hand(0.32F, 0.04F, -0.25F, 0, 10),
               swing(45, 35, 60),
               foot(-0.3F, 0.13F, 0.46F, 15, -10),
               foot(-0.36F, 0.24F, 0.76F, -5)},
              {0.49F,
               {-0.06F, 0.155F, 0},
               {-32, -4, -24},
               {30, 4, 8},
               {8, 0, 12},
               hand(0.38F, 0.07F, -0.26F, 15, 10),
               swing(30, 45, 52),
               foot(-0.1F, 0.12F, 0.5F, 15),
               foot(-0.24F, 0.11F, 0.78F, 0)},
              {0.6F,
               {-0.02F, 0.5F, 0},
               {-8, 0, -9},
               {14, 0, 4},
               {-2, 0, 4},
               swing(-15, 40, 45),
               swing(15, 55, 42),
               foot(0.05F, 0.02F, 0.12F, 30),
               foot(-0.12F, -0.2F, 0.44F, 10)}} +
         touch_down(0.72F, 0.1F, 0.08F);
}

// The right leg goes over with its knee high.
Keys leading_leg_over() {
  return {{0,
           {0.02F, 0.92F, 0},
           {6},
           {4},
           {10},
           swing(10, 30, 14),
           swing(-10, 30, 14),
           foot(0.09F, 0.08F, 0.2F),
           foot(-0.1F, 0.18F, -0.26F, 35)},
          {0.12F,
           {0.05F, 0.93F, -0.02F},
           {4, 4, -3},
           {8},
           {16},
           swing(18, 40, 24),
           swing(-14, 35, 24),
           foot(0.09F, 0.08F, 0.07F),
           foot(-0.13F, 0.42F, 0.02F, 30, 12)},
          {0.25F,
           {0.06F, 0.96F, -0.02F},
           {-6, 8, -8},
           {16, -8, 8},
           {16},
           swing(28, 45, 32),
           swing(-24, 35, 36),
           foot(0.09F, 0.08F, -0.04F),
           foot(-0.18F, 0.7F, 0.3F, 0, 24)},
          {0.37F,
           {0.04F, 0.95F, 0},
           {-4, 10, -6},
           {16, -10, 6},
           {12},
           swing(34, 40, 34),
           swing(-24, 35, 38),
           foot(0.09F, 0.09F, -0.17F, 6),
           foot(-0.17F, 0.6F, 0.58F, 5, 14)},
          {0.5F,
           {0, 0.89F, 0},
           {8, 12, 0},
           {8, -10, 0},
           {4},
           swing(28, 40, 30),
           swing(-16, 35, 32),
           foot(0.09F, 0.16F, -0.38F, 40),
           foot(-0.09F, 0.12F, 0.46F, 22)}};
}

// The left leg follows with its knee out to the side.
Keys step_over() {
  return leading_leg_over() + Keys{{0.62F,
                                    {-0.04F, 0.91F, 0},
                                    {24, 10, 8},
                                    {6, -8, -8},
                                    {-16},
                                    swing(24, 35, 38),
                                    swing(14, 35, 30),
                                    foot(0.16F, 0.48F, -0.64F, 80, 20),
                                    foot(-0.09F, 0.08F, 0.2F)},
                                   {0.74F,
                                    {-0.06F, 0.93F, 0},
                                    {28, 4, 16},
                                    {4, -4, -16},
                                    {-20},
                                    swing(10, 35, 50),
                                    swing(30, 40, 30),
                                    foot(0.36F, 0.74F, -0.5F, 85, 55),
                                    foot(-0.09F, 0.08F, 0.05F)},
                                   {0.86F,
                                    {-0.05F, 0.94F, 0},
                                    {12, -6, 10},
                                    {6, 6, -10},
                                    {-10},
                                    swing(-12, 35, 36),
                                    swing(26, 40, 20),
                                    foot(0.26F, 0.62F, -0.04F, 45, 30),
                                    foot(-0.09F, 0.08F, -0.09F)},
                                   {1.0F,
                                    {-0.01F, 0.93F, 0},
                                    {5, -5, 0},
                                    {3, 6, 0},
                                    {-4},
                                    swing(-16, 25, 14),
                                    swing(22, 35, 12),
                                    foot(0.09F, 0.09F, 0.17F, -4),
                                    foot(-0.09F, 0.11F, -0.25F, 16)},
                                   {1.08F,
                                    {0.01F, 0.94F, 0},
                                    {4, -3, 0},
                                    {2, 4, 0},
                                    {-3},
                                    swing(-12, 25),
                                    swing(18, 30),
                                    foot(0.09F, 0.08F, 0.06F),
                                    foot(-0.09F, 0.19F, -0.3F, 40)}};
}

// The hands go down on a top as the knees bend, and the legs then drive the hips up over them.
Keys press_off(float left, float right) {
  return {{0,
           {0, 0.92F, 0},
           {8},
           {6},
           {-4},
           swing(25, 55),
           swing(25, 55),
           foot(0.1F, 0.08F, 0.08F),
           foot(-0.1F, 0.14F, -0.14F, 22)},
          {0.12F,
           {0, 0.82F, -0.07F},
           {24},
           {12},
           {-26},
           hand(left, 1.06F, 0.52F, 0, 25),
           hand(right, 1.06F, 0.5F, 0, 25),
           foot(0.1F, 0.08F, -0.07F, 0, 8),
           foot(-0.11F, 0.1F, -0.12F, 10, 8)},
          {0.21F,
           {0, 0.96F, -0.02F},
           {26},
           {18},
           {-26},
           hand(left, 1.0F, 0.5F, 0, 25),
           hand(right, 1.0F, 0.48F, 0, 25),
           foot(0.1F, 0.14F, -0.1F, 38),
           foot(-0.13F, 0.2F, -0.16F, 45)}};
}

// Both legs go round to the right together, and the right hand lifts to let them by.
Keys vault_two_handed() {
  return press_off(0.3F, -0.06F) +
         Keys{{0.3F,
               {-0.07F, 0.62F, -0.03F},
               {40, 6, -14},
               {22, -4, 2},
               {-34, 0, 8},
               hand(0.3F, 0.455F, 0.44F, 0, 15),
               hand(-0.06F, 0.455F, 0.41F, 0, 15),
               foot(-0.16F, -0.04F, -0.36F, 55, -8),
               foot(-0.36F, 0.04F, -0.32F, 55, 14)},
              {0.42F,
               {-0.15F, 0.36F, -0.03F},
               {58, 14, -44},
               {18, -12, 18},
               {-40, 0, 16},
               hand(0.3F, 0.035F, 0.27F, 0, 10),
               hand(-0.06F, 0.05F, 0.25F, 0, 10),
               foot(-0.7F, 0.16F, -0.36F, 55, -25),
               foot(-0.76F, 0.32F, -0.24F, 50, 0)},
              {0.54F,
               {-0.15F, 0.28F, 0},
               {12, 14, -60},
               {18, 0, 16},
               {-14, 0, 28},
               hand(0.3F, 0.035F, 0, 0, 10),
               swing(30, 45, 58),
               foot(-0.72F, 0.18F, 0.16F, 30, -18),
               foot(-0.72F, 0.34F, 0.28F, 20)},
              {0.65F,
               {-0.11F, 0.25F, 0},
               {-14, 10, -42},
               {20, 0, 10},
               {2, 0, 20},
               hand(0.3F, 0.04F, -0.28F, 0, 10),
               swing(25, 40, 60),
               foot(-0.4F, 0.02F, 0.42F, 20, -8),
               foot(-0.5F, 0.1F, 0.48F, 15)},
              {0.8F,
               {-0.03F, 0.54F, 0},
               {0, 4, -10},
               {10, 0, 4},
               {6},
               swing(-15, 40, 45),
               swing(20, 45, 48),
               foot(0.04F, -0.1F, 0.14F, 30),
               foot(-0.14F, -0.18F, 0.26F, 22)}} +
         touch_down(0.94F, 0.16F, 0.13F);
}

// On all fours, as the right foot comes down under the chest and the left hand is about to lift.
KeyPose on_all_fours(float time) {
  return {time,
          {0.02F, 0.47F, -0.06F},
          {62, 6, -4},
          {26, -8, 4},
          {-56},
          hand(0.2F, 0.035F, 0.24F, 0, 15),
          hand(-0.1F, 0.2F, 0.56F, 20, 20),
          foot(0.14F, 0.2F, -0.56F, 70),
          foot(-0.22F, 0.08F, 0.18F, 0, 34)};
}

// Half a step on: over the right foot, with the right hand down ahead.
KeyPose prowling(float time) {
  return {time,
          {0, 0.52F, -0.02F},
          {72, 0, 0},
          {26},
          {-62},
          hand(0.3F, 0.2F, 0.3F, 40, 25),
          hand(-0.16F, 0.06F, 0.58F, 5, 15),
          foot(0.22F, 0.3F, -0.36F, 70, 30),
          foot(-0.2F, 0.11F, -0.1F, 18, 26)};
}

KeyPose other_way(KeyPose key) {
  const auto flipped = [](Angles angles) { return Angles{angles.pitch, -angles.yaw, -angles.roll}; };
  return {key.time,
          key.pelvis * Vec3(-1, 1, 1),
          flipped(key.hips),
          flipped(key.spine),
          flipped(key.head),
          other_side(key.arm_r),
          other_side(key.arm_l),
          other_side(key.leg_r),
          other_side(key.leg_l)};
}

// Up on the hands, across in `steps` steps that end on the left foot, and a hop down.
Keys scramble(int steps) {
  KeyPose mounted = on_all_fours(0.48F);
  mounted.hips.pitch = 52;
  mounted.leg_l = foot(0.15F, 0.02F, -0.66F, 85);
  Keys keys{{0.32F,
             {0, 0.72F, -0.04F},
             {40, 0, -4},
             {22},
             {-38},
             hand(0.2F, 0.535F, 0.5F, 0, 15),
             hand(-0.2F, 0.535F, 0.44F, 0, 15),
             foot(0.1F, -0.06F, -0.26F, 60),
             foot(-0.34F, 0.3F, -0.2F, 45, 40)},
            {0.41F,
             {0.03F, 0.54F, -0.07F},
             {50, 2, -8},
             {24, 0, 6},
             {-46},
             hand(0.2F, 0.2F, 0.36F, 0, 15),
             hand(-0.18F, 0.22F, 0.32F, 0, 10),
             foot(0.12F, -0.16F, -0.42F, 62),
             foot(-0.4F, 0.32F, -0.04F, 25, 48)},
            mounted,
            prowling(0.62F)};
  if (steps > 2) {
    keys = keys + Keys{other_way(on_all_fours(0.74F)), other_way(prowling(0.88F))};
    for (KeyPose& key : keys) key = other_way(key);
  }
  const float last = keys.back().time + 0.12F;
  return press_off(0.2F, -0.2F) + keys +
         Keys{{last,
               {0, 0.52F, -0.02F},
               {54, -6, 0},
               {22, 6, 0},
               {-44},
               swing(20, 60, 34),
               swing(35, 35, 52),
               foot(0.14F, 0.08F, 0.2F, 0, 16),
               foot(-0.16F, 0.17F, -0.42F, 55, 12)},
              {last + 0.16F,
               {0, 0.6F, 0},
               {32, 2, 0},
               {16},
               {-20},
               swing(40, 55, 44),
               swing(-10, 45, 54),
               foot(0.14F, 0.14F, -0.22F, 32, 10),
               foot(-0.12F, 0.2F, 0.1F, 25, 8)},
              {last + 0.36F,
               {0, 0.72F, 0},
               {12},
               {10},
               {0},
               swing(25, 45, 48),
               swing(10, 45, 48),
               foot(0.12F, 0.34F, -0.22F, 50),
               foot(-0.1F, -0.04F, 0.26F, 18)}} +
         touch_down(last + 0.52F, 0.16F, 0.14F);
}

// Stretched out at the far edge; then the hands push it back, and the knees come through between them.
Keys vault_dive() {
  const auto legs = [](float forward, float bend) { return LimbKey{.forward = forward, .bend = bend, .turn = {30}}; };
  const auto palm = [](float side, float forward) { return hand(0.26F * side, 0.035F, forward, 0, 20); };
  return take_off(0.5F) +
         Keys{
             {0.24F, {0, 0.8F, 0}, {62}, {6}, {-45}, swing(128, 22, 10), swing(128, 22, 10), legs(2, 28), legs(30, 70)},
             {0.38F, {0, 0.72F, 0}, {102}, {12}, {-62}, palm(1, 0.62F), palm(-1, 0.62F), legs(32, 62), legs(42, 76)},
             {0.46F, {0, 0.58F, 0}, {78}, {28}, {-60}, palm(1, 0.18F), palm(-1, 0.18F), legs(104, 132), legs(110, 134)},
             {0.58F,
              {0, 0.52F, 0},
              {28},
              {22},
              {-30},
              swing(-25, 25, 34),
              swing(-25, 25, 34),
              foot(0.1F, 0.17F, 0.02F, 35),
              foot(-0.1F, 0.17F, 0.2F, 20)},
             {0.73F,
              {0, 0.74F, 0},
              {8},
              {10},
              {-6},
              swing(20, 50, 42),
              swing(-10, 55, 40),
              foot(0.1F, 0.3F, -0.08F, 45),
              foot(-0.09F, 0.04F, 0.44F, 5)}} +
         touch_down(0.86F, 0.09F, 0.08F);
}

Keys wall_vault() {
  return take_off(1) + Keys{at(0.2F, leaping_at_wall(1.55F)), at(0.3F, pulling(1.3F, 0.92F))} + crossing_wall(0);
}

}  // namespace

Keys move_keys::crossing_wall(float delay) {
  const LimbKey pressing = hand(0.25F, 0.585F, 0.3F, 0, 25);
  Keys keys{{0.48F,
             {-0.03F, 0.53F, -0.02F},
             {28, 0, -12},
             {18, 0, 4},
             {-28},
             pressing,
             other_side(pressing),
             foot(0, -0.28F, -0.14F, 50),
             foot(-0.42F, -0.02F, -0.1F, 35, 45)},
            {0.64F,
             {-0.15F, 0.33F, -0.02F},
             {54, 12, -50},
             {16, -10, 18},
             {-38, 0, 20},
             hand(0.25F, 0.035F, 0.2F, 0, 15),
             hand(-0.14F, 0.08F, 0.24F, 0, 10),
             foot(-0.7F, 0.2F, -0.24F, 45, -24),
             foot(-0.76F, 0.3F, 0.2F, 10)},
            {0.74F,
             {-0.12F, 0.24F, 0},
             {16, 8, -58},
             {20, 0, 16},
             {-16, 0, 28},
             hand(0.25F, 0.035F, -0.12F, 0, 10),
             swing(40, 35, 62),
             foot(-0.58F, 0.17F, 0.22F, 25, -16),
             foot(-0.56F, 0.22F, 0.58F, 5)},
            {0.82F,
             {-0.07F, 0.2F, 0},
             {-16, 0, -28},
             {20, 0, 8},
             {6, 0, 14},
             hand(0.3F, 0.05F, -0.32F, 10, 10),
             swing(35, 40, 55),
             foot(-0.16F, -0.04F, 0.36F, 20),
             foot(-0.28F, -0.16F, 0.54F, 15)},
            {1,
             {0, 0.52F, 0},
             {2, 0, -5},
             {10, 0, 2},
             {8},
             swing(20, 40, 58),
             swing(30, 45, 55),
             foot(0.1F, -0.1F, 0.06F, 30),
             foot(-0.11F, -0.24F, 0.26F, 22)},
            {1.16F,
             {0, 0.86F, 0},
             {12},
             {8},
             {-4},
             swing(25, 45, 42),
             swing(15, 45, 42),
             foot(0.11F, 0.24F, 0.02F, 30),
             foot(-0.09F, 0.09F, 0.3F, 4)},
            {1.24F,
             {0, 0.68F, -0.02F},
             {32},
             {16},
             {-30},
             swing(28, 60, 22),
             swing(28, 60, 22),
             foot(0.11F, 0.2F, 0, 30),
             foot(-0.09F, 0.08F, 0.06F)},
            {1.32F,
             {0, 0.76F, 0},
             {28, -4, 0},
             {10, 6, 0},
             {-28},
             swing(-5, 80, 16),
             swing(35, 85, 14),
             foot(0.1F, 0.22F, 0.2F, 15),
             foot(-0.09F, 0.13F, -0.2F, 25)}};
  for (KeyPose& key : keys) key.time += delay;
  return keys;
}

void add_vault_clips(const Skeleton& skeleton, std::vector<Clip>& clips) {
  const std::pair<Name, Keys> moves[] = {{"hurdle", hurdle()},         {"step_over", step_over()},
                                         {"vault", vault()},           {"vault_two_handed", vault_two_handed()},
                                         {"vault_step", scramble(2)},  {"vault_scramble", scramble(3)},
                                         {"vault_dive", vault_dive()}, {"wall_vault", wall_vault()}};
  for (const auto& [name, keys] : moves) clips.push_back(bake_clip(skeleton, name, keys));
}

}  // namespace traceur
