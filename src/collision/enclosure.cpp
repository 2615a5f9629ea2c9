#include "collision/enclosure.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "collision/triangle_store.hpp"
#include "traceur/collision/boxes.hpp"

namespace traceur {
namespace {

// Metres: the largest solid, and how near two faces are to count as touching.
constexpr double longest_ray = 10000;
constexpr double touching_faces = 0.002;
// Metres of open air past a wall that show it to be the skin of a solid. A thin wall that is inside out, or that has a
// face on each side, is also entered from behind; but it ends at once.
constexpr double least_open_air = 1;
// A little off the axes, so that no ray runs along a seam of a level that is built on a grid.
constexpr Point almost_up{0.0131, 0.99989, 0.0067};
constexpr float ray_yaw = 7.3F;
// One goes up, eight are level and four slant upward.
constexpr int rays = 13;
constexpr int level_rays = 8;
// A wall may be missing where the shape stands against another.
constexpr int most_missing = rays / 3;

Point way_of(int ray) {
  if (ray == 0) return almost_up;
  const float yaw = ray_yaw + (ray <= level_rays ? 45.0F : 90.0F) * static_cast<float>(ray);
  return glm::normalize(Point(direction_of_yaw(yaw) + world_up * (ray <= level_rays ? 0.003F : 1.0F)));
}

/// Where a ray passes through a triangle.
struct Crossing {
  /// Metres.
  double distance = 0;
  /// From its back to its front: out of a solid.
  bool leaves = false;
  Vec3 normal{0.0F};
  Source source;

  /// Where two solids touch, the ray leaves one before it enters the other.
  auto order() const {
    return std::tuple(distance - (leaves ? touching_faces : 0), source.body.index, source.triangle);
  }
};

/// All-hits raycast. It keeps the nearest, whatever the order in which the scene finds them.
class Crossings final : SegmentSink {
 public:
  /// `way` is a unit vector.
  Crossings(const Scene& scene, Filter filter, Point from, Point way, double length = longest_ray)
      : start_(from - glm::floor(from)), way_(way), length_(length) {
    const auto [enters, leaves] = Segment(from, from + way * length, 1).within(scene.bounds());
    if (enters <= leaves)
      scene.find_triangles_along(from, from + way * (length * leaves), from - start_, filter, *this);
  }

  /// Whether the ray ever has left more solids than it has entered.
  const Crossing* first_exit() const { return exit_into(0); }
  /// The first place after which that holds for `open_air` metres.
  const Crossing* exit_into(double open_air) const {
    const Crossing* exit = nullptr;
    int outside = 0;
    for (const Crossing& crossing : all) {
      if (exit != nullptr && crossing.distance - exit->distance >= open_air - touching_faces) break;
      outside += crossing.leaves ? 1 : -1;
      exit = outside <= 0 ? nullptr : exit != nullptr ? exit : &crossing;
    }
    return exit;
  }

  /// Whether each back that it meets is parallel to a front before it, as in the ceilings over a room.
  bool leaves_only_slabs() const {
    return std::ranges::all_of(all, [&](const Crossing& crossing) {
      return !crossing.leaves || std::any_of(all.begin(), &crossing, [&](const Crossing& front) {
        return glm::dot(front.normal, crossing.normal) < -0.999F;
      });
    });
  }

  template <typename Keep>
  void keep_if(const Keep& keep) {
    for (const Crossing& crossing : std::exchange(all, {})) {
      if (keep(crossing)) all.push_back(crossing);
    }
  }

  InlineList<Crossing, 48> all;

 private:
  bool take(std::span<const SceneTriangle> triangles) override {
    for (const SceneTriangle& triangle : triangles) test(triangle);
    return true;
  }
  double reach() const override { return 1; }

