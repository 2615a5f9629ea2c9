// What the back ends for a host's physics have in common. Each of them says which threads may use it.
#pragma once

#include <memory>

#include "traceur/collision/scene.hpp"

namespace traceur {

/// What characters make of one of the host's bodies.
struct BodyTraits {
  /// Compared with Filter::layers. With none, the body is left out.
  std::uint32_t layers = 1;
  SurfaceTag surface = 0;
  /// False makes it solid, but no parkour move uses it.
  bool climbable = true;
  /// False keeps characters from pushing a dynamic body, however light.
  bool pushable = true;
};

/// A host's bodies as they were at the last sync. Only BulletScene and JoltScene derive from it.
class HostScene : public Scene {
 public:
  HostScene(const HostScene&) = delete;
  HostScene& operator=(const HostScene&) = delete;
  ~HostScene() override;

  void find_triangles(const Box& box, Point origin, Filter filter, TriangleSink& sink) const final;
  void find_movable_bodies(const Box& box, BodySink& sink) const final;
  Box bounds() const final;
  std::uint64_t revision() const final;
  std::span<const MovableBody> movable_bodies() const final;

 private:
  friend class BulletScene;
  friend class JoltScene;
  explicit HostScene(Quat axes);

  std::unique_ptr<class HostBodies> bodies_;
};

}  // namespace traceur
