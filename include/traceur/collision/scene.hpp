// What Traceur asks of a level. A back end only finds candidate triangles; every exact test is the library's own.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "traceur/core/handle.hpp"
#include "traceur/core/math.hpp"

namespace traceur {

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

/// Two-sided and wound either way. One without area is ignored.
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
};

/// A level. Its const functions are called from every worker thread at once, and it must not change during a tick.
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
};

}  // namespace traceur
