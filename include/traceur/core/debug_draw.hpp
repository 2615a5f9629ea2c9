// What a game may draw to see what the library sees. Metres. One thread uses a DebugDraw at a time.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "traceur/core/math.hpp"

namespace traceur {

/// 0xRRGGBB, in sRGB.
using Colour = std::uint32_t;

/// Lines and labels in the world, for any renderer to show.
struct DebugDraw {
  struct Line {
    Point from;
    Point to;
    Colour colour;
  };
  struct Label {
    Point place;
    std::string text;
    Colour colour;
  };

  std::vector<Line> lines;
  std::vector<Label> labels;

  void line(Point from, Point to, Colour colour);
  void arrow(Point from, Point to, Colour colour);
  /// Three axes, each reaching `size` metres from `place`.
  void cross(Point place, float size, Colour colour);
  void capsule(const WorldCapsule& shape, Colour colour);
  void label(Point place, std::string text, Colour colour);
  void clear();
};

}  // namespace traceur
