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

  using Casters = std::function<void(const Pass&)>;
  /// Redraws the shadow maps round the camera's target. It changes the viewport and the bound framebuffer.
  void cast_shadows(const Frame& frame, const Casters& level, const Casters& figures);
  /// Call when the level looks different.
  void forget_level() { kept_far_map_.reset(); }
  /// Fills what nothing has been drawn on.
  void draw_sky(const Pass& pass) const;

 private:
  struct DepthTarget {
    GlObject texture{GlKind::texture};
    GlObject framebuffer{GlKind::framebuffer};

    bool allocate(int width, int height) const;
  };
  /// The square, facing the sun, that a map covers.
  struct ShadowMap {
    Vec3 sun;
    float radius;
    /// Along the square's sides, and toward the sun.
    Point centre;

    ShadowMap(Point around, Vec3 toward_sun, float half_width, double step);
    Pass pass(Point eye) const;
    friend bool operator==(const ShadowMap&, const ShadowMap&) = default;
  };
  void draw_far_level(const ShadowMap& map, Point eye, const Casters& level);

  Quality quality_;
  std::string prelude_;
  Program sky_;
  GlObject no_vertices_{GlKind::vertex_array};
  GlObject uniforms_{GlKind::buffer};
  /// The near map and the far one, side by side.
  DepthTarget shadow_maps_;
  /// The level's part of the far map, and where it was drawn. It holds most of the triangles, and seldom changes.
  DepthTarget far_level_;
  std::optional<ShadowMap> kept_far_map_;
};

}  // namespace traceur::render
