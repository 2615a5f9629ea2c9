#include "ai/rehearsal.hpp"
#include "io/scratch.hpp"
#include "traceur/io/player.hpp"

namespace traceur::test {
namespace {

using testing::HasSubstr;
using TreeFile = Scratch;

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

TEST_F(TreeFile, AFaultInANodeIsRefusedByNameWithItsLine) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"<Sequence>\n<Script code='a:=1'/></Sequence>", R"(:2: there is no node called "Script")"},
      {"\n<Action ID='Dance'/>", R"(:2: there is no node called "Dance")"},
      {"<Sleep msec='1'\n\n_skipIf='a'/>", R"(:3: Sleep has no attribute "_skipIf"; it has msec)"},
      {"<Sleep/>", R"(:1: Sleep needs the attribute "msec")"},
      {"<Sleep msec='1.5'/>", R"(msec of Sleep must be a whole number, and is "1.5")"},
      {"<Wait seconds='nan'/>", "seconds of Wait must be a number"},
      {"<Wait seconds='-1'/>", "seconds of Wait must be at least 0"},
      {"<Sleep msec='1' msec='2'/>", R"(the attribute "msec" is given twice)"},
      {"<Sequence/>", "Sequence needs at least one child"},
      {"<Inverter><AlwaysSuccess/><AlwaysSuccess/></Inverter>", "Inverter needs exactly one child, and has 2"},
      {"<Sleep msec='1'><AlwaysSuccess/></Sleep>", "Sleep cannot have children"},
      {"<Parallel success_count='2'><AlwaysSuccess/></Parallel>", "success_count of Parallel is more than its 1"},
      {"<Set key='mode' value='1'/>", R"(key of Set must be a key in braces, and is "mode")"},
      {"<When key='{a}' aborts='all'><AlwaysSuccess/></When>", "must be one of none, self, lower, both"},
      {"<When key='{a}' test='less'><AlwaysSuccess/></When>", "which needs a value"},
      {"<When key='{a}' test='less' value='hit'><AlwaysSuccess/></When>", "compares numbers"},
      {"<Sequence>\n<When key='{a}' aborts='both'><AlwaysSuccess/></When></Sequence>", ":2: a When can abort lower"},
      {"<Sequence><Sleep msec='{a}'/>\n<Wait seconds='{a}'/></Sequence>",
       R"(:2: seconds of Wait is a number, but the key "a" is a whole number on line 1)"},
      {"<SubTree ID='other'/>", R"(there is no tree called "other")"},
      {"<SubTree ID='main'/>", R"(the tree "main" contains itself)"},
      {"<Sequence>\nwalk<AlwaysSuccess/></Sequence>", R"(:2: stray text "walk")"},
      {"\n\n<Sequence>", ":3: this is not valid XML"},
      {repeated("<Inverter>", 20000) + repeated("</Inverter>", 20000), "deeper than the limit of 64"},
      {"<Sequence>" + repeated("<AlwaysSuccess/>", 2048) + "</Sequence>", "more than the limit of 2048 nodes"},
      {repeated(" ", 1 << 20), "larger than the limit of 1 MiB"}};
  for (const auto& [node, message] : cases) {
    EXPECT_THAT(error_of(tree_from(in_file(node))), testing::AllOf(testing::StartsWith("t.xml:"), HasSubstr(message)));
  }
}

