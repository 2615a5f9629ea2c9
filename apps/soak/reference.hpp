// A second opinion on where the level is: doubles, a plain grid, and none of the library's collision code.
#pragma once

#include <vector>

#include "traceur/backends/mesh_scene.hpp"

namespace traceur::soak {

class Reference {
 public:
  explicit Reference(const Mesh& mesh);

  /// Metres from the segment `a` `b` to the mesh, or `limit` if that is less.
  double distance(Point a, Point b, double limit) const;
  const Box& bounds() const { return bounds_; }

  /// Triangles that are joined at their corners.
  struct Shape {
    std::vector<std::array<Point, 3>> triangles;
    Box bounds;

    /// Whether it is closed, faces outward and has `point` inside.
    bool encloses(Point point) const;
    bool meets(Point a, Point b) const;
  };
  std::span<const Shape> shapes() const { return shapes_; }

 private:
  struct Triangle {
    std::array<Point, 3> corners;
    Point normal;
  };
  /// The columns that a box covers, both ends included.
  struct Columns {
    glm::ivec2 low;
    glm::ivec2 high;
  };
  Columns columns_of(const Box& box) const;

  std::vector<Triangle> triangles_;
  /// One for each triangle.
  std::vector<Box> boxes_;
  Box bounds_;
  std::vector<Shape> shapes_;
  /// Upright columns, this many metres square, each with the triangles whose boxes reach it.
  double width_ = 0;
  glm::ivec2 size_{1};
  std::vector<std::vector<std::uint32_t>> columns_;
};

}  // namespace traceur::soak
