#include "collision/point_grid.hpp"

#include <bit>

namespace traceur {

void PointGrid::provide_for(std::size_t points) {
  const std::size_t room = std::bit_ceil(points);
  added_.reserve(room);
  sorted_.reserve(room);
  buckets_.reserve(2 * room + 1);
}

void PointGrid::index(double cell) {
  cell_ = cell;
  buckets_.assign(std::bit_ceil(2 * added_.size()) + 1, 0);
  for (Entry& entry : added_) {
    entry.column = cell_of(entry.x);
    entry.row = cell_of(entry.z);
    ++buckets_[bucket_of(entry.column, entry.row)];
  }
  for (std::size_t bucket = 1; bucket < buckets_.size(); ++bucket) buckets_[bucket] += buckets_[bucket - 1];
  sorted_.resize(added_.size());
  for (const Entry& entry : added_) sorted_[--buckets_[bucket_of(entry.column, entry.row)]] = entry;
}

}  // namespace traceur
