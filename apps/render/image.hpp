#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "traceur/core/debug_draw.hpp"
#include "traceur/core/result.hpp"

namespace traceur::render {

struct Image {
  int width = 0;
  int height = 0;
  /// In rows from the top.
  std::vector<Colour> pixels;

  Colour at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
};

/// Lays out pictures of one size in rows, with a thin line between them. There must be at least one.
Image contact_sheet(std::span<const Image> pictures, int columns);

/// The bytes of a PNG file.
Result<std::string> encode_png(const Image& image);

}  // namespace traceur::render
