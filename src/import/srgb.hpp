// Model files give colours as linear light, and a Colour is sRGB.
#pragma once

#include <glm/gtc/color_space.hpp>

#include "traceur/core/debug_draw.hpp"

namespace traceur::io {

/// White for what is not finite.
inline Colour colour_of(Vec3 linear) {
  if (!is_finite(linear)) return 0xFFFFFF;
  const glm::uvec3 bytes(glm::round(glm::convertLinearToSRGB(linear) * 255.0F));
  return bytes.x << 16U | bytes.y << 8U | bytes.z;
}

inline Vec3 linear_of(Colour colour) {
  const Vec3 channels(colour >> 16U & 0xFFU, colour >> 8U & 0xFFU, colour & 0xFFU);
  return glm::min(glm::convertSRGBToLinear(channels / 255.0F), 1.0F);
}

}  // namespace traceur::io
