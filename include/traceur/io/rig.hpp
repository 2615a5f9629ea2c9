// A user's character, from a glTF, GLB, VRM or FBX file. docs/characters.md describes how it is understood.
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
  /// The names of meshes to leave out, in which `*` stands for any text.
  std::vector<std::string> hide;

  friend bool operator==(const RigMap&, const RigMap&) = default;
};

}  // namespace traceur
