#pragma once

#include "traceur/timeline/montage.hpp"

namespace traceur {

/// The timelines of the built-in moves.
std::vector<MontageRef> default_montages();

}  // namespace traceur
