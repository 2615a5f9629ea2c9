// Cached triangles, laid out for the vector kernels.
#pragma once

#include <array>
#include <cstddef>

#include "traceur/collision/surroundings.hpp"
#include "traceur/core/memory.hpp"

namespace traceur {

inline constexpr std::size_t block_size = 8;
using Row = std::array<float, block_size>;

/// The groups of eight that hold `count` things.
inline constexpr std::size_t blocks_for(std::size_t count) { return (count + block_size - 1) / block_size; }

/// Eight triangles, one in each column.
struct alignas(32) TriangleBlock {
  /// Rows 0 to 8 are x, y and z of the three corners. The plane is `normal . p = offset`.
  static constexpr std::size_t normal_row = 9;
  static constexpr std::size_t offset_row = 12;
  std::array<Row, 13> rows;
};

/// The boxes round eight blocks. A back end reports neighbours together, so a block is usually compact.
struct alignas(32) BoundsBlock {
  std::array<Row, 3> low;
  std::array<Row, 3> high;

  void set(std::size_t column, Vec3 least, Vec3 most) {
    for (int axis = 0; axis < 3; ++axis) {
      low[axis][column] = least[axis];
      high[axis][column] = most[axis];
    }
  }
  Vec3 low_of(std::size_t column) const { return {low[0][column], low[1][column], low[2][column]}; }
  Vec3 high_of(std::size_t column) const { return {high[0][column], high[1][column], high[2][column]}; }
};

/// Which triangles a store is sure to hold.
struct Coverage {
  const Scene* scene = nullptr;
  std::uint64_t revision = 0;
  Filter filter;
  Point origin{0.0};
  Vec3 low{0.0F};
  Vec3 high{0.0F};
  /// The fingerprint() of the movable bodies that reach into it.
  std::uint64_t bodies = 0;

  Box box() const;
};

/// A hash of the places of the movable bodies that `filter` sees in `box`; 0 if there are none.
std::uint64_t fingerprint(const Scene& scene, const Box& box, Filter filter);

struct KernelTable;
class SharedTriangleCache;

/// Triangles in blocks, with eight sources for each block.
struct TriangleBlocks {
  explicit TriangleBlocks(Allocator* host = nullptr) : blocks(host), sources(host) {}

  void reserve(std::size_t triangles);
  void add(const SceneTriangle& triangle);
  /// Fills the last block with triangles that no query reaches.
  void close_block();
  /// Keeps the first `count` blocks, which are closed.
  void keep(std::size_t count);

  Vector<TriangleBlock> blocks;
  Vector<Source> sources;
};

/// The triangles of one place: its own copy of them, or a list of a shared cache's blocks.
struct TriangleStore final : TriangleSink, Hosted {
  TriangleStore(std::size_t triangle_capacity, const KernelTable& table, Allocator* host);

  /// Replaces the contents with what the scene has in `wanted`.
  void fill(const Coverage& wanted);
  /// Empties it if a body of `scene` has moved into, out of or within what it covers.
  void forget_if_moved(const Scene& scene);
  /// Takes a copy of `other`, if that fits.
  bool copy_from(const TriangleStore& other);
  bool take(std::span<const SceneTriangle> triangles) override;

  Coverage coverage;
  const KernelTable* kernels;
  /// The blocks to search. Block `i` is number `numbers[i]` of `held`, and its box is column `i` of `bounds`.
  const TriangleBlocks* held = &own;
  Vector<std::uint32_t> numbers;
  Vector<BoundsBlock> bounds;
  /// One bit for each of the first 64 blocks that a query has read since they were last prefetched.
  mutable std::uint64_t recent = 0;
  /// While `held` is a shared cache's: that shared cache, and its edition at the time.
  const SharedTriangleCache* lender = nullptr;
  std::uint64_t edition = 0;

  /// Where a refill looks first, if anywhere.
  const SharedTriangleCache* shared_cache = nullptr;
  /// Triangles fetched from the scene that a shared cache could have lent, since it last counted; and where.
  std::size_t fetched = 0;
  Point fetched_round{0.0};
  Filter fetched_with;

  std::size_t capacity;
  std::size_t demand = 0;
  /// Metres that the next refill reaches beyond its queries. It adapts to how detailed the level is.
  float margin = 0.6F;
  TriangleBlocks own;
};

}  // namespace traceur
