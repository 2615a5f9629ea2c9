// Where the mesh meets the shaft of a lift.
#pragma once

#include "navigation/query/navmesh_query.hpp"

namespace traceur {

struct LiftLanding {
  /// Where an agent waits.
  NavPoint spot;
  /// Level and unit.
  Vec3 inward{0.0F};
};
using LiftLandings = InlineList<LiftLanding, 32>;

/// One for each opening in a side of the volume that has mesh before it, in the middle of that.
LiftLandings find_landings(NavMeshQuery& navmesh, const Volume& lift);

}  // namespace traceur
