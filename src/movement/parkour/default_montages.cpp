// Each is made for a 1.8 m body at a run, on an obstacle of middling size. Root keys are (time, up, forward).
#include "movement/parkour/default_montages.hpp"

#include "movement/montage_keys.hpp"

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

Montage hurdle() {
  Montage m = move("hurdle", 0.08F, 0.62F, 0.72F);
  m.root = {root(0, 0, 0),
            root(0.08F, 0, 0.32F),
            root(0.11F, 0.10F, 0.44F),
            root(0.19F, 0.42F, 0.76F),
            root(0.29F, 0.6F, 1.16F),
            root(0.42F, 0.6F, 1.68F),
            root(0.52F, 0.40F, 2.08F),
            root(0.59F, 0.11F, 2.36F),
            root(0.62F, 0, 2.48F),
            root(0.72F, 0, 2.88F)};
  m.warps = {warp(start_target, 0, 0.29F, 0, -0.12F), across(0.29F, 0.42F, 0.12F), warp(end_target, 0.42F, 0.62F)};
  m.tuck = {upright(0.08F),
            tuck(0.19F, {0.62F, 0}, {1.25F, 0.1F}, 0.27F),
            tuck(0.29F, {0.5F, 0}, {1.15F, 0.2F}, 0.25F),
            tuck(0.42F, {0.5F, 0}, {1.15F, 0.2F}, 0.25F),
            tuck(0.52F, {0.6F, 0}, {1.3F, 0.1F}, 0.27F),
            upright(0.62F)};
  add_holds(m, {on_floor(Limb::foot_r, 0.62F, 0.72F, 0.27F)});
  return m;
}

Montage vault() {
  Montage m = move("vault", 0.08F, 0.70F, 0.80F);
  m.root = {root(0, 0, 0),         root(0.08F, 0, 0.32F), root(0.11F, 0.14F, 0.44F), root(0.19F, 0.68F, 0.76F),
            root(0.29F, 1, 1.16F), root(0.46F, 1, 1.84F), root(0.58F, 0.66F, 2.32F), root(0.67F, 0.16F, 2.68F),
            root(0.70F, 0, 2.8F),  root(0.80F, 0, 3.2F)};
  m.warps = {warp(start_target, 0, 0.29F, 0, -0.15F), across(0.29F, 0.46F, 0.15F), warp(end_target, 0.46F, 0.70F)};
  m.tuck = {upright(0.08F),
            tuck(0.19F, {0.48F, 0}, {0.95F, 0.1F}, 0.24F),
            tuck(0.29F, {0.26F, 0}, {0.68F, 0.12F}, 0.22F),
            tuck(0.46F, {0.26F, 0}, {0.68F, 0}, 0.22F),
            tuck(0.58F, {0.48F, 0}, {1.0F, 0}, 0.25F),
            upright(0.70F)};
  add_holds(m, {on_top(Limb::hand_l, 0.23F, 0.43F, 0.28F, 0.14F), on_floor(Limb::foot_r, 0.7F, 0.8F, 0.27F)});
  return m;
}

