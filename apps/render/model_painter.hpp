#pragma once

#include "render/lighting.hpp"

namespace traceur::render {

/// Holds the skinned models, and draws figures of them.
class ModelPainter {
 public:
  /// Adds the models that ModelId names.
  Result<> build(const Lighting& lighting);
  Result<ModelId> add_model(const SkinnedMesh& mesh, std::span<const Vec3> rest);
  void draw(std::span<const PosedModel> figures, const Pass& pass);

 private:
  struct Model {
    VertexArray vertices;
    std::vector<SkinnedMesh::Part> parts;
    std::vector<GlObject> images;
    std::vector<Vec3> rest;
    /// The joints that move vertices, as the shader numbers them.
    std::vector<std::uint16_t> moving;
    /// The farthest that a vertex lies from a joint that moves it.
    float reach = 0;
  };

  static void draw_parts(const Model& model, const Program& program, const Pass& pass);

  SurfacePrograms programs_;
  GlObject joints_{GlKind::buffer};
  std::vector<Model> models_;
};

}  // namespace traceur::render
