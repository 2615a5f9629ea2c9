#include "collision/shared_triangle_cache.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "traceur/core/inline_list.hpp"
#include "traceur/core/random.hpp"

namespace traceur {
namespace {

// Metres from its origin that a tile reaches: 8 to the furthest character, and then a probe's length with its margin.
constexpr float tile_reach = 11.5F;
// Triangles fetched in one place before it gets a tile. That is about what a detailed tile costs to make, so a level
// that changes before any tile has paid for itself is at worst twice as dear to fetch as with none.
constexpr std::size_t price_of_tile = 16384;
// Triangles. A larger tile would make its tick too long.
constexpr std::size_t largest_tile = 65536;
// Triangles of room: for each character, and for the smallest crowd.
constexpr std::size_t room_for_each = 144;
constexpr std::size_t least_crowd = 512;
// Metres across. Larger triangles are in blocks of their own, where they do not widen the boxes of small ones.
constexpr float large_triangle = 1.5F;
// A triangle starts a new block if it would make the surface of the last one's box this many times greater.
constexpr float bloat = 6;

float surface_of(Vec3 low, Vec3 high) {
  // Boxes much smaller than a character are all as good as each other.
  const Vec3 size = high - low + 0.3F;
  return size.x * size.y + size.y * size.z + size.z * size.x;
}

struct MovableBodies final : BodySink {
  void take(const MovableBody& body) override { overflowed = !ids.push_back(body.id) || overflowed; }

  InlineList<BodyId, 256> ids;
  bool overflowed = false;
};

// Takes the fixed triangles of one class of size.
class TileSink final : public TriangleSink {
 public:
  TileSink(TriangleBlocks& into, std::size_t limit, const MovableBodies& movable, bool large)
      : into_(into), limit_(limit), movable_(movable), large_(large) {}

  bool take(std::span<const SceneTriangle> triangles) override {
    for (const SceneTriangle& triangle : triangles) {
      const auto& [a, b, c] = triangle.corners;
      const Vec3 low = glm::max(glm::min(glm::min(a, b), c), -tile_reach);
      const Vec3 high = glm::min(glm::max(glm::max(a, b), c), tile_reach);
      if ((std::max({high.x - low.x, high.y - low.y, high.z - low.z}) > large_triangle) != large_) continue;
      if (std::ranges::find(movable_.ids, triangle.source.body) != movable_.ids.end()) continue;
      if (surface_of(glm::min(low_, low), glm::max(high_, high)) > bloat * surface_of(low_, high_)) into_.close_block();
      const bool starts = into_.sources.size() % block_size == 0;
      overflowed = starts && into_.blocks.size() == limit_;
      if (overflowed) return false;
      low_ = starts ? low : glm::min(low_, low);
      high_ = starts ? high : glm::max(high_, high);
      into_.add(triangle);
    }
    return true;
  }

  bool overflowed = false;

