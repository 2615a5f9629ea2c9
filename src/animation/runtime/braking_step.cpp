#include "animation/runtime/braking_step.hpp"

#include <algorithm>
#include <utility>

namespace traceur {
namespace {

// For a body 1.8 m tall. Metres a second below which ordinary steps do, and metres a second squared that are no more
// than easing off.
constexpr float least_running_speed = 2.4F;
constexpr float least_braking = 8;
// In lengths of the leg, from the hips to the braking ankle: as it lands at once, as it lands after a long throw, and
// where the body stops or turns. In the ACCAD captures it lands 0.35 ahead in a gentle stop, and 0.6 out in a pivot.
constexpr float nearest_landing = 0.42F;
constexpr float furthest_landing = 0.56F;
constexpr float resting_reach = 0.26F;
// In body radii: how far its weight may carry the body on past the capsule, since nothing slows it until a foot is
// down.
constexpr float most_overrun = 0.62F;
// Seconds of the shortest and the longest throw.
constexpr float shortest_throw = 0.04F;
constexpr float longest_throw = 0.105F;
// Metres a second at which a foot is thrown out, and that the body has gained in its new way when it steps off.
constexpr float throwing_speed = 9;
constexpr float push_off_speed = 1.3F;
// Seconds that it stays on the braking foot after a stop.
constexpr float time_on_foot = 0.2F;

}  // namespace

bool BrakingStep::advance(const PoseFrame& frame, Vec3 acceleration, const Terrain& terrain) {
  const Vec3 change = frame.wanted - frame.velocity;
  if (active()) {
    time_ += frame.seconds;
    for (Vec3* place : {&place_, &first_place_, &other_place_}) *place -= flat(frame.moved);
    // It has changed its mind again, or has been held up.
    if (glm::dot(change, way_) > 1 || glm::length(place_) > frame.body.height) length_ = 0;
    return active();
  }
  const float least = least_running_speed * std::sqrt(frame.size);
  if (frame.speed < least || frame.motion.crouched || frame.plan != nullptr || frame.path != nullptr ||
      glm::dot(frame.wanted, frame.velocity) > 0.25F * frame.speed * frame.speed) {
    return false;
  }
  const Vec3 way = -glm::normalize(change);
  const float braking = -glm::dot(acceleration, way);
  if (braking > least_braking && glm::dot(frame.velocity, way) > 0.7F * least) begin(frame, way, braking, terrain);
  return active();
}

void BrakingStep::begin(const PoseFrame& frame, Vec3 way, float braking, const Terrain& terrain) {
  const float speed = glm::dot(frame.velocity, way);
  const float stops = speed / braking;
  const float vigour = std::sqrt(frame.size);
  const float away = glm::clamp(-glm::dot(frame.wanted, way), 0.0F, push_off_speed * vigour);
  const auto body_at = [&](float time) {
    const float slowing = std::min(time, stops);
    const float leaving = std::min(frame.body.acceleration * (time - slowing) / 2, away) * (time - slowing);
    return square_to(frame.velocity, way) * time + way * (slowing * (speed - braking * slowing / 2) - leaving);
  };
  way_ = way;
  rise_ = std::max(terrain.grade, 0.0F);
  stops_ = stops;
  time_ = 0;
  const bool goes_on = away > 0.5F * push_off_speed * vigour;
  length_ = stops + (goes_on ? away / frame.body.acceleration : time_on_foot * vigour);

  // A turn is made on the outside foot, and a stop on whichever is coming through.
  const float turn = frame.wanted_yaw ? wrap_degrees(*frame.wanted_yaw - frame.motion.yaw) : 0.0F;
  const Vec3 left = glm::cross(world_up, heading_of(frame.motion.yaw + 0.5F * turn));
  const auto readiness = [&](std::size_t side) {
    return glm::dot(terrain.places[side], way) - (terrain.planted[side] ? 1.0F : 0.0F);
  };
  const float aside = glm::dot(way, left);
  foot_ = (std::abs(aside) > 0.5F ? aside > 0 : readiness(0) > readiness(1)) ? 0 : 1;
  const Vec3 apart = square_to(left, way) * (0.1F * frame.size * outward(foot_));

  const float leg_length = length_of(frame.skeleton, leg(0));
  const auto throw_time = [&](std::size_t side) {
    const float distance = glm::distance(flat(terrain.places[side]), way * (nearest_landing * leg_length));
    return glm::clamp(distance / (throwing_speed * vigour), shortest_throw * vigour, longest_throw * vigour);
  };
  lands_ = throw_time(foot_);
  // A sprinter cannot reach so far as where it will stop, until it is nearer.
  lands_ = std::max(lands_, stops - std::sqrt(2 * 0.8F * nearest_landing * leg_length / braking));
  yaw_ = frame.motion.yaw + std::copysign(std::min(0.5F * std::abs(turn), frame.body.turn_rate * lands_), turn);
  speed_ = speed;
  coasts_ = std::min(lands_, 0.55F * stops);
  carried_ = speed * stops / 2 + std::min(0.6F * speed * coasts_, most_overrun * frame.body.radius);
  reach_ =
      leg_length * glm::mix(nearest_landing, furthest_landing, ramp(lands_ / vigour, shortest_throw, longest_throw));
  const float ahead =
      std::min(carried_by(lands_) + reach_, carried_ + (goes_on ? nearest_landing : resting_reach) * leg_length);
  place_ = square_to(body_at(stops), way) + way * ahead + apart;
  // The other foot takes the first of the load, if it can be down sooner.
  const float sooner = throw_time(1 - foot_);
  first_lands_ = !terrain.planted[1 - foot_] && sooner < lands_ - 0.02F ? sooner : 0.0F;
  first_place_ = square_to(body_at(lands_), way) + way * (carried_by(sooner) + resting_reach * leg_length) - apart;
  other_lands_ = goes_on ? length_ + 0.1F * vigour : std::max(stops, lands_ + 0.15F * vigour);
  other_place_ = body_at(other_lands_) - way * ((goes_on ? 0.05F : 0.12F) * leg_length) - apart;
}

void BrakingStep::cue(const PoseFrame& frame, Stride& stride) const {
  stride.braking = true;
  const auto due = [&](float lands) { return lands - time_ > frame.seconds ? lands - time_ : 0.0F; };
  stride.feet[foot_].landing = {place_, yaw_, 5};
  stride.feet[foot_].due = due(lands_);
  FootCue& other = stride.feet[1 - foot_];
  // It bears the body until the braking foot does.
  const bool is_relieved = time_ >= lands_ + 0.02F;
  other.landing.place = first_lands_ > 0 && !is_relieved ? first_place_ : other_place_;
  other.due = due(is_relieved ? other_lands_ : first_lands_);
}

float BrakingStep::carried_by(float time) const {
  const float slows_for = 2 * (carried_ / speed_ - coasts_);
  const float slowing = glm::clamp(time - coasts_, 0.0F, slows_for);
  return speed_ * (std::min(time, coasts_) + slowing * (1 - slowing / (2 * slows_for)));
}

void BrakingStep::carry_weight(const PoseFrame& frame, LocalPose& pose) {
  // Metres a second, against the capsule.
  constexpr float fastest_shift = 5;
  const Vec3 before = std::exchange(shift_, damp(shift_, Vec3(0.0F), 10, frame.seconds));
  if (active()) {
    const Skeleton& skeleton = frame.animations.skeleton;
    const Vec3 centre =
        from_frame(frame.forward, flat(centre_of_mass(skeleton, to_joints(skeleton, pose)))) * frame.scale;
    const Vec3 pelvis = from_frame(frame.forward, pose.pelvis) * frame.scale;
    // Foot IK has moved it further since, and will again.
    const Vec3 shown = frame.last != nullptr ? flat(centre_of_mass(frame.skeleton, frame.last->joints)) : centre;
    if (time_ == 0) first_centre_ = asked_centre_ = shown;
    const float slowed = std::min(time_, stops_);
    const Vec3 wanted = first_centre_ + way_ * (carried_by(time_) - speed_ * slowed * (1 - slowed / (2 * stops_)));
    shift_ =
        at_most(flat(pelvis) + wanted - centre - (shown - asked_centre_), 0.95F * frame.capsule.radius) - flat(pelvis);
    // The hips sink in time for the leg to reach.
    const float leg_length = length_of(frame.skeleton, leg(0));
    const float lowest =
        frame.skeleton.rest[Bone::pelvis].y - 1.02F * leg_length + std::sqrt(leg_length * leg_length - reach_ * reach_);
    shift_.y = std::min(lowest + rise_ * reach_ - pelvis.y, 0.0F) * ease((time_ + frame.seconds) / (1.3F * lands_));
    shift_.y += 0.5F * rise_ * std::max(glm::dot(shift_, way_), 0.0F);
    shift_ *= ease(ramp(time_, length_ + 0.15F, stops_));
    shift_ = before + at_most(shift_ - before, fastest_shift * frame.seconds);
    asked_centre_ = centre + flat(shift_);
  }
  pose.pelvis += into_frame(frame.forward, shift_) / frame.scale;
}

void BrakingStep::carry(const Shift& shift) {
  for (Vec3* level : {&way_, &place_, &first_place_, &other_place_, &first_centre_, &asked_centre_, &shift_})
    *level = shift.turned(*level);
  yaw_ += shift.yaw;
}

}  // namespace traceur
