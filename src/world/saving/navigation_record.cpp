#include "world/saving/navigation_record.hpp"

#include <algorithm>

#include "world/saving/fields.hpp"

namespace traceur {

static void transfer(Archive& archive, Goal& goal) {
  auto& [place, radius, gait, parkour, or_nearest] = goal;
  archive(any_finite(place), any_finite(radius), gait, parkour);
  if (archive.reading()) place = within_range(place);
  if (archive.version() >= 2) archive(or_nearest);
}

static void transfer(Archive& archive, RoutePenalty& penalty_place) {
  auto& [place, penalty, link] = penalty_place;
  archive(place, Unbounded{penalty}, link);
}

static void transfer(Archive& archive, Narrows& narrows) {
  auto& [stage, is_inside, waited, from, to] = narrows;
  archive(stage);
  if (stage != Narrows::Stage::none) archive(is_inside, waited, from, to);
}

void transfer(Archive& archive, Agent& agent, const ModeSet& modes) {
  auto& [status, phase, wants, steering, partial, waits, crowded, moves_made, in_move, has_fallen, failures, next,
         lacks, lacks_since, goal, dodge, phase_time, stalled, nearest, adrift, searched_for, mesh_stamp, penalties,
         route, falls_short, crouches, least_left, no_headway, narrows, awaits_route, searches_long, tried,
         doubts_since, held_up] = agent;
  archive(status, phase, wants, steering, partial, waits, crowded, moves_made, in_move, has_fallen, failures, next,
          lacks, lacks_since, goal, dodge, phase_time, stalled, Unbounded{nearest}, adrift, any_finite(searched_for),
          mesh_stamp, penalties, route);
  if (archive.version() >= 2)
    archive(falls_short, crouches, Unbounded{least_left}, no_headway, narrows, awaits_route, searches_long, tried.onto,
            tried.off, doubts_since, held_up);
  for (RoutePoint& point : route) {
    if (point.passage == Passage::mode) transfer(archive, point.mode, modes);
  }
}

static void transfer(Archive& archive, NavigationState::Unrest& unrest) {
  TRACEUR_ALL_FIELDS(archive, unrest, body, until);
}

static void transfer(Archive& archive, NavBuildQueue::Job& job) {
  TRACEUR_ALL_FIELDS(archive, job, piece, character, change);
}

namespace {

// Polygons: more than all the characters that there can be would visit in one tick. And more changes than any game has.
constexpr std::int64_t most_credit = std::int64_t{1} << 40U;
constexpr std::uint64_t most_changes = std::uint64_t{1} << 56U;

// More work than any one step of building takes.
constexpr float most_debt = 1e7F;

enum class Contents : std::uint8_t { none, written, implied, implied_without_trials };

// Version 1 has only which pieces had been made. Its jobs are ordered again by those who wait for them.
void read_first_queue(Archive& archive, NavTileSet& tiles, std::vector<ImpliedPiece>& implied) {
  transfer_list(archive, tiles.entries, ~0U, [&](NavTileSet::Entry& entry) {
    bool made = false;
    archive(entry.piece, bool{}, made, std::uint64_t{}, std::uint64_t{});
    if (made) implied.push_back({entry.piece});
  });
  std::vector<BuildItem> jobs;
  transfer_list(archive, jobs, ~0U, [&](BuildItem& piece) { archive(piece, std::uint32_t{}, std::uint32_t{}); });
  archive(float{});
}

void transfer_tiles(Archive& archive, NavTileSet& tiles, const ModeSet& modes, const std::vector<bool>& is_implied,
                    std::vector<ImpliedPiece>& implied) {
  auto& [entries, changes, replaced] = tiles;
  Allocator* host = entries.get_allocator().host;
  std::size_t place = 0;
  archive(changes, replaced);
  archive.expect(changes > 0 && changes < most_changes, "the count of changes is out of range");
  transfer_list(archive, entries, ~0U, [&](NavTileSet::Entry& entry) {
    [[maybe_unused]] auto& [piece, tile, links, changed, checked, ordered] = entry;
    Contents contents = entry.is_made() ? Contents::written : Contents::none;
    if (!archive.reading() && is_implied[place++])
      contents = links && !links->has_trials ? Contents::implied_without_trials : Contents::implied;
    archive(piece, changed, checked, ordered, contents);
    if (contents == Contents::written) transfer_contents(archive, entry, modes, host);
    if (archive.reading() && is_any_of(contents, Contents::implied, Contents::implied_without_trials))
      implied.push_back({piece, contents == Contents::implied});
  });
}

void transfer_queue(Archive& archive, NavBuildQueue& queue, const NavTileSet& tiles, const ModeSet& modes) {
  auto& [meshes, links, source, steps, parts, has_starts, starts, draft, credit] = queue;
  transfer_list(archive, meshes);
  transfer_list(archive, links);
  std::optional<TileSource> triangles = source ? std::optional(*source) : std::nullopt;
  archive(triangles, steps, parts, has_starts, any_finite(credit));
  if (archive.reading() && triangles) source = std::make_shared<const TileSource>(std::move(*triangles));
  if (parts > 0) {
    transfer_list(archive, starts, ~0U, [&](LinkTrial::Start& start) { transfer(archive, start, modes); });
    transfer(archive, draft, modes);
  }
  if (!archive.reading()) return;
  const auto ordered = std::ranges::count(tiles.entries, true, &NavTileSet::Entry::ordered);
  const auto all_are = [](const Vector<NavBuildQueue::Job>& jobs, bool are_links) {
    return std::ranges::all_of(jobs, [&](const NavBuildQueue::Job& job) { return job.piece.links == are_links; });
  };
  archive.expect(all_are(meshes, false) && all_are(links, true) && ordered == std::ssize(meshes) + std::ssize(links) &&
                     (!source || !meshes.empty()) && (parts > 0 ? !links.empty() : !has_starts) && credit > -most_debt,
                 "the jobs of building do not agree");
}

void transfer_search(Archive& archive, LongSearch& search, const ModeSet& modes) {
  auto& [character, agent_type, query, from, to, before, after, since, doubt, expansions] = search;
  [[maybe_unused]] auto& [start, goal, moves, jumps, paths, locked_modes, penalties, failures, crowd, tried,
                          most_work] = query;
  archive(character, agent_type, start, goal, moves, jumps, paths, locked_modes, penalties, from, to, before, after,
          since, doubt, expansions);
  // A search reaches each polygon from a few others at most.
  archive.expect(!before.empty() && expansions < 16 * Search::most_polygons &&
                     (after.empty() || after.back().passage == Passage::walk),
                 "a search is not possible");
  for (auto* points : {&before, &after}) {
    for (RoutePoint& point : *points) {
      if (point.passage == Passage::mode) transfer(archive, point.mode, modes);
    }
  }
}

}  // namespace

void transfer_navigation(Archive& archive, NavigationState& navigation, const ModeSet& modes,
                         const std::vector<bool>& is_implied, std::vector<ImpliedPiece>& implied) {
  // Each agent goes with its character.
  [[maybe_unused]] auto& [agents, unrest, tiles, build_queue, knows_of_change, long_searches, superseded, search_credit,
                          search_turn] = navigation;
  transfer_list(archive, unrest);
  archive.expect(std::ranges::is_sorted(unrest, {}, [](const auto& one) { return one.body.index; }),
                 "the moving bodies are out of order");
  if (archive.version() < 2) {
    read_first_queue(archive, tiles, implied);
  } else {
    transfer_tiles(archive, tiles, modes, is_implied, implied);
    transfer_queue(archive, build_queue, tiles, modes);
    archive(knows_of_change);
    transfer_list(archive, long_searches, World::max_characters,
                  [&](LongSearch& search) { transfer_search(archive, search, modes); });
    if (!long_searches.empty()) transfer_pieces(archive, superseded, modes, unrest.get_allocator().host);
  }
  expect_in_order(archive, tiles);
  archive(search_credit, search_turn);
  archive.expect(search_credit > -most_credit && search_credit < most_credit,
                 "the credit for searches is out of range");
}

}  // namespace traceur
