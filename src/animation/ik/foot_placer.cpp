#include "traceur/pose/foot_placer.hpp"

#include <algorithm>

#include "animation/ik/sole_probe.hpp"
#include "traceur/pose/two_bone_ik.hpp"

namespace traceur {
namespace {

// Metres from the hip to the ankle of a body 1.8 m tall, for which the settings and the lengths below are given.
constexpr float reference_leg = 0.85F;
// A foot over a deeper drop stays as it is animated.
constexpr float deepest_foothold = 0.5F;
// A character that goes further in one frame has been put somewhere else.
constexpr float longest_stride = 2;

float length_of(const Leg& leg) {
  return glm::distance(leg.hip.position, leg.knee.position) + glm::distance(leg.knee.position, leg.ankle.position);
}

float foot_yaw(const Leg& leg) { return yaw_of(unit_or(flat(leg.toe - leg.heel), forward_axis)); }

std::optional<SoleReading> read_ground(const FootSettings& settings, const LevelView& level, float size,
                                       const Leg& leg) {
  const Vec3 heading = heading_of(foot_yaw(leg));
  const auto ahead = [&](Vec3 point) { return glm::dot(point - leg.ankle.position, heading); };
  const float bottom = -std::min(settings.cast_below, deepest_foothold) * size;
  return SoleProbe{level, size, heading, ahead(leg.heel), ahead(leg.toe), settings.cast_above * size, bottom}.read(
      flat(leg.ankle.position));
}

// Under the ankle, of the lowest sole with that normal which neither end of the ground rises through.
float height_of(const SoleReading& ground, Vec3 normal, const Leg& leg) {
  const auto under = [&](Vec3 end, float offset) {
    return ground.plane_at(end) + std::max(offset, 0.0F) + glm::dot(flat(end) - ground.place, normal) / normal.y;
  };
  return std::max(under(leg.heel, ground.heel), under(leg.toe, ground.toe));
}

void bend_leg(Vec3 pelvis_offset, Vec3 target, Quat turn, Leg& leg) {
  const Vec3 thigh = leg.knee.position - leg.hip.position;
  const Vec3 shin = leg.ankle.position - leg.knee.position;
  const Vec3 aim = unit_or(thigh + shin, -world_up);
  // A straight leg does not show which way its knee bends, but its foot does.
  const Vec3 toward_toe = unit_or(square_to(leg.toe - leg.heel, aim), unit_or(glm::cross(aim, left_axis), world_up));
  const Vec3 shown = square_to(thigh, aim);
  const Vec3 bend = glm::length(shown) > 0.005F * glm::length(thigh) ? glm::normalize(shown) : toward_toe;
  leg.hip.position += pelvis_offset;
  const TwoBoneResult solved = solve({leg.hip.position, target, glm::length(thigh), glm::length(shin), aim, bend});
  const auto swing = [](Vec3 from, Vec3 to) { return between(glm::normalize(from), glm::normalize(to)); };
  leg.hip.rotation = unit(swing(thigh, solved.middle - leg.hip.position) * leg.hip.rotation);
  leg.knee = {solved.middle, unit(swing(shin, solved.end - solved.middle) * leg.knee.rotation)};
  for (Vec3* end : {&leg.heel, &leg.toe}) *end = solved.end + turn * (*end - leg.ankle.position);
  leg.ankle = {solved.end, unit(turn * leg.ankle.rotation)};
}

bool can_bend(const Leg& leg) {
  return is_finite(leg.hip.position + leg.knee.position + leg.ankle.position + leg.heel + leg.toe) &&
         glm::distance(leg.hip.position, leg.knee.position) > 1e-4F &&
         glm::distance(leg.knee.position, leg.ankle.position) > 1e-4F;
}

}  // namespace

FootIk FootPlacer::place(const FootSettings& settings, Point position, bool grounded, float seconds,
                         Surroundings& level, std::array<Leg, 2>& legs) {
  if (!std::ranges::all_of(legs, can_bend) || !is_finite(position) || !(seconds >= 0)) return {};
  const float size = length_of(legs[0]) / reference_leg;
  const bool afresh = !position_ || glm::distance(*position_, position) > longest_stride * size;
  // The ground stays where it is in the world while the capsule steps up, but not while the character is in the air.
  const float climbed = afresh || !grounded ? 0 : static_cast<float>(position.y - position_->y);
  const float kept = afresh ? 0 : decay(settings.smoothing, seconds);
  position_ = position;
  weight_ =
      afresh ? static_cast<float>(grounded) : damp(weight_, static_cast<float>(grounded), settings.smoothing, seconds);

  FootIk result;
  std::array<Vec3, 2> targets{};
  float lowest = unlimited;
  for (std::size_t side = 0; side < legs.size(); ++side) {
    const Leg& leg = legs[side];
    Ground& ground = grounds_[side];
    const Vec3 pivot = flat(leg.ankle.position);
    const std::optional<SoleReading> floor =
        grounded ? read_ground(settings, LevelView(level, position), size, leg) : std::nullopt;
    Vec3 normal = floor ? floor->normal : world_up;
    // It cannot raise a heel as a locked foot does, so the limit holds along the foot as well as across it.
    for (const float turn : {0.0F, 90.0F})
      normal = within_ankle_limit(normal, foot_yaw(leg) + turn, settings.ankle_limit);
    ground.normal = glm::normalize(glm::mix(normal, ground.normal, kept));
    const float found = (floor ? height_of(*floor, ground.normal, leg) : 0.0F) + settings.sole_offset * size;
    ground.height = glm::mix(found, ground.height - climbed, kept);
    // Smoothing may use up the lift of a swinging foot, and no more.
    if (floor) ground.height = std::max(ground.height, found - std::max(std::min(leg.heel.y, leg.toe.y), 0.0F));

    FootIk::Foot& foot = result.feet[side];
    foot.weight = weight_ * (side == 0 ? settings.left_weight : settings.right_weight);
    foot.rotation = blend(no_rotation, between(world_up, ground.normal), foot.weight);
    targets[side] = pivot + world_up * (foot.weight * ground.height) + foot.rotation * (leg.ankle.position - pivot);
    // As high as leaves the leg no straighter than the animation has it.
    const float drop =
        drop_to_reach(leg.hip.position, targets[side], glm::distance(leg.hip.position, leg.ankle.position));
    lowest = std::min({lowest, -drop, targets[side].y - leg.ankle.position.y});
  }
  result.pelvis_offset.y = lowest;
  for (std::size_t side = 0; side < legs.size(); ++side) {
    const Vec3 animated = legs[side].ankle.position;
    bend_leg(result.pelvis_offset, targets[side], result.feet[side].rotation, legs[side]);
    result.feet[side].offset = legs[side].ankle.position - animated;
  }
  return result;
}

}  // namespace traceur
