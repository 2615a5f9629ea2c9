// One character's actions: choosing one, playing it over the movement, and ending it. It writes only to that character.
// What an action does to others is in hits.cpp.
#pragma once

#include "combat/fighter.hpp"
#include "combat/warp_place.hpp"

namespace traceur {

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

class ActionPlayer {
 public:
  ActionPlayer(MovementContext& movement, Fighter& fighter)
      : movement_(movement), character_(movement.character), motion_(character_.motion), fighter_(fighter) {}

  /// Before the modes' rules: notes the presses, and begins the action that they ask for if it can.
  void choose_action();
  /// After its mode's step, which began at `start`.
  void run_action(MovementContext::Start start);
  /// Ends the action if its montage is over.
  void finish_action();
  /// Ends any action now: its windows close, and an equip completes.
  void interrupt_action();
  /// Returns the health lost.
  float take_blow(const Blow& blow);
  void die(CharacterId killer = {});
  /// Where the arrow of the bow in use starts.
  Point muzzle() const;
  Warper warper() const;

 private:
  const ControllerSettings& body() const { return character_.tuning.controller; }
  const Weapon* weapon_in_use() const { return fighter_.loadout.weapon(fighter_.combat.used); }
  bool attacks_with(WeaponKind kind) const {
    return fighter_.combat.action == Action::attack && weapon_in_use()->kind == kind;
  }
  void note_presses();
  bool has_footing();
  void begin_action(Action action, MontageRef montage, bool upper_body, std::int8_t weapon = no_weapon);
  void begin_equip();
  void begin_attack(std::size_t index);
  void chain_attack();
  float draw_bow(float until);
  void follow_action_root(float from, float until);
  void take_in_hand(std::int8_t index);
  void end_action(bool interrupted);

  MovementContext& movement_;
  Character& character_;
  MotionState& motion_;
  Fighter& fighter_;
};

/// The character's height over that of its action's montage.
inline float action_size(const Character& character, const Fighter& fighter) {
  return character.tuning.controller.height / fighter.loadout.montage->body_height;
}

}  // namespace traceur
