// Takes the hands to where the simulation has the weapon, whatever the body's proportions, and puts each weapon in
// its place.
#pragma once

#include "animation/runtime/action_layer.hpp"

namespace traceur {

/// Plain data. Vectors and rotations are in the root's frame.
struct WeaponIk {
  /// After ground IK: a blade onto its path, a bow onto the aim, and a hand to the socket of the weapon that it takes.
  void guide_arms(const PoseFrame& frame, Freedom freedom, Joints& joints);
  /// Last of all. With `hands_busy`, the weapon in hand is shown stowed.
  void place_weapons(const PoseFrame& frame, bool hands_busy, Pose& pose);

  /// What is done to one hand.
  struct Guidance {
    /// On the last tick, in all; and what is left of that for a goal that has gone.
    Transform applied;
    Transform fading;
    /// Of the goal that it had on the last tick, and the serial of the action that gave it.
    float weight = 0;
    std::uint32_t serial = 0;
  };
  std::array<Guidance, 2> hands;
  /// Degrees to the left and downward that the trunk is turned for a bow, and the weight of that.
  Vec2 aim{0.0F};
  Spring aiming;
  /// What turns the weapon in hand out of the level.
  Quat deflection = no_rotation;
  /// For each weapon, from 0 when it is shown stowed to 1 when it is shown in hand.
  std::array<float, Weapon::max_carried> held{};
  bool begun = false;
};

}  // namespace traceur
