#include "ai/tree/tree_run.hpp"

#include <algorithm>

#include "ai/tree/values.hpp"

namespace traceur {
namespace {

// A loop whose child ends at once goes round again by way of the root. One that never ends must not hang the game.
constexpr int max_passes = 32;
// Seconds. A clock that adds up ticks arrives a rounding error early.
constexpr double clock_slack = 1e-4;

NodeStatus opposite(NodeStatus status) {
  if (status == NodeStatus::success) return NodeStatus::failure;
  return status == NodeStatus::failure ? NodeStatus::success : status;
}

bool is_result(NodeStatus status) { return status == NodeStatus::success || status == NodeStatus::failure; }

// Of a Parallel. A negative one counts back from all the children.
std::int64_t threshold(std::int64_t count, std::int64_t children) {
  return count < 0 ? std::max<std::int64_t>(children + count + 1, 0) : count;
}

bool is_ordered(KeyTest test, double a, double b) {
  if (test == KeyTest::less) return a < b;
  if (test == KeyTest::at_most) return a <= b;
  return test == KeyTest::greater ? a > b : a >= b;
}

}  // namespace

TreeRun::TreeRun(const TreeProgram& program, std::byte* state, double time, void* agent)
    : program_(program), nodes_(program.nodes.data()), state_(state), phases_(state + TreeProgram::phases_offset) {
  call_.program_ = &program;
  call_.state_ = state;
  call_.agent_ = agent;
  call_.time_ = time;
}

const std::byte* TreeRun::cell(const TreeNode& node, std::uint32_t port) const {
  return program_.cell(program_.bindings[node.first_port + port], state_);
}

template <typename T>
std::optional<T> TreeRun::input(const TreeNode& node, std::uint32_t port) const {
  const std::byte* bytes = cell(node, port);
  if (!has_flag(bytes, cell_is_set)) return std::nullopt;
  return value_in<T>(bytes);
}

template <typename T>
T& TreeRun::memory(const TreeNode& node) const {
  return *reinterpret_cast<T*>(state_ + node.memory);
}

NodeStatus TreeRun::call(const TreeNode& node, NodeStatus (*function)(NodeCall&), NodeStatus phase) {
  if (phase == NodeStatus::idle && node.memory_size != 0) std::memset(state_ + node.memory, 0, node.memory_size);
  call_.node_ = &node;
  call_.memory_ = state_ + node.memory + (node.operation == Operation::service ? sizeof(double) : 0);
  call_.phase_ = phase;
  const NodeStatus answer = function(call_);
  return answer == NodeStatus::idle || answer > NodeStatus::running ? NodeStatus::failure : answer;
}

double TreeRun::after(std::optional<float> seconds, std::optional<float> deviation) {
  const float spread = deviation.value_or(0.0F);
  const float extra = spread > 0 ? call_.random().between(-spread, spread) : 0.0F;
  return call_.time_ + seconds.value_or(0.0F) + extra;
}

bool TreeRun::has_come(double time) const { return !(call_.time_ + clock_slack < time); }

NodeStatus TreeRun::tick_root() {
  if (state_[TreeProgram::restart_offset] != std::byte{0} && !stop()) return NodeStatus::running;
  for (int pass = 0; pass < max_passes; ++pass) {
    const bool was_active = is_active(0);
    wants_pass_ = false;
    const NodeStatus status = tick(0);
    if (status == NodeStatus::aborted) {
      // A task that gives up as it starts would only do so again.
      if (!stop() || !was_active) break;
    } else if (status != NodeStatus::running || !wants_pass_) {
      return status;
    }
  }
  return NodeStatus::running;
}

bool TreeRun::stop() {
  std::byte& restarting = state_[TreeProgram::restart_offset];
  const bool any_left = restarting != std::byte{0} ? drain(0, nodes_->end) : drop(0, nodes_->end);
  restarting = any_left ? std::byte{1} : std::byte{0};
  return !any_left;
}

// `aborted` goes straight up to the root, which drops whatever is left.
NodeStatus TreeRun::tick(Index index) {
  const NodePhase before = phase(index);
  if (before != NodePhase::running && !is_at_rest(before)) return resume(index);
  set_phase(index, NodePhase::running);
  const NodeStatus status = run(index, nodes_[index], before != NodePhase::running);
  if (status != NodeStatus::running) set_phase(index, static_cast<NodePhase>(status));
  return status;
}

NodeStatus TreeRun::resume(Index index) {
  const TreeNode& node = nodes_[index];
  const NodePhase before = phase(index);
  NodeStatus status = NodeStatus::failure;
  if (before == NodePhase::aborting && node.operation == Operation::task) {
    status = call(node, node.kind->tick, NodeStatus::aborting);
    if (status == NodeStatus::running) return status;
  } else if (awaits_aborts(before) && drain(index + 1, node.end)) {
    return NodeStatus::running;
  } else if (before == NodePhase::then_running) {
    set_phase(index, NodePhase::running);
    return tick(index);
  } else if (before == NodePhase::answered_success || before == NodePhase::then_success) {
    status = NodeStatus::success;
  }
  set_phase(index, static_cast<NodePhase>(status));
  return status;
}

NodeStatus TreeRun::run(Index index, const TreeNode& node, bool starting) {
  switch (node.operation) {
    case Operation::sequence:
      return in_turn(index, starting, NodeStatus::success);
    case Operation::fallback:
      return in_turn(index, starting, NodeStatus::failure);
    case Operation::reactive_sequence:
      return reactive(index, NodeStatus::success);
    case Operation::reactive_fallback:
      return reactive(index, NodeStatus::failure);
    case Operation::parallel:
      return parallel(index, starting);
    case Operation::inverter:
      return opposite(tick(index + 1));
    case Operation::force_success:
    case Operation::force_failure: {
      const NodeStatus status = tick(index + 1);
      if (!is_result(status)) return status;
      return node.operation == Operation::force_success ? NodeStatus::success : NodeStatus::failure;
    }
    case Operation::keep_running: {
      const NodeStatus status = tick(index + 1);
      return status == NodeStatus::success ? NodeStatus::running : status;
    }
    case Operation::repeat:
      return loop(index, starting, NodeStatus::success);
    case Operation::retry:
      return loop(index, starting, NodeStatus::failure);
    case Operation::timeout:
      return timeout(index, starting);
    case Operation::when:
      return when(index, starting);
    case Operation::service:
      return service(index, starting);
    case Operation::subtree:
      return tick(index + 1);
    case Operation::sleep:
    case Operation::wait:
      return pause(node, starting);
    case Operation::always_success:
      return NodeStatus::success;
    case Operation::always_failure:
      return NodeStatus::failure;
    case Operation::set:
      return assign(node);
    case Operation::condition:
      return call(node, node.kind->tick, NodeStatus::idle) == NodeStatus::success ? NodeStatus::success
                                                                                  : NodeStatus::failure;
    case Operation::task:
      return call(node, node.kind->tick, starting ? NodeStatus::idle : NodeStatus::running);
  }
  return NodeStatus::failure;
}

NodeStatus TreeRun::in_turn(Index index, bool starting, NodeStatus go_on) {
  const TreeNode& node = nodes_[index];
  Index child = index + 1;
  if (!starting) {
    bool outranked = false;
    for (; child < node.end && !is_active(child); child = nodes_[child].end) {
      if (node.aborts_lower && outranks(child)) outranked = true;
    }
    if (outranked && interrupt(child, node.end)) return NodeStatus::aborted;
  }
  for (; child < node.end; child = nodes_[child].end) {
    const NodeStatus status = tick(child);
    if (status != go_on) return status;
  }
  return go_on;
}

NodeStatus TreeRun::reactive(Index index, NodeStatus go_on) {
  const Index end = nodes_[index].end;
  for (Index child = index + 1; child < end; child = nodes_[child].end) {
    const NodeStatus status = tick(child);
    if (status == NodeStatus::aborted) return status;
    if (status == go_on) continue;
    if (!drop(nodes_[child].end, end)) return status;
    return conclude(index, status);
  }
  return go_on;
}

NodeStatus TreeRun::parallel(Index index, bool starting) {
  const TreeNode& node = nodes_[index];
  const std::optional<std::int32_t> success_count = input<std::int32_t>(node, 0);
  const std::optional<std::int32_t> failure_count = input<std::int32_t>(node, 1);
  const auto finish = [&](NodeStatus result) { return drop(index + 1, node.end) ? conclude(index, result) : result; };
  if (!success_count || !failure_count) return finish(NodeStatus::failure);
  const std::int64_t needed = threshold(*success_count, node.children);
  const std::int64_t fatal = threshold(*failure_count, node.children);

  std::int64_t successes = 0;
  std::int64_t failures = 0;
  const auto count = [&](Index child) {
    successes += phase(child) == NodePhase::success ? 1 : 0;
    failures += phase(child) == NodePhase::failure ? 1 : 0;
  };
  for (Index child = index + 1; child < node.end; child = nodes_[child].end) {
    if (starting) set_phase(child, NodePhase::idle);
    count(child);
  }
  for (Index child = index + 1; child < node.end; child = nodes_[child].end) {
    if (starting || is_active(child)) {
      if (tick(child) == NodeStatus::aborted) return NodeStatus::aborted;
      count(child);
    }
    if (successes >= needed) return finish(NodeStatus::success);
    if (node.children - failures < needed || failures == fatal) return finish(NodeStatus::failure);
  }
  return NodeStatus::running;
}

NodeStatus TreeRun::loop(Index index, bool starting, NodeStatus again) {
  const TreeNode& node = nodes_[index];
  auto& rounds = memory<std::uint32_t>(node);
  if (starting) rounds = 0;
  std::optional<std::int32_t> limit = input<std::int32_t>(node, 0);
  const auto has_more = [&] { return limit && (*limit == -1 || std::int64_t{rounds} < *limit); };
  while (has_more()) {
    const bool was_active = is_active(index + 1);
    const NodeStatus status = tick(index + 1);
    if (status != again) return status;
    ++rounds;
    if (node.operation == Operation::retry) limit = input<std::int32_t>(node, 0);
    if (!was_active && has_more()) {
      wants_pass_ = true;
      return NodeStatus::running;
    }
  }
  // The limit may be a key, which can fall while the child runs.
  const NodeStatus result = limit ? again : NodeStatus::failure;
  return drop(index + 1, node.end) ? conclude(index, result) : result;
}

NodeStatus TreeRun::timeout(Index index, bool starting) {
  const TreeNode& node = nodes_[index];
  auto& deadline = memory<double>(node);
  if (starting) {
    const std::optional<std::int32_t> milliseconds = input<std::int32_t>(node, 0);
    if (!milliseconds) return NodeStatus::failure;
    deadline = *milliseconds > 0 ? call_.time_ + *milliseconds / 1000.0 : std::numeric_limits<double>::max();
  } else if (has_come(deadline)) {
    return drop(index + 1, node.end) ? conclude(index, NodeStatus::failure) : NodeStatus::failure;
  }
  return tick(index + 1);
}

bool TreeRun::holds(const TreeNode& when) const {
  const ValueType type = program_.bindings[when.first_port].type;
  const std::byte* key = cell(when, 0);
  const bool is_set = has_flag(key, cell_is_set);
  if (when.test <= KeyTest::unset) {
    return (is_set && (type != ValueType::flag || key[1] != std::byte{0})) == (when.test == KeyTest::set);
  }
  const std::byte* value = cell(when, 1);
  if (!is_set || !has_flag(value, cell_is_set)) return when.test == KeyTest::not_equal;
  if (when.test <= KeyTest::not_equal) {
    // A name is padded with zeros, so its bytes can be compared.
    const bool equal = type == ValueType::name ? std::memcmp(key + 1, value + 1, sizeof(Name)) == 0
                                               : read_cell(key, type) == read_cell(value, type);
    return equal == (when.test == KeyTest::equal);
  }
  if (type == ValueType::number) return is_ordered(when.test, value_in<float>(key), value_in<float>(value));
  return is_ordered(when.test, value_in<std::int32_t>(key), value_in<std::int32_t>(value));
}

// A `When` remembers whether it held, so that a branch which was tried and failed does not abort the others for ever.
// It is left as it was when it fires, and so goes on firing until the branch is chosen.
bool TreeRun::outranks(Index branch) {
  bool fires = false;
  for (Index index = branch; !is_control(nodes_[index].operation) && !is_leaf(nodes_[index].operation); ++index) {
    const TreeNode& node = nodes_[index];
    if (node.operation != Operation::when) continue;
    auto& held = memory<std::uint8_t>(node);
    if (!holds(node)) {
      held = 0;
      return false;
    }
    fires = fires || (node.aborts_lower && held == 0);
  }
  return fires;
}

NodeStatus TreeRun::when(Index index, bool starting) {
  const TreeNode& node = nodes_[index];
  if (starting) {
    const bool held = holds(node);
    memory<std::uint8_t>(node) = held ? 1 : 0;
    if (!held) return NodeStatus::failure;
  } else if (node.aborts_self && !holds(node) && interrupt(index + 1, node.end)) {
    return NodeStatus::aborted;
  }
  return tick(index + 1);
}

NodeStatus TreeRun::service(Index index, bool starting) {
  const TreeNode& node = nodes_[index];
  if (starting || has_come(memory<double>(node))) {
    call(node, node.kind->tick, starting ? NodeStatus::idle : NodeStatus::running);
    memory<double>(node) = after(input<float>(node, node.ports - 2), input<float>(node, node.ports - 1));
  }
  return tick(index + 1);
}

NodeStatus TreeRun::pause(const TreeNode& node, bool starting) {
  auto& until = memory<double>(node);
  if (starting) {
    if (!has_flag(cell(node, 0), cell_is_set)) return NodeStatus::failure;
    until = node.operation == Operation::sleep ? call_.time_ + value_in<std::int32_t>(cell(node, 0)) / 1000.0
                                               : after(input<float>(node, 0), input<float>(node, 1));
  }
  return has_come(until) ? NodeStatus::success : NodeStatus::running;
}

NodeStatus TreeRun::assign(const TreeNode& node) {
  const PortBinding& key = program_.bindings[node.first_port];
  if (!has_flag(state_ + key.offset, cell_is_held)) {
    write_cell(state_ + key.offset, key.type, read_cell(cell(node, 1), key.type));
  }
  return NodeStatus::success;
}

NodeStatus TreeRun::abort(Index index) {
  const TreeNode& node = nodes_[index];
  const bool answers = node.operation == Operation::task && node.kind->abort != nullptr;
  return answers ? call(node, node.kind->abort, NodeStatus::aborting) : NodeStatus::aborted;
}

// For a `When`: aborts the running tasks and leaves their parents to hear the answers. True if the root must restart.
bool TreeRun::interrupt(Index first, Index end) {
  bool restart = false;
  bool has_task = false;
  for (Index index = first; index < end; ++index) {
    if (!is_leaf(nodes_[index].operation) || !is_active(index)) continue;
    has_task = true;
    if (phase(index) != NodePhase::running) continue;
    const NodeStatus answer = abort(index);
    restart = restart || answer == NodeStatus::aborted;
    set_phase(index, answer == NodeStatus::running   ? NodePhase::aborting
                     : answer == NodeStatus::success ? NodePhase::answered_success
                     : answer == NodeStatus::failure ? NodePhase::answered_failure
                                                     : NodePhase::aborted);
  }
  return restart || !has_task;
}

// For a parent that has its result whatever the answers. True if some task is still aborting.
bool TreeRun::drop(Index first, Index end) {
  bool any_left = false;
  for (Index index = first; index < end; ++index) {
    if (!is_active(index)) continue;
    const bool lasts = phase(index) == NodePhase::aborting ||
                       (phase(index) == NodePhase::running && abort(index) == NodeStatus::running);
    set_phase(index, lasts ? NodePhase::aborting : NodePhase::aborted);
    any_left = any_left || lasts;
  }
  return any_left;
}

// Ticks the tasks that are aborting. True if some still are.
bool TreeRun::drain(Index first, Index end) {
  bool any_left = false;
  for (Index index = first; index < end; ++index) {
    if (phase(index) == NodePhase::aborting) {
      any_left = resume(index) == NodeStatus::running || any_left;
    } else if (is_active(index)) {
      index = nodes_[index].end - 1U;  // this branch was not dropped, and looks after its own
    }
  }
  return any_left;
}

// Keeps a parent's result back until the tasks that it dropped have finished aborting.
NodeStatus TreeRun::conclude(Index index, NodeStatus result) {
  set_phase(index, result == NodeStatus::running   ? NodePhase::then_running
                   : result == NodeStatus::success ? NodePhase::then_success
                                                   : NodePhase::then_failure);
  return NodeStatus::running;
}

}  // namespace traceur
