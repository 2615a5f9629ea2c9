// How agents see one another: as the last tick left them. It tells an agent how to get round the others, and whether
// it is its turn at a link.
#pragma once

#include "collision/point_grid.hpp"
#include "navigation/steering/agent.hpp"
#include "traceur/core/inline_list.hpp"
#include "traceur/core/memory.hpp"
#include "traceur/navigation/goal.hpp"

namespace traceur {

/// Any character, whether or not it has a goal.
struct CrowdAgent {
  enum class Role : std::uint8_t { bystander, walking, queueing, crossing };

  Point place{0.0};
  /// Metres a second, level: as it moves, and as it would like to.
  Vec3 velocity{0.0F};
  Vec3 wish{0.0F};
  float radius = 0;
  float height = 0;
  Role role = Role::bystander;
  /// While it queues or crosses: the path that the link is, if any, and its direction.
  bool forward = true;
  PathId path;
  /// And what is left of the link. For a bystander, both are the goal that it has arrived at, or else its place.
  Point from{0.0};
  Point to{0.0};
  Narrows narrows;
  /// In a queue, it is not about to go.
  bool gives_way = false;
  /// It has a way to go, and hardly moves.
  bool is_held_up = false;
};

/// One who stands still, as an agent sees it: level, from the agent, and as wide as the two of them.
struct Bystander {
  Vec3 offset{0.0F};
  float radius = 0;
};
using Bystanders = InlineList<Bystander, 16>;

/// Metres from `point` to the segment.
float gap_between(Vec3 point, Vec3 from, Vec3 to);

/// What an agent would like to do in the next moments.
struct Intent {
  /// Level and unit.
  Vec3 direction{0.0F};
  /// Metres a second; and metres after which it turns or stops.
  float speed = 0;
  float distance = 0;
  /// It has been held up, so it makes way for those who have the right.
  bool yields = false;
};

/// Ways to go, the best first. Each is a cosine and a sine of the turn from the intent, times the share of its speed.
struct Dodges {
  InlineList<Vec2, 5> ways;
  /// Someone is close in front of it.
  bool crowded = false;
};

/// `direction`, turned and shortened by one of Dodges::ways.
inline Vec3 dodged(Vec3 direction, Vec2 way) { return from_frame(direction, {way.y, 0, way.x}); }

/// The end of the stretch from `from` that must be free for one to enter a link.
Point claimed_end(Point from, const RoutePoint& link, float radius);

/// Working memory: clear(), add() each character, index(), and then ask from any thread.
class Crowd {
 public:
  explicit Crowd(Allocator* host = nullptr)
      : walkers_(host), grid_(host), path_users_(host), in_narrows_(host), held_up_(host) {}

  /// Allocates all that `characters` will use.
  void provide_for(std::size_t characters);
  void clear();
  /// Nobody sees one that is not `solid`.
  void add(std::uint32_t number, const CrowdAgent& walker, bool solid);
  void index();

  Dodges dodges_for(std::uint32_t number, const Intent& intent) const;
  /// Whether the link is free, and nobody who wants to cross its way is nearer to a link of their own.
  bool has_turn(std::uint32_t number, Point from, const RoutePoint& link) const;
  /// Whether its stream has the narrows: those who come the other way have none of it, or must give it up.
  bool has_narrows(std::uint32_t number, const Narrows& own) const;
  /// The nearest, within `range` metres.
  Bystanders bystanders_near(std::uint32_t number, float range) const;
  /// Seconds that those who are held up there would add to a short way.
  float delay_between(Point from, Point to) const;
  /// Whether anyone else is solid.
  bool has_company() const { return solid_ > 1; }
  /// Whether anyone is within `gap` metres of touching it.
  bool has_neighbour(std::uint32_t number, float gap) const;
  /// Whether it is right beside someone who stands on `goal`, or who has stopped for that same reason.
  bool is_taken(std::uint32_t number, Point goal) const;

 private:
  /// Calls `visit(number, walker)` for the others near `centre` that are within `upright` metres of its height.
  template <typename Visit>
  void for_each_other(std::uint32_t number, Point centre, float range, float upright, const Visit& visit) const;

  Vector<CrowdAgent> walkers_;
  PointGrid grid_;
  /// Sorted: twice the index of each path that someone is on, plus 1 if they go forward.
  Vector<std::uint64_t> path_users_;
  /// Those who are at narrows.
  Vector<std::uint32_t> in_narrows_;
  /// Those who have a way to go, and hardly move.
  PointGrid held_up_;
  std::size_t solid_ = 0;
  float widest_ = 0;
};

}  // namespace traceur
