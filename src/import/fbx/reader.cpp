// FBX through Assimp.
#include <assimp/config.h>
#include <fmt/format.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <numeric>
#include <set>

#include "import/fbx/pivots.hpp"
#include "import/fbx/records.hpp"

namespace traceur::io {
namespace {

/// The file's own doubles for each polygon and translation that Assimp's floats have moved.
class ExactPoints {
 public:
  explicit ExactPoints(const FbxRecord& root) {
    for (const FbxRecord& object : root.child("Objects").children) {
      if (const std::vector<double>& at = object.property("Lcl Translation").numbers; at.size() == 3) {
        add(object, object.object_name(), {{at[0], at[1], at[2]}});
      }
      const std::vector<double>& numbers = object.child("Vertices").numbers;
      std::vector<Point> polygon;
      for (const double corner : object.child("PolygonVertexIndex").numbers) {
        // The last corner of each is stored as -1 less its index.
        const double vertex = corner < 0 ? -1 - corner : corner;
        if (!(3 * vertex + 3 <= static_cast<double>(numbers.size()))) break;
        const double* at = &numbers[3 * static_cast<std::size_t>(vertex)];
        polygon.emplace_back(at[0], at[1], at[2]);
        if (corner < 0) add(object, "", std::exchange(polygon, {}));
      }
    }
  }

  /// `owner` is the node of a translation, and empty for a polygon.
  void restore(std::string_view owner, std::span<Point> points) {
    if (exact_.empty()) return;
    const auto [found, end] = exact_.equal_range(key_of(owner, points));
    if (found == end) return;
    std::ranges::copy(found->second, points.begin());
    exact_.erase(found);
  }

 private:
  static std::string key_of(std::string_view owner, std::span<const Point> rounded) {
    std::string key(owner);
    for (const Point point : rounded) {
      // Assimp is inexact with the exponents that text gives to the tiniest numbers.
      for (int axis = 0; axis < 3; ++axis) key += fmt::format(" {}", std::abs(point[axis]) < unseen ? 0 : point[axis]);
    }
    return key;
  }

  void add(const FbxRecord& object, std::string_view owner, std::vector<Point> points) {
    // From text, Assimp rounds the whole part and the fraction apart.
    const auto round = [&](Point point) {
      return Point(object.line == 0 ? Vec3(point) : Vec3(glm::trunc(point)) + Vec3(point - glm::trunc(point)));
    };
    if (std::ranges::none_of(points, [&](Point point) { return glm::distance(point, round(point)) > unseen; })) return;
    std::vector<Point> rounded(points.size());
    std::ranges::transform(points, rounded.begin(), round);
    exact_.emplace(key_of(owner, rounded), std::move(points));
  }

  /// In the file's units.
  static constexpr double unseen = 1e-4;
  std::multimap<std::string, std::vector<Point>> exact_;
};

// Assimp applies these from version 5.4 on, and not before; so they are worked out here, for every version alike.
glm::dmat4 axes_and_units(const Model& model, const FbxRecord& settings) {
  const auto number = [&](const std::string& key, double otherwise) {
    const std::vector<double>& numbers = settings.property(key).numbers;
    return numbers.empty() ? otherwise : numbers[0];
  };
  const double metres = number("UnitScaleFactor", 1) / 100;
  glm::dmat4 root(0.0);
  root[3][3] = 1;
  int row = 0;
  for (const std::string key : {"CoordAxis", "UpAxis", "FrontAxis"}) {
    const double column = number(key, row);
    if (column >= 0 && column <= 2)
      root[static_cast<int>(column)][row] = number(key + "Sign", 1) < 0 ? -metres : metres;
    ++row;
  }
  if (!(std::abs(glm::determinant(root)) > 0))
    refuse(model.file, 0, "the axes or the unit in its header are not valid");
  return root;
}

void warn_of_ignored(const FbxRecord& root, Model& model) {
  std::set<std::string_view> said;
  for (const FbxRecord& object : root.child("Objects").children) {
    const auto warn = [&](std::string_view what) {
      if (said.insert(what).second)
        model.warnings.push_back(fmt::format("{}, as in {}", what, excerpt(object.object_name())));
    };
    const auto is = [](const FbxRecord& record, double value) { return record.numbers == std::vector{value}; };
    const std::string_view kind = object.string(1);
    if (object.name == "Geometry" && kind != "Mesh" && kind != "Line" && kind != "Shape") {
      warn("NURBS and patches are left out");
    }
    const FbxRecord& weight = object.child("DeformPercent");
    if (kind == "BlendShapeChannel" && !weight.numbers.empty() && !is(weight, 0)) warn("blend shapes are ignored");
    if (kind == "Mesh" && is(object.property("Visibility"), 0)) warn("a hidden mesh is taken like any other");
    if (kind == "Mesh" && is(object.property("InheritType"), 2)) warn("a parent's scale is always inherited");
  }
}

Properties properties_of(const aiNode& node) {
  Properties found;
  for (unsigned i = 0; node.mMetaData != nullptr && i < node.mMetaData->mNumProperties; ++i) {
    const std::string key = node.mMetaData->mKeys[i].C_Str();
    if (!key.starts_with(Node::property_prefix)) continue;
    if (aiString text; node.mMetaData->Get(i, text)) found[key] = text.C_Str();
    if (float number = 0; node.mMetaData->Get(i, number)) found[key] = fmt::format("{}", number);
    if (std::int32_t whole = 0; node.mMetaData->Get(i, whole)) found[key] = std::to_string(whole);
    if (bool flag = false; node.mMetaData->Get(i, flag)) found[key] = fmt::format("{}", flag);
  }
  return found;
}

class SceneReader {
 public:
  SceneReader(const aiScene& scene, const FbxRecord& root, Model& model) : scene_(scene), exact_(root), model_(model) {}

