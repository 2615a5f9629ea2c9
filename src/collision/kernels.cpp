// Each query culls whole blocks by their boxes, then single triangles by box and plane, packs the few that are left
// into full vectors, and runs its exact test on those.
#include "collision/kernels.hpp"

#include <algorithm>
#include <bit>

#include "core/prefetch.hpp"
#include "core/simd_targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/kernels.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h
#include <hwy/highway.h>

#include "collision/closest-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace traceur::HWY_NAMESPACE {
namespace {

// Metres. A plane or a box that a sweep would enter by less than this is passed over, so a floor that the capsule rests
// on, and every seam in it, costs nothing and stops nothing.
constexpr float graze = 0.0002F;
// Metres. A sweep has arrived when its next advance is shorter.
constexpr float arrived = 0.0001F;
// A sweep that only just touches an edge halves its distance each time; 16 halvings make a metre negligible.
constexpr int max_advances = 16;
// The offset of the plane of a triangle without area, which nothing reaches.
constexpr float no_plane = 1e9F;

using Indices = std::array<std::uint32_t, block_size>;

/// The winning triangle so far: the least score, then the least body, then the least triangle.
struct Best {
  const Source* sources;
  const BodySelection* selection;
  Hit& hit;
  float score;
  bool found = false;

  HWY_INLINE void offer(Mask hits, Floats scores, const Vectors& points, const Vectors& normals,
                        const TriangleBlock& block, std::size_t column, const Indices& indices) {
    alignas(32) std::array<Row, 7> rows;
    const Floats values[] = {scores, points.x, points.y, points.z, normals.x, normals.y, normals.z};
    // Adding zero turns -0, which Min and Max do not treat alike everywhere, into +0.
    for (std::size_t i = 0; i < rows.size(); ++i) hn::Store(values[i] + all(0), Tag(), rows[i].data());
    for (unsigned bits = bits_of(hits); bits != 0; bits &= bits - 1) {
      const auto lane = static_cast<std::size_t>(std::countr_zero(bits));
      const Source& source = sources[indices[column + lane]];
      if (rows[0][lane] > score || (found && rows[0][lane] == score && !precedes(source, hit.source))) continue;
      if (selection != nullptr && !selection->admits(source.body)) continue;
      found = true;
      score = rows[0][lane];
      hit.source = source;
      hit.point = {rows[1][lane], rows[2][lane], rows[3][lane]};
      hit.normal = {rows[4][lane], rows[5][lane], rows[6][lane]};
      const Row* face = &block.rows[TriangleBlock::normal_row];
      hit.face_normal = {face[0][column + lane], face[1][column + lane], face[2][column + lane]};
    }
  }

  static HWY_INLINE bool precedes(const Source& a, const Source& b) {
    return a.body.index != b.body.index ? a.body.index < b.body.index : a.triangle < b.triangle;
  }
};

/// Which boxes touch the one from `least` to `most`.
HWY_INLINE Mask touch(const Vectors& low, const Vectors& high, const Vectors& least, const Vectors& most) {
  return hn::And(hn::And(hn::And(low.x <= most.x, least.x <= high.x), hn::And(low.y <= most.y, least.y <= high.y)),
                 hn::And(low.z <= most.z, least.z <= high.z));
}

/// A box, grown by `radius`. With square edges it holds a little more, and its test is shorter.
template <bool IsRounded>
struct Region {
  HWY_INLINE Region(const Vec3& least, const Vec3& most, float radius)
      : low(all(IsRounded ? least : least - radius)),
        high(all(IsRounded ? most : most + radius)),
        squared_radius(all(radius * radius)) {}

  HWY_INLINE Mask touches(const Vectors& least, const Vectors& most) const {
    if constexpr (IsRounded) {
      const Vectors above = sub(least, high);
      const Vectors below = sub(low, most);
      const Vectors gap{hn::Max(hn::Max(above.x, below.x), all(0)), hn::Max(hn::Max(above.y, below.y), all(0)),
                        hn::Max(hn::Max(above.z, below.z), all(0))};
      return dot(gap, gap) <= squared_radius;
    } else {
      return touch(least, most, low, high);
    }
  }

  /// One bit for each of eight boxes.
  HWY_INLINE unsigned touches(const BoundsBlock& bounds) const {
    unsigned bits = 0;
    for (std::size_t column = 0; column < block_size; column += lanes)
      bits |= bits_of(touches(load(bounds.low.data(), column), load(bounds.high.data(), column))) << column;
    return bits;
  }

