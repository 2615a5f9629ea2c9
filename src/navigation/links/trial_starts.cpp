// Chooses where to look for links.
#include <algorithm>

#include "movement/path/spline_follower.hpp"
#include "navigation/links/landings.hpp"
#include "navigation/query/navmesh_query.hpp"

namespace traceur {
namespace {

// In body radii. Along an edge, close enough to find the narrowest window that can be vaulted through.
constexpr float spacing = 2.5F;
// From the edge of the mesh back to where a link starts: room to gather speed for a leap or a slide.
constexpr float longest_run_up = 2.3F;
// From the end of a path back to where its link starts.
constexpr float doorstep = 2.5F;
// The cosine within which two headings from one place are the same.
constexpr float same_heading = 0.85F;
constexpr std::size_t walls_in_a_part = 12;
constexpr std::size_t work_of_an_edge = 8;

class Finder {
 public:
  Finder(NavMeshQuery& navmesh, TileKey key, Vector<LinkTrial::Start>& found)
      : navmesh_(navmesh), body_(navmesh.body), tile_(navmesh.tile(key)), found_(found) {}

  /// A part is a run of the edges at which the mesh ends.
  bool add_part(std::size_t part) {
    for (std::size_t index = 0; index < tile_.polygons.size(); ++index) {
      const Polygon& polygon = tile_.polygons[index];
      for (std::size_t edge = 0; edge < polygon.size; ++edge) {
        const PolygonRef on{&tile_, static_cast<std::uint16_t>(index)};
        const Vec3 run = flat(polygon.corner_after(edge) - polygon.corners[edge]);
        if (run != Vec3(0.0F) && ends_mesh(on, edge))
          walls_.push_back(
              {on, polygon.corners[edge], polygon.corner_after(edge), Vec3(-run.z, 0, run.x) / glm::length(run)});
      }
    }
    const std::size_t end = std::min((part + 1) * walls_in_a_part, walls_.size());
    for (std::size_t wall = part * walls_in_a_part; wall < end; ++wall) {
      add_edge(walls_[wall]);
      add_tips(walls_[wall]);
    }
    if (part == 0) {
      add_paths();
      add_lifts();
    }
    for_each_offer(navmesh_, tile_.source_box, edges_,
                   [this](ModeId mode, const ModeLink& link) { add_offer(mode, link); });
    navmesh_.work += static_cast<Work>(walls_.size() / 8 + edges_.size() * work_of_an_edge);
    return end < walls_.size();
  }

 private:
  /// An edge at which the mesh ends.
  struct Wall {
    PolygonRef on;
    Vec3 from;
    Vec3 to;
    Vec3 out;
  };

  // A seam does too, where the next tile's share of the floor was too small a sliver to keep.
  bool ends_mesh(PolygonRef on, std::size_t edge) {
    const Polygon& polygon = tile_.polygons[on.index];
    if (polygon.beyond[edge] < Polygon::seam || polygon.beyond[edge] == Polygon::wall)
      return polygon.beyond[edge] == Polygon::wall;
    const TileKey side = tile_sides[polygon.beyond[edge] - Polygon::seam];
    const Vec3 out = Vec3(side.x, 0, side.z) * (0.05F * body_.radius);
    const Vec3 middle = (polygon.corners[edge] + polygon.corner_after(edge)) / 2.0F;
    const NavPoint inside{on, tile_.to_world(tile_.nearest_on(on.index, middle - out))};
    return !navmesh_.walk(inside, tile_.to_world(middle + out)).whole;
  }

  void add_edge(const Wall& wall) {
    const auto [on, from, to, out] = wall;
    const float length = glm::length(flat(to - from));
    const int count = static_cast<int>(std::ceil(length / (spacing * body_.radius)));
    for (int i = 0; i < count; ++i) {
      const Vec3 sample = glm::mix(from, to, (static_cast<float>(i) + 0.5F) / static_cast<float>(count));
      const NavPoint edge{on, tile_.to_world(tile_.nearest_on(on.index, sample - out * (0.05F * body_.radius)))};
      const Vec3 heading = squared_up(edge.place, out);
      if (has_start_for(edge.place, heading)) continue;
      NavPoint start = navmesh_.walk(edge, edge.place - Point(heading * (longest_run_up * body_.radius))).end;
      if (start.on.tile != &tile_) start = back_in_tile(edge, start.place);
      edges_.push_back({edge.place, heading, start.place});
      add(start, {.heading = {heading.x, heading.z}, .run_up = map_distance(start.place, edge.place)});
      add_other_manners(found_.back(), edge.place);
    }
  }

  bool has_start_for(Point edge, Vec3 heading) const {
    return std::ranges::any_of(found_, [&](const LinkTrial::Start& other) {
      const Vec3 way = on_ground(other.heading);
      const Vec3 gap = Vec3(other.place - edge) + way * other.run_up;
      return glm::length(flat(gap)) < 0.49F * spacing * body_.radius && std::abs(gap.y) < body_.height / 2 &&
             glm::dot(way, heading) > same_heading && other.mode == default_mode && !other.path && !other.landing;
    });
  }

