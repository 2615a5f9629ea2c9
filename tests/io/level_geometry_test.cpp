// A level's triangles are where its author put them, and face the way that they did.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <glm/gtc/matrix_transform.hpp>
#include <random>

#include "import/model.hpp"
#include "io/gltf_level.hpp"

namespace traceur::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using LevelGeometry = AuthoredLevel;
using Polygon = std::vector<Point>;

std::string as_obj(const Mesh& mesh, const glm::dmat3& change = glm::dmat3(1.0)) {
  std::string text;
  for (const Point given : mesh.vertices) {
    const Point vertex = change * given;
    text += fmt::format("v {:.6f} {:.6f} {:.6f}\n", vertex.x, vertex.y, vertex.z);
  }
  for (const auto& [a, b, c] : mesh.triangles) text += fmt::format("f {} {} {}\n", a + 1, b + 1, c + 1);
  return text;
}

std::string as_obj(const Polygon& polygon) {
  std::string text;
  std::string face = "f";
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    text += fmt::format("v {} {} {}\n", polygon[i].x, polygon[i].y, polygon[i].z);
    face += fmt::format(" {}", i + 1);
  }
  return text + face + "\n";
}

// In metres. Node 2 has the polygon, and so has its child, node 3.
std::string as_fbx(const Polygon& polygon, const std::string& properties = "", const std::string& objects = "",
                   const std::string& connections = "") {
  std::vector<double> numbers;
  std::vector<int> corners;
  for (const Point corner : polygon) {
    numbers.insert(numbers.end(), {corner.x, corner.y, corner.z});
    corners.push_back(static_cast<int>(corners.size()));
  }
  corners.back() = ~corners.back();
  return fmt::format(R"(FBXHeaderExtension: {{ FBXVersion: 7400
}}
GlobalSettings: {{ Properties70: {{ P: "UnitScaleFactor", "double", "Number", "",100
}}
}}
Objects: {{
  Geometry: 1, "Geometry::g", "Mesh" {{
    Vertices: *{} {{ a: {} }}
    PolygonVertexIndex: *{} {{ a: {} }}
  }}
  Model: 2, "Model::parent", "Mesh" {{ Version: 232
    Properties70: {{
      {}
    }}
  }}
  Model: 3, "Model::child", "Mesh" {{ Version: 232
  }}
  {}
}}
Connections: {{
  C: "OO",2,0
  C: "OO",3,2
  C: "OO",1,2
  C: "OO",1,3
  {}
}}
)",
                     numbers.size(), fmt::join(numbers, ","), corners.size(), fmt::join(corners, ","), properties,
                     objects, connections);
}

std::string fbx_property(std::string_view key, Point value) {
  return fmt::format("P: \"{}\", \"Vector3D\", \"Vector\", \"\",{},{},{}\n", key, value.x, value.y, value.z);
}

// With nothing cancelled by a triangle that is turned over.
double area_of(const Mesh& mesh) {
  double area = 0;
  for (const auto& [a, b, c] : mesh.triangles) {
    area += glm::length(glm::cross(mesh.vertices[b] - mesh.vertices[a], mesh.vertices[c] - mesh.vertices[a])) / 2;
  }
  return area;
}

// Negative for what faces inward.
double volume_of(const Mesh& mesh) {
  double volume = 0;
  for (const auto& [a, b, c] : mesh.triangles) {
    volume += glm::determinant(glm::dmat3(mesh.vertices[a], mesh.vertices[b], mesh.vertices[c])) / 6;
  }
  return volume;
}