  /// One bit for each of the 64 blocks from `first` on.
  HWY_INLINE std::uint64_t touches(const TriangleStore& store, std::size_t first) const {
    const std::size_t count = std::min<std::size_t>(store.numbers.size() - first, 64);
    const BoundsBlock* bounds = &store.bounds[first / block_size];
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < count; i += block_size) bits |= std::uint64_t{touches(*bounds++)} << i;
    bits &= ~std::uint64_t{0} >> (64 - count);
    if (first == 0) store.recent |= bits;
    return bits;
  }

  Vectors low, high;
  Floats squared_radius;
};
using BoxRegion = Region<false>;

HWY_INLINE std::array<Vectors, 2> boxes_of(const TriangleBlock& block, std::size_t column) {
  const Vectors a = load(&block.rows[0], column);
  const Vectors b = load(&block.rows[3], column);
  const Vectors c = load(&block.rows[6], column);
  return {{{hn::Min(hn::Min(a.x, b.x), c.x), hn::Min(hn::Min(a.y, b.y), c.y), hn::Min(hn::Min(a.z, b.z), c.z)},
           {hn::Max(hn::Max(a.x, b.x), c.x), hn::Max(hn::Max(a.y, b.y), c.y), hn::Max(hn::Max(a.z, b.z), c.z)}}};
}

// In floats, the plane of a long thin triangle would be out by centimetres.
HWY_INLINE void find_planes(TriangleBlock& block) {
  const hn::CappedTag<double, block_size> wide;
  const hn::Rebind<float, decltype(wide)> narrow;
  for (std::size_t column = 0; column < block_size; column += hn::Lanes(wide)) {
    hn::Vec<decltype(wide)> v[9];
    for (std::size_t row = 0; row < 9; ++row) v[row] = hn::PromoteTo(wide, hn::Load(narrow, &block.rows[row][column]));
    for (std::size_t row = 3; row < 9; ++row) v[row] = v[row] - v[row % 3];
    const auto x = v[4] * v[8] - v[5] * v[7];
    const auto y = v[5] * v[6] - v[3] * v[8];
    const auto z = v[3] * v[7] - v[4] * v[6];
    const auto squared = x * x + y * y + z * z;
    const auto has_area = squared > hn::Set(wide, 1e-26);
    const auto inverse =
        hn::IfThenElseZero(has_area, hn::Set(wide, 1.0) / hn::Sqrt(hn::Max(squared, hn::Set(wide, 1e-26))));
    const auto offset =
        hn::IfThenElse(has_area, (x * v[0] + y * v[1] + z * v[2]) * inverse, hn::Set(wide, double{no_plane}));
    std::size_t row = TriangleBlock::normal_row;
    for (const auto& value : {x * inverse, y * inverse, z * inverse, offset}) {
      hn::Store(hn::DemoteTo(narrow, value), narrow, &block.rows[row++][column]);
    }
  }
}

void finish(std::span<TriangleBlock> blocks, BoundsBlock* bounds) {
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    find_planes(blocks[index]);
    Vec3 low(INFINITY);
    Vec3 high(-INFINITY);
    for (std::size_t column = 0; column < block_size; column += lanes) {
      const auto [least, most] = boxes_of(blocks[index], column);
      low = glm::min(low, Vec3(least_of(least.x), least_of(least.y), least_of(least.z)));
      high = glm::max(high, Vec3(most_of(most.x), most_of(most.y), most_of(most.z)));
    }
    bounds[index / block_size].set(index % block_size, low, high);
  }
}

template <std::size_t Level>
HWY_INLINE void gather_from(const BlockTree& tree, std::size_t group, const BoxRegion& region, TriangleStore& store) {
  const BoundsBlock& bounds = tree.levels[Level][group];
  for (unsigned bits = region.touches(bounds); bits != 0; bits &= bits - 1) {
    const auto column = static_cast<std::size_t>(std::countr_zero(bits));
    const std::size_t child = group * block_size + column;
    if constexpr (Level > 0) {
      gather_from<Level - 1>(tree, child, region, store);
    } else {
      if (store.numbers.size() % block_size == 0) store.bounds.emplace_back();
      store.bounds.back().set(store.numbers.size() % block_size, bounds.low_of(column), bounds.high_of(column));
      store.numbers.push_back(tree.first_block + static_cast<std::uint32_t>(child));
    }
  }
}

void gather(const BlockTree& tree, TriangleStore& store) {
  // Metres: more than a query at the very edge of the coverage can round outward.
  constexpr float rounding = 0.002F;
  const BoxRegion region(store.coverage.low, store.coverage.high, rounding);
  store.numbers.clear();
  store.bounds.clear();
  for (std::size_t group = 0; group < tree.levels.back().size(); ++group) {
    gather_from<BlockTree::depth - 1>(tree, group, region, store);
  }
}

