// What a level's names, properties and keys make of it.
#include <fmt/format.h>

#include "io/gltf_level.hpp"
#include "traceur/io/player.hpp"

namespace traceur::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST_F(AuthoredLevel, FindsMarkupByName) {
  const Level level = load(markup_nodes);
  EXPECT_EQ(level.mesh.triangles.size(), 24U);
  EXPECT_THAT(level.paths, ElementsAre(PathDef{"ladder", {{3, 0, 0}, {3, 3, 0}}, {1, 0}}));
  EXPECT_THAT(level.volumes, ElementsAre(VolumeDef{"water", {1, 1, 0}, {1, 2, 4}}));
  ASSERT_EQ(level.starts.size(), 1U);
  EXPECT_EQ(level.starts[0].name, "hero");
  EXPECT_NEAR(level.starts[0].yaw, 90, 1e-3);
  EXPECT_THAT(level.warnings, IsEmpty());
}

TEST_F(AuthoredLevel, FindsMarkupInExtras) {
  const Level level =
      load(R"({"name": "Shelf", "mesh": 1, "translation": [0, 3, 0], "extras": {"traceur_path": "ledge"}},
    {"extras": {"traceur_volume": "lava", "traceur_radius": 1, "other": 1}}, {"extras": {"traceur_start": "guard"}},
    {"mesh": 0, "extras": {"traceur_collision": "off"}})");
  EXPECT_THAT(level.paths, ElementsAre(PathDef{"ledge", {{0, 3, 0}, {2, 3, 1}, {4, 3, 0}, {6, 3, 0}}}));
  EXPECT_THAT(level.volumes, ElementsAre(VolumeDef{.type = "lava", .radius = 1}));
  EXPECT_THAT(level.starts, ElementsAre(LevelStart{"guard"}));
  EXPECT_EQ(level.drawn().triangles.size(), level.mesh.triangles.size() + 12);
}

TEST_F(AuthoredLevel, TurnsAVolumeAsItsNodeIsTurned) {
  for (const Vec3 angles : {Vec3(30, 20, -50), Vec3(-120, 90, 0), Vec3(170, -90, 0)}) {
    const Quat turn =
        rotation_about(world_up, angles.x) * rotation_about({1, 0, 0}, angles.y) * rotation_about({0, 0, 1}, angles.z);
    const VolumeDef volume =
        load(fmt::format(R"({{"name": "volume_a", "rotation": [{}, {}, {}, {}], "scale": [-1, 2, 3]}})", turn.x, turn.y,
                         turn.z, turn.w))
            .volumes.at(0);
    EXPECT_LT(glm::distance(Vec3(volume.yaw, volume.pitch, volume.roll), angles), 0.01);
    EXPECT_LT(glm::distance(volume.size, Vec3(2, 4, 6)), 1e-4);
  }
}

TEST_F(AuthoredLevel, HonoursCollisionMeshes) {
  EXPECT_EQ(cubes({"Crate", "UCX_Crate_00", "UCX_Crate_01", "Crate.001"}), std::pair(3, 2));
  EXPECT_EQ(cubes({"Crate_01", "Crate", "UBX_Crate_01"}), std::pair(2, 2));
  EXPECT_EQ(cubes({"Wall-col"}), std::pair(1, 1));
  EXPECT_EQ(cubes({"Rock.001", "Rock-col.001"}), std::pair(1, 1));
  EXPECT_EQ(cubes({"Fence-colonly", "Grass-nocol", "Bush_NOCOL.003", "Guide-noimp"}), std::pair(1, 2));
  EXPECT_EQ(cubes({"start_line", "volume_2", "path_1", "protocol", "ladder"}), std::pair(5, 5));
  EXPECT_EQ(cubes({"Grass", "tall grass.001", "Wall"}, {.no_collision = {"*GRASS"}}), std::pair(1, 3));
  EXPECT_EQ(cubes({"A-col", "UCX_B", "C"}, {.marked_only = true}), std::pair(0, 2));
  EXPECT_EQ(load(R"({"name": "Props-nocol", "children": [3]}, {"mesh": 0})").mesh.triangles.size(), 24U);
  EXPECT_THAT(load("{}", {.no_collision = {"Gras"}}).warnings, ElementsAre(HasSubstr("\"Gras\"")));
}

