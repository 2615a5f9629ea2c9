// The numbers and indices of any format, as Assimp hands them over.
#include <assimp/scene.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "io/input_file.hpp"
#include "io/model_formats.hpp"
#include "traceur/collision/scene.hpp"

namespace traceur::io {
namespace {

namespace fs = std::filesystem;

// Far past any real length in any unit, and small enough for its square to be finite.
constexpr float largest = 1e15F;
constexpr double max_clip_seconds = 3600;

bool is_sound(float value) { return std::abs(value) <= largest; }
bool is_sound(const aiVector3D& v) { return is_sound(v.x) && is_sound(v.y) && is_sound(v.z); }
bool is_sound(const aiColor4D& c) { return is_sound({c.r, c.g, c.b}) && is_sound(c.a); }
bool is_sound(const aiQuaternion& q) { return is_sound(aiVector3D(q.x, q.y, q.z)) && is_sound(q.w); }
bool is_sound(const aiMatrix4x4& m) {
  for (unsigned i = 0; i < 16; ++i) {
    if (!is_sound(m[i / 4][i % 4])) return false;
  }
  return true;
}

std::string name_of(const aiString& name) { return excerpt(name.C_Str()); }

// Exporters leave such values on faces without area, where they do no harm.
template <typename Value>
void zero_unsound(Value* values, unsigned count) {
  if (values != nullptr)
    std::replace_if(
        values, values + count, [](const Value& v) { return !is_sound(v); }, Value());
}

void check_mesh(const fs::path& file, aiMesh& mesh, unsigned materials) {
  const auto require = [&](bool sound, std::string_view cause) {
    if (!sound) refuse(file, 0, fmt::format("in mesh {}, {}", name_of(mesh.mName), cause));
  };
  require(mesh.mMaterialIndex < materials, "the material is missing");
  require(mesh.mVertices != nullptr || mesh.mNumVertices == 0, "the vertices are missing");
  for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
    if (!is_sound(mesh.mVertices[i])) require(false, fmt::format("vertex {} is not at a finite place", i));
  }
  zero_unsound(mesh.mNormals, mesh.mNumVertices);
  for (aiVector3D* set : mesh.mTextureCoords) zero_unsound(set, mesh.mNumVertices);
  for (aiColor4D* set : mesh.mColors) zero_unsound(set, mesh.mNumVertices);
  for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
    for (const unsigned corner : std::span(face.mIndices, face.mNumIndices)) {
      require(corner < mesh.mNumVertices, "a face uses a vertex that is missing");
    }
  }
  for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
    require(bone != nullptr, "a bone is missing");
    require(is_sound(bone->mOffsetMatrix), "the bind pose of " + name_of(bone->mName) + " is NaN or infinite");
    for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
      require(weight.mVertexId < mesh.mNumVertices, "a bone moves a vertex that is missing");
      require(is_sound(weight.mWeight), "a skin weight is NaN or infinite");
    }
  }
}

bool settle(aiVector3D& /*value*/) { return true; }
bool settle(aiQuaternion& value) {
  value.Normalize();
  return value.x * value.x + value.y * value.y + value.z * value.z + value.w * value.w > 0.5F;
}

template <typename Key>
void check_keys(const fs::path& file, const aiAnimation& clip, const aiNodeAnim& channel, std::string_view kind,
                std::span<Key> keys) {
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const auto require = [&](bool sound, std::string_view cause) {
      if (sound) return;
      refuse(file, 0,
             fmt::format("in clip {}, {} key {} of {} {}", name_of(clip.mName), kind, i, name_of(channel.mNodeName),
                         cause));
    };
    require(std::isfinite(keys[i].mTime), "has a time that is NaN or infinite");
    require(i == 0 || keys[i].mTime >= keys[i - 1].mTime, "is earlier than the key before it");
    require(std::abs(keys[i].mTime) <= max_clip_seconds * clip.mTicksPerSecond, "is past the limit of one hour");
    require(is_sound(keys[i].mValue), "is NaN or infinite");
    require(settle(keys[i].mValue), "has length 0");
  }
}

void check_clip(const fs::path& file, aiAnimation& clip) {
  constexpr double assumed_rate = 25;  // as Assimp's own tools do
  if (!(clip.mTicksPerSecond > 0) || !std::isfinite(clip.mTicksPerSecond)) clip.mTicksPerSecond = assumed_rate;
  for (const aiNodeAnim* channel : std::span(clip.mChannels, clip.mNumChannels)) {
    if (channel == nullptr) refuse(file, 0, fmt::format("in clip {}, a channel is missing", name_of(clip.mName)));
    check_keys(file, clip, *channel, "position", std::span(channel->mPositionKeys, channel->mNumPositionKeys));
    check_keys(file, clip, *channel, "rotation", std::span(channel->mRotationKeys, channel->mNumRotationKeys));
    check_keys(file, clip, *channel, "scale", std::span(channel->mScalingKeys, channel->mNumScalingKeys));
  }
  if (!(std::abs(clip.mDuration) <= 2 * max_clip_seconds * clip.mTicksPerSecond)) {
    refuse(file, 0, fmt::format("clip {} is longer than the limit of one hour", name_of(clip.mName)));
  }
  clip.mDuration = std::max(clip.mDuration, 0.0);
}

void check_node(const fs::path& file, const aiNode& node, unsigned meshes) {
  if (!is_sound(node.mTransformation)) {
    refuse(file, 0, fmt::format("the transform of node {} is NaN or infinite", name_of(node.mName)));
  }
  for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
    if (mesh >= meshes) refuse(file, 0, fmt::format("the mesh of node {} is missing", name_of(node.mName)));
  }
  for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) check_node(file, *child, meshes);
}

}  // namespace

void check_tag_count(const fs::path& file, std::size_t materials) {
  constexpr std::size_t limit = std::numeric_limits<SurfaceTag>::max();
  if (materials > limit) refuse(file, 0, fmt::format("it has {} materials, and the limit is {}", materials, limit));
}

void check_scene(const fs::path& file, aiScene& scene) {
  check_tag_count(file, scene.mNumMaterials);
  if (scene.mRootNode == nullptr) refuse(file, 0, "the file holds no scene");
  check_node(file, *scene.mRootNode, scene.mNumMeshes);
  for (aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) check_mesh(file, *mesh, scene.mNumMaterials);
  for (aiAnimation* clip : std::span(scene.mAnimations, scene.mNumAnimations)) check_clip(file, *clip);
}

}  // namespace traceur::io
