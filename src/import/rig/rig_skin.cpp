// Gathers a model's meshes into one, in the bind pose.
#include <algorithm>

#include "import/rig/rig_file.hpp"
#include "import/srgb.hpp"

namespace traceur::io {
namespace {

constexpr std::size_t max_vertices = 4'000'000;

// Keeps the four heaviest.
void add_weight(SkinnedMesh::Vertex& vertex, int joint, float weight) {
  const auto lightest = std::ranges::min_element(vertex.weights) - vertex.weights.begin();
  if (weight <= vertex.weights[lightest]) return;
  vertex.weights[lightest] = weight;
  vertex.joints[lightest] = static_cast<std::uint16_t>(joint);
}

class SkinReader {
 public:
  SkinReader(const Model& model, const Hierarchy& hierarchy) : model_(model), hierarchy_(hierarchy) {}

  Skin read() && {
    for (int node = 0; node < std::ssize(model_.nodes); ++node) {
      for (const Primitive& primitive : model_.primitives_of(model_.nodes[node])) add(primitive, node);
    }
    return std::move(skin_);
  }

 private:
  int image_of(int texture) {
    const auto [entry, is_new] = images_.try_emplace(texture, -1);
    if (!is_new) return entry->second;
    if (std::string bytes = texture_bytes(model_, model_.textures[texture]); !bytes.empty()) {
      entry->second = static_cast<int>(skin_.mesh.images.size());
      skin_.mesh.images.push_back(std::move(bytes));
    }
    return entry->second;
  }

  // For each vertex, from the mesh's space to the model's. A mesh may be bound in another pose than the body.
  std::vector<glm::mat4> weigh(const Primitive& primitive, int node, std::span<SkinnedMesh::Vertex> vertices) const {
    const Node& owner = hierarchy_.nodes[node];
    const std::span skin = owner.skin >= 0 ? std::span(model_.skins[owner.skin]) : std::span<const SkinJoint>();
    std::vector<glm::mat4> by_joint;
    std::optional<std::pair<int, glm::mat4>> topmost;
    for (const SkinJoint& joint : skin) {
      const Node& bone = hierarchy_.nodes[joint.node];
      by_joint.emplace_back(bone.bind * joint.inverse_bind * owner.mesh_offset);
      if (bone.weight > 0 && (!topmost || joint.node < topmost->first)) topmost = {joint.node, by_joint.back()};
    }
    std::vector<glm::mat4> matrices(vertices.size(), glm::mat4(0.0F));
    for (const auto [vertex, joint, weight] : primitive.influences) {
      if (skin.empty() || !(weight > 0)) continue;
      add_weight(vertices[vertex], skin[joint].node, weight);
      matrices[vertex] += by_joint[joint] * weight;
    }
    const auto fallback = topmost.value_or(std::pair(node, glm::mat4(owner.bind * owner.mesh_offset)));
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      if (matrices[i][3][3] < 1e-6F) {
        add_weight(vertices[i], fallback.first, 1);
        matrices[i] = fallback.second;
      }
      matrices[i] /= matrices[i][3][3];
      const std::array weights = vertices[i].weights;
      for (float& weight : vertices[i].weights) weight /= weights[0] + weights[1] + weights[2] + weights[3];
    }
    return matrices;
  }

  void add(const Primitive& primitive, int node) {
    std::vector<SkinnedMesh::Vertex>& all = skin_.mesh.vertices;
    const auto first = static_cast<std::uint32_t>(all.size());
    if (first + primitive.positions.size() > max_vertices) {
      refuse(model_.file, 0,
             "it has more than " + std::to_string(max_vertices) + " vertices, which is too many for a rig");
    }
    all.resize(first + primitive.positions.size());
    const std::span vertices = std::span(all).subspan(first);
    const std::vector<glm::mat4> matrices = weigh(primitive, node, vertices);
    const ModelMaterial& material = model_.materials[primitive.material];
    SkinnedMesh::Part part{.material = material.name, .first = skin_.mesh.indices.size()};
    part.two_sided = material.two_sided;
    part.cutoff = material.alpha_cutoff;
    if (material.texture >= 0 && !primitive.uvs.empty()) part.image = image_of(material.texture);
    const bool is_tinted = part.image < 0 || !material.texture_replaces_colour;
    if (is_tinted) part.colour = colour_of(material.colour);
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      SkinnedMesh::Vertex& vertex = vertices[i];
      vertex.position = Vec3(matrices[i] * glm::vec4(primitive.positions[i], 1));
      if (!is_finite(vertex.position))
        refuse(model_.file, 0, excerpt(hierarchy_.nodes[node].name) + " is out of range");
      if (!primitive.normals.empty()) {
        const Vec3 normal = glm::normalize(primitive.normals[i] * glm::inverse(glm::mat3(matrices[i])));
        if (is_finite(normal)) vertex.normal = normal;
      }
      vertex.colour = colour_of(is_tinted && !primitive.colours.empty() ? primitive.colours[i] : Vec3(1.0F));
      if (part.image >= 0) vertex.uv = primitive.uvs[i];
    }
    for (const auto& corners : primitive.triangles) {
      const bool mirrored = glm::determinant(glm::mat3(matrices[corners[0]])) < 0;
      for (const int corner : {0, mirrored ? 2 : 1, mirrored ? 1 : 2}) {
        skin_.mesh.indices.push_back(first + corners[corner]);
      }
    }
    part.count = skin_.mesh.indices.size() - part.first;
    fill_normals(first, part);
    skin_.mesh.parts.push_back(std::move(part));
    skin_.origins.push_back({node, model_.nodes[node].skin < 0});
  }

  // Those that the file lacks, from the triangles.
  void fill_normals(std::uint32_t first, const SkinnedMesh::Part& part) {
    std::vector<SkinnedMesh::Vertex>& vertices = skin_.mesh.vertices;
    std::vector<Vec3> sums(vertices.size() - first, Vec3(0.0F));
    for (std::size_t i = part.first; i < part.first + part.count; i += 3) {
      const std::span corners = std::span(skin_.mesh.indices).subspan(i, 3);
      const Vec3 start = vertices[corners[0]].position;
      const Vec3 normal = glm::cross(vertices[corners[1]].position - start, vertices[corners[2]].position - start);
      for (const std::uint32_t corner : corners) sums[corner - first] += normal;
    }
    for (std::size_t i = 0; i < sums.size(); ++i) {
      if (vertices[first + i].normal == Vec3(0.0F)) vertices[first + i].normal = unit_or(sums[i], world_up);
    }
  }

  const Model& model_;
  const Hierarchy& hierarchy_;
  std::map<int, int> images_;
  Skin skin_;
};

}  // namespace

Skin read_skin(const Model& model, const Hierarchy& hierarchy) { return SkinReader(model, hierarchy).read(); }

}  // namespace traceur::io
