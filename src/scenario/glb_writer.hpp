// Writes skinned, animated figures as binary glTF 2.0.
#pragma once

#include <string>
#include <vector>

#include "traceur/io/rig.hpp"

namespace traceur::io {

struct BakedCharacter {
  struct Joint {
    std::string name;
    /// The first joint has none, and every other has an earlier one.
    int parent = no_joint;
    /// In the mesh's space, once that is scaled.
    Transform bind;
    /// Relative to its parent, one for each time.
    std::vector<Transform> keys;
  };
  std::string name;
  std::vector<Joint> joints;
  /// Figures may share one.
  const SkinnedMesh* mesh = nullptr;
  float mesh_scale = 1;
  /// For each joint that the mesh names, its place in `joints`.
  std::vector<int> mesh_joints;
  /// Of the first joint, one for each time.
  std::vector<float> scales;
};

/// `times` are seconds, and rise.
std::string glb_of(std::span<const BakedCharacter> figures, std::span<const float> times,
                   const std::string& motion_name);

}  // namespace traceur::io
