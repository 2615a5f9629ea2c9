// All that movement remembers of one character. Combat, navigation, thinking and the pose each keep their own part, by
// the same index.
#pragma once

#include "motion/body_push.hpp"
#include "movement/markup/volume_set.hpp"
#include "movement/parkour/follower.hpp"
#include "movement/path/path_run.hpp"
#include "traceur/movement/mode.hpp"
#include "traceur/timeline/playhead.hpp"
#include "traceur/timeline/warp.hpp"

namespace traceur {

/// A place in a world's ModeSet.
using ModeId = std::uint8_t;
/// Walking: the mode that every other hands back to.
inline constexpr ModeId default_mode = 0;

/// What a character remembers of the bodies that move round it.
struct Riding {
  /// The body that its velocity is measured from. None in the air.
  BodyId base;
  /// What it last stood on under its own control: the floor that a move starts from.
  BodyId floor;
  /// The stamp of the scene in which it was put in its place, until the next tick.
  std::uint64_t placed_in = 0;
  /// Having backed off a path for another, it stands still until this tick.
  std::uint64_t waits_until = 0;
  /// While there are any it is crushed, and does nothing.
  Pins pins;
};

/// A game's own montage under way.
struct MontageRun {
  float rate = 1;
  /// It has been cancelled, and goes on only until there is room to stand.
  bool leaving = false;
  WarpedRoot root;
  /// Degrees that moving ground has turned it since it began.
  float turned = 0;
  /// Only a pose reads them.
  InlineList<Hold, Montage::max_holds> holds;
};

/// A parkour move under way.
struct MoveRun {
  Plan plan;
  Progress progress;
};

/// What a hanging character remembers of its input.
struct HangMemory {
  /// The direction of the stick when it last changed, and what that meant: 1 for left, -1 for right, or 0.
  Vec3 push{0.0F};
  float side = 0;
  /// The stick has changed since the hang began.
  bool is_new = false;
};

/// A path under way. It keeps the path and its kind as they were.
struct PathRide {
  /// Enough to take back one tick.
  struct Mark {
    PathRun::Phase phase = PathRun::Phase::entering;
    float distance = 0;
    float cycle = 0;
    float time = 0;
  };

  std::shared_ptr<const Path> path;
  std::shared_ptr<const PathKind> kind;
  PathRun run;
  Mark before;
};

/// What every tick reads comes first, so that a crowd's working set is small. Ticks are by its own clock.
struct Character {
  /// Its generation stays when the character is removed, so that the next one's differs.
  CharacterId id;
  bool present = false;
  /// The level may not be the one that it was saved in. Every load sets this, so it is not saved.
  bool just_loaded = false;
  /// Its part of the level may have come back as other bodies.
  bool just_woken = false;
  ModeId mode = default_mode;
  /// See ModeCall::is_leaving().
  bool leaving = false;
  bool dead = false;
  /// It is dead and below the world, so it is no longer simulated.
  bool lost = false;
  /// Whether `locks` has any.
  bool has_locks = false;
  /// It has been loaded into a level that has changed, and is to be checked against it on the next tick.
  bool unchecked = false;
  /// The tick on which it was put to sleep, while it sleeps.
  std::optional<std::uint64_t> asleep_since;
  /// Ticks that its own clock is ahead of the world's, modulo 2^64. It is 0 unless it has slept, or was loaded on
  /// another tick than it was saved on.
  std::uint64_t clock_lead = 0;
  /// The tick of its mode's first step; and the first on which it may enter a mode from the air again.
  std::uint64_t entered_on = 0;
  std::uint64_t grabs_from = 0;
  /// The first tick on which its last press of `traverse` no longer counts.
  std::uint64_t traverse_until = 0;
  /// Ticks for which a `traverse` that stays held does not probe, after it has found only what it cannot take.
  std::uint8_t probe_wait = 0;
  /// Staggers the work that it does only on some ticks. It is the index that it was spawned with.
  std::uint32_t turn = 0;
  Filter filter;
  Input input;
  MotionState motion;
  /// Metres a second of wind or current.
  Vec3 drift{0.0F};
  /// Of the last tick's step.
  MotionReport report;
  bool landed_hard = false;
  /// Relative to the feet, in the world's axes.
  Capsule shape;
  /// Counts the tick's events, to keep them in order.
  std::uint32_t events_raised = 0;
  Riding riding;
  /// Of the move or the path, or the game's own; null when none plays.
  MontageRef montage;
  Playhead playhead;
  Tuning tuning;

  /// Waits for the end of a move, and for room.
  std::optional<Tuning> next_tuning;
  VolumeList volumes;
  /// The game's own; a name is there once for each time that it was locked.
  InlineList<Name, 16> locks;
  /// Given by the game while a cancelled mode had no room to end.
  std::optional<Vec3> velocity_after;
  std::uint64_t refused_on = 0;
  Refusals refusals;
  std::optional<Obstacle> obstacle;
  UserData user_data;

  // What the first modes remember. It refers to definitions, or is checked field by field when it is loaded. Any other
  // mode uses ModeCall::memory().
  std::optional<MontageRun> montage_run;
  std::optional<MoveRun> move;
  HangMemory hang;
  std::optional<PathRide> path;
  /// The first tick on which it may enter a path again.
  std::uint64_t no_path_until = 0;
};

inline WorldCapsule capsule_at(Point feet, const Capsule& shape) {
  return {feet + Point(shape.a), feet + Point(shape.b), shape.radius};
}
inline WorldCapsule capsule_of(const Character& character) {
  return capsule_at(character.motion.position, character.shape);
}
inline Point middle_of(const Character& character) {
  return character.motion.position + Point((character.shape.a + character.shape.b) / 2.0F);
}
inline bool is_awake(const Character& character) { return character.present && !character.asleep_since; }
/// The dead are walked over.
inline bool takes_up_room(const Character& character) { return is_awake(character) && !character.dead; }

}  // namespace traceur
