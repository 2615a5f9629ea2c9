// A tree whose leaves follow a script, and note what is asked of them.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <stdexcept>
#include <utility>

#include "traceur/io/tree_file.hpp"

namespace traceur::test {

/// A leaf's answers are letters: Success, Failure, Running, Aborted. The last one repeats.
struct Script {
  /// A leaf's name is followed by "+" as it starts, "!" for its abort, and "~" while it is aborting.
  std::string log;
  std::map<std::string, std::size_t> calls;

  char answer(const std::string& name, const std::string& mark, std::string_view answers) {
    log += (log.empty() ? "" : " ") + name + mark;
    const std::size_t call = calls[mark == "!" || mark == "~" ? name + "!" : name]++;
    return answers[std::min(call, answers.size() - 1)];
  }
};

inline char letter_of(NodeStatus status) { return "ISFAR~"[static_cast<int>(status)]; }

inline NodeStatus follow_script(NodeCall& call, const char* mark) {
  const std::string name(call.get<Name>(0)->view());
  const char letter = call.agent<Script>().answer(name, mark, call.get<Name>(call.aborting() ? 2 : 1)->view());
  return static_cast<NodeStatus>(std::string_view("ISFAR").find(letter));
}

inline std::vector<NodeKind> scripted_nodes() {
  const Port id{"id", ValueType::name};
  return {
      {.name = "Do",
       .ports = {id, {"says", ValueType::name, "R"}, {"on_abort", ValueType::name, "A"}},
       .tick = [](NodeCall& call) { return follow_script(call, call.aborting()   ? "~"
                                                               : call.starting() ? "+"
                                                                                 : ""); },
       .abort = [](NodeCall& call) { return follow_script(call, "!"); }},
      {.name = "Ask",
       .role = NodeKind::Role::condition,
       .ports = {id, {"says", ValueType::name}},
       .tick = [](NodeCall& call) { return follow_script(call, "?"); }},
      {.name = "Serve",
       .role = NodeKind::Role::service,
       .ports = {{"count", ValueType::integer, "{count}", "", Port::Direction::both}},
       .tick = [](NodeCall& call) {
         call.set(0, call.get<std::int32_t>(0).value_or(0) + 1);
         return NodeStatus::failure;
       }}};
}

inline std::string in_file(const std::string& node, const std::string& more = "") {
  return R"(<root BTCPP_format="4" main_tree_to_execute="main"><BehaviorTree ID="main">)" + node + "</BehaviorTree>" +
         more + "</root>";
}

inline Result<TreeRef> tree_from(const std::string& xml) {
  return parse_tree_source(xml, "t.xml").and_then([](TreeSource&& source) {
    return Tree::create(std::move(source), scripted_nodes());
  });
}

class Rehearsal {
 public:
  explicit Rehearsal(const std::string& node, const std::string& more = "", std::uint64_t seed = 1) {
    const Result<TreeRef> made = tree_from(in_file(node, more));
    if (!made) throw std::runtime_error(made.error().message);
    tree = *made;
    state.resize(tree->state_size());
    tree->start(state, seed);
  }

  /// Ticks a tenth of a second apart. For each: the calls, and the root's answer.
  std::string play(int ticks = 1) {
    std::string story;
    for (int i = 0; i < ticks; ++i) {
      const NodeStatus status = tree->tick(state, time, &script);
      story += (i == 0 ? "" : "; ") + std::exchange(script.log, {}) + "=" + letter_of(status);
      time += 0.1;
    }
    return story;
  }
  void set(const char* key, const TreeValue& value) {
    EXPECT_TRUE(tree->set(state, tree->find_key(key).value(), value));
  }
  std::string get(const char* key) const { return text_of(tree->get(state, tree->find_key(key).value())); }

  TreeRef tree;
  std::vector<std::byte> state;
  Script script;
  double time = 0;
};

/// Of the nodes that BehaviorTree.CPP has, but for those that read a clock; with `ours`, of those too, and of `When`
/// and slow aborts.
inline std::string random_node(Random& random, int depth, int& leaves, bool ours) {
  const auto pick = [&](std::initializer_list<const char*> words) {
    return std::string(words.begin()[random.below(static_cast<std::uint32_t>(words.size()))]);
  };
  if (depth == 0 || random.chance(0.15F)) {
    std::string says;
    for (int i = 0; i < 30; ++i) says += pick({"S", "F", "R", "R"});
    const std::string on_abort = ours ? pick({"A", "A", "S", "F", "RA", "RRSRF", "RFA"}) : "A";
    return "<Do id='t" + std::to_string(leaves++) + "' says='" + says + "' on_abort='" + on_abort + "'/>";
  }
  std::string tag = pick({"Sequence", "Fallback", "ReactiveSequence", "ReactiveFallback", "Parallel"});
  std::uint32_t children = 2 + random.below(2);
  std::string ports;
  if (random.chance(0.35F)) {
    tag =
        pick({"Inverter", "Repeat", "RetryUntilSuccessful", "ForceSuccess", "ForceFailure", "KeepRunningUntilFailure"});
    if (ours && random.chance(0.2F)) tag = "Timeout";
    children = 1;
  }
  if (tag == "Parallel") ports = " success_count='" + pick({"-1", "-2", "0", "1", "2"}) + "'";
  if (tag == "Parallel") ports += " failure_count='" + pick({"-1", "0", "1", "2"}) + "'";
  if (tag == "Repeat") ports = " num_cycles='" + pick({"0", "1", "2"}) + "'";
  if (tag == "RetryUntilSuccessful") ports = " num_attempts='" + pick({"0", "1", "2"}) + "'";
  if (tag == "Timeout") ports = " msec='200'";
  std::string text = "<" + tag + ports + ">";
  for (; children > 0; --children) {
    const std::string child = random_node(random, depth - 1, leaves, ours);
    if (!ours || random.chance(0.6F)) {
      text += child;
      continue;
    }
    text += "<When key='{" + pick({"a", "b"}) + "}' aborts='";
    text += (tag == "Fallback" ? pick({"self", "lower", "both"}) : "self") + "'>" + child + "</When>";
  }
  return text + "</" + tag + ">";
}

}  // namespace traceur::test
