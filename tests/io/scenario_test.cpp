#include <bit>
#include <set>

#include "io/scratch.hpp"
#include "traceur/core/random.hpp"
#include "traceur/io/output_file.hpp"
#include "traceur/io/player.hpp"
#include "traceur/io/tuning_file.hpp"

namespace traceur::test {
namespace {

using testing::HasSubstr;

// Lines 1 to 5.
const std::string least = "level = \"yard.obj\"\nseconds = 2\n[[character]]\nname = \"a\"\nposition = [0, 0, -1]\n";

class ScenarioTest : public Scratch {
 protected:
  Result<Scenario> read(const std::string& text) const { return read_scenario(put("s.toml", text)); }
};

TEST_F(ScenarioTest, ReadsFilesAsPeopleSaveThem) {
  std::string utf16 = "\xFF\xFE";
  for (const char letter : least) utf16.append({letter, '\0'});
  for (const std::string& text : {least, "\xEF\xBB\xBF" + replaced(least, "\n", "\r\n"), replaced(least, "\n", "\r"),
                                  utf16, "version = 1.0 # [[[[[[[[[[[[[[[[[[[[....................\n" + least}) {
    const Result<Scenario> scenario = read(text);
    ASSERT_EQ(error_of(scenario), "");
    EXPECT_EQ(scenario->levels.at(0).file, folder / "yard.obj");
    EXPECT_EQ(scenario->seconds, 2);
    EXPECT_EQ(scenario->tick_rate, 60);
    EXPECT_EQ(scenario->characters.at(0).def.position, Point(0, 0, -1));
  }
  EXPECT_EQ(read(replaced(least, "\"yard.obj\"", "'maps\\a b.obj'"))->levels.at(0).file, folder / "maps/a b.obj");
}

TEST_F(ScenarioTest, NamesTheLineAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {replaced(least, "position", "positoin"), R"(:5: unknown key "positoin"; did you mean "position"?)"},
      {replaced(least, "seconds", "Seconds"), R"(:2: unknown key "Seconds"; did you mean "seconds"?)"},
      {least + "input = [\n{ at = 0, gait = \"sprnt\" }]", R"(:7: unknown gait "sprnt"; did you mean "sprint"?)"},
      {least + "input = [{ at = 0, move = [0, 4] }]", ":6: move has length 4"},
      {least + "input = [{ move = [0, 1] }]", R"(:6: an entry of input needs the key "at")"},
      {least + "input = [{ at = 0, press = \"equip:sword\" }]", R"(:6: press = "equip:sword" names no weapon)"},
      {least + "[[path]]\nkind = \"leder\"", R"(:7: unknown kind "leder"; did you mean)"},
      {least + "[[path]]\nkind = \"ledge\"\npoints = [[0, 0, 0], [0, 0, 0]]", ":8: points 1 and 2 are less than"},
      {least + "[[path]]\nkind = \"ladder\"\npoints = [[0, 0, 0], [0, 3, 0]]",
       R"(:6: a ladder needs the key "facing")"},
      {least + "[[path_kind]]\nname = \"ledge\"\nspeed = 0", ":8: speed"},
      {least + "[[volume]]\ntype = \"a\"\ncentre = [0, 0, 0]\nradius = -1", ":9: radius"},
      {least + "yaw = nan", ":6: yaw needs a number, and has nan"},
      {least + "tick_rate = 30", R"(:6: "tick_rate" belongs at the top)"},
      {least + "[controller]\nradius = -1", ":7: radius needs a number from"},
      {least + "[controller]\nradius = 0.3\ncrouch_height = 2.5", ":8: crouch_height"},
      {least + "[[character]]\nname = \"a\"\nposition = [1, 0, 0]", R"(:7: duplicate name "a": line 4)"},
      {least + "[[event]]\nat = 1\nkind = \"damage\"\ntarget = \"b\"", R"(:9: unknown target "b")"},
      {least + "[[moves.row]]\nkind = \"vault\"\nmontage = \"valt\"", R"(:8: unknown montage "valt"; did you mean)"},
      {least + "[[moves.row]]\nkind = \"vault\"\nmontage = \"vault\"\nheight = [2, 1]", ":9: height"},
      {least + "\"a\\nb\" = 1", R"(:6: unknown key "a\x0Ab")"},
      {replaced(least, ", -1]", "]"), ":5: position needs [x, y, z], and has a list of 2"},
      {replaced(least, "-1]", "1e8]"), ":5: position needs a number from"},
      {replaced(least, "= 2", "= \"2\""), R"(:2: seconds needs a number, and has the text "2")"},
      {replaced(least, "= 2", "= 1e9"), ":2: seconds needs a number from 0.001 to 86400"},
      {replaced(least, "yard", "maps\\yard"), "write a path with /"},
      {least.substr(0, least.size() - 3), ":5: not valid TOML"},
      {"future = true\nversion = 2\n" + least, ":2: version 2 is newer"},
      {"seconds = 1", R"(: a scenario needs the key "level")"},
      {"a = " + std::string(100000, '['), ":1: nested more than 16 deep"},
      {replaced(std::string(100000, '.'), ".", "a.") + "a = 1", ":1: nested more than 16 deep"},
  };
  for (const auto& [text, cause] : cases) {
    EXPECT_THAT(error_of(read(text)), AllOf(HasSubstr("s.toml:"), HasSubstr(cause)));
  }
}

TEST_F(ScenarioTest, CharactersInheritTuningAndScaleIt) {
  put("table.toml", "look_ahead = 2");
  const Result<Scenario> scenario = read("moves = \"table.toml\"\ncontroller.run_speed = 5\n" + least + R"(
    [[character]]
    name = "child"
    position = [2, 0, 0]
    controller = { height = 0.9, radius = 0.2, step_height = 0.2 }
    [[character]]
    name = "ogre"
    position = [4, 0, 0]
    controller.scale = 2
    moves.max_drop = 9)");
  ASSERT_EQ(error_of(scenario), "");
  const auto tuning = [&](std::size_t index) { return scenario->characters.at(index).def.tuning; };
  EXPECT_EQ(tuning(0).moves->look_ahead, 2);
  EXPECT_EQ(tuning(0).moves->rows, default_move_table().rows);
  EXPECT_EQ(tuning(1).controller.run_speed, 5);
  EXPECT_FLOAT_EQ(tuning(1).controller.crouch_height, 0.6F);
  EXPECT_FLOAT_EQ(tuning(1).moves->look_ahead, 1);
  EXPECT_FLOAT_EQ(tuning(2).controller.radius, 0.6F);
  EXPECT_FLOAT_EQ(tuning(2).moves->look_ahead, 4);
  EXPECT_EQ(tuning(2).moves->max_drop, 9);
}

TEST_F(ScenarioTest, PlaysItsPathsAndVolumes) {
  put("yard.obj", "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n");
  auto player = load_stage(put("s.toml", least + R"(
    input = [{ at = 0, move = [0, 1] }, { at = 1.9, press = "drop" }]
    [[path_kind]]
    name = "ladder"
    speed = 0.5
    [[path]]
    kind = "ladder"
    points = [[0, 0, 0], [0, 5, 0]]
    facing = [0, 1]
    [[volume]]
    type = "smoke"
    centre = [0, 3, 0]
    radius = 1)"))
                    .and_then([](Stage stage) { return ScenarioPlayer::create(std::move(stage)); });
  ASSERT_EQ(error_of(player), "");
  std::string events;
  while (!player->finished() && player->step()) {
    for (const Event& event : player->world().events()) {
      if (event.name != "ladder" && event.name != "smoke") continue;
      events.append(name_of(event.kind)).append(" ");
      EXPECT_LT(event.place.y, 1.1);
    }
  }
  EXPECT_EQ(events, "edge_start volume_start edge_cancel ");
}

TEST_F(ScenarioTest, WrittenScenariosReadBackWithTheSameBits) {
  Scenario scenario{
      .levels = {{folder / "a \"b\".obj", 0.01, UpAxis::z}, {.file = folder / "c.glb", .climbable = false}},
      .seconds = 1.0 / 3,
      .tick_rate = 59.94F,
      .kill_depth = 7,
      .seed = INT64_MIN,
      .navigation_work = 450.5F};
  scenario.characters = {{.name = "é \"\\\n"}, {.name = "b", .def = {.team = "blue"}}};
  scenario.characters[0].def = {.position = {0.1, -0.0, 5000.123456789}, .yaw = 1e-20F, .health = 0.7F};
  const Tuning small{scaled(ControllerSettings{}, 0.7F),
                     std::make_shared<MoveTable>(scaled(default_move_table(), 0.7F))};
  scenario.characters[1].def.tuning = small;
  std::vector<InputChange>& input = scenario.characters[0].input;
  // The shortest text of this float reads back as another, by way of a double.
  input.push_back({0, Vec2(std::bit_cast<float>(0x15AE43FDU), 0), Vec2(1, 0), Gait::walk, true, false, true});
  Random random;
  for (int tick = 1; tick < 500; ++tick) input.push_back({tick / 60.0, Vec2(random.between(-1, 1), 0.1F)});
  scenario.events = {{.at = 0.1, .target = 1, .position = {1, 2, 1e-300}, .yaw = 3},
                     {.at = 0.2, .kind = ScenarioEvent::Kind::damage, .amount = 0.3F}};
  input.push_back({.at = 9, .drop = true});
  scenario.path_kinds = {{"ro\"pe", PathStyle::ladder, 0.7F, 3}};
  scenario.path_kinds[0].locks.push_back("attack");
  scenario.paths = {{"ro\"pe", {{0.1, 0, 0}, {0.1, 3.3, 0}}, {0.6F, 0.8F}, 0.25F}, {"ledge", {{0, 0, 0}, {1, 0, 2}}}};
  scenario.volumes = {{no_traversal_volume, {1, 2, 0.3}, {0.1F, 0, 2}, 0.3F, 10, 20, 30}};

  ASSERT_EQ(error_of(write_scenario(scenario, folder / "first.toml")), "");
  const Result<Scenario> back = read_scenario(folder / "first.toml");
  ASSERT_EQ(error_of(back), "");
  EXPECT_EQ(back->levels, scenario.levels);
  EXPECT_TRUE(std::tie(back->path_kinds, back->paths, back->volumes) ==
              std::tie(scenario.path_kinds, scenario.paths, scenario.volumes));
  EXPECT_EQ(
      std::tie(back->seconds, back->tick_rate, back->kill_depth, back->seed, back->navigation_work),
      std::tie(scenario.seconds, scenario.tick_rate, scenario.kill_depth, scenario.seed, scenario.navigation_work));
  EXPECT_EQ(back->characters.at(0).name, scenario.characters[0].name);
  EXPECT_EQ(back->characters.at(0).def.position, scenario.characters[0].def.position);
  EXPECT_TRUE(back->characters.at(0).input == input);
  EXPECT_EQ(back->characters.at(0).def.tuning.moves, nullptr);
  EXPECT_EQ(back->characters.at(1).def.tuning.controller, small.controller);
  EXPECT_EQ(back->characters.at(1).def.tuning.moves->rows, small.moves->rows);
  EXPECT_EQ(back->events.at(0).position, scenario.events[0].position);
  EXPECT_EQ(back->events.at(1).amount, 0.3F);
  ASSERT_EQ(error_of(write_scenario(*back, folder / "second.toml")), "");
  EXPECT_EQ(contents("second.toml"), contents("first.toml"));

  scenario.characters[1].def.yaw = NAN;
  EXPECT_THAT(error_of(write_scenario(scenario, folder / "first.toml")), HasSubstr("yaw"));
  EXPECT_EQ(contents("first.toml"), contents("second.toml"));
}

TEST_F(ScenarioTest, MoveTablesAndTuningReadBackTheSame) {
  MoveTable table = scaled(default_move_table(), 1.1F);
  table.rows.back().hold_camera = true;
  const Result<MoveTable> back = read_move_table(put("moves.toml", move_table_text(table).value()));
  ASSERT_EQ(error_of(back), "");
  EXPECT_EQ(back->rows, table.rows);
  EXPECT_EQ(back->look_ahead, table.look_ahead);

  table.rows.clear();
  Tuning tuning{{.gravity = 9.81F}, std::make_shared<MoveTable>(table), {.sole_offset = 0.02F, .at_rest_only = true}};
  tuning.feet.off_in.push_back("crouch");
  const Result<Tuning> again = read_tuning(put("tuning.toml", tuning_text(tuning).value()));
  ASSERT_EQ(error_of(again), "");
  EXPECT_EQ(again->controller, tuning.controller);
  EXPECT_EQ(again->feet, tuning.feet);
  EXPECT_THAT(error_of(read_tuning(put("tuning.toml", "[feet]\noff_in = [\"crouc\"]"))),
              testing::HasSubstr("\"crouch\""));
  EXPECT_TRUE(again->moves->rows.empty());
}

TEST_F(ScenarioTest, AnUnfinishedFileLeavesTheOldOne) {
  const std::filesystem::path file = put("out", "old");
  ASSERT_TRUE(OutputFile::create(file)->write("new"));
  EXPECT_EQ(contents("out"), "old");
  EXPECT_EQ(file_count(), 1);
  std::filesystem::create_symlink(file, folder / "link");
  ASSERT_TRUE(write_file(folder / "link", "new"));
  EXPECT_EQ(contents("out"), "new");
}

TEST_F(ScenarioTest, InputAndEventsApplyOnTheirTicks) {
  put("yard.obj", yard_obj);
  Result<Stage> stage = load_stage(put("s.toml", least + R"(
    input = [{ at = 0.1, press = "jump" }, { at = 0, move = [1, 0] }, { at = 1.5, gait = "walk" }]
    [[event]]
    at = 1.1
    kind = "damage"
    target = "a"
    amount = 10)"));
  ASSERT_EQ(error_of(stage), "");
  ScenarioPlayer player = ScenarioPlayer::create(std::move(*stage)).value();
  std::vector<std::uint64_t> ticks;
  while (!player.finished()) {
    ASSERT_TRUE(player.step());
    for (const Event& event : player.world().events()) {
      EXPECT_EQ(player.name_of(event.character), "a");
      if (event.kind == EventKind::jump || event.kind == EventKind::damage) ticks.push_back(player.world().tick());
    }
  }
  EXPECT_THAT(ticks, testing::ElementsAre(7, 67));
  EXPECT_EQ(player.world().tick(), 120U);
  EXPECT_EQ(player.world().character(player.characters()[0])->input, (Input{.move = {1, 0}, .gait = Gait::walk}));
}

TEST(Demo, TakesEveryMoveAndThenIsRefused) {
  ScenarioPlayer player = ScenarioPlayer::create(demo_stage()).value();
  std::vector<std::string> moves;
  std::set<Check> refused;
  while (!player.finished()) {
    ASSERT_TRUE(player.step());
    for (const Event& event : player.world().events()) {
      EXPECT_FALSE(event.interrupted);
      if (event.kind == EventKind::refusal) refused.insert(event.refusal.check);
      if (event.kind != EventKind::move_start) continue;
      moves.emplace_back(event.name.view());
      refused.clear();
    }
  }
  EXPECT_THAT(moves,
              testing::ElementsAre("hurdle", "vault", "vault", "slide", "wall_vault", "mantle", "climb", "roll"));
  EXPECT_GE(refused.size(), 3U);
  EXPECT_TRUE(refused.contains(Check::climbable));
}

TEST_F(ScenarioTest, PlaysSurfacesForcesAndLayersAndWritesThemBack) {
  put("yard.obj", "v -50 0 -50\nv -50 0 50\nv 50 0 50\nv 50 0 -50\nusemtl Belt\nf 1 2 3 4\n");
  const auto event = [](const std::string& keys) { return "[[event]]\nat = 0\ntarget = 'a'\n" + keys + "\n"; };
  const std::string text =
      least + "input = [{ at = 0, cut_jump = true }]\n[[surface]]\nmaterial = 'Belt'\nbelt = [1, 0, 0]\n" +
      event("kind = 'wind'\nvelocity = [0, 0, 0.5]") + event("kind = 'launch'\nvelocity = [0, 1, 0]") +
      event("kind = 'impulse'\nvelocity = [0, 1, 0]") + event("kind = 'heal'\namount = 1") +
      event("kind = 'montage'\nname = 'bow_equip'\nrate = 2\ntargets = [{ name = 't', position = [0, 0, 1] }]") +
      event("kind = 'layer'\nslot = 2\nclip = 'dangle'\nloop = true\nmask = ['clavicle_l', 'only:chest']") +
      event("kind = 'look_at'\nposition = [50, 1.7, 50]");
  ASSERT_EQ(error_of(read(text).and_then([&](const Scenario& it) { return write_scenario(it, folder / "copy.toml"); })),
            "");
  std::vector<std::vector<std::byte>> ends;
  for (const char* name : {"s.toml", "copy.toml"}) {
    Result<ScenarioPlayer> player =
        load_stage(folder / name).and_then([](Stage&& stage) { return ScenarioPlayer::create(std::move(stage)); });
    ASSERT_EQ(error_of(player), "");
    ASSERT_EQ(error_of(player->pose_characters()), "");
    ASSERT_EQ(error_of(player->step()), "");
    EXPECT_EQ(player->world().character(player->characters()[0])->montage->name, "bow_equip");
    while (!player->finished()) ASSERT_EQ(error_of(player->step()), "");
    const CharacterView view = *player->world().character(player->characters()[0]);
    EXPECT_NEAR(view.motion.position.x, 1.7, 0.05);
    EXPECT_NEAR(view.motion.position.z, 0, 0.001);
    EXPECT_GT(view.pose->joints[Bone::hand_l].position.y, 1.8);
    EXPECT_NEAR(yaw_of(view.pose->joints[Bone::head].rotation * Vec3(0, 0, 1)), 44, 2);
    ends.push_back(player->world().save());
  }
  EXPECT_TRUE(ends[0] == ends[1]);

  const auto fault = [&](const std::string& more) {
    return error_of(load_stage(put("s.toml", least + more))
                        .and_then([](Stage&& stage) { return ScenarioPlayer::create(std::move(stage)); })
                        .and_then([](ScenarioPlayer&& player) { return player.step(); }));
  };
  EXPECT_THAT(fault("[[surface]]\nmaterial = 'Ice'"), HasSubstr(R"(:7: the level has no material "Ice")"));
  EXPECT_THAT(fault("[[surface]]\nmaterial = 'Belt'\nspeed = 99"), HasSubstr(":8: speed is 99"));
  EXPECT_THAT(fault(event("kind = 'montage'\nname = 'wave'")),
              HasSubstr(R"(:6: cannot play a montage on "a": its animation set has no clip "wave")"));
  EXPECT_THAT(fault(event("kind = 'layer'\nmask = ['spien']")), HasSubstr(R"(did you mean "spine"?)"));
}

}  // namespace
}  // namespace traceur::test