TEST_F(LevelGeometry, ConcaveAndKeyholePolygonsKeepTheirArea) {
  // A wall with two doors, one with a window that is joined to its rim, and stars.
  std::vector<std::vector<glm::dvec2>> outlines{
      {{0, 0}, {1, 0}, {1, 2}, {2, 2}, {2, 0}, {4, 0}, {4, 2}, {5, 2}, {5, 0}, {6, 0}, {6, 3}, {3, 3}, {0, 3}},
      {{0, 0}, {6, 0}, {6, 3}, {0, 3}, {0, 0}, {2, 1}, {2, 2}, {4, 2}, {4, 1}, {2, 1}}};
  std::minstd_rand random(7);  // NOLINT(bugprone-random-generator-seed): every run tries the same shapes
  for (int corners = 5; corners < 25; ++corners) {
    std::vector<glm::dvec2>& star = outlines.emplace_back();
    for (int i = 0; i < corners; ++i) {
      const double angle = glm::radians(360.0 * i / corners);
      star.push_back(glm::dvec2(std::cos(angle), std::sin(angle)) * (1 + static_cast<double>(random() % 400) / 100));
    }
  }
  const glm::dmat3 tilt(glm::rotate(glm::dmat4(1.0), 1.1, Point(1, 2, 3)));
  for (const std::vector<glm::dvec2>& outline : outlines) {
    Polygon polygon;
    double area = 0;
    for (const glm::dvec2 corner : outline) {
      area += glm::determinant(glm::dmat2(corner, outline[(polygon.size() + 1) % outline.size()])) / 2;
      polygon.push_back(tilt * Point(corner, 0));
    }
    for (std::size_t start = 0; start < polygon.size(); start += 3) {
      EXPECT_NEAR(area_of(load_level({.file = put("a.obj", as_obj(polygon)), .up_confirmed = true}).value().mesh), area,
                  1e-6);
      EXPECT_NEAR(area_of(load_level({put("a.fbx", as_fbx(polygon))}).value().mesh), 2 * area, 1e-3);
      std::rotate(polygon.begin(), polygon.begin() + 3, polygon.end());
    }
  }
}

TEST_F(LevelGeometry, AMirroredMeshStillFacesOutward) {
  const double yard = volume_of(load("{}").mesh);
  for (const char* nodes : {R"({"mesh": 0, "scale": [-1, 1, 1]})", R"({"mesh": 0, "scale": [-1, -1, 1]})",
                            R"({"scale": [1, 1, -1], "children": [3]}, {"mesh": 0})",
                            R"({"scale": [1, 1, -1], "children": [3]}, {"mesh": 0, "scale": [-1, 1, 1]})"}) {
    EXPECT_NEAR(volume_of(load(nodes).mesh) - yard, 8, 1e-6) << nodes;
  }
}

TEST_F(LevelGeometry, AMarkedRoomFacesInward) {
  const double yard = volume_of(load("{}").mesh);
  EXPECT_NEAR(volume_of(load(R"({"name": "Hall-room", "mesh": 0})").mesh) - yard, -8, 1e-6);
  EXPECT_NEAR(volume_of(load(R"({"mesh": 0, "extras": {"traceur_collision": "room"}})").mesh) - yard, -8, 1e-6);
  EXPECT_NEAR(volume_of(load(R"({"name": "Hall", "mesh": 0})", {.rooms = {"h*"}}).mesh) - yard, -8, 1e-6);
  EXPECT_NEAR(volume_of(load(R"({"name": "Living_room", "mesh": 0})").mesh) - yard, 8, 1e-6);
}

TEST_F(LevelGeometry, ASkinnedMeshIsPlacedByItsJoints) {
  put_level(R"({"mesh": 2, "skin": 0, "translation": [0, 0, -50]}, {"translation": [0, 0, 70]})");
  std::vector<float> weights(36 * std::size_t{4});
  for (std::size_t i = 0; i < weights.size(); i += 4) weights[i] = 1;
  put("weights.bin", bytes_of(weights));
  std::string text = replaced(contents("yard.gltf"), R"("mode": 1}]})", R"("mode": 1}]},
    {"primitives": [{"attributes": {"POSITION": 0, "WEIGHTS_0": 2, "JOINTS_0": 3}}]})");
  text =
      replaced(text, R"(.bin"}])", R"(.bin"}, {"byteLength": 576, "uri": "weights.bin"}], "skins": [{"joints": [3]}])");
  text = replaced(text, "504}]", R"(504}, {"buffer": 1, "byteLength": 576}])");
  text =
      replaced(text, R"("VEC3"}])", R"("VEC3"}, {"bufferView": 1, "componentType": 5126, "count": 36, "type": "VEC4"},
    {"componentType": 5121, "count": 36, "type": "VEC4"}])");
  const Box bounds = bounds_of(load_level({put("a.gltf", text)}).value().mesh);
  EXPECT_EQ(bounds.low.z, -20);
  EXPECT_EQ(bounds.high.z, 71);
}

