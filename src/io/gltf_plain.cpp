// Assimp 5 misreads quantised and sparse data, and any version can be led outside its buffers. So it never sees a
// user's glTF file, but one that is written here from checked parts.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "io/gltf_source.hpp"
#include "io/input_file.hpp"

namespace traceur::io {
namespace {

using Numbers = std::vector<double>;

enum class Stored : std::uint16_t { short_whole = 5123, whole = 5125, single = 5126 };
enum Mode : std::uint8_t { points, lines, line_loop, line_strip, triangles, triangle_strip, triangle_fan };

void append(std::string& bytes, std::uint64_t number, std::size_t size = 4) {
  for (std::size_t byte = 0; byte < size; ++byte) bytes += static_cast<char>(number >> (8 * byte));
}

// As separate lines or triangles.
Numbers unrolled(const Numbers& corners, int mode) {
  const std::size_t count = corners.size();
  Numbers out;
  if (mode == lines || mode == triangles) {
    out = corners;
    out.resize(count - count % (mode == lines ? 2 : 3));
  }
  for (std::size_t i = 1; i < count; ++i) {
    if (mode == line_loop || mode == line_strip) out.insert(out.end(), {corners[i - 1], corners[i]});
    if (mode == line_loop && i + 1 == count) out.insert(out.end(), {corners[i], corners[0]});
    if (mode == triangle_fan && i > 1) out.insert(out.end(), {corners[0], corners[i - 1], corners[i]});
    if (mode == triangle_strip && i > 1) {
      out.insert(out.end(), {corners[i - 2 + i % 2], corners[i - 1 - i % 2], corners[i]});
    }
  }
  return out;
}

// Assimp takes every curve for straight lines between its keys.
void make_linear(const std::string& interpolation, std::size_t width, Numbers& times, Numbers& values) {
  const bool cubic = interpolation == "CUBICSPLINE";
  if (!cubic && interpolation != "STEP") return;
  constexpr int most_parts = 8;
  constexpr double parts_a_second = 30;
  constexpr double held_share = 0.99;
  // A cubic key is its tangent in, its value, and its tangent out.
  const auto at = [&](std::size_t key, std::size_t part) { return &values[(cubic ? 3 * key + part : key) * width]; };
  Numbers new_times;
  Numbers new_values;
  for (std::size_t key = 0; key < times.size(); ++key) {
    new_times.push_back(times[key]);
    new_values.insert(new_values.end(), at(key, 1), at(key, 1) + width);
    const double span = key + 1 < times.size() ? times[key + 1] - times[key] : 0;
    if (!(span > 0)) continue;
    const int parts = cubic ? static_cast<int>(std::min<double>(std::round(span * parts_a_second), most_parts)) : 2;
    for (int part = 1; part < parts; ++part) {
      const double t = cubic ? static_cast<double>(part) / parts : 0;
      new_times.push_back(times[key] + span * (cubic ? t : held_share));
      for (std::size_t i = 0; i < width; ++i) {
        const double bend = t * (1 - t) * span * ((1 - t) * at(key, 2)[i] - t * at(key + 1, 0)[i]);
        new_values.push_back(std::lerp(at(key, 1)[i], at(key + 1, 1)[i], t * t * (3 - 2 * t)) + (cubic ? bend : 0));
      }
    }
  }
  times = std::move(new_times);
  values = std::move(new_values);
}

class Rewriter {
 public:
  explicit Rewriter(GltfSource& source) : in_(source) {}

