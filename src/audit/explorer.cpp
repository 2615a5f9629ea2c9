#include "audit/explorer.hpp"

#include <algorithm>
#include <utility>

namespace traceur::audit {
namespace {

using enum Try::Manner;

// Ways that are kept from one node to another. One of navigation's may not come off when it is played.
constexpr std::ptrdiff_t ways_kept = 4;
// In body heights: the side of the square that is one perch; and how far a crawl goes.
constexpr float perch_size = 0.6F;
constexpr float longest_crawl = 8;
// Tries from a floor to a perch that a script shows.
constexpr std::size_t longest_lead_in = 4;
// The verges of one floor from which a way out of a trap is searched for.
constexpr std::size_t verges_searched = 48;

Vec2 turned(Vec2 heading, float degrees) {
  const Vec3 direction = from_frame(on_ground(heading), direction_of_yaw(degrees));
  return {direction.x, direction.z};
}

}  // namespace

std::optional<std::size_t> listed_move(std::string_view name) {
  const auto found = std::ranges::find(listed_moves, name);
  if (found == listed_moves.end()) return std::nullopt;
  return static_cast<std::size_t>(found - listed_moves.begin());
}

Explorer::Explorer(Grounds& grounds) : nodes(grounds.floors.size()), grounds_(grounds) {
  for (const LevelStart& start : grounds.starts) {
    homes_.push_back(add_node(grounds.floor_at(start.position, 0), start.position, turned({0, 1}, start.yaw)));
    reach(homes_.back());
  }
  for (bool searched = true; searched;) {
    while (!frontier_.empty()) {
      std::vector<Job> jobs;
      // Links add to the frontier at once, so the first round holds most of the work and its progress means something.
      // NOLINTNEXTLINE(modernize-loop-convert): the frontier grows meanwhile.
      for (std::size_t i = 0; i < frontier_.size(); ++i) plan_visit(frontier_[i], jobs);
      frontier_.clear();
      play(jobs);
    }
    find_circuits();
    judge();
    // What looks like a trap gets all that a stubborn player would try.
    std::vector<Job> jobs;
    for (std::uint32_t node = 0; node < nodes.size(); ++node) {
      if (nodes[node].access == Access::trap && !std::exchange(nodes[node].was_searched, true)) plan_search(node, jobs);
    }
    searched = !jobs.empty();
    play(jobs);
  }
}

Explorer::Cell Explorer::cell_of(Point feet) const {
  const double side = perch_size * grounds_.body().height;
  return {std::llround(feet.x / side), std::llround(2 * feet.y / side), std::llround(feet.z / side)};
}

std::optional<std::uint32_t> Explorer::node_at(Point feet, std::size_t worker) const {
  if (const std::optional<std::uint32_t> floor = grounds_.floor_at(feet, worker)) return floor;
  const auto perch = perches_.find(cell_of(feet));
  return perch == perches_.end() ? std::nullopt : std::optional(perch->second);
}

std::uint32_t Explorer::add_node(std::optional<std::uint32_t> floor, Point feet, Vec2 heading) {
  if (floor) return *floor;
  const auto [perch, is_new] = perches_.try_emplace(cell_of(feet), static_cast<std::uint32_t>(nodes.size()));
  if (is_new) nodes.push_back({.place = feet, .heading = heading});
  return perch->second;
}

void Explorer::reach(std::uint32_t node) {
  if (is_reached(node)) return;
  nodes[node].access = Access::one_way;
  frontier_.push_back(node);
}

void Explorer::add_edge(std::uint32_t from, std::uint32_t to, const Try& way) {
  if (from == to || std::ranges::count(nodes[from].edges, to, &Edge::to) >= ways_kept) return;
  nodes[from].edges.push_back({to, way});
  if (!is_reached(to)) nodes[to].arrival = way;
  reach(to);
}

std::span<const Verge> Explorer::verges_of(std::uint32_t floor) const {
  const auto range = std::ranges::equal_range(grounds_.verges, floor, {}, &Verge::floor);
  return {range.begin(), range.end()};
}

void Explorer::plan_visit(std::uint32_t node, std::vector<Job>& jobs) {
  for (const Verge& verge : verges_of(node)) plan_verge(verge, jobs);
  if (node < grounds_.floors.size()) return;
  // It came square to a face, so two of these go along the top of a wall.
  const float stride = 1.1F * perch_size * grounds_.body().height;
  for (const float turn : {0.0F, 90.0F, 180.0F, 270.0F}) {
    const Vec2 heading = turned(nodes[node].heading, turn);
    jobs.push_back({node, {nodes[node].place, heading, go, Gait::walk, stride}});
    jobs.push_back({node, {nodes[node].place, heading, jump, Gait::run, stride / 2}});
  }
}

void Explorer::plan_verge(const Verge& verge, std::vector<Job>& jobs) {
  const ControllerSettings& body = grounds_.body();
  const LinkTrial::Start& start = verge.trial->start;
  bool walks_on = false;
  for (const Attempt& attempt : verge.trial->attempts) {
    const Try way = grounds_.try_of(verge, attempt);
    if (attempt.outcome == Attempt::Outcome::arrived) {
      walks_on = walks_on || way.manner == go;
      if (const auto floor = grounds_.floor_at(attempt.way.place, 0)) add_edge(verge.floor, *floor, way);
    } else if (start.path || start.mode != default_mode || (way.manner == traverse && attempt.way.moves > 0)) {
      jobs.push_back({verge.floor, way});
    }
  }
  if (start.path || start.mode != default_mode) return;

  Surroundings level = grounds_.navmesh(0).surroundings_at(start.place);
  const auto is_blocked = [&](bool crouched) {
    Capsule shape = shifted(upright_capsule(body, crouched), level.to_local(verge.ahead(-body.radius / 2)));
    // The mesh follows the floor only roughly.
    shape.a.y = std::min(shape.a.y + body.step_height, shape.b.y);
    shape.radius *= 0.8F;
    return level.sweep(shape, verge.heading() * (3 * body.radius)).has_value();
  };
  const auto add = [&](Try::Manner manner, Gait gait, float reach) {
    jobs.push_back({verge.floor, {start.place, start.heading, manner, gait, start.run_up + reach}});
  };
  const bool at_wall = is_blocked(false);
  jobs.push_back({verge.floor, grounds_.jump_at(verge, Gait::sprint, at_wall, 0)});
  if (at_wall) {
    if (!is_blocked(true)) add(crawl, Gait::run, longest_crawl * body.height);
    return;
  }
  jobs.push_back({verge.floor, grounds_.jump_at(verge, Gait::run, false, 0)});
  // One who stops just over the brink drops into a slot that a stride would cross.
  add(go, Gait::walk, 2.3F * body.radius);
  if (walks_on) return;
  add(go, Gait::run, body.height);
  add(go, Gait::walk, body.height);
}

void Explorer::plan_search(std::uint32_t node, std::vector<Job>& jobs) {
  const float height = grounds_.body().height;
  const auto add_all = [&](Point from, Vec2 heading, float to_edge) {
    jobs.push_back({node, {from, heading, traverse, Gait::run, to_edge + 2 * height}});
    jobs.push_back({node, {from, heading, crawl, Gait::run, to_edge + longest_crawl * height}});
    jobs.push_back({node, {from, heading, jump, Gait::walk, 0, 1}});
    jobs.push_back({node, {from, heading, jump, Gait::sprint, to_edge + height, -1}});
  };
  if (node >= grounds_.floors.size()) {
    constexpr int directions = 12;
    for (int i = 0; i < directions; ++i) {
      add_all(nodes[node].place, turned(nodes[node].heading, 360.0F * static_cast<float>(i) / directions), 0);
    }
  }
  const std::span<const Verge> verges = verges_of(node);
  for (std::size_t i = 0; i < verges.size(); i += 1 + verges.size() / verges_searched) {
    for (const float turn : {0.0F, 35.0F, -35.0F}) {
      const LinkTrial::Start& start = verges[i].trial->start;
      add_all(start.place, turned(start.heading, turn), start.run_up);
    }
  }
}

void Explorer::play(std::span<const Job> jobs) {
  std::vector<Take> takes(jobs.size());
  std::vector<std::optional<std::uint32_t>> floors(jobs.size());
  const auto play_one = [&](std::size_t item, std::size_t worker) {
    Take& take = takes[item] = grounds_.tester(worker).play(jobs[item].way);
    take.script = {};
    if (take.end == Take::End::standing) floors[item] = grounds_.floor_at(take.place, worker);
  };
  grounds_.for_each("Playing", jobs.size(), play_one, std::exchange(played_, played_ + jobs.size()));
  for (std::size_t i = 0; i < jobs.size(); ++i) note(jobs[i], takes[i], floors[i]);
}

void Explorer::note(const Job& job, const Take& take, std::optional<std::uint32_t> floor) {
  const auto& [node, way] = job;
  const std::size_t remoteness = nodes[node].remoteness;
  if (take.end != Take::End::no_room) nodes[node].was_played = true;
  for (const SeenMove& move : take.moves) {
    const std::optional<std::size_t> listed = listed_move(move.name.view());
    // A roll is listed at the brink of a floor. After a jump, or from a perch, it lands all over the place.
    const bool is_stray = move.name == "roll" && (way.manner == jump || remoteness > 0);
    if (listed && !is_stray) moves[*listed].push_back({move.place, way, true, remoteness});
  }
  if (take.end == Take::End::off_world && !grounds_.is_left_out(take.place)) {
    // One who is on the outer wall can fall off all along it. The place to mend is where they got onto it.
    std::size_t& nearest = nodes[remoteness > 0 ? nodes[node].gateway : node].nearest_exit;
    nearest = std::min(nearest, remoteness);
    if (remoteness == nearest) exits.push_back({take.place, way, true, remoteness, nodes[node].lead_in});
  }
  if (take.end != Take::End::standing) return;
  const std::size_t known = nodes.size();
  const std::uint32_t to = add_node(floor, take.place, way.heading);
  add_edge(node, to, way);
  if (to < known) return;
  Node& perch = nodes[to];
  perch.remoteness = remoteness + 1;
  perch.gateway = remoteness > 0 ? nodes[node].gateway : to;
  if (perch.remoteness > longest_lead_in) return;
  perch.lead_in = nodes[node].lead_in;
  perch.lead_in.push_back(way);
}

// Kosaraju's two passes, without recursion.
void Explorer::find_circuits() {
  std::vector<std::uint32_t> finished;
  std::vector<bool> seen(nodes.size());
  std::vector<std::vector<std::uint32_t>> sources(nodes.size());
  for (const std::uint32_t home : homes_) {
    std::vector<std::pair<std::uint32_t, std::size_t>> stack;
    if (!seen[home]) stack.emplace_back(home, 0);
    seen[home] = true;
    while (!stack.empty()) {
      const std::uint32_t node = stack.back().first;
      const std::size_t edge = stack.back().second++;
      if (edge == nodes[node].edges.size()) {
        finished.push_back(node);
        stack.pop_back();
        continue;
      }
      const std::uint32_t to = nodes[node].edges[edge].to;
      sources[to].push_back(node);
      if (!seen[to]) stack.emplace_back(to, 0);
      seen[to] = true;
    }
  }
  const auto flood_back = [&](std::uint32_t root, const auto& visit) {
    for (std::vector<std::uint32_t> open{root}; !open.empty();) {
      const std::uint32_t node = open.back();
      open.pop_back();
      if (visit(nodes[node], node)) open.insert(open.end(), sources[node].begin(), sources[node].end());
    }
  };
  for (auto root = finished.rbegin(); root != finished.rend(); ++root) {
    flood_back(*root, [&](Node& node, std::uint32_t number) {
      if (!seen[number]) return false;
      seen[number] = false;
      node.circuit = *root;
      node.access = Access::one_way;
      return true;
    });
  }
  for (const std::uint32_t home : homes_) {
    flood_back(home,
               [](Node& node, std::uint32_t) { return std::exchange(node.access, Access::open) != Access::open; });
  }
}

// A trap is a circuit with no way out and no start in it. Nothing is known of one where no try could begin.
void Explorer::judge() {
  std::vector<bool> has_exit(nodes.size());
  std::vector<bool> was_played(nodes.size());
  for (const Node& node : nodes) {
    if (node.access != Access::one_way) continue;
    const auto leaves = [&](const Edge& edge) { return nodes[edge.to].circuit != node.circuit; };
    if (std::ranges::any_of(node.edges, leaves)) has_exit[node.circuit] = true;
    if (node.was_played) was_played[node.circuit] = true;
  }
  for (Node& node : nodes) {
    if (node.access == Access::one_way && was_played[node.circuit] && !has_exit[node.circuit])
      node.access = Access::trap;
  }
}

}  // namespace traceur::audit
