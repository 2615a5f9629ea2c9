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
  /// True if none of the level lies under `place`, which is on a surface.
  bool is_lowest(Point place) const;

 private:
  /// Of a tree of boxes, each followed by those inside it.
  struct Node {
    Group group;
    /// The index of the next node that is not inside this one.
    std::size_t after = 0;
  };
  void find_creases();
  void divide(std::size_t first, std::size_t count, bool grouped);

  std::vector<Triangle> triangles_;
  std::vector<Group> groups_;
  std::vector<Node> nodes_;
};

}  // namespace traceur::render
