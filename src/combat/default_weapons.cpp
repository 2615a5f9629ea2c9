// The built-in weapons and reactions, for a body 1.8 m tall. The mannequin has a clip for each montage, which is baked
// round the times, the root motion, the sockets and the blade's paths that are given here.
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

// From pairs of seconds and metres forward.
std::vector<RootKey> advancing(std::initializer_list<Vec2> keys) {
  std::vector<RootKey> root{{0}};
  for (const Vec2 key : keys) root.push_back({key.x, {0, 0, key.y}});
  return root;
}

constexpr float sword_length = 0.9F;

// A cut in one plane. Angles are degrees from straight ahead toward `side`. The blade trails the arm at first, and
// has all but caught up with it by the end.
struct Cut {
  float begin;
  float end;
  /// The hilt goes round this point, `reach` metres from it.
  Vec3 centre;
  float reach;
  Vec3 side;
  /// At the beginning and at the end.
  Vec2 arm;
  Vec2 blade;

  NotifyWindow window() const { return {hit_window, begin, end}; }

  std::vector<BladeKey> keys() const {
    constexpr int spans = 6;
    const auto toward = [this](Vec2 angles, float share) {
      const float angle = glm::mix(angles.x, angles.y, share);
      return Vec3(0, 0, cos_degrees(angle)) + glm::normalize(side) * sin_degrees(angle);
    };
    std::vector<BladeKey> path;
    for (int i = 0; i <= spans; ++i) {
      const float share = static_cast<float>(i) / spans;
      // It is fastest as it passes the target.
      const float swung = glm::mix(share, ease(share), 0.4F);
      const Vec3 hilt = centre + toward(arm, swung) * reach;
      path.push_back({glm::mix(begin, end, share), hilt, hilt + toward(blade, swung) * sword_length});
    }
    return path;
  }
};

Attack forehand() {
  const Cut cut{0.24F, 0.38F, {-0.08F, 1.27F, 0.17F}, 0.56F, {-0.85F, 0.52F, 0}, {65, -60}, {120, -50}};
  return {.montage = montage("sword_1", 0.85F, {{chain_notify, 0.48F}}, {{combo_window, 0.15F, 0.7F}, cut.window()},
                             advancing({{0.1F, 0}, {0.3F, 0.23F}, {0.48F, 0.27F}, {0.72F, 0.4F}, {0.85F, 0.4F}})),
          .damage = 15,
          .push = 0.35F,
          .blade = cut.keys()};
}

Attack backhand() {
  const Cut cut{0.24F, 0.38F, {-0.14F, 1.24F, 0.16F}, 0.55F, {1, -0.1F, 0}, {58, -80}, {120, -58}};
  return {
      .montage = montage("sword_2", 0.85F, {{chain_notify, 0.48F}}, {{combo_window, 0.12F, 0.7F}, cut.window()},
                         advancing({{0.04F, 0.01F}, {0.3F, 0.31F}, {0.48F, 0.35F}, {0.74F, 0.55F}, {0.85F, 0.55F}})),
      .damage = 15,
      .push = 0.35F,
      .blade = cut.keys()};
}

Attack overhead() {
  const Cut cut{0.37F, 0.51F, {-0.12F, 1.26F, 0.26F}, 0.58F, {-0.15F, 1, 0}, {76, -46}, {130, -18}};
  return {.montage = montage("sword_3", 1.1F, {}, {cut.window()},
                             advancing({{0.2F, 0.02F}, {0.47F, 0.4F}, {0.7F, 0.43F}, {0.98F, 0.6F}, {1.1F, 0.6F}})),
          .damage = 30,
          .push = 1.0F,
          .blade = cut.keys()};
}

Weapon sword() {
  return {.name = "sword",
          .kind = WeaponKind::blade,
          .equip = montage("sword_equip", 0.7F, {{grip_notify, 0.28F}}),
          .stow = montage("sword_stow", 0.7F, {{grip_notify, 0.42F}}),
          .in_hand = {"hand_r", {0.024F, -0.085F, 0}, {0, -0.5F, 0.866F}, {0, -0.866F, -0.5F}},
          .stowed = {"chest", {-0.15F, 0.34F, -0.14F}, {0.42F, -0.9F, -0.04F}, {0.9F, 0.42F, 0}},
          .attacks = {forehand(), backhand(), overhead()},
          .length = sword_length};
}

Weapon bow() {
  return {.name = "bow",
          .kind = WeaponKind::bow,
          .equip = montage("bow_equip", 0.6F, {{grip_notify, 0.24F}}),
          .stow = montage("bow_stow", 0.6F, {{grip_notify, 0.36F}}),
          .in_hand = {"hand_l", {-0.024F, -0.085F, 0}, {0, -0.2F, 0.98F}, {0, -0.98F, -0.2F}},
          .stowed = {"chest", {-0.02F, -0.08F, -0.19F}, {0.4F, 0.9F, 0}, {-0.9F, 0.4F, 0}},
          .attacks = {{.montage = montage("bow_shoot", 1.1F, {{drawn_notify, 0.65F}, {release_notify, 0.66F}}),
                       .damage = 20,
                       .push = 0.15F,
                       .can_move = true}},
          .length = 1.3F,
          .radius = 0.03F,
          .muzzle = {-0.1F, 1.54F, 0.02F}};
}

Weapon warp() {
  return {.name = "warp",
          .kind = WeaponKind::warp,
          .equip = montage("warp_equip", 0.45F, {{grip_notify, 0.18F}}),
          .stow = montage("warp_stow", 0.45F, {{grip_notify, 0.27F}}),
          .in_hand = {"hand_r", {0.07F, -0.09F, 0}, {0, 0, 1}, {0, -1, 0}},
          .stowed = {"pelvis", {-0.18F, 0.02F, -0.09F}, {0, 0, 1}, {0, -1, 0}},
          .attacks = {{.montage = montage("warp_cast", 0.95F, {{release_notify, 0.55F}})}},
          .length = 0.11F};
}

}  // namespace

std::vector<WeaponRef> default_weapons() {
  return {std::make_shared<const Weapon>(sword()), std::make_shared<const Weapon>(bow()),
          std::make_shared<const Weapon>(warp())};
}

Reactions default_reactions() {
  return {.backstep =
              montage("backstep", 0.6F, {}, {},
                      advancing({{0.04F, -0.01F}, {0.14F, -0.28F}, {0.32F, -1.1F}, {0.46F, -1.36F}, {0.6F, -1.4F}})),
          .damaged = montage("damaged", 0.5F),
          .dead = montage("dead", 1.2F)};
}

}  // namespace traceur
