// A path as a world keeps it, and how far a character has got along one.
#pragma once

#include <optional>

#include "motion/body_motion.hpp"
#include "movement/path/spline.hpp"
#include "traceur/timeline/warp.hpp"
#include "traceur/traversal/path.hpp"
#include "traceur/traversal/volume.hpp"

namespace traceur {

/// Shared and immutable. One that rides on a body is in that body's frame.
struct Path {
  /// `definition` must be valid.
  explicit Path(PathDef definition);

  /// Holds every place from which that end is entered.
  VolumeDef entry_volume(PathStyle style, bool at_start) const;

  PathDef def;
  Spline spline;
  /// Of a ladder: unit and level, toward the wall.
  Vec3 facing;
};

/// A path where it is in the world now. It is made for one piece of work, and must not outlive the Path.
struct PlacedPath {
  /// One that is fixed is where it was defined.
  PlacedPath(const Path& path) : def(path.def), facing(path.facing), spline_(path.spline) {}  // NOLINT(*-explicit-*)
  /// `body` is the one that it rides on, or null.
  PlacedPath(const Path& path, const BodyMotion* body);

  /// As a Spline's.
  float length() const { return spline_.length(); }
  Point at(float distance) const;
  /// Unit and level: the way that it runs, averaged over `reach` metres to either side.
  Vec3 heading_at(float distance, float reach) const;

  /// Metres along a ladder to a rung. Rung 0 is at the head, and those below it are negative.
  float rung(float number) const { return length() + number * def.rung_spacing; }
  /// The inverse of rung().
  float rung_at(float distance) const { return (distance - length()) / def.rung_spacing; }
  /// The number of a ladder's lowest rung.
  float lowest_rung() const;

  const PathDef& def;
  Vec3 facing;

 private:
  const Spline& spline_;
  const BodyPlacement* frame_ = nullptr;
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
  /// Degrees that a moving body has turned that since it began.
  float turned = 0;
  /// Metres from the wall out to a ladder's modelled rungs.
  float stand_off = 0;
};

}  // namespace traceur
