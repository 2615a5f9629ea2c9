#include "traceur/pose/limbs.hpp"

#include "animation/simd/pose_kernels.hpp"

namespace traceur {

float length_of(const Skeleton& skeleton, Limb limb) {
  const Chain chain = chain_of(limb);
  return glm::distance(skeleton.rest[chain.root], skeleton.rest[chain.middle]) +
         glm::distance(skeleton.rest[chain.middle], skeleton.rest[chain.end]);
}

Vec3 bend_of(const Joints& joints, Limb limb) {
  const Chain chain = chain_of(limb);
  const Transform& root = joints[chain.root];
  const Vec3 line = joints[chain.end].position - root.position;
  return bend_sign(limb) * unit_or(glm::cross(line, root.rotation * left_axis), forward_axis);
}

TwoBoneResult solve(const TwoBoneJob& job) { return pose_kernels().solve(job); }

void reach(const Skeleton& skeleton, Limb limb, Vec3 target, Joints& joints, Vec3 pole) {
  const Transform& end = joints[chain_of(limb).end];
  const Vec3 before = end.position;
  const ReachGoal goal{target, pole, bend_sign(limb)};
  const ReachJob job = reach_job(skeleton, limb, goal, joints);
  pose_kernels().reach({&job, 1});
  if (is_leg(limb)) joints[toes_of(side_of(limb))].position += end.position - before;
}

void turn_foot(const Skeleton& skeleton, std::size_t side, Quat rotation, float toe_bend, Joints& joints) {
  const Bone foot = chain_of(leg(side)).end;
  const Bone toes = toes_of(side);
  joints[foot].rotation = rotation;
  joints[toes] = {joints[foot].position + rotation * (skeleton.rest[toes] - skeleton.rest[foot]),
                  toe_bend == 0 ? rotation : rotation * about(left_axis, -toe_bend)};
}

float toe_bend_of(const Joints& joints, std::size_t side) {
  const Quat bend = glm::conjugate(joints[chain_of(leg(side)).end].rotation) * joints[toes_of(side)].rotation;
  return std::abs(bend.x) < 1e-6F ? 0.0F : -2 * atan2_degrees(bend.w < 0 ? -bend.x : bend.x, std::abs(bend.w));
}

Quat palm_on(std::size_t side, Vec3 normal, Vec3 fingers) {
  const Vec3 along = unit_or(square_to(fingers, normal), between(world_up, normal) * forward_axis);
  return from_axes(normal * outward(side), -along);
}

Vec3 heel_of(const Skeleton& skeleton, const Joints& joints, std::size_t side) {
  const Transform& foot = joints[chain_of(leg(side)).end];
  return foot.position + foot.rotation * skeleton.heel;
}

Vec3 toe_of(const Skeleton& skeleton, const Joints& joints, std::size_t side) {
  const Transform& toes = joints[toes_of(side)];
  return toes.position + toes.rotation * skeleton.toe;
}

Vec3 head_centre_of(const Skeleton& skeleton, const Joints& joints) {
  return joints[Bone::head].position + joints[Bone::head].rotation * skeleton.head_centre;
}

Vec3 centre_of_mass(const Skeleton& skeleton, const Joints& joints) {
  // Each part's share is split between the joints at its ends, by where its own centre lies.
  constexpr std::array<std::pair<Bone, float>, 14> shares{{{Bone::pelvis, 0.1435F},
                                                           {Bone::chest, 0.1778F},
                                                           {Bone::upper_arm_l, 0.0514F},
                                                           {Bone::upper_arm_r, 0.0514F},
                                                           {Bone::forearm_l, 0.0229F},
                                                           {Bone::forearm_r, 0.0229F},
                                                           {Bone::hand_l, 0.015F},
                                                           {Bone::hand_r, 0.015F},
                                                           {Bone::thigh_l, 0.1003F},
                                                           {Bone::thigh_r, 0.1003F},
                                                           {Bone::shin_l, 0.082F},
                                                           {Bone::shin_r, 0.082F},
                                                           {Bone::foot_l, 0.03305F},
                                                           {Bone::foot_r, 0.03305F}}};
  Vec3 centre = head_centre_of(skeleton, joints) * 0.0694F;
  for (const auto& [bone, share] : shares) centre += joints[bone].position * share;
  return centre;
}

Vec3 rolled_ankle(const Skeleton& skeleton, float pitch) {
  const Vec3 pivot = pitch > 0 ? skeleton.rest[Bone::toes_l] - skeleton.rest[Bone::foot_l] : skeleton.heel;
  const auto [sine, cosine] = sine_cosine(pitch);
  return {0.0F, pivot.y - skeleton.heel.y - (cosine * pivot.y - sine * pivot.z),
          pivot.z - (sine * pivot.y + cosine * pivot.z)};
}

}  // namespace traceur
