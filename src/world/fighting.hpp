// What a character carries into a fight, and the stage of a tick in which characters hurt one another.
#pragma once

#include <vector>

#include "combat/combat_state.hpp"
#include "combat/flight.hpp"
#include "combat/point_grid.hpp"
#include "core/memory.hpp"

namespace traceur {

struct Character;
struct CharacterState;
struct Simulation;

/// The definitions that one character's CombatState refers to.
struct Loadout {
  std::vector<WeaponRef> weapons;
  /// None of them is null.
  Reactions reactions;
  /// Of the action under way, or null.
  MontageRef montage;

  /// Null for `no_weapon`.
  const Weapon* weapon(std::int8_t index) const { return index == no_weapon ? nullptr : weapons[index].get(); }
  /// `no_weapon` if it carries none of that name.
  std::int8_t index_of(const Name& name) const;
};

/// The rest of an Arrow.
struct ArrowLoad {
  ArrowFlight flight;
  /// Null for the target's own.
  MontageRef reaction;
};

/// A loss of health, and what goes with it.
struct Blow {
  float damage = 0;
  CharacterId attacker;
  Name weapon;
  /// Level, in metres.
  Vec3 push{0.0F};
  /// The way that it was going; zero for a blow from nowhere, which is taken from the front.
  Vec3 direction{0.0F};
  bool reacts = true;
  /// Null for the target's own.
  MontageRef reaction;
};

/// Working memory for fight(): nothing is kept from one tick to the next.
struct Battlefield {
  struct QueuedBlow {
    std::uint32_t target = 0;
    Point place{0.0};
    Blow blow;
  };

  explicit Battlefield(Allocator* host = nullptr) : living(host), strikers(host), blows(host) {}

  /// The living, by their feet; and the metres from there, on the map, within which each has been on this tick.
  PointGrid living;
  float widest = 0;
  /// Those who swing, shoot or warp on this tick, in order.
  Vector<std::uint32_t> strikers;
  Vector<QueuedBlow> blows;
};

/// Checks the weapons and the reactions, and fills in those that are left out.
Result<Loadout> make_loadout(std::vector<WeaponRef> weapons, Reactions reactions, const Reactions& built_in);
ActionView action_of(const Character& character);
/// Whether the action under way locks one of the world's own, such as "jump".
bool action_locks(const CombatState& combat, const Name& name);
/// Whether the planning stage has any choice of action to make.
bool wants_action(const CharacterState& state);

/// Allocates all that the characters of `simulation` will use in a fight.
void provide_for_fights(Simulation& simulation);
/// On one thread, after everyone has moved. Every blade and arrow is swept before any blow lands, so two who strike
/// each other on one tick are both hurt. `level_changed` says that what an arrow is stuck in may be gone.
void fight(Simulation& simulation, bool level_changed);

}  // namespace traceur
