// The mannequin's key poses for the moves onto, across and under. Their times match the montages of the same names, and
// places are relative to the root, which is level with the top while the body is over an obstacle. Each takes off from
// the left foot. Hands and feet need only come near their holds: IK does the rest.
#include "mannequin/motions.hpp"
#include "mannequin/move_keys.hpp"

namespace traceur {
namespace {

using namespace move_keys;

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

// The catch at arm's length, the sag, and a haul with the feet walking up the wall.
Keys climb() {
  const auto both = [](KeyPose key) {
    key.arm_r = other_side(key.arm_l);
    return key;
  };
  KeyPose hauled = at(0.72F, pulling(1.2F, 1.14F));
  hauled.leg_l = foot(0.15F, 0.18F, 0.15F, -35, 30);
  hauled.leg_r = foot(-0.14F, 0, -0.1F, 40, 10);
  return take_off(1) +
         Keys{at(0.22F, leaping_at_wall(1.85F)),
              both({0.36F,
                    {0, 0.97F, -0.06F},
                    {6},
                    {0},
                    {-30},
                    hand(0.25F, 1.755F, 0.36F, -20, 30, 14),
                    {},
                    foot(0.1F, 0.16F, -0.2F, 50),
                    foot(-0.17F, 0.48F, 0.17F, -40, 30)}),
              both({0.46F,
                    {0, 0.95F, -0.17F},
                    {16},
                    {-4},
                    {-42},
                    hand(0.25F, 1.825F, 0.35F, -20, 20, 24),
                    {},
                    foot(0.11F, 0.14F, 0.04F, 25),
                    foot(-0.17F, 0.58F, 0.17F, -42, 28)}),
              both({0.6F,
                    {0.02F, 0.92F, -0.2F},
                    {22, 0, 5},
                    {8, 0, -6},
                    {-34},
                    hand(0.25F, 1.55F, 0.35F, -10, 55, 4),
                    {},
                    foot(0.15F, 0.48F, 0.15F, -40, 30),
                    foot(-0.17F, 0.34F, 0.17F, -30, 22)}),
              hauled} +
         pressing_up(0.7F);
}

// A long stride held in the air, and then both feet reach for the far side.
Keys leap() {
  return take_off(0) +
         Keys{{0.2F,
               {0, 0.95F, 0},
               {15, 10, 0},
               {4, -18, 0},
               {-14},
               swing(125, 55, 12),
               swing(-55, 45, 22),
               foot(0.1F, 0.32F, -0.62F, 80),
               foot(-0.1F, 0.58F, 0.3F, 25)},
              {0.37F,
               {0, 0.92F, 0},
               {16, 8, 0},
               {10, -12, 0},
               {-16},
               swing(120, 30, 34),
               swing(-20, 35, 62),
               foot(0.1F, 0.7F, -0.52F, 110),
               foot(-0.1F, 0.52F, 0.62F, -10)},
              {0.55F,
               {0, 0.84F, -0.04F},
               {2},
               {34},
               {-16},
               swing(88, 28, 34),
               swing(78, 34, 40),
               foot(0.11F, 0.5F, 0.24F, 20),
               foot(-0.09F, 0.27F, 0.58F, -18)}} +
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
  constexpr float hub_ahead = 0.28F;
  // The body lies aslant, so that it goes from the right shoulder to the left hip with its head out of the way.
  const float slant = ease(ramp(degrees, 40, 120)) * ease(ramp(degrees, 380, 270));
  const float hub_height = 0.41F + 0.03F * ease(ramp(degrees, 240, 170));
  return {time,
          {-0.1F * slant, hub_height + hub_ahead * sin_degrees(degrees), -hub_ahead * cos_degrees(degrees)},
          {degrees, 0, -34 * slant},
          {68, 22 * slant, 0},
          {50, 25 * slant, -22 * slant},
          swing(40, 70, 42, 25),
          swing(75, 70, -4, 60),
          {.forward = 92, .bend = 135, .out = 14, .turn = {20}},
          {.forward = 96, .bend = 78, .out = 4, .turn = {20}}};
}

Keys roll() {
  KeyPose diving = curled(0.2F, 92);
  diving.leg_l = {.forward = 92, .bend = 50, .out = 6, .turn = {30}};
  diving.leg_r = {.forward = 84, .bend = 44, .out = 6, .turn = {30}};
  diving.arm_l = hand(0.22F, 0.04F, 0.26F, 0, 50);
  diving.arm_r = hand(0.06F, 0.07F, 0.3F, 0, 70);
  KeyPose tucking = curled(0.295F, 140);
  tucking.arm_l = hand(0.26F, 0.07F, 0.04F, 20, 50);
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
           {52, 8, -6},
           {38, 14, 0},
           {5, 10, 0},
           hand(0.22F, 0.14F, 0.56F, 10, 30),
           hand(-0.04F, 0.18F, 0.6F, 10, 45),
           foot(0.12F, 0.13F, -0.16F, 30, 12),
           foot(-0.12F, 0.13F, -0.2F, 30, 12)},
          diving,
          tucking,
          curled(0.37F, 190),
          curled(0.445F, 240),
          curled(0.52F, 290),
          {0.61F,
           {0, 0.3F, -0.16F},
           {348},
           {48},
           {5},
           swing(30, 40, 44),
           swing(50, 60, 40),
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

Keys move_keys::take_off(float reach) {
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

Keys move_keys::touch_down(float time, float length, float drop) {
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

KeyPose move_keys::leaping_at_wall(float edge) {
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
  const std::pair<Name, Keys> moves[] = {{"mantle_low", mantle_low()},
                                         {"mantle", mantle()},
                                         {"climb_low", climb_low()},
                                         {"climb", climb()},
                                         {"leap", leap()},
                                         {"slide", slide()},
                                         {"roll", roll()}};
  for (const auto& [name, keys] : moves) clips.push_back(bake_clip(skeleton, name, keys));
}

}  // namespace traceur
