// Pieces to build test levels from. A character comes along +Z, and obstacles start at z = 0.
#pragma once

#include <vector>

#include "traceur/backends/mesh_scene.hpp"
#include "traceur/core/random.hpp"

namespace traceur::testing {

/// Metres: further than a character gets in one test.
inline constexpr double far = 40;

Mesh operator+(Mesh first, const Mesh& second);

Mesh box(double z0, double z1, double y0, double y1, double x0 = -far, double x1 = far, SurfaceTag surface = 0);
Mesh floor_slab(double z0 = -far, double z1 = far);
Mesh sheet(Point a, Point b, Point c, Point d);
/// An open strip through (z, y) points, drawn out along X.
Mesh strip(const std::vector<glm::dvec2>& outline, double x0 = -far, double x1 = far);
/// Up from z = 0 to a landing.
Mesh stairs(int steps, double rise, double tread, double x0 = -far, double x1 = far);
/// Rises at `degrees` from z = 0.
Mesh ramp(double degrees, double length = 20);
/// Lies along X, with its axis at (z, y).
Mesh pipe(double z, double y, double radius);
/// Turned about the Y axis, and then shifted.
Mesh moved(Mesh mesh, float yaw, Point shift = Point(0.0));
/// Boxes, ramps, beams and loose triangles, turned every way, on a floor 16 m square.
Mesh clutter(Random& random, int pieces);

/// The distance from the segment `a` `b` to the mesh, by brute force in doubles and with none of the library's code.
/// It is `limit` if that is less.
double reference_distance(const Mesh& mesh, Point a, Point b, double limit = INFINITY);

}  // namespace traceur::testing
