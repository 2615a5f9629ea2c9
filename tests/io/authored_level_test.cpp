// Levels with markup, and models that are damaged or are stored in unusual ways.
#include <assimp/scene.h>
#include <fmt/format.h>

#include "io/input_file.hpp"
#include "io/model_file.hpp"
#include "io/scratch.hpp"
#include "support/leaks_allowed.hpp"
#include "traceur/io/player.hpp"

namespace traceur::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

template <typename Number>
std::string bytes_of(const std::vector<Number>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

// Mesh 0 is a cube from -1 to 1, and mesh 1 is three edges out of order. The cube's 36 corners come first.
const std::string frame_gltf = R"({"asset": {"version": "2.0"}, "nodes": [NODES],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}, {"primitives": [{"attributes": {"POSITION": 1}, "mode": 1}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3"},
              {"bufferView": 0, "byteOffset": 432, "componentType": 5126, "count": 6, "type": "VEC3"}],
"bufferViews": [{"buffer": 0, "byteLength": 504}], "buffers": [{"byteLength": 504, "uri": "the%20shapes.bin"}]})";

// A floor, and a block 3 m high whose near face is at x = 3.
const std::string yard_nodes = R"({"name": "Floor", "mesh": 0, "translation": [0, -1, 0], "scale": [20, 1, 20]},
{"name": "Block", "mesh": 0, "translation": [5, 1.5, 0], "scale": [2, 1.5, 2]},)";

// The ladder is not turned toward its wall, and its points are named from the top down.
const std::string markup_nodes = R"({"name": "Path_Ladder.001", "translation": [3, 0, 0], "children": [3, 4]},
{"name": "p9", "translation": [0, 3, 0]}, {"name": "p10"},
{"name": "start_hero", "rotation": [0, 0.70710678, 0, 0.70710678]},
{"name": "volume_water.002", "mesh": 0, "translation": [1, 1, 0], "scale": [0.5, 1, 2]})";

class AuthoredLevel : public Scratch {
 protected:
  std::filesystem::path put_level(const std::string& nodes, const std::string& name = "yard.gltf") {
    Mesh cube;
    cube.add_box({Point(-1.0), Point(1.0)});
    std::vector<Vec3> corners;
    for (const auto& triangle : cube.triangles) {
      for (const std::uint32_t corner : triangle) corners.emplace_back(cube.vertices[corner]);
    }
    corners.insert(corners.end(), {{2, 0, 1}, {4, 0, 0}, {6, 0, 0}, {4, 0, 0}, {0, 0, 0}, {2, 0, 1}});
    put("the shapes.bin", bytes_of(corners));
    return put(name, replaced(frame_gltf, "NODES", yard_nodes + nodes));
  }

  Level load(const std::string& nodes, LevelFile source = {}) {
    source.file = put_level(nodes);
    const Result<Level> level = load_level(source);
    EXPECT_EQ(error_of(level), "");
    return level.value_or(Level{});
  }

  /// How many cubes collide, and how many are drawn, besides the yard's two.
  std::pair<int, int> cubes(const std::vector<std::string>& names, const LevelFile& source = {}) {
    std::string nodes = "{}";
    for (const std::string& name : names) nodes += R"(, {"mesh": 0, "name": ")" + name + "\"}";
    const Level level = load(nodes, source);
    return {std::ssize(level.mesh.triangles) / 12 - 2, std::ssize(level.drawn().triangles) / 12 - 2};
  }
};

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

