// Lines for the mesh, its links and a route.
#pragma once

#include "navigation/query/navmesh_query.hpp"
#include "traceur/core/debug_draw.hpp"

namespace traceur {

/// What lies within `range` metres of `place` on the map.
void draw_mesh(NavMeshQuery& navmesh, Point place, float range, DebugDraw& out);
/// From `feet` through the points that are ahead.
void draw_route(Point feet, std::span<const RoutePoint> ahead, DebugDraw& out);

}  // namespace traceur
