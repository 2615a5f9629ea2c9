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
// That a sole may sink before it is pushed out.
constexpr float sole_give = 0.006F;

// What moves a knee aside, out of the arms.
Vec3 out_of_arms(const PoseFrame& frame, const Joints& joints, Vec3 knee, Vec3 outside) {
  Vec3 push(0.0F);
  for (const Bone bone : {Bone::forearm_l, Bone::hand_l, Bone::forearm_r, Bone::hand_r}) {
    const Vec3 away =
        knee + push - nearest_on_axis({joints[bone_parents[bone]].position, joints[bone].position}, knee + push);
    const float depth = (2 * knee_radius + elbow_radius) * frame.size - glm::length(away);
    if (depth > 0) push += outside * std::copysign(depth, glm::dot(away, outside));
  }
  return push;
}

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

Vec3 push_bulk_out(const PoseFrame& frame, Vec3 head) {
  if (frame.skeleton.head_bulk <= 0) return Vec3(0.0F);
  const float radius = usual_head_radius * frame.skeleton.height + frame.skeleton.head_bulk;
  Vec3 push(0.0F);
  for (int pass = 0; pass < 2; ++pass) {
    const std::optional<Hit> hit = frame.level.deepest(sphere(head + push, radius));
    if (!hit) break;
    // Between two walls it keeps to the middle.
    push += hit->normal * (hit->depth * (glm::dot(hit->normal, unit_or(push, Vec3(0.0F))) < -0.5F ? 0.5F : 1.0F));
  }
  return push;
}

Vec3 lean_trunk(const Skeleton& skeleton, Vec3 push, float share, Joints& joints) {
  const Vec3 pelvis = joints[Bone::pelvis].position;
  const Vec3 spine = head_centre_of(skeleton, joints) - pelvis;
  const Vec3 axis = glm::normalize(spine);
  const Quat lean = between(axis, glm::normalize(spine + share * square_to(push, axis)));
  for (auto i = static_cast<std::size_t>(Bone::spine); i < static_cast<std::size_t>(Bone::thigh_l); ++i) {
    joints[i] = {pelvis + lean * (joints[i].position - pelvis), lean * joints[i].rotation};
  }
  return spine + push - lean * spine;
}

void keep_sole_out(const PoseFrame& frame, std::size_t side, Joints& joints) {
  const Chain chain = chain_of(leg(side));
  const float give = sole_give * frame.size;
  for (const bool is_toe : {true, false}) {
    const Vec3 ankle = joints[chain.end].position;
    const Vec3 end = is_toe ? toe_of(frame.skeleton, joints, side) : heel_of(frame.skeleton, joints, side);
    // From up the shin, since the ankle may be in there too.
    const Vec3 from = glm::mix(ankle, joints[chain.middle].position, 0.3F);
    std::optional<Hit> hit = frame.level.ray(from, end - from);
    if (!hit && is_toe) hit = frame.level.ray(ankle, end - ankle);
    const float depth = hit ? glm::dot(hit->point - end, hit->normal) - give : 0.0F;
    if (depth <= 0) continue;
    Vec3 push = hit->normal * depth;
    // Near the top of a riser, up is the shorter way out.
    if (hit->normal.y < 0.7F) {
      const std::optional<Hit> top = frame.level.ray(end + world_up * (depth + give), -world_up * (depth + give));
      if (top) push = world_up * std::max(top->point.y - end.y - give, 0.0F);
    }
    reach(frame.skeleton, leg(side), ankle + push, joints);
  }
}

LimbPush clear_limb(const PoseFrame& frame, const Joints& joints, Limb limb, bool end_held) {
  const Chain chain = chain_of(limb);
  const bool leg = is_leg(limb);
  const std::size_t side = side_of(limb);
  const Vec3 trunk = joints[trunk_of(limb)].position;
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
  if (leg) push.middle += out_of_arms(frame, joints, middle + push.middle, outside);
  // A forearm that comes up to a top from below would cut its edge.
  if (end_held && !leg && frame.level.ray(middle, end.position - middle))
    push.middle += world_up * (elbow_radius * 2 * frame.size);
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
