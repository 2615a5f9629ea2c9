#include <gtest/gtest.h>

#include <algorithm>
#include <bit>

#include "collision/capsule_batch.hpp"
#include "collision/shared_triangle_cache.hpp"
#include "support/shapes.hpp"
#include "traceur/collision/surroundings.hpp"

namespace traceur::testing {
namespace {

Vec3 random_vector(Random& random, float size) {
  const float x = random.between(-size, size);
  const float y = random.between(-size, size);
  return {x, y, random.between(-size, size)};
}

struct RandomQuery {
  explicit RandomQuery(Random& random) {
    const Vec3 centre = random_vector(random, 7) * Vec3(1, 0.2F, 1) + Vec3(0, 1.5F, 0);
    const Vec3 axes[] = {Vec3(0.0F), world_up * 0.6F, random_vector(random, 0.6F)};
    const Vec3 half = axes[random.below(3)];
    shape = {centre - half, centre + half, random.between(0.05F, 0.4F)};
    displacement = random_vector(random, 2);
    if (random.chance(0.3F)) displacement.y = 0;
  }
  Capsule shape;
  Vec3 displacement;
};

std::vector<std::uint32_t> bits_of(const std::optional<Hit>& hit) {
  if (!hit) return {};
  std::vector<std::uint32_t> bits{hit->source.triangle};
  for (const Vec3 v : {hit->point, hit->normal, hit->face_normal, Vec3(hit->fraction, hit->depth, 0)}) {
    for (int axis = 0; axis < 3; ++axis) bits.push_back(std::bit_cast<std::uint32_t>(v[axis]));
  }
  return bits;
}

// Gives every triangle for every box, last first.
class CarelessScene final : public Scene {
 public:
  explicit CarelessScene(const Scene& inner) : inner_(inner) {}

  void find_triangles(const Box&, Point origin, Filter filter, TriangleSink& sink) const override {
    struct Collector final : TriangleSink {
      bool take(std::span<const SceneTriangle> triangles) override {
        all.insert(all.begin(), triangles.rbegin(), triangles.rend());
        return true;
      }
      std::vector<SceneTriangle> all;
    } collector;
    inner_.find_triangles(bounds(), origin, filter, collector);
    sink.take(collector.all);
  }
  Box bounds() const override { return inner_.bounds(); }
  std::uint64_t revision() const override { return 0; }

 private:
  const Scene& inner_;
};

class Kernel : public ::testing::Test {
 protected:
  void SetUp() override { ASSERT_TRUE(scene.add_body(mesh)); }

  double clearance(const Capsule& shape) const {
    return reference_distance(mesh, place + Point(shape.a), place + Point(shape.b)) - shape.radius;
  }

  void expect_the_same_bits(Surroundings& other) {
    int hits = 0;
    for (int i = 0; i < 4000; ++i) {
      const RandomQuery query(random);
      const std::optional<Hit> hit = level.sweep(query.shape, query.displacement);
      hits += hit ? 1 : 0;
      ASSERT_EQ(bits_of(hit), bits_of(other.sweep(query.shape, query.displacement))) << i;
      ASSERT_EQ(bits_of(level.deepest(query.shape)), bits_of(other.deepest(query.shape))) << i;
      ASSERT_EQ(bits_of(level.ray(query.shape.a, query.displacement)),
                bits_of(other.ray(query.shape.a, query.displacement)))
          << i;
    }
    EXPECT_GT(hits, 1000);
  }

