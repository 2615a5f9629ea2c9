// Weapons, and the montages of a fight. All of it is plain data, shared and immutable once a character has it. Lengths
// are for a body of the montage's `body_height`, and grow with the character. Metres and seconds. Any thread may call
// these functions.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "traceur/timeline/montage.hpp"

namespace traceur {

/// In `equip`, the weapon comes into the hand; in `stow`, it leaves it.
inline constexpr Name grip_notify = "grip";
/// While a window of this name is open, the blade is swept. Each such window is one swing.
inline constexpr Name hit_window = "hit";
/// A press of attack in this window asks for the next attack of the list.
inline constexpr Name combo_window = "combo";
/// The attack that was asked for takes over from here on; without this notify, when the combo window closes.
inline constexpr Name chain_notify = "chain";
/// A bow's montage waits here while `draw` is held. An early release skips to here.
inline constexpr Name drawn_notify = "drawn";
/// The arrow leaves the bow, or the warp makes its jump.
inline constexpr Name release_notify = "release";

/// What an attack does: sweeps a blade, shoots an arrow, or jumps to a place.
enum class WeaponKind : std::uint8_t { blade, bow, warp };

/// As the enumerator is spelt.
std::string_view name_of(WeaponKind kind);

/// Where a weapon sits on the body. Only a pose reads it. Vectors are (left, up, forward) with the body at rest:
/// upright, its arms straight down.
struct Socket {
  /// As Bone spells it, such as "hand_r" or "chest".
  Name bone = "hand_r";
  /// Metres from the joint to the weapon's grip.
  Vec3 position{0.0F};
  /// The way from the grip to a blade's tip, or to a bow's upper end.
  Vec3 along{0.0F, 0.0F, 1.0F};
  /// The way that a blade's edge faces, or that a bow shoots.
  Vec3 facing{0.0F, -1.0F, 0.0F};

  friend bool operator==(const Socket&, const Socket&) = default;
};

/// Where the blade is at one moment of its montage: metres (left, up, forward) from the root, in the root's frame.
/// Between keys the hilt goes straight and the blade turns about it, so neighbours must be under 150 degrees apart.
struct BladeKey {
  float time = 0;
  Vec3 hilt{0.0F};
  Vec3 tip{0.0F};

  friend bool operator==(const BladeKey&, const BladeKey&) = default;
};

/// One swing, shot or jump.
struct Attack {
  static constexpr std::size_t max_blade_keys = 1024;

  /// Its level root motion is followed, as far as walls and drops allow.
  MontageRef montage;
  /// Health taken from each target. An arrow's falls with its speed when the bow is not fully drawn.
  float damage = 0;
  /// Metres by which a target on level ground is pushed back.
  float push = 0;
  /// What the target plays; null for its own Reactions::damaged.
  MontageRef reaction;
  /// True plays it on the upper body, and the character may walk. False holds the character where it is.
  bool can_move = false;
  /// For a blade, in order of time.
  std::vector<BladeKey> blade;
  /// It may also be made in the air, where the character keeps its velocity. A press there begins the first such one.
  bool in_air = false;
};

/// What a character carries. docs/guides/combat.md explains it.
struct Weapon {
  static constexpr std::size_t max_attacks = 16;
  /// For one character.
  static constexpr std::size_t max_carried = 8;

  /// What Input::equip names. "none" is kept for the empty hand.
  Name name;
  WeaponKind kind = WeaponKind::blade;
  MontageRef equip;
  MontageRef stow;
  /// False holds the character still while it equips or stows this.
  bool equip_moving = true;
  Socket in_hand;
  Socket stowed;
  /// A blade's combo, in order. A bow and a warp have one.
  std::vector<Attack> attacks;

  /// Metres from the grip to a blade's tip, or from end to end of a bow. Only drawing reads it.
  float length = 0.9F;
  /// Metres round the blade's line, or round an arrow, in which a character is hit. More forgives a near miss.
  float radius = 0.06F;
  /// Metres a second at which an arrow leaves a fully drawn bow.
  float arrow_speed = 30;
  /// m/s². More lobs the arrows, and shortens their range.
  float arrow_gravity = 9.8F;
  /// The share of a full draw below which the bow goes on drawing before it shoots. Speed grows with the draw.
  float least_draw = 0.5F;
  /// Metres (left, up, forward) from the feet to where an arrow starts.
  Vec3 muzzle{0.0F, 1.45F, 0.0F};
  /// Metres that a warp reaches. A further aim is brought in to this.
  float range = 15;
};

/// How characters share a weapon.
using WeaponRef = std::shared_ptr<const Weapon>;

/// What a character plays with any weapon or none. A null one stands for the built-in montage.
struct Reactions {
  MontageRef backstep;
  MontageRef damaged;
  MontageRef dead;
};

/// `sword`, `bow` and `warp`. Each call makes them anew, so keep the result and share it among characters.
std::vector<WeaponRef> default_weapons();
Reactions default_reactions();
/// Null if there is none of that name.
WeaponRef find_weapon(std::span<const WeaponRef> weapons, const Name& name);

/// The message starts with the key at fault.
Result<> validate(const Attack& attack, WeaponKind kind);
Result<> validate(const Weapon& weapon);

/// The blade at `time` seconds of the attack's montage. The attack must have a key.
BladeKey blade_at(const Attack& attack, float time);

}  // namespace traceur
