#include "traceur/pose/blending.hpp"

#include <algorithm>

#include "animation/runtime/clip_time.hpp"
#include "animation/simd/pose_kernels.hpp"

namespace traceur {
namespace {

// Per second. Any slower, and a fast limb coasts past its joint's range before the new motion has taken over.
constexpr float coasting_drag = 22.0F;

}  // namespace

void PoseMix::add(const Clip& clip, float time, float weight) {
  const auto [before, after, share] = frames_at(clip, time);
  const float early = weight * (1.0F - share);
  const float late = weight * share;
  sum_.pelvis += clip.frames[before].pelvis * early + clip.frames[after].pelvis * late;
  pose_kernels().accumulate(clip.frames[before].rotations, early, clip.frames[after].rotations, late, sum_.rotations);
  total_ += weight;
}

LocalPose PoseMix::mean() const {
  LocalPose pose{sum_.pelvis / total_};
  pose_kernels().normalize(sum_.rotations, pose.rotations);
  return pose;
}

LocalPose sample(const Clip& clip, float time) {
  const auto [before, after, share] = frames_at(clip, time);
  LocalPose pose{glm::mix(clip.frames[before].pelvis, clip.frames[after].pelvis, share)};
  pose_kernels().blend(clip.frames[before].rotations, clip.frames[after].rotations, share, pose.rotations);
  return pose;
}

LocalPose to_local_pose(const Joints& joints, Quat facing, float scale) {
  const Quat into_root = glm::conjugate(facing);
  LocalPose pose{into_root * joints[Bone::pelvis].position / scale};
  for (std::size_t i = 0; i < bone_count; ++i) {
    pose.rotations[i] =
        unit((i == 0 ? into_root : glm::conjugate(joints[bone_parents[i]].rotation)) * joints[i].rotation);
  }
  return pose;
}

void add_layer(const Skeleton& skeleton, const Clip& clip, float time, float weight, LocalPose& pose) {
  const auto [before, after, share] = frames_at(clip, time);
  const Vec3 pelvis = glm::mix(clip.frames[before].pelvis, clip.frames[after].pelvis, share);
  pose.pelvis += (pelvis - skeleton.rest[Bone::pelvis]) * weight;
  pose_kernels().add_layer(clip.frames[before].rotations, clip.frames[after].rotations, share, weight, pose.rotations);
}

void replace_upper_body(const LocalPose& upper, LocalPose& pose) {
  const Quat hips = glm::conjugate(pose.rotations[Bone::pelvis]) * upper.rotations[Bone::pelvis];
  std::copy(upper.rotations.begin() + 1, upper.rotations.begin() + first_leg_bone, pose.rotations.begin() + 1);
  pose.rotations[Bone::spine] = hips * upper.rotations[Bone::spine];
}

void InertialBlend::begin(float seconds) {
  if (tick_ == 0) return;
  coasting_ = last_;
  speed_.pelvis = (last_.pelvis - before_last_.pelvis) / tick_;
  for (std::size_t i = 0; i < bone_count; ++i) {
    speed_.rotations[i] = (last_.rotations[i] - nearest_sign(before_last_.rotations[i], last_.rotations[i])) / tick_;
  }
  elapsed_ = 0;
  length_ = seconds;
}

void InertialBlend::coast(float seconds) {
  const float travel = decay(coasting_drag, elapsed_) * (1.0F - decay(coasting_drag, seconds)) / coasting_drag;
  coasting_.pelvis += speed_.pelvis * travel;
  for (std::size_t i = 0; i < bone_count; ++i) {
    coasting_.rotations[i] = unit(coasting_.rotations[i] + speed_.rotations[i] * travel);
  }
  elapsed_ += seconds;
}

void InertialBlend::apply(LocalPose& pose, float seconds) {
  if (elapsed_ < length_) {
    coast(seconds);
    const float share = ease(elapsed_ / length_);
    pose.pelvis = glm::mix(coasting_.pelvis, pose.pelvis, share);
    for (std::size_t i = 0; i < bone_count; ++i) {
      // Keeping to the side of the last result stops a joint from changing its way round in the middle of a blend.
      const Quat& last = last_.rotations[i];
      const Quat mixed =
          nearest_sign(coasting_.rotations[i], last) * (1.0F - share) + nearest_sign(pose.rotations[i], last) * share;
      if (glm::dot(mixed, mixed) > 1e-6F) pose.rotations[i] = unit(mixed);
    }
  }
  before_last_ = tick_ == 0 ? pose : last_;
  last_ = pose;
  tick_ = seconds;
}

}  // namespace traceur
