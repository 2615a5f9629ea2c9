#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "backends/expect.hpp"
#include "support/shapes.hpp"
#include "traceur/collision/body_tree.hpp"
#include "traceur/collision/long_ray.hpp"
#include "traceur/world/world.hpp"

namespace traceur::testing {
namespace {

using ::testing::HasSubstr;

class MeshStage : public TestStage {
 public:
  const Scene& scene() const override { return meshes; }
  Result<BodyId> add(const TestBody& body) override {
    Mesh mesh;
    for (const TestPart& part : body.parts) {
      const auto place = [&](Vec3 corner) {
        const Vec3 own = part.offset + part.rotation * (part.scale * corner);
        return body.movable ? Point(own) : body.placement.position + Point(body.placement.rotation * own);
      };
      for (const auto& [a, b, c] : part.triangles) mesh.add_triangle(place(a), place(b), place(c), body.surface);
    }
    return meshes.add_body(mesh, {body.sensor ? 0 : body.layers, body.climbable,
                                  body.movable ? std::optional(body.placement) : std::nullopt, body.mass});
  }
  void remove(BodyId body) override { EXPECT_TRUE(meshes.remove_body(body)); }
  void move(BodyId body, const BodyPlacement& placement) override { EXPECT_TRUE(meshes.move_body(body, placement)); }

  MeshScene meshes;
};

enum class Flaw : std::uint8_t { none, origin, filter, numbers, small_boxes, revision, movable, dropping };

// A scene as a user would write it, with only what it must have, and perhaps one mistake.
class OwnStage final : public MeshStage, private Scene {
 public:
  explicit OwnStage(Flaw flaw) : flaw_(flaw) {}
  const Scene& scene() const override { return *this; }
  std::optional<Result<BodyId>> add_other_shape(std::size_t number) override {
    if (number > 0 || flaw_ != Flaw::dropping) return std::nullopt;
    Mesh unseen;
    unseen.add_box({Point(0.0), Point(1.0)});
    return meshes.add_body(unseen, {.layers = 0});
  }

 private:
  void find_triangles(const Box& box, Point origin, Filter filter, TriangleSink& sink) const override {
    struct Renumbering final : TriangleSink {
      bool take(std::span<const SceneTriangle> triangles) override {
        std::vector<SceneTriangle> copies(triangles.begin(), triangles.end());
        for (SceneTriangle& copy : copies) copy.source.triangle = count++;
        return next->take(copies);
      }
      TriangleSink* next = nullptr;
      std::uint32_t count = 0;
    } renumbering;
    renumbering.next = &sink;
    if (flaw_ == Flaw::small_boxes && box.high.x - box.low.x < 0.1) return;
    meshes.find_triangles(box, flaw_ == Flaw::origin ? Point(0.0) : origin, flaw_ == Flaw::filter ? Filter{} : filter,
                          flaw_ == Flaw::numbers ? renumbering : sink);
  }
  Box bounds() const override { return meshes.bounds(); }
  std::uint64_t revision() const override { return flaw_ == Flaw::revision ? 0 : meshes.revision(); }
  std::span<const MovableBody> movable_bodies() const override {
    return meshes.movable_bodies().first(flaw_ == Flaw::movable ? 0 : meshes.movable_bodies().size());
  }
  bool is_thread_safe() const override { return false; }

