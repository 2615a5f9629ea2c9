#include "support/shapes.hpp"

#include <algorithm>

namespace traceur::testing {
namespace {

double point_to_segment(Point p, Point a, Point b) {
  const double squared = glm::dot(b - a, b - a);
  return glm::distance(p, a + (b - a) * (squared > 0 ? glm::clamp(glm::dot(p - a, b - a) / squared, 0.0, 1.0) : 0.0));
}

double point_to_triangle(Point p, Point a, Point b, Point c, Point normal) {
  const auto inside = [&](Point from, Point to) { return glm::dot(glm::cross(to - from, p - from), normal) >= 0; };
  if (inside(a, b) && inside(b, c) && inside(c, a)) return std::abs(glm::dot(p - a, normal));
  return std::min({point_to_segment(p, a, b), point_to_segment(p, b, c), point_to_segment(p, c, a)});
}

Point tilted(Point p, double degrees) {
  const double sine = sin_degrees(static_cast<float>(degrees));
  const double cosine = cos_degrees(static_cast<float>(degrees));
  return {p.x, cosine * p.y + sine * p.z, cosine * p.z - sine * p.y};
}

}  // namespace

Mesh operator+(Mesh first, const Mesh& second) {
  for (std::size_t i = 0; i < second.triangles.size(); ++i) {
    const auto& [a, b, c] = second.triangles[i];
    first.add_triangle(second.vertices[a], second.vertices[b], second.vertices[c], second.surfaces[i]);
  }
  return first;
}

Mesh box(double z0, double z1, double y0, double y1, double x0, double x1, SurfaceTag surface) {
  Mesh mesh;
  mesh.add_box({{x0, y0, z0}, {x1, y1, z1}}, surface);
  return mesh;
}

Mesh floor_slab(double z0, double z1) { return box(z0, z1, -0.5, 0); }

Mesh sheet(Point a, Point b, Point c, Point d) {
  Mesh mesh;
  mesh.add_quad(a, b, c, d);
  return mesh;
}

Mesh strip(const std::vector<glm::dvec2>& outline, double x0, double x1) {
  Mesh mesh;
  for (std::size_t i = 1; i < outline.size(); ++i) {
    const glm::dvec2 from = outline[i - 1];
    const glm::dvec2 to = outline[i];
    mesh.add_quad({x0, from.y, from.x}, {x0, to.y, to.x}, {x1, to.y, to.x}, {x1, from.y, from.x});
  }
  return mesh;
}

Mesh stairs(int steps, double rise, double tread, double x0, double x1) {
  Mesh mesh;
  for (int i = 0; i < steps; ++i) mesh = std::move(mesh) + box(i * tread, far, i * rise, (i + 1) * rise, x0, x1);
  return mesh;
}

Mesh ramp(double degrees, double length) {
  const Point top = tilted({0, 0, length}, degrees);
  return strip({{0, 0}, {top.z, top.y}});
}

Mesh pipe(double z, double y, double radius) {
  std::vector<glm::dvec2> outline;
  for (int degrees = 0; degrees <= 360; degrees += 20) {
    const Point spoke = tilted({0, radius, 0}, degrees);
    outline.emplace_back(z + spoke.z, y + spoke.y);
  }
  return strip(outline);
}

Mesh moved(Mesh mesh, float yaw, Point shift) {
  const Point forward = glm::normalize(Point(direction_of_yaw(yaw)));
  for (Point& p : mesh.vertices)
    p = Point(forward.z * p.x + forward.x * p.z, p.y, forward.z * p.z - forward.x * p.x) + shift;
  return mesh;
}

Mesh clutter(Random& random, int pieces) {
  Mesh mesh = box(-8, 8, -0.5, 0, -8, 8);
  const auto between = [&](float low, float high) { return static_cast<double>(random.between(low, high)); };
  for (int i = 0; i < pieces; ++i) {
    const double depth = between(0.02F, 2.5F);
    const double half_width = between(0.05F, 2);
    const double height = between(0.1F, 2.7F);
    const double base = random.chance(0.2F) ? between(0.6F, 2) : 0;
    Mesh piece = box(0, depth, base, base + height, -half_width, half_width);
    if (random.chance(0.15F)) piece = strip({{0, 0}, {depth, height}}, -half_width, half_width);
    if (random.chance(0.1F)) piece.triangles.resize(piece.triangles.size() / 2);
    const double tilt = random.chance(0.3F) ? between(-50, 50) : 0;
    for (Point& vertex : piece.vertices) vertex = tilted(vertex, tilt);
    const float yaw = random.between(0, 360);
    const double x = between(-7, 7);
    mesh = std::move(mesh) + moved(piece, yaw, {x, 0, between(-7, 7)});
  }
  return mesh;
}

double reference_distance(const Mesh& mesh, Point a, Point b, double limit) {
  double nearest = limit;
  for (const auto& [i, j, k] : mesh.triangles) {
    const Point p = mesh.vertices[i];
    const Point q = mesh.vertices[j];
    const Point r = mesh.vertices[k];
    const Point apart =
        glm::max(glm::min(glm::min(p, q), r) - glm::max(a, b), glm::min(a, b) - glm::max(glm::max(p, q), r));
    if (std::max({apart.x, apart.y, apart.z}) >= nearest) continue;
    const Point across = glm::cross(q - p, r - p);
    if (glm::length(across) < 1e-12) continue;
    const Point normal = glm::normalize(across);
    const double from = glm::dot(a - p, normal);
    const double to = glm::dot(b - p, normal);
    if (std::min(from, to) >= nearest || std::max(from, to) <= -nearest) continue;
    const auto at = [&](double t) { return point_to_triangle(glm::mix(a, b, t), p, q, r, normal); };
    if (at(0.5) - glm::distance(a, b) / 2 >= nearest) continue;
    // The distance is convex along the segment, so thirds close in on its least value.
    double low = 0;
    double high = 1;
    for (int round = 0; round < 36; ++round) {
      const double third = (high - low) / 3;
      if (at(low + third) < at(high - third)) {
        high -= third;
      } else {
        low += third;
      }
    }
    nearest = std::min(nearest, at(low));
  }
  return nearest;
}

}  // namespace traceur::testing
