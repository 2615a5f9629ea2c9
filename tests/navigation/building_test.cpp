// The mesh and its links, built a little on each tick.
#include <gtest/gtest.h>

#include "party.hpp"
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
      if (world.character(id)->goal_status != GoalStatus::moving) break;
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

TEST(Building, AChangedTileServesUntilItIsMadeAgain) {
  Courier courier;
  ASSERT_TRUE(courier.world.build_navigation(courier.id));
  courier.scene.add_body(box(12, 13, 0, 6, 0, 6)).value();
  EXPECT_EQ(courier.wait(), 0);
  const std::vector<Point> places = courier.play(900);
  EXPECT_EQ(courier.world.character(courier.id)->goal_status, GoalStatus::arrived);
  // It has turned aside well before the new wall.
  EXPECT_GT(std::ranges::find_if(places, [](Point place) { return place.z > 11.3; })->x, 5.5);
}

TEST(Building, NoGoalIsGivenUpOnAMeshThatIsOutOfDate) {
  for (const bool restores : {false, true}) {
    Courier courier;
    const BodyId wall = courier.scene.add_body(box(12, 13, 0, 6, 0, 9)).value();
    ASSERT_TRUE(courier.world.build_navigation(courier.id));
    ASSERT_TRUE(courier.world.go_to(courier.id, {{4, 0, 36}}));
    courier.world.step();
    EXPECT_EQ(courier.world.character(courier.id)->goal_status, GoalStatus::no_way);
    const Snapshot walled = courier.world.snapshot();
    ASSERT_TRUE(courier.scene.remove_body(wall));
    // Nothing then says that the level differs.
    if (restores) {
      ASSERT_TRUE(courier.world.restore(walled));
    }
    EXPECT_GT(courier.wait(), 0);
    courier.play(900);
    EXPECT_EQ(courier.world.character(courier.id)->goal_status, GoalStatus::arrived);
  }
}

TEST(Building, AShortCutThatHasJustOpenedIsTaken) {
  Party party(box(-9, 9, -1, 0, -9, 40) + box(0, 0.3, 0, 6, -9, -1) + box(0, 0.3, 0, 6, 1, 38));
  const BodyId gate = party.scene.add_body(box(0, 0.3, 0, 6, -1, 1)).value();
  party.send({0, 0, -4}, {0, 0, 4});
  ASSERT_TRUE(party.world.build_navigation(party.ids[0]));
  ASSERT_TRUE(party.scene.remove_body(gate));
  EXPECT_LT(party.finish(30), 6);
}

// Two crates that are somewhere else on every tick.
void shuffle_crates(Courier& courier, BodyId& crates) {
  if (crates) {
    ASSERT_TRUE(courier.scene.remove_body(crates));
  }
  const double x = 2 + static_cast<double>(courier.world.tick() % 20) / 5;
  crates = courier.scene.add_body(box(3, 4, 0, 3, x, x + 1) + box(12, 13, 0, 3, x, x + 1)).value();
}

TEST(Building, ALevelThatNeverRestsHoldsNobodyUpForEver) {
  Courier courier;
  BodyId crates;
  courier.each_tick = [&] { shuffle_crates(courier, crates); };
  const int ticks = courier.wait();
  EXPECT_GT(ticks, 0);
  EXPECT_LT(ticks, 200);
}

TEST(Building, SavedBytesGoOnTheSameWhileTheMeshLagsBehindTheLevel) {
  const auto change = [](Courier& courier, std::uint64_t tick) {
    const double z = 8 + static_cast<double>(tick) / 20;
    if (tick % 50 == 5) courier.scene.add_body(box(z, z + 1, 0, 1.1, 2, 5)).value();
  };
  constexpr std::uint64_t length = 400;
  Courier first;
  ASSERT_TRUE(first.world.build_navigation(first.id));
  ASSERT_TRUE(first.world.go_to(first.id, {{4, 0, 36}}));
  std::vector<std::vector<std::byte>> saved;
  for (std::uint64_t tick = 0; tick <= length; ++tick) {
    saved.push_back(first.world.save());
    change(first, tick);
    first.world.step();
  }
  // Only what the level would not give again takes room.
  EXPECT_LT(saved.front().size(), 8000U);
  EXPECT_GT(std::ranges::max(saved, {}, &std::vector<std::byte>::size).size(), 20000U);
  ThreeThreads threads;
  for (std::uint64_t from = 3; from < length; from += 23) {
    Courier second({.tasks = &threads});
    for (std::uint64_t tick = 0; tick < from; ++tick) change(second, tick);
    ASSERT_TRUE(second.world.load(saved[from]));
    for (std::uint64_t tick = from; tick < length; ++tick) {
      change(second, tick);
      second.world.step();
    }
    EXPECT_TRUE(second.world.save() == saved.back()) << from;
  }
}

