// The right move, or none, on plain and on awkward shapes, from many approaches.
#include <gtest/gtest.h>

#include <cstdlib>

#include "support/trial.hpp"

namespace traceur::testing {
namespace {

struct Course {
  const char* name;
  Mesh obstacle;
  /// Those begun, in order.
  const char* moves;
  /// Where it must end: past this z, or short of 0 if there are no moves; and at this height.
  double beyond = 0;
  double height = 0;
  float most_skew = 44;
  bool needs_a_run = false;
};

void PrintTo(const Course& course, std::ostream* out) { *out << course.name; }

Mesh window(double sill, double height, double width, double depth) {
  return box(0, depth, 0, 5, -far, -width / 2) + box(0, depth, 0, 5, width / 2, far) +
         box(0, depth, 0, sill, -width / 2, width / 2) + box(0, depth, sill + height, 5, -width / 2, width / 2);
}

Mesh pickets(double height, double spacing) {
  Mesh mesh;
  for (double x = -2; x < 2; x += spacing) mesh.add_box({{x, 0, 0}, {x + 0.03, height, 0.03}});
  return mesh;
}

Mesh sloping_block(double near_height, double far_height, double depth) {
  return strip({{0, 0}, {0, near_height}, {depth, far_height}, {depth, 0}});
}

std::vector<Course> courses() {
  return {
      {"lowest_hurdle", box(0, 0.1, 0, 0.37), "hurdle", 0.1},
      {"largest_hurdle", box(0, 0.5, 0, 0.8), "hurdle", 0.5},
      {"sheet_hurdle", strip({{0, 0}, {0, 0.6}}), "hurdle", 0},
      {"low_deep_vault", box(0, 2, 0, 0.4), "vault", 2},
      {"largest_vault", box(0, 2, 0, 1.3), "vault", 2},
      {"sheet_vault", strip({{0, 0}, {0, 1.3}}), "vault", 0},
      {"hurdle_under_a_beam", window(0.6, 1.3, 9, 0.2), "vault", 0.2},
      {"smallest_window", window(1, 1.1, 1.2, 0.3), "vault", 0.3, 0, 25},
      {"table", box(0, 1, 0.66, 0.72), "vault", 1},
      {"railing", pickets(1, 0.14) + box(-0.02, 0.05, 1, 1.05), "vault", 0.05},
      {"pickets", pickets(1.1, 0.2), "vault", 0.03},
      {"rails", pipe(0, 0.5, 0.03) + pipe(0, 1.1, 0.03), "vault", 0.03},
      {"log", pipe(0.5, 0.5, 0.5), "vault", 1},
      {"crate", box(0, 0.8, 0, 0.9, -0.4, 0.4), "vault", 0.8, 0, 30},
      {"road_barrier", strip({{0, 0}, {0.22, 0.95}, {0.38, 0.95}, {0.6, 0}}), "vault", 0.6},
      {"rising_top", sloping_block(0.9, 1.6, 1.2), "vault", 1.2},
      {"falling_top", sloping_block(1.25, 0.5, 1.2), "vault", 1.2},
      {"ridged_top", strip({{0, 0}, {0, 0.9}, {0.6, 1.3}, {1.2, 0.9}, {1.2, 0}}), "vault", 1.2},
      {"slatted_top", box(0, 0.3, 0, 1) + box(0.6, 0.9, 0, 1), "vault", 0.9},
      {"tight_landing", box(0, 0.3, 0, 1) + box(0.92, 2, 0, 6), "vault", 0.3},
      {"higher_landing", box(0, 0.3, 0, 1.2) + box(0.3, far, 0, 0.6), "vault", 0.3, 0.6},
      {"lowest_wall_vault", box(0, 0.6, 0, 1.32), "wall_vault", 0.6},
      {"largest_wall_vault", box(0, 0.6, 0, 2.2), "wall_vault", 0.6},
      {"sheet_wall_vault", strip({{0, 0}, {0, 2.2}}), "wall_vault", 0},
      {"wall_with_coping", box(0.1, 0.3, 0, 1.8) + box(0, 0.4, 1.8, 1.9), "wall_vault", 0.4},
      {"lowest_mantle", box(0, far, 0, 0.37), "mantle", 0, 0.37},
      {"highest_mantle", box(0, far, 0, 1.3), "mantle", 0, 1.3},
      {"mantle_onto_a_shelf", box(0, 0.61, 0, 1) + box(0.61, 3, 0, 7), "mantle", 0, 1},
      {"mantle_where_over_is_blocked", box(0, 1.2, 0, 1) + box(1.4, 3, 0, 7), "mantle", 0, 1},
      {"mantle_onto_a_roof", strip({{0, 0}, {0, 1}, {2, 2.6}, {far, 2.6}}), "mantle", 2, 2.6},
      {"lowest_climb", box(0, far, 0, 1.32), "climb", 0, 1.32},
      {"highest_climb", box(0, far, 0, 2.6), "climb", 0, 2.6},
      {"climb_onto_a_shelf", box(0, 0.61, 0, 2.4) + box(0.61, 3, 0, 7), "climb", 0, 2.4},
      {"climb_a_leaning_face", strip({{0, 0}, {0.6, 2}, {far, 2}}), "climb", 0.6, 2},
      {"climb_an_overhang", strip({{0.3, 0}, {0, 2.2}, {far, 2.2}}), "climb", 0, 2.2},
      {"climb_past_a_plinth", box(0, 1, 0, 0.6) + box(0.25, far, 0, 2), "climb", 0.25, 2},
      {"climb_onto_a_roof", strip({{0, 0}, {0, 2}, {2, 3.4}, {far, 3.4}}), "climb", 2, 3.4},
      {"climb_under_a_ceiling", box(0, far, 0, 2) + box(-far, far, 3.85, 5), "climb", 0, 2},
      {"largest_slide", box(0, 2.5, 0.75, 5), "slide", 2.5, 0, 44, true},
      {"highest_slide", box(0, 0.05, 1.4, 5), "slide", 0.05, 0, 44, true},
      {"slide_with_a_tight_end", box(0, 1, 0.9, 5) + box(1.63, 3, 0, 5), "slide", 1, 0, 44, true},
      {"slide_over_a_sill", box(0, 0.3, 1.2, 5) + box(0, 0.3, 0, 0.08), "slide", 0.3, 0, 44, true},
      {"three_in_a_row", box(0, 0.1, 0, 0.6) + box(2, 2.5, 0, 1) + box(4, far, 0, 2), "hurdle vault climb", 4, 2},
      {"step", box(0, far, 0, 0.35), "", 0, 0.35},
      {"stairs", stairs(6, 0.14, 0.3), "", 2, 0.84},
      {"steep_stairs", stairs(6, 0.25, 0.25), "", 2, 1.5},
      {"slope", strip({{0, 0}, {2, 1.9}, {far, 1.9}}), "", 2, 1.9},
      {"too_high", box(0, 3, 0, 2.63), ""},
      {"too_high_and_thin", box(0, 0.3, 0, 2.3), ""},
      {"window_too_low", window(1, 0.9, 3, 0.3), ""},
      {"railing_to_the_ceiling", pickets(5, 0.25), "", 0, 0, 5},
      {"pane_behind", box(0, 0.2, 0, 1) + strip({{0.7, 0}, {0.7, 5}}), ""},
      {"wire_over_the_top",
       box(0, 0.3, 0, 2.1) + pipe(0.15, 2.45, 0.005) + pipe(0.15, 2.8, 0.005) + pipe(0.15, 3.15, 0.005), ""},
      {"gap_too_low", box(0, 1, 0.7, 5), ""},
      {"gap_too_deep", box(0, 2.6, 1, 5), ""},
      {"dead_end_gap", box(0, 1, 1, 5) + box(1.5, 3, 0, 5), ""},
  };
}

class Moves : public ::testing::TestWithParam<Course> {};

INSTANTIATE_TEST_SUITE_P(, Moves, ::testing::ValuesIn(courses()), [](const auto& run) { return run.param.name; });

TEST_P(Moves, AreTheRightOnesFromAnyApproach) {
  const Course& course = GetParam();
  const char* more = std::getenv("TRACEUR_TEST_ROUNDS");
  const int rounds = more != nullptr ? std::atoi(more) : 6;
  for (int round = 0; round < rounds; ++round) {
    Random random(round);
    const bool from_rest = round % 3 == 2 && !course.needs_a_run;
    const Gait gait = static_cast<Gait>(course.needs_a_run ? 1 + round % 2 : random.below(3));
    const float yaw = random.between(-course.most_skew, course.most_skew);
    const float distance = from_rest ? 0.31F / cos_degrees(yaw) : random.between(2, 4);
    const float tick_rate = std::array{20.0F, 60.0F, 30.0F, 144.0F}[round % 4];
    const float turn = random.between(0, 360);
    Trial trial(floor_slab() + course.obstacle,
                {Point(direction_of_yaw(yaw) * -distance), yaw, tick_rate, turn, {round * 997.3, 3.3, -round * 610.1}});
    for (int part = 0; part < 10 && trial.now().position.z < course.beyond + 1; ++part)
      trial.play(charge(gait, yaw), gait == Gait::walk ? 0.8F : 0.5F);
    const Sample end = trial.play({}, 1.3F);

    SCOPED_TRACE("round " + std::to_string(round) + ", yaw " + std::to_string(yaw) + ": " + trial.reason());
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
    for (const Sample& sample : trial.samples) ASSERT_NEAR(sample.velocity.z, speed, 0.22 * speed) << sample.position.z;
  }
}

TEST(Move, TurnsToFaceTheObstacle) {
  Trial trial(floor_slab() + box(0, 1, 0, 1), {.yaw = 40});
  while (trial.play(charge(Gait::run, 40), 0).position.z < 0) ASSERT_LT(trial.samples.size(), 200U);
  EXPECT_NEAR(trial.now().yaw, 0, 0.5);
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
