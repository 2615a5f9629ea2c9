// The built-in motions that a user's clip can take the place of.
#pragma once

#include <span>
#include <vector>

#include "traceur/combat/weapon.hpp"
#include "traceur/pose/clip.hpp"

namespace traceur::io {

/// How a clip is baked.
enum class Role : std::uint8_t {
  rest,          ///< A loop on the spot.
  gait,          ///< One cycle of steps.
  air,           ///< A jump or a fall, whose arc is the capsule's.
  layer,         ///< Added to another motion.
  dead,          ///< A collapse on the spot.
  get_up,        ///< From lying to standing, on the spot.
  along_ground,  ///< A roll or a slide.
  over,          ///< Over an obstacle.
  onto,          ///< Onto its top.
  leap,
  routed,  ///< A hang, or the end of a path: the level fixes where the body goes.
  ladder_cycle,
  sidling_cycle,
  action,  ///< Of a fight, or a game's own.
};

struct Slot {
  Name name;
  Role role = Role::action;
  /// The built-in ones. Either may be null.
  const Clip* clip = nullptr;
  MontageRef montage;
  /// Metres: the lowest obstacle that the default move table plays it for.
  float lowest = 0;
  /// The built-in weapon that plays it, or null.
  WeaponRef weapon;
};

/// Made on the first call, and kept.
std::span<const Slot> slots();

}  // namespace traceur::io
