#pragma once

#include "render/level_geometry.hpp"
#include "render/lighting.hpp"
#include "render/section.hpp"

namespace traceur::render {

/// Holds the level, and draws it whole or cut.
class LevelPainter {
 public:
  LevelPainter();
  Result<> build(const Lighting& lighting);
  void set_level(const Mesh& mesh, std::span<const Colour> given);
  void add_body(const Mesh& mesh);
  const LevelGeometry& geometry() const { return level_; }
  /// Holds for the passes that follow. Returns whether it changed.
  bool set_cutaway(const std::optional<Cutaway>& cutaway);
  const Section& section() const { return section_; }

  void draw(const Pass& pass) const;
  void draw_bodies(std::span<const std::optional<BodyPlacement>> places, const Pass& pass) const;
  /// What the cutaway took. It needs blending, and comes after everything solid.
  void draw_glass(const Pass& pass) const;

 private:
  /// What is kept lies in front of all three planes, which are relative to the eye.
  using Clip = std::array<glm::vec4, 3>;
  const Program& use_program(const Pass& pass, float opacity, const BodyPlacement& place = {}) const;
  void draw_level(const Program& program, const Pass& pass, const Clip& clip) const;

  SurfacePrograms programs_;
  LevelGeometry level_;
  VertexArray level_vertices_;
  /// Each with its number of vertices.
  std::vector<std::pair<VertexArray, GLsizei>> bodies_;
  std::optional<Cutaway> cutaway_;
  Section section_;
  VertexArray section_vertices_;
};

}  // namespace traceur::render
