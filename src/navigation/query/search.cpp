// The working memory of a search, and exploring. The search for a route is in route_finder.cpp.
#include "navigation/query/search.hpp"

#include <algorithm>
#include <bit>

namespace traceur {
namespace {

// Polygons. Memory for so many is made at the start, and a longer search makes more.
constexpr std::size_t usual_polygons = 4096;

bool covers(PolygonRef on, Point place) {
  const Polygon& polygon = on.polygon();
  const Vec3 local = on.tile->to_local(place);
  for (std::size_t edge = 0; edge < polygon.size; ++edge) {
    const Vec3 run = polygon.corner_after(edge) - polygon.corners[edge];
    if (glm::dot(local - polygon.corners[edge], Vec3(-run.z, 0, run.x)) > 0) return false;
  }
  return true;
}

Point nearest_on(const Portal& portal, Point place) {
  const Vec3 run = flat(Vec3(portal.right - portal.left));
  const float share = glm::dot(Vec3(place - portal.left), run) / std::max(glm::dot(run, run), 1e-12F);
  return glm::mix(portal.left, portal.right, static_cast<double>(glm::clamp(share, 0.0F, 1.0F)));
}

}  // namespace

Search::Index::Index(Allocator* host) : slots_(2 * usual_polygons, host) {}

void Search::Index::clear() {
  count_ = 0;
  if (++round_ != 0) return;
  std::ranges::fill(slots_, Slot{});
  round_ = 1;
}

// Addresses decide only where a polygon is kept, and never the number that it gets.
std::size_t Search::Index::slot_of(PolygonRef polygon) const {
  constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
  const std::uint64_t address = std::bit_cast<std::uintptr_t>(polygon.tile);
  auto at = static_cast<std::size_t>((address + polygon.index * std::uint64_t{0x10001}) * golden_ratio >> 32U);
  for (;; ++at) {
    at &= slots_.size() - 1;
    const Slot& slot = slots_[at];
    if (slot.round != round_ || (slot.tile == polygon.tile && slot.index == polygon.index)) return at;
  }
}

std::uint32_t Search::Index::find(PolygonRef polygon) const {
  const Slot& slot = slots_[slot_of(polygon)];
  return slot.round == round_ ? slot.number : none;
}

std::uint32_t Search::Index::add(PolygonRef polygon) {
  if (std::size_t{2} * count_ >= slots_.size()) {
    Vector<Slot> old(2 * slots_.size(), slots_.get_allocator());
    std::swap(old, slots_);
    for (const Slot& slot : old) {
      if (slot.round == round_) slots_[slot_of({slot.tile, slot.index})] = slot;
    }
  }
  Slot& slot = slots_[slot_of(polygon)];
  if (slot.round != round_) slot = {polygon.tile, count_++, polygon.index, round_};
  return slot.number;
}

Search::Search(Allocator* host)
    : nodes_(host),
      index_(host),
      open_(host),
      island_(host),
      island_index_(host),
      chain_(host),
      portals_(host),
      route_(host) {
  nodes_.reserve(usual_polygons);
  open_.reserve(2 * usual_polygons);
  island_.reserve(usual_polygons);
  constexpr std::size_t usual_route = 512;
  chain_.reserve(usual_route);
  portals_.reserve(usual_route);
  route_.reserve(usual_route);
}

void Search::begin(const NavPoint& start) {
  nodes_.assign(1, {.polygon = start.on, .place = start.place});
  index_.clear();
  index_.add(start.on);
}

std::span<const Search::Node> Search::explore(NavMeshQuery& navmesh, const NavPoint& start, bool with_links,
                                              float radius, std::size_t most) {
  begin(start);
  for (std::uint32_t at = 0; at < nodes_.size(); ++at) {
    const auto reach = [&](PolygonRef polygon, Point place, const Link* link) {
      if (nodes_.size() >= most || map_distance(place, start.place) > radius) return;
      if (index_.add(polygon) == nodes_.size())
        nodes_.push_back({.polygon = polygon, .parent = at, .place = place, .link = link});
    };
    const PolygonRef here = nodes_[at].polygon;
    navmesh.for_each_portal(here,
                            [&](const Portal& portal) { reach(portal.to, nearest_on(portal, start.place), nullptr); });
    if (!with_links) continue;
    navmesh.for_each_link(here, [&](const Link& link) {
      if (const std::optional<PolygonRef> end = navmesh.end_of(link)) reach(*end, link.to.place, &link);
    });
  }
  return nodes_;
}

Point Search::random_place(NavMeshQuery& navmesh, const NavPoint& start, float radius, Random& random) {
  constexpr int most_tries = 16;
  const std::span<const Node> reached = explore(navmesh, start, false, radius, usual_polygons);
  Point place = start.place;
  for (int i = 0; i < most_tries; ++i) {
    const Vec3 way = direction_of_yaw(random.between(0, 360));
    place = start.place + Point(way * (radius * std::sqrt(random.between(0, 1))));
    const auto found = std::ranges::find_if(reached, [&](const Node& node) { return covers(node.polygon, place); });
    if (found == reached.end()) continue;
    const Tile& tile = *found->polygon.tile;
    return tile.to_world(tile.nearest_on(found->polygon.index, tile.to_local(place)));
  }
  // The mesh is a small part of the circle, so any of its polygons will do.
  const Node& node = reached[random.below(static_cast<std::uint32_t>(reached.size()))];
  const Tile& tile = *node.polygon.tile;
  const Point nearby = tile.to_world(tile.nearest_on(node.polygon.index, tile.to_local(place)));
  return map_distance(nearby, start.place) <= radius ? nearby : node.place;
}

float duration_of(std::span<const RoutePoint> route, float speed) {
  float seconds = 0;
  for (std::size_t i = 1; i < route.size(); ++i) {
    const auto length = static_cast<float>(glm::distance(route[i - 1].place, route[i].place));
    seconds += route[i].passage == Passage::walk ? length / std::max(speed, 0.01F) : route[i].seconds;
  }
  return seconds;
}

}  // namespace traceur
