#include "render/level_geometry.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <tuple>

namespace traceur::render {
namespace {

using Triangle = LevelGeometry::Triangle;

/// Small enough to cull well, and large enough that the draw calls cost nothing.
constexpr std::size_t group_size = 512;
constexpr std::size_t leaf_size = 16;
/// Of the angle between two faces, about 25 degrees. Anything flatter is part of a curve.
constexpr float crease_cosine = 0.9F;
/// Metres. Files repeat a vertex for each normal and each object, sometimes rounded differently.
constexpr double weld_size = 1e-4;

std::vector<std::uint32_t> welded(const std::vector<Point>& vertices) {
  std::vector<std::tuple<double, double, double, std::uint32_t>> sorted;
  for (const Point& vertex : vertices) {
    const Point cell = glm::round(vertex / weld_size);
    sorted.emplace_back(cell.x, cell.y, cell.z, static_cast<std::uint32_t>(sorted.size()));
  }
  std::ranges::sort(sorted);
  std::vector<std::uint32_t> places(vertices.size());
  std::optional<Point> last;
  std::uint32_t place = 0;
  for (const auto& [x, y, z, index] : sorted) {
    if (last != Point(x, y, z)) ++place;
    last = Point(x, y, z);
    places[index] = place;
  }
  return places;
}

Box bounds_of(std::span<const Triangle> triangles) {
  Box box{triangles[0].corners[0], triangles[0].corners[0]};
  for (const Triangle& triangle : triangles) {
    for (const Point& corner : triangle.corners) box = {glm::min(box.low, corner), glm::max(box.high, corner)};
  }
  return box;
}

// As a part of `line`.
std::optional<double> crossing(const Triangle& triangle, Point from, Point line) {
  const Point a = triangle.corners[0] - from;
  const Point b = triangle.corners[1] - from;
  const Point c = triangle.corners[2] - from;
  const Point sides(glm::dot(line, glm::cross(a, b)), glm::dot(line, glm::cross(b, c)),
                    glm::dot(line, glm::cross(c, a)));
  const double sum = sides.x + sides.y + sides.z;
  if (sum == 0 || glm::any(glm::lessThan(sides * sum, Point(0.0)))) return {};
  return glm::dot(a, glm::cross(b, c)) / sum;
}

}  // namespace

LevelGeometry::LevelGeometry(const Mesh& mesh) {
  const std::vector<std::uint32_t> places = welded(mesh.vertices);
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    const auto [a, b, c] = mesh.triangles[i];
    const Point area = glm::cross(mesh.vertices[b] - mesh.vertices[a], mesh.vertices[c] - mesh.vertices[a]);
    if (!(glm::length(area) > weld_size * weld_size)) continue;
    triangles_.push_back({.corners = {mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]},
                          .places = {places[a], places[b], places[c]},
                          .normal = Vec3(glm::normalize(area)),
                          .surface = i < mesh.surfaces.size() ? mesh.surfaces[i] : SurfaceTag{0}});
  }
  find_creases();
  if (!triangles_.empty()) divide(0, triangles_.size(), false);
}

void LevelGeometry::find_creases() {
  struct Edge {
    std::pair<std::uint32_t, std::uint32_t> ends;
    Triangle* triangle;
    std::size_t opposite;
  };
  std::vector<Edge> edges;
  for (Triangle& triangle : triangles_) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
      edges.push_back(
          {std::minmax(triangle.places[(corner + 1) % 3], triangle.places[(corner + 2) % 3]), &triangle, corner});
    }
  }
  std::ranges::stable_sort(edges, {}, &Edge::ends);
  for (auto first = edges.begin(); first != edges.end();) {
    const auto last = std::find_if(first, edges.end(), [&](const Edge& edge) { return edge.ends != first->ends; });
    const bool bends = std::any_of(first, last, [&](const Edge& edge) {
      return std::abs(glm::dot(edge.triangle->normal, first->triangle->normal)) < crease_cosine;
    });
    for (; first != last; ++first) first->triangle->creases[first->opposite] = bends;
  }
}

void LevelGeometry::divide(std::size_t first, std::size_t count, bool grouped) {
  const std::span part = std::span(triangles_).subspan(first, count);
  const Group group{bounds_of(part), first, count};
  if (!grouped && count <= group_size) groups_.push_back(group);
  const std::size_t node = nodes_.size();
  nodes_.push_back({group});
  if (count > leaf_size) {
    const Point size = group.bounds.high - group.bounds.low;
    const int level_axis = size.x > size.z ? 0 : 2;
    const int axis = size.y > size[level_axis] ? 1 : level_axis;
    const std::size_t half = count / 2;
    std::ranges::nth_element(part, part.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [axis](const Triangle& triangle) {
                               return triangle.corners[0][axis] + triangle.corners[1][axis] + triangle.corners[2][axis];
                             });
    divide(first, half, count <= group_size);
    divide(first + half, count - half, count <= group_size);
  }
  nodes_[node].after = nodes_.size();
}

std::optional<Point> LevelGeometry::first_hit(Point from, Point to) const {
  const Box span{glm::min(from, to), glm::max(from, to)};
  double nearest = 1;
  for (std::size_t node = 0; node < nodes_.size();) {
    const auto& [bounds, first, count] = nodes_[node].group;
    const bool apart =
        glm::any(glm::lessThan(bounds.high, span.low)) || glm::any(glm::greaterThan(bounds.low, span.high));
    node = apart ? nodes_[node].after : node + 1;
    if (apart || count > leaf_size) continue;
    for (const Triangle& triangle : std::span(triangles_).subspan(first, count)) {
      const std::optional<double> part = crossing(triangle, from, to - from);
      if (part && *part >= 0) nearest = std::min(nearest, *part);
    }
  }
  if (nearest == 1) return {};
  return from + (to - from) * nearest;
}

bool LevelGeometry::is_lowest(Point place) const {
  constexpr double skin = 0.01;
  return nodes_.empty() ||
         !first_hit(place - Point(0, skin, 0), {place.x, nodes_[0].group.bounds.low.y - 2 * skin, place.z});
}

}  // namespace traceur::render
