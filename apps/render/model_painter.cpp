#include "render/model_painter.hpp"

#include <stb_image.h>

#include <algorithm>
#include <bit>
#include <memory>

#include "traceur/pose/mannequin.hpp"
#include "traceur/pose/shell.hpp"

namespace traceur::render {
namespace {

constexpr GLuint joints_binding = 1;
constexpr int image_unit = 2;
// Pixels along either side. A small file can claim to hold far more than memory does.
constexpr int max_image_size = 8192;

struct Vertex {
  Vec3 position;
  Vec3 normal;
  Vec3 colour;
  std::array<std::uint16_t, 4> joints;
  std::array<float, 4> weights;
  glm::vec2 uv;
};

constexpr std::string_view vertex_source = R"(
layout(location = 0) in vec3 rest_place;
layout(location = 1) in vec3 rest_normal;
layout(location = 2) in vec3 colour;
layout(location = 3) in vec4 joints;
layout(location = 4) in vec4 weights;
layout(location = 5) in vec2 rest_uv;
// For each joint a quaternion, then a translation and a scale.
layout(std140) uniform Joints { vec4 joint_data[512]; };
uniform mat4 to_clip;
out vec3 place;
out vec3 smooth_normal;
out vec3 paint;
out vec2 uv;

vec3 turned(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }

void main() {
  place = vec3(0.0);
  smooth_normal = vec3(0.0);
  for (int i = 0; i < 4; ++i) {
    vec4 turn = joint_data[2 * int(joints[i])];
    vec4 shift = joint_data[2 * int(joints[i]) + 1];
    place += weights[i] * (shift.xyz + shift.w * turned(turn, rest_place));
    smooth_normal += weights[i] * turned(turn, rest_normal);
  }
  paint = colour;
  uv = rest_uv;
  gl_Position = to_clip * vec4(place, 1.0);
})";

constexpr std::string_view fragment_source = R"(
in vec3 place;
in vec3 smooth_normal;
in vec3 paint;
in vec2 uv;
uniform vec3 part_colour;
uniform bool textured;
uniform sampler2D image;
uniform float cutoff;
uniform float fade;
uniform vec3 tint;
out vec4 pixel;
void main() {
  vec3 colour = paint * part_colour;
  if (textured) {
    vec4 texel = texture(image, uv);
    if (texel.a < cutoff) discard;
    colour *= texel.rgb;
  }
  vec3 albedo = 0.92 * linear(mix(colour * tint, vec3(0.74, 0.79, 0.86), fade));
  vec3 normal = normalize(gl_FrontFacing ? smooth_normal : -smooth_normal);
  vec3 to_eye = -normalize(place);
  float lit = sunlit(place, normal) * smoothstep(0.0, 0.25, dot(normal, sun));
  float grazing = 1.0 - clamp(dot(normal, to_eye), 0.0, 1.0);
  float gloss = pow(max(dot(normal, normalize(sun + to_eye)), 0.0), 40.0);
  // Darker toward its outline, so that a pale limb stands out from the body and from the sky.
  vec3 light = albedo * light_on(normal, lit) * (1.08 - 0.55 * grazing * grazing);
  light += sunlight * (0.20 * gloss * lit) + skylight * (0.07 * grazing * max(normal.y + 0.4, 0.0));
  pixel = vec4(develop(fogged(light, place)), 1.0);
})";

// Of radius 1, with a joint at the centre of each end. A visor shows which way it faces.
constexpr std::array capsule_rest{Vec3(0, 0, 0), Vec3(0, 1, 0)};

SkinnedMesh capsule_mesh() {
  SkinnedMesh mesh;
  add_shell({.bone = Bone{0},
             .colour = 0xF2661C,
             .sides = 40,
             .rings = 1,
             .first_dome = 1,
             .last_dome = 1,
             .sections = {{capsule_rest[0], 1, 1, 1}, {capsule_rest[1], 1, 1, 1}},
             .patches = {{0x14171E, 1, 1.25F, 0, 54}},
             .handovers = {{Bone{1}, 0, 1}}},
            mesh);
  return mesh;
}

