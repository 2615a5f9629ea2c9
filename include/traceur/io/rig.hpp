// A user's character, from a glTF, GLB, VRM or FBX file. docs/guides/characters.md describes how it is understood. Any
// thread may call these functions.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "traceur/core/result.hpp"
#include "traceur/pose/rig.hpp"

namespace traceur {

/// How a bone of the humanoid map was found.
enum class MapSource : std::uint8_t { none, rig_map, vrm, name, shape };

/// What a user says about a rig, in place of what would be found.
struct RigMap {
  /// The name of the node that plays each bone. An empty name says that none does.
  PerBone<std::optional<std::string>> bones{};
  /// Unit vectors in the model's space.
  std::optional<Vec3> up;
  std::optional<Vec3> forward;
  /// Metres for each unit of the model. With it the rig keeps that size, whatever the character's height.
  std::optional<float> scale;
  /// The names of meshes to leave out, and of props in the hands to keep. In them `*` stands for any text.
  std::vector<std::string> hide;
  std::vector<std::string> show;

  friend bool operator==(const RigMap&, const RigMap&) = default;
};

/// Where a rig is, and how to take it.
struct RigFile {
  /// Empty for the mannequin.
  std::filesystem::path file;
  RigMap map;

  friend bool operator==(const RigFile&, const RigFile&) = default;
};

/// Immutable once loaded, so any number of characters and threads may share it.
struct Rig {
  /// Of the joints that move skin. Past this, the lightest give their skin to their parents.
  static constexpr std::size_t max_skin_joints = 256;

  struct Joint {
    std::string name;
    int parent = no_joint;
    /// In the mesh's space.
    Transform bind;
    /// It is a mesh's node and no bone.
    bool is_mesh = false;
  };

  RigFile source;
  /// Every node of the file, parents first, as pose_rig() and the mesh number them.
  std::vector<Joint> joints;
  BoneMap map;
  PerBone<MapSource> found_by{};
  RigBindingRef binding;
  /// In the bind pose: metres, +Y up and facing +Z.
  SkinnedMesh mesh;
  /// What was made of the model's space.
  Vec3 up = world_up;
  Vec3 forward{0.0F, 0.0F, 1.0F};
  double metres_per_unit = 1;
  /// The names of the meshes that are not in `mesh`.
  std::vector<std::string> left_out;
  /// They do not name the file.
  std::vector<std::string> warnings;
};
/// How characters share a rig.
using RigRef = std::shared_ptr<const Rig>;

/// A model stands for itself, and a TOML rig map is read for the model that it names.
Result<RigFile> read_rig_file(const std::filesystem::path& file);
/// Reads the model, finds its humanoid bones and binds them.
Result<RigRef> load_rig(const RigFile& source);
/// Writes a rig map that spells out all that was found, to edit.
Result<> write_rig_map(const Rig& rig, const std::filesystem::path& file);

/// The skeleton to make the animation set from, for a character `height` metres tall.
Skeleton skeleton_for(const Rig& rig, float height);

}  // namespace traceur
