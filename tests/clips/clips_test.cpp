// Animation sets, on clips that are filmed from the mannequin, so that the right answers are known.
#include "io/scratch.hpp"
// The scratch folder comes first, since it means GoogleTest's namespace by `testing`.
#include "clips/rehearsal.hpp"
#include "import/clips/bake.hpp"
#include "import/clips/clip_report.hpp"
#include "import/model.hpp"
#include "traceur/io/player.hpp"
#include "traceur/pose/mannequin.hpp"

namespace traceur::testing {
namespace {

using test::error_of;
using ::testing::HasSubstr;
using Travel = Filming::Travel;

class Clips : public test::Scratch {
 protected:
  void film_gait(const std::string& name, Gait gait, const Filming& filming = {}, float seconds = 2.2F) const {
    Trial trial(floor_slab());
    (void)trial.world.set_posing(trial.id, Posing{});
    trial.play(go(gait), 1.5F);
    put(name, film(trial, go(gait), seconds, filming));
  }
  void film_move(const std::string& name, const Mesh& level, float seconds) const {
    Trial trial(level, {.position = {0, 0, -4}});
    put(name, film(trial, charge(), seconds, {.turn = 70, .shift = {2, 0, -3}}));
  }
  Result<Animations> load(const std::string& text) const { return load_animations(put("set.toml", text)); }
  Animations loaded(const std::string& text) const {
    Result<Animations> set = load(text);
    EXPECT_EQ(error_of(set), "");
    return set.value_or(Animations{});
  }
  io::ClipFile open(const std::string& name) const {
    return io::ClipFile(io::rig_hierarchy(io::read_model(folder / name)));
  }
};

TEST_F(Clips, FindsAGaitsSpeedAndStancesHoweverItsTravelIsKept) {
  const std::vector<std::pair<Filming, std::string>> ways{
      {{.travel = Travel::on_root}, "from a root bone"},
      {{.turn = 130, .shift = {3, 0, 1}, .units = 17.72F, .reference_frame = true}, "from the hips"},
      {{.travel = Travel::none, .units = 1}, ""}};
  for (const auto& [filming, source] : ways) {
    for (const auto& [gait, speed, stance] : {std::tuple{Gait::walk, 1.5, 0.57}, {Gait::run, 4.0, 0.3}}) {
      film_gait("take.bvh", gait, filming);
      const Animations set = loaded("run = { file = \"take.bvh\" }");
      ASSERT_EQ(set.clips.size(), 1U);
      const Clip& clip = set.clips[0];
      EXPECT_NEAR(clip.velocity.z, speed, 0.05 * speed) << source;
      EXPECT_NEAR(clip.velocity.x, 0, 1e-3) << source;
      EXPECT_NEAR(clip.length, gait == Gait::walk ? 0.98 : 0.7, 0.05) << source;
      EXPECT_NEAR(clip.stances[0].length, stance, 0.1) << source;
      EXPECT_NEAR(std::abs(clip.stances[0].begin - clip.stances[1].begin), 0.5, 0.04) << source;
      EXPECT_LT(skating(clip), 0.05 * speed) << source;
      EXPECT_THAT(io::describe_clips(open("take.bvh"))[0].lines[0], HasSubstr(source));
    }
  }
}

TEST_F(Clips, FindsOneCycleInACutOfLessThanTwo) {
  film_gait("run.bvh", Gait::run);
  for (const double from : {0.1, 0.2, 0.3, 0.4}) {
    const Animations set =
        loaded("[run]\nfile = 'run.bvh'\nfrom = " + std::to_string(from) + "\nto = " + std::to_string(from + 1));
    EXPECT_NEAR(set.clips.at(0).length, 0.7, 0.04) << from;
  }
}

TEST_F(Clips, KeepsTheGaitsInOrderAndWhatIsLeftOutBuiltIn) {
  film_gait("walk.bvh", Gait::walk);
  film_gait("sprint.bvh", Gait::sprint);
  for (const std::string text :
       {"run = { file = 'walk.bvh', rate = 0.8 }", "walk = { file = 'sprint.bvh', rate = 1.2 }"}) {
    Rehearsal rehearsal(loaded(text), floor_slab());
    for (const Gait gait : {Gait::walk, Gait::run, Gait::sprint}) rehearsal.trial.play(go(gait), 1);
    EXPECT_GT(rehearsal.trial.events_of(EventKind::footstep).size(), 4U);
  }
  const Animations set = loaded("walk = { file = 'walk.bvh' }");
  EXPECT_EQ(with_animations(Tuning{}, set, default_path_kinds()).moves, nullptr);
  const WeaponRef sword = default_weapons()[0];
  EXPECT_EQ(with_animations(sword, set), sword);
  EXPECT_THAT(error_of(load("walk = { file = 'sprint.bvh' }\nrun = { file = 'walk.bvh' }")),
              ::testing::ContainsRegex("set.toml:2: run goes at 1... m/s, and must be faster than walk"));
}

struct FilmedMove {
  std::string slot;
  State state;
  // The obstacle that it is filmed on, and those that it must then serve for.
  Mesh filmed;
  std::vector<std::pair<Mesh, double>> played;
  bool uses_hands = false;
};
void PrintTo(const FilmedMove& move, std::ostream* out) { *out << move.slot; }

Mesh ground(const Mesh& obstacle) { return floor_slab() + obstacle; }
Mesh gap(double width, double rise) { return floor_slab(-far, 0) + box(width, far, -1, rise); }

class FilmedMoves : public Clips, public ::testing::WithParamInterface<FilmedMove> {};

INSTANTIATE_TEST_SUITE_P(
    , FilmedMoves,
    ::testing::Values(FilmedMove{"hurdle",
                                 State::hurdle,
                                 ground(box(0, 0.2, 0, 0.6)),
                                 {{ground(box(0, 0.1, 0, 0.4)), 0}, {ground(box(0, 0.45, 0, 0.78)), 0}}},
                      FilmedMove{"vault",
                                 State::vault,
                                 ground(box(0, 0.5, 0, 1)),
                                 {{ground(box(0, 0.7, 0, 0.7)), 0}, {ground(box(0, 1.5, 0, 1.25)), 0}},
                                 true},
                      FilmedMove{"wall_vault",
                                 State::wall_vault,
                                 ground(box(0, 0.3, 0, 1.8)),
                                 {{ground(box(0, 0.2, 0, 1.4)), 0}, {ground(box(0, 0.5, 0, 2.15)), 0}},
                                 true},
                      FilmedMove{"mantle",
                                 State::mantle,
                                 ground(box(0, far, 0, 1.05)),
                                 {{ground(box(0, far, 0, 0.8)), 0.8}, {ground(box(0, far, 0, 1.28)), 1.28}},
                                 true},
                      FilmedMove{"climb",
                                 State::climb,
                                 ground(box(0, far, 0, 2.2)),
                                 {{ground(box(0, far, 0, 1.85)), 1.85}, {ground(box(0, far, 0, 2.55)), 2.55}},
                                 true},
                      FilmedMove{"slide",
                                 State::slide,
                                 ground(box(0, 1, 1, 4)),
                                 {{ground(box(0, 0.3, 1.3, 4)), 0}, {ground(box(0, 2.2, 0.95, 4)), 0}}},
                      FilmedMove{"leap", State::leap, gap(2.2, 0), {{gap(1.3, 0.3), 0.3}, {gap(3.3, -0.5), -0.5}}}),
    [](const auto& run) { return run.param.slot; });

TEST_P(FilmedMoves, AreWarpedToOtherObstacles) {
  const FilmedMove& move = GetParam();
  film_move("take.bvh", move.filmed, 3.2F);
  const Animations set = loaded(move.slot + " = { file = 'take.bvh' }");
  ASSERT_EQ(set.montages.size(), 1U);
  EXPECT_LT(set.montages[0]->length, 2.2) << "the run before and after is cut away";
  for (const auto& [level, height] : move.played) {
    Rehearsal rehearsal(set, level, {.position = {0.7, 0, -4}, .yaw = -10, .turn = 200});
    Trial& trial = rehearsal.trial;
    ASSERT_TRUE(trial.play_until(move.state, charge(Gait::run, -10))) << height << trial.reason() << trial.moves();
    EXPECT_EQ(trial.view().montage, set.montages[0].get());
    const Sample end = trial.play(go(), 2.6F);
    EXPECT_NEAR(end.position.y, height, 0.01);
    EXPECT_GT(end.position.z, 3.5);
    EXPECT_FALSE(trial.events_of(EventKind::move_end).at(0).interrupted);
    EXPECT_EQ(trial.fault + rehearsal.body.faults(), "") << height;
    EXPECT_TRUE(!move.uses_hands || !trial.events_of(EventKind::hand_plant).empty());
  }
}

TEST_F(Clips, FinishesAClimbThatStopsShortAndRoutesOneThatIsMadeInPlace) {
  film_move("short.bvh", ground(box(0, far, 0, 2.2)), 1.55F);
  Trial trial(ground(box(0, far, 0, 2.2)), {.position = {0, 0, -1.4}});
  put("in place.bvh", film(trial, charge(), 1.6F, {.travel = Travel::none}));
  for (const std::string text :
       {"climb = { file = 'short.bvh' }", "climb = { file = 'in place.bvh', root_motion = 'none' }"}) {
    Rehearsal rehearsal(loaded(text), ground(box(0, far, 0, 2.4)));
    EXPECT_NEAR(rehearsal.trial.play(charge(), 3.5F).position.y, 2.4, 0.01) << text;
    EXPECT_EQ(rehearsal.trial.moves(), "climb");
    EXPECT_EQ(rehearsal.trial.fault + rehearsal.body.faults(), "") << text;
  }
}

TEST_F(Clips, AGetUpGoesFromTheFloorToStandingInTheTimeThatItHas) {
  Trial trial(floor_slab());
  ASSERT_TRUE(trial.world.set_posing(trial.id, Posing{}));
  ASSERT_TRUE(trial.world.knock_down(trial.id, {0, 0, -3}));
  trial.play({}, 1.2F);
  put("rising.bvh", film(trial, {}, 5, {.turn = 70, .shift = {2, 0, -3}}));
  const Animations set = loaded("get_up_back = { file = 'rising.bvh' }");
  ASSERT_EQ(set.clips.size(), 1U);
  const Clip& clip = set.clips.front();
  EXPECT_NEAR(clip.length, RagdollSettings{}.get_up_time, 1e-4);
  EXPECT_LT(glm::length(clip.frames.front().pelvis), 0.25);
  EXPECT_LT(sample(clip, clip.length / 3).pelvis.y, 0.5);
  EXPECT_LT(glm::distance(clip.frames.back().pelvis, mannequin_skeleton().rest[Bone::pelvis]), 0.1);
}

TEST_F(Clips, AnyClipCanTakeAnySlotOrIsRefusedWithAReason) {
  film_move("take.bvh", ground(box(0, 0.5, 0, 1)), 2.2F);
  const io::ClipFile file = open("take.bvh");
  for (const Vec2 stretch : {file.span(0), Vec2(1, 1.05F), Vec2(0, 0)}) {
    Animations set;
    for (const io::Slot& slot : io::slots()) {
      const Result<io::Baked> baked = io::bake(slot, file.capture(0, stretch), {});
      EXPECT_THAT(error_of(baked), ::testing::Not(HasSubstr("faulty"))) << slot.name.view();
      if (!baked || slot.role == io::Role::gait) continue;
      set.clips.push_back(baked->clip);
      if (baked->montage) set.montages.push_back(std::make_shared<const Montage>(*baked->montage));
    }
    EXPECT_GT(set.clips.size(), 50U);
    EXPECT_EQ(error_of(make_animation_set(mannequin_skeleton(), set)), "");
    Trial trial(floor_slab());
    CharacterDef def{.position = {3, 0, 0},
                     .tuning = with_animations(Tuning{}, set, default_path_kinds()),
                     .reactions = with_animations(Reactions{}, set)};
    for (const WeaponRef& weapon : default_weapons()) def.weapons.push_back(with_animations(weapon, set));
    EXPECT_EQ(error_of(trial.world.spawn(def)), "") << stretch.y;
  }
}

TEST_F(Clips, HangsAndSidlesOnTheBuiltInRoutes) {
  const Mesh wall = ground(box(0, far, 0, 2.9));
  const auto catch_edge = [](Trial& trial) {
    trial.play(go(), 0.9F);
    Input leap = go();
    leap.jump = leap.traverse = true;
    EXPECT_TRUE(trial.play_until(State::hang, leap));
    trial.play({}, 1);
  };
  Trial climber(wall);
  catch_edge(climber);
  put("up.bvh", film(climber, charge(), 1.2F, {.turn = -40}));
  const Mesh shelf = box(-far, 0, -1, 0) + box(0, 8, -1, 0, -0.2, 0.2) + box(0, 8, -1, 3, 0.2, 1) + box(8, far, -1, 0);
  const PathDef ledge{"ledge", {{0, 0, 0}, {0, 0, 8}}};
  Trial sidler(shelf);
  (void)sidler.world.add_path(ledge);
  (void)sidler.world.set_posing(sidler.id, Posing{});
  sidler.play(go(), 2);
  const bool leftward = sidler.view().montage->name == Name("ledge_left");
  put("side.bvh", film(sidler, go(), 1.3F));
  const Animations set = loaded(std::string("hang_climb = { file = 'up.bvh', rate = 0.8 }\n") +
                                (leftward ? "ledge_left" : "ledge_right") + " = { file = 'side.bvh' }");
  ASSERT_EQ(set.montages.size(), 2U);
  EXPECT_NEAR(std::abs(set.montages[1]->root.back().position.x), 0.6, 0.05);

  Rehearsal hanging(set, wall);
  catch_edge(hanging.trial);
  ASSERT_TRUE(hanging.trial.play_until(State::climb, charge()));
  EXPECT_EQ(hanging.trial.view().montage, set.montages[0].get());
  EXPECT_NEAR(hanging.trial.play(go(), 2).position.y, 2.9, 0.01);
  EXPECT_EQ(hanging.trial.fault + hanging.body.faults(), "");
  Rehearsal sidling(set, shelf);
  (void)sidling.trial.world.add_path(ledge);
  sidling.trial.play(go(), 2);
  EXPECT_EQ(sidling.trial.view().montage, set.montages[1].get());
  EXPECT_GT(sidling.trial.play(go(), 6).position.z, 8.5);
  EXPECT_EQ(sidling.trial.fault + sidling.body.faults(), "");
}

TEST_F(Clips, TakesTheUsersTimelineInTheClipsOwnSeconds) {
  film_move("take.bvh", ground(box(0, 0.5, 0, 1)), 3);
  const Animations set = loaded(R"(
    file = "take.bvh"
    [vault]
    from = 0.6
    to = 1.8
    rate = 2
    sections = [{ name = "late", at = 0.8 }]
    notifies = [{ name = "grunt", at = 1.0 }, { name = "end", at = 1.7 }]
    windows = [{ name = "dust", begin = 1.2, end = 1.6 }]
    holds = [{ limb = "hand_r", begin = 1.0, end = 1.2, target = "start", offset = [-0.2, 0, 0.1] },
             { limb = "foot_l", begin = 1.7, end = 1.8 }]
    [[own]]
    name = "lunge"
    from = 0.2
    to = 0.7
    reverse = true
    warps = [{ target = "enemy", begin = 0.7, end = 0.3, rotation = true, offset = [0, 0, -1] }]
  )");
  ASSERT_EQ(set.montages.size(), 2U);
  const Montage& vault = *set.montages[0];
  const auto time_of = [](const std::vector<Marker>& list, Name name) {
    return std::ranges::find(list, name, &Marker::name)->time;
  };
  EXPECT_NEAR(vault.length, 0.6, 1e-4);
  ASSERT_EQ(vault.sections.size(), 3U);
  EXPECT_NEAR(time_of(vault.sections, "late"), 0.1, 1e-4);
  ASSERT_EQ(vault.notifies.size(), 4U);
  EXPECT_NEAR(time_of(vault.notifies, "grunt"), 0.2, 1e-4);
  EXPECT_NEAR(time_of(vault.notifies, end_notify), 0.55, 1e-4);
  EXPECT_EQ(vault.windows.size(), 2U);
  ASSERT_EQ(vault.holds.size(), 2U);
  EXPECT_EQ(vault.holds[0].offset, Vec3(-0.2F, 0, 0.1F));
  EXPECT_LT(glm::length(vault.holds[1].offset), 1) << "it is found from the clip";

  Rehearsal rehearsal(set, floor_slab());
  const std::array targets{WarpTarget{"enemy", {2, 0, -6}, 90}};
  ASSERT_EQ(error_of(rehearsal.trial.world.play_montage(rehearsal.trial.id, set.montages[1], {.targets = targets})),
            "");
  EXPECT_LT(glm::distance(rehearsal.trial.play({}, 0.4F).position, Point(1, 0, -6)), 0.05);
}

TEST_F(Clips, NamesThePlaceAndTheCauseOfAMistake) {
  film_gait("walk.bvh", Gait::walk);
  Trial standing(floor_slab());
  put("stand.bvh", film(standing, {}, 1));
  put("yard.obj", test::yard_obj);
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"wlak = 'x'", "did you mean \"walk\""},
      {"walk = 'Motion'", "walk needs a file"},
      {"walk = { file = 'gone.bvh' }", "gone.bvh"},
      {"walk = { file = 'yard.obj' }", "it has no clips"},
      {"walk = { file = 'walk.bvh', clip = 'Stroll' }", "Stroll"},
      {"walk = { file = 'walk.bvh', clip = [] }", "names no clip"},
      {"walk = 3", "table"},
      {"walk = { file = 'walk.bvh', to = 9 }", "9 s is outside"},
      {"walk = { file = 'walk.bvh', from = 1, to = 0.5 }", "reverse = true"},
      {"walk = { file = 'walk.bvh', rate = 0 }", "rate"},
      {"walk = { file = 'walk.bvh', holds = [] }", "holds"},
      {"walk = { file = 'walk.bvh', run = 'x' }", "belongs at the top"},
      {"walk = { file = 'walk.bvh', root_motion = 'bone' }", "no root bone"},
      {"walk = { file = 'stand.bvh' }", "no whole cycle"},
      {"walk_back = { file = 'walk.bvh' }", "should travel 180"},
      {"climb = { file = 'walk.bvh' }", "edge = [up, forward]"},
      {"climb = { file = 'walk.bvh', warps = [{ target = 'top', begin = 0, end = 1 }] }", "start"},
      {"roll = { file = 'walk.bvh', windows = [{ name = 'a', begin = 1, end = 1 }] }", "end must come after begin"},
      {"own = [{ name = 'walk', file = 'walk.bvh' }]", "is built in"}};
  for (const auto& [line, cause] : mistakes) {
    EXPECT_THAT(error_of(load("\n" + line)), ::testing::AllOf(HasSubstr("set.toml:2: "), HasSubstr(cause))) << line;
  }
  EXPECT_THAT(error_of(load_animations(folder / "walk.bvh")), HasSubstr("--write-animations"));
}

