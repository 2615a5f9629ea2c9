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
      source_.triangles.push_back(triangle);
      const Source& whose = triangle.source;
      const std::uint64_t name = std::uint64_t{whose.body.index} << 33U | std::uint64_t{whose.triangle} << 1U;
      const std::uint64_t stamp = Hash64{name + (whose.climbable ? 1 : 0)}.vector(a).vector(b).vector(c).value;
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

TileSource::TileSource(const Scene& scene, const MeshSettings& settings, TileKey key, Allocator* host)
    : triangles(host) {
  Box box = settings.source_box(key);
  box.low.y = scene.bounds().low.y - 1;
  box.high.y = scene.bounds().high.y + 1;
  Collector collector(*this, static_cast<float>(settings.tile_size()),
                      static_cast<float>(settings.border()) * settings.cell);
  scene.find_triangles(box, settings.origin_of(key), settings.filter, collector);
}

}  // namespace traceur
