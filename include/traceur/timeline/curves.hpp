// Reads a montage's curves at a time.
#pragma once

#include "traceur/timeline/montage.hpp"

namespace traceur {

struct RootSample {
  Vec3 position{0.0F};
  float yaw = 0;
  /// Metres gone along each axis since the montage began, there and back alike.
  Vec3 travelled{0.0F};
};

RootSample root_at(const Montage& montage, float time);

/// The shape that collides, in the root's frame. `scale` is the character's size against the montage's.
Capsule tuck_at(const Montage& montage, float time, const Capsule& upright, float scale);

bool airborne_at(const Montage& montage, float time);

/// When the end notify fires, if play starts at `from`.
float end_time(const Montage& montage, float from);

/// The start of `section`; 0 for an empty name.
Result<float> section_time(const Montage& montage, const Name& section);

}  // namespace traceur
