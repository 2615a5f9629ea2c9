#pragma once

#include "traceur/timeline/montage.hpp"

namespace traceur {

/// The timelines of the built-in moves.
std::vector<MontageRef> default_montages();
/// Those of them that start or end in a hang.
std::vector<Montage> hanging_montages();

}  // namespace traceur
