// Ticks the `melee` tree, with trivial leaves, for a crowd.
#include "tree.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "race.hpp"
#include "traceur/ai/behavior.hpp"
#include "traceur/io/tree_file.hpp"

namespace traceur::bench {
namespace {

using TickAgent = std::function<void(std::size_t agent)>;
using Agents = std::shared_ptr<std::vector<StubAgent>>;

struct StubTask {
  std::size_t number = 0;
  int ticks = 0;
};

NodeStatus tick_stub(NodeCall& call) {
  const StubTask& task = *static_cast<StubTask*>(call.user());
  call.agent<StubAgent>().note(call.starting() ? StubAgent::start : StubAgent::go_on, task.number);
  return ++call.memory<int>() < task.ticks ? NodeStatus::running : NodeStatus::success;
}

NodeStatus abort_stub(NodeCall& call) {
  call.agent<StubAgent>().note(StubAgent::abort, static_cast<StubTask*>(call.user())->number);
  return NodeStatus::aborted;
}

NodeStatus perceive_stub(NodeCall& call) {
  constexpr std::size_t target_port = 4;
  StubAgent& agent = call.agent<StubAgent>();
  agent.note(StubAgent::perceive, 0);
  call.set(target_port, agent.has_target() ? TreeValue(CharacterId{0, 1}) : TreeValue());
  return NodeStatus::success;
}

TickAgent our_trees(const std::string& xml, std::span<StubAgent> agents) {
  std::vector<NodeKind> kinds = character_nodes();
  const auto tasks = std::make_shared<std::vector<StubTask>>(kinds.size());
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    (*tasks)[i] = {i, ticks_of_stub(kinds[i].name)};
    kinds[i].tick = kinds[i].role == NodeKind::Role::service ? perceive_stub : tick_stub;
    kinds[i].abort = abort_stub;
    kinds[i].user = &(*tasks)[i];
    kinds[i].memory = std::max(kinds[i].memory, sizeof(int));
  }
  const TreeRef tree = Tree::create(parse_tree_source(xml).value(), kinds).value();
  const std::size_t size = tree->state_size();
  std::vector<std::byte> all(size * agents.size());
  for (std::size_t i = 0; i < agents.size(); ++i) tree->start({&all[i * size], size}, i);
  return [tasks, tree, size, agents, states = std::move(all)](std::size_t i) mutable {
    tree->tick({&states[i * size], size}, static_cast<double>(agents[i].tick) * seconds_a_thought, &agents[i]);
  };
}

Agents stub_agents(std::size_t count) {
  Agents agents = std::make_shared<std::vector<StubAgent>>(count);
  for (std::size_t i = 0; i < count; ++i) (*agents)[i].index = i;
  return agents;
}

// Its memory is all that the trees keep on the heap, what they share included.
Duel::Side side_of(TickAgent (*make)(const std::string&, std::span<StubAgent>), const Agents& agents) {
  const std::string xml = tree_text(melee_tree(), character_nodes());
  Duel::Side side;
  const double before = heap_bytes().value_or(0);
  TickAgent made = make(xml, *agents);
  const double after = heap_bytes().value_or(0);
  if (after > before) side.bytes = (after - before) / static_cast<double>(agents->size());
  side.play = [agents, tick_agent = std::move(made)](std::size_t tick) {
    for (StubAgent& agent : *agents) {
      agent.tick = tick;
      tick_agent(agent.index);
    }
  };
  return side;
}

}  // namespace

Duel tree_duel(std::size_t characters) {
  const Agents ours = stub_agents(characters);
  Duel duel{"tree", "behaviortree_cpp", side_of(our_trees, ours)};
#ifdef TRACEUR_HAS_BEHAVIORTREE
  const Agents theirs = stub_agents(characters);
  duel.theirs = side_of(peer_trees, theirs);
  duel.compare = [ours, theirs]() -> Result<std::string> {
    std::uint64_t calls = 0;
    for (const StubAgent& agent : *ours) {
      if (agent.digest != (*theirs)[agent.index].digest) {
        return fail(fmt::format("the two trees made different calls for agent {}", agent.index));
      }
      calls += agent.calls;
    }
    return fmt::format("both made the same {} calls to leaves, in the same order", calls);
  };
#endif
  return duel;
}

}  // namespace traceur::bench
