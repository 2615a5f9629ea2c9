// Levels whose faults are known. Every finding of every test is also written as a scenario, read back and played.
#include <set>

#include "io/scratch.hpp"
#include "support/three_threads.hpp"
#include "traceur/io/audit.hpp"
#include "traceur/io/player.hpp"

namespace traceur::audit {
namespace {

using ::testing::HasSubstr;

// A room 12 m square, with a start near its south wall.
class Audit : public test::Scratch {
 protected:
  void add(double x0, double x1, double y0, double y1, double z0, double z1) {
    level.mesh.add_box({{x0, y0, z0}, {x1, y1, z1}});
  }
  void add_walls(double north = 9) {
    add(-6.3, -6, -12, 9, -6, 6);
    add(6, 6.3, -12, 9, -6, 6);
    add(-6.3, 6.3, -12, 9, -6.3, -6);
    add(-6.3, 6.3, -12, north, 6, 6.3);
  }
  void add_room(double north = 9) {
    add_walls(north);
    add(-6, 6, -1, 0, -6, 6);
  }
  /// From wall to wall, north of z = 2.
  void add_room_with_pit(double depth, double width = 4) {
    add_walls();
    add(-6, 6, -12, 0, -6, 2);
    add(-6, 6, -12, -depth, 2, 2 + width);
    if (width < 4) add(-6, 6, -12, 0, 2 + width, 6);
  }

  void run() {
    Result<Report> made = audit_level(level, request);
    ASSERT_TRUE(made) << made.error().message;
    report = std::move(*made);
    const LevelFile file = write_level_copy(level, folder, "level").value();
    for (const Finding& finding : report.findings) {
      SCOPED_TRACE(finding.id + ": " + finding.text);
      ASSERT_TRUE(write_scenario(scenario_of(finding, file, request.tuning), folder / "shown.toml"));
      expect_shown(finding, ScenarioPlayer::create(load_stage(folder / "shown.toml").value()).value());
    }
  }

  static void expect_shown(const Finding& finding, ScenarioPlayer player) {
    std::set<std::string_view> states;
    bool refused = false;
    int jumps = 0;
    const auto view = [&] { return player.world().character(player.characters()[0]).value(); };
    const Point start = view().motion.position;
    while (!player.finished()) {
      ASSERT_TRUE(player.step());
      const CharacterView now = view();
      states.insert(now.plan != nullptr ? name_of(now.plan->kind) : name_of(now.state));
      for (const Event& event : player.world().events()) {
        jumps += event.kind == EventKind::jump ? 1 : 0;
        refused = refused || event.kind == (finding.move == "hang" ? EventKind::jump : EventKind::hard_landing);
      }
      for (const Refusal& one : now.refusals)
        refused = refused || (finding.refusal && describe(one) == describe(*finding.refusal));
    }
    if (finding.kind == Kind::escape) {
      EXPECT_EQ(view().state, State::dead);
    } else if (finding.kind == Kind::move) {
      EXPECT_TRUE(states.contains(finding.move));
    } else if (finding.kind == Kind::near_miss) {
      EXPECT_TRUE(refused);
      EXPECT_FALSE(states.contains(finding.move));
    } else if (finding.kind == Kind::trap) {
      EXPECT_GT(start.y, finding.place.y + 1);
      EXPECT_NEAR(view().motion.position.y, finding.place.y, 0.1);
      EXPECT_GT(jumps, 0);
    }
  }

  std::vector<Finding> found(Kind kind, std::string_view move = "") const {
    std::vector<Finding> some = report.findings;
    std::erase_if(some, [&](const Finding& one) { return one.kind != kind || (!move.empty() && one.move != move); });
    return some;
  }

