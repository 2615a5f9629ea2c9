#pragma once

#include <memory>
#include <string>

#include "render/palette.hpp"

struct GifFileType;

namespace traceur::render {

/// Makes a GIF that loops. It has one palette and no dithering, and a frame stores only what changed,
/// so nothing flickers.
class GifEncoder {
 public:
  /// The palette is chosen from `samples`, which should be frames from all through the animation.
  explicit GifEncoder(std::span<const Image> samples);

  /// Every frame has the size of the first.
  Result<> add(const Image& frame, int centiseconds);
  /// The bytes of the file. The last call.
  Result<std::string> finish();

 private:
  struct Close {
    void operator()(GifFileType* file) const;
  };
  Result<> start(int width, int height);
  bool put_changes(const Image& frame);

  Palette palette_;
  /// The last frame as it was given, and as a viewer shows it.
  Image last_;
  std::vector<Colour> shown_;
  /// On the heap, because giflib points to it.
  std::unique_ptr<std::string> bytes_ = std::make_unique<std::string>();
  std::unique_ptr<GifFileType, Close> file_;
};

}  // namespace traceur::render
