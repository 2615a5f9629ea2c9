// A triangle cache for each character, and the atlas that they share. Most caches are small; the few characters beside
// detailed props that the atlas lacks borrow large ones.
#pragma once

#include <memory>
#include <vector>

#include "traceur/collision/surroundings.hpp"

namespace traceur {

class TriangleAtlas;

class CachePool {
 public:
  CachePool();
  ~CachePool();

  /// Allocates all that `characters` will use.
  void provide_for(std::size_t characters, Kernels kernels);
  /// Between ticks: adds busy places to the atlas, lends large caches to those who overflowed, and takes back those no
  /// longer needed. It allocates nothing.
  void rebalance(const Scene& scene);

  TriangleCache& operator[](std::size_t character) { return in_use_[character]; }

 private:
  std::unique_ptr<TriangleAtlas> atlas_;
  std::vector<TriangleCache> in_use_;
  std::vector<TriangleCache> spare_large_;
  /// Left in exchange for large ones.
  std::vector<TriangleCache> spare_small_;
};

}  // namespace traceur
