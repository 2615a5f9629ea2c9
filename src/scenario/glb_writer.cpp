#include "scenario/glb_writer.hpp"

#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <bit>
#include <map>
#include <nlohmann/json.hpp>

#include "import/srgb.hpp"

namespace traceur::io {
namespace {

using nlohmann::json;
using Vertex = SkinnedMesh::Vertex;
using Shorts = std::array<std::uint16_t, 4>;
using Floats = std::array<float, 4>;

static_assert(std::endian::native == std::endian::little);

// glTF's numbers for these are OpenGL's.
constexpr int unsigned_short = 5123;
constexpr int unsigned_int = 5125;
constexpr int single_float = 5126;
constexpr int vertex_buffer = 34962;
constexpr int index_buffer = 34963;

Floats numbers_of(Quat q) { return {q.x, q.y, q.z, q.w}; }
std::array<float, 3> numbers_of(Vec3 v) { return {v.x, v.y, v.z}; }

template <typename Range, typename Function>
auto each(const Range& range, Function function) {
  std::vector<std::decay_t<std::invoke_result_t<Function, decltype(*range.begin())>>> values;
  values.reserve(std::size(range));
  for (const auto& item : range) values.push_back(std::invoke(function, item));
  return values;
}

// glTF wants each joint named once, and joint 0 wherever there is no weight.
std::pair<Shorts, Floats> influences_of(const Vertex& vertex, std::span<const int> numbers) {
  std::pair<Shorts, Floats> result{};
  auto& [joints, weights] = result;
  std::ptrdiff_t count = 0;
  for (std::size_t i = 0; i < joints.size(); ++i) {
    if (vertex.weights[i] <= 0) continue;
    const auto joint = static_cast<std::uint16_t>(numbers[vertex.joints[i]]);
    const std::ptrdiff_t slot = std::find(joints.begin(), joints.begin() + count, joint) - joints.begin();
    count = std::max(count, slot + 1);
    joints[slot] = joint;
    weights[slot] += vertex.weights[i];
  }
  const float sum = weights[0] + weights[1] + weights[2] + weights[3];
  for (float& weight : weights) weight /= sum;
  return result;
}

// One white pixel for an image that cannot be decoded.
std::string as_png(const std::string& image) {
  constexpr std::array<stbi_uc, 4> white{255, 255, 255, 255};
  int width = 0;
  int height = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(image.data()), static_cast<int>(image.size()), &width,
                            &height, nullptr, 4),
      stbi_image_free);
  std::string png;
  const auto append = [](void* out, void* bytes, int size) {
    static_cast<std::string*>(out)->append(static_cast<const char*>(bytes), size);
  };
  stbi_write_png_to_func(append, &png, pixels ? width : 1, pixels ? height : 1, 4, pixels ? pixels.get() : white.data(),
                         0);
  return png;
}

class GlbWriter {
 public:
  explicit GlbWriter(std::span<const float> times) {
    root_["asset"] = {{"version", "2.0"}, {"generator", "Traceur"}};
    for (const std::span<const float> list : {times, times.first(1)}) {
      const std::size_t input = add_accessor(std::vector(list.begin(), list.end()), single_float, "SCALAR");
      root_["accessors"][input].update({{"min", {list.front()}}, {"max", {list.back()}}});
      inputs_.push_back(input);
    }
  }

  void add(const BakedCharacter& figure) {
    const std::size_t first = root_["nodes"].size();
    std::vector<glm::mat4> inverse_binds;
    json joints;
    for (const BakedCharacter::Joint& joint : figure.joints) {
      const Transform parent = joint.parent == no_joint ? Transform{} : figure.joints[joint.parent].bind;
      const Quat undo = glm::conjugate(parent.rotation);
      const std::size_t node =
          append("nodes", {{"name", joint.name},
                           {"translation", numbers_of(undo * (joint.bind.position - parent.position))},
                           {"rotation", numbers_of(glm::normalize(undo * joint.bind.rotation))}});
      if (joint.parent != no_joint) root_["nodes"][first + joint.parent]["children"].push_back(node);
      joints.push_back(node);
      glm::mat4& inverse = inverse_binds.emplace_back(glm::mat4_cast(glm::conjugate(joint.bind.rotation)));
      inverse[3] = glm::vec4(glm::conjugate(joint.bind.rotation) * -joint.bind.position, 1);
      add_keys(node, joint.keys);
    }
    if (std::ranges::any_of(figure.scales, [](float scale) { return scale != 1; })) {
      add_channel(first, "scale", each(figure.scales, [](float scale) { return Vec3(scale); }), "VEC3");
    }
    const std::size_t skin =
        append("skins", {{"name", figure.name},
                         {"joints", joints},
                         {"skeleton", first},
                         {"inverseBindMatrices", add_accessor(inverse_binds, single_float, "MAT4")}});
    scene_.push_back(first);
    scene_.push_back(append("nodes", {{"name", figure.name + "_mesh"}, {"mesh", mesh_for(figure)}, {"skin", skin}}));
  }