TEST(Building, ALongSearchTakesSeveralTicksAndGoesOnAfterALoad) {
  // A field of posts, with a wall whose only gap is at the far end.
  Mesh level = box(-30, 30, -1, 0, -30, 46) + box(0, 0.3, 0, 6, -30, 44);
  for (int z = -28; z < 30; z += 2) {
    for (int x = -28; x < 44; x += 2) level.add_box({{x, 0, z + 0.5}, {x + 0.4, 6, z + 0.9}});
  }
  Party party(level);
  party.send({-27, 0, -3}, {-27, 0, 3.8});
  const CharacterId id = party.ids[0];
  ASSERT_TRUE(party.world.build_navigation(id));
  const std::vector<RoutePoint> expected = party.world.find_route(id, {-27, 0, -3}, {{-27, 0, 3.8}}).value();
  std::vector<std::vector<std::byte>> saved;
  while (party.world.character(id)->route.empty() && saved.size() < 100) {
    saved.push_back(party.world.save());
    party.world.step();
  }
  EXPECT_GT(saved.size(), 2U);
  EXPECT_EQ(party.world.character(id)->route.size() + 1, std::min<std::size_t>(expected.size(), 40));
  const std::vector<std::byte> found = party.world.save();
  ASSERT_TRUE(party.world.load(saved.back()));
  party.world.step();
  EXPECT_TRUE(party.world.save() == found);
  EXPECT_LT(party.finish(60), 45);
}

TEST(SavedMesh, EndsEveryWaitAndIsRefusedForAnotherLevelOrBody) {
  Courier first;
  const std::vector<std::byte> bytes = first.world.save_navigation(first.id).value();
  ASSERT_TRUE(first.world.build_navigation(first.id));
  EXPECT_EQ(first.wait(), 0);

  Courier second;
  // How the scene numbers its bodies makes no difference.
  ASSERT_TRUE(second.scene.remove_body({0, 1}));
  second.scene.add_body(box(500, 501, 0, 1, 0, 1)).value();
  second.scene.add_body(street()).value();
  ASSERT_TRUE(second.world.load_navigation(second.id, bytes));
  EXPECT_EQ(second.wait(), 0);
  EXPECT_EQ(second.play(720), first.play(720));

  const auto refusal = [&](const std::function<void(Courier&)>& alter, std::span<const std::byte> given) {
    Courier other;
    alter(other);
    const Result<> loaded = other.world.load_navigation(other.id, given);
    EXPECT_GT(other.wait(), 0);
    return loaded ? "" : loaded.error().message;
  };
  EXPECT_EQ(refusal([](Courier& it) { it.scene.add_body(box(22, 23, 0, 1, 3, 4)).value(); }, bytes),
            "the navmesh was saved with another level: they differ near x 4.8, z 24");
  EXPECT_TRUE(refusal(
                  [](Courier& it) {
                    it.world.add_volume({no_traversal_volume, {4, 1, 6}, Vec3(1)}).value();
                  },
                  bytes)
                  .starts_with("the navmesh was saved with other paths, volumes or modes"));
  EXPECT_TRUE(refusal([](Courier& it) { EXPECT_TRUE(it.world.tune(it.id, {.controller = {.radius = 0.35F}})); }, bytes)
                  .starts_with("the navmesh was saved for a character with another body"));
  EXPECT_EQ(refusal([](Courier&) {}, std::span(bytes).first(bytes.size() / 2)),
            "the navmesh is damaged or cut short: its checksum is wrong");
  EXPECT_EQ(refusal([](Courier&) {}, first.world.save()), "these bytes are a snapshot, and not a navmesh");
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

TEST(Building, AVolumeOfAnotherTypeInTheSamePlaceChangesTheLinks) {
  Party party(box(-9, 0, -1, 0, -4, 4) + box(0, 10, -4, -3, -4, 4) + box(10, 19, -1, 0, -4, 4));
  const CharacterId id = party.world.spawn({.position = {0, 0, -4}}).value();
  const VolumeId barred = party.world.add_volume({no_traversal_volume, {0, -1.6, 5}, {8, 2.8, 10}}).value();
  EXPECT_FALSE(party.world.find_route(id, {0, 0, -4}, {{0, 0, 14}}));
  ASSERT_TRUE(party.world.remove_volume(barred));
  party.world.add_volume({"swim", {0, -1.6, 5}, {8, 2.8, 10}}).value();
  EXPECT_TRUE(party.world.find_route(id, {0, 0, -4}, {{0, 0, 14}}));
}

TEST(Building, TheMeshesOfTuningsThatNobodyHasDoNotPileUp) {
  Party party(box(-5, 5, -1, 0, -5, 5) + box(0, 0.4, 0, 1, -5, 5), {.navigation_work = 100000});
  const CharacterId id = party.world.spawn({.position = {0, 0, -4}}).value();
  std::vector<std::size_t> sizes;
  for (int round = 0; round < 48; ++round) {
    ASSERT_TRUE(party.world.tune(id, {{.run_speed = 4 + 0.01F * static_cast<float>(round)}}));
    ASSERT_TRUE(party.world.go_to(id, {{0, 0, round % 2 == 0 ? 4 : -4}}));
    for (int tick = 0; tick < 180; ++tick) party.world.step();
    sizes.push_back(party.world.save().size());
  }
  EXPECT_LT(std::ranges::max(sizes), 1.3 * static_cast<double>(std::ranges::max(std::span(sizes).first(18))));
}

}  // namespace
}  // namespace traceur::testing
