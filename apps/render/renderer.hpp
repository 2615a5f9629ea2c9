#pragma once

#include <memory>
#include <span>

#include "render/frame.hpp"
#include "render/level_geometry.hpp"
#include "traceur/core/result.hpp"
#include "traceur/traversal/volume.hpp"

namespace traceur::render {

struct Quality {
  /// Texels along each side of the two shadow maps.
  int shadow_size = 1024;
  /// False takes one sample of the shadow in place of four, which spares a software driver.
  bool soft_shadows = true;
};

/// Draws frames with the OpenGL 3.3 core context that is current, which must stay so until the renderer is destroyed.
class Renderer {
 public:
  static constexpr std::size_t max_joints = 256;

  static Result<Renderer> create(const Quality& quality = {});
  Renderer(Renderer&&) noexcept;
  Renderer& operator=(Renderer&&) noexcept;
  ~Renderer();

  /// Copies `level`, in place of the last one. Its indices must be in range and its vertices finite. `colours` is
  /// indexed by surface tag; the renderer chooses those that it lacks.
  void set_level(const Mesh& level, std::span<const Colour> colours = {});
  /// Copies a body that moves, in its own frame. It is kept until the next set_level().
  void add_body(const Mesh& mesh);
  /// The box that holds a volume, as clear water, until the next set_level().
  void add_water(const VolumeDef& volume);
  const LevelGeometry& level() const;
  /// `rest` holds the place of each joint in the mesh as it is given. At most max_joints of them may move vertices.
  Result<ModelId> add_model(const SkinnedMesh& mesh, std::span<const Vec3> rest);

  /// Fills the framebuffer that is bound, which needs a depth buffer. Multisampling it smooths the edges.
  void draw(const Frame& frame, int width, int height);

 private:
  struct Parts;
  explicit Renderer(std::unique_ptr<Parts> parts);
  std::unique_ptr<Parts> parts_;
};

}  // namespace traceur::render
