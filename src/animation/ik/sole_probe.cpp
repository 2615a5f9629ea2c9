#include "animation/ik/sole_probe.hpp"

#include <algorithm>

namespace traceur {

std::optional<float> SoleProbe::height_at(Vec3 place) const {
  const std::optional<Hit> hit = level.ray({place.x, top, place.z}, world_up * (bottom - top));
  return hit ? std::optional(hit->point.y) : std::nullopt;
}

float SoleProbe::offset_at(const SoleReading& reading, float along) const {
  const Vec3 point = reading.place + heading * (along * reading.span);
  const float plane = reading.plane_at(point);
  const float depth = std::max(top - plane, 0.0F) + 2 * tolerance();
  const std::optional<Hit> hit = level.ray({point.x, top, point.z}, -world_up * depth);
  return hit ? hit->point.y - plane : -unlimited;
}

std::optional<SoleReading> SoleProbe::read(Vec3 place) const {
  // Half the width of a foot.
  const float radius = 0.045F * size;
  const Vec3 middle = place + heading * (0.5F * (back + front));
  const Capsule ball = sphere({middle.x, top + radius, middle.z}, radius);
  // The ground is usually near, and a short cast looks at fewer triangles.
  const float fall = bottom - top;
  const float short_fall = std::max(fall, -top - 0.1F * size);
  std::optional<Hit> hit = short_fall < 0 ? level.sweep(ball, {0, short_fall, 0}) : std::nullopt;
  if (!hit && short_fall != fall) hit = level.sweep(ball, {0, fall, 0});
  if (!hit) return std::nullopt;
  Vec3 normal = hit->face_normal;
  if (normal.y < steepest_foothold) {
    // The face is a riser if the sphere caught its upper edge, and otherwise too steep to stand on.
    if (glm::dot(hit->normal, normal) > 0.999F) return std::nullopt;
    normal = world_up;
  }
  const float rise = glm::dot(heading, normal) / normal.y;
  SoleReading reading{place, *hit, normal, 1.0F / std::sqrt(1 + rise * rise), 0, 0};
  reading.heel = offset_at(reading, back);
  reading.toe = offset_at(reading, front);
  return reading;
}

Quat sole_rotation(Vec3 normal, float yaw) {
  if (normal.y > 0.999999F) return about(world_up, yaw);
  const Vec3 heading = heading_of(yaw);
  const Vec3 along = glm::normalize(heading - world_up * (glm::dot(heading, normal) / normal.y));
  return from_axes(glm::cross(normal, along), normal);
}

Vec3 within_ankle_limit(Vec3 normal, float yaw, float limit) {
  if (normal.y > 0.999999F) return normal;
  const Quat sole = sole_rotation(normal, yaw);
  const float tilt = 90 - acos_degrees((sole * left_axis).y);
  return about(sole * forward_axis, glm::clamp(tilt, -limit, limit) - tilt) * normal;
}

float drop_to_reach(Vec3 hip, Vec3 ankle, float reach) {
  const float aside = std::min(glm::length(flat(hip - ankle)), 0.8F * reach);
  return hip.y - ankle.y - std::sqrt(reach * reach - aside * aside);
}

}  // namespace traceur
