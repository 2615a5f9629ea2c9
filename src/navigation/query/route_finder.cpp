// A* over polygons and links, in seconds at a run.
#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

#include "core/sorting.hpp"
#include "navigation/query/search.hpp"
#include "navigation/steering/crowd.hpp"

namespace traceur {
namespace {

// Seconds added to a link, for lining up with it. Without them an agent would vault to save a stride.
constexpr float link_overhead = 0.25F;
// And to one that is easy to miss.
constexpr float awkward_overhead = 0.75F;
// A search trusts its estimate more as it goes on, so that a long one is quick and a short one is near the best.
constexpr float first_greed = 1.1F;
constexpr float greed_growth = 1.25F;
constexpr std::size_t first_stage = 512;
// Polygons: when it looks whether the goal is on an island, and how large an island it looks for; first for a small
// one, such as a roof, and much later for any.
constexpr std::size_t first_island_check = 24;
constexpr std::size_t small_island = 24;
constexpr std::size_t island_check = 2048;
constexpr std::size_t largest_island = 1024;
// That are tried for a way onto or off a top that is too small for the mesh.
constexpr std::uint8_t headings = 12;

// Where a goal, and one who is not on the mesh, may be, for a body 1.8 m tall.
constexpr Reach goal_reach{1, 2, 1};
constexpr Reach start_reach{2, 0.6F, 0.6F};

Reach scaled(Reach reach, const ControllerSettings& body) {
  const float size = std::max(body.height / ControllerSettings{}.height, body.radius / ControllerSettings{}.radius);
  return {reach.aside * size, reach.below * size, reach.above * size};
}

bool may_use(const RouteQuery& query, const RoutePoint& link) {
  if (link.passage == Passage::squeeze) return true;
  const bool jumps = link.passage == Passage::jump || link.jumps;
  return query.goal.parkour && (query.moves || (link.moves == 0 && !link.traverse)) && (query.jumps || !jumps) &&
         (query.paths || !link.path) && (link.passage != Passage::mode || (query.locked_modes >> link.mode & 1U) == 0);
}

float distance_between(Point a, Point b) { return glm::length(Vec3(a - b)); }

// Where the shortest way from `from` to `goal` meets a portal.
Point crossing_of(const Portal& portal, Point from, Point goal) {
  const Vec3 run = flat(Vec3(portal.right - portal.left));
  const Vec3 out{-run.z, 0, run.x};
  const Vec3 nearer(from - portal.left);
  const Vec3 further(goal - portal.left);
  const float before = std::abs(glm::dot(nearer, out));
  const float after = std::abs(glm::dot(further, out));
  const float share = glm::dot(glm::mix(nearer, further, before / std::max(before + after, 1e-12F)), run) /
                      std::max(glm::dot(run, run), 1e-12F);
  return glm::mix(portal.left, portal.right, static_cast<double>(glm::clamp(share, 0.0F, 1.0F)));
}

}  // namespace

float RouteQuery::seconds_between(const ControllerSettings& body, Point start, Point end) const {
  float seconds = distance_between(start, end) / std::max(body.run_speed, 0.1F);
  if (crowd != nullptr) seconds += crowd->delay_between(start, end);
  for (const RoutePenalty& one : penalties) {
    // It is paid on the way in, and so once, however many polygons meet there. Going back from it is free.
    const float reach = std::min(2 * body.radius, 0.9F * distance_between(from, one.place));
    if (!one.link && distance_between(start, one.place) >= reach &&
        gap_between(Vec3(one.place - start), Vec3(0.0F), Vec3(end - start)) < reach)
      seconds += one.penalty;
  }
  return seconds;
}

enum class SearchProgress : std::uint8_t { found, failed, unfinished };

class RouteFinder {
 public:
  RouteFinder(Search& search, NavMeshQuery& navmesh, const RouteQuery& query, const NavPoint& start,
              const NavPoint& goal)
      : search_(search),
        nodes_(search.nodes_),
        navmesh_(navmesh),
        query_(query),
        start_(start),
        goal_(goal),
        slowness_(1 / std::max(navmesh.body.run_speed, 0.1F)),
        avoids_floor_(
            !std::ranges::all_of(query.penalties, &RoutePenalty::link) ||
            (query.crowd != nullptr && query.crowd->delay_between(start.place, goal.place) > worst_tolerated_delay)) {}

