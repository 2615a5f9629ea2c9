// From a pose to the joints of a rig, and back.
#include <algorithm>

#include "animation/retarget/rig_binding.hpp"
#include "traceur/pose/limbs.hpp"

namespace traceur {
namespace {

using Kind = RigLink::Kind;

// The part of a hand's turn that is about the line of its forearm.
Quat twist_of(const Pose& pose, const RigLink& link) {
  const Quat wrist = glm::conjugate(pose.joints[link.bone].rotation) * pose.joints[link.next].rotation;
  // Near half a turn it could go either way round, so it fades out rather than flips.
  const float sure = ramp(std::abs(wrist.w), 0.05F, 0.4F);
  return sure == 0 ? no_rotation : blend(no_rotation, unit(Quat(wrist.w, 0, wrist.y, 0)), link.share * sure);
}

// From 1 for a hand in line with its forearm, to 0 for one that is bent back as it is when it bears on its palm.
float slackness(const Pose& pose, std::size_t side) {
  const Chain chain = chain_of(arm(side));
  const Vec3 back_of_hand = pose.joints[chain.end].rotation * left_axis * outward(side);
  return ramp(glm::dot(back_of_hand, pose.joints[chain.middle].rotation * world_up), 0.6F, 0.15F);
}

}  // namespace

void pose_rig(const RigBinding& binding, const Pose& pose, float yaw, std::span<Transform> joints) {
  const std::size_t count = std::min(joints.size(), binding.links.size());
  const std::array slack{slackness(pose, 0), slackness(pose, 1)};
  // Each rotation is first the joint's turn from the bind pose.
  for (std::size_t i = 0; i < count; ++i) {
    const RigLink& link = binding.links[i];
    if (link.kind == Kind::root) {
      joints[i] = {Vec3(0.0F), about(world_up, yaw)};
    } else if (link.kind == Kind::hanging || link.kind == Kind::finger) {
      const Transform& parent = joints[link.parent];
      joints[i] = {parent.position + parent.rotation * (link.offset * pose.scale), parent.rotation};
    } else {
      const Transform& bone = pose.joints[link.bone];
      const Quat rotation = link.kind == Kind::bending
                                ? blend(bone.rotation, pose.joints[link.next].rotation, link.share)
                            : link.kind == Kind::twisting ? bone.rotation * twist_of(pose, link)
                                                          : bone.rotation;
      joints[i] = {bone.position + bone.rotation * (link.offset * pose.scale), rotation * binding.to_rest[link.bone]};
    }
    if (link.kind != Kind::finger) continue;
    const std::size_t side = link.bone == Bone::hand_l ? 0 : 1;
    const float curl = glm::mix(link.relaxed * slack[side], link.gripping, pose.grips[side]);
    joints[i].rotation = joints[i].rotation * about(link.axis, curl);
  }
  for (std::size_t i = 0; i < count; ++i) joints[i].rotation = unit(joints[i].rotation * binding.links[i].bind);
}

LocalPose to_local_pose(const RigBinding& binding, std::span<const Transform> joints) {
  LocalPose pose{binding.skeleton.rest[Bone::pelvis]};
  pose.rotations.fill(no_rotation);
  if (joints.size() < binding.links.size()) return pose;
  PerBone<Quat> turns{};
  for (std::size_t i = 0; i < bone_count; ++i) {
    const int joint = binding.map[i];
    turns[i] = joint == no_joint
                   ? turns[bone_parents[i]]
                   : joints[joint].rotation * glm::conjugate(binding.to_rest[i] * binding.links[joint].bind);
  }
  if (binding.map[Bone::spine] == no_joint) turns[Bone::spine] = blend(turns[Bone::pelvis], turns[Bone::chest], 0.5F);
  if (binding.map[Bone::neck] == no_joint) turns[Bone::neck] = blend(turns[Bone::chest], turns[Bone::head], 0.5F);
  for (std::size_t i = 0; i < bone_count; ++i) {
    pose.rotations[i] = unit(i == 0 ? turns[i] : glm::conjugate(turns[bone_parents[i]]) * turns[i]);
  }
  const Vec3 hips = 0.5F * (joints[binding.map[Bone::thigh_l]].position + joints[binding.map[Bone::thigh_r]].position);
  const Vec3 above_hips = (binding.skeleton.rest[Bone::pelvis] - binding.skeleton.rest[Bone::thigh_l]) * Vec3(0, 1, 1);
  pose.pelvis = hips + turns[Bone::pelvis] * above_hips;
  return pose;
}

}  // namespace traceur
