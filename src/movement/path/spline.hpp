// A smooth curve through points, measured by its own length.
#pragma once

#include <span>
#include <vector>

#include "traceur/core/math.hpp"

namespace traceur {

class Spline {
 public:
  /// There must be two points or more, and no two neighbours alike.
  explicit Spline(std::span<const Point> points);

  /// Metres.
  float length() const { return distances_.back(); }
  /// Beyond either end it runs straight on.
  Point at(float distance) const;

 private:
  /// Close enough together to be joined by straight lines.
  std::vector<Point> samples_;
  std::vector<float> distances_;
};

}  // namespace traceur