TEST_F(LevelGeometry, DistantVerticesKeepTheFilesPrecision) {
  const Polygon sliver{{5400000.07, 0, 0}, {5400000.07, 0, 3}, {5400000.21, 0, 3}};
  const Polygon near{{0, 0, 0}, {0, 0, 3}, {0.14, 0, 3}};
  put_level("{}");
  for (const auto& file :
       {put("a.obj", as_obj(sliver)), put("a.fbx", as_fbx(sliver)),
        put("b.fbx", as_fbx(near, fbx_property("Lcl Translation", {5400000.07, 0, 0}))),
        put("a.gltf", replaced(frame_gltf, "NODES",
                               R"({"mesh": 0, "translation": [5400000.14, 0, 0], "scale": [0.07, 1, 1]})"))}) {
    const Box bounds = bounds_of(load_level({file}).value().mesh);
    EXPECT_NEAR(bounds.low.x, 5400000.07, 1e-6) << file;
    EXPECT_NEAR(bounds.high.x, 5400000.21, 1e-6) << file;
  }
}

glm::dmat4 moved(Point by) { return glm::translate(glm::dmat4(1.0), by); }
// About X, then Y, then Z.
glm::dmat4 turned(Point degrees) { return glm::mat4_cast(glm::dquat(glm::radians(degrees))); }

TEST_F(LevelGeometry, FbxPivotsFollowAutodesksFormula) {
  const std::map<std::string, Point> given{
      {"Lcl Translation", {1, 2, 3}},      {"RotationOffset", {0.5, 0, 1}},   {"RotationPivot", {0, 1, 2}},
      {"PreRotation", {10, 0, 40}},        {"Lcl Rotation", {20, 30, 0}},     {"PostRotation", {0, 50, 15}},
      {"ScalingOffset", {1, 0, 0}},        {"ScalingPivot", {0, 0, -1}},      {"Lcl Scaling", {2, 2, 2}},
      {"GeometricTranslation", {0, 4, 0}}, {"GeometricRotation", {90, 0, 0}}, {"GeometricScaling", {1, 3, 1}}};
  std::string properties;
  for (const auto& [key, value] : given) properties += fbx_property(key, value);
  const auto of = [&](const char* key) { return given.at(key); };
  const glm::dmat4 node =
      moved(of("Lcl Translation") + of("RotationOffset") + of("RotationPivot")) * turned(of("PreRotation")) *
      turned(of("Lcl Rotation")) * glm::inverse(turned(of("PostRotation"))) *
      glm::scale(moved(of("ScalingOffset") + of("ScalingPivot") - of("RotationPivot")), of("Lcl Scaling")) *
      moved(-of("ScalingPivot"));
  const glm::dmat4 geometric =
      glm::scale(moved(of("GeometricTranslation")) * turned(of("GeometricRotation")), of("GeometricScaling"));
  const Polygon triangle{{0, 0, 0}, {1, 0, 0}, {0, 2, 3}};
  const Mesh mesh = load_level({put("a.fbx", as_fbx(triangle, properties))}).value().mesh;
  ASSERT_EQ(mesh.vertices.size(), 6U);
  for (std::size_t i = 0; i < 6; ++i) {
    const glm::dvec4 expected = (i < 3 ? node * geometric : node) * glm::dvec4(triangle[i % 3], 1);
    EXPECT_LT(glm::distance(mesh.vertices[i], Point(expected)), 1e-4) << i;
  }
}

