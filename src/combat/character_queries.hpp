// Raycasts, sweeps and overlaps against characters' capsules.
#pragma once

#include "combat/combat_system.hpp"

namespace traceur {

/// Where `shape` first touches `target` on its way, if `filter` lets it be found.
std::optional<CharacterHit> sweep_character(const CombatSystem& combat, const Character& target,
                                            const WorldCapsule& shape, Vec3 way, const CharacterFilter& filter);

}  // namespace traceur
