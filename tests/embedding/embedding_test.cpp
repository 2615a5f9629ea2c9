// The parts that a game uses without a World.
#include <gtest/gtest.h>

#include "traceur/backends/mesh_scene.hpp"
#include "traceur/core/axes.hpp"
#include "traceur/pose/foot_placer.hpp"

namespace traceur::test {
namespace {

void expect_near(Point found, Point wanted, double slack = 1e-5) {
  EXPECT_LT(glm::distance(found, wanted), slack) << found.x << ", " << found.y << ", " << found.z;
}

TEST(Axes, PutAheadRightAndUpWhereEachEngineHasThem) {
  const Point place(-2, 3, 1);  // 1 m ahead, 2 m to the right and 3 m up
  expect_near(unreal_axes.point_to(place), {100, 200, 300});
  expect_near(unity_axes.point_to(place), {2, 3, 1});
  expect_near(godot_axes.point_to(place), {2, 3, -1});
  expect_near(unreal_axes.vector_from({400, 0, 0}), {0, 0, 4});
  expect_near(unreal_axes.direction_from({0, 0, 1}), world_up);
  EXPECT_EQ(unreal_axes.heading_from({1, 0.5F, 9}), Vec2(-0.5F, 1));
}

TEST(Axes, TurnAsEachEngineDoes) {
  // A positive yaw turns to the right in Unreal and in Unity, and to the left in Godot.
  expect_near(unreal_axes.direction_to(direction_of_yaw(unreal_axes.yaw_from(90))), {0, 1, 0});
  expect_near(unity_axes.direction_to(direction_of_yaw(unity_axes.yaw_from(90))), {1, 0, 0});
  expect_near(godot_axes.direction_to(direction_of_yaw(godot_axes.yaw_from(90))), {-1, 0, 0});
}

TEST(Axes, AgreeWithThemselvesBothWays) {
  const Quat turn = rotation_about(glm::normalize(Vec3(1, 2, -3)), 71);
  const Vec3 arm(0.3F, -4, 2);
  const Point far(7000.001, -3, 12345.678);
  for (const Axes& axes : {unreal_axes, unity_axes, godot_axes, Axes{}}) {
    expect_near(axes.point_from(axes.point_to(far)), far, 1e-9);
    expect_near(axes.vector_from(axes.vector_to(arm)), arm);
    expect_near(axes.rotation_to(turn) * axes.direction_to(arm), axes.direction_to(turn * arm));
    expect_near(axes.rotation_from(axes.rotation_to(turn)) * arm, turn * arm);
    expect_near(axes.rotation_to(rotation_about(world_up, 30)) * arm, rotation_about(axes.up, axes.yaw_to(30)) * arm);
  }
}

class FootPlacerTest : public testing::Test {
 protected:
  // Its bones point along their own X.
  static Leg standing(float x, float size, float lift = 0, float knee = 0.04F) {
    Leg leg{{Vec3(x, 0.92F, 0) * size},
            {Vec3(x, 0.5F + lift / 2, knee + lift) * size},
            {Vec3(x, 0.08F + lift, 0) * size},
            Vec3(x, lift, -0.06F) * size,
            Vec3(x, lift, 0.2F) * size};
    leg.hip.rotation = Quat(Vec3(1, 0, 0), glm::normalize(leg.knee.position - leg.hip.position));
    leg.knee.rotation = Quat(Vec3(1, 0, 0), glm::normalize(leg.ankle.position - leg.knee.position));
    return leg;
  }

  FootIk place(Point position, const std::array<Leg, 2>& animated, bool grounded = true) {
    legs = animated;
    Surroundings level(scene, {}, position, cache, cache);
    const FootIk fit = placer.place(settings, position, grounded, 1.0F / 60, level, legs);
    for (std::size_t side = 0; side < 2; ++side) {
      const Leg& leg = legs[side];
      const float thigh = glm::distance(animated[side].hip.position, animated[side].knee.position);
      const float shin = glm::distance(animated[side].knee.position, animated[side].ankle.position);
      expect_near(leg.hip.position + leg.hip.rotation * Vec3(thigh, 0, 0), leg.knee.position, 1e-3);
      expect_near(leg.knee.position + leg.knee.rotation * Vec3(shin, 0, 0), leg.ankle.position, 1e-3);
      expect_near(leg.hip.position, animated[side].hip.position + fit.pelvis_offset);
    }
    return fit;
  }

