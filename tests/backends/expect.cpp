#include "backends/expect.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <thread>

#include "traceur/collision/long_ray.hpp"
#include "traceur/core/random.hpp"
#include "traceur/world/world.hpp"

namespace traceur::testing {

int expect_conformance(const std::function<std::unique_ptr<TestStage>()>& make_stage) {
  const std::vector<CheckReport> reports = check_conformance(make_stage);
  EXPECT_GT(reports.size(), 20U);
  for (const CheckReport& report : reports) EXPECT_EQ(report.fault, "") << report.name;
  return static_cast<int>(std::ranges::count(reports, true, &CheckReport::skipped));
}

double height_at(const Scene& scene, double x, double z, Filter filter) {
  const std::optional<RayHit> hit = first_hit(scene, filter, {x, 50, z}, {x, -50, z});
  return hit ? hit->point.y : NAN;
}

void expect_convex(const Scene& scene, const std::function<double(Vec3)>& reach) {
  struct Collector final : TriangleSink {
    bool take(std::span<const SceneTriangle> triangles) override {
      for (const auto& [three, source] : triangles) {
        corners.insert(corners.end(), three.begin(), three.end());
        const Vec3 across = glm::cross(three[1] - three[0], three[2] - three[0]);
        sum += across;
        volume += glm::dot(across, three[0]);
      }
      return true;
    }
    std::vector<Vec3> corners;
    Vec3 sum{0.0F};
    float volume = 0;
  } all;
  scene.find_triangles({Point(-1e30), Point(1e30)}, Point(0.0), {}, all);
  ASSERT_FALSE(all.corners.empty());
  EXPECT_LT(glm::length(all.sum), 1e-3F);
  EXPECT_GT(all.volume, 0);
  Random random;
  for (int i = 0; i < 50; ++i) {
    Vec3 way;
    for (int axis = 0; axis < 3; ++axis) way[axis] = random.between(-1, 1);
    way = glm::normalize(way);
    float furthest = -INFINITY;
    for (const Vec3 corner : all.corners) furthest = std::max(furthest, glm::dot(corner, way));
    ASSERT_NEAR(furthest, reach(way), 0.03) << way.x << ' ' << way.y << ' ' << way.z;
  }
}

bool expect_same_on_two_threads(const Scene& scene) {
  struct TwoThreads final : TaskRunner {
    std::size_t worker_count() const override { return 2; }
    void run(std::size_t count, Task task, void* context) override {
      used = true;
      std::thread other(task, context, 0, count / 2, 1);
      task(context, count / 2, count, 0);
      other.join();
    }
    bool used = false;
  } threads;
  const auto play = [&](TaskRunner* tasks) {
    World world = World::create(scene, {.tasks = tasks}).value();
    std::vector<CharacterId> ids;
    for (int i = 0; i < 12; ++i) {
      const Vec3 way = direction_of_yaw(30.0F * static_cast<float>(i));
      ids.push_back(world.spawn({.position = Point(way * 3.0F) + Point(0, 3, 0)}).value());
      EXPECT_TRUE(world.set_input(ids.back(), {.move = {-way.z, way.x}, .traverse = true}));
    }
    for (int tick = 0; tick < 60; ++tick) world.step();
    std::vector<double> places;
    for (const CharacterId id : ids) {
      const Point feet = world.character(id)->motion.position;
      places.insert(places.end(), {feet.x, feet.y, feet.z});
    }
    return places;
  };
  EXPECT_EQ(play(nullptr), play(&threads));
  return threads.used;
}

}  // namespace traceur::testing
