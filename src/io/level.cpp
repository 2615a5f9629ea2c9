#include "traceur/io/level.hpp"

#include <assimp/scene.h>
#include <fmt/format.h>

#include <algorithm>

#include "io/input_file.hpp"
#include "io/level_copy.hpp"
#include "io/level_nodes.hpp"
#include "io/srgb.hpp"

namespace traceur {
namespace {

using io::correction;
using io::LevelNode;

/// A mesh at one of the places where the file puts it.
struct Instance {
  const LevelNode* node;
  const aiMesh* mesh;
};

std::vector<Instance> find_instances(const LevelFile& source, const io::Model& model,
                                     std::span<const LevelNode> nodes) {
  std::vector<Instance> instances;
  std::size_t triangles = 0;
  std::size_t vertices = 0;
  for (const LevelNode& node : nodes) {
    for (unsigned i = 0; i < node.node->mNumMeshes && (node.collides || node.drawn); ++i) {
      const aiMesh* mesh = model.scene->mMeshes[node.node->mMeshes[i]];
      if ((mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE) == 0) continue;
      instances.push_back({&node, mesh});
      triangles += mesh->mNumFaces;
      vertices += mesh->mNumVertices;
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
  const auto refuse = [&](const std::string& cause) { io::refuse_node(source, *instance.node, cause); };
  const auto first = static_cast<std::uint32_t>(out.vertices.size());
  for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
    const aiVector3D& local = mesh.mVertices[i];
    const Point vertex(instance.node->transform * glm::dvec4(local.x, local.y, local.z, 1.0));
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
  if (const Vec3 linear(found.r, found.g, found.b); is_finite(linear)) material.colour = io::colour_of(linear);
  return material;
}

Level corrected_copy(const LevelFile& source) {
  Level level = io::read_level_copy(source.file);
  level.body.climbable = source.climbable;
  if (source.scale == 1 && source.up == UpAxis::y) return level;
  if (level.scenery || !level.paths.empty() || !level.volumes.empty() || !level.starts.empty()) {
    io::refuse(source.file, 0, "this copy has markup, and takes no scale or up; correct the level that it came from");
  }
  for (Point& vertex : level.mesh.vertices) vertex = Point(correction(source) * glm::dvec4(vertex, 1.0));
  return level;
}

Mesh join(std::span<const Level> levels, bool drawn) {
  Mesh all;
  std::size_t first_tag = 0;
  for (const Level& level : levels) {
    if (!level.track.keys.empty()) continue;
    const Mesh& mesh = drawn ? level.drawn() : level.mesh;
    const auto first = static_cast<std::uint32_t>(all.vertices.size());
    all.vertices.insert(all.vertices.end(), mesh.vertices.begin(), mesh.vertices.end());
    for (const auto& [a, b, c] : mesh.triangles) all.triangles.push_back({first + a, first + b, first + c});
    for (const SurfaceTag tag : mesh.surfaces) all.surfaces.push_back(static_cast<SurfaceTag>(first_tag + tag));
    all.surfaces.resize(all.triangles.size(), static_cast<SurfaceTag>(first_tag));
    first_tag += std::max<std::size_t>(level.materials.size(), 1);
  }
  return all;
}

}  // namespace

Level io::build_level(const LevelFile& source, const Model& model) {
  Level level;
  level.body.climbable = source.climbable;
  for (unsigned i = 0; i < model.scene->mNumMaterials; ++i) {
    level.materials.push_back(convert(*model.scene->mMaterials[i]));
  }
  const std::vector<LevelNode> nodes = read_nodes(source, model, level.warnings);
  const std::vector<Instance> instances = find_instances(source, model, nodes);
  const bool differs =
      std::ranges::any_of(instances, [](Instance each) { return each.node->collides != each.node->drawn; });
  Mesh scenery;
  for (const Instance& instance : instances) {
    if (instance.node->collides) add_instance(source, instance, level.mesh);
    if (instance.node->drawn && differs) add_instance(source, instance, scenery);
  }
  if (level.mesh.triangles.empty()) {
    refuse(source.file, 0, differs ? "none of the file's triangles collide" : "the file has no triangles");
  }
  // A file of collision meshes alone is drawn as it is.
  if (!scenery.triangles.empty()) level.scenery = std::move(scenery);
  const std::size_t earlier = level.warnings.size();
  warn_of_units(source, level);
  try {
    read_level_markup(source, model, nodes, level);
  } catch (BadInput& bad) {
    // Wrong units or axes are the likeliest cause of a path that is too short or too steep.
    if (level.warnings.size() > earlier) bad.message += ". As for the level, " + level.warnings[earlier];
    throw;
  }
  return level;
}

Result<Level> load_level(const LevelFile& source) {
  return io::guarded(source.file, [&] {
    if (!(source.scale > 0) || !std::isfinite(source.scale)) io::refuse(source.file, 0, "its scale must be above 0");
    const bool is_copy = source.file.extension() == io::level_copy_extension;
    Level level = is_copy ? corrected_copy(source) : io::build_level(source, io::read_model(source.file));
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

Mesh joined_mesh(std::span<const Level> levels) { return join(levels, false); }
Mesh drawn_mesh(std::span<const Level> levels) { return join(levels, true); }

Box bounds_of(const Mesh& mesh) {
  if (mesh.vertices.empty()) return {};
  Box bounds{mesh.vertices.front(), mesh.vertices.front()};
  for (const Point vertex : mesh.vertices) bounds = joined(bounds, {vertex, vertex});
  return bounds;
}

}  // namespace traceur