  // Each is a trial of its own, so that none is long.
  void add_other_manners(LinkTrial::Start start, Point edge) {
    const auto add_one = [&](LinkTrial::Manner manner, int side) {
      start.manner = manner;
      start.side = static_cast<std::int8_t>(side);
      found_.push_back(start);
    };
    for (const float rise : {1.0F, -1.0F}) {
      if (!faces_stairs(navmesh_, start, rise)) continue;
      for (const int side : {0, -1, 1})
        add_one(rise > 0 ? LinkTrial::Manner::winding_up : LinkTrial::Manner::winding_down, side);
    }
    // A shimmy begins where the foot of a wall can be walked along no further.
    Surroundings level = navmesh_.surroundings_at(edge);
    const Vec3 heading = on_ground(start.heading);
    const Vec3 hands = level.to_local(edge) + world_up * (body_.height + body_.radius);
    if (!level.sweep(sphere(hands, body_.radius / 2), heading * (2 * body_.radius))) return;
    for (const int side : {1, -1}) {
      const Vec3 aside = from_frame(heading, {static_cast<float>(side) * 4 * body_.radius, 0, 0});
      if (!navmesh_.locate(edge + Point(aside), {2 * body_.radius, body_.height / 2, body_.height / 2}) &&
          !level.ray(hands, aside))
        add_one(LinkTrial::Manner::shimmying, side);
    }
  }

  // The mesh comes to a point in front of a door that is too narrow for it. At a seam, the other side of that point
  // is in the next tile.
  void add_tips(const Wall& wall) {
    const Vec3 along = glm::normalize(flat(wall.to - wall.from));
    const auto after = std::ranges::find(walls_, wall.to, &Wall::from);
    if (after == walls_.end()) {
      add_gap(wall.on, wall.to, glm::normalize(wall.out + 0.6F * along));
    } else if (glm::dot(after->to - after->from, wall.out) < 0) {
      add_gap(wall.on, wall.to, unit_or(wall.out + after->out, wall.out));
    }
    if (std::ranges::find(walls_, wall.from, &Wall::to) == walls_.end())
      add_gap(wall.on, wall.from, glm::normalize(wall.out - 0.6F * along));
  }

  // A walk must go through the very middle.
  void add_gap(PolygonRef on, Vec3 corner, Vec3 out) {
    const float radius = body_.radius;
    const NavPoint tip{on, tile_.to_world(tile_.nearest_on(on.index, corner))};
    Surroundings level = navmesh_.surroundings_at(tip.place);
    const Vec3 knee = level.to_local(tip.place) + world_up * (body_.step_height + radius / 2);
    for (const float depth : {0.3F * radius, radius, 1.7F * radius}) {
      const Capsule ball = sphere(knee + out * depth, 0.6F * radius);
      const std::optional<Hit> left = level.sweep(ball, from_frame(out, {1.7F * radius, 0, 0}));
      const std::optional<Hit> right = left ? level.sweep(ball, from_frame(out, {-1.7F * radius, 0, 0})) : std::nullopt;
      if (!right) continue;
      const Vec3 across = flat(left->point - right->point);
      const float width = glm::length(across);
      constexpr float facing_each_other = -0.7F;
      if (width < 2 * radius || glm::dot(left->normal, right->normal) > facing_each_other) continue;
      const Vec3 heading = glm::cross(across, world_up) / width;
      const Point middle = level.to_world((left->point + right->point) / 2.0F);
      const std::optional<NavPoint> start =
          navmesh_.locate({middle.x - heading.x * 3 * radius, tip.place.y, middle.z - heading.z * 3 * radius},
                          {radius / 2, radius, radius});
      if (!start) continue;
      const NavPoint own = start->on.tile == &tile_ ? *start : back_in_tile(tip, start->place);
      add(own, {.heading = {heading.x, heading.z}, .run_up = map_distance(own.place, middle)});
      return;
    }
  }

  // An edge of the mesh is only as straight as the raster, so the face that it runs along gives the heading.
  Vec3 squared_up(Point edge, Vec3 out) {
    Surroundings level = navmesh_.surroundings_at(edge);
    const Vec3 knee = level.to_local(edge) + world_up * (body_.step_height + body_.radius / 2);
    const std::optional<Hit> face = level.sweep(sphere(knee, body_.radius / 2), out * (2 * body_.radius));
    const Vec3 square = face ? unit_or(-flat(face->face_normal), out) : out;
    constexpr float within_50_degrees = 0.64F;
    return face && std::abs(face->face_normal.y) < within_50_degrees && glm::dot(square, out) > within_50_degrees
               ? square
               : out;
  }

