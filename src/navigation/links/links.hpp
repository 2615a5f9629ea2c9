// Off-mesh links, and the trials that prove them.
#pragma once

#include "movement/mode_set.hpp"
#include "navigation/mesh/tile.hpp"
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
  /// These keep alive the montages and the modes whose addresses are in the hash.
  std::shared_ptr<const PathKind> path_kind;
  std::shared_ptr<const ModeSet> modes;
};

struct Link {
  Point from{0.0};
  RoutePoint to;
  TileKey to_tile;
  std::uint16_t to_polygon = 0;
};

/// The links that start in one tile. They are a pure function of the level, the markup and the agent type.
struct TileLinks {
  std::span<const Link> of(std::uint16_t polygon) const {
    if (links.empty()) return {};
    return {links.data() + firsts[polygon], links.data() + firsts[polygon + 1]};
  }

  /// In order of polygon; `firsts` has where each polygon's begin, and one more for the end.
  Vector<Link> links;
  Vector<std::uint32_t> firsts;
  Vector<LinkTrial> trials;
  /// It holds while the hash of the tiles in `box` stays the same.
  Box box;
  std::uint64_t stamp = 0;
  /// Keeps alive the montages whose addresses are in its name, and the modes whose address is in the hash.
  std::shared_ptr<const MoveTable> moves;
  std::shared_ptr<const ModeSet> modes;
};

/// Tries every edge of the tile's mesh and every path that ends in it. Trials of `before` that still hold are reused.
TileLinks find_links(NavMeshQuery& navmesh, TileKey key, const TileLinks* before);

/// Where find_links() sets out from.
Vector<LinkTrial::Start> trial_starts(NavMeshQuery& navmesh, TileKey key);

/// Makes every attempt that suits `start`.
LinkTrial trial_from(NavMeshQuery& navmesh, const LinkTrial::Start& start);
/// Of a link that a mode has offered, for a character that stands at `start`.
Attempt try_mode(NavMeshQuery& navmesh, LinkTrial& trial, const MotionState& start);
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
/// Metres on the map that a link is long at most, unless it is a path.
float longest_link(const ControllerSettings& body, const MoveTable& table);
/// Metres of the longest fall that a link takes.
float longest_fall(const MoveTable& table);

}  // namespace traceur
