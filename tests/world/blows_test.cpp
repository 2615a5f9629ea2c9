// The hit rule, defences, healing, changes of team and weapons, queries against characters, and noises.
#include <gmock/gmock.h>

#include "support/fairground.hpp"

namespace traceur::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

MontageRef with_window(const Name& window) {
  return std::make_shared<const Montage>(Montage{.name = "stance", .length = 30, .windows = {{window, 0, 30}}});
}

struct Duel : Fairground {
  explicit Duel(const Name& weapon = "sword", double distance = 1.2, float target_yaw = 180,
                std::vector<WeaponRef> weapons = default_weapons())
      : Fairground(floor_slab()),
        attacker(add_character({.weapons = std::move(weapons)})),
        target(add_character({.position = {0, 0, distance}, .yaw = target_yaw, .team = "enemies"})) {
    steer(attacker, {.equip = weapon});
    play(1.5);
  }
  void strike(double seconds = 0.6) {
    steer(attacker, {.attack = true, .aim = feet(target) + Point(0, 1.2, 0)});
    play(seconds);
  }

  CharacterId attacker;
  CharacterId target;
};

TEST(HitRule, SeesTheBlowAndMayChangeOrCancelIt) {
  Duel duel;
  std::vector<Blow> seen;
  must(duel.world.set_hit_rule([&](Blow& blow) {
    seen.push_back(blow);
    blow.damage = 7;
    blow.reacts = false;
    if (seen.size() == 2) blow.cancel();
  }));
  duel.strike();
  ASSERT_EQ(seen.size(), 1U);
  EXPECT_EQ(seen[0].attacker, duel.attacker);
  EXPECT_EQ(seen[0].target, duel.target);
  EXPECT_EQ(seen[0].weapon, "sword");
  EXPECT_EQ(duel.view(duel.target).health, 93);
  EXPECT_EQ(duel.events_of(EventKind::hit)[0].amount, 7);
  must(duel.world.damage(duel.target, 50));
  EXPECT_EQ(duel.view(duel.target).health, 93);
}

TEST(HitRule, CannotChangeTheWorldOrLeaveNonsense) {
  Duel duel;
  must(duel.world.set_hit_rule([&](Blow& blow) {
    EXPECT_THAT(duel.world.remove(blow.target).error().message, HasSubstr("hit rule"));
    EXPECT_FALSE(duel.world.spawn({}));
    blow = {
        .damage = NAN, .push = Vec3(INFINITY), .direction = Vec3(NAN), .reaction = std::make_shared<const Montage>()};
  }));
  duel.strike();
  EXPECT_EQ(duel.view(duel.target).health, 100);
  EXPECT_TRUE(duel.world.load(duel.world.save()));
}

TEST(Defense, EachWindowDoesWhatItSays) {
  for (const Defense defense : {Defense::invulnerable, Defense::block, Defense::parry}) {
    Duel duel;
    must(duel.world.play_montage(duel.target, with_window(name_of(defense))));
    duel.strike(0.45);
    ASSERT_EQ(duel.events_of(EventKind::defended).size(), 1U);
    EXPECT_EQ(duel.events_of(EventKind::defended)[0].name, name_of(defense));
    EXPECT_TRUE(duel.events_of(EventKind::hit).empty());
    EXPECT_EQ(duel.view(duel.target).health, 100);
    EXPECT_NE(duel.view(duel.target).montage, nullptr);
    EXPECT_EQ(duel.view(duel.attacker).state, defense == Defense::parry ? State::damaged : State::attack);
    EXPECT_EQ(duel.view(duel.attacker).health, 100);
  }
}

TEST(Defense, ABlockDoesNotCoverTheBack) {
  Duel duel("sword", 1.2, 0);
  must(duel.world.play_montage(duel.target, with_window("block")));
  duel.strike();
  EXPECT_LT(duel.view(duel.target).health, 100);
}

