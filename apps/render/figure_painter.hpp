#pragma once

#include "render/lighting.hpp"

namespace traceur::render {

/// Holds the skinned models, and draws figures of them.
class FigurePainter {
 public:
  /// Adds the models that ModelId names.
  Result<> build(const Lighting& lighting);
  Result<ModelId> add_model(const SkinnedMesh& mesh, std::span<const Vec3> rest);
  void draw(std::span<const Figure> figures, const Pass& pass);

 private:
  struct Model {
    VertexArray vertices;
    GLsizei index_count = 0;
    std::vector<Vec3> rest;
    /// The farthest that a vertex lies from a joint that moves it.
    float reach = 0;
  };

  SurfacePrograms programs_;
  GlObject joints_{GlKind::buffer};
  std::vector<Model> models_;
};

}  // namespace traceur::render
