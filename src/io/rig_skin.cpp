// Gathers a model's meshes into one, in the bind pose.
#include <assimp/scene.h>

#include <algorithm>

#include "io/model_file.hpp"
#include "io/rig_file.hpp"
#include "io/scene_nodes.hpp"
#include "io/srgb.hpp"

namespace traceur::io {
namespace {

constexpr std::size_t max_vertices = 4'000'000;

struct Paint {
  SkinnedMesh::Part part;
  unsigned uv_set = 0;
  glm::mat3 uv_transform{1.0F};
};

// Keeps the four heaviest.
void add_weight(SkinnedMesh::Vertex& vertex, int joint, float weight) {
  const auto lightest = std::ranges::min_element(vertex.weights) - vertex.weights.begin();
  if (weight <= vertex.weights[lightest]) return;
  vertex.weights[lightest] = weight;
  vertex.joints[lightest] = static_cast<std::uint16_t>(joint);
}

class SkinReader {
 public:
  SkinReader(const Model& model, const Hierarchy& hierarchy)
      : model_(model), hierarchy_(hierarchy), nodes_(*model.scene) {}

  Skin read() && {
    for (int node = 0; node < std::ssize(nodes_.sources); ++node) {
      const aiNode& source = *nodes_.sources[node];
      for (const unsigned mesh : std::span(source.mMeshes, source.mNumMeshes)) add(*model_.scene->mMeshes[mesh], node);
    }
    return std::move(skin_);
  }

 private:
  int image_named(const std::string& name) {
    const auto [entry, is_new] = images_.try_emplace(name, -1);
    if (!is_new) return entry->second;
    if (std::string bytes = texture_bytes(model_, name); !bytes.empty()) {
      entry->second = static_cast<int>(skin_.mesh.images.size());
      skin_.mesh.images.push_back(std::move(bytes));
    }
    return entry->second;
  }

  Paint paint_of(const aiMesh& mesh) {
    Paint paint{.uv_transform = uv_transform_of(model_, mesh.mMaterialIndex)};
    if (mesh.mMaterialIndex >= model_.scene->mNumMaterials) return paint;
    const aiMaterial& material = *model_.scene->mMaterials[mesh.mMaterialIndex];
    SkinnedMesh::Part& part = paint.part;
    if (aiString name; material.Get(AI_MATKEY_NAME, name) == AI_SUCCESS) part.material = name.C_Str();
    for (const aiTextureType type : {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE}) {
      aiString name;
      if (part.image >= 0 || material.GetTexture(type, 0, &name, nullptr, &paint.uv_set) != AI_SUCCESS) continue;
      if (!mesh.HasTextureCoords(paint.uv_set)) paint.uv_set = 0;
      if (mesh.HasTextureCoords(paint.uv_set)) part.image = image_named(name.C_Str());
    }
    const bool is_gltf = model_.format == ModelFormat::gltf;
    // In FBX a texture takes the place of the colour, and in glTF the two are multiplied.
    if (aiColor4D colour; (is_gltf || part.image < 0) && material.Get(AI_MATKEY_COLOR_DIFFUSE, colour) == AI_SUCCESS) {
      part.colour = colour_of({colour.r, colour.g, colour.b});
    }
    int two_sided = is_gltf ? 0 : 1;
    material.Get(AI_MATKEY_TWOSIDED, two_sided);
    part.two_sided = two_sided != 0;
    // What would be blended is cut out, which suits hair and lashes.
    aiString mode;
    material.Get("$mat.gltf.alphaMode", 0, 0, mode);
    if (mode == aiString("MASK") || mode == aiString("BLEND") || !is_gltf) part.cutoff = 0.5F;
    if (mode == aiString("MASK")) material.Get("$mat.gltf.alphaCutoff", 0, 0, part.cutoff);
    return paint;
  }

