// A glTF file's materials, nodes and skins, and a VRM's humanoid map.
#include <fmt/format.h>

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <set>

#include "import/gltf/document.hpp"

namespace traceur::io {
namespace {

using tinygltf::Value;

// What a node costs, in the numbers that a file is limited to.
constexpr std::size_t node_cost = 256;

void warn_of_extensions(const tinygltf::Model& gltf, Model& model) {
  // Those that are read, and then those of lights, shading and metadata. A texture has a warning of its own.
  constexpr std::array harmless{"KHR_draco_mesh", "EXT_meshopt",      "KHR_meshopt", "KHR_mesh_quantization",
                                "EXT_mesh_gpu",   "KHR_texture_",     "VRM",         "KHR_materials_",
                                "KHR_lights_",    "EXT_lights_",      "KHR_xmp",     "EXT_texture_",
                                "EXT_materials_", "GODOT_single_root"};
  std::set<std::string> names(gltf.extensionsUsed.begin(), gltf.extensionsUsed.end());
  names.insert(gltf.extensionsRequired.begin(), gltf.extensionsRequired.end());
  for (const std::string& name : names) {
    if (std::ranges::any_of(harmless, [&](const char* start) { return name.starts_with(start); })) continue;
    const auto has = [&](const char* word) { return name.find(word) != std::string::npos; };
    model.warnings.push_back(fmt::format(
        "{} {} is ignored{}",
        std::ranges::count(gltf.extensionsRequired, name) > 0 ? "the required extension" : "the extension",
        excerpt(name),
        has("physics") || has("colli") || has("shape") ? ": its meshes collide, and its colliders do not" : ""));
  }
}

// A texture that has only a WebP or KTX2 image names it in an extension.
int image_of(GltfDocument& document, int texture_index) {
  const tinygltf::Texture& texture = document.entry(document.gltf.textures, "textures", texture_index);
  int image = texture.source;
  for (const auto& [name, extension] : texture.extensions) {
    if (image < 0) image = index_of(value_at(extension, {"source"}));
  }
  if (image >= static_cast<int>(document.image_count())) document.refuse("its texture's image is missing");
  return image;
}

void read_materials(GltfDocument& document, Model& model) {
  for (std::size_t i = 0; i < document.image_count(); ++i) model.textures.push_back(document.image(i));
  for (const tinygltf::Material& given : document.gltf.materials) {
    document.enter("material", given.name, model.materials.size());
    const tinygltf::PbrMetallicRoughness& surface = given.pbrMetallicRoughness;
    ModelMaterial material{.name = given.name, .two_sided = given.doubleSided};
    if (surface.baseColorFactor.size() == 4) material.colour = glm::make_vec3(surface.baseColorFactor.data());
    const Value& older = value_at(given.extensions, "KHR_materials_pbrSpecularGlossiness");
    if (const Value& colour = value_at(older, {"diffuseFactor"}); colour.ArrayLen() == 4) {
      for (int i = 0; i < 3; ++i) material.colour[i] = static_cast<float>(number_or(colour.Get(i), 1));
    }
    const int texture =
        std::max(surface.baseColorTexture.index, index_of(value_at(older, {"diffuseTexture", "index"})));
    if (texture >= 0) material.texture = image_of(document, texture);
    // What would be blended is cut out, which suits hair and lashes.
    if (given.alphaMode == "BLEND") material.alpha_cutoff = 0.5F;
    if (given.alphaMode == "MASK") material.alpha_cutoff = static_cast<float>(given.alphaCutoff);
    model.materials.push_back(std::move(material));
  }
  model.materials.push_back({.two_sided = false});
}

glm::dmat4 transform_of(const double* translation, const double* rotation, const double* scale) {
  glm::dmat4 matrix(1.0);
  if (rotation != nullptr) matrix = glm::mat4_cast(glm::normalize(glm::dquat(rotation[3], glm::make_vec3(rotation))));
  if (scale != nullptr) matrix = glm::scale(matrix, glm::make_vec3(scale));
  if (translation != nullptr) matrix[3] = glm::dvec4(glm::make_vec3(translation), 1);
  return matrix;
}

void add_properties(const Value& extras, Properties& properties) {
  for (const std::string& key : extras.Keys()) {
    if (!key.starts_with(Node::property_prefix)) continue;
    const Value& value = extras.Get(key);
    properties[key] = value.IsNumber() ? fmt::format("{}", value.GetNumberAsDouble())
                      : value.IsBool() ? fmt::format("{}", value.Get<bool>())
                                       : value.Get<std::string>();
  }
}

class NodeReader {
 public:
  NodeReader(GltfDocument& document, Model& model)
      : document_(document), gltf_(document.gltf), model_(model), numbers_(gltf_.nodes.size(), no_joint) {}

