// The tree duel's peer. As BehaviorTree.CPP advises: one factory, a tree for each agent, and stateful actions. It has
// no services and no observers, so those are decorators here. Constant ports are read once, not on every tick.
#include <behaviortree_cpp/bt_factory.h>

#include <utility>
#include <vector>

#include "traceur/ai/behavior.hpp"
#include "tree.hpp"

namespace traceur::bench {
namespace {

class When;

struct PeerAgent {
  StubAgent* stub = nullptr;
  Random random;
  /// In the tree's order.
  std::vector<When*> observers;
  BT::Tree tree;

  double time() const { return static_cast<double>(stub->tick) * seconds_a_thought; }
};

class When final : public BT::DecoratorNode {
 public:
  When(const std::string& name, const BT::NodeConfig& config, PeerAgent& agent)
      : DecoratorNode(name, config), value_(getInput<std::string>("value").value_or("")) {
    agent.observers.push_back(this);
  }

  // Both of the tree's `When`s abort both ways.
  bool has_changed() {
    const bool held = std::exchange(held_, holds());
    return status() == BT::NodeStatus::RUNNING ? !held_ : held_ && !held;
  }

 private:
  bool holds() {
    const BT::AnyPtrLocked key = getLockedPortContent("key");
    if (!key || key->empty()) return false;
    return value_.empty() ? key->cast<int>() != 0 : key->cast<std::string>() == value_;
  }
  BT::NodeStatus tick() override {
    if (status() != BT::NodeStatus::RUNNING) {
      held_ = holds();
      if (!held_) return BT::NodeStatus::FAILURE;
    }
    setStatus(BT::NodeStatus::RUNNING);
    return child()->executeTick();
  }

  std::string value_;
  bool held_ = false;
};

class Perceive final : public BT::DecoratorNode {
 public:
  Perceive(const std::string& name, const BT::NodeConfig& config, PeerAgent& agent)
      : DecoratorNode(name, config), agent_(agent) {}

 private:
  void look() {
    agent_.stub->note(StubAgent::perceive, 0);
    setOutput("target", agent_.stub->has_target() ? 1 : 0);
  }
  bool must_restart() const {
    for (When* observer : agent_.observers) {
      if (observer->has_changed()) return true;
      if (observer->status() == BT::NodeStatus::RUNNING) break;
    }
    return false;
  }
  BT::NodeStatus tick() override {
    look();
    if (status() == BT::NodeStatus::RUNNING && must_restart()) {
      haltChild();
      look();
    }
    setStatus(BT::NodeStatus::RUNNING);
    return child()->executeTick();
  }

  PeerAgent& agent_;
};

class Set final : public BT::SyncActionNode {
 public:
  Set(const std::string& name, const BT::NodeConfig& config, PeerAgent&)
      : SyncActionNode(name, config), value_(getInput<std::string>("value").value()) {}

 private:
  BT::NodeStatus tick() override {
    return setOutput("key", value_) ? BT::NodeStatus::SUCCESS : BT::NodeStatus::FAILURE;
  }

  std::string value_;
};

class Wait final : public BT::StatefulActionNode {
 public:
  Wait(const std::string& name, const BT::NodeConfig& config, PeerAgent& agent)
      : StatefulActionNode(name, config),
        agent_(agent),
        seconds_(getInput<float>("seconds").value()),
        deviation_(getInput<float>("deviation").value_or(0.0F)) {}

 private:
  BT::NodeStatus onStart() override {
    until_ = agent_.time() + seconds_ + (deviation_ > 0 ? agent_.random.between(-deviation_, deviation_) : 0.0F);
    return onRunning();
  }
  BT::NodeStatus onRunning() override {
    constexpr double clock_slack = 1e-4;
    return agent_.time() + clock_slack < until_ ? BT::NodeStatus::RUNNING : BT::NodeStatus::SUCCESS;
  }
  void onHalted() override {}

  PeerAgent& agent_;
  float seconds_;
  float deviation_;
  double until_ = 0;
};

class Stub final : public BT::StatefulActionNode {
 public:
  Stub(const std::string& name, const BT::NodeConfig& config, PeerAgent& agent, std::size_t number, int ticks)
      : StatefulActionNode(name, config), agent_(*agent.stub), number_(number), ticks_(ticks) {}

 private:
  BT::NodeStatus step(StubAgent::Call call) {
    agent_.note(call, number_);
    return ++done_ < ticks_ ? BT::NodeStatus::RUNNING : BT::NodeStatus::SUCCESS;
  }
  BT::NodeStatus onStart() override {
    done_ = 0;
    return step(StubAgent::start);
  }
  BT::NodeStatus onRunning() override { return step(StubAgent::go_on); }
  void onHalted() override { agent_.note(StubAgent::abort, number_); }

  StubAgent& agent_;
  std::size_t number_;
  int ticks_;
  int done_ = 0;
};

struct PeerCrowd {
  BT::BehaviorTreeFactory factory;
  std::vector<PeerAgent> agents;

  // A node belongs to the agent whose tree is being made, which is the last.
  template <typename Node, typename... Extra>
  void add(const std::string& kind, const std::vector<std::string>& port_names, Extra... extra) {
    BT::PortsList ports;
    for (const std::string& name : port_names) ports.insert(BT::BidirectionalPort(name));
    factory.registerBuilder({BT::getType<Node>(), kind, ports, {}},
                            [this, extra...](const std::string& name, const BT::NodeConfig& config) {
                              return std::make_unique<Node>(name, config, agents.back(), extra...);
                            });
  }
};

}  // namespace

std::function<void(std::size_t agent)> peer_trees(const std::string& xml, std::span<StubAgent> agents) {
  const auto crowd = std::make_shared<PeerCrowd>();
  crowd->add<When>("When", {"key", "value", "aborts"});
  crowd->add<Set>("Set", {"key", "value"});
  crowd->add<Wait>("Wait", {"seconds", "deviation"});
  const std::vector<NodeKind> kinds = character_nodes();
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    std::vector<std::string> ports;
    for (const Port& port : kinds[i].ports) ports.push_back(port.name);
    if (kinds[i].role == NodeKind::Role::service) {
      ports.emplace_back("interval");
      crowd->add<Perceive>(kinds[i].name, ports);
    } else {
      crowd->add<Stub>(kinds[i].name, ports, i, ticks_of_stub(kinds[i].name));
    }
  }
  crowd->factory.registerBehaviorTreeFromText(xml);
  crowd->agents.reserve(agents.size());
  for (StubAgent& stub : agents) {
    crowd->agents.push_back({&stub, Random(stub.index)});
    crowd->agents.back().tree = crowd->factory.createTree("melee");
  }
  return [crowd](std::size_t agent) { crowd->agents[agent].tree.tickExactlyOnce(); };
}

}  // namespace traceur::bench
