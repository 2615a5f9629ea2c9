#include "navigation/drawing.hpp"

#include "traceur/core/enum.hpp"

#include <string>

namespace traceur {
namespace {

constexpr Colour outline_colour = 0x1F6FEB;
constexpr Colour inner_colour = 0x8FB8F2;
constexpr Colour route_colour = 0xFF2D95;
constexpr EnumTable<Passage, Colour> passage_colours{
    {Passage::walk, route_colour}, {Passage::squeeze, 0x9AA4AE}, {Passage::move, 0x2BD96B}, {Passage::jump, 0xE066FF},
    {Passage::drop, 0xFF8C26},     {Passage::path, 0x00D9C8},    {Passage::mode, 0xF4E640}, {Passage::lift, 0xFFFFFF}};

// Metres. Lines are lifted so that the floor does not hide them.
constexpr Point line_lift{0, 0.05, 0};

void draw_link(Point from, const RoutePoint& to, Colour colour, DebugDraw& out) {
  constexpr int pieces = 6;
  const bool is_level = is_any_of(to.passage, Passage::squeeze, Passage::path, Passage::lift) ||
                        (to.passage == Passage::move && is_about(to.move, MoveTraits::Subject::opening));
  const double arch = is_level ? 0.0 : 0.5 + 0.4 * std::abs(to.place.y - from.y);
  Point last = from + line_lift;
  for (int i = 1; i <= pieces; ++i) {
    const double share = static_cast<double>(i) / pieces;
    const Point next = glm::mix(from, to.place, share) + line_lift + Point(0, 4 * arch * share * (1 - share), 0);
    if (i == pieces) {
      out.arrow(last, next, colour);
    } else {
      out.line(last, next, colour);
    }
    last = next;
  }
}

// In pieces that follow the floor.
void draw_edge(const Tile& tile, std::uint16_t index, std::size_t edge, DebugDraw& out) {
  constexpr float longest_piece = 1.5F;
  const Polygon& polygon = tile.polygons[index];
  const Vec3 from = polygon.corners[edge];
  const Vec3 to = polygon.corner_after(edge);
  const int pieces = 1 + static_cast<int>(glm::distance(from, to) / longest_piece);
  const auto at = [&](int i) {
    return tile.to_world(
               tile.nearest_on(index, glm::mix(from, to, static_cast<float>(i) / static_cast<float>(pieces)))) +
           line_lift;
  };
  for (int i = 0; i < pieces; ++i)
    out.line(at(i), at(i + 1), polygon.beyond[edge] == Polygon::wall ? outline_colour : inner_colour);
}

}  // namespace

void draw_mesh(NavMeshQuery& navmesh, Point place, float range, DebugDraw& out) {
  navmesh.settings.for_each_key_in(
      {place - static_cast<double>(range), place + static_cast<double>(range)}, [&](TileKey key) {
        const Tile& tile = navmesh.tile(key);
        if (tile.polygons.empty()) return;
        for (std::size_t index = 0; index < tile.polygons.size(); ++index) {
          const Polygon& polygon = tile.polygons[index];
          for (std::size_t edge = 0; edge < polygon.size; ++edge) {
            if (polygon.beyond[edge] < index || map_distance(tile.to_world(polygon.corners[edge]), place) > range)
              continue;
            draw_edge(tile, static_cast<std::uint16_t>(index), edge, out);
          }
        }
        for (const Link& link : navmesh.links(key).links) {
          if (map_distance(link.from, place) > range) continue;
          draw_link(link.from, link.to, passage_colours[link.to.passage], out);
        }
      });
}

void draw_route(Point feet, std::span<const RoutePoint> ahead, DebugDraw& out) {
  for (const RoutePoint& point : ahead) {
    if (point.passage == Passage::walk) {
      out.line(feet + 2.0 * line_lift, point.place + 2.0 * line_lift, route_colour);
    } else {
      draw_link(feet, point, route_colour, out);
      out.label(point.place + line_lift, std::string(name_of(point)), route_colour);
    }
    feet = point.place;
  }
  constexpr float mark_size = 0.25F;
  if (!ahead.empty()) out.cross(feet + line_lift, mark_size, route_colour);
}

}  // namespace traceur
