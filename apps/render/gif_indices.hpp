// Chooses a GIF frame's colours so that it compresses well.
#pragma once

#include <optional>

#include "render/palette.hpp"

namespace traceur::render {

/// The index of a pixel that keeps its colour; the palette has all the others.
constexpr std::uint8_t unchanged = 255;

/// What one pixel of a frame may be stored as.
struct Choice {
  Colour wanted = 0;
  /// What it shows if it is left unchanged; nothing in the first frame.
  std::optional<Colour> shown;
  /// The greatest colour_distance() from `wanted`.
  int allowed = 0;
  std::uint8_t best = 0;
};

std::vector<std::uint8_t> choose_indices(std::span<const Choice> pixels, std::span<const Colour> palette);

}  // namespace traceur::render
