#include "io/model_file.hpp"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <algorithm>
#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "io/input_file.hpp"
#include "io/model_formats.hpp"
#include "io/soft_assertions.hpp"
#include "traceur/io/level.hpp"

namespace traceur::io {
namespace {

namespace fs = std::filesystem;

std::string extension_of(const fs::path& file) { return lower_case(file.extension().string()); }

// Is in `open` for as long as it lives.
class ListedStream final : public Assimp::MemoryIOStream {
 public:
  ListedStream(const std::string& bytes, std::set<ListedStream*>& open)
      : MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()), open_(open) {
    open_.insert(this);
  }
  ~ListedStream() override { open_.erase(this); }

 private:
  std::set<ListedStream*>& open_;
};

// Gives Assimp the checked bytes of the model, and an OBJ file's materials. A level is usable without those.
class CheckedFiles final : public Assimp::IOSystem {
 public:
  CheckedFiles(const fs::path& model, std::string bytes) { files_[model.string()] = std::move(bytes); }
  // Assimp forgets a stream when it gives up on a file.
  ~CheckedFiles() override {
    while (!open_.empty()) delete *open_.begin();
  }

  bool Exists(const char* name) const override {
    std::error_code ignored;
    return files_.contains(name) || fs::is_regular_file(name, ignored);
  }

  Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
    if (!files_.contains(name)) {
      if (!Exists(name)) return nullptr;
      Result<std::string> text = guarded(name, [&] { return clean_mtl(name, read_text(name, LevelFile::max_size)); });
      if (!text) return nullptr;
      files_.emplace(name, std::move(*text));
    }
    return new ListedStream(files_[name], open_);
  }

  void Close(Assimp::IOStream* stream) override { delete stream; }
  char getOsSeparator() const override { return '/'; }

 private:
  std::map<std::string, std::string> files_;
  std::set<ListedStream*> open_;
};

ModelFormat format_of(const fs::path& file) {
  const std::string extension = extension_of(file);
  if (extension == ".obj") return ModelFormat::obj;
  if (extension == ".gltf" || extension == ".glb" || extension == ".vrm") return ModelFormat::gltf;
  if (extension == ".fbx") return ModelFormat::fbx;
  if (extension == ".bvh") return ModelFormat::bvh;
  refuse(file, 0, "not a format that can be read: the name must end in .obj, .gltf, .glb, .vrm, .fbx or .bvh");
}

/// What Assimp is given. It picks a reader by the extension.
struct Checked {
  std::string extension;
  std::string bytes;
};

Checked checked_file(Model& model) {
  const fs::path& file = model.file;
  const auto text = [&] { return read_text(file, LevelFile::max_size); };
  if (model.format == ModelFormat::obj) return {".obj", clean_obj(file, text())};
  if (model.format == ModelFormat::bvh) return {".bvh", clean_bvh(file, text())};
  std::string bytes = read_bytes(file, LevelFile::max_size);
  if (model.format == ModelFormat::gltf) {
    if (bytes.starts_with("glTF")) return {".glb", clean_gltf(model, bytes)};
    if (extension_of(file) == ".gltf") return {".glb", clean_gltf(model, text())};
    refuse(file, 0, "not a GLB file: it does not start with \"glTF\"");
  }
  if (bytes.starts_with("Kaydara FBX Binary")) {
    check_fbx_binary(file, bytes);
  } else {
    bytes = text();
    check_fbx_text(file, bytes);
  }
  return {".fbx", std::move(bytes)};
}

// Versions of Assimp differ in the type that they store.
double header_number(const aiScene& scene, const std::string& key, double fallback) {
  if (scene.mMetaData == nullptr) return fallback;
  if (std::int32_t whole = 0; scene.mMetaData->Get(key, whole)) return whole;
  if (float single = 0; scene.mMetaData->Get(key, single)) return single;
  scene.mMetaData->Get(key, fallback);
  return fallback;
}

// An FBX root has no transform of its own. Assimp puts the header's axes and units there from version 5.4 on, and
// nothing before it; so they are worked out here, for every version alike.
glm::dmat4 fbx_root(const fs::path& file, const aiScene& scene) {
  const double metres = header_number(scene, "UnitScaleFactor", 1) / 100;
  glm::dmat4 root(0.0);
  root[3][3] = 1;
  int row = 0;
  for (const std::string key : {"CoordAxis", "UpAxis", "FrontAxis"}) {
    const double column = header_number(scene, key, row);
    if (column >= 0 && column <= 2) {
      root[static_cast<int>(column)][row] = header_number(scene, key + "Sign", 1) < 0 ? -metres : metres;
    }
    ++row;
  }
  if (!(std::abs(glm::determinant(root)) > 0)) refuse(file, 0, "the axes or the unit in its header are not valid");
  return root;
}

