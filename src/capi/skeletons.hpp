// A game's arrays of joints, as the hierarchy that a model's reader would have made of them.
#pragma once

#include "capi/fields.hpp"
#include "formats/bad_input.hpp"
#include "import/rig/humanoid.hpp"

namespace traceur::capi {

RigDefinition rig_in(const traceur_rig_def& c);

struct JointHierarchy {
  io::Hierarchy hierarchy;
  /// The node of each joint. A hierarchy has a root of its own and is in depth-first order, which joints need not be.
  std::vector<int> nodes;
  /// Of the rig, with nodes in place of joints.
  std::vector<RigDefinition::SkinPoint> skin;
};

JointHierarchy hierarchy_in(const traceur_rig_def& c);
glm::dmat4 matrix_of(const Transform& transform);

/// Runs importer code, whose BadInput becomes a refusal.
template <typename Work>
auto importing(const Work& work) {
  try {
    return work();
  } catch (const io::BadInput& bad) {
    refuse(TRACEUR_REFUSED, bad.message);
  }
}

}  // namespace traceur::capi
