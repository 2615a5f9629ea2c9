// Impulses, wind, gravity, jumps, contacts, surfaces, locks and sleep.
#include <gmock/gmock.h>

#include "support/fairground.hpp"
#include "support/modes.hpp"

namespace traceur::testing {
namespace {

using ::testing::HasSubstr;

Tuning with(float ControllerSettings::*member, float value) {
  Tuning tuning;
  tuning.controller.*member = value;
  return tuning;
}

double highest(const Trial& trial) {
  return std::ranges::max(trial.samples, {}, [](const Sample& sample) { return sample.position.y; }).position.y;
}

TEST(Forces, AnImpulseAddsToTheVelocity) {
  Trial trial(floor_slab());
  trial.play(go(), 1);
  must(trial.world.add_impulse(trial.id, {3, 4, 0}));
  EXPECT_EQ(trial.view().motion.velocity, Vec3(3, 4, 4));
  trial.play({}, 1);
  EXPECT_NEAR(highest(trial), 0.5, 0.01);
  EXPECT_FALSE(trial.world.add_impulse(trial.id, {NAN, 0, 0}));
}

TEST(Forces, AnImpulseEndsAVaultButNotAGamesMode) {
  Trial vaulting(floor_slab() + box(0, 0.6, 0, 1));
  ASSERT_TRUE(vaulting.play_until(State::vault, charge()));
  must(vaulting.world.add_impulse(vaulting.id, {0, 5, 0}));
  EXPECT_EQ(vaulting.view().mode, "walk");

  Trial rolling(floor_slab());
  must(rolling.world.add_mode(ball_mode(nullptr)));
  rolling.play({.crouch = true}, 0.1F);
  must(rolling.world.add_impulse(rolling.id, {0, 5, 0}));
  EXPECT_GT(rolling.play({}, 0.2F).position.y, 0.5);
  EXPECT_EQ(rolling.view().mode, "ball");
}

TEST(Forces, WindCarriesOnTheGroundAndInTheAirUpToAWall) {
  Trial trial(floor_slab() + box(1, 1.01, 0, 5));
  must(trial.world.set_external_velocity(trial.id, {0, 1, 2}));
  EXPECT_NEAR(trial.play({}, 1).position.z, -1, 0.001);
  EXPECT_TRUE(trial.view().motion.grounded);
  EXPECT_NEAR(trial.play({.jump = true}, 0.5F).position.z, 0, 0.001);
  EXPECT_GT(highest(trial), 1.3);
  EXPECT_NEAR(trial.play({}, 2).position.z, 0.7, 0.01);
  EXPECT_EQ(trial.fault, "");
}

TEST(Forces, WithoutGravityItFloatsOnAndLandsByItsSpeed) {
  Trial trial(floor_slab(), {.tuning = with(&ControllerSettings::gravity, 0)});
  EXPECT_NEAR(trial.play({.jump = true}, 2).position.y, 2 * std::sqrt(32.0), 0.01);
  must(trial.world.set_velocity(trial.id, {0, -4, 0}));
  EXPECT_EQ(trial.play({}, 4).state, State::idle);
  EXPECT_EQ(trial.events_of(EventKind::land).size(), 1U);
  EXPECT_TRUE(trial.events_of(EventKind::hard_landing).empty());
  EXPECT_TRUE(trial.world.find_route(trial.id, {0, 0, 0}, {{0, 0, 5}}));
}

TEST(Jumps, OneThatIsCutRisesItsShareAtAnyTickRate) {
  for (const float rate : {30.0F, 60.0F, 240.0F}) {
    Trial trial(floor_slab(), {.tick_rate = rate});
    trial.play({.jump = true, .cut_jump = true}, 1);
    EXPECT_NEAR(highest(trial), 0.4, 0.01) << rate;
  }
}

TEST(Jumps, ALaunchIsNotCut) {
  Trial trial(floor_slab());
  trial.play({.jump = true}, 0.05F);
  const double start = trial.now().position.y;
  must(trial.world.launch(trial.id, {0, 8, 0}));
  trial.play({.cut_jump = true}, 1);
  EXPECT_NEAR(highest(trial) - start, 2, 0.01);
}

TEST(Jumps, AirJumpsAreCountedUntilItLands) {
  Tuning tuning;
  tuning.controller.air_jumps = 2;
  Trial trial(floor_slab(), {.tuning = tuning});
  for (int round = 1; round <= 2; ++round) {
    for (int press = 0; press < 4; ++press) trial.play({.jump = true}, 0.35F);
    trial.play({}, 3);
    EXPECT_EQ(trial.events_of(EventKind::jump).size(), 3U * round);
  }
  EXPECT_NEAR(highest(trial), 3, 0.02);
}

TEST(Contacts, TheViewHasTheWallTheCeilingAndTheSteepSlope) {
  Trial walled(floor_slab() + box(0, 1, 0, 3, -far, far, 7) + box(-5, 0, 2.2, 3));
  walled.play(go(), 1.5F);
  ASSERT_TRUE(walled.view().contacts->wall);
  EXPECT_NEAR(walled.view().contacts->wall->normal.z, -1, 1e-4);
  EXPECT_NEAR(walled.view().contacts->wall->point.z, 0, 0.005);
  EXPECT_EQ(walled.view().contacts->wall->source.surface, 7);
  int bumps = 0;
  walled.watch = [&] {
    bumps += walled.view().contacts->ceiling && walled.view().contacts->ceiling->normal.y < -0.99F ? 1 : 0;
  };
  walled.play({.jump = true}, 1);
  EXPECT_EQ(bumps, 1);
  EXPECT_FALSE(walled.view().contacts->wall);

  Trial sloped(floor_slab() + ramp(60));
  sloped.play(go(), 2);
  ASSERT_TRUE(sloped.view().contacts->slope);
  EXPECT_NEAR(acos_degrees(sloped.view().contacts->slope->normal.y), 60, 0.01);
}

TEST(Surfaces, FrictionLengthensAStopAndSpeedScalesARun) {
  Trial trial(box(-far, far, -1, 0, -far, far, 3), {.position = {0, 0, -30}});
  must(trial.world.set_surfaces(std::array{SurfaceDef{.tag = 3, .friction = 0.1F, .speed = 0.5F}}));
  const Sample running = trial.play(go(), 3);
  EXPECT_NEAR(running.velocity.z, 2, 1e-4);
  EXPECT_NEAR(trial.play({}, 3).position.z - running.position.z, 4 / (2 * 2.2), 0.03);
}

TEST(Surfaces, ABeltCarriesUpASlopeAndAJumpKeepsItsSpeed) {
  Trial trial(floor_slab() + ramp(20), {.position = {0, 3, 1}});
  must(trial.world.set_surfaces(std::array{SurfaceDef{.belt = {0, 0, 2}}}));
  const Point start = trial.now().position;
  EXPECT_NEAR(glm::distance(trial.play({}, 1).position, start), 2, 0.01);
  EXPECT_TRUE(trial.events_of(EventKind::land).empty());
  const double before = trial.now().position.z;
  EXPECT_NEAR(trial.play({.jump = true}, 0.5F).position.z - before, cos_degrees(20), 0.02);
  EXPECT_EQ(trial.fault, "");
}

TEST(Surfaces, OneForABodyComesFirstAndBadOnesChangeNothing) {
  Trial trial(floor_slab());
  const BodyId floor = trial.view().motion.ground.source.body;
  must(trial.world.set_surfaces(std::array{SurfaceDef{.speed = 2}, SurfaceDef{.speed = 0.25F, .body = floor}}));
  EXPECT_THAT(trial.world.set_surfaces(std::array{SurfaceDef{.tag = 9, .friction = -1}}).error().message,
              HasSubstr("tag 9: friction"));
  EXPECT_THAT(trial.world.set_surfaces(std::array<SurfaceDef, 2>{}).error().message, HasSubstr("twice"));
  EXPECT_NEAR(trial.play(go(), 1).velocity.z, 1, 1e-4);
}

TEST(Forces, AMontageWithNoRootMotionPlaysThroughALaunch) {
  Trial trial(floor_slab());
  must(trial.world.play_montage(trial.id, std::make_shared<const Montage>(Montage{"wave", 1})));
  must(trial.world.launch(trial.id, {0, 4, 0}));
  trial.play({}, 0.2F);
  must(trial.world.set_velocity(trial.id, {1, 0, 0}));
  trial.play({}, 1);
  ASSERT_EQ(trial.events_of(EventKind::montage_end).size(), 1U);
  EXPECT_FALSE(trial.events_of(EventKind::montage_end)[0].interrupted);
}

TEST(Locks, OneKindOfMoveIsRefusedAndTheOthersAreNot) {
  Trial trial(floor_slab() + box(0, 0.6, 0, 1) + box(5, 12, 0, 2));
  must(trial.world.lock(trial.id, "climb"));
  trial.play(charge(), 4);
  EXPECT_EQ(trial.moves(), "vault");
  EXPECT_THAT(trial.reason(), HasSubstr("no climb: the game has locked it"));
  must(trial.world.unlock(trial.id, "climb"));
  trial.play(charge(), 1);
  EXPECT_EQ(trial.moves(), "vault climb");
}

TEST(Locks, ALockOnClimbAlsoKeepsItInAHang) {
  Trial trial(floor_slab() + box(0, 5, 0, 2.9), {.position = {0, 0, -0.5}});
  must(trial.world.lock(trial.id, "climb"));
  trial.play({.move = {0, 1}, .traverse = true, .jump = true}, 3);
  EXPECT_EQ(trial.now().state, State::hang);
  EXPECT_THAT(trial.reason(), HasSubstr("no hang_climb: the game has locked it"));
}

TEST(Sleep, ItWakesInTheMiddleOfAVaultOnALevelThatWasUnloaded) {
  const Mesh level = floor_slab() + box(0, 0.6, 0, 1);
  Trial awake(level);
  Trial sleeper(level);
  for (Trial* trial : {&awake, &sleeper}) {
    ASSERT_TRUE(trial->play_until(State::vault, charge()));
    trial->play(charge(), 0.3F);
  }
  const Point place = sleeper.now().position;
  must(sleeper.world.set_asleep(sleeper.id, true));
  must(sleeper.scene.remove_body(sleeper.view().motion.ground.source.body));
  for (int tick = 0; tick < 100; ++tick) sleeper.world.step();
  EXPECT_TRUE(sleeper.view().asleep);
  EXPECT_EQ(sleeper.now().position, place);
  EXPECT_TRUE(sleeper.world.overlap_characters({place, place, 5}).empty());
  must(sleeper.world.load(sleeper.world.save()));

  ASSERT_TRUE(sleeper.scene.add_body(level));
  must(sleeper.world.set_asleep(sleeper.id, false));
  EXPECT_EQ(sleeper.play(charge(), 2).position, awake.play(charge(), 2).position);
}

}  // namespace
}  // namespace traceur::testing
