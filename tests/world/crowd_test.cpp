// The same input gives the same bits, and a warm tick allocates nothing.
#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdlib>

#include "support/fairground.hpp"
#include "support/heap_count.hpp"
#include "support/three_threads.hpp"
#include "traceur/ai/behavior.hpp"

namespace traceur::testing {
namespace {

class Crowd {
 public:
  explicit Crowd(const WorldDef& def = {}) : world(World::create(scene_, def).value()) {
    Random random(11);
    scene_.add_body(clutter(random, 45) + floor_slab() + box(0, 9, 0, 2.5, 19, 21)).value();
    for (int i = 0; i < 4; ++i) {
      const auto [mesh, course] = random_ride(random);
      rides_.emplace_back(scene_.add_body(mesh, {.placement = course(0)}).value(), course);
    }
    for (int i = 0; i < 24; ++i) {
      const double x = random.between(-7, 7);
      ids_.push_back(world.spawn({.position = {x, 6, random.between(-7, 7)}}).value());
      EXPECT_TRUE(world.set_posing(ids_.back(), i % 2 == 0 ? std::optional(Posing{}) : std::nullopt));
    }
    // Three more keep apart from the rest, and go to and fro on paths.
    for (const PathDef& path :
         {PathDef{"ladder", {{20, 0, 0}, {20, 2.5, 0}}, {0, 1}}, PathDef{"ledge", {{23, 0, 0}, {23, 0, 2}}},
          PathDef{"wall_cling", {{26, 0, 0}, {26.2, 0, 1}}}}) {
      world.add_path(path).value();
      world.add_volume({.type = "pool", .centre = path.points.back(), .radius = 1}).value();
      ids_.push_back(world.spawn({.position = path.points.front() - Point(0, 0, 1)}).value());
      EXPECT_TRUE(world.set_posing(ids_.back(), Posing{}));
    }
    // And two teams fight, on the other side.
    for (int i = 0; i < 8; ++i) {
      const CharacterDef fighter{
          .position = {-20 - i % 2, 0, i}, .health = 60, .team = i % 2 == 0 ? "red" : "blue", .weapons = weapons_};
      fighters_.push_back(ids_.emplace_back(world.spawn(fighter).value()));
      EXPECT_TRUE(world.set_posing(ids_.back(), Posing{}));
    }
  }

  // Input depends on the tick alone. Returns a hash of everything that can be read after it.
  std::uint64_t tick() {
    for (const CharacterId id : ids_) {
      Random random(world.tick() / 50 * 1000 + id.index);
      const Point position = world.character(id)->motion.position;
      const float yaw = glm::length(position) > 8 ? yaw_of(Vec3(-position)) : random.between(0, 360);
      Input input = charge(static_cast<Gait>(random.below(3)), yaw);
      if (position.x > 15) input = go(Gait::walk, world.tick() / 170 % 2 == 0 ? 0 : 180);
      input.jump = random.below(150) == world.tick() % 50;
      if (std::ranges::count(fighters_, id) > 0) input = fight(id, random);
      world.set_input(id, input).map_error([](const Error& error) { ADD_FAILURE() << error.message; });
    }
    for (const auto& [body, course] : rides_)
      must(scene_.move_body(body, course(static_cast<double>(world.tick() + 1) / 60)));
    world.step();

    std::uint64_t hash = 0;
    const auto mix = [&hash](Point p) {
      for (int axis = 0; axis < 3; ++axis) hash = Random(hash ^ std::bit_cast<std::uint64_t>(p[axis])).next();
    };
    for (const CharacterId id : ids_) {
      const CharacterView view = *world.character(id);
      for (const Point p : {view.capsule.a, view.capsule.b, Point(view.motion.velocity),
                            Point(view.motion.yaw, view.montage_time, static_cast<int>(view.state))})
        mix(p);
      if (view.pose == nullptr) continue;
      for (const Transform& joint : view.pose->joints) mix(Point(joint.position));
    }
    for (const Arrow& arrow : world.arrows()) mix(arrow.position);
    for (const Event& event : world.events()) {
      if (event.kind == EventKind::hit) ++(event.name == Name("bow") ? arrow_hits : blade_hits);
      mix({static_cast<int>(event.kind), event.character.index, event.speed});
      if (event.kind == EventKind::move_start) ++moves;
      if (event.kind == EventKind::edge_start) ++paths;
    }
    return hash;
  }

