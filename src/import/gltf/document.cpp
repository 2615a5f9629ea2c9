// Opens a glTF file. tinygltf recurses without limit, passes over a value of the wrong type, and refuses the accessors
// and buffers that Draco and meshopt leave empty; so the JSON is checked first, and those parts are kept from it.
#include "import/gltf/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "traceur/io/level.hpp"

namespace traceur::io {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

// A GLB file is five words ("glTF", the version, its length, the JSON's length, "JSON"), the JSON, and a chunk of data.
std::pair<std::string_view, std::string_view> split_glb(const fs::path& file, std::string_view bytes) {
  constexpr std::size_t header_size = 20;
  const auto word = [&](std::size_t at) -> std::size_t { return number_at(bytes, at, 4); };
  if (bytes.size() < header_size) refuse(file, 0, "the file is truncated: it stops inside its header");
  if (word(4) != 2) refuse(file, 0, fmt::format("it is GLB version {}, and must be 2", word(4)));
  const std::size_t json_end = header_size + word(12);
  if (const std::size_t length = std::max(word(8), json_end); bytes.size() < length) {
    refuse(file, 0, fmt::format("the file is truncated: it has {} of its {} bytes", bytes.size(), length));
  }
  const bool has_data = bytes.size() >= json_end + 8 && bytes.substr(json_end + 4, 3) == "BIN";
  return {bytes.substr(header_size, word(12)), has_data ? bytes.substr(json_end + 8, word(json_end)) : ""};
}

// The parser's own callback would take quadratic time over a long list.
void check_depth(const fs::path& file, std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '\\') ++at;
    if (letter == '"') in_string = !in_string;
    if (!in_string) depth += int{letter == '[' || letter == '{'} - int{letter == ']' || letter == '}'};
    if (depth > Model::max_depth) refuse(file, 0, fmt::format("its JSON nests more than {} deep", Model::max_depth));
  }
}

Json parse(const fs::path& file, std::string_view text) {
  check_depth(file, text);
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

// Some exporters write 3.0 for 3.
bool make_index(Json& value) {
  if (!value.is_number() || value < 0 || value > LevelFile::max_size) return false;
  value = value.get<std::uint32_t>();
  return true;
}

void check_types(const GltfDocument& document, Json& object) {
  using Keys = std::set<std::string_view>;
  static const Keys indices{"buffer", "bufferView", "byteLength", "byteOffset", "byteStride", "componentType",
                            "count",  "index",      "indices",    "input",      "material",   "inverseBindMatrices",
                            "mesh",   "mode",       "node",       "output",     "skin",       "source"};
  static const Keys index_lists{"attributes", "children", "joints", "nodes"};
  static const Keys number_lists{"baseColorFactor", "matrix", "rotation", "scale", "translation"};
  static const Keys object_lists{"channels", "primitives", "samplers"};
  for (auto&& [key, value] : object.items()) {
    if (key == "extras" || key == "extensions") continue;
    bool fits = true;
    if (indices.contains(key)) fits = (key == "indices" && object.contains("values")) || make_index(value);
    if (index_lists.contains(key)) {
      fits = (key == "attributes" ? value.is_object() : value.is_array()) && std::ranges::all_of(value, make_index);
    }
    if (number_lists.contains(key)) fits = value.is_array() && std::ranges::all_of(value, &Json::is_number);
    if (object_lists.contains(key)) fits = value.is_array() && std::ranges::all_of(value, &Json::is_object);
    if (key == "uri") fits = value.is_string();
    if (!fits) document.refuse(fmt::format("it is damaged: \"{}\" has the wrong type, or is out of range", key));
    if (value.is_structured()) check_types(document, value);
  }
}

void check_lists(GltfDocument& document, Json& root) {
  for (const auto& [key, noun] : {std::pair("accessors", "accessor"),
                                  {"animations", "clip"},
                                  {"buffers", "buffer"},
                                  {"bufferViews", "buffer view"},
                                  {"images", "image"},
                                  {"materials", "material"},
                                  {"meshes", "mesh"},
                                  {"nodes", "node"},
                                  {"scenes", "scene"},
                                  {"skins", "skin"},
                                  {"textures", "texture"}}) {
    document.place = "its JSON";
    if (root[key].is_null()) root[key] = Json::array();
    if (!root[key].is_array()) document.refuse(fmt::format("\"{}\" is not a list", key));
    for (std::size_t i = 0; i < root[key].size(); ++i) {
      Json& entry = root[key][i];
      if (entry.is_null()) entry = Json::object();
      if (entry.contains("name") && !entry["name"].is_string()) entry.erase("name");
      document.enter(noun, entry.contains("name") ? entry["name"] : "", i);
      if (!entry.is_object()) document.refuse("it is damaged: it is not an object");
      check_types(document, entry);
    }
  }
  document.place = "its JSON";
}

// Takes out what tinygltf would refuse for no fault of the model's.
void remove_refused_parts(Json& root) {
  for (const char* unused : {"buffers", "images", "cameras", "samplers"}) root.erase(unused);
  if (root["extensions"].is_object()) root["extensions"].erase("KHR_lights_punctual");
  for (Json& view : root["bufferViews"]) {
    // It takes only the strides that a GPU does.
    view["extras"] = view.value("byteStride", 0);
    view.erase("byteStride");
  }
  for (Json& mesh : root["meshes"]) {
    for (Json& primitive : mesh["primitives"]) {
      if (primitive["extensions"].contains("KHR_draco_mesh_compression")) primitive.erase("indices");
      if (!primitive.contains("indices")) continue;
      primitive["extras"] = primitive["indices"];  // it wants a buffer view, which a sparse accessor may lack
      primitive.erase("indices");
    }
  }
}

}  // namespace