enum class Shape : std::uint8_t { ray, sphere, capsule };

/// One bit for each triangle whose box is in `region`, and whose plane the query's axis comes within `reach` of.
template <Shape Kind, typename AnyRegion>
HWY_INLINE unsigned within_reach(const TriangleBlock& block, const Query& query, const AnyRegion& region, float reach) {
  unsigned bits = 0;
  for (std::size_t column = 0; column < block_size; column += lanes) {
    const auto [low, high] = boxes_of(block, column);
    const Vectors normal = load(&block.rows[TriangleBlock::normal_row], column);
    const Floats offset = load(block.rows[TriangleBlock::offset_row], column);
    Floats least = dot(normal, all(query.shape.a)) - offset;
    Floats most = least;
    if constexpr (Kind == Shape::capsule) {
      const Floats second = dot(normal, all(query.shape.b)) - offset;
      least = hn::Min(least, second);
      most = hn::Max(most, second);
    }
    const Floats change = dot(normal, all(query.displacement));
    const Floats distance = hn::Max(least + hn::Min(change, all(0)), hn::Neg(most + hn::Max(change, all(0))));
    bits |= bits_of(hn::And(region.touches(low, high), distance <= all(reach))) << column;
  }
  return bits;
}

using Test = void (*)(const Query&, const TriangleBlock&, std::size_t column, Mask live, const Indices&, Best&);

template <Test Exact>
HWY_NOINLINE void test_block(const Query& query, const TriangleBlock& block, unsigned bits, const Indices& indices,
                             Best& best) {
  for (std::size_t column = 0; column < block_size; column += lanes) {
    const std::uint8_t live[8] = {static_cast<std::uint8_t>((bits >> column) & ((1U << lanes) - 1U))};
    if (live[0] != 0) Exact(query, block, column, hn::LoadMaskBits(Tag(), live), indices, best);
  }
}

// The part of a cast that comes before its best hit so far. No triangle out of reach of that can win.
HWY_INLINE std::array<Vec3, 2> shortened(const Query& whole, float score) {
  // Metres: far more than a sweep stops short by, so that the order of the triangles changes nothing.
  constexpr float slack = 0.002F;
  const Vec3 way = whole.displacement * score;
  return {glm::max(glm::min(whole.shape.a, whole.shape.b) + glm::min(way, 0.0F) - slack, whole.low),
          glm::min(glm::max(whole.shape.a, whole.shape.b) + glm::max(way, 0.0F) + slack, whole.high)};
}

/// Some of the triangles of a block.
struct Candidates {
  std::uint32_t block;
  unsigned bits;
};

// Those of several blocks are packed into one, so there must be at most eight in all.
template <Test Exact>
HWY_NOINLINE void test_waiting(const TriangleBlock* blocks, std::span<const Candidates> waiting, const Query& query,
                               Best& best) {
  for (const Candidates& some : waiting) prefetch(best.sources + some.block * block_size, block_size * sizeof(Source));
  Indices indices;
  for (std::uint32_t i = 0; i < block_size; ++i) indices[i] = waiting[0].block * std::uint32_t{block_size} + i;
  unsigned used = waiting[0].bits;
  if (waiting.size() == 1) return test_block<Exact>(query, blocks[waiting[0].block], used, indices, best);
  TriangleBlock packed = blocks[waiting[0].block];
  for (const auto& [number, all_bits] : waiting.subspan(1)) {
    for (unsigned bits = all_bits; bits != 0; bits &= bits - 1) {
      const auto from = static_cast<std::uint32_t>(std::countr_zero(bits));
      const auto to = static_cast<std::size_t>(std::countr_one(used));
      used |= 1U << to;
      indices[to] = number * std::uint32_t{block_size} + from;
      HWY_UNROLL(13)
      for (std::size_t row = 0; row < packed.rows.size(); ++row) packed.rows[row][to] = blocks[number].rows[row][from];
    }
  }
  test_block<Exact>(query, packed, used, indices, best);
}

