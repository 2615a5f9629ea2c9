// What a game reads back of a fight: the action that plays over a character's movement, and the arrows. Metres and
// seconds. Read a view while no other thread uses its World. Any thread may call the functions.
#pragma once

#include <cstdint>
#include <string_view>

#include "traceur/collision/scene.hpp"
#include "traceur/combat/weapon.hpp"

namespace traceur {

/// `equip` is also putting a weapon away. `dead` is the fall; the character stays dead when it ends.
enum class Action : std::uint8_t { none, equip, attack, backstep, damaged, warp, dead };

/// As the enumerator is spelt.
std::string_view name_of(Action action);

/// Its pointers hold until the world next changes.
struct ActionView {
  Action kind = Action::none;
  /// Null with no action; and how far it has got, in its own seconds.
  const Montage* montage = nullptr;
  float time = 0;
  /// Goes up by one whenever a montage begins, so that a second hit can be told from the first.
  std::uint32_t serial = 0;
  /// The weapon that is being taken, put away or used, or null; and which of its attacks this is, or null.
  const Weapon* weapon = nullptr;
  const Attack* attack = nullptr;
  /// The legs go on moving under it.
  bool upper_body = false;
  /// How far a bow is drawn, from 0 to 1. It is 0 again once the arrow has left.
  float draw = 0;
  /// Unit, in the world. For a bow, the way that the arrow would leave; for `damaged` and `dead`, the way that the
  /// blow was going.
  Vec3 direction{0.0F, 0.0F, 1.0F};
};

/// Plain data.
struct Arrow {
  /// Counts a world's arrows from 1, for a game that keeps an object for each.
  std::uint64_t serial = 0;
  CharacterId shooter;
  /// Of its tip.
  Point position{0.0};
  /// Unit, from the tail to the tip.
  Vec3 direction{0.0F, 0.0F, 1.0F};
  /// Metres a second; zero once it is stuck.
  Vec3 velocity{0.0F};
  bool stuck = false;
  /// What it is stuck in, and moves with: a body of the level, or a character.
  BodyId body;
  CharacterId victim;
  /// Seconds since it was shot, or since it stuck.
  float age = 0;
};

/// The point to give as Input::aim, for an arrow that leaves in `delay` seconds to meet a target that is at `target`
/// now and keeps its `velocity`.
Point lead_target(Point from, Point target, Vec3 velocity, float speed, float gravity, float delay = 0);

}  // namespace traceur
