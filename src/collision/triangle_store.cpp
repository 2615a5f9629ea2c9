#include "collision/triangle_store.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "collision/kernels.hpp"
#include "traceur/core/random.hpp"

namespace traceur {
namespace {

// A borrowed block takes a twentieth of the memory of an owned one, so even a small store has room for many.
constexpr std::size_t least_borrowed = 88;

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

void TriangleBlocks::reserve(std::size_t triangles) {
  blocks.reserve(blocks_for(triangles));
  sources.reserve(blocks_for(triangles) * block_size);
}

void TriangleBlocks::add(const SceneTriangle& triangle) {
  const std::size_t column = sources.size() % block_size;
  if (column == 0) blocks.emplace_back();
  sources.push_back(triangle.source);
  Row* rows = blocks.back().rows.data();
  for (const Vec3& corner : triangle.corners) {
    rows[0][column] = corner.x;
    rows[1][column] = corner.y;
    rows[2][column] = corner.z;
    rows += 3;
  }
}

// A spare column is one point of the first triangle: it has no area, and does not widen the block's box.
void TriangleBlocks::close_block() {
  if (sources.size() % block_size == 0) return;
  const auto& rows = blocks.back().rows;
  const Vec3 point{rows[0][0], rows[1][0], rows[2][0]};
  while (sources.size() % block_size != 0) add({{point, point, point}});
}

void TriangleBlocks::keep(std::size_t count) {
  blocks.resize(count);
  sources.resize(count * block_size);
}

TriangleStore::TriangleStore(std::size_t triangle_capacity, const KernelTable& table, Allocator* host)
    : kernels(&table), numbers(host), bounds(host), capacity(triangle_capacity), own(host) {
  own.reserve(capacity);
  numbers.reserve(std::max(blocks_for(capacity), least_borrowed));
  bounds.reserve(blocks_for(numbers.capacity()));
}

void TriangleStore::fill(const Coverage& wanted) {
  own.keep(0);
  held = &own;
  lender = nullptr;
  coverage = wanted;
  wanted.scene->find_triangles(wanted.box(), wanted.origin, wanted.filter, *this);
  own.close_block();
  numbers.resize(own.blocks.size());
  std::iota(numbers.begin(), numbers.end(), 0U);
  bounds.resize(blocks_for(own.blocks.size()));
  kernels->finish(own.blocks, bounds.data());
}

void TriangleStore::forget_if_moved(const Scene& scene) {
  if (coverage.scene == &scene && fingerprint(scene, coverage.box(), coverage.filter) != coverage.bodies) coverage = {};
}

bool TriangleStore::copy_from(const TriangleStore& other) {
  if (other.numbers.size() > (other.lender != nullptr ? numbers.capacity() : blocks_for(capacity))) return false;
  coverage = other.coverage;
  numbers = other.numbers;
  bounds = other.bounds;
  lender = other.lender;
  edition = other.edition;
  held = lender != nullptr ? other.held : &own;
  if (lender == nullptr) own = other.own;
  return true;
}

bool TriangleStore::take(std::span<const SceneTriangle> triangles) {
  for (const SceneTriangle& triangle : triangles) own.add(triangle);
  return true;
}

}  // namespace traceur
