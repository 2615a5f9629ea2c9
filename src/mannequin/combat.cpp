// The mannequin in a fight. Times, root motion, sockets and the blade's paths come from the built-in weapons.
// A body reads: time, pelvis, hips, spine, the arm that holds nothing, and how far the head nods.
#include <algorithm>

#include "mannequin/action_keys.hpp"
#include "mannequin/motions.hpp"
#include "mannequin/move_keys.hpp"
#include "traceur/pose/limbs.hpp"
#include "traceur/pose/sockets.hpp"
#include "traceur/timeline/curves.hpp"

namespace traceur {
namespace {

using move_keys::at;
using move_keys::Keys;
using move_keys::swing;

// The head keeps looking ahead, whatever the trunk does.
KeyPose body(float time, Vec3 pelvis, Angles hips, Angles spine, LimbKey free_arm, float nod = 0) {
  const Angles head{nod - 0.7F * (hips.pitch + spine.pitch), -0.88F * (hips.yaw + spine.yaw),
                    -0.5F * (hips.roll + spine.roll)};
  return {time, pelvis, hips, spine, head, free_arm, free_arm};
}

KeyPose at_ease(float time) { return body(time, {0, 0.97F, 0.015F}, {1, -2}, {1.5F, 2}, swing(-4, 16, 7, 18)); }

// The same foot after the root has gone to the end of `montage`.
StepKey arriving(StepKey foot, const Montage& montage, float time, float lift) {
  return {time, foot.place + Vec2(0, root_at(montage, montage.length).position.z), foot.yaw, foot.heel, lift};
}

StepKey staying(StepKey foot, float time, float heel = 0) { return {time, foot.place, foot.yaw, heel}; }

// Writes the clips of one weapon.
struct Drill {
  const Skeleton& skeleton;
  const Weapon& weapon;
  std::vector<Clip>& clips;
  /// Of the stance: left, then right.
  std::array<StepKey, 2> feet;

  KeyPose hold(const KeyPose& key, const GripKey& grip) const { return gripping(skeleton, key, weapon.in_hand, grip); }
  KeyPose touch(const KeyPose& key, float swivel) const { return hold(key, stowed_on(skeleton, key, weapon, swivel)); }
  Steps standing() const { return {{{feet[0]}, {feet[1]}}}; }
  float grip_time() const { return time_of(*weapon.equip, grip_notify); }

  void add(const Montage& montage, const Keys& keys, const Steps& steps, bool upper_body = false) const {
    clips.push_back(bake_action(skeleton, montage, keys, steps));
    clips.back().upper_body = upper_body;
  }

