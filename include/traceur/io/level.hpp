// Levels from OBJ, glTF, GLB and FBX files, and from the exact copies that a recording keeps. docs/guides/levels.md has
// the names and properties that mark them up. Any thread may call these functions. Metres and degrees, once loaded.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "traceur/backends/mesh_scene.hpp"
#include "traceur/core/debug_draw.hpp"
#include "traceur/traversal/path.hpp"
#include "traceur/traversal/volume.hpp"

namespace traceur {

/// Which of a file's axes points up.
enum class UpAxis : std::uint8_t { y, z };

/// Where a body is at one time.
struct BodyKey {
  /// Seconds.
  double at = 0;
  /// Of the body's own origin.
  Point position{0.0};
  /// Degrees about that origin: roll about Z, then pitch about X, then yaw about Y. They may count whole turns.
  double yaw = 0;
  double pitch = 0;
  double roll = 0;
  /// False takes it out of the level until the next key.
  bool present = true;

  friend bool operator==(const BodyKey&, const BodyKey&) = default;
};

/// How a body moves. With no keys, it is fixed.
struct BodyTrack {
  /// In order of time. The body rests before the first and after the last.
  std::vector<BodyKey> keys;
  /// Starts again from time 0 at the last key.
  bool loop = false;
  /// Slows into and out of each key.
  bool eased = false;

  /// Empty while it is not present.
  std::optional<BodyPlacement> at(double time) const;
  friend bool operator==(const BodyTrack&, const BodyTrack&) = default;
};

/// Where a level is, and how to take it. Both corrections apply after the file's own units and axes.
struct LevelFile {
  /// Bytes.
  static constexpr std::uintmax_t max_size = std::uintmax_t{1} << 30U;

  std::filesystem::path file;
  /// Metres for each unit.
  double scale = 1;
  UpAxis up = UpAxis::y;
  /// False makes it solid, but no parkour move uses it.
  bool climbable = true;
  BodyTrack track;
  /// The names of nodes that are drawn and do not collide, with all below them. `*` stands for any text.
  std::vector<std::string> no_collision;
  /// True lets only the meshes collide that are marked for it, such as `Wall-col` and `UCX_Wall`.
  bool marked_only = false;
  /// The names of closed shapes that are hollow, though they face outward and are empty. As for `no_collision`.
  std::vector<std::string> rooms;
  /// An OBJ file that is plainly not in metres, or not +Y up, is refused while `scale` and `up` have their defaults.
  /// These say that a default is meant.
  bool scale_confirmed = false;
  bool up_confirmed = false;

  friend bool operator==(const LevelFile&, const LevelFile&) = default;
};

/// What a surface tag stands for.
struct Material {
  /// As the file gives it: any text, or none.
  std::string name;
  Colour colour = 0xB0B0B0;
};

/// A place for a character to begin.
struct LevelStart {
  /// Unique in its level.
  std::string name;
  Point position{0.0};
  /// Degrees.
  float yaw = 0;

  friend bool operator==(const LevelStart&, const LevelStart&) = default;
};

/// One body of a scene.
struct Level {
  static constexpr std::size_t max_moving_parts = 1024;

  /// What collides, in metres with +Y up, every instance placed. Each triangle has a surface tag.
  Mesh mesh;
  /// Indexed by surface tag.
  std::vector<Material> materials;
  BodyDef body;
  BodyTrack track;
  /// What is seen, if that is not `mesh`.
  std::optional<Mesh> scenery;
  /// For World::add_path() and World::add_volume().
  std::vector<PathDef> paths;
  std::vector<VolumeDef> volumes;
  std::vector<LevelStart> starts;
  /// For a person to read, such as that it seems to be in centimetres. They do not name the file.
  std::vector<std::string> warnings;
  /// Its lifts and doors: further bodies, each with a track. They are no part of `mesh`.
  std::vector<Level> moving_parts;

  const Mesh& drawn() const { return scenery ? *scenery : mesh; }
};

/// A level that loads has at least one triangle, and MeshScene accepts it.
Result<Level> load_level(const LevelFile& source);
Result<std::vector<Level>> load_levels(std::span<const LevelFile> sources);
/// The levels, and after them their moving parts: one entry for each body of a scene.
std::vector<Level> separate_moving_parts(std::vector<Level> levels);

/// Writes a copy of one body that loads with the same bits, which no model format promises. It goes in `folder`, and is
/// named after `stem` and its own contents, so that it never replaces another level.
Result<LevelFile> write_level_copy(const Level& level, const std::filesystem::path& folder, std::string_view stem);

/// The fixed ones as one mesh: what collides, and what is seen. Each level's surface tags follow those of the one
/// before.
Mesh joined_mesh(std::span<const Level> levels);
Mesh drawn_mesh(std::span<const Level> levels);
/// Round its vertices.
Box bounds_of(const Mesh& mesh);

}  // namespace traceur
