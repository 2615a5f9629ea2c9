#pragma once

#include <map>

#include "render/font.hpp"
#include "render/frame.hpp"
#include "render/gl.hpp"
#include "render/pass.hpp"
#include "traceur/backends/mesh_scene.hpp"

namespace traceur::render {

/// Draws lines and text of a fixed size in pixels. Everything here needs blending.
class OverlayPainter {
 public:
  OverlayPainter();
  Result<> build();

  /// `width` and `picture` are in pixels. The depth test is the caller's.
  void draw_lines(std::span<const DebugDraw::Line> lines, const Pass& pass, Vec2 picture, float width,
                  float opacity) const;
  /// Unlit triangles of one colour.
  void draw_tint(const Mesh& mesh, const Pass& pass, Colour colour, float opacity) const;
  /// The captions and the labels, each inside the picture and, while there is room, clear of the others.
  void draw_text(const Frame& frame, const Pass& pass, Vec2 picture);

 private:
  struct Lettering {
    GlObject texture{GlKind::texture};
    Vec2 size{0.0F};
  };
  /// Text on its dark plate, in pixels from the top left of the picture.
  struct Plate {
    std::vector<const Lettering*> lines;
    Vec2 corner{0.0F};
    Vec2 size{0.0F};
    Colour colour = 0;
  };
  const Lettering& lettering(const std::string& text, int size);
  Plate plate_for(std::string_view text, Colour colour, int size, float widest);
  void draw_plate(const Plate& plate, int size) const;

  Program line_program_;
  Program text_program_;
  VertexArray line_vertices_;
  GlObject no_vertices_{GlKind::vertex_array};
  Font font_;
  std::map<std::pair<std::string, int>, Lettering> letterings_;
};

}  // namespace traceur::render