  std::string glb() {
    out_["asset"] = {{"version", "2.0"}};
    rewrite("images", "image", &Rewriter::image);
    rewrite("samplers", "sampler", &Rewriter::sampler);
    rewrite("textures", "texture", &Rewriter::texture);
    rewrite("materials", "material", &Rewriter::material);
    rewrite("meshes", "mesh", &Rewriter::mesh);
    rewrite("skins", "skin", &Rewriter::skin);
    rewrite("nodes", "node", &Rewriter::node);
    in_.place = "the scene";
    choose_roots();
    rewrite("animations", "clip", &Rewriter::clip);
    std::erase_if(out_["animations"].get_ref<Json::array_t&>(), [](Json& each) { return each["channels"].empty(); });
    for (Json& instance : instances_) out_["nodes"].push_back(std::move(instance));

    append(binary_, 0);
    out_["buffers"] = Json::array({{{"byteLength", binary_.size()}}});
    std::string json = out_.dump(-1, ' ', false, Json::error_handler_t::replace);
    json.resize((json.size() + 3) / 4 * 4, ' ');
    std::string bytes = "glTF";
    for (const std::size_t word : {std::size_t{2}, 28 + json.size() + binary_.size(), json.size()}) append(bytes, word);
    append(bytes.append("JSON").append(json), binary_.size());
    return std::move(bytes.append("BIN\0", 4).append(binary_));
  }

 private:
  void rewrite(const char* key, std::string_view noun, Json (Rewriter::*each)(const Json&)) {
    in_.place = "its JSON";
    Json written = Json::array();
    for (const Json& entry : in_.list(in_.document(), key)) {
      const std::string name = entry.contains("name") && entry["name"].is_string() ? entry["name"] : "";
      in_.place = fmt::format("{} {}", noun, name.empty() ? std::to_string(written.size()) : excerpt(name));
      Json& added = written.emplace_back((this->*each)(entry));
      if (!name.empty()) added["name"] = name;
    }
    out_[key] = std::move(written);
  }

  std::size_t add_view(std::string_view bytes) {
    out_["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", binary_.size()}, {"byteLength", bytes.size()}});
    binary_.append(bytes).resize((binary_.size() + 3) / 4 * 4);
    return out_["bufferViews"].size() - 1;
  }

  std::size_t add_accessor(const Numbers& values, std::size_t width, Stored stored = Stored::single) {
    std::string bytes;
    for (const double value : values) {
      const auto bits = stored == Stored::single ? std::bit_cast<std::uint32_t>(static_cast<float>(value))
                                                 : static_cast<std::uint32_t>(value);
      append(bytes, bits, stored == Stored::short_whole ? 2 : 4);
    }
    const std::string type = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : fmt::format("VEC{}", width);
    const std::size_t view = add_view(bytes);
    out_["accessors"].push_back(
        {{"bufferView", view}, {"componentType", stored}, {"count", values.size() / width}, {"type", type}});
    return out_["accessors"].size() - 1;
  }

  void require_below(const Numbers& indices, std::size_t limit, std::string_view cause) const {
    const auto fits = [&](double index) { return index >= 0 && index < static_cast<double>(limit); };
    if (!std::ranges::all_of(indices, fits)) in_.refuse(cause);
  }

  // With `size` 0 it is one number, and not a list.
  void copy_numbers(const Json& from, const char* key, std::size_t size, Json& to) const {
    if (!from.contains(key)) return;
    to[key] = size == 0 ? Json(from[key].get<double>()) : Json(from[key].get<Numbers>());
    if (size > 0 && to[key].size() != size) in_.refuse(fmt::format("\"{}\" must have {} numbers", key, size));
  }

  Json image(const Json& given) {
    const std::string uri = given.value("uri", "");
    if (!given.contains("bufferView") && !uri.starts_with("data:")) {
      const std::string name = file_name_of(uri);
      return {{"uri", name.empty() || name.starts_with("data:") ? "(unnamed)" : name}};
    }
    const std::string bytes = uri.starts_with("data:") ? in_.decoded(uri) : std::string(in_.view(given["bufferView"]));
    if (bytes.empty()) in_.refuse("it is empty");
    in_.spend(bytes.size() / 4);
    return {{"bufferView", add_view(bytes)}, {"mimeType", bytes.starts_with("\x89PNG") ? "image/png" : "image/jpeg"}};
  }

