// The built-in trees, in a world.
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "support/fairground.hpp"
#include "support/three_threads.hpp"
#include "traceur/world/world.hpp"

namespace traceur::testing {
namespace {

TreeRef melee() { return Tree::create(melee_tree(), character_nodes()).value(); }
TreeRef ranged() { return Tree::create(ranged_tree(), character_nodes()).value(); }
Mesh ground() { return box(-16, 16, -0.5, 0, -16, 16); }

class Arena {
 public:
  explicit Arena(const Mesh& level = ground(), const WorldDef& def = {}) : world(World::create(scene, def).value()) {
    scene.add_body(level).value();
  }

  CharacterId player(Point place) {
    return world.spawn({.position = place, .health = 1e5F, .team = "players"}).value();
  }
  CharacterId enemy(TreeRef tree, Point place = Point(0.0), Patrol patrol = {}) {
    return world.spawn({.position = place, .team = "enemies", .behavior = {std::move(tree), std::move(patrol)}})
        .value();
  }
  /// Stands where it is put, facing +Z.
  CharacterId sentry(TreeRef tree, Point place = Point(0.0)) { return enemy(std::move(tree), place, {{place}}); }

  CharacterView view(CharacterId id) const { return world.character(id).value(); }
  Point place(CharacterId id) const { return view(id).motion.position; }
  std::string activity(CharacterId id) const { return std::string(view(id).mind.activity.view()); }
  double time() const { return static_cast<double>(world.tick()) * world.tick_seconds(); }

  /// Returns whether `done` came to hold.
  bool play(
      double seconds, const std::function<bool()>& done = [] { return false; }) {
    for (const double end = time() + seconds; time() < end;) {
      world.step();
      if (done()) return true;
    }
    return false;
  }

