// Finds who is near a place on the map, at a cost that does not grow with the crowd.
#pragma once

#include <cstdint>

#include "traceur/core/math.hpp"
#include "traceur/core/memory.hpp"

namespace traceur {

/// Working memory: clear(), add() each point, index(), and then ask from any thread.
class PointGrid {
 public:
  explicit PointGrid(Allocator* host = nullptr) : added_(host), sorted_(host), buckets_(host) {}

  /// Allocates all that `points` will use.
  void provide_for(std::size_t points);
  void clear() { added_.clear(); }
  /// `number` is the caller's own, such as a character's index.
  void add(Point place, std::uint32_t number) { added_.push_back({place.x, place.z, 0, 0, number}); }
  /// `cell` is in metres, and is best about twice the usual range.
  void index(double cell);

  /// Calls `visit(number)` for each point within `range` metres of `centre` on the map, until it returns false. The
  /// order depends only on what was added.
  template <typename Visit>
  void for_each_near(Point centre, double range, const Visit& visit) const {
    const auto offer = [&](const Entry& entry) {
      const double x = entry.x - centre.x;
      const double z = entry.z - centre.z;
      return x * x + z * z > range * range || visit(entry.number);
    };
    const double cells = 2 * range / cell_ + 1;
    if (cells * cells > static_cast<double>(added_.size())) {
      for (const Entry& entry : added_) {
        if (!offer(entry)) return;
      }
      return;
    }
    const std::int64_t first_column = cell_of(centre.x - range);
    const std::int64_t last_column = cell_of(centre.x + range);
    const std::int64_t last_row = cell_of(centre.z + range);
    for (std::int64_t row = cell_of(centre.z - range); row <= last_row; ++row) {
      for (std::int64_t column = first_column; column <= last_column; ++column) {
        const std::size_t bucket = bucket_of(column, row);
        for (std::uint32_t i = buckets_[bucket]; i < buckets_[bucket + 1]; ++i) {
          if (sorted_[i].column == column && sorted_[i].row == row && !offer(sorted_[i])) return;
        }
      }
    }
  }

 private:
  struct Entry {
    double x = 0;
    double z = 0;
    std::int64_t column = 0;
    std::int64_t row = 0;
    std::uint32_t number = 0;
  };

  std::int64_t cell_of(double coordinate) const { return static_cast<std::int64_t>(std::floor(coordinate / cell_)); }
  std::size_t bucket_of(std::int64_t column, std::int64_t row) const {
    // Cells that are neighbours in a row are neighbours in memory, and the rows are scattered.
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    return ((static_cast<std::uint64_t>(row) * golden_ratio >> 32U) + column) & (buckets_.size() - 2);
  }

  /// As they were added, and again in order of bucket.
  Vector<Entry> added_;
  Vector<Entry> sorted_;
  /// Where each bucket starts in `sorted_`, and one more for the end. Buckets are a power of two in number.
  Vector<std::uint32_t> buckets_;
  double cell_ = 1;
};

}  // namespace traceur
