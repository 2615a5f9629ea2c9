// The example animation sets, and every file of clips, in TRACEUR_TEST_DATA.
#include "io/scratch.hpp"
// The scratch folder comes first, since it means GoogleTest's namespace by `testing`.
#include "clips/rehearsal.hpp"
#include "import/clips/clip_report.hpp"
#include "import/clips/footwork.hpp"
#include "import/model.hpp"
#include "traceur/pose/mannequin.hpp"

namespace traceur::testing {
namespace {

namespace fs = std::filesystem;
using test::error_of;
using ::testing::HasSubstr;

class RealClips : public test::Scratch {
 protected:
  void SetUp() override {
    Scratch::SetUp();
    const char* data = std::getenv("TRACEUR_TEST_DATA");
    if (data == nullptr) GTEST_SKIP() << "TRACEUR_TEST_DATA is not set";
    for (const fs::directory_entry& entry : fs::directory_iterator(fs::absolute(data) / "clips")) {
      fs::create_symlink(entry.path(), folder / entry.path().filename());
    }
  }
  Animations loaded(const fs::path& file) const {
    Result<Animations> set = load_animations(file);
    EXPECT_EQ(error_of(set), "");
    return set.value_or(Animations{});
  }
  Animations example(const std::string& name) const {
    fs::copy_file(fs::path(TRACEUR_EXAMPLE_SETS) / name, folder / name);
    return loaded(folder / name);
  }

  // A fighter with the set's weapon in hand, and an enemy `ahead` of it.
  struct Duel {
    Duel(const Animations& set, std::size_t weapon, double ahead) : trial(floor_slab(), {.position = {9, 0, 0}}) {
      const WeaponRef own = with_animations(default_weapons()[weapon], set);
      fighter = trial.world.spawn({.team = "a", .weapons = {own}}).value();
      enemy = trial.world.spawn({.position = {0, 0, ahead}, .yaw = 180, .team = "b"}).value();
      (void)trial.world.set_posing(fighter, Posing{make_animation_set(mannequin_skeleton(), set).value()});
      play({.equip = own->name}, 1);
    }
    void play(const Input& input, float seconds) {
      (void)trial.world.set_input(fighter, input);
      trial.play({}, seconds);
    }
    CharacterView view() const { return *trial.world.character(fighter); }

