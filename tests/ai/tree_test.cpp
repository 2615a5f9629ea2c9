#include <set>

#include "ai/rehearsal.hpp"

namespace traceur::test {
namespace {

TEST(Tree, StandardNodesTickTheirChildrenInTheUsualWays) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"<Sequence><Do id='a' says='S'/><Do id='b' says='RSF'/></Sequence>", "a+ b+=R; b=S; a+ b+=F"},
      {"<Fallback><Do id='a' says='F'/><Do id='b' says='RSF'/></Fallback>", "a+ b+=R; b=S; a+ b+=F"},
      {"<ReactiveSequence><Ask id='a' says='SSF'/><Do id='b'/></ReactiveSequence>", "a? b+=R; a? b=R; a? b!=F"},
      {"<ReactiveFallback><Do id='a' says='FRF'/><Do id='b'/></ReactiveFallback>", "a+ b+=R; a+ b!=R; a b+=R"},
      {"<Parallel><Do id='a' says='S'/><Do id='b' says='RRS'/></Parallel>", "a+ b+=R; b=R; b=S"},
      {"<Parallel><Do id='a' says='RFR'/><Do id='b'/></Parallel>", "a+ b+=R; a b!=F; a+ b+=R"},
      {"<Parallel success_count='1' failure_count='-1'><Do id='a' says='F'/><Do id='b' says='RRS'/></Parallel>",
       "a+ b+=R; b=R; b=S"},
      {"<Inverter><Do id='a' says='RSF'/></Inverter>", "a+=R; a=F; a+=S"},
      {"<Repeat num_cycles='3'><Do id='a' says='SSSRSF'/></Repeat>", "a+ a+ a+=S; a+=R; a a+=F"},
      {"<RetryUntilSuccessful num_attempts='2'><Do id='a' says='FFFRS'/></RetryUntilSuccessful>",
       "a+ a+=F; a+ a+=R; a=S"},
      {"<Timeout msec='200'><Do id='a'/></Timeout>", "a+=R; a=R; a!=F"},
      {"<Timeout msec='0'><Do id='a'/></Timeout>", "a+=R; a=R; a=R"},
      {"<Sleep msec='200'/>", "=R; =R; =S"},
      {"<Sleep msec='0'/>", "=S; =S; =S"},
      {"<Sleep msec='{unset}'/>", "=F; =F; =F"},
      {"<Ask id='a' says='RAS'/>", "a?=F; a?=F; a?=S"},
      {"<Sequence><Do id='a' says='S'/><Do id='b' says='RA'/></Sequence>", "a+ b+=R; b a+ b+=R; a+ b+=R"}};
  for (const auto& [xml, story] : cases) EXPECT_EQ(Rehearsal(xml).play(3), story) << xml;
}

TEST(Tree, AnEndlessLoopGivesWay) {
  Rehearsal stage("<Repeat num_cycles='-1'><Do id='a' says='S'/></Repeat>");
  EXPECT_TRUE(stage.play().ends_with("=R"));
  EXPECT_EQ(stage.script.calls["a"], 32U);
}

std::string guarded(const std::string& aborts, const std::string& on_abort = "A") {
  return "<Sequence><Do id='first' says='S'/><Fallback><When key='{alarm}' aborts='" + aborts +
         "'><Do id='high' on_abort='" + on_abort + "'/></When><Sequence><Do id='low' on_abort='" + on_abort +
         "'/><Do id='next'/></Sequence><Do id='last'/></Fallback></Sequence>";
}

std::string after_change(const std::string& xml, bool alarm, int ticks = 1) {
  Rehearsal stage(xml);
  stage.set("alarm", !alarm);
  stage.play();
  stage.set("alarm", alarm);
  return stage.play(ticks);
}

TEST(Tree, AConditionAbortsItsOwnBranchLowerOnesOrBoth) {
  for (const std::string aborts : {"none", "self", "lower", "both"}) {
    const bool lower = aborts == "lower" || aborts == "both";
    const bool self = aborts == "self" || aborts == "both";
    EXPECT_EQ(after_change(guarded(aborts), true), lower ? "low! first+ high+=R" : "low=R") << aborts;
    EXPECT_EQ(after_change(guarded(aborts), false), self ? "high! first+ low+=R" : "high=R") << aborts;
  }
}

TEST(Tree, TheAnswerToAnAbortGoesToTheRootOrToTheParent) {
  EXPECT_EQ(after_change(guarded("self", "S"), false), "high!=S");
  EXPECT_EQ(after_change(guarded("self", "F"), false), "high! low+=R");
  EXPECT_EQ(after_change(guarded("lower", "S"), true, 2), "low! next+=R; next! first+ high+=R");
  EXPECT_EQ(after_change(guarded("lower", "F"), true, 2), "low! last+=R; last! first+ high+=R");
}

