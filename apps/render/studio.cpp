#include "render/studio.hpp"

#include <algorithm>
#include <optional>

#include "render/gl.hpp"
#include "render/headless_context.hpp"

namespace traceur::render {
namespace {

/// The most that every OpenGL 3.3 driver must offer.
constexpr int samples = 4;

/// A multisampled framebuffer, and a plain one to read it through.
struct Film {
  int width = 0;
  int height = 0;
  GlObject drawn{GlKind::framebuffer};
  GlObject resolved{GlKind::framebuffer};
  std::vector<GlObject> storage;

  void attach(const GlObject& framebuffer, GLenum attachment, GLenum format, int sample_count) {
    const GLuint name = storage.emplace_back(GlKind::renderbuffer).name();
    glBindRenderbuffer(GL_RENDERBUFFER, name);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, sample_count, format, width, height);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, name);
  }

  /// Leaves `drawn` bound.
  bool load(int new_width, int new_height) {
    if (new_width != width || new_height != height) {
      width = new_width;
      height = new_height;
      storage.clear();
      attach(resolved, GL_COLOR_ATTACHMENT0, GL_RGBA8, 0);
      attach(drawn, GL_COLOR_ATTACHMENT0, GL_RGBA8, samples);
      attach(drawn, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, drawn.name());
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
  }

  Image develop() const {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved.name());
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved.name());
    Image image{width, height, std::vector<Colour>(static_cast<std::size_t>(width) * height)};
    glReadPixels(0, 0, width, height, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, image.pixels.data());
    for (Colour& pixel : image.pixels) pixel &= 0xFFFFFFU;
    const auto row = [&](int y) { return image.pixels.begin() + y * width; };
    for (int y = 0; y < height / 2; ++y) std::swap_ranges(row(y), row(y + 1), row(height - 1 - y));
    return image;
  }
};

}  // namespace

struct Studio::Parts {
  HeadlessContext context;
  std::optional<Renderer> renderer;
  std::optional<Film> film;
};

Result<Studio> Studio::open() {
  auto parts = std::make_unique<Parts>();
  return parts->context.open().and_then([] { return Renderer::create(); }).map([&](Renderer&& renderer) {
    parts->renderer = std::move(renderer);
    parts->film = Film{};
    return Studio(std::move(parts));
  });
}

Studio::Studio(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Studio::Studio(Studio&&) noexcept = default;
Studio::~Studio() = default;

Renderer& Studio::renderer() { return *parts_->renderer; }

Result<Image> Studio::photograph(const Frame& frame, int width, int height) {
  const std::string what = "cannot draw a picture of " + std::to_string(width) + "x" + std::to_string(height);
  if (std::min(width, height) < 1 || std::max(width, height) > max_size) {
    return fail(what + ": each side must be from 1 to " + std::to_string(max_size));
  }
  if (!parts_->film->load(width, height)) return fail(what + ": the OpenGL driver has no room for it");
  renderer().draw(frame, width, height);
  Image image = parts_->film->develop();
  if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
    return fail(what + ": OpenGL error " + std::to_string(error));
  }
  return image;
}

}  // namespace traceur::render
