// The only file that uses Recast.
#include "navigation/mesh/tile_builder.hpp"

#include <Recast.h>

#include <algorithm>
#include <utility>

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

// The cells that triangles cover in one step, and the polygons whose detail is found in one.
constexpr float cells_in_a_step = 8000;
constexpr int polygons_in_a_step = 6;

using Triangle = TileSource::Triangle;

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

Vec3 normal_of(const Triangle& triangle) {
  const auto& [a, b, c] = triangle;
  return glm::cross(b - a, c - a);
}

// The heights that a triangle has over the raster, or a range that holds them.
Vec2 heights_of(const Triangle& triangle, const Raster& raster) {
  const auto& [a, b, c] = triangle;
  const Vec2 own{std::min({a.y, b.y, c.y}), std::max({a.y, b.y, c.y})};
  const Vec3 normal = normal_of(triangle);
  if (std::abs(normal.y) <= 0.01F * glm::length(normal)) return own;
  const Vec3 half = flat(raster.high - raster.low) / 2.0F;
  const float middle = a.y - glm::dot(flat(normal), raster.low + half - a) / normal.y;
  const float spread = glm::dot(glm::abs(normal), half) / std::abs(normal.y);
  return glm::clamp(Vec2(middle - spread, middle + spread), own.x, own.y);
}