TEST_F(AuthoredLevel, WarnsOfUnitsAndAxesUntilTheyAreCorrected) {
  const std::filesystem::path file = put("yard.obj", yard_obj);
  EXPECT_THAT(load_level({file})->warnings, IsEmpty());
  EXPECT_THAT(load_level({file, 100})->warnings, ElementsAre(HasSubstr("scale = 1 ")));
  EXPECT_THAT(load_level({file, 0.01})->warnings, ElementsAre(HasSubstr("scale = 1 ")));
  EXPECT_THAT(load_level({file, 1, UpAxis::z})->warnings, ElementsAre(HasSubstr("up = \"y\"")));
  EXPECT_THAT(load_level({put("wide.obj", replaced(yard_obj, "20", "2000"))})->warnings, IsEmpty());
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

// No mesh and no scene; two keys, whose rotations are normalised shorts.
const std::string clip_gltf = R"({"asset": {"version": "2.0"}, "nodes": [{"name": "hips"}],
"animations": [{"name": "turn", "channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}}],
                "samplers": [{"input": 0, "output": 1}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR"},
  {"bufferView": 0, "byteOffset": 8, "componentType": 5122, "normalized": true, "count": 2, "type": "VEC4"}],
"bufferViews": [{"buffer": 0, "byteLength": 24}], "buffers": [{"byteLength": 24, "uri": "keys.bin"}]})";

const std::string walk_bvh =
    "HIERARCHY\nROOT Bip01 Pelvis\n{\nOFFSET 0 0 0\nCHANNELS 6 Xposition Yposition Zposition Zrotation Yrotation "
    "Xrotation\nEnd Site\n{\nOFFSET 0 1 0\n}\n}\nMOTION\nFrames: 2\nFrame Time: 0.5\n0 1 0 0 0 0\n0 1 7.5 0 0 0\n";

class ModelFile : public AuthoredLevel {
 protected:
  Result<io::Model> read(const std::string& name, const std::string& bytes) const {
    return io::guarded({}, [&] { return io::read_model(put(name, bytes)); });
  }
  void put_keys(const std::string& name, float last) const {
    put(name, bytes_of<float>({0, last}) + bytes_of<std::int16_t>({0, 0, 0, 32767, 0, -23170, 0, 23170}));
  }
};

TEST_F(ModelFile, ReadsClipsThatHaveNoMesh) {
  put_keys("keys.bin", 1);
  const Result<io::Model> gltf = read("a.gltf", clip_gltf);
  ASSERT_EQ(error_of(gltf), "");
  EXPECT_NEAR(gltf->scene->mAnimations[0]->mChannels[0]->mRotationKeys[1].mValue.y, -0.7071, 1e-4);
  const Result<io::Model> bvh = read("a.BVH", "\xEF\xBB\xBF" + replaced(replaced(walk_bvh, "\n", "\r\n"), ".", ","));
  ASSERT_EQ(error_of(bvh), "");
  EXPECT_EQ(bvh->scene->mAnimations[0]->mChannels[0]->mPositionKeys[1].mValue.z, 7.5);
  EXPECT_STREQ(bvh->scene->mRootNode->mChildren[0]->mName.C_Str(), "Bip01_Pelvis");
}

TEST_F(ModelFile, PlacesEachOfAMeshsInstances) {
  const Level level =
      load(R"({"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}}})");
  EXPECT_EQ(level.mesh.triangles.size(), 12U * (2 + 6));
}

TEST_F(ModelFile, WarnsOfAMissingTexture) {
  put_level("{}");
  const std::string text = replaced(replaced(contents("yard.gltf"), "0}}]", R"(0}, "material": 0}])"), "\"meshes\"", R"(
    "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}], "textures": [{"source": 0}],
    "images": [{"uri": "C:\\art\\old%20brick.png"}], "meshes")");
  EXPECT_THAT(read("a.gltf", text)->warnings, ElementsAre(HasSubstr("old brick.png\" is missing")));
  put("old brick.png", "pixels");
  EXPECT_THAT(read("a.gltf", text)->warnings, IsEmpty());
}

TEST_F(ModelFile, NamesTheCause) {
  put_keys("keys.bin", 1);
  put_keys("nan.bin", NAN);
  put_keys("long.bin", 1e20F);
  put_level("{}");
  const std::string yard = contents("yard.gltf");
  const std::string fbx =
      "Objects: {\nModel: 1, \"a\", \"Null\" {\n}\nModel: 2, \"b\", \"Null\" {\n}\n}\nConnections: {\n";
  const std::vector<std::array<std::string, 3>> cases{
      {"a.gltf", replaced(clip_gltf, "keys.bin", "nan.bin"),
       R"(clip "turn", rotation key 1 of "hips" has a time that is NaN)"},
      {"a.gltf", replaced(clip_gltf, "keys.bin", "long.bin"), "limit of one hour"},
      {"a.gltf", replaced(clip_gltf, "\"node\": 0", "\"node\": 7"), R"(entry "7" of "nodes", which has 1)"},
      {"a.gltf", replaced(clip_gltf, R"(2, "type": "VEC4")", R"(1, "type": "VEC4")"), "2 times and 1 values"},
      {"a.gltf", replaced(yard, "\"count\": 36", "\"count\": 900000000"), "do not fit in buffer view 0"},
      {"a.gltf", replaced(yard, "\"mode\": 1", "\"mode\": []"), "mesh 1: it is damaged"},
      {"a.gltf", replaced(yard, "\"nodes\"", R"("extensionsRequired": ["KHR_draco_mesh_compression"], "nodes")"),
       "Draco"},
      {"a.vrm", "version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"},
      {"a.bvh", replaced(walk_bvh, "Frames: 2", "Frames: 900"), "truncated: it has 2 of its 900 frames"},
      {"a.bvh", replaced(walk_bvh, "7.5", "NaN"), ":15: \"NaN\" is not a finite number"},
      {"a.bvh", replaced(walk_bvh, "0 1 0 0", "0 1 0"), "does not end after its 6 channels"},
      {"a.fbx", "A: {\nB: {\nKeyValueFloat: *2 {\na: 0,nan\n}\n}\n}", ":3: a key of a clip is NaN"},
      {"a.fbx", "A: {\nB: {\nKeyTime: *2 { a: 0,1 }\nKeyValueFloat: *2 { a: 0,900 }\n}\n}", "change too fast"},
      {"a.fbx", fbx + "C: \"OO\",1,2\nC: \"OO\",2,1\n}\n", "in a loop"},
      {"a.fbx", std::string("Kaydara FBX Binary  \0\x1A\0\xE8\x1C\0\0\0\0\1\0", 31) + std::string(20, '\0'),
       "truncated"},
  };
  for (const auto& [name, bytes, cause] : cases) {
    EXPECT_THAT(error_of(read(name, bytes)), AllOf(HasSubstr(name), HasSubstr(cause)));
  }
}

