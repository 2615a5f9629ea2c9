// The mannequin's key poses for getting up from the floor. It lies with its hips over the root.
#include "mannequin/motions.hpp"
#include "mannequin/move_keys.hpp"

namespace traceur {
namespace {

using namespace move_keys;

// From a crouch on both feet, with the right one `ahead`.
Keys standing_up(float ahead) {
  const LimbKey front = foot(-0.12F, 0.08F, ahead, 0, 12);
  return {{0.72F,
           {0, 0.56F, -0.06F},
           {44},
           {22},
           {-40},
           swing(30, 35, 24),
           swing(40, 75, 22),
           foot(0.12F, 0.15F, -0.16F, 40, 10),
           front},
          {0.95F,
           {0, 0.86F, -0.01F},
           {16},
           {10},
           {-16},
           swing(8, 30, 14),
           swing(10, 45, 14),
           foot(0.12F, 0.09F, -0.12F, 6, 8),
           front},
          {1.15F,
           {0, 0.96F, 0.01F},
           {2},
           {2},
           {-2},
           swing(-2, 18, 8),
           swing(-2, 18, 8),
           foot(0.12F, 0.08F, -0.12F, 0, 8),
           front}};
}

// It pushes up onto its hands and knees, and brings a foot under its chest.
Keys from_front() {
  const LimbKey palm = hand(0.28F, 0.04F, 0.44F, 0, 30);
  return Keys{{0,
               {0, 0.13F, 0},
               {88},
               {-4},
               {-20},
               palm,
               other_side(palm),
               foot(0.12F, 0.1F, -0.88F, 150),
               foot(-0.14F, 0.1F, -0.86F, 150)},
              {0.2F,
               {0, 0.24F, -0.02F},
               {74},
               {-10},
               {-25},
               palm,
               other_side(palm),
               foot(0.12F, 0.12F, -0.8F, 120),
               foot(-0.16F, 0.13F, -0.7F, 115, 12)},
              {0.4F,
               {0, 0.48F, -0.08F},
               {78},
               {14},
               {-35},
               palm,
               other_side(palm),
               foot(0.12F, 0.17F, -0.54F, 72),
               foot(-0.18F, 0.22F, -0.32F, 55, 20)},
              {0.56F,
               {0, 0.5F, -0.1F},
               {66},
               {26},
               {-45},
               hand(0.28F, 0.06F, 0.42F, 10, 20),
               swing(55, 60, 34),
               foot(0.12F, 0.17F, -0.36F, 62),
               foot(-0.12F, 0.08F, 0.08F, 0, 16)}} +
         standing_up(0.08F);
}

// It sits up on one hand, draws its feet in, and rocks forward over them.
Keys from_back() {
  const LimbKey palm = hand(0.36F, 0.04F, -0.3F, 0, 10);
  return Keys{{0,
               {0, 0.12F, 0},
               {-86},
               {4},
               {8},
               swing(0, 25, 28),
               swing(0, 25, 22),
               foot(0.14F, 0.09F, 0.86F, -55, 15),
               foot(-0.14F, 0.09F, 0.8F, -45, 15)},
              {0.22F,
               {0, 0.13F, 0},
               {-56, 0, -10},
               {40},
               {22},
               palm,
               swing(45, 50, 14),
               foot(0.12F, 0.1F, 0.62F, -25, 40),
               foot(-0.13F, 0.08F, 0.54F, -5, 10)},
              {0.42F,
               {0.03F, 0.19F, -0.04F},
               {-22, 0, -18},
               {44, 0, 6},
               {-6},
               palm,
               swing(70, 40, 22),
               foot(0.08F, 0.11F, 0.24F, 20, 55),
               foot(-0.12F, 0.08F, 0.32F, 0, 12)},
              {0.58F,
               {0.03F, 0.38F, -0.08F},
               {22, 0, -14},
               {38, 0, 6},
               {-30},
               hand(0.38F, 0.1F, -0.08F, 30, 10),
               swing(65, 45, 26),
               foot(0.12F, 0.16F, -0.1F, 40, 25),
               foot(-0.12F, 0.08F, 0.16F, 0, 12)}} +
         standing_up(0.16F);
}

}  // namespace

void add_getting_up_clips(const Skeleton& skeleton, std::vector<Clip>& clips) {
  clips.push_back(bake_clip(skeleton, "get_up_front", from_front()));
  clips.push_back(bake_clip(skeleton, "get_up_back", from_back()));
}

}  // namespace traceur