TEST_F(AuthoredLevel, FollowsGodotsSuffixes) {
  EXPECT_EQ(cubes({"Wall-colonly2", "Wall-colonly_003", "Wall$colonly thin", "Wall_COLONLY.1.2"}), std::pair(4, 0));
  EXPECT_EQ(cubes({"Barrel-rigid", "Floor-navmesh7"}, {.marked_only = true}), std::pair(-1, 1));
  // These two replace their own node, and leave its children as they are.
  for (const std::string suffix : {"navmesh", "colonly"}) {
    const Level level = load(R"({"name": "A-)" + suffix + R"(", "mesh": 0, "children": [3]}, {"mesh": 0})");
    EXPECT_EQ(level.mesh.triangles.size(), suffix == "navmesh" ? 36U : 48U);
    EXPECT_EQ(level.drawn().triangles.size(), 36U);
  }
  EXPECT_EQ(load(R"({"name": "A-noimp", "children": [3]}, {"name": "B-col", "mesh": 0})").mesh.triangles.size(), 24U);
  put_level("{}");
  const std::string named = replaced(contents("yard.gltf"), R"("meshes": [{)", R"("meshes": [{"name": "Cube-col", )");
  EXPECT_EQ(load_level({.file = put("named.gltf", named), .marked_only = true}).value().mesh.triangles.size(), 24U);
}

TEST_F(AuthoredLevel, FollowsUnrealsNamesWithRepeatsAndLevelsOfDetail) {
  EXPECT_EQ(cubes({"Rock_LOD0", "Rock_LOD1", "Rock_LOD2", "UCX_Rock_LOD0_00"}), std::pair(1, 1));
  EXPECT_EQ(cubes({"Rock_LOD0", "Rock_LOD1", "UCX_Rock"}), std::pair(1, 1));
  EXPECT_EQ(cubes({"Rock_LOD1"}), std::pair(1, 1));
  const Level level = load(R"({"name": "Crate", "mesh": 0}, {"name": "Crate", "mesh": 0, "translation": [0, 0, 9]},
    {"name": "Crate", "mesh": 0, "translation": [0, 0, -9]},
    {"name": "UCX_Crate", "mesh": 0, "translation": [0, 0, 9], "scale": [1, 5, 1]},
    {"name": "UCX_Crate", "mesh": 0, "scale": [1, 5, 1]})");
  EXPECT_EQ(level.mesh.triangles.size(), 12U * 5);
  EXPECT_EQ(level.drawn().triangles.size(), 12U * 5);
  EXPECT_EQ(std::ranges::count(level.mesh.vertices, -8.0, [](Point p) { return p.z; }), 18);
}

TEST_F(AuthoredLevel, AStandInMustCoverWhatItStandsFor) {
  const std::string wall = R"({"name": "Wall", "mesh": 0, "scale": [4, 1, 0.2]},)";
  for (const std::string other : {R"({"name": "Wall_Col", "mesh": 0, "translation": [0, 0, 9]})",
                                  R"({"name": "Wall_Col", "mesh": 0, "scale": [0.3, 1, 0.3]})",
                                  R"({"name": "UCX_Wall", "mesh": 0, "translation": [0, 0, 9]})"}) {
    const Level level = load(wall + other);
    EXPECT_EQ(level.mesh.triangles.size(), 48U) << other;
    EXPECT_THAT(level.warnings, ElementsAre(HasSubstr("both collide")));
  }
  EXPECT_EQ(load(wall + R"({"name": "Wall_Col", "mesh": 0, "scale": [4, 1, 0.3]})").mesh.triangles.size(), 36U);
}

