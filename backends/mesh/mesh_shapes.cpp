#include "traceur/backends/mesh_shapes.hpp"

#include <algorithm>

#include "convex_hull.hpp"
#include "traceur/core/setting.hpp"

namespace traceur {
namespace {

// Metres. A smaller length leaves triangles with no area, and a larger one is a mistake.
Result<> check_length(std::string_view name, float length) { return check_range(name, length, 0.001F, 1e5F, "m"); }

Mesh mesh_of(const Facets& facets) {
  Mesh mesh;
  for (const auto& [a, b, c] : facets) mesh.add_triangle(a, b, c);
  return mesh;
}

Result<> check_field(const HeightField& field) {
  const std::size_t count = field.heights.size();
  if (field.columns < 2 || count / field.columns < 2 || count % field.columns != 0) {
    return fail("a height field needs two or more whole rows, of two or more heights");
  }
  if (2 * count > MeshScene::max_triangles_per_body) {
    return fail("a height field may have " + std::to_string(MeshScene::max_triangles_per_body / 2) + " heights");
  }
  return check_length("spacing", field.spacing.x).and_then([&] { return check_length("spacing", field.spacing.y); });
}

}  // namespace

Result<Mesh> box_mesh(Vec3 size) {
  for (const float side : {size.x, size.y, size.z}) {
    if (const Result<> checked = check_length("a box's side", side); !checked) return fail(checked.error().message);
  }
  return mesh_of(box_facets(0.5 * Point(size)));
}

Result<Mesh> sphere_mesh(float radius) {
  return check_length("radius", radius).map([&] { return mesh_of(capsule_facets(radius, 0)); });
}

Result<Mesh> capsule_mesh(float radius, float height) {
  return check_length("radius", radius)
      .and_then([&] { return check_range("height", height, 2 * radius, 2e5F, "m"); })
      .map([&] { return mesh_of(capsule_facets(radius, 0.5 * height - radius)); });
}

Result<Mesh> cylinder_mesh(float radius, float height) {
  return check_length("radius", radius).and_then([&] { return check_length("height", height); }).map([&] {
    return mesh_of(cone_facets(-0.5 * height, radius, 0.5 * height, radius));
  });
}

Result<Mesh> hull_mesh(std::span<const Point> points) {
  if (points.size() > max_hull_points) return fail("a hull may have " + std::to_string(max_hull_points) + " points");
  if (!std::ranges::all_of(points, [](Point point) { return glm::length(point) <= 2 * MeshScene::max_coordinate; })) {
    return fail("a hull's points must be finite, and within 10,000 km of the origin");
  }
  const Facets facets = hull_facets(points, convex_hull);
  if (facets.empty()) return fail("a hull needs four points that are not in one plane");
  return mesh_of(facets);
}

Result<Mesh> height_field_mesh(const HeightField& field) {
  if (const Result<> checked = check_field(field); !checked) return fail(checked.error().message);
  const auto columns = static_cast<std::uint32_t>(field.columns);
  const auto rows = static_cast<std::uint32_t>(field.heights.size() / columns);
  Mesh mesh;
  const auto add_unless_hole = [&](std::array<std::uint32_t, 3> corners) {
    if (std::ranges::none_of(corners, [&](std::uint32_t i) { return std::isnan(field.heights[i]); })) {
      mesh.triangles.push_back(corners);
    }
  };
  for (std::uint32_t row = 0, at = 0; row < rows; ++row) {
    for (std::uint32_t column = 0; column < columns; ++column, ++at) {
      mesh.vertices.emplace_back((column - 0.5 * (columns - 1)) * field.spacing.x, field.heights[at],
                                 (row - 0.5 * (rows - 1)) * field.spacing.y);
      if (row + 1 == rows || column + 1 == columns) continue;
      add_unless_hole({at, at + columns, at + 1});
      add_unless_hole({at + 1, at + columns, at + columns + 1});
    }
  }
  return mesh;
}

}  // namespace traceur
