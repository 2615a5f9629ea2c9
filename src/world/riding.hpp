#pragma once

#include "motion/shove.hpp"
#include "movement/path/path_run.hpp"

namespace traceur {

/// Enough to take back one tick on a path.
struct PathMark {
  PathRun::Phase phase = PathRun::Phase::entering;
  float distance = 0;
  float cycle = 0;
  float time = 0;
};

/// What a character remembers of the bodies that move round it. Plain data.
struct Riding {
  /// The body that its velocity is measured from. None in the air.
  BodyId base;
  /// What it last stood on under its own control: the floor that a move starts from.
  BodyId floor;
  /// The stamp of the scene in which it was put in its place, until the next tick.
  std::uint64_t placed_in = 0;
  /// Having backed off a path for another, it stands still until this tick.
  std::uint64_t waits_until = 0;
  /// While there are any it is crushed, and does nothing.
  Pins pins;
};

}  // namespace traceur
