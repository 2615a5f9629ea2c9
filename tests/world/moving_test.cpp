// Bodies that move: riding them, leaving them, making moves over them, and being pushed by them.
#include <gmock/gmock.h>

#include "support/fairground.hpp"

namespace traceur::testing {
namespace {

using ::testing::HasSubstr;

Mesh deck(double half = 3) { return box(-half, half, -0.3, 0, -half, half); }
Mesh cellar() { return box(-far, far, -31, -30); }
// Across the way at `z`, with no thickness.
Mesh pane(double z) { return sheet({-6, 0, z}, {6, 0, z}, {6, 3, z}, {-6, 3, z}); }

Course after(double start, const Course& course) {
  return [=](double time) { return course(std::max(time - start, 0.0)); };
}

class Moving : public ::testing::TestWithParam<float> {
 protected:
  void TearDown() override {
    if (ground_) {
      EXPECT_EQ(ground_->fault, "");
    }
  }
  Fairground& open(const Mesh& level) {
    TearDown();
    return ground_.emplace(level, WorldDef{.tick_rate = GetParam()});
  }

 private:
  std::optional<Fairground> ground_;
};
INSTANTIATE_TEST_SUITE_P(Hz, Moving, ::testing::Values(20.0F, 60.0F, 144.0F));

TEST_P(Moving, RidesLiftsTurntablesAndDecksWithFeetPlanted) {
  const Course rocking = [](double time) {
    return BodyPlacement{{time, 0, 0}, rotation_about({0, 0, 1}, 8 * sin_degrees(static_cast<float>(90 * time)))};
  };
  for (const Course& course : {steady({0, 3, 0}), steady({0, -6, 0}), steady({9, 1, -4}), spinning(100), rocking}) {
    Fairground& ground = open(cellar());
    const BodyId body = ground.add(deck(), after(0.5, course));
    const CharacterId id = ground.spawn({1.5, 0, 1});
    must(ground.world.set_posing(id, Posing{}));
    ground.play(0.5);
    const auto start = landmarks(*ground.view(id).skeleton, *ground.view(id).pose);
    ground.play(4, [&] {
      const CharacterView view = ground.view(id);
      ASSERT_EQ(view.state, State::idle);
      ASSERT_LT(glm::distance(ground.on(body, view.motion.position), Point(1.5, 0, 1)), 0.05);
      ASSERT_TRUE(view.pose->contact(Limb::foot_l).planted && view.pose->contact(Limb::foot_r).planted);
      const auto now = landmarks(*view.skeleton, *view.pose);
      for (std::size_t i = 0; i < now.size(); ++i) {
        if (!now[i].name.starts_with("toe") && !now[i].name.starts_with("heel")) continue;
        ASSERT_LT(glm::distance(ground.on(body, now[i].place), start[i].place), 0.005) << now[i].name;
      }
    });
    EXPECT_TRUE(ground.events_of(EventKind::footstep).empty());
  }
}

TEST_P(Moving, TurnsWithATurntableAndWalksOnIt) {
  Fairground& ground = open(cellar());
  const BodyId table = ground.add(deck(6), spinning(45));
  const CharacterId id = ground.spawn({0, 0, 2});
  must(ground.world.set_posing(id, Posing{}));
  ground.play(0);
  const float yaw = ground.view(id).motion.yaw;
  ground.play(2);
  EXPECT_NEAR(ground.view(id).motion.yaw - yaw, 90, 0.01);

  ground.steer(id, go(Gait::walk, -90));
  std::array<std::optional<Point>, 2> prints;
  ground.play(3, [&] {
    for (const std::size_t side : {0, 1}) {
      const Contact& contact = ground.view(id).pose->contact(side == 0 ? Limb::foot_l : Limb::foot_r);
      const Point place = ground.on(table, contact.place);
      // Turning round pivots on the ball of a foot.
      if (prints[side] && contact.planted && ground.time() > 3) {
        EXPECT_LT(glm::distance(*prints[side], place), 0.001);
      }
      prints[side] = contact.planted ? std::optional(place) : std::nullopt;
    }
  });
  EXPECT_GE(ground.events_of(EventKind::footstep).size(), 4U);
}

TEST_P(Moving, JumpsAsHighOffALiftAsOffTheFloor) {
  for (const Point velocity : {Point(0, -3, 0), Point(0, -8, 0), Point(0, 3, 0), Point(7, 0, 0)}) {
    Fairground& ground = open(cellar());
    const BodyId lift = ground.add(deck(), steady(velocity));
    const CharacterId id = ground.spawn(Point(0.0));
    ground.play(0.5);
    ground.steer(id, {.jump = true});
    ground.play(0);
    EXPECT_EQ(ground.view(id).state, State::jump);
    double highest = 0;
    ground.play(1.5, [&] { highest = std::max(highest, ground.on(lift, ground.feet(id)).y); });
    EXPECT_NEAR(highest, 1, 0.02);
    ASSERT_EQ(ground.events_of(EventKind::land).size(), 1U);
    EXPECT_NEAR(ground.events_of(EventKind::land)[0].amount, 1, 0.05);
    EXPECT_LT(glm::length(ground.on(lift, ground.feet(id))), 0.02);
  }
}

TEST_P(Moving, KeepsAPlatformsSpeedWhenItLeaves) {
  Fairground& ground = open(box(-far, far, -3, -2));
  ground.add(deck(1), steady({5, 0, 0}));
  const CharacterId id = ground.spawn(Point(0.0));
  ground.steer(id, go(Gait::walk));
  ASSERT_TRUE(ground.play_until(id, State::fall));
  const double x = ground.feet(id).x;
  ground.play(0.25);
  EXPECT_NEAR(ground.feet(id).x - x, 1.25, 0.01);
  ground.steer(id, {});
  ASSERT_TRUE(ground.play_until(id, State::move));
  EXPECT_NEAR(ground.view(id).motion.velocity.x, 5, 0.01);
  EXPECT_EQ(ground.view(id).motion.carried, Vec3(0.0F));
  EXPECT_TRUE(ground.play_until(id, State::idle, 1));
}

TEST_P(Moving, IsPickedUpAndSetDownByALiftThatPassesThroughTheFloor) {
  Fairground& ground = open(floor_slab());
  ground.add(deck(), [](double time) { return BodyPlacement{{0, 2 - 3 * std::abs(time - 1), 0}}; });
  const CharacterId id = ground.spawn(Point(0.0));
  ground.play(1);
  EXPECT_NEAR(ground.feet(id).y, 2, 0.005);
  ground.play(1);
  EXPECT_NEAR(ground.feet(id).y, 0, 0.005);
  EXPECT_TRUE(ground.events_of(EventKind::land).empty());
}

TEST_P(Moving, MakesMovesInTheObstaclesFrame) {
  struct Case {
    Mesh obstacle;
    Course course;
    State move;
  };
  const Mesh wall = box(0, 0.6, -2, 1, -5, 5);
  const Mesh block = box(0, 5, -3, 1.9, -5, 5);
  for (const auto& [obstacle, course, move] :
       {Case{wall, steady({1.5, 0, 0}), State::vault}, Case{wall, steady({0, 0, -1.5}), State::vault},
        Case{wall, steady({0, 0, 1.5}), State::vault}, Case{wall, spinning(15), State::vault},
        Case{block, steady({1, 0.5, 0}), State::climb}, Case{block, steady({0, -0.5, 0}), State::climb}}) {
    Fairground& ground = open(floor_slab());
    const BodyId body = ground.add(obstacle, course);
    const CharacterId id = ground.spawn({0, 0, -3});
    must(ground.world.set_posing(id, Posing{}));
    ground.steer(id, charge());
    ASSERT_TRUE(ground.play_until(id, move));
    const Point edge = ground.on(body, ground.view(id).plan->targets.front().position);
    while (ground.view(id).state == move) {
      ASSERT_LT(glm::distance(ground.on(body, ground.view(id).plan->targets.front().position), edge), 0.001);
      ground.play(0);
    }
    EXPECT_FALSE(ground.events_of(EventKind::move_end).at(0).interrupted);
    EXPECT_EQ(ground.events_of(EventKind::hand_plant).at(0).body, body);
    ground.steer(id, {});
    ground.play(0.1);
    const Point end = ground.on(body, ground.feet(id));
    EXPECT_NEAR(end.x, edge.x, 0.4);
    EXPECT_GT(end.z, move == State::vault ? 0.6 : 0.0);
    EXPECT_NEAR(move == State::vault ? ground.feet(id).y : end.y - 1.9, 0, 0.01);
  }
}

TEST_P(Moving, RefusesAnObstacleThatIsTooFastUnlessItRidesAlong) {
  const Mesh wall = box(0, 0.6, 0, 1);
  Fairground& beside = open(floor_slab());
  beside.add(wall, steady({3, 0, 0}));
  CharacterId id = beside.spawn({0, 0, -3});
  beside.steer(id, charge());
  beside.play(2);
  EXPECT_TRUE(beside.events_of(EventKind::move_start).empty());
  EXPECT_THAT(describe(beside.view(id).refusals.front()),
              HasSubstr("no vault: the obstacle moves at 3.00 m/s, and the limit is 2.00"));

  Fairground& aboard = open(cellar());
  const BodyId train = aboard.add(wall + deck(8), steady({20, -2, 5}));
  id = aboard.spawn({0, 0, -3});
  aboard.steer(id, charge());
  aboard.play(2);
  EXPECT_FALSE(aboard.events_of(EventKind::move_end).at(0).interrupted);
  EXPECT_GT(aboard.on(train, aboard.feet(id)).z, 2);
}

TEST_P(Moving, HangsFromABodyThatMovesAndLeapsToOne) {
  Fairground& ground = open(floor_slab());
  const BodyId beam = ground.add(box(0, 2, 2.5, 3, -5, 5), [](double time) {
    return BodyPlacement{{time, 0.1 * time, 0}, spinning(4)(time).rotation};
  });
  CharacterId id = ground.spawn({0, 0, -0.6});
  ground.steer(id, {.move = {0, 0.3F}, .traverse = true, .jump = true});
  ASSERT_TRUE(ground.play_until(id, State::hang));
  ground.steer(id, {});
  ground.play(1);
  const Point place = ground.on(beam, ground.feet(id));
  ground.play(3);
  EXPECT_EQ(ground.view(id).state, State::hang);
  EXPECT_LT(glm::distance(ground.on(beam, ground.feet(id)), place), 0.01);

  Fairground& chasm = open(floor_slab(-far, 0) + cellar());
  const BodyId raft = chasm.add(box(2, 9, -1, 0, -9, 9), steady({1, 0.3, 0.3}));
  id = chasm.spawn({0, 0, -4});
  chasm.steer(id, charge());
  ASSERT_TRUE(chasm.play_until(id, State::leap));
  ASSERT_TRUE(chasm.play_until(id, State::move));
  EXPECT_FALSE(chasm.events_of(EventKind::move_end).at(0).interrupted);
  EXPECT_NEAR(chasm.on(raft, chasm.feet(id)).y, 0, 0.01);
}

TEST_P(Moving, FallsFromWhereTheObstacleWasRemoved) {
  Fairground& ground = open(floor_slab());
  const BodyId block = ground.add(box(0, 5, 0, 2.4), steady(Point(0.0)));
  const CharacterId id = ground.spawn({0, 0, -3});
  ground.steer(id, charge());
  while (ground.feet(id).y < 1 && ground.time() < 5) ground.play(0);
  const double height = ground.feet(id).y;
  ground.remove(block);
  ground.play(0);
  EXPECT_EQ(ground.view(id).state, State::fall);
  EXPECT_TRUE(ground.events_of(EventKind::move_end).at(0).interrupted);
  ground.play(1, [&] { EXPECT_LE(ground.feet(id).y, height); });
  EXPECT_NEAR(ground.feet(id).y, 0, 0.005);
}

TEST_P(Moving, EndsAMoveAtAFreePlaceWhenADoorCloses) {
  for (const double door : {0.3, 0.7, 1.1}) {
    Fairground& ground = open(floor_slab() + box(0, 0.6, 0, 1));
    const CharacterId id = ground.spawn({0, 0, -3});
    ground.steer(id, charge());
    ASSERT_TRUE(ground.play_until(id, State::vault));
    ground.add(moved(pane(door), 0, {7, 0, 0}), after(ground.time(), steady({-20, 0, 0}, 0.3)));
    ground.steer(id, {});
    ground.play(3);
    EXPECT_TRUE(ground.events_of(EventKind::move_end).at(0).interrupted);
    EXPECT_EQ(ground.view(id).state, State::idle);
    EXPECT_LT(ground.feet(id).z, door);
    EXPECT_TRUE(ground.events_of(EventKind::teleport).empty());
  }
}

TEST_P(Moving, IsPushedByAWallHoweverThinAndFast) {
  for (const double speed : {0.05, 2.0, 30.0, 120.0}) {
    Fairground& ground = open(floor_slab() + box(2, far, 0, 0.2));
    const double distance = std::min(4 * speed, 8.0);
    ground.add(pane(-0.35), after(0.1, steady({0, 0, speed}, distance / speed)));
    const CharacterId id = ground.spawn(Point(0.0));
    ground.play(4.2);
    EXPECT_NEAR(ground.feet(id).z, distance - 0.048, 0.01) << speed;
    EXPECT_NEAR(ground.feet(id).x, 0, 0.001);
    EXPECT_TRUE(ground.events_of(EventKind::crushed).empty());
  }
}

TEST_P(Moving, IsSweptRoundByADoorAndSlidesOutOfAWedge) {
  Fairground& hall = open(floor_slab());
  const BodyId door = hall.add(pane(0), after(0.1, spinning(360)));
  CharacterId id = hall.spawn({-1, 0, 1});
  hall.play(0.4);
  EXPECT_NEAR(hall.on(door, hall.feet(id)).z, 0.3, 0.02);

  Fairground& wedge = open(floor_slab() + moved(pane(0), 25, {0, 0, 1}));
  wedge.add(pane(-1), steady({0, 0, 1}, 3));
  id = wedge.spawn(Point(0.0));
  wedge.play(3);
  EXPECT_LT(wedge.feet(id).x, -2);
  EXPECT_TRUE(wedge.events_of(EventKind::crushed).empty());
}

TEST_P(Moving, IsCrushedOnceAndComesOutOnTheSameSide) {
  for (const double speed : {1.0, 40.0}) {
    Fairground& ground = open(floor_slab() + pane(1));
    // It closes right up to the fixed wall, waits, and goes back.
    const BodyId press = ground.add(pane(-1), [=](double time) {
      return BodyPlacement{{0, 0, glm::clamp(std::min(time - 0.1, 5 - time) * speed, 0.0, 2.0)}};
    });
    const CharacterId id = ground.spawn(Point(0.0));
    ground.play(2.2);
    ground.steer(id, go(Gait::sprint, 180));
    ground.play(0.5);
    EXPECT_NEAR(ground.feet(id).z, 0.698, 0.005);
    ground.play(3.5);
    ASSERT_EQ(ground.events_of(EventKind::crushed).size(), 1U);
    EXPECT_EQ(ground.events_of(EventKind::crushed)[0].body, press);
    EXPECT_NEAR(ground.feet(id).z, -0.698, 0.005);
  }
}

TEST_P(Moving, IsLetGoByASlantedWallThatHasGoneOnThroughTheLevel) {
  // Slanted, so that the wall's box reaches the character long after the wall has left it.
  Fairground& ground = open(moved(floor_slab() + pane(1), 45));
  ground.add(moved(pane(-1), 45), after(0.1, steady(Point(direction_of_yaw(45)) * 2.0, 1.5)));
  const CharacterId id = ground.spawn(Point(0.0));
  ground.play(2);
  ASSERT_EQ(ground.events_of(EventKind::crushed).size(), 1U);
  ground.steer(id, go(Gait::run, 225));
  ground.play(1);
  EXPECT_LT(ground.feet(id).z, -1);
}

TEST_P(Moving, IsCrushedBetweenTwoWallsOrAgainstACeiling) {
  Fairground& hall = open(floor_slab());
  hall.add(pane(-2), after(0.1, steady({0, 0, 30}, 0.06)));
  hall.add(pane(2), after(0.1, steady({0, 0, -30}, 0.06)));
  CharacterId id = hall.spawn({0, 0, 0.5});
  hall.play(1);
  EXPECT_EQ(hall.events_of(EventKind::crushed).size(), 1U);
  EXPECT_NEAR(hall.feet(id).z, 0, 0.2);

  Fairground& shaft = open(box(-far, far, 3, 3.1));
  shaft.add(deck(), [](double time) { return BodyPlacement{{0, std::max(2 - 2 * std::abs(time - 1), 0.0), 0}}; });
  id = shaft.spawn(Point(0.0));
  shaft.play(3);
  EXPECT_EQ(shaft.events_of(EventKind::crushed).size(), 1U);
  EXPECT_EQ(shaft.view(id).state, State::idle);
  EXPECT_LT(glm::length(shaft.feet(id)), 0.05);
}

// Counts the times that a cache is filled.
class CountingScene final : public Scene {
 public:
  void find_triangles(const Box& box, Point origin, Filter filter, TriangleSink& sink) const override {
    ++fills;
    inner.find_triangles(box, origin, filter, sink);
  }
  Box bounds() const override { return inner.bounds(); }
  std::uint64_t revision() const override { return inner.revision(); }
  std::span<const MovableBody> movable_bodies() const override { return inner.movable_bodies(); }