  SearchProgress find(std::size_t most) {
    const bool is_on_mesh = goal_.on.tile != nullptr;
    if (is_on_mesh && !avoids_floor_ && is_in_plain_view()) {
      search_.route_.push_back({goal_.place});
      return SearchProgress::found;
    }
    begin();
    bool has_looked_round_goal = false;
    while (nodes_.size() < most && !navmesh_.lack()) {
      const std::size_t stage = search_.stage_;
      if (const SearchProgress progress = step(); progress != SearchProgress::unfinished) return progress;
      if (nodes_.size() >= first_island_check && !std::exchange(has_looked_round_goal, true) &&
          (!is_on_mesh || goal_is_cut_off(small_island)))
        return SearchProgress::failed;
      if (stage == island_check && search_.stage_ > stage && goal_is_cut_off(largest_island))
        return SearchProgress::failed;
    }
    return navmesh_.lack() ? SearchProgress::failed : SearchProgress::unfinished;
  }

  /// It stops before a polygon that needs what the query lacks, so that it can go on once that is built.
  SearchProgress go_on(std::uint32_t expansions) {
    if (search_.expansions_ == 0) begin();
    for (; search_.expansions_ < expansions; ++search_.expansions_) {
      if (!search_.open_.empty() && !can_expand(nodes_[static_cast<std::uint32_t>(search_.open_.front())].polygon))
        break;
      if (const SearchProgress progress = step(); progress != SearchProgress::unfinished) return progress;
    }
    return SearchProgress::unfinished;
  }

  GoalStatus conclude(SearchProgress progress) {
    if (progress == SearchProgress::found) return GoalStatus::moving;
    search_.falls_short_ = query_.goal.or_nearest;
    if (search_.falls_short_) {
      go_nearest();
      return GoalStatus::moving;
    }
    search_.route_.clear();
    return GoalStatus::no_way;
  }

 private:
  // Makes the route to the place that is nearest the goal, of those that it gets to soon.
  void go_nearest() {
    constexpr std::size_t most_nodes = 256;
    const auto nearest_in = [&](const Search::Node& node) {
      const Tile& tile = *node.polygon.tile;
      return tile.to_world(tile.nearest_on(node.polygon.index, tile.to_local(goal_.place)));
    };
    // Until whatever is left is much further than the best so far.
    while (!search_.open_.empty() && nodes_.size() < most_nodes && !navmesh_.lack()) {
      const std::uint32_t at = pop();
      if (nodes_[at].left > nodes_[0].left + navmesh_.body.height * slowness_) break;
      if (!nodes_[at].closed) expand(at);
    }
    // No polygon is wider than a tile.
    const float furthest = std::ranges::min(nodes_, {}, &Search::Node::left).left +
                           2 * static_cast<float>(navmesh_.settings.tile_size()) * slowness_;
    const auto best = std::ranges::min_element(nodes_, {}, [&](const Search::Node& node) {
      if (node.left > furthest) return unlimited;
      // A little for the way there, or it would run round a pillar to be a hair nearer.
      return distance_between(nearest_in(node), goal_.place) + 0.05F * node.cost / slowness_;
    });
    goal_ = {best->polygon, nearest_in(*best)};
    trace_back(static_cast<std::uint32_t>(best - nodes_.begin()));
  }

  void begin() {
    search_.begin(start_);
    search_.open_.clear();
    search_.greed_ = first_greed;
    search_.stage_ = first_stage;
    nodes_[0].left = distance_between(start_.place, goal_.place) * slowness_;
    open(0);
  }

