#include "soak/reference.hpp"

#include <algorithm>
#include <map>
#include <numbers>

namespace traceur::soak {
namespace {

using Corners = std::array<Point, 3>;

double point_to_segment(Point p, Point a, Point b) {
  const double squared = glm::dot(b - a, b - a);
  const double share = squared > 0 ? std::clamp(glm::dot(p - a, b - a) / squared, 0.0, 1.0) : 0.0;
  return glm::length(p - a - (b - a) * share);
}

// The nearest points are two ends, an end and a middle, or where the common perpendicular meets both.
double segment_to_segment(Point a, Point b, Point c, Point d) {
  const double ends = std::min(
      {point_to_segment(a, c, d), point_to_segment(b, c, d), point_to_segment(c, a, b), point_to_segment(d, a, b)});
  const Point across = glm::cross(b - a, d - c);
  const double squared = glm::dot(across, across);
  if (squared == 0) return ends;
  const double share = std::clamp(glm::dot(glm::cross(c - a, d - c), across) / squared, 0.0, 1.0);
  return std::min(ends, point_to_segment(a + (b - a) * share, c, d));
}

bool is_over(Point p, const Corners& corners, Point normal) {
  const auto inside = [&](Point from, Point to) { return glm::dot(glm::cross(to - from, p - from), normal) >= 0; };
  return inside(corners[0], corners[1]) && inside(corners[1], corners[2]) && inside(corners[2], corners[0]);
}

double segment_to_triangle(Point a, Point b, const Corners& corners, Point normal, double limit) {
  const double from = glm::dot(a - corners[0], normal);
  const double to = glm::dot(b - corners[0], normal);
  if (std::min(from, to) >= limit || std::max(from, to) <= -limit) return limit;
  // No point of the segment is nearer to the triangle than its nearest is to the plane.
  const bool crosses = from * to < 0;
  const Point lowest = crosses ? a + (b - a) * (from / (from - to)) : std::abs(from) < std::abs(to) ? a : b;
  if (is_over(lowest, corners, normal)) return crosses ? 0 : std::min(std::abs(from), std::abs(to));
  const double half_length = glm::distance(a, b) / 2;
  for (std::size_t i = 0; i < 3; ++i) {
    const Point next = corners[(i + 1) % 3];
    if (point_to_segment((a + b) / 2.0, corners[i], next) - half_length >= limit) continue;
    limit = std::min(limit, segment_to_segment(a, b, corners[i], next));
  }
  return limit;
}

std::vector<Reference::Shape> shapes_of(const Mesh& mesh) {
  std::multimap<std::array<double, 3>, std::size_t> unreached;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    for (const std::uint32_t corner : mesh.triangles[i]) {
      unreached.insert({{mesh.vertices[corner].x, mesh.vertices[corner].y, mesh.vertices[corner].z}, i});
    }
  }
  std::vector<Reference::Shape> shapes;
  std::vector<bool> taken(mesh.triangles.size());
  while (!unreached.empty()) {
    const auto& [x, y, z] = unreached.begin()->first;
    Reference::Shape& shape = shapes.emplace_back(Reference::Shape{.bounds = {{x, y, z}, {x, y, z}}});
    for (std::vector<Point> pending{{x, y, z}}; !pending.empty();) {
      const Point at = pending.back();
      pending.pop_back();
      shape.bounds = joined(shape.bounds, {at, at});
      while (const auto entry = unreached.extract({at.x, at.y, at.z})) {
        if (taken[entry.mapped()]) continue;
        taken[entry.mapped()] = true;
        const auto [a, b, c] = mesh.triangles[entry.mapped()];
        shape.triangles.push_back({mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]});
        pending.insert(pending.end(), shape.triangles.back().begin(), shape.triangles.back().end());
      }
    }
  }
  return shapes;
}

}  // namespace

