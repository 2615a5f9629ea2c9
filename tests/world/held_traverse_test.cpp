// A `traverse` that stays held probes less often along a wall, and loses no move by that.
#include <gtest/gtest.h>

#include "support/trial.hpp"

namespace traceur::testing {
namespace {

Mesh floor_and_wall() {
  Mesh mesh;
  mesh.add_box({{-20, -1, -20}, {20, 0, 20}});
  mesh.add_box({{-3, 0, 0}, {3, 1, 0.3}});
  return mesh;
}

// A tall wall on the character's left leads up to the low one.
Mesh along_a_wall() {
  Mesh mesh = floor_and_wall();
  mesh.add_box({{0.31, 0, -20}, {1, 5, -1}});
  return mesh;
}

double where_the_move_began(const Mesh& level, Point start, float rate, float yaw) {
  Trial trial(level, {.position = start, .tick_rate = rate});
  EXPECT_TRUE(trial.play_until(State::vault, charge(Gait::run, yaw)));
  const std::vector<Event> moves = trial.events_of(EventKind::move_start);
  return moves.empty() ? 0 : moves[0].place.z;
}

TEST(HeldTraverse, SeesAnObstacleAtOnceInTheOpenAndSoonAlongAWall) {
  const ControllerSettings body;
  for (const float rate : {30.0F, 60.0F, 144.0F}) {
    for (int step = 0; step < 8; ++step) {
      const Point start(0, 0, -7 - 0.03 * step);
      EXPECT_LT(where_the_move_began(floor_and_wall(), start, rate, 0), -1.79 + body.run_speed / rate);
      EXPECT_LT(where_the_move_began(along_a_wall(), start, rate, 5), -1.75 + 0.051 * body.run_speed);
    }
  }
}

TEST(HeldTraverse, ATapAfterARefusalIsAnsweredAtOnce) {
  Trial trial(floor_and_wall(), {.position = {0, 0, -0.7}});
  trial.play(charge(Gait::run, 60), 1.0F / 60);
  ASSERT_EQ(trial.events_of(EventKind::refusal).size(), 1U);
  trial.play(go(), 1.0F / 60);
  EXPECT_EQ(trial.events_of(EventKind::move_start).size(), 1U);
}

}  // namespace
}  // namespace traceur::testing
