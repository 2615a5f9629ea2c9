#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>
#include <vector>

#include "io/gltf_source.hpp"
#include "io/input_file.hpp"
#include "io/model_formats.hpp"

namespace traceur::io {
namespace {

namespace fs = std::filesystem;

// The parser keeps its own stack, so any depth is safe for it; Assimp's is not.
void check_depth(const fs::path& file, std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '\\') ++at;
    if (letter == '"') in_string = !in_string;
    if (!in_string) depth += int{letter == '[' || letter == '{'} - int{letter == ']' || letter == '}'};
    if (depth > max_model_depth) refuse(file, 0, fmt::format("its JSON nests more than {} deep", max_model_depth));
  }
}

Json parse(const fs::path& file, std::string_view text) {
  try {
    return Json::parse(text);
  } catch (const Json::parse_error& error) {
    const std::size_t line = 1 + std::ranges::count(text.substr(0, error.byte), '\n');
    if (error.byte > text.size()) refuse(file, line, "the file is truncated: its JSON stops before the end");
    const std::string_view what = error.what();
    refuse(file, line, fmt::format("not valid JSON{:.200}", what.substr(std::min(what.find(": "), what.size()))));
  } catch (const Json::out_of_range&) {
    refuse(file, 0, "a number in its JSON is not finite");
  }
}

// Assimp copies a node for each way to reach it, so a few shared nodes could fill the memory.
void check_tree(const fs::path& file, const Json& nodes) {
  std::vector<std::optional<std::size_t>> parents(nodes.size());
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    if (!nodes[node].contains("children")) continue;
    for (const Json& child : nodes[node]["children"]) {
      if (!child.is_number_unsigned() || child.get<std::size_t>() >= nodes.size()) {
        refuse(file, 0, fmt::format("a child of node {} does not exist", node));
      }
      const auto index = child.get<std::size_t>();
      if (parents[index]) refuse(file, 0, fmt::format("node {} has two parents", index));
      parents[index] = node;
    }
  }
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    int depth = 0;
    for (auto above = parents[node]; above; above = parents[*above]) {
      if (++depth > max_model_depth) {
        refuse(file, 0, fmt::format("node {} is in a loop, or nested more than {} deep", node, max_model_depth));
      }
    }
  }
}

std::size_t word_at(std::string_view bytes, std::size_t at) { return number_at(bytes, at, 4); }

// Five words: "glTF", the version, the file's length, the JSON's length, "JSON".
constexpr std::size_t header_size = 20;

std::string_view json_chunk(const fs::path& file, std::string_view bytes) {
  if (bytes.size() < header_size) refuse(file, 0, "the file is truncated: it stops inside its header");
  if (word_at(bytes, 4) != 2) refuse(file, 0, fmt::format("it is GLB version {}, and must be 2", word_at(bytes, 4)));
  const std::size_t length = std::max(word_at(bytes, 8), header_size + word_at(bytes, 12));
  if (bytes.size() < length) {
    refuse(file, 0, fmt::format("the file is truncated: it has {} of its {} bytes", bytes.size(), length));
  }
  return bytes.substr(header_size, word_at(bytes, 12));
}

// A chunk is its length, its kind and its bytes.
std::string_view binary_chunk(std::string_view rest) {
  return rest.size() >= 8 && rest.substr(4, 3) == "BIN" ? rest.substr(8, word_at(rest, 0)) : std::string_view();
}

void refuse_compression(const fs::path& file, const Json& required) {
  for (const Json& name : required) {
    const bool draco = name == "KHR_draco_mesh_compression";
    if (!draco && name != "EXT_meshopt_compression" && name != "KHR_meshopt_compression") continue;
    refuse(file, 0,
           fmt::format("it uses {} compression, which Traceur does not read; export it without compression",
                       draco ? "Draco" : "meshopt"));
  }
}

// Assimp ties bones and keys to nodes by name, which it keeps as a short C string.
void name_nodes(Json& nodes) {
  constexpr std::size_t longest = 900;
  std::set<std::string> taken;
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    if (!nodes[index].is_object()) nodes[index] = Json::object();
    Json& given = nodes[index]["name"];
    std::string name = given.is_string() ? given.get<std::string>() : "";
    if (name.empty() || name.size() > longest || name.find('\0') != std::string::npos) {
      name = fmt::format("nodes[{}]", index);
    }
    while (!taken.insert(name).second) name += fmt::format(".{:03}", index);
    given = name;
  }
}

}  // namespace

std::string clean_gltf(Model& model, std::string_view bytes) {
  const fs::path& file = model.file;
  const bool binary = bytes.starts_with("glTF");
  const std::string_view text = binary ? json_chunk(file, bytes) : bytes;
  check_depth(file, text);
  Json document = parse(file, text);
  if (!document.contains("asset")) refuse(file, 0, "not a glTF file: it has no \"asset\"");
  if (document["nodes"].is_object()) refuse(file, 0, "it is glTF version 1, and must be 2");
  if (document.contains("extensionsRequired")) refuse_compression(file, document["extensionsRequired"]);
  if (document.contains("materials")) check_tag_count(file, document["materials"].size());
  if (!document["nodes"].is_array()) document["nodes"] = Json::array();
  check_tree(file, document["nodes"]);
  name_nodes(document["nodes"]);
  model.gltf = std::make_shared<const Json>(std::move(document));
  GltfSource source(file, *model.gltf, binary ? binary_chunk(bytes.substr(header_size + text.size())) : "");
  return plain_glb(source);
}

std::map<std::string, Properties> gltf_extras(const Model& model, std::string_view prefix) {
  std::map<std::string, Properties> all;
  const Json& document = *model.gltf;
  for (const Json& node : document["nodes"]) {
    const auto take_from = [&](const Json& owner) {
      if (!owner.contains("extras") || !owner["extras"].is_object()) return;
      for (const auto& [key, value] : owner["extras"].items()) {
        if (key.starts_with(prefix))
          all[node["name"]][key] = value.is_string() ? value.get<std::string>() : value.dump();
      }
    };
    if (node.contains("mesh")) take_from(document["meshes"][node["mesh"].get<std::size_t>()]);
    take_from(node);
  }
  return all;
}

}  // namespace traceur::io
