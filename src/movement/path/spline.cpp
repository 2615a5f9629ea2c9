#include "movement/path/spline.hpp"

#include <algorithm>

namespace traceur {
namespace {

// Metres between samples, at most.
constexpr double sample_spacing = 0.05;
// The cosine of the sharpest turn that is part of a curve. Six points make a round tower, and four a square one.
constexpr double sharpest_curve = 0.49;
// Metres. With handles this short, the way to a right-angled corner strays under 4 cm from the straight line.
constexpr double corner_handle = 0.12;

// The Bezier handle at a point between two others. A long straight sets its direction and a short bend its length, so
// neither makes the other bulge.
Point handle_between(Point before, Point point, Point after) {
  const Point in = point - before;
  const Point out = after - point;
  const double length = std::min(glm::length(in), glm::length(out)) / 3;
  if (glm::dot(glm::normalize(in), glm::normalize(out)) >= sharpest_curve) return glm::normalize(in + out) * length;
  const Point across = glm::normalize(in) + glm::normalize(out);
  return across * (std::min(length, corner_handle) / std::max(glm::length(across), 1e-6));
}

// At an end, the curve goes on bending as it does at the next point, unless that is a corner.
Point end_handle(Point chord, Point next_handle) {
  const Point along = glm::normalize(chord);
  if (glm::length(next_handle) <= 1.001 * corner_handle) return chord / 3.0;
  return along * (2 * glm::dot(along, next_handle)) - next_handle;
}

}  // namespace

Spline::Spline(std::span<const Point> points) : samples_{points.front()}, distances_{0} {
  const std::size_t last = points.size() - 1;
  std::vector<Point> handles(points.size(), Point(0.0));
  for (std::size_t i = 1; i < last; ++i) handles[i] = handle_between(points[i - 1], points[i], points[i + 1]);
  handles[0] = end_handle(points[1] - points[0], handles[1]);
  handles[last] = end_handle(points[last] - points[last - 1], handles[last - 1]);

  double length = 0;
  for (std::size_t i = 0; i < last; ++i) {
    const Point chord = points[i + 1] - points[i];
    const int count = 1 + static_cast<int>(1.5 * glm::length(chord) / sample_spacing);
    for (int k = 1; k <= count; ++k) {
      const double t = static_cast<double>(k) / count;
      const Point sample =
          points[i] + chord * (t * t * (3 - 2 * t)) + (handles[i] * (1 - t) - handles[i + 1] * t) * (3 * t * (1 - t));
      const double further = length + glm::distance(sample, samples_.back());
      if (static_cast<float>(further) == distances_.back()) continue;
      length = further;
      samples_.push_back(sample);
      distances_.push_back(static_cast<float>(length));
    }
  }
}

Point Spline::at(float distance) const {
  const auto after = static_cast<std::size_t>(std::upper_bound(distances_.begin() + 1, distances_.end() - 1, distance) -
                                              distances_.begin());
  const Point step = samples_[after] - samples_[after - 1];
  return samples_[after - 1] + glm::normalize(step) * static_cast<double>(distance - distances_[after - 1]);
}

}  // namespace traceur
