// Volumes: places that tell the game who is in them. Nothing collides with one, and no probe sees it. Metres, seconds
// and degrees. These are plain values, and any thread may call the functions.
#pragma once

#include "traceur/core/handle.hpp"
#include "traceur/core/math.hpp"
#include "traceur/core/name.hpp"
#include "traceur/core/result.hpp"

namespace traceur {

/// Names a volume of one World.
using VolumeId = Handle<struct VolumeTag>;

/// The type of volume that no parkour move starts in or passes through.
inline constexpr Name no_traversal_volume = "no_traversal";
/// The type of volume that a character swims in.
inline constexpr Name swim_volume = "swim";
/// The types of volume in which a movable body is a door that agents wait for, and a lift that they ride.
inline constexpr Name door_volume = "door";
inline constexpr Name lift_volume = "lift";
/// The type of the volume that each path has at either end.
inline constexpr Name path_entry_volume = "path_entry";

/// The points within `radius` of a box. That is a box with no radius, a sphere with no size, and a capsule with a size
/// along one axis.
struct VolumeDef {
  /// Any name. Events carry it, and handlers are chosen by it.
  Name type;
  Point centre{0.0};
  /// Metres from side to side, along its own axes.
  Vec3 size{0.0F};
  float radius = 0;
  /// Degrees. Roll turns it about Z, then pitch about X, then yaw about Y.
  float yaw = 0;
  float pitch = 0;
  float roll = 0;

  friend bool operator==(const VolumeDef&, const VolumeDef&) = default;
};

/// The message starts with the key at fault.
Result<> validate(const VolumeDef& volume);

}  // namespace traceur
