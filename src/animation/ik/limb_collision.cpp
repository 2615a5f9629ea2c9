#include "animation/ik/limb_collision.hpp"

#include <algorithm>

#include "animation/ik/clearance.hpp"
#include "traceur/pose/limbs.hpp"

namespace traceur {
namespace {

// Metres, for a body 1.8 m tall.
constexpr float head_radius = 0.11F;
constexpr float limb_radius = 0.05F;
// Being larger than a limb, it is felt with a ball: a ray would slip into a slot that the arm does not fit.
constexpr float forearm_radius = 0.055F;
constexpr float finger_reach = 0.14F;
// A part that has moved less than this since it last asked the level does not ask again.
constexpr float stillness = 0.008F;

// How far inside the capsule, which is known to be free, a point lies.
float depth_in(const Capsule& capsule, Vec3 point) {
  return capsule.radius - glm::distance(point, nearest_on_axis(capsule, point));
}

// For a part that is too large for a ray to stand in for.
Vec3 push_ball_out(const PoseFrame& frame, Vec3 from, Vec3 point, float radius) {
  const std::optional<Hit> hit = frame.level.sweep(sphere(from, radius), point - from);
  return hit ? hit->normal * glm::dot((from - point) * (1 - hit->fraction), hit->normal) : Vec3(0.0F);
}

Vec3 push_out(const PoseFrame& frame, Vec3 from, Vec3 point, float radius) {
  Vec3 end = point;
  // A second pass deals with a corner.
  for (int pass = 0; pass < 2; ++pass) {
    // The ray runs on past the ball, to find a wall that it nears at a slant. It skips what the capsule vouches for.
    const Vec3 way = unit_or(end - from, world_up);
    const Vec3 start = from + way * glm::clamp(depth_in(frame.capsule, from) - 0.01F, 0.0F, glm::distance(from, end));
    const std::optional<Hit> hit = frame.level.ray(start, end + way * (1.5F * radius) - start);
    const float depth = hit ? radius - glm::dot(end - hit->point, hit->normal) : 0.0F;
    // A face that looks away from the body is the far side of something that `from` is already in.
    const auto faces = [&hit](Vec3 place) { return glm::dot(place - hit->point, hit->normal) > 0; };
    if (depth < 0.001F || !(faces(frame.capsule.a) || faces(frame.capsule.b))) break;
    end += hit->normal * depth;
  }
  return end - point;
}

// Where a free ankle or wrist goes, to help a knee or an elbow that is pushed.
Vec3 drawn_back(const PoseFrame& frame, Limb limb, Vec3 end, Vec3 push) {
  // An elbow that only brushes a wall has room enough by turning.
  if (!is_leg(limb)) return end + push - at_most(push, limb_radius * frame.size);
  // A leg is let down, as far as its foot is off the ground.
  const float aloft = frame.motion.grounded ? ramp((end.y - frame.floor) / frame.size, 0.18F, 0.4F) : 1.0F;
  return end + at_most(push - world_up * (1.2F * glm::length(push)), 0.25F * frame.size) * aloft;
}

}  // namespace

Vec3 LimbCollision::Feeler::push(const PoseFrame& frame, bool enabled, Vec3 from, Vec3 point, float radius,
                                 float speed) {
  const auto find_push = radius > limb_radius ? push_ball_out : push_out;
  radius *= frame.size;
  asked_at_ -= frame.moved;
  if (!enabled || depth_in(frame.capsule, point) >= 0.7F * radius) {
    needed_ = Vec3(0.0F);
    asked_at_ = Vec3(unlimited);
  } else if (glm::distance(point, asked_at_) > stillness * frame.size) {
    needed_ = find_push(frame, from, point, radius);
    asked_at_ = point;
  }
  if (push_ == needed_) return push_;
  // It gives way at once, and comes back gently.
  const bool eases = glm::dot(needed_, needed_) < glm::dot(push_, push_);
  const Vec3 goal = eases ? damp(push_, needed_, 14, frame.seconds) : needed_;
  const float step = speed * frame.seconds;
  push_ = glm::distance(goal, push_) <= step ? goal : push_ + at_most(goal - push_, step);
  return push_;
}

void LimbCollision::make_room_for_head(const PoseFrame& frame, bool enabled, Joints& joints) {
  enabled_ = enabled;
  const Vec3 head = head_centre_of(frame.skeleton, joints);
  const auto [low, high] = std::minmax(frame.capsule.a.y, frame.capsule.b.y);
  // A ragdoll's head collides by itself.
  const Vec3 push =
      head_.push(frame, enabled && !frame.is_limp(), {0, glm::clamp(head.y, low, high), 0}, head, head_radius, 8);
  if (push != Vec3(0.0F)) {
    for (Transform& joint : joints) joint.position += push;
  }
  if (frame.skeleton.head_bulk <= 0) return;

  // For a head that the capsule does not hold, the trunk leans away, and the hips give a little too.
  const Vec3 needed = enabled && !frame.is_limp() ? push_bulk_out(frame, head + push) : Vec3(0.0F);
  const Vec3 eased = damp(bulk_push_, needed, 14, frame.seconds);
  bulk_push_ += at_most((glm::length(needed) > glm::length(eased) ? needed : eased) - bulk_push_, 8 * frame.seconds);
  const Vec3 rest = lean_trunk(frame.skeleton, bulk_push_, 0.6F, joints);
  for (Transform& joint : joints) joint.position += rest;
}

void LimbCollision::make_room_for_limbs(const PoseFrame& frame, Pose& pose) {
  Joints& joints = pose.joints;
  for (const std::size_t side : sides) {
    const Chain chain = chain_of(arm(side));
    const Transform hand = joints[chain.end];
    const Vec3 fingers = hand.position - hand.rotation * world_up * (finger_reach * frame.size);
    const bool free = enabled_ && !pose.contact(arm(side)).planted;
    Vec3 push = hands_[side].push(frame, free, joints[Bone::chest].position, fingers, limb_radius, 6);
    // A forearm can also lie across the edge of a low wall, with the fingers in the open beyond it.
    // It is felt for from within the capsule, since the elbow may be in that wall too.
    const Vec3 elbow = joints[chain.middle].position;
    const Vec3 free_elbow = at_most(flat(elbow), 0.8F * frame.capsule.radius) + world_up * elbow.y;
    push += forearms_[side].push(frame, free, free_elbow, hand.position + push, forearm_radius, 7);
    if (push == Vec3(0.0F)) continue;
    // A wrist that was pushed up against its shoulder would spin the elbow round it.
    const Vec3 shoulder = joints[chain.root].position;
    const float shortest = 0.4F * length_of(frame.skeleton, arm(side));
    Vec3 wrist = hand.position + push;
    const float shortfall = std::min(shortest, glm::distance(hand.position, shoulder)) - glm::distance(wrist, shoulder);
    if (shortfall > 0) wrist.y -= 1.5F * shortfall;
    reach(frame.skeleton, arm(side), wrist, joints);
  }
  for (const Limb limb : all_limbs) turn_aside(frame, limb, pose.contact(limb).planted, joints);
}

void LimbCollision::turn_aside(const PoseFrame& frame, Limb limb, bool planted, Joints& joints) {
  const auto index = static_cast<std::size_t>(limb);
  const Chain chain = chain_of(limb);
  const Vec3 middle = joints[chain.middle].position;
  const Vec3 from = joints[is_leg(limb) ? Bone::pelvis : Bone::chest].position;
  Vec3 push = middles_[index].push(frame, enabled_, from, middle, limb_radius, 6);
  float& turn = turns_[index];
  if (push == Vec3(0.0F) && turn == 0) return;

  const Vec3 root = joints[chain.root].position;
  if (!planted && push != Vec3(0.0F)) {
    reach(frame.skeleton, limb, drawn_back(frame, limb, joints[chain.end].position, push), joints);
    push -=
        unit_or(push, world_up) *
        glm::clamp(glm::dot(joints[chain.middle].position - middle, unit_or(push, world_up)), 0.0F, glm::length(push));
  }
  const Vec3 end = joints[chain.end].position;
  const Vec3 bend = bend_of(joints, limb);
  const Vec3 across = glm::cross(unit_or(end - root, -world_up), bend);
  float goal = 0;
  if (push != Vec3(0.0F)) {
    // The joint can only go round a circle. It takes the least turn that carries it as far as it is pushed.
    const Vec3 away = unit_or(push, world_up);
    const float radius = std::max(glm::dot(joints[chain.middle].position - root, bend), 0.05F * frame.size);
    const Vec2 open(glm::dot(away, bend), glm::dot(away, across));
    const float spread = acos_degrees((open.x + glm::length(push) / radius) / std::max(glm::length(open), 0.1F));
    // One that points straight at a wall goes outward, or on the way that it has begun.
    const Vec3 out = joints[Bone::pelvis].rotation * left_axis * outward(index % 2);
    const float way = open.y + 0.25F * glm::dot(out, across) + turn / 90 > 0 ? 1.0F : -1.0F;
    const float angle = atan2_degrees(way * open.y, open.x);
    const float to_open = angle < -90 ? angle + 360 : angle;
    goal = way * glm::clamp(to_open - spread, 0.0F, 70.0F) * ramp(glm::length(push), 0, 0.02F);
  }
  turn = toward(turn, goal, 600 * frame.seconds);
  const auto [sine, cosine] = sine_cosine(turn);
  reach(frame.skeleton, limb, end, joints, bend * cosine + across * sine);
}

}  // namespace traceur
