// The mannequin's clips, by family. Each function adds to `clips`.
#pragma once

#include "traceur/pose/clip.hpp"

namespace traceur {

/// Walking, running, sprinting and crouched walking, in each direction.
void add_gait_clips(const Skeleton& skeleton, std::vector<Clip>& clips);
/// A gait whose centre of mass keeps an even speed along its way, with its feet as they were.
Clip with_steady_centre(const Skeleton& skeleton, Clip gait);
/// Standing, crouching, jumping, falling and collapsing, and the layers that lean and give.
void add_posture_clips(const Skeleton& skeleton, std::vector<Clip>& clips);
/// The parkour moves, named as their montages are.
void add_move_clips(const Skeleton& skeleton, std::vector<Clip>& clips);
/// Those over an obstacle.
void add_vault_clips(const Skeleton& skeleton, std::vector<Clip>& clips);
/// After a knock-down.
void add_getting_up_clips(const Skeleton& skeleton, std::vector<Clip>& clips);
/// Ledges, narrow gaps and ladders, likewise.
void add_path_clips(const Skeleton& skeleton, std::vector<Clip>& clips);
/// Those that start or end in a hang.
void add_hanging_clips(const Skeleton& skeleton, std::vector<Clip>& clips);
/// The wall run, the slope slide, balance and swimming.
void add_mode_clips(const Skeleton& skeleton, std::vector<Clip>& clips);
/// The stances of the built-in weapons, and the clips of their montages and of the reactions.
void add_combat_clips(const Skeleton& skeleton, std::vector<Clip>& clips);

}  // namespace traceur
