// The only file that uses Recast.
#include "navigation/mesh/tile.hpp"

#include <Recast.h>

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
// Recast numbers the floors above one cell with 6 bits. A tile that has more is made in bands of height.
constexpr int most_floors = 62;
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
  // The raster takes up to a layer from each of a floor and a ceiling.
  raster.height = std::max(static_cast<int>(std::ceil(settings.height / raster.layer - 0.01F)) - 1, 3);
  // Neighbouring cells on the steepest slope must be joined too.
  const float climb = std::max(settings.step_height, settings.cell * tan_degrees(settings.max_slope) + raster.layer);
  raster.climb = std::min(static_cast<int>(climb / raster.layer + 0.01F), raster.height - 1);
  return raster;
}

using Solid = Owned<rcHeightfield, rcFreeHeightField>;

// Null if Recast fails.
Solid rasterize(const MeshSettings& settings, const Raster& raster, std::span<const SceneTriangle> triangles) {
  rcContext context(false);
  Solid solid(rcAllocHeightfield());
  if (!solid || !rcCreateHeightfield(&context, *solid, raster.cells, raster.cells, &raster.low.x, &raster.high.x,
                                     settings.cell, raster.layer)) {
    return nullptr;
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
      return nullptr;
  }
  rcFilterLowHangingWalkableObstacles(&context, raster.climb, *solid);
  rcFilterLedgeSpans(&context, raster.height, raster.climb, *solid);
  rcFilterWalkableLowHeightSpans(&context, raster.height, *solid);
  return solid;
}

std::span<rcSpan*> columns_of(const rcHeightfield& solid) {
  return {solid.spans, static_cast<std::size_t>(solid.width) * static_cast<std::size_t>(solid.height)};
}

// Takes away the floors below the layer `low`, and those from the layer that it returns, above which a cell would have
// too many.
unsigned keep_band(rcHeightfield& solid, unsigned low) {
  unsigned high = RC_SPAN_MAX_HEIGHT + 1;
  for (const rcSpan* span : columns_of(solid)) {
    for (int floors = 0; span != nullptr; span = span->next) {
      if (span->area != RC_NULL_AREA && span->smax >= low && ++floors > most_floors)
        high = std::min<unsigned>(high, span->smax);
    }
  }
  if (low == 0 && high > RC_SPAN_MAX_HEIGHT) return high;
  for (rcSpan* span : columns_of(solid)) {
    for (; span != nullptr; span = span->next) {
      if (span->smax < low || span->smax >= high) span->area = RC_NULL_AREA;
    }
  }
  return high;
}

struct Outlines {
  Owned<rcPolyMesh, rcFreePolyMesh> polygons{rcAllocPolyMesh()};
  Owned<rcPolyMeshDetail, rcFreePolyMeshDetail> heights{rcAllocPolyMeshDetail()};
};

bool find_outlines(const MeshSettings& settings, const Raster& raster, rcHeightfield& solid, Outlines& out) {
  rcContext context(false);
  const Owned<rcCompactHeightfield, rcFreeCompactHeightfield> floor(rcAllocCompactHeightfield());
  const Owned<rcContourSet, rcFreeContourSet> contours(rcAllocContourSet());
  return floor && contours && out.polygons && out.heights &&
         rcBuildCompactHeightfield(&context, raster.height, raster.climb, solid, *floor) &&
         rcErodeWalkableArea(&context, settings.clearance(), *floor) && rcBuildDistanceField(&context, *floor) &&
         rcBuildRegions(&context, *floor, settings.border(), least_island, small_region) &&
         rcBuildContours(&context, *floor, outline_error, longest_edge, *contours) && contours->nconts > 0 &&
         rcBuildPolyMesh(&context, *contours, Polygon::max_corners, *out.polygons) && out.polygons->npolys > 0 &&
         rcBuildPolyMeshDetail(&context, *out.polygons, *floor, height_spacing * settings.cell,
                               height_error * settings.cell, *out.heights);
}

void add_polygons(const rcPolyMesh& mesh, Vector<Polygon>& polygons) {
  static_assert(Polygon::wall == RC_MESH_NULL_IDX);
  const std::size_t first = polygons.size();
  polygons.resize(first + static_cast<std::size_t>(mesh.npolys));
  const unsigned short* entry = mesh.polys;
  for (Polygon& polygon : std::span(polygons).subspan(first)) {
    for (; polygon.size < Polygon::max_corners && entry[polygon.size] != RC_MESH_NULL_IDX; ++polygon.size) {
      const unsigned short* cell = mesh.verts + std::ptrdiff_t{3} * entry[polygon.size];
      polygon.corners[polygon.size] =
          Vec3(cell[0], cell[1], cell[2]) * Vec3(mesh.cs, mesh.ch, mesh.cs) + world_up * mesh.bmin[1];
      const unsigned short beyond = entry[Polygon::max_corners + polygon.size];
      polygon.beyond[polygon.size] = static_cast<std::uint16_t>(beyond + (beyond < Polygon::seam ? first : 0));
    }
    entry += 2 * Polygon::max_corners;
  }
}

