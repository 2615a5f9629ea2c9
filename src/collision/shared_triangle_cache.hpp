// The fixed triangles of busy places, made ready once for all the caches of a crowd. Refilling a cache from the scene
// is the dearest thing that a character does; from here, it only lists blocks.
#pragma once

#include "collision/kernels.hpp"
#include "traceur/core/memory.hpp"

namespace traceur {

/// It holds one tile for each local origin and filter that has earned one. Like any cache, it never changes a result.
/// Any number of threads may borrow at once; the rest is for one thread, while none does.
class SharedTriangleCache : public Hosted {
 public:
  explicit SharedTriangleCache(Allocator* host = nullptr) : tiles_(host), triangles_(host), bounds_(host) {}

  /// Allocates all that `characters` will use. Memory that no tile needs is never touched.
  void provide_for(std::size_t characters, Kernels kernels);
  /// Has `cache` look here first.
  void serve(TriangleCache& cache) const;

  /// Once after each tick; then learn_from() each cache.
  void begin_round(const Scene& scene);
  /// Counts what `cache` has fetched from the scene, and makes a tile where that has come to cost more than one would.
  void learn_from(TriangleCache& cache);

  /// Whether a tile would hold all of `wanted`.
  static bool could_hold(const Coverage& wanted);
  /// Makes `store` cover `wanted`, which a tile could hold. Returns false, and changes nothing, if there is none.
  bool lend(const Coverage& wanted, TriangleStore& store) const;
  /// Changes when what has been lent is no longer there.
  std::uint64_t edition() const { return edition_; }

 private:
  struct Tile {
    enum class Status : std::uint8_t { unused, counting, built, too_large };
    Status status = Status::unused;
    Filter filter;
    Point origin{0.0};
    std::size_t fetched = 0;
    BlockTree tree;
  };

  /// The place of that tile in `tiles_`, or the unused one where it belongs.
  std::size_t place_of(Point origin, Filter filter) const;
  void build(Tile& tile);
  BlockTree index_blocks(std::size_t first);
  void clear();

  const KernelTable* kernels_ = nullptr;
  const Scene* scene_ = nullptr;
  std::uint64_t revision_ = 0;
  std::uint64_t edition_ = 0;
  /// The characters that there is room for.
  std::size_t provided_ = 0;
  /// Blocks that may still be made in this round.
  std::ptrdiff_t allowance_ = 0;
  /// A hash table, at most half full.
  Vector<Tile> tiles_;
  std::size_t tiles_used_ = 0;
  /// Neither grows past what is reserved, since tiles point into them.
  TriangleBlocks triangles_;
  Vector<BoundsBlock> bounds_;
};

}  // namespace traceur
