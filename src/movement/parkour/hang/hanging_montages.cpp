// The timelines of the moves that start or end in a hang, for a 1.8 m body. Those that go sideways go to the left.
#include <string>

#include "movement/montage_keys.hpp"
#include "movement/parkour/default_montages.hpp"

namespace traceur {
namespace {

using namespace keys;

// Metres from the edge to the root of a hanging body, whose capsule is upright and full size.
constexpr float hang_depth = 1.92F;
constexpr float hang_distance = 0.34F;

WarpWindow to_hang(const Name& target, float begin, float end) {
  return {target, begin, end, true, true, false, {0, -hang_depth, -hang_distance}};
}

/// Hands go on the edge, and feet on the wall below it.
HoldWindow hold(Limb limb, const Name& target, float begin, float end) {
  const float side = limb == Limb::hand_l || limb == Limb::foot_l ? 1.0F : -1.0F;
  if (limb == Limb::hand_l || limb == Limb::hand_r) return {limb, begin, end, target, {0.21F * side, 0, 0.01F}};
  return {limb, begin, end, target, {0.16F * side, -1.36F, 0}, true};
}

Montage in_air(const Name& name, float length) {
  Montage montage{name, length};
  montage.notifies = {{end_notify, length}};
  montage.windows = {{airborne_window, 0, length}};
  return montage;
}

/// Each limb in the order of Limb leaves the old grip at the first time, and has the new one from the second.
void add_transfer(Montage& montage, const std::array<Vec2, 4>& times) {
  for (std::size_t i = 0; i < times.size(); ++i) {
    const auto limb = static_cast<Limb>(i);
    if (times[i].x > 0) montage.holds.push_back(hold(limb, start_target, 0, times[i].x));
    montage.holds.push_back(hold(limb, end_target, times[i].y, montage.length));
  }
}

Montage catch_edge() {
  Montage m = in_air("hang", 0.5F);
  m.warps = {to_hang(end_target, 0, 0.2F)};
  add_transfer(m, {{{0, 0.3F}, {0, 0.24F}, {0, 0.14F}, {0, 0.14F}}});
  return m;
}

Montage lower_into_hang() {
  Montage m = in_air("hang_down", 1.3F);
  m.windows = {{airborne_window, 0.36F, m.length}};
  m.root = {root(0, 0, 0),
            root(0.36F, 0, -0.3F),
            root(0.56F, 0, -0.64F),
            root(0.78F, -0.62F, -0.78F),
            root(1.0F, -1.4F, -0.85F),
            root(1.2F, -hang_depth, -0.86F)};
  m.warps = {warp(end_target, 0, 0.36F, 0, 0.22F), warp(end_target, 0.36F, 0.56F, 0, -0.12F),
             to_hang(end_target, 0.56F, 1.2F)};
  m.tuck = {upright(0.1F),
            tuck(0.36F, {0.28F, 0}, {0.9F, 0.1F}, 0.28F),
            tuck(0.56F, {0.4F, 0}, {0.8F, 0.28F}, 0.22F),
            tuck(0.78F, {0.65F, 0}, {1.1F, 0.2F}, 0.22F),
            tuck(1.0F, {0.7F, 0}, {1.45F, 0}, 0.27F),
            upright(1.2F)};
  add_transfer(m, {{{0, 1.16F}, {0, 1.04F}, {0, 0.54F}, {0, 0.58F}}});
  return m;
}

Montage shimmy() {
  Montage m = in_air("shimmy", 0.46F);
  m.warps = {to_hang(end_target, 0, m.length)};
  add_transfer(m, {{{0.05F, 0.23F}, {0.26F, 0.45F}, {0.02F, 0.19F}, {0.24F, 0.42F}}});
  return m;
}

Montage turn_corner() {
  Montage m = in_air("hang_corner", 0.7F);
  m.root = {{0, Vec3(0.0F)}, {0.12F, {0.1F, 0, 0}}, {0.35F, {0.5F, 0, 0}}, {0.58F, {0.9F, 0, 0}}, {0.7F, {1, 0, 0}}};
  m.warps = {to_hang(middle_target, 0, 0.35F), to_hang(end_target, 0.35F, m.length)};
  add_transfer(m, {{{0, 0.56F}, {0.22F, 0.68F}, {0.04F, 0.66F}, {0.24F, 0.45F}}});
  // The leading hand bears on the corner itself while the other comes round.
  m.holds.push_back({Limb::hand_l, 0.21F, 0.47F, middle_target, {0, 0, 0.015F}});
  return m;
}

Montage leap_to_hold() {
  Montage m = in_air("hang_leap", 0.86F);
  m.root = {root(0, 0, 0), root(0.16F, 0, 0), root(0.3F, 0.55F, 0), root(0.5F, 1.14F, 0), root(0.62F, 1, 0)};
  m.warps = {to_hang(start_target, 0, 0.16F), to_hang(end_target, 0.16F, 0.62F)};
  add_transfer(m, {{{0.28F, 0.66F}, {0.3F, 0.72F}, {0.26F, 0.54F}, {0.28F, 0.57F}}});
  return m;
}

// From the chest at the edge, this is the end of a climb.
Montage climb_from_hang() {
  Montage m = in_air("hang_climb", 1.2F);
  m.windows = {{airborne_window, 0, 1.06F}};
  m.root = {root(0, 0, 0),
            root(0.1F, 0.1F, 0),
            root(0.36F, hang_depth - 1.2F, 0.01F),
            root(0.58F, hang_depth - 0.62F, 0.08F),
            root(0.8F, hang_depth, 0.22F),
            root(1.06F, hang_depth, 0.78F),
            root(1.2F, hang_depth, 1.0F)};
  m.warps = {warp(start_target, 0, 0.8F, 0, -0.12F), warp(end_target, 0.8F, 1.06F)};
  m.tuck = {upright(0), tuck(0.2F, {0.7F, 0}, {1.45F, 0}, 0.27F), tuck(0.58F, {0.65F, 0}, {1.1F, 0.2F}, 0.22F),
            tuck(0.8F, {0.4F, 0}, {0.8F, 0.28F}, 0.22F), upright(1.06F)};
  m.holds = {hold(Limb::foot_l, start_target, 0, 0.14F),       hold(Limb::foot_r, start_target, 0, 0.4F),
             hold(Limb::hand_l, start_target, 0, 0.79F),       hold(Limb::hand_r, start_target, 0, 0.73F),
             on_top(Limb::foot_r, 0.8F, 1.05F, -0.15F, 0.24F), on_floor(Limb::foot_l, 1.07F, 1.2F, 0.24F)};
  return m;
}

// The same with no wall for the feet.
Montage without_feet(Montage montage) {
  montage.name = Name(std::string(montage.name.view()) + "_free");
  std::erase_if(montage.holds, [](const HoldWindow& window) { return window.on_wall; });
  return montage;
}

}  // namespace

std::vector<Montage> hanging_montages() {
  std::vector<Montage> montages;
  for (const Montage& braced : {catch_edge(), lower_into_hang(), shimmy(), turn_corner(), leap_to_hold()}) {
    montages.insert(montages.end(), {braced, without_feet(braced)});
  }
  montages.push_back(climb_from_hang());
  return montages;
}

}  // namespace traceur
