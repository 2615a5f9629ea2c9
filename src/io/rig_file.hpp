// Rigs, as the rest of this library sees them.
#pragma once

#include "io/hierarchy.hpp"
#include "io/toml_value.hpp"
#include "traceur/io/rig.hpp"

namespace traceur::io {

/// These throw BadInput.
RigRef rig_from(const Model& model, const RigMap& map);
/// The value of a `rig` key: a model, a rig map, or a table.
RigFile read_rig(const Value& value);
/// That value, for a file of the given name.
std::string rig_text(const RigFile& rig, const std::filesystem::path& file);
/// Such as "+y"; empty if it is along no axis.
std::string axis_name(Vec3 direction);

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
