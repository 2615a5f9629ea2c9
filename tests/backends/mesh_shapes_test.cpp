// Shapes as meshes, and bodies that are prepared ahead.
#include "traceur/backends/mesh_shapes.hpp"

#include <gmock/gmock.h>

#include <future>
#include <numbers>

#include "traceur/collision/long_ray.hpp"
#include "traceur/core/random.hpp"
#include "traceur/world/world.hpp"

namespace traceur::testing {
namespace {

using ::testing::HasSubstr;

// Negative if it is inside out. An open mesh gives an answer that depends on `apex`.
double volume_of(const Mesh& mesh, Point apex = {3, 5, 7}) {
  double sum = 0;
  for (const auto& [a, b, c] : mesh.triangles) {
    sum += glm::dot(mesh.vertices[a] - apex, glm::cross(mesh.vertices[b] - apex, mesh.vertices[c] - apex)) / 6;
  }
  return sum;
}

std::optional<RayHit> from_above(const Scene& scene, double x, double z) {
  return first_hit(scene, {}, {x, 50, z}, {x, -50, z});
}

TEST(MeshShapes, AreClosedAndOutwardAlsoWhenMirrored) {
  constexpr double pi = std::numbers::pi;
  EXPECT_NEAR(volume_of(*box_mesh({1, 2, 3})), 6, 1e-9);
  EXPECT_NEAR(volume_of(*sphere_mesh(2)) / (4 * pi * 8 / 3), 0.99, 0.01);
  EXPECT_NEAR(volume_of(*capsule_mesh(2, 7)) / (4 * pi * 8 / 3 + pi * 4 * 3), 0.99, 0.01);
  EXPECT_NEAR(volume_of(*cylinder_mesh(2, 3)) / (pi * 4 * 3), 0.99, 0.01);
  Mesh mirrored;
  mirrored.add(*box_mesh({1, 2, 3}), {{9, 0, 0}, rotation_about(world_up, 30)}, {-2, 1, 1});
  EXPECT_NEAR(volume_of(mirrored), 12, 1e-4);
}

TEST(MeshShapes, AHullHoldsEveryPointWhateverIsRepeatedOrCoplanar) {
  std::vector<Point> lattice;
  lattice.reserve(250);
  for (int i = 0; i < 250; ++i) lattice.emplace_back(glm::ivec3(i % 5 + 9000, i / 5 % 5, i / 25 % 5));
  const Mesh cube = *hull_mesh(lattice);
  EXPECT_EQ(cube.triangles.size(), 12U);
  EXPECT_NEAR(volume_of(cube), 64, 1e-6);

  Random random(1);
  std::vector<Point> cloud(400);
  for (Point& point : cloud) point = {random.between(-1, 1), random.between(-2, 2), random.between(-0.1F, 0.1F)};
  const Mesh hull = *hull_mesh(cloud);
  EXPECT_NEAR(volume_of(hull), volume_of(hull, Point(0.0)), 1e-9);
  for (const auto& [a, b, c] : hull.triangles) {
    const Point corner = hull.vertices[a];
    const Point normal = glm::normalize(glm::cross(hull.vertices[b] - corner, hull.vertices[c] - corner));
    for (const Point& point : cloud) ASSERT_LT(glm::dot(point - corner, normal), 1e-4);
  }
}

TEST(MeshShapes, AHeightFieldFacesUpAndHasHoles) {
  const std::array<float, 6> heights{0, 1, NAN, 2, 3, 4};
  const Mesh mesh = *height_field_mesh({heights, 3, {2, 4}});
  EXPECT_GT(volume_of(mesh, {0, -100, 0}), 0);
  MeshScene scene;
  ASSERT_TRUE(scene.add_body(mesh));
  EXPECT_NEAR(from_above(scene, -1, 1)->point.y, 2, 1e-4);
  EXPECT_FALSE(from_above(scene, 1, -1));
}

TEST(MeshShapes, RefuseBadSizes) {
  EXPECT_THAT(box_mesh({1, 0, 1}).error().message, HasSubstr("side"));
  EXPECT_THAT(sphere_mesh(NAN).error().message, HasSubstr("radius"));
  EXPECT_THAT(capsule_mesh(1, 1.5F).error().message, HasSubstr("height"));
  EXPECT_THAT(cylinder_mesh(1, -1).error().message, HasSubstr("height"));
  std::vector<Point> points{{0, 0, 0}, {1, 0.3, 0}, {0, 0.7, 1}, {1, 1, 1}};
  for (const std::size_t count : {0, 1, 2, 4}) {
    EXPECT_THAT(hull_mesh(std::span(points).first(count)).error().message, HasSubstr("one plane"));
  }
  points[0].x = NAN;
  EXPECT_THAT(hull_mesh(points).error().message, HasSubstr("finite"));
  const std::array<float, 5> heights{};
  EXPECT_THAT(height_field_mesh({heights, 2}).error().message, HasSubstr("whole rows"));
  EXPECT_THAT(PreparedBody::create({}).error().message, HasSubstr("no triangles"));
}

TEST(PreparedBody, IsMadeOnAnyThreadAndSharedByFixedAndMovableBodies) {
  const auto prepare = [] { return *PreparedBody::create(*box_mesh({4, 2, 8})); };
  std::future<PreparedBody> first = std::async(std::launch::async, prepare);
  std::future<PreparedBody> second = std::async(std::launch::async, prepare);
  const PreparedBody slab = first.get();
  MeshScene scene;
  const BodyId fixed =
      *scene.add_body(slab, {.placement = BodyPlacement{{20, 1, 0}, rotation_about(world_up, 90)}, .fixed = true});
  const BodyId lift = *scene.add_body(slab, {.placement = BodyPlacement{}});
  ASSERT_TRUE(scene.add_body(second.get(), {.placement = BodyPlacement{{-20, 0, 0}}}));
  EXPECT_EQ(scene.movable_bodies().size(), 2U);
  EXPECT_NEAR(scene.bounds().high.x, 24, 1e-3);
  EXPECT_THAT(scene.move_body(fixed, {}).error().message, HasSubstr("fixed"));
  ASSERT_TRUE(scene.move_body(lift, {{0, 5, 0}}));
  EXPECT_NEAR(from_above(scene, 0, 0)->point.y, 6, 1e-4);
  ASSERT_TRUE(scene.remove_body(lift));

  World world = *World::create(scene);
  const CharacterId hero = *world.spawn({.position = {23, 2.1, 0}});
  for (int tick = 0; tick < 30; ++tick) world.step();
  EXPECT_NEAR(world.character(hero)->motion.position.y, 2, 0.01);
  EXPECT_EQ(world.character(hero)->motion.ground.source.body, fixed);
}

}  // namespace
}  // namespace traceur::testing
