// Rays of any length, for sight and for arrows. They use no cache and allocate nothing, and any number of threads may
// cast them at once if the scene allows it. The same triangles give the same bits on every back end. Metres.
#pragma once

#include <optional>

#include "traceur/collision/scene.hpp"

namespace traceur {

/// Where a ray met the level, in the world.
struct RayHit {
  /// The share of the ray that is free, from 0 to 1.
  float fraction = 0;
  Point point{0.0};
  /// The triangle's unit normal, on the side that the ray came from.
  Vec3 normal{0.0F};
  Source source;
};

/// The first triangle on the segment from `from` to `to`. A segment that is not finite, or has no length, meets none.
std::optional<RayHit> first_hit(const Scene& scene, Filter filter, Point from, Point to);
/// Whether first_hit() would find nothing. It is faster, because any triangle ends the search.
bool is_clear(const Scene& scene, Filter filter, Point from, Point to);

}  // namespace traceur
