// Every draw changes a generator, so each thread needs its own.
#pragma once

#include <cstdint>

#include "traceur/core/compiler.hpp"

namespace traceur {

/// Seeded random numbers (the SplitMix64 generator): plain data, and the same sequence on every platform.
class Random {
 public:
  explicit Random(std::uint64_t seed = 1) : state_(seed) {}

  std::uint64_t next() {
    state_ += 0x9E3779B97F4A7C15U;
    std::uint64_t mixed = (state_ ^ (state_ >> 30U)) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ (mixed >> 27U)) * 0x94D049BB133111EBU;
    return mixed ^ (mixed >> 31U);
  }
  /// Evenly spread from `low` to `high`.
  TRACEUR_INLINE float between(float low, float high) {
    return low + (high - low) * (static_cast<float>(next() >> 40U) * 0x1p-24F);
  }
  /// From 0 to `count` - 1.
  std::uint32_t below(std::uint32_t count) { return static_cast<std::uint32_t>(((next() >> 32U) * count) >> 32U); }
  bool chance(float probability) { return between(0.0F, 1.0F) < probability; }

 private:
  std::uint64_t state_;
};

}  // namespace traceur