  /// Returns the model's number for each of the file's nodes.
  std::vector<int> read() && {
    name_nodes();
    find_roots();
    document_.place = "the scene";
    std::vector<int> wanted;
    if (!gltf_.scenes.empty()) wanted = document_.entry(gltf_.scenes, "scenes", std::max(gltf_.defaultScene, 0)).nodes;
    for (const int node : wanted) document_.entry(gltf_.nodes, "nodes", node);
    // A file of clips may have no scene.
    for (const int node : wanted.empty() ? roots_ : wanted) add_node(roots_[node], 0);
    // A skin's joints may be outside the scene.
    for (std::size_t node = 0; node < model_.nodes.size(); ++node) {  // NOLINT(modernize-loop-convert): it grows
      if (model_.nodes[node].skin >= 0) read_skin(model_.nodes[node].skin);
    }
    for (std::size_t node = 0; node < numbers_.size(); ++node) {
      if (numbers_[node] != no_joint || gltf_.nodes[node].mesh < 0) continue;
      model_.warnings.push_back(
          fmt::format("{} and any other meshes outside its default scene are left out", excerpt(names_[node])));
      break;
    }
    return std::move(numbers_);
  }

 private:
  // A rig map must be able to name any one node.
  void name_nodes() {
    std::set<std::string> taken;
    for (const tinygltf::Node& node : gltf_.nodes) {
      std::string name = node.name.empty() ? fmt::format("nodes[{}]", names_.size()) : node.name;
      while (!taken.insert(name).second) name += fmt::format(".{:03}", names_.size());
      names_.push_back(std::move(name));
    }
  }

  void find_roots() {
    const auto count = static_cast<int>(gltf_.nodes.size());
    std::vector<int> parents(count, no_joint);
    for (int node = 0; node < count; ++node) {
      for (const int child : gltf_.nodes[node].children) {
        if (child >= count) refuse(model_.file, 0, fmt::format("a child of node {} does not exist", node));
        if (parents[child] != no_joint) refuse(model_.file, 0, fmt::format("node {} has two parents", child));
        parents[child] = node;
      }
    }
    for (int node = 0; node < count; ++node) {
      int& root = roots_.emplace_back(node);
      for (int depth = 0; parents[root] != no_joint; root = parents[root]) {
        if (++depth <= Model::max_depth) continue;
        refuse(model_.file, 0,
               fmt::format("node {} is in a loop, or nested more than {} deep", node, Model::max_depth));
      }
    }
  }

  const double* numbers(const std::vector<double>& list, const char* key, std::size_t size) const {
    if (!list.empty() && list.size() != size) document_.refuse(fmt::format("\"{}\" must have {} numbers", key, size));
    return list.empty() ? nullptr : list.data();
  }

  void add_node(int index, int parent) {
    if (numbers_[index] != no_joint) return;
    const tinygltf::Node& given = gltf_.nodes[index];
    document_.enter("node", names_[index], index);
    document_.count_numbers(node_cost);
    const double* matrix = numbers(given.matrix, "matrix", 16);
    Node node{names_[index], parent,
              matrix != nullptr
                  ? glm::make_mat4(matrix)
                  : transform_of(numbers(given.translation, "translation", 3), numbers(given.rotation, "rotation", 4),
                                 numbers(given.scale, "scale", 3))};
    if (given.mesh >= 0) attach_mesh(given, node);
    add_properties(given.extras, node.properties);
    numbers_[index] = static_cast<int>(model_.nodes.size());
    model_.nodes.push_back(std::move(node));
    add_instances(value_at(given.extensions, "EXT_mesh_gpu_instancing", {"attributes"}), numbers_[index]);
    for (const int child : given.children) add_node(child, numbers_[index]);
  }

  void attach_mesh(const tinygltf::Node& given, Node& node) {
    const tinygltf::Mesh& mesh = document_.entry(gltf_.meshes, "meshes", given.mesh);
    add_properties(mesh.extras, node.properties);
    const std::vector<Primitive>& primitives = model_.meshes[given.mesh].primitives;
    if (primitives.empty()) return;
    node.mesh = given.mesh;
    document_.count_numbers(primitives.size());
    if (!given.weights.empty() && given.weights != mesh.weights) {
      model_.warnings.push_back(fmt::format("the morph weights of node {} are ignored", excerpt(node.name)));
    }
    if (given.skin < 0 || primitives.front().influences.empty()) return;
    node.skin = given.skin;
    const std::size_t joints = document_.entry(gltf_.skins, "skins", given.skin).joints.size();
    for (const Primitive& primitive : primitives) {
      document_.count_numbers(joints + primitive.influences.size());
      if (std::ranges::any_of(primitive.influences, [&](Influence each) { return each.joint >= joints; })) {
        document_.refuse("a vertex uses a joint that is missing");
      }
    }
  }

