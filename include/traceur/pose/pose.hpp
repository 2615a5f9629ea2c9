// What posing a character gives, and how a game steers it. Metres, seconds and degrees. These are plain values, and any
// thread may call the functions.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "traceur/collision/scene.hpp"
#include "traceur/combat/weapon.hpp"
#include "traceur/core/inline_list.hpp"
#include "traceur/movement/tuning.hpp"
#include "traceur/pose/skeleton.hpp"
#include "traceur/traversal/planner.hpp"

namespace traceur {

/// What ground IK did to the clips' pose, for a game that poses a skeleton of its own. In world axes.
struct FootIk {
  struct Foot {
    /// Metres to add to the ankle.
    Vec3 offset{0.0F};
    /// Applied after the foot's own rotation.
    Quat rotation{1.0F, 0.0F, 0.0F, 0.0F};
    /// From 0 to 1, and already applied to the two above.
    float weight = 0;
  };
  /// Metres to add to the pelvis.
  Vec3 pelvis_offset{0.0F};
  /// Left, then right.
  std::array<Foot, 2> feet;
};

/// Whether a hand or a foot bears on the level, and where.
struct Contact {
  bool planted = false;
  /// It came down on this tick: a footstep, or a hand plant.
  bool began = false;
  Point place{0.0};
  BodyId body;
  SurfaceTag surface = 0;
};

/// A character's body after a tick. Plain data.
struct Pose {
  /// The character's position.
  Point origin{0.0};
  /// The character's height over its skeleton's. A vertex goes to
  /// `origin + position + rotation * (scale * (vertex - rest))`.
  float scale = 1;
  /// In world axes, and in metres from `origin`.
  Joints joints;
  /// In the order of Limb.
  std::array<Contact, 4> contacts;
  FootIk foot_ik;
  /// The grip of each weapon, in hand or stowed, in the order of CharacterView::weapons and in the space of `joints`.
  /// +Y is its Socket::along, and +Z its Socket::facing.
  InlineList<Transform, Weapon::max_carried> weapons;
  /// In the same space, where the string of the bow in hand is held, with an arrow on it.
  std::optional<Vec3> nock;
  /// Left, then right: from 0, a relaxed hand, to 1, closed round a handle.
  std::array<float, 2> grips{};

  Contact& contact(Limb limb) { return contacts[static_cast<std::size_t>(limb)]; }
  const Contact& contact(Limb limb) const { return contacts[static_cast<std::size_t>(limb)]; }
};

/// `share` goes from 0, at `from`, to 1, at `to`. Turns take the short way. Whatever cannot be mixed, such as a
/// contact, is `to`'s.
Pose interpolate(const Pose& from, const Pose& to, float share);

/// "foot_l", "foot_r", "hand_l" or "hand_r".
std::string_view name_of(Limb limb);

/// A point of the body that has the same meaning on any rig.
struct Landmark {
  std::string_view name;
  Point place{0.0};
};

/// `pelvis`, `chest` and `head` (its centre); then with `_l` and with `_r`: `shoulder`, `elbow`, `hand` (the wrist),
/// `hip`, `knee`, `ankle`, `heel` and `toe` (those two on the sole).
std::array<Landmark, 19> landmarks(const Skeleton& skeleton, const Pose& pose);

}  // namespace traceur
