// What read_model does before and after Assimp, which trusts a file's counts and indices. Each throws BadInput.
#pragma once

#include <map>

#include "io/model_file.hpp"

namespace traceur::io {

/// The vertices, faces, names and materials alone, in their plainest form. Refuses a malformed vertex or face, which
/// Assimp would skip or guess at.
std::string clean_obj(const std::filesystem::path& file, std::string_view text);
/// The names and the colours of its materials.
std::string clean_mtl(const std::filesystem::path& file, std::string_view text);
/// The same for the joints and frames of a BVH file.
std::string clean_bvh(const std::filesystem::path& file, std::string_view text);
/// From glTF text or a GLB file to a GLB file that needs no buffer beside it. Sets the model's `gltf`.
std::string clean_gltf(Model& model, std::string_view bytes);

/// Refuse a file that is cut short or nested too deep, or whose nodes are not a tree.
void check_fbx_text(const std::filesystem::path& file, std::string_view text);
void check_fbx_binary(const std::filesystem::path& file, std::string_view bytes);

/// Refuses more materials than surface tags can tell apart.
void check_tag_count(const std::filesystem::path& file, std::size_t materials);
/// Makes good the promises of Model::scene, or refuses.
void check_scene(const std::filesystem::path& file, aiScene& scene);

using Properties = std::map<std::string, std::string>;
/// By the name of the node: those of its extras, and of its mesh's, whose keys start with `prefix`.
std::map<std::string, Properties> gltf_extras(const Model& model, std::string_view prefix);

/// The little-endian number of `size` bytes at `at`.
inline std::uint64_t number_at(std::string_view bytes, std::size_t at, std::size_t size) {
  std::uint64_t number = 0;
  while (size-- > 0) number = number << 8U | static_cast<unsigned char>(bytes[at + size]);
  return number;
}

}  // namespace traceur::io