TEST(Tree, NothingTakesTheirPlaceWhileTasksAbort) {
  EXPECT_EQ(after_change(guarded("both", "RRRA"), true, 3), "low! low~=R; low~=R; low~ first+ high+=R");
  EXPECT_EQ(after_change(guarded("both", "RRF"), false, 2), "high! high~=R; high~ low+=R");
  EXPECT_EQ(
      Rehearsal("<Fallback><Timeout msec='100'><Do id='a' on_abort='RRA'/></Timeout><Do id='b'/></Fallback>").play(4),
      "a+=R; a!=R; a~=R; a~ b+=R");

  Rehearsal stage("<Do id='a' on_abort='RRA'/>");
  stage.play();
  EXPECT_FALSE(stage.tree->stop(stage.state, 0, &stage.script));
  EXPECT_EQ(stage.tree->status(stage.state, 0), NodeStatus::aborting);
  EXPECT_EQ(stage.play(2), "a! a~=R; a~ a+=R");
}

TEST(Tree, ABranchThatFailedAbortsLowerOnesOnlyWhenItsConditionComesTrueAgain) {
  Rehearsal stage("<Fallback><When key='{alarm}' aborts='lower'><Do id='a' says='F'/></When><Do id='b'/></Fallback>");
  stage.set("alarm", true);
  EXPECT_EQ(stage.play(2), "a+ b+=R; b=R");
  stage.set("alarm", false);
  EXPECT_EQ(stage.play(), "b=R");
  stage.set("alarm", true);
  EXPECT_EQ(stage.play(), "b! a+ b+=R");
}

TEST(Tree, EveryTaskOfARandomTreeEndsExactlyOnce) {
  std::size_t aborts = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Random random(seed);
    int leaves = 0;
    const std::string xml = random_node(random, 4, leaves, true);
    std::vector<NodeKind> kinds = scripted_nodes();
    // For each leaf: idle, running or aborting, by its own answers.
    using Phases = std::map<std::string, NodeStatus>;
    Phases phases;
    static constexpr auto checked = [](NodeCall& call, NodeStatus expected) {
      NodeStatus& phase = (*static_cast<Phases*>(call.user()))[std::string(call.get<Name>(0)->view())];
      EXPECT_EQ(phase, expected) << call.agent<Script>().log;
      const NodeStatus answer = follow_script(call, call.aborting() ? "!" : "");
      phase = answer != NodeStatus::running ? NodeStatus::idle
              : call.aborting()             ? NodeStatus::aborting
                                            : NodeStatus::running;
      return answer;
    };
    kinds[0].user = &phases;
    kinds[0].abort = [](NodeCall& call) { return checked(call, NodeStatus::running); };
    kinds[0].tick = [](NodeCall& call) {
      return checked(call, call.aborting()   ? NodeStatus::aborting
                           : call.starting() ? NodeStatus::idle
                                             : NodeStatus::running);
    };
    const TreeRef tree = Tree::create(parse_tree_source(in_file(xml)).value(), kinds).value();
    std::vector<std::byte> state(tree->state_size());
    tree->start(state, seed);
    Script script;
    const auto all_idle = [&] {
      return std::ranges::all_of(phases, [](const auto& entry) { return entry.second == NodeStatus::idle; });
    };
    for (int tick = 0; tick < 40; ++tick) {
      const std::uint32_t key = random.below(4);
      tree->set(state, key, random.chance(0.7F));
      ASSERT_TRUE(tree->tick(state, tick * 0.1, &script) == NodeStatus::running || all_idle()) << xml;
    }
    for (int i = 0; i < 5; ++i) tree->stop(state, 4, &script);
    ASSERT_TRUE(all_idle()) << xml;
    ASSERT_FALSE(HasFailure()) << xml;
    aborts += std::ranges::count(script.log, '!');
  }
  EXPECT_GT(aborts, 1000U);
}

TEST(Tree, ServicesAndWaitsKeepTheirIntervalWithASeededDeviation) {
  Rehearsal steady("<Serve interval='0.3'><Do id='a'/></Serve>");
  steady.play(31);
  EXPECT_EQ(steady.get("count"), "11");

  const auto waits = [](std::uint64_t seed) {
    return Rehearsal("<Wait seconds='1' deviation='0.5'/>", "", seed).play(400);
  };
  EXPECT_EQ(waits(1), waits(1));
  EXPECT_NE(waits(1), waits(2));

  Rehearsal uneven("<Serve interval='1' deviation='0.5'><Do id='a'/></Serve>");
  std::set<int> gaps;
  for (int tick = 0, last = 0; tick < 2000; ++tick) {
    const std::string before = uneven.get("count");
    uneven.play();
    if (tick > 0 && uneven.get("count") != before) gaps.insert(tick - std::exchange(last, tick));
  }
  EXPECT_EQ(*gaps.begin(), 6);
  EXPECT_EQ(*gaps.rbegin(), 15);
}