  // A multiple of 16, so that local coordinates are measured from it.
  static constexpr Point place{4992, 0, -4992};
  Random random{5};
  Mesh mesh = moved(clutter(random, 40), 0, place);
  MeshScene scene;
  TriangleCache cache;
  TriangleCache overflow{TriangleCache::overflow_capacity};
  Surroundings level{scene, {}, place, cache, overflow};
};

TEST_F(Kernel, SweepsStopJustWhereTheReferenceTouches) {
  int hits = 0;
  for (int i = 0; i < 600; ++i) {
    const RandomQuery query(random);
    const double start = clearance(query.shape);
    const std::optional<Hit> overlap = level.deepest(query.shape);
    ASSERT_NEAR(overlap ? -overlap->depth : 0.0, std::min(start, 0.0), 2e-5) << i;
    if (start <= 0) continue;
    const std::optional<Hit> hit = level.sweep(query.shape, query.displacement);
    const Vec3 free = query.displacement * (hit ? hit->fraction : 1.0F);
    for (int part = 1; part <= 8; ++part) {
      ASSERT_GT(clearance(shifted(query.shape, free * (static_cast<float>(part) / 8))), -2.2e-4) << i;
    }
    if (!hit) continue;
    ++hits;
    ASSERT_LT(clearance(shifted(query.shape, free)), 1e-4) << i;
    ASSERT_LT(clearance(sphere(hit->point, 0)), 2e-4) << i;
    ASSERT_LT(glm::dot(hit->normal, query.displacement), 0) << i;
  }
  EXPECT_GT(hits, 100);
}

TEST_F(Kernel, ScalarAndVectorGiveTheSameBits) {
  if (std::string(instruction_set(Kernels::scalar)) == instruction_set(Kernels::vector)) {
    GTEST_SKIP() << "this processor has no vector instructions that Highway uses";
  }
  TriangleCache scalar(TriangleCache::overflow_capacity, Kernels::scalar);
  Surroundings other(scene, {}, place, scalar, scalar);
  expect_the_same_bits(other);
}

TEST_F(Kernel, ABatchClearsOnlyCapsulesThatTouchNothing) {
  TriangleCache scalar(TriangleCache::overflow_capacity, Kernels::scalar);
  const CarelessScene careless(scene);
  Surroundings other(careless, {}, place, scalar, scalar);
  int cleared = 0;
  int touching = 0;
  for (int i = 0; i < 300; ++i) {
    const Vec3 offset = RandomQuery(random).shape.a;
    CapsuleBatch batch;
    for (Capsule& capsule : batch.capsules)
      capsule = {random_vector(random, 0.8F), random_vector(random, 0.8F), random.between(0.01F, 0.1F)};
    const unsigned near_level = batch.near_level(level, offset);
    ASSERT_EQ(near_level, batch.near_level(other, offset)) << i;
    for (std::size_t j = 0; j < batch.capsules.size(); ++j) {
      const bool touches = clearance(shifted(batch.capsules[j], offset)) < -1e-5;
      const bool is_cleared = (near_level >> j & 1U) == 0;
      ASSERT_FALSE(touches && is_cleared) << i;
      cleared += is_cleared ? 1 : 0;
      touching += touches ? 1 : 0;
    }
  }
  EXPECT_GT(cleared, 600);
  EXPECT_GT(touching, 300);
}

TEST_F(Kernel, NeitherTheCacheNorTheBackEndsOrderChangesAResult) {
  const CarelessScene careless(scene);
  TriangleCache tiny(1);
  TriangleCache spare(1);
  Surroundings other(careless, {}, place, tiny, spare);
  expect_the_same_bits(other);
}

// Counts the times that it is asked for triangles.
class CountingScene final : public Scene {
 public:
  explicit CountingScene(const Scene& inner) : inner_(inner) {}

  void find_triangles(const Box& box, Point origin, Filter filter, TriangleSink& sink) const override {
    ++asked;
    inner_.find_triangles(box, origin, filter, sink);
  }
  Box bounds() const override { return inner_.bounds(); }
  std::uint64_t revision() const override { return inner_.revision(); }
  std::span<const MovableBody> movable_bodies() const override { return inner_.movable_bodies(); }

  mutable int asked = 0;

 private:
  const Scene& inner_;
};

class SharedCache : public Kernel {
 protected:
  SharedCache() {
    shared_cache.provide_for(1, Kernels::vector);
    shared_cache.serve(served);
  }

  // Returns how often the scene was asked.
  int compare_with_no_shared_cache(int rounds) {
    counted.asked = 0;
    for (int round = 0; round < rounds && !HasFailure(); ++round) {
      Surroundings plain(scene, {}, place, cache, overflow);
      Surroundings shared(counted, {}, place, served, spare);
      const RandomQuery query(random);
      EXPECT_EQ(bits_of(plain.sweep(query.shape, query.displacement)),
                bits_of(shared.sweep(query.shape, query.displacement)));
      EXPECT_EQ(bits_of(plain.deepest(query.shape)), bits_of(shared.deepest(query.shape)));
      EXPECT_EQ(bits_of(plain.ray(query.shape.a, query.displacement)),
                bits_of(shared.ray(query.shape.a, query.displacement)));
      shared_cache.begin_round(counted);
      shared_cache.learn_from(served);
    }
    return counted.asked;
  }

