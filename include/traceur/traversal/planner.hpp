// Chooses a move for an obstacle, and proves it by sweeping its whole path. Metres, seconds and degrees. Any number of
// threads may call these at once, each with a Surroundings of its own.
#pragma once

#include "traceur/core/inline_list.hpp"
#include "traceur/traversal/probe.hpp"

namespace traceur {

/// A place on the level that bears a limb for part of a move.
struct Hold {
  Limb limb = Limb::hand_l;
  /// Seconds of the montage.
  float begin = 0;
  float end = 0;
  Point point{0.0};
  Vec3 normal = world_up;
  Source source;
  /// It serves the clip played left for right, as it is when the other foot is ready to take off.
  bool mirrored = false;
  /// Level and unit: the way that the body faces as it takes the hold.
  Vec3 forward{0.0F, 0.0F, 1.0F};
};

/// An edge that a character hangs from.
struct Grip {
  /// Between the hands.
  Point edge{0.0};
  /// Level and unit, out of the face.
  Vec3 normal{0.0F};
  /// Metres from the edge back to the wall at the height of the feet, up to a body's height.
  float recess = 0;
  Source source;
};

/// One point of a swept path.
struct Waypoint {
  /// Seconds since the move began.
  float time = 0;
  /// Seconds of the montage. It stays at the start during the run-up.
  float montage_time = 0;
  /// Of the root, from Plan::origin.
  Vec3 position{0.0F};
  float yaw = 0;
};

/// A move that has been swept from start to end. Plain data.
struct Plan {
  /// Which way round the clip is played.
  enum class Side : std::uint8_t { either, as_made, mirrored };

  MoveKind kind = MoveKind::vault;
  /// An index into the table's rows.
  std::uint32_t row = 0;
  bool hold_camera = false;
  Side side = Side::either;
  /// For a move that ends in a hang. The character stays at the end of the path until its next move.
  std::optional<Grip> grip;
  /// Seconds of ordinary running before the montage starts.
  float run_up = 0;
  /// Metres a second with which the character leaves.
  Vec3 exit_velocity{0.0F};
  /// The feet, when the move begins.
  Point origin{0.0};
  InlineList<Waypoint, 96> path;
  InlineList<WarpTarget, Montage::max_warps> targets;
  InlineList<Hold, 2 * Montage::max_holds> holds;
  /// Degrees by which the face leans back, and the body with it.
  float lean = 0;
  /// It ends where there is room only to crouch.
  bool crouches = false;
};

/// One reason for each kind of move, the nearest miss first.
using Refusals = InlineList<Refusal, all_move_kinds.size()>;

/// Some kinds of move.
using MoveKinds = InlineList<MoveKind, all_move_kinds.size()>;

/// What the planner made of a situation.
struct Decision {
  std::optional<Obstacle> obstacle;
  std::optional<Plan> plan;
  /// Never empty when there is no plan.
  Refusals refusals;
};

/// Probes along the way that `input` moves, or else the way that the character faces, and tries the rows of `table`
/// in order. On the ground it looks for an obstacle or a gap to leap, and in the air for an edge to catch.
/// `table` must be valid. The `locked` kinds are refused, and a later row may be taken in their place.
Decision plan_move(const ControllerSettings& body, const MoveTable& table, const MotionState& state, const Input& input,
                   Surroundings& level, const MoveKinds& locked = {});

/// The same for a character that has just landed from `fall_height` metres.
Decision plan_roll(const ControllerSettings& body, const MoveTable& table, const MotionState& state, float fall_height,
                   Surroundings& level);

}  // namespace traceur
