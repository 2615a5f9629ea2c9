// Weapons in a world. Times and amounts are read from the definitions, so that these hold for any tuning of them.
#include <gtest/gtest.h>

#include "traceur/core/text.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include "support/fairground.hpp"

namespace traceur::testing {
namespace {

const std::vector<WeaponRef> arsenal = default_weapons();
const Weapon& sword = *find_weapon(arsenal, "sword");
const Weapon& bow = *find_weapon(arsenal, "bow");
constexpr float plenty = 1000;

float notify_time(const MontageRef& montage, const Name& name) {
  return std::ranges::find(montage->notifies, name, &Marker::name)->time;
}

NotifyWindow window_of(const Attack& attack, const Name& name) {
  return *std::ranges::find(attack.montage->windows, name, &NotifyWindow::name);
}

Mesh wall_at(double z, double half_width = 5) {
  return sheet({-half_width, 0, z}, {half_width, 0, z}, {half_width, 4, z}, {-half_width, 4, z});
}

class Arena : public Fairground {
 public:
  explicit Arena(const Mesh& level = floor_slab(), const WorldDef& def = {}, std::vector<WeaponRef> weapons = arsenal)
      : Fairground(level, def), hero(add_character({.health = plenty, .weapons = std::move(weapons)})) {}

  CharacterId foe(Point position, float yaw = 180) {
    return add_character({.position = position, .yaw = yaw, .health = plenty, .team = "foes", .weapons = arsenal});
  }
  /// Gives an input for one tick, and then what of it is held.
  void press(const Input& input, double seconds = 0) {
    steer(hero, input);
    play(seconds);
  }
  void arm(const Name& weapon) { press({.equip = weapon}, 1.5); }
  float lost(CharacterId id) const { return plenty - view(id).health; }
  std::string in_hand(CharacterId id) const { return std::string(view(id).weapon ? view(id).weapon->name.view() : ""); }
  std::string names_of(EventKind kind) const {
    std::string text;
    for (const Event& event : events_of(kind)) text.append(text.empty() ? "" : " ").append(event.name.view());
    return text;
  }

