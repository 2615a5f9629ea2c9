// A blow on its way to a character, the rule that may change it, and queries against characters. Metres. These are
// plain values.
#pragma once

#include <functional>

#include "traceur/collision/scene.hpp"
#include "traceur/timeline/montage.hpp"

namespace traceur {

/// How a target meets a blow. A window of one of these names, open in any montage that it is playing, sets it. The last
/// two serve against a blow that interrupts, and comes from ahead.
enum class Defense : std::uint8_t {
  none,
  invulnerable,  ///< Nothing happens.
  block,         ///< It is pushed half as far, is not interrupted, and loses only Blow::damage_if_blocked.
  parry,         ///< Nothing happens to it, and an attacker within arm's and blade's reach reels.
};

/// As the enumerator is spelt.
std::string_view name_of(Defense defense);

/// A loss of health, and what goes with it.
struct Blow {
  float damage = 0;
  /// It may have been removed, or be nobody.
  CharacterId attacker;
  Name weapon;
  /// Level, in metres.
  Vec3 push{0.0F};
  /// The way that it was going; zero for a blow from nowhere, which cannot be blocked.
  Vec3 direction{0.0F};
  /// False takes the health and interrupts nothing.
  bool reacts = true;
  /// Null for the target's own.
  MontageRef reaction;
  CharacterId target;
  Point place{0.0};
  Defense defense = Defense::none;
  float damage_if_blocked = 0;

  void cancel() { defense = Defense::invulnerable; }
};

/// Called before each blow lands, on the thread that called the world: for World::damage() at once; and in a step for
/// blades in order of attacker, then for arrows from the oldest. It may change all of the blow but its target. It may
/// read the world and write World::user_data(), and must not change the world in any other way.
using HitRule = std::function<void(Blow& blow)>;

/// Whom a query against characters finds. The dead and the sleeping are never found.
struct CharacterFilter {
  CharacterId except;
  /// Empty leaves out no team.
  Name except_team;
  /// The bodies that hide a character. With no layers, it sees through the level.
  Filter level;
};

struct CharacterHit {
  CharacterId character;
  /// The share of the way that is free.
  float fraction = 0;
  /// On its capsule; and unit, out of that.
  Point point{0.0};
  Vec3 normal{0.0F};
};

}  // namespace traceur