// Above 0 if `place` is on the inner side of the edge, seen from above. It is twice the area of their triangle.
float inside_by(Vec3 from, Vec3 to, Vec3 place) {
  return (to.z - from.z) * (place.x - from.x) - (to.x - from.x) * (place.z - from.z);
}

// Seen from above.
Vec3 clamped_to(const Polygon& polygon, Vec3 place) {
  Vec3 nearest = place;
  float least = HUGE_VALF;
  for (std::size_t edge = 0; edge < polygon.size; ++edge) {
    const Vec3 from = polygon.corners[edge];
    if (inside_by(from, polygon.corner_after(edge), place) >= 0) continue;
    const Vec3 along = flat(polygon.corner_after(edge) - from);
    const Vec3 point = from + along * glm::clamp(glm::dot(place - from, along) / glm::dot(along, along), 0.0F, 1.0F);
    if (const float gap = glm::dot(flat(point - place), flat(point - place)); gap < least) {
      least = gap;
      nearest = point;
    }
  }
  return nearest;
}

}  // namespace

void Tile::add_detail(const rcPolyMeshDetail& mesh, std::size_t number) {
  const Polygon& polygon = polygons[details_.size()];
  // Its first vertex, their count, its first triangle and their count.
  const unsigned* entry = mesh.meshes + 4 * number;
  Detail detail{polygon.corners[0], polygon.corners[0], static_cast<std::uint32_t>(detail_triangles_.size()), entry[3]};
  for (std::size_t triangle = entry[2]; triangle < entry[2] + entry[3]; ++triangle) {
    for (const unsigned char* index = mesh.tris + 4 * triangle; Vec3 & corner : detail_triangles_.emplace_back()) {
      const float* vertex = mesh.verts + std::size_t{3} * (entry[0] + *index);
      // Recast's copies of the polygon's own corners are a layer too high.
      corner = *index < polygon.size ? polygon.corners[*index] : Vec3(vertex[0], vertex[1], vertex[2]);
      detail.low = glm::min(detail.low, corner);
      detail.high = glm::max(detail.high, corner);
      ++index;
    }
  }
  details_.push_back(detail);
}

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
  rehome(polygons, host);
  rehome(details_, host);
  rehome(detail_triangles_, host);
  const Raster raster = raster_for(settings, source.triangles);
  // Links join two bands, as they join any two parts of the mesh with a walk between them.
  for (unsigned low = 0; low <= RC_SPAN_MAX_HEIGHT;) {
    const Solid solid = rasterize(settings, raster, source.triangles);
    if (!solid) break;
    low = keep_band(*solid, low);
    Outlines outlines;
    if (!find_outlines(settings, raster, *solid, outlines)) continue;
    const auto count = static_cast<std::size_t>(outlines.polygons->npolys);
    if (polygons.size() + count >= Polygon::seam) break;
    add_polygons(*outlines.polygons, polygons);
    details_.reserve(polygons.size());
    detail_triangles_.reserve(detail_triangles_.size() + static_cast<std::size_t>(outlines.heights->ntris));
    for (std::size_t number = 0; number < count; ++number) add_detail(*outlines.heights, number);
  }
  if (polygons.empty()) return;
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

std::span<std::uint16_t> Tile::polygons_near(Vec3 centre, Vec3 reach, std::span<std::uint16_t> found) const {
  // Metres, for the rounding of a place that is on the tile's border.
  constexpr float margin = 0.001F;
  std::size_t count = 0;
  for (std::size_t index = 0; index < details_.size() && count < found.size(); ++index) {
    const Vec3 apart = glm::max(details_[index].low - centre, centre - details_[index].high) - reach;
    if (std::max({apart.x, apart.y, apart.z}) <= margin) found[count++] = static_cast<std::uint16_t>(index);
  }
  return found.first(count);
}

Vec3 Tile::nearest_on(std::uint16_t polygon, Vec3 place) const {
  Vec3 nearest = clamped_to(polygons[polygon], place);
  nearest.y = polygons[polygon].corners[0].y;
  // Rounding may leave a point on an edge outside every triangle, so take the one that it is least outside.
  float best = -HUGE_VALF;
  for (const auto& [a, b, c] : std::span(detail_triangles_).subspan(details_[polygon].first, details_[polygon].count)) {
    const float area = inside_by(a, b, c);
    if (area == 0) continue;
    const Vec3 weights = Vec3(inside_by(b, c, nearest), inside_by(c, a, nearest), inside_by(a, b, nearest)) / area;
    const float least = std::min({weights.x, weights.y, weights.z});
    if (least <= best) continue;
    best = least;
    nearest.y = glm::clamp(a.y + weights.y * (b.y - a.y) + weights.z * (c.y - a.y), std::min({a.y, b.y, c.y}),
                           std::max({a.y, b.y, c.y}));
    if (best >= 0) break;
  }
  return nearest;
}

}  // namespace traceur
