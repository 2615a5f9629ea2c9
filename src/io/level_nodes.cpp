#include "io/level_nodes.hpp"
#include "io/name_pattern.hpp"

#include <assimp/scene.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "io/input_file.hpp"

namespace traceur::io {
namespace {

using Mark = LevelNode::Mark;

constexpr std::string_view property_prefix = "traceur_";
constexpr std::string_view separators = "_-. $:";
constexpr std::string_view digits = "0123456789";

struct Use {
  std::string_view word;
  bool collides;
  bool drawn;
};
// Godot's, and "nocol".
constexpr std::array suffixes{Use{"col", true, true},          Use{"convcol", true, true},  Use{"colonly", true, false},
                              Use{"convcolonly", true, false}, Use{"nocol", false, true},   Use{"noimp", false, false},
                              Use{"navmesh", false, false},    Use{"occonly", false, false}};
// Unreal's.
constexpr std::array<std::string_view, 4> prefixes{"ucx_", "ubx_", "usp_", "ucp_"};
constexpr std::array collision_values{Use{"on", true, true}, Use{"only", true, false}, Use{"off", false, true}};

// Without a last part that is `separator` and a number.
std::string_view unnumbered(std::string_view name, char separator) {
  const std::size_t last = name.find_last_not_of(digits);
  return last != name.npos && last + 1 < name.size() && name[last] == separator ? name.substr(0, last) : name;
}

Properties fbx_properties(const aiNode& node) {
  Properties found;
  for (unsigned i = 0; node.mMetaData != nullptr && i < node.mMetaData->mNumProperties; ++i) {
    const std::string key = node.mMetaData->mKeys[i].C_Str();
    if (!key.starts_with(property_prefix)) continue;
    if (aiString text; node.mMetaData->Get(i, text)) found[key] = text.C_Str();
    if (float number = 0; node.mMetaData->Get(i, number)) found[key] = fmt::format("{}", number);
    if (std::int32_t whole = 0; node.mMetaData->Get(i, whole)) found[key] = std::to_string(whole);
  }
  return found;
}

std::size_t triangles_of(const aiScene& scene, const aiNode& node) {
  std::size_t count = 0;
  for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
    const aiMesh& mesh = *scene.mMeshes[index];
    if ((mesh.mPrimitiveTypes & aiPrimitiveType_TRIANGLE) != 0) count += mesh.mNumFaces;
  }
  return count;
}

// An unmarked level may well have a mesh called "start_line" or "volume_2", which must stay what it is.
void mark_by_name(LevelNode& node) {
  constexpr std::size_t box_triangles = 12;
  const std::string_view stem = unnumbered(node.name, '.');
  const std::string lower = lower_case(std::string(stem));
  const auto starts_with_word = [&](std::string_view word) {
    return lower.starts_with(word) && (lower.size() == word.size() || separators.find(lower[word.size()]) != word.npos);
  };
  const auto mark = [&](Mark kind, std::string_view value) {
    node.mark = kind;
    node.value = value;
  };
  for (const std::string kind : {"ledge", "wall_cling", "ladder"}) {
    if (starts_with_word("path_" + kind)) mark(Mark::path, kind);
  }
  if (node.node->mNumChildren > 0) return;
  constexpr std::string_view volume = "volume_";
  if (lower.starts_with(volume) && lower.find_first_not_of(digits, volume.size()) == volume.size() &&
      node.triangles <= box_triangles) {
    mark(Mark::volume, unnumbered(stem.substr(volume.size()), '_'));
  }
  constexpr std::string_view start = "start_";
  if (node.triangles == 0 && lower == "start") mark(Mark::start, "start" + node.name.substr(stem.size()));
  if (node.triangles == 0 && lower.starts_with(start)) mark(Mark::start, node.name.substr(start.size()));
}

void use_as(const Use& use, LevelNode& node) {
  node.collides = node.marked = use.collides;
  node.drawn = use.drawn;
}

void read_properties(const LevelFile& source, LevelNode& node) {
  constexpr std::array<std::string_view, 4> marks{"", "traceur_path", "traceur_volume", "traceur_start"};
  for (const auto& [key, value] : node.properties) {
    if (const auto* mark = std::ranges::find(marks, key); mark != marks.end()) {
      node.mark = static_cast<Mark>(mark - marks.begin());
      node.value = value;
    } else if (key == "traceur_collision") {
      const auto* use = std::ranges::find(collision_values, lower_case(value), &Use::word);
      if (use == collision_values.end()) {
        refuse_node(source, node, fmt::format(R"({} is {}, and must be "on", "off" or "only")", key, excerpt(value)));
      }
      use_as(*use, node);
    } else if (key != "traceur_radius" && key != "traceur_rung_spacing") {
      refuse_node(source, node,
                  fmt::format("the property {} is unknown; there are traceur_path, traceur_volume, traceur_start, "
                              "traceur_collision, traceur_radius and traceur_rung_spacing",
                              excerpt(key)));
    }
  }
}

// Returns the names, in lower case and the likeliest first, of the mesh that it may stand in for.
std::vector<std::string> use_by_name(LevelNode& node) {
  const std::string name = lower_case(node.name);
  const std::string stem(unnumbered(name, '.'));
  const std::string copy = name.substr(stem.size());  // Blender's ".001"
  if (std::ranges::count(prefixes, std::string_view(stem).substr(0, 4)) > 0) {
    use_as({"", true, false}, node);
    const std::string whole = stem.substr(4);
    const std::string base(unnumbered(whole, '_'));
    return {whole + copy, base + copy, whole, base};
  }
  const std::size_t cut = stem.find_last_of("-_$");
  if (cut == stem.npos) return {};
  const auto* use = std::ranges::find(suffixes, stem.substr(cut + 1), &Use::word);
  if (use == suffixes.end()) return {};
  use_as(*use, node);
  if (!use->collides) return {};
  return {stem.substr(0, cut) + copy};
}

using Stand = std::pair<std::size_t, std::vector<std::string>>;

void replace_collision(std::span<const Stand> stands, std::vector<LevelNode>& nodes) {
  std::map<std::string, std::size_t> meshes;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (!nodes[i].marked && nodes[i].triangles > 0) meshes.emplace(lower_case(nodes[i].name), i);
  }
  for (const auto& [index, names] : stands) {
    LevelNode& stand = nodes[index];
    if (!stand.collides || stand.triangles == 0) continue;
    const std::string parent = lower_case(nodes[stand.parent].name);
    const bool under_it = std::ranges::any_of(
        names, [&](const std::string& name) { return unnumbered(name, '.') == unnumbered(parent, '.'); });
    const auto named = std::ranges::find_if(names, [&](const std::string& name) { return meshes.contains(name); });
    const auto original = under_it ? meshes.find(parent) : named != names.end() ? meshes.find(*named) : meshes.end();
    if (original == meshes.end()) continue;
    nodes[original->second].collides = false;
    stand.drawn = false;
  }
}

