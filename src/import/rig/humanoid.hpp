// The humanoid in a model's hierarchy: which node plays which bone, and how the model stands.
#pragma once

#include "import/hierarchy.hpp"
#include "traceur/io/rig.hpp"

namespace traceur::io {

struct Humanoid {
  /// Its joints are the hierarchy's nodes.
  BoneMap map;
  PerBone<MapSource> sources{};
  /// The pose that was measured: the bind pose; or in a file with no skin, its rest pose, or failing that the frame
  /// of a take in which it stands straightest.
  NodeFrame reference;
  /// From the model's space to the character's: metres, +Y up and facing +Z. It turns and scales about the model's
  /// origin and does not shift it, so a take's floor is wherever its author put it.
  glm::dmat4 to_character{1.0};
  /// The scale in that. It is 1 if the file's unit gives a likely height, and otherwise makes the figure 1.8 m tall.
  double metres_per_unit = 1;
  /// skeleton_of(*binding) is the figure's own proportions.
  RigBindingRef binding;
  std::vector<std::string> warnings;
};

/// Works with no mesh. `skin` is in the model's space. Throws BadInput, naming the bones that are missing.
Humanoid find_humanoid(const Hierarchy& hierarchy, const RigMap& overrides = {},
                       std::span<const RigDefinition::SkinPoint> skin = {});

/// One node of a frame, in the character's space and without its scale.
Transform in_character_space(const Humanoid& humanoid, const glm::dmat4& node);
/// A frame as a pose of the figure's own skeleton. The pelvis is in the character's space, with all its travel and
/// turning: no root motion is taken out.
LocalPose canonical_pose(const Humanoid& humanoid, const NodeFrame& frame);

}  // namespace traceur::io
