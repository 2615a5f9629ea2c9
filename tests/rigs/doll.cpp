#include "rigs/doll.hpp"

#include <algorithm>
#include <fstream>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <iomanip>
#include <sstream>
#include <tuple>

namespace traceur::test {
namespace {

// One red pixel.
constexpr std::string_view red_png =
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC";

std::string text_of(float number) { return (std::ostringstream() << std::setprecision(9) << number).str(); }

template <typename Range, typename Function>
std::string list_of(const Range& range, Function text) {
  std::string list;
  for (const auto& item : range) list += (list.empty() ? "" : ",") + text(item);
  return "[" + list + "]";
}

std::string numbers(const float* first, std::size_t count) { return list_of(std::span(first, count), text_of); }

struct Buffer {
  std::string bytes;
  std::vector<std::string> views;
  std::vector<std::string> accessors;

  template <typename T>
  std::string add(const std::vector<T>& values, int component, const std::string& type) {
    const std::string index = std::to_string(views.size());
    views.push_back(R"({"buffer":0,"byteOffset":)" + std::to_string(bytes.size()) + R"(,"byteLength":)" +
                    std::to_string(values.size() * sizeof(T)) + "}");
    accessors.push_back(R"({"bufferView":)" + index + R"(,"componentType":)" + std::to_string(component) +
                        R"(,"count":)" + std::to_string(values.size()) + R"(,"type":")" + type + "\"}");
    bytes.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
    return index;
  }
};

// Two triangles that span a box.
std::array<Vec3, 6> skin_of(const Doll::Joint& joint) {
  Vec3 low = joint.place - 0.02F;
  Vec3 high = joint.place + 0.02F;
  if (joint.role == "head")
    std::tie(low, high) = std::pair(joint.place - Vec3(0.08F, 0.02F, 0.09F), Vec3(0.08F, 1.8F, 0.11F));
  if (joint.role.starts_with("foot")) std::tie(low.y, low.z, high.z) = std::tuple(0, -0.07F, 0.1F);
  if (joint.role.starts_with("toes")) std::tie(low.y, high.z) = std::pair(0, 0.2F);
  const Vec3 corner(high.x, low.y, high.z);
  return {low, corner, high, low, high, Vec3(low.x, high.y, low.z)};
}

std::string vrm_text(const Doll& doll) {
  const PerBone<std::string> names{
      {"hips",         "spine",    "chest",         "neck",          "head",          "leftShoulder", "leftUpperArm",
       "leftLowerArm", "leftHand", "rightShoulder", "rightUpperArm", "rightLowerArm", "rightHand",    "leftUpperLeg",
       "leftLowerLeg", "leftFoot", "leftToes",      "rightUpperLeg", "rightLowerLeg", "rightFoot",    "rightToes"}};
  std::string bones;
  for (std::size_t i = 0; i < bone_count; ++i) {
    const auto joint = std::ranges::find(doll.joints, name_of(static_cast<Bone>(i)), &Doll::Joint::role);
    const std::string node = "\"node\":" + std::to_string(joint - doll.joints.begin()) + "}";
    bones += (i == 0 ? "" : ",") +
             (doll.vrm_version == 0 ? R"({"bone":")" + names[i] + "\"," : '"' + names[i] + "\":{") + node;
  }
  return doll.vrm_version == 0 ? R"("extensions":{"VRM":{"humanoid":{"humanBones":[)" + bones + "]}}},"
                               : R"("extensions":{"VRMC_vrm":{"humanoid":{"humanBones":{)" + bones + "}}}},";
}

}  // namespace

