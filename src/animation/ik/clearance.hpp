// Keeps parts of a posed body out of the level.
#pragma once

#include "animation/runtime/pose_frame.hpp"

namespace traceur {

/// The joint that a limb is felt for from.
inline Bone trunk_of(Limb limb) { return is_leg(limb) ? Bone::pelvis : Bone::chest; }

inline Vec3 nearest_on_axis(const Capsule& capsule, Vec3 point) {
  const Vec3 axis = capsule.b - capsule.a;
  return capsule.a +
         axis * glm::clamp(glm::dot(point - capsule.a, axis) / glm::max(glm::dot(axis, axis), 1e-9F), 0.0F, 1.0F);
}

/// What moves a ball at `to` back out of whatever lies between it and `from`, which is a free place.
/// `radius` is for a body 1.8 m tall.
Vec3 sweep_out(const PoseFrame& frame, Vec3 from, Vec3 to, float radius);

/// What moves a head that is larger than a person's, with its centre at `head`, out of the level.
Vec3 push_bulk_out(const PoseFrame& frame, Vec3 head);

/// Leans the trunk about the pelvis so that the head goes by `share` of `push`. Returns the rest.
Vec3 lean_trunk(const Skeleton& skeleton, Vec3 push, float share, Joints& joints);

/// Lifts or draws back a foot whose heel or toes are in the level.
void keep_sole_out(const PoseFrame& frame, std::size_t side, Joints& joints);

/// What takes a limb's two joints out of the level.
struct LimbPush {
  Vec3 middle{0.0F};
  Vec3 end{0.0F};
};

/// With `end_held` the hand or the foot stays where it is, and only the elbow or the knee gives way.
LimbPush clear_limb(const PoseFrame& frame, const Joints& joints, Limb limb, bool end_held);

}  // namespace traceur
