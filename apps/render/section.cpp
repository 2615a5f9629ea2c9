// The plane cuts each triangle in a segment, and segments that touch make one outline. Each outline is filled on its
// own, between alternate crossings from the top down, so neither winding nor overlap matters.
#include "render/section.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>
#include <span>

namespace traceur::render {
namespace {

using Flat = glm::dvec2;

/// Metres from the character within which cut terrain is filled.
constexpr double earth_reach = 40;

/// Its origin is in the open air. Only what lies above `lowest`, along `up`, is kept.
struct Plane {
  Point origin;
  Point across;
  Point up;
  double lowest = 0;
  /// An outline that is open is then closed downward, as a box with no bottom or a hill needs.
  bool upright = false;
  /// Near the character.
  Point viewed = origin;

  Point normal() const { return glm::cross(across, up); }
  Flat flatten(Point place) const { return {glm::dot(place - origin, across), glm::dot(place - origin, up)}; }
  Point place(double x, double y) const { return origin + across * x + up * y; }
};

struct Segment {
  Flat left;
  Flat right;

  double height_at(double x) const { return glm::mix(left.y, right.y, (x - left.x) / (right.x - left.x)); }
};

struct Outline {
  std::vector<Segment> segments;
  bool closed = true;
};

/// Joins segments by the edges of the level on which they end.
class Joiner {
 public:
  std::size_t end_on(std::uint32_t from, std::uint32_t to) {
    const auto [entry, is_new] = ends_.try_emplace(std::minmax(from, to), parents_.size());
    if (is_new) {
      parents_.push_back(entry->second);
      uses_.push_back(0);
    }
    ++uses_[entry->second];
    return entry->second;
  }
  void join(std::size_t a, std::size_t b, const Segment& segment) {
    parents_[root_of(a)] = root_of(b);
    segments_.emplace_back(a, segment);
  }
  std::map<std::size_t, Outline> outlines() {
    std::map<std::size_t, Outline> outlines;
    for (const auto& [end, segment] : segments_) outlines[root_of(end)].segments.push_back(segment);
    for (std::size_t end = 0; end < uses_.size(); ++end) {
      if (uses_[end] % 2 != 0) outlines[root_of(end)].closed = false;
    }
    return outlines;
  }

 private:
  std::size_t root_of(std::size_t end) {
    while (parents_[end] != end) end = parents_[end] = parents_[parents_[end]];
    return end;
  }

  std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> ends_;
  std::vector<std::size_t> parents_;
  std::vector<int> uses_;
  std::vector<std::pair<std::size_t, Segment>> segments_;
};

void cut(const LevelGeometry::Triangle& triangle, const Plane& plane, Joiner& joiner) {
  std::array<double, 3> heights{};
  for (std::size_t i = 0; i < 3; ++i) heights[i] = glm::dot(triangle.corners[i] - plane.origin, plane.normal());
  std::array<Flat, 2> points{};
  std::array<std::size_t, 2> ends{};
  std::size_t found = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    std::size_t under = i;
    std::size_t over = (i + 1) % 3;
    if ((heights[under] > 0) == (heights[over] > 0)) continue;
    // Both triangles at an edge then find the very same point.
    if (heights[under] > 0) std::swap(under, over);
    const double part = heights[under] / (heights[under] - heights[over]);
    points[found] = plane.flatten(glm::mix(triangle.corners[under], triangle.corners[over], part));
    ends[found++] = joiner.end_on(triangle.places[under], triangle.places[over]);
  }
  if (found == 0) return;
  if (points[0].x > points[1].x) std::swap(points[0], points[1]);
  joiner.join(ends[0], ends[1], {points[0], points[1]});
}

std::map<std::size_t, Outline> outlines_in(const LevelGeometry& level, const Plane& plane) {
  Joiner joiner;
  for (const auto& [bounds, first, count] : level.groups()) {
    const double height = glm::dot(0.5 * (bounds.low + bounds.high) - plane.origin, plane.normal());
    if (std::abs(height) > glm::dot(0.5 * (bounds.high - bounds.low), glm::abs(plane.normal())) + 1e-6) continue;
    for (const auto& triangle : std::span(level.triangles()).subspan(first, count)) cut(triangle, plane, joiner);
  }
  return joiner.outlines();
}

// What is left of a convex polygon where `height` is not negative.
template <typename Corner, typename Height>
std::vector<Corner> clipped(const std::vector<Corner>& corners, const Height& height) {
  std::vector<Corner> kept;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Corner from = corners[i];
    const Corner to = corners[(i + 1) % corners.size()];
    if (height(from) >= 0) kept.push_back(from);
    if ((height(from) >= 0) != (height(to) >= 0))
      kept.push_back(glm::mix(from, to, height(from) / (height(from) - height(to))));
  }
  return kept;
}

// Keeps what is above the plane's lowest line.
void add_face(const Plane& plane, const std::vector<Flat>& corners, Section& section) {
  const std::vector<Flat> kept = clipped(corners, [&](Flat corner) { return corner.y - plane.lowest; });
  for (std::size_t i = 2; i < kept.size(); ++i) {
    for (const Flat corner : {kept[0], kept[i - 1], kept[i]}) section.faces.push_back(plane.place(corner.x, corner.y));
  }
}

void add_line(const Plane& plane, const Segment& segment, Section& section) {
  auto [low, high] = segment;
  if (low.y > high.y) std::swap(low, high);
  if (high.y <= plane.lowest) return;
  if (low.y < plane.lowest) low = glm::mix(low, high, (plane.lowest - low.y) / (high.y - low.y));
  section.outline.insert(section.outline.end(), {plane.place(low.x, low.y), plane.place(high.x, high.y)});
}

