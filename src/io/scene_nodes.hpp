// Assimp's nodes, numbered as a Hierarchy's are.
#pragma once

#include <map>

#include "io/hierarchy.hpp"

struct aiBone;
struct aiNode;
struct aiScene;

namespace traceur::io {

struct SceneNodes {
  explicit SceneNodes(const aiScene& scene);
  /// no_joint if there is none.
  int find(const std::string& name) const;

  std::vector<const aiNode*> sources;
  std::vector<int> parents;
  std::map<std::string, int> by_name;
};

/// From its mesh's space to the bone's.
glm::dmat4 offset_of(const aiBone& bone);

/// The humanoid map of a VRM 0.x or 1.0 file. An entry that is malformed is left out.
std::optional<BoneMap> vrm_map(const Model& model, const SceneNodes& nodes);

/// KHR_texture_transform, for a material's base colour.
glm::mat3 uv_transform_of(const Model& model, std::size_t material);

}  // namespace traceur::io
