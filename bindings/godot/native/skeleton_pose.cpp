#include "skeleton_pose.hpp"

#include "binding.hpp"
#include "engine.hpp"

namespace traceur_godot {
namespace {

glm::quat nlerp(glm::quat from, glm::quat to, float blend) {
  return glm::normalize(from * (1 - blend) + to * (glm::dot(from, to) < 0 ? -blend : blend));
}

}  // namespace

SkeletonPose::SkeletonPose(traceur_rig_id rig, const std::vector<std::int32_t>& bones,
                           const std::vector<Transform3D>& offsets)
    : rig_(rig), placed_(bones.size()) {
  std::vector<traceur_joint> joints;
  std::uint32_t count = 0;
  fill(joints, count, [&] {
    return traceur_rig_get_joints(rig, joints.data(), sizeof(traceur_joint), static_cast<std::uint32_t>(joints.size()),
                                  &count);
  });
  shared_length({joints.size(), bones.size(), offsets.size()});
  for (std::size_t i = 0; i < joints.size(); ++i) {
    const glm::mat3 basis = basis_of(offsets[i]);
    bones_.push_back({bones[i],
                      joints[i].parent,
                      basis,
                      rotation_of(basis),
                      {glm::length(basis[0]), glm::length(basis[1]), glm::length(basis[2])}});
  }
}

void SkeletonPose::take(traceur_character_id character, glm::dvec3 position, glm::quat facing) {
  traceur_pose pose{};
  check(traceur_character_get_pose(character, &pose, sizeof pose));
  std::swap(previous_, current_);
  auto count = static_cast<std::uint32_t>(bones_.size());
  current_.joints.resize(count);
  check(
      traceur_character_get_joints(character, rig_, current_.joints.data(), sizeof(traceur_transform), count, &count));
  current_.origin = vector_of(pose.origin) - position;
  current_.facing = facing;
  scale_ = pose.scale;
  if (previous_.joints.empty()) cut();
}

void SkeletonPose::apply(GDExtensionObjectPtr skeleton, const Transform3D& to_skeleton, float blend) {
  if (previous_.joints.empty() || current_.joints.empty()) return;
  const Engine& methods = engine();
  for (std::size_t i = 0; i < bones_.size(); ++i) {
    const Bone& bone = bones_[i];
    const traceur_transform &from = previous_.joints[i], &to = current_.joints[i];
    const glm::vec3 position = glm::mix(vector_of(from.position), vector_of(to.position), blend);
    const glm::quat joint = nlerp(rotation_of(from.rotation), rotation_of(to.rotation), blend);
    const glm::quat rotation = joint * bone.rotation;
    placed_[i] = {position, glm::conjugate(rotation)};
    if (bone.parent < 0) {
      // A root carries the whole model's scale, so that the model's nodes stay as the user left them.
      const glm::mat3 axes =
          basis_of(to_skeleton) * glm::mat3_cast(glm::conjugate(nlerp(previous_.facing, current_.facing, blend)));
      const glm::vec3 place = position + glm::mix(previous_.origin, current_.origin, blend);
      methods.set_bone_pose.call(
          skeleton, bone.index,
          transform_of(axes * glm::mat3_cast(joint) * bone.offset * scale_, axes * place + origin_of(to_skeleton)));
      continue;
    }
    const auto parent = static_cast<std::size_t>(bone.parent);
    const Placed& above = placed_[parent];
    const glm::quat local = above.inverse_rotation * rotation;
    methods.set_bone_pose_rotation.call(skeleton, bone.index, traceur_quat{local.x, local.y, local.z, local.w});
    methods.set_bone_pose_position.call(
        skeleton, bone.index, above.inverse_rotation * (position - above.position) / (bones_[parent].scale * scale_));
  }
}

}  // namespace traceur_godot