TEST_F(Clips, WritesAStartingSetThatLoads) {
  film_gait("Walking (1).bvh", Gait::walk);
  std::filesystem::create_directory(folder / "sets");
  const std::string text = io::starting_set(open("Walking (1).bvh"), folder / "sets/set.toml");
  const Result<Animations> set = load_animations(put("sets/set.toml", text));
  ASSERT_EQ(error_of(set), "");
  ASSERT_EQ(set->clips.size(), 1U) << text;
  EXPECT_EQ(set->clips[0].name.view(), "walk");
}

TEST_F(Clips, AScenarioGivesASetToOneCharacterAndItsRecordingRepeatsThat) {
  film_move("take.bvh", ground(box(0, 0.5, 0, 1)), 3);
  put("set.toml", "vault = { file = 'take.bvh', rate = 0.8 }");
  put("yard.obj", test::yard_obj);
  const std::string runner = "input = [{ at = 0, move = [0, 1], traverse = true }]\n";
  put("yard.toml",
      "level = 'yard.obj'\nseconds = 3\n[[character]]\nname = 'a'\nposition = [-1, 0, 0]\nanimations = 'set.toml'\n" +
          runner + "[[character]]\nname = 'b'\nposition = [1, 0, 0]\n" + runner +
          "[[event]]\nat = 0.1\nkind = 'tune'\ntarget = 'a'\ncontroller = { jump_height = 1.1 }\n");
  const auto play = [&](const std::string& name) {
    Result<ScenarioPlayer> player =
        load_stage(folder / name).and_then([](Stage&& stage) { return ScenarioPlayer::create(stage); });
    EXPECT_EQ(error_of(player), "");
    while (!player.value().finished()) EXPECT_EQ(error_of(player->step()), "");
    return std::move(*player);
  };
  const auto depth = [](const ScenarioPlayer& player, std::size_t who) {
    return player.world().character(player.characters()[who])->motion.position.z;
  };
  const ScenarioPlayer first = play("yard.toml");
  EXPECT_GT(depth(first, 0), 5);
  const auto vault_of = [&](std::size_t who) {
    return find_montage(*first.world().character(first.characters()[who])->tuning->moves, "vault")->length;
  };
  EXPECT_NE(vault_of(0), vault_of(1));
  EXPECT_NE(depth(first, 0), depth(first, 1));
  std::filesystem::create_directory(folder / "takes");
  ASSERT_EQ(error_of(first.write_recording(folder / "takes/one.toml", first.tick_count())), "");
  EXPECT_THAT(contents("takes/one.toml"), HasSubstr("animations = \"../set.toml\""));
  EXPECT_EQ(depth(play("takes/one.toml"), 0), depth(first, 0));
}

}  // namespace
}  // namespace traceur::testing
