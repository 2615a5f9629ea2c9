// Volumes, their handlers, and action locks.
#include <gtest/gtest.h>

#include "support/trial.hpp"

namespace traceur::testing {
namespace {

// "+pool -pool", for a start and an end.
std::string volume_events(const Trial& trial) {
  std::string text;
  for (const Event& event : trial.events) {
    if (event.kind != EventKind::volume_start && event.kind != EventKind::volume_end) continue;
    text.append(text.empty() ? "" : " ")
        .append(event.kind == EventKind::volume_start ? "+" : "-")
        .append(event.name.view());
  }
  return text;
}

const VolumeDef pool{.type = "pool", .centre = {0, 1, 0}, .size = {2, 2, 2}};

TEST(Volume, StartsAndEndsWhereTheCapsuleMeetsAnyShapeTurnedAnyWay) {
  // Each with how far it reaches along Z from its centre.
  const std::vector<std::pair<VolumeDef, double>> shapes{
      {{.size = {4, 1, 2}}, 1},
      {{.size = {4, 1, 2}, .yaw = 90}, 2},
      {{.size = {2, 1, 2}, .yaw = 45}, std::sqrt(2.0)},
      {{.radius = 0.7F}, 0.7},
      {{.size = {0, 3, 0}, .radius = 0.2F, .pitch = 90}, 1.7},
      {{.size = {0, 3, 0}, .radius = 0.2F, .yaw = 90, .roll = 90}, 1.7}};
  for (auto [def, reach] : shapes) {
    Trial trial(floor_slab(), {.tick_rate = 240});
    def.type = "pool";
    def.centre = {0, 1, 0};
    const VolumeId id = trial.world.add_volume(def).value();
    trial.play(go(Gait::walk), 4.5F);
    ASSERT_EQ(volume_events(trial), "+pool -pool");
    EXPECT_EQ(trial.events.front().volume, id);
    EXPECT_NEAR(trial.events.front().place.z, -reach - 0.3, 0.01);
    EXPECT_NEAR(trial.events.back().place.z, reach + 0.3, 0.01);
  }
}

TEST(Volume, EndsOnceHoweverTheCharacterLeaves) {
  const std::vector<std::function<Result<>(Trial&, VolumeId)>> ways{
      [](Trial& t, VolumeId) {
        return t.world.teleport(t.id, {0, 0, 9});
      },
      [](Trial& t, VolumeId) { return t.world.damage(t.id, 100); },
      [](Trial& t, VolumeId) { return t.world.remove(t.id); },
      [](Trial& t, VolumeId id) { return t.world.remove_volume(id); }};
  for (const auto& leave : ways) {
    Trial trial(floor_slab(), {.position = {0, 0, 0}});
    const VolumeId id = trial.world.add_volume(pool).value();
    trial.play({}, 0.2F);
    ASSERT_EQ(trial.view().volumes.size(), 1U);
    ASSERT_TRUE(leave(trial, id));
    for (int tick = 0; tick < 9; ++tick) {
      trial.world.step();
      trial.events.insert(trial.events.end(), trial.world.events().begin(), trial.world.events().end());
    }
    EXPECT_EQ(volume_events(trial), "+pool -pool");
  }
}

TEST(Volume, IsNotMissedInAFastFallNorMetInATeleport) {
  Trial trial(floor_slab(), {.tick_rate = 20});
  trial.world.add_volume({.type = "sheet", .centre = {0, 10, 0}, .size = {9, 0, 9}}).value();
  ASSERT_TRUE(trial.world.teleport(trial.id, {0, 90, 0}));
  trial.tick();
  EXPECT_EQ(volume_events(trial), "");
  trial.play({}, 5);
  EXPECT_EQ(volume_events(trial), "+sheet -sheet");
}

TEST(Volume, IsFoundAmongThousands) {
  Trial trial(floor_slab(), {.position = {0, 0, -31}});
  for (int x = -30; x < 30; ++x) {
    for (int z = -30; z < 30; ++z) trial.world.add_volume({.type = "dot", .centre = {x, 1, z}, .radius = 0.1F}).value();
  }
  trial.play(go(Gait::sprint), 11);
  EXPECT_EQ(trial.events_of(EventKind::volume_start).size(), 60U);
  EXPECT_EQ(trial.events_of(EventKind::volume_end).size(), 60U);
}

TEST(Volume, CallsTheHandlersOfItsTypeWhichMayChangeTheWorld) {
  Trial trial(floor_slab());
  World& world = trial.world;
  world.add_volume(pool).value();
  world.add_volume({.type = "other", .centre = {0, 1, 0}, .radius = 1}).value();
  std::string calls;
  const auto start = [&](const Event& event) {
    calls += "start ";
    EXPECT_TRUE(world.damage(event.character, 10) && world.remove_volume(event.volume));
  };
  const auto end = [&](const Event&) {
    world.handle_volumes("pool", {});
    calls += "end";
  };
  world.handle_volumes("pool", {start, end});
  trial.play(go(), 2);
  EXPECT_EQ(calls, "start end");
  EXPECT_EQ(trial.view().health, 90);
}

TEST(Volume, NeverBlocksAProbeAndNoTraversalForbidsAMove) {
  for (const Name type : {Name("pool"), no_traversal_volume}) {
    Trial trial(floor_slab() + box(0, 0.8, 0, 1));
    const VolumeId id = trial.world.add_volume({.type = type, .centre = {0, 1, 0.4}, .size = {3, 1, 0.5F}}).value();
    trial.play(charge(), 2);
    if (type == no_traversal_volume) {
      EXPECT_EQ(trial.moves(), "");
      EXPECT_EQ(trial.reason().substr(0, 42), "no vault: a no_traversal volume forbids it");
      ASSERT_TRUE(trial.world.remove_volume(id));
      trial.play(charge(), 2);
    }
    EXPECT_EQ(trial.moves(), "vault");
  }
}

TEST(Volume, RefusesBadInput) {
  Trial trial(floor_slab());
  EXPECT_FALSE(trial.world.add_volume({.type = "empty"}));
  EXPECT_FALSE(trial.world.add_volume({.radius = 1}));
  EXPECT_FALSE(trial.world.add_volume({.type = "nan", .radius = 1, .yaw = NAN}));
  EXPECT_FALSE(trial.world.add_volume({.type = "nan", .centre = {0, NAN, 0}, .radius = 1}));
  EXPECT_FALSE(trial.world.add_volume({.type = "far", .centre = {0, 0, -1.1e7}, .radius = 1}));
  EXPECT_TRUE(trial.world.add_volume({.type = "corner", .centre = {9e6, 0, -9e6}, .radius = 1}));
  const VolumeId stale = trial.world.add_volume(pool).value();
  ASSERT_TRUE(trial.world.remove_volume(stale));
  trial.world.add_volume(pool).value();
  EXPECT_FALSE(trial.world.remove_volume(stale));
}

TEST(Lock, HoldsUntilEachOneIsUndone) {
  Trial trial(floor_slab(), {.position = {0, 0, -30}});
  World& world = trial.world;
  for (const Name action : {"sprint", "sprint", "jump", "crouch", "wave"}) ASSERT_TRUE(world.lock(trial.id, action));
  const Input all{.move = {0, 1}, .gait = Gait::sprint, .crouch = true, .jump = true};
  EXPECT_NEAR(trial.play(all, 1).velocity.z, 4, 0.01);
  EXPECT_TRUE(trial.events.empty());
  EXPECT_TRUE(world.is_locked(trial.id, "wave"));
  ASSERT_TRUE(world.unlock(trial.id, "sprint"));
  EXPECT_NEAR(trial.play(all, 1).velocity.z, 4, 0.01);
  ASSERT_TRUE(world.unlock(trial.id, "sprint") && world.unlock(trial.id, "jump"));
  EXPECT_NEAR(trial.play(all, 0.5F).velocity.z, 6, 0.01);
  EXPECT_EQ(trial.events_of(EventKind::jump).size(), 1U);
  EXPECT_FALSE(world.unlock(trial.id, "sprint"));
}

TEST(Lock, KeepsACharacterFromMovesAndPaths) {
  Trial trial(floor_slab() + box(0, far, 0, 2));
  trial.world.add_path({"ladder", {{0, 0, 0}, {0, 2, 0}}, {0, 1}}).value();
  ASSERT_TRUE(trial.world.lock(trial.id, "traverse") && trial.world.lock(trial.id, "path"));
  EXPECT_EQ(trial.play(charge(), 2).state, State::idle);
  EXPECT_FALSE(trial.world.preview(trial.id));
  ASSERT_TRUE(trial.world.unlock(trial.id, "path"));
  EXPECT_NEAR(trial.play(charge(), 3).position.y, 2, 0.01);
  EXPECT_EQ(trial.events_of(EventKind::edge_end).size(), 1U);
}

}  // namespace
}  // namespace traceur::testing
