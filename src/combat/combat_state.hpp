// One character's part in a fight.
#pragma once

#include <cstdint>

#include "traceur/combat/action.hpp"
#include "traceur/core/inline_list.hpp"
#include "traceur/timeline/playhead.hpp"

namespace traceur {

/// In place of an index into a character's weapons.
inline constexpr std::int8_t no_weapon = -1;

/// Plain data. What every tick reads comes first.
struct CombatState {
  /// The most characters that one swing hurts.
  static constexpr std::size_t max_struck = 16;

  Action action = Action::none;
  /// The legs are free under the action.
  bool upper_body = false;
  /// Within a tick: a blade, an arrow or a warp is waiting for everyone to have moved.
  bool striking = false;
  /// Indices into the character's weapons: the one in hand, the one that it is to hold when any equip is over, and
  /// the one whose montage is playing.
  std::int8_t in_hand = no_weapon;
  std::int8_t wanted = no_weapon;
  std::int8_t used = no_weapon;
  /// Which of that weapon's attacks is playing.
  std::uint8_t attack = 0;
  /// Seconds for which an unanswered press still counts.
  float attack_wanted = 0;
  float backstep_wanted = 0;

  /// Characters on different teams are hostile.
  Name team;
  /// Who hurt it last, if anyone is known to have; and the first tick whose events tell of that hit, or 0.
  CharacterId last_attacker;
  std::uint64_t hit_on = 0;

  /// See ActionView.
  Playhead playhead;
  std::uint32_t serial = 0;
  float draw = 0;
  Vec3 direction{0.0F, 0.0F, 1.0F};

  /// A press in the combo window has asked for the next attack.
  bool combo_wanted = false;
  /// The bow was drawn by a press of attack, and shoots when it is fully drawn.
  bool draws_fully = false;
  /// The string has been let go.
  bool loosed = false;
  /// The arrow has left, the warp has jumped, or the weapon has come into the hand or left it.
  bool released = false;
  /// Where the warp goes.
  Point destination{0.0};
  /// Where the montage, the feet and the facing were when this tick began, for the blade's sweep.
  float time_before = 0;
  Point position_before{0.0};
  float yaw_before = 0;
  /// The hit window that `struck` belongs to, by its index in the montage; and whether it has met a wall.
  std::int8_t swing = -1;
  bool met_wall = false;
  InlineList<CharacterId, max_struck> struck;
  /// Degrees by which the swing is pitched down, and whether that is at somebody.
  float dip = 0;
  bool is_aimed = false;
  /// A wall has thrown the blade back.
  bool has_rebounded = false;
};

}  // namespace traceur
