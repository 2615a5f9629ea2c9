// Incremental convex hull. The points are rounded to an integer grid, so that every side-of-plane test is exact.
#include "convex_hull.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace traceur {
namespace {

using GridPoint = glm::vec<3, std::int64_t>;

// Steps along the longest side. A triple product of differences this large still fits in 63 bits.
constexpr double grid_steps = 1e6;
// Grid steps. Rounding can make a flat set of points this thick.
constexpr double flat_thickness = 4;

struct HullTriangle {
  std::array<std::uint32_t, 3> corners;
  GridPoint normal;
};

std::int64_t grid_dot(GridPoint a, GridPoint b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

class Hull {
 public:
  explicit Hull(std::span<const Point> points) {
    Box bounds{points[0], points[0]};
    for (const Point& point : points) bounds = joined(bounds, {point, point});
    const Point size = bounds.high - bounds.low;
    const double step = std::max({size.x, size.y, size.z, 1e-9}) / grid_steps;
    for (const Point& point : points) grid_.emplace_back(glm::round((point - bounds.low - 0.5 * size) / step));
  }

  HullFaces build() {
    // Outermost first, so that points inside a face seldom become corners.
    std::vector<std::uint32_t> order(grid_.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t i) { return grid_dot(grid_[i], grid_[i]); });
    if (!start_tetrahedron(order)) return {};
    for (const std::uint32_t point : order) add(point);
    HullFaces faces;
    for (const HullTriangle& face : triangles_) faces.emplace_back(face.corners.begin(), face.corners.end());
    return faces;
  }

 private:
  HullTriangle triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
    const GridPoint u = grid_[b] - grid_[a];
    const GridPoint v = grid_[c] - grid_[a];
    return {{a, b, c}, {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x}};
  }

  // Positive outside the face.
  std::int64_t side(const HullTriangle& face, std::uint32_t point) const {
    return grid_dot(face.normal, grid_[point] - grid_[face.corners[0]]);
  }

  bool start_tetrahedron(std::span<const std::uint32_t> order) {
    const auto furthest = [&](const auto& measure) { return *std::ranges::max_element(order, {}, measure); };
    const std::uint32_t a = order[0];
    std::uint32_t b = furthest([&](std::uint32_t i) { return glm::length(Point(grid_[i] - grid_[a])); });
    std::uint32_t c = furthest([&](std::uint32_t i) { return glm::length(Point(triangle(a, b, i).normal)); });
    const HullTriangle base = triangle(a, b, c);
    const std::uint32_t d = furthest([&](std::uint32_t i) { return std::abs(side(base, i)); });
    if (static_cast<double>(std::abs(side(base, d))) <= flat_thickness * glm::length(Point(base.normal))) return false;
    if (side(base, d) > 0) std::swap(b, c);
    triangles_ = {triangle(a, b, c), triangle(b, a, d), triangle(c, b, d), triangle(a, c, d)};
    return true;
  }

  // Replaces the faces that the point sees with a fan from their horizon.
  void add(std::uint32_t point) {
    std::set<std::pair<std::uint32_t, std::uint32_t>> edges;
    std::erase_if(triangles_, [&](const HullTriangle& face) {
      if (side(face, point) <= 0) return false;
      for (std::size_t i = 0; i < 3; ++i) edges.emplace(face.corners[i], face.corners[(i + 1) % 3]);
      return true;
    });
    for (const auto& [from, to] : edges) {
      if (!edges.contains({to, from})) triangles_.push_back(triangle(from, to, point));
    }
  }

  std::vector<GridPoint> grid_;
  std::vector<HullTriangle> triangles_;
};

}  // namespace

HullFaces convex_hull(std::span<const Point> points) { return points.empty() ? HullFaces{} : Hull(points).build(); }

}  // namespace traceur