TEST(Defense, AParriedArrowIsGoneAndTheArcherIsUnmoved) {
  Duel duel("bow", 8);
  must(duel.world.play_montage(duel.target, with_window("parry")));
  duel.strike(2);
  EXPECT_EQ(duel.events_of(EventKind::defended).size(), 1U);
  EXPECT_TRUE(duel.world.arrows().empty());
  EXPECT_EQ(duel.events_of(EventKind::action_start).back().name, "attack");
}

TEST(Healing, StopsAtFullHealthAndLeavesTheDead) {
  Duel duel;
  must(duel.world.damage(duel.target, 30));
  must(duel.world.heal(duel.target, 50));
  duel.play(0.1);
  EXPECT_EQ(duel.view(duel.target).health, 100);
  EXPECT_EQ(duel.events_of(EventKind::healed)[0].amount, 30);
  EXPECT_FALSE(duel.world.heal(duel.target, NAN));
  must(duel.world.damage(duel.target, 100));
  EXPECT_FALSE(duel.world.heal(duel.target, 10));
}

TEST(Teams, AnEnemyThatChangesSidesDropsItsTarget) {
  Fairground ground(floor_slab());
  const CharacterId hero = ground.spawn({0, 0, 4});
  const CharacterId enemy =
      ground.add_character({.team = "enemies", .behavior = {*Tree::create(melee_tree(), character_nodes())}});
  ground.play(0.3);
  EXPECT_EQ(ground.view(enemy).mind.target, hero);
  must(ground.world.set_team(enemy, "players"));
  ground.play(5);
  EXPECT_FALSE(ground.view(enemy).mind.target);
  EXPECT_EQ(ground.view(hero).health, 100);
}

TEST(Weapons, TheOneInHandOutlastsAChangeUnlessItIsTaken) {
  const std::vector<WeaponRef> weapons = default_weapons();
  Duel duel("sword", 9, 180, weapons);
  must(duel.world.set_posing(duel.attacker, Posing{}));
  duel.strike(0.1);
  must(duel.world.set_weapons(duel.attacker, {weapons[1], weapons[0]}));
  EXPECT_EQ(duel.view(duel.attacker).pose->weapons.size(), 2U);
  duel.play(0.1);
  EXPECT_EQ(duel.view(duel.attacker).weapon, weapons[0].get());
  EXPECT_EQ(duel.view(duel.attacker).state, State::attack);
  EXPECT_THAT(duel.world.set_weapons(duel.attacker, {weapons[0], weapons[0]}).error().message,
              HasSubstr("two weapons"));

  must(duel.world.set_weapons(duel.attacker, {weapons[1]}));
  duel.play(0.1);
  EXPECT_EQ(duel.view(duel.attacker).weapon, nullptr);
  EXPECT_EQ(duel.events_of(EventKind::equipped).back().name, "none");
  EXPECT_TRUE(duel.events_of(EventKind::action_end).back().interrupted);
  EXPECT_TRUE(duel.world.load(duel.world.save()));
}

TEST(Weapons, AnAttackInTheAirHitsAndKeepsTheJump) {
  for (const bool in_air : {false, true}) {
    Weapon sword = *default_weapons()[0];
    sword.attacks[1].in_air = in_air;
    Duel duel("sword", 1, 180, {std::make_shared<const Weapon>(sword)});
    must(duel.world.launch(duel.attacker, {0, 4, 0}));
    duel.strike(0.25);
    EXPECT_NEAR(duel.feet(duel.attacker).y, 0.5, 0.01);
    EXPECT_EQ(duel.view(duel.attacker).action.attack, in_air ? &duel.view(duel.attacker).weapon->attacks[1] : nullptr);
    duel.play(1);
    EXPECT_EQ(duel.events_of(EventKind::hit).size(), in_air ? 1U : 0U);
  }
}

