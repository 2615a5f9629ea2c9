// What read_model does for each format before Assimp sees it. Each throws BadInput.
#pragma once

#include "io/model_file.hpp"

namespace traceur::io {

/// The vertices, faces and materials alone, in their plainest form. Refuses a malformed vertex or face, which
/// Assimp would skip or guess at.
std::string clean_obj(const std::filesystem::path& file, std::string_view text);

/// From glTF text or a GLB file, to the same again. Sets the model's `gltf`.
std::string clean_gltf(Model& model, std::string_view bytes);

}  // namespace traceur::io
