#pragma once

#include "host/shapes.hpp"

namespace traceur {

/// A HullBuilder whose faces are triangles. It gives none if the points, which must be finite, lie in one plane.
HullFaces convex_hull(std::span<const Point> points);

}  // namespace traceur