  Json sampler(const Json& given) {
    Json sampler = Json::object();
    for (const char* key : {"magFilter", "minFilter", "wrapS", "wrapT"}) {
      if (given.contains(key) && given[key].is_number_unsigned()) sampler[key] = given[key].get<std::uint16_t>();
    }
    return sampler;
  }

  Json texture(const Json& given) {
    Json texture = Json::object();
    if (given.contains("source")) texture["source"] = in_.index_in("images", given["source"]);
    // Some exporters write -1 for none.
    if (given.contains("sampler") && given["sampler"].is_number_unsigned()) {
      texture["sampler"] = in_.index_in("samplers", given["sampler"]);
    }
    return texture;
  }

  static const Json& extension(const Json& owner, const char* name) {
    static const Json none;
    return owner.contains("extensions") && owner["extensions"].contains(name) ? owner["extensions"][name] : none;
  }

  Json material(const Json& given) {
    const Json& older = extension(given, "KHR_materials_pbrSpecularGlossiness");
    Json surface = given.value("pbrMetallicRoughness", Json::object());
    if (older.contains("diffuseFactor")) surface["baseColorFactor"] = older["diffuseFactor"];
    if (older.contains("diffuseTexture")) surface["baseColorTexture"] = older["diffuseTexture"];
    Json base = Json::object();
    copy_numbers(surface, "baseColorFactor", 4, base);
    if (surface.contains("baseColorTexture")) {
      const Json& used = surface["baseColorTexture"];
      Json& written = base["baseColorTexture"];
      written = {{"index", in_.index_in("textures", used.at("index"))},
                 {"texCoord", std::clamp(used.value("texCoord", 0), 0, 1)}};
      if (const Json& moved = extension(used, "KHR_texture_transform"); moved.is_object()) {
        out_["extensionsUsed"] = Json::array({"KHR_texture_transform"});
        Json& transform = written["extensions"]["KHR_texture_transform"] = Json::object();
        copy_numbers(moved, "offset", 2, transform);
        copy_numbers(moved, "scale", 2, transform);
        copy_numbers(moved, "rotation", 0, transform);
      }
    }
    Json material{{"pbrMetallicRoughness", base},
                  {"alphaMode", given.value("alphaMode", "OPAQUE")},
                  {"doubleSided", given.value("doubleSided", false)}};
    copy_numbers(given, "alphaCutoff", 0, material);
    return material;
  }

  Json attributes(const Json& given, const Numbers& positions) {
    const std::size_t vertices = positions.size() / 3;
    Json written{{"POSITION", add_accessor(positions, 3)}};
    const auto copy = [&](const std::string& key, std::size_t least, std::size_t most, Stored stored = Stored::single) {
      if (!given.contains(key)) return false;
      const Numbers values = in_.numbers(given[key], least, most);
      if (in_.entry("accessors", given[key]).at("count") != vertices) {
        in_.refuse(fmt::format("{} does not have one entry for each of its {} vertices", key, vertices));
      }
      if (stored == Stored::short_whole) require_below(values, 1U << 16U, "a vertex uses a joint that is missing");
      written[key] = add_accessor(values, values.size() / vertices, stored);
      return true;
    };
    copy("NORMAL", 3, 3);
    copy("COLOR_0", 3, 4);
    if (copy("TEXCOORD_0", 2, 2)) copy("TEXCOORD_1", 2, 2);
    for (const std::string set : {"_0", "_1"}) {
      if (!given.contains("WEIGHTS" + set) || !copy("JOINTS" + set, 4, 4, Stored::short_whole)) break;
      copy("WEIGHTS" + set, 4, 4);
    }
    return written;
  }