    Trial trial;
    CharacterId fighter;
    CharacterId enemy;
  };
};

struct Library {
  std::string file;
  std::size_t clips;
  // Of one clip, with words that its first line must have; and how many clips a starting set must take.
  std::string clip;
  std::string says;
  std::size_t guessed;
};
void PrintTo(const Library& library, std::ostream* out) { *out << library.file; }

class Libraries : public RealClips, public ::testing::WithParamInterface<Library> {};

INSTANTIATE_TEST_SUITE_P(
    , Libraries,
    ::testing::Values(Library{"AnimationLibrary_Godot_Standard.gltf", 46, "Roll_RM", "from a root bone", 12},
                      Library{"prisbrey_melee_ladder.glb", 36, "root-LadderClimbing", "m up", 12},
                      Library{"mesh2motion_addon.glb", 37, "Crawl RM", "from a root bone", 0},
                      Library{"kaykit_combat_ranged.glb", 20, "Ranged_Bow_Aiming_Idle", "no root motion", 0},
                      Library{"kenney_idle.fbx", 2, "Idle", "no root motion", 1},
                      Library{"kenney_run.fbx", 2, "Run", "from the feet", 1},
                      Library{"kenney_jump.fbx", 2, "Jump", "no root motion", 1},
                      Library{"cmu_02_01.bvh", 1, "Motion", "from the hips", 0},
                      Library{"cmu_09_01.bvh", 1, "Motion", "from the hips", 0},
                      Library{"cmu_02_04.bvh", 1, "Motion", "no root motion", 0},
                      Library{"cmu_03_01.bvh", 1, "Motion", "from the hips", 0},
                      Library{"cmu_02_09.bvh", 1, "Motion", "8.6", 0}, Library{"cmu_01_12.bvh", 1, "Motion", "34.", 0},
                      Library{"cmu_01_14.bvh", 1, "Motion", "19.", 0}),
    [](const auto& run) { return fs::path(run.param.file).stem().string(); });

TEST_P(Libraries, AreDescribedAndGiveAStartingSet) {
  const Library& library = GetParam();
  const io::ClipFile file(io::rig_hierarchy(io::read_model(folder / library.file)));
  const std::vector<io::ClipReport> reports = io::describe_clips(file);
  EXPECT_EQ(reports.size(), library.clips);
  const auto report = std::ranges::find(reports, library.clip, &io::ClipReport::name);
  ASSERT_NE(report, reports.end());
  EXPECT_THAT(report->lines[0], HasSubstr(library.says));
  const Animations set = loaded(put("set.toml", io::starting_set(file, folder / "set.toml")));
  EXPECT_GE(set.clips.size(), library.guessed);
  EXPECT_EQ(error_of(make_animation_set(mannequin_skeleton(), set)), "");
}

// Plain forward kinematics: from the hips' first place to their last, as far as the mannequin would go.
Vec3 travel_of_hips(const io::ClipFile& file, std::size_t take) {
  const auto hips = [&](float time) {
    const io::NodeFrame frame = io::sample_frame(file.hierarchy(), file.hierarchy().takes[take], time);
    return io::in_character_space(file.humanoid(), frame[file.humanoid().map[Bone::pelvis]]).position;
  };
  return (hips(file.span(take).y) - hips(file.span(take).x)) / file.size();
}

TEST_F(RealClips, NoClipGoesFurtherThanItsKeysTakeItUnlessItIsAGait) {
  std::size_t checked = 0;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == ".bin") continue;
    const io::ClipFile file(io::rig_hierarchy(io::read_model(entry)));
    for (std::size_t take = 0; take < file.names().size(); ++take, ++checked) {
      SCOPED_TRACE(entry.path().filename().string() + " " + file.names()[take]);
      io::Capture capture = file.capture(take, file.span(take));
      const Vec3 hips = travel_of_hips(file, take);
      EXPECT_LT(glm::distance(capture.travel(), hips), 0.1 + 0.02 * glm::length(hips));
      const io::RootSource source = io::find_root_source(capture);
      if (source == io::RootSource::feet) {
        EXPECT_THAT(file.names()[take], ::testing::ContainsRegex("Walk|Jog|Run|Sprint|Crouch_Fwd|Push|Straf|Crawl"));
      } else if (source != io::RootSource::none) {
        // A body may lie down or get up over its root.
        EXPECT_LT(glm::length(flat(io::root_path(capture, source).back().position - hips)), 1.0);
      }
      // These are all on a level floor.
      EXPECT_TRUE(!entry.path().filename().string().starts_with("accad") || std::abs(hips.y) < 0.5) << hips.y;
    }
  }
  EXPECT_GT(checked, 180U);
}

TEST_F(RealClips, GaitsDoNotSkate) {
  const std::vector sets{
      example("universal.toml"),
      loaded(put("cmu.toml", "walk = { file = 'cmu_02_01.bvh' }\nrun = { file = 'cmu_09_01.bvh' }")),
      loaded(put("kenney.toml", "run = { file = 'kenney_run.fbx', clip = 'Run' }")),
      loaded(put("souls.toml",
                 "file = 'prisbrey_melee_ladder.glb'\nwalk = 'root-LightWalking'\nrun = 'root-LightRunning'"))};
  for (const Animations& set : sets) {
    for (const Clip& clip : set.clips) {
      if (clip.velocity == Vec3(0.0F)) continue;
      const float speed = glm::length(clip.velocity);
      std::printf("%-14s %-12s %.2f m/s, skates at %.2f\n", set.files[0].filename().c_str(),
                  std::string(clip.name.view()).c_str(), speed, skating(clip));
      // Before IK. The worst is a walk whose own feet slide while both are down.
      EXPECT_LT(skating(clip), 0.25 * speed) << set.files[0] << clip.name.view();
    }
    Rehearsal rehearsal(set, floor_slab(), {.position = {0, 0, -20}});
    for (const Gait gait : {Gait::walk, Gait::run, Gait::sprint}) rehearsal.trial.play(go(gait), 2);
    rehearsal.trial.play({.move = {1, 0}, .crouch = true}, 2);
    rehearsal.trial.play({}, 1);
    rehearsal.trial.play({.jump = true}, 1.5F);
    EXPECT_GT(rehearsal.trial.events_of(EventKind::footstep).size(), 14U);
    EXPECT_EQ(rehearsal.body.faults(), "") << set.files[0];
  }
}