  /// The last of `keys` is the stance, and putting the weapon away is the same backward.
  void add_equip(const Name& stance, Keys keys) const {
    add({.name = stance}, {at(0, keys.back())}, standing());
    add(*weapon.equip, keys, standing(), true);
    std::ranges::reverse(keys);
    for (KeyPose& key : keys) key.time = weapon.equip->length - key.time;
    add(*weapon.stow, keys, standing(), true);
  }
};

KeyPose sword_guard(const Drill& drill, float time) {
  return drill.hold(body(time, {0, 0.915F, 0}, {5, 22}, {6, -8}, swing(8, 88, 22, 12)),
                    {{-0.24F, 1.08F, 0.42F}, {0.1F, 0.7F, 0.7F}, 22});
}

// Over the right shoulder: the blade swings out behind, up, and down into the guard.
Keys sword_equip(const Drill& drill) {
  const LimbKey idle = swing(-2, 26, 10, 18);
  KeyPose reaching = body(0.14F, {0, 0.97F, 0.01F}, {1, -2}, {2, -4}, idle);
  reaching.arm_r = swing(58, 104, 26, 40);
  KeyPose taking = body(drill.grip_time(), {0, 0.97F, 0.01F}, {1, -2}, {6, -12, -4}, idle, 6);
  taking.arm_r.shrug = 14;
  KeyPose lifting = body(0.4F, {0, 0.96F, 0}, {2, 4}, {2, -10, -5}, swing(4, 44, 14, 18));
  lifting.arm_r.shrug = 16;
  return {at_ease(0),
          reaching,
          drill.touch(taking, 45),
          drill.hold(lifting, {{-0.3F, 1.84F, 0.06F}, {0.3F, -0.15F, -0.94F}, 35}),
          drill.hold(body(0.53F, {0, 0.93F, 0}, {4, 16}, {4, -6}, swing(6, 66, 18, 20)),
                     {{-0.32F, 1.46F, 0.42F}, {0, 0.97F, -0.25F}, 25}),
          sword_guard(drill, drill.weapon.equip->length)};
}

// Where each of the first two cuts comes to rest, and the next one starts.
KeyPose after_forehand(const Drill& drill, float time) {
  return drill.hold(body(time, {0.02F, 0.845F, 0.05F}, {12, 50, 2}, {14, 28}, swing(-38, 52, 30, 20)),
                    {{0.42F, 0.94F, 0.3F}, {0.84F, -0.26F, 0.48F}, 10});
}

KeyPose after_backhand(const Drill& drill, float time) {
  return drill.hold(body(time, {0.03F, 0.86F, 0.03F}, {8, -24}, {4, -26}, swing(8, 44, 50, 20)),
                    {{-0.7F, 1.34F, -0.04F}, {-0.8F, 0.45F, 0.38F}, 50});
}

// Down from the right shoulder, behind a lunge of the front foot. The hips turn first, and the arm follows.
void add_forehand(const Drill& drill) {
  const Attack& attack = drill.weapon.attacks[0];
  const Montage& montage = *attack.montage;
  const auto cut = [&](const KeyPose& key, float swivel) { return drill.hold(key, on_path(attack, key.time, swivel)); };
  const Keys keys{sword_guard(drill, 0),
                  drill.hold(body(0.08F, {0, 0.925F, -0.04F}, {2, 10}, {0, -22}, swing(30, 74, 14, 24)),
                             {{-0.42F, 1.38F, 0.24F}, {-0.05F, 1, -0.1F}, 30}),
                  drill.hold(body(0.17F, {-0.01F, 0.93F, -0.06F}, {-1, 4}, {-5, -40, 3}, swing(56, 58, 16, 30)),
                             {{-0.48F, 1.6F, -0.02F}, {0.1F, 0.5F, -0.86F}, 40}),
                  cut(body(0.24F, {-0.01F, 0.9F, -0.01F}, {4, 26}, {0, -34, 4}, swing(40, 66, 24, 30)), 24),
                  cut(body(0.287F, {0, 0.865F, 0.03F}, {8, 40}, {5, -20, 4}, swing(14, 76, 26, 24)), 8),
                  cut(body(0.333F, {0.01F, 0.845F, 0.05F}, {10, 47}, {9, 2, 2}, swing(-14, 72, 28, 20)), 0),
                  cut(body(0.38F, {0.02F, 0.838F, 0.06F}, {12, 50, 2}, {13, 20}, swing(-32, 60, 30, 20)), 0),
                  after_forehand(drill, 0.48F),
                  drill.hold(body(0.64F, {0.01F, 0.89F, 0.02F}, {8, 36}, {9, 8}, swing(-12, 70, 24, 20)),
                             {{0.1F, 1.02F, 0.46F}, {0.5F, 0.55F, 0.66F}, 20}),
                  sword_guard(drill, montage.length)};
  const auto& [left, right] = drill.feet;
  drill.add(montage, keys,
            {{{staying(left, 0.2F), staying(left, 0.36F, 30), staying(left, 0.52F, 32),
               arriving(left, montage, 0.74F, 0.06F)},
              {staying(right, 0.07F), arriving(right, montage, 0.29F, 0.1F)}}});
}

// Level from the left, as the back foot comes up into a wide stance.
void add_backhand(const Drill& drill) {
  const Attack& attack = drill.weapon.attacks[1];
  const Montage& montage = *attack.montage;
  const auto cut = [&](const KeyPose& key, float swivel) { return drill.hold(key, on_path(attack, key.time, swivel)); };
  const Keys keys{after_forehand(drill, 0),
                  drill.hold(body(0.09F, {0, 0.875F, 0.06F}, {9, 48}, {10, 32}, swing(-30, 60, 26, 20)),
                             {{0.36F, 1.14F, 0.28F}, {0.55F, 0.83F, 0}, 36}),
                  drill.hold(body(0.17F, {-0.02F, 0.9F, 0.04F}, {6, 38}, {6, 44}, swing(-26, 66, 22, 20)),
                             {{0.3F, 1.26F, 0.2F}, {0.36F, 0.3F, -0.88F}, 62}),
                  cut(body(0.24F, {0, 0.885F, 0.02F}, {6, 16}, {5, 44}, swing(-18, 70, 24, 20)), 72),
                  cut(body(0.287F, {0.02F, 0.865F, 0.02F}, {7, 0}, {5, 30}, swing(-6, 68, 32, 24)), 76),
                  cut(body(0.333F, {0.03F, 0.85F, 0.03F}, {8, -14}, {5, 4}, swing(-4, 50, 44, 20)), 76),
                  cut(body(0.38F, {0.04F, 0.85F, 0.03F}, {8, -22}, {4, -16}, swing(2, 42, 52, 20)), 70),
                  after_backhand(drill, 0.48F),
                  drill.hold(body(0.66F, {0.02F, 0.9F, 0}, {6, 4}, {5, -16}, swing(14, 76, 24, 24)),
                             {{-0.48F, 1.16F, 0.3F}, {-0.25F, 0.8F, 0.55F}, 28}),
                  sword_guard(drill, montage.length)};
  const auto& [left, right] = drill.feet;
  const StepKey behind{0.03F, left.place - Vec2(0, 0.27F), left.yaw, 32};
  const StepKey ahead{0, right.place + Vec2(0, 0.13F), right.yaw};
  const StepKey wide{0.28F, {0.3F, 0.36F}, 14, 0, 0.09F};
  StepKey last = arriving(left, montage, 0.8F, 0);
  last.place = wide.place;
  drill.add(montage, keys,
            {{{behind, wide, staying(wide, 0.55F), last},
              {staying(ahead, 0.28F), staying(ahead, 0.5F, 14), arriving(right, montage, 0.72F, 0.07F)}}});
}

// The body rises under the sword, and falls with it into a long lunge.
void add_overhead(const Drill& drill) {
  const Attack& attack = drill.weapon.attacks[2];
  const Montage& montage = *attack.montage;
  const auto cut = [&](const KeyPose& key, float swivel) { return drill.hold(key, on_path(attack, key.time, swivel)); };
  KeyPose poised = body(0.28F, {0.05F, 0.965F, -0.06F}, {-5, -12}, {-13, -20, -4}, swing(84, 34, 8, 20));
  poised.arm_r.shrug = 18;
  KeyPose starting = body(0.37F, {0.02F, 0.92F, 0}, {2, 8}, {-4, -14, -4}, swing(52, 56, 16, 20));
  starting.arm_r.shrug = 16;
  const Keys keys{after_backhand(drill, 0),
                  drill.hold(body(0.14F, {0.08F, 0.92F, -0.02F}, {2, -20}, {-4, -24}, swing(56, 56, 20, 24)),
                             {{-0.48F, 1.74F, -0.08F}, {0, 0.85F, -0.5F}, 45}),
                  drill.hold(poised, {{-0.16F, 1.9F, -0.2F}, {0.2F, -0.2F, -0.96F}, 30}),
                  cut(starting, 14),
                  cut(body(0.417F, {0.01F, 0.86F, 0.04F}, {9, 20}, {5, -6}, swing(20, 66, 22, 20)), 10),
                  cut(body(0.463F, {0, 0.8F, 0.07F}, {16, 26, 5}, {14, 2, 5}, swing(-14, 60, 26, 20)), 10),
                  cut(body(0.51F, {0, 0.755F, 0.08F}, {21, 27, 7}, {19, 6, 8}, swing(-36, 44, 28, 20)), 10),
                  drill.hold(body(0.59F, {0, 0.735F, 0.08F}, {23, 27, 8}, {23, 8, 10}, swing(-46, 30, 30, 20), 6),
                             {{-0.02F, 0.6F, 0.62F}, {0.08F, -0.4F, 0.9F}, 12}),
                  drill.hold(body(0.72F, {0, 0.765F, 0.07F}, {21, 27, 7}, {20, 6, 8}, swing(-38, 40, 28, 20)),
                             {{-0.04F, 0.64F, 0.6F}, {0.08F, -0.3F, 0.95F}, 14}),
                  sword_guard(drill, montage.length)};
  const auto& [left, right] = drill.feet;
  const StepKey wide{0.3F, {0.3F, 0.01F}, 14};
  drill.add(montage, keys,
            {{{wide, staying(wide, 0.5F, 36), staying(wide, 0.76F, 36), arriving(left, montage, 1, 0.06F)},
              {{0.14F, {right.place.x, 0}, right.yaw, 14}, arriving(right, montage, 0.45F, 0.24F)}}});
}

void add_sword(const Skeleton& skeleton, const Weapon& sword, std::vector<Clip>& clips) {
  const Drill drill{skeleton, sword, clips, {{{0, {0.17F, -0.22F}, 42}, {0, {-0.14F, 0.2F}, 2}}}};
  drill.add_equip("sword_stance", sword_equip(drill));
  add_forehand(drill);
  add_backhand(drill);
  add_overhead(drill);
}

// Side on, with the string drawn to the jaw. On release the hand flies back past the ear.
Keys bow_shoot(const Drill& drill, const KeyPose& stance) {
  const Montage& montage = *drill.weapon.attacks[0].montage;
  const Vec3 canted{-0.16F, 1, 0};
  const auto aim = [&](float time, float turn, Vec3 bow, Vec3 along, Vec3 fingers, float elbow) {
    KeyPose key = body(time, {0, 0.94F, 0}, {2, -42}, {1, turn + 42}, {});
    key.arm_r.shrug = 0.1F * elbow;
    key = drill.hold(key, {bow, along, 40, forward_axis});
    return gripping(drill.skeleton, key, string_fingers(1), {fingers, {-0.1F, 1, 0}, elbow});
  };
  const Vec3 anchor = drill.weapon.muzzle;
  const Vec3 bow = anchor + Vec3(0.008F, -arrow_shelf, 0.8F);
  const float release = time_of(montage, release_notify);
  const KeyPose drawn = aim(time_of(montage, drawn_notify), -78, bow, canted, anchor, 84);
  return {
      at(0, stance),
      aim(0.2F, -38, {0, 1.32F, 0.56F}, {-0.4F, 0.9F, 0}, {-0.02F, 1.365F, 0.37F}, 36),
      aim(0.38F, -56, bow + Vec3(0.02F, 0.01F, -0.04F), canted, anchor + Vec3(0.02F, 0.01F, 0.3F), 66),
      drawn,
      at(release, drawn),
      aim(release + 0.08F, -83, bow + Vec3(0.03F, -0.01F, 0), {-0.16F, 1, 0.2F}, anchor + Vec3(-0.14F, 0, -0.17F), 84),
      aim(release + 0.18F, -78, bow + Vec3(0.06F, -0.06F, -0.02F), canted, anchor + Vec3(-0.2F, -0.06F, -0.16F), 66),
      at(montage.length, stance)};
}

void add_bow(const Skeleton& skeleton, const Weapon& bow, std::vector<Clip>& clips) {
  const Drill drill{skeleton, bow, clips, {{{0, {0.11F, 0.19F}, -10}, {0, {-0.15F, -0.19F}, -58}}}};
  const KeyPose stance = drill.hold(body(bow.equip->length, {0, 0.94F, 0}, {3, -32}, {4, 12}, swing(6, 52, 12, 20)),
                                    {{0.22F, 1.0F, 0.36F}, {-0.22F, 0.78F, 0.58F}, 18});
  const LimbKey idle = swing(0, 26, 9, 18);
  // From the small of the back, and round the left side.
  drill.add_equip("bow_stance", {at_ease(0),
                                 drill.hold(body(0.12F, {0, 0.97F, 0.01F}, {1, -2}, {3, 10}, idle),
                                            {{0.26F, 0.94F, -0.22F}, {0.6F, 0.4F, 0.5F}, 50}),
                                 drill.touch(body(drill.grip_time(), {0, 0.97F, 0.01F}, {1, -2}, {4, 16}, idle), 82),
                                 drill.hold(body(0.42F, {0, 0.955F, 0}, {2, -16}, {4, 20}, swing(4, 40, 10, 18)),
                                            {{0.46F, 0.98F, -0.04F}, {0.35F, 0.65F, 0.65F}, 20}),
                                 stance});
  drill.add(*bow.attacks[0].montage, bow_shoot(drill, stance), drill.standing(), true);
}

// The orb is raised high and dashed at the ground. The jump comes at the bottom, and the body rises where it arrives.
void add_warp(const Skeleton& skeleton, const Weapon& warp, std::vector<Clip>& clips) {
  const Drill drill{skeleton, warp, clips, {{{0, {0.16F, -0.08F}, 24}, {0, {-0.15F, 0.08F}, -10}}}};
  const KeyPose stance = drill.hold(body(warp.equip->length, {0, 0.95F, 0}, {2, 8}, {2, 2}, swing(-2, 30, 12, 18)),
                                    {{-0.24F, 1.2F, 0.38F}, {-1, 0.3F, 0}, 8});
  drill.add_equip(
      "warp_stance",
      {at_ease(0), drill.touch(body(drill.grip_time(), {0, 0.97F, 0.01F}, {1, -2}, {3, -8}, swing(0, 20, 8, 18)), 25),
       drill.hold(body(0.31F, {0, 0.96F, 0}, {2, 4}, {2, -4}, swing(0, 26, 10, 18)),
                  {{-0.28F, 1.02F, 0.16F}, {-0.6F, 0.6F, 0.5F}, 14}),
       stance});
  const Montage& montage = *warp.attacks[0].montage;
  const float jump = time_of(montage, release_notify);
  const auto down = [&](float time, float height) {
    return drill.hold(body(time, {0, height, -0.14F}, {32, 12}, {30, 10}, swing(-30, 30, 44, 20), 22),
                      {{-0.08F, height - 0.32F, 0.46F}, {1, 0, 0.2F}, 30});
  };
  drill.add(montage,
            {at(0, stance),
             drill.hold(body(0.13F, {0, 0.92F, 0}, {4, 4}, {4, -4}, swing(20, 70, 14, 20), 6),
                        {{-0.18F, 1.46F, 0.36F}, {-0.9F, 0.1F, -0.4F}, 10}),
             drill.hold(body(0.29F, {0, 0.965F, 0.02F}, {-4, 6}, {-10, 6, -6}, swing(-10, 24, 38, 20), -34),
                        {{-0.1F, 2.02F, 0.16F}, {0, 0.2F, -1}, 20}),
             drill.hold(body(0.43F, {0, 0.82F, -0.05F}, {12, 10}, {8, 8}, swing(-18, 28, 44, 20)),
                        {{-0.12F, 1.36F, 0.66F}, {0.6F, 0.8F, 0}, 24}),
             down(jump + 0.02F, 0.6F), down(jump + 0.11F, 0.58F), at(montage.length, stance)},
            drill.standing());
}

// A low hop: the left foot reaches back, the right pushes off, and the knees take the landing.
Clip backstep(const Skeleton& skeleton, const Montage& montage) {
  const Keys keys{body(0, {0, 0.94F, 0}, {4, 8}, {4, -4}, swing(4, 40, 12, 18)),
                  body(0.09F, {0, 0.87F, -0.02F}, {14, 12}, {8, -4}, swing(22, 60, 14, 18)),
                  body(0.22F, {0, 0.97F, -0.02F}, {14, 16}, {8, -6}, swing(40, 58, 24, 22)),
                  body(0.34F, {0, 0.9F, 0.02F}, {16, 18}, {9, -8}, swing(32, 66, 26, 22)),
                  body(0.44F, {0, 0.85F, 0}, {16, 18}, {10, -8}, swing(20, 68, 20, 20)),
                  body(montage.length, {0, 0.92F, 0}, {6, 14}, {5, -6}, swing(6, 50, 14, 18))};
  const StepKey left{0.02F, {0.14F, -0.1F}, 24};
  const StepKey right{0.11F, {-0.13F, 0.08F}, -2};
  const StepKey caught = arriving({0, {0.16F, -0.14F}, 34, 22}, montage, 0.33F, 0.16F);
  return bake_action(
      skeleton, montage, keys,
      {{{left, caught, staying(caught, 0.46F)}, {right, arriving({0, {-0.13F, 0.2F}, 0}, montage, 0.42F, 0.16F)}}});
}

// The chest is knocked back and the head whips after it; then the body folds over the blow, and straightens.
Keys flinch(float length) {
  const auto key = [](float time, Vec3 pelvis, Angles hips, Angles spine, float head, LimbKey arms) {
    return KeyPose{time, pelvis, hips, spine, {head}, arms, arms};
  };
  const KeyPose rest = key(0, {0, 0.98F, 0}, {}, {}, 0, swing(0, 20, 6, 10));
  return {rest, key(0.07F, {0, 0.955F, -0.04F}, {-7, 3}, {-17, 9}, 16, swing(20, 30, 18, 14)),
          key(0.15F, {0, 0.92F, -0.07F}, {-8, 5}, {-15, 13}, -16, swing(22, 42, 26, 18)),
          key(0.3F, {0, 0.91F, -0.05F}, {5, 3}, {11, 4}, 8, swing(8, 38, 12, 14)), at(length, rest)};
}

}  // namespace

void add_combat_clips(const Skeleton& skeleton, std::vector<Clip>& clips) {
  const std::vector<WeaponRef> weapons = default_weapons();
  add_sword(skeleton, *find_weapon(weapons, "sword"), clips);
  add_bow(skeleton, *find_weapon(weapons, "bow"), clips);
  add_warp(skeleton, *find_weapon(weapons, "warp"), clips);
  const Reactions reactions = default_reactions();
  clips.push_back(backstep(skeleton, *reactions.backstep));
  clips.push_back(bake_clip(skeleton, reactions.damaged->name, flinch(reactions.damaged->length)));
}

}  // namespace traceur