  // For each vertex, from the mesh's space to the model's. A mesh may be bound in another pose than the body.
  std::vector<glm::mat4> weigh(const aiMesh& mesh, int node, std::span<SkinnedMesh::Vertex> vertices) const {
    std::vector<glm::mat4> matrices(vertices.size(), glm::mat4(0.0F));
    std::pair<int, glm::mat4> fallback(node, hierarchy_.nodes[node].bind);
    bool has_joint = false;
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
      const int joint = nodes_.find(bone->mName.C_Str());
      if (joint == no_joint) continue;
      const glm::mat4 matrix(hierarchy_.nodes[joint].bind * offset_of(*bone));
      if (hierarchy_.nodes[joint].weight > 0 && (!has_joint || joint < fallback.first)) fallback = {joint, matrix};
      has_joint = has_joint || hierarchy_.nodes[joint].weight > 0;
      for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
        if (!(weight.mWeight > 0)) continue;
        add_weight(vertices[weight.mVertexId], joint, weight.mWeight);
        matrices[weight.mVertexId] += matrix * weight.mWeight;
      }
    }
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

  void add(const aiMesh& mesh, int node) {
    std::vector<SkinnedMesh::Vertex>& all = skin_.mesh.vertices;
    const auto first = static_cast<std::uint32_t>(all.size());
    if (first + std::size_t{mesh.mNumVertices} > max_vertices) {
      refuse(model_.file, 0,
             "it has more than " + std::to_string(max_vertices) + " vertices, which is too many for a rig");
    }
    all.resize(first + mesh.mNumVertices);
    const std::span vertices = std::span(all).subspan(first);
    const std::vector<glm::mat4> matrices = weigh(mesh, node, vertices);
    Paint paint = paint_of(mesh);
    // An FBX file's vertex colours are as often masks as paint.
    const bool painted = mesh.HasVertexColors(0) && (model_.format == ModelFormat::gltf || paint.part.image < 0);
    const auto vector = [](const aiVector3D& v) { return Vec3(v.x, v.y, v.z); };
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      SkinnedMesh::Vertex& vertex = vertices[i];
      vertex.position = Vec3(matrices[i] * glm::vec4(vector(mesh.mVertices[i]), 1));
      if (!is_finite(vertex.position))
        refuse(model_.file, 0, excerpt(hierarchy_.nodes[node].name) + " is out of range");
      if (mesh.HasNormals()) {
        const Vec3 normal = glm::normalize(vector(mesh.mNormals[i]) * glm::inverse(glm::mat3(matrices[i])));
        if (is_finite(normal)) vertex.normal = normal;
      }
      const aiColor4D colour = painted ? mesh.mColors[0][i] : aiColor4D(1);
      vertex.colour = colour_of({colour.r, colour.g, colour.b});
      if (paint.part.image < 0) continue;
      const aiVector3D uv = mesh.mTextureCoords[paint.uv_set][i];
      vertex.uv = glm::vec2(paint.uv_transform * Vec3(uv.x, 1 - uv.y, 1));  // Assimp counts from the bottom
    }
    paint.part.first = skin_.mesh.indices.size();
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
      if (face.mNumIndices != 3) continue;
      const bool mirrored = glm::determinant(glm::mat3(matrices[face.mIndices[0]])) < 0;
      for (const int corner : {0, mirrored ? 2 : 1, mirrored ? 1 : 2}) {
        skin_.mesh.indices.push_back(first + face.mIndices[corner]);
      }
    }
    paint.part.count = skin_.mesh.indices.size() - paint.part.first;
    fill_normals(first, paint.part);
    skin_.mesh.parts.push_back(std::move(paint.part));
    skin_.origins.push_back({node, !mesh.HasBones()});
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
  SceneNodes nodes_;
  std::map<std::string, int> images_;
  Skin skin_;
};

}  // namespace

Skin read_skin(const Model& model, const Hierarchy& hierarchy) { return SkinReader(model, hierarchy).read(); }

}  // namespace traceur::io
