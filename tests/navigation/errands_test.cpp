// Characters sent to goals: alone, interrupted, in a level that changes, and among others.
#include <gtest/gtest.h>

#include <algorithm>

#include "party.hpp"
#include "support/courses.hpp"
#include "support/three_threads.hpp"
#include "support/trial.hpp"

namespace traceur::testing {
namespace {

// Small, so that few tiles are built. Nothing can be walked round that spans it.
constexpr double side = 4;

Mesh lane(double z0 = -6, double z1 = 9, double top = 0) { return box(z0, z1, top - 1, top, -side, side); }
Mesh across(double z0, double z1, double y0, double y1) { return box(z0, z1, y0, y1, -side - 1, side + 1); }

class Errand : public Trial {
 public:
  explicit Errand(const Mesh& level, const TrialDef& def = {}) : Trial(level, def), def_(def) {}

  Point in_world(Point place) const { return moved({{place}}, def_.turn, def_.shift).vertices.front(); }
  void send(Goal goal) {
    goal.place = in_world(goal.place);
    EXPECT_TRUE(world.go_to(id, goal));
  }
  GoalStatus finish(float seconds = 30) {
    for (long left = std::lround(seconds * def_.tick_rate); left > 0 && view().goal_status == GoalStatus::moving;
         --left)
      tick();
    EXPECT_EQ(fault, "");
    return view().goal_status;
  }
  GoalStatus run(const Goal& goal) {
    send(goal);
    return finish();
  }
  /// Why it searched, each time that it said so.
  std::string reasons() const {
    std::string names;
    for (const Event& event : events_of(EventKind::route_found))
      names.append(names.empty() ? "" : " ").append(event.name.view());
    return names;
  }

