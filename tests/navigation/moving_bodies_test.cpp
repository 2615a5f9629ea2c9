// Agents at doors and lifts, and along edges.
#include "party.hpp"
#include "support/courses.hpp"

namespace traceur::testing {
namespace {

struct Machine : Party {
  Machine(const Mesh& level, const Mesh& part, const VolumeDef& volume, float navigation_work)
      : Party(level, {.navigation_work = navigation_work}),
        body(scene.add_body(part, {.placement = BodyPlacement{}}).value()) {
    world.add_volume(volume).value();
  }

  /// Returns the seconds until nobody is under way.
  double run(const std::function<Point(double)>& place_at) {
    double seconds = 0;
    for (; count(GoalStatus::moving) > 0 && seconds < 300; seconds += world.tick_seconds()) {
      EXPECT_TRUE(scene.move_body(body, {place_at(seconds)}));
      world.step();
      EXPECT_EQ(std::ranges::count(world.events(), EventKind::crushed, &Event::kind), 0);
    }
    return seconds;
  }

  BodyId body;
};

// From 0 to 1 and back, with a rest at each end.
double shuttle(double seconds, double period) {
  const double phase = std::fmod(seconds / period, 1.0);
  return std::clamp(4 * phase - 1, 0.0, 1.0) - std::clamp(4 * phase - 3, 0.0, 1.0);
}

Machine doorway(double wall_end, float navigation_work) {
  return {box(-9, 9, -1, 0, -9, 9) + box(0, 0.3, 0, 6, -9, -0.7) + box(0, 0.3, 0, 6, 0.7, wall_end),
          box(0.1, 0.2, 0, 6, -0.7, 0.7),
          {door_volume, {0, 1, 0}, {1.4, 2, 3}},
          navigation_work};
}

TEST(Doors, AnAgentWaitsForOneThatOpensWhenItComes) {
  for (const float work : {0.0F, 1200.0F}) {
    Machine level = doorway(9, work);
    std::optional<std::uint64_t> called;
    level.world.handle_volumes(door_volume, {.start = [&](const Event&) { called = level.world.tick(); }});
    level.send({2, 0, -6}, {0, 0, 5});
    double nearest = -9;
    const double seconds = level.run([&](double) {
      const double open = called ? std::clamp(static_cast<double>(level.world.tick() - *called) / 60 - 2, 0.0, 1.0) : 0;
      if (open == 0) nearest = std::max(nearest, level.place_of(level.ids[0]).z);
      return Point(1.4 * open, 0, 0);
    });
    EXPECT_EQ(level.count(GoalStatus::arrived), 1);
    EXPECT_LT(seconds, 8);
    // It does not run into the door.
    EXPECT_LT(nearest, -0.25);
  }
}

TEST(Doors, OneThatStaysShutIsGoneRoundOrEndsTheGoal) {
  for (const double wall_end : {7.0, 9.0}) {
    Machine level = doorway(wall_end, 0);
    level.send({0, 0, -6}, {0, 0, 5});
    const double seconds = level.run([](double) { return Point(0.0); });
    EXPECT_EQ(level.count(wall_end < 9 ? GoalStatus::arrived : GoalStatus::blocked), 1) << seconds;
    EXPECT_LT(seconds, wall_end < 9 ? 20 : 150);
  }
}

TEST(Doors, AreLeftOutOfTheMeshBeforeTheFirstTickToo) {
  Machine fresh = doorway(9, 1200);
  Machine played = doorway(9, 1200);
  for (Machine* level : {&fresh, &played}) level->send({2, 0, -6}, {0, 0, 5});
  played.world.step();
  EXPECT_TRUE(fresh.world.find_route(fresh.ids[0], {2, 0, -6}, {{0, 0, 5}}));
  EXPECT_TRUE(fresh.world.load_navigation(fresh.ids[0], played.world.save_navigation(played.ids[0]).value()));
}

TEST(Doors, TheDeckThatOneStandsOnIsStillAFloor) {
  for (const double half : {9.0, 3.0}) {
    Machine level(box(50, 51, -1, 0, 50, 51), box(-half, half, -1, 0, -half, half),
                  {door_volume, {0, 1, 0}, {1.4, 2.2, 3}}, 0);
    level.send({0, 0, -2}, {2, 0, -2});
    EXPECT_LT(level.finish(5), 3);
  }
}

TEST(Lifts, AgentsWaitForOneAndRideItEitherWay) {
  for (const bool up : {true, false}) {
    for (const double phase : {0.0, 3.0, 6.5, 10.0}) {
      Machine level(box(-9, 9, -1, 0, -9, 9) + box(2.5, 9, 0, 12, -9, 9), box(0, 2.45, -0.15, 0.05, -1.25, 1.25),
                    {lift_volume, {0, 6, 1.25}, {2.5, 12.5, 2.5}}, up ? 0 : 1200);
      const Point low{3, 0, -6};
      const Point high{-2, 12, 7};
      level.send(up ? low : high, up ? high : low);
      level.send((up ? low : high) + Point(1, 0, 0), (up ? high : low) + Point(2, 0, 0));
      const double seconds = level.run([&](double time) { return Point(0, 11.95 * shuttle(time + phase, 16), 0); });
      EXPECT_EQ(level.count(GoalStatus::arrived), 2) << up << phase;
      EXPECT_LT(seconds, 45) << up << phase;
    }
  }
}

TEST(Lifts, OneWhoseExitIsBarredEndsTheGoal) {
  for (const bool parks : {true, false}) {
    Machine level(box(-9, 9, -1, 0, -9, 9) + box(2.5, 9, 0, 12, -9, 9), box(0, 2.45, -0.15, 0.05, -1.25, 1.25),
                  {lift_volume, {0, 6, 1.25}, {2.5, 12.5, 2.5}}, 0);
    level.scene.add_body(box(2.5, 2.6, 12, 12.8, -1.5, 1.5), {.placement = BodyPlacement{}}).value();
    level.send({3, 0, -6}, {-2, 12, 7});
    level.run([&](double time) { return Point(0, 11.95 * shuttle(parks ? std::min(time, 20.0) : time, 32), 0); });
    EXPECT_EQ(level.count(GoalStatus::moving), 0) << parks;
  }
}

TEST(Lifts, OneMayGoSideways) {
  Machine level(box(-9, 0, -1, 0, -4, 4) + box(12, 20, -1, 0, -4, 4), box(0.05, 2.5, -0.2, 0, -1.25, 1.25),
                {lift_volume, {0, 0, 6}, {2.5, 1, 12}}, 0);
  level.send({2, 0, -5}, {0, 0, 17});
  const std::vector<RoutePoint> route = level.world.find_route(level.ids[0], {2, 0, -5}, {{0, 0, 17}}).value();
  EXPECT_EQ(std::ranges::count(route, Passage::lift, &RoutePoint::passage), 1);
  EXPECT_LT(level.run([](double time) { return Point(0, 0, 9.45 * shuttle(time + 5, 14)); }), 25);
  EXPECT_EQ(level.count(GoalStatus::arrived), 1);
}

TEST(Lifts, OneThatNeverComesEndsTheGoal) {
  Machine level(box(-9, 9, -1, 0, -9, 9) + box(2.5, 9, 0, 12, -9, 9), box(0, 2.45, 5.8, 6, -1.25, 1.25),
                {lift_volume, {0, 6, 1.25}, {2.5, 12.5, 2.5}}, 0);
  level.send({3, 0, -6}, {-2, 12, 7});
  level.run([](double) { return Point(0.0); });
  EXPECT_EQ(level.count(GoalStatus::no_way) + level.count(GoalStatus::blocked), 1);
}

bool shimmies(const Party& party, Point goal) {
  const auto route = party.world.find_route(party.ids[0], party.place_of(party.ids[0]), {goal});
  return route && std::ranges::any_of(*route, &RoutePoint::shimmies);
}

TEST(Shimmies, AnAgentCrossesAPitAlongAnEdge) {
  // The edge is a sill with no room to stand on, and the pit is too wide to leap.
  const Mesh wall = box(-20, 30, -30, 9, 2.25, 3) + box(-20, 30, -30, 2.7, 2, 2.25);
  for (const bool onward : {true, false}) {
    Party party(box(-6, 0, -30, 0, -2, 2) + box(7.5, 15, -30, 0, -2, 2) + wall, {.navigation_work = 0});
    party.send({0, 0, onward ? -4 : 13}, {0, 0, onward ? 13 : -4});
    ASSERT_TRUE(party.world.lock(party.ids[0], "wall_run"));
    EXPECT_TRUE(shimmies(party, {0, 0, onward ? 13 : -4}));
    EXPECT_LT(party.finish(60), 25);
  }
}

TEST(Shimmies, AnAgentGoesAlongToWhereItCanClimbUp) {
  // Over the floor, a wall stands on the edge.
  Party party(box(-6, 0, -30, 0, -2, 2) + box(-6, 9, -30, 2.9, 2, 6) + box(-7, 3, 2.9, 9, 2.2, 6),
              {.navigation_work = 0});
  party.send({0, 0, -4}, {4, 2.9, 7});
  EXPECT_TRUE(shimmies(party, {4, 2.9, 7}));
  EXPECT_LT(party.finish(60), 15);
}

}  // namespace
}  // namespace traceur::testing
