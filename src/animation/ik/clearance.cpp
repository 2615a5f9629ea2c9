#include "animation/ik/clearance.hpp"

#include <algorithm>

#include "traceur/pose/limbs.hpp"

namespace traceur {
namespace {

// Metres, for a body 1.8 m tall.
constexpr float knee_radius = 0.06F;
constexpr float elbow_radius = 0.045F;
constexpr float ankle_radius = 0.06F;
constexpr float wrist_radius = 0.035F;
constexpr float tip_radius = 0.012F;
constexpr float hand_length = 0.15F;

}  // namespace

Vec3 sweep_out(const PoseFrame& frame, Vec3 from, Vec3 to, float radius) {
  Vec3 end = to;
  // A second pass deals with a corner.
  for (int pass = 0; pass < 2; ++pass) {
    const std::optional<Hit> hit = frame.level.sweep(sphere(from, radius * frame.size), end - from);
    if (!hit) break;
    const Vec3 beyond = (end - from) * (1 - hit->fraction);
    end -= pass == 0 ? hit->normal * (glm::dot(beyond, hit->normal) - 0.001F) : beyond;
  }
  return end - to;
}

LimbPush clear_limb(const PoseFrame& frame, const Joints& joints, Limb limb, bool end_held) {
  const Chain chain = chain_of(limb);
  const bool leg = is_leg(limb);
  const std::size_t side = side_of(limb);
  const Vec3 trunk = joints[leg ? Bone::pelvis : Bone::chest].position;
  const Vec3 root = joints[chain.root].position;
  const Vec3 middle = joints[chain.middle].position;
  const Transform& end = joints[chain.end];
  const Vec3 outside = joints[Bone::pelvis].rotation * left_axis * outward(side);

  // The upper bone swings clear about its root. One that points straight at a wall has no better way than outward.
  LimbPush push;
  for (int pass = 0; pass < 3; ++pass) {
    const Vec3 out = sweep_out(frame, trunk, middle + push.middle, leg ? knee_radius : elbow_radius);
    if (out == Vec3(0.0F)) break;
    const Vec3 freed = middle + push.middle + out + outside * (0.7F * glm::length(out));
    push.middle = root + unit_or(freed - root, outside) * glm::distance(root, middle) - middle;
  }
  if (end_held) return push;

  const Vec3 joint = middle + push.middle;
  // Where the upper bone cannot swing clear, the lower one is still felt for from outside the level.
  const Vec3 free_joint =
      push.middle == Vec3(0.0F) ? joint : joint + sweep_out(frame, trunk, joint, leg ? knee_radius : elbow_radius);
  const float lower = glm::distance(middle, end.position);
  const Vec3 tip =
      leg ? toe_of(frame.skeleton, joints, side) - end.position : end.rotation * world_up * (-hand_length * frame.size);
  Vec3 place = joint + unit_or(end.position - joint, -world_up) * lower;
  for (int pass = 0; pass < 2; ++pass) {
    Vec3 out = sweep_out(frame, free_joint, place, leg ? ankle_radius : wrist_radius);
    out += sweep_out(frame, place + out, place + out + tip, tip_radius);
    if (out == Vec3(0.0F)) break;
    place += out;
    // A limb can fold to make room, but not stretch.
    place = joint + at_most(place - joint, lower);
  }
  if (glm::distance(place, end.position) > 1e-4F) push.end = place - end.position;
  return push;
}

}  // namespace traceur
