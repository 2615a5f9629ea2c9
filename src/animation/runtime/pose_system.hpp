// The pose stage. It reads the simulation, which never reads it.
#pragma once

#include "animation/runtime/poser.hpp"
#include "combat/combat_system.hpp"

namespace traceur {

struct PoseInstance {
  /// Null while the character is not posed.
  AnimationSetRef animations;
  Poser poser;
};

struct PoseSystem {
  /// Null unless the character is posed.
  PoseInstance* of(const Character& character) {
    const std::uint32_t index = character.id.index;
    return index < instances.size() && instances[index].animations ? &instances[index] : nullptr;
  }
  /// Between ticks. Null `animations` are the mannequin's.
  void start(Character& character, const AnimationSetRef& animations);
  void stop(const Character& character);
  /// The stage.
  void pose_all();
  /// With no memory of where its limbs were.
  void pose_afresh(MovementContext& context);
  void pose(MovementContext& context, PoseInstance& instance);

  MovementSystem& movement;
  const CombatSystem& combat;
  /// In step with the characters, as far as the last one that has been posed. A snapshot in memory copies them.
  Vector<PoseInstance> instances{movement.def.allocator};
  /// In step with all the characters.
  Vector<PoseControls> controls{movement.def.allocator};
  /// Baked when it is first wanted.
  AnimationSetRef mannequin;
};

/// A weapon's sockets name bones, and the combat module knows no skeleton.
Result<> check_sockets(const Weapon& weapon);

}  // namespace traceur
