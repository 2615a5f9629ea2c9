// Where a cutaway passes through the level.
#pragma once

#include "render/frame.hpp"
#include "render/level_geometry.hpp"

namespace traceur::render {

/// The faces that close the cut solids, and the outline of all that is cut, thin sheets included.
struct Section {
  /// Three corners for each triangle.
  std::vector<Point> faces;
  /// Two ends for each line.
  std::vector<Point> outline;
};

/// Solids may overlap, be wound either way, and lack a bottom. A shell round the cutaway's points is a room.
Section section_of(const LevelGeometry& level, const Cutaway& cutaway);

}  // namespace traceur::render
