// What is made of a rig's file: its bones, its size and its axes, and the rig map that overrides them.
#include <map>

#include "import/model.hpp"
#include "import/rig/humanoid.hpp"
#include "import/rig/rig_file.hpp"
#include "io/scratch.hpp"
#include "rigs/doll.hpp"
#include "traceur/io/player.hpp"

namespace traceur::test {
namespace {

using ::testing::HasSubstr;
using Namer = std::function<std::string(const std::string&)>;

// `words` gives the style's word for a role without its side, and `pattern` puts it (%) with the side ($).
Namer style(const std::map<std::string, std::string>& words, const std::string& prefix, const std::string& pattern,
            const std::array<std::string, 2>& side_names) {
  return [=](const std::string& role) {
    const bool sided = role.ends_with("_l") || role.ends_with("_r");
    std::string word = sided ? role.substr(0, role.size() - 2) : role;
    if (words.contains(word)) word = words.at(word);
    return prefix +
           (sided ? replaced(replaced(pattern, "%", word), "$", side_names[role.back() == 'l' ? 0 : 1]) : word);
  };
}

const std::map<std::string, std::string> mixamo{
    {"pelvis", "Hips"}, {"spine", "Spine"},       {"belly", "Spine1"},  {"chest", "Spine2"},    {"neck", "Neck"},
    {"head", "Head"},   {"clavicle", "Shoulder"}, {"upper_arm", "Arm"}, {"forearm", "ForeArm"}, {"hand", "Hand"},
    {"thigh", "UpLeg"}, {"shin", "Leg"},          {"foot", "Foot"},     {"toes", "ToeBase"}};

Namer recased(const Namer& namer, int (*change)(int)) {
  return [=](const std::string& role) {
    std::string name = namer(role);
    for (char& letter : name) letter = static_cast<char>(change(letter));
    return name;
  };
}

class Rigs : public Scratch {
 protected:
  RigRef load(const Doll& doll, const RigMap& map = {}) const {
    const Result<RigRef> rig = load_rig({doll.write(folder / "doll.gltf"), map});
    if (!rig) throw std::runtime_error(rig.error().message);
    return *rig;
  }

  // Every bone is the joint that stands where the doll's does.
  static void expect_understood(const Rig& rig, const Doll& doll, float size = 1) {
    for (std::size_t i = 0; i < bone_count; ++i) {
      const std::string role(name_of(static_cast<Bone>(i)));
      ASSERT_NE(rig.map[i], no_joint) << role;
      // Either joint of the lower back will do.
      const float allowed = role == "spine" ? 0.13F : 1e-3F;
      EXPECT_LT(glm::distance(rig.joints[rig.map[i]].bind.position / size, doll.place_of(role)), allowed) << role;
    }
    const Skeleton skeleton = scaled(skeleton_of(*rig.binding), 1 / size);
    EXPECT_NEAR(skeleton.height, 1.8F, 1e-3F);
    EXPECT_LT(glm::distance(skeleton.rest[Bone::hand_r], Vec3(-0.19F, 0.89F, 0)), 1e-3F);
    EXPECT_LT(glm::distance(skeleton.heel, Vec3(0, -0.08F, -0.07F)), 1e-3F);
    EXPECT_LT(glm::distance(skeleton.toe, Vec3(0, -0.02F, 0.07F)), 1e-3F);
  }

