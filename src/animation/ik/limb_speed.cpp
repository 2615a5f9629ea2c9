#include "animation/ik/limb_speed.hpp"

namespace traceur {
namespace {

// Metres a second against the pelvis, for a body 1.8 m tall. A sprinter's foot reaches about 12.
constexpr float fastest_joint = 16;

}  // namespace

void limit_limb_speed(const PoseFrame& frame, Limb limb, bool planted, Joints& joints) {
  const Joints& last = frame.last->joints;
  const Chain chain = chain_of(limb);
  const Vec3 carried = joints[Bone::pelvis].position - last[Bone::pelvis].position;
  const float step = fastest_joint * std::sqrt(std::max(frame.size, 1.0F)) * frame.seconds;
  const auto was = [&](Bone bone) { return last[bone].position + carried; };
  const auto is_hasty = [&](Bone bone) { return glm::distance(joints[bone].position, was(bone)) > step; };
  if (!is_hasty(chain.middle) && (planted || !is_hasty(chain.end))) return;

  const Quat rotation = joints[chain.end].rotation;
  const float toe_bend = is_leg(limb) ? toe_bend_of(joints, side_of(limb)) : 0.0F;
  const Vec3 root = joints[chain.root].position;
  const Vec3 wanted = joints[chain.end].position;
  const Vec3 middle = was(chain.middle) + at_most(joints[chain.middle].position - was(chain.middle), step);
  const Vec3 near_end = was(chain.end) + at_most(wanted - was(chain.end), step);
  const float lower_bone = glm::distance(wanted, joints[chain.middle].position);
  const Vec3 end = planted ? wanted : middle + unit_or(near_end - middle, -world_up) * lower_bone;
  reach(frame.skeleton, limb, end, joints,
        unit_or(square_to(middle - root, unit_or(end - root, -world_up)), bend_of(joints, limb)));
  turn_end(frame.skeleton, limb, rotation, toe_bend, joints);
}

}  // namespace traceur
