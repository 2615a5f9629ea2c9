// Where a character is sent, how that ends, and the way that it takes. Metres, seconds and degrees. These are plain
// values, and any thread may call the functions.
#pragma once

#include <string_view>

#include "traceur/motion/controller.hpp"
#include "traceur/traversal/move_table.hpp"
#include "traceur/traversal/path.hpp"

namespace traceur {

/// A place to go to.
struct Goal {
  /// For the feet. It may be up to 1 m beside the navigation mesh, and up to 2 m above it.
  Point place{0.0};
  /// Metres from the place at which the character has arrived, if it can walk straight there. At least 0.05 is used.
  float radius = 0.2F;
  /// It runs where a move needs the speed, whatever this says.
  Gait gait = Gait::run;
  /// False keeps to walking: no move, drop or path.
  bool parkour = true;
  /// If it has no way there, it goes as near as it can, and then ends with `no_way`.
  bool or_nearest = false;

  friend bool operator==(const Goal&, const Goal&) = default;
};

/// How the way to a goal stands.
enum class GoalStatus : std::uint8_t {
  none,    ///< It has no goal.
  moving,  ///< Also while it waits for a search, or for its turn.
  arrived,
  off_mesh,  ///< There is nowhere to stand near the goal, or near the character.
  no_way,    ///< Nothing that this character can do joins the two, or the level stopped it on every way.
  blocked,   ///< It has long got no nearer, as when other characters will not make way.
};

/// As the enumerator is spelt.
std::string_view name_of(GoalStatus status);

/// How one point of a route is reached from the one before. Any but the first is a link.
enum class Passage : std::uint8_t {
  walk,
  squeeze,  ///< Walking too, through a place that is too tight for the mesh.
  move,     ///< A parkour move from the ground.
  jump,     ///< Onto a top; or to an edge, and up from the hang.
  drop,     ///< Off an edge.
  path,     ///< A ledge, a narrow gap or a ladder.
  mode,     ///< One that a movement mode has offered.
  lift,     ///< On the movable body in a `lift` volume.
};

/// Plain data.
struct RoutePoint {
  Point place{0.0};
  Passage passage = Passage::walk;
  /// The rest describes a link. This is the first move of a `move`.
  MoveKind move = MoveKind::vault;
  Gait gait = Gait::run;
  /// For a `path`: whether it is entered at its first point.
  bool forward = true;
  /// How many moves it takes, one after another, as over a top too small to stop on; and whether it ends with a fall.
  std::uint8_t moves = 0;
  bool falls = false;
  /// World X and Z, unit: the way to push.
  Vec2 heading{0.0F};
  /// Metres from the point before to where the first move or the jump begins.
  float run_up = 0;
  /// That it takes.
  float seconds = 0;
  PathId path;
  /// For a `mode`: its place in World::modes(); whether `traverse` is held; and whether `jump` is pressed at `run_up`.
  std::uint8_t mode = 0;
  bool traverse = false;
  bool jumps = false;
  /// A `squeeze` that is made crouching; and a `move` that is made with the stick at rest, onto a top.
  bool crouches = false;
  bool mounts = false;
  /// A `squeeze` that follows the middle of a winding way, such as a spiral stair.
  bool winds = false;
  /// A `jump` that goes along the edge before it climbs or falls: 1 to the left, and -1 to the right.
  std::int8_t shimmies = 0;
};

/// "walk", "squeeze", "drop", "jump", "path", "mode", "lift", or the name of the move.
std::string_view name_of(const RoutePoint& point);

}  // namespace traceur