  Level level{.materials = {{"stone"}}};
  Request request{.starts = {{"start", {0, 0, -4.5}}}};
  Report report;
};

TEST_F(Audit, AnEmptyRoomHasNothingToTell) {
  add_room();
  run();
  EXPECT_TRUE(report.findings.empty());
  EXPECT_NEAR(report.area(Access::open), 11.3 * 11.3, 4);
}

TEST_F(Audit, TheInsideOfASolidIsNoFloor) {
  add_room();
  add(-2, 2, 0, 9, 0, 4);
  run();
  // Its top is out of reach, and the floor under it is not counted.
  EXPECT_NEAR(report.area(Access::unreached), 3.3 * 3.3, 2);
}

TEST_F(Audit, ADeepPitIsOneTrap) {
  add_room_with_pit(4);
  run();
  ASSERT_EQ(report.count(Kind::trap), 1U);
  const Finding trap = found(Kind::trap)[0];
  EXPECT_NEAR(trap.place.y, -4, 0.01);
  EXPECT_NEAR(trap.area, 11.3 * 3.3, 3);
  EXPECT_EQ(trap.surface, "stone");
  EXPECT_EQ(report.count(Kind::escape), 0U);
  EXPECT_EQ(found(Kind::move, "roll").size(), 1U);
}

TEST_F(Audit, APitThatAJumpAndAHangLeaveIsNoTrap) {
  add_room_with_pit(3);
  run();
  EXPECT_EQ(report.count(Kind::trap), 0U);
  EXPECT_EQ(report.area(Access::one_way), 0);
  EXPECT_FALSE(found(Kind::move, "hang").empty());
}

TEST_F(Audit, TheSamePitTrapsOneWhoCannotJumpSoHigh) {
  add_room_with_pit(3);
  request.tuning.controller.jump_height = 0.5F;
  run();
  EXPECT_EQ(report.count(Kind::trap), 1U);
}

TEST_F(Audit, ASlotTooNarrowForTheMeshIsATrap) {
  add_room_with_pit(5, 0.7);
  run();
  ASSERT_EQ(report.count(Kind::trap), 1U);
  EXPECT_NEAR(found(Kind::trap)[0].place.y, -5, 0.01);
}

TEST_F(Audit, APitTooDeepForAnAgentIsStillATrap) {
  add_room_with_pit(8.05);
  run();
  EXPECT_EQ(report.count(Kind::trap), 1U);
  ASSERT_EQ(found(Kind::near_miss, "roll").size(), 1U);
  EXPECT_NEAR(found(Kind::near_miss, "roll")[0].refusal->measured, 8.05, 0.02);
}

TEST_F(Audit, ALadderUndoesATrap) {
  add_room_with_pit(5);
  level.paths.push_back({"ladder", {{1, -5, 2}, {1, 0, 2}}, {0, -1}});
  run();
  EXPECT_EQ(report.count(Kind::trap), 0U);
  EXPECT_EQ(found(Kind::move, "ladder").size(), 1U);
}

TEST_F(Audit, SoDoesAGamesOwnMode) {
  add_room_with_pit(5);
  MovementMode updraught{.name = "updraught"};
  updraught.rule = [](ModeCall& call) {
    if (call.input().traverse && call.motion().position.y < -4) call.enter();
  };
  updraught.step = [](ModeCall& call) {
    call.motion().velocity = call.motion().position.y < 0.2 ? Vec3(0, 4, 0) : Vec3(0, 0, -3);
    call.move_and_slide();
    if (call.motion().position.z < 1.5) call.leave();
  };
  updraught.links = [](LinkSearch& search) { search.offer({.from = {0, -5, 4}, .traverse = true}); };
  request.modes = {updraught};
  EXPECT_EQ(audit_level(level, request).value().count(Kind::trap), 0U);
}

TEST_F(Audit, SoDoesACrawlway) {
  // Under a wall 4 m thick, to a room from which a climb leads over it.
  add_room();
  add(-6, 6, 1.3, 5, -1, 3);
  add(-6, -3, 0, 2.5, -3, -1);
  request.starts = {{"start", {0, 5, 1}}};
  run();
  EXPECT_EQ(report.count(Kind::trap), 0U);
  EXPECT_EQ(report.area(Access::one_way), 0);
}

TEST_F(Audit, AVolumeThatForbidsTheClimbMakesATrap) {
  add_room_with_pit(2);
  level.volumes.push_back({no_traversal_volume, {0, -1, 4}, {12, 4, 4}});
  run();
  EXPECT_EQ(report.count(Kind::trap), 1U);
}

TEST_F(Audit, ATrapThatIsMeantCanBeLeftOut) {
  add_room_with_pit(4);
  level.volumes.push_back({no_audit_volume, {0, -3, 4}, {12, 2, 4}});
  run();
  EXPECT_EQ(report.count(Kind::trap), 0U);
}

TEST_F(Audit, APlaceWithAStartIsNoTrap) {
  add_room_with_pit(4);
  request.starts.push_back({"below", {0, -4, 4}});
  run();
  EXPECT_EQ(report.count(Kind::trap), 0U);
}

TEST_F(Audit, AnOpenEdgeIsOneEscape) {
  add(-6, 6, -1, 0, -6, 6);
  run();
  ASSERT_EQ(report.count(Kind::escape), 1U);
  for (const Point spot : report.findings[0].spots) EXPECT_NEAR(std::max(std::abs(spot.x), std::abs(spot.z)), 6, 0.3);
  EXPECT_EQ(report.count(Kind::trap), 0U);
}

TEST_F(Audit, AThinWallThatCanBeCaughtIsAnEscape) {
  add_room(3);
  run();
  ASSERT_EQ(report.count(Kind::escape), 1U);
  EXPECT_NEAR(found(Kind::escape)[0].place.z, 6.3, 0.3);
  EXPECT_NEAR(found(Kind::escape)[0].script.position.y, 0, 0.1) << "it shows the way onto the wall too";
}

TEST_F(Audit, AHigherOneIsNot) {
  add_room(4);
  run();
  EXPECT_EQ(report.count(Kind::escape), 0U);
}

TEST_F(Audit, UnlessACrateStandsNearIt) {
  add_room(4);
  add(-1.2, 1.2, 0, 1.2, 1.6, 4);
  run();
  ASSERT_EQ(report.count(Kind::escape), 1U);
  EXPECT_NEAR(found(Kind::escape)[0].place.z, 6.3, 0.3);
}

TEST_F(Audit, EachObstacleIsOnePlaceForItsMove) {
  add_room();
  add(-6, 6, 0, 0.6, -3, -2.7);
  add(-6, 6, 1, 9, 0, 0.5);
  add(-6, 6, 0, 2, 4, 6);
  run();
  for (const auto& [move, z] : {std::pair("hurdle", -2.85), {"slide", 0.25}, {"climb", 4.0}}) {
    ASSERT_EQ(found(Kind::move, move).size(), 1U) << move;
    EXPECT_NEAR(found(Kind::move, move)[0].place.z, z, 0.5) << move;
    EXPECT_TRUE(found(Kind::move, move)[0].reachable) << move;
  }
  EXPECT_EQ(report.count(Kind::near_miss), 0U);
}

TEST_F(Audit, MovesBehindAWallAreOutOfReach) {
  add_room();
  add(-6, 6, 0, 9, -2, -1.7);
  add(-6, 6, 0, 1, 2, 3);
  run();
  ASSERT_EQ(found(Kind::move, "vault").size(), 1U);
  EXPECT_FALSE(found(Kind::move, "vault")[0].reachable);
  EXPECT_NEAR(report.reached_area(), 11.3 * 3.3, 3);
}

struct Barrier {
  const char* name;
  /// Metres: its bottom, its top and its depth.
  double low, high, depth;
  /// Empty for no near miss.
  std::string reason;
};

void PrintTo(const Barrier& barrier, std::ostream* out) { *out << barrier.name; }

class NearMiss : public Audit, public ::testing::WithParamInterface<Barrier> {};

TEST_P(NearMiss, IsToldWithItsReason) {
  add_room();
  add(-6, 6, GetParam().low, GetParam().high, 0, GetParam().depth);
  run();
  std::vector<Finding> misses = found(Kind::near_miss);
  std::erase_if(misses, [](const Finding& miss) { return miss.place.z > 0.5; });
  ASSERT_EQ(misses.size(), GetParam().reason.empty() ? 0U : 1U);
  for (const Finding& miss : misses) EXPECT_THAT(miss.text, HasSubstr(GetParam().reason));
}

INSTANTIATE_TEST_SUITE_P(
    Audit, NearMiss,
    ::testing::Values(Barrier{"climb", 0, 2.64, 6,
                              "4 cm over; no climb: the top is 2.64 m high, and the limit is 2.60"},
                      Barrier{"at_the_margin", 0, 2.7, 6, "10 cm over; no climb"},
                      Barrier{"past_the_margin", 0, 2.72, 6, ""},
                      // A vault misses by 4 cm, but a climb serves.
                      Barrier{"another_move_serves", 0, 1.34, 1, ""},
                      // The planner's first reason is that a climb needs a deeper top.
                      Barrier{"wall_vault", 0, 2.26, 0.3, "6 cm over; no wall_vault: the top is 2.26 m high"},
                      // No climb would fit on this top, however low.
                      Barrier{"not_the_cause", 0, 2.64, 0.2, ""},
                      Barrier{"hang", 0, 3.25, 6, "5 cm over; no hang: the edge is 3.25 m up"},
                      Barrier{"slide", 0.7, 9, 1, "5 cm short; no slide: the gap is 0.70 m high"},
                      Barrier{"long_slide", 1, 9, 2.57, "7 cm over; no slide: the gap is 2.57 m deep"}));

TEST_F(Audit, AGapJustTooWideIsANearMiss) {
  add_walls();
  add(-6, 6, -12, 0, -6, 0);
  add(-6, 6, -12, -2, 0, 3.58);
  add(-6, 6, -12, 0, 3.58, 6);
  run();
  ASSERT_FALSE(found(Kind::near_miss, "leap").empty());
  EXPECT_THAT(found(Kind::near_miss, "leap")[0].text, HasSubstr("the gap is 3.58 m wide"));
}

TEST_F(Audit, IsTheSameOnAnyThreadsAndReportsProgress) {
  add_room(4);
  add(-1.2, 1.2, 0, 1.2, 1.6, 4);
  const Report alone = audit_level(level, request).value();
  testing::ThreeThreads threads;
  request.tasks = &threads;
  std::set<std::string> finished;
  request.progress = [&](std::string_view stage, std::size_t done, std::size_t total) {
    EXPECT_LE(done, total);
    if (done == total) finished.emplace(stage);
  };
  EXPECT_EQ(json_of(audit_level(level, request).value(), level, ""), json_of(alone, level, ""));
  EXPECT_THAT(finished, ::testing::IsSupersetOf({"Finding floors", "Trying moves", "Playing"}));
}

TEST_F(Audit, RefusesAStartOverNothingAndALevelTooLarge) {
  add(-1000, 1000, -1, 0, -1000, 1000);
  EXPECT_THAT(test::error_of(audit_level(level, request)), HasSubstr("it is 2000 by 2000 m"));
  request.starts = {{"start", {1100, 0, 0}}};
  EXPECT_THAT(test::error_of(audit_level(level, request)), HasSubstr("(1100.00, 0.00, 0.00): there is no floor"));
}

}  // namespace
}  // namespace traceur::audit
