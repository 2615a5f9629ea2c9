// Traps and escapes.
#include <fmt/format.h>

#include <algorithm>

#include "audit/findings.hpp"

namespace traceur::audit {
namespace {

struct Trap {
  std::uint32_t circuit = 0;
  std::vector<std::uint32_t> nodes;
  /// Each has the access of where it sets out.
  std::vector<std::pair<Access, Try>> entrances;
};

std::vector<Trap> traps_of(const Explorer& explorer) {
  std::map<std::uint32_t, Trap> by_circuit;
  for (std::uint32_t number = 0; number < explorer.nodes.size(); ++number) {
    const Explorer::Node& node = explorer.nodes[number];
    if (node.access == Access::trap) {
      by_circuit[node.circuit].nodes.push_back(number);
      continue;
    }
    for (const Explorer::Edge& edge : node.edges) {
      const Explorer::Node& to = explorer.nodes[edge.to];
      if (to.access == Access::trap) by_circuit[to.circuit].entrances.emplace_back(node.access, edge.way);
    }
  }
  std::vector<Trap> traps;
  for (auto& [circuit, trap] : by_circuit) {
    trap.circuit = circuit;
    std::ranges::stable_sort(trap.entrances, {},
                             [](const auto& one) { return std::pair(one.first, one.second.manner); });
    traps.push_back(std::move(trap));
  }
  return traps;
}

// The way in, and then a jump at each side. Empty if no way in comes off, or if one of those jumps gets out.
std::optional<Finding> show(Grounds& grounds, const Explorer& explorer, const Trap& trap, std::size_t worker) {
  Playtester& tester = grounds.tester(worker);
  const auto node_of = [&](const Take& take) -> const Explorer::Node* {
    const auto node = take.end == Take::End::standing ? explorer.node_at(take.place, worker) : std::nullopt;
    return node && explorer.is_reached(*node) ? &explorer.nodes[*node] : nullptr;
  };
  for (const auto& [access, entrance] : trap.entrances) {
    const Take entry = tester.play(entrance);
    if (node_of(entry) == nullptr || node_of(entry)->circuit != trap.circuit) continue;
    Finding finding{.text = describe(entrance),
                    .place = entry.place,
                    .surface = grounds.material_name(entry.surface),
                    .script = entry.script};
    std::vector<Try> tries{entrance};
    const Vec2 in = entrance.heading;
    for (const Vec2 heading : {-in, Vec2(in.y, -in.x), in, Vec2(-in.y, in.x)}) {
      tries.push_back({{}, heading, Try::Manner::jump, Gait::run, 3 * grounds.body().height});
      const Take take = tester.play(tries);
      const Explorer::Node* end = node_of(take);
      if (end != nullptr && end->circuit != trap.circuit) return std::nullopt;
      if (end != nullptr) {
        finding.script = take.script;
      } else {
        tries.pop_back();
      }
    }
    return finding;
  }
  return std::nullopt;
}

void measure(const Grounds& grounds, const Explorer& explorer, const Trap& trap, Finding& finding) {
  for (const std::uint32_t node : trap.nodes) {
    if (node >= grounds.floors.size()) {
      finding.spots.push_back(explorer.nodes[node].place);
      continue;
    }
    finding.area += grounds.floors[node].area;
    for (const Floor::Outline& polygon : grounds.floors[node].polygons) {
      finding.spots.insert(finding.spots.end(), polygon.begin(), polygon.end());
    }
  }
  const std::string what = finding.area < 1 ? "A tight spot" : fmt::format("{:.0f} m² of floor", finding.area);
  finding.text = fmt::format("{} with no way out. To get in, {}.", what, finding.text);
}

}  // namespace

std::vector<Finding> find_traps(Grounds& grounds, const Explorer& explorer) {
  const std::vector<Trap> traps = traps_of(explorer);
  std::vector<std::optional<Finding>> shown(traps.size());
  grounds.for_each("Checking traps", traps.size(), [&](std::size_t item, std::size_t worker) {
    shown[item] = show(grounds, explorer, traps[item], worker);
  });
  std::vector<Finding> findings;
  for (std::size_t i = 0; i < traps.size(); ++i) {
    if (!shown[i] || grounds.is_left_out(shown[i]->place)) continue;
    measure(grounds, explorer, traps[i], findings.emplace_back(std::move(*shown[i])));
  }
  std::ranges::stable_sort(findings, std::greater(), &Finding::area);
  return findings;
}

std::vector<Finding> find_escapes(Grounds& grounds, const Explorer& explorer) {
  // Ways over one stretch of the edge are one place, from whatever height they come.
  std::vector<Finding> findings =
      merge(grounds, explorer.exits, {2, unlimited}, [&](const Take& take, const Sighting& exit, Finding& finding) {
        finding.surface = grounds.material_name(take.surface);
        finding.text = "To fall out of the world here, ";
        for (const Try& way : exit.lead_in) finding.text += describe(way) + ", then ";
        finding.text += describe(exit.way) + ".";
        return take.end == Take::End::off_world;
      });
  for (Finding& finding : findings) {
    const std::optional<std::uint32_t> node = explorer.node_at(finding.script.position, 0);
    if (const std::optional<Try> arrival = node ? explorer.nodes[*node].arrival : std::nullopt)
      finding.text += fmt::format(" One way to get there is to {}.", describe(*arrival));
  }
  std::ranges::stable_sort(findings, std::greater(), [](const Finding& finding) { return finding.spots.size(); });
  return findings;
}

}  // namespace traceur::audit
