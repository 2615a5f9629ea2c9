#include "traceur/collision/surroundings.hpp"

#include <algorithm>

#include "collision/kernels.hpp"
#include "collision/shared_triangle_cache.hpp"

namespace traceur {
namespace {

// Metres between the origins of local coordinates. Within 8 m of one, a float is exact to a micrometre.
constexpr double origin_spacing = 16.0;
// Metres that a refill reaches beyond its queries: wide makes refills rare, narrow keeps them small.
constexpr float least_margin = 0.15F;
constexpr float most_margin = 1.5F;
// Metres above and below: a step up or down fits, and most motion is level.
constexpr float upright_margin = 0.45F;
// Triangles. With more than this, a wide margin costs more in culling than it saves in refills.
constexpr std::size_t too_many_to_cull = 600;
// The same two limits for blocks that a shared cache lends, which are cheap to list again.
constexpr std::size_t too_many_borrowed = 384;
constexpr float most_borrowed_margin = 0.8F;
// Metres. Queries spread wider than this are separate errands, and one box round them would be wasteful.
constexpr float widest_visit = 8.0F;

TRACEUR_INLINE Query query_for(const Capsule& shape, Vec3 displacement, const BodySelection* selection) {
  const Vec3 low = glm::min(shape.a, shape.b);
  const Vec3 high = glm::max(shape.a, shape.b);
  return {shape, displacement, glm::min(low, low + displacement), glm::max(high, high + displacement), selection};
}

TRACEUR_INLINE std::optional<Hit> run(KernelTable::Kernel KernelTable::*kernel, const TriangleStore& store,
                                      const Query& query) {
  std::optional<Hit> hit(std::in_place);
  if (!(store.kernels->*kernel)(store, query, *hit)) {
    hit.reset();
  } else if (glm::dot(hit->face_normal, hit->normal) < 0) {
    hit->from_behind = true;
    hit->face_normal = -hit->face_normal;
  }
  return hit;
}

}  // namespace

const char* instruction_set(Kernels kernels) { return kernel_table(kernels).instruction_set; }

TriangleCache::TriangleCache(std::size_t capacity, Kernels kernels, Allocator* allocator)
    : store_(make_hosted<TriangleStore>(allocator, capacity, kernel_table(kernels), allocator)) {}
TriangleCache::TriangleCache(TriangleCache&&) noexcept = default;
TriangleCache& TriangleCache::operator=(TriangleCache&&) noexcept = default;
TriangleCache::~TriangleCache() = default;

void TriangleCache::clear() {
  store_->coverage = {};
  store_->demand = 0;
}

std::size_t TriangleCache::capacity() const { return store_->capacity; }
std::size_t TriangleCache::demand() const { return store_->demand; }

Surroundings::Surroundings(const Scene& scene, Filter filter, Point place, TriangleCache& cache,
                           TriangleCache& overflow)
    : scene_(&scene),
      filter_(filter),
      origin_(glm::floor(place / origin_spacing + 0.5) * origin_spacing),
      revision_(scene.revision()),
      cache_(cache.store_.get()),
      overflow_(overflow.store_.get()) {
  for (TriangleStore* store : {cache_, overflow_}) {
    if (store->lender != nullptr && store->lender->edition() != store->edition) store->coverage = {};
  }
  if (scene.movable_bodies().empty()) return;
  cache_->forget_if_moved(scene);
  overflow_->forget_if_moved(scene);
}

TRACEUR_INLINE TriangleStore& Surroundings::covering(const Vec3& low, const Vec3& high) {
  visited_low_ = glm::min(visited_low_, low);
  visited_high_ = glm::max(visited_high_, high);
  const auto covers = [&](const Coverage& held) {
    return held.low.x <= low.x && held.low.y <= low.y && held.low.z <= low.z && held.high.x >= high.x &&
           held.high.y >= high.y && held.high.z >= high.z && held.origin == origin_ && held.scene == scene_ &&
           held.revision == revision_ && held.filter == filter_;
  };
  for (TriangleStore* store = cache_;; store = overflow_) {
    if (covers(store->coverage)) return *store;
    if (store == overflow_) return refill(low, high);
  }
}

unsigned CapsuleBatch::near_level(Surroundings& level, Vec3 offset) const {
  Query around{.low = Vec3(FLT_MAX), .high = Vec3(-FLT_MAX)};
  float radius = 0;
  for (const Capsule& capsule : capsules) {
    around.low = glm::min(around.low, glm::min(capsule.a, capsule.b));
    around.high = glm::max(around.high, glm::max(capsule.a, capsule.b));
    radius = std::max(radius, capsule.radius);
  }
  around.low = around.low + offset - radius;
  around.high = around.high + offset + radius;
  const TriangleStore& store = level.covering(around.low, around.high);
  return store.kernels->near_level(store, *this, offset, around);
}

std::optional<Hit> Surroundings::sweep(const Capsule& capsule, Vec3 displacement) {
  const Query query = query_for(capsule, displacement, selection_);
  return run(&KernelTable::sweep, covering(query.low - query.shape.radius, query.high + query.shape.radius), query);
}

std::optional<Hit> Surroundings::ray(Vec3 from, Vec3 displacement) {
  // The radius only widens the box, to match the width that the kernel gives to seams.
  const Query query = query_for(sphere(from, 0.0001F), displacement, selection_);
  return run(&KernelTable::ray, covering(query.low - query.shape.radius, query.high + query.shape.radius), query);
}

std::optional<Hit> Surroundings::deepest(const Capsule& capsule) {
  const Query query = query_for(capsule, Vec3(0.0F), selection_);
  return run(&KernelTable::deepest, covering(query.low - query.shape.radius, query.high + query.shape.radius), query);
}

std::optional<Box> Surroundings::reached() const {
  if (visited_low_.x > visited_high_.x) return std::nullopt;
  return Coverage{
      .origin = origin_, .low = glm::min(earlier_low_, visited_low_), .high = glm::max(earlier_high_, visited_high_)}
      .box();
}

TriangleStore& Surroundings::refill(const Vec3& low, const Vec3& high) {
  const Vec3 spread = visited_high_ - visited_low_;
  if (std::max({spread.x, spread.y, spread.z}) > widest_visit) {
    earlier_low_ = glm::min(earlier_low_, visited_low_);
    earlier_high_ = glm::max(earlier_high_, visited_high_);
    visited_low_ = low;
    visited_high_ = high;
  }
  const Vec3 margin{cache_->margin, upright_margin, cache_->margin};
  Coverage wanted{scene_, revision_, filter_, origin_, visited_low_ - margin, visited_high_ + margin};
  wanted.bodies = fingerprint(*scene_, wanted.box(), filter_);
  const bool shareable = cache_->shared_cache != nullptr && SharedTriangleCache::could_hold(wanted);
  const bool borrowed = shareable && cache_->shared_cache->lend(wanted, *overflow_);
  if (!borrowed) overflow_->fill(wanted);

  const std::size_t found = overflow_->numbers.size() * block_size;
  cache_->demand = borrowed ? 0 : found;
  if (shareable && !borrowed) {
    cache_->fetched += found + block_size;
    cache_->fetched_round = origin_;
    cache_->fetched_with = filter_;
  }
  const std::size_t crowded = borrowed ? too_many_borrowed : std::min(cache_->capacity * 3 / 4, too_many_to_cull);
  if (found > crowded) cache_->margin = std::max(cache_->margin * 0.5F, least_margin);
  if (found < (borrowed ? crowded : std::min(crowded, TriangleCache::character_capacity)) / 3)
    cache_->margin = std::min(cache_->margin * 1.5F, borrowed ? most_borrowed_margin : most_margin);
  return cache_ != overflow_ && cache_->copy_from(*overflow_) ? *cache_ : *overflow_;
}

}  // namespace traceur