  void test(const SceneTriangle& triangle) {
    const Point a = Point(triangle.corners[0]) - start_;
    const Point b = Point(triangle.corners[1]) - start_;
    const Point c = Point(triangle.corners[2]) - start_;
    // Signed volumes, which two triangles compute alike for the edge that they share.
    const Point sides(glm::dot(way_, glm::cross(a, b)), glm::dot(way_, glm::cross(b, c)),
                      glm::dot(way_, glm::cross(c, a)));
    const bool leaves = sides.x > 0 && sides.y > 0 && sides.z > 0;
    if (!leaves && !(sides.x < 0 && sides.y < 0 && sides.z < 0)) return;
    const Point across = glm::cross(b - a, c - a);
    const double distance = glm::dot(across, a) / glm::dot(across, way_);
    if (!(distance >= 0 && distance <= length_)) return;
    const Crossing crossing{distance, leaves, Vec3(glm::normalize(across)), triangle.source};
    const auto is_same = [&](const Crossing& other) {
      return other.source.body == crossing.source.body && other.source.triangle == crossing.source.triangle;
    };
    if (std::ranges::any_of(all, is_same) || (all.full() && all.back().order() < crossing.order())) return;
    if (!all.push_back(crossing)) all[all.size() - 1] = crossing;
    std::ranges::sort(all, {}, &Crossing::order);
  }

  Point start_;
  Point way_;
  double length_;
};

/// From the box round where the rays meet a shape, which miss its corners.
Box with_corners(const Box& met) { return widened(met, glm::distance(met.low, met.high) / 2); }

/// An all-hits raycast on any segment.
Crossings crossings_between(const Scene& scene, Filter filter, Point from, Point to) {
  const double length = std::max(glm::distance(from, to), touching_faces);
  return {scene, filter, from, (to - from) / length, length};
}

}  // namespace

/// The triangles that touch a box, in connected components.
struct Enclosure::Soup final : TriangleSink {
  /// It stops, full, at more than `most` triangles.
  Soup(const Enclosure& owner, const Box& around, std::size_t most)
      : most_triangles(most),
        origin(glm::floor(owner.place_)),
        here(owner.place_ - origin),
        box{around.low - origin, around.high - origin},
        triangles(owner.allocator_),
        corners(owner.allocator_),
        parts(owner.allocator_),
        bounds(owner.allocator_),
        met_by(owner.allocator_) {
    owner.scene_.find_triangles(around, origin, owner.filter_, *this);
    if (is_full()) return;
    std::ranges::sort(triangles, {}, order_of);
    corners.resize(3 * triangles.size());
    parts.resize(triangles.size());
    std::iota(parts.begin(), parts.end(), 0U);
    // With their places beside them, since this sort is most of what a spawn indoors costs.
    Vector<std::tuple<float, float, float, std::uint32_t>> places(owner.allocator_);
    places.reserve(corners.size());
    for (const SceneTriangle& triangle : triangles) {
      for (const Vec3 at : triangle.corners)
        places.emplace_back(at.x, at.y, at.z, static_cast<std::uint32_t>(places.size()));
    }
    std::ranges::sort(places);
    std::ranges::transform(places, corners.begin(), [](const auto& place) { return std::get<3>(place); });
    for (std::size_t i = 1; i < corners.size(); ++i) {
      if (key_of(corners[i]) != key_of(corners[i - 1])) continue;
      const std::array roots{root_of(corners[i] / 3), root_of(corners[i - 1] / 3)};
      parts[std::ranges::max(roots)] = std::ranges::min(roots);
    }
    bounds.resize(parts.size());
    for (std::uint32_t i = 0; i < parts.size(); ++i) {
      const std::uint32_t part = parts[i] = root_of(i);
      bounds[part] = part == i ? bounds_of(triangles[i]) : joined(bounds[part], bounds_of(triangles[i]));
    }
  }

