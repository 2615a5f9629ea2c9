// Rigs, as the rest of this library sees them.
#pragma once

#include "formats/rig_map.hpp"
#include "import/model.hpp"

namespace traceur::io {

/// Throws BadInput.
RigRef rig_from(const Model& model, const RigMap& map);

struct Skin {
  /// In the bind pose, in the model's space. Its joints are the hierarchy's nodes.
  SkinnedMesh mesh;
  /// For each part, the node that it came from, and whether it is simply fixed to that.
  struct Origin {
    int node = 0;
    bool is_rigid = false;
  };
  std::vector<Origin> origins;
};

Skin read_skin(const Model& model, const Hierarchy& hierarchy);

}  // namespace traceur::io
