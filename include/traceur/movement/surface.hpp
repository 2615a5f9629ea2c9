// What a kind of ground does to those who walk on it. A SurfaceDef is a plain value, and may go to any thread.
#pragma once

#include "traceur/collision/scene.hpp"
#include "traceur/core/result.hpp"

namespace traceur {

/// The properties of the triangles with one SurfaceTag.
struct SurfaceDef {
  /// In one world.
  static constexpr std::size_t max_count = 4096;

  SurfaceTag tag = 0;
  /// Multiplies acceleration and braking, from 0 to 10. Ice is about 0.1, and below 1 the feet slide.
  float friction = 1;
  /// Multiplies the speed of every gait, from 0 to 10.
  float speed = 1;
  /// Metres a second, up to 100, at which it carries what stands on it. In the world's axes, and kept to the slope.
  Vec3 belt{0.0F};
  /// Keeps it to one body, where it counts before one for all bodies.
  BodyId body;

  friend bool operator==(const SurfaceDef&, const SurfaceDef&) = default;
};

/// The message starts with the key at fault.
Result<> validate(const SurfaceDef& surface);

}  // namespace traceur
