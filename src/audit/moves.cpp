// Where each move is possible: from what navigation tried over the whole level, and what was played.
#include <fmt/format.h>

#include <algorithm>

#include "audit/findings.hpp"
#include "movement/parkour/planner/rows.hpp"

namespace traceur::audit {
namespace {

// The first move of an attempt, if any, and where that is.
std::pair<std::string_view, Point> move_of(const Grounds& grounds, const Verge& verge, const Attempt& attempt) {
  const RoutePoint& way = attempt.way;
  const Point face = verge.ahead(grounds.body().radius);
  if (way.passage == Passage::path) {
    const Markup::Slot& slot = grounds.markup.paths[way.path.index];
    const State state = state_of(grounds.markup.kinds[slot.kind]->style);
    // Both ends are then one place.
    return {attempt.outcome == Attempt::Outcome::refused ? "" : name_of(state), slot.path->def.points.front()};
  }
  if (way.passage == Passage::mode && attempt.outcome == Attempt::Outcome::arrived)
    return {grounds.mode_name(way.mode), attempt.from};
  if (way.moves > 0) return {name_of(way.passage == Passage::jump ? MoveKind::hang : way.move), face};
  const std::optional<Range> rolled = span_of(grounds.table(), MoveKind::roll, &MoveRow::height);
  const bool rolls = rolled && way.falls && attempt.fall >= rolled->low && attempt.fall <= rolled->high;
  return {rolls ? name_of(MoveKind::roll) : "", face};
}

}  // namespace

std::vector<Finding> find_moves(Grounds& grounds, const Explorer& explorer) {
  auto sightings = explorer.moves;
  for (const Verge& verge : grounds.verges) {
    for (const Attempt& attempt : verge.trial->attempts) {
      const auto [name, place] = move_of(grounds, verge, attempt);
      if (const std::optional<std::size_t> listed = listed_move(name)) {
        sightings[*listed].push_back({place, grounds.try_of(verge, attempt), explorer.is_reached(verge.floor)});
      }
    }
  }
  std::vector<Finding> findings;
  for (std::size_t listed = 0; listed < listed_moves.size(); ++listed) {
    const Name name = listed_moves[listed];
    const auto witness = [&](const Take& take, const Sighting& sighting, Finding& finding) {
      const auto seen = std::ranges::find(take.moves, name, &SeenMove::name);
      if (seen == take.moves.end()) return false;
      finding.move = name.view();
      finding.surface = grounds.material_name(seen->surface);
      finding.text = fmt::format("To see it, {}.", describe(sighting.way));
      return true;
    };
    std::ranges::move(merge(grounds, std::move(sightings[listed]), {}, witness), std::back_inserter(findings));
  }
  return findings;
}

}  // namespace traceur::audit
