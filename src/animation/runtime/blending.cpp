#include "traceur/pose/blending.hpp"

#include <algorithm>

namespace traceur {
namespace {

constexpr std::size_t first_leg_bone = static_cast<std::size_t>(Bone::thigh_l);
// Per second. Any slower, and a fast limb coasts past its joint's range before the new motion has taken over.
constexpr float coasting_drag = 22.0F;

struct FramePair {
  const LocalPose& before;
  const LocalPose& after;
  float share;
};

FramePair frames_at(const Clip& clip, float time) {
  if (clip.frames.size() == 1) return {clip.frames[0], clip.frames[0], 0};
  const float phase = clip.loops ? wrap_phase(time / clip.length) : ramp(time, 0, clip.length);
  const float place = phase * static_cast<float>(clip.frames.size() - 1);
  const std::size_t index = std::min(static_cast<std::size_t>(place), clip.frames.size() - 2);
  return {clip.frames[index], clip.frames[index + 1], place - static_cast<float>(index)};
}

}  // namespace

void PoseMix::add(const Clip& clip, float time, float weight) {
  const FramePair frames = frames_at(clip, time);
  const float early = weight * (1.0F - frames.share);
  const float late = weight * frames.share;
  sum_.pelvis += frames.before.pelvis * early + frames.after.pelvis * late;
  const auto between_frames = [&](std::size_t i) {
    const Quat& before = frames.before.rotations[i];
    const Quat& after = frames.after.rotations[i];
    return before * early + after * late;
  };
  if (total_ == 0) {
    for (std::size_t i = 0; i < bone_count; ++i) sum_.rotations[i] = between_frames(i);
  } else {
    for (std::size_t i = 0; i < bone_count; ++i) {
      const Quat rotation = between_frames(i);
      sum_.rotations[i] += rotation * std::copysign(1.0F, glm::dot(sum_.rotations[i], rotation));
    }
  }
  total_ += weight;
}

LocalPose PoseMix::mean() const {
  LocalPose pose;
  pose.pelvis = sum_.pelvis / total_;
  for (std::size_t i = 0; i < bone_count; ++i) pose.rotations[i] = unit(sum_.rotations[i]);
  return pose;
}

LocalPose sample(const Clip& clip, float time) {
  const FramePair frames = frames_at(clip, time);
  LocalPose pose;
  pose.pelvis = glm::mix(frames.before.pelvis, frames.after.pelvis, frames.share);
  for (std::size_t i = 0; i < bone_count; ++i) {
    pose.rotations[i] = blend(frames.before.rotations[i], frames.after.rotations[i], frames.share);
  }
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
  const FramePair frames = frames_at(clip, time);
  const Vec3 pelvis = glm::mix(frames.before.pelvis, frames.after.pelvis, frames.share);
  pose.pelvis += (pelvis - skeleton.rest[Bone::pelvis]) * weight;
  for (std::size_t i = 0; i < first_leg_bone; ++i) {
    Quat turn = frames.before.rotations[i];
    if (frames.share > 0) turn = blend(turn, frames.after.rotations[i], frames.share);
    if (turn.w != 1) pose.rotations[i] = blend(no_rotation, turn, weight) * pose.rotations[i];
  }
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
