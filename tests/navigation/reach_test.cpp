// Wherever a player's random play gets to, an agent is sent too.
#include <gtest/gtest.h>

#include <cstdlib>
#include <iostream>

#include "support/fairground.hpp"
#include "support/trial.hpp"
#include "traceur/core/text.hpp"
#include "traceur/io/level.hpp"

namespace traceur::testing {
namespace {

class Pursuit {
 public:
  explicit Pursuit(const Mesh& level) : world_(World::create(scene_, {.navigation_work = 0}).value()) {
    scene_.add_body(level).value();
  }

  /// Plays from `home` within `range` metres of it, and sends the agent to each place that it stopped at.
  void play(Point home, double range, Random& random) {
    const CharacterId id = world_.spawn({.position = home}).value();
    home = world_.character(id)->motion.position;
    for (const Point place : places_reached(id, home, range, random)) {
      must(world_.teleport(id, home));
      must(world_.go_to(id, {.place = place, .radius = 0.5F}));
      for (int left = 3600; left > 0 && world_.character(id)->goal_status == GoalStatus::moving; --left) world_.step();
      const CharacterView view = world_.character(id).value();
      ++sent;
      // Near enough to strike.
      if (view.goal_status == GoalStatus::arrived && glm::distance(view.motion.position, place) < 1.3) {
        ++arrived;
      } else {
        misses += point_text(place) + ": " + std::string(name_of(view.goal_status)) + " at " +
                  point_text(view.motion.position) + "\n";
      }
    }
    must(world_.remove(id));
  }

  int sent = 0;
  int arrived = 0;
  std::string misses;

 private:
  std::vector<Point> places_reached(CharacterId id, Point home, double range, Random& random) {
    std::vector<Point> places;
    const auto hold = [&](const Input& input, int ticks) {
      must(world_.set_input(id, input));
      for (; ticks > 0; --ticks) world_.step();
      return world_.character(id).value();
    };
    CharacterView view = hold({}, 1);
    for (int spell = 0; spell < 24 && view.motion.position.y > home.y - 8; ++spell) {
      const Vec3 back = flat(Vec3(home - view.motion.position));
      const float yaw = glm::length(back) > range ? yaw_of(back) + random.between(-40, 40) : random.between(0, 360);
      const Vec2 move(sin_degrees(yaw), cos_degrees(yaw));
      hold({.move = move, .traverse = true}, 20);
      hold({.move = move, .traverse = true, .jump = random.chance(0.4F)}, 30);
      view = hold({}, 90);
      if (view.state == State::idle) places.push_back(view.motion.position);
    }
    return places;
  }

  MeshScene scene_;
  World world_;
};

void expect_share(const std::string& name, int arrived, int sent, double least) {
  std::cout << name << ": " << arrived << " of " << sent << " places were reached\n";
  EXPECT_GE(arrived, least * sent);
  EXPECT_GT(sent, 20);
}

TEST(Reach, AnAgentGetsWhereAPlayerHasInClutter) {
  Random random(4);
  int sent = 0;
  int arrived = 0;
  for (int round = 0; round < test_rounds(4); ++round) {
    Pursuit pursuit(clutter(random, 20));
    pursuit.play({0, 6, 0}, 3.5, random);
    sent += pursuit.sent;
    arrived += pursuit.arrived;
    if (!pursuit.misses.empty()) std::cout << "round " << round << ": " << pursuit.misses;
  }
  expect_share("clutter", arrived, sent, 0.95);
}

TEST(Reach, AnAgentGetsWhereAPlayerHasOnRealLevels) {
  const char* data = std::getenv("TRACEUR_TEST_DATA");
  if (data == nullptr) GTEST_SKIP() << "TRACEUR_TEST_DATA is not set";
  for (const auto& [file, home] :
       {std::pair("resoforge_tdm_map.glb", Point(10.5, 0, 7.5)), std::pair("nav_test.obj", Point(7.5, -2.37, 1.5)),
        std::pair("village.glb", Point(30, 1, 40)), std::pair("rocks.glb", Point(25, 3, 28))}) {
    Random random(4);
    Pursuit pursuit(load_level({std::filesystem::path(data) / "levels" / file}).value().mesh);
    for (int round = 0; round < test_rounds(2); ++round) pursuit.play(home, 14, random);
    std::cout << pursuit.misses;
    expect_share(file, pursuit.arrived, pursuit.sent, 0.95);
  }
}

}  // namespace
}  // namespace traceur::testing
