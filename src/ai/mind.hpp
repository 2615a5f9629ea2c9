// What a thinking character remembers outside its tree, so that it lasts when the tree starts again.
#pragma once

#include "traceur/ai/behavior.hpp"

namespace traceur {

/// The key that says what a character is doing, and the two values that the world itself gives it.
inline constexpr std::string_view activity_key = "activity";
inline constexpr Name hit_activity = "hit";
inline constexpr Name wait_activity = "wait";

struct Senses {
  /// Metres within which it notices a target, and beyond which it loses one.
  float sight = 0;
  float lose = 0;
  /// Degrees to either side of its facing.
  float angle = 0;
  /// Seconds for which it keeps a target that it has lost.
  float memory = 0;
};

/// An attacker's place round its target.
struct Claim {
  /// In order of right to a place.
  enum class Stage : std::uint8_t { arrived, coming, waiting };

  CharacterId target;
  /// The yaw from the target to that place.
  float bearing = 0;
  Stage stage = Stage::coming;
};

/// Plain data. What every tick reads comes first.
struct MindState {
  /// World ticks between thoughts; 0 without a behaviour.
  std::uint32_t period = 0;
  /// It is held in `hit`; it is dead or taken over; its tree has tasks that are still aborting after that.
  bool reeling = false;
  bool dormant = false;
  bool stopping = false;
  /// It wrote Input::face on the last tick.
  bool facing = false;
  CharacterId focus;
  /// Whom its attack is for.
  CharacterId victim;
  Claim claim;

  /// As Perceive last had them.
  Senses senses;
  CharacterId target;
  bool visible = false;
  /// Seconds on the world's clock, and where the target then was.
  double seen_at = 0;
  Point seen_place{0.0};
  /// The CombatState::hit_on that it has already turned to.
  std::uint64_t noticed_hit = 0;
  /// Where the last noise was, until it is forgotten; and the seconds on its clock from which that counts.
  std::optional<Point> noise;
  double heard_at = 0;

  Gait gait = Gait::run;
  /// Points of its patrol that it has passed, within one round.
  std::uint32_t patrol_step = 0;
  /// What it wanders round.
  Point home{0.0};
};

}  // namespace traceur