  void read() {
    check_material_count(model_.file, scene_.mNumMaterials);
    for (const aiMaterial* material : std::span(scene_.mMaterials, scene_.mNumMaterials)) add_material(*material);
    add_children(*scene_.mRootNode, 0);
    for (const auto& [node, chain] : chains_) {
      // A mesh often has the name of the bone that it hangs from.
      const auto [entry, is_new] = by_name_.try_emplace(chain.node->mName.C_Str(), node);
      if (!is_new && chains_.at(entry->second).node->mNumMeshes > 0) entry->second = node;
    }
    for (const auto& [node, chain] : chains_) attach_mesh(*chain.node, model_.nodes[node]);
    for (const aiAnimation* clip : std::span(scene_.mAnimations, scene_.mNumAnimations)) add_take(*clip);
  }

 private:
  void add_material(const aiMaterial& given) {
    ModelMaterial material{.texture_replaces_colour = true, .alpha_cutoff = 0.5F};
    if (given.GetName() != aiString(AI_DEFAULT_MATERIAL_NAME)) material.name = given.GetName().C_Str();
    aiColor4D colour(1);
    if (given.Get(AI_MATKEY_BASE_COLOR, colour) != AI_SUCCESS) given.Get(AI_MATKEY_COLOR_DIFFUSE, colour);
    material.colour = {colour.r, colour.g, colour.b};
    aiString name;
    unsigned& uv_set = uv_sets_.emplace_back(0);
    if (given.GetTexture(aiTextureType_BASE_COLOR, 0, &name, nullptr, &uv_set) == AI_SUCCESS ||
        given.GetTexture(aiTextureType_DIFFUSE, 0, &name, nullptr, &uv_set) == AI_SUCCESS) {
      const auto [entry, is_new] = textures_.try_emplace(name.C_Str(), static_cast<int>(model_.textures.size()));
      material.texture = entry->second;
      const aiTexture* inside = scene_.GetEmbeddedTexture(name.C_Str());
      if (is_new) model_.textures.push_back({name.C_Str()});
      if (is_new && inside != nullptr && inside->mHeight == 0) {
        model_.textures.back().bytes.assign(reinterpret_cast<const char*>(inside->pcData), inside->mWidth);
      }
    }
    model_.materials.push_back(std::move(material));
  }

  void add_children(const aiNode& source, int parent) {
    for (const aiNode* child : std::span(source.mChildren, source.mNumChildren)) {
      const auto index = static_cast<int>(model_.nodes.size());
      const PivotChain& chain = chains_.emplace(index, PivotChain(*child)).first->second;
      Node node{.name = chain.node->mName.C_Str(),
                .parent = parent,
                .rest = chain.local,
                .mesh_offset = chain.geometric,
                .properties = properties_of(*chain.node)};
      const Point rounded(chain.translation.x, chain.translation.y, chain.translation.z);
      Point exact = rounded;
      exact_.restore(node.name, {&exact, 1});
      node.rest[3] += glm::dvec4(exact - rounded, 0);
      // Blender names an object of an instanced collection "Instance|Object|Dupli|3".
      if (const std::size_t end = node.name.rfind("|Dupli"); end != std::string::npos && end > 0) {
        node.name = node.name.substr(0, end).substr(node.name.rfind('|', end - 1) + 1);
        if (!instanced_names_.insert(node.name).second) node.name += fmt::format(".{:03}", index);
        node.lost_children = true;
      }
      model_.nodes.push_back(std::move(node));
      add_children(*chain.last, index);
    }
  }

  void attach_mesh(const aiNode& source, Node& node) {
    if (source.mNumMeshes == 0) return;
    const std::vector<unsigned> parts(source.mMeshes, source.mMeshes + source.mNumMeshes);
    const auto [entry, is_new] = meshes_.try_emplace(parts, static_cast<int>(model_.meshes.size()));
    if (is_new) {
      model_.meshes.push_back({scene_.mMeshes[parts[0]]->mName.C_Str()});
      model_.skins.emplace_back();
      for (const unsigned part : parts) model_.meshes.back().primitives.push_back(convert(*scene_.mMeshes[part]));
    }
    node.mesh = entry->second;
    if (!model_.skins[node.mesh].empty()) node.skin = node.mesh;
  }