TEST_F(TreeFile, AFaultInTheWholeIsRefused) {
  const auto tree = [](const std::string& id, const std::string& node) {
    return "<BehaviorTree ID='" + id + "'>" + node + "</BehaviorTree>";
  };
  const std::string leaf = "<AlwaysSuccess/>";
  std::string doubling = tree("25", leaf);
  for (int i = 0; i < 25; ++i) {
    doubling += tree(std::to_string(i),
                     "<Sequence>" + repeated("<SubTree ID='" + std::to_string(i + 1) + "'/>", 2) + "</Sequence>");
  }
  const std::vector<std::pair<std::string, std::string>> cases{
      {"<html/>", "it has no <root> element"},
      {"<root BTCPP_format='3'/>", "only version 4"},
      {"<root/>", "there is no <BehaviorTree>"},
      {in_file(leaf) + "<root/>", "nothing beside it"},
      {"<root>" + tree("a", leaf) + tree("b", leaf) + "</root>", "needs \"main_tree_to_execute\""},
      {in_file(leaf, tree("main", leaf)), "already a tree with the ID \"main\""},
      {in_file(leaf, "<include path='a.xml'/>"), "only a file can \"include\""},
      {in_file(leaf, tree("unused", "<Dance/>")), "no node called \"Dance\""},
      {in_file("<SubTree ID='a'/>", tree("a", "<SubTree ID='b'/>") + tree("b", "<SubTree ID='a'/>")),
       "contains itself"},
      {in_file("<SubTree ID='a' t='soon'/>", tree("a", "<Sleep msec='{t}'/>")), "\"a/t\" must be a whole number"},
      {in_file("<SubTree ID='a'/>",
               tree("a", leaf) + "<TreeNodesModel><SubTree ID='a'><input_port name='t'/></SubTree></TreeNodesModel>"),
       "SubTree \"a\" needs \"t\""},
      {in_file("<SubTree ID='0'/>", doubling), "more than the limit of 2048 nodes"}};
  for (const auto& [xml, message] : cases) EXPECT_THAT(error_of(tree_from(xml)), HasSubstr(message));
}

TEST_F(TreeFile, ReadsWhatAnEditorSavesAndWritesItBack) {
  const std::string xml =
      "\xEF\xBB\xBF<?xml version=\"1.0\" encoding=\"UTF-8\"?>\r\n<root BTCPP_format=\"4\">\r\n<!-- a note -->\r\n"
      "<BehaviorTree ID=\"t\" _description=\"x\"><Control ID=\"Sequence\" name=\"a &lt; b &amp; &quot;c&quot;\">\r\n"
      "<Do id=\"é\"\r\n says=\"\" _description=\"y\"/></Control></BehaviorTree>\r\n"
      "<TreeNodesModel><Action ID=\"Unused\" editable=\"true\"/></TreeNodesModel></root>";
  const Result<TreeRef> tree = read_tree(put("t.xml", xml), scripted_nodes());
  ASSERT_EQ(error_of(tree), "");
  const std::string text = tree_text((*tree)->source(), scripted_nodes());
  EXPECT_THAT(text, HasSubstr(R"(<input_port name="interval" type="float" default="0.1">)"));
  const TreeRef again = tree_from(text).value();
  ASSERT_EQ(again->nodes().size(), 2U);
  EXPECT_EQ(again->nodes()[0].name, "a < b & \"c\"");
  EXPECT_EQ(again->nodes()[1].attributes, "id=é");
}

TEST_F(TreeFile, ReadsAProjectAsGroot2SavesIt) {
  put("parts.xml", R"(<root BTCPP_format="4">
    <BehaviorTree ID="rest"><Sleep msec="5" _skipIf="" _post=""/></BehaviorTree><BehaviorTree ID="Untitled"/></root>)");
  put("guard.xml", R"(<root BTCPP_format="4"><BehaviorTree ID="guard"><SubTree ID="rest"/></BehaviorTree></root>)");
  const auto project = put("a.btproj", R"(<root BTCPP_format="4" project_name="Project">
    <include path="parts.xml"/><include path="guard.xml"/><include path="./parts.xml"/><TreeNodesModel/></root>)");
  const Result<TreeRef> tree = read_tree(project, scripted_nodes());
  ASSERT_EQ(error_of(tree), "");
  EXPECT_EQ((*tree)->source().trees.front().id, "guard");
  put("parts.xml", "<root>\n<BehaviorTree ID='rest'><Dance/></BehaviorTree></root>");
  EXPECT_THAT(error_of(read_tree(project, scripted_nodes())), HasSubstr("parts.xml:2: there is no node"));
  std::filesystem::remove(folder / "parts.xml");
  EXPECT_THAT(error_of(read_tree(project, scripted_nodes())), HasSubstr("a.btproj:2: cannot include"));
}

