// A world's navigation: its stage of the tick, and the questions that any stage may ask of the mesh.
#pragma once

#include "traceur/core/random.hpp"
#include "world/simulation.hpp"

namespace traceur {

/// Makes the working memory for every character, so that ticks need not allocate.
void provide_navigation(Simulation& simulation);
/// After a path, a kind of path or a `no_traversal` volume may have changed.
void note_markup_change(Simulation& simulation);

/// Once in a tick, after the bodies' motions and the volumes' index, and before any of the functions below.
void refresh_navigation(Simulation& simulation);
/// The stage: after thinking, and before planning. For each agent that is under way it writes `move`, `gait`,
/// `traverse`, `jump` and `drop` of the input, and clears them once when it ends. It leaves every other field alone.
void navigate(Simulation& simulation);

// Any thread may ask these, with its own worker and character. Each uses the mesh for the character's size. Where that
// has yet to be built, the answer is empty, and the character's agent `lacks` the piece.

/// The nearest place on the mesh, within `reach` metres of `place` to the side, above and below.
std::optional<Point> nearest_on_mesh(Simulation& simulation, Character& character, Worker& worker, Point place,
                                     float reach);
/// A place within `radius` metres of `around` that can be walked to from there. Empty if `around` is off the mesh.
std::optional<Point> random_on_mesh(Simulation& simulation, Character& character, Worker& worker, Point around,
                                    float radius, Random& random);

}  // namespace traceur
