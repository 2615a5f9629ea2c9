// Solids as triangles, anticlockwise from outside.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "traceur/core/math.hpp"

namespace traceur {

using Facet = std::array<Point, 3>;
using Facets = std::vector<Facet>;

/// Metres by which facets may fall short of a curved surface. Finer ones would crowd a character's cache.
inline constexpr double facet_tolerance = 0.02;

Facets box_facets(Point half_size);
/// About the Y axis. With no `half_height` it is a sphere.
Facets capsule_facets(double radius, double half_height, double tolerance = facet_tolerance);
/// A cylinder or a cone about the Y axis.
Facets cone_facets(double bottom, double bottom_radius, double top, double top_radius,
                   double tolerance = facet_tolerance);
/// The same surface in smaller pieces, so that the corners of a vast plane stay exact as floats.
Facets quartered(Facets facets, int times);

/// The faces of the convex hull of some points, as their indices anticlockwise. Each host has its own way.
using HullFaces = std::vector<std::vector<std::uint32_t>>;
using HullBuilder = HullFaces (*)(std::span<const Point> points);
/// The point of a convex solid that is furthest along a unit vector.
using Support = std::function<Point(Point direction)>;

/// Adds to `points`, which are on a convex solid, until their hull is within the tolerance of it.
std::vector<Point> surface_points(std::vector<Point> points, const Support& support, HullBuilder hull);
/// The corners of each face of the hull of `points`, moved out by `margin`.
std::vector<Point> with_faces_moved_out(std::span<const Point> points, double margin, HullBuilder hull);
Facets hull_facets(std::span<const Point> points, HullBuilder hull);

}  // namespace traceur
