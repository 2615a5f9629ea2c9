// These run the real program, as a user's shell does.
#include <csignal>
#include <nlohmann/json.hpp>

#include "cli/shell.hpp"

namespace traceur::test {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

const std::string runner = R"(level = "the yard.obj"
seconds = 3
[[character]]
name = "Zoé \"Z\"\n"
position = [0, 0, -1]
input = [{ at = 0, move = [0, 1], traverse = true }]
)";

class CliTest : public Shell {
 protected:
  void SetUp() override {
    Shell::SetUp();
    put("the yard.obj", yard_obj);
    put("s.toml", runner);
  }
};

TEST_F(CliTest, TraceHasALineForEachTick) {
  ASSERT_EQ(traceur("run s.toml --trace t.jsonl"), 0) << err;
  EXPECT_THAT(out, HasSubstr("Moves: 1 vault."));
  EXPECT_EQ(err, "");
  std::istringstream lines(contents("t.jsonl"));
  std::vector<Json> rows;
  std::vector<std::string> events;
  for (std::string line; std::getline(lines, line);) {
    EXPECT_THAT(line, Not(testing::ContainsRegex("-0[],}]")));
    rows.push_back(Json::parse(line));
    for (const std::string& event : rows.back().value("events", std::vector<std::string>())) events.push_back(event);
  }
  ASSERT_EQ(rows.size(), 180U);
  EXPECT_THAT(events, testing::ElementsAre("move_start", "move_end"));
  EXPECT_GT(rows.back()["position"][2].get<double>(), 6);
  EXPECT_NEAR(rows.back()["capsule"]["b"][1].get<double>(), 1.5, 0.02);
  const Json last{{"tick", 180}, {"time", 3},     {"name", "Zoé \"Z\"\n"}, {"state", "move"},
                  {"yaw", 0},    {"health", 100}, {"weapon", "none"}};
  for (const auto& entry : last.items()) EXPECT_EQ(rows.back()[entry.key()].dump(), entry.value().dump());
}

TEST_F(CliTest, JointsAddTwoKeysAndChangeNoOther) {
  ASSERT_EQ(traceur("run s.toml --trace plain.jsonl"), 0) << err;
  ASSERT_EQ(traceur("run s.toml --joints --trace posed.jsonl"), 0) << err;
  std::istringstream plain(contents("plain.jsonl"));
  std::istringstream posed(contents("posed.jsonl"));
  std::size_t contacts = 0;
  for (std::string without, with; std::getline(plain, without) && std::getline(posed, with);) {
    Json row = Json::parse(with);
    EXPECT_EQ(row["joints"].size(), 19U);
    contacts += row["contacts"].size();
    row.erase("joints");
    row.erase("contacts");
    ASSERT_EQ(row, Json::parse(without));
  }
  EXPECT_GT(contacts, 60U);
}

TEST_F(CliTest, TraceIsTheSameOnAnyThreadsAndThroughAnyPipe) {
  std::string crowd = runner;
  for (int i = 0; i < 60; ++i) {
    crowd += replaced(
        "[[character]]\nname = \"#\"\nposition = [#e-1, 0, -#e-1]\n"
        "input = [{ at = 0, move = [-#e-2, 1], traverse = true }, { at = #e-1, press = \"jump\" }]\n",
        "#", std::to_string(i));
  }
  put("s.toml", crowd);
  ASSERT_EQ(traceur("run s.toml --trace t.jsonl"), 0) << err;
  for (const std::string arguments : {"--threads 2 --trace /dev/stdout", "--threads 7 --explain --trace - | cat",
                                      "--trace /dev/fd/3 3>&1 >/dev/null | cat"}) {
    ASSERT_EQ(traceur("run s.toml " + arguments), 0) << err;
    EXPECT_TRUE(out == contents("t.jsonl")) << arguments;
  }
}

TEST_F(CliTest, AnEditedMoveTableChangesTheMove) {
  ASSERT_EQ(traceur("moves --out moves.toml"), 0) << err;
  ASSERT_EQ(traceur("moves"), 0);
  EXPECT_EQ(out, contents("moves.toml"));
  put("s.toml", "moves = \"moves.toml\"\n" + runner);
  ASSERT_EQ(traceur("run s.toml --explain"), 0) << err;
  EXPECT_THAT(out, HasSubstr("vault from"));

  put("moves.toml", "[[row]]\nkind = \"vault\"\nmontage = \"vault\"\nheight = [0.35, 0.7]\n");
  ASSERT_EQ(traceur("run s.toml --explain"), 0) << err;
  EXPECT_THAT(out, AllOf(testing::ContainsRegex(R"(no vault: .*1\.00.*0\.70.*3\.00\))"), HasSubstr("Moves: none")));
}

