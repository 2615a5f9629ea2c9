// A path as a world keeps it, and how far a character has got along one.
#pragma once

#include <optional>

#include "movement/path/spline.hpp"
#include "traceur/timeline/warp.hpp"
#include "traceur/traversal/path.hpp"
#include "traceur/traversal/volume.hpp"

namespace traceur {

/// Shared and immutable.
struct Path {
  /// `definition` must be valid.
  explicit Path(PathDef definition);

  /// Metres along a ladder to a rung. Rung 0 is at the head, and those below it are negative.
  float rung(float number) const { return spline.length() + number * def.rung_spacing; }
  /// The inverse of rung().
  float rung_at(float distance) const { return (distance - spline.length()) / def.rung_spacing; }
  /// The number of a ladder's lowest rung.
  float lowest_rung() const;
  /// Holds every place from which that end is entered.
  VolumeDef entry_volume(PathStyle style, bool at_start) const;

  PathDef def;
  Spline spline;
  /// Of a ladder: unit and level, toward the wall.
  Vec3 facing;
};

/// Plain data.
struct PathRun {
  enum class Phase : std::uint8_t { entering, following, sliding, exiting };

  /// +1 while it travels, or last travelled, to its own left or up; otherwise -1.
  float handedness() const { return way * side; }
  const MontageRef& montage(const PathKind& kind) const;

  PathId path;
  Phase phase = Phase::entering;
  /// +1 toward the last point and -1 toward the first: as it came in, and now.
  float way_in = 1;
  float way = 1;
  /// +1 if the last point is to its left or above it; otherwise -1.
  float side = 1;
  /// Metres from the first point, and metres a second toward the last.
  float distance = 0;
  float speed = 0;
  /// From 0 to 1 through the cycle. It runs backward for travel to the right or down.
  float cycle = 0;
  /// Seconds of its montage.
  float time = 0;
  /// Metres along a ladder to the edge of the floor at its head, if there is one.
  std::optional<float> top;
  /// After a cancel with no room to unfold: the way in which it looks for room, and whether it has turned already.
  float leaving = 0;
  bool turned_back = false;
  /// The way in which it backs off the path for another character, whatever its input; or 0.
  float yielding = 0;

  /// For an entry or an exit: the rates at which it starts and ends, and its root motion from `origin`.
  float first_rate = 1;
  float last_rate = 1;
  Point origin{0.0};
  WarpedRoot root;
};

}  // namespace traceur