Result<GlObject> texture_of(const std::string& file) {
  const auto* bytes = reinterpret_cast<const stbi_uc*>(file.data());
  const auto size = static_cast<int>(file.size());
  int width = 0;
  int height = 0;
  if (stbi_info_from_memory(bytes, size, &width, &height, nullptr) != 0 && std::max(width, height) > max_image_size) {
    return fail("a texture is more than " + std::to_string(max_image_size) + " pixels across");
  }
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(bytes, size, &width, &height, nullptr, 4), stbi_image_free);
  if (!pixels) return fail(std::string("a texture is damaged: ") + stbi_failure_reason());
  GlObject texture(GlKind::texture);
  glActiveTexture(GL_TEXTURE0 + image_unit);
  glBindTexture(GL_TEXTURE_2D, texture.name());
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.get());
  glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  // Smaller copies would run the patches of an atlas together.
  const int levels = static_cast<int>(std::bit_width(static_cast<unsigned>(std::min(width, height)) / 256));
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, levels);
  glActiveTexture(GL_TEXTURE0);
  return texture;
}

Result<> check(const SkinnedMesh& mesh, std::size_t joint_count) {
  if (mesh.vertices.empty()) return fail("a model needs vertices");
  if (std::ranges::any_of(mesh.indices, [&](std::uint32_t index) { return index >= mesh.vertices.size(); })) {
    return fail("a triangle of the model names a vertex that it does not have");
  }
  for (const SkinnedMesh::Vertex& vertex : mesh.vertices) {
    if (std::ranges::max(vertex.joints) >= joint_count)
      return fail("a vertex of the model names a joint that it does not have");
  }
  for (const SkinnedMesh::Part& part : mesh.parts) {
    if (part.first + part.count > mesh.indices.size() || part.image >= std::ssize(mesh.images)) {
      return fail("a part of the model names triangles or an image that it does not have");
    }
  }
  return {};
}

Box bounds_of(const PosedModel& figure, std::span<const std::uint16_t> moving, float reach) {
  Box box{Point(unlimited), Point(-unlimited)};
  for (const std::uint16_t joint : moving) {
    const Point place(figure.joints[joint].position);
    box = joined(box, {place, place});
  }
  const Point margin(reach * figure.scale);
  return {figure.origin + box.low - margin, figure.origin + box.high + margin};
}

}  // namespace

PosedModel figure_of(const Appearance& character) {
  if (!character.pose) return capsule_figure(character.capsule, character.yaw);
  const Pose& pose = *character.pose;
  return {pose.origin, {pose.joints.begin(), pose.joints.end()}, pose.scale};
}

PosedModel capsule_figure(const WorldCapsule& capsule, float yaw) {
  const Vec3 span(capsule.b - capsule.a);
  const Quat rotation = Quat(world_up, unit_or(span, world_up)) * glm::angleAxis(yaw * radians_per_degree, world_up);
  return {capsule.a, {{Vec3(0.0F), rotation}, {span, rotation}}, capsule.radius, ModelId::capsule};
}

Result<> ModelPainter::build(const Lighting& lighting) {
  if (auto built = lighting.build_surface(programs_, vertex_source, fragment_source); !built) return built;
  programs_.lit.use();
  programs_.lit.set("image", image_unit);
  programs_.lit.bind_block("Joints", joints_binding);
  programs_.depth.bind_block("Joints", joints_binding);
  return add_model(mannequin_mesh(), mannequin_skeleton().rest)
      .and_then([this](ModelId) { return add_model(capsule_mesh(), capsule_rest); })
      .map([](ModelId) {});
}

