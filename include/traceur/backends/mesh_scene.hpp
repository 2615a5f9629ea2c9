// The default Scene: plain triangle meshes. Metres. One thread builds a Mesh or changes a scene at a time, while
// nothing queries it.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "traceur/collision/scene.hpp"
#include "traceur/core/result.hpp"

namespace traceur {

/// Triangles in world coordinates. They collide from both sides, and may have no area. See SceneTriangle for winding.
struct Mesh {
  std::vector<Point> vertices;
  std::vector<std::array<std::uint32_t, 3>> triangles;
  /// One for each triangle, or empty for tag 0 throughout.
  std::vector<SurfaceTag> surfaces;

  void add_triangle(Point a, Point b, Point c, SurfaceTag surface = 0);
  /// The corners go round the edge.
  void add_quad(Point a, Point b, Point c, Point d, SurfaceTag surface = 0);
  void add_box(const Box& box, SurfaceTag surface = 0);
  /// Adds another mesh, scaled along its own axes and then placed. A negative scale mirrors it, and keeps its outside.
  void add(const Mesh& part, const BodyPlacement& placement = {}, Vec3 scale = Vec3(1.0F));
};

/// How a mesh takes part in a scene.
struct BodyDef {
  /// Compared with Filter::layers.
  std::uint32_t layers = 1;
  /// False makes it solid, but no parkour move uses it.
  bool climbable = true;
  /// Makes it movable, and says where it starts. Its mesh is then in its own frame.
  std::optional<BodyPlacement> placement;
  /// Kilograms. A movable body with a mass appears in World::pushes(); moving it is the game's part.
  float mass = 0;
  /// True keeps it at `placement` for good, which costs a world nothing on each tick.
  bool fixed = false;
};

/// A mesh with its bounding volume hierarchy built. It is immutable and cheap to copy: any number of bodies, scenes and
/// threads share its triangles.
class PreparedBody {
 public:
  /// Does the slow part of MeshScene::add_body(), on any thread and with no scene.
  static Result<PreparedBody> create(const Mesh& mesh);

 private:
  friend class MeshScene;
  explicit PreparedBody(std::shared_ptr<const struct PreparedTriangles> shape) : shape_(std::move(shape)) {}
  std::shared_ptr<const PreparedTriangles> shape_;
};

/// Add, move and remove bodies between ticks. Queries may run on any number of threads at once.
class MeshScene final : public Scene {
 public:
  static constexpr std::size_t max_triangles_per_body = 20'000'000;
  /// Metres from the origin, on any axis.
  static constexpr double max_coordinate = 1e7;

  MeshScene();
  MeshScene(MeshScene&&) noexcept;
  MeshScene& operator=(MeshScene&&) noexcept;
  ~MeshScene() override;

  /// Copies `mesh`.
  Result<BodyId> add_body(const Mesh& mesh, const BodyDef& def = {});
  /// Takes the same time for a mesh of any size.
  Result<BodyId> add_body(const PreparedBody& prepared, const BodyDef& def = {});
  /// Its id is stale from then on.
  Result<> remove_body(BodyId id);
  /// For a movable body. It allocates nothing, and costs the same for any mesh.
  Result<> move_body(BodyId id, const BodyPlacement& placement);
  /// With no layers a body is out of the level but keeps its id, which suits one that a rollback may bring back.
  Result<> set_layers(BodyId id, std::uint32_t layers);

  void find_triangles(const Box& box, Point origin, Filter filter, TriangleSink& sink) const override;
  void find_triangles_along(Point from, Point to, Point origin, Filter filter, SegmentSink& sink) const override;
  void find_movable_bodies(const Box& box, BodySink& sink) const override;
  Box bounds() const override;
  std::uint64_t revision() const override { return revision_; }
  std::span<const MovableBody> movable_bodies() const override { return movable_; }

 private:
  struct Body;
  Result<Body*> find(BodyId id);

  std::vector<Body> bodies_;
  std::vector<MovableBody> movable_;
  /// By place in `bodies_`. Null until there is one.
  std::unique_ptr<class BodyTree> tree_;
  std::uint64_t revision_ = 0;
};

}  // namespace traceur
