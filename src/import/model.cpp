// Picks a file's reader, and makes good the promises of a Model whatever the format.
#include "import/model.hpp"

#include <fmt/format.h>
#include <stb_image.h>

#include <algorithm>
#include <charconv>
#include <limits>

#include "import/readers.hpp"
#include "traceur/io/level.hpp"

namespace traceur::io {
namespace {

namespace fs = std::filesystem;

// Far past any real length in any unit, and small enough for its square to fit a float.
constexpr double largest_number = 1e15;
constexpr double max_clip_seconds = 3600;

template <typename Vector>
bool is_sound(const Vector& v) {
  for (int i = 0; i < Vector::length(); ++i) {
    if (!(std::abs(v[i]) <= largest_number)) return false;
  }
  return true;
}
bool is_sound(const glm::dmat4& m) { return is_sound(m[0]) && is_sound(m[1]) && is_sound(m[2]) && is_sound(m[3]); }

void check_mesh(const Model& model, ModelMesh& mesh) {
  const auto refuse_mesh = [&](std::string_view cause) {
    refuse(model.file, 0, fmt::format("in mesh {}, {}", excerpt(mesh.name), cause));
  };
  // Exporters leave such values on faces without area, where they do no harm.
  const auto zero_unsound = [](auto& values) {
    for (auto& value : values) value = is_sound(value) ? value : std::decay_t<decltype(value)>(0.0F);
  };
  for (Primitive& primitive : mesh.primitives) {
    for (std::size_t i = 0; i < primitive.positions.size(); ++i) {
      if (!is_sound(primitive.positions[i])) refuse_mesh(fmt::format("vertex {} is not at a finite place", i));
    }
    for (const Influence& influence : primitive.influences) {
      if (!(std::abs(influence.weight) <= largest_number)) refuse_mesh("a skin weight is NaN or infinite");
    }
    zero_unsound(primitive.normals);
    zero_unsound(primitive.colours);
    zero_unsound(primitive.uvs);
  }
}

void check_nodes(const Model& model) {
  for (const Node& node : model.nodes) {
    if (is_sound(node.rest) && is_sound(node.mesh_offset)) continue;
    refuse(model.file, 0, fmt::format("the transform of node {} is NaN or infinite", excerpt(node.name)));
  }
  for (const std::vector<SkinJoint>& skin : model.skins) {
    for (const SkinJoint& joint : skin) {
      if (is_sound(joint.inverse_bind)) continue;
      refuse(model.file, 0, "the bind pose of " + excerpt(model.nodes[joint.node].name) + " is NaN or infinite");
    }
  }
}

// The fault of key `i`, or nothing. It normalises a rotation.
template <typename T>
std::string_view check_key(std::vector<Key<T>>& keys, std::size_t i) {
  if (!std::isfinite(keys[i].time)) return "has a time that is NaN or infinite";
  if (i > 0 && keys[i].time < keys[i - 1].time) return "is earlier than the key before it";
  if (std::abs(keys[i].time) > max_clip_seconds) return "is past the limit of one hour";
  if (!is_sound(keys[i].value)) return "is NaN or infinite";
  if constexpr (std::is_same_v<T, Quat>) {
    if (!(glm::length(keys[i].value) > 0)) return "has length 0";
    keys[i].value = glm::normalize(keys[i].value);
  }
  return {};
}

// Checks its keys, and times them from the first. A list of one key is a part that never moves.
void finish_take(const Model& model, Take& take) {
  const auto for_each_list = [&](const auto& visit) {
    for (Track& track : take.tracks) {
      visit(track, "position", track.positions);
      visit(track, "rotation", track.rotations);
      visit(track, "scale", track.scales);
    }
  };
  double first = std::numeric_limits<double>::infinity();
  double last = -first;
  for_each_list([&](const Track& track, std::string_view kind, auto& keys) {
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const std::string_view fault = check_key(keys, i);
      if (fault.empty()) continue;
      refuse(model.file, 0,
             fmt::format("in clip {}, {} key {} of {} {}", excerpt(take.name), kind, i,
                         excerpt(model.nodes[track.node].name), fault));
    }
    if (keys.size() < 2) return;
    first = std::min(first, keys.front().time);
    last = std::max(last, keys.back().time);
  });
  take.start = first <= last ? first : 0;
  take.length = std::max(last - first, 0.0);
  for_each_list([&](const Track&, std::string_view, auto& keys) {
    for (auto& key : keys) key.time = keys.size() < 2 ? 0 : key.time - first;
  });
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

// Why it cannot be used, or nothing.
std::string_view fault_of(const Model& model, const Texture& texture) {
  constexpr std::string_view unreadable = "is left out, since it is not a PNG, JPEG, TGA or BMP image";
  if (!texture.bytes.empty()) {
    const auto* bytes = reinterpret_cast<const stbi_uc*>(texture.bytes.data());
    const auto size = static_cast<int>(texture.bytes.size());
    return stbi_info_from_memory(bytes, size, nullptr, nullptr, nullptr) != 0 ? "" : unreadable;
  }
  const fs::path file = find_texture(model.file, texture.name);
  if (file.empty()) return "is missing; put it beside the model";
  return stbi_info(file.string().c_str(), nullptr, nullptr, nullptr) != 0 ? "" : unreadable;
}

void warn_of_textures(Model& model) {
  std::vector<bool> checked(model.textures.size());
  for (const ModelMaterial& material : model.materials) {
    if (material.texture < 0 || checked[material.texture]) continue;
    checked[material.texture] = true;
    const Texture& texture = model.textures[material.texture];
    if (const std::string_view fault = fault_of(model, texture); !fault.empty()) {
      model.warnings.push_back(fmt::format("the texture \"{:.200}\" {}", texture.name, fault));
    }
  }
}

void read_by_extension(Model& model) {
  const fs::path& file = model.file;
  const std::string extension = lower_case(file.extension().string());
  const bool is_glb = extension == ".glb" || extension == ".vrm";
  if (!is_glb && extension != ".gltf" && extension != ".obj" && extension != ".fbx" && extension != ".bvh") {
    refuse(file, 0, "not a format that can be read: the name must end in .obj, .gltf, .glb, .vrm, .fbx or .bvh");
  }
  std::string bytes = read_bytes(file, LevelFile::max_size);
  if (is_glb && !bytes.starts_with("glTF")) refuse(file, 0, "not a GLB file: it does not start with \"glTF\"");
  const bool is_gltf = is_glb || extension == ".gltf";
  const bool is_binary = is_gltf ? bytes.starts_with("glTF") : extension == ".fbx" && bytes.starts_with("Kaydara FBX");
  if (!is_binary) bytes = decode_text(file, std::move(bytes));
  (is_gltf ? read_gltf : extension == ".fbx" ? read_fbx : extension == ".obj" ? read_obj : read_bvh)(model, bytes);
}

}  // namespace

void check_material_count(const fs::path& file, std::size_t materials) {
  constexpr std::size_t limit = std::numeric_limits<SurfaceTag>::max();
  if (materials > limit) refuse(file, 0, fmt::format("it has {} materials, and the limit is {}", materials, limit));
}

std::optional<double> parse_number(std::string_view word) {
  std::string digits(word.substr(word.starts_with('+') ? 1 : 0));
  std::ranges::replace(digits, ',', '.');
  double value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  const bool is_whole_word = error == std::errc() && end == digits.data() + digits.size();
  return is_whole_word && std::abs(value) <= std::numeric_limits<float>::max() ? std::optional(value) : std::nullopt;
}

Model read_model(const fs::path& file) {
  Model model;
  model.file = file;
  model.nodes.push_back({.name = "(root)"});
  read_by_extension(model);
  check_nodes(model);
  for (ModelMesh& mesh : model.meshes) check_mesh(model, mesh);
  for (Take& take : model.takes) finish_take(model, take);
  warn_of_textures(model);
  return model;
}

std::string texture_bytes(const Model& model, const Texture& texture) {
  if (!fault_of(model, texture).empty()) return {};
  if (!texture.bytes.empty()) return texture.bytes;
  const fs::path beside = find_texture(model.file, texture.name);
  return guarded(beside, [&] { return read_bytes(beside, LevelFile::max_size); }).value_or("");
}

}  // namespace traceur::io
