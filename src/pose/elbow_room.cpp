#include "pose/elbow_room.hpp"

#include <algorithm>

#include "pose/limbs.hpp"

namespace traceur {
namespace {

// Metres, for a body 1.8 m tall.
constexpr float head_radius = 0.12F;
constexpr float limb_radius = 0.055F;
constexpr float hand_length = 0.13F;
// No part of the body gets further than this from the middle of the capsule's axis.
constexpr float arm_span = 0.72F;

// What moves a ball at `to` back out of whatever lies between it and `from`, which is a free place.
Vec3 push_out(const PoseFrame& frame, Vec3 from, Vec3 to, float radius) {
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

// Gives way at once, though never faster than `speed`, and comes back gently.
Vec3 yield(Vec3 push, Vec3 needed, float speed, float seconds) {
  if (glm::dot(needed, needed) < glm::dot(push, push)) needed = damp(push, needed, 14, seconds);
  return push + at_most(needed - push, speed * seconds);
}

}  // namespace

void ElbowRoom::make_room_for_head(const PoseFrame& frame, bool enabled, Joints& joints) {
  const float top = std::max(frame.capsule.a.y, frame.capsule.b.y);
  const float span = arm_span * frame.size;
  // The ball that looks round is kept off the floor, or it would always find something.
  const Vec3 middle{0, std::max(top - 0.45F * frame.size, span + 0.08F * frame.size), 0};
  near_ = enabled && (frame.dead || frame.level.deepest(sphere(middle, span)).has_value() || !frame.motion.grounded);
  Vec3 needed{0.0F};
  if (near_) {
    const Vec3 head = head_centre_of(frame.skeleton, joints);
    const Vec3 from{0, glm::clamp(head.y, frame.body.radius, top), 0};
    needed = push_out(frame, from, head, head_radius);
  }
  body_ = yield(body_, needed, 5, frame.seconds);
  if (body_ == Vec3(0.0F)) return;
  for (Transform& joint : joints) joint.position += body_;
}

void ElbowRoom::make_room_for_limbs(const PoseFrame& frame, Pose& pose) {
  Joints& joints = pose.joints;
  for (const std::size_t side : sides) {
    const Chain chain = chain_of(arm(side));
    const Transform hand = joints[chain.end];
    Vec3 needed{0.0F};
    if (near_ && !pose.contact(arm(side)).planted) {
      const Vec3 fingers = hand.position - hand.rotation * world_up * (hand_length * frame.size);
      needed = push_out(frame, joints[Bone::chest].position, fingers, limb_radius);
      needed += push_out(frame, joints[Bone::chest].position, hand.position + needed, limb_radius);
    }
    wrists_[side] = yield(wrists_[side], needed, 7, frame.seconds);
    if (wrists_[side] != Vec3(0.0F)) reach(frame.skeleton, arm(side), hand.position + wrists_[side], joints);
  }
  for (const Limb limb : all_limbs) {
    const Chain chain = chain_of(limb);
    const Vec3 middle = joints[chain.middle].position;
    const Vec3 end = joints[chain.end].position;
    const Vec3 from = joints[is_leg(limb) ? Bone::pelvis : Bone::chest].position;
    Vec3& push = bends_[static_cast<std::size_t>(limb)];
    push = yield(push, near_ ? push_out(frame, from, middle, limb_radius) : Vec3(0.0F), 2.5F, frame.seconds);
    if (push == Vec3(0.0F)) continue;
    // A joint that points straight at a wall has no better side, so it goes outward.
    const Vec3 root = joints[chain.root].position;
    const Vec3 line = unit_or(end - root, -world_up);
    const Vec3 bend = bend_of(joints, limb);
    const Vec3 across = glm::cross(line, bend);
    const Vec3 out = joints[Bone::pelvis].rotation * left_axis * outward(static_cast<std::size_t>(limb) % 2);
    const float room = std::max(glm::dot(middle - root, bend), 0.1F * frame.size);
    const float way = glm::clamp(4 * glm::dot(glm::normalize(push) + 0.3F * out, across), -1.0F, 1.0F);
    const float turn = std::min(glm::length(push) * 260 / room, 80.0F) * way;
    reach(frame.skeleton, limb, end, joints, bend * cos_degrees(turn) + across * sin_degrees(turn));
  }
}

}  // namespace traceur
