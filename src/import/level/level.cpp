#include "traceur/io/level.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "import/level/copy.hpp"
#include "import/level/nodes.hpp"
#include "import/srgb.hpp"

namespace traceur {
namespace {

using io::correction;
using io::LevelNode;
using io::LevelSource;

// Makes its closed shapes face inward, unless one does already, as the inside of a room with thick walls would.
void face_inward(Mesh& mesh) {
  const std::vector<std::uint32_t> parts = io::connected_parts(mesh);
  std::map<std::uint32_t, double> volumes;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Point apex = mesh.vertices[mesh.triangles[parts[i]][0]];
    const auto [a, b, c] = mesh.triangles[i];
    volumes[parts[i]] +=
        glm::determinant(glm::dmat3(mesh.vertices[a] - apex, mesh.vertices[b] - apex, mesh.vertices[c] - apex)) / 6;
  }
  constexpr double least_room = 1;  // cubic metres
  if (std::ranges::any_of(volumes, [](const auto& entry) { return entry.second < -least_room; })) return;
  for (auto& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
}

// In the level's metres and axes, from `origin`.
Mesh mesh_of(const LevelSource& source, const LevelNode& node, Point origin) {
  Mesh mesh;
  for (const io::Primitive& primitive : source.model.primitives_of(*node.source)) {
    if (primitive.triangles.empty()) continue;
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    std::vector<bool> mirrored;
    for (const Point vertex : source.place(node, primitive, &mirrored)) {
      const double furthest = std::max({std::abs(vertex.x), std::abs(vertex.y), std::abs(vertex.z)});
      if (!is_finite(vertex) || furthest > MeshScene::max_coordinate) {
        source.refuse(node, fmt::format("vertex {} lies {:g} m from the origin, and the limit is {:g}",
                                        mesh.vertices.size() - first, furthest, MeshScene::max_coordinate));
      }
      mesh.vertices.push_back(vertex - origin);
    }
    for (auto [a, b, c] : primitive.triangles) {
      if (mirrored[a]) std::swap(b, c);
      mesh.triangles.push_back({first + a, first + b, first + c});
    }
    mesh.surfaces.resize(mesh.triangles.size(), static_cast<SurfaceTag>(primitive.material));
  }
  if (node.is_room) face_inward(mesh);
  return mesh;
}

void append(const Mesh& mesh, std::size_t first_tag, Mesh& all) {
  const auto first = static_cast<std::uint32_t>(all.vertices.size());
  all.vertices.insert(all.vertices.end(), mesh.vertices.begin(), mesh.vertices.end());
  for (const auto& [a, b, c] : mesh.triangles) all.triangles.push_back({first + a, first + b, first + c});
  for (const SurfaceTag tag : mesh.surfaces) all.surfaces.push_back(static_cast<SurfaceTag>(first_tag + tag));
  all.surfaces.resize(all.triangles.size(), static_cast<SurfaceTag>(first_tag));
}

// The given nodes as one body.
Level body_of(const LevelSource& source, std::span<const LevelNode* const> nodes, Point origin) {
  Level level{.body = {.climbable = source.file.climbable}};
  for (const io::ModelMaterial& material : source.model.materials) {
    level.materials.push_back({material.name, io::colour_of(material.colour)});
  }
  const bool differs = std::ranges::any_of(nodes, [](const LevelNode* node) { return node->collides != node->drawn; });
  Mesh scenery;
  for (const LevelNode* node : nodes) {
    const Mesh mesh = mesh_of(source, *node, origin);
    if (node->collides) append(mesh, 0, level.mesh);
    if (node->drawn && differs) append(mesh, 0, scenery);
  }
  // A file of collision meshes alone is drawn as it is.
  if (!scenery.triangles.empty()) level.scenery = std::move(scenery);
  return level;
}

// Takes the mark from a node that cannot be a moving body, and gives the keys of those that can.
std::map<std::size_t, BodyTrack> tracks_of(LevelSource& source) {
  std::set<std::size_t> solid;
  for (const LevelNode& node : source.nodes) {
    if (node.triangles > 0 && node.collides) solid.insert(node.mover);
  }
  std::map<std::size_t, BodyTrack> tracks;
  for (std::size_t i = 1; i < source.nodes.size(); ++i) {
    LevelNode& node = source.nodes[i];
    if (node.mover == i) {
      if (tracks.size() == Level::max_moving_parts) {
        source.refuse(node, fmt::format("the level has more than the limit of {} moving parts", tracks.size()));
      }
      const bool is_free = source.file.track.keys.empty();
      BodyTrack track = is_free && solid.contains(i) ? io::track_of(source, i) : BodyTrack{};
      if (!track.keys.empty()) {
        tracks[i] = std::move(track);
        continue;
      }
      source.warnings.push_back(fmt::format("{} is marked as moving, but {}", io::excerpt(node.name()),
                                            !is_free            ? "the scenario's keys move the whole file"
                                            : solid.contains(i) ? "it has no keys"
                                                                : "none of it collides"));
    }
    node.mover = source.nodes[node.source->parent].mover;
  }
  return tracks;
}

Level corrected_copy(const LevelFile& source) {
  Level level = io::read_level_copy(source.file);
  level.body.climbable = source.climbable;
  level.track = source.track;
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
    append(drawn ? level.drawn() : level.mesh, first_tag, all);
    first_tag += std::max<std::size_t>(level.materials.size(), 1);
  }
  return all;
}

}  // namespace

