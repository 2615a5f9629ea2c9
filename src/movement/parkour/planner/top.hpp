// The probe's measures of an obstacle's top.
#pragma once

#include "movement/parkour/planner/site.hpp"

namespace traceur {

/// The lowest top with room for a body, up to the height `highest`; or else the lowest of any kind.
/// Its depth is followed as far as `deepest`. It has no landing yet. `searched` receives the height reached.
std::optional<Top> find_top(const Site& site, float highest, float deepest, float& searched);

}  // namespace traceur
