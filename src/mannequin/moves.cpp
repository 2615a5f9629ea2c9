// The mannequin's key poses for the parkour moves. Their times match the montages of the same names, and places are
// relative to the root, which is level with the top while the body is over an obstacle. Each takes off from the left
// foot. Hands and feet need only come near their holds: IK does the rest.
#include "mannequin/motions.hpp"
#include "mannequin/move_keys.hpp"

namespace traceur {
namespace {

using namespace move_keys;

// The gather on the left foot, and the drive of the right knee. `reach` raises both arms toward what lies ahead.
Keys take_off(float reach) {
  return {{0,
           {0.01F, 0.86F, 0},
           {14, -4, 0},
           {8, 6, 0},
           {-16},
           swing(-5, 80),
           swing(-15, 75),
           foot(0.08F, 0.08F, 0.17F),
           foot(-0.1F, 0.34F, -0.36F, 55)},
          {0.08F,
           {0, 0.93F, 0.02F},
           {12, 6, 0},
           {6, -10, 0},
           {-14},
           swing(40 + 25 * reach, 80),
           swing(-35 + 85 * reach, 75),
           foot(0.08F, 0.16F, -0.15F, 32),
           foot(-0.1F, 0.42F, 0.04F, 30)}};
}

// Down on the right foot, and on into the next stride. `drop` is how far the pelvis gives.
Keys touch_down(float time, float length, float drop) {
  return {{time,
           {0, 0.89F, 0},
           {8, 4, 0},
           {4, -6, 0},
           {-8},
           swing(22, 70, 24),
           swing(-12, 60, 26),
           foot(0.1F, 0.36F, -0.16F, 40),
           foot(-0.08F, 0.09F, 0.27F, 4)},
          {time + length,
           {-0.01F, 0.89F - drop, 0},
           {12 + 90 * drop, -4, 0},
           {6 + 50 * drop, 6, 0},
           {-14 - 90 * drop},
           swing(-12, 80, 16),
           swing(20, 85, 16),
           foot(0.1F, 0.3F - drop / 2, 0.1F, 22),
           foot(-0.08F, 0.11F, -0.14F, 16)}};
}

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
         Keys{{0.19F,
               {-0.04F, 0.5F, 0},
               {22, 6, -22},
               {14, -6, -4},
               {-26, 0, 14},
               hand(0.3F, 0.48F, 0.52F, 10, 15),
               swing(5, 60, 45),
               foot(-0.16F, 0.06F, -0.5F, 70, -10),
               foot(-0.36F, 0.3F, 0.12F, 25, 10)},
              {0.29F,
               {-0.09F, 0.27F, 0},
               {10, 4, -56},
               {16, 0, 16},
               {-16, 0, 28},
               hand(0.3F, 0.035F, 0.22F, 0, 10),
               swing(35, 35, 62),
               foot(-0.6F, 0.2F, -0.12F, 45, -22),
               foot(-0.54F, 0.3F, 0.5F, 5)},
              {0.38F,
               {-0.09F, 0.21F, 0},
               {-24, 0, -50},
               {26, 0, 14},
               {0, 0, 26},
               hand(0.3F, 0.035F, -0.14F, 0, 10),
               swing(45, 35, 60),
               foot(-0.4F, 0.15F, 0.38F, 15, -10),
               foot(-0.4F, 0.26F, 0.7F, -5)},
              {0.46F,
               {-0.07F, 0.25F, 0},
               {-30, -4, -30},
               {24, 4, 10},
               {6, 0, 14},
               hand(0.36F, 0.16F, -0.3F, 30, 10),
               swing(40, 45, 50),
               foot(-0.12F, 0.13F, 0.44F, 15),
               foot(-0.26F, 0.08F, 0.76F, 0)},
              {0.58F,
               {-0.02F, 0.5F, 0},
               {-6, 0, -9},
               {12, 0, 4},
               {-2, 0, 4},
               swing(-10, 40, 45),
               swing(15, 55, 42),
               foot(0.05F, -0.02F, 0.08F, 30),
               foot(-0.12F, -0.22F, 0.42F, 10)}} +
         touch_down(0.7F, 0.1F, 0.07F);
}

// In the air, with the right foot going for the wall and the hands for its edge, `edge` above the root.
KeyPose leaping_at_wall(float edge) {
  const LimbKey arm = hand(0.24F, edge, 0.4F, -45, 25, 8);
  return {0,
          {0, 0.95F, -0.02F},
          {6},
          {0},
          {edge > 1.6F ? -26.0F : -10.0F},
          arm,
          other_side(arm),
          foot(0.09F, 0.14F, -0.3F, 55),
          foot(-0.13F, 0.42F, 0.26F, -10, 15)};
}

Keys wall_vault() {
  const LimbKey pressing = hand(0.25F, 0.585F, 0.3F, 0, 25);
  return take_off(1) + Keys{at(0.2F, leaping_at_wall(1.55F)),
                            at(0.32F, pulling(1.3F, 0.92F)),
                            {0.48F,
                             {-0.03F, 0.53F, -0.02F},
                             {28, 0, -12},
                             {18, 0, 4},
                             {-28},
                             pressing,
                             other_side(pressing),
                             foot(0, -0.28F, -0.14F, 50),
                             foot(-0.42F, -0.02F, -0.1F, 35, 45)},
                            {0.64F,
                             {-0.12F, 0.27F, 0},
                             {34, 10, -62},
                             {12, 0, 18},
                             {-26, 0, 28},
                             hand(0.25F, 0.035F, 0.2F, 0, 15),
                             swing(30, 40, 55),
                             foot(-0.7F, 0.2F, -0.24F, 45, -24),
                             foot(-0.76F, 0.3F, 0.2F, 10)},
                            {0.74F,
                             {-0.12F, 0.24F, 0},
                             {0, 4, -58},
                             {18, 0, 16},
                             {-8, 0, 28},
                             hand(0.25F, 0.035F, -0.12F, 0, 10),
                             swing(40, 35, 62),
                             foot(-0.58F, 0.17F, 0.22F, 25, -16),
                             foot(-0.56F, 0.22F, 0.58F, 5)},
                            {0.84F,
                             {-0.07F, 0.24F, 0},
                             {-16, 0, -28},
                             {20, 0, 8},
                             {6, 0, 14},
                             hand(0.32F, 0.16F, -0.3F, 30, 10),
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
}

Keys mantle_low() {
  return take_off(0) + Keys{{0.19F,
                             {0, 0.75F, 0},
                             {18, 6, 0},
                             {12, -10, 0},
                             {-20},
                             swing(60, 75),
                             swing(-35, 70, 16),
                             foot(0.1F, 0, -0.42F, 65),
                             foot(-0.1F, 0.28F, 0.38F, 5)},
                            {0.28F,
                             {0, 0.72F, 0},
                             {24, 2, 0},
                             {12, -4, 0},
                             {-26},
                             swing(35, 80),
                             swing(-10, 75, 14),
                             foot(0.11F, 0.12F, -0.48F, 70),
                             foot(-0.09F, 0.08F, 0.2F)},
                            {0.38F,
                             {0, 0.82F, 0},
                             {20, -4, 0},
                             {8, 6, 0},
                             {-22},
                             swing(-5, 80),
                             swing(25, 85),
                             foot(0.1F, 0.32F, -0.12F, 45),
                             foot(-0.09F, 0.11F, -0.16F, 15)},
                            {0.5F,
                             {0, 0.9F, 0},
                             {12, -6, 0},
                             {5, 10, 0},
                             {-14},
                             swing(-30, 80),
                             swing(35, 90),
                             foot(0.09F, 0.17F, 0.27F, 0),
                             foot(-0.1F, 0.28F, -0.48F, 65)}};
}

// From the moment `time` at which the right foot is on the top: up over it, and on with the left.
Keys stepping_onto_top(float time, float rise, float length) {
  const LimbKey pushing = hand(0.25F, 0.06F, 0.18F, 20, 20);
  return {{time,
           {0.02F, 0.39F, -0.08F},
           {44, 0, 0},
           {24},
           {-40},
           pushing,
           other_side(pushing),
           foot(0.13F, -0.32F, -0.22F, 55),
           foot(-0.16F, 0.08F, 0.16F, 0, 22)},
          {time + 0.45F * rise,
           {0, 0.6F, -0.03F},
           {40, -2, 0},
           {16, 2, 0},
           {-38},
           swing(25, 55, 20),
           swing(30, 60, 22),
           foot(0.14F, 0.18F, -0.36F, 70, 10),
           foot(-0.15F, 0.08F, -0.05F, 0, 12)},
          {time + rise,
           {0, 0.82F, 0},
           {22, -5, 0},
           {8, 8, 0},
           {-22},
           swing(-15, 70),
           swing(35, 80),
           foot(0.1F, 0.1F, 0.2F),
           foot(-0.12F, 0.18F, -0.36F, 45)},
          {time + length,
           {0, 0.89F, 0},
           {12, 2, 0},
           {5, -2, 0},
           {-14},
           swing(10, 80),
           swing(-5, 80),
           foot(0.09F, 0.1F, -0.16F, 12),
           foot(-0.1F, 0.3F, -0.08F, 40)}};
}

Keys mantle() {
  const LimbKey reaching = hand(0.25F, 0.95F, 0.55F, 0, 20);
  const LimbKey pressing = hand(0.25F, 0.565F, 0.42F, 0, 20);
  return take_off(0.8F) +
         Keys{{0.18F,
               {0, 0.9F, -0.02F},
               {24},
               {12},
               {-24},
               reaching,
               other_side(reaching),
               foot(0.09F, 0.14F, -0.34F, 60),
               foot(-0.16F, 0.42F, 0.02F, 30, 15)},
              {0.3F,
               {0, 0.7F, -0.04F},
               {36, 0, -4},
               {20},
               {-36},
               pressing,
               other_side(pressing),
               foot(0.1F, -0.04F, -0.3F, 60),
               foot(-0.26F, 0.36F, -0.08F, 40, 35)},
              {0.41F,
               {0.01F, 0.52F, -0.06F},
               {44, 0, -2},
               {24},
               {-40},
               hand(0.25F, 0.2F, 0.3F, 0, 20),
               hand(-0.25F, 0.2F, 0.3F, 0, 20),
               foot(0.12F, -0.2F, -0.26F, 55),
               foot(-0.24F, 0.3F, 0.08F, 20, 35)}} +
         stepping_onto_top(0.5F, 0.22F, 0.34F);
}

Keys climb_low() {
  return take_off(1) + Keys{at(0.18F, leaping_at_wall(1.5F)), at(0.3F, pulling(1.28F, 0.92F))} + pressing_up(0.3F);
}

Keys climb() {
  const LimbKey hanging = hand(0.25F, 1.755F, 0.38F, -20, 30, 14);
  return take_off(1) +
         Keys{at(0.23F, leaping_at_wall(1.85F)),
              {0.38F,
               {0, 0.95F, -0.08F},
               {6},
               {0},
               {-30},
               hanging,
               other_side(hanging),
               foot(0.1F, 0.16F, -0.1F, 45),
               foot(-0.17F, 0.44F, 0.17F, -40, 35)},
              at(0.6F, pulling(1.2F, 1.14F))} +
         pressing_up(0.58F);
}

// A long stride held in the air, and then both feet reach for the far side.
Keys leap() {
  return take_off(0) +
         Keys{{0.22F,
               {0, 0.95F, 0},
               {8, 8, 0},
               {0, -14, 0},
               {-4},
               swing(105, 60, 12),
               swing(-45, 55, 20),
               foot(0.1F, 0.3F, -0.56F, 75),
               foot(-0.1F, 0.52F, 0.34F, 20)},
              {0.4F,
               {0, 0.93F, 0},
               {6, 6, 0},
               {6, -10, 0},
               {0},
               swing(95, 35, 30),
               swing(-30, 40, 42),
               foot(0.1F, 0.58F, -0.48F, 100),
               foot(-0.1F, 0.44F, 0.6F, -5)},
              {0.57F,
               {0, 0.88F, 0},
               {4},
               {14},
               {-4},
               swing(45, 40, 42),
               swing(20, 45, 42),
               foot(0.11F, 0.46F, 0, 45),
               foot(-0.09F, 0.2F, 0.48F, -5)}} +
         touch_down(0.7F, 0.14F, 0.14F);
}

// On the left hip, with the right leg out in front.
Keys slide() {
  const KeyPose low{0,
                    {0, 0.17F, 0.05F},
                    {-66, 0, -14},
                    {12, 0, 4},
                    {36, 0, 8},
                    hand(0.42F, 0.06F, -0.3F, 0, 10),
                    swing(22, 30, 24),
                    foot(0.0F, 0.1F, 0.44F, 10, 70),
                    foot(-0.13F, 0.11F, 0.86F, -40)};
  KeyPose late = at(0.7F, low);
  late.hips = {-62, 0, -10};
  late.arm_r = swing(30, 38, 20);
  late.leg_r = foot(-0.13F, 0.1F, 0.78F, -28);
  return {{0,
           {0, 0.86F, 0},
           {10},
           {6},
           {-12},
           swing(10, 80),
           swing(-15, 75),
           foot(0.1F, 0.24F, -0.25F, 45),
           foot(-0.09F, 0.08F, 0.16F)},
          {0.12F,
           {0, 0.56F, 0},
           {-18, 0, -6},
           {12},
           {4},
           swing(-35, 35, 35),
           swing(40, 65, 25),
           foot(0.1F, 0.13F, -0.06F, 35, 20),
           foot(-0.11F, 0.12F, 0.46F, -5)},
          at(0.25F, low),
          late,
          {0.8F,
           {0, 0.34F, 0},
           {-14, 0, -8},
           {30},
           {-6},
           hand(0.36F, 0.14F, -0.16F, 30, 10),
           swing(55, 60, 20),
           foot(0.08F, 0.12F, 0.04F, 22, 30),
           foot(-0.11F, 0.08F, 0.46F)},
          {0.9F,
           {0, 0.62F, 0},
           {28, 4, 0},
           {14, -4, 0},
           {-28},
           swing(10, 60, 24),
           swing(20, 75, 16),
           foot(0.1F, 0.2F, -0.26F, 55, 10),
           foot(-0.1F, 0.08F, 0.12F)},
          {1.06F,
           {0, 0.86F, 0},
           {18, -5, 0},
           {6, 8, 0},
           {-18},
           swing(-20, 80),
           swing(35, 88),
           foot(0.1F, 0.22F, 0.22F, 10),
           foot(-0.09F, 0.2F, -0.38F, 50)}};
}

// Curled up and turned `degrees` forward, on a back that is near enough a wheel.
KeyPose curled(float time, float degrees) {
  constexpr float hub_height = 0.42F;
  constexpr float hub_ahead = 0.28F;
  // Over the right shoulder, with the head turned out of the way.
  const float slant = 16 * sin_degrees((degrees - 60) * 180 / 270);
  return {time,
          {0, hub_height + hub_ahead * sin_degrees(degrees), -hub_ahead * cos_degrees(degrees)},
          {degrees},
          {68, slant, 0},
          {52, 0, -slant},
          swing(55, 95, 24, 25),
          swing(65, 85, 16, 35),
          {.forward = 105, .bend = 128, .out = 8, .turn = {20}},
          {.forward = 92, .bend = 112, .out = 8, .turn = {20}}};
}

Keys roll() {
  KeyPose diving = curled(0.2F, 92);
  diving.leg_l = {.forward = 92, .bend = 50, .out = 6, .turn = {30}};
  diving.leg_r = {.forward = 84, .bend = 44, .out = 6, .turn = {30}};
  diving.arm_l = hand(0.24F, 0.07F, 0.3F, 0, 50);
  diving.arm_r = hand(-0.1F, 0.07F, 0.36F, 0, 60);
  return {{0,
           {0, 0.8F, -0.04F},
           {18},
           {12},
           {-10},
           swing(30, 45, 30),
           swing(30, 45, 30),
           foot(0.12F, 0.08F, 0.14F),
           foot(-0.12F, 0.08F, 0.1F)},
          {0.085F,
           {0, 0.56F, -0.1F},
           {48},
           {36},
           {5},
           hand(0.22F, 0.2F, 0.52F, 10, 30),
           hand(-0.16F, 0.2F, 0.55F, 10, 35),
           foot(0.12F, 0.13F, -0.16F, 30, 12),
           foot(-0.12F, 0.13F, -0.2F, 30, 12)},
          diving,
          curled(0.295F, 140),
          curled(0.37F, 190),
          curled(0.445F, 240),
          curled(0.52F, 290),
          {0.61F,
           {0, 0.3F, -0.16F},
           {348},
           {48},
           {5},
           swing(70, 50, 20),
           swing(50, 60, 26),
           foot(0.12F, 0.13F, 0.02F, 30, 20),
           foot(-0.12F, 0.08F, 0.3F, 0, 10)},
          {0.73F,
           {0, 0.58F, -0.04F},
           {392},
           {20},
           {-30},
           swing(40, 70),
           swing(10, 70),
           foot(0.11F, 0.2F, -0.22F, 55),
           foot(-0.11F, 0.08F, 0)},
          {0.86F,
           {0, 0.84F, 0},
           {380, -5, 0},
           {6, 8, 0},
           {-20},
           swing(-20, 80),
           swing(35, 88),
           foot(0.1F, 0.2F, 0.22F, 10),
           foot(-0.1F, 0.2F, -0.38F, 50)}};
}

}  // namespace

KeyPose move_keys::pulling(float edge, float kick) {
  const LimbKey arm = hand(0.25F, edge + 0.035F, 0.38F, 0, 40);
  return {0,
          {0, edge - 0.36F, -0.1F},
          {16},
          {8},
          {-16},
          arm,
          other_side(arm),
          foot(0.1F, edge - 1.14F, -0.16F, 45),
          foot(-0.17F, edge - kick, 0.15F, -35, 35)};
}

Keys move_keys::pressing_up(float press) {
  const LimbKey pressing = hand(0.25F, 0.655F, 0.29F, 0, 20);
  const LimbKey bearing = hand(0.25F, 0.24F, 0.22F, 0, 20);
  return Keys{{press + 0.24F,
               {0, 0.66F, -0.03F},
               {26},
               {20},
               {-28},
               pressing,
               other_side(pressing),
               foot(0.1F, -0.16F, -0.06F, 45),
               foot(-0.3F, 0.14F, -0.06F, 35, 45)},
              {press + 0.36F,
               {0.04F, 0.44F, -0.07F},
               {40, 0, -10},
               {24, 0, 6},
               {-38},
               bearing,
               other_side(bearing),
               foot(0.12F, -0.36F, -0.14F, 50),
               foot(-0.38F, 0.3F, -0.02F, 25, 45)}} +
         stepping_onto_top(press + 0.46F, 0.26F, 0.4F);
}

void add_move_clips(const Skeleton& skeleton, std::vector<Clip>& clips) {
  const std::pair<Name, Keys> moves[] = {{"hurdle", hurdle()},         {"vault", vault()},
                                         {"wall_vault", wall_vault()}, {"mantle_low", mantle_low()},
                                         {"mantle", mantle()},         {"climb_low", climb_low()},
                                         {"climb", climb()},           {"leap", leap()},
                                         {"slide", slide()},           {"roll", roll()}};
  for (const auto& [name, keys] : moves) clips.push_back(bake_clip(skeleton, name, keys));
}

}  // namespace traceur
