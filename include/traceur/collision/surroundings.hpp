// Exact capsule and ray queries on the triangles near a place. Metres. A Surroundings, like the caches that it is
// given, serves one thread at a time.
#pragma once

#include <cfloat>
#include <cstddef>
#include <memory>
#include <optional>

#include "traceur/collision/scene.hpp"
#include "traceur/core/host.hpp"

namespace traceur {

/// Which code runs the queries. Both give the same bits.
enum class Kernels : std::uint8_t {
  vector,  ///< The widest instructions that this processor has.
  scalar,
};

/// The instruction set that `kernels` stands for on this processor, such as "AVX2".
const char* instruction_set(Kernels kernels);

/// Keeps the triangles round a place between queries. What it holds never changes a result, only its cost.
/// It serves one thread at a time, and must be cleared before it outlives the scene that filled it.
class TriangleCache {
 public:
  /// Triangles: enough for one character, except beside detailed props.
  static constexpr std::size_t character_capacity = 128;
  /// A start for the cache that takes over from a full one.
  static constexpr std::size_t overflow_capacity = 16384;

  /// `allocator` must outlive it; null uses the heap.
  explicit TriangleCache(std::size_t capacity = character_capacity, Kernels kernels = Kernels::vector,
                         Allocator* allocator = nullptr);
  TriangleCache(TriangleCache&&) noexcept;
  TriangleCache& operator=(TriangleCache&&) noexcept;
  ~TriangleCache();

  void clear();
  std::size_t capacity() const;
  /// The triangles that its last refill found, whether or not they fitted.
  std::size_t demand() const;

 private:
  friend class CachePool;
  friend class Surroundings;
  friend class SharedTriangleCache;
  std::unique_ptr<struct TriangleStore> store_;
};

/// Where a query met the level, in local coordinates.
struct Hit {
  /// For sweep() and ray(): the share of the displacement that is free, from 0 to 1.
  float fraction = 0;
  /// For deepest(): how far the capsule is inside, in metres.
  float depth = 0;
  /// On the triangle.
  Vec3 point{0.0F};
  /// Unit, from `point` toward the shape. At an edge or a corner it differs from `face_normal`.
  Vec3 normal{0.0F};
  /// The triangle's own unit normal, on the side of `normal`.
  Vec3 face_normal{0.0F};
  /// The shape is on the side from which the corners go clockwise.
  bool from_behind = false;
  Source source;
};

/// The level round one place, for the length of one piece of work. Queries use local coordinates: floats measured
/// from a nearby origin that depends on `place` alone. They are exact to about 0.01 mm within 50 m of it.
class Surroundings {
 public:
  /// `overflow` receives what the scene finds, and grows if it must; `cache` keeps a copy when that fits. One overflow
  /// serves all the characters on a thread. The two may be the same cache.
  Surroundings(const Scene& scene, Filter filter, Point place, TriangleCache& cache, TriangleCache& overflow);

  Vec3 to_local(Point point) const { return Vec3(point - origin_); }
  Point to_world(Vec3 local) const { return origin_ + Point(local); }

  /// The first triangle that `capsule` meets as it moves by `displacement`. One that it already touches counts only
  /// if the capsule moves toward it, and a graze of less than 0.2 mm may be ignored.
  std::optional<Hit> sweep(const Capsule& capsule, Vec3 displacement);
  /// The first triangle on the segment from `from` to `from + displacement`.
  std::optional<Hit> ray(Vec3 from, Vec3 displacement);
  /// The triangle that reaches furthest into `capsule`, if any does.
  std::optional<Hit> deepest(const Capsule& capsule);
  /// Holds all that its queries have reached, so no triangle outside it has had any say in their answers.
  std::optional<Box> reached() const;

 private:
  friend class BodySelection;
  friend struct CapsuleBatch;
  friend class Enclosure;
  TriangleStore& covering(const Vec3& low, const Vec3& high);
  TriangleStore& refill(const Vec3& low, const Vec3& high);

  const Scene* scene_;
  Filter filter_;
  Point origin_;
  std::uint64_t revision_;
  TriangleStore* cache_;
  TriangleStore* overflow_;
  const class BodySelection* selection_ = nullptr;
  // Round the queries so far: a refill covers them too, since the next ones tend to return there.
  Vec3 visited_low_{FLT_MAX};
  Vec3 visited_high_{-FLT_MAX};
  // Round those before, when the last were too far from them.
  Vec3 earlier_low_{FLT_MAX};
  Vec3 earlier_high_{-FLT_MAX};
};

}  // namespace traceur