  std::string finish(const std::string& motion_name) && {
    animation_["name"] = motion_name;
    append("animations", animation_);
    root_["scene"] = append("scenes", {{"nodes", scene_}});
    append("buffers", {{"byteLength", binary_.size()}});
    std::string text = root_.dump(-1, ' ', false, json::error_handler_t::replace);
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const auto word = [](std::size_t number) {
      const auto bytes = std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(number));
      return std::string(bytes.begin(), bytes.end());
    };
    constexpr std::size_t headers = 28;
    return "glTF" + word(2) + word(headers + text.size() + binary_.size()) + word(text.size()) + "JSON" + text +
           word(binary_.size()) + "BIN" + '\0' + binary_;
  }

 private:
  std::size_t append(const char* list, json entry) {
    root_[list].push_back(std::move(entry));
    return root_[list].size() - 1;
  }

  std::size_t add_view(std::string_view bytes, int target = 0) {
    json view{{"buffer", 0}, {"byteOffset", binary_.size()}, {"byteLength", bytes.size()}};
    if (target != 0) view["target"] = target;
    binary_ += bytes;
    binary_.resize((binary_.size() + 3) / 4 * 4);
    return append("bufferViews", std::move(view));
  }

  template <typename T>
  std::size_t add_accessor(const std::vector<T>& values, int component, const char* type, int target = 0) {
    const std::size_t view =
        add_view({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)}, target);
    return append("accessors",
                  {{"bufferView", view}, {"componentType", component}, {"count", values.size()}, {"type", type}});
  }

  template <typename T>
  void add_channel(std::size_t node, const char* path, const std::vector<T>& values, const char* type) {
    animation_["channels"].push_back(
        {{"sampler", animation_["samplers"].size()}, {"target", {{"node", node}, {"path", path}}}});
    animation_["samplers"].push_back(
        {{"input", inputs_[values.size() == 1 ? 1 : 0]}, {"output", add_accessor(values, single_float, type)}});
  }

  // What never changes has one key.
  void add_keys(std::size_t node, std::span<const Transform> keys) {
    constexpr float still = 1e-5F;
    std::vector<Vec3> places = each(keys, &Transform::position);
    if (std::ranges::all_of(places, [&](Vec3 place) { return glm::distance(place, places[0]) < still; }))
      places.resize(1);
    add_channel(node, "translation", places, "VEC3");
    std::vector<Quat> turns = each(keys, &Transform::rotation);
    for (std::size_t i = 1; i < turns.size(); ++i) {
      if (glm::dot(turns[i], turns[i - 1]) < 0) turns[i] = -turns[i];
    }
    if (std::ranges::all_of(turns, [&](Quat turn) { return glm::length(turn - turns[0]) < still; })) turns.resize(1);
    add_channel(node, "rotation", each(turns, [](Quat turn) { return numbers_of(turn); }), "VEC4");
  }

  std::size_t texture_for(const std::string& image) {
    const auto [entry, is_new] = textures_.try_emplace(&image);
    if (!is_new) return entry->second;
    // glTF allows only these two.
    const bool is_jpeg = image.starts_with("\xFF\xD8\xFF");
    const std::size_t view = add_view(is_jpeg || image.starts_with("\x89PNG") ? image : as_png(image));
    const std::size_t source =
        append("images", {{"bufferView", view}, {"mimeType", is_jpeg ? "image/jpeg" : "image/png"}});
    return entry->second = append("textures", {{"source", source}});
  }

  std::size_t add_material(const SkinnedMesh& mesh, const SkinnedMesh::Part& part) {
    const Vec3 colour = linear_of(part.colour);
    json surface{
        {"baseColorFactor", {colour.r, colour.g, colour.b, 1}}, {"metallicFactor", 0}, {"roughnessFactor", 0.6}};
    if (part.image >= 0) surface["baseColorTexture"]["index"] = texture_for(mesh.images[part.image]);
    json material{{"name", part.material}, {"pbrMetallicRoughness", surface}, {"doubleSided", part.two_sided}};
    if (part.image >= 0 && part.cutoff > 0) material.update({{"alphaMode", "MASK"}, {"alphaCutoff", part.cutoff}});
    const json& known = root_["materials"];
    const auto same = std::find(known.begin(), known.end(), material);
    return same != known.end() ? static_cast<std::size_t>(same - known.begin()) : append("materials", material);
  }

  json add_vertices(const BakedCharacter& figure, const std::vector<Vertex>& vertices, bool textured) {
    const auto add = [&](auto value_of, const char* type, int component = single_float) {
      return add_accessor(each(vertices, value_of), component, type, vertex_buffer);
    };
    const auto place_of = [&](const Vertex& vertex) { return vertex.position * figure.mesh_scale; };
    json attributes;
    attributes["POSITION"] = add(place_of, "VEC3");
    Vec3 low = place_of(vertices.front());
    Vec3 high = low;
    for (const Vertex& vertex : vertices) {
      low = glm::min(low, place_of(vertex));
      high = glm::max(high, place_of(vertex));
    }
    root_["accessors"].back().update({{"min", numbers_of(low)}, {"max", numbers_of(high)}});
    attributes["NORMAL"] = add([](const Vertex& vertex) { return unit_or(vertex.normal, world_up); }, "VEC3");
    attributes["JOINTS_0"] = add([&](const Vertex& vertex) { return influences_of(vertex, figure.mesh_joints).first; },
                                 "VEC4", unsigned_short);
    attributes["WEIGHTS_0"] =
        add([&](const Vertex& vertex) { return influences_of(vertex, figure.mesh_joints).second; }, "VEC4");
    if (textured) attributes["TEXCOORD_0"] = add(&Vertex::uv, "VEC2");
    if (std::ranges::any_of(vertices, [](const Vertex& vertex) { return vertex.colour != 0xFFFFFF; })) {
      attributes["COLOR_0"] = add([](const Vertex& vertex) { return linear_of(vertex.colour); }, "VEC3");
    }
    return attributes;
  }

  std::size_t mesh_for(const BakedCharacter& figure) {
    const auto [entry, is_new] = meshes_.try_emplace({figure.mesh, figure.mesh_scale});
    if (!is_new) return entry->second;
    const SkinnedMesh& mesh = *figure.mesh;
    const std::vector<SkinnedMesh::Part> whole{{.material = "figure", .count = mesh.indices.size()}};
    json primitives;
    for (const SkinnedMesh::Part& part : mesh.parts.empty() ? whole : mesh.parts) {
      const std::span corners = std::span(mesh.indices).subspan(part.first, part.count);
      const auto [low, high] = std::ranges::minmax(corners);
      const std::vector vertices(mesh.vertices.begin() + low, mesh.vertices.begin() + high + 1);
      const auto indices = each(corners, [first = low](std::uint32_t corner) { return corner - first; });
      primitives.push_back({{"attributes", add_vertices(figure, vertices, part.image >= 0)},
                            {"indices", add_accessor(indices, unsigned_int, "SCALAR", index_buffer)},
                            {"material", add_material(mesh, part)}});
    }
    return entry->second = append("meshes", {{"name", figure.name}, {"primitives", primitives}});
  }

  json root_;
  json scene_;
  json animation_;
  std::string binary_;
  /// The accessors of all the times, and of the first alone.
  std::vector<std::size_t> inputs_;
  std::map<const std::string*, std::size_t> textures_;
  std::map<std::pair<const SkinnedMesh*, float>, std::size_t> meshes_;
};

}  // namespace

std::string glb_of(std::span<const BakedCharacter> figures, std::span<const float> times,
                   const std::string& motion_name) {
  GlbWriter writer(times);
  for (const BakedCharacter& figure : figures) writer.add(figure);
  return std::move(writer).finish(motion_name);
}

}  // namespace traceur::io
