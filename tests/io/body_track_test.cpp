// Bodies with key frames.
#include "io/scratch.hpp"
#include "traceur/io/player.hpp"

namespace traceur::test {
namespace {

using ::testing::HasSubstr;

class KeyFrames : public Scratch {
 protected:
  Result<Stage> load(const std::string& body) {
    put("yard.obj", yard_obj);
    put("deck.obj", "v -2 0 -2\nv -2 0 2\nv 2 0 2\nv 2 0 -2\nf 1 2 3 4\n");
    return load_stage(put("s.toml",
                          "level = 'yard.obj'\nseconds = 5\n[[character]]\nname = 'rider'\nposition = [0, 1.1, -4]\n"
                          "[[body]]\nfile = 'deck.obj'\n" +
                              body));
  }

  const std::string lift =
      "keys = [{ at = 0, position = [0, 1, -5] }, { at = 2, position = [0, 2, -5], yaw = 90 },"
      "{ at = 3, present = false }]";
};

MotionState play_to(ScenarioPlayer& player, std::uint64_t tick) {
  while (player.world().tick() < tick) EXPECT_TRUE(player.step());
  return player.world().character(player.characters()[0])->motion;
}

TEST_F(KeyFrames, MoveTurnAndRemoveABodyAndABookmarkPutsItBack) {
  ScenarioPlayer player = ScenarioPlayer::create(load(lift).value()).value();
  play_to(player, 60);
  const ScenarioPlayer::Bookmark bookmark = player.bookmark();
  const MotionState top = play_to(player, 150);
  EXPECT_LT(glm::distance(top.position, Point(1, 2, -5)), 0.001);
  EXPECT_NEAR(top.yaw, 90, 0.01);
  const Point end = play_to(player, 300).position;
  EXPECT_NEAR(end.y, 0, 0.001);

  ASSERT_TRUE(player.go_to(bookmark));
  EXPECT_EQ(player.scene().movable_bodies()[0].placement.position, Point(0, 1.5, -5));
  EXPECT_EQ(play_to(player, 150).position, top.position);
  EXPECT_EQ(play_to(player, 300).position, end);
}

TEST_F(KeyFrames, LoopAndEaseAndAreWrittenBack) {
  const Scenario scenario = load("loop = true\nease = true\n" + lift).value().scenario;
  const BodyTrack& track = scenario.levels[1].track;
  EXPECT_EQ(track.at(3.5).value_or(BodyPlacement{}).position.y, 1.15625);
  ASSERT_TRUE(write_scenario(scenario, folder / "copy.toml"));
  EXPECT_EQ(read_scenario(folder / "copy.toml").value().levels[1].track, track);
}

TEST_F(KeyFrames, ThatAreWrongAreRefusedAtTheirLine) {
  EXPECT_THAT(load("keys = [{ at = 1 },\n{ at = 1 }]").error().message, HasSubstr(":9: at is 1, and must be later"));
  EXPECT_THAT(load("keys = [{ at = 1, yew = 3 }]").error().message, HasSubstr("yaw"));
  EXPECT_THAT(load("loop = true").error().message, HasSubstr("loop needs keys"));
}

}  // namespace
}  // namespace traceur::test
