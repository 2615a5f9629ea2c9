// Agents in a scenario, and on real levels.
#include <gtest/gtest.h>

#include <cstdlib>
#include <iostream>

#include "io/scratch.hpp"
#include "support/courses.hpp"
#include "traceur/core/text.hpp"
#include "traceur/io/player.hpp"
#include "traceur/world/world.hpp"

namespace traceur::testing {
namespace {

using Goto = test::Scratch;

TEST_F(Goto, IsReadWrittenAndPlayed) {
  put("yard.obj", test::yard_obj);
  const std::string text = "level = 'yard.obj'\nseconds = 4\n[[character]]\nname = 'a'\nposition = [0, 0, 0]\ngoto = ";
  EXPECT_NE(test::error_of(read_scenario(put("bad.toml", text + "[1, 2]"))).find("bad.toml:6"), std::string::npos);
  ASSERT_TRUE(write_scenario(read_scenario(put("first.toml", text + "[0.5, 0, 8]")).value(), folder / "second.toml"));
  ScenarioPlayer player = ScenarioPlayer::create(load_stage(folder / "second.toml").value()).value();
  while (player.world().tick() < player.tick_count()) ASSERT_TRUE(player.step());
  const CharacterView view = player.world().character(player.characters()[0]).value();
  EXPECT_EQ(view.goal_status, GoalStatus::arrived);
  EXPECT_LT(glm::distance(view.motion.position, Point(0.5, 0, 8)), 0.2);
}

struct RealLevel {
  const char* file;
  /// A place to stand, and the metres round it that a short run uses.
  Point home;
  double range;
};

void PrintTo(const RealLevel& level, std::ostream* out) { *out << level.file; }

class Pairs : public ::testing::TestWithParam<RealLevel> {};

TEST_P(Pairs, AllThatTheMeshConnectsArrive) {
  const char* data = std::getenv("TRACEUR_TEST_DATA");
  if (data == nullptr) GTEST_SKIP() << "TRACEUR_TEST_DATA is not set";
  const auto [file, home, range] = GetParam();
  MeshScene scene;
  scene.add_body(load_level({std::filesystem::path(data) / "levels" / file}).value().mesh).value();
  World world = World::create(scene).value();
  const CharacterId id = world.spawn({.position = home}).value();

  constexpr int usual = 20;
  const int pairs = test_rounds(usual);
  Box box = scene.bounds();
  if (pairs == usual) box = {glm::max(box.low, home - range), glm::min(box.high, home + range)};
  Random random(1);
  const auto random_place = [&] {
    while (true) {
      Point share;
      for (int axis = 0; axis < 3; ++axis) share[axis] = random.between(0, 1);
      const std::optional<Point> place = world.nearest_place(id, glm::mix(box.low, box.high, share), 0.5F);
      // The inside of a closed crate has mesh too.
      if (place && world.find_route(id, home, {*place})) return *place;
    }
  };

  int arrived = 0;
  int with_parkour = 0;
  for (int sent = 0; sent < pairs;) {
    const Point from = random_place();
    const Point to = random_place();
    if (!world.find_route(id, from, {to})) continue;
    ++sent;
    ASSERT_TRUE(world.teleport(id, from));
    ASSERT_TRUE(world.go_to(id, {to}));
    bool moved = false;
    for (int left = 120 * 60; left > 0 && world.character(id)->goal_status == GoalStatus::moving; --left) {
      world.step();
      const CharacterView view = world.character(id).value();
      moved = moved || view.plan != nullptr;
    }
    const CharacterView view = world.character(id).value();
    const bool is_there =
        view.goal_status == GoalStatus::arrived && glm::length((view.motion.position - to) * Point(1, 0.4, 1)) < 0.4;
    EXPECT_TRUE(is_there) << point_text(from) << " to " << point_text(to) << ": " << name_of(view.goal_status) << " at "
                          << point_text(view.motion.position);
    arrived += is_there ? 1 : 0;
    with_parkour += moved ? 1 : 0;
  }
  std::cout << file << ": " << arrived << " of " << pairs << " arrived, and " << with_parkour << " used parkour\n";
}

INSTANTIATE_TEST_SUITE_P(Levels, Pairs,
                         ::testing::Values(RealLevel{"resoforge_tdm_map.glb", {10.5, 0, 7.5}, 40},
                                           RealLevel{"nav_test.obj", {7.5, -2.37, 1.5}, 20},
                                           RealLevel{"undulating.obj", {5056.5, -3.81, 5012.5}, 15}),
                         [](const auto& level) { return std::filesystem::path(level.param.file).stem().string(); });

}  // namespace
}  // namespace traceur::testing
