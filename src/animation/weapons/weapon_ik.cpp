#include "animation/weapons/weapon_ik.hpp"

#include <algorithm>

#include "combat/swing_aim.hpp"
#include "traceur/pose/limbs.hpp"
#include "traceur/pose/sockets.hpp"

namespace traceur {
namespace {

// Seconds before a blade's path in which the hand is brought onto it. With no clip, that is the whole wind-up.
constexpr float joining = 0.12F;
constexpr float joining_unaided = 0.25F;
// Seconds on each side of the grip in which the hand is at the stowed weapon, and in which it comes and goes.
constexpr float gripping = 0.02F;
constexpr float nearing = 0.16F;
// Seconds in which a weapon goes between the hand and its socket by itself, when there is no time to put it there.
constexpr float slipping = 0.2F;
// Per second.
constexpr float fading_rate = 12;
// Degrees: that the trunk and a collar bone give to help a short arm; that the trunk turns to aim; and that the waist
// bends to aim, past which the shoulders do the rest.
constexpr float furthest_lean = 40;
constexpr float furthest_shrug = 28;
constexpr float widest_aim = 80;
constexpr float steepest_waist = 38;
// Metres that a guided wrist keeps from the level, for a body 1.8 m tall.
constexpr float fist_room = 0.12F;
// The shares of a full draw between which the fingers take the string.
constexpr float string_sought = 0.1F;
constexpr float string_taken = 0.3F;

// For a wrist, in pose space.
struct HandGoal {
  Transform wrist;
  float weight = 0;
};

// Turns the bones from `first` to the end of the arms about a point.
void turn_from(Bone first, Vec3 pivot, Quat turn, Joints& joints) {
  for (auto i = static_cast<std::size_t>(first); i < static_cast<std::size_t>(Bone::thigh_l); ++i) {
    joints[i] = {pivot + turn * (joints[i].position - pivot), turn * joints[i].rotation};
  }
}

// The least turn of a shoulder about `pivot`, up to `limit` degrees, that brings it within `reach` of the wrist.
Quat turn_to_reach(Vec3 pivot, Vec3 shoulder, Vec3 wrist, float reach, float limit) {
  const Vec3 nearer = shoulder - pivot;
  const Vec3 further = wrist - pivot;
  const float product = std::max(glm::length(nearer) * glm::length(further), 1e-6F);
  const float allowed =
      acos_degrees((glm::dot(nearer, nearer) + glm::dot(further, further) - reach * reach) / (2 * product));
  const float angle = glm::clamp(acos_degrees(glm::dot(nearer, further) / product) - allowed, 0.0F, limit);
  return about(unit_or(glm::cross(nearer, further), left_axis), angle);
}

// Where the arm is too short, the collar bone helps it, and then the trunk.
void lean_toward(const PoseFrame& frame, std::size_t side, Vec3 wrist, Joints& joints) {
  const Chain chain = chain_of(arm(side));
  const Vec3& shoulder = joints[chain.root].position;
  const float reach =
      std::max(0.98F * length_of(frame.skeleton, arm(side)), glm::distance(shoulder, joints[chain.end].position));
  if (glm::distance(shoulder, wrist) <= reach) return;
  const auto collar = static_cast<std::size_t>(bone_parents[chain.root]);
  const Vec3 neck = joints[collar].position;
  const Quat shrug = turn_to_reach(neck, shoulder, wrist, reach, furthest_shrug);
  for (std::size_t i = collar; i <= static_cast<std::size_t>(chain.end); ++i) {
    joints[i] = {neck + shrug * (joints[i].position - neck), shrug * joints[i].rotation};
  }
  const Vec3 waist = joints[Bone::spine].position;
  turn_from(Bone::spine, waist, turn_to_reach(waist, shoulder, wrist, reach, furthest_lean), joints);
}

// A blade's path goes on through a wall, and the hand must not.
Vec3 short_of_level(const PoseFrame& frame, std::size_t side, const Joints& joints, Vec3 wrist) {
  const Transform& chest = joints[Bone::chest];
  const std::optional<Hit> hit =
      frame.level.sweep(sphere(chest.position, fist_room * frame.size), wrist - chest.position);
  if (!hit) return wrist;
  const Vec3 stopped = wrist + hit->normal * glm::dot((chest.position - wrist) * (1 - hit->fraction), hit->normal);
  // A wrist that went close by its shoulder would spin the elbow, so it passes on the inside.
  const Vec3 shoulder = joints[chain_of(arm(side)).root].position;
  const float wanted = std::min(0.7F * length_of(frame.skeleton, arm(side)), glm::distance(shoulder, wrist));
  const Vec3 inward = square_to(chest.rotation * left_axis * -outward(side), hit->normal);
  return stopped + inward * std::max(wanted - glm::distance(shoulder, stopped), 0.0F);
}

void guide(const PoseFrame& frame, std::size_t side, const HandGoal& goal, WeaponIk::Guidance& state, Joints& joints) {
  const bool lost = state.weight > 0 && (goal.weight == 0 || state.serial != frame.action.serial);
  if (lost) state.fading = state.applied;
  state.weight = goal.weight;
  state.serial = frame.action.serial;
  Transform& fading = state.fading;
  if (goal.weight == 0 && fading.position == Vec3(0.0F) && fading.rotation == no_rotation) return;
  fading = {damp(fading.position, Vec3(0.0F), fading_rate, frame.seconds),
            blend(no_rotation, fading.rotation, decay(fading_rate, frame.seconds))};
  if (glm::length(Vec3(fading.rotation.x, fading.rotation.y, fading.rotation.z)) < 1e-4F) fading.rotation = no_rotation;

  const Quat facing = about(world_up, frame.motion.yaw);
  const Quat back = glm::conjugate(facing);
  const Bone bone = chain_of(arm(side)).end;
  const Transform hand = joints[bone];
  state.applied = {
      glm::mix(fading.position, back * (goal.wrist.position - hand.position), goal.weight),
      blend(fading.rotation, back * goal.wrist.rotation * glm::conjugate(hand.rotation) * facing, goal.weight)};
  const Vec3 wrist = hand.position + facing * state.applied.position;
  lean_toward(frame, side, wrist, joints);
  reach(frame.skeleton, arm(side), wrist, joints);
  joints[bone].rotation = unit(facing * state.applied.rotation * back * hand.rotation);
}

// In the root's frame, at a time of the montage.
Joints joints_at(const PoseFrame& frame, const ActionClip& played, float time) {
  LocalPose pose = sample(*played.clip, time * played.rate);
  pose.pelvis *= frame.scale;
  return to_joints(frame.skeleton, pose);
}

// The weapon as the hand has it, moved and turned as little as puts it on a line.
Transform laid_along(Transform grip, Vec3 hilt, Vec3 along) {
  return {hilt, between(grip.rotation * world_up, along, grip.rotation * left_axis) * grip.rotation};
}

HandGoal blade_goal(const PoseFrame& frame, const Joints& joints) {
  const ActionView& action = frame.action;
  const Socket& socket = action.weapon->in_hand;
  const float first = action.attack->blade.front().time;
  float last = action.attack->blade.back().time;
  for (const NotifyWindow& window : action.montage->windows) {
    if (window.name == hit_window) last = std::max(last, window.end);
  }
  // The tick in which the path ends still sweeps the last of it.
  if (action.time >= last + frame.seconds || action.time < first - joining_unaided) return {};
  const BladeKey key = blade_at(*action.attack, action.time, frame.dip);
  Vec3 hilt = key.hilt * (frame.body.height / action.montage->body_height);
  Vec3 along = unit_or(key.tip - key.hilt, world_up);
  float weight = 1;
  if (action.time < first || action.time > last) {
    const ActionClip played = clip_of(frame);
    const float lead = std::min(played.clip != nullptr ? joining : joining_unaided, first);
    if (action.time < first) weight = ease(ramp(action.time, first - lead, first));
    if (played.clip != nullptr && weight > 0) {
      // Off the path, the blade moves as the clip has it, shifted to meet the path's end.
      const Transform now = socket_on(joints_at(frame, played, action.time), socket, frame.size);
      const Transform then =
          socket_on(joints_at(frame, played, glm::clamp(action.time, first, last)), socket, frame.size);
      hilt += now.position - then.position;
      along = now.rotation * (glm::conjugate(then.rotation) * along);
    }
  }
  const Transform grip = laid_along(socket_on(joints, socket, frame.size), from_frame(frame.forward, hilt),
                                    from_frame(frame.forward, along));
  Transform wrist = joint_for(socket, grip, frame.size);
  wrist.position = short_of_level(frame, side_of(*action.weapon), joints, wrist.position);
  return {wrist, weight};
}

HandGoal socket_goal(const PoseFrame& frame, const Joints& joints) {
  const Weapon& weapon = *frame.action.weapon;
  const float grip_time = time_of(*frame.action.montage, grip_notify);
  const float early_or_late = std::abs(frame.action.time - grip_time) - std::max(gripping, frame.seconds);
  if (early_or_late >= nearing) return {};
  const auto at_socket = [&](const Joints& of) {
    return joint_for(weapon.in_hand, socket_on(of, weapon.stowed, frame.size), frame.size);
  };
  HandGoal goal{at_socket(joints), ease(ramp(early_or_late, nearing, 0))};
  const ActionClip played = clip_of(frame);
  if (played.clip == nullptr || early_or_late <= 0) return goal;
  // Until it is close, the hand keeps the clip's curve, shifted by as much as that will miss the socket. A straight
  // line would take it through the shoulder.
  const Joints then = joints_at(frame, played, grip_time);
  const Bone hand = chain_of(arm(side_of(weapon))).end;
  const Quat since = joints[Bone::chest].rotation * glm::conjugate(then[Bone::chest].rotation);
  const Transform wanted = at_socket(then);
  const Transform shifted{joints[hand].position + since * (wanted.position - then[hand].position),
                          joints[hand].rotation * glm::conjugate(then[hand].rotation) * wanted.rotation};
  const float share = ease(ramp(early_or_late, 0, 0.4F * nearing));
  goal.wrist = {glm::mix(goal.wrist.position, shifted.position, share),
                blend(goal.wrist.rotation, shifted.rotation, share)};
  return goal;
}

// Turns the trunk toward the aim. Returns the way that the arrow then points.
Vec3 take_aim(const PoseFrame& frame, bool draws, WeaponIk& state, Joints& joints) {
  if (draws) {
    const Vec3 way = into_frame(frame.forward, frame.action.direction);
    const Vec2 wanted(glm::clamp(yaw_of(way), -widest_aim, widest_aim), atan2_degrees(-way.y, glm::length(flat(way))));
    for (int axis = 0; axis < 2; ++axis) {
      const float eased = damp(state.aim[axis], wanted[axis], 30, frame.seconds);
      state.aim[axis] = state.aiming.value == 0 ? wanted[axis] : toward(state.aim[axis], eased, 540 * frame.seconds);
    }
  }
  state.aiming.follow(draws ? 1.0F : 0.0F, draws ? 16 : 8, frame.seconds);
  if (state.aiming.value == 0) return frame.forward;
  const Vec2 aim = state.aim * state.aiming.value;
  const Vec3 heading = heading_of(frame.motion.yaw + aim.x);
  const Vec3 left = glm::cross(world_up, heading);
  const float at_waist = glm::clamp(0.75F * aim.y, -steepest_waist, steepest_waist);
  for (const Bone bone : {Bone::spine, Bone::chest}) {
    turn_from(bone, joints[bone].position, about(world_up, 0.5F * aim.x), joints);
  }
  for (const Bone bone : {Bone::spine, Bone::chest}) {
    turn_from(bone, joints[bone].position, about(left, 0.5F * at_waist), joints);
  }
  const Quat rest = about(left, aim.y - at_waist);
  const Vec3 neck = joints[Bone::neck].position;
  const std::array collars{joints[Bone::clavicle_l].position, joints[Bone::clavicle_r].position};
  turn_from(Bone::neck, neck, rest, joints);
  // The collar bones stay on the chest.
  for (const std::size_t side : sides) {
    const auto first = static_cast<std::size_t>(side == 0 ? Bone::clavicle_l : Bone::clavicle_r);
    const Vec3 back = collars[side] - joints[first].position;
    for (std::size_t i = first; i < first + 4; ++i) joints[i].position += back;
  }
  return about(left, aim.y) * heading;
}

HandGoal bow_goal(const PoseFrame& frame, Vec3 way, const Joints& joints) {
  const Socket& socket = frame.action.weapon->in_hand;
  Transform grip = socket_on(joints, socket, frame.size);
  grip.rotation = between(grip.rotation * forward_axis, way) * grip.rotation;
  return {joint_for(socket, grip, frame.size), ease(ramp(frame.action.draw, string_sought, 2 * string_taken))};
}

// The fingers go onto the arrow's line, as far back as the clip has them.
HandGoal string_goal(const PoseFrame& frame, std::size_t side, const Joints& joints) {
  const Transform bow = socket_on(joints, frame.action.weapon->in_hand, frame.size);
  const Vec3 shelf = bow.position + bow.rotation * world_up * (arrow_shelf * frame.size);
  const Vec3 way = bow.rotation * forward_axis;
  const Socket socket = string_fingers(side);
  Transform fingers = socket_on(joints, socket, frame.size);
  fingers.position = shelf - way * std::max(glm::dot(shelf - fingers.position, way), brace_height * frame.size);
  return {joint_for(socket, fingers, frame.size), ease(ramp(frame.action.draw, string_sought, string_taken))};
}

bool draws_bow(const ActionView& action) {
  return action.kind == Action::attack && action.weapon != nullptr && action.weapon->kind == WeaponKind::bow &&
         action.draw > 0;
}

// What turns a rod that starts at `grip` so that its end only touches the level.
Quat turn_out_of_level(const PoseFrame& frame, Vec3 grip, Vec3 along, float length) {
  const std::optional<Hit> hit = frame.level.ray(grip, along * length);
  if (!hit) return no_rotation;
  const float sine = hit->fraction * std::abs(glm::dot(along, hit->normal));
  // Where it points straight at a wall, it goes up.
  const Vec3 across = unit_or(square_to(along + 0.3F * (1 - hit->fraction) * world_up, hit->normal), frame.forward);
  return between(along, across * std::sqrt(1 - sine * sine) - hit->normal * sine);
}

// The wrist turns the weapon aside. A blade is turned at once while it is swung, and a bow not while it is aimed.
void keep_out_of_level(const PoseFrame& frame, bool in_hand, WeaponIk& state, Joints& joints) {
  if (frame.weapon == nullptr || frame.weapon->kind == WeaponKind::warp) {
    state.deflection = no_rotation;
    return;
  }
  const Weapon& weapon = *frame.weapon;
  const std::size_t side = side_of(weapon);
  const bool is_swung = weapon.kind == WeaponKind::blade &&
                        (frame.action.kind == Action::attack ||
                         (frame.action.kind == Action::none && state.hands[side].fading.rotation != no_rotation));
  const float freedom = is_swung ? 1.0F : 1 - state.hands[side].weight;
  const Transform grip = socket_on(joints, weapon.in_hand, frame.size);
  const Vec3 along = grip.rotation * world_up;
  Quat wanted = no_rotation;
  if (in_hand && freedom > 0 && weapon.kind == WeaponKind::blade) {
    wanted = turn_out_of_level(frame, grip.position, along, (weapon.length + 0.06F) * frame.size);
  } else if (in_hand && freedom > 0) {
    wanted = turn_out_of_level(frame, grip.position, along.y > 0 ? -along : along, 0.55F * weapon.length * frame.size);
  }
  if (wanted == no_rotation && state.deflection == no_rotation) return;
  const Quat facing = about(world_up, frame.motion.yaw);
  state.deflection = blend(glm::conjugate(facing) * wanted * facing, state.deflection,
                           is_swung && wanted != no_rotation ? 0.0F : decay(25, frame.seconds));
  if (wanted == no_rotation && std::abs(state.deflection.w) > 0.999999F) state.deflection = no_rotation;
  Quat& hand = joints[chain_of(arm(side)).end].rotation;
  hand = unit(facing * blend(no_rotation, state.deflection, freedom) * glm::conjugate(facing) * hand);
}

}  // namespace

void WeaponIk::guide_arms(const PoseFrame& frame, Freedom freedom, Joints& joints) {
  if (frame.weapons.empty()) return;
  const ActionView& action = frame.action;
  const Weapon* weapon = freedom.arms ? action.weapon : nullptr;
  const bool draws = weapon != nullptr && draws_bow(action);
  const Vec3 way = take_aim(frame, draws, *this, joints);
  HandGoal goal;
  if (draws) {
    goal = bow_goal(frame, way, joints);
  } else if (weapon != nullptr && action.kind == Action::equip) {
    goal = socket_goal(frame, joints);
  } else if (weapon != nullptr && action.attack != nullptr && !action.attack->blade.empty()) {
    goal = blade_goal(frame, joints);
  }
  const std::size_t side = weapon != nullptr ? side_of(*weapon) : 1;
  guide(frame, side, goal, hands[side], joints);
  guide(frame, 1 - side, draws ? string_goal(frame, 1 - side, joints) : HandGoal{}, hands[1 - side], joints);
}

void WeaponIk::place_weapons(const PoseFrame& frame, bool hands_busy, Pose& pose) {
  if (frame.weapons.empty()) return;
  keep_out_of_level(frame, !hands_busy, *this, pose.joints);
  for (std::size_t i = 0; i < std::min(frame.weapons.size(), held.size()); ++i) {
    const Weapon& weapon = *frame.weapons[i];
    const std::size_t side = side_of(weapon);
    const float goal = &weapon == frame.weapon && !hands_busy ? 1.0F : 0.0F;
    const bool is_at_socket =
        frame.action.kind == Action::equip && frame.action.weapon == &weapon && hands[side].weight == 1;
    held[i] = !begun || is_at_socket ? goal : toward(held[i], goal, frame.seconds / slipping);
    Transform grip = socket_on(pose.joints, held[i] < 1 ? weapon.stowed : weapon.in_hand, frame.size);
    if (held[i] > 0 && held[i] < 1) {
      const Transform in_hand = socket_on(pose.joints, weapon.in_hand, frame.size);
      const float share = ease(held[i]);
      grip = {glm::mix(grip.position, in_hand.position, share), blend(grip.rotation, in_hand.rotation, share)};
    }
    pose.weapons.push_back(grip);
    pose.grips[side] = std::max(pose.grips[side], held[i] * (weapon.kind == WeaponKind::warp ? 0.3F : 1.0F));
  }
  begun = true;
  if (hands_busy || !draws_bow(frame.action)) return;
  const std::size_t side = 1 - side_of(*frame.action.weapon);
  pose.grips[side] = std::max(pose.grips[side], 0.7F * hands[side].weight);
  if (hands[side].weight > 0.9F) pose.nock = socket_on(pose.joints, string_fingers(side), frame.size).position;
}

}  // namespace traceur
