// What a fight adds to the movement: the stance of the weapon in hand, and over that the clip of the action.
#pragma once

#include "animation/runtime/footwork.hpp"

namespace traceur {

/// What the movement leaves to an action.
struct Freedom {
  /// It is standing or walking.
  bool legs = false;
  /// Its hands are not needed for a move or a path.
  bool arms = false;
};

/// The clip of an action, which is stretched to the length of its montage.
struct ActionClip {
  const Clip* clip = nullptr;
  /// Its seconds in one of the montage's.
  float rate = 1;
};

/// The clip of the montage's name, or else the built-in one that does the same job. A blade's attack has no such
/// stand-in, since its path alone can lead the arm.
ActionClip clip_of(const PoseFrame& frame);

/// Plain data.
struct ActionLayer {
  /// Changes the movement's `pose` and `stride`. Returns the seconds of a blend that should begin now, or 0.
  float apply(const PoseFrame& frame, Freedom freedom, LocalPose& pose, Stride& stride);

  bool begun = false;
  /// The action as it was on the last tick.
  Action kind = Action::none;
  std::uint32_t serial = 0;
  float time = 0;
  bool had_the_legs = false;
  /// The index of the weapon whose stance is shown, and the weight of that.
  std::uint8_t weapon = 0;
  float armed = 0;
  /// From 1, when it stands upright on the spot, to 0.
  Spring still;
  /// Degrees from straight ahead to where the last blow came from.
  float blow_yaw = 0;
  /// Metres by which a wall ahead keeps the body back from where the clip has it.
  float held_back = 0;
  Footwork footwork;
};

}  // namespace traceur