  Json mesh(const Json& given) {
    Json parts = Json::array();
    for (const Json& part : in_.list(given, "primitives")) {
      const Json& position = part.at("attributes").at("POSITION");
      if (extension(part, "KHR_draco_mesh_compression").is_object() &&
          !in_.entry("accessors", position).contains("bufferView")) {
        in_.refuse("it uses Draco compression, which Traceur does not read; export it without compression");
      }
      const Numbers positions = in_.numbers(position, 3, 3);
      Numbers corners(positions.size() / 3);
      std::iota(corners.begin(), corners.end(), 0.0);
      if (part.contains("indices")) corners = in_.numbers(part["indices"], 1, 1);
      require_below(corners, positions.size() / 3, "a face uses a vertex that is missing");
      const int mode = part.value("mode", int{triangles});
      if (mode < points || mode > triangle_fan) in_.refuse("\"mode\" must be from 0 to 6");
      corners = unrolled(corners, mode);
      if (corners.empty()) continue;
      Json& written = parts.emplace_back();
      written["attributes"] = attributes(part["attributes"], positions);
      written["indices"] = add_accessor(corners, 1, Stored::whole);
      written["mode"] = mode < triangles ? lines : triangles;
      if (part.contains("material")) written["material"] = in_.index_in("materials", part["material"]);
    }
    return {{"primitives", parts}};
  }

  Json skin(const Json& given) {
    Json joints = Json::array();
    for (const Json& joint : in_.list(given, "joints")) joints.push_back(in_.index_in("nodes", joint));
    if (joints.empty()) in_.refuse("it has no joints");
    Numbers matrices(16 * joints.size());
    for (std::size_t i = 0; i < matrices.size(); ++i) matrices[i] = i % 16 % 5 == 0 ? 1 : 0;
    if (given.contains("inverseBindMatrices")) matrices = in_.numbers(given["inverseBindMatrices"], 16, 16);
    if (matrices.size() < 16 * joints.size()) in_.refuse("it has fewer bind matrices than joints");
    return {{"joints", joints}, {"inverseBindMatrices", add_accessor(matrices, 16)}};
  }

  Json node(const Json& given) {
    Json node{{"children", in_.list(given, "children")}};
    copy_numbers(given, "matrix", 16, node);
    for (const auto& [key, width] : placings) copy_numbers(given, key, width, node);
    if (!given.contains("mesh")) return node;
    const std::size_t mesh = in_.index_in("meshes", given["mesh"]);
    const Json& parts = out_["meshes"][mesh]["primitives"];
    if (parts.empty()) return node;
    in_.spend(parts.size());
    if (const Json& many = extension(given, "EXT_mesh_gpu_instancing"); many.contains("attributes")) {
      add_instances(many["attributes"], mesh, given["name"], node["children"]);
      return node;
    }
    node["mesh"] = mesh;
    if (given.contains("skin") && parts[0]["attributes"].contains("JOINTS_0")) {
      const std::size_t skin = in_.index_in("skins", given["skin"]);
      in_.spend(named_thing * parts.size() * out_["skins"][skin]["joints"].size());
      node["skin"] = skin;
    }
    return node;
  }

  void add_instances(const Json& given, std::size_t mesh, const std::string& name, Json& children) {
    const std::size_t first = instances_.size();
    for (const auto& [key, width] : placings) {
      std::string attribute = key;
      for (char& letter : attribute) letter = static_cast<char>(letter - 'a' + 'A');
      if (!given.contains(attribute)) continue;
      const Numbers values = in_.numbers(given[attribute], width, width);
      in_.spend(named_thing * values.size() / width);
      instances_.resize(std::max(instances_.size(), first + values.size() / width));
      for (std::size_t i = 0; i < values.size(); ++i) instances_[first + i / width][key].push_back(values[i]);
    }
    for (std::size_t i = first; i < instances_.size(); ++i) {
      instances_[i]["mesh"] = mesh;
      instances_[i]["name"] = fmt::format("{}.{:03}", name, i - first + 1);
      children.push_back(in_.list(in_.document(), "nodes").size() + i);
    }
  }

