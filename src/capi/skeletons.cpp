#include "capi/skeletons.hpp"

namespace traceur::capi {
namespace {

constexpr std::size_t most_joints = 4096;
constexpr std::size_t most_skin_points = 20'000'000;
// In the model's unit, which may be a millimetre.
constexpr float furthest_joint = 1e7F;

// The place of each joint in a depth-first walk, from 1.
std::vector<int> depth_first_places(std::span<const RigDefinition::Joint> joints) {
  std::vector<int> sizes(joints.size(), 1);
  for (int i = static_cast<int>(joints.size()) - 1; i >= 0; --i) {
    const int parent = joints[i].parent;
    if (parent < no_joint || parent >= i) {
      refuse(TRACEUR_REFUSED, "joint " + std::to_string(i), " must have an earlier joint for its parent, or -1");
    }
    if (parent != no_joint) sizes[parent] += sizes[i];
  }
  std::vector<int> places(joints.size());
  std::vector<int> next_child(joints.size());
  int next_root = 1;
  for (std::size_t i = 0; i < joints.size(); ++i) {
    int& next = joints[i].parent == no_joint ? next_root : next_child[joints[i].parent];
    places[i] = std::exchange(next, next + sizes[i]);
    next_child[i] = places[i] + 1;
  }
  return places;
}

}  // namespace

RigDefinition rig_in(const traceur_rig_def& c) {
  RigDefinition ours;
  for (const traceur_joint& joint : listed(c.joints, c.joint_count, most_joints, "joints")) {
    if (joint.bone != no_joint) {
      const auto bone = enum_in<Bone>(static_cast<std::uint32_t>(joint.bone), "a joint's bone");
      if (ours.map[bone] != no_joint) refuse(TRACEUR_REFUSED, "two joints play ", name_of(bone));
      ours.map[bone] = static_cast<int>(ours.joints.size());
    }
    ours.joints.push_back({joint.parent, in(joint.bind, "a joint's bind")});
  }
  ours.skin = list_in(c.skin, c.skin_count, most_skin_points, "skin", [](const traceur_skin_point& point) {
    return RigDefinition::SkinPoint{in(point.position, "a point of the skin"), point.joint};
  });
  return ours;
}

glm::dmat4 matrix_of(const Transform& transform) {
  if (!(glm::length(transform.position) < furthest_joint))
    refuse(TRACEUR_REFUSED, "a joint is too far from the origin");
  glm::dmat4 matrix = glm::mat4_cast(glm::normalize(glm::dquat(transform.rotation)));
  matrix[3] = glm::dvec4(transform.position, 1);
  return matrix;
}

JointHierarchy hierarchy_in(const traceur_rig_def& c) {
  const RigDefinition rig = rig_in(c);
  JointHierarchy made{{}, depth_first_places(rig.joints), rig.skin};
  std::vector<io::Node>& nodes = made.hierarchy.nodes;
  nodes.resize(rig.joints.size() + 1);
  for (std::size_t i = 0; i < rig.joints.size(); ++i) {
    io::Node& node = nodes[made.nodes[i]];
    if (c.names != nullptr) node.name = &needed(c.names[i], "a joint's name");
    node.parent = rig.joints[i].parent == no_joint ? 0 : made.nodes[rig.joints[i].parent];
    node.bind = matrix_of(rig.joints[i].bind);
    node.rest = glm::inverse(nodes[node.parent].bind) * node.bind;
  }
  for (RigDefinition::SkinPoint& point : made.skin) {
    if (point.joint < 0 || point.joint >= std::ssize(rig.joints))
      refuse(TRACEUR_REFUSED, "a point of the skin names no joint");
    point.joint = made.nodes[point.joint];
    ++nodes[point.joint].weight;
  }
  made.hierarchy.declared = rig.map;
  for (int& joint : *made.hierarchy.declared) joint = joint == no_joint ? no_joint : made.nodes[joint];
  return made;
}

}  // namespace traceur::capi
