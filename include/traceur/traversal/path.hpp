// Paths: ledges, narrow gaps and ladders. They are markup, and no part of the level's mesh. Metres, seconds and
// degrees. These are plain values, and any thread may call the functions.
#pragma once

#include <vector>

#include "traceur/collision/scene.hpp"
#include "traceur/core/handle.hpp"
#include "traceur/core/inline_list.hpp"
#include "traceur/movement/state.hpp"
#include "traceur/timeline/montage.hpp"

namespace traceur {

/// Names a path of one World.
using PathId = Handle<struct PathTag>;

/// How the body follows a path, and the state that it reports there.
enum class PathStyle : std::uint8_t {
  ledge,       ///< Sideways, with its back against the wall.
  wall_cling,  ///< Sideways, between two walls.
  ladder,
};

State state_of(PathStyle style);

/// The warp target of an entry is the place on the path where the cycle starts. That of an exit is where it ends, on
/// the floor.
inline constexpr Name path_target = "path";
/// At the head of a ladder there is a second one: on the top, at its edge, and facing as the climber does.
inline constexpr Name top_target = "top";
/// During a window of this name in an entry or an exit, the legs go on walking and the clip moves only the upper body.
inline constexpr Name on_foot_window = "on_foot";

/// The montages for one direction of travel. Their tucks are the shapes that collide.
struct PathMontages {
  MontageRef entry;
  /// It is played by distance: once for its own root motion's length, or for every two rungs.
  MontageRef cycle;
  MontageRef exit;
};

/// A kind of path.
struct PathKind {
  Name name;
  PathStyle style = PathStyle::ledge;
  /// Metres a second for a body 1.8 m tall. It grows with the square root of the height.
  float speed = 1.5F;
  /// For travel to the character's own left, or up a ladder; and for the other way.
  PathMontages left_or_up;
  PathMontages right_or_down;
  /// For sliding down a ladder, which `crouch` asks for. Null forbids that.
  MontageRef slide;
  float slide_speed = 5.0F;
  /// The actions that are locked from the start of the entry to the end of the exit.
  InlineList<Name, 8> locks;
};

/// "ledge", "wall_cling" and "ladder", in the order of PathStyle.
std::vector<PathKind> default_path_kinds();
/// The message starts with the key at fault.
Result<> validate(const PathKind& kind);

/// Where a path goes.
struct PathDef {
  static constexpr std::size_t max_points = 1024;

  /// The name of a PathKind.
  Name kind;
  /// The line that the feet follow, from floor to floor; or a ladder's foot and head, on the wall's face. The path is
  /// a smooth curve through them, and a turn of more than 60 degrees at one point is a tight corner.
  std::vector<Point> points;
  /// For a ladder: world X and Z toward the wall. Moving this way climbs.
  Vec2 facing{0.0F};
  /// For a ladder: metres from one rung to the next. The last rung is at the head.
  float rung_spacing = 0.3F;
  /// A movable body that it rides on, if any. `points` and `facing` are then in that body's own frame.
  BodyId body;

  friend bool operator==(const PathDef&, const PathDef&) = default;
};

/// The message starts with the key at fault.
Result<> validate(const PathDef& path, PathStyle style);
/// The middle of the top of each rung that hands and feet use, from the head down. `ladder` must be valid.
std::vector<Point> rungs_of(const PathDef& ladder);

}  // namespace traceur
