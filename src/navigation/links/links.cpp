// Joins the links that are proven to the mesh.
#include <algorithm>

#include "navigation/query/navmesh_query.hpp"

namespace traceur {
namespace {

const LinkTrial* still_good(NavMeshQuery& navmesh, const TileLinks* before, const LinkTrial::Start& start) {
  if (before == nullptr) return nullptr;
  const auto found = std::ranges::find(before->trials, start, &LinkTrial::start);
  if (found == before->trials.end() || navmesh.stamp_of(found->box, false) != found->stamp) return nullptr;
  const auto has_same_answer = [&](const LinkTrial::Question& question) {
    return navmesh.locate(question.place, question.reach).has_value() == question.answer;
  };
  return std::ranges::all_of(found->questions, has_same_answer) ? &*found : nullptr;
}

// Where a trial sets out from, which its start has only to within the rounding.
std::optional<NavPoint> spot_of(const Tile& tile, Point start, float radius) {
  std::array<std::uint16_t, 16> found{};
  const Vec3 place = tile.to_local(start);
  std::optional<NavPoint> best;
  for (const std::uint16_t index : tile.polygons_near(place, {radius / 8, radius, radius / 8}, found)) {
    const Point nearby = tile.to_world(tile.nearest_on(index, place));
    if (!best || glm::distance(nearby, start) < glm::distance(best->place, start)) best = {{&tile, index}, nearby};
  }
  return best;
}

std::optional<Link> link_of(NavMeshQuery& navmesh, const NavPoint& from, const Attempt& attempt) {
  if (attempt.outcome != Attempt::Outcome::arrived) return std::nullopt;
  const std::optional<NavPoint> to = navmesh.locate(attempt.way.place, landing_reach(navmesh.body));
  if (!to || to->on == from.on) return std::nullopt;
  if (!may_be_long(attempt.way) && map_distance(from.place, to->place) > longest_link(navmesh.body, *navmesh.moves))
    return std::nullopt;
  if ((attempt.way.passage == Passage::squeeze || attempt.way.shimmies != 0) && navmesh.is_straight(from, to->place))
    return std::nullopt;
  Link link{from.place, attempt.way, to->on.tile->key, to->on.index, to->on.tile->shape_stamp};
  link.to.place = to->place;
  return link;
}

}  // namespace

LinkTrial trial_again(NavMeshQuery& navmesh, const LinkTrial::Start& start, const TileLinks* before) {
  const LinkTrial* known = still_good(navmesh, before, start);
  if (known == nullptr) return trial_from(navmesh, start);
  Allocator* host = navmesh.nav_worker.host;
  LinkTrial copy{.attempts = Vector<Attempt>(host), .questions = Vector<LinkTrial::Question>(host)};
  copy = *known;
  return copy;
}

void join_links(NavMeshQuery& navmesh, TileKey key, TileLinks& made) {
  const Tile& tile = navmesh.tile(key);
  made.moves = navmesh.moves;
  made.shape = tile.shape_stamp;
  made.box = search_box(navmesh, key);
  made.links.clear();
  made.firsts.assign(tile.polygons.size() + 1, 0);
  for (const LinkTrial& trial : made.trials) {
    made.box = joined(made.box, trial.box);
    for (const LinkTrial::Question& question : trial.questions)
      made.box = joined(made.box, widened({question.place, question.place}, 2 * navmesh.body.radius));
    const std::optional<NavPoint> spot =
        trial.attempts.empty() ? std::nullopt : spot_of(tile, trial.start.place, navmesh.body.radius);
    for (const Attempt& attempt : trial.attempts) {
      const std::optional<Link> link = spot ? link_of(navmesh, *spot, attempt) : std::nullopt;
      if (!link) continue;
      made.links.insert(made.links.begin() + made.firsts[spot->on.index + 1U], *link);
      for (std::uint32_t& first : std::span(made.firsts).subspan(spot->on.index + 1U)) ++first;
    }
  }
  // Metres from the tile within which a change is looked for. Trials from a damaged snapshot may be anywhere.
  constexpr double furthest_watched = 500;
  const Box watched = widened(search_box(navmesh, key), furthest_watched);
  made.box = {glm::max(made.box.low, watched.low), glm::min(made.box.high, watched.high)};
  made.stamp = navmesh.stamp_of(made.box, true);
}

TileLinks find_links(NavMeshQuery& navmesh, TileKey key, const TileLinks* before) {
  TileLinks made(navmesh.nav_worker.host);
  Vector<LinkTrial::Start> starts(navmesh.nav_worker.host);
  for (std::uint32_t part = 0; add_starts(navmesh, key, part, starts);) ++part;
  for (const LinkTrial::Start& start : starts) {
    // Too lumpy for building that is spread over ticks, which does not come this way.
    navmesh.nav_worker.keep_busy_places();
    made.trials.push_back(trial_again(navmesh, start, before));
  }
  join_links(navmesh, key, made);
  return made;
}

TileLinks without_trials(const TileLinks& links) {
  TileLinks bare(links.links.get_allocator().host);
  bare = links;
  bare.trials = Vector<LinkTrial>();
  bare.has_trials = false;
  return bare;
}

}  // namespace traceur
