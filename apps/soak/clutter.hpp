// Random levels and random moving bodies.
#pragma once

#include "traceur/core/random.hpp"
#include "traceur/io/level.hpp"

namespace traceur::soak {

/// A floor strewn with crates, beams, sheets, stairs, pipes, troughs, ladders and ledges, turned every way. Many have
/// sizes at the limits of a step or a move, and some levels are far from the origin.
Level random_clutter(Random& random);

/// A lift, a crate or a thin wall that slides, spins or rocks within a few metres of the floor at `place`, and that may
/// vanish and come back.
Level random_body(Random& random, Point place);

/// Up to `reach` metres along X and Z. Numbers are drawn one to a statement, so every compiler gives the same levels.
Point random_offset(Random& random, float reach);

}  // namespace traceur::soak
