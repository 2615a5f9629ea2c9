// Models that are damaged, or are stored in unusual ways.
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <fmt/format.h>
#include <meshoptimizer.h>

#include "formats/input_file.hpp"
#include "import/model.hpp"
#include "io/gltf_level.hpp"

namespace traceur::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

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
  EXPECT_NEAR(gltf->takes.at(0).tracks.at(0).rotations.at(1).value.y, -0.7071, 1e-4);
  const Result<io::Model> bvh = read("a.BVH", "\xEF\xBB\xBF" + replaced(replaced(walk_bvh, "\n", "\r\n"), ".", ","));
  ASSERT_EQ(error_of(bvh), "");
  EXPECT_EQ(bvh->takes.at(0).tracks.at(0).positions.at(1).value.z, 7.5);
  EXPECT_EQ(bvh->nodes.at(1).name, "Bip01_Pelvis");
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
  put("old brick.png", "RIFF----WEBPVP8 ");
  EXPECT_THAT(read("a.gltf", text)->warnings, ElementsAre(HasSubstr("is left out")));
  put("old brick.png", "P5 1 1 255 x");
  EXPECT_THAT(read("a.gltf", text)->warnings, IsEmpty());
}

TEST_F(ModelFile, WarnsOfAnExtensionThatCouldChangeTheLevel) {
  put_level("{}");
  const auto warnings = [&](const std::string& member) {
    return read("a.gltf", replaced(contents("yard.gltf"), "\"nodes\"", member + ", \"nodes\"")).value().warnings;
  };
  EXPECT_THAT(warnings(R"("extensionsRequired": ["ACME_shapes"])"), ElementsAre(HasSubstr("required extension")));
  EXPECT_THAT(warnings(R"("extensionsUsed": ["KHR_physics_rigid_bodies"])"), ElementsAre(HasSubstr("colliders")));
  EXPECT_THAT(warnings(R"("extensionsUsed": ["KHR_materials_unlit", "KHR_lights_punctual"])"), IsEmpty());
}

TEST_F(ModelFile, SkipsAPrimitiveWithNoPositions) {
  put_level("{}");
  const std::string first = R"({"attributes": {"POSITION": 0}})";
  const std::string text = replaced(contents("yard.gltf"), first, R"({"attributes": {"NORMAL": 0}}, )" + first);
  EXPECT_EQ(load_level({put("a.gltf", text)}).value().mesh.triangles.size(), 24U);
}

class Compressed : public ModelFile {
 protected:
  /// The file's one mesh has `corners`, and its one buffer is `packed`. With half of that, it is refused.
  void expect_decoded(const std::string& members, const std::string& packed) const {
    const std::string text = R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], )" + members + "}";
    put("packed.bin", packed);
    const Result<Level> level = load_level({put("a.gltf", replaced(text, "SIZE", std::to_string(packed.size())))});
    ASSERT_EQ(error_of(level), "");
    ASSERT_EQ(level->mesh.triangles.size(), 1U);
    const auto [a, b, c] = level->mesh.triangles[0];
    const std::vector<Point>& at = level->mesh.vertices;
    EXPECT_EQ(at[a] + at[b] + at[c], Point(4, 0, 3));
    EXPECT_EQ(glm::cross(at[b] - at[a], at[c] - at[a]), Point(0, 12, 0));
    EXPECT_THAT(error_of(read("a.gltf", replaced(text, "SIZE", std::to_string(packed.size() / 2)))),
                HasSubstr("data is damaged"));
  }

  const std::array<Vec3, 3> corners{{{0, 0, 0}, {0, 0, 3}, {4, 0, 0}}};
};

TEST_F(Compressed, DecodesDraco) {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(1);
  const int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  builder.SetAttributeValuesForFace(position, draco::FaceIndex(0), corners.data(), &corners[1], &corners[2]);
  draco::EncoderBuffer packed;
  ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());
  expect_decoded(R"("extensionsRequired": ["KHR_draco_mesh_compression"],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1,
      "extensions": {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}}}]}],
    "accessors": [{"componentType": 5126, "count": 3, "type": "VEC3"}, {"componentType": 5123, "count": 3, "type": "SCALAR"}],
    "bufferViews": [{"buffer": 0, "byteLength": SIZE}], "buffers": [{"byteLength": SIZE, "uri": "packed.bin"}])",
                 {packed.data(), packed.size()});
}

TEST_F(Compressed, DecodesMeshopt) {
  std::vector<unsigned char> packed(meshopt_encodeVertexBufferBound(3, sizeof(Vec3)));
  packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), corners.data(), 3, sizeof(Vec3)));
  expect_decoded(R"("extensionsRequired": ["EXT_meshopt_compression"],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 1, "byteLength": 36, "extensions": {"EXT_meshopt_compression":
      {"buffer": 0, "byteLength": SIZE, "byteStride": 12, "count": 3, "mode": "ATTRIBUTES"}}}],
    "buffers": [{"byteLength": SIZE, "uri": "packed.bin"},
                {"byteLength": 36, "extensions": {"EXT_meshopt_compression": {"fallback": true}}}])",
                 bytes_of(packed));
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
      {"a.obj",
       std::string("v\0 \0"
                   "0\0",
                   6),
       "UTF-16"},
      {"a.vrm", "version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"},
      {"a.bvh", replaced(walk_bvh, "Frames: 2", "Frames: 900"), "truncated: it has 2 of its 900 frames"},
      {"a.bvh", replaced(walk_bvh, "7.5", "NaN"), ":15: \"NaN\" is not a finite number"},
      {"a.bvh", replaced(walk_bvh, "0 1 0 0", "0 1 0"), "does not end after its 6 channels"},
      {"a.fbx", "A: {\nB: {\nKeyValueFloat: *2 {\na: 0,nan\n}\n}\n}",
       ":3: the file is damaged: a key of a clip is NaN"},
      {"a.fbx", "A: {\nB: {\nKeyTime: *2 { a: 0,1 }\nKeyValueFloat: *2 { a: 0,900 }\n}\n}", "change too fast"},
      {"a.fbx", fbx + "C: \"OO\",1,2\nC: \"OO\",2,1\n}\n", "in a loop"},
      {"a.fbx", std::string("Kaydara FBX Binary  \0\x1A\0\xE8\x1C\0\0\0\0\1\0", 31) + std::string(20, '\0'),
       "truncated"},
  };
  for (const auto& [name, bytes, cause] : cases) {
    EXPECT_THAT(error_of(read(name, bytes)), AllOf(HasSubstr(name), HasSubstr(cause)));
  }
}

TEST_F(ModelFile, RefusesADamagedSkin) {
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
  EXPECT_EQ(read("a.fbx", replaced(fbx, "VERTEX", "2")).value().skins.at(0).size(), 1U);
  EXPECT_THAT(error_of(read("a.fbx", replaced(fbx, "VERTEX", "99"))), HasSubstr("moves a vertex that is missing"));
  const std::string link = "  C: \"OO\",5,4\n";
  EXPECT_THAT(error_of(read("a.fbx", replaced(replaced(fbx, "VERTEX", "2"), link, link + link))), HasSubstr("twice"));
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
