// What a level's names and properties make of each of its nodes. docs/levels.md has the rules. All throw BadInput.
#pragma once

#include "io/model_formats.hpp"
#include "traceur/io/level.hpp"

namespace traceur::io {

struct LevelNode {
  enum class Mark : std::uint8_t { none, path, volume, start };

  const aiNode* node = nullptr;
  std::string name;
  /// To the level's metres and axes.
  glm::dmat4 transform{1.0};
  /// The root names itself.
  std::size_t parent = 0;
  std::vector<std::size_t> children;
  Properties properties;

  /// Its own, and what becomes of them.
  std::size_t triangles = 0;
  bool collides = true;
  bool drawn = true;
  /// It was made to collide by its name or by a property.
  bool marked = false;

  Mark mark = Mark::none;
  /// The kind of the path, the type of the volume, or the name of the start.
  std::string value;
};

/// What the scenario asks for, on top of what the file says.
glm::dmat4 correction(const LevelFile& source);
/// Each before its children.
std::vector<LevelNode> read_nodes(const LevelFile& source, const Model& model, std::vector<std::string>& warnings);
[[noreturn]] void refuse_node(const LevelFile& source, const LevelNode& node, std::string_view cause);

/// Adds the paths, volumes and starts to a level that has its mesh.
void read_level_markup(const LevelFile& source, const Model& model, std::span<const LevelNode> nodes, Level& level);
/// Says which `scale` or `up` to use, if the mesh looks as if it needs one.
void warn_of_units(const LevelFile& source, Level& level);

Level build_level(const LevelFile& source, const Model& model);

}  // namespace traceur::io
