#include <gtest/gtest.h>

#include <algorithm>

#include "support/trial.hpp"

namespace traceur::testing {
namespace {

double speed_between(const Sample& before, const Sample& after, float tick_rate) {
  return glm::length(flat(Vec3(after.position - before.position))) * tick_rate;
}

// How far it moved over the last `ticks`, there and back alike.
double recent_travel(const Trial& trial, std::size_t ticks) {
  double travel = 0;
  for (std::size_t i = trial.samples.size() - ticks; i < trial.samples.size(); ++i) {
    travel += glm::distance(trial.samples[i].position, trial.samples[i - 1].position);
  }
  return travel;
}

bool stayed_on_the_ground(const Trial& trial) {
  return std::none_of(trial.samples.begin(), trial.samples.end(),
                      [](const Sample& s) { return s.state == State::fall; });
}

double peak_of(const Trial& trial) {
  return std::max_element(trial.samples.begin(), trial.samples.end(),
                          [](auto& a, auto& b) { return a.position.y < b.position.y; })
      ->position.y;
}

Input with_jump(Input input = {}) {
  input.jump = true;
  return input;
}

// Every test runs square to the axes at the origin, and askew 7 km away, at low and high tick rates.
class Controller : public ::testing::TestWithParam<TrialDef> {
 protected:
  Trial& start(const Mesh& level, Point position = {0, 0, -3}, float yaw = 0) {
    TearDown();
    TrialDef def = GetParam();
    def.position = position;
    def.yaw = yaw;
    return trial_.emplace(level, def);
  }
  void TearDown() override {
    if (trial_) {
      EXPECT_EQ(trial_->fault, "");
    }
  }
  static float rate() { return GetParam().tick_rate; }

