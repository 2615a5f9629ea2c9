// With its pivots kept, Assimp gives an FBX node as a chain of nodes, one for each factor of Autodesk's formula:
//
//     T * Roff * Rp * Rpre * R * inverse(Rpost) * inverse(Rp) * Soff * Sp * S * inverse(Sp)
//
// Then come the geometric factors, which place the node's mesh, and which its children do not inherit.
#pragma once

#include <assimp/scene.h>

#include "import/hierarchy.hpp"

namespace traceur::io {

struct PivotChain {
  /// From the first of the chain, as it hangs from the parent.
  explicit PivotChain(const aiNode& first);

  /// The node's keys in a clip, if it has any, from its channels by name.
  std::optional<Track> fold_keys(const std::map<std::string, const aiNodeAnim*>& channels, double ticks_a_second) const;

  /// The one that has the name, the properties and the meshes; and the one that has the children.
  const aiNode* node;
  const aiNode* last;
  glm::dmat4 local{1.0};
  glm::dmat4 geometric{1.0};
  /// T alone.
  aiVector3D translation;
  /// The factors of `local`.
  std::vector<const aiNode*> factors;
};

glm::dmat4 to_matrix(const aiMatrix4x4& matrix);

}  // namespace traceur::io
