// How one row's montage is played for one character, at one speed.
#pragma once

#include "traceur/timeline/phases.hpp"
#include "traceur/traversal/planner.hpp"

namespace traceur {

/// Metres a second squared. A montage's flights are taken to be made for the default gravity.
inline constexpr float authored_gravity = ControllerSettings{}.gravity;

/// The least share of its authored time, or speed, in which a clip still reads.
inline constexpr float briefest = 0.6F;

/// Metres a second at its two ends.
struct Skid {
  float entry = 0;
  float exit = 0;
};

struct MontageFit {
  MontageFit(const ControllerSettings& body, const Montage& played, const MoveRow& row, float speed);

  const Montage& montage;
  /// Seconds of the montage.
  float start;
  /// The character's size against the montage's.
  float size;
  float rate;
  /// Multiplies the authored forward motion.
  float stride;
  /// The character's.
  float gravity;
  Capsule upright;

  /// The middle of the capsule, which stands for the centre of mass: in the root's frame, and as high as authored.
  Vec3 centre_at(float time) const;
  float centre_height(float time) const;
  /// Metres a second forward between two times, and at the start, where nothing stretches or slows it.
  float speed_over(float begin, float end) const;
  float entry_speed() const { return speed_over(start, start + 0.05F); }
  /// Over `length` metres, from `speed`. One that is too slow to get to the end throws itself in faster.
  Skid skid(float speed, float length) const;
  /// Metres from the start to the end, as authored.
  float length() const;
  /// Metres from the start to the first window's target. One that is higher than authored is taken from further back.
  float take_off_distance(std::optional<float> height = {}) const;
  /// Metres from the last target but one to the last: as authored; and beyond an obstacle `depth` metres deep, on a
  /// floor that is `drop` below its far edge.
  float landing_distance() const;
  float landing_distance(float depth, float drop) const;
};

}  // namespace traceur
