// A small glTF level, to which a test adds nodes.
#pragma once

#include "io/scratch.hpp"
#include "traceur/io/level.hpp"

namespace traceur::test {

template <typename Number>
std::string bytes_of(const std::vector<Number>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

// Mesh 0 is a cube from -1 to 1, and mesh 1 is three edges out of order. The cube's 36 corners come first.
inline const std::string frame_gltf = R"({"asset": {"version": "2.0"}, "nodes": [NODES],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}, {"primitives": [{"attributes": {"POSITION": 1}, "mode": 1}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3"},
              {"bufferView": 0, "byteOffset": 432, "componentType": 5126, "count": 6, "type": "VEC3"}],
"bufferViews": [{"buffer": 0, "byteLength": 504}], "buffers": [{"byteLength": 504, "uri": "the%20shapes.bin"}]})";

// A floor, and a block 3 m high whose near face is at x = 3.
inline const std::string yard_nodes = R"({"name": "Floor", "mesh": 0, "translation": [0, -1, 0], "scale": [20, 1, 20]},
{"name": "Block", "mesh": 0, "translation": [5, 1.5, 0], "scale": [2, 1.5, 2]},)";

// The ladder is not turned toward its wall, and its points are named from the top down.
inline const std::string markup_nodes = R"({"name": "Path_Ladder.001", "translation": [3, 0, 0], "children": [3, 4]},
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

}  // namespace traceur::test
