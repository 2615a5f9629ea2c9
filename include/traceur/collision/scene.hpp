// What Traceur asks of a level. A back end only finds candidate triangles; every exact test is the library's own.
// Metres. A sink serves one query, on the thread that made it.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "traceur/core/handle.hpp"
#include "traceur/core/math.hpp"

namespace traceur {

/// Names a body of one Scene.
using BodyId = Handle<struct BodyTag>;
/// The game's own number for a kind of surface. It comes back in hits and events.
using SurfaceTag = std::uint16_t;

/// Which bodies a query sees: those that share a bit with `layers`.
struct Filter {
  std::uint32_t layers = ~0U;
  friend bool operator==(Filter, Filter) = default;
};

/// Whose a triangle is.
struct Source {
  BodyId body;
  /// Unique within the body, and the same in every query: equal hits are ordered by body index, then by this.
  std::uint32_t triangle = 0;
  SurfaceTag surface = 0;
  /// False for a body that is solid but that no parkour move may use.
  bool climbable = true;
};

/// It collides from both sides; one without area is ignored. Wind it anticlockwise from outside: that tells a solid
/// from a room when a character is placed, and nothing else depends on it.
struct SceneTriangle {
  /// Relative to the query's origin: subtract in double precision, then round.
  std::array<Vec3, 3> corners;
  Source source;
};

/// Receives the triangles that a back end finds.
class TriangleSink {
 public:
  /// Returns false when it wants no more.
  virtual bool take(std::span<const SceneTriangle> triangles) = 0;

 protected:
  ~TriangleSink() = default;
};

/// Receives the triangles that a back end finds along a segment.
class SegmentSink : public TriangleSink {
 public:
  /// Metres. A triangle that comes this close to the segment is along it.
  static constexpr double margin = 0.002;
  /// The share of the segment, from its start, that still matters. It shrinks as take() finds hits.
  virtual double reach() const = 0;

 protected:
  ~SegmentSink() = default;
};

/// Where a body is: its own point `p` lies at `position + rotation * p`.
struct BodyPlacement {
  Point position{0.0};
  Quat rotation{1.0F, 0.0F, 0.0F, 0.0F};
  friend bool operator==(const BodyPlacement&, const BodyPlacement&) = default;
};

/// A body that can move, as it is now. A World works out its motion from where it was on the tick before.
struct MovableBody {
  BodyId id;
  BodyPlacement placement;
  /// Holds all its triangles.
  Box bounds;
  /// As Filter::layers sees it.
  std::uint32_t layers = 1;
  /// Kilograms, for a body that the host's physics moves. With 0, nothing that a character does can move it.
  float mass = 0;
};

/// Receives the movable bodies that a back end finds.
class BodySink {
 public:
  virtual void take(const MovableBody& body) = 0;

 protected:
  ~BodySink() = default;
};

/// What a character does to a light body in one tick. It asks for a speed, so that no number of pushes can launch one.
struct Push {
  BodyId body;
  /// Where they touch.
  Point place{0.0};
  /// Unit, away from the character.
  Vec3 direction{0.0F};
  /// Metres a second along `direction` that the body should have at least.
  float speed = 0;
  /// Newton seconds: all that the character can give.
  float most_impulse = 0;

  /// Newton seconds to give a body of `mass` kilograms that now moves at `velocity` (m/s).
  TRACEUR_INLINE Vec3 impulse(float mass, Vec3 velocity) const {
    return direction * glm::clamp(mass * (speed - glm::dot(velocity, direction)), 0.0F, most_impulse);
  }
};

/// A level. It must not change during a tick. Its const functions are called from every worker thread at once, unless
/// is_thread_safe() says no.
class Scene {
 public:
  virtual ~Scene() = default;

  /// Gives `sink` every triangle that touches `box`, once each and in any order. Extra ones do no harm.
  virtual void find_triangles(const Box& box, Point origin, Filter filter, TriangleSink& sink) const = 0;
  /// Holds every body. A character far below it has fallen out of the world.
  virtual Box bounds() const = 0;
  /// Changes whenever a body is added, removed or altered, so that every cache is refilled. It need not change when a
  /// movable body only moves.
  virtual std::uint64_t revision() const = 0;
  /// The bodies that carry and push characters, at rest or not. Their order settles which pushes first.
  virtual std::span<const MovableBody> movable_bodies() const { return {}; }

  /// Gives `sink` every triangle along the part of the segment that is within its reach. Extra ones and repeats do no
  /// harm, and near ones first is fastest. The default asks find_triangles() for a few metres at a time.
  virtual void find_triangles_along(Point from, Point to, Point origin, Filter filter, SegmentSink& sink) const {
    find_in_pieces(from, to, origin, filter, sink);
  }
  /// Gives `sink` each of movable_bodies() whose box touches `box`, once and in any order. Extra ones do no harm.
  /// The default tests them all, which suits up to a hundred.
  virtual void find_movable_bodies(const Box& box, BodySink& sink) const {
    for (const MovableBody& body : movable_bodies()) {
      if (overlap(body.bounds, box)) sink.take(body);
    }
  }
  /// False makes a World do all its work on the thread that calls it. The answer must never change.
  virtual bool is_thread_safe() const { return true; }

 private:
  // The virtual functions are all inline, so that a game with type information can derive from a core built without.
  void find_in_pieces(Point from, Point to, Point origin, Filter filter, SegmentSink& sink) const;
};

}  // namespace traceur
