// One character's actions: choosing one, playing it over the movement, and ending it. It writes only to that character.
// What an action does to others is in hits.cpp.
#pragma once

#include "combat/fighter.hpp"
#include "combat/warp_place.hpp"
#include "traceur/combat/blow.hpp"

namespace traceur {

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
  /// What the open windows of its montages do against `blow`.
  Defense defense_against(const Blow& blow) const;
  /// For one who is alive. Returns the health lost.
  float take_blow(const Blow& blow);
  /// Interrupts it with `reaction`, or with null its own, if its mode allows. Returns whether it did.
  bool reel(const MontageRef& reaction);
  /// By that many metres on level ground.
  void be_pushed(Vec3 push);
  /// Keeps the weapon in hand, and an action with it, if it is among the new ones.
  void rearm(std::vector<WeaponRef> weapons);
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

inline bool is_open(const Montage& montage, const Name& window_name, float time) {
  return std::ranges::any_of(montage.windows, [&](const NotifyWindow& window) {
    return time >= window.begin && time <= window.end && window.name == window_name;
  });
}

/// The character's height over that of its action's montage.
inline float action_size(const Character& character, const Fighter& fighter) {
  return character.tuning.controller.height / fighter.loadout.montage->body_height;
}

}  // namespace traceur
