// One tick of one agent's tree.
#pragma once

#include "ai/tree/program.hpp"
#include "ai/tree/values.hpp"

namespace traceur {

/// What a node is doing. It begins as NodeStatus does. No state holds an index, so no bytes can lead outside the tree.
enum class NodePhase : std::uint8_t {
  idle,
  success,
  failure,
  aborted,
  running,
  aborting,
  /// A task has answered an abort, and its parent has yet to hear.
  answered_success,
  answered_failure,
  /// A parent has dropped tasks that are still aborting. When they are done it succeeds, fails, or carries on.
  then_success,
  then_failure,
  then_running,
};

/// It has ended, or has not begun.
inline bool is_at_rest(NodePhase phase) {
  return is_any_of(phase, NodePhase::idle, NodePhase::success, NodePhase::failure, NodePhase::aborted);
}
inline bool awaits_aborts(NodePhase phase) {
  return is_any_of(phase, NodePhase::then_success, NodePhase::then_failure, NodePhase::then_running);
}

class TreeRun {
 public:
  TreeRun(const TreeProgram& program, std::byte* state, double time, void* agent);

  NodeStatus tick_root();
  bool stop();

 private:
  using Index = std::uint32_t;

  NodePhase phase(Index node) const { return static_cast<NodePhase>(phases_[node]); }
  void set_phase(Index node, NodePhase phase) { phases_[node] = static_cast<std::byte>(phase); }
  bool is_active(Index node) const { return !is_at_rest(phase(node)); }
  const std::byte* cell(const TreeNode& node, std::uint32_t port) const;
  template <typename T>
  std::optional<T> input(const TreeNode& node, std::uint32_t port) const;
  template <typename T>
  T& memory(const TreeNode& node) const;
  NodeStatus call(const TreeNode& node, NodeStatus (*function)(NodeCall&), NodeStatus phase);

  NodeStatus tick(Index index);
  NodeStatus run(Index index, const TreeNode& node, bool starting);
  NodeStatus resume(Index index);
  NodeStatus in_turn(Index index, bool starting, NodeStatus go_on);
  NodeStatus reactive(Index index, NodeStatus go_on);
  NodeStatus parallel(Index index, bool starting);
  NodeStatus loop(Index index, bool starting, NodeStatus again);
  NodeStatus timeout(Index index, bool starting);
  NodeStatus when(Index index, bool starting);
  NodeStatus service(Index index, bool starting);
  NodeStatus pause(const TreeNode& node, bool starting);
  NodeStatus assign(const TreeNode& node);

  bool holds(const TreeNode& when) const;
  bool outranks(Index branch);
  /// The time `seconds` from now, more or less a random share of `deviation`.
  double after(std::optional<float> seconds, std::optional<float> deviation);
  bool has_come(double time) const;

  NodeStatus abort(Index index);
  bool interrupt(Index first, Index end);
  bool drop(Index first, Index end);
  bool drain(Index first, Index end);
  NodeStatus conclude(Index index, NodeStatus result);

  const TreeProgram& program_;
  const TreeNode* nodes_;
  std::byte* state_;
  std::byte* phases_;
  NodeCall call_;
  /// A loop has given way between two rounds, and wants another pass in this tick.
  bool wants_pass_ = false;
};

}  // namespace traceur