std::vector<std::uint32_t> io::connected_parts(const Mesh& mesh) {
  std::vector<std::uint32_t> parts(mesh.triangles.size());
  std::iota(parts.begin(), parts.end(), 0U);
  const auto root_of = [&](std::uint32_t at) {
    while (parts[at] != at) at = parts[at] = parts[parts[at]];
    return at;
  };
  std::vector<std::uint32_t> corners(3 * parts.size());
  std::iota(corners.begin(), corners.end(), 0U);
  const auto place = [&](std::uint32_t corner) {
    const Point& vertex = mesh.vertices[mesh.triangles[corner / 3][corner % 3]];
    return std::tie(vertex.x, vertex.y, vertex.z);
  };
  std::ranges::sort(corners, {}, place);
  for (std::size_t i = 1; i < corners.size(); ++i) {
    if (place(corners[i]) != place(corners[i - 1])) continue;
    const std::array roots{root_of(corners[i] / 3), root_of(corners[i - 1] / 3)};
    parts[std::ranges::max(roots)] = std::ranges::min(roots);
  }
  for (std::uint32_t& part : parts) part = root_of(part);
  return parts;
}

Level io::build_level(LevelSource& source) {
  std::map<std::size_t, BodyTrack> tracks = tracks_of(source);
  warn_of_unplayed_keys(source);
  std::map<std::size_t, std::vector<const LevelNode*>> bodies;
  for (const LevelNode& node : source.nodes) {
    if (node.triangles > 0 && (node.collides || node.drawn)) bodies[node.mover].push_back(&node);
  }
  Level level = body_of(source, bodies[0], Point(0.0));
  for (auto& [node, track] : tracks) {
    level.moving_parts.push_back(body_of(source, bodies[node], Point(source.nodes[node].transform[3])));
    level.moving_parts.back().track = std::move(track);
  }
  if (level.mesh.triangles.empty() && level.moving_parts.empty()) {
    refuse(source.file.file, 0, level.scenery ? "none of the file's triangles collide" : "the file has no triangles");
  }
  const std::size_t earlier = source.warnings.size();
  if (level.mesh.triangles.empty()) {
    // A file of one lift, or of several.
    std::vector<Level> parts = std::move(level.moving_parts);
    level = std::move(parts.front());
    level.moving_parts.assign(parts.begin() + 1, parts.end());
  } else {
    level.track = source.file.track;
    check_units(source, level.mesh);
  }
  try {
    read_level_markup(source, level);
  } catch (BadInput& bad) {
    // Wrong units or axes are the likeliest cause of a path that is too short or too steep.
    if (source.warnings.size() > earlier) bad.message += ". As for the level, " + source.warnings[earlier];
    throw;
  }
  level.warnings = source.warnings;
  return level;
}

Result<Level> load_level(const LevelFile& source) {
  return io::guarded(source.file, [&] {
    if (!(source.scale > 0) || !std::isfinite(source.scale)) io::refuse(source.file, 0, "its scale must be above 0");
    if (source.file.extension() == io::level_copy_extension) return corrected_copy(source);
    const io::Model model = io::read_model(source.file);
    LevelSource nodes(source, model);
    return io::build_level(nodes);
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

std::vector<Level> separate_moving_parts(std::vector<Level> levels) {
  for (std::size_t i = 0; i < levels.size(); ++i) {
    for (Level& part : std::exchange(levels[i].moving_parts, {})) levels.push_back(std::move(part));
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