  MeshScene inner;
  mutable int fills = 0;
};

TEST(MovingBody, RefillsOnlyTheCachesThatItReaches) {
  CountingScene scene;
  const BodyId floor = scene.inner.add_body(floor_slab()).value();
  const BodyId lift = scene.inner.add_body(deck(), {.placement = BodyPlacement{}}).value();
  World world = World::create(scene).value();
  for (int i = 0; i < 10; ++i) world.spawn({.position = {10.0 + i, 0, 0}}).value();
  for (int tick = 0; tick < 60; ++tick) {
    if (tick == 5) scene.fills = 0;
    must(scene.inner.move_body(lift, {{0, 0.01 * tick, 0}}));
    world.step();
  }
  EXPECT_EQ(scene.fills, 0);

  EXPECT_THAT(scene.inner.move_body(floor, {}).error().message, HasSubstr("cannot move"));
  EXPECT_THAT(scene.inner.move_body(lift, {Point(NAN)}).error().message, HasSubstr("finite"));
  EXPECT_THAT(scene.inner.move_body(lift, {{}, Quat(2, 0, 0, 0)}).error().message, HasSubstr("length 1"));
  EXPECT_THAT(scene.inner.move_body({}, {}).error().message, HasSubstr("never added"));
}

}  // namespace
}  // namespace traceur::testing
