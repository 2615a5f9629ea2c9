// BehaviorTree.CPP itself is the reference for the nodes that carry its names.
#include <behaviortree_cpp/bt_factory.h>

#include "ai/rehearsal.hpp"

namespace traceur::test {
namespace {

class PeerTask final : public BT::StatefulActionNode {
 public:
  PeerTask(const std::string& name, const BT::NodeConfig& config, Script* script)
      : StatefulActionNode(name, config), script_(script) {}
  static BT::PortsList providedPorts() {
    return {BT::InputPort<std::string>("id"), BT::InputPort<std::string>("says"),
            BT::InputPort<std::string>("on_abort")};
  }

 private:
  BT::NodeStatus follow(const char* mark) {
    const char letter = script_->answer(*getInput<std::string>("id"), mark, *getInput<std::string>("says"));
    return letter == 'S' ? BT::NodeStatus::SUCCESS : letter == 'F' ? BT::NodeStatus::FAILURE : BT::NodeStatus::RUNNING;
  }
  BT::NodeStatus onStart() override { return follow("+"); }
  BT::NodeStatus onRunning() override { return follow(""); }
  void onHalted() override { follow("!"); }

  Script* script_;
};

// As tickOnce(), but with our limit on passes, since some of these trees wake themselves for ever; and with no wake-up
// left over for the next tick.
BT::NodeStatus tick_once(BT::Tree& tree) {
  for (int pass = 1;; ++pass) {
    const BT::NodeStatus status = tree.tickExactlyOnce();
    const bool woken = tree.sleep({});
    if (!woken || status != BT::NodeStatus::RUNNING || pass == 32) return status;
  }
}

TEST(Peer, RandomTreesMakeTheSameCallsInTheSameOrder) {
  Script script;
  BT::BehaviorTreeFactory factory;
  factory.registerNodeType<PeerTask>("Do", &script);
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    int leaves = 0;
    const std::string xml = random_node(random, 4, leaves, false);
    Rehearsal ours(xml);
    script = {};
    BT::Tree theirs = factory.createTreeFromText(in_file(xml));
    for (int tick = 0; tick < 25; ++tick) {
      const char result = BT::toStr(tick_once(theirs)).front();
      ASSERT_EQ(ours.play(), std::exchange(script.log, {}) + "=" + result) << "tick " << tick << " of " << xml;
    }
  }
}

TEST(Peer, LoadsTheBuiltInTreesGivenStubs) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> leaves{
      {"Set", {"key", "value"}},
      {"Wait", {"seconds", "deviation"}},
      {"Focus", {"target"}},
      {"SetSpeed", {"gait"}},
      {"MoveTo", {"target", "place", "radius", "spread"}},
      {"Patrol", {"radius"}},
      {"Equip", {"weapon"}},
      {"Attack", {"target", "range", "swings"}},
      {"ReactToHit", {}},
      {"ChoosePlaceToAvoid", {"target", "range", "furthest", "place"}},
      {"Warp", {"place"}}};
  const auto ports = [](const std::vector<std::string>& names) {
    BT::PortsList list;
    for (const std::string& name : names) list.insert(BT::BidirectionalPort(name));
    return list;
  };
  BT::BehaviorTreeFactory factory;
  for (const auto& [name, names] : leaves) {
    factory.registerSimpleAction(
        name, [](BT::TreeNode&) { return BT::NodeStatus::SUCCESS; }, ports(names));
  }
  const auto pass = [](BT::NodeStatus child, BT::TreeNode&) { return child; };
  factory.registerSimpleDecorator("When", pass, ports({"key", "value", "test", "aborts"}));
  factory.registerSimpleDecorator(
      "Perceive", pass, ports({"sight", "lose", "angle", "memory", "target", "visible", "distance", "interval"}));
  for (const char* file : {TRACEUR_TREES "/melee.xml", TRACEUR_TREES "/ranged.xml"}) {
    EXPECT_EQ(factory.createTreeFromFile(file).tickOnce(), BT::NodeStatus::SUCCESS) << file;
  }
}

}  // namespace
}  // namespace traceur::test