// Which blocks and triangles pass cannot be predicted, so they are collected without a branch.
template <Shape Kind, Test Exact>
HWY_INLINE void test_candidates(const TriangleStore& store, const Query& query, float reach, Best& best) {
  const float radius = Kind == Shape::ray ? query.shape.radius : std::max(reach, 0.0F);
  Region<Kind != Shape::ray> rest(query.low, query.high, radius);
  const TriangleBlock* blocks = store.held->blocks.data();
  std::array<Candidates, block_size + 1> waiting;
  std::size_t entries = 0;
  std::size_t triangles = 0;
  for (std::size_t first = 0; first < store.numbers.size(); first += 64) {
    for (std::uint64_t nearby = rest.touches(store, first); nearby != 0; nearby &= nearby - 1) {
      const std::uint32_t number = store.numbers[first + static_cast<std::size_t>(std::countr_zero(nearby))];
      const unsigned bits = within_reach<Kind>(blocks[number], query, rest, reach);
      if (triangles + hwy::PopCount(bits) > block_size) {
        test_waiting<Exact>(blocks, {waiting.data(), entries}, query, best);
        entries = triangles = 0;
        if (best.found) {
          const auto [low, high] = shortened(query, best.score);
          rest = {low, high, radius};
        }
      }
      waiting[entries] = {number, bits};
      entries += bits != 0 ? 1 : 0;
      triangles += hwy::PopCount(bits);
    }
  }
  if (entries != 0) test_waiting<Exact>(blocks, {waiting.data(), entries}, query, best);
}

// The distance between two convex shapes is a convex function of time under translation. So advancing to where its
// tangent reaches the radius never overshoots, and a shape that is not approaching now never will.
template <bool IsSphere>
HWY_INLINE void sweep_test(const Query& query, const TriangleBlock& block, std::size_t column, Mask live,
                           const Indices& indices, Best& best) {
  const Triangles triangles(block, column);
  const Axis axis(query.shape);
  const Vectors displacement = all(query.displacement);
  const Floats length = hn::Sqrt(dot(displacement, displacement));
  Floats time = all(0);
  Mask advancing = live;
  for (int advance = 1;; ++advance) {
    const Vectors start = add(all(query.shape.a), times(displacement, time));
    const Closest now = closest<IsSphere>(triangles, start, axis, live);
    const Floats approach = hn::Neg(dot(now.normal, displacement));
    const Floats step = hn::Max(now.distance - all(query.shape.radius), all(0)) * reciprocal(approach);
    const Floats next = time + step;
    live = hn::And(live, hn::And(approach > all(0), next <= all(best.score)));
    if (none(live)) return;
    advancing = hn::And(hn::And(advancing, live), step * length > all(arrived));
    if (none(advancing) || advance == max_advances) {
      best.offer(live, next, sub(now.point, times(now.normal, now.distance)), now.normal, block, column, indices);
      return;
    }
    time = hn::IfThenElse(advancing, next, time);
  }
}

HWY_INLINE void ray_test(const Query& query, const TriangleBlock& block, std::size_t column, Mask live,
                         const Indices& indices, Best& best) {
  // Metres by which each triangle is widened, so that no ray slips through a seam.
  constexpr float seam = 0.00002F;
  const Triangles triangles(block, column);
  const Floats height = triangles.height_of(all(query.shape.a));
  const Floats change = dot(triangles.normal, all(query.displacement));
  const Floats time = clamp01(hn::Abs(height) * reciprocal(hn::Abs(change)));
  const Vectors point = add(all(query.shape.a), times(all(query.displacement), time));
  live = hn::And(live, hn::Abs(change) > all(0));
  for (int i = 0; i < 3; ++i) {
    const Floats slack = hn::Sqrt(dot(triangles.edge[i], triangles.edge[i])) * all(-seam);
    live = hn::And(live, triangles.inwardness(i, point) >= slack);
  }
  if (none(live)) return;
  const Vectors facing = times(triangles.normal, hn::IfThenElse(change > all(0), all(-1), all(1)));
  best.offer(live, time, point, facing, block, column, indices);
}

HWY_INLINE void depth_test(const Query& query, const TriangleBlock& block, std::size_t column, Mask live,
                           const Indices& indices, Best& best) {
  const Closest now = closest<false>(Triangles(block, column), all(query.shape.a), Axis(query.shape), live);
  live = hn::And(live, now.distance < all(query.shape.radius));
  if (none(live)) return;
  best.offer(live, now.distance, sub(now.point, times(now.normal, now.distance)), now.normal, block, column, indices);
}

bool sweep(const TriangleStore& store, const Query& query, Hit& hit) {
  Best best{store.held->sources.data(), query.selection, hit, 1.0F};
  if (query.shape.a == query.shape.b) {
    test_candidates<Shape::sphere, sweep_test<true>>(store, query, query.shape.radius - graze, best);
  } else {
    test_candidates<Shape::capsule, sweep_test<false>>(store, query, query.shape.radius - graze, best);
  }
  if (best.found) hit.fraction = best.score;
  return best.found;
}

