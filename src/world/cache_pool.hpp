// A triangle cache for each character. Most are small; the few characters beside detailed props borrow large ones.
#pragma once

#include <vector>

#include "traceur/collision/surroundings.hpp"

namespace traceur {

class CachePool {
 public:
  /// Allocates all that `characters` will use.
  void provide_for(std::size_t characters, Kernels kernels);
  /// Lends large caches to those who overflowed, and takes back those no longer needed. It allocates nothing.
  void rebalance();

  TriangleCache& operator[](std::size_t character) { return in_use_[character]; }

 private:
  std::vector<TriangleCache> in_use_;
  std::vector<TriangleCache> spare_large_;
  /// Left in exchange for large ones.
  std::vector<TriangleCache> spare_small_;
};

}  // namespace traceur