  /// For a soup that holds all of the shape round the place.
  void find_shells(const Enclosure& owner) {
    met_by.resize(parts.size());
    for (int ray = 1; ray <= level_rays; ++ray) {
      const Crossings crossings(owner.scene_, owner.filter_, owner.place_, way_of(ray));
      for (const Crossing& crossing : crossings.all) {
        const std::optional<std::uint32_t> part = part_of(crossing.source);
        if (!part || std::abs(crossing.normal.y) > 0.999F) continue;
        met_by[*part] |= 1U << (ray - 1);
        has_shell = has_shell || is_shell(*part);
      }
    }
  }
  /// Whether a component is on two opposite sides of the place, as no flat sheet is.
  bool is_shell(std::uint32_t part) const { return (met_by[part] & met_by[part] >> (level_rays / 2)) != 0; }
  /// With no shell found, its faces may be in any number of pieces; and a shell may reach far out of the soup.
  bool may_be_wall(const Source& source) const {
    const std::optional<std::uint32_t> part = part_of(source);
    return !has_shell || !part || is_shell(*part);
  }

  bool take(std::span<const SceneTriangle> found) override {
    for (const SceneTriangle& triangle : found) {
      if (overlap(bounds_of(triangle), box)) triangles.push_back(triangle);
    }
    return !is_full();
  }
  bool is_full() const { return triangles.size() > most_triangles; }

  static Box bounds_of(const SceneTriangle& triangle) {
    const auto& [a, b, c] = triangle.corners;
    return {Point(glm::min(a, glm::min(b, c))), Point(glm::max(a, glm::max(b, c)))};
  }
  static std::pair<std::uint32_t, std::uint32_t> order_of(const SceneTriangle& triangle) {
    return {triangle.source.body.index, triangle.source.triangle};
  }
  /// The component of a triangle, if it is here.
  std::optional<std::uint32_t> part_of(const Source& source) const {
    const auto wanted = order_of({{}, source});
    const auto found = std::ranges::lower_bound(triangles, wanted, {}, order_of);
    if (found == triangles.end() || order_of(*found) != wanted) return std::nullopt;
    return parts[found - triangles.begin()];
  }
  /// Whether the component of a triangle may be the enclosing shape.
  bool is_round_here(std::size_t triangle) const { return overlap(bounds[parts[triangle]], {here, here}); }
  /// Corners are numbered three to a triangle.
  Point corner_at(std::uint32_t corner) const { return {triangles[corner / 3].corners[corner % 3]}; }
  static std::uint32_t next_to(std::uint32_t corner, std::uint32_t by) {
    return corner - corner % 3 + (corner + by) % 3;
  }
  std::tuple<double, double, double> key_of(std::uint32_t corner) const {
    const Point at = corner_at(corner);
    return {at.x, at.y, at.z};
  }
  std::uint32_t root_of(std::uint32_t at) {
    while (parts[at] != at) at = parts[at] = parts[parts[at]];
    return at;
  }
  /// Whether no other triangle has the edge from this corner to the next.
  bool starts_open_edge(std::uint32_t corner) const {
    const auto far_end = key_of(next_to(corner, 1));
    const auto key = [&](std::uint32_t each) { return key_of(each); };
    return std::none_of(std::ranges::lower_bound(corners, key_of(corner), {}, key),
                        std::ranges::upper_bound(corners, key_of(corner), {}, key), [&](std::uint32_t other) {
                          return other != corner &&
                                 (key_of(next_to(other, 1)) == far_end || key_of(next_to(other, 2)) == far_end);
                        });
  }