bool ray(const TriangleStore& store, const Query& query, Hit& hit) {
  Best best{store.held->sources.data(), query.selection, hit, 1.0F};
  test_candidates<Shape::ray, ray_test>(store, query, 0.0F, best);
  if (best.found) hit.fraction = best.score;
  return best.found;
}

bool deepest(const TriangleStore& store, const Query& query, Hit& hit) {
  Best best{store.held->sources.data(), query.selection, hit, query.shape.radius};
  test_candidates<Shape::capsule, depth_test>(store, query, query.shape.radius, best);
  if (best.found) hit.depth = query.shape.radius - best.score;
  return best.found;
}

/// One capsule in each lane.
struct Capsules {
  struct Plain {
    Vectors a, b;
    Floats radius;
  } shape;
  Vectors low, high;

  HWY_INLINE void load(std::span<const Capsule> capsules, const Vec3& offset) {
    Records(capsules).load(shape);
    auto& [a, b, radius] = shape;
    a = add(a, all(offset));
    b = add(b, all(offset));
    low = {hn::Min(a.x, b.x) - radius, hn::Min(a.y, b.y) - radius, hn::Min(a.z, b.z) - radius};
    high = {hn::Max(a.x, b.x) + radius, hn::Max(a.y, b.y) + radius, hn::Max(a.z, b.z) + radius};
  }

  /// Which reach both the box and the plane of one triangle.
  HWY_INLINE Mask reach(const Row* box, const Row* plane, std::size_t column) const {
    const auto at = [column](const Row* rows) { return Vec3(rows[0][column], rows[1][column], rows[2][column]); };
    const Vectors normal = all(at(plane));
    const Floats first = dot(normal, shape.a) - all(plane[3][column]);
    const Floats second = dot(normal, shape.b) - all(plane[3][column]);
    return hn::And(touch(low, high, all(at(box)), all(at(box + 3))),
                   hn::Max(hn::Min(first, second), hn::Neg(hn::Max(first, second))) <= shape.radius);
  }
};

unsigned near_level(const TriangleStore& store, const CapsuleBatch& batch, const Vec3& offset, const Query& around) {
  Unset<std::array<Capsules, block_size / lanes>> room;
  auto& groups = room.value;
  for (std::size_t i = 0; i < groups.size(); ++i) groups[i].load(std::span(batch.capsules).subspan(i * lanes), offset);
  const BoxRegion region(around.low, around.high, 0);
  // Among more triangles than this, it is quicker for each cast to cull for itself.
  constexpr std::size_t most_tested = 96;
  std::size_t tested = 0;
  unsigned found = 0;
  for (std::size_t first = 0; first < store.numbers.size(); first += 64) {
    for (std::uint64_t nearby = region.touches(store, first); nearby != 0; nearby &= nearby - 1) {
      const TriangleBlock& block =
          store.held->blocks[store.numbers[first + static_cast<std::size_t>(std::countr_zero(nearby))]];
      alignas(32) std::array<Row, 6> boxes;
      unsigned inside = 0;
      for (std::size_t column = 0; column < block_size; column += lanes) {
        const auto [low, high] = boxes_of(block, column);
        const Floats rows[] = {low.x, low.y, low.z, high.x, high.y, high.z};
        HWY_UNROLL(6)
        for (std::size_t row = 0; row < boxes.size(); ++row) hn::Store(rows[row], Tag(), &boxes[row][column]);
        const Mask has_area = load(block.rows[TriangleBlock::offset_row], column) < all(no_plane);
        inside |= bits_of(hn::And(region.touches(low, high), has_area)) << column;
      }
      tested += hwy::PopCount(inside);
      if (tested > most_tested) return (1U << batch.capsules.size()) - 1;
      for (; inside != 0; inside &= inside - 1) {
        const auto column = static_cast<std::size_t>(std::countr_zero(inside));
        for (std::size_t i = 0; i < groups.size(); ++i)
          found |= bits_of(groups[i].reach(boxes.data(), &block.rows[TriangleBlock::normal_row], column))
                   << (i * lanes);
      }
    }
  }
  return found;
}

}  // namespace

const KernelTable& table() {
  static const KernelTable kernels{sweep, ray, deepest, near_level, finish, gather, hwy::TargetName(HWY_TARGET)};
  return kernels;
}

}  // namespace traceur::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace traceur {

HWY_EXPORT(table);

const KernelTable& kernel_table(Kernels kernels) {
  return kernels == Kernels::scalar ? (HWY_CHOOSE_FALLBACK(table))() : HWY_DYNAMIC_DISPATCH(table)();
}

}  // namespace traceur
#endif
