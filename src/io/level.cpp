#include "traceur/io/level.hpp"

#include <assimp/scene.h>
#include <fmt/format.h>

#include <algorithm>
#include <glm/gtc/color_space.hpp>
#include <limits>

#include "io/input_file.hpp"
#include "io/level_copy.hpp"
#include "io/model_file.hpp"

namespace traceur {
namespace {

/// A mesh at one of the places where the file puts it.
struct Instance {
  const aiNode* node;
  const aiMesh* mesh;
  glm::dmat4 transform;
};

// What the scenario asks for, on top of what the file says.
glm::dmat4 correction(const LevelFile& source) {
  glm::dmat4 matrix(source.scale);
  matrix[3][3] = 1;
  if (source.up == UpAxis::z) {
    matrix[1] = {0, 0, -source.scale, 0};
    matrix[2] = {0, source.scale, 0, 0};
  }
  return matrix;
}

std::vector<Instance> find_instances(const LevelFile& source, const io::Model& model) {
  std::vector<Instance> instances;
  std::vector<std::pair<const aiNode*, glm::dmat4>> pending{{model.scene->mRootNode, correction(source) * model.root}};
  std::size_t triangles = 0;
  std::size_t vertices = 0;
  while (!pending.empty()) {
    const auto [node, transform] = pending.back();
    pending.pop_back();
    for (unsigned i = 0; i < node->mNumMeshes; ++i) {
      const aiMesh* mesh = model.scene->mMeshes[node->mMeshes[i]];
      if ((mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE) == 0 || mesh->mVertices == nullptr) continue;
      instances.push_back({node, mesh, transform});
      triangles += mesh->mNumFaces;
      vertices += mesh->mNumVertices;
    }
    for (unsigned i = node->mNumChildren; i-- > 0;) {
      pending.emplace_back(node->mChildren[i], transform * io::transform_of(*node->mChildren[i]));
    }
  }
  constexpr std::size_t limit = MeshScene::max_triangles_per_body;
  if (triangles > limit || vertices > 3 * limit) {
    io::refuse(source.file, 0,
               fmt::format("with every instance placed it has {} triangles and {} vertices; the limits are {} and {}",
                           triangles, vertices, limit, 3 * limit));
  }
  return instances;
}

void add_instance(const LevelFile& source, const Instance& instance, Mesh& out) {
  const aiMesh& mesh = *instance.mesh;
  const auto refuse = [&](const std::string& cause) {
    io::refuse(source.file, 0, fmt::format("in {}, {}", io::excerpt(instance.node->mName.C_Str()), cause));
  };
  const auto first = static_cast<std::uint32_t>(out.vertices.size());
  for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
    const aiVector3D& local = mesh.mVertices[i];
    const Point vertex(instance.transform * glm::dvec4(local.x, local.y, local.z, 1.0));
    if (!is_finite(vertex)) refuse(fmt::format("vertex {} is not at a finite place", i));
    const double furthest = std::max({std::abs(vertex.x), std::abs(vertex.y), std::abs(vertex.z)});
    if (furthest > MeshScene::max_coordinate) {
      refuse(fmt::format("vertex {} lies {:g} m from the origin, and the limit is {:g}", i, furthest,
                         MeshScene::max_coordinate));
    }
    out.vertices.push_back(vertex);
  }
  for (unsigned i = 0; i < mesh.mNumFaces; ++i) {
    if (mesh.mFaces[i].mNumIndices != 3) continue;
    const unsigned* corners = mesh.mFaces[i].mIndices;
    if (*std::max_element(corners, corners + 3) >= mesh.mNumVertices) refuse("a face uses a vertex that is missing");
    out.triangles.push_back({first + corners[0], first + corners[1], first + corners[2]});
    out.surfaces.push_back(static_cast<SurfaceTag>(mesh.mMaterialIndex));
  }
}

Material convert(const aiMaterial& source) {
  Material material;
  aiString name;
  source.Get(AI_MATKEY_NAME, name);
  if (name != aiString(AI_DEFAULT_MATERIAL_NAME)) material.name = name.C_Str();
  aiColor4D found;
  if (source.Get(AI_MATKEY_BASE_COLOR, found) != AI_SUCCESS &&
      source.Get(AI_MATKEY_COLOR_DIFFUSE, found) != AI_SUCCESS) {
    return material;
  }
  const Vec3 linear(found.r, found.g, found.b);
  if (!is_finite(linear)) return material;
  const glm::uvec3 bytes(glm::round(glm::convertLinearToSRGB(linear) * 255.0F));
  material.colour = bytes.x << 16U | bytes.y << 8U | bytes.z;
  return material;
}

Level corrected_copy(const LevelFile& source) {
  Level level = io::read_level_copy(source.file);
  level.body.climbable = source.climbable;
  if (source.scale == 1 && source.up == UpAxis::y) return level;
  for (Point& vertex : level.mesh.vertices) vertex = Point(correction(source) * glm::dvec4(vertex, 1.0));
  return level;
}

Level build_level(const LevelFile& source) {
  if (!(source.scale > 0) || !std::isfinite(source.scale)) io::refuse(source.file, 0, "its scale must be above 0");
  if (source.file.extension() == io::level_copy_extension) return corrected_copy(source);
  const io::Model model = io::read_model(source.file);
  constexpr unsigned max_materials = std::numeric_limits<SurfaceTag>::max();
  if (model.scene->mNumMaterials > max_materials) {
    io::refuse(source.file, 0, fmt::format("it has more than {} materials", max_materials));
  }
  Level level;
  level.body.climbable = source.climbable;
  for (unsigned i = 0; i < model.scene->mNumMaterials; ++i) {
    level.materials.push_back(convert(*model.scene->mMaterials[i]));
  }
  for (const Instance& instance : find_instances(source, model)) add_instance(source, instance, level.mesh);
  if (level.mesh.triangles.empty()) io::refuse(source.file, 0, "the file has no triangles");
  level.materials.resize(std::max<std::size_t>(level.materials.size(), std::ranges::max(level.mesh.surfaces) + 1U));
  return level;
}

}  // namespace

Result<Level> load_level(const LevelFile& source) {
  return io::guarded(source.file, [&] {
    Level level = build_level(source);
    level.track = source.track;
    return level;
  });
}

Result<std::vector<Level>> load_levels(std::span<const LevelFile> sources) {
  std::vector<Level> levels;
  for (const LevelFile& source : sources) {
    Result<Level> level = load_level(source);
    if (!level) return tl::unexpected(level.error());
    levels.push_back(std::move(*level));
  }
  return levels;
}

Mesh joined_mesh(std::span<const Level> levels) {
  Mesh all;
  std::size_t first_tag = 0;
  for (const Level& level : levels) {
    if (!level.track.keys.empty()) continue;
    const auto first = static_cast<std::uint32_t>(all.vertices.size());
    all.vertices.insert(all.vertices.end(), level.mesh.vertices.begin(), level.mesh.vertices.end());
    for (const auto& [a, b, c] : level.mesh.triangles) all.triangles.push_back({first + a, first + b, first + c});
    for (const SurfaceTag tag : level.mesh.surfaces) all.surfaces.push_back(static_cast<SurfaceTag>(first_tag + tag));
    all.surfaces.resize(all.triangles.size(), static_cast<SurfaceTag>(first_tag));
    first_tag += std::max<std::size_t>(level.materials.size(), 1);
  }
  return all;
}

}  // namespace traceur
