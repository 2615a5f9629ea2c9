// Feet on the ground, limbs beside walls, and the pose in a World.
#include <gtest/gtest.h>

#include "pose/actor.hpp"
#include "support/trial.hpp"

namespace traceur::testing {
namespace {

class Feet : public ::testing::TestWithParam<float> {};
INSTANTIATE_TEST_SUITE_P(TickRates, Feet, ::testing::Values(20.0F, 60.0F, 240.0F));

Mesh kerb(double height) { return floor_slab() + box(0, far, 0, height); }

TEST_P(Feet, LieOnASlope) {
  for (const float yaw : {0.0F, 70.0F, 180.0F}) {
    Actor actor(ramp(25), {0, 3, 5}, yaw, GetParam());
    actor.play(1);
    for (const Point end : {actor.heel(0), actor.toe(0), actor.heel(1), actor.toe(1)}) {
      EXPECT_NEAR(end.y, end.z * tan_degrees(25), 0.003) << yaw;
    }
    EXPECT_EQ(actor.faults(), "");
  }
}

TEST_P(Feet, StandAstrideAStepWithThePelvisLetDown) {
  Actor actor(kerb(0.25), {0, 0.25, 0.01}, 90, GetParam());
  actor.play(1);
  EXPECT_NEAR(actor.heel(0).y, 0, 0.002);
  EXPECT_NEAR(actor.heel(1).y, 0.25, 0.002);
  EXPECT_NEAR(actor.motion.position.y, 0.25, 0.01);
  EXPECT_NEAR(actor.pose().foot_ik.pelvis_offset.y, -0.25, 0.02);
  EXPECT_NEAR(actor.pose().foot_ik.feet[0].offset.y, -0.25, 0.01);
  EXPECT_NEAR(actor.pose().foot_ik.feet[1].offset.y, 0, 0.01);
}

TEST_P(Feet, DoNotReachDownADrop) {
  Actor actor(kerb(0.7), {0, 0.7, 0.01}, 90, GetParam());
  actor.play(1);
  EXPECT_NEAR(actor.heel(0).y, 0.7, 0.01);
  EXPECT_GT(actor.pose().foot_ik.pelvis_offset.y, -0.03);
  EXPECT_EQ(actor.faults(), "");
}

TEST_P(Feet, TakeStairsEvenlyWhileTheBodyRisesSmoothly) {
  for (const Gait gait : {Gait::walk, Gait::run}) {
    for (const bool up : {true, false}) {
      Actor actor(floor_slab() + stairs(30, 0.17, 0.3), up ? Point(0, 0, -1) : Point(0, 5.1, 10), up ? 0 : 180,
                  GetParam());
      actor.input = go(gait, up ? 0 : 180);
      actor.play(gait == Gait::walk ? 2.0F : 1.1F);
      std::vector<long> treads;
      double height = actor.at(Bone::pelvis).y;
      const double climb = glm::length(actor.motion.velocity) * 0.17 / 0.3 * (up ? 1 : -1);
      actor.play(1.2F, [&] {
        for (const Contact& contact : actor.pose().contacts) {
          if (contact.began) treads.push_back(std::lround(contact.place.y / 0.17));
        }
        const double last = std::exchange(height, actor.at(Bone::pelvis).y);
        EXPECT_NEAR((height - last) / actor.seconds, climb, 1.2 + 0.6 * std::abs(climb));
      });
      ASSERT_GE(treads.size(), 3U);
      for (std::size_t i = 2; i < treads.size(); ++i) {
        EXPECT_LE(std::abs(treads[i] - 2 * treads[i - 1] + treads[i - 2]), gait == Gait::walk ? 0 : 1) << up;
      }
      EXPECT_EQ(actor.faults(), "");
    }
  }
}

TEST_P(Feet, AreReplantedInAFastTurn) {
  Actor actor(floor_slab(), {0, 0, 0}, 0, GetParam());
  const auto twist = [&](Bone foot) {
    const Joints& joints = actor.pose().joints;
    return acos_degrees(glm::dot(joints[Bone::pelvis].rotation * left_axis, joints[foot].rotation * left_axis));
  };
  actor.input.face = {0.1F, -1};
  actor.play(1.5F, [&] { EXPECT_LT(std::max(twist(Bone::foot_l), twist(Bone::foot_r)), 86); });
  EXPECT_LT(std::max(twist(Bone::foot_l), twist(Bone::foot_r)), 30);
  EXPECT_TRUE(actor.planted(0) && actor.planted(1));
  EXPECT_EQ(actor.faults(), "");
}

TEST_P(Feet, StopAtAWallAndKeepOutOfOneThatTheySlideAlong) {
  Actor actor(floor_slab() + box(2, 3, 0, 4), {0, 0, 0}, 0, GetParam());
  actor.input = go();
  actor.play(1.8F);
  actor.play(1, [&] { EXPECT_TRUE(actor.planted(0) && actor.planted(1)); });
  for (const float yaw : {25.0F, 60.0F, -80.0F}) {
    actor.input = go(Gait::sprint, yaw);
    actor.play(1.5F);
  }
  EXPECT_EQ(actor.brushes, 0);
  EXPECT_EQ(actor.faults(), "");
}

TEST_P(Feet, KeepTheArmsOutOfTheEdgeOfALowWall) {
  for (const double height : {0.9, 1.0, 1.1, 1.2}) {
    for (const float yaw : {12.0F, 20.0F, 28.0F}) {
      Actor actor(floor_slab() + box(0, 0.1, 0, height), {0, 0, -0.31}, yaw, GetParam());
      actor.input = go(Gait::sprint, yaw);
      actor.play(3);
      EXPECT_EQ(actor.faults(), "") << height << " " << yaw;
    }
  }
}

TEST_P(Feet, StaySoundInRandomPlayAtAnySize) {
  for (const float size : {0.6F, 1.0F, 1.7F}) {
    Random random(7);
    Actor actor(floor_slab() + stairs(3, 0.15 * size, 0.35 * size), {0, 0, -1}, 0, GetParam(), size);
    for (int change = 0; change < 30; ++change) {
      const bool strayed = std::abs(actor.motion.position.z) > 3;
      actor.input = go(static_cast<Gait>(random.below(3)),
                       strayed ? yaw_of(Vec3(-actor.motion.position)) : random.between(0, 360));
      if (random.chance(0.2F)) actor.input.move = {};
      if (random.chance(0.2F)) actor.input.face = {1, 0};
      actor.input.crouch = random.chance(0.1F);
      actor.input.jump = random.chance(0.2F);
      actor.play(random.between(0.1F, 1));
    }
    EXPECT_EQ(actor.faults(), "") << size;
  }
}

TEST(FootSettings, WeighEachFootAndRaiseTheSoles) {
  Actor actor(kerb(0.2), {0, 0.2, 0.01}, 90);
  actor.feet = {.sole_offset = 0.03F, .left_weight = 0};
  actor.play(1);
  EXPECT_NEAR(actor.heel(0).y, 0.2, 0.01);
  EXPECT_NEAR(actor.heel(1).y, 0.23, 0.002);
  EXPECT_FALSE(actor.planted(0));
  actor.feet = {.at_rest_only = true};
  actor.play(1);
  EXPECT_EQ(actor.pose().foot_ik.feet[0].weight, 1);
  actor.input = go(Gait::walk, 90);
  actor.play(1);
  EXPECT_EQ(actor.pose().foot_ik.feet[0].weight, 0);
}

TEST(Body, GathersForAJumpGivesOnLandingAndCollapses) {
  Actor actor(floor_slab(), {0, 0, 0});
  double lowest = 1;
  const auto watch = [&] { lowest = std::min(lowest, actor.at(Bone::pelvis).y); };
  actor.input.jump = true;
  actor.play(0.4F, watch);
  EXPECT_LT(std::exchange(lowest, 1), 0.9);
  EXPECT_GT(actor.at(Bone::pelvis).y, 1.85);
  actor.play(1.2F, watch);
  EXPECT_LT(lowest, 0.85);
  actor.dead = true;
  actor.play(2);
  EXPECT_LT(actor.at(Bone::head).y, 0.3);
  EXPECT_EQ(actor.faults(), "");
}

TEST(Posing, ReportsFootstepsAndFollowsATeleportAtOnce) {
  TrialDef def;
  def.tuning.feet.off_in.push_back("crouch");
  Trial trial(box(-far, far, -1, 0, -far, far, 7), def);
  trial.play(go(), 0.5F);
  EXPECT_EQ(trial.view().pose, nullptr);
  ASSERT_TRUE(trial.world.set_posing(trial.id, Posing{}));
  trial.play(go(), 2.1F);
  const std::vector<Event> steps = trial.events_of(EventKind::footstep);
  ASSERT_NEAR(static_cast<double>(steps.size()), 6, 1);
  EXPECT_EQ(steps.back().surface, 7);
  EXPECT_NE(steps[3].name, steps[4].name);
  EXPECT_NEAR(steps[4].place.z - steps[3].place.z, 1.4, 0.05);

  ASSERT_TRUE(trial.world.teleport(trial.id, trial.view().motion.position + Point(1, 0, 0)));
  for (const Bone foot : {Bone::foot_l, Bone::foot_r})
    EXPECT_LT(glm::length(trial.view().pose->joints[foot].position), 0.16F);
  trial.play({.crouch = true}, 1);
  EXPECT_EQ(trial.view().pose->foot_ik.feet[0].weight, 0);
  ASSERT_TRUE(trial.world.set_posing(trial.id, std::nullopt));
  EXPECT_EQ(trial.view().pose, nullptr);
}

}  // namespace
}  // namespace traceur::testing
