// The ways of finding a humanoid's bones among a model's nodes.
#pragma once

#include "import/hierarchy.hpp"

namespace traceur::io {

/// A hierarchy in one pose.
class NodeTree {
 public:
  NodeTree(const Hierarchy& hierarchy, const NodeFrame& frame);

  int size() const { return static_cast<int>(nodes.size()); }
  /// True also of a node and itself.
  bool is_within(int node, int ancestor) const { return node >= ancestor && node < ends_[ancestor]; }
  int common_ancestor(int a, int b) const;
  float distance(int a, int b) const { return glm::distance(places[a], places[b]); }

  const std::vector<Node>& nodes;
  std::vector<Vec3> places;
  /// The skin's weight on each node and all below it. With no skin, each node counts for 1.
  std::vector<float> masses;
  /// Only those with mass.
  std::vector<std::vector<int>> children;
  bool has_skin = false;

 private:
  /// One past the last node below each.
  std::vector<int> ends_;
};

/// The pelvis, the head and the limbs, as far as names tell them.
BoneMap bones_by_name(const NodeTree& tree);
/// Whether a name suits a bone of the back or the neck.
bool is_named_for_trunk(std::string_view name);

/// The four limbs, or nothing. Left and right are told by the way that the feet point.
BoneMap limbs_by_shape(const NodeTree& tree, std::optional<Vec3> forward,
                       std::span<const RigDefinition::SkinPoint> skin);
/// The trunk that goes with `map`'s limbs, and with its pelvis and its head if it has them.
BoneMap trunk_by_shape(const NodeTree& tree, const BoneMap& map);
/// Square to `up`, in lengths of the leg: from the ankles to the toes, or to the middle of the feet's skin.
Vec3 feet_point(const NodeTree& tree, const BoneMap& map, Vec3 up, std::span<const RigDefinition::SkinPoint> skin);

}  // namespace traceur::io
