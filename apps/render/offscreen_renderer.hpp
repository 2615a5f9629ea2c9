#pragma once

#include <memory>

#include "render/image.hpp"
#include "render/renderer.hpp"

namespace traceur::render {

/// A renderer with an OpenGL context of its own, which needs neither a display nor a GPU.
/// A thread can use one studio at a time.
class OffscreenRenderer {
 public:
  /// Pixels along either side of a picture.
  static constexpr int max_size = 4096;

  static Result<OffscreenRenderer> open();
  OffscreenRenderer(OffscreenRenderer&&) noexcept;
  ~OffscreenRenderer();

  Renderer& renderer();
  Result<Image> photograph(const Frame& frame, int width, int height);

 private:
  struct Parts;
  explicit OffscreenRenderer(std::unique_ptr<Parts> parts);
  std::unique_ptr<Parts> parts_;
};

}  // namespace traceur::render