TEST_F(TreeFile, WarnsOfAKeyThatIsReadAndNeverWritten) {
  const auto warnings = [](const std::string& key) {
    const TreeRef tree =
        tree_from(in_file("<Sequence><Set key='{pause}' value='1'/>\n<Wait seconds='{" + key + "}'/></Sequence>"))
            .value();
    return std::vector(tree->warnings().begin(), tree->warnings().end());
  };
  EXPECT_THAT(warnings("puase"), testing::ElementsAre(HasSubstr("t.xml:2: Wait reads the key \"puase\"")));
  EXPECT_THAT(warnings("pause"), testing::IsEmpty());
  for (const TreeSource& source : {melee_tree(), ranged_tree()}) {
    EXPECT_TRUE(
        read_tree(put("t.xml", tree_text(source, character_nodes())), character_nodes()).value()->warnings().empty());
  }
}

TEST_F(TreeFile, TheFilesOfTheBuiltInTreesAgreeWithTheCode) {
  for (const TreeSource& source : {melee_tree(), ranged_tree()}) {
    const std::string name = source.trees.front().id;
    std::filesystem::copy(TRACEUR_TREES "/" + name + ".xml", folder);
    const std::string text = tree_text(source, character_nodes());
    EXPECT_EQ(replaced(contents(name + ".xml"), "\r", ""), text)
        << "run: traceur tree " << name << " --out trees/" << name << ".xml";
    EXPECT_EQ(tree_text(read_tree(folder / (name + ".xml"), character_nodes()).value()->source(), character_nodes()),
              text);
  }
}

const std::string cast = R"(level = "yard.obj"
seconds = 4
[[character]]
name = "guard"
position = [0, 0, -9]
behavior = "melee"
)";

Point end_of(const std::filesystem::path& file, std::size_t character) {
  ScenarioPlayer player = ScenarioPlayer::create(load_stage(file).value()).value();
  while (!player.finished()) EXPECT_EQ(error_of(player.step()), "");
  return player.world().character(player.characters()[character])->motion.position;
}

TEST_F(TreeFile, AScenarioKeepsItsTreesAndPatrolsWhenItIsWritten) {
  put("yard.obj", yard_obj);
  put("walk.xml", in_file("<Sequence><MoveTo place='9;0;-5' radius='0.1'/><Wait seconds='60'/></Sequence>"));
  const Result<Scenario> first = read_scenario(put("a.toml", cast + R"(think_interval = 0.2
patrol = { points = [[0, 0, -9], [3, 0, -9]], reverse = true }
[[character]]
name = "walker"
position = [9, 0, -9]
behavior = "walk.xml")"));
  ASSERT_EQ(error_of(first), "");
  ASSERT_EQ(error_of(write_scenario(*first, folder / "b.toml")), "");
  std::filesystem::remove(folder / "walk.xml");
  EXPECT_THAT(contents("b.toml"), HasSubstr("behavior = \"melee\""));
  const Behavior guard = read_scenario(folder / "b.toml").value().characters[0].def.behavior;
  EXPECT_EQ(guard.patrol, (Patrol{{{0, 0, -9}, {3, 0, -9}}, false, true}));
  EXPECT_EQ(guard.think_interval, 0.2F);
  EXPECT_LT(glm::distance(end_of(folder / "b.toml", 1), Point(9, 0, -5)), 0.3);
}

TEST_F(TreeFile, AScenariosSeedChoosesTheWandering) {
  put("yard.obj", yard_obj);
  const Point first = end_of(put("a.toml", "seed = 1\n" + cast), 0);
  EXPECT_EQ(first, end_of(folder / "a.toml", 0));
  EXPECT_NE(first, end_of(put("b.toml", "seed = 2\n" + cast), 0));
}

TEST_F(TreeFile, AScenarioNamesBothFilesOfAFault) {
  put("bad.xml", in_file("\n<Dance/>"));
  const auto error = [&](const std::string& text) { return error_of(read_scenario(put("a.toml", text))); };
  EXPECT_THAT(error(replaced(cast, "melee", "bad.xml")), testing::ContainsRegex("a.toml:6: .*bad.xml:2: .*Dance"));
  EXPECT_THAT(error(replaced(cast, "melee", "meele")), HasSubstr(R"(:6: behavior is "meele", and must be "melee")"));
  EXPECT_THAT(error(replaced(cast, "behavior = \"melee\"", "patrol = {}")), HasSubstr(":6: patrol needs a behavior"));
}

}  // namespace
}  // namespace traceur::test
