#include "collision/cache_pool.hpp"

#include <bit>
#include <utility>

#include "collision/shared_triangle_cache.hpp"
#include "core/prefetch.hpp"

namespace traceur {
namespace {

// Triangles. A probe among crates, barrels and railings sees up to about this many.
constexpr std::size_t large_capacity = 2048;
// Most who are beside a detailed prop borrow from the shared cache. These are for those who cannot.
constexpr std::size_t characters_per_large_cache = 128;
constexpr std::size_t small_crowd = 16;

void exchange(TriangleCache& cache, Vector<TriangleCache>& from, Vector<TriangleCache>& into) {
  into.push_back(std::exchange(cache, std::move(from.back())));
  from.pop_back();
}

}  // namespace

CachePool::CachePool(Allocator* host)
    : host_(host),
      shared_cache_(make_hosted<SharedTriangleCache>(host, host)),
      in_use_(host),
      spare_large_(host),
      spare_small_(host) {}
CachePool::~CachePool() = default;

void CachePool::provide_for(std::size_t characters, Kernels kernels) {
  shared_cache_->provide_for(characters, kernels);
  while (in_use_.size() < characters) {
    if (in_use_.size() < small_crowd || in_use_.size() % characters_per_large_cache == 0) {
      shared_cache_->serve(spare_large_.emplace_back(large_capacity, kernels, host_));
    }
    shared_cache_->serve(in_use_.emplace_back(TriangleCache::character_capacity, kernels, host_));
  }
  spare_large_.reserve(in_use_.capacity());
  spare_small_.reserve(in_use_.capacity());
}

void CachePool::prefetch_after(std::size_t character) const {
  // More would only push one another out of the processor's queue.
  constexpr int most_blocks = 10;
  prefetch(in_use_[character + 3].store_.get(), sizeof(TriangleStore));
  const TriangleStore& later = *in_use_[character + 2].store_;
  prefetch(later.bounds.data(), later.bounds.size() * sizeof(BoundsBlock));
  prefetch(later.numbers.data(), later.numbers.size() * sizeof(std::uint32_t));
  const TriangleStore& next = *in_use_[character + 1].store_;
  std::uint64_t recent = std::exchange(next.recent, 0);
  for (int count = 0; recent != 0 && count < most_blocks; ++count, recent &= recent - 1) {
    const auto place = static_cast<std::size_t>(std::countr_zero(recent));
    if (place < next.numbers.size()) prefetch(next.held->blocks.data() + next.numbers[place], sizeof(TriangleBlock));
  }
}

void CachePool::rebalance(const Scene& scene) {
  shared_cache_->begin_round(scene);
  swamped_.reset();
  for (TriangleCache& cache : in_use_) {
    if (cache.demand() > TriangleCache::overflow_capacity && !swamped_)
      swamped_ = static_cast<std::uint32_t>(&cache - in_use_.data());
    shared_cache_->learn_from(cache);
    if (cache.capacity() == large_capacity) {
      if (cache.demand() >= TriangleCache::character_capacity / 2) continue;
      exchange(cache, spare_small_, spare_large_);
      cache.clear();
    } else if (cache.demand() > cache.capacity() && !spare_large_.empty()) {
      exchange(cache, spare_large_, spare_small_);
      cache.clear();
    }
  }
}

}  // namespace traceur
