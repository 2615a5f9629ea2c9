#include "traceur/pose/foot_placer.hpp"

#include <algorithm>

#include "traceur/pose/rotation.hpp"
#include "traceur/pose/two_bone_ik.hpp"

namespace traceur {
namespace {

// Metres from the hip to the ankle of a body 1.8 m tall, for which the settings and the lengths below are given.
constexpr float reference_leg = 0.85F;
// A foot over a deeper drop stays as it is animated.
constexpr float deepest_foothold = 0.5F;
// A character that goes further in one frame has been put somewhere else.
constexpr float longest_stride = 2;
// The sine of the least slope of a wall.
constexpr float least_floor_rise = 0.5F;

float length_of(const Leg& leg) {
  return glm::distance(leg.hip.position, leg.knee.position) + glm::distance(leg.knee.position, leg.ankle.position);
}

/// The floors under the heel, the middle of the sole and the toe, where there are any.
using Floors = InlineList<Hit, 3>;

Floors feel(const FootSettings& settings, Vec3 origin, float size, const Leg& leg, Surroundings& level) {
  Floors floors;
  const float reach = settings.cast_above + std::min(settings.cast_below, deepest_foothold);
  for (const Vec3 point : {leg.heel, (leg.heel + leg.toe) / 2.0F, leg.toe}) {
    std::optional<Hit> hit =
        level.ray(origin + flat(point) + world_up * (settings.cast_above * size), world_up * (-reach * size));
    if (!hit || hit->face_normal.y < least_floor_rise) continue;
    hit->point -= origin;
    floors.push_back(*hit);
  }
  return floors;
}

Vec3 lean_of(const Floors& floors, float limit) {
  Vec3 sum(0.0F);
  for (const Hit& floor : floors) sum += floor.face_normal;
  const Vec3 normal = unit_or(sum, world_up);
  if (normal.y >= cos_degrees(limit)) return normal;
  return unit_or(flat(normal), Vec3(0.0F)) * sin_degrees(limit) + world_up * cos_degrees(limit);
}

// The height at `pivot` of the lowest plane with that normal which no floor rises through.
float height_of(const Floors& floors, Vec3 pivot, Vec3 normal) {
  float height = floors.empty() ? 0 : -unlimited;
  for (const Hit& floor : floors) height = std::max(height, glm::dot(floor.point - pivot, normal) / normal.y);
  return height;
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
    const Floors floors = grounded ? feel(settings, level.to_local(position), size, leg, level) : Floors();
    ground.normal = glm::normalize(glm::mix(lean_of(floors, settings.ankle_limit), ground.normal, kept));
    const float found = height_of(floors, pivot, ground.normal) + settings.sole_offset * size;
    ground.height = glm::mix(found, ground.height - climbed, kept);
    // Smoothing may use up the lift of a swinging foot, and no more.
    if (!floors.empty())
      ground.height = std::max(ground.height, found - std::max(std::min(leg.heel.y, leg.toe.y), 0.0F));

    FootIk::Foot& foot = result.feet[side];
    foot.weight = weight_ * (side == 0 ? settings.left_weight : settings.right_weight);
    foot.rotation = blend(no_rotation, between(world_up, ground.normal), foot.weight);
    targets[side] = pivot + world_up * (foot.weight * ground.height) + foot.rotation * (leg.ankle.position - pivot);
    // As high as leaves the leg no straighter than the animation has it.
    const Vec3 aside = flat(targets[side] - leg.hip.position);
    const float span = glm::distance(leg.hip.position, leg.ankle.position);
    const float tall = std::sqrt(std::max(span * span - glm::dot(aside, aside), 0.0F));
    lowest = std::min({lowest, targets[side].y + tall - leg.hip.position.y, targets[side].y - leg.ankle.position.y});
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
