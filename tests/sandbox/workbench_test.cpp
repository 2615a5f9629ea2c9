// The sandbox without its window.
#include "sandbox/workbench.hpp"

#include "io/scratch.hpp"
#include "sandbox/aiming.hpp"
#include "sandbox/start.hpp"
#include "traceur/core/random.hpp"
#include "traceur/io/tuning_file.hpp"

namespace traceur::test {
namespace {

using namespace sandbox;
using testing::HasSubstr;

const Input forward{.move = {0, 1}};
const Input charge{.move = {0, 1}, .traverse = true};

void play(Session& session, const Input& input, double seconds) {
  session.give(input);
  for (auto ticks = std::lround(seconds * 60); ticks > 0; --ticks) {
    ASSERT_EQ(error_of(session.step()), "");
  }
}

/// What one run down a lane came to.
struct Attempt {
  Outcome outcome;
  /// Of the last obstacle or fall that a move was made for.
  float height = 0;
  bool got_through = false;
  std::size_t paths_crossed = 0;
};

bool has_a_height(const Exhibit& exhibit) {
  return exhibit.outcome.moves.size() == 1 && exhibit.outcome.moves[0] != MoveKind::leap &&
         exhibit.outcome.modes.empty();
}

Attempt attempt(const Level& level, const Exhibit& exhibit, Gait gait) {
  Stage stage = stage_for(level, {exhibit.origin - Point(0, 0, 4.5)});
  stage.scenario.paths = exhibit.paths;
  stage.scenario.volumes = exhibit.volumes;
  ScenarioPlayer player = *ScenarioPlayer::create(std::move(stage));
  player.steer(0, {.move = {0, 1}, .gait = gait, .traverse = exhibit.paths.empty()});
  Attempt result;
  while (!result.got_through && !result.outcome.refusal && player.time() < 20 && player.step()) {
    const CharacterView view = *player.world().character(player.characters()[0]);
    for (const Event& event : player.world().events()) {
      if (event.kind == EventKind::land && exhibit.outcome.moves == std::vector{MoveKind::roll})
        result.height = event.amount;
      if (event.kind == EventKind::mode_start && !exhibit.outcome.modes.empty())
        result.outcome.modes.push_back(event.name);
      if (event.kind == EventKind::edge_end) ++result.paths_crossed;
      // Running off an edge is a leap refused, and a wall to be jumped at is a climb refused.
      const bool harmless =
          event.refusal.move == MoveKind::leap || exhibit.outcome.refusal || exhibit.outcome.needs_jump;
      if (event.kind == EventKind::refusal && !harmless) ADD_FAILURE() << describe(event.refusal);
      if (event.kind != EventKind::move_start) continue;
      result.outcome.moves.push_back(view.plan->kind);
      if (!has_a_height(exhibit) || view.plan->kind == MoveKind::roll) continue;
      result.height = view.plan->kind == MoveKind::slide ? view.obstacle->gap->height : view.obstacle->top->height;
    }
    if (exhibit.outcome.needs_jump && !result.outcome.needs_jump &&
        view.motion.position.z > exhibit.origin.z + exhibit.outcome.jump_at) {
      result.outcome.needs_jump = true;
      player.steer(0, {.move = {0, 1}, .gait = gait, .traverse = true, .jump = true});
    }
    const bool stopped = player.time() > 2.5 && view.plan == nullptr && !view.refusals.empty();
    if (stopped && exhibit.outcome.refusal) result.outcome.refusal = view.refusals.front().check;
    result.got_through =
        view.plan == nullptr && !view.path && view.motion.position.z > exhibit.origin.z + exhibit.length;
  }
  return result;
}

TEST(Playground, EachExhibitDoesWhatItsLabelSays) {
  const Playground playground = make_playground();
  for (const Station& station : playground.stations) {
    for (const Exhibit& exhibit : station.exhibits) {
      for (const Gait gait : {Gait::run, Gait::sprint}) {
        SCOPED_TRACE(station.name + ", " + exhibit.label + (gait == Gait::run ? ", running" : ", sprinting"));
        const Attempt made = attempt(playground.level, exhibit, gait);
        EXPECT_EQ(made.outcome.moves, exhibit.outcome.moves);
        EXPECT_EQ(made.outcome.modes, exhibit.outcome.modes);
        EXPECT_EQ(made.outcome.refusal ? name_of(*made.outcome.refusal) : "",
                  exhibit.outcome.refusal ? name_of(*exhibit.outcome.refusal) : "");
        EXPECT_EQ(made.paths_crossed, exhibit.paths.size());
        EXPECT_EQ(made.got_through, !exhibit.outcome.refusal);
        if (has_a_height(exhibit)) {
          EXPECT_NEAR(made.height, std::stod(exhibit.label), 0.05);
        }
      }
    }
  }
}

Level boxes(std::initializer_list<Box> list, bool inside_out = false) {
  Level level;
  for (const Box& box : list) level.mesh.add_box(box);
  for (auto& triangle : level.mesh.triangles) std::swap(triangle[0], triangle[inside_out ? 1 : 0]);
  return level;
}

TEST(Start, IsInTheOpenOnTheLargestFloor) {
  const Box ground{{-20, -5, -20}, {20, 0, 20}};
  const Box keep{{-6, 0, -6}, {6, 9, 6}};
  const Point outside = find_start(boxes({ground, keep, {{40, -30, 0}, {50, -29, 10}}}), {})->position;
  EXPECT_NEAR(outside.y, 0, 1e-6);
  EXPECT_THAT(std::max(std::abs(outside.x), std::abs(outside.z)), testing::AllOf(testing::Gt(8), testing::Lt(18)));

  EXPECT_NEAR(find_start(boxes({ground, {{-21, 4, -21}, {21, 4.2, 21}}}), {})->position.y, 0, 1e-6) << "under a roof";
  EXPECT_NEAR(find_start(boxes({ground}, true), {})->position.y, -5, 1e-6) << "a room";
  EXPECT_NEAR(find_start(boxes({ground, {{-19, 0, -19}, {19, 3, 19}}}), {})->position.y, 3, 1e-6) << "a buried floor";
  Level wall;
  wall.mesh.add_quad({0, 0, 0}, {9, 0, 0}, {9, 9, 0}, {0, 9, 0});
  EXPECT_THAT(error_of(find_start(wall, {})), HasSubstr("no floor"));
}

TEST(Start, IsFoundOnRealLevels) {
  const char* data = std::getenv("TRACEUR_TEST_DATA");
  if (data == nullptr) GTEST_SKIP() << "TRACEUR_TEST_DATA is not set";
  for (const auto& entry : std::filesystem::directory_iterator(std::filesystem::path(data) / "levels")) {
    Result<Workbench> bench = Workbench::open({.source = {entry.path()}});
    ASSERT_EQ(error_of(bench), "");
    const Point start = bench->session.start().position;
    const Vec3 ahead = direction_of_yaw(bench->session.start().yaw);
    play(bench->session, {.move = {ahead.x, ahead.z}}, 0.5);
    EXPECT_GT(glm::distance(bench->session.character().motion.position, start), 1.2) << entry.path();
    EXPECT_TRUE(bench->session.character().motion.grounded) << entry.path();
  }
}

class WorkbenchTest : public Scratch {
 protected:
  Session& open(const std::filesystem::path& source = {}, Options options = {}) {
    options.source.file = source;
    options.record = folder / "out.toml";
    options.on_tick = [this](const ScenarioPlayer& player) {
      path.resize(player.world().tick() - 1);
      path.push_back(places_in(player));
      for (const Event& event : player.world().events()) moves += event.kind == EventKind::move_start ? 1 : 0;
    };
    bench.emplace(Workbench::open(options).value());
    return bench->session;
  }

