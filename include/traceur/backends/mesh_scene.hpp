// The default Scene: plain triangle meshes.
#pragma once

#include <memory>
#include <vector>

#include "traceur/collision/scene.hpp"
#include "traceur/core/result.hpp"

namespace traceur {

/// Triangles in world coordinates. They are two-sided, and may be wound either way or have no area.
struct Mesh {
  std::vector<Point> vertices;
  std::vector<std::array<std::uint32_t, 3>> triangles;
  /// One for each triangle, or empty for tag 0 throughout.
  std::vector<SurfaceTag> surfaces;

  void add_triangle(Point a, Point b, Point c, SurfaceTag surface = 0);
  /// The corners go round the edge.
  void add_quad(Point a, Point b, Point c, Point d, SurfaceTag surface = 0);
  void add_box(const Box& box, SurfaceTag surface = 0);
};

struct BodyDef {
  /// Compared with Filter::layers.
  std::uint32_t layers = 1;
  /// False makes it solid, but no parkour move uses it.
  bool climbable = true;
};

/// Add and remove bodies between ticks. Queries may run on any number of threads at once.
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
  Result<> remove_body(BodyId id);

  void find_triangles(const Box& box, Point origin, Filter filter, TriangleSink& sink) const override;
  Box bounds() const override { return bounds_; }
  std::uint64_t revision() const override { return revision_; }

 private:
  struct Body;
  void note_change();

  std::vector<Body> bodies_;
  Box bounds_;
  std::uint64_t revision_ = 0;
};

}  // namespace traceur
