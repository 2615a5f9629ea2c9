// Finds the real surface for a hand or a foot of a montage.
#pragma once

#include "traceur/traversal/planner.hpp"

namespace traceur {

/// Near the window's offset from `anchor`, for a body `size` times the montage's. An anchor with a name is a warp
/// target.
std::optional<Hold> find_hold(const ControllerSettings& body, Surroundings& level, const HoldWindow& window,
                              const WarpTarget& anchor, float size, bool mirrored);

}  // namespace traceur
