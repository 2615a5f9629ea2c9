// Boils numbers down to 64 bits, to tell whether what a cache was made from has changed.
#pragma once

#include <bit>
#include <cstdint>

#include "traceur/core/math.hpp"
#include "traceur/core/random.hpp"

namespace traceur {

struct Digest {
  std::uint64_t value = 0;

  Digest& bits(std::uint64_t more) {
    value = Random(value ^ more).next();
    return *this;
  }
  Digest& pair(float first, float second) {
    return bits(std::uint64_t{std::bit_cast<std::uint32_t>(first)} << 32U | std::bit_cast<std::uint32_t>(second));
  }
  Digest& vector(Vec3 v) { return pair(v.x, v.y).pair(v.z, 0); }
  Digest& point(Point p) {
    for (int axis = 0; axis < 3; ++axis) bits(std::bit_cast<std::uint64_t>(p[axis]));
    return *this;
  }
};

}  // namespace traceur