  // Each becomes a child, in place of the node's own mesh.
  void add_instances(const Value& attributes, int parent) {
    if (!attributes.IsObject() || !model_.nodes[parent].has_mesh()) return;
    const int mesh = std::exchange(model_.nodes[parent].mesh, -1);
    model_.nodes[parent].skin = -1;
    const auto read = [&](const char* key, std::size_t width) {
      return attributes.Has(key) ? document_.elements(index_of(attributes.Get(key)), width, width) : Elements{};
    };
    const Elements translations = read("TRANSLATION", 3);
    const Elements rotations = read("ROTATION", 4);
    const Elements scales = read("SCALE", 3);
    const std::size_t count = std::max({translations.size(), rotations.size(), scales.size()});
    document_.count_numbers(count * (node_cost + model_.meshes[mesh].primitives.size()));
    for (std::size_t i = 0; i < count; ++i) {
      const auto at = [i](const Elements& list) { return i < list.size() ? list[i] : nullptr; };
      model_.nodes.push_back({.name = fmt::format("{}.{:03}", model_.nodes[parent].name, i + 1),
                              .parent = parent,
                              .rest = transform_of(at(translations), at(rotations), at(scales)),
                              .mesh = mesh,
                              .properties = model_.nodes[parent].properties});
    }
  }

  void read_skin(int index) {
    model_.skins.resize(gltf_.skins.size());
    if (!model_.skins[index].empty()) return;
    const tinygltf::Skin& skin = gltf_.skins[index];
    document_.enter("skin", skin.name, index);
    const bool has_matrices = skin.inverseBindMatrices >= 0;
    const Elements matrices = has_matrices ? document_.elements(skin.inverseBindMatrices, 16, 16) : Elements{};
    if (has_matrices && matrices.size() < skin.joints.size())
      document_.refuse("it has fewer bind matrices than joints");
    for (const int joint : skin.joints) document_.entry(gltf_.nodes, "nodes", joint);
    for (std::size_t i = 0; i < skin.joints.size(); ++i) {
      add_node(roots_[skin.joints[i]], 0);
      model_.skins[index].push_back(
          {numbers_[skin.joints[i]], has_matrices ? glm::make_mat4(matrices[i]) : glm::dmat4(1.0)});
    }
  }

  GltfDocument& document_;
  const tinygltf::Model& gltf_;
  Model& model_;
  std::vector<int> numbers_;
  std::vector<std::string> names_;
  /// The topmost ancestor of each node.
  std::vector<int> roots_;
};

// Of VRM 0.x or 1.0. An entry that is malformed is left out.
std::optional<BoneMap> vrm_map(const tinygltf::Model& gltf, std::span<const int> nodes) {
  std::map<std::string, int> named;
  const auto add = [&](const std::string& bone, const Value& entry) {
    const int node = index_of(value_at(entry, {"node"}));
    if (node >= 0 && node < std::ssize(nodes)) named[bone] = nodes[node];
  };
  for (const Value& entry : value_at(gltf.extensions, "VRM", {"humanoid", "humanBones"}).Get<Value::Array>()) {
    add(value_at(entry, {"bone"}).Get<std::string>(), entry);
  }
  const Value& bones = value_at(gltf.extensions, "VRMC_vrm", {"humanoid", "humanBones"});
  for (const std::string& bone : bones.Keys()) add(bone, bones.Get(bone));
  if (named.empty()) return std::nullopt;
  const PerBone<std::string> names{
      {"hips",          "spine",         named.contains("upperChest") ? "upperChest" : "chest",
       "neck",          "head",          "leftShoulder",
       "leftUpperArm",  "leftLowerArm",  "leftHand",
       "rightShoulder", "rightUpperArm", "rightLowerArm",
       "rightHand",     "leftUpperLeg",  "leftLowerLeg",
       "leftFoot",      "leftToes",      "rightUpperLeg",
       "rightLowerLeg", "rightFoot",     "rightToes"}};
  BoneMap map;
  for (std::size_t i = 0; i < bone_count; ++i) {
    if (const auto found = named.find(names[i]); found != named.end()) map[i] = found->second;
  }
  return map;
}

}  // namespace

void read_gltf(Model& model, std::string_view bytes) {
  model.format = ModelFormat::gltf;
  GltfDocument document(model.file, bytes);
  warn_of_extensions(document.gltf, model);
  read_materials(document, model);
  read_gltf_meshes(document, model);
  const std::vector<int> nodes = NodeReader(document, model).read();
  read_gltf_clips(document, nodes, model);
  model.declared = vrm_map(document.gltf, nodes);
}

}  // namespace traceur::io