// By its winding number, which is a whole one only for a closed shape.
bool Reference::Shape::encloses(Point point) const {
  if (!overlap(bounds, {point, point})) return false;
  double turns = 0;
  for (const Corners& corners : triangles) {
    const Point a = glm::normalize(corners[0] - point);
    const Point b = glm::normalize(corners[1] - point);
    const Point c = glm::normalize(corners[2] - point);
    const double half_angle =
        std::atan2(glm::dot(a, glm::cross(b, c)), 1 + glm::dot(a, b) + glm::dot(b, c) + glm::dot(c, a));
    turns += half_angle / (2 * std::numbers::pi);
  }
  return turns > 0.5 && std::abs(turns - std::round(turns)) < 1e-6;
}

bool Reference::Shape::meets(Point a, Point b) const {
  constexpr double touching = 1e-6;
  return overlap(bounds, {glm::min(a, b), glm::max(a, b)}) && std::ranges::any_of(triangles, [&](const Corners& t) {
           return segment_to_triangle(a, b, t, glm::normalize(glm::cross(t[1] - t[0], t[2] - t[0])), 1) < touching;
         });
}

Reference::Reference(const Mesh& mesh) : shapes_(shapes_of(mesh)) {
  for (const auto& [i, j, k] : mesh.triangles) {
    const Point p = mesh.vertices[i];
    const Point q = mesh.vertices[j];
    const Point r = mesh.vertices[k];
    // As the library promises, a triangle without area is nothing. This one is under a hundredth of a millimetre wide.
    const Point across = glm::cross(q - p, r - p);
    const double longest = std::max({glm::distance(p, q), glm::distance(q, r), glm::distance(r, p)});
    if (glm::length(across) <= 1e-5 * longest) continue;
    const Box box{glm::min(glm::min(p, q), r), glm::max(glm::max(p, q), r)};
    bounds_ = triangles_.empty() ? box : joined(bounds_, box);
    boxes_.push_back(box);
    triangles_.push_back({{p, q, r}, glm::normalize(across)});
  }

  // The columns widen until the grid's size is in step with the mesh's.
  const Point extent = bounds_.high - bounds_.low;
  const double most_entries = 20000 + 16 * static_cast<double>(triangles_.size());
  const auto entries = [&](double width) {
    const auto covered = [width](Point size) { return (size.x / width + 1) * (size.z / width + 1); };
    double sum = covered(extent);
    for (const Box& box : boxes_) sum += covered(box.high - box.low);
    return sum;
  };
  for (width_ = 0.3; entries(width_) > most_entries;) width_ *= 1.5;
  size_ = glm::ivec2(glm::dvec2(extent.x, extent.z) / width_) + 1;
  columns_.resize(static_cast<std::size_t>(size_.x) * size_.y);
  for (std::uint32_t i = 0; i < triangles_.size(); ++i) {
    const auto [low, high] = columns_of(boxes_[i]);
    for (int z = low.y; z <= high.y; ++z) {
      for (int x = low.x; x <= high.x; ++x) columns_[z * size_.x + x].push_back(i);
    }
  }
}

Reference::Columns Reference::columns_of(const Box& box) const {
  const auto column = [this](Point p) {
    const glm::dvec2 place = glm::dvec2(p.x - bounds_.low.x, p.z - bounds_.low.z) / width_;
    return glm::ivec2(glm::clamp(place, glm::dvec2(0), glm::dvec2(size_ - 1)));
  };
  return {column(box.low), column(box.high)};
}

double Reference::distance(Point a, Point b, double limit) const {
  const Box reach{glm::min(a, b) - limit, glm::max(a, b) + limit};
  if (!overlap(reach, bounds_)) return limit;
  const auto [low, high] = columns_of(reach);
  for (int z = low.y; z <= high.y; ++z) {
    for (int x = low.x; x <= high.x; ++x) {
      for (const std::uint32_t i : columns_[z * size_.x + x]) {
        // A triangle is measured in the first column that has it.
        if (!overlap(reach, boxes_[i]) || glm::max(columns_of(boxes_[i]).low, low) != glm::ivec2(x, z)) continue;
        limit = segment_to_triangle(a, b, triangles_[i].corners, triangles_[i].normal, limit);
      }
    }
  }
  return limit;
}

}  // namespace traceur::soak
