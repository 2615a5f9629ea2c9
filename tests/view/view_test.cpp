#include <gtest/gtest.h>

#include "support/trial.hpp"
#include "traceur/view/follow_camera.hpp"
#include "traceur/view/tick_clock.hpp"

namespace traceur::testing {
namespace {

/// A game's loop: a character, and a camera on it.
struct Game {
  explicit Game(const Mesh& level, const TrialDef& def = {}) : trial(level, def) { frame({}, 0); }

  Viewpoint frame(const Input& input, float seconds = 1.0F / 60) {
    if (seconds == 0) shown.take(trial.world, trial.id);
    for (int due = clock.advance(seconds); due > 0; --due) {
      trial.play(input, trial.world.tick_seconds());
      if (shown.take(trial.world, trial.id)) camera.cut();
    }
    return view = camera.update(trial.scene, shown.at(clock.blend()), seconds);
  }

  Trial trial;
  TickClock clock{1.0F / 60};
  Interpolator shown;
  FollowCamera camera;
  Viewpoint view;
};

TrialDef holding_the_camera() {
  MoveTable table = default_move_table();
  for (MoveRow& row : table.rows) row.hold_camera = true;
  return {.tuning = {.moves = std::make_shared<const MoveTable>(table)}};
}

TEST(TickClock, KeepsTimeAtAnyFrameRateAndDropsAStall) {
  for (const int rate : {13, 60, 144, 1000}) {
    TickClock clock(1.0 / 60);
    int ticks = 0;
    for (int frame = 0; frame < 10 * rate; ++frame) ticks += clock.advance(1.0 / rate);
    EXPECT_NEAR(static_cast<float>(ticks) + clock.blend(), 600, 1e-3);
  }
  TickClock clock(1.0 / 64);
  EXPECT_EQ(clock.advance(3600), 16);
  EXPECT_EQ(clock.advance(-1) + clock.advance(NAN), 0);
  EXPECT_EQ(clock.blend(), 0);
}

TEST(Interpolation, ARunIsEvenAtAnyFrameRate) {
  for (const float rate : {47.0F, 144.0F}) {
    Game game(floor_slab());
    ASSERT_TRUE(game.trial.world.set_posing(game.trial.id, Posing{}));
    for (int frame = 0; frame < 100; ++frame) game.frame(go(), 1 / rate);
    for (int frame = 0; frame < 50; ++frame) {
      const double before = game.shown.at(game.clock.blend()).pose->origin.z;
      game.frame(go(), 1 / rate);
      EXPECT_NEAR((game.shown.at(game.clock.blend()).pose->origin.z - before) * rate, 4, 0.01);
    }
  }
}

TEST(Interpolation, TurnsTheShortWayAndNeverCrossesATeleport) {
  EXPECT_NEAR(interpolate(Appearance{.yaw = 170}, Appearance{.yaw = -170}, 0.25F).yaw, 175, 1e-3);
  Pose turned;
  turned.joints[Bone::head].rotation = -glm::angleAxis(1.0F, world_up);
  EXPECT_NEAR(glm::angle(interpolate(Pose{}, turned, 0.5F).joints[Bone::head].rotation), 0.5, 1e-4);

  Game game(floor_slab());
  ASSERT_TRUE(game.trial.world.teleport(game.trial.id, {20, 0, 0}));
  game.frame({});
  EXPECT_NEAR(game.shown.at(0).position.x, 20, 1e-3);
  EXPECT_NEAR(game.view.target.x, 20, 1e-3);
}

TEST(FollowCamera, OrbitsZoomsAndSteersByThePicture) {
  Game game(floor_slab());
  EXPECT_EQ(game.camera.to_world({1, 0}), Vec2(-1, 0));
  game.camera.orbit(90, 1000);
  game.camera.zoom(1000);
  const Viewpoint view = game.frame({});
  const CameraSettings limits;
  EXPECT_NEAR(view.eye.y - view.target.y, limits.max_distance * sin_degrees(limits.max_pitch), 1e-3);
  EXPECT_LT(view.eye.x, view.target.x);
  EXPECT_NEAR(game.camera.to_world({0, 1}).x, 1, 1e-6);
}

TEST(FollowCamera, NeverEntersTheLevel) {
  Random random;
  // Thick enough to hold the whole camera.
  const Box block{{2, -1, -2}, {8, 6, 4}};
  for (int round = 0; round < 6; ++round) {
    Mesh level = clutter(random, 25) + floor_slab();
    level.add_box(block);
    TrialDef def = round % 2 == 0 ? holding_the_camera() : TrialDef{};
    def.position = {0, 8, 0};
    Game game(level, def);
    Input input;
    float spin = 0;
    for (int frame = 0; frame < 500; ++frame) {
      if (frame % 30 == 0) {
        input = charge(Gait::run, random.between(-180, 180));
        spin = random.between(-9, 9);
      }
      game.camera.orbit(spin, random.between(-6, 6));
      const Point eye = game.frame(input, random.between(0.004F, 0.04F)).eye;
      ASSERT_GT(reference_distance(level, eye, eye, 1), 0.1) << round << " " << frame;
      ASSERT_NE(glm::clamp(eye, block.low, block.high), eye) << round << " " << frame;
    }
  }
}

TEST(FollowCamera, ComesInFrontOfAWallAndBacksOutGently) {
  Game game(floor_slab() + box(-5.2, -5, 0, 9));
  EXPECT_GT(game.view.eye.z, -5);
  game.camera.orbit(180, 0);
  game.frame({});
  EXPECT_LT(glm::distance(game.view.eye, game.view.target), 2.2);
  for (int frame = 0; frame < 180; ++frame) game.frame({});
  EXPECT_NEAR(glm::distance(game.view.eye, game.view.target), CameraSettings{}.distance, 0.01);

  game.camera.orbit(180, 0);
  for (int frame = 0; frame < 30; ++frame) game.frame({});
  EXPECT_GT(game.view.eye.z, -5);
}

TEST(FollowCamera, DoesNotJumpInForAWallVault) {
  Game game(floor_slab() + box(0, 0.3, 0, 1.7));
  for (int frame = 0; frame < 200; ++frame) {
    game.frame(charge());
    ASSERT_GT(glm::distance(game.view.eye, game.view.target), 4) << frame;
  }
  EXPECT_EQ(game.trial.moves(), "wall_vault");
}

TEST(FollowCamera, RisesEvenlyOnStairs) {
  for (const Gait gait : {Gait::walk, Gait::run}) {
    Game game(floor_slab() + stairs(40, 0.18, 0.3));
    while (game.trial.now().position.z < 4) game.frame(go(gait));
    double slowest = INFINITY;
    double fastest = 0;
    for (int frame = 0; frame < 90; ++frame) {
      const double before = game.view.eye.y;
      const double speed = (game.frame(go(gait)).eye.y - before) * 60;
      slowest = std::min(slowest, speed);
      fastest = std::max(fastest, speed);
    }
    EXPECT_GT(slowest, 0.85 * fastest);
  }
}

TEST(FollowCamera, HoldsForAMoveAndLetsGoHoweverItEnds) {
  enum Ending : std::uint8_t { finished, cancelled, teleported, killed };
  for (const Ending ending : {finished, cancelled, teleported, killed}) {
    Game game(floor_slab() + box(0, 0.8, 0, 1), holding_the_camera());
    World& world = game.trial.world;
    for (int frame = 0; frame < 100 && !game.camera.holding(); ++frame) game.frame(charge());
    const Point held = game.view.eye;
    for (int frame = 0; frame < 20; ++frame) ASSERT_EQ(game.frame(charge()).eye, held);

    ASSERT_TRUE(ending == cancelled    ? world.cancel_move(game.trial.id)
                : ending == teleported ? world.teleport(game.trial.id, {9, 0, 9})
                : ending == killed     ? world.damage(game.trial.id, 1000)
                                       : Result<>());
    for (int frame = 0; frame < 200; ++frame) {
      const Point before = game.view.eye;
      const double moved = glm::distance(game.frame({}).eye, before);
      ASSERT_TRUE(ending == teleported || moved < 0.2) << moved;
    }
    EXPECT_FALSE(game.camera.holding());
    EXPECT_NEAR(glm::distance(game.view.eye, game.view.target), CameraSettings{}.distance, 0.05);
  }
}

TEST(FollowCamera, LooksPastAShoulderAndGivesWayToAWall) {
  Game game(floor_slab() + box(-far, far, 0, 5, 0.5, 2), {.position = {0, 0, 0}});
  game.camera.configure({.shoulder = 0.8F});
  EXPECT_GT(game.frame({}).eye.x, -0.2);
  for (int frame = 0; frame < 60; ++frame) game.frame({});
  EXPECT_NEAR(game.view.eye.x, -0.8, 0.01);
  game.camera.configure({.shoulder = -0.8F});
  for (int frame = 0; frame < 60; ++frame) game.frame({});
  EXPECT_NEAR(game.view.eye.x, 0.3, 0.01);
  EXPECT_NEAR(glm::distance(game.view.eye, game.view.target), CameraSettings{}.distance, 0.01);
}

TEST(FollowCamera, NoViewEntersAWallInAVaultOrASlide) {
  const Mesh level =
      floor_slab() + box(0, 1, 0, 1) + box(8, 9, 0.9, 4) + box(-far, far, 0, 5, -2, -0.35) + box(16, 17, 0, 9);
  for (const CameraSettings& settings : {CameraSettings{.shoulder = 0.8F}, CameraSettings{.first_person = true}}) {
    Game game(level);
    game.camera.configure(settings);
    for (int frame = 0; frame < 420; ++frame) {
      game.camera.orbit(1.5F, frame % 200 < 100 ? -2 : 2);
      const Point eye = game.frame({.move = {0, 1}, .gait = Gait::sprint, .traverse = true}).eye;
      ASSERT_GT(reference_distance(level, eye, eye), 0.15) << frame;
    }
    EXPECT_GT(game.shown.at(1).position.z, 15);
  }
}

TEST(FollowCamera, AFirstPersonEyeIsInTheHeadAndLooksStraightUp) {
  Game game(floor_slab(), holding_the_camera());
  game.camera.configure({.first_person = true});
  for (int frame = 0; frame < 60; ++frame) game.frame(go());
  EXPECT_LT(glm::distance(game.view.eye, game.shown.at(game.clock.blend()).position + Point(0, 1.68, 0)), 0.01);
  game.camera.orbit(0, -200);
  for (int frame = 0; frame < 90; ++frame) game.frame({.crouch = true});
  EXPECT_NEAR(game.view.eye.y, 1.08, 0.01);
  EXPECT_NEAR(game.view.target.y - game.view.eye.y, 1, 0.01);
  game.camera.configure({});
  EXPECT_EQ(game.camera.pitch(), CameraSettings{}.min_pitch);
  EXPECT_TRUE(validate(CameraSettings{}));
  EXPECT_TRUE(validate(CameraSettings{.shoulder = NAN}).error().message.starts_with("shoulder"));
}

TEST(FollowCamera, LetsGoOfAHoldThatNeverEnds) {
  Game game(floor_slab());
  Appearance stuck = game.shown.at(1);
  stuck.hold_camera = true;
  game.camera.update(game.trial.scene, stuck, 1);
  EXPECT_TRUE(game.camera.holding());
  game.camera.update(game.trial.scene, stuck, CameraSettings{}.longest_hold);
  EXPECT_FALSE(game.camera.holding());
}

}  // namespace
}  // namespace traceur::testing