  void add_box(Box box) {
    Mesh mesh;
    mesh.add_box(box);
    ASSERT_TRUE(scene.add_body(mesh));
  }

  MeshScene scene;
  TriangleCache cache;
  FootSettings settings;
  FootPlacer placer;
  std::array<Leg, 2> legs;
  const std::array<Leg, 2> at_rest{standing(0.1F, 1), standing(-0.1F, 1)};
};

TEST_F(FootPlacerTest, LeavesAnAnimationAloneOnALevelFloor) {
  add_box({{-5, -1, -5}, {5, 0, 5}});
  const std::array stride{standing(0.1F, 1, 0.2F), standing(-0.1F, 1)};
  expect_near(place({0, 0, 0}, stride).pelvis_offset, {0, 0, 0});
  for (std::size_t side = 0; side < 2; ++side) expect_near(legs[side].knee.position, stride[side].knee.position, 1e-4);
}

TEST_F(FootPlacerTest, LaysBothSolesOnASlopeAtAnySizeFarFromTheOrigin) {
  const Point origin(7000, 50, -7000);
  const auto height = [](double x, double z) { return 0.4 * x + 0.25 * z; };
  const auto corner = [&](double x, double z) { return origin + Point(x, height(x, z), z); };
  Mesh slope;
  slope.add_quad(corner(-5, -5), corner(-5, 5), corner(5, 5), corner(5, -5));
  ASSERT_TRUE(scene.add_body(slope));
  for (const float size : {0.4F, 1.0F, 3.0F}) {
    placer = {};
    place(origin, {standing(0.1F, size), standing(-0.1F, size)});
    for (const Leg& leg : legs) {
      for (const Vec3 end : {leg.heel, leg.toe}) EXPECT_NEAR(end.y, height(end.x, end.z), 0.002);
    }
  }
}

TEST_F(FootPlacerTest, BendsAStraightKneeForwardOnAKerb) {
  add_box({{-5, -1, -5}, {5, 0, 5}});
  add_box({{0, 0, -5}, {5, 0.3, 5}});
  EXPECT_NEAR(place({0, 0.3, 0}, {standing(0.1F, 1, 0, 0), standing(-0.1F, 1, 0, 0)}).pelvis_offset.y, -0.3, 1e-3);
  EXPECT_NEAR(legs[0].toe.y, 0, 1e-3);
  EXPECT_NEAR(legs[1].toe.y, -0.3, 1e-3);
  EXPECT_GT(legs[0].knee.position.z, 0.2);
}

TEST_F(FootPlacerTest, HidesTheCapsulesStepAndLetsGoInTheAir) {
  add_box({{-5, -1, -5}, {5, 0, 5}});
  place({0, 0, 0}, at_rest);
  EXPECT_NEAR(place({0, 0.2, 0}, at_rest).pelvis_offset.y, -0.2, 1e-3);
  EXPECT_LT(place({0, 0.3, 0}, at_rest, false).pelvis_offset.y, -0.1);
  for (int frame = 0; frame < 30; ++frame) place({0, 0.3, 0}, at_rest, false);
  EXPECT_NEAR(legs[0].heel.y, 0, 1e-3);
}

TEST_F(FootPlacerTest, DoesNotReachDownACliffOrTouchALegWithNoLength) {
  add_box({{-5, -9, -5}, {5, -3, 5}});
  add_box({{0, -9, -5}, {5, 0, 5}});
  EXPECT_NEAR(place({0, 0, 0}, at_rest).pelvis_offset.y, 0, 1e-4);
  place({0, 0, 0}, {});
  expect_near(legs[0].ankle.position, {0, 0, 0});
}

}  // namespace
}  // namespace traceur::test