  SearchProgress step() {
    if (search_.open_.empty() || nodes_.size() >= Search::most_polygons) return SearchProgress::failed;
    const std::uint32_t at = pop();
    if (nodes_[at].closed) return SearchProgress::unfinished;
    if (nodes_[at].polygon == goal_.on) {
      trace_back(at);
      return SearchProgress::found;
    }
    expand(at);
    if (nodes_.size() >= search_.stage_) grow_greedier();
    return SearchProgress::unfinished;
  }

  bool can_expand(PolygonRef polygon) {
    navmesh_.for_each_portal(polygon, [](const Portal&) {});
    navmesh_.for_each_link(polygon, [&](const Link& link) { navmesh_.end_of(link); });
    return !navmesh_.lack();
  }

  std::uint32_t pop() {
    std::ranges::pop_heap(search_.open_, std::greater{});
    const auto at = static_cast<std::uint32_t>(search_.open_.back());
    search_.open_.pop_back();
    return at;
  }

  bool is_in_plain_view() {
    const NavMeshQuery::Walk walk = navmesh_.walk(start_, goal_.place);
    search_.extra_work_ += static_cast<std::size_t>(map_distance(start_.place, walk.end.place) / navmesh_.body.height);
    return walk.whole && std::abs(walk.end.place.y - goal_.place.y) < navmesh_.body.height / 2;
  }

  // The bits of floats that are not negative sort as the floats do.
  std::uint64_t entry_for(std::uint32_t at) const {
    return std::uint64_t{std::bit_cast<std::uint32_t>(nodes_[at].cost + search_.greed_ * nodes_[at].left)} << 32U | at;
  }

  void open(std::uint32_t at) {
    search_.open_.push_back(entry_for(at));
    std::ranges::push_heap(search_.open_, std::greater{});
  }

  void grow_greedier() {
    search_.stage_ *= 2;
    search_.greed_ *= greed_growth;
    for (std::uint64_t& entry : search_.open_) entry = entry_for(static_cast<std::uint32_t>(entry));
    std::ranges::make_heap(search_.open_, std::greater{});
  }

  float seconds_between(Point from, Point to) const { return query_.seconds_between(navmesh_.body, from, to); }

  float penalty_for(const Link& link) const {
    float penalty = 0;
    for (const RoutePenalty& one : query_.penalties)
      penalty += one.link && distance_between(link.from, one.place) < navmesh_.body.radius ? one.penalty : 0.0F;
    return penalty;
  }

  void expand(std::uint32_t at) {
    nodes_[at].closed = true;
    const Search::Node here = nodes_[at];
    const PolygonRef behind = here.link == nullptr ? nodes_[here.parent].polygon : here.polygon;
    navmesh_.for_each_portal(here.polygon, [&](const Portal& portal) {
      if (portal.to == behind) return;
      const Point place = crossing_of(portal, here.place, goal_.place);
      offer({portal.to, false, at, here.cost + seconds_between(here.place, place), 0, place});
    });
    navmesh_.for_each_link(here.polygon, [&](const Link& link) {
      if (!may_use(query_, link.to)) return;
      const bool awkward = link.to.passage == Passage::squeeze || link.to.passage == Passage::jump ||
                           link.to.moves + (link.to.falls ? 1 : 0) > 1;
      const float cost = here.cost + seconds_between(here.place, link.from) + link.to.seconds +
                         (awkward ? awkward_overhead : link_overhead) + penalty_for(link);
      if (const std::optional<PolygonRef> end = cost < unlimited ? navmesh_.end_of(link) : std::nullopt)
        offer({*end, false, at, cost, 0, link.to.place, &link});
    });
  }

  void offer(Search::Node node) {
    const std::uint32_t at = search_.index_.add(node.polygon);
    const bool is_new = at == nodes_.size();
    if (!is_new && nodes_[at].closed) return;
    node.left = distance_between(node.place, goal_.place) * slowness_;
    if (is_new) {
      nodes_.push_back(node);
    } else if (node.cost + node.left < nodes_[at].cost + nodes_[at].left) {
      nodes_[at] = node;
    } else {
      return;
    }
    open(at);
  }