TEST_F(RealClips, AWalkThatIsKeyedByEyeHasAFootDownAndTheSpeedOfItsStroke) {
  const fs::path characters = fs::absolute(std::getenv("TRACEUR_TEST_DATA")) / "characters";
  for (const auto& [file, name] : {std::pair{"kaykit_knight.glb", "Walking_A"}, {"cesium_man.gltf", "clip"}}) {
    fs::create_symlink(characters / file, folder / file);
    const Animations set = loaded(put("set.toml", std::string("file = '") + file + "'\nwalk = '" + name + "'"));
    const Clip& walk = set.clips.at(0);
    EXPECT_GT(walk.stances[0].length + walk.stances[1].length, 0.7) << file;
    // The feet of both go back by about a metre in each step.
    EXPECT_NEAR(walk.velocity.z * walk.length, 2.3, 0.6) << file;
    Rehearsal rehearsal(set, floor_slab());
    rehearsal.trial.play(go(Gait::walk), 4);
    EXPECT_EQ(rehearsal.body.faults(), "") << file;
  }
}

TEST_F(RealClips, TheRollGoesHeadOverHeelsInATuckedCapsule) {
  const Animations set = example("universal.toml");
  Rehearsal rehearsal(set, floor_slab() + box(-far, 0, 0, 4), {.position = {0, 4, -2}});
  Trial& trial = rehearsal.trial;
  ASSERT_TRUE(trial.play_until(State::roll, go())) << trial.reason();
  EXPECT_NEAR(trial.view().montage->root.back().position.z, 4.99, 0.3);
  const Point planned = trial.view().plan->origin + Point(trial.view().plan->path.back().position);
  float lowest_head = unlimited;
  double lowest_top = unlimited;
  while (trial.tick().state == State::roll) {
    const CharacterView view = trial.view();
    lowest_head =
        std::min(lowest_head, view.pose->joints[Bone::head].position.y - view.pose->joints[Bone::pelvis].position.y);
    lowest_top = std::min(lowest_top, std::max(view.capsule.a.y, view.capsule.b.y) + view.capsule.radius);
  }
  EXPECT_LT(lowest_head, -0.3);
  EXPECT_LT(lowest_top, 0.9);
  EXPECT_LT(glm::distance(trial.now().position, planned), 0.1);
  EXPECT_EQ(trial.fault + rehearsal.body.faults(), "");
}

TEST_F(RealClips, TheSwordLungesAndItsBakedBladeHitsOnce) {
  const Animations set = example("universal.toml");
  for (const auto& [ahead, hits] : {std::pair{1.3, 1U}, {2.0, 1U}, {4.0, 0U}, {-1.5, 0U}}) {
    Duel duel(set, 0, ahead);
    auto before = landmarks(*duel.view().skeleton, *duel.view().pose);
    std::array<bool, 2> was_planted{};
    double slip = 0;
    duel.trial.watch = [&] {
      const auto now = landmarks(*duel.view().skeleton, *duel.view().pose);
      for (const auto& [side, heel] : {std::pair{0, 9}, {1, 17}}) {
        const bool planted = duel.view().pose->contacts[side].planted;
        const auto moved = [&](int point) { return glm::distance(before[point].place, now[point].place); };
        if (std::exchange(was_planted[side], planted) && planted)
          slip = std::max(slip, std::min(moved(heel), moved(heel + 1)));
      }
      before = now;
    };
    duel.play({.attack = true}, 2);
    EXPECT_LT(slip, 0.01) << ahead;
    EXPECT_EQ(duel.trial.events_of(EventKind::hit).size(), hits) << ahead;
    if (hits == 0) {
      EXPECT_NEAR(duel.view().motion.position.z, 1.5, 0.1);
    }
  }
}

