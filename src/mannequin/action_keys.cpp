#include "mannequin/action_keys.hpp"

#include <algorithm>

#include "traceur/pose/limbs.hpp"
#include "traceur/pose/sockets.hpp"
#include "traceur/timeline/curves.hpp"

namespace traceur {
namespace {

StepKey step_at(const std::vector<StepKey>& keys, float time) {
  const auto after = std::ranges::upper_bound(keys, time, {}, &StepKey::time);
  if (after == keys.begin() || after == keys.end()) {
    StepKey end = after == keys.end() ? keys.back() : keys.front();
    end.lift = 0;
    return end;
  }
  const StepKey& before = *(after - 1);
  const float passed = ramp(time, before.time, after->time);
  const float share = ease(passed);
  return {time, glm::mix(before.place, after->place, share), glm::mix(before.yaw, after->yaw, share),
          glm::mix(before.heel, after->heel, share), after->lift * 4 * passed * (1 - passed)};
}

void put_foot(const Skeleton& skeleton, std::size_t side, const StepKey& step, Vec3 root, LocalPose& pose) {
  Joints joints = to_joints(skeleton, pose);
  const Quat heading = about(world_up, step.yaw);
  const Vec3 ankle = on_ground(step.place) + world_up * step.lift - root + heading * rolled_ankle(skeleton, step.heel);
  reach(skeleton, leg(side), ankle, joints, (heading * forward_axis) + joints[Bone::pelvis].rotation * forward_axis);
  turn_foot(skeleton, side, heading * about(left_axis, step.heel), std::max(step.heel, 0.0F), joints);
  const Chain chain = chain_of(leg(side));
  for (const Bone bone : {chain.root, chain.middle, chain.end, toes_of(side)}) {
    pose.rotations[bone] = unit(glm::conjugate(joints[bone_parents[bone]].rotation) * joints[bone].rotation);
  }
}

}  // namespace

KeyPose gripping(const Skeleton& skeleton, KeyPose key, const Socket& socket, const GripKey& grip) {
  const std::size_t side = bone_of(socket) == Bone::hand_l ? 0 : 1;
  const Chain chain = chain_of(arm(side));
  LimbKey& limb = side == 0 ? key.arm_l : key.arm_r;
  limb.at = grip.place;
  limb.swivel = grip.swivel;
  // The forearm's bearing and the wrist's place depend on each other, and settle in a few rounds.
  for (int round = 0; round < 3; ++round) {
    const Joints joints = to_joints(skeleton, solve_key(skeleton, key));
    const Vec3 forearm = joints[chain.end].position - joints[chain.middle].position;
    const Transform wrist =
        joint_for(socket, {grip.place, pointing(grip.along, grip.facing == Vec3(0.0F) ? forearm : grip.facing)}, 1);
    limb.at = wrist.position;
    limb.rotation = wrist.rotation;
  }
  return key;
}

GripKey stowed_on(const Skeleton& skeleton, const KeyPose& key, const Weapon& weapon, float swivel) {
  const Transform grip = socket_on(to_joints(skeleton, solve_key(skeleton, key)), weapon.stowed, 1);
  return {grip.position, grip.rotation * world_up, swivel, grip.rotation * forward_axis};
}

GripKey on_path(const Attack& attack, float time, float swivel) {
  constexpr float moment = 0.005F;
  const auto along = [&attack](float at) {
    const BladeKey key = blade_at(attack, at);
    return key.tip - key.hilt;
  };
  return {blade_at(attack, time).hilt, along(time), swivel, along(time + moment) - along(time - moment)};
}

Clip bake_action(const Skeleton& skeleton, const Montage& montage, std::span<const KeyPose> keys, const Steps& steps) {
  Clip clip = bake_clip(skeleton, montage.name, keys);
  const auto spans = static_cast<float>(std::max<std::size_t>(clip.frames.size() - 1, 1));
  for (std::size_t frame = 0; frame < clip.frames.size(); ++frame) {
    const float time = clip.length * static_cast<float>(frame) / spans;
    for (const std::size_t side : sides) {
      put_foot(skeleton, side, step_at(steps[side], time), root_at(montage, time).position, clip.frames[frame]);
    }
  }
  return clip;
}

}  // namespace traceur