std::vector<LevelNode> flattened(const LevelFile& source, const Model& model) {
  std::map<std::string, Properties> extras;
  if (model.gltf) extras = gltf_extras(model, property_prefix);
  std::vector<LevelNode> nodes;
  std::vector<std::pair<const aiNode*, std::size_t>> pending{{model.scene->mRootNode, 0}};
  while (!pending.empty()) {
    const auto [from, parent] = pending.back();
    pending.pop_back();
    LevelNode node{from, from->mName.C_Str(), correction(source) * model.root, parent};
    node.triangles = triangles_of(*model.scene, *from);
    if (!nodes.empty()) {
      node.transform = nodes[parent].transform * transform_of(*from);
      nodes[parent].children.push_back(nodes.size());
    }
    // Assimp names the top of an OBJ file after the file.
    if (model.format == ModelFormat::obj && parent == 0) node.name.clear();
    const auto own = extras.find(node.name);
    node.properties = own != extras.end() ? own->second : model.gltf ? Properties() : fbx_properties(*from);
    for (unsigned i = from->mNumChildren; i-- > 0;) pending.emplace_back(from->mChildren[i], nodes.size());
    nodes.push_back(std::move(node));
  }
  return nodes;
}

}  // namespace

void refuse_node(const LevelFile& source, const LevelNode& node, std::string_view cause) {
  refuse(source.file, 0, fmt::format("in {}, {}", excerpt(node.name), cause));
}

glm::dmat4 correction(const LevelFile& source) {
  glm::dmat4 matrix(source.scale);
  matrix[3][3] = 1;
  if (source.up == UpAxis::z) {
    matrix[1] = {0, 0, -source.scale, 0};
    matrix[2] = {0, source.scale, 0, 0};
  }
  return matrix;
}

std::vector<LevelNode> read_nodes(const LevelFile& source, const Model& model, std::vector<std::string>& warnings) {
  std::vector<LevelNode> nodes = flattened(source, model);
  std::vector<Stand> stands;
  for (std::size_t i = 1; i < nodes.size(); ++i) {
    LevelNode& node = nodes[i];
    const LevelNode& parent = nodes[node.parent];
    node.collides = parent.collides;
    node.drawn = parent.drawn;
    node.marked = parent.marked;
    if (std::vector<std::string> names = use_by_name(node); !names.empty()) stands.emplace_back(i, std::move(names));
    if (parent.mark != Mark::path) mark_by_name(node);
    read_properties(source, node);
    if (node.mark == Mark::volume || node.mark == Mark::start) use_as({"", false, false}, node);
  }
  replace_collision(stands, nodes);

  for (const std::string& given : source.no_collision) {
    const std::string pattern = lower_case(given);
    std::vector<bool> named(nodes.size());
    for (std::size_t i = 1; i < nodes.size(); ++i) {
      const std::string name = lower_case(nodes[i].name);
      named[i] = named[nodes[i].parent] ||
                 (!name.empty() && (matches(pattern, name) || matches(pattern, unnumbered(name, '.'))));
      if (named[i]) nodes[i].collides = false;
    }
    if (std::ranges::count(named, true) == 0) {
      warnings.push_back(fmt::format("no_collision has {}, and nothing has such a name", excerpt(given)));
    }
  }
  for (LevelNode& node : nodes) node.collides = node.collides && (node.marked || !source.marked_only);
  return nodes;
}

}  // namespace traceur::io
