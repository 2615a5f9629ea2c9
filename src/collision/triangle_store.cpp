#include "collision/triangle_store.hpp"

#include <algorithm>

namespace traceur {
namespace {

std::size_t blocks_for(std::size_t count) { return (count + block_size - 1) / block_size; }

}  // namespace

TriangleStore::TriangleStore(std::size_t triangle_capacity, const KernelTable& table)
    : kernels(&table), capacity(triangle_capacity) {
  blocks.reserve(blocks_for(capacity));
  bounds.reserve(blocks_for(blocks_for(capacity)));
  sources.reserve(capacity);
}

void TriangleStore::fill(const Coverage& wanted) {
  blocks.clear();
  bounds.clear();
  sources.clear();
  coverage = wanted;
  // Rounding to float can move a corner into the box.
  constexpr double rounding = 0.002;
  const Box box{wanted.origin + Point(wanted.low) - rounding, wanted.origin + Point(wanted.high) + rounding};
  wanted.scene->find_triangles(box, wanted.origin, wanted.filter, *this);
}

void TriangleStore::copy_from(const TriangleStore& other) {
  coverage = other.coverage;
  blocks = other.blocks;
  bounds = other.bounds;
  sources = other.sources;
}

bool TriangleStore::take(std::span<const SceneTriangle> triangles) {
  for (const auto& [corners, source] : triangles) {
    // In floats, the plane of a long thin triangle would be out by centimetres.
    const Point first(corners[0]);
    const Point across = glm::cross(Point(corners[1]) - first, Point(corners[2]) - first);
    const double squared = glm::dot(across, across);
    if (!(squared > 1e-26 && squared < 1e60)) continue;
    const Point normal = across * (1.0 / std::sqrt(squared));

    const std::size_t column = sources.size() % block_size;
    const std::size_t bounds_column = sources.size() / block_size % block_size;
    if (column == 0 && bounds_column == 0) bounds.emplace_back();
    if (column == 0) blocks.emplace_back();
    sources.push_back(source);

    auto& rows = blocks.back().rows;
    for (int axis = 0; axis < 3; ++axis) {
      for (std::size_t corner = 0; corner < 3; ++corner) rows[3 * corner + axis][column] = corners[corner][axis];
      rows[TriangleBlock::normal_row + axis][column] = static_cast<float>(normal[axis]);
      const float least = std::min(std::min(corners[0][axis], corners[1][axis]), corners[2][axis]);
      const float most = std::max(std::max(corners[0][axis], corners[1][axis]), corners[2][axis]);
      float& low = bounds.back().low[axis][bounds_column];
      float& high = bounds.back().high[axis][bounds_column];
      low = column == 0 ? least : std::min(low, least);
      high = column == 0 ? most : std::max(high, most);
    }
    rows[TriangleBlock::offset_row][column] = static_cast<float>(glm::dot(normal, first));
  }
  return true;
}

}  // namespace traceur