  std::vector<std::uint64_t> play(int ticks) {
    std::vector<std::uint64_t> hashes(ticks);
    for (std::uint64_t& hash : hashes) hash = tick();
    return hashes;
  }

 private:
  // With the one beside it.
  Input fight(CharacterId id, Random& random) const {
    const auto place = static_cast<std::size_t>(std::ranges::find(fighters_, id) - fighters_.begin());
    const Point foe = world.character(fighters_[place ^ 1U])->motion.position;
    const Point way = foe - world.character(id)->motion.position;
    return {.move = {way.x, way.z},
            .attack = random.chance(0.7F),
            .backstep = random.chance(0.2F),
            .equip = world.tick() == 0 ? weapons_[place / 2 % 3]->name : Name(),
            .aim = foe + Point(0, random.between(1, 3), 0)};
  }

  std::vector<WeaponRef> weapons_ = default_weapons();
  std::vector<CharacterId> fighters_;
  MeshScene scene_;
  std::vector<std::pair<BodyId, Course>> rides_;
  std::vector<CharacterId> ids_;

 public:
  World world;
  int moves = 0;
  int paths = 0;
  int blade_hits = 0;
  int arrow_hits = 0;
};

TEST(Crowd, IsTheSameOnAnyThreadsAndAnyInstructionSet) {
  Crowd plain;
  const std::vector<std::uint64_t> expected = plain.play(400);
  EXPECT_GT(plain.moves, 20);
  EXPECT_GT(plain.paths, 3);
  EXPECT_GT(plain.blade_hits, 1);
  EXPECT_GT(plain.arrow_hits, 0);
  ThreeThreads threads;
  EXPECT_EQ(Crowd({.tasks = &threads}).play(400), expected);
  EXPECT_EQ(Crowd({.kernels = Kernels::scalar}).play(400), expected);
}

TEST(Crowd, ContinuesBitForBitFromACopyTakenAtAnyTick) {
  constexpr int ticks = 240;
  Crowd original;
  std::vector<Snapshot> snapshots;
  std::vector<std::uint64_t> expected;
  for (int tick = 0; tick < ticks; ++tick) {
    snapshots.push_back(original.world.snapshot());
    expected.push_back(original.tick());
  }
  // Backward and in another world, so that the caches never hold what they held the first time.
  Crowd other;
  for (int from = ticks - 1; from >= 0; --from) {
    ASSERT_TRUE(other.world.restore(snapshots[from]));
    const int length = from % 40 == 0 ? ticks - from : std::min(ticks - from, 3);
    ASSERT_EQ(other.play(length), std::vector(expected.begin() + from, expected.begin() + from + length)) << from;
  }
  EXPECT_FALSE(Crowd({.tick_rate = 30}).world.restore(snapshots[0]));
}

// With TRACEUR_TEST_ROUNDS=25, it is a thousand characters for ThreadSanitizer.
TEST(Crowd, OfWholeCharactersIsTheSameOnAnyThreads) {
  const auto play = [](TaskRunner* tasks) {
    Random random(4);
    MeshScene scene;
    World world = World::create(scene, {.tick_rate = 30, .navigation_work = 6000, .tasks = tasks}).value();
    const std::array trees{Tree::create(melee_tree(), character_nodes()).value(),
                           Tree::create(ranged_tree(), character_nodes()).value(), TreeRef()};
    const auto [mesh, course] = random_ride(random);
    const BodyId ride = scene.add_body(mesh, {.placement = course(0)}).value();
    for (int yard = 0; yard < test_rounds(1); ++yard) {
      const Point middle(18 * (yard % 5), 0, 18 * (yard / 5));
      scene.add_body(moved(clutter(random, 12) + box(-9, 9, -1, 0, -9, 9), 0, middle)).value();
      const auto anywhere = [&] {
        const double x = random.between(-7, 7);
        return middle + Point(x, 0, random.between(-7, 7));
      };
      for (int i = 0; i < 40; ++i) {
        const CharacterId id = world
                                   .spawn({.position = anywhere() + Point(0, 6, 0),
                                           .team = i % 2 == 0 ? "red" : "blue",
                                           .behavior = {trees[i % 3]}})
                                   .value();
        must(world.set_posing(id, Posing{}));
        if (!trees[i % 3]) must(world.go_to(id, {anywhere()}));
      }
    }
    std::ptrdiff_t hits = 0;
    std::ptrdiff_t routes = 0;
    for (int tick = 1; tick <= 150; ++tick) {
      must(scene.move_body(ride, course(std::min(tick, 60) / 30.0)));
      world.step();
      hits += std::ranges::count(world.events(), EventKind::hit, &Event::kind);
      routes += std::ranges::count(world.events(), EventKind::route_found, &Event::kind);
    }
    EXPECT_GT(hits, 10);
    EXPECT_GT(routes, 10);
    return world.save();
  };
  ThreeThreads threads;
  EXPECT_TRUE(play(&threads) == play(nullptr));
}

TEST(Crowd, AllocatesNothingToNavigateOnceItsMeshIsBuilt) {
  MeshScene scene;
  scene.add_body(box(-8, 8, -1, 0, -8, 8) + box(0, 0.4, 0, 1, -9, 9) + box(3, 5, 0, 9, -2, 2)).value();
  World world = World::create(scene).value();
  std::vector<CharacterId> ids;
  ids.reserve(10);
  for (int i = 0; i < 10; ++i) ids.push_back(world.spawn({.position = {i - 5, 0, -5 + 0.1 * i}}).value());
  ASSERT_TRUE(world.build_navigation(ids[0], Box{Point(-100.0), Point(100.0)}));
  for (const CharacterId id : ids) ASSERT_TRUE(world.go_to(id, {{5.0 - id.index, 0, 7}}));
  const long before = allocations;
  for (int tick = 0; tick < 600; ++tick) world.step();
  EXPECT_EQ(allocations - before, 0);
  for (const CharacterId id : ids) EXPECT_EQ(world.character(id)->goal_status, GoalStatus::arrived);
}

TEST(Crowd, AllocatesNothingInATick) {
  Crowd crowd;
  const long before = allocations;
  EXPECT_GT(before, 0);
  for (int tick = 0; tick < 600; ++tick) crowd.tick();
  EXPECT_EQ(allocations - before, 0);
  EXPECT_GT(crowd.moves, 20);
}

TEST(Crowd, AllocatesNothingToThink) {
  MeshScene scene;
  scene.add_body(box(-9, 9, -0.5, 0, -9, 9)).value();
  World world = World::create(scene).value();
  for (int i = 0; i < 12; ++i) {
    const TreeRef tree = Tree::create(i % 3 == 0 ? ranged_tree() : melee_tree(), character_nodes()).value();
    const Point place(i - 6, 0, i % 2 * 4);
    must(world.build_navigation(
        world.spawn({.position = place, .team = i % 2 == 0 ? "a" : "b", .behavior = {tree}}).value()));
  }
  const long before = allocations;
  std::ptrdiff_t hits = 0;
  for (int tick = 0; tick < 600; ++tick) {
    world.step();
    hits += std::ranges::count(world.events(), EventKind::hit, &Event::kind);
  }
  EXPECT_EQ(allocations - before, 0);
  EXPECT_GT(hits, 20);
}

}  // namespace
}  // namespace traceur::testing
