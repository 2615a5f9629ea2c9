// What all foot IK shares: the ground under one sole, the tilt that an ankle allows, and the drop that a leg needs.
// GroundIk adds locking and stepping to these, and FootPlacer applies them to a game's own animation.
#pragma once

#include "animation/runtime/pose_frame.hpp"

namespace traceur {

/// The ground under the middle of a foot, and the metres by which that under each end lies above its plane.
struct SoleReading {
  /// Under the ankle.
  Vec3 place;
  Hit hit;
  Vec3 normal;
  /// The level distance that each metre of the sole covers.
  float span;
  float heel;
  float toe;

  float plane_at(Vec3 point) const { return hit.point.y - glm::dot(flat(point - hit.point), normal) / normal.y; }
};

/// Casts down between two heights, for one foot.
struct SoleProbe {
  /// Empty over a drop, or a face too steep to stand on.
  std::optional<SoleReading> read(Vec3 place) const;
  /// As SoleReading::heel, for the point `along` metres ahead of the ankle.
  float offset_at(const SoleReading& reading, float along) const;
  std::optional<float> height_at(Vec3 place) const;
  /// Metres within which ground is the same surface.
  float tolerance() const { return 0.03F * size; }

  const LevelView& level;
  /// The body's height over 1.8 m.
  float size;
  /// Level and unit; and metres along it from the ankle to the heel, which is negative, and to the toes.
  Vec3 heading;
  float back;
  float front;
  float top;
  float bottom;
};

/// The upward part of the steepest normal that a foot stands on, about 53 degrees.
inline constexpr float steepest_foothold = 0.6F;

/// Lies on the ground, and points along `yaw` as seen from above.
Quat sole_rotation(Vec3 normal, float yaw);
/// The ground's normal, with no more sideways tilt than `limit` degrees.
Vec3 within_ankle_limit(Vec3 normal, float yaw, float limit);
/// How far a hip must come down for a leg of length `reach` to get to an ankle.
float drop_to_reach(Vec3 hip, Vec3 ankle, float reach);

}  // namespace traceur
