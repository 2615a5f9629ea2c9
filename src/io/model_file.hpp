// Opens the file of a level, a rig or clips with Assimp, after the checks that Assimp leaves out.
#pragma once

#include <cstdint>
#include <filesystem>
#include <glm/mat4x4.hpp>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

struct aiScene;
struct aiNode;

namespace traceur::io {

/// How deep a model's nodes, or the text that describes them, may nest. Assimp reads both by recursion.
inline constexpr int max_model_depth = 256;

/// GLB and VRM are glTF.
enum class ModelFormat : std::uint8_t { obj, gltf, fbx, bvh };

struct Model {
  std::filesystem::path file;
  ModelFormat format = ModelFormat::obj;
  /// Triangulated, with FBX pivots baked. It may have no mesh. Its root node is never a joint, and no clip moves it.
  /// Every index in it is in range, every number is finite, and every clip has its ticks per second.
  std::shared_ptr<const aiScene> scene;
  /// The root node's transform, in full precision. It gives metres with +Y up, if the file says what it uses.
  glm::dmat4 root{1.0};
  /// Null unless the format is glTF. Each of its "nodes" has a "name" that no other has, which is the name of that
  /// node in `scene`. Extras and extensions are unchecked.
  std::shared_ptr<const nlohmann::json> gltf;
  /// What is amiss, but does not stop its use, such as a missing texture. They do not name the file.
  std::vector<std::string> warnings;
};

/// From OBJ, glTF, GLB, VRM, FBX or BVH. Throws BadInput.
Model read_model(const std::filesystem::path& file);
/// Relative to its parent.
glm::dmat4 transform_of(const aiNode& node);
/// The PNG or JPEG file that a material names, from inside the model or from near it. Empty if it is missing, which
/// the model's warnings say for base colours.
std::string texture_bytes(const Model& model, std::string_view name);

struct ModelContents {
  std::size_t meshes = 0;
  /// Of those, the ones that bones deform.
  std::size_t skinned_meshes = 0;
  std::size_t clips = 0;
};

ModelContents contents_of(const Model& model);

}  // namespace traceur::io
