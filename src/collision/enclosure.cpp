#include "collision/enclosure.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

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

/// The same on any segment.
Crossings crossings_between(const Scene& scene, Filter filter, Point from, Point to) {
  const double length = std::max(glm::distance(from, to), touching_faces);
  return {scene, filter, from, (to - from) / length, length};
}

}  // namespace

/// The triangles that touch a box, in connected components.
struct Enclosure::Soup final : TriangleSink {
  /// A shape with more than this in and about it is not empty.
  static constexpr std::size_t most_triangles = 200000;

  Soup(const Enclosure& owner, const Box& around)
      : origin(glm::floor(owner.place_)),
        here(owner.place_ - origin),
        box{around.low - origin, around.high - origin},
        triangles(owner.allocator_),
        corners(owner.allocator_),
        parts(owner.allocator_),
        bounds(owner.allocator_) {
    owner.scene_.find_triangles(around, origin, owner.filter_, *this);
    if (is_full()) return;
    std::ranges::sort(triangles, {},
                      [](const SceneTriangle& t) { return std::pair(t.source.body.index, t.source.triangle); });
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
};

Enclosure::Enclosure(const Surroundings& level, Point place)
    : scene_(*level.scene_),
      filter_(level.filter_),
      allocator_(level.overflow_->numbers.get_allocator().host),
      place_(place),
      walls_{place, place} {
  is_solid_ = is_walled() && stands_on_something() && !is_room();
}

// By the backs of faces: overhead, and nearly all round. One may be missing where the shape stands against another.
bool Enclosure::is_walled() {
  constexpr int level_rays = 8;
  constexpr int rays = decltype(exits_)::capacity;
  int missing = 0;
  for (int ray = 0; ray < rays; ++ray) {
    const float yaw = ray_yaw + (ray <= level_rays ? 45.0F : 90.0F) * static_cast<float>(ray);
    const Point way =
        ray == 0 ? almost_up
                 : glm::normalize(Point(direction_of_yaw(yaw) + world_up * (ray <= level_rays ? 0.003F : 1.0F)));
    const Crossings crossings(scene_, filter_, place_, way);
    const Crossing* wall = crossings.first_exit();
    if (wall == nullptr) {
      if (ray == 0 || crossings.all.empty() || ++missing > rays / 3) return false;
      continue;
    }
    walls_ = joined(walls_, {place_ + way * wall->distance, place_ + way * wall->distance});
    if (const Crossing* exit = crossings.exit_into(least_open_air)) {
      exits_.push_back({place_ + way * exit->distance, exit->normal});
    }
  }
  std::ranges::sort(exits_, {},
                    [&](const Exit& exit) { return std::pair(glm::distance(exit.point, place_), exit.point.x); });
  return exits_.size() >= rays / 3;
}

// Otherwise it is the only floor there, or is a sky round the whole level.
bool Enclosure::stands_on_something() const {
  const Crossings below(scene_, filter_, place_, -almost_up);
  const Crossing* bottom = below.first_exit();
  if (bottom != nullptr && bottom != &below.all.back()) return true;
  return std::ranges::any_of(exits_, [&](const Exit& exit) {
    const Point beside = exit.point + Point(flat(exit.normal));
    return std::abs(exit.normal.y) < 0.5F && !Crossings(scene_, filter_, beside, -almost_up).all.empty();
  });
}

bool Enclosure::is_room() const {
  // The rays miss its corners.
  const Box whole = widened(walls_, glm::distance(walls_.low, walls_.high) / 2);
  // Most rooms have something near, and a large one is costly to search whole.
  for (double reach = 4;; reach *= 4) {
    const Box nearby{glm::max(whole.low, place_ - reach), glm::min(whole.high, place_ + reach)};
    const Soup soup(*this, nearby);
    if (soup.is_full() || holds_something(soup)) return true;
    if (nearby.low == whole.low && nearby.high == whole.high) return has_opening(soup);
  }
}

// Another solid that only reaches into it does not count, nor does the ground that it is sunk in.
bool Enclosure::holds_something(const Soup& soup) const {
  // The share of its size by which a thing may be sunk in the floor or a wall.
  constexpr double sunk_share = 0.1;
  constexpr int most_tried = 64;
  const auto is_within = [&](Point point) {
    // It may be inside the thing itself, so only the faces of what is round the place count.
    const Crossings way = crossings_between(scene_, filter_, place_, soup.origin + point);
    return !way.all.full() && std::ranges::none_of(way.all, [&](const Crossing& crossing) {
      const auto key = [](const SceneTriangle& t) { return std::pair(t.source.body.index, t.source.triangle); };
      const auto found = std::ranges::lower_bound(soup.triangles, key({{}, crossing.source}), {}, key);
      return crossing.leaves && found != soup.triangles.end() && soup.is_round_here(found - soup.triangles.begin());
    });
  };
  int tried = 0;
  for (std::size_t part = 0; part < soup.parts.size() && tried < most_tried; ++part) {
    const Box& box = soup.bounds[part];
    const Point middle = (box.low + box.high) / 2.0;
    const bool is_whole = overlap(soup.box, {box.low, box.low}) && overlap(soup.box, {box.high, box.high});
    if (soup.parts[part] != part || !is_whole || soup.is_round_here(part) || !is_within(middle)) continue;
    ++tried;
    const bool is_held = std::ranges::all_of(soup.corners, [&](std::uint32_t corner) {
      const Point at = soup.corner_at(corner);
      const bool is_extreme = glm::any(glm::equal(at, box.low)) || glm::any(glm::equal(at, box.high));
      return soup.parts[corner / 3] != part || !is_extreme || is_within(glm::mix(at, middle, 2 * sunk_share));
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
    if (!is_seen_from_behind || !soup.is_round_here(corner / 3) || !soup.starts_open_edge(corner)) continue;
    const Point gap = soup.origin + (a + b) / 2.0 + glm::normalize(glm::cross(b - a, normal)) * beside;
    const Point way = glm::normalize(gap - place_);
    const double distance = glm::distance(gap, place_) + beyond;
    const Crossings crossings(scene_, filter_, place_, way);
    const auto is_clear = [&](const Crossing& crossing) { return crossing.distance > distance || is_door(crossing); };
    // Through a missing bottom, a ray that does not meet the ground at once meets it later.
    if (way.y > -0.5 && crossings.first_exit() == nullptr && std::ranges::all_of(crossings.all, is_clear)) return true;
  }
  return false;
}

}  // namespace traceur
