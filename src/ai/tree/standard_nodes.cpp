#include "ai/tree/standard_nodes.hpp"

namespace traceur {
namespace {

constexpr float seconds_in_a_day = 86400;

Port count_port(std::string name, std::optional<std::string> preset, float low) {
  return {.name = std::move(name), .type = ValueType::integer, .preset = std::move(preset), .low = low};
}

NodeKind when_kind() {
  return {.name = "When",
          .ports = {{"key", ValueType::any, {}, "What to test"},
                    {"value", ValueType::any, "", "What to compare it with"},
                    choice_port("test", "", "Left out, it is equal if there is a value, and otherwise set",
                                {"set", "unset", "equal", "not_equal", "less", "at_most", "greater", "at_least"}),
                    choice_port("aborts", "none", "What it drops when its result changes",
                                {"none", "self", "lower", "both"})},
          .memory = 1,
          .description = "Runs its child if a test of the blackboard holds"};
}

}  // namespace

Port amount_port(std::string name, std::optional<std::string> preset, std::string description, float high) {
  return {
      std::move(name), ValueType::number, std::move(preset), std::move(description), Port::Direction::input, 0, high};
}

Port choice_port(std::string name, std::optional<std::string> preset, std::string description,
                 std::vector<Name> choices) {
  Port port{std::move(name), ValueType::name, std::move(preset), std::move(description)};
  port.choices = std::move(choices);
  return port;
}

std::vector<StandardNode> standard_nodes() {
  std::vector<StandardNode> all;
  const auto add = [&](Operation operation, const char* name, std::vector<Port> ports = {}, std::size_t memory = 0) {
    all.push_back({operation, {.name = name, .ports = std::move(ports), .memory = memory}});
  };
  const auto add_ours = [&](Operation operation, const char* name, std::vector<Port> ports, std::size_t memory,
                            const char* description) {
    add(operation, name, std::move(ports), memory);
    all.back().kind.description = description;
    all.back().is_ours = true;
  };
  constexpr float no_limit = std::numeric_limits<float>::lowest();
  add(Operation::sequence, "Sequence");
  add(Operation::fallback, "Fallback");
  add(Operation::reactive_sequence, "ReactiveSequence");
  add(Operation::reactive_fallback, "ReactiveFallback");
  add(Operation::parallel, "Parallel",
      {count_port("success_count", "-1", no_limit), count_port("failure_count", "1", no_limit)});
  add(Operation::inverter, "Inverter");
  add(Operation::force_success, "ForceSuccess");
  add(Operation::force_failure, "ForceFailure");
  add(Operation::keep_running, "KeepRunningUntilFailure");
  add(Operation::repeat, "Repeat", {count_port("num_cycles", {}, -1)}, sizeof(std::int32_t));
  add(Operation::retry, "RetryUntilSuccessful", {count_port("num_attempts", {}, -1)}, sizeof(std::int32_t));
  add(Operation::timeout, "Timeout", {count_port("msec", {}, 0)}, sizeof(double));
  add(Operation::subtree, "SubTree");
  add(Operation::sleep, "Sleep", {count_port("msec", {}, 0)}, sizeof(double));
  add(Operation::always_success, "AlwaysSuccess");
  add(Operation::always_failure, "AlwaysFailure");
  all.push_back({Operation::when, when_kind(), true});
  add_ours(Operation::wait, "Wait",
           {amount_port("seconds", {}, "How long", seconds_in_a_day),
            amount_port("deviation", "0", "Seconds more or less, at random", seconds_in_a_day)},
           sizeof(double), "Waits, and succeeds");
  add_ours(Operation::set, "Set",
           {{"key", ValueType::any, {}, "What to write", Port::Direction::output},
            {"value", ValueType::any, "", "Left out, the key is unset"}},
           0, "Writes to the blackboard");
  return all;
}

std::vector<Port> ports_of(const NodeKind& kind) {
  std::vector<Port> ports = kind.ports;
  if (kind.role == NodeKind::Role::service) {
    ports.push_back(amount_port("interval", "0.1", "Seconds between calls", seconds_in_a_day));
    ports.push_back(amount_port("deviation", "0", "Seconds more or less, at random", seconds_in_a_day));
  }
  return ports;
}

}  // namespace traceur
