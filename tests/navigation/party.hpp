// Several characters with goals, in one level.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>

#include "support/trial.hpp"

namespace traceur::testing {

struct Party {
  explicit Party(const Mesh& level, const WorldDef& def = {}) : world(World::create(scene, def).value()) {
    scene.add_body(level).value();
  }

  void send(Point from, Point to) {
    ids.push_back(world.spawn({.position = from}).value());
    EXPECT_TRUE(world.go_to(ids.back(), {to}));
  }
  long count(GoalStatus status) const {
    return std::ranges::count_if(ids, [&](CharacterId id) { return world.character(id)->goal_status == status; });
  }
  /// Returns the seconds until all have arrived.
  float finish(float seconds) {
    while (count(GoalStatus::moving) > 0 && static_cast<float>(world.tick()) * world.tick_seconds() < seconds) {
      world.step();
      cut_short += std::ranges::count_if(world.events(), [](const Event& event) {
        return event.interrupted && event.kind != EventKind::window_close;
      });
      cut_short += std::ranges::count(world.events(), EventKind::edge_cancel, &Event::kind);
      for (const CharacterId one : ids) {
        for (const CharacterId other : ids) {
          if (one.index < other.index) nearest = std::min(nearest, glm::distance(place_of(one), place_of(other)));
        }
      }
    }
    EXPECT_EQ(count(GoalStatus::arrived), std::ssize(ids));
    return static_cast<float>(world.tick()) * world.tick_seconds();
  }
  Point place_of(CharacterId id) const { return world.character(id)->motion.position; }

  MeshScene scene;
  World world;
  std::vector<CharacterId> ids;
  long cut_short = 0;
  double nearest = INFINITY;
};

}  // namespace traceur::testing
