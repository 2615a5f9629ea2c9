#include "import/fbx/pivots.hpp"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

namespace traceur::io {
namespace {

// Such as "PreRotation"; empty for a node of the file's own.
std::string_view factor_name(const aiNode& node) {
  constexpr std::string_view tag = "_$AssimpFbx$_";
  const std::string_view name = node.mName.C_Str();
  return name.rfind(tag) == std::string_view::npos || node.mMetaData != nullptr
             ? ""
             : name.substr(name.rfind(tag) + tag.size());
}

Vec3 value_of(const aiVector3D& v) { return {v.x, v.y, v.z}; }
Quat value_of(const aiQuaternion& q) { return {q.w, q.x, q.y, q.z}; }

Track track_of(const aiNodeAnim& channel, int node, double ticks_a_second) {
  Track track{node};
  const auto copy = [&](const auto* first, unsigned count, auto& keys) {
    for (const auto& key : std::span(first, count)) keys.push_back({key.mTime / ticks_a_second, value_of(key.mValue)});
  };
  copy(channel.mPositionKeys, channel.mNumPositionKeys, track.positions);
  copy(channel.mRotationKeys, channel.mNumRotationKeys, track.rotations);
  copy(channel.mScalingKeys, channel.mNumScalingKeys, track.scales);
  return track;
}

}  // namespace

glm::dmat4 to_matrix(const aiMatrix4x4& matrix) {
  return {glm::transpose(glm::make_mat4(&matrix.a1))};  // Assimp stores rows
}

PivotChain::PivotChain(const aiNode& first) : node(&first) {
  for (; !factor_name(*node).empty() && node->mNumChildren == 1; node = node->mChildren[0]) {
    const bool is_geometric = factor_name(*node).starts_with("Geometric");
    (is_geometric ? geometric : local) *= to_matrix(node->mTransformation);
    if (!is_geometric) factors.push_back(node);
  }
  local *= to_matrix(node->mTransformation);
  const aiMatrix4x4& moved = first.mTransformation;
  if (node == &first || factor_name(first) == "Translation") translation = {moved.a4, moved.b4, moved.c4};
  // Below it, Assimp undoes the geometric factors, in the wrong order.
  const auto undoes = [](std::string_view name) { return name.starts_with("Geometric") && name.ends_with("Inverse"); };
  for (last = node; last->mNumChildren == 1 && undoes(factor_name(*last->mChildren[0]));) last = last->mChildren[0];
}

std::optional<Track> PivotChain::fold_keys(const std::map<std::string, const aiNodeAnim*>& channels,
                                           double ticks_a_second) const {
  // With no pivot or offset, Assimp folds the keys itself, but leaves the post-rotation uninverted.
  if (const auto whole = channels.find(node->mName.C_Str()); whole != channels.end()) {
    Track track = track_of(*whole->second, 0, ticks_a_second);
    for (const aiNode* factor : factors) {
      if (factor_name(*factor) != "PostRotation") continue;
      const Quat inverse = rotation_of(to_matrix(factor->mTransformation));
      for (Key<Quat>& key : track.rotations) key.value *= inverse * inverse;
    }
    return track;
  }
  Hierarchy chain;
  Take take;
  for (const aiNode* factor : factors) {
    const auto index = static_cast<int>(chain.nodes.size());
    chain.nodes.push_back({.parent = index - 1, .rest = to_matrix(factor->mTransformation)});
    const auto channel = channels.find(factor->mName.C_Str());
    if (channel != channels.end()) take.tracks.push_back(track_of(*channel->second, index, ticks_a_second));
  }
  if (take.tracks.empty()) return std::nullopt;
  Track track;
  for (const double time : sample_times(take.tracks)) {
    const glm::dmat4 matrix = sample_frame(chain, take, time).back();
    track.positions.push_back({time, Vec3(matrix[3])});
    track.rotations.push_back({time, rotation_of(matrix)});
    track.scales.push_back({time, scale_of(matrix)});
  }
  return track;
}

}  // namespace traceur::io
