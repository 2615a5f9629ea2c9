// A tree as it runs: one flat array of nodes, whose ports are already offsets.
#pragma once

#include "traceur/ai/tree.hpp"
#include "traceur/core/enum.hpp"

namespace traceur {

enum class Operation : std::uint8_t {
  // With any number of children.
  sequence,
  fallback,
  reactive_sequence,
  reactive_fallback,
  parallel,
  // With one.
  inverter,
  force_success,
  force_failure,
  keep_running,
  repeat,
  retry,
  timeout,
  when,
  service,
  subtree,
  // With none.
  sleep,
  wait,
  always_success,
  always_failure,
  set,
  condition,
  task,
};

inline bool is_control(Operation operation) {
  using enum Operation;
  return is_any_of(operation, sequence, fallback, reactive_sequence, reactive_fallback, parallel);
}
inline bool is_leaf(Operation operation) {
  using enum Operation;
  return is_any_of(operation, sleep, wait, always_success, always_failure, set, condition, task);
}

/// Of a `When`, in the order of its port's choices.
enum class KeyTest : std::uint8_t { set, unset, equal, not_equal, less, at_most, greater, at_least };

/// Where a port's cell is: in the agent's state, or among the tree's constants.
struct PortBinding {
  std::uint32_t offset = 0;
  ValueType type = ValueType::any;
  bool in_state = false;
};

struct TreeNode {
  Operation operation = Operation::sequence;
  KeyTest test = KeyTest::set;
  bool aborts_self = false;
  /// For a Fallback: some `When` among its children does.
  bool aborts_lower = false;
  /// One past its last descendant, which is where its next sibling is. Its first child follows it.
  std::uint16_t end = 0;
  std::uint16_t children = 0;
  /// Where its own bytes are in the state. A service's begin with the time when it is next due.
  std::uint16_t memory = 0;
  std::uint16_t memory_size = 0;
  std::uint32_t first_port = 0;
  std::uint32_t ports = 0;
  /// Null unless it is a game's.
  const NodeKind* kind = nullptr;
};

/// A state holds the random numbers, a byte for the root's restart, a byte for each node, the nodes' memory, and then
/// the blackboard.
struct TreeProgram {
  static constexpr std::size_t restart_offset = sizeof(Random);
  static constexpr std::size_t phases_offset = restart_offset + 1;

  std::vector<TreeNode> nodes;
  std::vector<PortBinding> bindings;
  /// It begins with a cell that is unset, for the ports that are left out.
  std::vector<std::byte> constants{std::byte{0}};
  std::vector<std::byte> first_state;
  std::vector<std::uint32_t> key_offsets;

  std::vector<Tree::Key> keys;
  std::vector<Tree::Node> outline;
  std::vector<NodeKind> kinds;
  TreeSource source;
  std::vector<std::string> warnings;

  const std::byte* cell(const PortBinding& binding, const std::byte* state) const {
    return (binding.in_state ? state : constants.data()) + binding.offset;
  }
};

}  // namespace traceur