  CountingScene counted{scene};
  SharedTriangleCache shared_cache;
  TriangleCache served;
  TriangleCache spare;
};

TEST_F(SharedCache, TakesOverFromTheSceneInABusyPlaceAndChangesNoResult) {
  EXPECT_GT(compare_with_no_shared_cache(100), 50);
  compare_with_no_shared_cache(1000);
  EXPECT_LT(compare_with_no_shared_cache(1000), 20);
}

TEST_F(SharedCache, FollowsBodiesThatComeMoveAndGo) {
  compare_with_no_shared_cache(1000);
  Mesh slab;
  slab.add_box({{-2, 0, -2}, {2, 2, 2}});
  const BodyId fixed = *scene.add_body(moved(slab, 0, place + Point(3, 0, 3)));
  const BodyId movable = *scene.add_body(slab, {.placement = BodyPlacement{place - Point(4, 0, 4)}});
  compare_with_no_shared_cache(2000);
  ASSERT_TRUE(scene.move_body(movable, {place + Point(-4, 0, 4)}));
  compare_with_no_shared_cache(300);
  ASSERT_TRUE(scene.remove_body(fixed));
  compare_with_no_shared_cache(300);
}

TEST(Ray, DoesNotSlipThroughASeam) {
  MeshScene scene;
  ASSERT_TRUE(scene.add_body(moved(floor_slab(), 31)));
  TriangleCache cache;
  Surroundings level(scene, {}, Point(0.0), cache, cache);
  for (int i = -500; i < 500; ++i) {
    const Vec3 on_diagonal = direction_of_yaw(31 + 45) * (0.013F * static_cast<float>(i));
    ASSERT_NEAR(level.ray(on_diagonal + world_up, {0, -1.25F, 0}).value().fraction, 0.8, 1e-6);
  }
  EXPECT_FALSE(level.ray(world_up, {3, 0, 0}));
  EXPECT_FALSE(level.ray(world_up, Vec3(0.0F)));
}

TEST(MeshScene, HitsNameTheirBodyAndHonourFiltersAndRemoval) {
  MeshScene scene;
  const BodyId ground = scene.add_body(floor_slab()).value();
  const BodyId deck = scene.add_body(box(-1, 1, 1, 2, -1, 1, 9), {.layers = 2, .climbable = false}).value();
  TriangleCache cache;
  const auto below = [&](Filter filter) {
    return Surroundings(scene, filter, Point(0.0), cache, cache).ray({0, 3, 0}, {0, -5, 0}).value().source;
  };
  EXPECT_EQ(below({}).body, deck);
  EXPECT_EQ(below({}).surface, 9);
  EXPECT_FALSE(below({}).climbable);
  EXPECT_EQ(below({1}).body, ground);
  EXPECT_EQ(below({}).body, deck);
  EXPECT_TRUE(scene.remove_body(deck));
  EXPECT_EQ(below({}).body, ground);
  EXPECT_EQ(scene.bounds().high.y, 0);
  EXPECT_NE(scene.add_body(floor_slab()).value(), deck);
  EXPECT_FALSE(scene.remove_body(deck));
}

TEST(MeshScene, RefusesABadMeshWithTheCause) {
  const auto complaint = [](const Mesh& mesh) { return MeshScene().add_body(mesh).error().message; };
  EXPECT_EQ(complaint({}), "the mesh has no triangles");
  EXPECT_EQ(complaint({{Point(0.0)}, {{0, 0, 1}}}), "triangle 0 uses vertex 1, which does not exist");
  EXPECT_EQ(complaint({{Point(NAN)}, {{0, 0, 0}}}), "triangle 0 uses vertex 0, which is not finite");
  EXPECT_EQ(complaint({{Point(0.0)}, {{0, 0, 0}}, {1, 2}}), "the mesh has 2 surface tags for 1 triangles");
}

TEST(MeshScene, TakesManyCopiesOfOneTriangle) {
  Mesh mesh;
  for (int i = 0; i < 3000; ++i) mesh.add_triangle({-1, 0, -1}, {0, 0, 1}, {1, 0, -1});
  MeshScene scene;
  ASSERT_TRUE(scene.add_body(mesh));
  TriangleCache cache;
  EXPECT_EQ(Surroundings(scene, {}, Point(0.0), cache, cache).ray(world_up, {0, -2, 0}).value().source.triangle, 0U);
}

}  // namespace
}  // namespace traceur::testing