  // Those of the default scene, and any whose joints it needs. A file of clips may have no scene.
  void choose_roots() {
    const Json& nodes = out_["nodes"];
    std::vector<std::size_t> roots(nodes.size());
    std::iota(roots.begin(), roots.end(), 0);
    for (std::size_t node = 0; node < nodes.size(); ++node) {
      for (const std::size_t child : nodes[node]["children"]) {
        if (child < nodes.size()) roots[child] = node;
      }
    }
    for (std::size_t& root : roots) {
      while (roots[root] != root) root = roots[root];
    }
    Json chosen = Json::array();
    std::vector<bool> is_chosen(nodes.size());
    const auto choose = [&](std::size_t node) {
      if (!is_chosen[roots[node]]) chosen.push_back(roots[node]);
      is_chosen[roots[node]] = true;
    };
    if (!in_.list(in_.document(), "scenes").empty()) {
      const Json& scene = in_.entry("scenes", in_.document().value("scene", Json(0U)));
      for (const Json& node : in_.list(scene, "nodes")) choose(in_.index_in("nodes", node));
    }
    const bool has_scene = !chosen.empty();
    for (std::size_t node = 0; node < nodes.size() && !has_scene; ++node) choose(node);
    for (std::size_t node = 0; node < nodes.size(); ++node) {
      if (!is_chosen[roots[node]] || !nodes[node].contains("skin")) continue;
      for (const std::size_t joint : out_["skins"][nodes[node]["skin"].get<std::size_t>()]["joints"]) choose(joint);
    }
    for (const std::size_t root : roots) in_scene_.push_back(is_chosen[root]);
    out_["scenes"] = Json::array({{{"nodes", chosen}}});
    out_["scene"] = 0;
  }

  Json clip(const Json& given) {
    Json samplers = Json::array();
    Json channels = Json::array();
    for (const Json& channel : in_.list(given, "channels")) {
      const Json& target = channel.at("target");
      const auto* placing = std::ranges::find_if(placings, [&](auto each) { return target.at("path") == each.first; });
      if (placing == placings.end() || !target.contains("node")) continue;
      const std::size_t node = in_.index_in("nodes", target["node"]);
      if (!in_scene_[node]) continue;
      const auto [path, width] = *placing;
      const Json& sampler = given.at("samplers").at(channel.at("sampler").get<std::size_t>());
      const std::string interpolation = sampler.value("interpolation", "LINEAR");
      Numbers times = in_.numbers(sampler.at("input"), 1, 1);
      Numbers values = in_.numbers(sampler.at("output"), width, width);
      if (times.empty() || values.size() != times.size() * width * (interpolation == "CUBICSPLINE" ? 3 : 1)) {
        in_.refuse(fmt::format("a {} has {} times and {} values", path, times.size(), values.size() / width));
      }
      make_linear(interpolation, width, times, values);
      in_.spend(named_thing + values.size());
      channels.push_back({{"sampler", samplers.size()}, {"target", {{"node", node}, {"path", path}}}});
      samplers.push_back({{"input", add_accessor(times, 1)}, {"output", add_accessor(values, width)}});
    }
    return {{"samplers", samplers}, {"channels", channels}};
  }

  static constexpr std::array<std::pair<const char*, std::size_t>, 3> placings{
      {{"translation", 3}, {"rotation", 4}, {"scale", 3}}};
  /// Assimp keeps a kilobyte for the name of each node, bone and channel.
  static constexpr std::size_t named_thing = 256;

  GltfSource& in_;
  Json out_;
  std::string binary_;
  /// They follow the file's own nodes.
  std::vector<Json> instances_;
  std::vector<bool> in_scene_;
};

}  // namespace

std::string plain_glb(GltfSource& source) {
  try {
    return Rewriter(source).glb();
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    source.refuse(fmt::format("it is damaged: {:.200}", what.substr(what.find(' ') + 1)));
  }
}

}  // namespace traceur::io
