// What a character that finds its own way remembers. It holds places, and nothing of the mesh.
// The functions write only `agent`, so any thread may call them for a character of its own.
#pragma once

#include <optional>

#include "navigation/mesh/tile_set.hpp"
#include "traceur/core/inline_list.hpp"
#include "traceur/navigation/goal.hpp"

namespace traceur {

/// Why an agent wants a route.
enum class SearchReason : std::uint8_t {
  none,
  new_goal,
  goal_moved,
  route_ended,
  off_course,
  level_changed,
  refused,
  blocked
};

std::string_view name_of(SearchReason reason);

/// A place that has let an agent down, and that its searches count as dear.
struct RoutePenalty {
  Point place{0.0};
  /// Seconds added to a way that passes there.
  float penalty = 0;
  /// It concerns the link that starts there, and not the floor.
  bool link = false;
};

/// A stretch of a route that is too narrow for two to pass in.
struct Narrows {
  enum class Stage : std::uint8_t { none, waiting, claimed };

  Stage stage = Stage::none;
  bool is_inside = false;
  /// Seconds.
  float waited = 0;
  /// Just outside its two ends; or for the first, the agent's own place if it is inside.
  Point from{0.0};
  Point to{0.0};
};

/// How many headings a search has tried in vain for a way onto the small top that its goal is on, and off the one that
/// it starts from.
struct HeadingsTried {
  std::uint8_t onto = 0;
  std::uint8_t off = 0;
};

/// Plain data.
struct Agent {
  enum class Phase : std::uint8_t {
    walking,
    queueing,  ///< For the link that starts at the next point.
    entering,  ///< It pushes into the link that ends at the next point.
    crossing,  ///< The move, the fall or the path has begun.
  };
  /// A longer route is cut short, and the rest is searched for on the way.
  using Route = InlineList<RoutePoint, 40>;
  using Penalties = InlineList<RoutePenalty, 8>;

  GoalStatus status = GoalStatus::none;
  Phase phase = Phase::walking;
  SearchReason wants = SearchReason::none;
  /// It wrote the input on the last tick. That goes on after stop() until it is off a path or a hang.
  bool steering = false;
  /// The route ends short of the goal.
  bool partial = false;
  /// It is not its turn at the link; and another character is in its way.
  bool waits = false;
  bool crowded = false;
  /// In a link: the moves that it has begun, or its stage of a ride; whether it is in one, and whether it has been in
  /// the air since.
  std::uint8_t moves_made = 0;
  bool in_move = false;
  bool has_fallen = false;
  /// Times that the level has stopped it on the way to this goal.
  std::uint8_t failures = 0;
  /// The index in `route` of the point that it is heading for.
  std::uint8_t next = 0;
  /// What it waits to have built or checked; and the count of changes when its search began to wait, or 0.
  std::optional<BuildItem> lacks;
  std::uint64_t lacks_since = 0;
  Goal goal;
  /// To avoid others: the cosine and the sine of its turn from the route, times the share of its speed.
  Vec2 dodge{1.0F, 0.0F};
  /// Seconds in this phase; and since it last got nearer to the next point than `nearest` metres.
  float phase_time = 0;
  float stalled = 0;
  float nearest = 0;
  /// Seconds for which it has found no mesh under it.
  float adrift = 0;
  /// The goal's place when the route was found, and a hash of the mesh along the route.
  Point searched_for{0.0};
  std::uint64_t mesh_stamp = 0;
  Penalties penalties;
  /// The first point is where it was found from.
  Route route;
  /// The goal cannot be reached, and the route ends as near to it as can be.
  bool falls_short = false;
  /// It has set Input::crouch.
  bool crouches = false;
  /// The least metres that it has had left to go, and the seconds since that last fell.
  float least_left = unlimited;
  float no_headway = 0;
  Narrows narrows;
  /// It has no route, since its search waits for its turn or for the mesh.
  bool awaits_route = false;
  /// Its search is among the long ones.
  bool searches_long = false;
  HeadingsTried tried;
  /// If its route was found on doubted pieces: the count of changes then. Otherwise 0.
  std::uint64_t doubts_since = 0;
  /// Seconds for which a body in motion, or a door, has been in its way.
  float held_up = 0;

  /// Whether it means to enter that path now, or with none, that mode. One that is not steering may enter any.
  bool may_enter(std::uint8_t mode, PathId path) const {
    return !steering || (in_link() && (path ? route[next].path == path : route[next].mode == mode));
  }
  bool in_link() const { return steering && is_any_of(phase, Phase::entering, Phase::crossing); }
};

/// A patrol or a snapshot may name any finite place. This is as far outside any level, and floats can measure the way.
Point within_range(Point place);
/// Starts afresh, with the status `moving`. A link under way is finished first. `goal` must be finite.
void set_goal(Agent& agent, const Goal& goal);
/// For a target that moves: it costs nothing, so call it as often as you like. The agent keeps to its route until the
/// place has moved far enough to matter. One that has ended sets out again if the place has changed.
void move_goal(Agent& agent, Point place);
/// The status becomes `none`. On a path or in a hang, it first gets back onto a floor.
void stop(Agent& agent);
/// For one that has been put somewhere else: it searches again from there.
void lose_route(Agent& agent);

}  // namespace traceur
