// The pose stage. It reads the simulation, which never reads it.
#pragma once

#include "animation/runtime/poser.hpp"
#include "combat/combat_system.hpp"

namespace traceur {

/// In ticks.
struct PosePacing {
  /// From one pose to the next: as the game has asked, and as it is now.
  std::uint32_t wanted = 1;
  std::uint32_t interval = 1;
  /// Since the last one.
  std::uint32_t age = 0;
};

struct PoseInstance {
  const Pose& pose() const { return pacing.interval == 1 ? poser.pose() : shown; }

  /// Null while the character is not posed.
  AnimationSetRef animations;
  PosePacing pacing;
  /// While the interval is above 1. It gets to the poser's pose just before that is next worked out.
  Pose shown;
  Poser poser;
};

struct PoseSystem;

/// A character's job, and what that refers to.
struct PoseTask {
  /// `ticks` after its last pose.
  PoseTask(const PoseSystem& system, const MovementContext& context, PoseInstance& own, std::uint32_t ticks);

  Character& character;
  PoseInstance& instance;
  std::optional<PlacedPath> path;
  std::optional<ModePose> asked;
  TrackedLevel level;
  PoseJob job;

 private:
  PoseInput input_for(const PoseSystem& system, const MovementContext& context, std::uint32_t ticks);
};

/// The characters that one thread has animated, and has yet to fit.
struct PoseBatch {
  std::array<std::optional<PoseTask>, pose_batch> tasks;
  InlineList<PoseJob*, pose_batch> jobs;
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
  void advance(Character& character, std::size_t worker, PoseInstance& instance);
  void finish_batch(std::size_t worker);
  /// After its tick, on which it has been posed if it `was_due`.
  void show(const Character& character, PoseInstance& instance, bool was_due) const;

  MovementSystem& movement;
  const CombatSystem& combat;
  /// In step with the characters, as far as the last one that has been posed. A snapshot in memory copies them.
  Vector<PoseInstance> instances{movement.def.allocator};
  /// In step with all the characters.
  Vector<PoseControls> controls{movement.def.allocator};
  /// Baked when it is first wanted.
  AnimationSetRef mannequin;
  /// One for each worker. They are empty outside the stage.
  Vector<PoseBatch> batches{movement.workers.size(), movement.def.allocator};
};

/// A weapon's sockets name bones, and the combat module knows no skeleton.
Result<> check_sockets(const Weapon& weapon);

}  // namespace traceur
