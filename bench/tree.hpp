// What both sides of the tree duel share: the `melee` tree's leaves, made trivial.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "duel.hpp"

namespace traceur::bench {

/// Stands in for a character. It keeps a digest of every call, so that two run times can be compared.
struct StubAgent {
  std::size_t index = 0;
  std::size_t tick = 0;
  std::uint64_t calls = 0;
  std::uint64_t digest = 0;

  enum Call : std::uint8_t { start, go_on, abort, perceive };
  void note(Call call, std::size_t task) {
    ++calls;
    digest = digest * 31 + task * 4 + call;
  }
  /// For 6 s in every 12, and not all at once.
  bool has_target() const { return (tick + 7 * index) / 60 % 2 == 1; }
};

inline constexpr double seconds_a_thought = 0.1;

/// Those that take time in a game succeed on their fifth tick; the rest at once.
inline int ticks_of_stub(std::string_view task) {
  return task == "MoveTo" || task == "Patrol" || task == "Attack" ? 5 : 1;
}

/// In bench_tree_peer.cpp. A task's number is its place in character_nodes(), and an agent's seed is its index.
std::function<void(std::size_t agent)> peer_trees(const std::string& xml, std::span<StubAgent> agents);

}  // namespace traceur::bench
