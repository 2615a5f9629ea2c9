// The sun, its shadows and the sky.
#pragma once

#include <array>
#include <functional>
#include <string>

#include "render/gl.hpp"
#include "render/pass.hpp"
#include "render/renderer.hpp"

namespace traceur::render {

/// The two programs that draw one kind of surface.
struct SurfacePrograms {
  Program lit;
  Program depth;

  /// Puts the one for `pass` in use, with its `to_clip` set.
  const Program& use(const Pass& pass) const;
};

class Lighting {
 public:
  Result<> build(const Quality& quality);
  /// `fragment` may call the functions of the lighting's own shader source.
  Result<> build_surface(SurfacePrograms& programs, std::string_view vertex, std::string_view fragment) const;

  /// Redraws the shadow maps round the camera's target. It changes the viewport and the bound framebuffer.
  void cast_shadows(const Frame& frame, const std::function<void(const Pass&)>& draw_casters);
  /// Fills what nothing has been drawn on.
  void draw_sky(const Pass& pass) const;

 private:
  Quality quality_;
  std::string prelude_;
  Program sky_;
  GlObject no_vertices_{GlKind::vertex_array};
  GlObject uniforms_{GlKind::buffer};
  /// The near map and the far one, side by side.
  GlObject shadow_maps_{GlKind::texture};
  GlObject shadow_target_{GlKind::framebuffer};
};

}  // namespace traceur::render