Montage wall_vault() {
  Montage m = move("wall_vault", 0.08F, 1.16F, 1.32F);
  m.root = {root(0, 0, 0),
            root(0.08F, 0, 0.32F),
            root(0.20F, 0.2F, 0.76F),
            root(0.32F, 0.5F, 1.01F),
            root(0.48F, 1.25F, 1.07F),
            root(0.64F, 1.8F, 1.17F),
            root(0.84F, 1.8F, 1.85F),
            root(1.0F, 1.25F, 2.2F),
            root(1.13F, 0.24F, 2.45F),
            root(1.16F, 0, 2.51F),
            root(1.32F, 0, 3.0F)};
  m.warps = {warp(start_target, 0, 0.32F, -1.3F, -0.34F), warp(start_target, 0.32F, 0.64F, 0, -0.18F),
             across(0.64F, 0.84F, 0.2F), warp(end_target, 0.84F, 1.16F)};
  m.tuck = {upright(0.08F),
            tuck(0.32F, {0.7F, 0}, {1.45F, 0}, 0.26F),
            tuck(0.48F, {0.5F, 0}, {1.0F, 0.1F}, 0.22F),
            tuck(0.64F, {0.24F, 0}, {0.65F, 0.15F}, 0.2F),
            tuck(0.84F, {0.24F, 0}, {0.68F, 0}, 0.2F),
            tuck(1.0F, {0.5F, 0}, {1.1F, 0}, 0.25F),
            upright(1.16F)};
  add_holds(m, {kick(0.3F, 0.41F, 0.76F), on_top(Limb::hand_l, 0.3F, 0.8F, 0.24F, 0.03F),
                on_top(Limb::hand_r, 0.3F, 0.53F, -0.24F, 0.03F), on_floor(Limb::foot_r, 1.16F, 1.32F, 0.25F)});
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
Montage climb(const Name& name, float height, float grab, float hang, float press) {
  const auto then = [press](float seconds) { return press + seconds; };
  Montage m = move(name, 0.08F, then(0.72F), then(0.86F));
  m.root = {root(0, 0, 0),
            root(0.08F, 0, 0.32F),
            root(grab * 0.6F, (height - hang) * 0.45F, 0.78F),
            root(grab, height - hang, 1.0F),
            root(press + 0.02F, height - 1.2F, 1.02F),
            root(then(0.24F), height - 0.62F, 1.1F),
            root(then(0.46F), height, 1.24F),
            root(then(0.72F), height, 1.8F),
            root(then(0.86F), height, 2.2F)};
  m.warps = {warp(start_target, 0, grab, -hang, -0.36F), warp(start_target, grab, then(0.46F), 0, -0.12F),
             warp(end_target, then(0.46F), then(0.72F))};
  m.tuck = {upright(0.08F), tuck(grab, {0.7F, 0}, {1.45F, 0}, 0.27F),
            tuck(then(0.24F), {0.65F, 0}, {1.1F, 0.2F}, 0.22F), tuck(then(0.46F), {0.4F, 0}, {0.8F, 0.28F}, 0.22F),
            upright(then(0.72F))};
  add_holds(
      m, {kick(grab - 0.02F, press + 0.1F, hang - 0.58F), on_top(Limb::hand_l, grab - 0.02F, then(0.45F), 0.25F, 0.03F),
          on_top(Limb::hand_r, grab - 0.02F, then(0.39F), -0.25F, 0.03F),
          on_top(Limb::foot_r, then(0.46F), then(0.71F), -0.15F, 0.24F),
          on_floor(Limb::foot_l, then(0.73F), then(0.86F), 0.2F)});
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
             on_floor(Limb::foot_r, 0.7F, 0.84F, 0.22F)};
  return m;
}

Montage slide() {
  Montage m{"slide", 1.06F};
  m.pace = 4;
  m.sections = {{"approach", 0}};
  m.notifies = {{end_notify, m.length}};
  m.windows = {{"sliding", 0.2F, 0.76F}};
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
  m.root = {root(0, 0, 0), root(0.15F, 0, 0.55F), root(0.62F, 0, 2.05F), root(0.86F, 0, 2.85F)};
  m.warps = {{start_target, 0, 0.28F, false, true}};
  m.tuck = {upright(0), tuck(0.15F, {0.3F, 0}, {0.65F, 0.1F}, 0.3F), tuck(0.62F, {0.3F, 0}, {0.65F, 0}, 0.3F),
            upright(0.84F)};
  add_holds(m, {on_floor(Limb::foot_r, 0.63F, 0.8F, 0.23F)});
  return m;
}

}  // namespace

std::vector<MontageRef> default_montages() {
  std::vector<MontageRef> montages;
  for (const Montage& montage :
       {hurdle(), vault(), wall_vault(), mantle_low(), mantle(), climb("climb_low", 1.55F, 0.30F, 1.28F, 0.30F),
        climb("climb", 2.2F, 0.38F, 1.72F, 0.58F), leap(), slide(), roll()}) {
    montages.push_back(std::make_shared<const Montage>(montage));
  }
  for (const Montage& montage : hanging_montages()) montages.push_back(std::make_shared<const Montage>(montage));
  return montages;
}

}  // namespace traceur
