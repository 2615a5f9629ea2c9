// One tile of the navmesh. It is a pure function of the triangles there and of the capsule, it is immutable,
// and it knows nothing of its neighbours. Its coordinates are floats from its own corner, so distance costs no
// precision.
#pragma once

#include <array>
#include <span>

#include "movement/markup/markup.hpp"
#include "traceur/core/memory.hpp"
#include "traceur/motion/controller.hpp"

namespace traceur {

/// A tile's column along X and its row along Z.
struct TileKey {
  std::int32_t x = 0;
  std::int32_t z = 0;
  friend bool operator==(TileKey, TileKey) = default;
};

inline Box at_any_height(const Box& box) {
  return {{box.low.x, -HUGE_VAL, box.low.z}, {box.high.x, HUGE_VAL, box.high.z}};
}

/// All that a mesh depends on, besides the level.
struct MeshSettings {
  static constexpr int cells_per_tile = 96;

  MeshSettings(const ControllerSettings& body, Filter bodies);

  /// Metres.
  double tile_size() const { return cells_per_tile * static_cast<double>(cell); }
  TileKey key_at(Point place) const;
  Point origin_of(TileKey key) const { return {key.x * tile_size(), 0, key.z * tile_size()}; }
  /// Calls `visit(key)` for each tile that meets the box on the map, row by row.
  template <typename Visit>
  void for_each_key_in(const Box& box, const Visit& visit) const {
    const TileKey low = key_at(box.low);
    const TileKey high = key_at(box.high);
    for (TileKey key = low; key.z <= high.z; ++key.z) {
      for (key.x = low.x; key.x <= high.x; ++key.x) visit(key);
    }
  }
  /// Holds all that a tile is made from, at any height.
  Box source_box(TileKey key) const;
  /// Cells that the mesh keeps from a wall; and that are rasterised round a tile, so that neighbours agree.
  int clearance() const;
  int border() const { return clearance() + 3; }

  float height;
  float radius;
  float step_height;
  float max_slope;
  Filter filter;
  /// Metres across one cell of the raster.
  float cell;
};

/// Building is counted in work. One unit takes about as long as one step of a controller.
using Work = std::uint32_t;

/// The triangles that one tile is made from.
struct TileSource {
  /// A tile is this many blocks across. Each block has a hash, so that a small change spoils few links.
  static constexpr int blocks = 4;
  using BlockStamps = std::array<std::uint64_t, std::size_t{blocks} * blocks>;

  using Triangle = std::array<Vec3, 3>;

  /// From the tile's corner, in any order.
  Vector<Triangle> triangles;
  /// These depend neither on that order nor on how the scene numbers its bodies.
  std::uint64_t stamp = 0;
  BlockStamps block_stamps{};
};

/// The scene's triangles there, and walls round the shafts of lifts. The markup's volumes must be indexed.
TileSource find_source(const Scene& scene, const Markup& markup, const MeshSettings& settings, TileKey key,
                       Allocator* host);

/// Convex. With `edge` from one corner to the next, (-edge.z, edge.x) points out of it.
struct Polygon {
  static constexpr std::size_t max_corners = 6;
  /// In `beyond`, for an edge that ends the mesh; and, plus the side, for one that goes on in the next tile.
  static constexpr std::uint16_t wall = 0xFFFF;
  static constexpr std::uint16_t seam = 0x8000;

  Vec3 corner_after(std::size_t edge) const { return corners[edge + 1 == size ? 0 : edge + 1]; }

  std::array<Vec3, max_corners> corners{};
  /// For the edge that starts at each corner: the index of the polygon across it.
  std::array<std::uint16_t, max_corners> beyond{};
  std::uint8_t size = 0;
};

/// A polygon's edge on one side of its tile.
struct Seam {
  std::uint16_t polygon = 0;
  /// Its ends, the lower first: x is along the side, and y is the height.
  Vec2 low{0.0F};
  Vec2 high{0.0F};
};

/// The step to the tile on each side. Opposite sides differ by 2.
inline constexpr std::array<TileKey, 4> tile_sides{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}};

struct Tile {
  /// A polygon's detail mesh, which follows the floor's height: its run of triangles, and its box.
  struct Detail {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    Vec3 low{0.0F};
    Vec3 high{0.0F};
  };

  /// It is nowhere, and has no polygons.
  explicit Tile(Allocator* host = nullptr);

  /// Works out the seams, the details' boxes and the shape's stamp from the rest.
  void index();
  /// Whether the polygon's box meets the one within `reach` of `centre`.
  bool is_near(std::size_t polygon, Vec3 centre, Vec3 reach) const;
  /// Fills `found` with those that do, and returns that part of it.
  std::span<std::uint16_t> polygons_near(Vec3 centre, Vec3 reach, std::span<std::uint16_t> found) const;
  /// At the height of the floor there.
  Vec3 nearest_on(std::uint16_t polygon, Vec3 place) const;

  Vec3 to_local(Point place) const { return Vec3(place - origin); }
  Point to_world(Vec3 place) const { return origin + Point(place); }

  TileKey key;
  Point origin{0.0};
  Box source_box;
  std::uint64_t source_stamp = 0;
  TileSource::BlockStamps block_stamps{};
  Vector<Polygon> polygons;
  /// In step with the polygons.
  Vector<Detail> details;
  Vector<TileSource::Triangle> detail_triangles;
  std::array<Vector<Seam>, 4> seams;
  std::uint64_t shape_stamp = 0;
};

}  // namespace traceur