// In the other formats, the root that Assimp gives may be a joint.
void settle_root(Model& model, aiScene& scene) {
  if (model.format == ModelFormat::fbx) {
    model.root = fbx_root(model.file, scene);
  } else {
    aiNode* inner = std::exchange(scene.mRootNode, new aiNode("(root)"));
    scene.mRootNode->addChildren(1, &inner);
  }
  for (int row = 0; row < 4; ++row) {
    for (int column = 0; column < 4; ++column) {
      scene.mRootNode->mTransformation[row][column] = static_cast<ai_real>(model.root[column][row]);
    }
  }
}

// An FBX file often has the path that the texture had on its author's machine.
fs::path find_texture(const fs::path& model, std::string name) {
  std::ranges::replace(name, '\\', '/');
  const fs::path folder = model.parent_path();
  const fs::path last = fs::path(name).filename();
  for (const fs::path& place : {folder / name, folder / last, folder / "textures" / last, folder / "Textures" / last,
                                fs::path(model).replace_extension(".fbm") / last}) {
    if (std::error_code ignored; fs::is_regular_file(place, ignored)) return place;
  }
  return {};
}

void warn_of_missing_textures(Model& model) {
  std::set<std::string> names;
  for (const aiMaterial* material : std::span(model.scene->mMaterials, model.scene->mNumMaterials)) {
    for (const aiTextureType type : {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE}) {
      if (aiString name; material->GetTexture(type, 0, &name) == AI_SUCCESS) names.insert(name.C_Str());
    }
  }
  for (const std::string& name : names) {
    if (model.scene->GetEmbeddedTexture(name.c_str()) != nullptr || !find_texture(model.file, name).empty()) continue;
    model.warnings.push_back(fmt::format("the texture \"{}\" is missing; put it beside the model", name));
  }
}

}  // namespace

glm::dmat4 transform_of(const aiNode& node) {
  return {glm::transpose(glm::make_mat4(&node.mTransformation.a1))};  // Assimp stores rows
}

Model read_model(const fs::path& file) {
  Model model{.file = file, .format = format_of(file)};
  Checked checked = checked_file(model);
  const fs::path alias = fs::path(file).replace_extension(checked.extension);
  const SoftAssertions soft;
  Assimp::Importer importer;
  importer.SetIOHandler(new CheckedFiles(alias, std::move(checked.bytes)));  // which takes ownership
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
  for (const char* unused : {AI_CONFIG_IMPORT_FBX_READ_CAMERAS, AI_CONFIG_IMPORT_FBX_READ_LIGHTS}) {
    importer.SetPropertyBool(unused, false);
  }
  // Triangulating trusts the indices, so they are checked first.
  const aiScene* read = importer.ReadFile(alias.string(), 0);
  if (read != nullptr) check_scene(file, *const_cast<aiScene*>(read));
  if (read == nullptr || importer.ApplyPostProcessing(aiProcess_Triangulate) == nullptr) {
    std::string cause = importer.GetErrorString();
    std::ranges::replace(cause, '\n', ' ');
    refuse(file, 0, fmt::format("the file is damaged, truncated or of a kind that Assimp cannot read: {:.300}", cause));
  }
  const std::shared_ptr<aiScene> scene(importer.GetOrphanedScene());
  settle_root(model, *scene);
  model.scene = scene;
  warn_of_missing_textures(model);
  return model;
}

std::string texture_bytes(const Model& model, std::string_view name) {
  if (const aiTexture* inside = model.scene->GetEmbeddedTexture(std::string(name).c_str())) {
    return inside->mHeight == 0 ? std::string(reinterpret_cast<const char*>(inside->pcData), inside->mWidth) : "";
  }
  const fs::path beside = find_texture(model.file, std::string(name));
  return guarded(beside, [&] { return read_bytes(beside, LevelFile::max_size); }).value_or("");
}

ModelContents contents_of(const Model& model) {
  const aiScene& scene = *model.scene;
  ModelContents contents{.meshes = scene.mNumMeshes, .clips = scene.mNumAnimations};
  for (unsigned i = 0; i < scene.mNumMeshes; ++i) contents.skinned_meshes += scene.mMeshes[i]->HasBones() ? 1 : 0;
  return contents;
}

}  // namespace traceur::io