Result<ModelId> ModelPainter::add_model(const SkinnedMesh& mesh, std::span<const Vec3> rest) {
  if (const Result<> checked = check(mesh, rest.size()); !checked) return tl::unexpected(checked.error());
  std::vector<Vertex> vertices;
  std::vector<std::uint16_t> moving;
  float reach = 0;
  for (const SkinnedMesh::Vertex& vertex : mesh.vertices) {
    vertices.push_back({vertex.position, vertex.normal, channels_of(vertex.colour), {}, vertex.weights, vertex.uv});
    for (std::size_t i = 0; i < vertex.joints.size(); ++i) {
      if (vertex.weights[i] <= 0) continue;
      reach = std::max(reach, glm::distance(vertex.position, rest[vertex.joints[i]]));
      const auto slot = std::ranges::find(moving, vertex.joints[i]);
      vertices.back().joints[i] = static_cast<std::uint16_t>(slot - moving.begin());
      if (slot == moving.end()) moving.push_back(vertex.joints[i]);
    }
    if (moving.size() > Renderer::max_joints) {
      return fail("more than " + std::to_string(Renderer::max_joints) + " joints move the vertices of the model");
    }
  }
  std::vector<GlObject> images;
  for (const std::string& file : mesh.images) {
    Result<GlObject> texture = texture_of(file);
    if (!texture) return tl::unexpected(texture.error());
    images.push_back(std::move(*texture));
  }
  VertexArray array(sizeof(Vertex), {{3, GL_FLOAT, offsetof(Vertex, position)},
                                     {3, GL_FLOAT, offsetof(Vertex, normal)},
                                     {3, GL_FLOAT, offsetof(Vertex, colour)},
                                     {4, GL_UNSIGNED_SHORT, offsetof(Vertex, joints)},
                                     {4, GL_FLOAT, offsetof(Vertex, weights)},
                                     {2, GL_FLOAT, offsetof(Vertex, uv)}});
  array.upload(std::as_bytes(std::span(vertices)), GL_STATIC_DRAW);
  array.upload_indices(mesh.indices);
  models_.push_back(
      {std::move(array), mesh.parts, std::move(images), {rest.begin(), rest.end()}, std::move(moving), reach});
  if (mesh.parts.empty()) models_.back().parts.push_back({.count = mesh.indices.size()});
  return static_cast<ModelId>(models_.size() - 1);
}

void ModelPainter::draw(std::span<const PosedModel> figures, const Pass& pass) {
  const Program& program = programs_.use(pass);
  glBindBufferBase(GL_UNIFORM_BUFFER, joints_binding, joints_.name());
  glActiveTexture(GL_TEXTURE0 + image_unit);
  std::array<glm::vec4, 2 * Renderer::max_joints> data{};
  for (const PosedModel& figure : figures) {
    if (static_cast<std::size_t>(figure.model) >= models_.size()) continue;
    const Model& model = models_[static_cast<std::size_t>(figure.model)];
    if (figure.joints.size() < model.rest.size() || !pass.may_see(bounds_of(figure, model.moving, model.reach)))
      continue;
    const Vec3 origin(figure.origin - pass.eye);
    for (std::size_t j = 0; j < model.moving.size(); ++j) {
      const auto& [position, rotation] = figure.joints[model.moving[j]];
      data[2 * j] = {rotation.x, rotation.y, rotation.z, rotation.w};
      data[2 * j + 1] = {origin + position - rotation * model.rest[model.moving[j]] * figure.scale, figure.scale};
    }
    glBufferData(GL_UNIFORM_BUFFER, sizeof data, data.data(), GL_STREAM_DRAW);
    program.set("fade", figure.fade);
    program.set("tint", figure.tint);
    draw_parts(model, program, pass);
  }
  glDisable(GL_CULL_FACE);
  glActiveTexture(GL_TEXTURE0);
}

void ModelPainter::draw_parts(const Model& model, const Program& program, const Pass& pass) {
  model.vertices.bind();
  for (const SkinnedMesh::Part& part : model.parts) {
    (part.two_sided ? glDisable : glEnable)(GL_CULL_FACE);
    if (!pass.depth_only) {
      program.set("part_colour", channels_of(part.colour));
      program.set("textured", int{part.image >= 0});
      program.set("cutoff", part.cutoff);
      if (part.image >= 0) glBindTexture(GL_TEXTURE_2D, model.images[part.image].name());
    }
    // NOLINTNEXTLINE(playback-no-int-to-ptr): OpenGL takes an offset as a pointer
    const auto* offset = reinterpret_cast<const void*>(part.first * sizeof(std::uint32_t));
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(part.count), GL_UNSIGNED_INT, offset);
  }
}

}  // namespace traceur::render
