#include "animation/ik/limb_speed.hpp"

#include "animation/ik/limb_placement.hpp"

namespace traceur {
namespace {

// Metres a second against the pelvis, for a body 1.8 m tall. A sprinter's foot reaches about 12.
constexpr float fastest_joint = 16;
// Degrees a second of a hand or a foot that is being held back.
constexpr float fastest_held_turn = 1200;

}  // namespace

void limit_limb_speed(const PoseFrame& frame, Limb limb, bool planted, Joints& joints) {
  const Joints& last = frame.last->joints;
  const Chain chain = chain_of(limb);
  const Vec3 carried = joints[Bone::pelvis].position - last[Bone::pelvis].position;
  const float step = fastest_joint * std::sqrt(std::max(frame.size, 1.0F)) * frame.seconds;
  const auto was = [&](Bone bone) { return last[bone].position + carried; };
  const auto is_hasty = [&](Bone bone) {
    const Vec3 way = joints[bone].position - was(bone);
    return glm::dot(way, way) > step * step;
  };
  if (!is_hasty(chain.middle) && (planted || !is_hasty(chain.end))) return;

  const auto held_back = [&](Bone bone, Vec3 wanted) { return was(bone) + at_most(wanted - was(bone), step); };
  const float toe_bend = is_leg(limb) ? toe_bend_of(joints, side_of(limb)) : 0.0F;
  const Vec3 middle = held_back(chain.middle, joints[chain.middle].position);
  Transform end = joints[chain.end];
  if (!planted) {
    const float lower_bone = glm::distance(end.position, joints[chain.middle].position);
    const Vec3 along = unit_or(held_back(chain.end, end.position) - middle, -world_up);
    const float turn = 2 * acos_degrees(std::abs(glm::dot(last[chain.end].rotation, end.rotation)));
    end = {held_back(chain.end, middle + along * lower_bone),
           blend(last[chain.end].rotation, end.rotation,
                 std::min(fastest_held_turn * frame.seconds / std::max(turn, 1.0F), 1.0F))};
  }
  const Vec3 root = joints[chain.root].position;
  const Vec3 bend = square_to(middle - root, unit_or(end.position - root, -world_up));
  reach(frame.skeleton, limb, end.position, joints, unit_or(bend, bend_of(joints, limb)));
  turn_end(frame.skeleton, limb, end.rotation, toe_bend, joints);
}

}  // namespace traceur