  /// Of every character's feet and head.
  static std::vector<Point> places_in(const ScenarioPlayer& player) {
    std::vector<Point> places;
    for (const CharacterId id : player.characters()) {
      const CharacterView view = *player.world().character(id);
      places.insert(places.end(), {view.motion.position, Point(view.pose->joints[Bone::head].position)});
    }
    return places;
  }

  void expect_the_recording_to_repeat() {
    ASSERT_EQ(error_of(bench->save_recording()), "");
    Result<ScenarioPlayer> player = load_stage(folder / "out.toml").and_then([](Stage&& stage) {
      return ScenarioPlayer::create(std::move(stage));
    });
    ASSERT_EQ(error_of(player), "");
    for (const CharacterId id : player->characters()) ASSERT_TRUE(player->world().set_posing(id, Posing{}));
    ASSERT_EQ(player->tick_count(), path.size());
    for (const std::vector<Point>& places : path) {
      ASSERT_EQ(error_of(player->step()), "");
      ASSERT_EQ(places_in(*player), places) << "tick " << player->world().tick();
    }
  }

  /// Returns the notice.
  std::string rewrite(const std::string& name, const std::string& bytes) {
    const auto before = std::filesystem::last_write_time(folder / name);
    std::filesystem::last_write_time(put(name, bytes), before + std::chrono::seconds(1));
    bench->notice.reset();
    bench->reload_changed_files();
    EXPECT_FALSE(bench->notice) << "it may still be being written";
    bench->reload_changed_files();
    return bench->notice ? bench->notice->text : "";
  }

