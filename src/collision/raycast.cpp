#include "traceur/collision/long_ray.hpp"

#include <algorithm>
#include <tuple>

#include "traceur/collision/boxes.hpp"

namespace traceur {
namespace {

// Metres. Corners come as floats from the start of a leg, and at this distance they are still exact to 0.01 mm.
constexpr double leg_length = 128;
// Metres by which each triangle is widened, so that no ray slips through a seam.
constexpr double seam = 0.00002;
// The square of twice the area, in metres, at which the kernels too ignore a triangle.
constexpr double no_area = 1e-26;

/// Tests candidates against one leg. Each test depends on its triangle alone, so their order does not matter.
class LegTest final : public SegmentSink {
 public:
  LegTest(Point start, Point way, bool any_will_do) : start_(start), way_(way), any_will_do_(any_will_do) {}

  bool take(std::span<const SceneTriangle> triangles) override {
    for (const SceneTriangle& triangle : triangles) test(triangle);
    return !(found && any_will_do_);
  }
  double reach() const override { return share; }

  bool found = false;
  double share = 1;
  Vec3 normal{0.0F};
  Source source;

 private:
  void test(const SceneTriangle& triangle) {
    const std::array corners{Point(triangle.corners[0]), Point(triangle.corners[1]), Point(triangle.corners[2])};
    const Point across = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    const double closing = glm::dot(across, way_);
    const double squared = glm::dot(across, across);
    if (closing == 0 || !(squared > no_area)) return;
    const double at = glm::dot(across, corners[0] - start_) / closing;
    if (!(at >= 0 && at <= share) || (found && at == share && !precedes(triangle.source))) return;
    const Point point = start_ + way_ * at;
    // Widening alone would draw the tip of a sliver out a long way.
    const Box box{glm::min(glm::min(corners[0], corners[1]), corners[2]),
                  glm::max(glm::max(corners[0], corners[1]), corners[2])};
    if (!overlap(widened(box, seam), {point, point})) return;
    for (std::size_t i = 0; i < 3; ++i) {
      const Point edge = corners[(i + 1) % 3] - corners[i];
      const double inward = glm::dot(glm::cross(edge, point - corners[i]), across);
      if (inward < 0 && inward * inward > seam * seam * glm::dot(edge, edge) * squared) return;
    }
    found = true;
    share = at;
    normal = Vec3(across * ((closing > 0 ? -1 : 1) / std::sqrt(squared)));
    source = triangle.source;
  }

  bool precedes(const Source& other) const {
    return std::tie(other.body.index, other.triangle) < std::tie(source.body.index, source.triangle);
  }

  Point start_;
  Point way_;
  bool any_will_do_;
};

std::optional<RayHit> cast(const Scene& scene, Filter filter, Point from, Point to, bool any_will_do) {
  // Metres: across the largest level. It keeps the count of legs within an integer.
  constexpr double longest = 1e8;
  const double length = glm::distance(from, to);
  if (!(length > 0) || !is_finite(length)) return std::nullopt;
  const double each = std::min(leg_length / length, 1.0);
  // Legs are counted from the start, so a back end's idea of its bounds can only save work.
  const auto [enters, leaves] = each < 1 ? Segment(from, to, 1).within(scene.bounds()) : Segment::Shares{0, 1};
  if (enters > leaves || enters * length > longest) return std::nullopt;
  const double last = std::min(leaves, longest / length);
  for (auto leg = static_cast<int>(enters / each); leg * each < 1 && leg * each <= last; ++leg) {
    const double begins = leg * each;
    const double ends = std::min((leg + 1) * each, 1.0);
    // A little overlap, or rounding could put a wall between two legs.
    const double early = leg == 0 ? begins : begins - SegmentSink::margin / length;
    const Point start = from + (to - from) * early;
    const Point end = ends == 1 ? to : from + (to - from) * ends;
    const Point origin = glm::floor(start);
    LegTest test(start - origin, end - start, any_will_do);
    scene.find_triangles_along(start, end, origin, filter, test);
    if (!test.found) continue;
    return RayHit{static_cast<float>(early + (ends - early) * test.share), start + (end - start) * test.share,
                  test.normal, test.source};
  }
  return std::nullopt;
}

}  // namespace

std::optional<RayHit> first_hit(const Scene& scene, Filter filter, Point from, Point to) {
  return cast(scene, filter, from, to, false);
}

bool is_clear(const Scene& scene, Filter filter, Point from, Point to) { return !cast(scene, filter, from, to, true); }

}  // namespace traceur
