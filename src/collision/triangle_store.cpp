#include "collision/triangle_store.hpp"

#include <bit>

#include "collision/kernels.hpp"
#include "traceur/core/random.hpp"

namespace traceur {
namespace {

std::size_t blocks_for(std::size_t count) { return (count + block_size - 1) / block_size; }

struct Fingerprint final : BodySink {
  Fingerprint(const Box& within, Filter seen) : box(within), filter(seen) {}

  void take(const MovableBody& body) override {
    if (!overlap(body.bounds, box) || (body.layers & filter.layers) == 0) return;
    const auto& [position, rotation] = body.placement;
    std::uint64_t hash = 0;
    for (const double number : {static_cast<double>(body.id.index), position.x, position.y, position.z,
                                double{rotation.w}, double{rotation.x}, double{rotation.y}, double{rotation.z}}) {
      hash = Random(hash ^ std::bit_cast<std::uint64_t>(number)).next();
    }
    sum += hash;
  }

  Box box;
  Filter filter;
  /// A sum, because the bodies come in any order.
  std::uint64_t sum = 0;
};

}  // namespace

Box Coverage::box() const {
  // Rounding to float can move a corner into the box.
  constexpr double rounding = 0.002;
  return {origin + Point(low) - rounding, origin + Point(high) + rounding};
}

std::uint64_t fingerprint(const Scene& scene, const Box& box, Filter filter) {
  Fingerprint found(box, filter);
  scene.find_movable_bodies(box, found);
  return found.sum;
}

TriangleStore::TriangleStore(std::size_t triangle_capacity, const KernelTable& table)
    : kernels(&table), capacity(triangle_capacity) {
  blocks.reserve(blocks_for(capacity));
  bounds.reserve(blocks_for(blocks_for(capacity)));
  sources.reserve(capacity);
}

void TriangleStore::fill(const Coverage& wanted) {
  blocks.clear();
  sources.clear();
  coverage = wanted;
  const Box box = wanted.box();
  coverage.bodies = fingerprint(*wanted.scene, box, wanted.filter);
  wanted.scene->find_triangles(box, wanted.origin, wanted.filter, *this);

  // Spare columns repeat a triangle, so that they do not widen the block's box.
  for (std::size_t column = sources.size(); column % block_size != 0; ++column) {
    for (Row& row : blocks.back().rows) row[column % block_size] = row[0];
  }
  bounds.resize(blocks_for(blocks.size()));
  kernels->finish(*this);
}

void TriangleStore::forget_if_moved(const Scene& scene) {
  if (coverage.scene == &scene && fingerprint(scene, coverage.box(), coverage.filter) != coverage.bodies) coverage = {};
}

void TriangleStore::copy_from(const TriangleStore& other) {
  coverage = other.coverage;
  blocks = other.blocks;
  bounds = other.bounds;
  sources = other.sources;
}

bool TriangleStore::take(std::span<const SceneTriangle> triangles) {
  for (const auto& [corners, source] : triangles) {
    const std::size_t column = sources.size() % block_size;
    if (column == 0) blocks.emplace_back();
    sources.push_back(source);
    Row* rows = blocks.back().rows.data();
    for (const Vec3& corner : corners) {
      rows[0][column] = corner.x;
      rows[1][column] = corner.y;
      rows[2][column] = corner.z;
      rows += 3;
    }
  }
  return true;
}

}  // namespace traceur
