#pragma once

#include <span>
#include <vector>

#include "render/image.hpp"

namespace traceur::render {

/// The square of the distance between two colours, in steps of one channel.
int colour_distance(Colour a, Colour b);

/// A few colours chosen to stand for those of some pictures.
class Palette {
 public:
  /// From 1 to `size` colours; `size` is at most 255.
  Palette(std::span<const Image> pictures, std::size_t size);

  std::span<const Colour> colours() const { return colours_; }
  std::uint8_t nearest(Colour colour);

 private:
  std::vector<Colour> colours_;
  /// For every colour, the index of the nearest plus one; or zero until it is asked for.
  std::vector<std::uint8_t> known_;
};

}  // namespace traceur::render
