// Guesses from a level's shape that it is in other units, or has another axis up.
#include <fmt/format.h>

#include <algorithm>

#include "io/level_nodes.hpp"

namespace traceur::io {
namespace {

// Metres. A level in centimetres is larger than this, and has no wall that a person could climb.
constexpr double large_level = 300;
constexpr double tall_wall = 50;
constexpr double tall_detail = 3;
// With no walls to go by, only a size that no level has will tell.
constexpr double vast_level = 20000;

// The height of the upright triangle in the middle, by area and by count. Both are 0 if there is none.
std::pair<double, double> typical_walls(const Mesh& mesh, int up) {
  std::vector<std::pair<double, double>> walls;
  double half_area = 0;
  for (const auto& [i, j, k] : mesh.triangles) {
    const Point a = mesh.vertices[i];
    const Point b = mesh.vertices[j];
    const Point c = mesh.vertices[k];
    const Point normal = glm::cross(b - a, c - a);
    if (std::abs(normal[up]) >= 0.2 * glm::length(normal)) continue;
    walls.emplace_back(std::max({a[up], b[up], c[up]}) - std::min({a[up], b[up], c[up]}), glm::length(normal));
    half_area += glm::length(normal) / 2;
  }
  std::ranges::sort(walls);
  for (const auto& [height, area] : walls) {
    half_area -= area;
    if (half_area <= 0) return {height, walls[walls.size() / 2].first};
  }
  return {0, 0};
}

// A level is mostly floor, and is lower than it is long.
bool lies_on_its_side(const Mesh& mesh, Point size) {
  Point facing(0.0);
  for (const auto& [a, b, c] : mesh.triangles) {
    facing += glm::abs(glm::cross(mesh.vertices[b] - mesh.vertices[a], mesh.vertices[c] - mesh.vertices[a]));
  }
  return facing.z > 1.25 * facing.y && size.z < 0.6 * size.y;
}

}  // namespace

void warn_of_units(const LevelFile& source, Level& level) {
  const Box bounds = bounds_of(level.mesh);
  const Point size = bounds.high - bounds.low;
  const double across = std::max({size.x, size.y, size.z});
  const bool on_side = lies_on_its_side(level.mesh, size);
  if (on_side) {
    level.warnings.push_back(fmt::format(
        R"(it is {0:.4g} m high and {1:.4g} m deep, and most of it faces along Z, so it may have {2} up; if so, set )"
        R"(up = "{3}" (--up {3}))",
        size.y, size.z, source.up == UpAxis::y ? 'Z' : 'Y', source.up == UpAxis::y ? 'z' : 'y'));
  }
  if (across > large_level) {
    const auto [wall, detail] = typical_walls(level.mesh, on_side ? 2 : 1);
    if (wall > 0 ? wall < tall_wall || detail < tall_detail : across < vast_level) return;
    level.warnings.push_back(
        fmt::format("it is {0:.0f} m across, so it may be in centimetres; if so, set scale = {1:g} (--scale {1:g})",
                    across, source.scale / 100));
  } else if (across < 1) {
    level.warnings.push_back(fmt::format(
        "it is only {0:.2g} m across, so its metres may have been taken for centimetres; if so, set scale = {1:g} "
        "(--scale {1:g})",
        across, source.scale * 100));
  }
}

}  // namespace traceur::io
