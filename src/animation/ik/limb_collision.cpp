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
// In radii: how far a ray runs on past its ball, to find a wall that it nears at a slant.
constexpr float ray_overrun = 1.5F;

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
    // The ray skips what the capsule vouches for.
    const Vec3 way = unit_or(end - from, world_up);
    const Vec3 start = from + way * glm::clamp(depth_in(frame.capsule, from) - 0.01F, 0.0F, glm::distance(from, end));
    const std::optional<Hit> hit = frame.level.ray(start, end + way * (ray_overrun * radius) - start);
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

// Where each kind starts in the batch: the first two are by side, and the last is in the order of Limb.
constexpr std::size_t hand_casts = 0;
constexpr std::size_t forearm_casts = 2;
constexpr std::size_t middle_casts = 4;

// Each goes from a free place to a part of the body, and is wide enough to hold all of that part's cast.
CapsuleBatch casts_for(const PoseFrame& frame, const Joints& joints) {
  const float radius = 1.01F * ray_overrun * limb_radius * frame.size;
  const auto hand = [&](std::size_t side) {
    const Transform& wrist = joints[chain_of(arm(side)).end];
    return Capsule{joints[Bone::chest].position, wrist.position - up_of(wrist.rotation) * (finger_reach * frame.size),
                   radius};
  };
  // A forearm can also lie across the edge of a low wall, with the fingers in the open beyond it.
  // It is felt for from within the capsule, since the elbow may be in that wall too.
  const auto forearm = [&](std::size_t side) {
    const Vec3 elbow = joints[chain_of(arm(side)).middle].position;
    return Capsule{at_most(flat(elbow), 0.8F * frame.capsule.radius) + world_up * elbow.y,
                   joints[chain_of(arm(side)).end].position, forearm_radius * frame.size};
  };
  const auto middle = [&](std::size_t index) {
    const auto limb = static_cast<Limb>(index);
    return Capsule{joints[trunk_of(limb)].position, joints[chain_of(limb).middle].position, radius};
  };
  return {{hand(0), hand(1), forearm(0), forearm(1), middle(0), middle(1), middle(2), middle(3)}};
}

}  // namespace

void LimbCollision::Feeler::feel(const PoseFrame& frame, bool asks, const Vec3& from, const Vec3& point, float radius,
                                 float speed) {
  const auto find_push = radius > limb_radius ? push_ball_out : push_out;
  radius *= frame.size;
  const bool may_touch = asks && depth_in(frame.capsule, point) < 0.7F * radius;
  const Vec3 needed = may_touch ? find_push(frame, from, point, radius) : Vec3(0.0F);
  if (push_ == needed) return;
  // It gives way at once, and comes back gently.
  const bool eases = glm::dot(needed, needed) < glm::dot(push_, push_);
  const Vec3 goal = eases ? damp(push_, needed, 14, frame.seconds) : needed;
  const float step = speed * frame.seconds;
  push_ = glm::distance(goal, push_) <= step ? goal : push_ + at_most(goal - push_, step);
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

LimbRoom LimbCollision::feel_for_limbs(const PoseFrame& frame, const Pose& pose) {
  const Joints& joints = pose.joints;
  const CapsuleBatch casts = casts_for(frame, joints);
  const unsigned near_level = enabled_ ? frame.level.near_level(casts) : 0;
  LimbRoom room{.near_middles = near_level >> middle_casts};
  const auto is_near = [&](std::size_t cast) { return (near_level >> cast & 1U) != 0; };
  for (const std::size_t side : sides) {
    const bool free = enabled_ && !pose.contact(arm(side)).planted;
    const Capsule& fingers = casts.capsules[hand_casts + side];
    const Capsule& forearm = casts.capsules[forearm_casts + side];
    Vec3 push = hands_[side].push(frame, free && is_near(hand_casts + side), fingers.a, fingers.b, limb_radius, 6);
    push += forearms_[side].push(frame, free && (is_near(forearm_casts + side) || push != Vec3(0.0F)), forearm.a,
                                 forearm.b + push, forearm_radius, 7);
    if (push == Vec3(0.0F)) continue;
    // A wrist that was pushed up against its shoulder would spin the elbow round it.
    const Vec3 shoulder = joints[chain_of(arm(side)).root].position;
    const float shortest = 0.4F * length_of(frame.skeleton, arm(side));
    Vec3 wrist = forearm.b + push;
    const float shortfall = std::min(shortest, glm::distance(forearm.b, shoulder)) - glm::distance(wrist, shoulder);
    if (shortfall > 0) wrist.y -= 1.5F * shortfall;
    room.wrists[side] = {.target = wrist, .sign = bend_sign(arm(side))};
    if (enabled_) room.near_middles |= 1U << static_cast<unsigned>(arm(side));
  }
  return room;
}

void LimbCollision::make_room_for_middles(const PoseFrame& frame, const LimbRoom& room, Pose& pose) {
  Joints& joints = pose.joints;
  for (const Limb limb : all_limbs) {
    const auto index = static_cast<std::size_t>(limb);
    const Vec3 push =
        middles_[index].push(frame, (room.near_middles >> index & 1U) != 0, joints[trunk_of(limb)].position,
                             joints[chain_of(limb).middle].position, limb_radius, 6);
    if (push != Vec3(0.0F) || turns_[index] != 0) turn_aside(frame, limb, push, pose.contact(limb).planted, joints);
  }
}

void LimbCollision::turn_aside(const PoseFrame& frame, Limb limb, Vec3 push, bool planted, Joints& joints) {
  const auto index = static_cast<std::size_t>(limb);
  const Chain chain = chain_of(limb);
  const Vec3 middle = joints[chain.middle].position;
  float& turn = turns_[index];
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
