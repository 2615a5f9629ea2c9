#include "io/hierarchy.hpp"

#include <assimp/scene.h>

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "io/input_file.hpp"
#include "io/model_file.hpp"
#include "io/scene_nodes.hpp"

namespace traceur::io {
namespace {

void add_nodes(const aiNode& source, int parent, SceneNodes& nodes) {
  const int index = static_cast<int>(nodes.sources.size());
  nodes.sources.push_back(&source);
  nodes.parents.push_back(parent);
  // A mesh often has the name of the bone that it hangs from.
  const auto [entry, is_new] = nodes.by_name.try_emplace(source.mName.C_Str(), index);
  if (!is_new && nodes.sources[entry->second]->mNumMeshes > 0) entry->second = index;
  for (const aiNode* child : std::span(source.mChildren, source.mNumChildren)) add_nodes(*child, index, nodes);
}

double scale_of(const glm::dmat4& matrix) { return std::cbrt(std::abs(glm::determinant(glm::dmat3(matrix)))); }

struct BoundJoint {
  int node;
  /// From the mesh's space to the joint's.
  glm::dmat4 offset;
};

// A skin says where its joints are in the mesh's space, and exporters disagree on where that is in the model's.
glm::dmat4 mesh_space(std::span<const BoundJoint> joints, const NodeFrame& rest, int mesh_node) {
  const auto error = [&](const glm::dmat4& space) {
    double sum = 0;
    for (const BoundJoint& joint : joints) {
      sum += glm::distance((space * glm::inverse(joint.offset))[3], rest[joint.node][3]);
    }
    return sum;
  };
  const BoundJoint& top = *std::ranges::min_element(joints, {}, &BoundJoint::node);
  const glm::dmat4 by_top = rest[top.node] * top.offset;
  // That is right unless the top joint was saved out of its bind pose, so a plainer answer that is near it wins.
  std::optional<glm::dmat4> best;
  for (const glm::dmat4& space : {rest[mesh_node], rest[0], glm::dmat4(1.0)}) {
    if (std::abs(scale_of(space) / scale_of(by_top) - 1) > 0.2) continue;
    if (!best || error(space) < error(*best)) best = space;
  }
  return best && error(*best) < 4 * error(by_top) ? *best : by_top;
}

void read_binds(const aiScene& scene, const SceneNodes& sources, Hierarchy& hierarchy) {
  const NodeFrame rest = rest_frame(hierarchy);
  std::vector<std::pair<const aiMesh*, int>> skinned;
  for (int node = 0; node < std::ssize(sources.sources); ++node) {
    for (const unsigned mesh : std::span(sources.sources[node]->mMeshes, sources.sources[node]->mNumMeshes)) {
      if (scene.mMeshes[mesh]->HasBones()) skinned.emplace_back(scene.mMeshes[mesh], node);
    }
  }
  // The body first: a mesh that is bound in another pose, such as a hat, is fitted to it.
  std::ranges::stable_sort(skinned, std::greater(), [](const auto& entry) { return entry.first->mNumBones; });
  std::vector<bool> bound(rest.size());
  for (const auto& [mesh, mesh_node] : skinned) {
    std::vector<BoundJoint> joints;
    for (const aiBone* bone : std::span(mesh->mBones, mesh->mNumBones)) {
      const int node = sources.find(bone->mName.C_Str());
      const glm::dmat4 offset = offset_of(*bone);
      if (node == no_joint || !(scale_of(offset) > 0) || !(scale_of(rest[node]) > 0)) continue;
      joints.push_back({node, offset});
      for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
        hierarchy.nodes[node].weight += std::max(weight.mWeight, 0.0F);
      }
    }
    if (joints.empty()) continue;
    const auto shared = std::ranges::find_if(joints, [&](const BoundJoint& joint) { return bound[joint.node]; });
    const glm::dmat4 space = shared != joints.end() ? hierarchy.nodes[shared->node].bind * shared->offset
                                                    : mesh_space(joints, rest, mesh_node);
    for (const BoundJoint& joint : joints) {
      if (!bound[joint.node]) hierarchy.nodes[joint.node].bind = space * glm::inverse(joint.offset);
      bound[joint.node] = true;
    }
  }
  for (std::size_t i = 0; i < bound.size(); ++i) {
    Node& node = hierarchy.nodes[i];
    if (!bound[i]) node.bind = node.parent == no_joint ? node.rest : hierarchy.nodes[node.parent].bind * node.rest;
  }
}

Vec3 value_of(const aiVector3D& v) { return {v.x, v.y, v.z}; }
Quat value_of(const aiQuaternion& q) { return glm::normalize(Quat(q.w, q.x, q.y, q.z)); }

template <typename Source>
auto keys_of(const Source* first, unsigned count, double ticks_per_second) {
  std::vector<Key<decltype(value_of(first->mValue))>> keys;
  for (const Source& key : std::span(first, count))
    keys.push_back({key.mTime / ticks_per_second, value_of(key.mValue)});
  std::ranges::stable_sort(keys, {}, [](const auto& key) { return key.time; });
  return keys;
}

Take read_take(const aiAnimation& animation, const SceneNodes& sources) {
  Take take{animation.mName.C_Str()};
  const double rate = animation.mTicksPerSecond;
  for (const aiNodeAnim* channel : std::span(animation.mChannels, animation.mNumChannels)) {
    const int node = sources.find(channel->mNodeName.C_Str());
    if (node <= 0) continue;
    take.tracks.push_back({node, keys_of(channel->mPositionKeys, channel->mNumPositionKeys, rate),
                           keys_of(channel->mRotationKeys, channel->mNumRotationKeys, rate),
                           keys_of(channel->mScalingKeys, channel->mNumScalingKeys, rate)});
  }
  const auto for_each_list = [&](const auto& visit) {
    for (Track& track : take.tracks) {
      visit(track.positions);
      visit(track.rotations);
      visit(track.scales);
    }
  };
  // Assimp gives a part that never moves one key, at time 0.
  double first = std::numeric_limits<double>::infinity();
  double last = -first;
  for_each_list([&](const auto& keys) {
    if (keys.size() < 2) return;
    first = std::min(first, keys.front().time);
    last = std::max(last, keys.back().time);
  });
  take.length = std::max(last - first, 0.0);
  for_each_list([&](auto& keys) {
    for (auto& key : keys) key.time = keys.size() < 2 ? 0 : key.time - first;
  });
  return take;
}

Vec3 between(Vec3 a, Vec3 b, float share) { return glm::mix(a, b, share); }
Quat between(Quat a, Quat b, float share) {
  return glm::normalize(a * (1 - share) + b * (glm::dot(a, b) < 0 ? -share : share));
}

template <typename T>
T value_at(const std::vector<Key<T>>& keys, double time, T otherwise) {
  if (keys.empty()) return otherwise;
  const auto after = std::ranges::upper_bound(keys, time, {}, &Key<T>::time);
  if (after == keys.begin()) return keys.front().value;
  const Key<T>& before = *(after - 1);
  if (after == keys.end()) return before.value;
  return between(before.value, after->value, static_cast<float>((time - before.time) / (after->time - before.time)));
}

NodeFrame in_model_space(const Hierarchy& hierarchy, NodeFrame locals) {
  for (std::size_t i = 0; i < locals.size(); ++i) {
    if (const int parent = hierarchy.nodes[i].parent; parent != no_joint) locals[i] = locals[parent] * locals[i];
  }
  return locals;
}

NodeFrame each_node(const Hierarchy& hierarchy, glm::dmat4 Node::*transform) {
  NodeFrame frame;
  frame.reserve(hierarchy.nodes.size());
  for (const Node& node : hierarchy.nodes) frame.push_back(node.*transform);
  return frame;
}

}  // namespace

