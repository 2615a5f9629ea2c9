#include <gtest/gtest.h>

#include "support/body_watch.hpp"
#include "support/fairground.hpp"
#include "traceur/pose/mannequin.hpp"

namespace traceur::testing {
namespace {

// Metres from the level of the landmark that is furthest from it.
double highest_part(const Trial& trial) {
  double highest = 0;
  for (const Landmark& mark : landmarks(*trial.view().skeleton, *trial.view().pose))
    highest = std::max(highest, reference_distance(trial.mesh(), mark.place, mark.place));
  return highest;
}

TEST(Ragdoll, ADeathKeepsItsMomentumAndComesToRestOnTheLevel) {
  for (const Mesh& level :
       {floor_slab(), floor_slab() + box(1, 2, 0, 4), floor_slab(-far, 0.6) + box(0, far, -3, -2)}) {
    Trial trial(level, {.position = {0, 0, -6}});
    ASSERT_TRUE(trial.world.set_posing(trial.id, Posing{}));
    while (trial.play(go(Gait::sprint), 0).position.z < 0) ASSERT_LT(trial.samples.size(), 200U);
    ASSERT_TRUE(trial.world.damage(trial.id, 1000));
    EXPECT_GT(trial.tick().velocity.z, 5);
    const Sample rest = trial.play({}, 5);
    // It falls back from a wall.
    EXPECT_GT(rest.position.z, 0.2);
    EXPECT_LT(highest_part(trial), 0.5);
    const Joints lying = trial.view().pose->joints;
    EXPECT_EQ(trial.play({}, 1).position, rest.position);
    EXPECT_EQ(trial.view().pose->joints[Bone::hand_l].position, lying[Bone::hand_l].position);
    EXPECT_EQ(trial.fault, "");
  }
}

TEST(Ragdoll, LiesOnStairsAndNotAboveThem) {
  for (const float yaw : {0.0F, 70.0F, 180.0F, 250.0F}) {
    Trial trial(floor_slab() + stairs(14, 0.18, 0.28), {.position = {0, 1.44, 2.1}, .yaw = yaw});
    ASSERT_TRUE(trial.world.set_posing(trial.id, Posing{}));
    ASSERT_TRUE(trial.world.damage(trial.id, 1000));
    trial.play({}, 5);
    const Point chest = trial.view().pose->origin + Point(trial.view().pose->joints[Bone::chest].position);
    EXPECT_LT(reference_distance(trial.mesh(), chest, chest), 0.21) << yaw;
  }
}

TEST(Ragdoll, OneThatFallsOverABrinkDoesNotLieFoldedInTwo) {
  for (int turn = 0; turn < 36; ++turn) {
    Trial trial(
        floor_slab() + box(-far, 0, 0, 2),
        {.position = {0, 2, -0.05 - 0.05 * (turn % 4)}, .yaw = 10.0F * static_cast<float>(turn), .tick_rate = 120});
    ASSERT_TRUE(trial.world.set_posing(trial.id, Posing{}));
    ASSERT_TRUE(trial.world.damage(trial.id, 1000));
    trial.play({}, 4);
    const Joints& joints = trial.view().pose->joints;
    EXPECT_GT(glm::distance(joints[Bone::shin_l].position, joints[Bone::upper_arm_l].position), 0.6) << turn;
    EXPECT_GT(glm::distance(joints[Bone::shin_r].position, joints[Bone::upper_arm_r].position), 0.6) << turn;
  }
}

TEST(Ragdoll, OneAtRestFallsWhenItsFloorGoes) {
  Trial trial(box(-far, far, -4, -3), {.position = {0, -3, 0}});
  const BodyId floor = trial.scene.add_body(floor_slab()).value();
  ASSERT_TRUE(trial.world.teleport(trial.id, {0, 0, 0}));
  ASSERT_TRUE(trial.world.damage(trial.id, 1000));
  ASSERT_EQ(trial.play({}, 4).velocity, Vec3(0.0F));
  ASSERT_TRUE(trial.scene.remove_body(floor));
  EXPECT_NEAR(trial.play({}, 3).position.y, -3, 0.05);
}

TEST(Ragdoll, StaysBeforeAThinWallThatSweepsItAlong) {
  for (const double speed : {1.0, 4.0, 12.0}) {
    for (const float yaw : {0.0F, 90.0F, 180.0F}) {
      Fairground ground(floor_slab(), {.tick_rate = 30});
      // It comes when the body is at rest.
      const double face = -2 - 3 * speed;
      const BodyId wall = ground.add(box(face - 0.05, face, 0.02, 3), steady({0, 0, speed}, 3 + 5 / speed));
      const CharacterId id = ground.spawn(Point(0.0), yaw);
      must(ground.world.set_posing(id, Posing{}));
      must(ground.world.damage(id, 1000));
      ground.play(10);
      const Pose& pose = *ground.view(id).pose;
      for (const Bone bone : {Bone::pelvis, Bone::head, Bone::foot_l, Bone::foot_r, Bone::hand_l, Bone::hand_r}) {
        EXPECT_GT(ground.on(wall, pose.origin + Point(pose.joints[bone].position)).z, face - 0.02)
            << speed << " m/s, yaw " << yaw;
      }
    }
  }
}

TEST(Ragdoll, OneWhoIsKnockedDownGetsUpWhereItLiesWithNoPop) {
  for (const float push : {-4.0F, 4.0F}) {
    Trial trial(floor_slab());
    const BodyWatch body(trial);
    trial.play({}, 0.2F);
    ASSERT_TRUE(trial.world.knock_down(trial.id, {0, 0, push}));
    ASSERT_EQ(trial.tick().state, State::knocked_down);
    ASSERT_TRUE(trial.play_until(State::get_up, {}));
    const Point lay = trial.now().position;
    EXPECT_GT((lay.z + 3) * push, 2);
    ASSERT_TRUE(trial.play_until(State::idle, {}));
    EXPECT_LT(glm::distance(trial.now().position, lay), 0.1);
    EXPECT_EQ(body.faults().find("pops"), std::string::npos) << body.faults();
    EXPECT_EQ(trial.fault, "");
  }
}

TEST(Ragdoll, FallsAlikeWithAPoseWithoutOneAndAfterALoad) {
  const Mesh level = floor_slab() + stairs(8, 0.18, 0.3);
  const TrialDef def{.position = {0, 1.44, 2.4}, .yaw = 180};
  Trial bare(level, def);
  Trial posed(level, def);
  ASSERT_TRUE(posed.world.set_posing(posed.id, Posing{}));
  for (Trial* trial : {&bare, &posed}) ASSERT_TRUE(trial->world.knock_down(trial->id, {0.5F, 0, -4}));
  for (int tick = 0; tick < 300; ++tick) {
    Trial loaded(level, def);
    ASSERT_TRUE(loaded.world.load(bare.world.save()));
    const Point place = bare.tick().position;
    ASSERT_EQ(posed.tick().position, place) << tick;
    ASSERT_EQ(loaded.tick().position, place) << tick;
  }
  EXPECT_LT(bare.now().position.y, 1);
}

}  // namespace
}  // namespace traceur::testing