TEST_F(AuthoredLevel, SaysWhenAPropIsTakenForAVolume) {
  EXPECT_THAT(load(R"({"name": "volume_knob", "mesh": 0})").warnings, ElementsAre(HasSubstr("does not collide")));
  const Level kept = load(R"({"name": "volume_knob", "mesh": 0, "extras": {"traceur_collision": "on"}})");
  EXPECT_EQ(kept.mesh.triangles.size(), 36U);
  EXPECT_THAT(kept.volumes, IsEmpty());
}

TEST_F(AuthoredLevel, ReadsNamesFromObj) {
  const std::string text = "o Yard\n" + yard_obj + "o Tall grass-nocol\nf 1 2 5\no path_ledge\nl 5 6\nl 6 10\n";
  const Result<Level> level = load_level({put("volume_yard.obj", text)});
  ASSERT_EQ(error_of(level), "");
  EXPECT_EQ(level->drawn().triangles.size(), level->mesh.triangles.size() + 1);
  EXPECT_EQ(level->paths.at(0).points.size(), 3U);
  EXPECT_THAT(level->volumes, IsEmpty());
}

TEST_F(AuthoredLevel, NamesTheNodeWhoseMarkupIsWrong) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"name": "path_ledge"})", R"(in "path_ledge", a path needs two)"},
      {R"({"name": "a", "extras": {"traceur_volum": "x"}})", R"(in "a", the property "traceur_volum" is unknown)"},
      {R"({"name": "volume_a", "extras": {"traceur_radius": "big"}})", "must be a number"},
      {R"({"name": "path_ladder", "mesh": 1})", "within 20 degrees of upright"},
      {R"({"name": "start_a"}, {"extras": {"traceur_start": "a"}})", "another start"}};
  for (const auto& [nodes, cause] : cases) EXPECT_THAT(error_of(load_level({put_level(nodes)})), HasSubstr(cause));
  EXPECT_THAT(error_of(load_level({put_level(markup_nodes), 0.01})),
              AllOf(HasSubstr("0.03 m"), HasSubstr("scale = 1 ")));
}

class KeyedLevel : public AuthoredLevel {
 protected:
  /// Node 2 is a platform 2 m square, whose top rises from 0.2 to 3.2 in 3 s, and is at `last` 3 s later.
  std::filesystem::path put_lift(const std::string& members, float last = 0) {
    put_level("{" + members + R"(, "mesh": 0, "translation": [-5, 0, 0], "scale": [1, 0.2, 1]})");
    put("keys.bin", bytes_of<float>({0, 3, 6, -5, 0, 0, -5, 3, 0, -5, last, 0}));
    std::string text = replaced(contents("yard.gltf"), R"(.bin"}])", R"(.bin"}, {"byteLength": 48, "uri": "keys.bin"}],
      "animations": [{"channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}}],
                      "samplers": [{"input": 2, "output": 3}]}])");
    text = replaced(text, "504}]", R"(504}, {"buffer": 1, "byteLength": 48}])");
    return put("lift.gltf", replaced(text, R"("VEC3"}])", R"("VEC3"},
      {"bufferView": 1, "componentType": 5126, "count": 3, "type": "SCALAR"},
      {"bufferView": 1, "byteOffset": 12, "componentType": 5126, "count": 3, "type": "VEC3"}])"));
  }
};

TEST_F(KeyedLevel, AMarkedNodePlaysItsKeys) {
  const Level level = load_level({put_lift(R"("name": "Lift-moving.001")")}).value();
  EXPECT_EQ(level.mesh.triangles.size(), 24U);
  EXPECT_THAT(level.warnings, IsEmpty());
  ASSERT_EQ(level.moving_parts.size(), 1U);
  EXPECT_EQ(level.moving_parts[0].track, (BodyTrack{{{0, {-5, 0, 0}}, {3, {-5, 3, 0}}, {6, {-5, 0, 0}}}, true}));
  const auto loops = [&](const std::string& members) {
    return load_level({put_lift(members, 1)}).value().moving_parts.at(0).track.loop;
  };
  EXPECT_FALSE(loops(R"("name": "Lift-moving")"));
  EXPECT_TRUE(loops(R"("extras": {"traceur_moving": "loop"})"));
}

