#include "navigation/mesh/tile.hpp"

#include <algorithm>

#include "navigation/mesh/hash.hpp"

namespace traceur {
namespace {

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

Tile::Tile(Allocator* host) : polygons(host), details(host), detail_triangles(host) {
  for (Vector<Seam>& side : seams) rehome(side, host);
}

void Tile::index() {
  if (polygons.empty()) return;
  Hash64 shape;
  for (std::size_t index = 0; index < polygons.size(); ++index) {
    const Polygon& polygon = polygons[index];
    Detail& detail = details[index];
    detail.low = detail.high = polygon.corners[0];
    for (const TileSource::Triangle& triangle : std::span(detail_triangles).subspan(detail.first, detail.count)) {
      for (const Vec3 corner : triangle) {
        detail.low = glm::min(detail.low, corner);
        detail.high = glm::max(detail.high, corner);
      }
    }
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

bool Tile::is_near(std::size_t polygon, Vec3 centre, Vec3 reach) const {
  // Metres, for the rounding of a place that is on the tile's border.
  constexpr float margin = 0.001F;
  const Vec3 apart = glm::max(details[polygon].low - centre, centre - details[polygon].high) - reach;
  return std::max({apart.x, apart.y, apart.z}) <= margin;
}

std::span<std::uint16_t> Tile::polygons_near(Vec3 centre, Vec3 reach, std::span<std::uint16_t> found) const {
  std::size_t count = 0;
  for (std::size_t index = 0; index < details.size() && count < found.size(); ++index) {
    if (is_near(index, centre, reach)) found[count++] = static_cast<std::uint16_t>(index);
  }
  return found.first(count);
}

Vec3 Tile::nearest_on(std::uint16_t polygon, Vec3 place) const {
  Vec3 nearest = clamped_to(polygons[polygon], place);
  nearest.y = polygons[polygon].corners[0].y;
  // Rounding may leave a point on an edge outside every triangle, so take the one that it is least outside.
  float best = -HUGE_VALF;
  for (const auto& [a, b, c] : std::span(detail_triangles).subspan(details[polygon].first, details[polygon].count)) {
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