 private:
  std::optional<Trial> trial_;
};

INSTANTIATE_TEST_SUITE_P(, Controller,
                         ::testing::Values(TrialDef{},
                                           TrialDef{.tick_rate = 20, .turn = 37, .shift = {5000.3, 12.7, -4999.1}},
                                           TrialDef{.tick_rate = 240, .turn = 201, .shift = {7.9, -3.3, 8.2}}),
                         [](const auto& run) { return std::to_string(static_cast<int>(run.param.tick_rate)) + "Hz"; });

TEST_P(Controller, ReachesEachGaitsSpeedAndStops) {
  Trial& trial = start(floor_slab());
  EXPECT_NEAR(trial.play(go(Gait::walk), 0.5F).velocity.z, 1.5, 1e-3);
  EXPECT_NEAR(trial.play(go(Gait::run), 0.5F).velocity.z, 4, 1e-3);
  EXPECT_NEAR(trial.play(go(Gait::sprint), 0.5F).velocity.z, 6, 1e-3);
  EXPECT_NEAR(trial.play({.move = {0, 0.5F}}, 0.5F).velocity.z, 2, 1e-3);
  const Sample crouched = trial.play({.move = {0, 9}, .crouch = true}, 0.5F);
  EXPECT_NEAR(crouched.velocity.z, 1.2, 1e-3);
  EXPECT_EQ(crouched.state, State::crouch);
  EXPECT_EQ(trial.play({}, 0.3F).state, State::idle);
}

TEST_P(Controller, FacesTheWayItMovesOrAWayOfItsOwn) {
  Trial& trial = start(floor_slab());
  EXPECT_LT(trial.play(go(Gait::run, 170), 0.1F).yaw, 80);
  EXPECT_NEAR(trial.play(go(Gait::run, 170), 0.4F).yaw, 170, 0.01);
  const Sample strafing = trial.play({.move = {0, 1}, .face = {-1, 0}}, 1);
  EXPECT_NEAR(strafing.yaw, -90, 0.01);
  EXPECT_NEAR(strafing.velocity.z, 4, 1e-3);
}

TEST_P(Controller, JumpsOneMetre) {
  Trial& trial = start(floor_slab());
  EXPECT_EQ(trial.play(with_jump(), 0).state, State::jump);
  EXPECT_EQ(trial.play({}, 1).state, State::idle);
  EXPECT_NEAR(peak_of(trial), 1, 0.006);
  ASSERT_EQ(trial.events_of(EventKind::land).size(), 1U);
  EXPECT_NEAR(trial.events_of(EventKind::land)[0].amount, 1, 0.006);
}

TEST_P(Controller, JumpsLateOffAnEdgeButNotTooLate) {
  for (const auto& [delay, jumps] : {std::pair{0.05F, 1U}, {0.2F, 0U}}) {
    Trial& trial = start(floor_slab(-far, 0));
    ASSERT_TRUE(trial.play_until(State::fall, go()));
    trial.play(go(), delay);
    trial.play(with_jump(go()), 0.1F);
    trial.play(with_jump(go()), 0.1F);
    EXPECT_EQ(trial.events_of(EventKind::jump).size(), jumps);
  }
}

TEST_P(Controller, KeepsAnEarlyJumpForTheLandingButNotATooEarlyOne) {
  for (const auto& [delay, jumps] : {std::pair{0.65F, 2U}, {0.4F, 1U}}) {
    Trial& trial = start(floor_slab());
    trial.play(with_jump(), delay);
    trial.play(with_jump(), 1);
    EXPECT_EQ(trial.events_of(EventKind::jump).size(), jumps);
  }
}

TEST_P(Controller, TakesStepsUpToItsLimitAtAnySpeed) {
  for (const Input& input : {Input{.move = {0, 0.1F}}, go(Gait::walk, 60), go(Gait::sprint)}) {
    for (const double height : {0.05, 0.2, 0.35, 0.37}) {
      Trial& trial = start(floor_slab() + box(0, far, 0, height), {0, 0, -0.4});
      EXPECT_NEAR(trial.play(input, 2).position.y, height <= 0.35 ? height : 0, 1e-3) << height;
      EXPECT_TRUE(stayed_on_the_ground(trial));
    }
  }
}

TEST_P(Controller, StepsOverSheetsPipesAndSlopingKerbs) {
  for (const Mesh& low :
       {strip({{0, 0}, {0, 0.3}}), pipe(0, 0.15, 0.15), strip({{0, 0}, {0.2, 0.3}, {1, 0.3}, {1, 0}})}) {
    EXPECT_GT(start(floor_slab() + low, {0, 0, -1}).play(go(Gait::walk), 2).position.z, 1.8);
  }
}

TEST_P(Controller, StepsUpUnderALowLintel) {
  EXPECT_GT(start(floor_slab() + box(0, far, 0, 0.15) + box(0, far, 2, 3), {0, 0, -1}).play(go(), 1).position.z, 2);
}

TEST_P(Controller, KeepsItsSpeedAndTheGroundUpAndDownStairs) {
  for (const auto& [rise, tread] : {std::pair{0.12, 0.4}, {0.2, 0.22}, {0.33, 0.35}}) {
    for (const float yaw : {0.0F, 35.0F, 180.0F}) {
      Trial& trial = start(floor_slab() + stairs(8, rise, tread),
                           yaw == 180 ? Point(0, 8 * rise, 8 * tread + 1) : Point(0, 0, -1));
      trial.play(go(Gait::sprint, yaw), 1.3F);
      EXPECT_TRUE(stayed_on_the_ground(trial)) << rise << " " << yaw;
      EXPECT_NEAR(trial.now().position.y, yaw == 180 ? 0 : 8 * rise, 1e-3);
      for (auto i = static_cast<std::size_t>(0.45F * rate()); i < trial.samples.size(); ++i) {
        ASSERT_NEAR(speed_between(trial.samples[i - 1], trial.samples[i], rate()), 6, 0.05)
            << rise << " " << yaw << " " << i;
      }
    }
  }
}

TEST_P(Controller, DoesNotStickOnStairsBesideAWall) {
  Trial& trial = start(floor_slab() + stairs(10, 0.2, 0.28) + box(-far, far, 0, 6, 0.31, 1), {0, 0, -1});
  const Sample end = trial.play(go(Gait::run, 30), 2);
  EXPECT_NEAR(end.position.y, 2, 1e-3);
  EXPECT_GT(end.position.z, 5.3);
}

TEST_P(Controller, ClimbsSlopesUpToItsLimit) {
  EXPECT_GT(start(floor_slab() + ramp(45), {0, 0, -1}).play(go(), 2).position.y, 4);
  TrialDef def = GetParam();
  def.position = {0, 0, -1};
  def.tuning.slope_slide.enabled = false;
  for (const double degrees : {47, 60, 85}) {
    Trial trial(floor_slab() + ramp(degrees), def);
    trial.play(go(Gait::sprint), 1.5F);
    EXPECT_LT(peak_of(trial), 0.01) << degrees;
    for (int jump = 0; jump < 10; ++jump) trial.play(with_jump(go(Gait::sprint)), 0.2F);
    EXPECT_LT(peak_of(trial), 1.05) << degrees;
  }
}

TEST_P(Controller, CannotHoldItselfOnASteepSlopeBySteering) {
  TrialDef def = GetParam();
  def.tuning.controller.air_acceleration = 200;
  for (const double degrees : {50, 75}) {
    for (const float yaw : {0.0F, 30.0F}) {
      Trial trial(floor_slab() + ramp(degrees) + box(-far, far, 0, 9, 0.31, 1), def);
      trial.play(go(Gait::sprint, yaw), 1);
      trial.play(with_jump(go(Gait::sprint, yaw)), 0);
      EXPECT_NEAR(trial.play(go(Gait::sprint, yaw), 2).position.y, 0, 0.01) << degrees << " " << yaw;
      EXPECT_EQ(trial.fault, "");
    }
  }
}

TEST_P(Controller, KeepsTheGroundDownASlope) {
  Trial& trial = start(floor_slab() + ramp(44), {0, 9, 8});
  EXPECT_NEAR(trial.play(go(Gait::sprint, 180), 3).position.y, 0, 1e-3);
  EXPECT_TRUE(stayed_on_the_ground(trial));
}

TEST_P(Controller, DoesNotCreepDownASlopeAtRest) {
  Trial& trial = start(ramp(44), {0, 5, 4});
  const Point position = trial.now().position;
  EXPECT_EQ(trial.play({}, 2).position, position);
  trial.play(with_jump(), 1.5F);
  EXPECT_NEAR(trial.now().position.z, 4, 1e-3);
}

TEST_P(Controller, DoesNotShakeInAWedge) {
  const Mesh wall = strip({{0, 0}, {0, 3}});
  for (const float yaw : {0.0F, 9.0F}) {
    Trial& trial = start(floor_slab() + moved(wall, 75) + moved(wall, -75));
    EXPECT_EQ(trial.play(go(Gait::sprint, yaw), 2).state, State::idle);
    EXPECT_LT(recent_travel(trial, 10), 1e-4);
    EXPECT_LT(trial.play(go(Gait::run, 180), 1).position.z, -4);
  }
}

TEST_P(Controller, DropsAtOnceAfterAHeadBump) {
  Trial& trial = start(floor_slab() + box(-far, far, 2.1, 3));
  trial.play(with_jump(), 0.35F);
  EXPECT_EQ(trial.now().state, State::idle);
  EXPECT_NEAR(peak_of(trial), 0.28, 0.03);
}

TEST_P(Controller, LosesNeitherSpeedNorHeightOnSeams) {
  Mesh tiles;
  for (int z = -4; z < 12; ++z) {
    for (const double x : {-1.0, 0.0}) tiles.add_box({{x, -0.2, z}, {x + 1, 0, z + 1}});
    tiles.add_box({{0.3, 0, z}, {1, 3, z + 1}});
  }
  Trial& trial = start(tiles, {-0.01, 0, -3.5});
  trial.play(go(Gait::run, 20), 3.5F);
  for (auto i = static_cast<std::size_t>(rate()); i < trial.samples.size(); ++i) {
    ASSERT_NEAR(speed_between(trial.samples[i - 1], trial.samples[i], rate()), 4 * cos_degrees(20), 0.01) << i;
    ASSERT_NEAR(trial.samples[i].position.y, 0, 1e-4);
  }
}

TEST_P(Controller, GainsNoSpeedAlongALeaningWall) {
  for (const double lean : {-2.0, -0.5, 0.5, 2.0}) {
    Trial& trial = start(floor_slab() + strip({{0, 0}, {lean, 3}}), {0, 0, -2});
    trial.play(go(Gait::run, 60), 3);
    for (std::size_t i = 1; i < trial.samples.size(); ++i) {
      ASSERT_LE(speed_between(trial.samples[i - 1], trial.samples[i], rate()), 4.005) << lean;
    }
    EXPECT_NEAR(trial.now().velocity.x, 4 * sin_degrees(60), 0.02) << lean;
    EXPECT_LT(peak_of(trial), 0.005);
  }
}

TEST_P(Controller, MakesNoNanFromATinySpeed) {
  Trial& trial = start(floor_slab());
  const Point position = trial.now().position;
  ASSERT_TRUE(trial.world.set_velocity(trial.id, {1e-20F, 0, 1e-20F}));
  const Sample end = trial.play({.move = {1e-20F, 0}, .face = {0, 1e-30F}, .traverse = true}, 0.2F);
  EXPECT_EQ(end.position, position);
  EXPECT_NEAR(end.yaw, 0, 1e-4);
  ASSERT_TRUE(trial.world.launch(trial.id, {1e-20F, 1e-20F, 0}));
  EXPECT_EQ(trial.play({}, 0.2F).state, State::idle);
}

TEST_P(Controller, StandsUpOnlyWhereThereIsRoom) {
  Trial& trial = start(floor_slab() + box(0, 2, 1.3, 3), {0, 0, -1});
  trial.play({.move = {0, 1}, .crouch = true}, 1.5F);
  EXPECT_EQ(trial.play(with_jump(), 0.5F).state, State::crouch);
  EXPECT_TRUE(trial.events_of(EventKind::jump).empty());
  EXPECT_EQ(trial.play(go(), 2).state, State::move);
}

TEST_P(Controller, StandsWalksAndJumpsBetweenTwoSteepSlopes) {
  Trial& trial = start(strip({{-3, 5}, {0, 0}, {2, 5}}));
  ASSERT_TRUE(trial.world.teleport(trial.id, GetParam().shift + Point(0.3, 4, 0.3)));
  EXPECT_EQ(trial.play({}, 2.5F).state, State::idle);
  EXPECT_LT(recent_travel(trial, 5), 1e-6);
  trial.samples.clear();
  const double x = trial.now().position.x;
  EXPECT_GT(trial.play(go(Gait::run, 80), 1).position.x, x + 3);
  EXPECT_TRUE(stayed_on_the_ground(trial));
  EXPECT_EQ(trial.play(with_jump(), 0).state, State::jump);
}

TEST_P(Controller, WalksJumpsAndLandsInASlotThatItOnlyJustFits) {
  for (const double half : {0.3012, 0.3015, 0.3017, 0.3018, 0.3019, 0.3021}) {
    Trial& trial = start(floor_slab() + box(-9, 9, 0, 4, -1, -half) + box(-9, 9, 0, 4, half, 1), {0, 0, -8});
    ASSERT_NEAR(trial.now().position.x, 0, 0.002) << half;
    EXPECT_GT(trial.play(go(Gait::run, 10), 1).position.z, -5) << half;
    trial.play(with_jump(go(Gait::run, -10)), 1.2F);
    EXPECT_NEAR(peak_of(trial), 1, 0.05) << half;
    EXPECT_EQ(trial.now().state, State::move) << half;
    EXPECT_NEAR(trial.now().position.y, 0, 0.001) << half;
    EXPECT_GT(trial.now().position.z, -1) << half;
  }
}

TEST_P(Controller, FallsOffAnEdgeThatIsNoStep) {
  Trial& trial = start(floor_slab() + box(-far, 0, 0, 1), {0, 1, -0.1});
  trial.play({.move = {0, 0.1F}}, 0.95F);
  EXPECT_NEAR(trial.play({}, 1.5F).position.y, 0, 1e-3);
}

TEST_P(Controller, IsStoppedByAThinSheetAtAnySpeed) {
  Trial& trial = start(floor_slab() + strip({{0, 0}, {0, 30}}));
  ASSERT_TRUE(trial.world.launch(trial.id, from_frame(direction_of_yaw(GetParam().turn), {0, 2, 400})));
  EXPECT_NEAR(trial.play({}, 1).position.z, -0.302, 0.005);
}

TEST_P(Controller, IgnoresTrianglesWithoutArea) {
  Mesh level = floor_slab();
  level.add_triangle({-5, 1, 0}, {5, 1, 0}, {5, 1, 0});
  level.add_triangle({0, 1, 1}, {0, 1, 1}, {0, 1, 1});
  EXPECT_GT(start(level).play(go(), 2).position.z, 4);
}

TEST_P(Controller, IsPlacedOutOfAWallOnItsNearerSide) {
  EXPECT_NEAR(start(floor_slab() + box(0, 0.2, 0, 3), {0, 0, 0.03}).now().position.z, -0.302, 0.01);
  EXPECT_NEAR(start(floor_slab() + box(0, 1.5, 0, 4), {0, 0, 0.9}).now().position.z, 1.802, 0.01);
  EXPECT_NEAR(start(floor_slab() + box(0, 1.5, 0, 4), {0, 0, 0.1}).now().position.z, -0.302, 0.01);
  EXPECT_NEAR(start(floor_slab() + box(-far, far, 0, 0.5), {0, 0, 0}).now().position.y, 0.5, 1e-3);
  EXPECT_NEAR(start(floor_slab(), {0, 30, 0}).now().position.y, 0, 1e-3);
}

TEST(BodyPlacement, IsRefusedWithAReasonWhereThereIsNoRoom) {
  Mesh shelves;
  for (int shelf = -8; shelf < 8; ++shelf) shelves = std::move(shelves) + strip({{-far, shelf}, {far, shelf}});
  MeshScene scene;
  ASSERT_TRUE(scene.add_body(shelves));
  EXPECT_EQ(World::create(scene)->spawn({}).error().message,
            "the place (0.00, 0.00, 0.00) is inside the level, and there is no room within 2.70 m of it for a body "
            "1.80 m tall and 0.60 m wide");
}

}  // namespace
}  // namespace traceur::testing
