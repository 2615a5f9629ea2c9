// A level, made ready to draw and to cut.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "traceur/backends/mesh_scene.hpp"

namespace traceur::render {

/// The triangles that have an area, in groups of near neighbours.
class LevelGeometry {
 public:
  struct Triangle {
    std::array<Point, 3> corners;
    /// Equal for corners at one place, in whichever triangle.
    std::array<std::uint32_t, 3> places{};
    Vec3 normal{0.0F};
    SurfaceTag surface = 0;
    /// For each corner, whether the surface bends sharply at the edge opposite to it.
    std::array<bool, 3> creases{};
  };
  struct Group {
    Box bounds;
    std::size_t first = 0;
    std::size_t count = 0;
  };

  LevelGeometry() = default;
  explicit LevelGeometry(const Mesh& mesh);

  const std::vector<Triangle>& triangles() const { return triangles_; }
  const std::vector<Group>& groups() const { return groups_; }

  /// The point of the level on the line from `from` to `to` that is nearest to `from`.
  std::optional<Point> first_hit(Point from, Point to) const;

 private:
  void find_creases();
  void group(std::size_t first, std::size_t count);

  std::vector<Triangle> triangles_;
  std::vector<Group> groups_;
};

}  // namespace traceur::render