TEST(CharacterQueries, FindTheFirstCapsuleAndStopAtWalls) {
  Fairground ground(floor_slab() + box(8, 8.1, 0, 3));
  const CharacterId first = ground.spawn({0, 0, 2});
  const CharacterId second = ground.add_character({.position = {0, 0, 5}, .team = "enemies"});
  const CharacterId hidden = ground.add_character({.position = {0, 0, 9}, .team = "ghosts"});
  const World& world = ground.world;

  const std::optional<CharacterHit> ray = world.raycast_characters({0, 1, -998}, {0, 1, 1002});
  ASSERT_TRUE(ray);
  EXPECT_EQ(ray->character, first);
  EXPECT_NEAR(ray->point.z, 1.7, 1e-3);
  EXPECT_NEAR(ray->normal.z, -1, 1e-4);
  EXPECT_EQ(world.raycast_characters({0, 1, 0}, {0, 1, 20}, {.except = first})->character, second);
  EXPECT_FALSE(world.raycast_characters({0.31, 1, 0}, {0.31, 1, 20}));
  EXPECT_FALSE(world.raycast_characters({0, 1, 6}, {0, 1, 20}));
  EXPECT_EQ(world.raycast_characters({0, 1, 6}, {0, 1, 20}, {.level = {0}})->character, hidden);
  EXPECT_FALSE(world.raycast_characters({NAN, 1, 0}, {0, 1, 20}));

  const std::optional<CharacterHit> sweep = world.sweep_characters({{0.3, 1, 0}, {2, 1, 0}, 0.2F}, {0, 0, 10});
  ASSERT_TRUE(sweep);
  EXPECT_NEAR(sweep->fraction, 0.16, 1e-3);
  EXPECT_THAT(world.overlap_characters({{0, 1, 5}, {0, 1, 5}, 5}), ElementsAre(first, second));
  EXPECT_THAT(world.overlap_characters({{0, 1, 5}, {0, 1, 5}, 5}, {.except_team = "players"}), ElementsAre(second));
}

TEST(Noises, AreMuffledByWallsAndIgnoredByFriends) {
  const auto hears = [](const Noise& noise, bool own) {
    Fairground ground(floor_slab() + box(-3.2, -3, 0, 3, -2, 2));
    const Behavior behavior{*Tree::create(melee_tree(), character_nodes()), {.points = {{0, 0, 0}}}};
    const CharacterId guard = ground.add_character({.team = "enemies", .behavior = behavior});
    must(ground.world.build_navigation(guard, Box{Point(-10), Point(10)}));
    must(ground.world.make_noise({noise.place, noise.radius, noise.muffled, own ? guard : CharacterId{}}));
    ground.play(3);
    return glm::distance(ground.feet(guard), noise.place) < 1.3;
  };
  EXPECT_TRUE(hears({{6, 0, 0}, 8}, false));
  EXPECT_FALSE(hears({{6, 0, 0}, 5}, false));
  EXPECT_FALSE(hears({{6, 0, 0}, 8}, true));
  EXPECT_FALSE(hears({{0, 0, -6}, 8}, false));
  EXPECT_TRUE(hears({{0, 0, -6}, 14}, false));
}

TEST(UserData, IsInEverySnapshotAndGoesWithTheCharacter) {
  Duel duel;
  duel.world.user_data(duel.target)->bytes.back() = std::byte{7};
  const Snapshot snapshot = duel.world.snapshot();
  const std::vector<std::byte> world = duel.world.save();
  must(duel.world.load_character(duel.attacker, *duel.world.save_character(duel.target)));
  EXPECT_EQ(duel.world.user_data(duel.attacker)->bytes.back(), std::byte{7});
  must(duel.world.remove(duel.target));
  EXPECT_EQ(duel.world.user_data(duel.target), nullptr);
  EXPECT_EQ(duel.world.user_data(duel.spawn({5, 0, 0}))->bytes.back(), std::byte{0});
  must(duel.world.restore(snapshot));
  EXPECT_EQ(duel.world.user_data(duel.target)->bytes.back(), std::byte{7});
  *duel.world.user_data(duel.target) = {};
  must(duel.world.load(world));
  EXPECT_EQ(duel.world.user_data(duel.target)->bytes.back(), std::byte{7});
}

}  // namespace
}  // namespace traceur::testing
