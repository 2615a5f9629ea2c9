#include "traceur/io/trace.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <iterator>

#include "io/scratch.hpp"
#include "support/modes.hpp"

namespace traceur {
namespace {

using Trace = test::Scratch;

TEST_F(Trace, AGamesModeIsReportedUnderItsName) {
  Stage stage{{.seconds = 0.2}, {Level{}}, {testing::ball_mode(nullptr)}};
  stage.levels[0].mesh.add_box({{-5, -1, -5}, {5, 0, 5}});
  stage.scenario.characters.push_back({.name = "hero", .input = {{.at = 0, .crouch = true}}});
  ScenarioPlayer player = ScenarioPlayer::create(stage).value();
  TraceWriter writer = TraceWriter::create(folder / "trace", player.scenario()).value();
  while (!player.finished()) ASSERT_TRUE(player.step() && writer.write_tick(player));
  ASSERT_TRUE(writer.finish());
  std::ifstream file(folder / "trace");
  EXPECT_THAT(std::string(std::istreambuf_iterator<char>(file), {}), ::testing::HasSubstr(R"("state":"ball")"));
}

}  // namespace
}  // namespace traceur