Raster raster_for(const MeshSettings& settings, const Vector<Triangle>& triangles) {
  Raster raster;
  raster.cells = MeshSettings::cells_per_tile + 2 * settings.border();
  raster.low = flat(Vec3(-settings.cell * static_cast<float>(settings.border())));
  raster.high = raster.low + flat(Vec3(settings.cell * static_cast<float>(raster.cells)));
  Vector<float> bottoms(triangles.get_allocator());
  bottoms.reserve(triangles.size());
  float top = -HUGE_VALF;
  for (const Triangle& triangle : triangles) {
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

// For the next polygon of `tile` that has none, which has that number in `mesh`.
void add_detail(const rcPolyMeshDetail& mesh, std::size_t number, Tile& tile) {
  const Polygon& polygon = tile.polygons[tile.details.size()];
  // Its first vertex, their count, its first triangle and their count.
  const unsigned* entry = mesh.meshes + 4 * number;
  tile.details.push_back({static_cast<std::uint32_t>(tile.detail_triangles.size()), entry[3]});
  for (std::size_t triangle = entry[2]; triangle < entry[2] + entry[3]; ++triangle) {
    for (const unsigned char* index = mesh.tris + 4 * triangle; Vec3 & corner : tile.detail_triangles.emplace_back()) {
      const float* vertex = mesh.verts + std::size_t{3} * (entry[0] + *index);
      // Recast's copies of the polygon's own corners are a layer too high.
      corner = *index < polygon.size ? polygon.corners[*index] : Vec3(vertex[0], vertex[1], vertex[2]);
      ++index;
    }
  }
}

}  // namespace

// Each stage names the next, and returns its work. A tile with too many floors goes through them once for each band,
// and links join two bands as they join any two parts of the mesh with a walk between them.
class TileBuilder::Stages : public Hosted {
 public:
  Stages(const MeshSettings& settings, TileKey key, const TileSource& source, Allocator* host)
      : tile(share_hosted<Tile>(host, host)), settings_(settings), triangles_(source.triangles, host) {
    tile->key = key;
    tile->origin = settings.origin_of(key);
    tile->source_box = settings.source_box(key);
    tile->source_stamp = source.stamp;
    tile->block_stamps = source.block_stamps;
    if (triangles_.empty()) next = nullptr;
  }

  using Stage = Work (Stages::*)();
  Stage next = &Stages::sort;
  std::shared_ptr<Tile> tile;

 private:
  // Where two surfaces meet in one cell, the later decides whether it can be walked on.
  Work sort() {
    std::ranges::sort(triangles_, {}, [](const Triangle& one) {
      const auto& [a, b, c] = one;
      return std::array{std::max({a.y, b.y, c.y}), a.x, a.z, b.x, b.z, c.x, c.z, a.y, b.y, c.y};
    });
    raster_ = raster_for(settings_, triangles_);
    next = &Stages::begin_band;
    return static_cast<Work>(triangles_.size() / 12);
  }

  Work begin_band() {
    solid_.reset(rcAllocHeightfield());
    done_ = 0;
    next = &Stages::rasterize;
    if (band_ > RC_SPAN_MAX_HEIGHT || !solid_ ||
        !rcCreateHeightfield(&context_, *solid_, raster_.cells, raster_.cells, &raster_.low.x, &raster_.high.x,
                             settings_.cell, raster_.layer)) {
      tile->index();
      next = nullptr;
    }
    return 5;
  }

  Work rasterize() {
    // Setting a triangle up takes as long as so many cells.
    constexpr float least_cells = 8;
    // Recast's own test of slopes sees one side of a triangle only, and uses the C library's cosine.
    const float least_normal_y = least_walkable_normal_y({.max_slope = settings_.max_slope});
    const auto side = static_cast<float>(raster_.cells);
    float cells = 0;
    for (; done_ < triangles_.size() && cells < cells_in_a_step; ++done_) {
      const auto& [a, b, c] = triangles_[done_];
      const Vec3 normal = normal_of(triangles_[done_]);
      const Vec3 size = glm::min((glm::max(glm::max(a, b), c) - glm::min(glm::min(a, b), c)) / settings_.cell, side);
      cells += least_cells + size.x + size.z +
               std::min(std::abs(normal.y) / (2 * settings_.cell * settings_.cell), size.x * size.z);
      const bool walkable = std::abs(normal.y) >= least_normal_y * glm::length(normal);
      if (normal != Vec3(0.0F)) {
        rcRasterizeTriangle(&context_, &a.x, &b.x, &c.x, walkable ? RC_WALKABLE_AREA : RC_NULL_AREA, *solid_,
                            raster_.climb);
      }
    }
    if (done_ == triangles_.size()) next = &Stages::filter;
    return static_cast<Work>(cells / 80);
  }

  Work filter() {
    rcFilterLowHangingWalkableObstacles(&context_, raster_.climb, *solid_);
    // This leaves the next fewer spans to look round.
    rcFilterWalkableLowHeightSpans(&context_, raster_.height, *solid_);
    rcFilterLedgeSpans(&context_, raster_.height, raster_.climb, *solid_);
    band_ = keep_band(*solid_, band_);
    next = &Stages::compact;
    return 150;
  }

  // A band that Recast fails in is left out. The work is that of so many spans in a unit.
  Work go_on(bool succeeded, Stage stage, int spans_in_a_unit) {
    next = succeeded ? stage : &Stages::begin_band;
    return succeeded ? static_cast<Work>(floor_->spanCount / spans_in_a_unit) : 0;
  }

  Work compact() {
    floor_.reset(rcAllocCompactHeightfield());
    return go_on(floor_ && rcBuildCompactHeightfield(&context_, raster_.height, raster_.climb, *solid_, *floor_),
                 &Stages::erode, 150);
  }
  Work erode() { return go_on(rcErodeWalkableArea(&context_, settings_.clearance(), *floor_), &Stages::measure, 150); }
  Work measure() { return go_on(rcBuildDistanceField(&context_, *floor_), &Stages::partition, 100); }
  Work partition() {
    return go_on(rcBuildRegions(&context_, *floor_, settings_.border(), least_island, small_region), &Stages::outline,
                 50);
  }

  Work outline() {
    const Owned<rcContourSet, rcFreeContourSet> contours(rcAllocContourSet());
    outlines_.reset(rcAllocPolyMesh());
    const bool has_polygons =
        contours && outlines_ && rcBuildContours(&context_, *floor_, outline_error, longest_edge, *contours) &&
        contours->nconts > 0 && rcBuildPolyMesh(&context_, *contours, Polygon::max_corners, *outlines_) &&
        outlines_->npolys > 0 && tile->polygons.size() + static_cast<std::size_t>(outlines_->npolys) < Polygon::seam;
    if (has_polygons) add_polygons(*outlines_, tile->polygons);
    done_ = 0;
    return go_on(has_polygons, &Stages::find_heights, 150);
  }

  Work find_heights() {
    // Recast takes a whole mesh, so it is shown a few polygons as one.
    rcPolyMesh& mesh = *outlines_;
    const int count = std::min(mesh.npolys - static_cast<int>(done_), polygons_in_a_step);
    const auto whole = std::tuple(mesh.polys, mesh.regs, mesh.npolys);
    mesh.polys += done_ * 2 * Polygon::max_corners;
    mesh.regs += done_;
    mesh.npolys = count;
    const Owned<rcPolyMeshDetail, rcFreePolyMeshDetail> heights(rcAllocPolyMeshDetail());
    const bool is_found = heights && rcBuildPolyMeshDetail(&context_, mesh, *floor_, height_spacing * settings_.cell,
                                                           height_error * settings_.cell, *heights);
    std::tie(mesh.polys, mesh.regs, mesh.npolys) = whole;
    for (int number = 0; number < count; ++number, ++done_) {
      if (is_found) add_detail(*heights, static_cast<std::size_t>(number), *tile);
    }
    // A polygon with no detail is level.
    tile->details.resize(tile->polygons.size() - (static_cast<std::size_t>(mesh.npolys) - done_));
    if (std::cmp_equal(done_, mesh.npolys)) next = &Stages::begin_band;
    return static_cast<Work>(count * (2 + floor_->spanCount / (100 * mesh.npolys)));
  }

  MeshSettings settings_;
  Vector<Triangle> triangles_;
  rcContext context_{false};
  Raster raster_;
  /// The lowest layer of the next band; and the triangles or the polygons that the stage has done.
  unsigned band_ = 0;
  std::size_t done_ = 0;
  Owned<rcHeightfield, rcFreeHeightField> solid_;
  Owned<rcCompactHeightfield, rcFreeCompactHeightfield> floor_;
  Owned<rcPolyMesh, rcFreePolyMesh> outlines_;
};

TileBuilder::TileBuilder(const MeshSettings& settings, TileKey key, const TileSource& source, Allocator* host)
    : stages_(make_hosted<Stages>(host, settings, key, source, host)) {}
TileBuilder::TileBuilder(TileBuilder&&) noexcept = default;
TileBuilder& TileBuilder::operator=(TileBuilder&&) noexcept = default;
TileBuilder::~TileBuilder() = default;

Work TileBuilder::advance() { return stages_->next != nullptr ? ((*stages_).*stages_->next)() : 0; }

std::shared_ptr<const Tile> TileBuilder::tile() const { return stages_->next == nullptr ? stages_->tile : nullptr; }

}  // namespace traceur