 private:
  TrialDef def_;
};

TEST(Errand, GoesRoundACornerAndStopsAtItsGoal) {
  Errand errand(lane() + box(0, 0.5, 0, 5, -side - 1, 2));
  EXPECT_EQ(errand.run({{-2, 0, 4}}), GoalStatus::arrived);
  // Round the end of the wall it is 10.2 m.
  EXPECT_LT(errand.world.tick(), 60 * 3.4);
  EXPECT_LT(glm::distance(errand.play({}, 0.5F).position, Point(-2, 0, 4)), 0.2);
  EXPECT_EQ(errand.view().state, State::idle);
  EXPECT_EQ(errand.moves(), "");
  EXPECT_EQ(errand.events_of(EventKind::goal_reached).size(), 1U);
}

struct Crossing {
  const char* name;
  Mesh level;
  Point goal;
  const char* moves;
};

TEST(Errand, TakesEachKindOfLinkAtTheFirstTry) {
  const std::vector<Crossing> crossings{
      {"hurdle", lane() + across(0, 0.3, 0, 0.6), {1, 0, 5}, "hurdle"},
      {"vault", lane() + across(0, 0.6, 0, 1.1), {-2, 0, 5}, "vault"},
      {"wall", lane() + across(0, 0.3, 0, 2), {3, 0, 5}, "wall_vault"},
      {"mantle", lane() + across(0, 9, 0, 1.2), {0, 1.2, 5}, "mantle"},
      {"climb", lane() + across(0, 9, 0, 2.4), {0, 2.4, 5}, "climb"},
      {"slide", lane() + across(0, 1, 1, 6), {2, 0, 5}, "slide"},
      {"window",
       lane() + across(0, 0.3, 0, 1) + across(0, 0.3, 2.2, 6) + box(0, 0.3, 0, 6, -9, 1.1) + box(0, 0.3, 0, 6, 2.4, 9),
       {0, 0, 5},
       "vault"},
      {"leap", lane(-6, 0) + lane(3, 9), {0, 0, 6}, "leap"},
      {"drop", lane(-6, 0) + lane(0, 9, -2), {0, -2, 6}, ""},
      {"roll", lane(-6, 0) + lane(0, 12, -5), {0, -5, 9}, "roll"},
      {"hang", lane() + across(0, 9, 0, 3), {0, 3, 5}, "hang hang_climb"},
      {"a top too narrow for the mesh", lane() + across(0, 0.65, 0, 2.4), {0, 0, 6}, "climb"},
      {"a top that a vault passes over", lane() + box(0, 1.6, 0, 0.8, -0.8, 0.8), {0, 0.8, 0.8}, "mantle"},
      {"a door too narrow for the mesh",
       lane() + box(0, 0.3, 0, 6, -9, -0.35) + box(0, 0.3, 0, 6, 0.35, 9),
       {2, 0, 5},
       ""},
  };
  Random random(5);
  for (int round = 0; round < test_rounds(1); ++round) {
    for (const Crossing& crossing : crossings) {
      const float rate = std::array{30.0F, 60.0F, 120.0F}[random.below(3)];
      const float turn = random.between(0, 360);
      SCOPED_TRACE(::testing::Message() << crossing.name << " at " << rate << " Hz, turned " << turn);
      Errand errand(crossing.level, {.tick_rate = rate, .turn = turn, .shift = {7000, 30, random.between(-10, 10)}});
      EXPECT_EQ(errand.run({crossing.goal}), GoalStatus::arrived);
      EXPECT_LT(glm::distance(errand.now().position, crossing.goal), 0.3);
      EXPECT_EQ(errand.moves(), crossing.moves);
      EXPECT_EQ(errand.reasons(), "new_goal");
    }
  }
}

TEST(Errand, GetsBackOntoTheMeshFromAPostAndFromANook) {
  EXPECT_EQ(Errand(lane() + box(-3.2, -2.8, 0, 2, -0.2, 0.2), {.position = {0, 2, -3}}).run({{2, 0, 4}}),
            GoalStatus::arrived);
  const Mesh nook = box(-2.65, -2.4, 0, 1, -1, 1) + box(-4, -3.35, 0, 9, -1, 1) + box(-4, -2.4, 0, 9, -1, -0.35) +
                    box(-4, -2.4, 0, 9, 0.35, 1);
  Errand errand(lane() + nook);
  EXPECT_EQ(errand.run({{2, 0, 4}}), GoalStatus::arrived);
  EXPECT_EQ(errand.moves(), "vault");
}

TEST(Errand, DoesNotDropOntoAPlaceThatItCouldMiss) {
  // A run off the edge comes down about 3.3 m out, and a walk about 1.4.
  const auto outcome = [](double half_width) {
    return Errand(lane(-6, 0) + box(2, 9, -6, -5, -half_width, half_width)).run({{0, -5, 6}});
  };
  EXPECT_EQ(outcome(3), GoalStatus::arrived);
  EXPECT_EQ(outcome(0.6), GoalStatus::no_way);
}

TEST(Errand, UsesParkourOnlyWhereItIsQuickerAndAllowed) {
  const Mesh level = lane() + box(0, 0.4, 0, 1, -side - 1, 2.5);
  const auto moves_to = [&](Point from, const Goal& goal) {
    Errand errand(level, {.position = from});
    EXPECT_EQ(errand.run(goal), GoalStatus::arrived);
    return errand.moves();
  };
  EXPECT_EQ(moves_to({-3, 0, -2}, {{-3, 0, 3}}), "vault");
  EXPECT_EQ(moves_to({2, 0, -2}, {{2, 0, 3}}), "");
  EXPECT_EQ(moves_to({-3, 0, -2}, {.place = {-3, 0, 3}, .parkour = false}), "");
}

TEST(Errand, ItsOwnBodyAndTableDecide) {
  const Mesh wall = lane() + across(0, 0.3, 0, 2);
  MoveTable table = default_move_table();
  std::erase_if(table.rows, [](const MoveRow& row) { return row.kind == MoveKind::wall_vault; });
  EXPECT_EQ(Errand(wall, {.tuning = {{}, std::make_shared<const MoveTable>(table)}}).run({{0, 0, 5}}),
            GoalStatus::no_way);

  const Mesh hole = lane() + across(0, 3, 1.15, 9);
  EXPECT_EQ(Errand(hole).run({{0, 0, 6}}), GoalStatus::no_way);
  EXPECT_EQ(Errand(hole, {.tuning = {scaled(ControllerSettings{}, 0.6F)}}).run({{0, 0, 6}}), GoalStatus::arrived);
}

TEST(Errand, SaysWhyItCannotGo) {
  Errand errand(lane() + across(0, 0.3, 0, 9));
  ASSERT_TRUE(errand.world.build_navigation(errand.id));
  EXPECT_EQ(errand.run({{0, 0, 5}}), GoalStatus::no_way);
  EXPECT_EQ(errand.run({{0, 0, 30}}), GoalStatus::off_mesh);
  EXPECT_EQ(errand.run({{0, 4, -3}}), GoalStatus::off_mesh);
  ASSERT_EQ(errand.events_of(EventKind::goal_failed).size(), 3U);
  EXPECT_EQ(errand.events_of(EventKind::goal_failed)[0].name, "no_way");
  EXPECT_LT(glm::distance(errand.now().position, errand.samples.front().position), 0.05);
  EXPECT_EQ(errand.world.find_route(errand.id, {0, 0, -3}, {{0, 0, 5}}).error().message, "no_way");
  EXPECT_FALSE(errand.world.go_to(errand.id, {{NAN, 0, 0}}));
  EXPECT_FALSE(errand.world.go_to(errand.id, {.radius = -1}));
  EXPECT_FALSE(errand.world.go_to({}, {}));
}

TEST(Errand, MarkupAndUnclimbableBodiesForbidLinks) {
  Errand errand(lane() + across(0, 0.4, 0, 1));
  const VolumeId ban =
      errand.world.add_volume({.type = no_traversal_volume, .centre = {0, 1, 0}, .size = {12, 2, 1}}).value();
  EXPECT_EQ(errand.run({{0, 0, 5}}), GoalStatus::no_way);
  ASSERT_TRUE(errand.world.remove_volume(ban));
  ASSERT_TRUE(errand.world.lock(errand.id, "traverse"));
  EXPECT_EQ(errand.run({{0, 0, 5}}), GoalStatus::no_way);
  ASSERT_TRUE(errand.world.unlock(errand.id, "traverse"));
  EXPECT_EQ(errand.run({{0, 0, 5}}), GoalStatus::arrived);

  Errand fenced(lane());
  fenced.scene.add_body(across(0, 1.5, 0, 0.8), {.climbable = false}).value();
  EXPECT_EQ(fenced.run({{0, 0, 5}}), GoalStatus::no_way);
}

Mesh tower() { return lane() + across(0, 9, 0, 10); }
const PathDef tower_ladder{"ladder", {{1, 0, 0}, {1, 10, 0}}, {0, 1}};

TEST(Errand, GoesUpAndDownALadderAndEntersNoPathByAccident) {
  Errand errand(tower());
  EXPECT_EQ(errand.run({{-2, 10, 4}}), GoalStatus::no_way);
  errand.world.add_path(tower_ladder).value();
  EXPECT_EQ(errand.run({{1, 0, -0.45}}), GoalStatus::arrived);
  EXPECT_TRUE(errand.events_of(EventKind::edge_start).empty());
  EXPECT_EQ(errand.run({{-2, 10, 4}}), GoalStatus::arrived);
  EXPECT_EQ(errand.run({{3, 0, -4}}), GoalStatus::arrived);
  EXPECT_EQ(errand.events_of(EventKind::edge_end).size(), 2U);
}

TEST(Errand, FollowsALedgeThatIsSeveralTilesLong) {
  Errand errand(lane(-6, 0) + lane(30, 36) + box(0, 30, -1, 0, 0, 0.35) + box(0, 30, -1, 4, 0.35, 1),
                {.tick_rate = 30});
  ASSERT_TRUE(errand.world.lock(errand.id, "wall_run"));
  errand.world.add_path({"ledge", {{0.17, 0, 0}, {0.17, 0, 30}}}).value();
  EXPECT_EQ(errand.run({{-2, 0, 33}}), GoalStatus::arrived);
  EXPECT_EQ(errand.events_of(EventKind::edge_end).size(), 1U);
}

TEST(Errand, OneThatIsStoppedOnALadderGetsOffIt) {
  Errand errand(tower());
  errand.world.add_path(tower_ladder).value();
  errand.send({{-2, 10, 4}});
  errand.finish(3);
  ASSERT_EQ(errand.view().state, State::ladder);
  ASSERT_TRUE(errand.world.stop(errand.id));
  for (int i = 0; i < 600; ++i) errand.tick();
  EXPECT_EQ(errand.view().state, State::idle);
  EXPECT_NEAR(errand.now().position.y, 10, 0.01);
}

TEST(Errand, RecoversFromAnInterruptionAtAnyMoment) {
  Errand errand(lane(-6, 12) + across(-1, -0.6, 0, 1) + across(2, 3, 1, 6) + across(6, 12, 0, 3), {.tick_rate = 30});
  const Goal goal{{1, 3, 9}};
  errand.send(goal);
  std::vector<Snapshot> moments;
  while (errand.view().goal_status == GoalStatus::moving && moments.size() < 600) {
    moments.push_back(errand.world.snapshot());
    errand.tick();
  }
  ASSERT_EQ(errand.moves(), "vault slide hang hang_climb");
  for (std::size_t i = 0; i < moments.size(); ++i) {
    World& world = errand.world;
    ASSERT_TRUE(world.restore(moments[i]));
    EXPECT_TRUE(i % 3 == 0   ? world.damage(errand.id, 1)
                : i % 3 == 1 ? world.cancel_move(errand.id)
                             : world.launch(errand.id, {1, 3, -2}));
    for (int left = 900; left > 0 && errand.view().goal_status == GoalStatus::moving; --left) world.step();
    EXPECT_EQ(errand.view().goal_status, GoalStatus::arrived) << "interrupted on tick " << i;
  }
}

TEST(Errand, ChasesAGoalThatMoves) {
  Errand errand(lane() + across(0, 0.4, 0, 1));
  errand.send({.place = {-3, 0, -2}, .radius = 1});
  Point quarry{-3, 0, -2};
  for (int i = 0; i < 300; ++i) {
    quarry = glm::mix(Point(-3, 0, -2), Point(3, 0, 7), std::min(i / 120.0, 1.0));
    // For a while it is high in the air.
    if (i > 30 && i < 70) quarry.y = 5;
    ASSERT_TRUE(errand.world.move_goal(errand.id, quarry));
    errand.tick();
  }
  EXPECT_EQ(errand.view().goal_status, GoalStatus::arrived);
  EXPECT_LT(glm::distance(errand.now().position, quarry), 1.3);
  EXPECT_TRUE(errand.events_of(EventKind::goal_failed).empty());
}

// Two doors in a wall that cannot be climbed, at x = -2.5 and 2.5.
Mesh two_doors() {
  return lane(-9, 9) + box(0, 0.3, 0, 9, -9, -3.2) + box(0, 0.3, 0, 9, -1.8, 1.8) + box(0, 0.3, 0, 9, 3.2, 9);
}

TEST(Errand, FindsANewWayWhenABodyIsAddedOrComesToRest) {
  for (const bool slides : {false, true}) {
    Errand errand(two_doors(), {.position = {-2.5, 0, -8}});
    errand.send({.place = {-2.5, 0, 4}, .gait = Gait::walk});
    errand.finish(0.3F);
    const Mesh door = box(-0.2, 0, 0, 9, -3.5, -1.5);
    const BodyId body =
        errand.scene.add_body(door, {.placement = slides ? std::optional(BodyPlacement{{0, 3, 0}}) : std::nullopt})
            .value();
    for (int i = 29; slides && i >= 0; --i) {
      ASSERT_TRUE(errand.scene.move_body(body, {{0, 0.1 * i, 0}}));
      errand.tick();
    }
    EXPECT_EQ(errand.finish(), GoalStatus::arrived);
    EXPECT_EQ(errand.reasons(), "new_goal level_changed");

    ASSERT_TRUE(errand.scene.remove_body(body));
    EXPECT_EQ(errand.world.find_route(errand.id, {-2.5, 0, 4}, {{-2.5, 0, -4}}).value().size(), 2U);
  }
}

TEST(Errand, FindsANewWayWhenAMoveIsRefused) {
  Errand errand(lane() + across(0, 0.4, 0, 1), {.position = {-2, 0, -4}});
  ASSERT_TRUE(errand.world.build_navigation(errand.id));
  errand.send({{-2, 0, 5}});
  errand.tick();
  errand.world.add_volume({.type = no_traversal_volume, .centre = {-3, 1, 0}, .size = {8, 2, 1}}).value();
  EXPECT_EQ(errand.finish(), GoalStatus::arrived);
  EXPECT_EQ(errand.reasons(), "new_goal refused");
}

TEST(Party, TwoWhoMeetHeadOnPassWithoutTouching) {
  Party party(lane());
  party.send({0, 0, -5}, {0, 0, 8});
  party.send({0, 0, 7}, {0, 0, -5.5});
  EXPECT_LT(party.finish(10), 3.8);
  EXPECT_GT(party.nearest, 0.61);
}

TEST(Party, ARingChangesSidesAndAHeapSharesOneGoal) {
  Party ring(box(-8, 8, -1, 0, -8, 8));
  Party heap(box(-8, 8, -1, 0, -8, 8));
  for (int i = 0; i < 16; ++i) {
    const Point place(direction_of_yaw(22.5F * static_cast<float>(i)) * 6.0F);
    ring.send(place, -place);
    heap.send(place, Point(0.0));
  }
  EXPECT_LT(ring.finish(20), 9);
  EXPECT_LT(heap.finish(20), 12);
  for (const CharacterId id : heap.ids) EXPECT_LT(glm::length(heap.place_of(id)), 2.5);
}

TEST(Party, TwoStreamsGetThroughOneDoor) {
  for (const int each_way : {1, 8}) {
    Party party(box(-9, 10, -1, 0, -6, 6) + box(0, 1, 0, 9, -9, -0.55) + box(0, 1, 0, 9, 0.55, 9));
    for (int i = 0; i < each_way; ++i) {
      const int row = i / 4;
      party.send({2 * (i % 4) - 3, 0, -3 - row}, {2 * (i % 4) - 3, 0, 7 + row});
      party.send({2 * (i % 4) - 3, 0, 4 + row}, {2 * (i % 4) - 3, 0, -6 - row});
    }
    EXPECT_LT(party.finish(60), 4 + 3 * each_way);
  }
}

TEST(Party, TheyTakeTurnsAtAWindowAndOnALadder) {
  Party window(lane() + across(0, 0.3, 0, 1) + across(0, 0.3, 2.3, 9) + box(0, 0.3, 0, 9, -9, -0.7) +
               box(0, 0.3, 0, 9, 0.7, 9));
  Party ladder(tower());
  ladder.world.add_path(tower_ladder).value();
  for (int i = 0; i < 3; ++i) {
    const double x = 2.5 * i - 2.5;
    window.send({x, 0, -3}, {x, 0, 7});
    window.send({x, 0, 3.3}, {x, 0, -5});
    ladder.send({x, 0, -3}, {x, 10, 7});
    ladder.send({x, 10, 4}, {x, 0, -5});
  }
  EXPECT_LT(window.finish(60), 18);
  EXPECT_EQ(window.cut_short, 0);
  EXPECT_LT(ladder.finish(90), 35);
  EXPECT_EQ(ladder.cut_short, 0);
}

// A crowd in clutter, with a crate that moves for a while and a wall that comes later.
class Fair : public Party {
 public:
  explicit Fair(const WorldDef& def = {})
      : Party(level(), def),
        crate_(scene.add_body(box(0, 2, 0, 1, 0, 2), {.placement = BodyPlacement{}}).value()),
        wall_(scene.add_body(box(-3, -2.7, 0, 2, -5, 5), {.layers = 0}).value()) {
    Random random(2);
    for (int i = 0; i < 16; ++i) {
      const double x = random.between(-7, 7);
      ids.push_back(world.spawn({.position = {x, 6, random.between(-7, 7)}}).value());
    }
  }

