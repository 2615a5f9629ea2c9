// The body through every move: clear of the obstacle, smooth, and with its hands and feet on something real.
#include <gtest/gtest.h>

#include "support/body_watch.hpp"
#include "support/courses.hpp"

namespace traceur::testing {
namespace {

std::vector<Course> courses_with_moves() {
  std::vector<Course> all = courses();
  std::erase_if(all, [](const Course& course) { return *course.moves == '\0'; });
  return all;
}

class Body : public ::testing::TestWithParam<Course> {};

INSTANTIATE_TEST_SUITE_P(, Body, ::testing::ValuesIn(courses_with_moves()),
                         [](const auto& run) { return run.param.name; });

TEST_P(Body, IsSoundThroughTheMove) {
  const Course& course = GetParam();
  const std::string moves = course.moves;
  for (int round = 1; round <= test_rounds(3); ++round) {
    const Approach approach(course, round);
    Trial trial(floor_slab() + course.obstacle, approach.def);
    const BodyWatch body(trial);
    approach.play(trial);
    EXPECT_EQ(body.faults(), "") << "round " << round;
    const bool uses_hands = moves.find("vault") != std::string::npos || moves.find("climb") != std::string::npos;
    EXPECT_TRUE(!uses_hands || !trial.events_of(EventKind::hand_plant).empty()) << "round " << round;
  }
}

TEST(BodyAtAWall, KeepsItsForearmsOutOfALowWallAndOfASlot) {
  for (const Mesh& wall : {box(0, 0.18, 0, 1.12), box(0, 5, 0, 0.96) + box(0, 5, 1.1, 6)}) {
    for (const float yaw : {-28.0F, -10.0F, 10.0F, 28.0F}) {
      Trial trial(floor_slab() + wall, {.yaw = yaw, .tick_rate = 30});
      const BodyWatch body(trial);
      trial.play(go(Gait::sprint, yaw), 4);
      EXPECT_EQ(body.faults(), "") << yaw;
    }
  }
}

TEST(BodyInARoll, GoesHeadOverHeels) {
  Trial trial(floor_slab() + box(-far, 0, 0, 4), {.position = {0, 4, -1}});
  const BodyWatch body(trial);
  ASSERT_TRUE(trial.play_until(State::roll, go()));
  float lowest_head = unlimited;
  while (trial.tick().state == State::roll) {
    const Joints& joints = trial.view().pose->joints;
    lowest_head = std::min(lowest_head, joints[Bone::head].position.y - joints[Bone::pelvis].position.y);
  }
  EXPECT_LT(lowest_head, -0.3);
  EXPECT_EQ(body.faults(), "");
}

TEST(BodyInAVault, PlantsAHandOnTheTopThatThePlanFound) {
  Trial trial(floor_slab() + box(0, 0.5, 0, 1.17, -far, far, 5));
  const BodyWatch body(trial);
  trial.play(charge(), 2);
  const Event plant = trial.events_of(EventKind::hand_plant).at(0);
  EXPECT_NEAR(plant.place.y, 1.17, 0.001);
  EXPECT_NEAR(plant.place.z, 0.2, 0.2);
  EXPECT_EQ(plant.surface, 5);
}

TEST(BodyInAVault, TakesOffFromWhicheverFootIsReady) {
  std::string hands;
  for (int start = 0; start < 8; ++start) {
    Trial trial(floor_slab() + box(0, 0.5, 0, 1), {.position = {0, 0, -4 - 0.35 * start}});
    const BodyWatch body(trial);
    trial.play(charge(), 2.5F);
    hands += trial.events_of(EventKind::hand_plant).at(0).name.view();
  }
  EXPECT_NE(hands.find("hand_l"), std::string::npos);
  EXPECT_NE(hands.find("hand_r"), std::string::npos);
}

}  // namespace
}  // namespace traceur::testing
