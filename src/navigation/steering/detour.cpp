// Takes a route round those who stand still: A* over a visibility graph of points about them.
#include <algorithm>

#include "navigation/steering/path_follower.hpp"

namespace traceur {
namespace {

// In body radii: how far ahead a bystander is gone round, how far others are taken into account, and where on a long
// leg the detour ends.
constexpr float detour_notice = 13;
constexpr float detour_range = 18;
constexpr float detour_length = 24;
// In body radii: the room that is left in passing.
constexpr float passing_room = 0.2F;
constexpr int ring_points = 8;

class DetourSearch {
 public:
  DetourSearch(NavMeshQuery& navmesh, const NavPoint& start, Point feet, const Bystanders& bystanders)
      : navmesh_(navmesh), feet_(feet), bystanders_(bystanders) {
    nodes_.push_back({start, Vec3(0.0F), 0});
  }

  /// One who is already too near a bystander may go no nearer.
  bool is_clear(Vec3 from, Vec3 to) const {
    const Vec3 way = to - from;
    const float squared = std::max(glm::dot(way, way), 1e-12F);
    return std::ranges::all_of(bystanders_, [&](const Bystander& one) {
      const Vec3 offset = one.offset - from;
      const float along = glm::dot(offset, way);
      if (along <= 0) return true;
      const Vec3 gap = offset - way * std::min(along / squared, 1.0F);
      return glm::dot(gap, gap) >= std::min(one.radius * one.radius, 0.96F * glm::dot(offset, offset));
    });
  }

  void add(Point place) {
    const Vec3 offset = flat(Vec3(place - feet_));
    const float height = navmesh_.body.height / 2;
    const auto covers = [&](const Bystander& one) { return glm::distance(one.offset, offset) < one.radius; };
    if (std::ranges::any_of(bystanders_, covers)) return;
    if (const std::optional<NavPoint> spot = navmesh_.locate(place, {navmesh_.body.radius / 2, height, height}))
      nodes_.push_back({*spot, flat(Vec3(spot->place - feet_))});
  }

  /// Adds the corners of the way to `goal`, without either end. Returns whether there is one.
  bool find(Point goal, Agent::Route& route) {
    const Vec3 end = flat(Vec3(goal - feet_));
    const auto estimate = [&](const Node& node) {
      return node.closed ? unlimited : node.cost + glm::distance(node.offset, end);
    };
    for (Node* here = nodes_.begin(); estimate(*here) < unlimited;
         here = std::ranges::min_element(nodes_, {}, estimate)) {
      here->closed = true;
      if (is_clear(here->offset, end) && navmesh_.is_straight(here->spot, goal)) return trace_back(here, route);
      for (Node& next : nodes_) {
        const float cost = here->cost + glm::distance(here->offset, next.offset);
        if (next.closed || cost >= next.cost || !is_clear(here->offset, next.offset) ||
            !navmesh_.is_straight(here->spot, next.spot.place))
          continue;
        next.cost = cost;
        next.parent = here;
      }
    }
    return false;
  }

 private:
  struct Node {
    NavPoint spot;
    Vec3 offset{0.0F};
    float cost = unlimited;
    const Node* parent = nullptr;
    bool closed = false;
  };

  static bool trace_back(const Node* last, Agent::Route& route) {
    const std::size_t first = route.size();
    for (const Node* node = last; node->parent != nullptr; node = node->parent) {
      if (!route.push_back({node->spot.place})) return false;
    }
    std::reverse(route.begin() + first, route.end());
    return true;
  }

  NavMeshQuery& navmesh_;
  Point feet_;
  const Bystanders& bystanders_;
  InlineList<Node, Bystanders::capacity * ring_points + 8> nodes_;
};

}  // namespace

void PathFollower::go_round_bystanders() {
  const Bystanders all = crowd_.bystanders_near(context_.number, detour_range * body_.radius);
  if (all.empty()) return;
  const auto offset_of = [&](std::size_t point) { return flat(Vec3(agent_.route[point].place - feet())); };
  const auto covers = [&](std::size_t point) {
    return [offset = offset_of(point)](const Bystander& one) {
      return glm::distance(one.offset, offset) < 1.1F * one.radius;
    };
  };
  // It joins the route again at the first corner that is free. One who stands on the goal is not in the way.
  std::size_t rejoin = agent_.next;
  while (!is_last(rejoin) && !starts_link(rejoin) && std::ranges::any_of(all, covers(rejoin))) ++rejoin;
  if (is_last(rejoin) && crowd_.is_taken(context_.number, agent_.route[rejoin].place)) return;
  Bystanders in_the_way;
  for (const Bystander& one : all) {
    if (!covers(rejoin)(one)) in_the_way.push_back(one);
  }
  const Vec3 ahead = at_most(offset_of(agent_.next), detour_notice * body_.radius);
  const auto blocks = [&](const Bystander& one) {
    return glm::dot(one.offset, ahead) > 0 && gap_between(one.offset, Vec3(0.0F), ahead) < 0.9F * one.radius;
  };
  const std::optional<NavPoint> here =
      std::ranges::any_of(in_the_way, blocks) ? navmesh_.locate_again(feet()) : std::nullopt;
  if (!here) return;

  DetourSearch search(navmesh_, *here, feet(), in_the_way);
  for (std::size_t point = agent_.next; point < rejoin; ++point) search.add(agent_.route[point].place);
  for (const Bystander& one : in_the_way) {
    const float reach = (one.radius + passing_room * body_.radius) / cos_degrees(180.0F / ring_points);
    for (int i = 0; i < ring_points; ++i)
      search.add(feet() + Point(one.offset + direction_of_yaw(360.0F * static_cast<float>(i) / ring_points) * reach));
  }
  Point goal = agent_.route[rejoin].place;
  const bool is_far = rejoin == agent_.next && map_distance(feet(), goal) > 1.5F * detour_length * body_.radius;
  if (is_far)
    goal = navmesh_.walk(*here, feet() + Point(at_most(offset_of(rejoin), detour_length * body_.radius))).end.place;
  Agent::Route route;
  route.push_back({feet()});
  if (!search.find(goal, route) || (is_far && !route.push_back({goal}))) return;
  for (std::size_t point = rejoin; point < agent_.route.size(); ++point) {
    if (!route.push_back(agent_.route[point])) return;
  }
  const bool was_current = navmesh_.stamp_of({agent_.route.begin(), agent_.route.end()}) == agent_.mesh_stamp;
  agent_.route = route;
  if (was_current) agent_.mesh_stamp = navmesh_.stamp_of({route.begin(), route.end()});
  // It is no nearer for having a new corner to head for.
  const float stalled = agent_.stalled;
  go_on_to(1);
  agent_.stalled = stalled;
}

}  // namespace traceur
