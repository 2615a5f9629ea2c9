// The mesh and its links, built a little on each tick.
#include <gtest/gtest.h>

#include "navigation/mesh/builder.hpp"
#include "support/courses.hpp"
#include "support/three_threads.hpp"
#include "traceur/ai/behavior.hpp"
#include "traceur/world/world.hpp"

namespace traceur::testing {
namespace {

// Four tiles long, with a wall to vault in each.
Mesh street() {
  Mesh level = box(1, 37, -1, 0, 1, 8);
  for (int wall = 0; wall < 4; ++wall) level = level + box(6 + 9 * wall, 6.4 + 9 * wall, 0, 1, 0, 9);
  return level;
}

struct Courier {
  explicit Courier(const WorldDef& def = {}) : world(World::create(scene, def).value()) {
    scene.add_body(street()).value();
    id = world.spawn({.position = {4, 0, 2}}).value();
  }

  /// Sends it down the street, and returns the ticks until it has a route.
  int wait() {
    EXPECT_TRUE(world.go_to(id, {{4, 0, 36}}));
    for (int ticks = 0; ticks < 2000; ++ticks) {
      if (each_tick) each_tick();
      world.step();
      if (std::ranges::count(world.events(), EventKind::route_found, &Event::kind) > 0) return ticks;
      EXPECT_EQ(world.character(id)->goal_status, GoalStatus::moving);
    }
    return -1;
  }
  std::vector<Point> play(int ticks) {
    std::vector<Point> places;
    for (; ticks > 0; --ticks) {
      world.step();
      places.push_back(world.character(id)->motion.position);
    }
    return places;
  }