// Where a fill ends that meets no other part of its outline. Under the lowest surface of all there is only earth.
double bottom_of(const LevelGeometry& level, const Plane& plane, const Outline& outline) {
  Flat lowest = outline.segments[0].left;
  for (const auto& [left, right] : outline.segments) {
    for (const Flat end : {left, right}) lowest = end.y < lowest.y ? end : lowest;
  }
  const bool on_earth = plane.upright && !outline.closed && level.is_lowest(plane.place(lowest.x, lowest.y));
  return on_earth ? std::min(lowest.y, plane.lowest) : lowest.y;
}

// True if filling from the top would cover the origin, which is in the open: the outline is a room's, or a valley's.
bool surrounds_origin(const Outline& outline, double bottom) {
  const auto over = std::ranges::count_if(outline.segments, [](const Segment& segment) {
    return segment.left.x <= 0 && segment.right.x > 0 && segment.height_at(0) > 0;
  });
  return over % 2 != 0 && bottom < 0;
}

void fill(const Plane& plane, Outline& outline, double bottom, Section& section) {
  std::vector<double> stops;
  for (const auto& [left, right] : outline.segments) stops.insert(stops.end(), {left.x, right.x});
  std::ranges::sort(stops);
  std::ranges::sort(outline.segments, {}, [](const Segment& segment) { return segment.left.x; });
  const std::size_t first_top = surrounds_origin(outline, bottom) ? 1 : 0;
  auto next = outline.segments.begin();
  std::vector<Segment> crossing;
  for (std::size_t stop = 1; stop < stops.size(); ++stop) {
    const double from = stops[stop - 1];
    const double to = stops[stop];
    if (to - from < 1e-7) continue;
    for (; next != outline.segments.end() && next->left.x <= from; ++next) crossing.push_back(*next);
    std::erase_if(crossing, [&](const Segment& segment) { return segment.right.x < to; });
    std::ranges::sort(crossing, std::greater(), [&](const Segment& s) { return s.height_at(0.5 * (from + to)); });
    for (std::size_t top = first_top; top < crossing.size(); top += 2) {
      if (top + 1 == crossing.size() && !plane.upright) break;
      const Segment under = top + 1 < crossing.size() ? crossing[top + 1] : Segment{{from, bottom}, {to, bottom}};
      add_face(plane,
               {Flat(from, under.height_at(from)), Flat(to, under.height_at(to)), Flat(to, crossing[top].height_at(to)),
                Flat(from, crossing[top].height_at(from))},
               section);
    }
  }
}

// Any part of it will do, because walls and props are often sunk through the ground.
bool is_ground(const LevelGeometry& level, const LevelGeometry::Triangle& triangle) {
  const Point centre = (triangle.corners[0] + triangle.corners[1] + triangle.corners[2]) / 3.0;
  return std::ranges::any_of(triangle.corners,
                             [&](Point corner) { return level.is_lowest(glm::mix(centre, corner, 0.9)); });
}

// Terrain has no outline that could be filled: a level plane is underground wherever the lowest surface is above it.
void add_earth(const LevelGeometry& level, const Plane& plane, Section& section) {
  const auto height = [&](Point corner) { return corner.y - plane.origin.y; };
  for (const auto& [bounds, first, count] : level.groups()) {
    const Point nearest = glm::clamp(plane.viewed, bounds.low, bounds.high);
    if (height(bounds.high) <= 0 || glm::distance(nearest, plane.viewed) > earth_reach) continue;
    for (const auto& triangle : std::span(level.triangles()).subspan(first, count)) {
      const auto& [a, b, c] = triangle.corners;
      if (std::max({height(a), height(b), height(c)}) <= 0 || std::abs(triangle.normal.y) < 0.01F ||
          std::max({plane.flatten(a).y, plane.flatten(b).y, plane.flatten(c).y}) <= plane.lowest ||
          !is_ground(level, triangle)) {
        continue;
      }
      std::vector<Flat> footprint;
      for (const Point& corner : clipped(std::vector{a, b, c}, height)) footprint.push_back(plane.flatten(corner));
      add_face(plane, footprint, section);
    }
  }
}

void add_section(const LevelGeometry& level, const Plane& plane, Section& section) {
  bool cuts_terrain = false;
  for (auto& [root, outline] : outlines_in(level, plane)) {
    for (const Segment& segment : outline.segments) add_line(plane, segment, section);
    const double bottom = bottom_of(level, plane, outline);
    if (outline.closed || plane.upright) fill(plane, outline, bottom, section);
    cuts_terrain = cuts_terrain || !outline.closed || surrounds_origin(outline, bottom);
  }
  if (cuts_terrain && !plane.upright) add_earth(level, plane, section);
}

}  // namespace

Section section_of(const LevelGeometry& level, const Cutaway& cutaway) {
  Section section;
  if (cutaway.normal == Vec3(0.0F)) {
    add_section(level, {cutaway.base, {1, 0, 0}, {0, 0, 1}, std::numeric_limits<double>::lowest()}, section);
    return section;
  }
  const Point normal = glm::normalize(Point(cutaway.normal));
  const Point across = glm::cross(Point(world_up), normal);
  add_section(level, {cutaway.base, across, normal, glm::dot(cutaway.wall - cutaway.base, normal), false, cutaway.wall},
              section);
  add_section(level, {cutaway.wall, across, Point(world_up), cutaway.base.y - cutaway.wall.y, true}, section);
  return section;
}

}  // namespace traceur::render