TEST_F(ModelFile, SurvivesABoneThatMovesAMissingVertex) {
  [[maybe_unused]] const LeaksAllowed leaks;  // Assimp forgets a mesh that it gives up on
  const std::string fbx = R"(FBXHeaderExtension: { FBXVersion: 7400
}
Objects: {
  Geometry: 1, "Geometry::g", "Mesh" {
    Vertices: *9 { a: 0,0,0,1,0,0,0,2,3 }
    PolygonVertexIndex: *3 { a: 0,1,-3 }
  }
  Model: 2, "Model::m", "Mesh" { Version: 232
  }
  Model: 3, "Model::bone", "LimbNode" { Version: 232
  }
  Deformer: 4, "Deformer::skin", "Skin" { Version: 101
  }
  Deformer: 5, "SubDeformer::bone", "Cluster" {
    Indexes: *2 { a: 0,VERTEX }
    Weights: *2 { a: 1,1 }
    Transform: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 }
    TransformLink: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 }
  }
}
Connections: {
  C: "OO",2,0
  C: "OO",3,0
  C: "OO",1,2
  C: "OO",4,1
  C: "OO",5,4
  C: "OO",3,5
}
)";
  EXPECT_EQ(io::contents_of(read("a.fbx", replaced(fbx, "VERTEX", "2")).value()).skinned_meshes, 1U);
  // An Assimp that is built without assertions drops the weight.
  EXPECT_THAT(error_of(read("a.fbx", replaced(fbx, "VERTEX", "99"))), testing::AnyOf(IsEmpty(), HasSubstr("damaged")));
}

TEST_F(ModelFile, SurvivesEveryCutAndEveryChangedDigit) {
  put_keys("keys.bin", 1);
  put_level(markup_nodes);
  for (const auto& [name, whole] :
       {std::pair("a.gltf", clip_gltf), {"a.bvh", walk_bvh}, {"a.gltf", contents("yard.gltf")}}) {
    for (std::size_t at = 1; at + 1 < whole.size(); ++at) {
      EXPECT_THAT(error_of(read(name, whole.substr(0, at))), HasSubstr(name)) << at;
      if (whole[at] < '0' || whole[at] > '9') continue;
      const std::string error = error_of(load_level({put(name, std::string(whole).replace(at, 1, "9"))}));
      EXPECT_THAT(error, testing::AnyOf(IsEmpty(), HasSubstr(name)));
    }
  }
}

TEST_F(ModelFile, ReadsEveryRealFileAndRefusesHalfOfOne) {
  const char* data = std::getenv("TRACEUR_TEST_DATA");
  if (data == nullptr) GTEST_SKIP() << "TRACEUR_TEST_DATA is not set";
  for (const char* kind : {"characters", "clips"}) {
    for (const auto& entry : std::filesystem::directory_iterator(std::filesystem::path(data) / kind)) {
      if (entry.path().extension() == ".bin") continue;
      EXPECT_EQ(error_of(io::guarded({}, [&] { return io::read_model(entry); })), "");
      const std::string half = io::read_bytes(entry, LevelFile::max_size).substr(0, entry.file_size() / 2);
      EXPECT_THAT(error_of(read(entry.path().filename(), half)), HasSubstr("truncated"));
    }
  }
}

}  // namespace
}  // namespace traceur::test