  Flaw flaw_;
};

TEST(MeshBackEnd, Conforms) {
  EXPECT_EQ(expect_conformance([] { return std::make_unique<MeshStage>(); }), 6);
}

TEST(OwnScene, ConformsWithTheDefaults) {
  expect_conformance([] { return std::make_unique<OwnStage>(Flaw::none); });
}

TEST(OwnScene, IsKeptToOneThreadIfItAsks) {
  OwnStage stage(Flaw::none);
  Mesh floor;
  floor.add_box({{-20, -1, -20}, {20, 0, 20}});
  ASSERT_TRUE(stage.meshes.add_body(floor));
  EXPECT_FALSE(expect_same_on_two_threads(stage.scene()));
  EXPECT_TRUE(expect_same_on_two_threads(stage.meshes));
}

class Mistake : public ::testing::TestWithParam<std::pair<Flaw, const char*>> {};

TEST_P(Mistake, IsFoundAndNamed) {
  std::string faults;
  for (const CheckReport& report : check_conformance([] { return std::make_unique<OwnStage>(GetParam().first); })) {
    faults += report.fault + '\n';
  }
  EXPECT_THAT(faults, HasSubstr(GetParam().second));
}

INSTANTIATE_TEST_SUITE_P(
    OwnScene, Mistake,
    ::testing::Values(std::pair(Flaw::origin, "the surface is"), std::pair(Flaw::filter, "in the other layer too"),
                      std::pair(Flaw::numbers, "another number"), std::pair(Flaw::small_boxes, "is missing"),
                      std::pair(Flaw::revision, "revision() stays"), std::pair(Flaw::movable, "movable_bodies()"),
                      std::pair(Flaw::dropping, "no error says so")),
    [](const auto& mistake) { return std::to_string(mistake.index); });

TEST(LongRay, MeetsTheFirstWallAtAnyDistance) {
  for (const double distance : {0.5, 127.9999, 128.0, 128.0001, 256.0, 5000.0}) {
    Mesh walls;
    walls.add_box({{-3, -3, distance}, {3, 3, distance + 0.01}}, 4);
    walls.add_box({{-3, -3, distance + 1}, {3, 3, distance + 2}});
    MeshScene scene;
    ASSERT_TRUE(scene.add_body(walls));
    // Through the seam between the face's two triangles.
    const std::optional<RayHit> hit = first_hit(scene, {}, {1, 1, 0}, {1, 1, 6000});
    ASSERT_TRUE(hit) << distance;
    EXPECT_NEAR(hit->point.z, distance, 2e-5);
    EXPECT_NEAR(hit->fraction, distance / 6000, 1e-6);
    EXPECT_EQ(hit->normal, Vec3(0, 0, -1));
    EXPECT_EQ(hit->source.surface, 4);
    EXPECT_FALSE(is_clear(scene, {}, {1, 1, 0}, {1, 1, distance + 0.001}));
    EXPECT_TRUE(is_clear(scene, {}, {1, 1, 0}, {1, 1, distance - 0.001}));
    EXPECT_TRUE(is_clear(scene, {2}, {1, 1, 0}, {1, 1, 6000}));
    EXPECT_FALSE(is_clear(scene, {}, {1, 1, 0}, {1, 1, 1e30}));
    EXPECT_TRUE(is_clear(scene, {}, {1, 1, 0}, {1, 1, NAN}));
  }
}

TEST(MeshBackEnd, FindsEveryTriangleWhereNoSplitIsGood) {
  struct Found final : TriangleSink {
    bool take(std::span<const SceneTriangle> more) override {
      for (const SceneTriangle& triangle : more) indices.insert(triangle.source.triangle);
      return true;
    }
    std::multiset<std::uint32_t> indices;
  };
  Mesh same_centroid;
  for (int i = 0; i < 50'000; ++i) same_centroid.add_triangle({-1, 0, -1}, {0, 0, 1}, {1, 0, -1});
  // Each split can take off only the few farthest, down to gaps that a float cannot divide by.
  Mesh ever_closer;
  for (int i = -146; i < 20; ++i) {
    for (const double y : {std::ldexp(1.0, i), -std::ldexp(1.0, i)}) {
      ever_closer.add_triangle({-1, y, -1}, {0, y, 1}, {1, y, -1});
    }
  }
  for (const Mesh& mesh : {same_centroid, ever_closer}) {
    MeshScene scene;
    ASSERT_TRUE(scene.add_body(mesh));
    Found found;
    scene.find_triangles(scene.bounds(), Point(0.0), {}, found);
    EXPECT_EQ(found.indices.size(), mesh.triangles.size());
    EXPECT_EQ(std::ranges::adjacent_find(found.indices), found.indices.end());
    EXPECT_FALSE(is_clear(scene, {}, {0, 0.1, 0}, {0, -0.1, 0}));
  }
}

TEST(BodyTree, FindsWhatAListDoesAsBoxesComeMoveAndGo) {
  Random random;
  const auto random_box = [&](double size) {
    Point low;
    for (int axis = 0; axis < 3; ++axis) low[axis] = random.between(-20, 20);
    return Box{low, low + size};
  };
  BodyTree tree;
  std::vector<std::optional<Box>> list(200);
  for (int round = 0; round < 2000; ++round) {
    const std::uint32_t item = random.below(200);
    const bool nudged = list[item] && random.chance(0.5F);
    list[item] = nudged ? Box{list[item]->low + 0.3, list[item]->high + 0.3} : random_box(random.between(0, 8));
    tree.set(item, *list[item]);
    if (random.chance(0.2F)) {
      tree.remove(item);
      list[item].reset();
    }
    const Box box = random_box(10);
    std::multiset<std::uint32_t> found;
    tree.search(box, [&](std::uint32_t one) { return found.insert(one) != found.end(); });
    std::multiset<std::uint32_t> expected;
    for (std::uint32_t i = 0; i < list.size(); ++i) {
      if (list[i] && overlap(*list[i], box)) expected.insert(i);
    }
    ASSERT_EQ(found, expected);
  }
}

TEST(BodyTree, TestsFewBoxesOfAGridAddedInOrder) {
  BodyTree tree;
  const auto cell = [](std::uint32_t i) { return Point(i % 100, 0, i / 100) * 2.0; };
  for (std::uint32_t i = 0; i < 10000; ++i) tree.set(i, {cell(i), cell(i) + 1.0});
  int tested = 0;
  for (std::uint32_t i = 0; i < 10000; i += 97) {
    const auto near = [&](const Box& box) { return ++tested > 0 && overlap(box, {cell(i), cell(i)}); };
    tree.search_where(near, [](std::uint32_t) { return true; });
  }
  EXPECT_LT(tested / 104, 100);
}

// A character on a floor, and a box half a metre across that the test moves.
struct Loose {
  Loose(float mass, Point place, Point feet) {
    Mesh level;
    level.add_box({{-20, -1, -20}, {20, 0, 20}});
    level.add_box({{-20, 0, -2}, {20, 3, -1}});
    Mesh box;
    box.add_box({Point(-0.25), Point(0.25)});
    EXPECT_TRUE(scene.add_body(level));
    body = scene.add_body(box, {.placement = BodyPlacement{place}, .mass = mass}).value();
    hero = world.spawn({.position = feet}).value();
    world.step();
  }

  MeshScene scene;
  World world = World::create(scene).value();
  BodyId body;
  CharacterId hero;
};

TEST(LooseBody, DoesNotThrowACharacterAsItTumbles) {
  Loose loose(5, {0, 0.4, 0}, {0, 0.7, 0});
  for (int tick = 1; tick < 30; ++tick) {
    const Quat turn = rotation_about({1, 0, 0}, 15.0F * static_cast<float>(tick));
    ASSERT_TRUE(loose.scene.move_body(loose.body, {{0, 0.4, 0}, turn}));
    loose.world.step();
    const MotionState motion = loose.world.character(loose.hero)->motion;
    ASSERT_LT(glm::length(flat(motion.velocity + motion.carried)), 2) << tick;
  }
}

TEST(LooseBody, CrushesOnlyIfItIsHeavy) {
  for (const float mass : {5.0F, 500.0F}) {
    Loose loose(mass, {0, 1, 0}, {0, 0, -0.69});
    int crushed = 0;
    for (int tick = 1; tick < 25; ++tick) {
      ASSERT_TRUE(loose.scene.move_body(loose.body, {{0, 1, -0.01 * tick}}));
      loose.world.step();
      crushed += static_cast<int>(std::ranges::count(loose.world.events(), EventKind::crushed, &Event::kind));
    }
    EXPECT_EQ(crushed, mass < 60 ? 0 : 1);
    EXPECT_EQ(loose.world.pushes().empty(), mass > 60);
  }
}

TEST(Pushes, AskForASpeedWithinTheCharactersStrength) {
  MeshScene scene;
  Mesh floor;
  floor.add_box({{-20, -1, -20}, {20, 0, 20}});
  Mesh crate;
  crate.add_box({{-0.5, 0, 0}, {0.5, 1, 1}});
  ASSERT_TRUE(scene.add_body(floor));
  const BodyId id = scene.add_body(crate, {.placement = BodyPlacement{{0, 0, 1}}, .mass = 30}).value();
  EXPECT_FALSE(scene.add_body(crate, {.mass = NAN}));
  World world = World::create(scene).value();
  const CharacterId hero = world.spawn({}).value();
  ASSERT_TRUE(world.set_input(hero, {.move = {0, 1}}));
  for (int tick = 0; tick < 40; ++tick) world.step();
  ASSERT_EQ(world.pushes().size(), 1U);
  const Push push = world.pushes()[0];
  EXPECT_EQ(push.body, id);
  EXPECT_NEAR(push.speed, 2.6F, 0.01F);
  EXPECT_NEAR(push.impulse(30, Vec3(0.0F)).z, 60 * 9.81F / 60, 0.01F);
  EXPECT_NEAR(push.impulse(30, {0, 0, 2.5F}).z, 3, 0.1F);
  EXPECT_EQ(push.impulse(30, {0, 0, 3}), Vec3(0.0F));

  ASSERT_TRUE(world.tune(hero, {{.push_mass = 29}}));
  world.step();
  EXPECT_TRUE(world.pushes().empty());
}

}  // namespace
}  // namespace traceur::testing
