// A 64-bit hash, for cache invalidation. It is the same on every platform.
#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include "traceur/core/math.hpp"
#include "traceur/core/random.hpp"

namespace traceur {

struct Hash64 {
  std::uint64_t value = 0;

  Hash64& bits(std::uint64_t more) {
    value = Random(value ^ more).next();
    return *this;
  }
  Hash64& pair(float first, float second) {
    return bits(std::uint64_t{std::bit_cast<std::uint32_t>(first)} << 32U | std::bit_cast<std::uint32_t>(second));
  }
  Hash64& vector(Vec3 v) { return pair(v.x, v.y).pair(v.z, 0); }
  Hash64& text(std::string_view letters) {
    // FNV-1a's prime.
    for (const char letter : letters) value = (value ^ static_cast<std::uint8_t>(letter)) * 0x100000001B3;
    return bits(letters.size());
  }
  Hash64& point(Point p) {
    for (int axis = 0; axis < 3; ++axis) bits(std::bit_cast<std::uint64_t>(p[axis]));
    return *this;
  }
};

}  // namespace traceur