TEST_F(RealClips, TheBowWaitsDrawnAndThenShoots) {
  Duel duel(example("bow.toml"), 1, 10);
  const Point chest{0, 1.3, 10};
  duel.play({.draw = true, .aim = chest}, 2.5F);
  EXPECT_EQ(duel.view().action.draw, 1);
  const Joints& joints = duel.view().pose->joints;
  const Vec3 arrow = joints[Bone::hand_l].position - joints[Bone::hand_r].position;
  EXPECT_GT(arrow.z, 0.35) << "the bow hand leads";
  EXPECT_GT(joints[Bone::hand_l].position.y, 1.1);
  EXPECT_TRUE(duel.trial.events_of(EventKind::shot).empty());
  duel.play({.aim = chest}, 1.5F);
  EXPECT_EQ(duel.trial.events_of(EventKind::hit).size(), 1U);
}

TEST_F(RealClips, TheLadderIsClimbedUpAndDown) {
  const Animations set = example("ladder.toml");
  Rehearsal rehearsal(set, floor_slab() + box(0, far, 0, 4));
  Trial& trial = rehearsal.trial;
  ASSERT_EQ(error_of(trial.world.add_path({"ladder", {{0, 0, 0}, {0, 4, 0}}, {0, 1}})), "");
  ASSERT_TRUE(trial.play_until(State::ladder, go(Gait::walk)));
  EXPECT_EQ(trial.view().montage, std::ranges::find(set.montages, Name("ladder_enter_foot"), &Montage::name)->get());
  trial.play(go(Gait::walk), 1.8F);
  trial.play({}, 1);
  EXPECT_TRUE(std::ranges::all_of(trial.view().pose->contacts, &Contact::planted));
  ASSERT_TRUE(trial.play_until(State::move, go(Gait::walk)));
  EXPECT_NEAR(trial.play(go(Gait::walk), 0.7F).position.y, 4, 0.01);
  EXPECT_NEAR(trial.play(go(Gait::walk, 180), 7).position.y, 0, 0.01);
  EXPECT_EQ(trial.events_of(EventKind::edge_end).size(), 2U);
  EXPECT_EQ(trial.fault + rehearsal.body.faults(), "");
}

TEST_F(RealClips, AClimbCutFromALongTakeIsWarpedToLedgesOfEveryHeight) {
  const Animations set = example("playground.toml");
  for (const double height : {1.35, 1.6, 1.85, 2.1, 2.35, 2.6}) {
    Rehearsal rehearsal(set, floor_slab() + box(0, 6, 0, height), {.yaw = 15, .turn = 110});
    Trial& trial = rehearsal.trial;
    ASSERT_TRUE(trial.play_until(State::climb, charge(Gait::walk, 15))) << height << trial.reason();
    EXPECT_EQ(
        std::ranges::count_if(set.montages, [&](const MontageRef& own) { return own.get() == trial.view().montage; }),
        1);
    const Sample end = trial.play({}, 4);
    EXPECT_NEAR(end.position.y, height, 0.01);
    EXPECT_THAT(end.position.z, ::testing::AllOf(::testing::Gt(0.3), ::testing::Lt(1.5)));
    EXPECT_GE(trial.events_of(EventKind::hand_plant).size(), 2U) << height;
    EXPECT_EQ(trial.fault + rehearsal.body.faults(), "") << height;
  }
}

}  // namespace
}  // namespace traceur::testing
