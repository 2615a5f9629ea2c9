// Turns a player's buttons and camera into the input of a fight.
#pragma once

#include "sandbox/session.hpp"
#include "traceur/view/follow_camera.hpp"

namespace traceur::sandbox {

/// Whether the weapon in hand is pointed with the camera, as a bow and a warp are.
bool aims_with_camera(const CharacterView& character);
/// `view`, turned so that its middle passes over the character's right shoulder. `share` goes from 0 to 1.
Viewpoint over_shoulder(const Viewpoint& view, float height, float share);

struct AimPoint {
  Point place{0.0};
  /// It is an enemy, and not the level or the sky.
  bool enemy = false;
};
/// What the middle of the picture shows beyond the played character. A near miss of an enemy counts, but a warp
/// looks past them.
AimPoint sight_through(const Session& session, const Viewpoint& view);
/// The floor that the warp in hand would try for `aim`, if there is one.
std::optional<Point> warp_floor(const Session& session, Point aim);

/// The name for Input::equip that takes the next weapon, or after the last puts it away.
Name weapon_after(const CharacterView& character);

/// Adds an `aim` for a bow or a warp, or a `face` toward the enemy that a sword should strike. It adds them only while
/// they matter, which keeps a recording short.
Input aimed(const Session& session, const Viewpoint& view, Input input);

}  // namespace traceur::sandbox
