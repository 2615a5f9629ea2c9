// Follows a host's bodies from one sync to the next.
#pragma once

#include <map>
#include <optional>

#include "host/geometry.hpp"
#include "traceur/backends/host_scene.hpp"
#include "traceur/core/result.hpp"

namespace traceur {

/// Tells shapes apart: an address, and a hash of what can change at that address.
using ShapeKey = std::pair<const void*, std::uint64_t>;

/// A body as a sync finds it, in the host's axes.
struct Sighting {
  BodyId id;
  ShapeKey shape;
  BodyPlacement placement;
  BodyTraits traits;
  bool movable = false;
  /// Kilograms; 0 unless it is dynamic.
  float mass = 0;
};

/// A push in the host's axes.
struct HostPush {
  Push push;
  /// From the centre of mass to where it acts. It is level, so that a push turns a body and never tips it over.
  Vec3 lever;

  /// Newton seconds. `mass` and `velocity` are the whole body's, and `felt_mass` and `felt_velocity` are at the lever.
  Vec3 impulse(float mass, Vec3 velocity, float felt_mass, Vec3 felt_velocity) const;
};

class HostBodies {
 public:
  using ShapeReader = std::function<void(const void* shape, Geometry& geometry)>;

  explicit HostBodies(Quat axes);

  /// Makes these the bodies. It allocates only for those that are new.
  Result<> update(std::span<const Sighting> sightings, const ShapeReader& read);
  /// For a body that is in movable().
  void move(BodyId id, const BodyPlacement& placement);
  void reshaped(BodyId id);
  HostPush in_host_axes(const Push& push, Point centre_of_mass) const;

  void find_triangles(const Box& box, Point origin, Filter filter, TriangleSink& sink) const;
  void find_movable(const Box& box, BodySink& sink) const;
  Box bounds() const { return tree_.bounds(); }
  std::uint64_t revision() const { return revision_; }
  std::span<const MovableBody> movable() const { return movable_; }

 private:
  struct Body {
    Sighting seen;
    /// Null for a place that no body has.
    std::shared_ptr<Geometry> geometry;
    /// In Traceur's axes.
    Frame frame;
    MovableBody state;
    /// Its place in `movable_`, if it has one.
    std::optional<std::size_t> listed;
    bool still_there = false;

    bool solid() const { return geometry && !geometry->empty(); }
  };

  void remove(Body& body);
  void add(const Sighting& sighting, const ShapeReader& read);
  void place(Body& body);
  void list_movable();

  glm::dquat axes_;
  /// By the index of the id.
  std::vector<Body> bodies_;
  std::map<ShapeKey, std::weak_ptr<Geometry>> shapes_;
  std::vector<MovableBody> movable_;
  BodyTree tree_;
  std::uint64_t revision_ = 0;
};

}  // namespace traceur
