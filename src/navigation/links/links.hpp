// Off-mesh links, and the trials that prove them.
#pragma once

#include "movement/mode_set.hpp"
#include "navigation/mesh/tile.hpp"
#include "traceur/core/enum.hpp"
#include "traceur/core/memory.hpp"
#include "traceur/navigation/goal.hpp"
#include "traceur/traversal/refusal.hpp"

namespace traceur {

class NavMeshQuery;

/// Metres from a place in which the mesh is looked for.
struct Reach {
  float aside = 0;
  float below = 0;
  float above = 0;
};

/// What came of setting out from one place in one way, with the controller and the planner that a character has.
struct Attempt {
  enum class Outcome : std::uint8_t {
    nothing,   ///< It was stopped, or there was nothing of the kind to do.
    arrived,   ///< On the mesh, at `way.place`.
    refused,   ///< By the planner.
    stranded,  ///< It got to `way.place`, and found no mesh there or beyond, or no safe landing.
    fell,      ///< Further than it can land from; to `way.place`, or off the level.
  };

  Outcome outcome = Outcome::nothing;
  /// On the floor.
  Point from{0.0};
  RoutePoint way;
  /// The nearest miss.
  Refusal refusal;
  /// Metres of its longest fall; `unlimited` if that had no end.
  float fall = 0;
};

/// All that was tried at one edge of the mesh, or at one end of a path.
struct LinkTrial {
  enum class Manner : std::uint8_t { straight, winding_up, winding_down, shimmying };

  /// Its name: where it sets out, which way, and after how many metres the mesh ends; or the path that it enters;
  /// or what a mode has offered.
  struct Start {
    Point place{0.0};
    Vec2 heading{0.0F};
    float run_up = 0;
    PathId path;
    bool forward = true;
    ModeId mode = default_mode;
    ModeLink offer;
    /// A place that counts as mesh.
    std::optional<Point> perch;
    /// The landing that a lift takes it to.
    std::optional<Point> landing;
    Manner manner = Manner::straight;
    /// That it first turns to, or shimmies to: 1 for the left, and -1 for the right.
    std::int8_t side = 0;
    friend bool operator==(const Start&, const Start&) = default;
  };
  /// Whether there is mesh at a place. That is all that it asks of the mesh, so it outlives a change to the polygons.
  struct Question {
    Point place{0.0};
    Reach reach;
    bool answer = false;
  };

  Start start;
  /// Those whose outcome is not `nothing`.
  Vector<Attempt> attempts;
  /// It looked at nothing outside `box`, and holds while the hash of that, and the answers, stay the same.
  Box box;
  std::uint64_t stamp = 0;
  Vector<Question> questions;
};

struct Link {
  Point from{0.0};
  RoutePoint to;
  TileKey to_tile;
  /// In that tile, while it has that shape.
  std::uint16_t to_polygon = 0;
  std::uint64_t to_shape = 0;
};

/// The links that start in one tile. They are a pure function of the level, the markup and the agent type.
struct TileLinks {
  explicit TileLinks(Allocator* host = nullptr) : links(host), firsts(host), trials(host) {}

  /// In order of polygon, while the tile has that `shape`. `firsts` has where each polygon's begin, and the end.
  Vector<Link> links;
  Vector<std::uint32_t> firsts;
  std::uint64_t shape = 0;
  Vector<LinkTrial> trials;
  bool has_trials = true;
  /// It holds while the hash of the tiles in `box` stays the same. It is 0 if the level changed while they were made.
  Box box;
  std::uint64_t stamp = 0;
  /// Keeps alive the montages whose addresses are in its name.
  std::shared_ptr<const MoveTable> moves;
};

TileLinks without_trials(const TileLinks& links);

/// Tries every edge of the tile's mesh and every path that ends in it. Trials of `before` that still hold are reused.
TileLinks find_links(NavMeshQuery& navmesh, TileKey key, const TileLinks* before);

// Its stages.
/// All that choosing the starts looks at.
Box search_box(const NavMeshQuery& navmesh, TileKey key);
/// Adds the starts in one part of the tile, and returns whether there is a later part. The first is number 0.
bool add_starts(NavMeshQuery& navmesh, TileKey key, std::uint32_t part, Vector<LinkTrial::Start>& starts);
/// Makes the rest of `made` from its trials.
void join_links(NavMeshQuery& navmesh, TileKey key, TileLinks& made);

/// Makes every attempt that suits `start`.
LinkTrial trial_from(NavMeshQuery& navmesh, const LinkTrial::Start& start);
/// Of a link that a mode has offered, for a character that stands at `start`.
Attempt try_mode(NavMeshQuery& navmesh, LinkTrial& trial, const MotionState& start);
/// At a walk, along the middle of a way that is too tight for the mesh and not straight.
Attempt try_winding(NavMeshQuery& navmesh, LinkTrial& trial, MotionState state);
/// Whether the floor just past the end of the mesh is level, and a step or two higher for `rise` 1, or lower for -1.
bool faces_stairs(NavMeshQuery& navmesh, const LinkTrial::Start& start, float rise);
/// Notes the question in `trial`.
bool has_mesh(NavMeshQuery& navmesh, LinkTrial& trial, Point place, Reach reach);
/// As trial_from(), or a copy of the trial in `before` if that still holds.
LinkTrial trial_again(NavMeshQuery& navmesh, const LinkTrial::Start& start, const TileLinks* before);

/// Seconds. A trial's steps do not depend on a world's tick rate, and neither does the outcome of a move.
inline constexpr float trial_step = 1.0F / 30;

/// The share of the stick that says which way to face, and still counts as at rest.
inline constexpr float resting_stick = 0.01F;

/// How far from the mesh a link may end.
Reach landing_reach(const ControllerSettings& body);
inline bool may_be_long(const RoutePoint& link) {
  return is_any_of(link.passage, Passage::path, Passage::mode, Passage::lift) || link.shimmies != 0;
}
/// Metres on the map that any other link is long at most.
float longest_link(const ControllerSettings& body, const MoveTable& table);
/// Metres of the longest fall that a link takes.
float longest_fall(const MoveTable& table);

}  // namespace traceur