  void set_scene(std::uint64_t tick) {
    const auto slid = static_cast<double>(std::clamp<std::uint64_t>(tick, 40, 70) - 40);
    EXPECT_TRUE(scene.move_body(crate_, {{0.05 * slid, 0, 0}}));
    EXPECT_TRUE(scene.set_layers(wall_, tick >= 130 ? 1 : 0));
  }

  std::vector<Point> play_until(std::uint64_t tick) {
    while (world.tick() < tick) {
      const std::uint64_t now = world.tick();
      set_scene(now);
      Random random(now);
      for (const CharacterId id : ids) {
        const double x = random.between(-7, 7);
        if (world.character(id)->goal_status == GoalStatus::moving) continue;
        EXPECT_TRUE(world.go_to(id, {{x, 0, random.between(-7, 7)}}));
      }
      world.step();
    }
    std::vector<Point> places;
    places.reserve(ids.size());
    for (const CharacterId id : ids) places.push_back(place_of(id));
    return places;
  }

 private:
  static Mesh level() {
    Random random(8);
    return clutter(random, 14);
  }

  BodyId crate_;
  BodyId wall_;
};

TEST(Party, NeitherThreadsNorWhatWasBuiltBeforeChangeABit) {
  for (const float work : {0.0F, WorldDef{}.navigation_work}) {
    Fair plain({.navigation_work = work});
    plain.play_until(85);
    const Snapshot middle = plain.world.snapshot();
    const std::vector<Point> end = plain.play_until(300);

    ThreeThreads threads;
    Fair threaded({.navigation_work = work, .tasks = &threads});
    // Where building is spread over ticks, to build ahead shortens the waits.
    if (work == 0) {
      ASSERT_TRUE(threaded.world.build_navigation(threaded.ids[0]));
    }
    EXPECT_EQ(threaded.play_until(300), end);

    Fair fresh({.navigation_work = work});
    for (Fair* fair : {&fresh, &plain}) {
      fair->set_scene(84);
      ASSERT_TRUE(fair->world.restore(middle));
      EXPECT_EQ(fair->play_until(300), end);
    }
  }
}

}  // namespace
}  // namespace traceur::testing