  // Goes backward from the goal. Were a roof or a locked room not found out so, a search for it would cover the level.
  bool goal_is_cut_off(std::size_t largest) {
    Vector<PolygonRef>& island = search_.island_;
    island.clear();
    search_.island_index_.clear();
    const auto add = [&](PolygonRef polygon) {
      if (search_.island_index_.add(polygon) == island.size()) island.push_back(polygon);
    };
    add(goal_.on);
    for (std::size_t done = 0; done < island.size();) {
      Box box{goal_.place, goal_.place};
      for (; done < island.size(); ++done, ++search_.extra_work_) {
        const PolygonRef polygon = island[done];
        if (navmesh_.lack() || island.size() > largest || search_.index_.find(polygon) != Search::Index::none)
          return false;
        navmesh_.for_each_portal(polygon, [&](const Portal& portal) { add(portal.to); });
        for (std::size_t i = 0; i < polygon.polygon().size; ++i) {
          const Point corner = polygon.tile->to_world(polygon.polygon().corners[i]);
          box = joined(box, {corner, corner});
        }
      }
      // A beam, a pool or an edge that leads off it may be of any length, and may lead onto it too.
      for (const PolygonRef polygon : island) {
        navmesh_.for_each_link(polygon, [&](const Link& link) {
          if (may_be_long(link.to) && !link.to.path) box = joined(box, {link.to.place, link.to.place});
        });
      }
      const Point reach(longest_link(navmesh_.body, *navmesh_.moves));
      add_sources_in({box.low - reach, box.high + reach}, add);
      // The other end of a path may be anywhere.
      navmesh_.markup.volumes.for_each_in({box.low - reach, box.high + reach}, [&](const Volume& volume) {
        if (!volume.path) return;
        const Spline& spline = navmesh_.markup.paths[volume.path.index].path->spline;
        const Point other_end = spline.at(volume.at_start ? spline.length() : 0.0F);
        add_sources_in({other_end - reach, other_end + reach}, add);
      });
      // So may the start of a mode's link.
      const Point nearer(2 * navmesh_.body.radius);
      const Box level = navmesh_.nav_worker.scene.bounds();
      for_each_offer(navmesh_, level, {}, [&](ModeId, const ModeLink& link) {
        add_sources_in({link.from - nearer, link.from + nearer}, add);
      });
    }
    return true;
  }

  // Adds each polygon in the box that has a link onto the island.
  template <typename Add>
  void add_sources_in(const Box& box, const Add& add) {
    navmesh_.settings.for_each_key_in(box, [&](TileKey key) {
      const Tile& tile = navmesh_.tile(key);
      if (tile.polygons.empty()) return;
      search_.extra_work_ += 1 + navmesh_.links(key).links.size() / 8;
      for (std::size_t index = 0; index < tile.polygons.size(); ++index) {
        const PolygonRef from{&tile, static_cast<std::uint16_t>(index)};
        navmesh_.for_each_link(from, [&](const Link& link) {
          const std::optional<PolygonRef> end = may_use(query_, link.to) ? navmesh_.end_of(link) : std::nullopt;
          if (end && search_.island_index_.find(*end) != Search::Index::none) add(from);
        });
      }
    });
  }

  void trace_back(std::uint32_t last) {
    Vector<std::uint32_t>& chain = search_.chain_;
    chain.clear();
    for (std::uint32_t at = last; at != 0; at = nodes_[at].parent) chain.push_back(at);
    std::ranges::reverse(chain);
    search_.extra_work_ += 2 * chain.size();
    Vector<Portal>& portals = search_.portals_;
    portals.clear();
    NavPoint from = start_;
    for (const std::uint32_t at : chain) {
      const Search::Node& node = nodes_[at];
      if (node.link != nullptr) {
        add_corners(navmesh_, from, portals, node.link->from, avoids_floor_ ? &query_ : nullptr, search_.route_);
        search_.route_.push_back(node.link->to);
        from = {node.polygon, node.place};
        portals.clear();
        continue;
      }
      const std::size_t count = portals.size();
      navmesh_.for_each_portal(nodes_[node.parent].polygon, [&](const Portal& portal) {
        if (portal.to == node.polygon && portals.size() == count) portals.push_back(portal);
      });
    }
    add_corners(navmesh_, from, portals, goal_.place, avoids_floor_ ? &query_ : nullptr, search_.route_);
  }