const tinygltf::Value& value_at(const tinygltf::Value& root, std::initializer_list<const char*> keys) {
  static const tinygltf::Value null;
  const tinygltf::Value* value = &root;
  for (const char* key : keys) value = value->Has(key) ? &value->Get(key) : &null;
  return *value;
}

const tinygltf::Value& value_at(const tinygltf::ExtensionMap& extensions, const char* name,
                                std::initializer_list<const char*> keys) {
  static const tinygltf::Value null;
  const auto found = extensions.find(name);
  return value_at(found == extensions.end() ? null : found->second, keys);
}

double number_or(const tinygltf::Value& value, double otherwise) {
  return value.IsNumber() ? value.GetNumberAsDouble() : otherwise;
}

int index_of(const tinygltf::Value& value) { return value.IsInt() ? std::max(value.GetNumberAsInt(), -1) : -1; }

GltfDocument::GltfDocument(const fs::path& file, std::string_view bytes) : file_(file) {
  if (bytes.starts_with("glTF")) std::tie(bytes, binary_) = split_glb(file, bytes);
  Json root = parse(file, bytes);
  if (!root.contains("asset")) io::refuse(file, 0, "not a glTF file: it has no \"asset\"");
  if (root["nodes"].is_object()) io::refuse(file, 0, "it is glTF version 1, and must be 2");
  check_material_count(file, root["materials"].size());
  check_lists(*this, root);
  for (auto [key, list] : {std::pair("buffers", &buffers_), {"images", &images_}}) {
    for (const Json& each : root[key]) {
      list->push_back({each.value("uri", ""), each.value("name", ""), each.value("byteLength", std::size_t{0}),
                       each.value("bufferView", -1)});
    }
  }
  remove_refused_parts(root);
  const std::string text = root.dump();
  std::string error;
  std::string warning;
  if (!tinygltf::TinyGLTF().LoadASCIIFromString(&gltf, &error, &warning, text.data(),
                                                static_cast<unsigned>(text.size()), "", tinygltf::NO_REQUIRE)) {
    std::ranges::replace(error, '\n', ' ');
    refuse(fmt::format("it is damaged: {:.200}", error.empty() ? "a skin has no joints" : error));
  }
}

void GltfDocument::refuse(std::string_view cause) const { io::refuse(file_, 0, fmt::format("{}: {}", place, cause)); }

void GltfDocument::enter(std::string_view noun, const std::string& name, std::size_t index) {
  place = fmt::format("{} {}", noun, name.empty() ? std::to_string(index) : excerpt(name));
}

void GltfDocument::check_index(const char* list_name, int index, std::size_t size) const {
  if (index >= 0 && static_cast<std::size_t>(index) < size) return;
  refuse(fmt::format(R"(it uses entry "{}" of "{}", which has {})", index, list_name, size));
}

void GltfDocument::count_numbers(std::size_t count) {
  constexpr std::size_t limit = std::size_t{1} << 28U;
  numbers_ += count;
  if (numbers_ > limit) refuse(fmt::format("the model holds more than the limit of {} numbers", limit));
}

}  // namespace traceur::io
