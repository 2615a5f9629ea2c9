// Opens an OBJ, glTF, GLB or FBX file with Assimp, after the checks that Assimp leaves out.
#pragma once

#include <filesystem>
#include <glm/mat4x4.hpp>
#include <memory>
#include <string>
#include <string_view>

struct aiScene;
struct aiNode;

namespace traceur::io {

/// How deep a model's nodes, or the text that describes them, may nest. Assimp reads both by recursion.
inline constexpr int max_model_depth = 256;

struct Model {
  /// Triangulated.
  std::shared_ptr<const aiScene> scene;
  /// In place of the root node's own transform: it gives metres, with +Y up.
  glm::dmat4 root{1.0};
};

/// Throws BadInput.
Model read_model(const std::filesystem::path& file);
/// Relative to its parent.
glm::dmat4 transform_of(const aiNode& node);

/// The vertices, faces and materials alone, in their plainest form. Refuses a malformed vertex or face, which
/// Assimp would skip or guess at.
std::string clean_obj(const std::filesystem::path& file, std::string_view text);
/// Refuse a file that is cut short or nested too deep, or whose nodes are not a tree.
void check_gltf(const std::filesystem::path& file, std::string_view text);
void check_glb(const std::filesystem::path& file, std::string_view bytes);

}  // namespace traceur::io
