// Cached triangles, laid out for the vector kernels.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "traceur/collision/surroundings.hpp"

namespace traceur {

inline constexpr std::size_t block_size = 8;
using Row = std::array<float, block_size>;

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

struct TriangleStore final : TriangleSink {
  TriangleStore(std::size_t triangle_capacity, const KernelTable& table);

  /// Replaces the contents with what the scene has in `wanted`.
  void fill(const Coverage& wanted);
  /// Empties it if a body of `scene` has moved into, out of or within what it covers.
  void forget_if_moved(const Scene& scene);
  void copy_from(const TriangleStore& other);
  bool take(std::span<const SceneTriangle> triangles) override;

  Coverage coverage;
  const KernelTable* kernels;
  std::vector<TriangleBlock> blocks;
  std::vector<BoundsBlock> bounds;
  std::vector<Source> sources;
  std::size_t capacity;
  std::size_t demand = 0;
  /// Metres that the next refill reaches beyond its queries. It adapts to how detailed the level is.
  float margin = 0.6F;
};

}  // namespace traceur
