// The level as it is seen from the foot of an obstacle. The probe and the planner measure in its terms.
#pragma once

#include "traceur/motion/mover.hpp"
#include "traceur/traversal/probe.hpp"

namespace traceur {

/// Metres of rounding allowed on a row's limits, so that an obstacle built exactly at a limit is taken.
inline constexpr float measuring_slack = 0.005F;
/// Degrees of the same, on the table's angle.
inline constexpr float angle_slack = 0.2F;

/// Whether a move from the ground goes over or onto the top that the probe finds.
inline bool crosses_a_top(MoveKind kind) { return is_about(kind, MoveTraits::Subject::top); }
/// Or under its obstacle.
inline bool goes_under(MoveKind kind) { return is_about(kind, MoveTraits::Subject::opening); }

/// Positions are (left, up, forward) from the foot of the face, with forward going into it.
struct Site {
  const ControllerSettings& body;
  Surroundings& level;
  /// Local coordinates.
  Vec3 foot;
  Vec3 forward;

  Vec3 to_local(Vec3 place) const { return foot + from_frame(forward, place); }
  Vec3 from_local(Vec3 local) const { return into_frame(forward, local - foot); }
  Point to_world(Vec3 place) const { return level.to_world(to_local(place)); }
  Vec3 from_world(Point point) const { return from_local(level.to_local(point)); }

  /// Sweeps a ball, or with `half_width` a bar that lies along the face. The hit is in the site's terms too.
  std::optional<Hit> feel(Vec3 from, Vec3 displacement, float radius, float half_width = 0) const;
  bool walkable(Vec3 normal) const { return normal.y >= least_normal_y; }

  float least_normal_y = least_walkable_normal_y(body);
};

/// A place to stand, in local coordinates.
struct Stand {
  Vec3 feet;
  Footing footing;
};

/// Lowers a body from `place` to a floor no lower than the height `lowest`, and checks that it can stand there.
/// A drop is reported from the height `start`. The refusal names no move.
tl::expected<Stand, Refusal> find_stand(const Site& site, Vec3 place, float lowest, float start, bool crouched = false);
/// The same on a top, `beyond` metres past its `edge`.
tl::expected<Stand, Refusal> find_stand_on_top(const Site& site, Vec3 edge, float beyond, bool crouched);

}  // namespace traceur
