#include "traceur/pose/pose.hpp"

#include <algorithm>

#include "animation/simd/pose_kernels.hpp"
#include "traceur/core/enum.hpp"
#include "traceur/pose/clip.hpp"
#include "traceur/pose/limbs.hpp"

namespace traceur {

Skeleton scaled(Skeleton skeleton, float factor) {
  skeleton.height *= factor;
  for (Vec3& joint : skeleton.rest) joint *= factor;
  skeleton.heel *= factor;
  skeleton.toe *= factor;
  skeleton.head_centre *= factor;
  skeleton.head_bulk *= factor;
  return skeleton;
}

LocalPose mirrored(const LocalPose& pose) {
  constexpr PerBone<std::uint8_t> twins{{0, 1, 2, 3, 4, 9, 10, 11, 12, 5, 6, 7, 8, 17, 18, 19, 20, 13, 14, 15, 16}};
  LocalPose result;
  result.pelvis = {-pose.pelvis.x, pose.pelvis.y, pose.pelvis.z};
  for (std::size_t i = 0; i < bone_count; ++i) result.rotations[i] = mirrored(pose.rotations[twins[i]]);
  return result;
}

Clip mirrored(Clip clip, Name name) {
  clip.name = name;
  for (LocalPose& frame : clip.frames) frame = mirrored(frame);
  clip.velocity.x = -clip.velocity.x;
  std::swap(clip.stances[0], clip.stances[1]);
  return clip;
}

Joints to_joints(const Skeleton& skeleton, const LocalPose& pose, Quat facing) {
  Joints joints;
  const JointsJob job{&skeleton.rest, &pose, &facing, &joints};
  pose_kernels().to_joints({&job, 1});
  return joints;
}

Pose interpolate(const Pose& from, const Pose& to, float share) {
  Pose pose = to;
  pose.origin = glm::mix(from.origin, to.origin, static_cast<double>(share));
  pose.scale = glm::mix(from.scale, to.scale, share);
  const auto between = [share](const Transform& a, const Transform& b) {
    return Transform{glm::mix(a.position, b.position, share), blend(a.rotation, b.rotation, share)};
  };
  for (std::size_t j = 0; j < pose.joints.size(); ++j) pose.joints[j] = between(from.joints[j], to.joints[j]);
  for (std::size_t i = 0; i < std::min(from.weapons.size(), to.weapons.size()); ++i) {
    pose.weapons[i] = between(from.weapons[i], to.weapons[i]);
  }
  if (from.nock && to.nock) pose.nock = glm::mix(*from.nock, *to.nock, share);
  for (std::size_t side = 0; side < pose.grips.size(); ++side) {
    pose.grips[side] = glm::mix(from.grips[side], to.grips[side], share);
  }
  pose.foot_ik.pelvis_offset = glm::mix(from.foot_ik.pelvis_offset, to.foot_ik.pelvis_offset, share);
  for (std::size_t side = 0; side < pose.foot_ik.feet.size(); ++side) {
    const FootIk::Foot& first = from.foot_ik.feet[side];
    FootIk::Foot& foot = pose.foot_ik.feet[side];
    foot = {glm::mix(first.offset, foot.offset, share), blend(first.rotation, foot.rotation, share),
            glm::mix(first.weight, foot.weight, share)};
  }
  return pose;
}

std::string_view name_of(Limb limb) { return enum_name(limb); }

std::array<Landmark, 19> landmarks(const Skeleton& skeleton, const Pose& pose) {
  constexpr std::array<std::string_view, 19> names{
      "pelvis", "chest",      "head",    "shoulder_l", "elbow_l", "hand_l", "hip_l",   "knee_l", "ankle_l", "heel_l",
      "toe_l",  "shoulder_r", "elbow_r", "hand_r",     "hip_r",   "knee_r", "ankle_r", "heel_r", "toe_r"};
  const Skeleton body = scaled(skeleton, pose.scale);
  std::array<Landmark, 19> result;
  std::size_t count = 0;
  const auto add = [&](Vec3 point) {
    result[count] = {names[count], pose.origin + Point(point)};
    ++count;
  };
  add(pose.joints[Bone::pelvis].position);
  add(pose.joints[Bone::chest].position);
  add(head_centre_of(body, pose.joints));
  for (const std::size_t side : sides) {
    for (const Chain chain : {chain_of(arm(side)), chain_of(leg(side))}) {
      for (const Bone bone : {chain.root, chain.middle, chain.end}) add(pose.joints[bone].position);
    }
    add(heel_of(body, pose.joints, side));
    add(toe_of(body, pose.joints, side));
  }
  return result;
}

}  // namespace traceur