  Primitive convert(const aiMesh& mesh) {
    Primitive out{.material = mesh.mMaterialIndex};
    const bool has_material = out.material < model_.materials.size();  // a line may have none
    if (!has_material) out.material = 0;
    if (model_.materials.empty()) model_.materials.emplace_back();
    const unsigned uv_set = has_material && mesh.HasTextureCoords(uv_sets_[out.material]) ? uv_sets_[out.material] : 0;
    for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
      out.positions.emplace_back(mesh.mVertices[i].x, mesh.mVertices[i].y, mesh.mVertices[i].z);
      if (mesh.HasNormals()) out.normals.emplace_back(mesh.mNormals[i].x, mesh.mNormals[i].y, mesh.mNormals[i].z);
      if (const aiColor4D* colours = mesh.mColors[0])
        out.colours.emplace_back(colours[i].r, colours[i].g, colours[i].b);
      if (const aiVector3D* uvs = mesh.mTextureCoords[uv_set]) out.uvs.emplace_back(uvs[i].x, 1 - uvs[i].y);
    }
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) add_bone(*bone, out);
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
      const std::span corners(face.mIndices, face.mNumIndices);
      if (corners.empty() || std::ranges::max(corners) >= mesh.mNumVertices) {
        refuse(model_.file, 0, "in mesh " + excerpt(mesh.mName.C_Str()) + ", a face uses a vertex that is missing");
      }
      // Assimp gives each polygon vertices of its own, in a row.
      if (corners.back() - corners[0] == corners.size() - 1) {
        exact_.restore("", std::span(out.positions).subspan(corners[0], corners.size()));
      }
      if (corners.size() == 2) out.edges.push_back({corners[0], corners[1]});
      add_polygon(model_, corners, out);
    }
    return out;
  }

  void add_bone(const aiBone& bone, Primitive& out) {
    const auto node = by_name_.find(bone.mName.C_Str());
    if (node == by_name_.end()) return;
    std::vector<SkinJoint>& skin = model_.skins.back();
    const auto joint =
        static_cast<std::uint32_t>(std::ranges::find(skin, node->second, &SkinJoint::node) - skin.begin());
    if (joint == skin.size()) skin.push_back({node->second, to_matrix(bone.mOffsetMatrix)});
    for (const aiVertexWeight& weight : std::span(bone.mWeights, bone.mNumWeights)) {
      if (weight.mVertexId < out.positions.size()) out.influences.push_back({weight.mVertexId, joint, weight.mWeight});
    }
  }

  void add_take(const aiAnimation& clip) {
    constexpr double assumed_rate = 25;  // as Assimp's own tools do
    const double rate =
        clip.mTicksPerSecond > 0 && std::isfinite(clip.mTicksPerSecond) ? clip.mTicksPerSecond : assumed_rate;
    std::map<std::string, const aiNodeAnim*> channels;
    for (const aiNodeAnim* channel : std::span(clip.mChannels, clip.mNumChannels)) {
      channels[channel->mNodeName.C_Str()] = channel;
    }
    Take& take = model_.takes.emplace_back(Take{clip.mName.C_Str()});
    for (const auto& [name, node] : by_name_) {
      std::optional<Track> track = chains_.at(node).fold_keys(channels, rate);
      if (!track) continue;
      track->node = node;
      take.tracks.push_back(std::move(*track));
    }
  }

  const aiScene& scene_;
  ExactPoints exact_;
  Model& model_;
  /// By the model's node.
  std::map<int, PivotChain> chains_;
  /// Assimp ties bones and keys to nodes by name.
  std::map<std::string, int> by_name_;
  std::map<std::vector<unsigned>, int> meshes_;
  std::map<std::string, int> textures_;
  /// For each material.
  std::vector<unsigned> uv_sets_;
  std::set<std::string> instanced_names_;
};

}  // namespace

void read_fbx(Model& model, std::string_view contents) {
  model.format = ModelFormat::fbx;
  std::string bytes(contents);
  const FbxRecord root = read_fbx_records(model.file, bytes);
  guard_assimp(model.file, root, bytes);
  Assimp::Importer importer;
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, true);
  for (const char* unused : {AI_CONFIG_IMPORT_FBX_READ_CAMERAS, AI_CONFIG_IMPORT_FBX_READ_LIGHTS}) {
    importer.SetPropertyBool(unused, false);
  }
  const aiScene* scene = importer.ReadFileFromMemory(bytes.data(), bytes.size(), 0, "fbx");
  if (scene == nullptr || scene->mRootNode == nullptr) {
    std::string cause = importer.GetErrorString();
    std::ranges::replace(cause, '\n', ' ');
    refuse(model.file, 0,
           fmt::format("the file is damaged, truncated or of a kind that Assimp cannot read: {:.300}", cause));
  }
  model.nodes[0].rest = axes_and_units(model, root.child("GlobalSettings"));
  warn_of_ignored(root, model);
  SceneReader(*scene, root, model).read();
}

}  // namespace traceur::io