TEST_F(CliTest, AFurtherBodyCanBeSolidButNotClimbable) {
  put("floor.obj", yard_obj.substr(0, yard_obj.find("v -3")));
  put("s.toml", replaced(runner, "the yard", "floor") + "[[body]]\nfile = \"the yard.obj\"\nclimbable = false\n");
  ASSERT_EQ(traceur("run s.toml --explain"), 0) << err;
  EXPECT_THAT(out, AllOf(HasSubstr("climbable"), HasSubstr("Moves: none"), HasSubstr("ends at (0.00, 0.00, 2.")));
}

TEST_F(CliTest, BadInputGetsOneMessageAndStatusTwo) {
  put("typo.toml", replaced(runner, "traverse", "traverce"));
  put("lost.toml", replaced(runner, "the yard", "lost"));
  put("wall.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "name a command"},
      {"rnu", "the commands are"},
      {"run", "scenario is required"},
      {"run s.toml --threads 0", "--threads needs a whole number from 1"},
      {"run s.toml --fast", "--fast"},
      {"run none.toml", "none.toml: cannot open"},
      {"run 'the yard.obj'", "this is a level"},
      {"run typo.toml --trace t.jsonl", "typo.toml:6: unknown key"},
      {"run lost.toml --trace t.jsonl", "lost.obj: cannot open"},
      {"run s.toml --trace no/t.jsonl", "no/t.jsonl: cannot write"},
      {"run s.toml --trace ./s.toml", "would replace"},
      {"render s.toml", "--out is required"},
      {"render s.toml --out p.jpg", "p.jpg: the name given to --out must end in .png or .gif"},
      {"render s.toml --out p.png --view back", "--view"},
      {"render s.toml --out p.png --size 640", "--size needs a width and a height"},
      {"render s.toml --out p.gif --strip", "are for a PNG"},
      {"moves >/dev/full", "No space left"},
      {"bench --scale nan", "--scale needs a number"},
      {"bench wall.obj", "wall.obj: it has no floor"},
  };
  for (const auto& [arguments, cause] : cases) {
    EXPECT_EQ(traceur(arguments), 2) << arguments;
    EXPECT_THAT(err, HasSubstr(cause));
    EXPECT_EQ(std::ranges::count(err, '\n'), 1) << err;
    EXPECT_EQ(out, "");
  }
  EXPECT_FALSE(std::filesystem::exists(folder / "t.jsonl"));
}

TEST_F(CliTest, AFailedOrStoppedRunKeepsTheOldTrace) {
  put("t.jsonl", "old");
  put("s.toml", replaced(runner, "seconds = 3", "seconds = 86400"));
  EXPECT_EQ(shell("ulimit -f 64; \"$TRACEUR\" run s.toml --trace t.jsonl"), 2);
  EXPECT_THAT(err, HasSubstr("t.jsonl: cannot write"));
  EXPECT_EQ(traceur("run s.toml --trace t.jsonl & until [ -s .traceur-0.part ] || ! kill -0 $!; do sleep 0.01; done; "
                    "kill $!; wait $!"),
            128 + SIGTERM);
  EXPECT_EQ(contents("t.jsonl"), "old");
  EXPECT_EQ(file_count(), 5);  // with the scenario, the level, and what the program printed
}

TEST_F(CliTest, AFullDiskKeepsWhateverWouldHaveBeenWritten) {
  for (const std::string command :
       {"moves --out old.toml", "weapons --out old.toml", "tree melee --out old.xml", "export s.toml --out old.glb"}) {
    const std::string name = command.substr(command.rfind(' ') + 1);
    put(name, "old");
    EXPECT_EQ(shell("ulimit -f 1; \"$TRACEUR\" " + command), 2) << command;
    EXPECT_THAT(err, HasSubstr(name + ": cannot write"));
    EXPECT_EQ(contents(name), "old");
    EXPECT_FALSE(std::filesystem::exists(folder / ".traceur-0.part"));
  }
}

TEST_F(CliTest, WhatIsPastALimitIsRefused) {
  const auto repeated = [](const std::string& text, int count) {
    std::string all;
    for (int i = 0; i < count; ++i) all += text;
    return all;
  };
  put("long.toml", replaced(runner, "seconds = 3", "seconds = 86401"));
  put("crowd.toml", runner + repeated("[[character]]\n", 10000));
  put("deep.xml", R"(<root BTCPP_format="4"><BehaviorTree ID="a">)" + repeated("<Inverter>", 40000) +
                      "<AlwaysSuccess/>" + repeated("</Inverter>", 40000) + "</BehaviorTree></root>");
  // These have a size, and take no room.
  std::filesystem::resize_file(put("huge.toml", runner), std::uintmax_t{33} << 20U);
  std::filesystem::resize_file(put("huge.obj", yard_obj), std::uintmax_t{1025} << 20U);
  for (const auto& [command, limit] : {std::pair("run long.toml", "86400"),
                                       {"run crowd.toml", "10000"},
                                       {"tree deep.xml", "64"},
                                       {"run huge.toml", "32 MiB"},
                                       {"inspect huge.obj", "1024 MiB"}}) {
    EXPECT_EQ(traceur(command), 2) << command;
    EXPECT_THAT(err, HasSubstr(limit));
  }
}

