// Finds a place for a foot on the level.
#pragma once

#include "animation/ik/sole_probe.hpp"

namespace traceur {

/// Where a sole lies flat, in pose space.
struct Footprint {
  /// Under the ankle.
  Vec3 place{0.0F};
  Vec3 normal = world_up;
  float yaw = 0;
  Source source;
  /// Which ends have ground under them. With neither, the foot hangs over a drop at the height of the floor.
  bool heel = false;
  bool toe = false;
  /// False if a wall or a drop kept it from the place that was asked for.
  bool as_asked = false;

  bool found() const { return heel || toe; }
};

/// `place`, or as far toward it from the character as a foot at the height `floor` gets before it meets a wall.
Vec3 short_of_walls(const PoseFrame& frame, Vec3 place, Vec3 heading, float floor);

/// The nearest place to `wanted` at which the whole foot has room on one surface: a foot that would straddle a step
/// is moved onto a tread. `slope` is the ground's expected gradient. `hip` is where to fall back to from a drop.
Footprint find_footprint(const PoseFrame& frame, const FootPose& wanted, Vec3 slope, Vec3 hip);

/// A flight of stairs.
struct Flight {
  /// Level and unit: straight up the stairs.
  Vec3 uphill{0.0F};
  float tread = 0;
  float rise = 0;
};

/// The stairs that go up from the tread that `print` is on, roughly toward `uphill`, if there are any.
std::optional<Flight> measure_flight(const PoseFrame& frame, const Footprint& print, Vec3 uphill);

/// The footprint at just that place, if the foot fits there.
std::optional<Footprint> footprint_at(const PoseFrame& frame, const FootPose& foot);

}  // namespace traceur