Doll::Doll(float arms, float legs) {
  const float hips = 0.08F + legs;
  const auto above_hips = [&](float share) { return glm::mix(hips, 1.45F, share); };
  joints = {{"root", "", Vec3(0.0F), false},
            {"pelvis", "root", {0, above_hips(0.08F), 0}},
            {"spine", "pelvis", {0, above_hips(0.3F), 0}},
            {"chest", "spine", {0, above_hips(0.7F), 0}},
            {"neck", "chest", {0, 1.5F, 0}},
            {"head", "neck", {0, 1.6F, 0}}};
  for (const std::string side : {"_l", "_r"}) {
    const float x = side == "_l" ? 1 : -1;
    const Vec3 shoulder(0.19F * x, 1.45F, 0);
    const Vec3 along(x * sin_degrees(arms), -cos_degrees(arms), 0);
    joints.insert(joints.end(), {{"clavicle" + side, "chest", {0.03F * x, 1.45F, 0}},
                                 {"upper_arm" + side, "clavicle" + side, shoulder},
                                 {"forearm" + side, "upper_arm" + side, shoulder + 0.3F * along},
                                 {"hand" + side, "forearm" + side, shoulder + 0.56F * along},
                                 {"thigh" + side, "pelvis", {0.09F * x, hips, 0}},
                                 {"shin" + side, "thigh" + side, {0.09F * x, 0.08F + legs / 2, 0}},
                                 {"foot" + side, "shin" + side, {0.09F * x, 0.08F, 0}},
                                 {"toes" + side, "foot" + side, {0.09F * x, 0.02F, 0.13F}}});
  }
}

Doll& Doll::with_extras() {
  const auto chest = std::ranges::find(joints, "chest", &Joint::role);
  chest->parent = "belly";
  joints.insert(chest, {"belly", "spine", glm::mix(place_of("spine"), chest->place, 0.6F)});
  for (const std::string side : {"_l", "_r"}) {
    const Vec3 hand = place_of("hand" + side);
    const Vec3 along = glm::normalize(hand - place_of("forearm" + side));
    const auto chain = [&](const std::string& name, std::string parent, Vec3 start, Vec3 step, bool has_skin = true) {
      for (int i = 0; i < 3; ++i) {
        joints.push_back(
            {(name + std::to_string(i)).append(side), parent, start + step * static_cast<float>(i), has_skin});
        parent = joints.back().role;
      }
    };
    joints.push_back({"forearm_twist" + side, "forearm" + side, hand - 0.13F * along});
    chain("hand_index", "hand" + side, hand + 0.09F * along + Vec3(0, 0, 0.02F), 0.03F * along);
    chain("hand_pinky", "hand" + side, hand + 0.09F * along - Vec3(0, 0, 0.02F), 0.03F * along);
    chain("hand_thumb", "hand" + side, hand + 0.03F * along + Vec3(0, 0, 0.03F), Vec3(0, 0, 0.03F));
    chain("hair", "head", {0.4F * place_of("upper_arm" + side).x, 1.7F, -0.1F}, {0, -0.4F, 0});
    chain("foot_ik", "root", place_of("foot" + side), {0, 0.3F, 0.3F}, false);
  }
  return *this;
}

Doll& Doll::without(const std::string& role) {
  const std::string parent = std::ranges::find(joints, role, &Joint::role)->parent;
  std::erase_if(joints, [&](const Joint& joint) { return joint.role == role; });
  for (Joint& joint : joints) {
    if (joint.parent == role) joint.parent = parent;
  }
  return *this;
}

Vec3 Doll::place_of(const std::string& role) const { return std::ranges::find(joints, role, &Joint::role)->place; }

