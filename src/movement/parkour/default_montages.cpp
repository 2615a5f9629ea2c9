// Each is made for a 1.8 m body, on an obstacle of middling size. Root keys are (time, up, forward). The planner solves
// the flights, so within one they only say when the body is over what.
#include "movement/parkour/default_montages.hpp"

#include "movement/montage_keys.hpp"
#include "traceur/timeline/curves.hpp"
#include "traceur/timeline/phases.hpp"

namespace traceur {
namespace {

using namespace keys;

/// `leaves` and `lands` bound its time in the air.
Montage move(const Name& name, float leaves, float lands, float length) {
  Montage montage{name, length};
  montage.pace = 4;
  montage.sections = {{"approach", 0}, {"take_off", leaves}};
  montage.notifies = {{"take_off", leaves}, {"touch_down", lands}, {end_notify, length}};
  montage.windows = {{airborne_window, leaves, lands}};
  montage.holds = {on_floor(Limb::foot_l, 0.04F, leaves + 0.025F, 0.1F)};
  return montage;
}

/// Gives a move over an obstacle its root keys, whose `forward` is from the near edge, and a warp window up to each
/// pin.
void cross(Montage& m, float height, float depth, std::vector<RootKey> keys, std::initializer_list<Marker> pins) {
  const Vec3 start = keys.front().position;
  m.root = std::move(keys);
  for (const auto& [target, time] : pins) {
    const Vec3 place = root_at(m, time).position;
    const Vec3 offset =
        target == end_target ? Vec3(0.0F) : place - Vec3(0, height, target == middle_target ? depth : 0);
    const float begin = m.warps.empty() ? 0.0F : m.warps.back().end;
    m.warps.push_back({target, begin, time, true, begin == 0, target == middle_target, offset});
  }
  for (RootKey& key : m.root) key.position -= start;
}

/// One that is made from rest or at a walk, and stands on its left foot until it `leaves`.
Montage slow_move(const Name& name, float leaves, float lands, float length) {
  Montage montage = move(name, leaves, lands, length);
  montage.pace = 2.2F;
  montage.holds = {on_floor(Limb::foot_l, 0.04F, leaves + 0.025F, 0.06F)};
  return montage;
}

HoldWindow at_far_edge(Limb limb, float begin, float end, float left, float forward) {
  return {limb, begin, end, middle_target, {left, 0, forward}};
}

Montage hurdle() {
  Montage m = move("hurdle", 0.08F, 0.62F, 0.72F);
  cross(m, 0.68F, 0.28F,
        {root(0, 0, -1.28F), root(0.08F, 0, -0.96F), root(0.11F, 0.1F, -0.84F), root(0.29F, 0.6F, -0.12F),
         root(0.42F, 0.6F, 0.4F), root(0.62F, 0, 1.2F), root(0.72F, 0, 1.6F)},
        {{start_target, 0.29F}, {middle_target, 0.42F}, {end_target, 0.62F}});
  m.tuck = {upright(0.08F),
            tuck(0.19F, {0.62F, 0}, {1.15F, 0.1F}, 0.27F),
            tuck(0.29F, {0.52F, 0}, {1.05F, 0.2F}, 0.25F),
            tuck(0.42F, {0.52F, 0}, {1.05F, 0.2F}, 0.25F),
            tuck(0.52F, {0.56F, 0}, {1.1F, 0.1F}, 0.27F),
            upright(0.62F)};
  add_holds(m, {on_floor(Limb::foot_r, 0.62F, 0.72F, 0.1F)});
  return m;
}

// The root stays at the height of the floor, and the capsule is drawn up between the legs.
Montage step_over() {
  Montage m = slow_move("step_over", 0.02F, 1.0F, 1.08F);
  cross(m, 0.5F, 0.2F,
        {root(0, 0, -0.62F), root(0.16F, 0, -0.42F), root(0.34F, 0, -0.26F), root(0.5F, 0, 0.04F), root(0.6F, 0, 0.26F),
         root(0.84F, 0, 0.56F), root(1.0F, 0, 0.76F), root(1.08F, 0, 0.88F)},
        {{start_target, 0.34F}, {middle_target, 0.6F}, {end_target, 1.0F}});
  m.warps[0].ignore_height = true;
  m.tuck = {upright(0.02F), tuck(0.2F, {0.78F, 0}, {1.45F, 0.05F}, 0.2F), tuck(0.8F, {0.78F, 0}, {1.45F, 0.1F}, 0.2F),
            upright(1.0F)};
  m.holds = {on_floor(Limb::foot_l, 0.04F, 0.56F, 0.06F), on_floor(Limb::foot_r, 0.5F, 1.02F, 0.14F),
             on_floor(Limb::foot_l, 1.0F, 1.08F, 0.26F)};
  return m;
}

// Over one hand. What is left of a deep top is slid across on the hip.
Montage vault() {
  Montage m = move("vault", 0.08F, 0.72F, 0.82F);
  cross(m, 1, 0.65F,
        {root(0, 0, -1.31F), root(0.08F, 0, -0.99F), root(0.11F, 0.14F, -0.87F), root(0.22F, 0.84F, -0.43F),
         root(0.29F, 1, -0.15F), root(0.41F, 1, 0.33F), root(0.49F, 1, 0.65F), root(0.6F, 0.66F, 1.09F),
         root(0.72F, 0, 1.57F), root(0.82F, 0, 1.97F)},
        {{start_target, 0.22F}, {start_target, 0.41F}, {middle_target, 0.49F}, {end_target, 0.72F}});
  m.windows.push_back({sliding_window, 0.41F, 0.49F});
  m.tuck = {upright(0.08F),
            tuck(0.22F, {0.36F, 0}, {0.62F, 0.14F}, 0.23F),
            tuck(0.29F, {0.24F, 0}, {0.52F, 0.12F}, 0.22F),
            tuck(0.41F, {0.225F, 0}, {0.46F, 0}, 0.22F),
            tuck(0.49F, {0.225F, 0}, {0.46F, 0}, 0.22F),
            tuck(0.6F, {0.4F, 0}, {0.8F, 0}, 0.25F),
            upright(0.72F)};
  add_holds(m, {on_top(Limb::hand_l, 0.22F, 0.41F, 0.28F, 0.1F), on_floor(Limb::foot_r, 0.72F, 0.82F, 0.1F)});
  return m;
}

Montage vault_two_handed() {
  Montage m = slow_move("vault_two_handed", 0.2F, 0.94F, 1.1F);
  cross(m, 1, 0.3F,
        {root(0, 0, -0.62F), root(0.13F, 0, -0.46F), root(0.2F, 0, -0.42F), root(0.3F, 0.58F, -0.35F),
         root(0.42F, 1, -0.18F), root(0.54F, 1, 0.1F), root(0.65F, 1, 0.4F), root(0.8F, 0.62F, 0.72F),
         root(0.94F, 0, 1.02F), root(1.1F, 0, 1.3F)},
        {{start_target, 0.42F}, {middle_target, 0.65F}, {end_target, 0.94F}});
  m.tuck = {upright(0.2F),
            tuck(0.3F, {0.56F, 0}, {0.9F, 0.2F}, 0.23F),
            tuck(0.42F, {0.26F, 0}, {0.55F, 0.2F}, 0.21F),
            tuck(0.65F, {0.24F, 0}, {0.55F, 0}, 0.21F),
            tuck(0.8F, {0.44F, 0}, {0.85F, 0}, 0.25F),
            upright(0.94F)};
  add_holds(m, {on_top(Limb::hand_l, 0.14F, 0.65F, 0.3F, 0.13F), on_top(Limb::hand_r, 0.14F, 0.43F, -0.06F, 0.1F),
                on_floor(Limb::foot_r, 0.94F, 1.1F, 0.16F)});
  return m;
}

/// Up on both hands, across on `steps` feet, and down from the last at the far edge.
Montage scramble(const Name& name, int steps, float depth) {
  const float last = 0.48F + 0.26F * static_cast<float>(steps - 1);
  const float leaves = last + 0.16F;
  const float lands = leaves + 0.36F;
  Montage m = slow_move(name, 0.2F, lands, lands + 0.16F);
  cross(m, 1, depth,
        {root(0, 0, -0.62F), root(0.13F, 0, -0.46F), root(0.2F, 0, -0.42F), root(0.32F, 0.5F, -0.34F),
         root(0.48F, 1, -0.07F), root(last, 1, depth - 0.46F), root(leaves, 1, depth),
         root(leaves + 0.2F, 0.62F, depth + 0.48F), root(lands, 0, depth + 0.86F), root(m.length, 0, depth + 1.16F)},
        {{start_target, 0.48F}, {middle_target, last}, {middle_target, leaves}, {end_target, lands}});
  m.tuck = {upright(0.2F),
            tuck(0.32F, {0.66F, 0}, {0.95F, 0.22F}, 0.23F),
            tuck(0.48F, {0.42F, 0}, {0.62F, 0.28F}, 0.22F),
            tuck(last, {0.46F, 0}, {0.6F, 0.3F}, 0.22F),
            tuck(leaves, {0.5F, 0}, {0.76F, 0.2F}, 0.22F),
            upright(lands)};
  // The last step is the left's.
  const float side = steps % 2 == 0 ? -1.0F : 1.0F;
  const auto [first_foot, first_hand, other_hand] = side < 0 ? std::array{Limb::foot_r, Limb::hand_r, Limb::hand_l}
                                                             : std::array{Limb::foot_l, Limb::hand_l, Limb::hand_r};
  add_holds(m,
            {on_top(first_hand, 0.14F, 0.42F, 0.2F * side, 0.14F), on_top(other_hand, 0.14F, 0.58F, -0.2F * side, 0.2F),
             on_top(first_foot, 0.48F, 0.74F, 0.2F * side, 0.26F)});
  if (steps > 2) {
    add_holds(m,
              {{Limb::hand_l, 0.66F, 0.86F, {}, {0.16F, 0, 0.5F}}, {Limb::foot_r, 0.74F, last, {}, {-0.2F, 0, 0.1F}}});
  }
  add_holds(m,
            {at_far_edge(Limb::foot_l, last, leaves, 0.14F, -0.12F), on_floor(Limb::foot_r, lands, m.length, 0.16F)});
  return m;
}

// A dive onto both hands near the far edge. The legs come through between them.
Montage vault_dive() {
  Montage m = move("vault_dive", 0.08F, 0.86F, 0.95F);
  m.pace = 6;
  cross(
      m, 1, 1.4F,
      {root(0, 0, -1.82F), root(0.08F, 0, -1.34F), root(0.11F, 0.12F, -1.16F), root(0.24F, 0.72F, -0.38F),
       root(0.38F, 1, 0.44F), root(0.46F, 1, 0.9F), root(0.58F, 1, 1.62F), root(0.86F, 0, 3.3F), root(0.95F, 0, 3.84F)},
      {{start_target, 0.24F},
       {middle_target, 0.38F},
       {middle_target, 0.46F},
       {middle_target, 0.58F},
       {end_target, 0.86F}});
  m.tuck = {upright(0.08F),
            tuck(0.24F, {0.72F, 0}, {0.9F, 0.3F}, 0.22F),
            tuck(0.38F, {0.68F, -0.05F}, {0.56F, 0.36F}, 0.22F),
            tuck(0.46F, {0.52F, 0}, {0.5F, 0.36F}, 0.22F),
            tuck(0.58F, {0.42F, 0}, {0.66F, 0.25F}, 0.22F),
            upright(0.86F)};
  add_holds(m, {at_far_edge(Limb::hand_l, 0.38F, 0.46F, 0.26F, -0.3F),
                at_far_edge(Limb::hand_r, 0.38F, 0.46F, -0.26F, -0.3F), on_floor(Limb::foot_r, 0.86F, 0.95F, 0.08F)});
  return m;
}

Montage wall_vault() {
  Montage m = move("wall_vault", 0.08F, 1.16F, 1.32F);
  cross(m, 1.8F, 0.3F,
        {root(0, 0, -1.35F), root(0.08F, 0, -1.03F), root(0.2F, 0.3F, -0.66F), root(0.3F, 0.5F, -0.36F),
         root(0.48F, 1.25F, -0.28F), root(0.64F, 1.8F, -0.18F), root(0.82F, 1.8F, 0.36F), root(1.0F, 1.3F, 0.76F),
         root(1.16F, 0, 1.12F), root(1.32F, 0, 1.56F)},
        {{start_target, 0.3F}, {start_target, 0.64F}, {middle_target, 0.82F}, {end_target, 1.16F}});
  m.tuck = {upright(0.08F),
            tuck(0.32F, {0.7F, 0}, {1.45F, 0}, 0.26F),
            tuck(0.48F, {0.5F, 0}, {1.0F, 0.1F}, 0.22F),
            tuck(0.64F, {0.24F, 0}, {0.55F, 0.15F}, 0.2F),
            tuck(0.82F, {0.22F, 0}, {0.5F, 0}, 0.2F),
            tuck(1.0F, {0.4F, 0}, {0.8F, 0}, 0.25F),
            upright(1.16F)};
  add_holds(m, {kick(0.3F, 0.41F, 0.76F), on_top(Limb::hand_l, 0.3F, 0.82F, 0.24F, 0.03F),
                on_top(Limb::hand_r, 0.3F, 0.61F, -0.16F, 0.03F), on_floor(Limb::foot_r, 1.16F, 1.32F, 0.25F)});
  return m;
}

// The pull of a climb from a hang, and then the crossing of a wall vault.
Montage hang_vault() {
  Montage m{"hang_vault", 1.42F};
  m.notifies = {{"touch_down", 1.26F}, {end_notify, m.length}};
  m.windows = {{airborne_window, 0, 1.26F}};
  cross(m, 1.92F, 0.15F,
        {root(0, 0, -0.34F), root(0.1F, 0.1F, -0.34F), root(0.36F, 0.72F, -0.33F), root(0.58F, 1.37F, -0.28F),
         root(0.74F, 1.92F, -0.18F), root(0.92F, 1.92F, 0.27F), root(1.1F, 1.42F, 0.58F), root(1.26F, 0.12F, 0.86F),
         root(1.42F, 0.12F, 1.16F)},
        {{start_target, 0.74F}, {middle_target, 0.92F}, {end_target, 1.26F}});
  m.tuck = {upright(0),
            tuck(0.2F, {0.7F, 0}, {1.45F, 0}, 0.27F),
            tuck(0.58F, {0.5F, 0}, {1.0F, 0.1F}, 0.22F),
            tuck(0.74F, {0.24F, 0}, {0.55F, 0.15F}, 0.2F),
            tuck(0.92F, {0.22F, 0}, {0.5F, 0}, 0.2F),
            tuck(1.1F, {0.4F, 0}, {0.8F, 0}, 0.25F),
            upright(1.26F)};
  m.holds = {{Limb::foot_l, 0, 0.14F, start_target, {0.16F, -1.36F, 0}, true},
             {Limb::foot_r, 0, 0.4F, start_target, {-0.16F, -1.36F, 0}, true},
             on_top(Limb::hand_l, 0, 0.92F, 0.21F, 0.01F),
             on_top(Limb::hand_r, 0, 0.69F, -0.21F, 0.01F),
             on_floor(Limb::foot_r, 1.26F, 1.42F, 0.2F)};
  return m;
}

Montage mantle_low() {
  Montage m = move("mantle_low", 0.08F, 0.38F, 0.5F);
  m.root = {root(0, 0, 0),
            root(0.08F, 0, 0.32F),
            root(0.11F, 0.1F, 0.44F),
            root(0.19F, 0.42F, 0.74F),
            root(0.28F, 0.55F, 1.05F),
            root(0.38F, 0.55F, 1.4F),
            root(0.5F, 0.55F, 1.85F)};
  m.warps = {warp(start_target, 0, 0.28F, 0, -0.05F), warp(end_target, 0.28F, 0.38F)};
  m.tuck = {upright(0.08F), tuck(0.19F, {0.55F, 0}, {1.25F, 0.1F}, 0.27F),
            tuck(0.28F, {0.45F, 0}, {1.25F, 0.1F}, 0.27F), upright(0.38F)};
  add_holds(m, {on_floor(Limb::foot_r, 0.27F, 0.42F, 0.14F)});
  return m;
}

Montage mantle() {
  Montage m = move("mantle", 0.08F, 0.72F, 0.84F);
  m.root = {root(0, 0, 0),
            root(0.08F, 0, 0.32F),
            root(0.18F, 0.2F, 0.68F),
            root(0.30F, 0.52F, 0.92F),
            root(0.50F, 1.05F, 1.17F),
            root(0.72F, 1.05F, 1.72F),
            root(0.84F, 1.05F, 2.12F)};
  m.warps = {warp(start_target, 0, 0.30F, -0.53F, -0.32F), warp(start_target, 0.30F, 0.5F, 0, -0.07F),
             warp(end_target, 0.5F, 0.72F)};
  m.tuck = {upright(0.08F), tuck(0.30F, {0.68F, 0}, {1.1F, 0.25F}, 0.24F),
            tuck(0.5F, {0.45F, 0}, {0.85F, 0.25F}, 0.24F), upright(0.72F)};
  add_holds(m, {on_top(Limb::hand_l, 0.25F, 0.48F, 0.25F, 0.15F), on_top(Limb::hand_r, 0.25F, 0.45F, -0.25F, 0.15F),
                on_top(Limb::foot_r, 0.5F, 0.71F, -0.15F, 0.28F), on_floor(Limb::foot_l, 0.73F, 0.84F, 0.2F)});
  return m;
}

/// Both climbs press up and step onto the top alike, from the moment `press` at which the chest reaches the edge.
/// Before that, one that catches the edge at arm's length sinks under its own weight, and walks its feet up the wall.
Montage climb(const Name& name, float height, float grab, float hang, float press) {
  const auto then = [press](float seconds) { return press + seconds; };
  Montage m = move(name, 0.08F, then(0.72F), then(0.86F));
  m.root = {root(0, 0, 0),
            root(0.08F, 0, 0.32F),
            root(grab * 0.6F, (height - hang) * 0.6F, 0.72F),
            root(grab, height - hang, 1.0F),
            root(press + 0.02F, height - 1.2F, 1.02F),
            root(then(0.24F), height - 0.62F, 1.1F),
            root(then(0.46F), height, 1.24F),
            root(then(0.72F), height, 1.8F),
            root(then(0.86F), height, 2.2F)};
  const bool sinks = press > grab;
  if (sinks) m.root.insert(m.root.begin() + 4, root(grab + 0.1F, height - hang - 0.07F, 1.01F));
  m.warps = {warp(start_target, 0, grab, -hang, -0.36F), warp(start_target, grab, then(0.46F), 0, -0.12F),
             warp(end_target, then(0.46F), then(0.72F))};
  m.tuck = {upright(0.08F), tuck(grab, {0.7F, 0}, {1.45F, 0}, 0.27F),
            tuck(then(0.24F), {0.65F, 0}, {1.1F, 0.2F}, 0.22F), tuck(then(0.46F), {0.4F, 0}, {0.8F, 0.28F}, 0.22F),
            upright(then(0.72F))};
  add_holds(
      m, {kick(grab, press + (sinks ? -0.06F : 0.1F), hang - 0.58F),
          on_top(Limb::hand_l, grab, then(0.45F), 0.25F, 0.03F), on_top(Limb::hand_r, grab, then(0.39F), -0.25F, 0.03F),
          on_top(Limb::foot_r, then(0.46F), then(0.71F), -0.15F, 0.24F),
          on_floor(Limb::foot_l, then(0.73F), then(0.86F), 0.2F)});
  if (sinks) add_holds(m, {{Limb::foot_l, press - 0.1F, press + 0.14F, start_target, {0.15F, -0.98F, 0}, true}});
  return m;
}

Montage leap() {
  Montage m = move("leap", 0.08F, 0.7F, 0.84F);
  m.root = {root(0, 0, 0),
            root(0.08F, 0, 0.32F),
            root(0.11F, 0.1F, 0.45F),
            root(0.24F, 0.46F, 1.02F),
            root(0.39F, 0.6F, 1.68F),
            root(0.54F, 0.46F, 2.34F),
            root(0.67F, 0.1F, 2.9F),
            root(0.7F, 0, 3.02F),
            root(0.84F, 0, 3.56F)};
  m.warps = {warp(start_target, 0, 0.08F, 0, -0.08F), warp(end_target, 0.08F, 0.7F)};
  m.tuck = {upright(0.08F), tuck(0.24F, {0.5F, 0}, {1.4F, 0.05F}, 0.28F), tuck(0.56F, {0.5F, 0}, {1.4F, 0.05F}, 0.28F),
            upright(0.7F)};
  m.holds = {{Limb::foot_l, 0.04F, 0.105F, start_target, {0.09F, 0, -0.04F}},
             on_floor(Limb::foot_r, 0.7F, 0.84F, 0.12F)};
  return m;
}

Montage slide() {
  Montage m{"slide", 1.06F};
  m.pace = 4;
  m.sections = {{"approach", 0}};
  m.notifies = {{end_notify, m.length}};
  m.windows = {{sliding_window, 0.2F, 0.76F}};
  m.root = {root(0, 0, 0), root(0.25F, 0, 1.0F), root(0.70F, 0, 2.8F), root(1.0F, 0, 3.8F), root(1.06F, 0, 4.02F)};
  m.warps = {warp(start_target, 0, 0.25F, 0, -0.45F), across(0.25F, 0.70F, 0.6F), warp(end_target, 0.70F, 1.0F)};
  m.tuck = {upright(0),
            tuck(0.12F, {0.28F, 0}, {0.95F, -0.1F}, 0.28F),
            tuck(0.25F, {0.25F, 0.05F}, {0.36F, -0.4F}, 0.25F),
            tuck(0.70F, {0.25F, 0.05F}, {0.36F, -0.4F}, 0.25F),
            tuck(0.77F, {0.26F, 0}, {0.45F, -0.05F}, 0.26F),
            tuck(0.86F, {0.28F, 0}, {0.95F, 0}, 0.28F),
            upright(1.0F)};
  add_holds(m, {on_floor(Limb::foot_r, 0, 0.02F, 0.3F), on_floor(Limb::foot_r, 0.83F, 1.0F, 0.26F)});
  return m;
}

Montage roll() {
  Montage m{"roll", 0.86F};
  m.pace = 4;
  m.sections = {{"landing", 0}};
  m.notifies = {{end_notify, m.length}};
  m.root = {root(0, 0, 0),        root(0.15F, 0, 0.66F), root(0.3F, 0, 1.27F), root(0.46F, 0, 1.8F),
            root(0.62F, 0, 2.2F), root(0.74F, 0, 2.52F), root(0.86F, 0, 2.93F)};
  m.warps = {{start_target, 0, 0.28F, false, true}};
  m.tuck = {upright(0), tuck(0.15F, {0.3F, 0}, {0.65F, 0.1F}, 0.3F), tuck(0.62F, {0.3F, 0}, {0.65F, 0}, 0.3F),
            upright(0.84F)};
  add_holds(m, {{Limb::hand_l, 0.13F, 0.22F, {}, {0.2F, 0, 0.4F}}, on_floor(Limb::foot_r, 0.61F, 0.8F, 0.2F)});
  return m;
}

}  // namespace

std::vector<MontageRef> default_montages() {
  std::vector<MontageRef> montages;
  for (const Montage& montage : {hurdle(), step_over(), vault(), vault_two_handed(), scramble("vault_step", 2, 0.9F),
                                 scramble("vault_scramble", 3, 1.6F), vault_dive(), wall_vault(), mantle_low(),
                                 mantle(), climb("climb_low", 1.55F, 0.30F, 1.28F, 0.30F),
                                 climb("climb", 2.2F, 0.36F, 1.72F, 0.7F), leap(), slide(), roll(), hang_vault()}) {
    montages.push_back(std::make_shared<const Montage>(montage));
  }
  for (const Montage& montage : hanging_montages()) montages.push_back(std::make_shared<const Montage>(montage));
  return montages;
}

}  // namespace traceur
