// Ladders are paths, and no part of a level's mesh, so a picture has to add them.
#pragma once

#include "traceur/io/scenario.hpp"

namespace traceur::render {

/// Adds the rails and the rungs of the scenario's ladders, which must be valid, with a surface tag of their own.
Mesh with_ladders(Mesh mesh, const Scenario& scenario);

}  // namespace traceur::render
