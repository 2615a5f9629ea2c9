// Searches the mesh and its links: for a route, and for all that can be reached from a place.
#pragma once

#include "navigation/query/navmesh_query.hpp"
#include "navigation/steering/agent.hpp"
#include "traceur/core/memory.hpp"
#include "traceur/core/random.hpp"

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
  std::span<const RoutePenalty> penalties;
  /// Times that the level has stopped it. One who is off the mesh tries another way back each time.
  std::size_t failures = 0;
  /// Those whose throngs make a way dearer, or null.
  const Crowd* crowd = nullptr;
};

/// Working memory for one thread. Nothing is kept from one search to the next, and ties go to what was reached first.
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

  /// Returns `moving` when there is a route, and otherwise why not.
  GoalStatus find_route(NavMeshQuery& navmesh, const RouteQuery& query);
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
  bool falls_short_ = false;
  Vector<std::uint32_t> chain_;
  Vector<Portal> portals_;
  Vector<RoutePoint> route_;
};

/// Adds the corners of the shortest way from `from` through `portals`, and then `to`.
void add_corners(NavMeshQuery& navmesh, const NavPoint& from, std::span<const Portal> portals, Point to,
                 bool take_shortcuts, Vector<RoutePoint>& route);

/// Seconds that a route takes at `speed` metres a second.
float duration_of(std::span<const RoutePoint> route, float speed);

}  // namespace traceur
