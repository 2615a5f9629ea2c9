// Agents in the places that jam: bystanders, narrow ways, low ways, and goals that cannot be reached.
#include <gtest/gtest.h>

#include "party.hpp"
#include "support/fairground.hpp"

namespace traceur::testing {
namespace {

Mesh yard() { return box(-12, 12, -1, 0, -8, 8); }

/// From z = 0, with an opening about x = 0.
Mesh doorway(double width, double depth, double height = 9) {
  const Mesh sides = box(0, depth, 0, 9, -9, -width / 2) + box(0, depth, 0, 9, width / 2, 9);
  return height < 9 ? sides + box(0, depth, height, 9, -9, 9) : sides;
}

TEST(Jams, ARouteGoesRoundBystanders) {
  Party corner(yard() + box(0, 0.5, 0, 9, -9, 0));
  corner.world.spawn({.position = {0.45, 0, 0.25}}).value();
  corner.send({-2, 0, -2}, {-2, 0, 3});
  EXPECT_LT(corner.finish(20), 4);

  Party row(yard());
  for (int i = -3; i <= 3; ++i) row.world.spawn({.position = {0.7 * i, 0, 0}}).value();
  row.send({0, 0, -4}, {0, 0, 4});
  EXPECT_LT(row.finish(20), 4.5);
}

TEST(Jams, TwoStreamsTakeANarrowWayInTurns) {
  for (const auto& [depth, each_way, seconds] : {std::tuple(0.3, 12, 20.0F), std::tuple(5.0, 10, 35.0F)}) {
    Party party(yard() + doorway(1, depth));
    for (int i = 0; i < each_way; ++i) {
      const int row = i / 4;
      party.send({2 * (i % 4) - 3, 0, -3 - row}, {2 * (i % 4) - 3, 0, depth + 6 - row});
      party.send({2 * (i % 4) - 3, 0, depth + 3 + row}, {2 * (i % 4) - 3, 0, row - 8});
    }
    EXPECT_LT(party.finish(90), seconds) << depth;
  }
}

TEST(Jams, NobodyWhoWasHeldUpAtADoorRunsFarOutOfItsWay) {
  Random random(3);
  for (int round = 0; round < 8; ++round) {
    Party party(box(-20, 20, -1, 0, -20, 20) + box(0, 0.3, 0, 9, -21, -0.5) + box(0, 0.3, 0, 9, 0.5, 21));
    for (int i = 0; i < 24; ++i) {
      const double side = i % 2 == 0 ? 1 : -1;
      const int row = i / 8;
      const double x = 2 * (i / 2 % 4) - 3 + double{random.between(-0.15F, 0.15F)};
      party.send({x, 0, side * (3 + row)}, {x, 0, side * (row - 7)});
    }
    double furthest = 0;
    while (party.count(GoalStatus::moving) > 0 && party.world.tick() < 1200) {
      party.world.step();
      for (const CharacterId id : party.ids) furthest = std::max(furthest, glm::length(party.place_of(id)));
    }
    EXPECT_EQ(party.count(GoalStatus::arrived), 24) << round;
    EXPECT_LT(furthest, 10) << round;
  }
}

TEST(Jams, StandingUnderATopIsNotArrivingOnIt) {
  Party party(yard() + box(0, 0.4, 0, 1.9, 0, 0.4));
  party.ids.push_back(party.world.spawn({.position = {0, 0, -4}}).value());
  must(party.world.go_to(party.ids[0], {.place = {0.2, 1.9, 0.2}, .parkour = false}));
  for (int tick = 0; tick < 300; ++tick) party.world.step();
  EXPECT_EQ(party.count(GoalStatus::off_mesh), 1);
}

TEST(Jams, AGoalEndsWhenTheOnlyDoorIsNeverFreed) {
  Party party(yard() + doorway(1, 2));
  must(party.world.take_over(party.world.spawn({.position = {0, 0, 1}}).value()));
  party.send({0, 0, -4}, {0, 0, 6});
  while (party.count(GoalStatus::moving) > 0 && party.world.tick() < 3600) party.world.step();
  EXPECT_EQ(party.count(GoalStatus::blocked), 1);
}

TEST(Jams, ANarrowDoorIsFoundAtAnyAngleAndOnATilesCorner) {
  Random random(3);
  for (int round = 0; round < test_rounds(12); ++round) {
    const float turn = round == 0 ? 45 : random.between(0, 360);
    const double off = round % 2 == 0 ? 0 : random.between(-0.6F, 0.6F);
    const auto placed = [&](Mesh mesh) { return moved(std::move(mesh), turn, {off, 0, 0}); };
    Party party(placed(box(-4, 4, -1, 0, -4, 4) + doorway(0.9, 0.2, 2.05)));
    const Mesh ends = placed({{{2, 0, -3}, {-2, 0, 3}}});
    party.send(ends.vertices[0], ends.vertices[1]);
    EXPECT_LT(party.finish(8), 6) << turn << " degrees, " << off << " m off";
  }
}

TEST(Jams, AnAgentGoesUnderALowCeiling) {
  for (const double headroom : {1.83, 1.8, 1.5}) {
    Party party(yard() + box(0, 4, headroom, 9, -9, 9));
    party.send({0, 0, -3}, {0, 0, 7});
    EXPECT_LT(party.finish(15), 8) << headroom;
    EXPECT_FALSE(party.world.character(party.ids[0])->input.crouch);
  }
}

// Two metres across and walled, about x = z = 0. It leaves the floor and meets its landing heading along +Z at x = 0.5.
Mesh spiral_stair(int turns) {
  constexpr int steps = 16;
  constexpr double rise = 0.2;
  const double top = turns * steps * rise;
  Mesh stair = box(-0.07, 0.07, 0, top + 2, -0.07, 0.07) + box(0, 0.9, top - 0.1, top, 0, 4) +
               box(-1, 2, top - 0.1, top, 1.2, 4);
  for (int step = 0; step < turns * steps; ++step) {
    const float yaw = -360.0F * (static_cast<float>(step) + 0.5F) / steps;
    const double y = rise * (step + 1);
    stair = stair + moved(box(-0.2, 0.2, y - 0.08, y, 0.3, 1) + box(-0.08, 0.08, y - 0.08, y, 0, 0.3), yaw);
    if (step > 2) stair = stair + moved(box(-0.21, 0.21, y - rise, std::min(y + 3, top - 0.1), 1, 1.05), yaw);
  }
  return stair;
}

TEST(Jams, AnAgentGoesUpAndDownASpiralStair) {
  const Point foot(2, 0, -3);
  const Point head(3, 9.6, 0.5);
  for (const auto& [from, to] : {std::pair(foot, head), std::pair(head, foot)}) {
    Party party(box(-5, 5, -1, 0, -5, 5) + spiral_stair(3));
    party.send(from, to);
    EXPECT_LT(party.finish(30), 18) << from.y;
  }
}

TEST(Jams, AnAgentWalksAboveTheSixtyThirdFloor) {
  Mesh tower = strip({{3, 183}, {9, 186}}, 5.2, 8);
  for (int floor = 0; floor < 70; ++floor) {
    // Most are small, to be quick.
    const bool is_used = floor == 61 || floor == 62 || floor == 69;
    tower = tower + box(1.7, is_used ? 12 : 2.3, 3 * floor - 0.2, 3 * floor, 1.7, is_used ? 5 : 2.3);
  }
  tower = tower + box(1.7, 3, 182.8, 183, 5, 8) + box(9, 12, 185.8, 186, 5, 8);
  Party party(tower);
  party.send({3, 207, 3}, {4, 207, 11});
  party.send({3, 183, 3}, {3, 186, 3});
  EXPECT_LT(party.finish(20), 10);
}

TEST(Jams, AnAgentGetsOntoATopTooSmallForTheMesh) {
  for (const auto& [half, height] : {std::pair(0.35, 1.1), std::pair(0.35, 2.2), std::pair(0.33, 0.7)}) {
    Party party(yard() + box(-half, half, 0, height, -half, half));
    party.send({1, 0, -4}, {0, height, 0});
    EXPECT_LT(party.finish(10), 5);
    EXPECT_NEAR(party.place_of(party.ids[0]).y, height, 0.1);
  }
}

TEST(Jams, AThrongMakesAWayDearer) {
  Party party(yard() + box(0, 0.3, 0, 9, -9, -0.5) + box(0, 0.3, 0, 9, 0.5, 5) + box(0, 0.3, 0, 9, 7, 9));
  must(party.world.take_over(party.world.spawn({.position = {0, 0, 0.15}}).value()));
  for (int i = 0; i < 12; ++i) party.send({i % 4 - 1.5, 0, -1.5 - 0.25 * (i - i % 4)}, {i - 6, 0, 8});
  while (party.world.tick() < 90) party.world.step();
  party.send({0, 0, -9}, {0, 0, 5});
  while (party.world.tick() < 180) party.world.step();
  EXPECT_GT(party.place_of(party.ids.back()).x, 2);
}

TEST(Jams, AGoalOnAnIslandFailsAtOnceOrIsGoneNear) {
  for (const bool or_nearest : {false, true}) {
    Party party(box(-200, 200, -1, 0, -200, 200) + box(4, 6, 0, 8, -1, 1));
    party.ids.push_back(party.world.spawn({.position = {0, 0, -4}}).value());
    must(party.world.go_to(party.ids[0], {.place = {0, 8, 5}, .or_nearest = or_nearest}));
    while (party.count(GoalStatus::moving) > 0 && party.world.tick() < 600) party.world.step();
    EXPECT_EQ(party.count(GoalStatus::no_way), 1);
    EXPECT_EQ(glm::length(flat(Vec3(party.place_of(party.ids[0]) - Point(0, 0, 5)))) < 2, or_nearest);
  }
}

}  // namespace
}  // namespace traceur::testing
