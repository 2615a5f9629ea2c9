// Finds edges that hands can hold.
#pragma once

#include "movement/parkour/planner/site.hpp"
#include "traceur/traversal/planner.hpp"

namespace traceur {

/// The edge that a small ball finds as it goes along the site's forward from its foot, for up to `reach` metres, at
/// heights from `lowest` to `highest`. Of several, the one nearest to the height `preferred`.
std::optional<Grip> find_grip(const Site& site, float reach, float lowest, float highest, float preferred);

/// Metres along the edge, to the left and to the right of a grip, for which it can be held, up to `limit`.
Vec2 extent_of(const ControllerSettings& body, Surroundings& level, const Grip& grip, float limit);

/// `grip`, slid along its edge as little as gives `width` metres of hold evenly about it; or the width that there is.
tl::expected<Grip, float> with_room_for_hands(const ControllerSettings& body, Surroundings& level, const Grip& grip,
                                              float width);

/// Whether the edge is still there.
bool still_holds(const ControllerSettings& body, Surroundings& level, const Grip& grip);

/// With its foot on the edge.
Site site_at(const ControllerSettings& body, Surroundings& level, const Grip& grip);

}  // namespace traceur
