// For checking, reading and writing weapons.
#pragma once

#include "traceur/combat/weapon.hpp"
#include "traceur/core/setting.hpp"

namespace traceur {

/// The numbers of a Weapon and of an Attack, with their limits.
std::span<const Setting<Weapon>> weapon_settings();
std::span<const Setting<Attack>> attack_settings();

}  // namespace traceur
