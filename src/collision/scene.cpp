// What a Scene need not write for itself.
#include "traceur/collision/scene.hpp"

#include <algorithm>

#include "traceur/collision/boxes.hpp"

namespace traceur {
namespace {

// Metres. Longer pieces of a slanting segment have boxes full of triangles that it misses; shorter ones ask too often.
constexpr double piece_length = 4;
constexpr double most_pieces = 4096;

/// Remembers that a sink has had enough, which find_triangles() does not tell.
struct Relay final : TriangleSink {
  explicit Relay(TriangleSink& to) : sink(to) {}
  bool take(std::span<const SceneTriangle> triangles) override {
    return wants_more = wants_more && sink.take(triangles);
  }

  TriangleSink& sink;
  bool wants_more = true;
};

}  // namespace

void Scene::find_in_pieces(Point from, Point to, Point origin, Filter filter, SegmentSink& sink) const {
  const int pieces = 1 + static_cast<int>(std::min(glm::distance(from, to) / piece_length, most_pieces));
  const double each = 1.0 / pieces;
  Relay relay(sink);
  for (int piece = 0; piece < pieces && relay.wants_more && piece * each <= sink.reach(); ++piece) {
    const Point start = glm::mix(from, to, piece * each);
    const Point end = glm::mix(from, to, (piece + 1) * each);
    find_triangles(widened({glm::min(start, end), glm::max(start, end)}, SegmentSink::margin), origin, filter, relay);
  }
}

}  // namespace traceur
