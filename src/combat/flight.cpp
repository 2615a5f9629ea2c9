#include "combat/flight.hpp"

#include <tuple>

#include "collision/segments.hpp"

namespace traceur {

std::optional<RayHit> level_in_way(const Scene& scene, const BodyMotions& bodies, Filter filter, Point from, Point to) {
  // Metres. The way starts this much early, or rounding could put a wall between two ticks.
  constexpr double overlap = 0.001;
  from -= Point(unit_or(Vec3(to - from), Vec3(0.0F))) * overlap;
  std::optional<RayHit> first = first_hit(scene, filter, from, to);
  const auto rank = [](const RayHit& hit) { return std::tuple(hit.fraction, hit.source.body.index); };
  bodies.moved_through({glm::min(from, to), glm::max(from, to)}, [&](const BodyMotion& motion) {
    // As that body saw it, the tip began where the body has since taken its start.
    const std::optional<RayHit> hit = first_hit(scene, filter, motion.shift(from), to);
    if (hit && hit->source.body == motion.body.id && (!first || rank(*hit) < rank(*first))) first = hit;
  });
  return first;
}

std::optional<float> share_to_touch(const WorldCapsule& target, Point from, Point to, float radius) {
  const Capsule body{Vec3(target.a - from), Vec3(target.b - from), target.radius + radius};
  const Vec3 way(to - from);
  const Nearest nearest = nearest_between({Vec3(0.0F), way}, body);
  if (glm::length(nearest.gap) > body.radius) return std::nullopt;
  // The distance to a capsule only falls on the way to where it is least.
  constexpr int halvings = 14;
  float outside = 0;
  float inside = nearest.share;
  for (int i = 0; i < halvings; ++i) {
    const float middle = (outside + inside) / 2;
    const bool touches = glm::length(nearest_between(sphere(way * middle, 0), body).gap) <= body.radius;
    (touches ? inside : outside) = middle;
  }
  return inside;
}

}  // namespace traceur
