// The only file that uses Recast and Detour. Each tile is a Detour mesh of its own, so that neither the 32 bits of a
// polygon's reference nor the order in which tiles were made can matter.
#include "navigation/mesh/tile.hpp"

#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

#include <algorithm>

#include "navigation/mesh/hash.hpp"
#include "traceur/motion/mover.hpp"

namespace traceur {
namespace {

// The layers of the raster in a body's height: fine enough to tell a step from a kerb that is 3 cm too high.
constexpr float layers_per_height = 72;
// Recast numbers a tile's layers with 13 bits. A taller tile has layers up to this many times as thick.
constexpr float most_layers = 8000;
constexpr float coarsest = 4;
// Cells: the least island that is kept, the region that is merged into another, and how far an outline may stray.
constexpr int least_island = 4;
constexpr int small_region = 400;
constexpr float outline_error = 1.2F;
constexpr int longest_edge = 48;
// Cells: the spacing of the samples of the floor's height, and the error that adds one to the mesh.
constexpr float height_spacing = 10;
constexpr float height_error = 1;

template <typename T, void (*Free)(T*)>
struct Freer {
  void operator()(T* object) const { Free(object); }
};
template <typename T, void (*Free)(T*)>
using Owned = std::unique_ptr<T, Freer<T, Free>>;

struct Raster {
  Vec3 low{0.0F};
  Vec3 high{0.0F};
  int cells = 0;
  /// Metres; and the body's height and step in those.
  float layer = 0;
  int height = 0;
  int climb = 0;
};

Vec3 normal_of(const SceneTriangle& triangle) {
  const auto& [a, b, c] = triangle.corners;
  return glm::cross(b - a, c - a);
}

// The heights that a triangle has over the raster, or a range that holds them.
Vec2 heights_of(const SceneTriangle& triangle, const Raster& raster) {
  const auto& [a, b, c] = triangle.corners;
  const Vec2 own{std::min({a.y, b.y, c.y}), std::max({a.y, b.y, c.y})};
  const Vec3 normal = normal_of(triangle);
  if (std::abs(normal.y) <= 0.01F * glm::length(normal)) return own;
  const Vec3 half = flat(raster.high - raster.low) / 2.0F;
  const float middle = a.y - glm::dot(flat(normal), raster.low + half - a) / normal.y;
  const float spread = glm::dot(glm::abs(normal), half) / std::abs(normal.y);
  return glm::clamp(Vec2(middle - spread, middle + spread), own.x, own.y);
}

Raster raster_for(const MeshSettings& settings, const Vector<SceneTriangle>& triangles) {
  Raster raster;
  raster.cells = MeshSettings::cells_per_tile + 2 * settings.border();
  raster.low = flat(Vec3(-settings.cell * static_cast<float>(settings.border())));
  raster.high = raster.low + flat(Vec3(settings.cell * static_cast<float>(raster.cells)));
  Vector<float> bottoms(triangles.get_allocator());
  bottoms.reserve(triangles.size());
  float top = -HUGE_VALF;
  for (const SceneTriangle& triangle : triangles) {
    const Vec2 heights = heights_of(triangle, raster);
    bottoms.push_back(heights.x);
    top = std::max(top, heights.y);
  }
  float bottom = *std::ranges::min_element(bottoms);
  const float finest = settings.height / layers_per_height;
  raster.layer = glm::clamp((top - bottom) / most_layers, finest, coarsest * finest);
  const float span = most_layers * raster.layer;
  if (top - bottom > span) {
    // Such as under a sky dome. The part that has most of the triangles is kept.
    const auto median = bottoms.begin() + static_cast<std::ptrdiff_t>(bottoms.size() / 2);
    std::ranges::nth_element(bottoms, median);
    bottom = glm::clamp(*median - span / 2, bottom, top - span);
  }
  // The half keeps floors at round heights away from the boundary between two layers.
  raster.low.y = (std::floor(bottom / raster.layer) - 4.5F) * raster.layer;
  raster.high.y = raster.low.y + (most_layers + 100) * raster.layer;
  raster.height = std::max(static_cast<int>(std::ceil(settings.height / raster.layer - 0.01F)), 3);
  // Neighbouring cells on the steepest slope must be joined too.
  const float climb = std::max(settings.step_height, settings.cell * tan_degrees(settings.max_slope) + raster.layer);
  raster.climb = std::min(static_cast<int>(climb / raster.layer + 0.01F), raster.height - 1);
  return raster;
}

// The cells that the capsule's axis may stand in.
bool find_floor(rcContext& context, const MeshSettings& settings, const Raster& raster,
                std::span<const SceneTriangle> triangles, rcCompactHeightfield& floor) {
  const Owned<rcHeightfield, rcFreeHeightField> solid(rcAllocHeightfield());
  if (!solid || !rcCreateHeightfield(&context, *solid, raster.cells, raster.cells, &raster.low.x, &raster.high.x,
                                     settings.cell, raster.layer)) {
    return false;
  }
  // Recast's own test of slopes sees one side of a triangle only, and uses the C library's cosine.
  const float least_normal_y = least_walkable_normal_y({.max_slope = settings.max_slope});
  for (const SceneTriangle& triangle : triangles) {
    const Vec3 normal = normal_of(triangle);
    if (normal == Vec3(0.0F)) continue;
    const bool walkable = std::abs(normal.y) >= least_normal_y * glm::length(normal);
    const auto& [a, b, c] = triangle.corners;
    if (!rcRasterizeTriangle(&context, &a.x, &b.x, &c.x, walkable ? RC_WALKABLE_AREA : RC_NULL_AREA, *solid,
                             raster.climb))
      return false;
  }
  rcFilterLowHangingWalkableObstacles(&context, raster.climb, *solid);
  rcFilterLedgeSpans(&context, raster.height, raster.climb, *solid);
  rcFilterWalkableLowHeightSpans(&context, raster.height, *solid);
  return rcBuildCompactHeightfield(&context, raster.height, raster.climb, *solid, floor) &&
         rcErodeWalkableArea(&context, settings.clearance(), floor);
}

struct Outlines {
  Owned<rcPolyMesh, rcFreePolyMesh> polygons{rcAllocPolyMesh()};
  Owned<rcPolyMeshDetail, rcFreePolyMeshDetail> heights{rcAllocPolyMeshDetail()};
};

bool find_outlines(const MeshSettings& settings, const Raster& raster, std::span<const SceneTriangle> triangles,
                   Outlines& out) {
  rcContext context(false);
  const Owned<rcCompactHeightfield, rcFreeCompactHeightfield> floor(rcAllocCompactHeightfield());
  const Owned<rcContourSet, rcFreeContourSet> contours(rcAllocContourSet());
  return floor && contours && out.polygons && out.heights && find_floor(context, settings, raster, triangles, *floor) &&
         rcBuildDistanceField(&context, *floor) &&
         rcBuildRegions(&context, *floor, settings.border(), least_island, small_region) &&
         rcBuildContours(&context, *floor, outline_error, longest_edge, *contours) && contours->nconts > 0 &&
         rcBuildPolyMesh(&context, *contours, Polygon::max_corners, *out.polygons) && out.polygons->npolys > 0 &&
         out.polygons->npolys < Polygon::seam &&
         rcBuildPolyMeshDetail(&context, *out.polygons, *floor, height_spacing * settings.cell,
                               height_error * settings.cell, *out.heights);
}

Vector<Polygon> polygons_of(const rcPolyMesh& mesh, Allocator* host) {
  static_assert(Polygon::wall == RC_MESH_NULL_IDX);
  Vector<Polygon> polygons(static_cast<std::size_t>(mesh.npolys), host);
  const unsigned short* entry = mesh.polys;
  for (Polygon& polygon : polygons) {
    for (; polygon.size < Polygon::max_corners && entry[polygon.size] != RC_MESH_NULL_IDX; ++polygon.size) {
      const unsigned short* cell = mesh.verts + std::ptrdiff_t{3} * entry[polygon.size];
      polygon.corners[polygon.size] =
          Vec3(cell[0], cell[1], cell[2]) * Vec3(mesh.cs, mesh.ch, mesh.cs) + world_up * mesh.bmin[1];
      polygon.beyond[polygon.size] = entry[Polygon::max_corners + polygon.size];
    }
    entry += 2 * Polygon::max_corners;
  }
  return polygons;
}

}  // namespace

struct DetourTile : Hosted {
  bool make(const MeshSettings& settings, const Outlines& outlines, Allocator* host) {
    const rcPolyMesh& polygons = *outlines.polygons;
    const Vector<unsigned short> flags(static_cast<std::size_t>(polygons.npolys), 1, host);
    dtNavMeshCreateParams params{};
    params.verts = polygons.verts;
    params.vertCount = polygons.nverts;
    params.polys = polygons.polys;
    params.polyFlags = flags.data();
    params.polyAreas = polygons.areas;
    params.polyCount = polygons.npolys;
    params.nvp = polygons.nvp;
    params.detailMeshes = outlines.heights->meshes;
    params.detailVerts = outlines.heights->verts;
    params.detailVertsCount = outlines.heights->nverts;
    params.detailTris = outlines.heights->tris;
    params.detailTriCount = outlines.heights->ntris;
    std::copy_n(polygons.bmin, 3, params.bmin);
    std::copy_n(polygons.bmax, 3, params.bmax);
    params.walkableHeight = settings.height;
    params.walkableRadius = settings.radius;
    params.walkableClimb = settings.step_height;
    params.cs = polygons.cs;
    params.ch = polygons.ch;
    params.buildBvTree = true;
    unsigned char* bytes = nullptr;
    int size = 0;
    if (!mesh || !query || !dtCreateNavMeshData(&params, &bytes, &size)) return false;
    data.reset(bytes);
    if (dtStatusFailed(mesh->init(bytes, size, 0))) return false;
    first = mesh->getPolyRefBase(mesh->getTileAt(0, 0, 0));
    // None of its searches is used, so it needs next to no nodes.
    return dtStatusSucceed(query->init(mesh.get(), 4));
  }

