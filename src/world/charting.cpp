#include "world/charting.hpp"

#include <algorithm>

#include "world/navigation_memory.hpp"

namespace traceur {
namespace {

bool spreads(const Simulation& simulation) { return simulation.def.navigation_work > 0; }

// A character may have been removed or tuned since it asked.
bool is_for(Simulation& simulation, const Character& character, const Piece& piece) {
  return character.present && chart_for(simulation, character, 0).piece(piece.tile, piece.links) == piece;
}

bool is_made(const Ledger& ledger, const Agent& agent) {
  const Ledger::Entry* entry = ledger.find(*agent.lacks);
  return entry != nullptr && (!agent.lacks->links || entry->made_on >= agent.lacks_since);
}

void order_lacks(Simulation& simulation) {
  Ledger& ledger = simulation.state.navigation.ledger;
  for (const std::uint32_t index : simulation.navigation->waiters) {
    Character& character = simulation.state.characters[index];
    Agent& agent = character.state.agent;
    // It may have been loaded from a world that had run for longer.
    agent.lacks_since = std::min(agent.lacks_since, simulation.state.tick);
    if (is_made(ledger, agent) || ledger.is_ordered(*agent.lacks)) continue;
    if (spreads(simulation) && is_for(simulation, character, *agent.lacks)) {
      Chart chart = chart_for(simulation, character, 0);
      order_piece(chart, *agent.lacks, index, ledger);
    } else {
      agent.lacks.reset();
    }
  }
}

void do_jobs(Simulation& simulation) {
  Ledger& ledger = simulation.state.navigation.ledger;
  const Vector<Character>& characters = simulation.state.characters;
  const float income = simulation.def.navigation_work * simulation.tick_seconds;
  ledger.credit = std::min(ledger.credit + income, income);
  auto job = ledger.jobs.begin();
  for (; job != ledger.jobs.end(); ++job) {
    if (!spreads(simulation) || job->character >= characters.size() ||
        !is_for(simulation, characters[job->character], job->piece)) {
      ledger.cancel(job->piece);
    } else if (ledger.credit <= 0 || !simulation.navigation->builder.advance(traveller_of(characters[job->character]),
                                                                             *job, ledger, simulation.state.tick)) {
      break;
    }
  }
  ledger.jobs.erase(ledger.jobs.begin(), job);
}

}  // namespace

Chart chart_for(Simulation& simulation, const Character& character, std::size_t worker) {
  return {simulation.navigation->atlas, worker, traveller_of(character)};
}

Chart chart_so_far(Simulation& simulation, const Character& character, std::size_t worker) {
  Chart chart = chart_for(simulation, character, worker);
  const std::uint64_t since = character.state.agent.lacks_since;
  if (spreads(simulation))
    chart.keep_to(simulation.state.navigation.ledger, since != 0 ? since : simulation.state.tick);
  return chart;
}

bool must_wait(const Simulation& simulation, const Chart& chart, Agent& agent) {
  if (!chart.lack()) return false;
  agent.lacks = chart.lack();
  if (agent.lacks->links && agent.lacks_since == 0) agent.lacks_since = simulation.state.tick;
  return true;
}

void build_share(Simulation& simulation) {
  order_lacks(simulation);
  do_jobs(simulation);
  for (const std::uint32_t index : simulation.navigation->waiters) {
    Agent& agent = simulation.state.characters[index].state.agent;
    if (agent.lacks && is_made(simulation.state.navigation.ledger, agent)) agent.lacks.reset();
  }
  simulation.navigation->atlas.collect();
}

}  // namespace traceur