  MeshScene scene;
  World world;
  CharacterId id;
  std::function<void()> each_tick;
};

TEST(Building, AShareMakesNoMoreSurveysThanItPaysForAndTheLinksAreTheSame) {
  MeshScene scene;
  scene.add_body(street()).value();
  Markup markup;
  markup.volumes.index();
  const ControllerSettings body;
  const auto moves = std::make_shared<const MoveTable>(default_move_table());
  const AgentType agent_type{body, moves, {}};

  const auto modes = std::make_shared<const ModeSet>();
  NavTileCache tile_cache(scene, markup, modes);
  Builder builder(tile_cache, nullptr);
  NavBuildQueue build_queue;
  NavBuildQueue::Job job{NavMeshQuery(tile_cache, 0, agent_type).piece({0, 0}, true)};
  std::size_t shares = 0;
  for (bool finished = false; !finished;) {
    build_queue.credit = 5;
    finished = builder.advance(agent_type, job, build_queue, ++shares);
    ASSERT_LE(tile_cache.nav_worker(0).trials_made, 5 * shares);
    EXPECT_EQ(build_queue.find(job.piece) != nullptr, finished);
  }
  EXPECT_GT(shares, 8U);

  NavTileCache at_once(scene, markup, modes);
  const Vector<Link>& expected = NavMeshQuery(at_once, 0, agent_type).links({0, 0}).links;
  const Vector<Link>& made = NavMeshQuery(tile_cache, 0, agent_type).links({0, 0}).links;
  EXPECT_EQ(tile_cache.nav_worker(0).trials_made, at_once.nav_worker(0).trials_made);
  EXPECT_GT(made.size(), 10U);
  EXPECT_TRUE(std::ranges::equal(made, expected, [](const Link& a, const Link& b) {
    return a.from == b.from && a.to.place == b.to.place && a.to.seconds == b.to.seconds;
  }));
}

TEST(Building, TheWaitFollowsTheWorkAllowedAndTheWayIsTheSame) {
  Courier at_once({.navigation_work = 0});
  Courier quick({.navigation_work = 1200});
  Courier slow({.navigation_work = 300});
  EXPECT_EQ(at_once.wait(), 0);
  const int short_wait = quick.wait();
  EXPECT_GT(short_wait, 10);
  EXPECT_GT(slow.wait(), 2 * short_wait);
  for (Courier* courier : {&at_once, &quick, &slow}) {
    EXPECT_LT(glm::distance(courier->play(720).back(), Point(4, 0, 36)), 0.3);
    EXPECT_EQ(courier->world.character(courier->id)->goal_status, GoalStatus::arrived);
  }
  MeshScene scene;
  EXPECT_FALSE(World::create(scene, {.navigation_work = -1}));
}

TEST(Building, AnAgentSetsOutAtOnceAndStopsShortOfADrop) {
  MeshScene scene;
  scene.add_body(box(0, 9, -1, 0, -3, 3) + box(20, 30, -1, 0, -3, 3)).value();
  World world = World::create(scene, {.navigation_work = 1}).value();
  const CharacterId id = world.spawn({.position = {0, 0, 1}}).value();
  ASSERT_TRUE(world.go_to(id, {{0, 0, 25}}));
  while (world.tick() < 60) world.step();
  EXPECT_GT(world.character(id)->motion.position.z, 4);
  while (world.tick() < 400) world.step();
  EXPECT_EQ(world.character(id)->goal_status, GoalStatus::moving);
  EXPECT_NEAR(world.character(id)->motion.position.z, 8.5, 0.5);
}

TEST(Building, NobodyWaitsForWhatWasBuiltAheadOrForAnother) {
  Courier ahead;
  ASSERT_TRUE(ahead.world.build_navigation(ahead.id));
  EXPECT_EQ(ahead.wait(), 0);

  Courier second;
  EXPECT_GT(second.wait(), 0);
  ASSERT_TRUE(second.world.remove(second.id));
  second.id = second.world.spawn({.position = {4, 0, 2}}).value();
  EXPECT_EQ(second.wait(), 0);
}

TEST(Building, ItGoesOnTheSameWhateverIsCachedAndOnAnyThreads) {
  Courier first;
  ASSERT_TRUE(first.world.go_to(first.id, {{4, 0, 36}}));
  std::vector<std::vector<std::byte>> saved;
  std::vector<Point> places;
  constexpr int stride = 13;
  for (int i = 0; i < 4; ++i) {
    saved.push_back(first.world.save());
    for (const Point place : first.play(stride)) places.push_back(place);
  }
  for (const Point place : first.play(200)) places.push_back(place);
  EXPECT_GT(places.back().z, 7);

  ThreeThreads threads;
  for (int i = 0; i < 4; ++i) {
    Courier cold({.tasks = &threads});
    const std::vector<Point> rest(places.begin() + std::ptrdiff_t{i} * stride, places.end());
    for (Courier* courier : {&cold, &first}) {
      ASSERT_TRUE(courier->world.load(saved[i]));
      EXPECT_EQ(courier->play(static_cast<int>(rest.size())), rest) << i;
    }
  }
}

TEST(Building, OnlyAChangedTileIsWaitedForAgain) {
  Courier courier;
  const int whole_street = courier.wait();
  courier.scene.add_body(box(12, 13, 0, 3, 3, 5)).value();
  const int one_tile = courier.wait();
  EXPECT_GT(one_tile, 0);
  EXPECT_LT(one_tile, whole_street / 3);
  EXPECT_EQ(courier.wait(), 0);
}

TEST(Building, ALevelThatNeverRestsHoldsNobodyUpForEver) {
  Courier courier;
  BodyId crates;
  courier.each_tick = [&] {
    if (crates) {
      ASSERT_TRUE(courier.scene.remove_body(crates));
    }
    const double x = 2 + static_cast<double>(courier.world.tick() % 20) / 5;
    crates = courier.scene.add_body(box(3, 4, 0, 3, x, x + 1) + box(12, 13, 0, 3, x, x + 1)).value();
  };
  const int ticks = courier.wait();
  EXPECT_GT(ticks, 0);
  EXPECT_LT(ticks, 200);
}

TEST(Building, OneWhoIsRemovedOrResizedLeavesNobodyWaiting) {
  for (const bool removed : {false, true}) {
    Courier courier;
    const CharacterId first = std::exchange(courier.id, courier.world.spawn({.position = {6, 0, 2}}).value());
    ASSERT_TRUE(courier.world.go_to(first, {{4, 0, 36}}));
    courier.each_tick = [&] {
      if (courier.world.tick() != 12) return;
      ASSERT_TRUE(removed ? courier.world.remove(first) : courier.world.tune(first, {.controller = {.radius = 0.35F}}));
    };
    EXPECT_GT(courier.wait(), 12);
    courier.play(900);
    EXPECT_EQ(courier.world.character(courier.id)->goal_status, GoalStatus::arrived);
    if (!removed) {
      EXPECT_EQ(courier.world.character(first)->goal_status, GoalStatus::arrived);
    }
  }
}

TEST(Building, AGuardWithNoPathWaitsForTheMeshAndThenWanders) {
  Courier guard({.navigation_work = 100});
  ASSERT_TRUE(guard.world.set_behavior(guard.id, {Tree::create(melee_tree(), character_nodes()).value()}));
  EXPECT_LT(glm::distance(guard.play(12).back(), Point(4, 0, 2)), 0.01);
  const std::vector<Point> places = guard.play(600);
  EXPECT_TRUE(std::ranges::any_of(places, [](Point place) { return glm::distance(place, Point(4, 0, 2)) > 1; }));
}

}  // namespace
}  // namespace traceur::testing