  Owned<void, dtFree> data;
  Owned<dtNavMesh, dtFreeNavMesh> mesh{dtAllocNavMesh()};
  Owned<dtNavMeshQuery, dtFreeNavMeshQuery> query{dtAllocNavMeshQuery()};
  dtQueryFilter filter;
  dtPolyRef first = 0;
};

Tile::Tile(const MeshSettings& settings, TileKey place, TileSource& source)
    : key(place),
      origin(settings.origin_of(place)),
      source_box(settings.source_box(place)),
      triangle_count(source.triangles.size()),
      source_stamp(source.stamp),
      block_stamps(source.block_stamps) {
  if (source.triangles.empty()) return;
  // Where two surfaces meet in one cell, the order decides whether it can be walked on.
  std::ranges::sort(source.triangles, {},
                    [](const SceneTriangle& one) { return std::pair(one.source.body.index, one.source.triangle); });
  Allocator* host = source.triangles.get_allocator().host;
  for (Vector<Seam>& side : seams) rehome(side, host);
  Outlines outlines;
  if (!find_outlines(settings, raster_for(settings, source.triangles), source.triangles, outlines)) return;
  detour_ = make_hosted<DetourTile>(host);
  if (!detour_->make(settings, outlines, host)) return;

  polygons = polygons_of(*outlines.polygons, host);
  Hash64 shape;
  for (std::size_t index = 0; index < polygons.size(); ++index) {
    const Polygon& polygon = polygons[index];
    for (std::size_t edge = 0; edge < polygon.size; ++edge) {
      shape.vector(polygon.corners[edge]);
      if (polygon.beyond[edge] < Polygon::seam || polygon.beyond[edge] == Polygon::wall) continue;
      const std::size_t side = polygon.beyond[edge] - Polygon::seam;
      const int along = side % 2 == 0 ? 2 : 0;
      Seam seam{static_cast<std::uint16_t>(index),
                {polygon.corners[edge][along], polygon.corners[edge].y},
                {polygon.corner_after(edge)[along], polygon.corner_after(edge).y}};
      if (seam.low.x > seam.high.x) std::swap(seam.low, seam.high);
      seams[side].push_back(seam);
    }
  }
  shape_stamp = shape.value;
}

Tile::Tile() = default;
Tile::~Tile() = default;

std::span<std::uint16_t> Tile::polygons_near(Vec3 centre, Vec3 reach, std::span<std::uint16_t> found) const {
  if (polygons.empty()) return {};
  // Detour looks the box up among tiles, at a cost that grows with its width, and this mesh has one.
  const float* low = detour_->mesh->getParams()->orig;
  const float size = detour_->mesh->getParams()->tileWidth;
  const Vec3 least = glm::max(centre - reach, Vec3(low[0], -HUGE_VALF, low[2]));
  const Vec3 most = glm::min(centre + reach, Vec3(low[0] + size, HUGE_VALF, low[2] + size));
  const Vec3 half = glm::max((most - least) / 2.0F, 0.001F);
  const Vec3 middle = (most + least) / 2.0F;
  constexpr std::size_t most_found = 256;
  std::array<dtPolyRef, most_found>
      references;  // NOLINT(cppcoreguidelines-pro-type-member-init): it is only written to
  int count = 0;
  detour_->query->queryPolygons(&middle.x, &half.x, &detour_->filter, references.data(), &count,
                                static_cast<int>(std::min(most_found, found.size())));
  for (int i = 0; i < count; ++i) found[i] = static_cast<std::uint16_t>(references[i] - detour_->first);
  // Detour's order comes from qsort(), which leaves ties as each C library likes.
  std::sort(found.begin(), found.begin() + count);
  return found.first(static_cast<std::size_t>(count));
}

Vec3 Tile::nearest_on(std::uint16_t polygon, Vec3 place) const {
  Vec3 nearest = polygons[polygon].corners[0];
  detour_->query->closestPointOnPoly(detour_->first + polygon, &place.x, &nearest.x, nullptr);
  return nearest;
}

}  // namespace traceur
