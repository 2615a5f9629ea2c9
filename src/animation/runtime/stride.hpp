// What the gait asks of the feet, and what they tell it.
#pragma once

#include "animation/runtime/pose_frame.hpp"

namespace traceur {

/// What the blended clips ask of one foot, in pose space, as if the ground were level.
struct FootCue {
  FootPose now;
  /// Where it will next come down, if the character keeps its velocity; and in how many seconds.
  FootPose landing;
  float time_to_land = 0;
  bool swinging = false;
  /// Its swing ended on this tick.
  bool lands = false;
  /// Above 0: it steps now, whatever the clips say, and is at `landing` in so many seconds.
  float due = 0;
};

struct Stride {
  /// False while it stands: the cues then give only `now` and `landing`.
  bool stepping = false;
  /// The cycle jumped to a new phase on this tick.
  bool restarted = false;
  /// The cycle is held while the character brakes, and the feet step only when they are `due`.
  bool braking = false;
  std::array<FootCue, 2> feet;
};

/// What the feet have found, which shapes the next steps.
struct Terrain {
  /// Rise over run, along the way that the character is going.
  float grade = 0;
  /// On stairs, the metres from one tread to the next along that way; otherwise 0.
  float tread = 0;
  /// Above 1 to bring the next landing forward, and below 1 to put it off, so that it falls on a tread.
  float haste = 1;
  /// The foot that is better placed to take a first step.
  std::size_t free_foot = 0;
  /// Where each foot was on the last tick, in pose space, and whether it was planted.
  std::array<Vec3, 2> places{};
  std::array<bool, 2> planted{};
};

}  // namespace traceur