std::filesystem::path Doll::write(const std::filesystem::path& file) const {
  const glm::mat4 whole = glm::scale(glm::mat4_cast(turn), Vec3(unit));
  const glm::mat4 armature = glm::scale(glm::mat4(1.0F), Vec3(armature_scale));
  std::vector<glm::mat4> inverse_binds;
  std::vector<Vec3> places;
  std::vector<std::array<std::uint16_t, 4>> owners;
  std::vector<std::string> nodes;
  std::vector<std::string> indices;
  const std::size_t count = joints.size();
  for (std::size_t i = 0; i < count; ++i) {
    const Joint& joint = joints[i];
    // Each joint has axes of its own.
    glm::mat4 bind =
        glm::mat4_cast(rotation_about(glm::normalize(Vec3(1, 2, 3)), 37.0F * static_cast<float>(i))) * armature;
    bind[3] = whole * glm::vec4(joint.place, 1);
    inverse_binds.push_back(glm::inverse(bind));
    const auto parent = std::ranges::find(joints, joint.parent, &Joint::role) - joints.begin();
    const glm::mat4 local = (i == 0 ? glm::inverse(armature) : inverse_binds[parent]) * bind *
                            glm::mat4_cast(rotation_about({1, 0, 0}, i == 0 ? 0 : slouch));
    std::string children = holds_prop && joint.role == "hand_r" ? std::to_string(count + 2) : "";
    for (std::size_t child = 0; child < count; ++child) {
      if (joints[child].parent == joint.role) children += (children.empty() ? "" : ",") + std::to_string(child);
    }
    const std::string name = name_for(joint.role);
    nodes.push_back("{" + (name.empty() ? "" : R"("name":")" + name + "\",") +
                    (children.empty() ? "" : "\"children\":[" + children + "],") +
                    "\"matrix\":" + numbers(glm::value_ptr(local), 16) + "}");
    indices.push_back(std::to_string(i));
    if (!joint.has_skin) continue;
    for (const Vec3 corner : skin_of(joint)) places.emplace_back(whole * glm::vec4(corner, 1));
    owners.resize(places.size(), {static_cast<std::uint16_t>(i)});
  }
  nodes.push_back(R"({"name":"Armature","children":[0,)" + std::to_string(count + 1) +
                  "],\"matrix\":" + numbers(glm::value_ptr(armature), 16) + "}");
  nodes.emplace_back(R"({"name":"Body","mesh":0,"skin":0})");
  if (holds_prop) nodes.emplace_back(R"({"name":"Long Sword","mesh":1})");

  Buffer buffer;
  buffer.add(places, 5126, "VEC3");
  buffer.add(owners, 5123, "VEC4");
  buffer.add(std::vector(places.size(), glm::vec4(1, 0, 0, 0)), 5126, "VEC4");
  buffer.add(std::vector(places.size(), glm::vec2(0.25F, 0.125F)), 5126, "VEC2");
  buffer.add(inverse_binds, 5126, "MAT4");
  buffer.add(std::vector<Vec3>{{0, 0, 0}, {0, 0.01F, 0}, {0, 0, 0.1F}}, 5126, "VEC3");
  const std::string bin = file.stem().string() + ".bin";
  std::ofstream(file.parent_path() / bin, std::ios::binary) << buffer.bytes;
  std::ofstream(file)
      << R"({"asset":{"version":"2.0"},)" << (vrm_version < 0 ? "" : vrm_text(*this))
      << R"("scene":0,"scenes":[{"nodes":[)" << count << "]}],\"nodes\":" << list_of(nodes, std::identity())
      << R"(,"skins":[{"inverseBindMatrices":4,"joints":)" << list_of(indices, std::identity())
      << R"(}],"meshes":[{"primitives":[{"material":0,"attributes":)"
      << R"({"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2,"TEXCOORD_0":3}}]},)"
      << R"({"primitives":[{"attributes":{"POSITION":5}}]}],"materials":[{"name":"cloth",)"
      << R"("pbrMetallicRoughness":{"baseColorFactor":[1,0.2158605,0,1],"baseColorTexture":{"index":0}}}],)"
      << R"("textures":[{"source":0}],"images":[{"uri":"data:image/png;base64,)" << red_png
      << R"("}],"buffers":[{"uri":")" << bin << R"(","byteLength":)" << buffer.bytes.size()
      << "}],\"bufferViews\":" << list_of(buffer.views, std::identity())
      << ",\"accessors\":" << list_of(buffer.accessors, std::identity()) << "}";
  return file;
}

}  // namespace traceur::test
