#include "render/renderer.hpp"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "render/level_painter.hpp"
#include "render/model_painter.hpp"
#include "render/overlay_painter.hpp"
#include "render/props.hpp"

namespace traceur::render {
namespace {

/// Metres. Fog has hidden everything long before the far plane.
constexpr float near_plane = 0.1F;
constexpr float far_plane = 2000;
constexpr Colour outline_colour = 0x272C37;
constexpr Colour water_colour = 0x2F8FD0;
constexpr float water_opacity = 0.3F;
/// Of a debug line where something hides it.
constexpr float hidden_opacity = 0.4F;

Pass pass_of(const Camera& camera, Vec2 picture) {
  const Vec3 forward = unit_or(Vec3(camera.target - camera.eye), {0, 0, 1});
  const Vec3 right = unit_or(glm::cross(forward, camera.up), {1, 0, 0});
  const glm::mat4 lens =
      glm::perspective(camera.field_of_view * radians_per_degree, picture.x / picture.y, near_plane, far_plane);
  return {camera.eye, lens * glm::lookAt(Vec3(0.0F), forward, glm::cross(right, forward))};
}

std::vector<DebugDraw::Line> outline_of(const Section& section) {
  std::vector<DebugDraw::Line> lines;
  for (std::size_t i = 0; i < section.outline.size(); i += 2) {
    lines.push_back({section.outline[i], section.outline[i + 1], outline_colour});
  }
  return lines;
}

Result<> add_props(ModelPainter& figures) {
  for (const PropModel& prop : prop_models()) {
    if (const Result<ModelId> added = figures.add_model(prop.mesh, prop.rest); !added)
      return tl::unexpected(added.error());
  }
  return {};
}

// Each is a line of the team's colour on a wider, dark one. They stand in the scene, so a wall hides them.
void draw_health_bars(const Frame& frame, const OverlayPainter& overlay, const Pass& pass, Vec2 picture) {
  constexpr double half_length = 0.3;
  constexpr double border = 0.012;
  // Metres from what the camera looks at.
  constexpr double range = 25;
  const Point right(unit_or(glm::cross(Vec3(frame.camera.target - frame.camera.eye), frame.camera.up), {1, 0, 0}));
  std::vector<DebugDraw::Line> troughs;
  std::vector<DebugDraw::Line> fills;
  for (const PosedModel& figure : frame.figures) {
    if (!figure.health || glm::distance(figure.health->place, frame.camera.target) > range) continue;
    const auto& [place, share, colour] = *figure.health;
    troughs.push_back({place - right * (half_length + border), place + right * (half_length + border), outline_colour});
    fills.push_back({place - right * half_length, place + right * (half_length * (2 * share - 1)), colour});
  }
  const float width = std::max(3.0F, picture.y / 130);
  overlay.draw_lines(troughs, pass, picture, width + 2, 1);
  overlay.draw_lines(fills, pass, picture, width, 1);
}

// A window's own interface draws between frames, and may leave anything set.
void set_up_for_solids() {
  for (const GLenum feature : {GL_BLEND, GL_CULL_FACE, GL_SCISSOR_TEST, GL_STENCIL_TEST}) glDisable(feature);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glDepthMask(GL_TRUE);
  glActiveTexture(GL_TEXTURE0);
}

}  // namespace

struct Renderer::Parts {
  Lighting lighting;
  LevelPainter level;
  ModelPainter figures;
  OverlayPainter overlay;
  Mesh water;
};

Result<Renderer> Renderer::create(const Quality& quality) {
  if (!epoxy_is_desktop_gl() || epoxy_gl_version() < 33) return fail("drawing needs OpenGL 3.3 or later");
  auto parts = std::make_unique<Parts>();
  return parts->lighting.build(quality)
      .and_then([&] { return parts->level.build(parts->lighting); })
      .and_then([&] { return parts->figures.build(parts->lighting); })
      .and_then([&] { return add_props(parts->figures); })
      .and_then([&] { return parts->overlay.build(); })
      .map([&] { return Renderer(std::move(parts)); });
}

Renderer::Renderer(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::set_level(const Mesh& level, std::span<const Colour> colours) {
  parts_->level.set_level(level, colours);
  parts_->lighting.forget_level();
  parts_->water = {};
}

void Renderer::add_water(const VolumeDef& volume) {
  Mesh& water = parts_->water;
  const std::size_t first = water.vertices.size();
  const Point half(volume.size / 2.0F + volume.radius);
  water.add_box({-half, half});
  const glm::dquat turn(rotation_about(world_up, volume.yaw) * rotation_about({1, 0, 0}, volume.pitch) *
                        rotation_about({0, 0, 1}, volume.roll));
  for (Point& vertex : std::span(water.vertices).subspan(first)) vertex = volume.centre + turn * vertex;
}

void Renderer::add_body(const Mesh& mesh) { parts_->level.add_body(mesh); }

const LevelGeometry& Renderer::level() const { return parts_->level.geometry(); }

Result<ModelId> Renderer::add_model(const SkinnedMesh& mesh, std::span<const Vec3> rest) {
  return parts_->figures.add_model(mesh, rest);
}

void Renderer::draw(const Frame& frame, int width, int height) {
  if (width <= 0 || height <= 0) return;
  std::vector<PosedModel> carried;
  for (const PosedModel& figure : frame.figures) {
    for (const PosedModel& thing : figure.carried) carried.emplace_back(thing).fade = figure.fade;
  }
  const auto draw_level = [&](const Pass& pass) { parts_->level.draw(pass); };
  // Everything that moves, and whose shadows cannot be kept.
  const auto draw_figures = [&](const Pass& pass) {
    parts_->figures.draw(frame.figures, pass);
    parts_->figures.draw(carried, pass);
    parts_->level.draw_bodies(frame.bodies, pass);
  };
  GLint target = 0;
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
  set_up_for_solids();
  if (parts_->level.set_cutaway(frame.cutaway)) parts_->lighting.forget_level();
  parts_->lighting.cast_shadows(frame, draw_level, draw_figures);

  const Vec2 picture(width, height);
  const Pass pass = pass_of(frame.camera, picture);
  glBindFramebuffer(GL_FRAMEBUFFER, target);
  glViewport(0, 0, width, height);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  draw_figures(pass);
  draw_level(pass);
  glDepthMask(GL_FALSE);
  parts_->lighting.draw_sky(pass);

  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  OverlayPainter& overlay = parts_->overlay;
  const float line_width = std::max(1.0F, static_cast<float>(frame.text_size) / 9);
  overlay.draw_tint(parts_->water, pass, water_colour, water_opacity);
  parts_->level.draw_glass(pass);
  overlay.draw_lines(outline_of(parts_->level.section()), pass, picture, line_width, 1);
  overlay.draw_lines(frame.debug.lines, pass, picture, line_width, 1);
  draw_health_bars(frame, overlay, pass, picture);
  glDisable(GL_DEPTH_TEST);
  overlay.draw_lines(frame.debug.lines, pass, picture, line_width, hidden_opacity);
  overlay.draw_text(frame, pass, picture);
  glDepthMask(GL_TRUE);
}

}  // namespace traceur::render