 private:
  TriangleBlocks& into_;
  // Blocks.
  std::size_t limit_;
  const MovableBodies& movable_;
  bool large_;
  // Round the open block.
  Vec3 low_{0.0F};
  Vec3 high_{0.0F};
};

}  // namespace

void SharedTriangleCache::provide_for(std::size_t characters, Kernels kernels) {
  if (characters <= provided_) return;
  kernels_ = &kernel_table(kernels);
  provided_ = std::bit_ceil(std::max(characters, least_crowd));
  tiles_.resize(2 * provided_);
  clear();
  triangles_.reserve(provided_ * room_for_each);
  // Each level of a tile's tree is an eighth of the one below, and ends with a group that may be almost empty.
  bounds_.reserve(triangles_.blocks.capacity() / (block_size - 1) + BlockTree::depth * tiles_.size() / 2);
}

void SharedTriangleCache::serve(TriangleCache& cache) const { cache.store_->shared_cache = this; }

void SharedTriangleCache::clear() {
  if (tiles_used_ > 0) std::ranges::fill(tiles_, Tile{});
  tiles_used_ = 0;
  triangles_.keep(0);
  bounds_.clear();
  ++edition_;
}

void SharedTriangleCache::begin_round(const Scene& scene) {
  if (scene_ != &scene || revision_ != scene.revision()) clear();
  scene_ = &scene;
  revision_ = scene.revision();
  allowance_ = static_cast<std::ptrdiff_t>(provided_);
}

std::size_t SharedTriangleCache::place_of(Point origin, Filter filter) const {
  std::uint64_t hash = filter.layers;
  for (int axis = 0; axis < 3; ++axis) hash = Random(hash ^ std::bit_cast<std::uint64_t>(origin[axis] + 0.0)).next();
  for (;; ++hash) {
    const std::size_t place = hash & (tiles_.size() - 1);
    const Tile& tile = tiles_[place];
    if (tile.status == Tile::Status::unused || (tile.origin == origin && tile.filter == filter)) return place;
  }
}

void SharedTriangleCache::learn_from(TriangleCache& cache) {
  TriangleStore& store = *cache.store_;
  if (store.fetched == 0) return;
  if (2 * tiles_used_ >= tiles_.size()) clear();
  Tile& tile = tiles_[place_of(store.fetched_round, store.fetched_with)];
  if (tile.status == Tile::Status::unused) {
    tile = {Tile::Status::counting, store.fetched_with, store.fetched_round};
    ++tiles_used_;
  }
  tile.fetched += std::exchange(store.fetched, 0);
  if (tile.status == Tile::Status::counting && tile.fetched >= price_of_tile && allowance_ > 0) build(tile);
}

void SharedTriangleCache::build(Tile& tile) {
  const Box box = Coverage{.origin = tile.origin, .low = Vec3(-tile_reach), .high = Vec3(tile_reach)}.box();
  MovableBodies movable;
  scene_->find_movable_bodies(box, movable);
  const std::size_t first = triangles_.blocks.size();
  const std::size_t limit = std::min(first + blocks_for(largest_tile), blocks_for(provided_ * room_for_each));
  bool fits = !movable.overflowed;
  for (const bool large : {false, true}) {
    TileSink sink(triangles_, limit, movable, large);
    if (fits) scene_->find_triangles(box, tile.origin, tile.filter, sink);
    triangles_.close_block();
    fits = fits && !sink.overflowed;
  }
  const std::size_t made = triangles_.blocks.size() - first;
  allowance_ -= static_cast<std::ptrdiff_t>(made);
  tile.status = fits ? Tile::Status::built : Tile::Status::too_large;
  if (fits) {
    tile.tree = index_blocks(first);
  } else if (movable.overflowed || made >= blocks_for(largest_tile)) {
    triangles_.keep(first);
  } else {
    // It is full. The places that are still busy soon earn their tiles again.
    clear();
  }
}

BlockTree SharedTriangleCache::index_blocks(std::size_t first) {
  BoundsBlock nothing;
  for (std::size_t column = 0; column < block_size; ++column) nothing.set(column, Vec3(INFINITY), Vec3(-INFINITY));
  const auto add_level = [&](std::size_t boxes) {
    bounds_.resize(bounds_.size() + blocks_for(boxes), nothing);
    return std::span(bounds_).last(blocks_for(boxes));
  };
  const std::span<TriangleBlock> blocks = std::span(triangles_.blocks).subspan(first);
  const std::span<BoundsBlock> leaves = add_level(blocks.size());
  kernels_->finish(blocks, leaves.data());
  BlockTree tree{{leaves}, static_cast<std::uint32_t>(first)};
  for (std::size_t depth = 1; depth < BlockTree::depth; ++depth) {
    const std::span<const BoundsBlock> below = tree.levels[depth - 1];
    const std::span<BoundsBlock> level = add_level(below.size());
    for (std::size_t group = 0; group < below.size(); ++group) {
      Vec3 low(INFINITY);
      Vec3 high(-INFINITY);
      for (std::size_t column = 0; column < block_size; ++column) {
        low = glm::min(low, below[group].low_of(column));
        high = glm::max(high, below[group].high_of(column));
      }
      level[group / block_size].set(group % block_size, low, high);
    }
    tree.levels[depth] = level;
  }
  return tree;
}

bool SharedTriangleCache::could_hold(const Coverage& wanted) {
  const Vec3 reach = glm::max(-wanted.low, wanted.high);
  return wanted.bodies == 0 && std::max({reach.x, reach.y, reach.z}) <= tile_reach;
}

bool SharedTriangleCache::lend(const Coverage& wanted, TriangleStore& store) const {
  if (wanted.scene != scene_ || wanted.revision != revision_) return false;
  const Tile& tile = tiles_[place_of(wanted.origin, wanted.filter)];
  if (tile.status != Tile::Status::built) return false;
  store.coverage = wanted;
  store.held = &triangles_;
  store.lender = this;
  store.edition = edition_;
  kernels_->gather(tile.tree, store);
  return true;
}

}  // namespace traceur
