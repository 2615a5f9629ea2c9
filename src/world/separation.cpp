#include "world/separation.hpp"

#include <algorithm>
#include <bit>

#include "world/encounter.hpp"

namespace traceur {
namespace {

// Parting two may push one into a third. What is left after this many rounds waits for the next tick.
constexpr int max_rounds = 6;
// A character parts from at most this many others in a round, which keeps the cost of a heap in one place linear.
constexpr int max_encounters = 12;

}  // namespace

void Separation::provide_for(std::size_t characters) {
  starts_.resize(characters);
  strides_.resize(characters);
  moved_in_.resize(characters);
  discs_.reserve(starts_.capacity());
  sorted_.reserve(starts_.capacity());
  buckets_.reserve(std::bit_ceil(2 * starts_.capacity()) + 1);
}

std::int64_t Separation::cell_of(double coordinate) const {
  return static_cast<std::int64_t>(std::floor(coordinate / cell_size_));
}

std::size_t Separation::bucket_of(std::int64_t column, std::int64_t row) const {
  // Cells that are neighbours in a row are neighbours in memory, and the rows are scattered.
  constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
  const std::uint64_t place = (static_cast<std::uint64_t>(row) * golden_ratio >> 32U) + column;
  return place & (buckets_.size() - 2);
}

void Separation::fill_grid(const Simulation& simulation) {
  discs_.clear();
  double reaches = 0;
  for (const Character& character : simulation.state.characters) {
    if (!takes_up_room(character)) continue;
    const Capsule& shape = character.state.shape;
    const Point start = starts_[character.id.index];
    const Vec3 half_way = Vec3(character.state.motion.position - start) / 2.0F;
    const Point centre = start + Point(half_way + (shape.a + shape.b) / 2.0F);
    const float reach = shape.radius + glm::length(flat(shape.a - shape.b)) / 2 + glm::length(flat(half_way));
    discs_.push_back({centre.x, centre.z, reach, character.id.index});
    reaches += reach;
  }
  // Twice the width of a usual disc, which then looks into four cells.
  cell_size_ = 4 * reaches / static_cast<double>(std::max<std::size_t>(discs_.size(), 1));
  buckets_.assign(std::bit_ceil(2 * discs_.size()) + 1, 0);
  for (Disc& disc : discs_) {
    disc.column = cell_of(disc.x);
    disc.row = cell_of(disc.z);
    ++buckets_[bucket_of(disc.column, disc.row)];
  }
  for (std::size_t bucket = 1; bucket < buckets_.size(); ++bucket) buckets_[bucket] += buckets_[bucket - 1];
  sorted_.resize(discs_.size());
  for (const Disc& disc : discs_) sorted_[--buckets_[bucket_of(disc.column, disc.row)]] = disc;
}

// Each pair of discs that overlap is visited once, from the larger. It stops when `visit` returns false.
template <typename Visit>
void Separation::for_each_neighbour(const Disc& disc, const Visit& visit) const {
  const auto offer = [&](const Disc& other) {
    const bool smaller = other.reach != disc.reach ? other.reach < disc.reach : other.character > disc.character;
    const double x = other.x - disc.x;
    const double z = other.z - disc.z;
    const double both = disc.reach + other.reach;
    return !smaller || x * x + z * z >= both * both || visit(other);
  };
  const double range = 2.0 * disc.reach;
  const double cells = 2 * range / cell_size_;
  if (cells * cells > static_cast<double>(sorted_.size())) {
    (void)std::ranges::all_of(sorted_, offer);
    return;
  }
  const std::int64_t first_column = cell_of(disc.x - range);
  const std::int64_t last_column = cell_of(disc.x + range);
  const std::int64_t last_row = cell_of(disc.z + range);
  for (std::int64_t row = cell_of(disc.z - range); row <= last_row; ++row) {
    for (std::int64_t column = first_column; column <= last_column; ++column) {
      const std::size_t bucket = bucket_of(column, row);
      for (std::uint32_t i = buckets_[bucket]; i < buckets_[bucket + 1]; ++i) {
        if (sorted_[i].column == column && sorted_[i].row == row && !offer(sorted_[i])) return;
      }
    }
  }
}

void Separation::run(Simulation& simulation) {
  std::vector<Character>& characters = simulation.state.characters;
  const auto party = [&](std::uint32_t index) {
    Character& character = characters[index];
    if (moved_in_[index] == 0) strides_[index] = Vec3(character.state.motion.position - starts_[index]);
    return Party{character, starts_[index], strides_[index]};
  };
  std::ranges::fill(moved_in_, 0);
  bool any_moved = true;
  for (int round = 0; round < max_rounds && any_moved; ++round) {
    fill_grid(simulation);
    any_moved = false;
    for (const Disc& disc : discs_) {
      int encounters = 0;
      for_each_neighbour(disc, [&](const Disc& other) {
        const auto [first, second] = std::minmax(disc.character, other.character);
        if (std::max(moved_in_[first], moved_in_[second]) < round) return true;
        if (!part(simulation, party(first), party(second))) return true;
        moved_in_[first] = moved_in_[second] = static_cast<std::uint8_t>(round + 1);
        any_moved = true;
        return ++encounters < max_encounters;
      });
    }
  }
}

}  // namespace traceur
