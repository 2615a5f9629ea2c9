// Searches the mesh and its links: for a route, and for all that can be reached from a place.
#pragma once

#include "navigation/query/navmesh_query.hpp"
#include "navigation/steering/agent.hpp"
#include "traceur/core/memory.hpp"
#include "traceur/core/random.hpp"
#include "traceur/world/event.hpp"

namespace traceur {

class Crowd;

struct RouteQuery {
  Point from{0.0};
  Goal goal;
  /// What it may use, if the goal allows parkour.
  bool moves = true;
  bool jumps = true;
  bool paths = true;
  /// One bit for each mode whose links it may not use.
  std::uint64_t locked_modes = 0;
  Agent::Penalties penalties;
  /// Times that the level has stopped it. One who is off the mesh tries another way back each time.
  std::size_t failures = 0;
  /// Those whose throngs make a way dearer, or null.
  const Crowd* crowd = nullptr;
  /// Where an earlier search for the same goal paused; and the work of trials after which this one does.
  HeadingsTried tried;
  Work most_work = ~Work{0};

  /// For a straight run, with what throngs and the places where it was stopped add.
  float seconds_between(const ControllerSettings& body, Point start, Point end) const;
};

/// A search that takes more than a tick. It goes by the tile set alone, as that was when it began, so that it can be
/// made again up to any expansion. It is state.
struct LongSearch {
  CharacterId character;
  /// As BuildItem::agent_type, for links.
  std::uint64_t agent_type = 0;
  /// It has no crowd.
  RouteQuery query;
  /// Its ends on the mesh; and the route before the first and after the second.
  Point from{0.0};
  Point to{0.0};
  InlineList<RoutePoint, 3> before;
  InlineList<RoutePoint, 3> after;
  /// As TileView::since; and the last piece that it has doubted.
  std::uint64_t since = 0;
  std::optional<BuildItem> doubt;
  std::uint32_t expansions = 0;
};

/// Working memory for one thread. Only go_on() keeps anything from one call to the next. Ties go to what was reached
/// first.
class Search {
 public:
  /// Polygons. A goal that is not found among so many has no way.
  static constexpr std::size_t most_polygons = 200000;

  /// Where a polygon was entered.
  struct Node {
    PolygonRef polygon;
    bool closed = false;
    std::uint32_t parent = 0;
    /// Seconds from the start, and the estimate of those left.
    float cost = 0;
    float left = 0;
    Point place{0.0};
    /// What it was entered by; null on foot.
    const Link* link = nullptr;
  };

  explicit Search(Allocator* host = nullptr);

  /// Returns `moving` when there is a route, and otherwise why not. Past `most` polygons it is `no_way`, with a
  /// rest() unless that is the most that any search visits.
  GoalStatus find_route(NavMeshQuery& navmesh, const RouteQuery& query, std::size_t most = most_polygons);
  const std::optional<LongSearch>& rest() const { return rest_; }
  /// Where it has paused, if it has. It is then `off_mesh`.
  std::optional<HeadingsTried> pause() const { return is_paused_ ? std::optional(tried_) : std::nullopt; }
  /// Goes on with a long search until it has made so many expansions in all, or the query lacks a piece. It is empty
  /// until the search ends, and `none` if the mesh has gone from one of its ends.
  std::optional<GoalStatus> go_on(NavMeshQuery& navmesh, const LongSearch& search, std::uint32_t expansions);
  /// The next go_on() begins afresh.
  void forget() { expansions_ = 0; }
  std::uint32_t expansions() const { return expansions_; }
  /// That route. Its first point is where it starts.
  std::span<const RoutePoint> route() const { return route_; }
  /// It ends as near as can be to a goal that it does not reach, which that goal has asked for.
  bool falls_short() const { return falls_short_; }
  /// The polygons that the last search reached, which is its cost.
  std::size_t work() const { return nodes_.size() + extra_work_; }

  /// Every polygon that can be reached from `start` without going more than `radius` metres from it on the map, and no
  /// more than `most` of them. Each comes after its parent, and the first is the start's.
  std::span<const Node> explore(NavMeshQuery& navmesh, const NavPoint& start, bool with_links, float radius = unlimited,
                                std::size_t most = most_polygons);
  /// Evenly spread over what can be walked to within `radius` metres.
  Point random_place(NavMeshQuery& navmesh, const NavPoint& start, float radius, Random& random);

 private:
  friend class RouteFinder;

  /// Finds a polygon's number in a list, and forgets them all at once.
  class Index {
   public:
    static constexpr std::uint32_t none = ~0U;
    explicit Index(Allocator* host);
    void clear();
    std::uint32_t find(PolygonRef polygon) const;
    /// The number that it has, which is the count of those before it if it is new.
    std::uint32_t add(PolygonRef polygon);

   private:
    struct Slot {
      const Tile* tile = nullptr;
      std::uint32_t number = 0;
      std::uint16_t index = 0;
      std::uint16_t round = 0;
    };
    std::size_t slot_of(PolygonRef polygon) const;

    Vector<Slot> slots_;
    std::uint32_t count_ = 0;
    std::uint16_t round_ = 1;
  };

  void begin(const NavPoint& start);
  template <typename Try>
  void try_headings(NavMeshQuery& navmesh, const RouteQuery& query, float yaw, std::uint8_t& tried, const Try& attempt);
  /// Adds the way from `query.from` onto the mesh to the route.
  std::optional<NavPoint> get_onto_mesh(NavMeshQuery& navmesh, const RouteQuery& query);
  /// Whether it is a place to stand that is too small for the mesh.
  static bool is_perch(NavMeshQuery& navmesh, Point place);
  struct LastLink {
    NavPoint from;
    RoutePoint way;
  };
  /// Tries for a link of its own onto such a goal, from the nearest side first.
  std::optional<LastLink> way_onto_perch(NavMeshQuery& navmesh, const RouteQuery& query);

  Vector<Node> nodes_;
  Index index_;
  /// A heap of estimates' bits over nodes' numbers.
  Vector<std::uint64_t> open_;
  /// For the search back from the goal.
  Vector<PolygonRef> island_;
  Index island_index_;
  std::size_t extra_work_ = 0;
  std::uint32_t expansions_ = 0;
  /// How far it trusts its estimate, and the polygons at which that next grows.
  float greed_ = 1;
  std::size_t stage_ = 0;
  bool falls_short_ = false;
  bool is_paused_ = false;
  HeadingsTried tried_;
  std::optional<LongSearch> rest_;
  Vector<std::uint32_t> chain_;
  Vector<Portal> portals_;
  Vector<RoutePoint> route_;
};

/// Seconds of delay on the straight way, past which a route takes another.
inline constexpr float worst_tolerated_delay = 1;

/// Adds the corners of the shortest way from `from` through `portals`, and then `to`. It takes every shortcut, or
/// with `costs`, those that are not much slower.
void add_corners(NavMeshQuery& navmesh, const NavPoint& from, std::span<const Portal> portals, Point to,
                 const RouteQuery* costs, Vector<RoutePoint>& route);

/// Seconds that a route takes at `speed` metres a second.
float duration_of(std::span<const RoutePoint> route, float speed);

}  // namespace traceur
