// Clips a motion against several surfaces at once. Planes is a plain value, and may go to any thread.
#pragma once

#include "traceur/core/inline_list.hpp"
#include "traceur/core/math.hpp"

namespace traceur {

/// The surfaces that a shape has met during one move, as unit normals.
class Planes {
 public:
  void add(Vec3 normal) { normals_.push_back(normal); }
  bool empty() const { return normals_.empty(); }
  /// Whether two of them all but face each other, so that to part from one is to enter the other.
  bool pinch() const;

  /// The nearest vector to `wanted` that enters none of the planes. It is never longer than `wanted`.
  Vec3 clip(Vec3 wanted) const;
  /// clip(), turned very slightly away from the planes, so that rounding does not meet them again.
  Vec3 slide(Vec3 wanted) const;

 private:
  InlineList<Vec3, 12> normals_;
};

}  // namespace traceur
