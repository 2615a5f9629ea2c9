// A game's own montage. One that moves the character is a mode; any other plays over walking.
#pragma once

#include "movement/context.hpp"

namespace traceur {

/// For a character that is walking. `start` is in seconds of the montage.
void start_montage(MovementContext& self, MontageRef montage, float start, float rate,
                   std::span<const WarpTarget> targets);
/// One tick of a montage that plays over walking.
void play_overlay(MovementContext& self);
/// Interrupts that, if there is one.
void stop_overlay(MovementContext& self);
bool montage_is_sound(const Character& character);

}  // namespace traceur
