// Whether a scene's answers agree with one another.
#include <algorithm>
#include <tuple>

#include "conformance/checks.hpp"
#include "traceur/collision/boxes.hpp"
#include "traceur/collision/long_ray.hpp"
#include "traceur/core/text.hpp"

namespace traceur {
namespace conformance {
namespace {

constexpr int places = 60;
constexpr std::size_t samples_at_a_place = 8;
// Metres round a place, and round a sample.
constexpr double wide = 4;
constexpr double narrow = 0.01;

auto key_of(const SceneTriangle& triangle) { return std::pair(triangle.source.body.index, triangle.source.triangle); }

// Metres of rounding that a corner may have, this far from its origin.
double rounding_at(Vec3 corner) { return 0.001 + 1e-6 * glm::length(corner); }

/// The scene with nothing but what it must write.
class Plain final : public Scene {
 public:
  explicit Plain(const Scene& inner) : inner_(inner) {}
  void find_triangles(const Box& box, Point origin, Filter filter, TriangleSink& sink) const override {
    inner_.find_triangles(box, origin, filter, sink);
  }
  Box bounds() const override { return inner_.bounds(); }
  std::uint64_t revision() const override { return inner_.revision(); }

 private:
  const Scene& inner_;
};

Result<> check_bounds(const Scene& scene, const SceneTriangle& triangle, Point origin) {
  const std::span<const MovableBody> bodies = scene.movable_bodies();
  const auto movable = std::ranges::find(bodies, triangle.source.body, &MovableBody::id);
  if (!triangle.source.body) return fail("a triangle names no body");
  for (const Vec3 corner : triangle.corners) {
    if (!is_finite(corner)) return fail("a corner is not finite");
    const Box nearby = widened({origin + Point(corner), origin + Point(corner)}, rounding_at(corner));
    if (!overlap(nearby, scene.bounds())) return fail("a triangle is outside bounds()");
    if (movable != bodies.end() && !overlap(nearby, movable->bounds))
      return fail("a triangle is outside its body's box");
  }
  return {};
}

// A triangle must come back for any box that touches it, and be the same.
Result<> check_found_again(const Scene& scene, const SceneTriangle& triangle, Point origin, Random& random) {
  const auto& [a, b, c] = triangle.corners;
  const double along = random.between(0, 1);
  const Point on = origin + glm::mix(glm::mix(Point(a), Point(b), along), Point(c), double{random.between(0, 1)});
  const Point moved = origin + Point(16, -16, 32);
  for (const Point from : {origin, moved}) {
    const std::vector<SceneTriangle> found = triangles_in(scene, widened({on, on}, narrow), from);
    const auto again = std::ranges::find(found, key_of(triangle), key_of);
    if (again == found.end())
      return fail("a triangle is missing, or has another number, for a box at " + point_text(on));
    if (from == origin && again->corners != triangle.corners) return fail("a triangle's corners depend on the box");
    for (std::size_t i = 0; i < 3; ++i) {
      if (glm::distance(from + Point(again->corners[i]), origin + Point(triangle.corners[i])) >
          rounding_at(again->corners[i])) {
        return fail("a triangle's corners are not measured from the origin");
      }
    }
  }
  return {};
}

Result<> check_place(const Scene& scene, Point place, Random& random) {
  const Box box = widened({place, place}, wide);
  const Point origin = glm::floor(place);
  std::vector<SceneTriangle> found = triangles_in(scene, box, origin);
  std::ranges::sort(found, {}, key_of);
  // A mere repeat changes no result.
  const auto clash = [](const auto& a, const auto& b) { return key_of(a) == key_of(b) && a.corners != b.corners; };
  if (std::ranges::adjacent_find(found, clash) != found.end()) return fail("two triangles of a body share a number");
  if (!triangles_in(scene, box, origin, {0}).empty()) return fail("a filter with no layers finds triangles");
  struct Sated final : TriangleSink {
    bool take(std::span<const SceneTriangle> /*triangles*/) override { return ++calls == 0; }
    int calls = 0;
  } sated;
  scene.find_triangles(box, origin, {}, sated);
  if (sated.calls > 1) return fail("a sink that wanted no more was called again");
  for (std::size_t i = 0; i < std::min(found.size(), samples_at_a_place); ++i) {
    const SceneTriangle& sample = found[random.below(static_cast<std::uint32_t>(found.size()))];
    if (Result<> checked = check_bounds(scene, sample, origin); !checked) return checked;
    if (Result<> checked = check_found_again(scene, sample, origin, random); !checked) return checked;
  }
  return {};
}

Result<> check_movable(const Scene& scene) {
  struct Counter final : BodySink {
    void take(const MovableBody& body) override { count += body.id == id && body.placement == placement ? 1 : 0; }
    BodyId id;
    BodyPlacement placement;
    int count = 0;
  };
  for (const MovableBody& body : scene.movable_bodies()) {
    for (const Point corner : {body.bounds.low, body.bounds.high}) {
      Counter counter;
      counter.id = body.id;
      counter.placement = body.placement;
      scene.find_movable_bodies(widened({corner, corner}, narrow), counter);
      if (counter.count == 1) continue;
      return fail("find_movable_bodies() gives the body at " + point_text(body.placement.position) + " " +
                  std::to_string(counter.count) + " times");
    }
  }
  return {};
}

}  // namespace

std::vector<SceneTriangle> triangles_in(const Scene& scene, const Box& box, Point origin, Filter filter) {
  struct Collector final : TriangleSink {
    bool take(std::span<const SceneTriangle> triangles) override {
      all.insert(all.end(), triangles.begin(), triangles.end());
      return true;
    }
    std::vector<SceneTriangle> all;
  } collector;
  scene.find_triangles(box, origin, filter, collector);
  return std::move(collector.all);
}

Point point_in(const Box& box, Random& random) {
  Point share;
  for (int axis = 0; axis < 3; ++axis) share[axis] = random.between(0, 1);
  return glm::mix(box.low, box.high, share);
}

}  // namespace conformance

Result<> check_scene(const Scene& scene) {
  using namespace conformance;
  const Box bounds = scene.bounds();
  if (!is_finite(bounds.low) || !is_finite(bounds.high) || !overlap(bounds, bounds)) {
    return fail("bounds() is not finite, or is inside out");
  }
  const std::uint64_t revision = scene.revision();
  Random random;
  for (int i = 0; i < places; ++i) {
    const Point from = point_in(widened(bounds, 1), random);
    const Point to = point_in(widened(bounds, 1), random);
    const std::optional<RayHit> hit = first_hit(scene, {}, from, to);
    const std::optional<RayHit> plain = first_hit(Plain(scene), {}, from, to);
    const auto bits = [](const RayHit& one) { return std::tie(one.point, one.source.body, one.source.triangle); };
    const Point place = plain ? plain->point : to;
    if (Result<> checked = check_place(scene, place, random); !checked) {
      return fail("near " + point_text(place) + ", " + checked.error().message);
    }
    if (hit.has_value() != plain.has_value() || (hit && bits(*hit) != bits(*plain))) {
      return fail("find_triangles_along() and find_triangles() disagree from " + point_text(from) + " to " +
                  point_text(to));
    }
  }
  if (scene.revision() != revision) return fail("revision() changes by itself");
  return check_movable(scene);
}

}  // namespace traceur
