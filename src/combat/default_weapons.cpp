// The built-in weapons and reactions, for a body 1.8 m tall. Each montage has a clip of its name in the mannequin's
// set.
#include <utility>

#include "traceur/combat/weapon.hpp"

namespace traceur {
namespace {

MontageRef montage(const Name& name, float length, std::vector<Marker> notifies = {},
                   std::vector<NotifyWindow> windows = {}, std::vector<RootKey> root = {}) {
  notifies.push_back({end_notify, length});
  return std::make_shared<const Montage>(Montage{.name = name,
                                                 .length = length,
                                                 .notifies = std::move(notifies),
                                                 .windows = std::move(windows),
                                                 .root = std::move(root)});
}

// The root goes `metres` forward between two times.
std::vector<RootKey> stride(float begin, float end, float metres, float length) {
  return {{0}, {begin}, {end, {0, 0, metres}}, {length, {0, 0, metres}}};
}

constexpr float sword_length = 0.9F;

BladeKey blade(float time, Vec3 hilt, Vec3 along) { return {time, hilt, hilt + glm::normalize(along) * sword_length}; }

Attack forehand() {
  return {.montage = montage("sword_1", 0.8F, {{chain_notify, 0.48F}},
                             {{hit_window, 0.22F, 0.4F}, {combo_window, 0.15F, 0.7F}}, stride(0.1F, 0.32F, 0.4F, 0.8F)),
          .damage = 15,
          .push = 0.35F,
          .blade = {blade(0.22F, {-0.45F, 1.4F, 0.15F}, {-0.8F, 0.5F, -0.1F}),
                    blade(0.31F, {-0.1F, 1.25F, 0.55F}, {0, 0.05F, 1}),
                    blade(0.4F, {0.25F, 1.05F, 0.35F}, {0.9F, -0.3F, 0.2F})}};
}

Attack backhand() {
  return {
      .montage = montage("sword_2", 0.8F, {{chain_notify, 0.46F}},
                         {{hit_window, 0.18F, 0.36F}, {combo_window, 0.12F, 0.7F}}, stride(0.06F, 0.28F, 0.4F, 0.8F)),
      .damage = 15,
      .push = 0.35F,
      .blade = {blade(0.18F, {0.25F, 1.15F, 0.3F}, {0.95F, 0, -0.1F}),
                blade(0.27F, {-0.1F, 1.25F, 0.55F}, {0, 0.05F, 1}),
                blade(0.36F, {-0.55F, 1.35F, 0.25F}, {-0.9F, 0.2F, 0.2F})}};
}

Attack overhead() {
  return {
      .montage = montage("sword_3", 1.0F, {}, {{hit_window, 0.34F, 0.5F}}, stride(0.18F, 0.44F, 0.55F, 1.0F)),
      .damage = 30,
      .push = 1.0F,
      .blade = {blade(0.34F, {-0.15F, 1.85F, 0.15F}, {0, 1, -0.2F}), blade(0.42F, {-0.08F, 1.45F, 0.55F}, {0, 0.3F, 1}),
                blade(0.5F, {-0.05F, 0.95F, 0.5F}, {0, -0.5F, 0.85F})}};
}

Weapon sword() {
  return {.name = "sword",
          .kind = WeaponKind::blade,
          .equip = montage("sword_equip", 0.6F, {{grip_notify, 0.25F}}),
          .stow = montage("sword_stow", 0.55F, {{grip_notify, 0.32F}}),
          .in_hand = {"hand_r", {0, -0.08F, 0}, {0, 0, 1}, {0, -1, 0}},
          .stowed = {"pelvis", {0.2F, 0.05F, 0.12F}, {0.1F, -0.7F, -0.7F}, {0, -0.7F, 0.7F}},
          .attacks = {forehand(), backhand(), overhead()},
          .length = sword_length};
}

Weapon bow() {
  return {.name = "bow",
          .kind = WeaponKind::bow,
          .equip = montage("bow_equip", 0.6F, {{grip_notify, 0.25F}}),
          .stow = montage("bow_stow", 0.55F, {{grip_notify, 0.32F}}),
          .in_hand = {"hand_l", {0, -0.08F, 0}, {0, 0, 1}, {0, -1, 0}},
          .stowed = {"chest", {0, 0, -0.17F}, {0.45F, 0.9F, 0}, {0.9F, -0.45F, 0}},
          .attacks = {{.montage = montage("bow_shoot", 1.05F, {{drawn_notify, 0.65F}, {release_notify, 0.66F}}),
                       .damage = 20,
                       .push = 0.15F,
                       .can_move = true}},
          .length = 1.3F,
          .radius = 0.03F};
}

Weapon warp() {
  return {.name = "warp",
          .kind = WeaponKind::warp,
          .equip = montage("warp_equip", 0.4F, {{grip_notify, 0.18F}}),
          .stow = montage("warp_stow", 0.35F, {{grip_notify, 0.2F}}),
          .in_hand = {"hand_r", {0, -0.1F, 0}, {0, 0, 1}, {0, -1, 0}},
          .stowed = {"pelvis", {-0.2F, 0.02F, 0}, {0, 1, 0}, {0, 0, 1}},
          .attacks = {{.montage = montage("warp_cast", 0.75F, {{release_notify, 0.5F}})}},
          .length = 0.12F};
}

}  // namespace

std::vector<WeaponRef> default_weapons() {
  return {std::make_shared<const Weapon>(sword()), std::make_shared<const Weapon>(bow()),
          std::make_shared<const Weapon>(warp())};
}

Reactions default_reactions() {
  return {.backstep = montage("backstep", 0.55F, {}, {}, stride(0.04F, 0.42F, -1.4F, 0.55F)),
          .damaged = montage("damaged", 0.5F),
          .dead = montage("dead", 1.2F)};
}

}  // namespace traceur
