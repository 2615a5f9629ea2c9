// Combat in one world: everyone's health and actions, the arrows, and the stage in which characters hurt one another.
#pragma once

#include "collision/point_grid.hpp"
#include "combat/action_player.hpp"
#include "combat/flight.hpp"
#include "movement/movement_system.hpp"

namespace traceur {

/// Metres that a blow may push.
inline constexpr float longest_push = 100;

/// The rest of an Arrow.
struct ArrowLoad {
  ArrowFlight flight;
  /// Null for the target's own.
  MontageRef reaction;
};

/// A snapshot copies it.
struct CombatWorld {
  explicit CombatWorld(Allocator* host = nullptr) : fighters(host), arrows(host), arrow_loads(host) {}

  /// In step with the characters.
  Vector<Fighter> fighters;
  /// In step with one another; and how many have ever been shot.
  Vector<Arrow> arrows;
  Vector<ArrowLoad> arrow_loads;
  std::uint64_t arrows_shot = 0;
};

/// Working memory for fight(): nothing is kept from one tick to the next.
struct CombatScratch {
  struct QueuedBlow {
    Blow blow;
    /// The place among the arrows of the one that deals it.
    std::optional<std::size_t> arrow;
  };

  explicit CombatScratch(Allocator* host = nullptr) : living(host), strikers(host), blows(host) {}

  /// The living, by their feet; and the metres from there, on the map, within which each has been on this tick.
  PointGrid living;
  float widest = 0;
  /// Those who wind up, swing, shoot or warp on this tick, in order.
  Vector<std::uint32_t> strikers;
  Vector<QueuedBlow> blows;
};

struct CombatSystem {
  Fighter& of(const Character& character) { return state.fighters[character.id.index]; }
  const Fighter& of(const Character& character) const { return state.fighters[character.id.index]; }
  /// Allocates all that the characters will use in a fight.
  void reserve();
  /// On one thread, after everyone has moved. Every blade and arrow is swept before any blow lands, so two who strike
  /// each other on one tick are both hurt. `level_changed` says that what an arrow is stuck in may be gone.
  void fight(bool level_changed);
  /// On the living character of `context`. Returns the health lost, or nothing if the blow was met with a Defense.
  std::optional<float> land(Blow blow, MovementContext& context);

  MovementSystem& movement;
  /// As in WorldDef.
  bool friendly_fire;
  bool characters_collide;
  CombatWorld state{movement.def.allocator};
  CombatScratch scratch{movement.def.allocator};
  Reactions built_in_reactions = default_reactions();
  HitRule rule;
  bool in_rule = false;
};

}  // namespace traceur
