#include "traceur/io/audit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "audit/findings.hpp"
#include "traceur/core/text.hpp"

namespace traceur::audit {
namespace {

// Sightings of one place that are played before it is given up.
constexpr std::ptrdiff_t most_witnesses = 8;
// Ticks that a script lingers at its end, for whoever watches it.
constexpr std::uint32_t lingering = 30;

std::vector<std::vector<Sighting>> places_of(std::vector<Sighting> sightings, double aside, double above) {
  std::ranges::stable_sort(sightings, {}, [](const Sighting& one) { return one.place.x; });
  std::vector<std::size_t> parents(sightings.size());
  std::iota(parents.begin(), parents.end(), std::size_t{0});
  const auto root_of = [&](std::size_t item) {
    while (parents[item] != item) item = parents[item] = parents[parents[item]];
    return item;
  };
  for (std::size_t i = 0; i < sightings.size(); ++i) {
    const Point place = sightings[i].place;
    for (std::size_t j = i + 1; j < sightings.size() && sightings[j].place.x - place.x <= aside; ++j) {
      const Point other = sightings[j].place;
      if (map_distance2(place, other) <= aside * aside && std::abs(place.y - other.y) <= above)
        parents[root_of(j)] = root_of(i);
    }
  }
  std::vector<std::vector<Sighting>> places(sightings.size());
  for (std::size_t i = 0; i < sightings.size(); ++i) places[root_of(i)].push_back(sightings[i]);
  std::erase_if(places, [](const auto& place) { return place.empty(); });
  return places;
}

std::vector<Try> tries_of(const Sighting& sighting) {
  std::vector<Try> tries = sighting.lead_in;
  tries.push_back(sighting.way);
  return tries;
}

// One for each cube of that side.
std::vector<Point> spots_of(std::span<const Sighting> sightings, double side) {
  std::map<std::array<std::int64_t, 3>, Point> cubes;
  for (const Sighting& one : sightings) {
    const Point at = one.place / side;
    cubes.try_emplace({std::llround(at.x), std::llround(at.y), std::llround(at.z)}, one.place);
  }
  std::vector<Point> spots;
  spots.reserve(cubes.size());
  for (const auto& [cube, place] : cubes) spots.push_back(place);
  return spots;
}

}  // namespace

std::vector<Finding> merge(Grounds& grounds, std::vector<Sighting> sightings, Nearness nearness,
                           const Witness& witness) {
  const double height = grounds.body().height;
  std::erase_if(sightings, [&](const Sighting& one) { return grounds.is_left_out(one.place); });
  auto places = places_of(std::move(sightings), nearness.aside * height, nearness.above * height);
  std::vector<Finding> findings(places.size());
  grounds.for_each("Checking findings", places.size(), [&](std::size_t item, std::size_t worker) {
    std::vector<Sighting>& place = places[item];
    Point middle(0.0);
    for (const Sighting& one : place) middle += one.place / static_cast<double>(place.size());
    std::ranges::stable_sort(place, {}, [&](const Sighting& one) {
      return std::tuple(!one.reachable, one.remoteness, one.way.manner, map_distance2(one.place, middle));
    });
    std::vector<Sighting> chosen(place.begin(), place.begin() + std::min(std::ssize(place), most_witnesses));
    // After a lead-in the character is not exactly as it was, so the last resort does without.
    if (!place.front().lead_in.empty()) chosen.push_back({place.front().place, place.front().way});
    for (const Sighting& one : chosen) {
      const Take take = grounds.tester(worker).play(tries_of(one));
      Finding finding{.place = one.place, .reachable = one.reachable, .script = take.script};
      if (take.end == Take::End::no_room || !witness(take, one, finding)) continue;
      finding.spots = spots_of(place, grounds.body().radius);
      findings[item] = std::move(finding);
      return;
    }
  });
  std::erase_if(findings, [](const Finding& finding) { return finding.spots.empty(); });
  return findings;
}

std::string describe(const Try& way) {
  const std::string_view gait = enum_name(way.gait);
  const std::string from = point_text(way.from);
  if (way.manner == Try::Manner::crawl) return "crouch and go on from " + from;
  if (way.manner == Try::Manner::jump) return fmt::format("{} and jump from {}", gait, from);
  return fmt::format("{}{} from {}", gait, way.manner == Try::Manner::traverse ? " with traverse" : "", from);
}

std::size_t Report::count(Kind kind) const {
  return static_cast<std::size_t>(std::ranges::count(findings, kind, &Finding::kind));
}

double Report::area(Access access) const {
  double sum = 0;
  for (const Floor& floor : floors) sum += floor.access == access ? floor.area : 0;
  return sum;
}

Result<Report> audit_level(const Level& level, const Request& request) {
  Grounds grounds(level, request);
  if (Result<> prepared = grounds.prepare(); !prepared) return tl::unexpected(prepared.error());
  const Explorer explorer(grounds);

  Report report{.starts = grounds.starts};
  std::map<std::string, std::size_t> counts;
  constexpr EnumTable<Kind, decltype(&find_traps)> finders{{Kind::trap, find_traps},
                                                           {Kind::escape, find_escapes},
                                                           {Kind::near_miss, find_near_misses},
                                                           {Kind::move, find_moves}};
  for (const Kind kind : all_kinds) {
    for (Finding& finding : finders[kind](grounds, explorer)) {
      finding.kind = kind;
      const std::string family(kind == Kind::move ? finding.move : name_of(kind));
      finding.id = fmt::format("{}-{}", family, ++counts[family]);
      report.findings.push_back(std::move(finding));
    }
  }
  report.floors = std::move(grounds.floors);
  for (std::size_t number = 0; number < explorer.nodes.size(); ++number) {
    const Explorer::Node& node = explorer.nodes[number];
    if (number < report.floors.size()) {
      report.floors[number].access = node.access;
    } else {
      report.perches.push_back({node.place, node.access});
    }
  }
  return report;
}

Scenario scenario_of(const Finding& finding, const LevelFile& level, const Tuning& tuning) {
  Scenario scenario{.levels = {level}};
  const Script& script = finding.script;
  scenario.seconds = static_cast<double>(script.ticks + lingering) / scenario.tick_rate;
  if (finding.kind == Kind::escape) {
    // Long enough for the fall to end in death.
    const ControllerSettings& body = tuning.controller;
    const double speeding_up = std::sqrt(2 * scenario.kill_depth / std::max(body.gravity, 0.1F));
    scenario.seconds += std::ceil(speeding_up + scenario.kill_depth / body.max_fall_speed);
  }
  ScenarioCharacter& player = scenario.characters.emplace_back();
  player.name = "player";
  player.def = {.position = script.position, .yaw = script.yaw, .tuning = tuning};
  Input held;
  for (const Cue& cue : script.cues) {
    const Input input = input_of(cue);
    InputChange change{.at = static_cast<double>(cue.tick) / scenario.tick_rate, .jump = cue.jump, .drop = cue.drop};
    if (input.move != held.move) change.move = input.move;
    if (input.gait != held.gait) change.gait = input.gait;
    if (input.crouch != held.crouch) change.crouch = input.crouch;
    if (input.traverse != held.traverse) change.traverse = input.traverse;
    if (change != InputChange{.at = change.at}) player.input.push_back(change);
    held = input;
  }
  return scenario;
}

}  // namespace traceur::audit
