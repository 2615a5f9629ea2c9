// Where each joint was when the skins were bound.
#include <algorithm>

#include "formats/input_file.hpp"
#include "import/model.hpp"

namespace traceur::io {
namespace {

constexpr std::size_t max_nodes = 16384;

double size_of(const glm::dmat4& matrix) { return std::cbrt(std::abs(glm::determinant(glm::dmat3(matrix)))); }

// A skin says where its joints are in the mesh's space, and exporters disagree on where that is in the model's.
glm::dmat4 mesh_space(std::span<const SkinJoint> joints, const NodeFrame& rest, int mesh_node) {
  const auto error = [&](const glm::dmat4& space) {
    double sum = 0;
    for (const SkinJoint& joint : joints) {
      sum += glm::distance((space * glm::inverse(joint.inverse_bind))[3], rest[joint.node][3]);
    }
    return sum;
  };
  const SkinJoint& top = *std::ranges::min_element(joints, {}, &SkinJoint::node);
  const glm::dmat4 by_top = rest[top.node] * top.inverse_bind;
  // That is right unless the top joint was saved out of its bind pose, so a plainer answer that is near it wins.
  std::optional<glm::dmat4> best;
  for (const glm::dmat4& space : {rest[mesh_node], rest[0], glm::dmat4(1.0)}) {
    if (std::abs(size_of(space) / size_of(by_top) - 1) > 0.2) continue;
    if (!best || error(space) < error(*best)) best = space;
  }
  return best && error(*best) < 4 * error(by_top) ? *best : by_top;
}

}  // namespace

Hierarchy rig_hierarchy(const Model& model) {
  if (model.nodes.size() > max_nodes) {
    refuse(model.file, 0, "it has more than " + std::to_string(max_nodes) + " nodes, which is too many for a rig");
  }
  Hierarchy hierarchy = static_cast<const Hierarchy&>(model);
  const NodeFrame rest = rest_frame(hierarchy);
  std::vector<int> skinned;
  for (int node = 0; node < std::ssize(model.nodes); ++node) {
    if (model.nodes[node].skin >= 0) skinned.push_back(node);
  }
  // The body first: a mesh that is bound in another pose, such as a hat, is fitted to it.
  std::ranges::stable_sort(skinned, std::greater(),
                           [&](int node) { return model.skins[model.nodes[node].skin].size(); });
  std::vector<bool> bound(rest.size());
  for (const int mesh_node : skinned) {
    const std::vector<SkinJoint>& skin = model.skins[model.nodes[mesh_node].skin];
    for (const Primitive& primitive : model.primitives_of(model.nodes[mesh_node])) {
      for (const Influence& each : primitive.influences) {
        hierarchy.nodes[skin[each.joint].node].weight += std::max(each.weight, 0.0F);
      }
    }
    std::vector<SkinJoint> joints = skin;
    std::erase_if(joints, [&](const SkinJoint& joint) {
      return !(size_of(joint.inverse_bind) > 0) || !(size_of(rest[joint.node]) > 0);
    });
    if (joints.empty()) continue;
    const auto shared = std::ranges::find_if(joints, [&](const SkinJoint& joint) { return bound[joint.node]; });
    const glm::dmat4 space = shared != joints.end() ? hierarchy.nodes[shared->node].bind * shared->inverse_bind
                                                    : mesh_space(joints, rest, mesh_node);
    for (const SkinJoint& joint : joints) {
      if (!bound[joint.node]) hierarchy.nodes[joint.node].bind = space * glm::inverse(joint.inverse_bind);
      bound[joint.node] = true;
    }
  }
  for (std::size_t i = 0; i < bound.size(); ++i) {
    Node& node = hierarchy.nodes[i];
    if (!bound[i]) node.bind = node.parent == no_joint ? node.rest : hierarchy.nodes[node.parent].bind * node.rest;
  }
  return hierarchy;
}

}  // namespace traceur::io