  CharacterId hero;
};

class Fight : public ::testing::TestWithParam<float> {
 protected:
  static WorldDef rate() { return {.tick_rate = GetParam()}; }
};
INSTANTIATE_TEST_SUITE_P(, Fight, ::testing::Values(20.0F, 60.0F, 240.0F));

TEST(Equip, PlaysOverARunAndTheSamePressPutsItAway) {
  Arena arena;
  const CharacterId other = arena.foe({5, 0, 0});
  Input input = go();
  arena.press(input, 0.5);
  input.equip = "sword";
  arena.press(input, notify_time(sword.equip, grip_notify) - 0.04);
  EXPECT_EQ(arena.view(arena.hero).state, State::equip);
  EXPECT_EQ(arena.in_hand(arena.hero), "");
  arena.play(0.08);
  EXPECT_EQ(arena.in_hand(arena.hero), "sword");
  EXPECT_FLOAT_EQ(arena.view(arena.hero).motion.velocity.z, 4);
  EXPECT_EQ(arena.in_hand(other), "");
  arena.play(sword.equip->length);
  EXPECT_EQ(arena.view(arena.hero).state, State::move);

  arena.steer(arena.hero, {.equip = "bow"});
  arena.play(sword.stow->length + bow.equip->length - 0.05,
             [&] { EXPECT_EQ(arena.view(arena.hero).state, State::equip); });
  arena.arm("bow");
  EXPECT_EQ(arena.names_of(EventKind::equipped), "sword none bow none");
  EXPECT_EQ(arena.world.set_input(arena.hero, {.equip = "axe"}).error().message,
            "the character carries no weapon named \"axe\"");
}

TEST(Equip, CompletesAtOnceForAVaultAndWaitsForOneUnderWay) {
  Arena arena(floor_slab() + box(2, 3, 0, 1));
  Input input = charge();
  input.equip = "sword";
  arena.press(input);
  ASSERT_TRUE(arena.play_until(arena.hero, State::vault, 0.3));
  EXPECT_EQ(arena.in_hand(arena.hero), "sword");
  arena.press(input, 0.2);
  EXPECT_EQ(arena.view(arena.hero).state, State::vault);
  arena.play(2);
  EXPECT_EQ(arena.names_of(EventKind::equipped), "sword none");
}

TEST(Equip, AWeaponMayHoldItsBearerStillAndTurnOffGroundIk) {
  Weapon heavy = sword;
  heavy.equip_moving = false;
  Arena arena(floor_slab(), {}, {std::make_shared<const Weapon>(heavy)});
  must(arena.world.tune(arena.hero, {.feet = {.off_while_armed = true}}));
  must(arena.world.set_posing(arena.hero, Posing{}));
  arena.play(0.5);
  EXPECT_EQ(arena.view(arena.hero).pose->foot_ik.feet[0].weight, 1);
  arena.press({.move = {0, 1}, .equip = "sword"}, heavy.equip->length - 0.05);
  EXPECT_EQ(arena.feet(arena.hero).z, 0);
  arena.press({}, 1);
  EXPECT_EQ(arena.view(arena.hero).pose->foot_ik.feet[0].weight, 0);
}

TEST_P(Fight, ASwingHurtsEachFoeInItsArcOnceAndPushesItBack) {
  Arena arena(floor_slab(), rate());
  const std::array hit{arena.foe({0.45, 0, 1.35}), arena.foe({-0.45, 0, 1.35})};
  const std::array spared{arena.foe({0, 0, -1.2}), arena.foe({0, 0, 3}),
                          arena.add_character({.position = {-1.05, 0, 0.7}, .health = plenty})};
  arena.arm("sword");
  const Attack& first = sword.attacks[0];
  arena.press({.attack = true}, window_of(first, hit_window).begin - 0.06);
  EXPECT_TRUE(arena.events_of(EventKind::hit).empty());
  EXPECT_TRUE(arena.world.is_locked(arena.hero, "jump"));
  arena.play(2);
  for (const CharacterId id : hit) {
    EXPECT_EQ(arena.lost(id), first.damage);
    EXPECT_NEAR(glm::distance(arena.feet(id), {arena.feet(id).x > 0 ? 0.45 : -0.45, 0, 1.35}), first.push, 0.04);
  }
  for (const CharacterId id : spared) EXPECT_EQ(arena.lost(id), 0);
  EXPECT_FALSE(arena.world.is_locked(arena.hero, "jump"));
  const Event blow = arena.events_of(EventKind::hit).at(0);
  const Event wound = arena.events_of(EventKind::damage).at(0);
  EXPECT_EQ(std::tie(blow.character, wound.other, blow.name), std::tie(arena.hero, arena.hero, sword.name));
  EXPECT_EQ(blow.other, wound.character);
}

TEST_P(Fight, AComboGoesOnOnlyForAPressInItsWindowAndEveryBlowLands) {
  const NotifyWindow window = window_of(sword.attacks[0], combo_window);
  for (const bool in_time : {false, true}) {
    Arena arena(floor_slab(), rate());
    const CharacterId foe = arena.foe({0, 0, 1.5});
    arena.arm("sword");
    arena.press({.attack = true}, in_time ? window.begin + 0.06 : window.begin / 2);
    arena.press({.attack = true});
    arena.play(3, [&] {
      if (arena.view(arena.hero).action.attack == &sword.attacks[1]) arena.steer(arena.hero, {.attack = true});
    });
    float all = 0;
    for (const Attack& attack : sword.attacks) all += attack.damage;
    EXPECT_EQ(arena.lost(foe), in_time ? all : sword.attacks[0].damage);
    EXPECT_EQ(arena.events_of(EventKind::hit).size(), in_time ? 3U : 1U);
  }
}

TEST_P(Fight, ABladeDoesNotCutThroughAWall) {
  for (const double wall : {0.31, 0.5, 0.8, 1.1}) {
    Arena arena(floor_slab() + wall_at(wall), rate());
    const CharacterId foe = arena.foe({0, 0, wall + 0.31});
    arena.arm("sword");
    arena.play(2.5, [&] { arena.steer(arena.hero, {.attack = true}); });
    EXPECT_EQ(arena.lost(foe), 0) << wall;
    EXPECT_GE(arena.events_of(EventKind::impact).size(), 3U);
    EXPECT_EQ(arena.fault, "");
  }
  Arena arena(floor_slab() + box(0.6, 0.7, 0, 0.6), rate());
  const CharacterId foe = arena.foe({0, 0, 1.1});
  arena.arm("sword");
  arena.press({.attack = true}, 1);
  EXPECT_GT(arena.lost(foe), 0);
}

TEST(Sword, TwoWhoStrikeAtOnceAreBothHurtAndFriendlyFireIsAChoice) {
  Arena arena(floor_slab(), {.friendly_fire = true});
  const CharacterId twin =
      arena.add_character({.position = {0, 0, 1.7}, .yaw = 180, .health = plenty, .weapons = arsenal});
  for (const Input& input : {Input{.equip = "sword"}, Input{.attack = true}}) {
    arena.steer(twin, input);
    arena.press(input, 1.5);
  }
  EXPECT_EQ(arena.lost(twin), sword.attacks[0].damage);
  EXPECT_EQ(arena.lost(arena.hero), sword.attacks[0].damage);
}

TEST(Sword, ReachesAsFarAsItsBearerIsTallAndGivesItsOwnReaction) {
  Weapon club = sword;
  club.attacks[0].reaction = std::make_shared<const Montage>(Montage{.name = "stagger", .length = 3});
  Arena arena;
  const CharacterId giant = arena.add_character({.position = {0, 0, 3},
                                                 .yaw = 180,
                                                 .tuning = {scaled(ControllerSettings{}, 1.4F)},
                                                 .team = "giants",
                                                 .weapons = {std::make_shared<const Weapon>(club)}});
  must(arena.world.teleport(arena.hero, {0, 0, 0.7}));
  arena.steer(giant, {.attack = true, .equip = "sword"});
  arena.play(3);
  ASSERT_EQ(arena.view(arena.hero).state, State::damaged);
  EXPECT_EQ(arena.view(arena.hero).action.montage->name, Name("stagger"));
}

TEST_P(Fight, ABackstepKeepsItsFacingAndStopsAtWallsAndDrops) {
  const double length = -default_reactions().backstep->root.back().position.z;
  for (const auto& [level, end] : {std::pair{floor_slab(), -length},
                                   {floor_slab() + wall_at(-0.8), -0.5},
                                   {floor_slab(-0.5, far) + box(-far, far, -6, -5), -0.55}}) {
    Arena arena(level, rate());
    arena.press({.backstep = true});
    EXPECT_EQ(arena.view(arena.hero).state, State::backstep);
    arena.play(2);
    EXPECT_NEAR(arena.feet(arena.hero).z, end, end == -0.55 ? 0.25 : 0.01);
    EXPECT_NEAR(arena.feet(arena.hero).y, 0, 0.06);
    EXPECT_EQ(arena.view(arena.hero).motion.yaw, 0);
    EXPECT_EQ(arena.view(arena.hero).state, State::idle);
  }
}

TEST_P(Fight, AnArrowArcsThroughItsAimAndSticksInTheThinnestWall) {
  Weapon fast = bow;
  fast.arrow_speed = 400;
  for (const WeaponRef& weapon : {find_weapon(arsenal, "bow"), std::make_shared<const Weapon>(fast)}) {
    Arena arena(floor_slab() + wall_at(30), rate(), {weapon});
    const CharacterId behind = arena.foe({2, 0, 30.31});
    arena.arm("bow");
    const Point aim{2, 1.2, 30};
    arena.press({.draw = true, .aim = aim}, 3);
    EXPECT_EQ(arena.view(arena.hero).action.draw, 1);
    EXPECT_TRUE(arena.world.arrows().empty());
    double peak = 0;
    arena.press({.aim = aim});
    arena.play(2, [&] {
      for (const Arrow& arrow : arena.world.arrows()) peak = std::max(peak, arrow.position.y);
    });
    ASSERT_EQ(arena.world.arrows().size(), 1U);
    EXPECT_TRUE(arena.world.arrows()[0].stuck);
    EXPECT_LT(glm::distance(arena.world.arrows()[0].position, aim), 0.02);
    EXPECT_EQ(peak > 2, weapon->arrow_speed < 100);
    EXPECT_EQ(arena.lost(behind), 0);
    EXPECT_EQ(arena.events_of(EventKind::impact).size(), 1U);
    EXPECT_EQ(arena.view(arena.hero).state, State::idle);
  }
}

TEST_P(Fight, AnArrowThatIsLedMeetsARunnerAndOneThatIsNotMisses) {
  for (const bool led : {true, false}) {
    Arena arena(floor_slab(), rate());
    const CharacterId runner = arena.foe({-8, 0, 20}, 90);
    const CharacterId ally = arena.add_character({.position = {0, 0, 1}, .health = plenty});
    arena.arm("bow");
    arena.steer(runner, go(Gait::sprint, 90));
    arena.press({.attack = true});
    arena.play(2.5, [&] {
      const MotionState target = arena.view(runner).motion;
      const Vec3 velocity = led ? target.velocity : Vec3(0.0F);
      arena.steer(arena.hero, {.aim = lead_target(Point(bow.muzzle), target.position + Point(0, 1.2, 0), velocity,
                                                  bow.arrow_speed, bow.arrow_gravity)});
    });
    EXPECT_EQ(arena.lost(runner), led ? bow.attacks[0].damage : 0);
    EXPECT_EQ(arena.lost(ally), 0);
    if (!led) continue;
    EXPECT_EQ(arena.world.arrows()[0].victim, runner);
    EXPECT_LT(glm::distance(arena.world.arrows()[0].position, arena.feet(runner) + Point(0, 1.2, 0)), 0.3);
  }
}

TEST(Bow, ATapShootsWeaklyAndChangingWeaponShootsNothing) {
  Arena arena;
  arena.arm("bow");
  arena.press({.draw = true});
  arena.press({}, 2);
  EXPECT_NEAR(arena.events_of(EventKind::shot).at(0).speed, bow.arrow_speed * bow.least_draw, 1.5);
  arena.press({.draw = true}, 1);
  arena.press({.equip = "sword"}, 2);
  EXPECT_EQ(arena.events_of(EventKind::shot).size(), 1U);
  EXPECT_EQ(arena.in_hand(arena.hero), "sword");
}

TEST_P(Fight, AnArrowSticksInAWallThatRushesAtItAndGoesWithIt) {
  Random random(3);
  for (int round = 0; round < 6; ++round) {
    Arena arena(floor_slab(), rate());
    arena.arm("bow");
    const double start = arena.time();
    const BodyId wall = arena.add(wall_at(random.between(35, 38)), [=](double time) {
      return BodyPlacement{Point(0, 0, -20) * std::min(time - start, 1.5)};
    });
    arena.press({.attack = true, .aim = Point(0, 2, 15)}, 1.35);
    ASSERT_EQ(arena.world.arrows()[0].body, wall);
    const Point place = arena.on(wall, arena.world.arrows()[0].position);
    arena.play(0.5);
    EXPECT_LT(glm::distance(arena.on(wall, arena.world.arrows()[0].position), place), 1e-6);
    arena.remove(wall);
    arena.play(0);
    EXPECT_TRUE(arena.world.arrows().empty());
  }
}

TEST(Bow, AnArrowOutlivesItsShooter) {
  Arena arena;
  const CharacterId foe = arena.foe({0, 0, 30});
  arena.arm("bow");
  arena.press({.attack = true, .aim = Point(0, 1, 30)});
  while (arena.world.arrows().empty()) arena.play(0);
  must(arena.world.remove(arena.hero));
  arena.ids = {};
  arena.play(2);
  EXPECT_EQ(arena.lost(foe), bow.attacks[0].damage);
  EXPECT_EQ(arena.events_of(EventKind::hit).at(0).character, arena.hero);
}

TEST(Warp, GoesAfterItsMontageToAFloorWithRoomAndNowhereElse) {
  const Mesh level = floor_slab(-far, 12) + wall_at(3, 1) + box(-14, -4, 0, 6, -5, 5) + box(-5, 5, 1, 6, 5, 14);
  Mesh inside_out = level;
  for (auto& triangle : inside_out.triangles) std::swap(triangle[0], triangle[1]);
  const struct {
    std::optional<Point> aim;
    Point end;
    const char* refusal;
  } cases[] = {{Point(0, 1.4, 9), {0, 0, 9}, ""},   {Point(0, 6, -8), {0, 6, -8}, ""},
               {Point(0, 1, -4), {0, 0, -3.7}, ""}, {Point(-100, 0, 0), {-15, 0, 0}, ""},
               {std::nullopt, {0, 0, 2.7}, ""},     {Point(0, 1, 14), {}, "no_floor"},
               {Point(0, 1, -9), {}, "no_room"},    {Point(9, 0, 0), {}, "no_room"}};
  for (const Mesh& mesh : {level, inside_out}) {
    for (const auto& [aim, end, refusal] : cases) {
      Arena arena(mesh);
      arena.arm("warp");
      const MontageRef& cast = find_weapon(arsenal, "warp")->attacks[0].montage;
      arena.press({.attack = true, .aim = aim}, notify_time(cast, release_notify) - 0.04);
      EXPECT_EQ(arena.view(arena.hero).state, *refusal == 0 ? State::warp : State::idle);
      EXPECT_TRUE(arena.events_of(EventKind::teleport).empty());
      arena.play(1);
      EXPECT_LT(glm::distance(arena.feet(arena.hero), end), 0.05) << "to z = " << aim.value_or(Point(0.0)).z;
      EXPECT_EQ(arena.names_of(EventKind::warp_refused), refusal);
      EXPECT_EQ(arena.events_of(EventKind::teleport).size(), *refusal == 0 ? 1U : 0U);
    }
  }
}

TEST(Warp, ChecksItsPlaceAgainAndStandsBesideWhoeverIsThere) {
  Arena arena;
  const CharacterId foe = arena.foe({0, 0, 8});
  arena.arm("warp");
  arena.press({.attack = true, .aim = Point(0, 0, 8)});
  arena.play(1.5, [&] { EXPECT_LE(arena.overlap(), 0); });
  EXPECT_LT(glm::distance(arena.feet(arena.hero), arena.feet(foe)), 1);

  const Point before = arena.feet(arena.hero);
  arena.press({.attack = true, .aim = Point(0, 0, 0)}, 0.1);
  arena.add(box(-4, 4, 0.5, 9, -4, 4), steady(Point(0.0)));
  arena.play(1.5);
  EXPECT_EQ(arena.feet(arena.hero), before);
  EXPECT_EQ(arena.names_of(EventKind::warp_refused), "no_room");
}

TEST(Damage, StopsARunnerASecondHitBeginsAgainAndPoisonInterruptsNothing) {
  const float length = default_reactions().damaged->length;
  Arena arena;
  const CharacterId foe = arena.foe({5, 0, 0});
  arena.press(go(), 1);
  must(arena.world.damage(arena.hero, 1, {.reacts = false}));
  EXPECT_EQ(arena.view(arena.hero).state, State::move);
  const Point place = arena.feet(arena.hero);
  for (int hit = 0; hit < 2; ++hit) {
    must(arena.world.damage(arena.hero, 1));
    arena.play(length - 0.05, [&] { EXPECT_EQ(arena.view(arena.hero).state, State::damaged); });
  }
  EXPECT_EQ(arena.feet(arena.hero), place);
  EXPECT_TRUE(arena.play_until(arena.hero, State::move, 0.1));

  must(arena.world.damage(arena.hero, 2 * plenty, {foe}));
  arena.press({.move = {0, 1}, .attack = true, .backstep = true, .equip = "sword"}, 3);
  EXPECT_EQ(arena.view(arena.hero).state, State::dead);
  EXPECT_EQ(arena.events_of(EventKind::death).at(0).other, foe);
  EXPECT_EQ(arena.names_of(EventKind::action_end), "damaged damaged dead");
  must(arena.world.teleport(arena.hero, Point(0.0)));
  arena.arm("sword");
  EXPECT_EQ(arena.in_hand(arena.hero), "sword");
}

TEST(Damage, PushesNobodyWhoIsCrushed) {
  Arena arena(floor_slab() + wall_at(0.4));
  arena.add(wall_at(-0.5), steady({0, 0, 1}, 0.6));
  arena.play(1);
  ASSERT_EQ(arena.events_of(EventKind::crushed).size(), 1U);
  must(arena.world.damage(arena.hero, 1, {.push = {1, 0, 0}}));
  EXPECT_EQ(arena.view(arena.hero).motion.velocity, Vec3(0.0F));
}

TEST(Weapons, AGameMayLockThemAndAFaultyOneIsRefusedByName) {
  Arena arena;
  arena.arm("sword");
  for (const char* action : {"attack", "backstep", "equip"}) must(arena.world.lock(arena.hero, action));
  arena.press({.attack = true, .backstep = true, .equip = "bow"}, 1);
  EXPECT_EQ(arena.names_of(EventKind::action_start), "equip");

  const auto refusal = [&](std::vector<WeaponRef> weapons) {
    return arena.world.spawn({.weapons = std::move(weapons)}).error().message;
  };
  Weapon blunt = sword;
  blunt.attacks[1].blade.clear();
  EXPECT_EQ(refusal({std::make_shared<const Weapon>(blunt)}),
            "the weapon \"sword\": attack 2: blade needs from 1 to 1024 keys");
  EXPECT_EQ(refusal({arsenal[0], arsenal[0]}), "two weapons are named \"sword\"");
  Weapon loose = sword;
  loose.stowed.bone = "back";
  EXPECT_EQ(refusal({std::make_shared<const Weapon>(loose)}), "the weapon \"sword\": no bone is named \"back\"");
  EXPECT_EQ(refusal({nullptr}), "a weapon is null");
}

// Something that a character does, which passes through `state`.
struct Stunt {
  const char* name;
  State state;
  /// Given a size from 0 to 1.
  Mesh (*obstacle)(double);
  Name weapon;
  /// On every tick, for `seconds`.
  Input input;
  float seconds;
  std::optional<PathDef> path;
};

void PrintTo(const Stunt& stunt, std::ostream* out) { *out << stunt.name; }

Input with(Input input, bool Input::*press) {
  input.*press = true;
  return input;
}

Mesh far_wall(double size) { return wall_at(3 + size); }

const Stunt stunts[] = {
    {"Equip", State::equip, far_wall, {}, {.move = {0, 1}, .equip = "sword"}, 0.8F},
    {"Swap", State::equip, far_wall, "sword", {.equip = "bow"}, 1.3F},
    {"Combo", State::attack, far_wall, "sword", {.attack = true}, 2.2F},
    {"Draw", State::attack, far_wall, "bow", {.move = {1, 0}, .draw = true}, 1},
    {"Shot", State::attack, far_wall, "bow", {.attack = true}, 1.2F},
    {"Warp", State::warp, far_wall, "warp", {.attack = true, .aim = Point(4, 0, 0)}, 1},
    {"Backstep", State::backstep, [](double size) { return wall_at(-0.5 - size); }, {}, {.backstep = true}, 0.7F},
    {"Vault", State::vault, [](double size) { return box(2, 2.6 + size, 0, 0.9 + 0.3 * size); }, "sword", charge(),
     1.6F},
    {"Window",
     State::vault,
     [](double size) { return box(2, 2.3 + size, 0, 1) + box(2, 2.3 + size, 2.15, 5); },
     {},
     charge(),
     1.6F},
    {"Slide", State::slide, [](double size) { return box(3, 4 + size, 0.8, 5); }, {}, charge(), 1.8F},
    {"Climb", State::climb, [](double size) { return box(2, 9, 0, 1.6 + 0.9 * size); }, "bow", charge(), 2.2F},
    {"Hang",
     State::hang,
     [](double size) { return box(0.7, 9, 0, 2.8 + 0.3 * size); },
     {},
     with(charge(Gait::walk), &Input::jump),
     2.4F},
    {"Ladder", State::ladder, [](double) { return box(1, 9, 0, 3); }, "sword", go(), 3,
     PathDef{"ladder", {{0, 0, 1}, {0, 3, 1}}, {0, 1}}},
    {"Gap",
     State::wall_cling,
     [](double) { return box(1, 2, 0, 5, 0.23, 3) + box(1, 2, 0, 5, -3, -0.23); },
     {},
     go(),
     2.4F,
     PathDef{"wall_cling", {{0, 0, 1}, {0, 0, 2}}}},
};

// What has begun and not ended, or has ended twice.
std::string left_open(std::span<const Event> events) {
  using enum EventKind;
  const std::map<EventKind, EventKind> opener{{move_end, move_start},
                                              {window_close, window_open},
                                              {edge_end, edge_start},
                                              {edge_cancel, edge_start},
                                              {action_end, action_start}};
  std::map<std::pair<EventKind, std::string_view>, int> counts;
  std::string text;
  for (const Event& event : events) {
    if (!opener.contains(event.kind)) {
      ++counts[{event.kind, event.name.view()}];
    } else if (--counts[{opener.at(event.kind), event.name.view()}] < 0) {
      text.append("a stray ").append(name_of(event.kind)).append("; ");
    }
  }
  for (const auto& [closes, opens] : opener) {
    for (const auto& [key, count] : counts) {
      if (key.first == opens && count > 0) text.append(key.second).append(" is open; ");
    }
  }
  return text;
}

void note_events(const Arena& arena, std::vector<Event>& events) {
  std::ranges::copy_if(arena.world.events(), std::back_inserter(events),
                       [&](const Event& event) { return event.character == arena.hero; });
}

class Interruption : public ::testing::TestWithParam<Stunt> {
 protected:
  // Strikes the hero now, and lets all come to rest.
  static void strike(Arena& arena, std::vector<Event> events, bool fatal, Vec3 push) {
    const CharacterView before = arena.view(arena.hero);
    const Name asked = GetParam().input.equip;
    must(arena.world.damage(arena.hero, fatal ? plenty : 1, {.push = push}));
    ASSERT_EQ(arena.view(arena.hero).state, fatal ? State::dead : State::damaged);
    ASSERT_LT(glm::distance(before.motion.position, arena.feet(arena.hero)), 0.37);
    ASSERT_TRUE(before.state != State::equip || arena.in_hand(arena.hero) == asked.view());

    const auto earlier = static_cast<std::ptrdiff_t>(events.size());
    arena.steer(arena.hero, {});
    const auto note = [&] { note_events(arena, events); };
    const auto at_rest = [&] {
      const CharacterView view = arena.view(arena.hero);
      return view.action.kind == Action::none && view.montage == nullptr && view.motion.velocity == Vec3(0);
    };
    arena.play(fatal ? 6 : 0.1, note);  // A ragdoll passes through rest before it settles.
    for (const double end = arena.time() + 5; arena.time() < end && !at_rest();) arena.play(0, note);
    arena.play(0.1, note);

    const CharacterView view = arena.view(arena.hero);
    ASSERT_TRUE(at_rest()) << point_text(view.motion.position) << point_text(Point(view.motion.velocity));
    ASSERT_EQ(arena.fault + left_open(events), "");
    for (const Event& event : std::span(events).subspan(earlier)) {
      const bool is_own_arrow = event.kind == EventKind::hit && event.name == Name("bow");
      ASSERT_TRUE(event.kind != EventKind::hit || is_own_arrow);
      ASSERT_TRUE(event.kind != EventKind::shot && event.kind != EventKind::teleport) << name_of(event.kind);
    }
    for (const char* action : {"jump", "sprint", "crouch", "traverse", "drop", "path", "attack"}) {
      ASSERT_FALSE(arena.world.is_locked(arena.hero, action)) << action;
    }
    if (fatal) {
      ASSERT_EQ(view.state, State::dead);
      return;
    }
    ASSERT_TRUE(view.state == State::idle || view.state == State::crouch) << name_of(view.state);
    ASSERT_NEAR(view.capsule.radius, 0.3, 1e-6);
  }
};
INSTANTIATE_TEST_SUITE_P(, Interruption, ::testing::ValuesIn(stunts), [](const auto& run) { return run.param.name; });

TEST_P(Interruption, AHitOrADeathOnAnyTickLeavesNothingOpen) {
  const Stunt& stunt = GetParam();
  for (int round = 0; round < test_rounds(2); ++round) {
    Random random(round);
    const float tick_rate = round == 0 ? 60 : random.between(20, 45);
    Arena arena(floor_slab() + stunt.obstacle(random.between(0, 1)), {.tick_rate = tick_rate});
    arena.foe({stunt.state == State::attack ? 0 : -9, 0, 1.5});
    arena.ids = {arena.hero};
    if (stunt.path) arena.world.add_path(*stunt.path).value();
    if (!stunt.weapon.empty()) arena.arm(stunt.weapon);

    std::vector<Event> events;
    Input input = stunt.input;
    bool seen = false;
    for (const double end = arena.time() + stunt.seconds; arena.time() < end; input.equip = {}) {
      arena.press(input);
      seen = seen || arena.view(arena.hero).state == stunt.state;
      note_events(arena, events);
      const Snapshot moment = arena.world.snapshot();
      for (const bool fatal : {false, true}) {
        SCOPED_TRACE(::testing::Message() << "round " << round << ", tick " << arena.world.tick() << ", " << fatal);
        const float push = random.chance(0.3F) ? 0 : random.between(0, 1.5F);
        ASSERT_NO_FATAL_FAILURE(strike(arena, events, fatal, direction_of_yaw(random.between(0, 360)) * push));
        must(arena.world.restore(moment));
      }
    }
    EXPECT_TRUE(seen);
  }
}

}  // namespace
}  // namespace traceur::testing
