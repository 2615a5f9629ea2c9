#include "animation/runtime/action_layer.hpp"

#include <algorithm>

#include "animation/simd/pose_kernels.hpp"
#include "combat/swing_aim.hpp"
#include "traceur/pose/limbs.hpp"
#include "traceur/pose/sockets.hpp"

namespace traceur {
namespace {

// Seconds of inertial blending. A flinch must show at once, and an arm that was in full swing has far to come back.
constexpr float blend_to_flinch = 0.08F;
constexpr float blend_to_action = 0.15F;
constexpr float blend_from_action = 0.22F;
// Seconds in which a stance comes and goes.
constexpr float arming = 0.22F;
// How firmly a weapon is carried at a run. The rest is the arm's own swing.
constexpr float carry_firmness = 0.78F;
// The share of an upper-body clip's turn of the hips that walking hips make, so that the waist is not wrung.
constexpr float hips_assistance = 0.4F;
// Metres ahead of the root that the elbows reach in a swing, for a body 1.8 m tall.
constexpr float swinging_room = 0.7F;

constexpr std::array trunk_bones{Bone::pelvis, Bone::spine, Bone::chest, Bone::neck, Bone::head};

std::array<Bone, 4> arm_bones(std::size_t side) {
  const Chain chain = chain_of(arm(side));
  return {side == 0 ? Bone::clavicle_l : Bone::clavicle_r, chain.root, chain.middle, chain.end};
}

Quat rotation_in_root(const LocalPose& pose, Bone bone) {
  auto index = static_cast<std::size_t>(bone);
  Quat rotation = pose.rotations[index];
  while (index != 0) {
    index = bone_parents[index];
    rotation = pose.rotations[index] * rotation;
  }
  return rotation;
}

Name by_kind(const Weapon& weapon, Name blade, Name bow, Name warp) {
  return weapon.kind == WeaponKind::blade ? blade : weapon.kind == WeaponKind::bow ? bow : warp;
}

const Clip* stance_of(const AnimationSet& set, const Weapon& weapon) {
  const auto find = [&set](const Name& name) {
    const auto found = std::ranges::find(set.stances, name, &std::pair<Name, const Clip*>::first);
    return found != set.stances.end() ? found->second : nullptr;
  };
  const Clip* own = find(weapon.name);
  return own != nullptr ? own : find(by_kind(weapon, "sword", "bow", "warp"));
}

Name stand_in_for(const ActionView& action) {
  if (action.weapon == nullptr || action.kind == Action::backstep || action.kind == Action::damaged) {
    return name_of(action.kind);
  }
  const Weapon& weapon = *action.weapon;
  if (action.kind != Action::equip) return by_kind(weapon, "", "bow_shoot", "warp_cast");
  return action.montage == weapon.stow.get() ? by_kind(weapon, "sword_stow", "bow_stow", "warp_stow")
                                             : by_kind(weapon, "sword_equip", "bow_equip", "warp_equip");
}

// The arm points as the stance has it, however the trunk leans, so that a crouch does not put a blade in the floor.
void carry(const LocalPose& stance, std::size_t side, float weight, LocalPose& pose) {
  const auto [clavicle, upper, lower, hand] = arm_bones(side);
  const Quat held = glm::conjugate(rotation_in_root(pose, clavicle)) * rotation_in_root(stance, upper);
  pose.rotations[upper] = blend(pose.rotations[upper], held, weight * carry_firmness);
  pose.rotations[lower] = blend(pose.rotations[lower], stance.rotations[lower], weight);
  pose.rotations[hand] = blend(pose.rotations[hand], stance.rotations[hand], weight);
}

// It is added by as much as it differs from the idle clip, which keeps the breathing and the leans.
void stand_in(const PoseFrame& frame, const LocalPose& stance, float weight, LocalPose& pose) {
  const LocalPose& idle = frame.animations.standing.idle->frames[0];
  pose.pelvis += (stance.pelvis - idle.pelvis) * weight;
  pose_kernels().add_difference(idle.rotations, stance.rotations, weight, pose.rotations);
}

void cue_stance(const PoseFrame& frame, const Clip& stance, float weight, bool wanted, Stride& stride) {
  const Feet feet = frame.animations.feet_at(stance, 0);
  for (const std::size_t side : sides) {
    FootCue& cue = stride.feet[side];
    const FootPose foot = in_pose_space(frame, feet[side]);
    cue.now = {glm::mix(cue.now.place, foot.place, weight), cue.now.yaw + weight * wrap_degrees(foot.yaw - cue.now.yaw),
               glm::mix(cue.now.pitch, foot.pitch, weight)};
    if (wanted) cue.landing = foot;
  }
}

// The clip is of a blow from ahead. The trunk gives way to one from anywhere, on top of whatever it is doing.
void flinch(const Clip& clip, float time, float yaw, bool moves_pelvis, LocalPose& pose) {
  const LocalPose now = sample(clip, time);
  const LocalPose& first = clip.frames[0];
  const Quat turn = about(world_up, yaw);
  if (moves_pelvis) pose.pelvis += turn * (now.pelvis - first.pelvis);
  for (std::size_t i = moves_pelvis ? 0 : 1; i < first_leg_bone; ++i) {
    const Quat change = now.rotations[i] * glm::conjugate(first.rotations[i]);
    pose.rotations[i] = (i < trunk_bones.size() ? turn * change * glm::conjugate(turn) : change) * pose.rotations[i];
  }
}

void play_over_legs(const LocalPose& upper, LocalPose& pose) {
  const auto yaw = [](const LocalPose& of) { return yaw_of(of.rotations[Bone::pelvis] * forward_axis); };
  const Quat assistance = about(world_up, hips_assistance * wrap_degrees(yaw(upper) - yaw(pose)));
  pose.rotations[Bone::pelvis] = assistance * pose.rotations[Bone::pelvis];
  replace_upper_body(upper, pose);
}

// On the move, only the arm that is needed leaves the gait.
void play_equip(const PoseFrame& frame, const LocalPose& upper, float still, LocalPose& pose) {
  LocalPose whole = pose;
  replace_upper_body(upper, whole);
  for (std::size_t i = 1; i < first_leg_bone; ++i) {
    pose.rotations[i] = blend(pose.rotations[i], whole.rotations[i], still);
  }
  if (frame.action.weapon == nullptr) return;
  for (const Bone bone : arm_bones(side_of(*frame.action.weapon))) pose.rotations[bone] = upper.rotations[bone];
}

// Metres by which the body holds back from a wall ahead, so that a swing has room.
float room_lacking(const PoseFrame& frame) {
  const float radius = 0.5F * frame.body.radius;
  const float needed = swinging_room * frame.size - radius;
  const std::optional<Hit> hit =
      frame.level.sweep(sphere(world_up * (0.7F * frame.body.height), radius), frame.forward * needed);
  return hit ? std::min(needed * (1 - hit->fraction), 0.8F * frame.body.radius) : 0.0F;
}

bool is_flinch(const ActionView& action) {
  return action.kind == Action::dead || (action.kind == Action::damaged && action.montage->root.size() < 2);
}

// Notes what the action has become, and returns the seconds of blending that this calls for.
float follow(const PoseFrame& frame, bool has_the_legs, ActionLayer& layer) {
  const ActionView& action = frame.action;
  const bool changed = action.kind != layer.kind || (action.kind != Action::none && action.serial != layer.serial);
  const bool skipped = action.kind != Action::none && std::abs(action.time - layer.time) > 2 * frame.seconds;
  const bool was_calm = layer.kind == Action::none || layer.kind == Action::damaged;
  float seconds = 0;
  if (changed || has_the_legs != layer.had_the_legs) {
    layer.footwork = {};
    if (changed) layer.blow_yaw = yaw_of(into_frame(frame.forward, -action.direction));
    if (action.kind == Action::damaged && was_calm && !layer.had_the_legs) {
      seconds = blend_to_flinch;
    } else {
      seconds = action.kind == Action::none || is_flinch(action) ? blend_from_action : blend_to_action;
    }
  } else if (skipped) {
    seconds = blend_to_action;
  }
  layer.kind = action.kind;
  layer.serial = action.serial;
  layer.time = action.time;
  layer.had_the_legs = has_the_legs;
  return seconds;
}

// Fades one weapon's stance out before the next comes in. Returns the weapon whose stance shows, or null.
const Weapon* arm_with(const PoseFrame& frame, const Weapon* wanted, ActionLayer& layer) {
  if (layer.armed == 0 && wanted != nullptr) {
    const auto found = std::ranges::find(frame.weapons, wanted, &WeaponRef::get);
    layer.weapon = static_cast<std::uint8_t>(found - frame.weapons.begin());
  }
  const Weapon* shown = layer.weapon < frame.weapons.size() ? frame.weapons[layer.weapon].get() : nullptr;
  const float goal = shown != nullptr && shown == wanted ? 1.0F : 0.0F;
  layer.armed = layer.begun ? toward(layer.armed, goal, frame.seconds / arming) : goal;
  return layer.armed > 0 ? shown : nullptr;
}

}  // namespace

ActionClip clip_of(const PoseFrame& frame) {
  const ActionView& action = frame.action;
  if (action.montage == nullptr) return {};
  if (action.kind == Action::dead) return {find_clip(frame.animations, "damaged")};
  const Clip* clip = find_clip(frame.animations, action.montage->name);
  if (clip == nullptr) clip = find_clip(frame.animations, stand_in_for(action));
  return {clip, clip != nullptr && action.montage->length > 0 ? clip->length / action.montage->length : 1.0F};
}

float ActionLayer::apply(const PoseFrame& frame, Freedom freedom, LocalPose& pose, Stride& stride) {
  const ActionView& action = frame.action;
  const bool upright = freedom.legs && !frame.motion.crouched;
  const bool stands = upright && !stride.stepping && !stride.braking;
  if (!begun) still.value = stands ? 1.0F : 0.0F;
  still.follow(stands ? 1.0F : 0.0F, 16, frame.seconds);
  const Weapon* shown = arm_with(frame, freedom.arms ? frame.weapon : nullptr, *this);
  begun = true;
  if (shown == nullptr && action.kind == Action::none && kind == Action::none) return 0;

  const auto [clip, rate] = clip_of(frame);
  const bool has_the_legs = clip != nullptr && upright && !is_flinch(action) && !action.upper_body && !clip->upper_body;
  const bool legs_change_hands = has_the_legs != had_the_legs;
  const float blend_seconds = follow(frame, has_the_legs, *this);
  if (has_the_legs) {
    pose = sample(*clip, action.time * rate);
    footwork.cue(frame, *clip, rate, stride);
    if (legs_change_hands) held_back = 0;
    held_back = damp(held_back, action.kind == Action::attack ? room_lacking(frame) : 0.0F, 20, frame.seconds);
    pose.pelvis.z -= held_back / frame.scale;
    if (frame.dip != 0) {
      pose.pelvis.y -= stoop_for(frame.dip) * frame.animations.skeleton.height;
      pose.rotations[Bone::spine] = about(left_axis, 0.6F * frame.dip) * pose.rotations[Bone::spine];
    }
  }
  if (legs_change_hands) stride.restarted = true;

  const Clip* stance_clip = shown != nullptr ? stance_of(frame.animations, *shown) : nullptr;
  if (stance_clip != nullptr && (!has_the_legs || action.weapon == nullptr)) {
    const LocalPose& stance = stance_clip->frames[0];
    const float standing = has_the_legs ? 0.0F : glm::clamp(still.value, 0.0F, 1.0F);
    if (standing > 0) stand_in(frame, stance, ease(armed) * standing, pose);
    if (standing < 1) carry(stance, side_of(*shown), ease(armed) * (1 - standing), pose);
    if (freedom.legs && !has_the_legs && !stride.stepping && !stride.braking) {
      cue_stance(frame, *stance_clip, ease(armed) * standing, stands && shown == frame.weapon, stride);
    }
  }
  if (clip == nullptr || has_the_legs) return blend_seconds;

  if (is_flinch(action)) {
    if (freedom.arms || (frame.dead && !frame.is_limp()))
      flinch(*clip, action.time * rate, blow_yaw, freedom.legs, pose);
  } else if (freedom.arms && action.kind == Action::equip) {
    play_equip(frame, sample(*clip, action.time * rate), glm::clamp(still.value, 0.0F, 1.0F), pose);
  } else if (freedom.arms) {
    play_over_legs(sample(*clip, action.time * rate), pose);
  }
  return blend_seconds;
}

}  // namespace traceur
