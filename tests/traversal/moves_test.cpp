// The right move, or none, on plain and on awkward shapes, from many approaches.
#include <gtest/gtest.h>

#include "support/courses.hpp"

namespace traceur::testing {
namespace {

class Moves : public ::testing::TestWithParam<Course> {};

INSTANTIATE_TEST_SUITE_P(, Moves, ::testing::ValuesIn(courses()), [](const auto& run) { return run.param.name; });

TEST_P(Moves, AreTheRightOnesFromAnyApproach) {
  const Course& course = GetParam();
  for (int round = 0; round < test_rounds(6); ++round) {
    const Approach approach(course, round);
    Trial trial(floor_slab() + course.obstacle, approach.def);
    approach.play(trial);
    const Sample end = trial.now();

    SCOPED_TRACE("round " + std::to_string(round) + ": " + trial.reason());
    ASSERT_EQ(trial.fault, "");
    ASSERT_EQ(trial.moves(), course.moves);
    ASSERT_EQ(end.position.z > course.beyond, !trial.moves().empty() || course.height > 0) << end.position.z;
    ASSERT_NEAR(end.position.y, course.height, 0.01);
    ASSERT_EQ(end.state, State::idle);
    for (const Event& event : trial.events_of(EventKind::move_end)) ASSERT_FALSE(event.interrupted);
  }
}

TEST(Move, NeedsTraverse) {
  Trial trial(floor_slab() + box(0, 0.5, 0, 1));
  EXPECT_LT(trial.play(go(), 2).position.z, 0);
  EXPECT_EQ(trial.moves(), "");
  trial.play({.traverse = true}, 0);
  EXPECT_GT(trial.play({}, 2).position.z, 0.5);
}

TEST(Move, IsTakenFromAsFarAsTheTableLooksAndNoFurther) {
  for (const auto& [distance, moves] : {std::pair{1.79, "vault"}, {1.85, ""}}) {
    Trial trial(floor_slab() + box(0, 0.5, 0, 1), {.position = {0, 0, -distance}});
    trial.play({.traverse = true}, 0);
    trial.play({}, 2);
    EXPECT_EQ(trial.moves(), moves);
  }
}

TEST(Move, CarriesItsSpeedThroughAChain) {
  for (const auto& [gait, speed] : {std::pair{Gait::run, 4.0}, {Gait::sprint, 6.0}}) {
    Trial trial(floor_slab() + box(0, 0.2, 0, 0.6) + box(4, 5.5, 0, 1) + box(10, 11, 1, 4), {.position = {0, 0, -5}});
    trial.play(charge(gait), 0.5F);
    trial.samples.clear();
    while (trial.play(charge(gait), 0).position.z < 15) ASSERT_LT(trial.samples.size(), 400U);
    EXPECT_EQ(trial.moves(), "hurdle vault slide");
    // A skid slows it.
    for (const Sample& sample : trial.samples)
      ASSERT_NEAR(sample.velocity.z, speed, (sample.state == State::hurdle ? 0.22 : 0.55) * speed) << sample.position.z;
    EXPECT_NEAR(trial.now().velocity.z, speed, 0.01);
  }
}

TEST(Move, KeepsItsLineOverAnObstacleAndTurnsToFaceAClimb) {
  for (const auto& [height, yaw] : {std::pair{1.0, 40}, {2.4, 0}}) {
    Trial trial(floor_slab() + box(0, 1, 0, height), {.yaw = 40});
    while (trial.play(charge(Gait::run, 40), 0).position.z < 0) ASSERT_LT(trial.samples.size(), 200U);
    EXPECT_NEAR(trial.now().yaw, yaw, 0.5);
  }
}

TEST(Move, IsFoundAlongAWallThatTheCharacterRubs) {
  Trial trial(floor_slab() + box(0, 0.3, 0, 1) + box(-far, far, 0, 5, 0.35, 1));
  EXPECT_GT(trial.play(charge(Gait::run, 20), 3).position.z, 2);
}

TEST(Move, StopsOnANarrowTopWhenTheStickIsReleased) {
  Trial trial(floor_slab(-far, 0.62) + box(0, 0.62, 0, 1.2));
  ASSERT_TRUE(trial.play_until(State::mantle, charge(Gait::sprint)));
  EXPECT_NEAR(trial.play({}, 3).position.y, 1.2, 0.01);
}

TEST(Move, LandsAsFarBelowAsTheTableAllows) {
  for (const auto& [drop, moves] : {std::pair{1.5, "vault"}, {2.95, "vault roll"}, {3.05, ""}}) {
    Trial trial(floor_slab(-far, 0.2) + box(0, 0.2, 0, 1) + box(0, far, -9, -drop));
    EXPECT_NEAR(trial.play(charge(), 4).position.y, drop < 3 ? -drop : 0, 0.01);
    EXPECT_EQ(trial.moves(), moves);
  }
}

TEST(Move, GoesBackToAFreePlaceWhenTheWayCloses) {
  for (const Mesh& obstacle : {box(0, 2, 0.8, 5), window(1, 1.1, 2, 1.5)}) {
    Trial trial(floor_slab() + obstacle);
    while (trial.play(charge(), 0).position.z < 0.3) ASSERT_LT(trial.samples.size(), 200U);
    ASSERT_TRUE(trial.scene.add_body(strip({{1.3, 0}, {1.3, 5}})));
    const Sample end = trial.play({}, 3);
    EXPECT_LT(end.position.z, 0);
    EXPECT_EQ(end.state, State::idle);
    EXPECT_EQ(trial.fault, "");
    EXPECT_TRUE(trial.events_of(EventKind::move_end).at(0).interrupted);
    EXPECT_TRUE(trial.events_of(EventKind::teleport).empty());
  }
}

TEST(Roll, FollowsAFallWithinItsRange) {
  for (const double height : {2.4, 2.6, 7.9, 8.2}) {
    Trial trial(floor_slab() + box(-far, 0, 0, height), {.position = {0, height, -1}});
    trial.play(go(), 3);
    EXPECT_EQ(trial.moves(), height > 2.5 && height < 8 ? "roll" : "") << height;
    EXPECT_EQ(trial.events_of(EventKind::hard_landing).size(), height > 8 ? 1U : 0U) << height;
    EXPECT_NEAR(trial.events_of(EventKind::land).at(0).amount, height, 0.01);
  }
}

TEST(Roll, VeersFromAWallAndIsRefusedInAShaft) {
  const Mesh wall = box(0.4, 1, 0, 9);
  const Mesh shaft = wall + moved(wall, 90) + moved(wall, 180) + moved(wall, 270);
  for (const auto& [level, moves] : {std::pair{wall, "roll"}, {shaft, ""}}) {
    Trial trial(floor_slab() + level, {.position = {0, 0, 0}});
    ASSERT_TRUE(trial.world.launch(trial.id, {0, 11, 0}));
    EXPECT_EQ(trial.play({}, 3).state, State::idle);
    EXPECT_EQ(trial.moves(), moves);
    EXPECT_EQ(trial.reason().starts_with("no roll: the path is clear for"), trial.moves().empty());
  }
}

TEST(Roll, DoesNotTurnRoundForASlowDriftBackward) {
  Trial trial(floor_slab());
  ASSERT_TRUE(trial.world.launch(trial.id, {0, 11, -1.5F}));
  ASSERT_TRUE(trial.play_until(State::roll, {}));
  EXPECT_NEAR(trial.play({}, 1.5F).yaw, 0, 0.01);
}

TEST(Table, ANewRowNeedsNoCode) {
  MoveTable table = default_move_table();
  table.rows.insert(table.rows.begin(), {.kind = MoveKind::climb,
                                         .height = {2.6F, 3.5F},
                                         .depth = {0.6F},
                                         .speed = {5},
                                         .montage = "climb",
                                         .section = "take_off",
                                         .rate = 0.8F,
                                         .hold_camera = true});
  const TrialDef def{.position = {0, 0, -6}, .tuning = {{}, std::make_shared<const MoveTable>(table)}};
  Trial slow(floor_slab() + box(0, far, 0, 3.3), def);
  slow.play(charge(), 1.5F);
  EXPECT_EQ(slow.reason().substr(0, 47), "no climb: the speed is 4.00 m/s, and needs 5.00");

  Trial fast(floor_slab() + box(0, far, 0, 3.3), def);
  ASSERT_TRUE(fast.play_until(State::climb, charge(Gait::sprint)));
  EXPECT_TRUE(fast.view().plan->hold_camera);
  EXPECT_FLOAT_EQ(fast.view().montage_time, 0.08F);
  EXPECT_NEAR(fast.play({}, 3).position.y, 3.3, 0.01);
}

TEST(Table, AChildAndAnOgreMeetOneWallDifferently) {
  for (const auto& [size, moves] : {std::pair{0.5F, "wall_vault"}, {1.0F, "vault"}, {2.0F, "hurdle"}}) {
    Trial trial(floor_slab() + box(0, 0.25, 0, 1),
                {.position = {0, 0, -5}, .tuning = {scaled(ControllerSettings{}, size)}});
    EXPECT_GT(trial.play(charge(), 4).position.z, 1);
    EXPECT_EQ(trial.moves(), moves);
    EXPECT_EQ(trial.fault, "");
  }
}

TEST(Table, ABadRowIsNamed) {
  const auto complaint = [](auto change) {
    MoveTable table = default_move_table();
    change(table.rows[0]);
    return validate(table).error().message;
  };
  EXPECT_TRUE(validate(default_move_table()));
  EXPECT_TRUE(complaint([](MoveRow& row) { row.height = {2, 1}; }).starts_with("row 1: height runs from 2 to 1"));
  EXPECT_TRUE(complaint([](MoveRow& row) { row.montage = "flip"; }).starts_with("row 1: montage \"flip\" is unknown"));
  EXPECT_TRUE(complaint([](MoveRow& row) { row.section = "x"; }).starts_with("row 1: section \"x\" is not in"));
  EXPECT_TRUE(
      complaint([](MoveRow& row) { row.montage = "roll"; }).starts_with("row 1: montage \"roll\" cannot serve"));
}

}  // namespace
}  // namespace traceur::testing
