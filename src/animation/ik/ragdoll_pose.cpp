#include "animation/ik/ragdoll_pose.hpp"

#include "animation/ik/clearance.hpp"

namespace traceur {
namespace {

// The joint bends the way that the ragdoll's does; or, where that is too straight to show, the way that it would.
void lay_limb(const Skeleton& skeleton, Limb limb, const std::array<Vec3, 3>& points, Vec3 fold, Joints& joints) {
  const auto& [root, middle, end] = points;
  const float length = glm::distance(root, middle) + glm::distance(middle, end);
  const Vec3 pole = square_to(middle - root, unit_or(end - root, -world_up)) - fold * (0.04F * length);
  const Vec3 span = (end - root) * (length_of(skeleton, limb) / std::max(length, 1e-4F));
  // A limb of another length still comes down to where the ragdoll's lies.
  const Vec3 target = joints[chain_of(limb).root].position + span;
  reach(skeleton, limb, {target.x, std::min(target.y, end.y + 0.03F * length), target.z}, joints, pole);
  joints[chain_of(limb).end].rotation = joints[chain_of(limb).middle].rotation;
}

}  // namespace

LocalPose pose_along(const PoseFrame& frame, const Ragdoll& ragdoll) {
  using enum Ragdoll::Part;
  const Skeleton& skeleton = frame.skeleton;
  const auto& points = ragdoll.points;
  const glm::mat3 pelvis = ragdoll.pelvis_axes();
  const glm::mat3 chest = ragdoll.chest_axes();
  const Quat hips = unit(glm::quat_cast(pelvis));
  const Quat shoulders = unit(glm::quat_cast(chest));
  const Quat back = blend(no_rotation, glm::conjugate(hips) * shoulders, 0.5F);
  // A head rolls onto its cheek.
  const Quat neck =
      blend(no_rotation,
            between(world_up, unit_or(glm::conjugate(shoulders) * (points[head] - ragdoll.shoulders()), world_up)) *
                about(world_up, chest[2].y * (chest[2].y < 0 ? -62.0F : 28.0F)),
            0.5F);
  LocalPose pose;
  pose.rotations.fill(no_rotation);
  pose.rotations[Bone::pelvis] = hips;
  pose.rotations[Bone::spine] = pose.rotations[Bone::chest] = back;
  pose.rotations[Bone::neck] = pose.rotations[Bone::head] = neck;
  pose.pelvis = ragdoll.hips() + hips * (skeleton.rest[Bone::pelvis] -
                                         (skeleton.rest[Bone::thigh_l] + skeleton.rest[Bone::thigh_r]) / 2.0F);
  Joints joints = to_joints(skeleton, pose);
  // A large head is a pillow.
  lean_trunk(skeleton, push_bulk_out(frame, head_centre_of(skeleton, joints)), 0.8F, joints);
  for (const std::size_t side : sides) {
    const std::array upper{points[shoulder_l + side], points[elbow_l + side], points[wrist_l + side]};
    lay_limb(skeleton, arm(side), upper,
             Ragdoll::elbow_fold(chest, outward(side), unit_or(upper[1] - upper[0], -chest[1])), joints);
    const std::array lower{points[hip_l + side], points[knee_l + side], points[ankle_l + side]};
    lay_limb(skeleton, leg(side), lower, Ragdoll::knee_fold(pelvis, unit_or(lower[1] - lower[0], -pelvis[1])), joints);
    // A slack foot points its toes: little while it stands, and most when they would dig into the floor.
    const Quat shin = joints[chain_of(leg(side)).middle].rotation;
    const float standing = ramp((shin * world_up).y, 0.2F, 0.8F);
    const float pitch =
        glm::mix(35 + 38 * ramp(-(shin * forward_axis).y, 0, 0.8F), 50 * (shin * forward_axis).y, standing);
    turn_foot(skeleton, side, shin * about(left_axis, pitch), 0, joints);
  }
  return to_local_pose(joints, about(world_up, frame.motion.yaw), frame.scale);
}

}  // namespace traceur
