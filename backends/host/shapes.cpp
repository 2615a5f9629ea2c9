#include "host/shapes.hpp"

#include <algorithm>

namespace traceur {
namespace {

constexpr int least_sides = 8;
// Enough for a radius of 130 m. A larger ball is less exact, and has 65,000 facets as it is.
constexpr int most_sides = 256;
// Each round cuts the shortfall to about a quarter.
constexpr int most_rounds = 12;
constexpr std::size_t most_points = 4096;

struct Ring {
  double radius;
  double y;
};

float degrees_of(int part, int whole) { return 360.0F * static_cast<float>(part) / static_cast<float>(whole); }

// A multiple of four, so that the solid reaches its full size along each axis. A ball falls short in two directions.
int sides_for(double radius, double tolerance) {
  int sides = least_sides;
  while (sides < most_sides && radius * (1 - cos_degrees(degrees_of(1, 2 * sides))) > tolerance / 2) sides += 4;
  return sides;
}

// `rings` go from the bottom up.
Facets turned(std::span<const Ring> rings, int sides) {
  const auto corner = [sides](const Ring& ring, int side) {
    const Vec3 out = direction_of_yaw(degrees_of(side % sides, sides));
    return Point(out.x * ring.radius, ring.y, out.z * ring.radius);
  };
  Facets facets;
  for (std::size_t i = 0; i + 1 < rings.size(); ++i) {
    const Ring& low = rings[i];
    const Ring& high = rings[i + 1];
    for (int side = 0; side < sides; ++side) {
      if (low.radius > 0) facets.push_back({corner(low, side), corner(low, side + 1), corner(high, side + 1)});
      if (high.radius > 0) facets.push_back({corner(low, side), corner(high, side + 1), corner(high, side)});
    }
  }
  return facets;
}

// Zero for a face without area.
Point normal_of(std::span<const std::uint32_t> face, std::span<const Point> points) {
  Point sum(0.0);
  for (std::size_t i = 2; i < face.size(); ++i) {
    sum += glm::cross(points[face[i - 1]] - points[face[0]], points[face[i]] - points[face[0]]);
  }
  const double length = glm::length(sum);
  return length > 1e-12 ? sum / length : Point(0.0);
}

}  // namespace

Facets box_facets(Point half_size) {
  Facets facets;
  for (int axis = 0; axis < 3; ++axis) {
    for (const double side : {-1.0, 1.0}) {
      const auto corner = [&](double u, double v) {
        Point unit;
        unit[axis] = side;
        unit[(axis + 1) % 3] = u * side;
        unit[(axis + 2) % 3] = v;
        return unit * half_size;
      };
      facets.push_back({corner(-1, -1), corner(1, -1), corner(1, 1)});
      facets.push_back({corner(-1, -1), corner(1, 1), corner(-1, 1)});
    }
  }
  return facets;
}

Facets capsule_facets(double radius, double half_height, double tolerance) {
  const int sides = sides_for(radius, tolerance);
  const int quarter = sides / 4;
  std::vector<Ring> rings;
  for (int step = 0; step <= quarter; ++step) {
    const float angle = degrees_of(step, sides);
    rings.push_back({step == 0 ? 0 : radius * sin_degrees(angle), -half_height - radius * cos_degrees(angle)});
  }
  for (int step = half_height > 0 ? quarter : quarter - 1; step >= 0; --step) {
    rings.push_back({rings[step].radius, -rings[step].y});
  }
  return turned(rings, sides);
}

Facets cone_facets(double bottom, double bottom_radius, double top, double top_radius, double tolerance) {
  const std::array<Ring, 4> rings{{{0, bottom}, {bottom_radius, bottom}, {top_radius, top}, {0, top}}};
  return turned(rings, sides_for(std::max(bottom_radius, top_radius), tolerance));
}

Facets quartered(Facets facets, int times) {
  if (times == 0) return facets;
  Facets smaller;
  for (const auto& [a, b, c] : facets) {
    const Point ab = (a + b) * 0.5;
    const Point bc = (b + c) * 0.5;
    const Point ca = (c + a) * 0.5;
    smaller.insert(smaller.end(), {Facet{a, ab, ca}, Facet{ab, b, bc}, Facet{ca, bc, c}, Facet{ab, bc, ca}});
  }
  return quartered(std::move(smaller), times - 1);
}

std::vector<Point> surface_points(std::vector<Point> points, const Support& support, HullBuilder hull) {
  const auto add = [&points](Point point) {
    if (std::ranges::find(points, point) == points.end()) points.push_back(point);
  };
  if (points.empty()) {
    for (int i = 0; i < 27; ++i) {
      const Point direction(i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1);
      if (direction != Point(0.0)) add(support(glm::normalize(direction)));
    }
  }
  for (int round = 0; round < most_rounds && points.size() < most_points; ++round) {
    const std::size_t before = points.size();
    for (const std::vector<std::uint32_t>& face : hull(points)) {
      const Point normal = normal_of(face, points);
      if (normal == Point(0.0)) continue;
      const Point furthest = support(normal);
      if (glm::dot(furthest - points[face[0]], normal) > facet_tolerance) add(furthest);
    }
    if (points.size() == before) break;
  }
  return points;
}

std::vector<Point> with_faces_moved_out(std::span<const Point> points, double margin, HullBuilder hull) {
  std::vector<Point> moved;
  for (const std::vector<std::uint32_t>& face : hull(points)) {
    const Point normal = normal_of(face, points);
    if (normal == Point(0.0)) continue;
    for (const std::uint32_t corner : face) moved.push_back(points[corner] + normal * margin);
  }
  return moved;
}

Facets hull_facets(std::span<const Point> points, HullBuilder hull) {
  Facets facets;
  for (const std::vector<std::uint32_t>& face : hull(points)) {
    for (std::size_t i = 2; i < face.size(); ++i) {
      facets.push_back({points[face[0]], points[face[i - 1]], points[face[i]]});
    }
  }
  return facets;
}

}  // namespace traceur
