#pragma once

#include <algorithm>

#include "traceur/core/math.hpp"

namespace traceur {

/// The share of `axis`, from 0 to 1, that comes nearest to `point`. Both start at one origin.
inline float nearest_share(Vec3 axis, Vec3 point) {
  return glm::clamp(glm::dot(point, axis) / std::max(glm::dot(axis, axis), 1e-12F), 0.0F, 1.0F);
}

/// Where the axes of two capsules are nearest.
struct Nearest {
  /// The share of the first's axis, from `a`.
  float share = 0;
  /// From the axis of the second to that of the first.
  Vec3 gap{0.0F};
};

inline Nearest nearest_between(const Capsule& first, const Capsule& second) {
  const Vec3 u = first.b - first.a;
  const Vec3 v = second.b - second.a;
  const Vec3 between = second.a - first.a;
  const Vec3 across = u - v * (glm::dot(u, v) / std::max(glm::dot(v, v), 1e-12F));
  const float along_second = nearest_share(v, u * nearest_share(across, between) - between);
  const Vec3 on_second = between + v * along_second;
  const float share = nearest_share(u, on_second);
  return {share, u * share - on_second};
}

}  // namespace traceur
