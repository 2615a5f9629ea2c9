// What a game can do to a character.
#include <gtest/gtest.h>

#include <functional>
#include <map>

#include "support/trial.hpp"

namespace traceur::testing {
namespace {

MontageRef lunge(float distance = 3) {
  Montage montage{"lunge", 0.5F};
  montage.root = {{0, Vec3(0.0F)}, {0.5F, {0, 0, distance}}};
  montage.windows = {{"hit", 0.1F, 0.4F}};
  montage.warps = {{"enemy", 0, 0.5F, true, true}};
  return std::make_shared<const Montage>(montage);
}

// How many more times each thing began than it ended, where that is not 0.
std::map<std::string, int> left_open(const std::vector<Event>& events) {
  std::map<std::string, int> open;
  for (const Event& event : events) {
    using enum EventKind;
    const std::string name(event.name.view());
    if (event.kind == move_start || event.kind == montage_start || event.kind == window_open) ++open[name];
    if (event.kind == move_end || event.kind == montage_end || event.kind == window_close) --open[name];
  }
  std::erase_if(open, [](const auto& entry) { return entry.second == 0; });
  return open;
}

TEST(World, KnowsAStaleHandle) {
  Trial trial(floor_slab());
  ASSERT_TRUE(trial.world.remove(trial.id));
  const CharacterId next = trial.world.spawn({}).value();
  EXPECT_EQ(next.index, trial.id.index);
  EXPECT_FALSE(trial.world.character(trial.id));
  EXPECT_FALSE(trial.world.character({}));
  EXPECT_EQ(trial.world.set_input(trial.id, {}).error().message, "the character was removed, or never spawned");
  EXPECT_TRUE(trial.world.character(next));
}

TEST(World, RefusesBadValuesAndChangesNothing) {
  Trial trial(floor_slab() + box(-far, far, 2, 3));
  EXPECT_FALSE(World::create(trial.scene, {.tick_rate = 5}));
  EXPECT_FALSE(trial.world.spawn({.position = {NAN, 0, 0}}));
  EXPECT_EQ(trial.world.spawn({.tuning = {{.radius = -1}}}).error().message,
            "radius is -1, and must be from 0.03 to 5 m");
  EXPECT_FALSE(trial.world.set_input(trial.id, {.move = {NAN, 0}}));
  EXPECT_FALSE(trial.world.teleport(trial.id, {0, INFINITY, 0}));
  EXPECT_FALSE(trial.world.launch(trial.id, {NAN, 0, 0}));
  EXPECT_FALSE(trial.world.damage(trial.id, -1));
  EXPECT_FALSE(trial.world.play_montage(trial.id, nullptr));
  EXPECT_FALSE(trial.world.play_montage(trial.id, lunge(), {.section = "none"}));
  EXPECT_FALSE(trial.world.drive(trial.id, Point(0.0), 0));
  EXPECT_FALSE(trial.world.tune(trial.id, {{.height = 2.5F}}));
  EXPECT_FALSE(trial.world.restore({}));
  EXPECT_EQ(trial.tick().position, Point(0, 0, -3));
  EXPECT_TRUE(trial.events.empty());
}

TEST(World, EventsCarryTheirPlaceSpeedAndSurface) {
  Trial trial(box(-far, far, -1, 0, -far, far, 3) + box(0, 0.5, 0, 1, -far, far, 8), {.position = {0, 0, -5}});
  trial.play(charge(), 2.5F);
  trial.play({.jump = true}, 1);
  const Event start = trial.events_of(EventKind::move_start).at(0);
  EXPECT_EQ(start.name, Name("vault"));
  EXPECT_EQ(start.surface, 8);
  EXPECT_NEAR(start.speed, 4, 0.01);
  EXPECT_NEAR(start.place.z, -1.8, 0.07);
  const Event end = trial.events_of(EventKind::move_end).at(0);
  EXPECT_EQ(end.surface, 3);
  EXPECT_GT(end.place.z, 0.8);
  EXPECT_EQ(trial.events_of(EventKind::notify).back().name, end_notify);
  EXPECT_EQ(trial.events_of(EventKind::jump).at(0).surface, 3);
  EXPECT_NEAR(trial.events_of(EventKind::land).at(0).speed, std::sqrt(2 * 16.0), 0.3);
}

TEST(World, RaisesARefusalOnceWhileItStands) {
  Trial trial(floor_slab() + box(0, 3, 0, 2.8));
  trial.play(charge(), 3);
  ASSERT_EQ(trial.events_of(EventKind::refusal).size(), 1U);
  EXPECT_NEAR(trial.events_of(EventKind::refusal)[0].refusal.measured, 2.8, 0.001);
  DebugDraw draw;
  trial.world.draw_debug(trial.id, {}, draw);
  EXPECT_EQ(draw.labels.back().text, "no climb: the top is 2.80 m high, and the limit is 2.60");
}

TEST(World, PreviewsAMoveWithoutMakingIt) {
  Trial trial(floor_slab() + box(0, 3, 0, 2), {.position = {0, 0, -1}});
  EXPECT_EQ(trial.world.preview(trial.id).value().plan.value().kind, MoveKind::climb);
  EXPECT_EQ(trial.tick().state, State::idle);
}

TEST(World, LaunchesAndSetsVelocity) {
  Trial trial(floor_slab());
  ASSERT_TRUE(trial.world.launch(trial.id, {0, 8, 5}));
  EXPECT_NEAR(trial.play({}, 0.5F).position.y, 2, 0.01);
  EXPECT_NEAR(trial.play({}, 0.5F).position.z, 2, 0.02);
  trial.play({}, 1);
  ASSERT_TRUE(trial.world.set_velocity(trial.id, {10, -3, 0}));
  EXPECT_EQ(trial.tick().state, State::move);
  EXPECT_NEAR(trial.play({}, 1).position.x, 100.0 / (2 * 22), 0.1);
}

TEST(World, JudgesALandingByItsSpeed) {
  const auto outcome = [](double height, float max_fall_speed, float thrown) {
    TrialDef def;
    def.tuning.controller.max_fall_speed = max_fall_speed;
    Trial trial(floor_slab(), def);
    EXPECT_TRUE(trial.world.teleport(trial.id, {0, height, 0}));
    EXPECT_TRUE(trial.world.set_velocity(trial.id, {0, -thrown, 0}));
    trial.play({}, 14);
    EXPECT_NEAR(trial.events_of(EventKind::land).at(0).amount, height, 0.01);
    return trial.events_of(EventKind::hard_landing).empty() ? trial.moves() : "hard";
  };
  EXPECT_EQ(outcome(12, 1, 0), "");
  EXPECT_EQ(outcome(30, 12, 0), "roll");
  EXPECT_EQ(outcome(1, 55, 12), "roll");
  EXPECT_EQ(outcome(1, 55, 20), "hard");
  EXPECT_EQ(outcome(2.49, 55, 0), "");
  EXPECT_EQ(outcome(2.5, 55, 0), "roll");
  EXPECT_EQ(outcome(8, 55, 0), "roll");
  EXPECT_EQ(outcome(8.01, 55, 0), "hard");
}

TEST(World, AFallOutOfTheWorldKillsAndATeleportRevives) {
  Trial trial(floor_slab(-far, 0));
  EXPECT_EQ(trial.play(go(), 6).state, State::dead);
  EXPECT_NEAR(trial.now().position.y, -101, 0.6);
  EXPECT_EQ(trial.events_of(EventKind::death).size(), 1U);
  ASSERT_TRUE(trial.world.teleport(trial.id, {0, 0, -5}, 90));
  EXPECT_EQ(trial.play({}, 0).state, State::idle);
  EXPECT_EQ(trial.now().yaw, 90);
  EXPECT_EQ(trial.events_of(EventKind::teleport).size(), 1U);
}

TEST(World, ALungeStopsAtAWallAndSlidesAlongIt) {
  Trial trial(floor_slab() + box(0, 0.1, 0, 3), {.position = {0, 0, -1}, .yaw = 30});
  ASSERT_TRUE(trial.world.play_montage(trial.id, lunge(), {.rate = 2}));
  EXPECT_EQ(trial.tick().state, State::montage);
  const Sample end = trial.play({}, 14.0F / 60);
  EXPECT_NEAR(end.position.z, -0.302, 0.002);
  EXPECT_NEAR(end.position.x, 1.5, 0.01);
  trial.tick();
  EXPECT_FALSE(trial.events_of(EventKind::montage_end).at(0).interrupted);
}

TEST(World, ALungeIsWarpedToItsTargetAndFallsOffAnEdge) {
  Trial trial(floor_slab(-far, 0), {.position = {0, 0, -3}});
  const WarpTarget enemy{"enemy", {2, 0, -2}, 90};
  ASSERT_TRUE(trial.world.play_montage(trial.id, lunge(), {.targets = {&enemy, 1}}));
  while (trial.tick().state == State::montage) ASSERT_LT(trial.samples.size(), 40U);
  EXPECT_LT(glm::distance(trial.now().position, enemy.position), 0.001);
  EXPECT_NEAR(trial.now().yaw, 90, 0.01);

  ASSERT_TRUE(trial.world.teleport(trial.id, {0, 0, -0.5}, 0));
  ASSERT_TRUE(trial.world.play_montage(trial.id, lunge()));
  EXPECT_LT(trial.play({}, 0.45F).position.y, -0.7);
}

TEST(World, AMontageWithoutRootMotionPlaysOverRunning) {
  Trial trial(floor_slab());
  ASSERT_TRUE(trial.world.play_montage(trial.id, std::make_shared<const Montage>(Montage{"wave", 0.5F})));
  EXPECT_EQ(trial.play(go(), 0.4F).state, State::move);
  EXPECT_NEAR(trial.view().montage_time, 0.4, 1e-4);
  trial.play(go(), 0.2F);
  EXPECT_EQ(trial.view().montage, nullptr);
}

TEST(World, IsTakenOverAndHandedBack) {
  Trial trial(floor_slab() + box(0, 1, 0, 9));
  ASSERT_TRUE(trial.world.take_over(trial.id));
  ASSERT_TRUE(trial.world.drive(trial.id, {1, 2, 5}, 45));
  const Sample held = trial.play(go(), 1);
  EXPECT_EQ(held.state, State::external);
  EXPECT_NEAR(held.position.y, 2, 1e-4);
  EXPECT_NEAR(held.position.z, -0.302, 0.002);
  ASSERT_TRUE(trial.world.drive(trial.id, {1, 2, 0.9}, 45, false));
  ASSERT_TRUE(trial.world.hand_back(trial.id));
  const Sample end = trial.play({}, 1);
  EXPECT_EQ(end.state, State::idle);
  EXPECT_NEAR(end.position.z, 1.302, 0.01);
}

TEST(World, OneThatIsDrivenAlongAFloorTakesSteps) {
  Trial trial(floor_slab());
  ASSERT_TRUE(trial.world.set_posing(trial.id, Posing{}));
  ASSERT_TRUE(trial.world.take_over(trial.id));
  const Point start = trial.view().motion.position;
  long steps = 0;
  for (int tick = 1; tick <= 180; ++tick) {
    ASSERT_TRUE(trial.world.drive(trial.id, start + Point(0, 0, tick / 40.0), 0, tick > 90));
    trial.world.step();
    ASSERT_TRUE(trial.view().motion.grounded) << tick;
    steps += std::ranges::count(trial.world.events(), EventKind::footstep, &Event::kind);
  }
  EXPECT_GE(steps, 4);
  ASSERT_TRUE(trial.world.drive(trial.id, start + Point(0, 0.1, 4.5), 0));
  EXPECT_FALSE(trial.view().motion.grounded);
}

TEST(World, AMoveUnderWayKeepsItsTuning) {
  Trial trial(floor_slab() + box(0, 0.5, 0, 1));
  ASSERT_TRUE(trial.play_until(State::vault, charge()));
  ASSERT_TRUE(trial.world.tune(trial.id, {{.height = 2.2F, .run_speed = 7}, std::make_shared<const MoveTable>()}));
  EXPECT_EQ(trial.view().tuning->controller.height, 1.8F);
  EXPECT_NEAR(trial.play(charge(), 2).velocity.z, 7, 0.01);
  EXPECT_FALSE(trial.events_of(EventKind::move_end).at(0).interrupted);
  EXPECT_NEAR(trial.view().capsule.b.y, 1.9, 0.01);
}

TEST(World, ABodyPutOnACharacterMovesItOut) {
  Trial trial(floor_slab(), {.position = {0, 0, -0.1}});
  trial.tick();
  ASSERT_TRUE(trial.scene.add_body(box(0, 1, 0, 3)));
  EXPECT_NEAR(trial.tick().position.z, -0.302, 0.002);
}

TEST(World, AnyInterruptionOnAnyTickLeavesNothingOpenAndTheBodyFree) {
  using Interruption = std::function<Result<>(World&, CharacterId)>;
  const Interruption interruptions[] = {
      [](World& world, CharacterId id) { return world.cancel_move(id); },
      [](World& world, CharacterId id) {
        return world.launch(id, {0, 3, -1});
      },
      [](World& world, CharacterId id) { return world.damage(id, 1000); },
      [](World& world, CharacterId id) { return world.play_montage(id, lunge(1)).or_else([](const Error&) {}); },
      [](World& world, CharacterId id) { return world.teleport(id, world.character(id)->motion.position); },
  };
  for (const Mesh& obstacle :
       {box(0, 1, 0, 1) + box(0, 1, 2.15, 5), box(0, 2, 0.8, 5), box(0, 3, 0, 2.5), box(0, 0.2, 0, 2)}) {
    Trial trial(floor_slab() + obstacle, {.position = {0, 0, -2.2}, .tick_rate = 20});
    const Snapshot start = trial.world.snapshot();
    for (const Interruption& interrupt : interruptions) {
      const bool jumps = &interrupt == &interruptions[4];
      for (int tick = 5; tick < 40; ++tick) {
        ASSERT_TRUE(trial.world.restore(start));
        trial.events.clear();
        trial.play(charge(), static_cast<float>(tick) / 20);
        const Point before = trial.now().position;
        const bool done = interrupt(trial.world, trial.id).has_value();
        ASSERT_TRUE(done || &interrupt == &interruptions[3]);
        ASSERT_TRUE(jumps || glm::distance(before, trial.now().position) < 0.37);
        const State state = trial.play({}, 2.5F).state;
        ASSERT_TRUE(state == State::idle || state == State::crouch || state == State::dead) << name_of(state);
        ASSERT_EQ(trial.fault, "");
        ASSERT_TRUE(state == State::dead || trial.view().capsule.radius == 0.3F);
        ASSERT_EQ(trial.events_of(EventKind::teleport).size(), jumps ? 1U : 0U);
        ASSERT_EQ(left_open(trial.events).size(), 0U);
      }
    }
  }
}

TEST(World, RemovingACharacterEndsItsMove) {
  Trial trial(floor_slab() + box(0, 3, 0, 2));
  trial.play(charge(), 1.2F);
  ASSERT_EQ(left_open(trial.events).size(), 2U);
  ASSERT_TRUE(trial.world.remove(trial.id));
  trial.world.step();
  trial.events.insert(trial.events.end(), trial.world.events().begin(), trial.world.events().end());
  EXPECT_EQ(left_open(trial.events).size(), 0U);
}

}  // namespace
}  // namespace traceur::testing
