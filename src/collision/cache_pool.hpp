// A triangle cache for each character, and the shared cache that they share. Most caches are small; the few characters
// beside detailed props that the shared cache lacks borrow large ones.
#pragma once

#include <memory>
#include <optional>

#include "traceur/collision/surroundings.hpp"
#include "traceur/core/memory.hpp"

namespace traceur {

class SharedTriangleCache;

class CachePool {
 public:
  explicit CachePool(Allocator* host);
  ~CachePool();

  /// Allocates all that `characters` will use.
  void provide_for(std::size_t characters, Kernels kernels);
  /// Between ticks: adds busy places to the shared cache, lends large caches to those who overflowed, and takes back
  /// those no longer needed. It allocates nothing.
  void rebalance(const Scene& scene);

  /// The first character whose triangles were more than an overflow starts with, as the last rebalance() found.
  std::optional<std::uint32_t> swamped() const { return swamped_; }

  /// For a walk through the characters in order: starts to fetch the caches of the next three, which must exist, and be
  /// the calling thread's to use.
  void prefetch_after(std::size_t character) const;
  TriangleCache& operator[](std::size_t character) { return in_use_[character]; }

 private:
  Allocator* host_;
  std::unique_ptr<SharedTriangleCache> shared_cache_;
  Vector<TriangleCache> in_use_;
  Vector<TriangleCache> spare_large_;
  /// Left in exchange for large ones.
  Vector<TriangleCache> spare_small_;
  std::optional<std::uint32_t> swamped_;
};

}  // namespace traceur