  std::optional<Workbench> bench;
  std::vector<std::vector<Point>> path;
  int moves = 0;
};

TEST_F(WorkbenchTest, ATapALittleEarlyStillVaults) {
  for (const auto& [gap, expected] : {std::pair(2.3, 1), std::pair(3.5, 0)}) {
    moves = 0;
    Session& session = open();
    while (session.character().motion.position.z < -gap) play(session, forward, 1.0 / 60);
    session.give(charge);
    play(session, forward, 2);
    EXPECT_EQ(moves, expected);
  }
}

TEST_F(WorkbenchTest, PausesSlowsAndLooksBackThirtySeconds) {
  Session& session = open();
  session.speed = 0.25F;
  for (int frame = 0; frame < 101; ++frame) ASSERT_TRUE(session.advance(0.02));
  EXPECT_EQ(session.tick(), 30U);
  play(session, charge, 39.5);
  ASSERT_TRUE(session.advance(1));
  EXPECT_EQ(session.tick(), 2400U);
  ASSERT_TRUE(session.seek(-5));
  EXPECT_EQ(session.tick(), 600U);
  ASSERT_TRUE(session.step());
  EXPECT_EQ(places_in(session.player()), path[600]);
  EXPECT_EQ(session.history().back().tick, 2400U);
  expect_the_recording_to_repeat();
}

TEST_F(WorkbenchTest, PutsBackAPlayerWhoFallsOff) {
  Session& session = open();
  session.give({.move = {0, -1}, .gait = Gait::sprint});
  while (session.teleports() == 0 && session.tick() < 600) ASSERT_TRUE(session.step());
  play(session, {}, 1);
  EXPECT_LT(glm::distance(session.character().motion.position, session.start().position), 0.1);
  expect_the_recording_to_repeat();
}

TEST_F(WorkbenchTest, ReloadsALevelAndKeepsTheOldForABrokenOne) {
  Session& session = open(put("yard.obj", yard_obj));
  ASSERT_TRUE(session.start_at({}));
  play(session, forward, 0.3);
  EXPECT_THAT(rewrite("yard.obj", "v 0 0 0\nf 1 2 3\n"), HasSubstr("yard.obj:2"));
  EXPECT_TRUE(bench->notice->error);
  play(session, forward, 1);
  EXPECT_LT(session.character().motion.position.z, 3);
  EXPECT_THAT(rewrite("yard.obj", yard_obj.substr(0, yard_obj.find("v -3"))), HasSubstr("Reloaded"));
  play(session, forward, 1);
  EXPECT_GT(session.character().motion.position.z, 5);

  bench->drop(put("high.obj", replaced(yard_obj, " 0 ", " 50 ")));
  play(session, {}, 0.2);
  EXPECT_NEAR(session.character().motion.position.y, 50, 0.01);
  std::filesystem::remove(folder / "yard.obj");
  expect_the_recording_to_repeat();

  const std::filesystem::path copy = read_scenario(folder / "out.toml")->levels.at(0).file;
  std::filesystem::resize_file(copy, 100);
  EXPECT_THAT(error_of(load_stage(folder / "out.toml")), HasSubstr("damaged"));
}

TEST_F(WorkbenchTest, GoesToEachStartOfALevelAndForgetsTheLastRefusal) {
  Session& session = open();
  Level level{.starts = {{"roof", {6, 9, 4}}, {"start", {0, 0, 0}}}};
  level.mesh.add_box({{-9, -1, -9}, {9, 0, 9}});
  level.mesh.add_box({{-9, 0, 2}, {9, 9, 9}});
  ASSERT_TRUE(session.open({level}, {{0, 0, 0}}));
  bench->stations.clear();
  EXPECT_THAT(bench->station_names(), testing::ElementsAre("roof", "start"));
  play(session, charge, 1);
  EXPECT_FALSE(session.character().refusals.empty());
  bench->go_to_station(2);
  EXPECT_NEAR(session.character().motion.position.y, 9, 0.01);
  EXPECT_TRUE(session.character().refusals.empty());
}

TEST_F(WorkbenchTest, ADroppedLevelHasNoneOfThePlaygroundsPaths) {
  Session& session = open();
  const Spot at_a_ladder = std::ranges::find(bench->stations, "Ladder", &Station::name)->start;
  play(session, forward, 0.1);
  bench->drop(put("field.obj", "v -200 0 -200\nv -200 0 200\nv 200 0 200\nv 200 0 -200\nf 1 2 3 4\n"));
  ASSERT_TRUE(session.start_at(at_a_ladder));
  play(session, forward, 3);
  EXPECT_GT(session.character().motion.position.z, at_a_ladder.position.z + 11);
  EXPECT_EQ(bench->cast().size(), 1U);
  expect_the_recording_to_repeat();
}

std::vector<float> healths_in(const Session& session) {
  std::vector<float> healths;
  for (const CharacterId id : session.player().characters())
    healths.push_back(session.player().world().character(id)->health);
  return healths;
}

TEST_F(WorkbenchTest, AFightInTheArenaCanBeRewoundRestartedAndRepeated) {
  Session& session = open();
  const std::vector<float> full = healths_in(session);
  bench->go_to_station(-1);
  const Station& arena = bench->stations.back();
  ASSERT_EQ(bench->thinkers().size(), arena.enemies.size());
  ASSERT_TRUE(session.renew(0, {arena.enemies[0].start.position + Point(3, 0, 0), -90}));
  play(session, {.equip = weapon_after(session.character())}, 1);
  const auto fight = [&](int ticks) {
    for (; ticks > 0; --ticks) play(session, aimed(session, {}, {.attack = ticks % 12 == 0}), 1.0 / 60);
  };
  fight(200);
  ASSERT_TRUE(session.seek(static_cast<std::int64_t>(session.tick()) - 70));
  session.paused = false;
  ASSERT_TRUE(session.advance(0.05));
  fight(200);
  EXPECT_LT(healths_in(session)[0], full[0]);
  EXPECT_LT(healths_in(session)[1], full[1]);
  bench->put_back();
  EXPECT_EQ(healths_in(session), full);

  ASSERT_TRUE(session.kill(0));
  play(session, {}, 2.5);
  EXPECT_EQ(session.character().state, State::dead);
  play(session, {}, 1);
  EXPECT_EQ(session.character().health, full[0]);
  expect_the_recording_to_repeat();
}

TEST_F(WorkbenchTest, AGuardFollowsThePlayerUpTheArenasLadder) {
  Session& session = open();
  const PathDef& ladder = bench->stations.back().paths.at(0);
  const Point foot = ladder.points.front();
  ASSERT_TRUE(session.renew(0, {foot - Point(0, 0, 2.5)}));
  // It comes on the scene when the player is out of its sword's reach.
  play(session, forward, 2.2);
  ASSERT_TRUE(session.renew(1, {foot - Point(0, 0, 4)}));
  play(session, forward, 1.7);
  play(session, {}, 5);
  EXPECT_NEAR(session.player().world().character(session.player().characters()[1])->motion.position.y,
              ladder.points.back().y, 0.01);
}

TEST_F(WorkbenchTest, AnArrowHitsTheEnemyInTheMiddleOfThePicture) {
  put("yard.obj", "v -30 0 -30\nv -30 0 30\nv 30 0 30\nv 30 0 -30\nf 1 2 3 4\n");
  Session& session = open(put("duel.toml", R"(level = "yard.obj"
seconds = 9
character = [{ name = "a", position = [0, 0, 0], weapons = ["bow"] }, { name = "b", position = [5, 0, 14], team = "b" }]
)"));
  const Viewpoint view{{-1.4, 2, -4}, {0.4, 1.8, 0}};
  const Viewpoint at_enemy{view.eye, glm::mix(view.eye, Point(5.3, 1.3, 14), 0.25)};
  EXPECT_FALSE(sight_through(session, view).enemy);
  EXPECT_TRUE(sight_through(session, at_enemy).enemy);
  play(session, {.equip = "bow"}, 1);
  EXPECT_EQ(aimed(session, at_enemy, {}), Input{});
  // A click that is over before the next tick.
  session.give(aimed(session, at_enemy, {.attack = true}));
  for (int tick = 0; tick < 90; ++tick) play(session, aimed(session, at_enemy, {}), 1.0 / 60);
  EXPECT_EQ(healths_in(session)[1], 80);
  expect_the_recording_to_repeat();
}

TEST_F(WorkbenchTest, SavesTuningAndReloadsTables) {
  Session& session = open(
      {}, {.tuning = put("tuning.toml", "[controller]\nrun_speed = 2"), .moves = put("moves.toml", "max_angle = 9")});
  EXPECT_EQ(session.character().tuning->controller.run_speed, 2);
  EXPECT_THAT(rewrite("moves.toml", "max_angle = 900"), HasSubstr("moves.toml:1"));
  EXPECT_THAT(rewrite("tuning.toml", "[controller]\nrun_speed = 3"), HasSubstr("Reloaded"));
  EXPECT_EQ(session.character().tuning->controller.run_speed, 3);
  EXPECT_EQ(session.character().tuning->moves->max_angle, 9);

  Tuning tuning = session.tuning();
  tuning.feet.smoothing = 7.1F;
  ASSERT_TRUE(session.tune(tuning));
  bench->save_tuning();
  bench->save_move_table();
  EXPECT_EQ(read_tuning(folder / "tuning.toml")->feet, tuning.feet);
  EXPECT_EQ(read_move_table(folder / "moves.toml")->rows, tuning.moves->rows);
  EXPECT_THAT(error_of(Workbench::open({.moves = folder / "moves.toml", .record = folder / "moves.toml"})),
              HasSubstr("would replace"));
}

TEST_F(WorkbenchTest, FollowsAScenarioUntilTheUserTakesOver) {
  put("yard.obj", yard_obj);
  std::string text = "level = 'yard.obj'\nseconds = 9\nmoves = 'table.toml'\n";
  for (int i = 0; i < 20; ++i) {
    text += replaced("[[character]]\nname = 'N'\nposition = [N, 0, -4]\ninput = [{ at = 0, move = [0, 1] }]\n", "N",
                     std::to_string(i));
  }
  put("table.toml", "max_angle = 9");
  Session& session =
      open(put("s.toml", text + "[[event]]\nat = 2\nkind = 'teleport'\ntarget = '0'\nposition = [9, 0, 9]\n"));
  play(session, {}, 1);
  EXPECT_GT(session.character().motion.position.z, -1);
  EXPECT_THAT(rewrite("table.toml", "max_angle = 20"), HasSubstr("Reloaded"));
  play(session, {.move = {-1, 0}}, 2);
  EXPECT_LT(session.character().motion.position.x, -6);
  ASSERT_TRUE(session.seek(41));
  EXPECT_EQ(places_in(session.player()), path[40]);
  session.paused = false;
  ASSERT_TRUE(session.advance(0.2));
  EXPECT_EQ(session.character().tuning->moves->max_angle, 20);
  expect_the_recording_to_repeat();
}

TEST_F(WorkbenchTest, AnyMixOfPlayTuningAndScrubbingRepeats) {
  Random random;
  Session& session = open();
  for (int round = 0; round < 600; ++round) {
    session.give({.move = {random.between(-0.5F, 0.5F), random.between(0, 1)},
                  .gait = random.chance(0.3F) ? Gait::sprint : Gait::run,
                  .crouch = random.chance(0.1F),
                  .traverse = random.chance(0.7F),
                  .jump = random.chance(0.1F),
                  .drop = random.chance(0.1F)});
    if (random.chance(0.25F)) {
      ASSERT_TRUE(session.seek(static_cast<std::int64_t>(static_cast<float>(session.tick()) - random.between(0, 20))));
    }
    if (random.chance(0.2F)) {
      Tuning tuning = session.tuning();
      if (random.chance(0.5F)) tuning.controller.height = random.between(1.6F, 2);
      if (random.chance(0.5F)) tuning.feet.smoothing = random.between(5, 20);
      MoveTable table = bench->move_table();
      table.rows[1].rate = random.between(0.8F, 1.5F);
      if (random.chance(0.5F)) tuning.moves = random.chance(0.3F) ? nullptr : std::make_shared<const MoveTable>(table);
      (void)session.tune(tuning);  // there may be no room to grow
    }
    if (random.chance(0.05F)) bench->go_to_station(round);
    if (random.chance(0.03F)) {
      Level level = make_playground().level;
      for (Point& vertex : level.mesh.vertices) vertex.z += 0.001 * round;
      ASSERT_TRUE(session.reload({level}));
    }
    session.paused = false;
    (void)session.advance(random.between(0.02F, 0.25F));
  }
  EXPECT_GT(moves, 8);
  expect_the_recording_to_repeat();
}

}  // namespace
}  // namespace traceur::test
