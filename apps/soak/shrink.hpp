// Makes a failure small enough to read, and saves it.
#pragma once

#include "soak/round.hpp"

namespace traceur::soak {

/// Takes away characters, bodies, events, input, paths and triangles for as long as a fault of the same kind remains.
/// It gives up after `max_plays`, or as soon as `stopped` says so, with what it has by then.
Failure shrink(Failure failure, const Tamper& tamper = {}, const std::function<bool()>& stopped = {},
               int max_plays = 600);

/// Writes the scenario, with exact copies of its levels beside it.
Result<> save(const Failure& failure, const std::filesystem::path& file);

}  // namespace traceur::soak
