// What a level's names and properties make of each of its nodes. docs/guides/levels.md has the rules. All throw
// BadInput.
#pragma once

#include "formats/input_file.hpp"
#include "import/model.hpp"
#include "traceur/io/level.hpp"

namespace traceur::io {

struct LevelNode {
  enum class Mark : std::uint8_t { none, path, volume, start };
  enum class Playback : std::uint8_t { fixed, once, loop, loop_if_closed };

  const Node* source = nullptr;
  /// To the level's metres and axes.
  glm::dmat4 transform{1.0};
  std::vector<std::size_t> children;

  /// Its own, and what becomes of them.
  std::size_t triangles = 0;
  bool collides = true;
  bool drawn = true;
  /// It was made to collide by its name or by a property.
  bool marked = false;
  /// Its closed shapes are hollow, whichever way they face.
  bool is_room = false;
  /// The name, in lower case, of a mesh that it may collide in place of.
  std::string stands_for;

  Playback playback = Playback::fixed;
  /// The nearest node at or above it that plays its keys, or 0.
  std::size_t mover = 0;

  Mark mark = Mark::none;
  /// The kind of the path, the type of the volume, or the name of the start.
  std::string value;

  const std::string& name() const { return source->name; }
};

/// A model on its way to being a level.
struct LevelSource {
  /// Applies the names and the properties.
  LevelSource(const LevelFile& level_file, const Model& its_model);

  [[noreturn]] void refuse(const LevelNode& node, std::string_view cause) const;
  /// Where a node puts the vertices of one of its primitives, or where its joints do. `mirrored` says which are.
  std::vector<Point> place(const LevelNode& node, const Primitive& primitive,
                           std::vector<bool>* mirrored = nullptr) const;
  Box bounds_of(const LevelNode& node) const;

  const LevelFile& file;
  const Model& model;
  /// As the model numbers them.
  std::vector<LevelNode> nodes;
  std::vector<std::string> warnings;
};

/// Without a last part that is `separator` and a number, such as Blender's ".001".
std::string_view unnumbered(std::string_view name, char separator);
/// What the scenario asks for, on top of what the file says.
glm::dmat4 correction(const LevelFile& file);

/// Takes the collision from each mesh that has a collision mesh, and leaves out the coarser levels of detail.
void apply_stand_ins(LevelSource& source);
/// The keys of a node that is marked to play them, for a mesh that is measured from the node's origin at rest. Empty if
/// nothing moves it.
BodyTrack track_of(LevelSource& source, std::size_t node);
void warn_of_unplayed_keys(LevelSource& source);
/// Adds the paths, volumes and starts to a level that has its mesh.
void read_level_markup(LevelSource& source, Level& level);
/// Refuses a mesh that is plainly in other units or has another axis up, if its format states neither. Otherwise it
/// warns of one that seems so.
void check_units(LevelSource& source, const Mesh& mesh);
/// For each triangle, the lowest-numbered one that it is joined to by way of corners at the same place.
std::vector<std::uint32_t> connected_parts(const Mesh& mesh);

Level build_level(LevelSource& source);

}  // namespace traceur::io