  MeshScene scene;
  World world;
};

TEST(Perception, NoticesOnlyHostilesInViewAndInTheOpen) {
  const auto notices = [](Point place, const Mesh& level = ground(), const Name& team = "players") {
    Arena arena(level);
    const CharacterId guard = arena.sentry(melee());
    arena.world.spawn({.position = place, .team = team}).value();
    return arena.play(0.3, [&] { return bool(arena.view(guard).mind.target); });
  };
  EXPECT_TRUE(notices({0, 0, 5.9}));
  EXPECT_FALSE(notices({0, 0, 6.1}));
  EXPECT_TRUE(notices(Point(direction_of_yaw(-58) * 4.0F)));
  EXPECT_FALSE(notices(Point(direction_of_yaw(62) * 4.0F)));
  EXPECT_FALSE(notices({0, 0, 4}, ground(), "enemies"));
  EXPECT_FALSE(notices({0, 0, 4}, ground() + box(2, 2.1, 0, 2.5)));
  EXPECT_TRUE(notices({0, 0, 4}, ground() + box(3, 3.1, 0, 1.5))) << "its head shows";
}

TEST(Perception, FindsTheOneInTheOpenAmongManyTeamsAndHiddenOthers) {
  Arena arena(ground() + box(1.5, 1.6, 0, 3));
  for (int i = 0; i < 6; ++i) {
    arena.world.spawn({.position = {i - 3, 0, 3}, .team = std::string_view("abcdef").substr(i, 1)}).value();
  }
  const CharacterId archer = arena.sentry(ranged());
  arena.world.spawn({.position = {1, 0, -1}, .team = "enemies"}).value();
  const CharacterId open = arena.player({0, 0, -9});
  EXPECT_TRUE(arena.play(3, [&] { return bool(arena.view(archer).mind.target); }));
  EXPECT_EQ(arena.view(archer).mind.target, open);
}

TEST(Perception, KeepsATargetToTheLargerRadiusAndThenForItsMemory) {
  Arena arena;
  const CharacterId archer = arena.sentry(ranged());
  const CharacterId hero = arena.player({0, 0, -9});
  arena.play(0.5);
  must(arena.world.teleport(hero, {11.5, 0, 0}));
  arena.play(6);
  EXPECT_EQ(arena.view(archer).mind.focus, hero);
  EXPECT_NEAR(arena.view(archer).motion.yaw, 90, 1);
  must(arena.world.teleport(hero, {14, 0, 0}));
  const double left = arena.time();
  EXPECT_TRUE(arena.play(6, [&] { return !arena.view(archer).mind.target; }));
  EXPECT_NEAR(arena.time() - left, 5, 0.15);
  EXPECT_FALSE(arena.view(archer).mind.focus);
  EXPECT_EQ(arena.view(archer).input.face, Vec2(0.0F));
  EXPECT_EQ(arena.activity(archer), "wait");
}

TEST(Perception, DamageRevealsTheAttackerAndDeathDropsIt) {
  Arena arena;
  const CharacterId guard = arena.sentry(melee());
  const CharacterId hero = arena.player({0, 0, -9});
  must(arena.world.damage(guard, 1, {.attacker = hero}));
  EXPECT_TRUE(arena.play(6, [&] { return arena.view(hero).health < 1e5F; }));
  must(arena.world.damage(hero, 1e5F));
  arena.play(0.11);
  EXPECT_FALSE(arena.view(guard).mind.target);
  EXPECT_TRUE(arena.play(1.2, [&] { return arena.activity(guard) == "patrol"; }));
}

TEST(Patrol, GoesRoundOrBackAndForthEitherWay) {
  const std::vector<Point> points{{0, 0, 0}, {0, 0, 2}, {2, 0, 2}};
  const std::map<std::pair<bool, bool>, std::string> orders{
      {{true, false}, "012012"}, {{true, true}, "210210"}, {{false, false}, "012101"}, {{false, true}, "210121"}};
  for (const auto& [options, expected] : orders) {
    Arena arena(ground(), {.tick_rate = 30});
    const CharacterId guard = arena.enemy(melee(), {2, 0, 0.5}, {points, options.first, options.second});
    std::string order;
    arena.play(25, [&] {
      for (const char i : {'0', '1', '2'}) {
        if (glm::distance(arena.place(guard), points[i - '0']) < 0.5 && !order.ends_with(i)) order += i;
      }
      EXPECT_LT(glm::length(arena.view(guard).motion.velocity), 1.51F);
      return order.size() == 6;
    });
    EXPECT_EQ(order, expected);
  }
}

TEST(Patrol, WithNoPathWandersOnItsOwnSideOfAWall) {
  Arena arena(ground() + box(1, 1.2, 0, 1), {.tick_rate = 30});
  const CharacterId guard = arena.enemy(melee());
  double walked = 0;
  arena.play(40, [&] {
    walked += glm::length(arena.view(guard).motion.velocity) / 30;
    EXPECT_LT(glm::length(arena.place(guard)), 5.5);
    return arena.place(guard).z > 1;
  });
  EXPECT_LT(arena.place(guard).z, 1);
  EXPECT_GT(walked, 15);
}

TEST(Enemy, AHitAtAnyMomentHoldsItAndThenItThinksAfresh) {
  for (const TreeRef& tree : {melee(), ranged()}) {
    Arena arena(ground(), {.tick_rate = 30});
    const CharacterId foe = arena.sentry(tree);
    const CharacterId hero = arena.player({0, 0, 4.5});
    for (int tick = 0; tick < 110; ++tick) {
      arena.world.step();
      const Snapshot before = arena.world.snapshot();
      must(arena.world.damage(foe, 1));
      must(arena.world.set_key(foe, "activity", Name("patrol")));
      ASSERT_TRUE(arena.play(0.6, [&] {
        EXPECT_EQ(arena.view(foe).input.move, Vec2(0.0F));
        EXPECT_EQ(arena.activity(foe), arena.view(foe).state == State::damaged ? "hit" : "wait");
        return arena.view(foe).state != State::damaged;
      }));
      const float health = arena.view(hero).health;
      EXPECT_TRUE(arena.play(6, [&] { return arena.view(hero).health < health; })) << tick;
      must(arena.world.restore(before));
    }
  }
}

TEST(Enemy, MeleeFollowsItsTargetOverAWall) {
  Arena arena(ground() + box(2, 2.4, 0, 1.1));
  const CharacterId guard = arena.sentry(melee());
  const CharacterId hero = arena.player({0, 0, 5.5});
  bool vaulted = false;
  EXPECT_TRUE(arena.play(5, [&] {
    vaulted = vaulted || arena.view(guard).state == State::vault;
    return arena.view(hero).health < 1e5F;
  }));
  EXPECT_TRUE(vaulted);
}

TEST(Enemy, ASwordsmanOfAnySizeHitsATargetOfAnySize) {
  constexpr std::array sizes{std::pair(0.25F, 1.0F), std::pair(0.5F, 1.0F),  std::pair(2.0F, 1.0F),
                             std::pair(4.0F, 1.0F),  std::pair(1.0F, 0.25F), std::pair(1.0F, 0.5F),
                             std::pair(1.0F, 2.0F),  std::pair(1.0F, 4.0F)};
  for (const auto& [own, other] : sizes) {
    Arena arena;
    CharacterDef guard{.team = "enemies", .behavior = {melee(), {{Point(0.0)}}}};
    CharacterDef hero{.position = {0, 0, 4}, .health = 1e5F, .team = "players"};
    guard.tuning.controller = scaled(ControllerSettings{}, own);
    hero.tuning.controller = scaled(ControllerSettings{}, other);
    arena.world.spawn(guard).value();
    const CharacterId target = arena.world.spawn(hero).value();
    EXPECT_TRUE(arena.play(4, [&] { return arena.view(target).health < 1e5F; })) << own << " against " << other;
  }
}

TEST(Enemy, OneThatLosesSightGoesToWhereItLastSawAndGivesUp) {
  Arena arena;
  const CharacterId guard = arena.sentry(melee());
  const CharacterId hero = arena.player({0, 0, 5.5});
  ASSERT_TRUE(arena.play(1, [&] { return bool(arena.view(guard).mind.target); }));
  must(arena.world.teleport(hero, {-14, 0, -14}));
  EXPECT_TRUE(arena.play(4, [&] { return glm::distance(arena.place(guard), Point(0, 0, 5.5)) < 1; }));
  EXPECT_TRUE(arena.view(guard).mind.target);
  EXPECT_TRUE(arena.play(3, [&] { return !arena.view(guard).mind.target; }));
  EXPECT_GT(arena.place(guard).z, 4);
}

TEST(Enemy, ATargetOnACrateIsNotSafeAndOneOutOfReachIsKeptNear) {
  Arena crate(ground() + box(3, 4.2, 0, 1.1, -0.6, 0.6));
  crate.sentry(melee());
  const CharacterId hero = crate.player({0, 1.1, 3.6});
  EXPECT_TRUE(crate.play(6, [&] { return crate.view(hero).health < 1e5F; }));

  Arena pit(box(-9, 3, -0.5, 0, -9, 9) + box(7, 9, -0.5, 0, -9, 9));
  const CharacterId guard = pit.sentry(melee(), {0, 0, 0.5});
  must(pit.world.damage(guard, 1, {.attacker = pit.player({0, 0, 7.6})}));
  EXPECT_TRUE(pit.play(5, [&] { return pit.place(guard).z > 2; }));
  pit.play(3);
  EXPECT_NEAR(pit.place(guard).y, 0, 0.05);
}

TEST(Enemy, AttackersFromOneSideSpreadRoundTheirTarget) {
  Arena arena;
  const TreeRef tree = melee();
  // Held still, so that the blows do not push it about.
  const CharacterId hero = arena.player({0, 0, 0});
  must(arena.world.take_over(hero));
  std::vector<CharacterId> band;
  for (const double x : {-0.4, 0.4}) {
    for (const double z : {-4.2, -5.0}) band.push_back(arena.sentry(tree, {x, 0, z}));
  }
  std::map<std::uint32_t, float> first_blows;
  arena.play(6, [&] {
    for (const Event& event : arena.world.events()) {
      if (event.kind == EventKind::hit)
        first_blows.emplace(event.character.index, yaw_of(Vec3(arena.place(event.character))));
    }
    return false;
  });
  EXPECT_EQ(first_blows.size(), band.size());
  for (const auto& [one, bearing] : first_blows) {
    for (const auto& [other, its] : first_blows) {
      if (one >= other) continue;
      EXPECT_GT(std::abs(wrap_degrees(bearing - its)), 40) << one << " and " << other;
    }
  }
}

TEST(Enemy, AnArcherLeadsARunner) {
  Arena arena;
  arena.sentry(ranged());
  const CharacterId hero = arena.player({-5, 0, 8});
  must(arena.world.set_input(hero, {.move = {1, 0}}));
  EXPECT_TRUE(arena.play(2.2, [&] { return arena.view(hero).health < 1e5F; }));
}

TEST(Enemy, AnArcherWarpsToWhereItCanStillSee) {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    // The places straight away from the target are behind a wall.
    Arena arena(ground() + box(-1.2, -1, 0, 4), {.tick_rate = 30, .seed = seed});
    const CharacterId archer = arena.sentry(ranged());
    const CharacterId hero = arena.player({0, 0, 2});
    EXPECT_TRUE(arena.play(3, [&] { return glm::length(arena.place(archer)) > 1; }));
    EXPECT_GE(glm::distance(arena.place(archer), arena.place(hero)), 5);
    EXPECT_GT(arena.place(archer).z, -1);
    EXPECT_EQ(arena.view(hero).health, 1e5F);
  }
}

TEST(Enemy, ACorneredArcherHoldsItsFireUntilTheTargetIsFarEnough) {
  Arena arena(box(-1, 7, -0.5, 0, -2, 2));
  const CharacterId archer = arena.sentry(ranged());
  const CharacterId hero = arena.player({0, 0, 3});
  const auto is_hurt = [&] { return arena.view(hero).health < 1e5F; };
  EXPECT_FALSE(arena.play(4, is_hurt));
  EXPECT_LT(glm::length(arena.place(archer)), 0.1);
  must(arena.world.teleport(hero, {0, 0, 6}));
  EXPECT_TRUE(arena.play(6, is_hurt));
}

struct Calls {
  int starts = 0;
  int aborts = 0;
  std::vector<double> times;
};

TreeRef counting(Calls& calls) {
  const NodeKind kind{.name = "Count",
                      .tick =
                          [](NodeCall& call) {
                            Calls& all = *static_cast<Calls*>(call.user());
                            all.starts += call.starting() ? 1 : 0;
                            all.times.push_back(call.time());
                            call.agent<Thinker>().input().move = {1, 0};
                            return NodeStatus::running;
                          },
                      .abort =
                          [](NodeCall& call) {
                            ++static_cast<Calls*>(call.user())->aborts;
                            return NodeStatus::aborted;
                          },
                      .user = &calls};
  return Tree::create({{{"main", {"Count"}}}}, {&kind, 1}).value();
}

TEST(Thinking, AGamesOwnTaskIsAbortedOnceHoweverItIsDropped) {
  Calls calls;
  Arena arena;
  const CharacterId id = arena.enemy(counting(calls));
  arena.play(0.5);
  EXPECT_GT(arena.place(id).x, 0.5);
  must(arena.world.damage(id, 1));
  arena.play(0.45);
  EXPECT_EQ(arena.view(id).motion.velocity, Vec3(0.0F));
  arena.play(0.3);
  must(arena.world.damage(id, 100));
  arena.play(0.3);
  EXPECT_EQ(calls.starts, calls.aborts);
  must(arena.world.teleport(id, Point(0.0)));
  arena.play(0.3);
  must(arena.world.set_behavior(id, {counting(calls)}));
  arena.play(0.3);
  EXPECT_EQ(calls.starts, calls.aborts + 1);
  must(arena.world.remove(id));
  EXPECT_EQ(calls.starts, calls.aborts);
}

TEST(Thinking, IsSharedEvenlyAmongTicks) {
  Calls calls;
  Arena arena;
  const TreeRef tree = counting(calls);
  for (int i = 0; i < 18; ++i) arena.enemy(tree, {0, 0, i - 9});
  for (int tick = 0; tick < 12; ++tick) {
    arena.world.step();
    EXPECT_EQ(std::exchange(calls.times, {}).size(), 3U);
  }
}

TEST(Thinking, ABattleIsTheSameOnAnyThreadsAndFromASnapshot) {
  const Mesh level = ground() + box(0, 0.4, 0, 1, -3, 3);
  ThreeThreads threads;
  Arena first(level);
  Arena second(level, {.tasks = &threads});
  const std::array trees{melee(), melee(), ranged()};
  std::vector<CharacterId> ids;
  for (int i = 0; i < 18; ++i) {
    const bool north = i % 2 == 0;
    ids.push_back(first.world
                      .spawn({.position = {i * 0.5 - 4, 0, north ? 2.5 : -2.5},
                              .yaw = north ? 180.0F : 0.0F,
                              .team = north ? "north" : "south",
                              .behavior = {trees[i % 3]}})
                      .value());
  }
  first.play(1.3);
  must(second.world.restore(first.world.snapshot()));
  first.play(3);
  second.play(3);
  float health = 0;
  for (const CharacterId id : ids) {
    EXPECT_EQ(first.place(id), second.place(id));
    EXPECT_TRUE(std::ranges::equal(first.view(id).mind.state, second.view(id).mind.state));
    health += first.view(id).health;
  }
  EXPECT_LT(health, 1500);
}

TEST(Thinking, ShowsItsSightItsRangeAndItsPatrol) {
  Arena arena;
  const CharacterId archer = arena.enemy(ranged(), Point(0.0), {{{0, 0, 0}, {0, 0, 14}}});
  arena.play(0.2);
  const auto reach = [&](bool DebugLayers::*layer) {
    DebugLayers layers{.navigation = false, .sight = false, .avoid = false, .patrol = false};
    layers.*layer = true;
    DebugDraw out;
    arena.world.draw_debug(archer, layers, out);
    double furthest = 0;
    for (const DebugDraw::Line& line : out.lines) furthest = std::max(furthest, glm::length(line.to));
    return furthest;
  };
  EXPECT_NEAR(reach(&DebugLayers::sight), 10, 0.01);
  EXPECT_NEAR(reach(&DebugLayers::avoid), 5, 0.01);
  EXPECT_NEAR(reach(&DebugLayers::patrol), 14.25, 0.01);
}

}  // namespace
}  // namespace traceur::testing
