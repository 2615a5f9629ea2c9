// Tests several capsules against the level in one pass, to tell which exact casts can be left out.
#pragma once

#include <array>

#include "traceur/collision/surroundings.hpp"

namespace traceur {

struct CapsuleBatch {
  /// One bit for each capsule that a triangle may touch, once moved by `offset`. A cast that stays within any of the
  /// others would find nothing.
  unsigned near_level(Surroundings& level, Vec3 offset) const;

  std::array<Capsule, 8> capsules;
};

}  // namespace traceur
