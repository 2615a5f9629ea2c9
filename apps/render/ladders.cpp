#include "render/ladders.hpp"

#include <algorithm>

namespace traceur::render {
namespace {

// Metres: from the middle to each rail, out from the wall, and the thickness of a rail and of a rung.
constexpr double half_width = 0.27;
constexpr double depth = 0.06;
constexpr double thickness = 0.03;

// The solid with a corner at `corner`, and these three edges from it.
void add_block(Point corner, Point x, Point y, Point z, SurfaceTag surface, Mesh& mesh) {
  const std::size_t first = mesh.vertices.size();
  mesh.add_box({Point(0.0), Point(1.0)}, surface);
  for (Point& vertex : std::span(mesh.vertices).subspan(first)) {
    vertex = corner + x * vertex.x + y * vertex.y + z * vertex.z;
  }
}

void add_ladder(const PathDef& ladder, SurfaceTag surface, Mesh& mesh) {
  const Point out(-glm::normalize(on_ground(ladder.facing)));
  const Point down(0, -1, 0);
  const Point across = glm::cross(down, out);
  for (const Point rung : rungs_of(ladder)) {
    add_block(rung - across * half_width, across * (2 * half_width), down * thickness, out * (0.85 * depth), surface,
              mesh);
  }
  for (std::size_t i = 1; i < ladder.points.size(); ++i) {
    for (const double side : {-half_width - thickness, half_width}) {
      add_block(ladder.points[i] + across * side, across * thickness, ladder.points[i - 1] - ladder.points[i],
                out * depth, surface, mesh);
    }
  }
}

}  // namespace

Mesh scenery_of(std::span<const Level> levels, const Scenario& scenario, bool with_paths) {
  Mesh mesh = drawn_mesh(levels);
  const auto surface = static_cast<SurfaceTag>(mesh.surfaces.empty() ? 1 : std::ranges::max(mesh.surfaces) + 1);
  const auto add = [&](std::span<const PathDef> paths) {
    for (const PathDef& path : paths) {
      if (!path.body && style_of(scenario, path.kind) == PathStyle::ladder) add_ladder(path, surface, mesh);
    }
  };
  if (with_paths) add(scenario.paths);
  for (const Level& level : levels) add(level.paths);
  return mesh;
}

Mesh scenery_of_body(std::span<const Level> levels, std::size_t body, const Scenario& scenario) {
  Mesh mesh = levels[body].drawn();
  const auto surface = static_cast<SurfaceTag>(mesh.surfaces.empty() ? 1 : std::ranges::max(mesh.surfaces) + 1);
  for (const PathDef& path : scenario.paths) {
    if (path.body && path.body.index == body && style_of(scenario, path.kind) == PathStyle::ladder)
      add_ladder(path, surface, mesh);
  }
  return mesh;
}

}  // namespace traceur::render
