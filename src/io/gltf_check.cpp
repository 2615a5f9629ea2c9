#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>
#include <vector>

#include "io/input_file.hpp"
#include "io/model_file.hpp"

namespace traceur::io {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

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

std::size_t word_at(std::string_view bytes, std::size_t at) {
  std::size_t word = 0;
  for (std::size_t byte = 4; byte-- > 0;) word = word << 8U | static_cast<unsigned char>(bytes[at + byte]);
  return word;
}

}  // namespace

void check_gltf(const fs::path& file, std::string_view text) {
  check_depth(file, text);
  const Json document = parse(file, text);
  if (!document.contains("asset")) refuse(file, 0, "not a glTF file: it has no \"asset\"");
  if (document.contains("nodes") && document["nodes"].is_array()) check_tree(file, document["nodes"]);
}

void check_glb(const fs::path& file, std::string_view bytes) {
  // Five words: "glTF", the version, the file's length, the JSON's length, "JSON".
  constexpr std::size_t header_size = 20;
  if (!bytes.starts_with("glTF")) refuse(file, 0, "not a GLB file: it does not start with \"glTF\"");
  if (bytes.size() < header_size) refuse(file, 0, "the file is truncated: it stops inside its header");
  if (word_at(bytes, 4) != 2) refuse(file, 0, fmt::format("it is GLB version {}, and must be 2", word_at(bytes, 4)));
  const std::size_t length = std::max(word_at(bytes, 8), header_size + word_at(bytes, 12));
  if (bytes.size() < length) {
    refuse(file, 0, fmt::format("the file is truncated: it has {} of its {} bytes", bytes.size(), length));
  }
  check_gltf(file, bytes.substr(header_size, word_at(bytes, 12)));
}

}  // namespace traceur::io
