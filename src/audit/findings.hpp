// Turns what was seen into findings: one for each place, with a script that has been played and shows it.
#pragma once

#include "audit/explorer.hpp"

namespace traceur::audit {

std::vector<Finding> find_traps(Grounds& grounds, const Explorer& explorer);
std::vector<Finding> find_escapes(Grounds& grounds, const Explorer& explorer);
std::vector<Finding> find_near_misses(Grounds& grounds, const Explorer& explorer);
std::vector<Finding> find_moves(Grounds& grounds, const Explorer& explorer);

/// In body heights: how near two sightings are in one place, on the map and in height.
struct Nearness {
  float aside = 1.1F;
  float above = 0.4F;
};
/// Completes a finding from a take, or returns false if the take does not show it. Any thread may call it.
using Witness = std::function<bool(const Take& take, const Sighting& sighting, Finding& finding)>;

/// Merges sightings that are near one another, and plays the simplest and most central of each place. A place that
/// none of the first few shows is dropped.
std::vector<Finding> merge(Grounds& grounds, std::vector<Sighting> sightings, Nearness nearness,
                           const Witness& witness);

/// Such as "sprint and jump from (1.00, 0.00, 2.00)".
std::string describe(const Try& way);

}  // namespace traceur::audit
