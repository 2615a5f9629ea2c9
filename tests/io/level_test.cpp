#include "traceur/io/level.hpp"

#include "io/scratch.hpp"

namespace traceur::test {
namespace {

using testing::HasSubstr;
using LevelTest = Scratch;

const std::string triangle_obj = "v 0 0 0\nv 1 0 0\nv 0 2 3\nf 1 2 3\n";

// The same triangle, placed twice under a parent that doubles it.
const std::string instances_gltf = R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
"nodes": [{"scale": [2, 2, 2], "children": [1, 2]}, {"mesh": 0}, {"mesh": 0, "translation": [10, 0, 0]}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
"materials": [{"name": "moss", "pbrMetallicRoughness": {"baseColorFactor": [0, 0.2159, 1, 1]}}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri": "corners.bin"}]})";

// The same again, in inches with Z up.
const std::string inches_fbx = R"(; FBX 7.4.0 project file
FBXHeaderExtension: { FBXHeaderVersion: 1003
  FBXVersion: 7400
}
GlobalSettings: { Version: 1000
  Properties70: {
    P: "UpAxis", "int", "Integer", "",2
    P: "FrontAxis", "int", "Integer", "",1
    P: "FrontAxisSign", "int", "Integer", "",-1
    P: "UnitScaleFactor", "double", "Number", "",2.54
  }
}
Objects: {
  Geometry: 1, "Geometry::g", "Mesh" {
    Vertices: *9 { a: 0,0,0,1,0,0,0,2,3 }
    PolygonVertexIndex: *3 { a: 0,1,-3 }
  }
  Model: 2, "Model::m", "Mesh" { Version: 232
  }
}
Connections: {
  C: "OO",2,0
  C: "OO",1,2
}
)";

std::string corner_bytes(float last = 3) {
  const std::array<float, 9> corners{0, 0, 0, 1, 0, 0, 0, 2, last};
  return {reinterpret_cast<const char*>(corners.data()), sizeof corners};
}

std::string repeated(std::string_view text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

std::string as_glb(std::string json) {
  json = replaced(json, R"(, "uri": "corners.bin")", "");
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const auto word = [](std::size_t n) { return std::string{static_cast<char>(n), static_cast<char>(n >> 8U), 0, 0}; };
  const std::string chunks = word(json.size()) + "JSON" + json + word(36) + std::string("BIN\0", 4) + corner_bytes();
  return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

void expect_last_corner(const Result<Level>& level, Point expected) {
  ASSERT_EQ(error_of(level), "");
  EXPECT_LT(glm::distance(level->mesh.vertices[level->mesh.triangles.back()[2]], expected), 1e-5);
}

TEST_F(LevelTest, AppliesScaleAndUpAxis) {
  expect_last_corner(load_level({put("a.obj", triangle_obj)}), {0, 2, 3});
  expect_last_corner(load_level({folder / "a.obj", 0.5, UpAxis::z}), {0, 1.5, -1});
}

TEST_F(LevelTest, AppliesTheUnitsAndAxesOfAnFbxFile) {
  expect_last_corner(load_level({put("a.fbx", inches_fbx)}), Point(0, 3, -2) * 0.0254);
}

TEST_F(LevelTest, PlacesEveryInstanceWithItsMaterial) {
  put("corners.bin", corner_bytes());
  for (const auto& file : {put("a.gltf", "\xEF\xBB\xBF" + instances_gltf), put("a.GLB", as_glb(instances_gltf))}) {
    const Result<Level> level = load_level({file});
    ASSERT_EQ(error_of(level), "");
    expect_last_corner(level, {20, 4, 6});
    ASSERT_EQ(level->mesh.surfaces.size(), 2U);
    EXPECT_EQ(level->materials.at(level->mesh.surfaces[1]).name, "moss");
    EXPECT_EQ(level->materials.at(level->mesh.surfaces[1]).colour, 0x0080FFU);
  }
}

TEST_F(LevelTest, TagsObjFacesWithTheirMaterials) {
  put("my colours.mtl", "\xEF\xBB\xBFnewmtl Material #25\r\nKd 1 0 0\r\nnewmtl ice\r\nKd 0 0 1\r\n");
  const std::string text = "mtllib my colours.mtl\nusemtl Material #25\n" + triangle_obj + "usemtl ice\nf 3 2 1\n";
  const Result<Level> level = load_level({put("a.obj", text)});
  ASSERT_EQ(error_of(level), "");
  EXPECT_EQ(level->materials.at(level->mesh.surfaces.at(0)).colour, 0xFF0000U);
  EXPECT_EQ(level->materials.at(level->mesh.surfaces.at(1)).name, "ice");
  std::filesystem::remove(folder / "my colours.mtl");
  expect_last_corner(load_level({folder / "a.obj"}), {0, 0, 0});
}

TEST_F(LevelTest, ReadsObjAsPeopleSaveIt) {
  for (const std::string& text :
       {"\xEF\xBB\xBF" + triangle_obj, replaced(triangle_obj, "\n", "\r\n"), replaced(triangle_obj, "\n", "\r"),
        replaced(triangle_obj, "\n", " # note\n \t"), replaced(triangle_obj, " 2", " \\\n2"),
        replaced(triangle_obj, "0 2 3", "-0 +2,0 .3e1 0.5 0.5 0.5"), replaced(triangle_obj, "1 2 3\n", "-3 -2 -1"),
        replaced(triangle_obj, "1 2 3", "1/1/1 2/2/2 3/3/3"), replaced(triangle_obj, "1 2 3", "1 2/2/2/2/ 3")}) {
    SCOPED_TRACE(text);
    expect_last_corner(load_level({put("a.obj", text)}), {0, 2, 3});
  }
}

TEST_F(LevelTest, ReadsUtf16WithAMarkAndLatin1Names) {
  for (const bool big_endian : {false, true}) {
    std::string text = big_endian ? "\xFE\xFF" : "\xFF\xFE";
    for (const char letter : triangle_obj) text += big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
    expect_last_corner(load_level({put("a.obj", text)}), {0, 2, 3});
  }
  expect_last_corner(load_level({put("a.obj", "o fen\xEAtre\nusemtl b\xE9ton\n" + triangle_obj)}), {0, 2, 3});
}

TEST_F(LevelTest, NamesTheFileAndTheCause) {
  put("corners.bin", corner_bytes());
  put("nan.bin", corner_bytes(NAN));
  put("short.bin", corner_bytes().substr(0, 20));
  const std::vector<std::array<std::string, 3>> cases{
      {"a.obj", "", ": the file is empty"},
      {"a.obj", "# nothing\n", ": the file has no faces"},
      {"a.obj", triangle_obj + "f 1 2", ":5: the file is truncated"},
      {"a.obj", triangle_obj + "f 1/1 2/2 3/", ":5: the file is truncated"},
      {"a.obj", triangle_obj + "v 1 2 3.1", ":5: the file is truncated"},
      {"a.obj", triangle_obj + "f 1 2 9\n", ":5: a face uses vertex 9, and the file has only 3"},
      {"a.obj", "v 0 nan 0\n" + triangle_obj, ":1: the coordinate \"nan\" is not a finite number"},
      {"a.obj", replaced(triangle_obj, "v 1", "v 1e9"), "1e+09 m from the origin"},
      {"a.glb", "version https://git-lfs.github.com/spec/v1\noid sha256:00\n", "Git LFS pointer"},
      {"a.glb", as_glb(instances_gltf).substr(0, 200), "truncated: it has 200 of its"},
      {"a.gltf", instances_gltf.substr(0, 200), ":3: the file is truncated"},
      {"a.gltf", replaced(instances_gltf, "corners", "lost"), "lost.bin: there is no such file"},
      {"a.gltf", replaced(instances_gltf, "corners", "short"), "truncated"},
      {"a.gltf", replaced(instances_gltf, "corners", "nan"), "vertex 2 is not at a finite place"},
      {"a.gltf", replaced(instances_gltf, "[1, 2]", "[1, 0]"), "in a loop"},
      {"a.gltf", std::string(100000, '['), "nests more than 256 deep"},
      {"a.fbx", inches_fbx.substr(0, 400), "truncated"},
      {"a.blend", "BLENDER", "must end in .obj"},
  };
  for (const auto& [name, bytes, cause] : cases) {
    EXPECT_THAT(error_of(load_level({put(name, bytes)})), AllOf(HasSubstr(name), HasSubstr(cause)));
  }
  EXPECT_THAT(error_of(load_level({folder / "lost.obj"})), HasSubstr("lost.obj: cannot open the file"));
  std::filesystem::resize_file(folder / "a.obj", LevelFile::max_size + 1);
  EXPECT_THAT(error_of(load_level({folder / "a.obj"})), HasSubstr("limit of 1024 MiB"));
}

TEST_F(LevelTest, RefusesTooManyTrianglesBeforeItMakesThem) {
  const std::string fans = repeated("f 1 2" + repeated(" 3", 100'000) + "\n", 200);
  EXPECT_THAT(error_of(load_level({put("a.obj", triangle_obj + fans)})),
              HasSubstr("a.obj:204: it has more than the limit of 20000000 triangles"));

  put("corners.bin", repeated(corner_bytes(), 10'000));
  std::string forest = replaced(instances_gltf, R"("count": 3)", R"("count": 30000)");
  forest = replaced(replaced(forest, ": 36}", ": 360000}"), ": 36,", ": 360000,");
  std::string children = "[1";
  for (int child = 2; child <= 2001; ++child) children += ", " + std::to_string(child);
  forest = replaced(forest, "[1, 2]}", children + "]}" + repeated(R"(, {"mesh": 0})", 1999));
  EXPECT_THAT(error_of(load_level({put("a.gltf", forest)})), HasSubstr("it has 20010000 triangles"));
}

TEST_F(LevelTest, RefusesTooManyMaterialsBeforeItMakesThem) {
  std::string patchwork = triangle_obj;
  for (int i = 0; i <= 65535; ++i) patchwork += "usemtl m" + std::to_string(i) + "\nf 1 2 3\n";
  EXPECT_THAT(error_of(load_level({put("a.obj", patchwork)})), HasSubstr("and the limit is 65535"));
  const std::string stripes = repeated("usemtl a\nf 1 2 3\nusemtl b\nf 1 2 3\n", 4100);
  EXPECT_EQ(error_of(load_level({put("a.obj", triangle_obj + stripes)})), "");

  const std::string many = replaced(instances_gltf, R"("materials": [)", R"("materials": [)" + repeated("{}, ", 65535));
  EXPECT_THAT(error_of(load_level({put("a.gltf", many)})), HasSubstr("it has 65536 materials, and the limit is 65535"));
}

TEST_F(LevelTest, LoadsRealFiles) {
  const char* data = std::getenv("TRACEUR_TEST_DATA");
  if (data == nullptr) GTEST_SKIP() << "TRACEUR_TEST_DATA is not set";
  const std::vector<std::tuple<std::string, std::size_t, double>> files{
      {"levels/resoforge_tdm_map.glb", 58758, 16},
      {"levels/nav_test.obj", 1612, 17},
      {"levels/undulating.obj", 5202, 6.8},
      {"characters/kenney_character_medium.fbx", 1604, 3.765}};
  for (const auto& [name, triangles, top] : files) {
    const Result<Level> level = load_level({std::filesystem::path(data) / name});
    ASSERT_EQ(error_of(level), "");
    EXPECT_EQ(level->mesh.triangles.size(), triangles) << name;
    EXPECT_NEAR(std::ranges::max(level->mesh.vertices, {}, [](Point p) { return p.y; }).y, top, 0.06) << name;
  }
}

}  // namespace
}  // namespace traceur::test
