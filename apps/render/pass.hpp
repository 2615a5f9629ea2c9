#pragma once

#include <glm/mat4x4.hpp>

#include "traceur/core/math.hpp"

namespace traceur::render {

/// One drawing of the scene, for the picture or for a shadow map. Everything that reaches OpenGL is relative to
/// `eye`, so that single precision is enough at any distance from the origin.
struct Pass {
  Point eye{0.0};
  /// From metres relative to `eye` to clip space.
  glm::mat4 to_clip{1.0F};
  bool depth_only = false;

  /// False only if none of `box` can be seen.
  bool may_see(const Box& box) const {
    const Vec3 centre(0.5 * (box.low + box.high) - eye);
    const Vec3 reach(0.5 * (box.high - box.low));
    const glm::mat4 rows = glm::transpose(to_clip);
    for (const glm::vec4 side : {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]}) {
      if (glm::dot(Vec3(side), centre) + glm::dot(glm::abs(Vec3(side)), reach) + side.w < 0) return false;
    }
    return true;
  }
};

}  // namespace traceur::render