  Result<Scenario> scenario_with(const std::string& rig) const {
    return read_scenario(put("s.toml",
                             "level = \"yard.obj\"\nseconds = 1\n[[character]]\nname = \"a\"\n"
                             "position = [0, 0, 0]\nrig = " +
                                 rig + "\n"));
  }
};

TEST_F(Rigs, AreMappedByNamesInAnyStyle) {
  const std::vector<Namer> styles{
      style(mixamo, "mixamorig:", "$%", {"Left", "Right"}),
      recased(style(mixamo, "mixamorig1_", "$%", {"Left", "Right"}), std::tolower),
      recased(style(mixamo, "Ctrl Hero ", "%-$", {"L", "R"}), std::toupper),
      style({{"spine", "spine_01"},
             {"belly", "spine_02"},
             {"chest", "spine_03"},
             {"upper_arm", "upperarm"},
             {"forearm", "lowerarm"},
             {"shin", "calf"},
             {"toes", "ball"},
             {"foot_ik0", "ik_foot"}},
            "", "%_$", {"l", "r"}),
      // Rigify names its pelvis and its head as parts of the spine.
      style({{"pelvis", "spine"},
             {"spine", "spine.001"},
             {"belly", "spine.002"},
             {"chest", "spine.003"},
             {"neck", "spine.004"},
             {"head", "spine.006"},
             {"clavicle", "shoulder"},
             {"toes", "toe"}},
            "DEF-", "%.$", {"L", "R"}),
      style({{"upper_arm", "UpperArm"}, {"shin", "Calf"}, {"toes", "Toe0"}}, "Bip01 ", "$ %", {"L", "R"}),
      style({{"clavicle", "collar"},
             {"upper_arm", "shoulder"},
             {"forearm", "elbow"},
             {"hand", "wrist"},
             {"thigh", "hip"},
             {"shin", "knee"},
             {"foot", "ankle"}},
            "", "$_%", {"left", "right"})};
  for (const Namer& namer : styles) {
    SCOPED_TRACE(namer("thigh_l"));
    Doll doll = Doll().with_extras();
    doll.name_for = namer;
    const RigRef rig = load(doll);
    expect_understood(*rig, doll);
    for (auto i = static_cast<std::size_t>(Bone::clavicle_l); i < bone_count; ++i) {
      EXPECT_EQ(rig->found_by[i], MapSource::name) << name_of(static_cast<Bone>(i));
    }
  }
}

TEST_F(Rigs, AreMappedByShapeWhicheverWayTheyStand) {
  for (const float arms : {90.0F, 45.0F, 5.0F}) {
    for (const Quat turn : {Quat(1, 0, 0, 0), rotation_about({1, 0, 0}, 90), rotation_about(world_up, 180),
                            rotation_about(world_up, 90), rotation_about(world_up, 40)}) {
      Doll doll(arms);
      if (arms != 5) doll.with_extras();
      doll.name_for = [](const std::string&) { return ""; };
      doll.turn = turn;
      const RigRef rig = load(doll);
      expect_understood(*rig, doll);
      EXPECT_EQ(rig->found_by[Bone::shin_r], MapSource::shape);
      EXPECT_LT(glm::distance(rig->up, turn * world_up), 1e-3F);
      EXPECT_LT(glm::distance(rig->forward, turn * Vec3(0, 0, 1)), 1e-3F);
    }
  }
}

TEST_F(Rigs, TakeAVrmsOwnMapBeforeTheirNames) {
  for (const int version : {0, 1}) {
    Doll doll;
    doll.vrm_version = version;
    doll.turn = rotation_about(world_up, version == 0 ? 180 : 0);
    doll.name_for = [](const std::string& role) { return role == "head" ? "neck" : role == "neck" ? "head" : role; };
    const RigRef rig = load(doll);
    expect_understood(*rig, doll);
    EXPECT_THAT(rig->found_by, ::testing::Each(MapSource::vrm));
  }
}

TEST_F(Rigs, AreTheSameInAnyUnitAndSavedPose) {
  for (const auto& [unit, armature, slouch] :
       {std::tuple(100.0F, 1.0F, 0.0F), {1, 0.01F, 0}, {0.01F, 1, 0}, {1, 1, 25}, {39.37F, 100, 25}, {0.8F, 1, 0}}) {
    SCOPED_TRACE(::testing::PrintToString(std::tuple(unit, armature, slouch)));
    Doll doll(50);
    doll.unit = unit;
    doll.armature_scale = armature;
    doll.slouch = slouch;
    expect_understood(*load(doll), doll, unit == 0.8F ? unit : 1);
  }
}

TEST_F(Rigs, NamedForTheWrongSidesAreTurnedRound) {
  Doll doll;
  doll.name_for = style({}, "", "%_$", {"r", "l"});
  const RigRef rig = load(doll);
  expect_understood(*rig, doll);
  EXPECT_THAT(rig->warnings, ::testing::ElementsAre(HasSubstr("exchanged")));
}

TEST_F(Rigs, CanLackOptionalBonesAndAreToldOfTheRest) {
  Doll doll;
  for (const char* role : {"spine", "neck", "clavicle_l", "clavicle_r", "toes_l", "toes_r"}) doll.without(role);
  const RigRef rig = load(doll);
  EXPECT_EQ(std::ranges::count(rig->map, no_joint), 6);
  EXPECT_NEAR(skeleton_of(*rig->binding).height, 1.8F, 1e-3F);
  EXPECT_THAT(error_of(load_rig({Doll().without("hand_l").without("shin_r").write(folder / "a.gltf")})),
              HasSubstr("a.gltf: it cannot serve as a humanoid: no bone was found for hand_l, shin_r;"));
  EXPECT_THAT(error_of(load_rig({put("yard.obj", yard_obj)})), HasSubstr("no bone was found for pelvis, head,"));
}

TEST_F(Rigs, KeepTheirMaterialsAndLeaveOutProps) {
  Doll doll;
  doll.holds_prop = true;
  const RigRef rig = load(doll);
  EXPECT_THAT(rig->left_out, ::testing::ElementsAre("Long Sword"));
  ASSERT_EQ(rig->mesh.parts.size(), 1U);
  EXPECT_EQ(rig->mesh.parts[0].colour, 0xFF8000U);
  EXPECT_TRUE(rig->mesh.images.at(rig->mesh.parts[0].image).starts_with("\x89PNG"));
  EXPECT_EQ(rig->mesh.vertices[0].uv, glm::vec2(0.25F, 0.125F));
  EXPECT_EQ(load(doll, {.show = {"L*g*word"}})->mesh.parts.size(), 2U);
  EXPECT_THAT(load(doll, {.hide = {"Cape*"}})->warnings,
              ::testing::ElementsAre(HasSubstr("no mesh matches \"Cape*\"")));
}

TEST_F(Rigs, ObeyARigMapWhichReadsBackAsWritten) {
  Doll doll = Doll().with_extras();
  doll.name_for = [](const std::string& role) { return role == "belly" ? R"(b\"é)" : role; };
  doll.write(folder / "doll.gltf");
  put("map.toml", "file = \"doll.gltf\"\nscale = 0.5\nup = \"y\"\n[bones]\nchest = 'b\"é'\nneck = false\n");
  const Result<Scenario> scenario = scenario_with(R"({ file = "map.toml", hide = ["x"], bones = { toes_l = false } })");
  ASSERT_EQ(error_of(scenario), "");
  const RigFile source = scenario->characters[0].rig_file;
  const RigRef rig = load_rig(source).value();
  EXPECT_EQ(rig->joints[rig->map[Bone::chest]].name, "b\"é");
  EXPECT_EQ(rig->map[Bone::neck], no_joint);
  EXPECT_EQ(rig->map[Bone::toes_l], no_joint);
  EXPECT_NEAR(skeleton_of(*rig->binding).height, 0.9F, 1e-3F);

  ASSERT_EQ(error_of(write_scenario(*scenario, folder / "copy.toml")), "");
  EXPECT_EQ(read_scenario(folder / "copy.toml").value().characters[0].rig_file, source);
  ASSERT_EQ(error_of(write_rig_map(*rig, folder / "written.toml")), "");
  const RigRef again = read_rig_file(folder / "written.toml").and_then(load_rig).value();
  EXPECT_EQ(again->map, rig->map);
  EXPECT_THAT(again->found_by, ::testing::Each(MapSource::rig_map));
}

TEST_F(Rigs, RefuseAFaultyRigMap) {
  Doll().write(folder / "doll.gltf");
  put("loop.toml", "file = \"loop.toml\"\n");
  for (const auto& [keys, cause] : std::map<std::string, std::string>{
           {R"(file = "doll.gltf", bones = { hed = "x" })", "head"},
           {R"(file = "doll.gltf", bones = { head = false })", "s.toml:6: head needs the name of a node"},
           {R"(file = "doll.gltf", bones = { head = "skull" })", "no node named \"skull\""},
           {R"(file = "doll.gltf", bones = { head = "neck", neck = "neck" })", "mapped to the same joint"},
           {R"(file = "doll.gltf", up = "z", forward = "-z")", "different axes"},
           {R"(file = "doll.gltf", up = "-y", forward = "z")", "head is not above"},
           {R"(file = "doll.gltf", scale = 100)", "makes it 180 m tall"},
           {R"(file = "loop.toml")", "loop.toml:1: file must name a model"},
           {R"(file = "none.glb")", "none.glb"}}) {
    EXPECT_THAT(error_of(scenario_with("{ " + keys + " }").and_then([](Scenario read) { return load_rigs(read); })),
                HasSubstr(cause));
  }
}

TEST(RealRigs, AreUnderstood) {
  const char* data = std::getenv("TRACEUR_TEST_DATA");
  if (data == nullptr) GTEST_SKIP() << "TRACEUR_TEST_DATA is not set";
  for (const auto& [file, shin, textured] : {std::tuple("characters/quaternius_mannequin.glb", "calf_l", true),
                                             {"characters/kaykit_knight.glb", "lowerleg.l", true},
                                             {"characters/kenney_character_medium.fbx", "LeftLeg", false},
                                             {"characters/godette.vrm", "shin.l_Armature", true},
                                             {"clips/AnimationLibrary_Godot_Standard.gltf", "DEF-shin.L", false},
                                             {"clips/prisbrey_melee_ladder.glb", "DEF-shin.L", false}}) {
    SCOPED_TRACE(file);
    const io::Model model = io::read_model(std::filesystem::path(data) / file);
    const RigRef rig = io::rig_from(model, {});
    EXPECT_EQ(rig->joints[rig->map[Bone::shin_l]].name, shin);
    EXPECT_EQ(!rig->mesh.images.empty(), textured);
    // With its names taken away, its shape gives the same limbs.
    io::Hierarchy nameless = io::rig_hierarchy(model);
    nameless.declared.reset();
    for (io::Node& node : nameless.nodes) node.name.clear();
    const BoneMap map = io::find_humanoid(nameless).map;
    using enum Bone;
    for (const Bone bone : {pelvis, head, upper_arm_l, forearm_r, thigh_l, shin_r, foot_l}) {
      EXPECT_EQ(map[bone], rig->map[bone]) << name_of(bone);
    }
  }
}

}  // namespace
}  // namespace traceur::test