TEST_F(LevelGeometry, AnFbxClipKeepsItsNodesPivots) {
  const std::string clip = R"(AnimationStack: 4, "AnimStack::swing", "" { Version: 1
  }
  AnimationLayer: 5, "AnimLayer::base", "" { Version: 1
  }
  AnimationCurveNode: 6, "AnimCurveNode::R", "" { Version: 1
  }
  AnimationCurve: 7, "AnimCurve::", "" { KeyTime: *2 { a: 0,46186158000 }
    KeyValueFloat: *2 { a: 0,90 }
  })";
  const std::string links = "C: \"OO\",5,4\nC: \"OO\",6,5\nC: \"OP\",6,2, \"Lcl Rotation\"\nC: \"OP\",7,6, \"d|Y\"\n";
  for (const Point hinge : {Point(0.0), Point(2, 0, 0)}) {
    const std::string properties = fbx_property("Lcl Rotation", Point(0.0)) + fbx_property("RotationPivot", hinge) +
                                   fbx_property("PreRotation", {0, 0, 20}) + fbx_property("PostRotation", {30, 0, 0});
    const io::Model model =
        io::read_model(put("a.fbx", as_fbx({{0, 0, 0}, {1, 0, 0}, {0, 2, 3}}, properties, clip, links)));
    const glm::dmat4 expected =
        moved(hinge) * turned({0, 0, 20}) * turned({0, 45, 0}) * turned({-30, 0, 0}) * moved(-hinge);
    const glm::dmat4 found = io::sample_frame(model, model.takes.at(0), 0.5)[io::find_node(model, "parent")];
    for (int i = 0; i < 4; ++i) EXPECT_LT(glm::distance(found[i], expected[i]), 3e-3) << hinge.x;
  }
}

// A courtyard with walls and crates, in metres.
Mesh courtyard() {
  Mesh mesh;
  mesh.add_box({{-15, -0.3, -12}, {15, 0, 12}});
  for (const double x : {-9.0, -2.5, 4.2, 11.0}) {
    mesh.add_box({{x, 0, 6}, {x + 3, 2.4, 6.3}});
    mesh.add_box({{x, 0, -4}, {x + 1.2, 1.1, -3}});
  }
  return mesh;
}

TEST_F(LevelGeometry, RefusesAnObjInOtherUnitsUntilTheScaleIsGiven) {
  EXPECT_THAT(load_level({put("a.obj", as_obj(courtyard()))}).value().warnings, IsEmpty());
  for (const double metres : {0.01, 0.001, 0.0254}) {
    const std::filesystem::path file = put("a.obj", as_obj(courtyard(), glm::dmat3(1 / metres)));
    EXPECT_THAT(error_of(load_level({file})), HasSubstr(fmt::format("set scale = {} ", metres)));
    EXPECT_THAT(load_level({file, metres}).value().warnings, IsEmpty());
    EXPECT_THAT(load_level({.file = file, .scale_confirmed = true}).value().warnings, IsEmpty());
  }
  const std::filesystem::path yard = put("yard.obj", yard_obj);
  EXPECT_THAT(load_level({yard, 100}).value().warnings, ElementsAre(HasSubstr("scale = 1 ")));
  EXPECT_THAT(load_level({yard, 0.01}).value().warnings, ElementsAre(HasSubstr("scale = 1 ")));
  EXPECT_THAT(load_level({put("wide.obj", replaced(yard_obj, "20", "2000"))}).value().warnings, IsEmpty());
}

TEST_F(LevelGeometry, RefusesAnObjWithZUpUntilTheAxisIsGiven) {
  const glm::dmat3 z_up(turned({90, 0, 0}));
  const std::filesystem::path file = put("a.obj", as_obj(courtyard(), z_up));
  EXPECT_THAT(error_of(load_level({file})), HasSubstr("set up = \"z\""));
  EXPECT_THAT(load_level({file, 1, UpAxis::z}).value().warnings, IsEmpty());
  EXPECT_THAT(load_level({.file = file, .up_confirmed = true}).value().warnings, IsEmpty());
  EXPECT_THAT(error_of(load_level({put("a.obj", as_obj(courtyard(), z_up * 100.0))})),
              AllOf(HasSubstr("set up = \"z\""), HasSubstr("set scale = 0.01")));
  EXPECT_THAT(load_level({put("a.obj", yard_obj), 1, UpAxis::z}).value().warnings,
              ElementsAre(HasSubstr("up = \"y\"")));
}

TEST_F(LevelGeometry, NeverTakesADoorForAFloor) {
  for (const Point size : {Point(1, 2.1, 0.05), Point(4, 3, 0.2), Point(10, 8, 0.5)}) {
    Mesh door;
    door.add_box({Point(0.0), size});
    EXPECT_THAT(load_level({put("a.obj", as_obj(door))}).value().warnings, IsEmpty());
  }
}

}  // namespace
}  // namespace traceur::test
