#include "animation/ik/look_at_ik.hpp"

#include <algorithm>

#include "traceur/pose/limbs.hpp"

namespace traceur {
namespace {

// Per second. A glance takes about a third of a second.
constexpr float gaze_rate = 14;
// Degrees past the limit over which it loses interest, so that a point behind it does not throw the head across.
constexpr float gaze_falloff = 50;

void turn_from(Bone root, Quat turn, Joints& joints) {
  const Vec3 pivot = joints[root].position;
  const BoneMask mask = BoneMask::from(root);
  for (std::size_t i = 0; i < bone_count; ++i) {
    if (mask.has(i)) joints[i] = {pivot + turn * (joints[i].position - pivot), unit(turn * joints[i].rotation)};
  }
}

}  // namespace

void LookAtIk::apply(const PoseFrame& frame, bool is_free, Joints& joints) {
  if (frame.controls == nullptr) return;
  const LookAt& look = frame.controls->look;
  float weight = 0;
  if (is_free && look.weight > 0) {
    const Vec3 way =
        into_frame(frame.forward, frame.to_pose_space(look.point) - head_centre_of(frame.skeleton, joints));
    const float yaw = yaw_of(way);
    const float pitch = atan2_degrees(-way.y, glm::length(flat(way)));
    weight = look.weight * ramp(std::abs(yaw), std::min(look.max_yaw + gaze_falloff, 170.0F), look.max_yaw + 10);
    if (weight > 0) yaw_.follow(glm::clamp(yaw, -look.max_yaw, look.max_yaw), gaze_rate, frame.seconds);
    pitch_.follow(glm::clamp(pitch, -look.max_pitch, look.max_pitch), gaze_rate, frame.seconds);
  }
  weight_.follow(weight, gaze_rate, frame.seconds);
  if (weight_.value <= 0) return;

  const Quat wanted = about(world_up, frame.motion.yaw + yaw_.value) * about(left_axis, pitch_.value);
  const Quat goal = blend(joints[Bone::head].rotation, wanted, std::min(weight_.value, 1.0F));
  for (const auto& [bone, share] : {std::pair(Bone::spine, look.chest / 2),
                                    {Bone::chest, look.chest / (2 - look.chest)},
                                    {Bone::neck, 0.4F},
                                    {Bone::head, 1.0F}}) {
    turn_from(bone, blend(no_rotation, goal * glm::conjugate(joints[Bone::head].rotation), share), joints);
  }
}

}  // namespace traceur
