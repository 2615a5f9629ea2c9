// Levels from OBJ, glTF, GLB and FBX files, and from the exact copies that a recording keeps.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "traceur/backends/mesh_scene.hpp"
#include "traceur/core/debug_draw.hpp"

namespace traceur {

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

  friend bool operator==(const LevelFile&, const LevelFile&) = default;
};

struct Material {
  /// As the file gives it: any text, or none.
  std::string name;
  Colour colour = 0xB0B0B0;
};

/// One body of a scene.
struct Level {
  /// In metres with +Y up, every instance placed. Each triangle has a surface tag.
  Mesh mesh;
  /// Indexed by surface tag.
  std::vector<Material> materials;
  BodyDef body;
  BodyTrack track;
};

/// A level that loads has at least one triangle, and MeshScene accepts it.
Result<Level> load_level(const LevelFile& source);
Result<std::vector<Level>> load_levels(std::span<const LevelFile> sources);

/// Writes a copy that loads with the same bits, which no model format promises. It goes in `folder`, and is named
/// after `stem` and its own contents, so that it never replaces another level.
Result<LevelFile> write_level_copy(const Level& level, const std::filesystem::path& folder, std::string_view stem);

/// The fixed ones as one mesh, for drawing. Each level's surface tags follow those of the one before.
Mesh joined_mesh(std::span<const Level> levels);

}  // namespace traceur
