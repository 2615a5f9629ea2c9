#include "render/offscreen_renderer.hpp"

#include <algorithm>
#include <optional>

#include "render/canvas.hpp"
#include "render/headless_context.hpp"

namespace traceur::render {
namespace {

/// The most that every OpenGL 3.3 driver must offer.
constexpr int samples = 4;

}  // namespace

struct OffscreenRenderer::Parts {
  HeadlessContext context;
  std::optional<Renderer> renderer;
  std::optional<Canvas> canvas;
};

Result<OffscreenRenderer> OffscreenRenderer::open() {
  auto parts = std::make_unique<Parts>();
  return parts->context.open().and_then([] { return Renderer::create(); }).map([&](Renderer&& renderer) {
    parts->renderer = std::move(renderer);
    parts->canvas.emplace(samples);
    return OffscreenRenderer(std::move(parts));
  });
}

OffscreenRenderer::OffscreenRenderer(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
OffscreenRenderer::OffscreenRenderer(OffscreenRenderer&&) noexcept = default;
OffscreenRenderer::~OffscreenRenderer() = default;

Renderer& OffscreenRenderer::renderer() { return *parts_->renderer; }

Result<Image> OffscreenRenderer::photograph(const Frame& frame, int width, int height) {
  const std::string what = "cannot draw a picture of " + std::to_string(width) + "x" + std::to_string(height);
  if (std::min(width, height) < 1 || std::max(width, height) > max_size) {
    return fail(what + ": each side must be from 1 to " + std::to_string(max_size));
  }
  if (!parts_->canvas->bind(width, height)) return fail(what + ": the OpenGL driver has no room for it");
  renderer().draw(frame, width, height);
  parts_->canvas->resolve();
  Image image = read_pixels(width, height);
  if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
    return fail(what + ": OpenGL error " + std::to_string(error));
  }
  return image;
}

}  // namespace traceur::render