  // A link belongs to the tile that it starts in, so a run-up stops at the seam.
  NavPoint back_in_tile(const NavPoint& edge, Point wanted) {
    const Vec3 from = tile_.to_local(edge.place);
    const Vec3 way(wanted - edge.place);
    const auto size = static_cast<float>(navmesh_.settings.tile_size());
    float share = 1;
    for (const int axis : {0, 2}) {
      if (way[axis] != 0) share = std::min(share, ((way[axis] > 0 ? size : 0.0F) - from[axis]) / way[axis]);
    }
    const NavPoint start = navmesh_.walk(edge, edge.place + Point(way * (0.98F * share))).end;
    return start.on.tile == &tile_ ? start : edge;
  }

  void add_paths() {
    Vector<const Volume*> entries(navmesh_.nav_worker.host);
    const Point margin(body_.height + doorstep * body_.radius);
    navmesh_.markup.volumes.for_each_in({tile_.source_box.low - margin, tile_.source_box.high + margin},
                                        [&](const Volume& volume) {
                                          if (volume.path) entries.push_back(&volume);
                                        });
    std::ranges::sort(entries, {}, [](const Volume* one) { return std::pair(one->path.index, one->at_start); });
    for (const Volume* entry : entries) {
      const Markup::Slot& slot = navmesh_.markup.paths[entry->path.index];
      const float end = entry->at_start ? 0.0F : slot.path->spline.length();
      const Vec3 inward =
          heading_along(*slot.path, navmesh_.markup.kinds[slot.kind]->style, end) * (entry->at_start ? 1.0F : -1.0F);
      const Point before = slot.path->spline.at(end) - Point(inward * (doorstep * body_.radius));
      const std::optional<NavPoint> spot =
          navmesh_.locate(before, {2 * body_.radius, 0.7F * body_.height, 0.85F * body_.height});
      if (spot && spot->on.tile == &tile_)
        add(*spot, {.heading = {inward.x, inward.z}, .path = entry->path, .forward = entry->at_start});
    }
  }

  void add_lifts() {
    Vector<const Volume*> lifts(navmesh_.nav_worker.host);
    navmesh_.markup.volumes.for_each_in(widened(tile_.source_box, body_.height), [&](const Volume& volume) {
      if (volume.def.type == lift_volume) lifts.push_back(&volume);
    });
    std::ranges::sort(lifts, {}, [](const Volume* one) { return one->id.index; });
    for (const Volume* lift : lifts) {
      const LiftLandings landings = find_landings(navmesh_, *lift);
      for (const LiftLanding& from : landings) {
        for (const LiftLanding& to : landings) {
          if (from.spot.on.tile == &tile_ && !navmesh_.is_straight(from.spot, to.spot.place))
            add(from.spot, {.heading = {from.inward.x, from.inward.z}, .landing = to.spot.place});
        }
      }
    }
  }

  void add_offer(ModeId mode, const ModeLink& link) {
    const Vec3 heading = glm::normalize(on_ground(link.heading));
    const std::optional<NavPoint> spot =
        navmesh_.locate(link.from, {2 * body_.radius, body_.height / 2, body_.height / 2});
    // One that goes by the region makes the same offers for each part.
    const auto is_it = [&](const LinkTrial::Start& other) { return other.mode == mode && other.offer == link; };
    if (spot && spot->on.tile == &tile_ && std::ranges::none_of(found_, is_it))
      add(*spot, {.heading = {heading.x, heading.z}, .mode = mode, .offer = link});
  }

  void add(const NavPoint& spot, LinkTrial::Start start) {
    // Rounded, so that a trial can be reused when the polygons under it have been cut another way.
    const double grain = body_.radius / 32.0;
    start.place = glm::floor(spot.place / Point(grain, 8 * grain, grain) + 0.5) * Point(grain, 8 * grain, grain);
    start.run_up = static_cast<float>(std::floor(start.run_up / grain + 0.5) * grain);
    found_.push_back(start);
  }

  NavMeshQuery& navmesh_;
  const ControllerSettings& body_;
  const Tile& tile_;
  Vector<MeshEdge> edges_{navmesh_.nav_worker.host};
  Vector<Wall> walls_{navmesh_.nav_worker.host};
  Vector<LinkTrial::Start>& found_;
};

}  // namespace

Box search_box(const NavMeshQuery& navmesh, TileKey key) {
  const Box own = navmesh.settings.source_box(key);
  Box box = own;
  navmesh.markup.volumes.for_each_in(widened(own, navmesh.body.height), [&](const Volume& volume) {
    if (volume.def.type == lift_volume) box = joined(box, volume.bounds);
  });
  box.low.y = box.high.y = 0;
  return widened(box, navmesh.body.height + 2 * doorstep * navmesh.body.radius);
}

bool add_starts(NavMeshQuery& navmesh, TileKey key, std::uint32_t part, Vector<LinkTrial::Start>& starts) {
  return Finder(navmesh, key, starts).add_part(part);
}

}  // namespace traceur