TEST(Blackboard, TestsCompareByType) {
  const auto holds = [](const std::string& value, const std::string& test) {
    return Rehearsal("<Sequence><Set key='{k}' value='" + value + "'/><When key='{k}' " + test +
                     "><AlwaysSuccess/></When></Sequence>")
               .play() == "=S";
  };
  EXPECT_TRUE(holds("2.0", "value='2'"));
  EXPECT_TRUE(holds("9", "test='less' value='10'"));
  EXPECT_FALSE(holds("9", "test='less' value='9'"));
  EXPECT_TRUE(holds("9", "test='at_most' value='9'"));
  EXPECT_FALSE(holds("9", "test='greater' value='9'"));
  EXPECT_TRUE(holds("9", "test='at_least' value='{k}'"));
  EXPECT_TRUE(holds("1;2;3", "value='1; 2; 3.0'"));
  EXPECT_FALSE(holds("hit", "value='hits'"));
  EXPECT_FALSE(holds("false", ""));
  EXPECT_TRUE(holds("", "test='unset'"));
  EXPECT_FALSE(holds("", "test='less' value='1'"));
  EXPECT_TRUE(holds("", "test='not_equal' value='1'"));
}

TEST(Blackboard, KeepsItsTypesAndItsHolds) {
  Rehearsal stage("<Serve><Set key='{count}' value='7'/></Serve>");
  EXPECT_FALSE(stage.tree->set(stage.state, 0, 1.5F));
  EXPECT_TRUE(stage.tree->set(stage.state, 0, 3, true));
  stage.play();
  EXPECT_EQ(stage.get("count"), "3");
  stage.set("count", 4);
  stage.play();
  EXPECT_EQ(stage.get("count"), "7");
}

TEST(Blackboard, ASubTreeSeesOnlyWhatIsRemapped) {
  const std::string more =
      "<BehaviorTree ID='sub'><Serve count='{n}'><Serve count='{_own}'><Serve count='{@all}'><AlwaysSuccess/></Serve>"
      "</Serve></Serve></BehaviorTree><BehaviorTree ID='outer'><SubTree ID='sub' n='{=}'/></BehaviorTree>"
      "<TreeNodesModel><SubTree ID='outer'><inout_port name='n' default='{preset}'/></SubTree></TreeNodesModel>";
  Rehearsal stage(
      "<Sequence><SubTree ID='sub' n='{x}'/><SubTree ID='outer' n='{x}'/><SubTree ID='sub' name='given' n='10'/>"
      "<SubTree ID='sub' name='alone'/><SubTree ID='sub' name='auto' _autoremap='true'/><SubTree "
      "ID='outer'/></Sequence>",
      more);
  EXPECT_EQ(stage.play(), "=S");
  const std::map<std::string, std::string> expected{{"x", "2"},         {"given/n", "11"}, {"alone/n", "1"}, {"n", "1"},
                                                    {"auto/_own", "1"}, {"preset", "1"},   {"all", "6"}};
  for (const auto& [key, value] : expected) EXPECT_EQ(stage.get(key.c_str()), value) << key;
}

TEST(Tree, ACopyOfAStateCarriesOnAlikeAndAnyBytesAreSafe) {
  const std::string xml =
      "<Serve deviation='0.1'><Parallel><Repeat num_cycles='5'><Wait seconds='0.3' deviation='0.2'/></Repeat>"
      "<Fallback><When key='{count}' value='9' aborts='both'><Sleep msec='500'/></When>"
      "<Timeout msec='900'><Do id='a'/></Timeout></Fallback></Parallel></Serve>";
  Rehearsal first(xml);
  first.play(7);
  Rehearsal second = first;
  EXPECT_EQ(first.play(50), second.play(50));
  EXPECT_EQ(first.state, second.state);

  Random random(3);
  for (int round = 0; round < 500; ++round) {
    for (std::byte& byte : first.state) byte = static_cast<std::byte>(random.below(round % 2 == 0 ? 12 : 256));
    EXPECT_EQ(first.play(3).find("=I"), std::string::npos);
  }
}

}  // namespace
}  // namespace traceur::test