  Search& search_;
  Vector<Search::Node>& nodes_;
  NavMeshQuery& navmesh_;
  const RouteQuery& query_;
  NavPoint start_;
  NavPoint goal_;
  /// Seconds for a metre.
  float slowness_;
  bool avoids_floor_;
};

// Calls `attempt(heading)` for each heading in turn, outward from `yaw`, until that returns true or the search has to
// pause. One that the level has stopped begins further round.
template <typename Try>
void Search::try_headings(NavMeshQuery& navmesh, const RouteQuery& query, float yaw, std::uint8_t& tried,
                          const Try& attempt) {
  for (const std::uint8_t first = tried; tried < headings && !navmesh.lack(); ++tried) {
    is_paused_ = tried > first && navmesh.work > query.most_work;
    if (is_paused_) return;
    const auto place = static_cast<int>((tried + query.failures) % headings);
    const int turn = (place + 1) / 2 * (place % 2 == 0 ? 1 : -1);
    if (attempt(direction_of_yaw(yaw + 360.0F * static_cast<float>(turn) / headings))) return;
  }
}

std::optional<NavPoint> Search::get_onto_mesh(NavMeshQuery& navmesh, const RouteQuery& query) {
  std::optional<NavPoint> spot = navmesh.foothold(query.from, scaled(start_reach, navmesh.body));
  if (navmesh.lack()) return std::nullopt;
  if (spot && map_distance(query.from, spot->place) <= navmesh.body.radius) return spot;
  // On a top that is too small for the mesh, or in a nook, it looks for a link of its own.
  const auto leaves = [&](Vec3 heading) {
    for (const Attempt& attempt : trial_from(navmesh, {query.from, {heading.x, heading.z}}).attempts) {
      if (attempt.outcome != Attempt::Outcome::arrived || !may_use(query, attempt.way)) continue;
      route_.insert(route_.end(), {{query.from}, attempt.way});
      spot = navmesh.locate(attempt.way.place, landing_reach(navmesh.body));
      return true;
    }
    return false;
  };
  if (!spot || query.failures > 0)
    try_headings(navmesh, query, yaw_of(Vec3(query.goal.place - query.from)), tried_.off, leaves);
  if (spot && route_.size() == 1) route_.push_back({spot->place});
  return spot;
}

bool Search::is_perch(NavMeshQuery& navmesh, Point place) {
  const ControllerSettings& body = navmesh.body;
  if (navmesh.locate(place, {2 * body.radius, 2 * body.step_height, 2 * body.step_height})) return false;
  Surroundings level = navmesh.surroundings_at(place);
  const Capsule foot = sphere(level.to_local(place) + world_up * (1.3F * body.radius), 0.9F * body.radius);
  const std::optional<Hit> floor = level.sweep(foot, -world_up * body.radius);
  return floor && floor->fraction > 0 && floor->normal.y > 0.5F;
}

std::optional<Search::LastLink> Search::way_onto_perch(NavMeshQuery& navmesh, const RouteQuery& query) {
  const ControllerSettings& body = navmesh.body;
  const Point perch = query.goal.place;
  std::optional<LastLink> last;
  try_headings(navmesh, query, yaw_of(Vec3(perch - query.from)), tried_.onto, [&](Vec3 side) {
    const std::optional<NavPoint> spot =
        navmesh.locate(perch - Point(side * (4.5F * body.radius)), {2 * body.radius, 2 * body.height, body.height / 2});
    if (!spot) return false;
    const Vec3 heading = unit_or(flat(Vec3(perch - spot->place)), side);
    const float run_up = std::max(map_distance(spot->place, perch) - 2.3F * body.radius, 0.0F);
    const LinkTrial trial = trial_from(
        navmesh, {.place = spot->place, .heading = {heading.x, heading.z}, .run_up = run_up, .perch = perch});
    for (const Attempt& attempt : trial.attempts) {
      if (!last && attempt.outcome == Attempt::Outcome::arrived && may_use(query, attempt.way) &&
          distance_between(attempt.way.place, perch) < 2.5F * body.radius)
        last = {*spot, attempt.way};
    }
    return last.has_value();
  });
  return last;
}

GoalStatus Search::find_route(NavMeshQuery& navmesh, const RouteQuery& query, std::size_t most) {
  rest_.reset();
  is_paused_ = false;
  tried_ = query.tried;
  nodes_.clear();
  route_.clear();
  extra_work_ = 0;
  std::optional<NavPoint> goal = navmesh.locate(query.goal.place, scaled(goal_reach, navmesh.body));
  falls_short_ = false;
  const bool is_on_perch = is_perch(navmesh, query.goal.place) && !navmesh.lack();
  if (is_on_perch && distance_between(query.from, query.goal.place) < 2.5F * navmesh.body.radius) {
    route_.assign(2, {query.from});
    return GoalStatus::moving;
  }
  // The floor under a top will not do for it.
  if (is_on_perch && goal && query.goal.place.y - goal->place.y > navmesh.body.height / 2 + query.goal.radius)
    goal.reset();
  const std::optional<LastLink> last = is_on_perch ? way_onto_perch(navmesh, query) : std::nullopt;
  if (is_paused_ || (!goal && !last && !query.goal.or_nearest)) return GoalStatus::off_mesh;
  route_.push_back({query.from});
  const std::optional<NavPoint> start = get_onto_mesh(navmesh, query);
  if (!start || is_paused_) {
    route_.clear();
    return GoalStatus::off_mesh;
  }
  const auto leave_rest = [&](Point to, std::initializer_list<RoutePoint> after) {
    rest_ = {.query = query, .from = start->place, .to = to};
    rest_->query.crowd = nullptr;
    for (const RoutePoint& point : route_) rest_->before.push_back(point);
    for (const RoutePoint& point : after) rest_->after.push_back(point);
    route_.clear();
    return GoalStatus::no_way;
  };
  if (last) {
    const SearchProgress progress = RouteFinder(*this, navmesh, query, *start, last->from).find(most);
    if (progress == SearchProgress::unfinished && most < most_polygons)
      return leave_rest(last->from.place, {last->way, {last->way.place}});
    if (progress == SearchProgress::found) {
      route_.insert(route_.end(), {last->way, {last->way.place}});
      return GoalStatus::moving;
    }
  }
  RouteFinder finder(*this, navmesh, query, *start, goal.value_or(NavPoint{{}, query.goal.place}));
  const SearchProgress progress = finder.find(most);
  if (progress == SearchProgress::unfinished && goal && most < most_polygons) return leave_rest(goal->place, {});
  return finder.conclude(progress);
}

std::optional<GoalStatus> Search::go_on(NavMeshQuery& navmesh, const LongSearch& search, std::uint32_t expansions) {
  const std::optional<NavPoint> start = navmesh.locate_again(search.from);
  const std::optional<NavPoint> goal = navmesh.locate_again(search.to);
  if (!start || !goal) return GoalStatus::none;
  extra_work_ = 0;
  falls_short_ = false;
  route_.assign(search.before.begin(), search.before.end());
  RouteFinder finder(*this, navmesh, search.query, *start, *goal);
  const SearchProgress progress = finder.go_on(expansions);
  if (progress == SearchProgress::unfinished) return std::nullopt;
  if (progress == SearchProgress::found) route_.insert(route_.end(), search.after.begin(), search.after.end());
  return finder.conclude(progress);
}

}  // namespace traceur