SceneNodes::SceneNodes(const aiScene& scene) { add_nodes(*scene.mRootNode, no_joint, *this); }

int SceneNodes::find(const std::string& name) const {
  const auto found = by_name.find(name);
  return found == by_name.end() ? no_joint : found->second;
}

glm::dmat4 offset_of(const aiBone& bone) { return {glm::transpose(glm::make_mat4(&bone.mOffsetMatrix.a1))}; }

Quat rotation_of(const glm::dmat4& matrix) {
  const glm::dvec3 y = glm::normalize(glm::dvec3(matrix[1]));
  const glm::dvec3 x = glm::normalize(glm::cross(y, glm::dvec3(matrix[2])));
  const Quat rotation(glm::normalize(glm::quat_cast(glm::dmat3(x, y, glm::cross(x, y)))));
  return is_finite(x) ? rotation : Quat(1, 0, 0, 0);
}

Hierarchy read_hierarchy(const std::filesystem::path& file, const Model& model) {
  const SceneNodes sources(*model.scene);
  if (sources.sources.size() > Hierarchy::max_nodes) {
    refuse(file, 0, "it has more than " + std::to_string(Hierarchy::max_nodes) + " nodes, which is too many for a rig");
  }
  Hierarchy hierarchy{file};
  for (std::size_t i = 0; i < sources.sources.size(); ++i) {
    const aiNode& source = *sources.sources[i];
    hierarchy.nodes.push_back({.name = source.mName.C_Str(),
                               .parent = sources.parents[i],
                               .rest = i == 0 ? model.root : transform_of(source),
                               .has_mesh = source.mNumMeshes > 0});
  }
  read_binds(*model.scene, sources, hierarchy);
  for (const aiAnimation* animation : std::span(model.scene->mAnimations, model.scene->mNumAnimations)) {
    hierarchy.takes.push_back(read_take(*animation, sources));
  }
  hierarchy.declared = vrm_map(model, sources);
  return hierarchy;
}

int find_node(const Hierarchy& hierarchy, std::string_view name) {
  int found = no_joint;
  for (int i = 0; i < std::ssize(hierarchy.nodes); ++i) {
    if (hierarchy.nodes[i].name == name && (found == no_joint || hierarchy.nodes[found].has_mesh)) found = i;
  }
  return found;
}

NodeFrame rest_frame(const Hierarchy& hierarchy) {
  return in_model_space(hierarchy, each_node(hierarchy, &Node::rest));
}

NodeFrame bind_frame(const Hierarchy& hierarchy) { return each_node(hierarchy, &Node::bind); }

NodeFrame sample_frame(const Hierarchy& hierarchy, const Take& take, double time) {
  NodeFrame locals = each_node(hierarchy, &Node::rest);
  for (const Track& track : take.tracks) {
    glm::dmat4& local = locals[track.node];
    const Vec3 rest_scale(glm::length(local[0]) * (glm::determinant(local) < 0 ? -1 : 1), glm::length(local[1]),
                          glm::length(local[2]));
    const Vec3 position = value_at(track.positions, time, Vec3(local[3]));
    const Quat rotation = value_at(track.rotations, time, track.rotations.empty() ? rotation_of(local) : Quat());
    local = glm::scale(glm::mat4_cast(glm::dquat(rotation)), glm::dvec3(value_at(track.scales, time, rest_scale)));
    local[3] = glm::dvec4(position, 1);
  }
  return in_model_space(hierarchy, std::move(locals));
}

}  // namespace traceur::io