TEST_F(KeyedLevel, MentionsKeysThatAreNotPlayed) {
  EXPECT_THAT(load_level({put_lift(R"("name": "Lift")")})->warnings,
              ElementsAre(HasSubstr(R"("Lift" are not played)")));
  EXPECT_THAT(load_level({put_lift(R"("extras": {"traceur_moving": "off"})")})->warnings, IsEmpty());
  EXPECT_THAT(load(R"({"name": "Lift-moving", "mesh": 0})").warnings, ElementsAre(HasSubstr("it has no keys")));
}

TEST_F(KeyedLevel, ALiftCarriesItsRiderInPlayAndInTheRecording) {
  put_lift(R"("name": "Lift-moving")");
  put("ride.toml", "level = \"lift.gltf\"\nseconds = 3\n[[character]]\nname = \"a\"\nposition = [-5, 0.2, 0]\n");
  for (const char* file : {"ride.toml", "again.toml"}) {
    ScenarioPlayer player = ScenarioPlayer::create(load_stage(folder / file).value()).value();
    while (!player.finished()) ASSERT_EQ(error_of(player.step()), "");
    EXPECT_NEAR(player.world().character(player.characters()[0])->motion.position.y, 3.2, 0.02) << file;
    EXPECT_TRUE(player.write_recording(folder / "again.toml", player.tick_count()));
  }
}

TEST_F(AuthoredLevel, PlaysRecordsAndReloadsItsMarkup) {
  put_level(markup_nodes + R"(, {"name": "Grass", "mesh": 0, "translation": [1, 0, 0]})");
  put_level("{}", "bare.gltf");
  const std::string text = R"(level = { file = "yard.gltf", no_collision = ["grass"] }
seconds = 5
[[character]]
name = "runner"
position = "hero"
input = [{ at = 0, move = [1, 0], gait = "walk" }]
)";
  const auto play = [&](const std::filesystem::path& file) {
    ScenarioPlayer player = load_stage(file).and_then([](const Stage& s) { return ScenarioPlayer::create(s); }).value();
    while (!player.finished()) EXPECT_EQ(error_of(player.step()), "");
    EXPECT_TRUE(player.write_recording(folder / "again.toml", player.tick_count()));
    return player.world().character(player.characters()[0])->motion.position;
  };
  const Point end = play(put("climb.toml", text));
  EXPECT_GT(end.y, 2.9);
  EXPECT_EQ(play(folder / "again.toml"), end);
  const Level copy = load_stage(folder / "again.toml")->levels.at(0);
  EXPECT_EQ(copy.drawn().triangles.size(), 36U);
  EXPECT_EQ(copy.volumes.size(), 1U);

  const auto change = [](const std::string& at, const std::string& file) {
    return fmt::format(
        "[[event]]\nat = {}\nkind = \"level\"\nlevel = {{ file = \"{}\", no_collision = [\"grass\"] }}\n", at, file);
  };
  EXPECT_LT(play(put("gone.toml", text + change("0.1", "bare.gltf"))).y, 0.1);
  EXPECT_GT(play(put("back.toml", text + change("0.1", "bare.gltf") + change("0.2", "yard.gltf"))).y, 2.9);
  EXPECT_EQ(play(put("same.toml", text + change("2.5", "yard.gltf"))), end);
  EXPECT_THAT(error_of(ScenarioPlayer::create(*load_stage(put("lost.toml", replaced(text, "hero", "hera"))))),
              HasSubstr(R"(is "hera"; the level has "hero")"));
}

}  // namespace
}  // namespace traceur::test
