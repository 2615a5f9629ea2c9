// Runs a behaviour tree with a task of the game's own, and with no world.
#include <cstdio>
#include <traceur/ai/tree.hpp>
#include <vector>

using traceur::NodeCall;
using traceur::NodeStatus;

namespace {

struct Miner {
  int gold = 0;
};

NodeStatus dig(NodeCall& call) {
  Miner& miner = call.agent<Miner>();
  return ++miner.gold < call.get<std::int32_t>(0) ? NodeStatus::running : NodeStatus::success;
}

}  // namespace

int main() {
  const std::vector<traceur::NodeKind> kinds{
      {.name = "Dig", .ports = {{"until", traceur::ValueType::integer}}, .tick = dig}};
  // read_tree() in traceur::io makes the same from XML.
  const traceur::NodeSource root{"Sequence", {}, {{"Dig", {{"until", "3"}}}, {"Sleep", {{"msec", "500"}}}}};
  const auto tree = traceur::Tree::create({{{"main", root}}}, kinds);
  if (!tree) {
    std::fprintf(stderr, "%s\n", tree.error().message.c_str());
    return 1;
  }

  Miner miner;
  std::vector<std::byte> state((*tree)->state_size());
  (*tree)->start(state, 1);
  double seconds = 0;
  while ((*tree)->tick(state, seconds, &miner) == NodeStatus::running) seconds += 0.1;
  std::printf("%d gold after %.1f s\n", miner.gold, seconds);
}
