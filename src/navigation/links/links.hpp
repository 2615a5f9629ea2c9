// The ways from one part of the mesh to another that are not plain walking.
#pragma once

#include "core/memory.hpp"
#include "navigation/mesh/tile.hpp"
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
  /// Its name: where it sets out, which way, and after how many metres the mesh ends; or the path that it enters.
  struct Start {
    Point place{0.0};
    Vec2 heading{0.0F};
    float run_up = 0;
    PathId path;
    bool forward = true;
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
  /// Keeps alive the montages whose addresses are in the hash.
  std::shared_ptr<const PathKind> path_kind;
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
  /// Keeps alive the montages whose addresses are in its name.
  std::shared_ptr<const MoveTable> moves;
};

/// Tries every edge of the tile's mesh and every path that ends in it. Trials of `before` that still hold are reused.
TileLinks find_links(NavMeshQuery& navmesh, TileKey key, const TileLinks* before);

/// Where find_links() sets out from.
Vector<LinkTrial::Start> trial_starts(NavMeshQuery& navmesh, TileKey key);

/// Makes every attempt that suits `start`.
LinkTrial trial_from(NavMeshQuery& navmesh, const LinkTrial::Start& start);
/// The same, or a copy of the trial in `before` if that still holds.
LinkTrial trial_again(NavMeshQuery& navmesh, const LinkTrial::Start& start, const TileLinks* before);

/// How far from the mesh a link may end.
Reach landing_reach(const ControllerSettings& body);
/// Metres on the map that a link is long at most, unless it is a path.
float longest_link(const ControllerSettings& body, const MoveTable& table);
/// Metres of the longest fall that a link takes.
float longest_fall(const MoveTable& table);

}  // namespace traceur
