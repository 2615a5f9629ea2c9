// The probe's measures, and the reasons that the planner gives.
#include <gtest/gtest.h>

#include "support/trial.hpp"

namespace traceur::testing {
namespace {

struct Looker {
  explicit Looker(const Mesh& obstacle, const Mesh& ground = floor_slab(), const BodyDef& def = {}) {
    scene.add_body(ground).value();
    scene.add_body(obstacle, def).value();
  }
  Obstacle obstacle(float yaw = 0) { return probe({}, table, {0, 0, -1}, go(Gait::run, yaw).move, level).value(); }
  std::string reason(float yaw = 0, float speed = 4) {
    MotionState state = place_character({}, {0, 0, -1}, yaw, 1, level).value();
    state.velocity = direction_of_yaw(yaw) * speed;
    const Decision decision = plan_move({}, table, state, go(Gait::run, yaw), level);
    return decision.plan ? std::string(name_of(decision.plan->kind)) : describe(decision.refusals.front());
  }

  MeshScene scene;
  MoveTable table = default_move_table();
  TriangleCache cache;
  Surroundings level{scene, {}, Point(0.0), cache, cache};
};

TEST(Probe, MeasuresABox) {
  const Obstacle box_ahead = Looker(box(0, 0.83, 0, 1.07, -0.4, 1.5, 7) + box(-1, 1, 2.5, 3) + box(2.3, 3, 0, 3),
                                    floor_slab(-far, 0.83) + box(0, far, -2, -0.6))
                                 .obstacle(20);
  const float crossing = tan_degrees(20);
  EXPECT_NEAR(box_ahead.distance, 1 / cos_degrees(20), 0.005);
  EXPECT_NEAR(box_ahead.angle, 20, 0.1);
  EXPECT_NEAR(box_ahead.normal.z, -1, 1e-5);
  EXPECT_EQ(box_ahead.source.surface, 7);
  EXPECT_FALSE(box_ahead.gap);
  const Top top = box_ahead.top.value();
  EXPECT_NEAR(top.height, 1.07, 0.001);
  EXPECT_NEAR(top.depth, 0.83, 0.003);
  EXPECT_NEAR(top.slope, 0, 0.1);
  EXPECT_NEAR(top.room, 1.43, 0.001);
  EXPECT_NEAR(top.left, 1.5 - crossing, 0.01);
  EXPECT_NEAR(top.right, 0.4 + crossing, 0.01);
  EXPECT_NEAR(top.landing.value().room, 1.47, 0.003);
  EXPECT_NEAR(top.landing->floor.value().point.y, -0.6, 0.001);
}

TEST(Probe, MeasuresASlopingTopAtItsNearEdge) {
  const Top top = Looker(strip({{0, 0}, {0, 1}, {10, 1 + 10 * tan_degrees(30)}})).obstacle().top.value();
  EXPECT_NEAR(top.height, 1, 0.003);
  EXPECT_NEAR(top.slope, 30, 0.1);
  EXPECT_EQ(top.depth, unlimited);
  EXPECT_EQ(top.room, unlimited);
}

TEST(Probe, MeasuresAGapAtItsLowest) {
  const Gap gap = Looker(box(0, 1.23, 1.2, 5) + box(0.6, 0.65, 0.93, 5)).obstacle().gap.value();
  EXPECT_NEAR(gap.height, 0.93, 0.001);
  EXPECT_NEAR(gap.depth, 1.23, 0.003);
  EXPECT_TRUE(gap.landing.value().floor);
}

TEST(Refusal, GivesTheCheckTheMeasureTheLimitAndThePlace) {
  EXPECT_EQ(Looker(box(0, 0.1, 0, 1) + box(0.51, 1, 0, 5)).reason(),
            "no vault: the landing has 0.41 m of room, and needs 0.60, at (0.00, 1.00, 0.10)");
  EXPECT_EQ(Looker(box(0, 3, 0, 2.64)).reason(),
            "no climb: the top is 2.64 m high, and the limit is 2.60, at (0.00, 2.64, 0.00)");
}

TEST(Refusal, HasAReasonForEachKindOfObstacle) {
  const auto expect = [](const std::string& reason, const std::string& start) {
    EXPECT_EQ(reason.substr(0, start.size()), start);
  };
  expect(Looker(box(3, 4, 0, 1)).reason(), "no move: nothing is in the way within 1.80 m");
  expect(Looker(box(-0.3, 1, 0, 1)).reason(55),
         "no move: the face is 55.00 degrees off square, and the limit is 45.00");
  expect(Looker(box(0, 1, 0, 1), floor_slab(), {.climbable = false}).reason(),
         "no move: the body is marked as not climbable");
  expect(Looker(box(0, 1, 0, 9)).reason(), "no move: the face has no top within reach");
  expect(Looker(box(0, 0.3, 0, 2.5)).reason(), "no climb: the top is 0.30 m deep, and needs 0.60");
  expect(Looker(box(0, 0.1, 0, 1, -0.05, 0.05)).reason(), "no vault: the top is 0.10 m wide, and needs 0.30");
  expect(Looker(box(0, 0.3, 0, 1) + box(0, 0.3, 1.9, 5)).reason(),
         "no vault: the top has 0.90 m of room above it, and needs 1.10");
  expect(Looker(box(0, 5, 0, 1) + box(0, 5, 2.12, 5)).reason(),
         "no mantle: the place to stand has 1.12 m of headroom, and needs 1.20");
  expect(Looker(box(0, 0.2, 0, 1), floor_slab(-far, 0.2)).reason(),
         "no vault: there is no floor to land on within 3.00 m below");
  expect(Looker(box(0, 0.2, 0, 1) + box(0, far, -9, -3.5), floor_slab(-far, 0.2)).reason(),
         "no vault: the landing is 3.50 m below, and the limit is 3.00");
  expect(Looker(box(0, 0.2, 0, 1) + strip({{0.2, 0}, {4.2, -4.77}}), floor_slab(-far, 0.2)).reason(),
         "no vault: the landing slopes 50.0");
  expect(Looker(box(0, 1, 1, 5)).reason(0, 1.5F), "no slide: the speed is 1.50 m/s, and needs 2.50");
  expect(Looker(box(0, 1, 0.6, 5)).reason(), "no slide: the gap is 0.60 m high, and needs 0.75");
  expect(Looker(box(0, 5, 0, 2.5) + box(-0.6, -0.5, 1.9, 5)).reason(), "no climb: the path is clear for");
}

}  // namespace
}  // namespace traceur::testing
