// What a rig needs from glTF extensions that Assimp passes over.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "io/model_file.hpp"
#include "io/scene_nodes.hpp"

namespace traceur::io {
namespace {

using nlohmann::json;

// Null if anything on the way is missing, or of another type.
const json& at(const json& root, const std::string& path) {
  static const json nothing;
  const json::json_pointer pointer(path);
  return root.contains(pointer) ? root[pointer] : nothing;
}

float number_at(const json& root, const std::string& path, float otherwise) {
  const json& value = at(root, path);
  return value.is_number() && std::abs(value.get<double>()) < 1e9 ? value.get<float>() : otherwise;
}

}  // namespace

std::optional<BoneMap> vrm_map(const Model& model, const SceneNodes& nodes) {
  if (!model.gltf) return std::nullopt;
  std::map<std::string, int> named;
  const auto add = [&](const std::string& bone, const json& entry) {
    const json& index = at(entry, "/node");
    if (!index.is_number_unsigned()) return;
    const json& name = at(*model.gltf, fmt::format("/nodes/{}/name", index.get<std::uint32_t>()));
    if (name.is_string()) named[bone] = nodes.find(name.get<std::string>());
  };
  for (const json& entry : at(*model.gltf, "/extensions/VRM/humanoid/humanBones")) {
    if (const json& bone = at(entry, "/bone"); bone.is_string()) add(bone.get<std::string>(), entry);
  }
  if (const json& bones = at(*model.gltf, "/extensions/VRMC_vrm/humanoid/humanBones"); bones.is_object()) {
    for (const auto& [bone, entry] : bones.items()) add(bone, entry);
  }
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

glm::mat3 uv_transform_of(const Model& model, std::size_t material) {
  if (!model.gltf) return glm::mat3(1.0F);  // NOLINT(modernize-return-braced-init-list): it is explicit
  const json& given =
      at(*model.gltf,
         fmt::format("/materials/{}/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform", material));
  const float degrees = number_at(given, "/rotation", 0) / radians_per_degree;
  const Vec3 u(cos_degrees(degrees), -sin_degrees(degrees), 0);
  return {u * number_at(given, "/scale/0", 1), Vec3(-u.y, u.x, 0) * number_at(given, "/scale/1", 1),
          Vec3(number_at(given, "/offset/0", 0), number_at(given, "/offset/1", 0), 1)};
}

}  // namespace traceur::io
