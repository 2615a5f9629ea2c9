#pragma once

#include <vector>

#include "render/gl.hpp"
#include "render/image.hpp"

namespace traceur::render {

/// A framebuffer off the screen, with a depth buffer.
class Canvas {
 public:
  /// `samples` for each pixel, or 0 for no multisampling.
  explicit Canvas(int samples) : samples_(samples) {}

  /// Makes it the one that is drawn to. False if the driver has no room for it.
  bool bind(int width, int height);
  /// Makes what was drawn the one that is read from.
  void resolve() const;

 private:
  void attach(const GlObject& framebuffer, GLenum attachment, GLenum format, int samples);

  int samples_;
  int width_ = 0;
  int height_ = 0;
  GlObject drawn_{GlKind::framebuffer};
  GlObject resolved_{GlKind::framebuffer};
  std::vector<GlObject> storage_;
};

/// From the framebuffer that is bound for reading.
Image read_pixels(int width, int height);

}  // namespace traceur::render
