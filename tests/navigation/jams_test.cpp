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
