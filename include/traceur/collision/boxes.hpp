// Boxes in other frames, and boxes along a segment: what a Scene needs to find its candidates. Metres. Any thread may
// call these functions.
#pragma once

#include <algorithm>

#include "traceur/collision/scene.hpp"

namespace traceur {

TRACEUR_INLINE glm::dmat3 matrix_of(const BodyPlacement& placement) {
  return glm::mat3_cast(glm::normalize(glm::dquat(placement.rotation)));
}

TRACEUR_INLINE Box widened(const Box& box, double margin) { return {box.low - margin, box.high + margin}; }

/// Round `box` once it has been turned and then shifted.
TRACEUR_INLINE Box placed(const Box& box, const glm::dmat3& rotation, Point shift) {
  const Point centre = rotation * ((box.low + box.high) * 0.5) + shift;
  const glm::dmat3 spread(glm::abs(rotation[0]), glm::abs(rotation[1]), glm::abs(rotation[2]));
  const Point reach = spread * ((box.high - box.low) * 0.5);
  return {centre - reach, centre + reach};
}

/// Round `box` once that has been undone.
TRACEUR_INLINE Box unplaced(const Box& box, const glm::dmat3& rotation, Point shift) {
  return placed({box.low - shift, box.high - shift}, glm::transpose(rotation), Point(0.0));
}

/// A segment with a thickness, ready to be tested against many boxes.
class Segment {
 public:
  TRACEUR_INLINE Segment(Point from, Point to, double margin) : below_(from - margin), above_(from + margin) {
    // Metres. Less than this along an axis counts as this, so that nothing is divided by zero.
    constexpr double least = 1e-30;
    for (int axis = 0; axis < 3; ++axis) {
      const double along = to[axis] - from[axis];
      inverse_[axis] = 1 / (std::abs(along) < least ? least : along);
    }
  }

  struct Shares {
    double enters;
    double leaves;
  };

  /// The part of it that is in `box`, from 0 to 1. With none, it leaves before it enters.
  TRACEUR_INLINE Shares within(const Box& box) const {
    const Point one = (box.low - above_) * inverse_;
    const Point other = (box.high - below_) * inverse_;
    const Point first = glm::min(one, other);
    const Point last = glm::max(one, other);
    return {std::max(std::max(first.x, first.y), std::max(first.z, 0.0)),
            std::min(std::min(last.x, last.y), std::min(last.z, 1.0))};
  }

  /// The share of it that comes before `box`; infinity if it misses.
  TRACEUR_INLINE double entry(const Box& box) const {
    const auto [enters, leaves] = within(box);
    return enters <= leaves ? enters : HUGE_VAL;
  }

 private:
  Point below_;
  Point above_;
  Point inverse_{0.0};
};

}  // namespace traceur
