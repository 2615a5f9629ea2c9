#include "render/canvas.hpp"

#include <algorithm>

namespace traceur::render {

void Canvas::attach(const GlObject& framebuffer, GLenum attachment, GLenum format, int samples) {
  const GLuint name = storage_.emplace_back(GlKind::renderbuffer).name();
  glBindRenderbuffer(GL_RENDERBUFFER, name);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width_, height_);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, name);
}

bool Canvas::bind(int width, int height) {
  if (width != width_ || height != height_) {
    width_ = width;
    height_ = height;
    storage_.clear();
    if (samples_ > 0) attach(resolved_, GL_COLOR_ATTACHMENT0, GL_RGBA8, 0);
    attach(drawn_, GL_COLOR_ATTACHMENT0, GL_RGBA8, samples_);
    attach(drawn_, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples_);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, drawn_.name());
  return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

void Canvas::resolve() const {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, drawn_.name());
  if (samples_ == 0) return;
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved_.name());
  glBlitFramebuffer(0, 0, width_, height_, 0, 0, width_, height_, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved_.name());
}

Image read_pixels(int width, int height) {
  Image image{width, height, std::vector<Colour>(static_cast<std::size_t>(width) * height)};
  glReadPixels(0, 0, width, height, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, image.pixels.data());
  for (Colour& pixel : image.pixels) pixel &= 0xFFFFFFU;
  const auto row = [&](int y) { return image.pixels.begin() + y * width; };
  for (int y = 0; y < height / 2; ++y) std::swap_ranges(row(y), row(y + 1), row(height - 1 - y));
  return image;
}

}  // namespace traceur::render
