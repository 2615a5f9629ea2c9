// Where tiles lie, and which triangles each is made from.
#include <algorithm>

#include "navigation/mesh/hash.hpp"
#include "navigation/mesh/tile.hpp"

namespace traceur {
namespace {

class Collector final : public TriangleSink {
 public:
  Collector(TileSource& source, float size, float border) : source_(source), size_(size), border_(border) {}

  bool take(std::span<const SceneTriangle> triangles) override {
    for (const SceneTriangle& triangle : triangles) {
      const auto& [a, b, c] = triangle.corners;
      const Vec3 low = glm::min(glm::min(a, b), c);
      const Vec3 high = glm::max(glm::max(a, b), c);
      // A back end may offer more than was asked for.
      if (std::min(high.x, high.z) < -border_ || std::max(low.x, low.z) > size_ + border_) continue;
      source_.triangles.push_back(triangle.corners);
      const std::uint64_t stamp = Hash64{triangle.source.climbable ? 1U : 0U}.vector(a).vector(b).vector(c).value;
      source_.stamp += stamp;
      if (std::min(high.x, high.z) < 0 || std::max(low.x, low.z) > size_) continue;
      for (int z = block_of(low.z); z <= block_of(high.z); ++z) {
        for (int x = block_of(low.x); x <= block_of(high.x); ++x)
          source_.block_stamps[z * TileSource::blocks + x] += stamp;
      }
    }
    return true;
  }

 private:
  int block_of(float coordinate) const {
    return static_cast<int>(glm::clamp(coordinate / size_ * TileSource::blocks, 0.0F, TileSource::blocks - 1.0F));
  }

  TileSource& source_;
  float size_;
  float border_;
};

// Nobody is to take a short cut under a lift.
void add_shaft(const Volume& lift, Point origin, TriangleSink& sink) {
  const Vec3 half = lift.def.size / 2.0F + lift.def.radius;
  const auto corner = [&](int side, float up) {
    const Vec3 way(side % 4 < 2 ? 1 : -1, up, (side + 1) % 4 < 2 ? 1 : -1);
    return Vec3(lift.def.centre - origin) + lift.axes * (half * way);
  };
  for (int side = 0; side < 4; ++side) {
    const std::array<SceneTriangle, 2> wall{{{{corner(side, -1), corner(side + 1, -1), corner(side + 1, 1)}},
                                             {{corner(side, -1), corner(side + 1, 1), corner(side, 1)}}}};
    sink.take(wall);
  }
}

}  // namespace

// A third of the radius finds every door with 0.7 radii to spare. A very thin body gets no finer a raster than this
// share of its height, or its tiles would be tiny.
MeshSettings::MeshSettings(const ControllerSettings& body, Filter bodies)
    : height(body.height),
      radius(body.radius),
      step_height(body.step_height),
      max_slope(body.max_slope),
      filter(bodies),
      cell(std::max(body.radius / 3, body.height / 27)) {}

TileKey MeshSettings::key_at(Point place) const {
  constexpr double furthest = 1e9;
  const Point tiles = glm::clamp(glm::floor(place / tile_size()), -furthest, furthest);
  return {static_cast<std::int32_t>(tiles.x), static_cast<std::int32_t>(tiles.z)};
}

int MeshSettings::clearance() const { return static_cast<int>(std::ceil(radius / cell - 0.01F)); }

Box MeshSettings::source_box(TileKey key) const {
  const double margin = border() * static_cast<double>(cell);
  return at_any_height({origin_of(key) - margin, origin_of(key) + (tile_size() + margin)});
}

TileSource find_source(const Scene& scene, const Markup& markup, const MeshSettings& settings, TileKey key,
                       Allocator* host) {
  Box box = settings.source_box(key);
  box.low.y = scene.bounds().low.y - 1;
  box.high.y = scene.bounds().high.y + 1;
  TileSource source{Vector<TileSource::Triangle>(host)};
  Collector collector(source, static_cast<float>(settings.tile_size()),
                      static_cast<float>(settings.border()) * settings.cell);
  scene.find_triangles(box, settings.origin_of(key), settings.filter, collector);
  markup.volumes.for_each_in(box, [&](const Volume& volume) {
    if (volume.def.type == lift_volume) add_shaft(volume, settings.origin_of(key), collector);
  });
  return source;
}

}  // namespace traceur
