// Characters who meet.
#include <gtest/gtest.h>

#include "support/fairground.hpp"

namespace traceur::testing {
namespace {

// Metres of overlap that rounding may leave.
constexpr double touching = 0.003;

// Too narrow to pass in.
Mesh corridor() { return floor_slab() + box(-far, far, 0, 3, 0.35, 1) + box(-far, far, 0, 3, -1, -0.35); }

TEST(Meeting, TwoWhoRushAtOneAnotherDoNotPassThrough) {
  for (const float speed : {6.0F, 60.0F}) {
    Fairground ground(corridor(), {.tick_rate = 20});
    const CharacterId one = ground.spawn({0, 0, -4});
    const CharacterId other = ground.spawn({0, 0, 4});
    ground.steer(one, go(Gait::sprint));
    ground.steer(other, go(Gait::sprint, 180));
    must(ground.world.set_velocity(one, {0, 0, speed}));
    ground.play(3, [&] { ASSERT_GT(ground.feet(other).z - ground.feet(one).z, 0.58); });
  }
}

TEST(Meeting, OneWhoStandsIsWalkedRoundAndNotShoved) {
  Fairground ground(floor_slab());
  const CharacterId runner = ground.spawn({0.1, 0, -3});
  const CharacterId idler = ground.spawn(Point(0.0));
  ground.steer(runner, go());
  ground.play(3, [&] { ASSERT_LT(ground.overlap(), touching); });
  EXPECT_GT(ground.feet(runner).z, 3);
  EXPECT_LT(glm::length(ground.feet(idler)), 0.01);
}

TEST(Meeting, OneWhoFallsOnAnotherSlidesOffToTheFloor) {
  for (const double x : {0.0, 0.05, 0.4}) {
    Fairground ground(floor_slab());
    ground.spawn(Point(0.0));
    const CharacterId faller = ground.spawn({5, 0, 0});
    must(ground.world.teleport(faller, {x, 2.4, 0}));
    ground.play(1, [&] { ASSERT_LT(ground.overlap(), touching); });
    EXPECT_NEAR(ground.feet(faller).y, 0, 0.005);
    EXPECT_EQ(ground.events_of(EventKind::land).size(), 1U);
  }
}

TEST(Meeting, OneInAMoveKeepsItsWay) {
  const Mesh level = floor_slab() + box(0, 0.6, 0, 1);
  Fairground alone(level);
  Fairground crowded(level);
  const CharacterId id = alone.spawn({0, 0, -3});
  crowded.spawn({0, 0, -3});
  const CharacterId bystander = crowded.spawn({0, 0, 1.1});
  alone.steer(id, charge());
  crowded.steer(id, charge());
  ASSERT_TRUE(alone.play_until(id, State::vault) && crowded.play_until(id, State::vault));
  while (alone.view(id).state == State::vault) {
    ASSERT_EQ(crowded.feet(id), alone.feet(id));
    ASSERT_LT(crowded.overlap(), touching);
    alone.play(0);
    crowded.play(0);
  }
  EXPECT_GT(glm::distance(crowded.feet(bystander), Point(0, 0, 1.1)), 0.3);
}

TEST(Meeting, OfTwoWhoVaultAtOneAnotherOneGivesUp) {
  Fairground ground(floor_slab() + box(0, 0.6, 0, 1));
  const CharacterId one = ground.spawn({0, 0, -3});
  const CharacterId other = ground.spawn({0, 0, 3.8}, 180);
  ground.steer(one, charge());
  ground.steer(other, charge(Gait::run, 180));
  ground.play(1.6, [&] { ASSERT_LT(ground.overlap(), 0.1); });
  EXPECT_TRUE(ground.events_of(EventKind::move_end).at(0).interrupted);
  EXPECT_EQ(ground.events_of(EventKind::move_end).at(0).character, other);
  EXPECT_EQ(ground.fault, "");
}

TEST(Meeting, ThoseWhoArePutInOnePlaceComeApart) {
  for (const auto& [level, count] :
       {std::pair(floor_slab(), 2), {floor_slab(), 40}, {corridor(), 2}, {corridor(), 5}}) {
    Fairground ground(level);
    for (int i = 0; i < count; ++i) ground.spawn(Point(0.0));
    ground.play(count == 2 ? 0.05 : 1);
    EXPECT_LT(ground.overlap(), touching) << count;
    EXPECT_EQ(ground.fault, "");

    must(ground.world.teleport(ground.ids[0], ground.feet(ground.ids[1])));
    ground.play(1);
    EXPECT_LT(ground.overlap(), touching) << count;
  }
}

// So many that a tick has no time for every round of parting.
TEST(Meeting, AHordeThatPressesOnOneSpotStaysApart) {
  constexpr int side = 31;
  Fairground ground(floor_slab());
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) ground.spawn(0.7 * Point(column - 15 + 0.01 * row, 0, row - 15));
  }
  for (int tenth = 0; tenth < 20; ++tenth) {
    for (const CharacterId id : ground.ids) ground.steer(id, go(Gait::run, yaw_of(-Vec3(ground.feet(id)))));
    ground.play(0.1);
    EXPECT_LT(ground.overlap(), 0.03);
  }
}

TEST(Meeting, TwoWhoMeetOnALedgeOrALadderBothGetAcross) {
  const Mesh ledge =
      floor_slab(-far, 0) + floor_slab(6, far) + box(0, 6, -0.5, 0, -0.16, 0.16) + box(0, 6, -5, 5, 0.16, 3);
  const Mesh tower = floor_slab() + box(0, far, 0, 6);
  for (const double lead : {0.0, 0.8, 2.5, 5.0, -0.8, -2.5, -5.0}) {
    for (const bool ladder : {false, true}) {
      SCOPED_TRACE(std::to_string(lead) + (ladder ? " ladder" : " ledge"));
      Fairground ground(ladder ? tower : ledge);
      ground.world
          .add_path(ladder ? PathDef{"ladder", {{0, 0, 0}, {0, 6, 0}}, {0, 1}}
                           : PathDef{"ledge", {{0, 0, -0.4}, {0, 0, 6.4}}})
          .value();
      const CharacterId one = ground.spawn({0, 0, -2 - std::max(lead, 0.0)});
      const CharacterId other = ground.spawn(Point(0, ladder ? 6 : 0, (ladder ? 2 : 8) - std::min(lead, 0.0)), 180);
      ground.steer(one, go(Gait::walk));
      ground.steer(other, go(Gait::walk, 180));
      ground.play(20, [&] { ASSERT_LT(ground.overlap(), 0.1); });
      EXPECT_EQ(ground.events_of(EventKind::edge_end).size(), 2U);
      EXPECT_GT(ground.feet(one).z, ground.feet(other).z + 2);
      EXPECT_EQ(ground.fault, "");
    }
  }
}

TEST(Meeting, TheDeadAreWalkedOverAndCollisionCanBeSwitchedOff) {
  for (const bool collide : {false, true}) {
    Fairground ground(floor_slab(), {.characters_collide = collide});
    const CharacterId runner = ground.spawn({0, 0, -3});
    const CharacterId other = ground.spawn(Point(0.0));
    if (collide) must(ground.world.damage(other, 1000));
    ground.steer(runner, go());
    ground.play(2);
    EXPECT_GT(ground.feet(runner).z, 4);
  }
}

}  // namespace
}  // namespace traceur::testing
