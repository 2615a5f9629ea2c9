// The built-in modes that are no planned move: the wall run, the slope slide, balance and swimming. And ladders that
// are joined away from their ends.
#include <gtest/gtest.h>

#include <algorithm>

#include "support/body_watch.hpp"

namespace traceur::testing {
namespace {

Input with_jump(Input input) {
  input.jump = true;
  return input;
}

long ticks_in(const Trial& trial, State state) { return std::ranges::count(trial.samples, state, &Sample::state); }

// Two floors with `gap` metres between them, from z = 0.
Mesh banks(double gap) { return box(-6, 0, -8, 0, -3, 3) + box(gap, gap + 8, -8, 0, -3, 3); }
Mesh left_wall() { return box(-3, 16, -8, 8, 0.5, 3.5); }
Mesh hillside(float degrees, double height) {
  return box(-6, 0, -1, 0, -4, 4) + strip({{0, 0}, {height / tan_degrees(degrees), -height}, {25, -height}}, -4, 4);
}
Mesh pool(double depth) { return banks(7) + box(0, 7, -8, -depth - 0.2, -3, 3); }
const VolumeDef water{.type = swim_volume, .centre = {0, -4.2, 3.5}, .size = {6, 8, 7}};

// A level, and the input that plays a mode on it from start to end.
struct Stunt {
  State state;
  Mesh level;
  Input input;
  /// The z at which it jumps, and where it ends.
  double jump_at;
  Point goal;
};
void PrintTo(const Stunt& stunt, std::ostream* out) { *out << name_of(stunt.state); }

class Stunts : public ::testing::TestWithParam<Stunt> {
 protected:
  static void prepare(Trial& trial) {
    if (GetParam().state == State::swim) {
      ASSERT_TRUE(trial.world.add_volume(water));
    }
  }
  static void steer(Trial& trial) {
    const double past_jump = trial.now().position.z - GetParam().jump_at;
    trial.play(past_jump > 0 && past_jump < 0.3 ? with_jump(GetParam().input) : GetParam().input, 0);
  }
  static bool is_there(const Trial& trial) {
    return trial.view().motion.grounded && trial.now().position.z > GetParam().goal.z - 1;
  }
};

INSTANTIATE_TEST_SUITE_P(
    , Stunts,
    ::testing::Values(Stunt{State::wall_run, banks(6.5) + left_wall(), charge(Gait::sprint), -0.5, {0, 0, 11}},
                      Stunt{State::slope_slide, hillside(55, 10), go(Gait::walk), unlimited, {0, -10, 11}},
                      Stunt{State::balance, banks(6) + box(0, 6, -0.2, 0, -0.07, 0.07), go(), unlimited, {0, 0, 8}},
                      Stunt{State::swim, pool(3), charge(), unlimited, {0, 0, 9.5}}),
    [](const auto& run) { return std::string(name_of(run.param.state)); });

TEST_P(Stunts, IsPlayedThroughWithASoundBodyAtAnyTickRate) {
  for (const float rate : {30.0F, 60.0F, 144.0F}) {
    Trial trial(GetParam().level, {.tick_rate = rate});
    prepare(trial);
    const BodyWatch body(trial);
    while (!is_there(trial) && trial.world.tick() < static_cast<std::uint64_t>(12 * rate)) steer(trial);
    EXPECT_NEAR(trial.now().position.y, GetParam().goal.y, 0.01) << rate;
    EXPECT_GT(ticks_in(trial, GetParam().state), 0.8 * rate);
    EXPECT_EQ(trial.events_of(EventKind::mode_start).size(), 1U);
    EXPECT_EQ(trial.events_of(EventKind::mode_end).size(), 1U);
    EXPECT_EQ(trial.fault + body.faults(), "") << rate;
  }
}

TEST_P(Stunts, SurvivesAHitAndARollbackOnAnyTick) {
  Trial trial(GetParam().level, {.tick_rate = 30});
  prepare(trial);
  Trial other(GetParam().level, {.tick_rate = 30});
  while (!is_there(trial) && trial.world.tick() < 400) {
    const std::vector<std::byte> before = trial.world.save();
    const bool is_in_it = trial.now().state == GetParam().state;
    steer(trial);
    if (!is_in_it) continue;
    ASSERT_TRUE(other.world.load(before));
    steer(other);
    ASSERT_EQ(other.world.save(), trial.world.save());

    other.fault.clear();
    other.events.clear();
    ASSERT_TRUE(other.world.damage(other.id, trial.world.tick() % 5 == 0 ? 1000.0F : 1.0F, {.push = {1.5F, 0, -1}}));
    other.play({}, 1);
    ASSERT_EQ(other.fault, "");
    const auto is_own = [](const Event& event) { return event.name.view() == name_of(GetParam().state); };
    ASSERT_LE(std::ranges::count_if(other.events_of(EventKind::mode_end), is_own),
              std::ranges::count_if(other.events_of(EventKind::mode_start), is_own) + 1);
  }
  EXPECT_TRUE(is_there(trial));
}

TEST_P(Stunts, IsUsedByAnAgent) {
  Trial trial(GetParam().level);
  prepare(trial);
  ASSERT_TRUE(trial.world.go_to(trial.id, {GetParam().goal}));
  while (trial.view().goal_status == GoalStatus::moving && trial.world.tick() < 900) trial.tick();
  EXPECT_EQ(trial.view().goal_status, GoalStatus::arrived);
  EXPECT_GT(ticks_in(trial, GetParam().state), 30);
}

TEST_P(Stunts, CanBeLocked) {
  Trial trial(GetParam().level);
  prepare(trial);
  ASSERT_TRUE(trial.world.lock(trial.id, name_of(GetParam().state)));
  while (trial.world.tick() < 200) steer(trial);
  EXPECT_EQ(ticks_in(trial, GetParam().state), 0);
}

TEST(WallRun, KicksAcrossToTheOppositeWallButNotBackToItsOwn) {
  for (const bool has_opposite : {true, false}) {
    Trial trial(banks(30) + left_wall() + (has_opposite ? box(-3, 16, -8, 8, -3, -1.9) : Mesh{}));
    trial.play(charge(Gait::sprint), 0.6F);
    trial.play(with_jump(charge(Gait::sprint)), 0);
    ASSERT_TRUE(trial.play_until(State::wall_run, charge(Gait::sprint), 1));
    trial.play(charge(Gait::sprint), 0.5F);
    trial.play(with_jump(charge(Gait::sprint, has_opposite ? 0 : 60)), 1.2F);
    EXPECT_EQ(trial.events_of(EventKind::mode_start).size(), has_opposite ? 2U : 1U);
  }
}

TEST(WallRun, FollowsACurvedWallWithItsFeetOnIt) {
  Mesh level = box(-6, 20, -9, -8) + box(-6, 0, -1, 0, -1, 1);
  const auto on_arc = [](int degrees, double height) {
    return Point(-14.5 + 15 * cos_degrees(static_cast<float>(degrees)), height,
                 15 * sin_degrees(static_cast<float>(degrees)));
  };
  for (int at = -5; at < 60; at += 5)
    level = level + sheet(on_arc(at, -5), on_arc(at, 6), on_arc(at + 5, 6), on_arc(at + 5, -5));
  Trial trial(level);
  const BodyWatch body(trial);
  trial.play(charge(Gait::sprint), 0.6F);
  trial.play(with_jump(charge(Gait::sprint)), 0);
  ASSERT_TRUE(trial.play_until(State::wall_run, charge(Gait::sprint), 1));
  trial.events.clear();
  const Sample late = trial.play(charge(Gait::sprint), 1.2F);
  EXPECT_EQ(late.state, State::wall_run);
  EXPECT_LT(late.position.x, -1.5);
  EXPECT_GE(trial.events_of(EventKind::footstep).size(), 4U);
  EXPECT_EQ(trial.fault + body.faults(), "");
}

TEST(WallRun, SaysWhyItDoesNotBegin) {
  Trial trial(floor_slab() + left_wall(), {.position = {0, 0, 0}});
  trial.play(charge(Gait::walk), 0.5F);
  trial.play(with_jump(charge(Gait::walk)), 0.5F);
  EXPECT_TRUE(trial.reason().starts_with("no wall_run: the speed is 1.50 m/s, and needs 3.50")) << trial.reason();
}

TEST(SlopeSlide, KeepsUnderItsTopSpeedSteersAndJumps) {
  Trial trial(hillside(60, 30), {.position = {0, 0, -0.5}});
  ASSERT_TRUE(trial.play_until(State::slope_slide, go(Gait::walk)));
  const Sample steered = trial.play(go(Gait::run, 90), 1.1F);
  EXPECT_GT(steered.position.x, 1);
  EXPECT_NEAR(glm::length(trial.play({}, 0.3F).velocity), 10, 0.05);
  EXPECT_EQ(trial.play(with_jump({}), 0).state, State::jump);
}

TEST(SlopeSlide, CannotBeClimbedByJumping) {
  Trial trial(floor_slab() + ramp(50));
  for (int tick = 0; tick < 600; ++tick) ASSERT_LT(trial.play(with_jump(go()), 0).position.y, 1.6);
}

TEST(Balance, HoldsTheStickToABeamOrAPipeWithinThirtyDegrees) {
  for (const Mesh& beam : {box(0, 6, -0.2, 0, -0.06, 0.06), moved(pipe(0, -0.12, 0.12), 90)}) {
    for (const float off : {-25.0F, 25.0F, 50.0F}) {
      Trial trial(banks(6) + beam);
      ASSERT_TRUE(trial.play_until(State::balance, go()));
      const Sample later = trial.play(go(Gait::run, off), 2);
      EXPECT_EQ(later.state == State::balance, off < 30) << off;
      EXPECT_TRUE(off > 30 || (later.position.z > 3.5 && std::abs(later.position.x) < 0.03)) << off;
    }
  }
}

TEST(Balance, AShelfAlongAWallIsNoBeam) {
  Trial trial(banks(6) + box(0, 6, -1, 0, -0.05, 0.32) + box(0, 6, -8, 4, 0.32, 2));
  trial.play(go(), 2);
  EXPECT_TRUE(trial.events_of(EventKind::mode_start).empty());
}

TEST(Balance, OneWhoCrouchesOffABeamUnderACeilingStaysOutOfIt) {
  for (const double ceiling : {1.3, 1.5, 1.65, 1.75}) {
    Trial trial(box(-6, 0, -8, 0, -3, 3) + box(0, 2, -0.2, 0, -0.07, 0.07) + box(0, 9, ceiling, 3));
    trial.play({.move = {0, 1}, .crouch = true}, 5.3F);
    EXPECT_EQ(trial.events_of(EventKind::mode_end).size(), 1U);
    EXPECT_EQ(trial.fault, "") << ceiling;
  }
}

TEST(Balance, DropGoesIntoAHang) {
  Trial trial(banks(6) + box(0, 6, -8, 0, -0.1, 0.1));
  trial.play(go(), 2);
  ASSERT_EQ(trial.play({}, 0.5F).state, State::balance);
  EXPECT_EQ(trial.play({.drop = true}, 2).state, State::hang);
  EXPECT_EQ(trial.fault, "");
}

TEST(Swim, BreaksAFallFloatsAndDives) {
  Trial trial(pool(3) + box(-6, 1, 19, 20), {.position = {0, 20, 0.5}});
  ASSERT_TRUE(trial.world.add_volume(water));
  trial.play(go(Gait::walk), 1);
  const double floating = trial.play({}, 6).position.y;
  EXPECT_TRUE(trial.events_of(EventKind::land).empty());
  // The water is up to its chin.
  EXPECT_NEAR(floating, -1.62, 0.03);
  EXPECT_LT(trial.play({.crouch = true}, 2.5F).position.y, -3.1);
  EXPECT_NEAR(trial.play({}, 4).position.y, floating, 0.03);
}

TEST(Swim, ClimbsOutOfAPoolOfAnyDepth) {
  for (const double depth : {1.1, 1.3, 1.45, 1.6, 1.75, 1.9, 2.2}) {
    Trial trial(pool(depth));
    ASSERT_TRUE(trial.world.add_volume(water));
    while (trial.now().position.z < 8 && trial.world.tick() < 600) trial.play(charge(), 0);
    EXPECT_GT(trial.now().position.z, 7.5) << depth << ": " << trial.reason();
  }
}

TEST(Swim, WadesInShallowWaterAndLeavesOtherVolumesAlone) {
  Trial beach(box(-6, 0, -1, 0) + strip({{0, 0}, {6, -2.5}, {12, 0}, {20, 0}}));
  ASSERT_TRUE(beach.world.add_volume({.type = swim_volume, .centre = {0, -2, 6}, .size = {6, 4, 12}}));
  EXPECT_GT(beach.play(go(), 8).position.z, 12);
  EXPECT_EQ(beach.events_of(EventKind::mode_start).size(), 1U);

  Trial own(pool(3));
  VolumeDef games = water;
  games.type = "water";
  ASSERT_TRUE(own.world.add_volume(games));
  EXPECT_NEAR(own.play(go(), 3).position.y, -3.2, 0.01);
}

const PathDef tall_ladder{"ladder", {{0, 0, 0}, {0, 8, 0}}, {0, 1}};

TEST(Ladder, IsCaughtFromTheAirOnlyWithTraverse) {
  for (const bool traverse : {true, false}) {
    Trial trial(floor_slab() + box(0, 30, 0, 8) + box(-9, -2, 0, 4), {.position = {0, 4, -5}});
    ASSERT_TRUE(trial.world.add_path(tall_ladder));
    const BodyWatch body(trial);
    trial.play(go(), 0.8F);
    EXPECT_NEAR(trial.play(with_jump(traverse ? charge() : go()), 4).position.y, traverse ? 8 : 0, traverse ? 0.01 : 8);
    EXPECT_EQ(trial.events_of(EventKind::land).empty(), traverse);
    EXPECT_EQ(trial.fault + (traverse ? body.faults() : ""), "");
  }
}

TEST(Ladder, IsJoinedFromALandingPartOfTheWayUp) {
  Trial trial(floor_slab() + box(0, 30, 0, 8) + box(-9, -0.75, 3.8, 4), {.position = {0, 4, -3}});
  ASSERT_TRUE(trial.world.add_path(tall_ladder));
  EXPECT_NEAR(trial.play(go(Gait::walk), 6).position.y, 8, 0.01);
}

TEST(Ladder, IsClimbedOnRungsThatStandOffTheWall) {
  Mesh level = floor_slab() + box(0, 30, 0, 8);
  for (const Point rung : rungs_of(tall_ladder)) level = level + box(-0.25, -0.22, rung.y - 0.03, rung.y, -0.25, 0.25);
  Trial trial(level);
  ASSERT_TRUE(trial.world.add_path(tall_ladder));
  ASSERT_TRUE(trial.play_until(State::ladder, go()));
  EXPECT_NEAR(trial.play(go(), 2).position.z, -0.65, 0.01);
  EXPECT_NEAR(trial.play(go(), 5).position.y, 8, 0.01);
  EXPECT_EQ(trial.fault, "");
}

TEST(Ladder, SaysWhyItCannotBeEntered) {
  Trial trial(floor_slab() + box(0, 3, 0, 8) + box(-0.62, 0, 0, 0.7));
  ASSERT_TRUE(trial.world.add_path(tall_ladder));
  trial.play(go(), 2);
  EXPECT_TRUE(trial.reason().starts_with("no path: the path is clear for")) << trial.reason();
}

TEST(Ladder, RidesOnABodyThatMovesAndTurns) {
  Trial trial(box(-9, 9, -9, -8), {.position = {0, 0.1, -2}});
  const BodyId ship =
      *trial.scene.add_body(box(-4, 0, -1, 0, -2, 2) + box(0, 9, -1, 4, -2, 2), {.placement = BodyPlacement{}});
  const PathDef ladder{"ladder", {{0, 0, 0}, {0, 4, 0}}, {0, 1}, 0.3F, ship};
  ASSERT_TRUE(trial.world.add_path(ladder));
  ASSERT_TRUE(trial.world.teleport(trial.id, {0, 0, -2}));
  ASSERT_TRUE(trial.world.set_posing(trial.id, Posing{}));
  BodyPlacement place;
  for (int tick = 1; tick <= 270; ++tick) {
    const float yaw = 0.2F * static_cast<float>(tick);
    place = {Point(0.03, 0.005, 0) * double(tick), rotation_about(world_up, yaw)};
    ASSERT_TRUE(trial.scene.move_body(ship, place));
    if (tick == 120) {
      ASSERT_TRUE(trial.world.load(trial.world.save()));
    }
    trial.play(go(Gait::run, yaw), 0);
  }
  const Vec3 aboard = glm::conjugate(place.rotation) * Vec3(trial.now().position - place.position);
  EXPECT_NEAR(aboard.y, 4, 0.02);
  EXPECT_NEAR(aboard.x, 0, 0.1);
  EXPECT_EQ(trial.events_of(EventKind::edge_end).size(), 1U);
  EXPECT_EQ(trial.world.add_path({"ladder", ladder.points, {0, 1}, 0.3F, {7, 1}}).error().message,
            "body is not a movable body of the scene");
}

}  // namespace
}  // namespace traceur::testing
