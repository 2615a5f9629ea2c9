#include "render/figure_painter.hpp"

#include <algorithm>

#include "pose/shell.hpp"
#include "traceur/pose/mannequin.hpp"

namespace traceur::render {
namespace {

constexpr GLuint joints_binding = 1;

struct Vertex {
  Vec3 position;
  Vec3 normal;
  Vec3 colour;
  std::array<std::uint16_t, 4> joints;
  std::array<float, 4> weights;
};

constexpr std::string_view vertex_source = R"(
layout(location = 0) in vec3 rest_place;
layout(location = 1) in vec3 rest_normal;
layout(location = 2) in vec3 colour;
layout(location = 3) in vec4 joints;
layout(location = 4) in vec4 weights;
// For each joint a quaternion, then a translation and a scale.
layout(std140) uniform Joints { vec4 joint_data[512]; };
uniform mat4 to_clip;
uniform float fade;
out vec3 place;
out vec3 smooth_normal;
out vec3 albedo;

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
  albedo = 0.92 * linear(mix(colour, vec3(0.74, 0.79, 0.86), fade));
  gl_Position = to_clip * vec4(place, 1.0);
})";

constexpr std::string_view fragment_source = R"(
in vec3 place;
in vec3 smooth_normal;
in vec3 albedo;
out vec4 pixel;
void main() {
  vec3 normal = normalize(smooth_normal);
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

Box bounds_of(const Figure& figure, float reach) {
  Box box{Point(figure.joints[0].position), Point(figure.joints[0].position)};
  for (const Transform& joint : figure.joints) {
    box = {glm::min(box.low, Point(joint.position)), glm::max(box.high, Point(joint.position))};
  }
  const Point margin(reach * figure.scale);
  return {figure.origin + box.low - margin, figure.origin + box.high + margin};
}

}  // namespace

Figure figure_of(const Appearance& character) {
  if (!character.pose) return capsule_figure(character.capsule, character.yaw);
  const Pose& pose = *character.pose;
  return {pose.origin, {pose.joints.begin(), pose.joints.end()}, pose.scale};
}

Figure capsule_figure(const WorldCapsule& capsule, float yaw) {
  const Vec3 span(capsule.b - capsule.a);
  const Quat rotation = Quat(world_up, unit_or(span, world_up)) * glm::angleAxis(yaw * radians_per_degree, world_up);
  return {capsule.a, {{Vec3(0.0F), rotation}, {span, rotation}}, capsule.radius, ModelId::capsule};
}

Result<> FigurePainter::build(const Lighting& lighting) {
  if (auto built = lighting.build_surface(programs_, vertex_source, fragment_source); !built) return built;
  programs_.lit.bind_block("Joints", joints_binding);
  programs_.depth.bind_block("Joints", joints_binding);
  return add_model(mannequin_mesh(), mannequin_skeleton().rest)
      .and_then([this](ModelId) { return add_model(capsule_mesh(), capsule_rest); })
      .map([](ModelId) {});
}

Result<ModelId> FigurePainter::add_model(const SkinnedMesh& mesh, std::span<const Vec3> rest) {
  if (rest.empty() || rest.size() > Renderer::max_joints) {
    return fail("a model needs 1 to " + std::to_string(Renderer::max_joints) + " joints, and this one has " +
                std::to_string(rest.size()));
  }
  if (std::ranges::any_of(mesh.indices, [&](std::uint32_t index) { return index >= mesh.vertices.size(); })) {
    return fail("a triangle of the model names a vertex that it does not have");
  }
  std::vector<Vertex> vertices;
  float reach = 0;
  for (const SkinnedMesh::Vertex& vertex : mesh.vertices) {
    for (std::size_t i = 0; i < vertex.joints.size(); ++i) {
      if (vertex.joints[i] >= rest.size()) return fail("a vertex of the model names a joint that it does not have");
      if (vertex.weights[i] > 0) reach = std::max(reach, glm::distance(vertex.position, rest[vertex.joints[i]]));
    }
    vertices.push_back({vertex.position, vertex.normal, channels_of(vertex.colour), vertex.joints, vertex.weights});
  }
  VertexArray array(sizeof(Vertex), {{3, GL_FLOAT, offsetof(Vertex, position)},
                                     {3, GL_FLOAT, offsetof(Vertex, normal)},
                                     {3, GL_FLOAT, offsetof(Vertex, colour)},
                                     {4, GL_UNSIGNED_SHORT, offsetof(Vertex, joints)},
                                     {4, GL_FLOAT, offsetof(Vertex, weights)}});
  array.upload(std::as_bytes(std::span(vertices)), GL_STATIC_DRAW);
  array.upload_indices(mesh.indices);
  models_.push_back({std::move(array), static_cast<GLsizei>(mesh.indices.size()), {rest.begin(), rest.end()}, reach});
  return static_cast<ModelId>(models_.size() - 1);
}

void FigurePainter::draw(std::span<const Figure> figures, const Pass& pass) {
  const Program& program = programs_.use(pass);
  glBindBufferBase(GL_UNIFORM_BUFFER, joints_binding, joints_.name());
  glEnable(GL_CULL_FACE);
  std::array<glm::vec4, 2 * Renderer::max_joints> data{};
  for (const Figure& figure : figures) {
    if (static_cast<std::size_t>(figure.model) >= models_.size()) continue;
    const Model& model = models_[static_cast<std::size_t>(figure.model)];
    if (figure.joints.size() < model.rest.size() || !pass.may_see(bounds_of(figure, model.reach))) continue;
    const Vec3 origin(figure.origin - pass.eye);
    for (std::size_t j = 0; j < model.rest.size(); ++j) {
      const auto& [position, rotation] = figure.joints[j];
      data[2 * j] = {rotation.x, rotation.y, rotation.z, rotation.w};
      data[2 * j + 1] = {origin + position - rotation * model.rest[j] * figure.scale, figure.scale};
    }
    glBufferData(GL_UNIFORM_BUFFER, sizeof data, data.data(), GL_STREAM_DRAW);
    program.set("fade", figure.fade);
    model.vertices.bind();
    glDrawElements(GL_TRIANGLES, model.index_count, GL_UNSIGNED_INT, nullptr);
  }
  glDisable(GL_CULL_FACE);
}

}  // namespace traceur::render