  std::size_t most_triangles;
  Point origin;
  /// From the origin, as the triangles are.
  Point here;
  Box box;
  Vector<SceneTriangle> triangles;
  /// In order of their places.
  Vector<std::uint32_t> corners;
  /// For each triangle, the first of its component.
  Vector<std::uint32_t> parts;
  /// Of each component, at the place of its first triangle.
  Vector<Box> bounds;
  /// Likewise: a bit for each level ray that meets it.
  Vector<unsigned> met_by;
  bool has_shell = false;
};

Enclosure::Enclosure(const Surroundings& level, Point place)
    : scene_(*level.scene_),
      filter_(level.filter_),
      allocator_(level.overflow_->numbers.get_allocator().host),
      place_(place),
      walls_{place, place} {
  is_solid_ = is_walled() && stands_on_something() && !is_room();
}

// By the backs of faces: overhead, and nearly all round.
bool Enclosure::is_walled() {
  const int walls = find_walls([](const Crossing&) { return true; });
  if (is_closed_ || walls == 0) return is_closed_;
  // A sheet that reaches into a solid is entered and never left, which hides the wall behind it. So the rays are cast
  // again, at only the shapes that go round the place.
  // Any stray face under a roof comes to this, at every change of the level, so only few triangles are looked at.
  constexpr std::size_t most_triangles = 2048;
  Soup soup(*this, with_corners(walls_), most_triangles);
  if (!soup.is_full()) soup.find_shells(*this);
  return is_walled_by_shells(soup);
}

// With no shell, the last answer stands.
bool Enclosure::is_walled_by_shells(const Soup& soup) {
  if (soup.has_shell) find_walls([&](const Crossing& crossing) { return soup.may_be_wall(crossing.source); });
  return is_closed_;
}

// Returns how many rays have met a wall among the crossings that `counts`; or 0, once it is plain that there is no
// solid.
template <typename Counts>
int Enclosure::find_walls(const Counts& counts) {
  static_assert(decltype(exits_)::capacity == rays);
  int found = 0;
  bool has_roof = false;
  is_closed_ = false;
  exits_.clear();
  walls_ = {place_, place_};
  for (int ray = 0; ray < rays; ++ray) {
    const Point way = way_of(ray);
    Crossings crossings(scene_, filter_, place_, way);
    if (crossings.all.empty()) return 0;
    crossings.keep_if(counts);
    const Crossing* wall = crossings.first_exit();
    if (ray == 0 && wall == nullptr && crossings.leaves_only_slabs()) return 0;
    const Crossing* back = wall != nullptr ? wall : std::ranges::find(crossings.all, true, &Crossing::leaves);
    if (back != crossings.all.end())
      walls_ = joined(walls_, {place_ + way * back->distance, place_ + way * back->distance});
    if (wall == nullptr) continue;
    ++found;
    has_roof = has_roof || ray == 0;
    if (const Crossing* exit = crossings.exit_into(least_open_air)) {
      exits_.push_back({place_ + way * exit->distance, exit->normal});
    }
  }
  std::ranges::sort(exits_, {},
                    [&](const Exit& exit) { return std::pair(glm::distance(exit.point, place_), exit.point.x); });
  is_closed_ = has_roof && found >= rays - most_missing && exits_.size() >= rays / 3;
  return found;
}

// Otherwise it is the only floor there, or is a sky round the whole level.
bool Enclosure::stands_on_something() const {
  const Crossings below(scene_, filter_, place_, -almost_up);
  const Crossing* bottom = below.first_exit();
  if (bottom != nullptr && bottom != &below.all.back()) return true;
  return std::ranges::any_of(exits_, [&](const Exit& exit) {
    const Point beside = exit.point + Point(flat(exit.normal));
    return exit.normal.y < 0.5F && !Crossings(scene_, filter_, beside, -almost_up).all.empty();
  });
}

bool Enclosure::is_room() {
  // A shape with more than this in and about it is not empty.
  constexpr std::size_t most_triangles = 200000;
  const Box whole = with_corners(walls_);
  // Most rooms have something near, and a large one is costly to search whole.
  for (double reach = 4;; reach *= 4) {
    const Box nearby{glm::max(whole.low, place_ - reach), glm::min(whole.high, place_ + reach)};
    Soup soup(*this, nearby, most_triangles);
    if (soup.is_full()) return true;
    const bool is_whole = nearby.low == whole.low && nearby.high == whole.high;
    if (is_whole) soup.find_shells(*this);
    if (holds_something(soup)) return true;
    if (is_whole) return !is_walled_by_shells(soup) || has_opening(soup);
  }
}

// Another solid that only reaches into it does not count, nor does the ground that it is sunk in.
bool Enclosure::holds_something(const Soup& soup) const {
  // The share of its size by which a thing may be sunk in the floor or a wall.
  constexpr double sunk_share = 0.1;
  constexpr int most_tried = 64;
  const auto is_within = [&](Point point, std::size_t thing) {
    const Crossings way = crossings_between(scene_, filter_, place_, soup.origin + point);
    return !way.all.full() && std::ranges::none_of(way.all, [&](const Crossing& crossing) {
      return crossing.leaves && soup.part_of(crossing.source) != thing && soup.may_be_wall(crossing.source);
    });
  };
  int tried = 0;
  for (std::size_t part = 0; part < soup.parts.size() && tried < most_tried; ++part) {
    const Box& box = soup.bounds[part];
    const Point middle = (box.low + box.high) / 2.0;
    const bool is_whole = overlap(soup.box, {box.low, box.low}) && overlap(soup.box, {box.high, box.high});
    if (soup.parts[part] != part || !is_whole || soup.is_round_here(part) || !is_within(middle, part)) continue;
    ++tried;
    const bool is_held = std::ranges::all_of(soup.corners, [&](std::uint32_t corner) {
      const Point at = soup.corner_at(corner);
      const bool is_extreme = glm::any(glm::equal(at, box.low)) || glm::any(glm::equal(at, box.high));
      return soup.parts[corner / 3] != part || !is_extreme || is_within(glm::mix(at, middle, 2 * sunk_share), part);
    });
    if (is_held) return true;
  }
  return false;
}

// A doorway, which the rays have missed. The rim of a shape that has no bottom leads only into the ground.
bool Enclosure::has_opening(const Soup& soup) const {
  // Metres beside an open edge at which to look out, and beyond it.
  constexpr double beside = 0.25;
  constexpr double beyond = 0.5;
  const auto is_door = [&](const Crossing& crossing) {
    return std::ranges::count(scene_.movable_bodies(), crossing.source.body, &MovableBody::id) > 0;
  };
  for (std::uint32_t corner = 0; corner < soup.corners.size(); ++corner) {
    const Point a = soup.corner_at(corner);
    const Point b = soup.corner_at(Soup::next_to(corner, 1));
    const Point normal = glm::cross(b - a, soup.corner_at(Soup::next_to(corner, 2)) - a);
    const bool is_seen_from_behind = glm::dot(normal, a - soup.here) > 0;
    const bool is_wall = soup.is_round_here(corner / 3) && soup.may_be_wall(soup.triangles[corner / 3].source);
    if (!is_seen_from_behind || !is_wall || !soup.starts_open_edge(corner)) continue;
    const Point gap = soup.origin + (a + b) / 2.0 + glm::normalize(glm::cross(b - a, normal)) * beside;
    const Point way = glm::normalize(gap - place_);
    const double distance = glm::distance(gap, place_) + beyond;
    Crossings crossings(scene_, filter_, place_, way);
    // What stands between the place and the gap does not shut it, unless that is a wall or the ground.
    crossings.keep_if([&](const Crossing& crossing) {
      return soup.may_be_wall(crossing.source) || std::abs(crossing.normal.y) > 0.7F ||
             crossing.distance > distance - 2 * beyond;
    });
    const auto is_clear = [&](const Crossing& crossing) { return crossing.distance > distance || is_door(crossing); };
    // Through a missing bottom, a ray that does not meet the ground at once meets it later.
    if (way.y > -0.5 && crossings.first_exit() == nullptr && std::ranges::all_of(crossings.all, is_clear)) return true;
  }
  return false;
}

}  // namespace traceur