TEST_F(CliTest, SoakGivesStatusOneForAFault) {
  ASSERT_EQ(traceur("soak 'the yard.obj' --ticks 1000"), 0) << err;
  EXPECT_THAT(out, AllOf(HasSubstr("the yard.obj: "), HasSubstr("clutter: "), HasSubstr(", 0 failures\n")));
  EXPECT_EQ(traceur("soak s.toml"), 0) << err;
  // The level is changed for one that has no room anywhere.
  std::string shelves;
  for (int y = -9; y <= 9; ++y)
    shelves += replaced("v -90 Y -90\nv 0 Y 90\nv 90 Y -90\nf -3 -2 -1\n", "Y", std::to_string(y));
  put("shelves.obj", shelves);
  put("buried.toml", runner + "[[event]]\nat = 0.1\nkind = 'level'\nlevel = 'shelves.obj'\n");
  EXPECT_EQ(traceur("soak buried.toml"), 1) << err;
  EXPECT_THAT(out, HasSubstr("m inside the level"));
  EXPECT_EQ(traceur("soak --out nowhere"), 2);
}

TEST_F(CliTest, DemoTellsMovesRefusalsAndCost) {
  ASSERT_EQ(traceur("demo --no-picture"), 0) << err;
  EXPECT_THAT(out, AllOf(HasSubstr("wall_vault from"), HasSubstr("runner: no "), HasSubstr("A tick cost")));
  ASSERT_EQ(traceur("--version"), 0);
  EXPECT_THAT(out, testing::MatchesRegex("traceur [0-9.]+\n"));
}

TEST_F(CliTest, PicturesAreWrittenWholeOrNotAtAll) {
  const int status = traceur("render s.toml --out p.GIF --to 0.2 --size 64x48");
  if (err.find("built without OpenGL") != std::string::npos) GTEST_SKIP() << err;
  ASSERT_EQ(status, 0) << err;
  EXPECT_THAT(contents("p.GIF"), testing::StartsWith("GIF89a"));

  put("p.png", "old");
  const std::string no_driver = "__EGL_VENDOR_LIBRARY_FILENAMES=none.json \"$TRACEUR\" ";
  EXPECT_EQ(shell(no_driver + "render s.toml --out p.png"), 2);
  EXPECT_THAT(err, testing::MatchesRegex("traceur: cannot draw: [^\n]*EGL[^\n]*\n"));
  EXPECT_EQ(contents("p.png"), "old");
  EXPECT_EQ(shell(no_driver + "demo"), 0);
  EXPECT_THAT(out, HasSubstr("No picture: "));
  ASSERT_EQ(traceur("demo --picture p.png"), 0) << err;
  EXPECT_THAT(out, HasSubstr("/p.png\n"));
  EXPECT_EQ(contents("p.png").substr(1, 3), "PNG");
}

TEST_F(CliTest, BenchCrowdsCoverLikeDistances) {
  for (const std::string level : {"", "'the yard.obj'"}) {
    ASSERT_EQ(traceur("bench --json --characters 40 --ticks 120 " + level), 0) << err;
    const Json report = Json::parse(out);
    for (const char* row : {"controller", "pose", "whole", "unbuilt", "two_threads", "animation", "tree"}) {
      EXPECT_GT(report["microseconds"].value(row, 0.0), 0) << row;
      EXPECT_GE(report["worst"][row], report["percentile_99"][row]) << row;
      EXPECT_GE(report["percentile_99"][row], report["microseconds"][row]) << row;
    }
    for (const auto& row : report["metres"].items()) {
      if (report["details"].contains(row.key()) || row.key() == "heap") continue;
      // Two seconds at a run are 8 m, less turns and walls.
      EXPECT_NEAR(row.value().get<double>(), 7, 1.2) << row.key();
      EXPECT_LE(report["put_back"][row.key()].get<int>(), level.empty() ? 0 : 20) << row.key();
    }
    EXPECT_GT(report["metres"]["whole"], 1);
    EXPECT_EQ(report["metres"]["two_threads"], report["metres"]["whole"]);
    EXPECT_LE(report["details"]["whole"]["set_up"].value("state_bytes_each", 0), 32 * 1024);
  }
}

TEST_F(CliTest, BenchPlotsWholeCrowdsInTheCity) {
  ASSERT_EQ(traceur("bench --scaling --json --characters 4 --ticks 20 --plot plot.svg"), 0) << err;
  const Json report = Json::parse(out);
  EXPECT_NEAR(report["triangles"].get<double>(), 1e6, 1e4);
  EXPECT_TRUE(report["ratios"].contains("city_40/city_4") && report["ratios"].contains("city_4/part"));
  EXPECT_THAT(contents("plot.svg"), HasSubstr(">40</text>"));

  EXPECT_EQ(traceur("bench --rows controller,wholly"), 2);
  EXPECT_THAT(err, HasSubstr("there is no row \"wholly\""));
}

}  // namespace
}  // namespace traceur::test
