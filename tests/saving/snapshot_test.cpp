// Snapshots as bytes: they continue bit for bit, and bad ones are refused.
#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <map>
#include <set>

#include "same_bits/carnival.hpp"
#include "traceur/core/text.hpp"
#include "world/saving/archive.hpp"
#include "world/saving/fingerprints.hpp"

namespace traceur::testing {
namespace {

using ::testing::HasSubstr;
using Bytes = std::vector<std::byte>;

std::string message_of(const Result<>& result) { return result ? "" : result.error().message; }

Bytes resealed(Bytes bytes) {
  const std::size_t end = bytes.size() - 4;
  const std::uint32_t sum = checksum_of(std::span(bytes).first(end));
  for (std::size_t i = 0; i < 4; ++i) bytes[end + i] = static_cast<std::byte>(sum >> (8 * i));
  return bytes;
}

Result<> load(Carnival& carnival, std::uint64_t tick, const Bytes& bytes) {
  carnival.set_scene(tick);
  return carnival.world.load(bytes);
}

/// An empty floor, with a wall across it at z = 6.
struct Yard {
  explicit Yard(const WorldDef& def = {}) : world(World::create(scene, def).value()) {
    scene.add({{-9, -1, -9}, {9, 0, 18}});
    scene.add({{-9, 0, 6}, {9, 1, 7}});
  }
  void play(int ticks) {
    for (int i = 0; i < ticks; ++i) world.step();
  }
  Point feet(CharacterId id) const { return world.character(id)->motion.position; }

  PlainScene scene;
  World world;
};

TEST(Snapshots, TheChecksumIsThatOfZlib) {
  EXPECT_EQ(checksum_of(std::as_bytes(std::span("123456789", 9))), 0xCBF43926U);
}

// The follower has no cast of its own and no poses, and is thrown out of step before each load. So whatever the bytes
// left out would show on the next tick.
TEST(Snapshots, EveryTickContinuesInAFreshWorld) {
  Carnival original;
  original.pose_everyone();
  Carnival follower({.seed = 77}, false);
  std::set<std::string_view> seen;
  for (int tick = 0; tick < 1300; ++tick) {
    // On odd ticks it is saved after the game's calls, whose events are still to be published.
    if (tick % 2 == 1) original.direct();
    const Bytes bytes = original.world.save();
    ASSERT_EQ(message_of(load(follower, tick, bytes)), "") << tick;
    ASSERT_EQ(follower.hash_of_simulation(), original.hash_of_simulation()) << tick;
    for (const CharacterId id : original.characters()) {
      const CharacterView view = *original.world.character(id);
      seen.insert(name_of(view.state));
      if (view.goal_status == GoalStatus::moving && view.plan != nullptr) seen.insert("link");
    }
    if (std::ranges::any_of(original.world.arrows(), std::not_fn(&Arrow::stuck))) seen.insert("arrow");
    for (Carnival* carnival : {&original, &follower}) {
      if (tick % 2 == 0) carnival->direct();
      carnival->step();
    }
    ASSERT_TRUE(follower.world.save() == original.world.save()) << tick;
  }
  EXPECT_THAT(seen, ::testing::IsSupersetOf({"vault", "hang", "ladder", "attack", "warp", "montage", "link", "arrow"}));
}

TEST(Snapshots, RollingBackGivesTheSameFutureAgain) {
  Carnival carnival;
  carnival.pose_everyone();
  std::vector<Bytes> moments;
  std::vector<std::uint64_t> hashes;
  for (int tick = 0; tick < 900; ++tick) {
    if (tick % 53 == 0) moments.push_back(carnival.world.save());
    carnival.play(1);
    hashes.push_back(carnival.hash_of_simulation());
  }
  for (std::size_t i = moments.size(); i-- > 0;) {
    ASSERT_EQ(message_of(load(carnival, 53 * i, moments[i])), "");
    ASSERT_TRUE(carnival.world.save() == moments[i]);
    for (std::size_t tick = 53 * i; tick < std::min(53 * i + 150, hashes.size()); ++tick) {
      carnival.play(1);
      ASSERT_EQ(carnival.hash_of_simulation(), hashes[tick]) << "from " << 53 * i << ", on " << tick;
    }
  }
}

TEST(Snapshots, APoseGoesOnWhereALoadChangesLittle) {
  Carnival carnival;
  carnival.pose_everyone();
  carnival.play(100);
  const Snapshot with_poses = carnival.world.snapshot();
  const Bytes bytes = carnival.world.save();
  carnival.play(30);
  const std::uint64_t poses = carnival.hash_of_poses();

  ASSERT_TRUE(load(carnival, 100, bytes));
  const CharacterView runner = *carnival.world.character(carnival.characters().front());
  EXPECT_EQ(runner.pose->origin, runner.motion.position);
  ASSERT_TRUE(carnival.world.restore(with_poses));
  ASSERT_TRUE(carnival.world.load(bytes));
  carnival.play(30);
  EXPECT_EQ(carnival.hash_of_poses(), poses);
}

TEST(Snapshots, OneCharacterContinuesOnAnotherTickUnderAnotherHandle) {
  const CharacterDef runner{.weapons = default_weapons()};
  const CharacterDef guard{
      .behavior = {Tree::create(melee_tree(), character_nodes()).value(), {{{3, 0, 9}, {1, 0, 2}}}}};
  for (const CharacterDef& def : {runner, guard}) {
    Yard first({.characters_collide = false});
    Yard second({.characters_collide = false});
    const CharacterId original = first.world.spawn(def).value();
    const Input charge{.move = {0, 1}, .traverse = true, .equip = "bow"};
    ASSERT_TRUE(def.behavior.tree || first.world.set_input(original, charge));
    second.world.spawn({.position = {-5, 0, -5}}).value();
    const CharacterId copy = second.world.spawn({}).value();
    ASSERT_TRUE(first.world.build_navigation(original) && second.world.build_navigation(copy));
    second.play(1001);
    std::set<State> seen;
    for (int round = 0; round < 25; ++round) {
      first.play(3);
      ASSERT_EQ(message_of(second.world.load_character(copy, *first.world.save_character(original))), "");
      for (int tick = 0; tick < 20; ++tick) {
        first.play(1);
        second.play(1);
        seen.insert(second.world.character(copy)->state);
        ASSERT_TRUE(*second.world.save_character(copy) == *first.world.save_character(original)) << round;
      }
    }
    EXPECT_TRUE(seen.contains(State::vault));
  }
}

TEST(Snapshots, ACharacterNeedsItsPathAndItsPlace) {
  Carnival carnival;
  const CharacterId climber = carnival.characters()[6];
  while (carnival.world.character(climber)->state != State::ladder) carnival.play(1);
  const Bytes bytes = carnival.world.save_character(climber).value();
  carnival.play(200);
  EXPECT_EQ(message_of(carnival.world.load_character(climber, bytes)), "");
  EXPECT_EQ(carnival.world.character(climber)->state, State::ladder);

  Yard yard;
  const CharacterId id = yard.world.spawn({}).value();
  EXPECT_THAT(message_of(yard.world.load_character(id, bytes)), HasSubstr("on a path that the world lacks"));
  EXPECT_THAT(message_of(yard.world.load_character({}, bytes)), HasSubstr("never spawned"));
  EXPECT_FALSE(yard.world.save_character({}));
  EXPECT_THAT(message_of(yard.world.load(bytes)), HasSubstr("not of a whole world"));
  EXPECT_THAT(message_of(yard.world.load_character(id, yard.world.save())), HasSubstr("not of one character"));
}

TEST(Snapshots, WhatTheCallsAllowAtTheirLimitsLoads) {
  Yard yard;
  const CharacterId id = yard.world.spawn({.health = 3e38F, .tuning = {scaled(ControllerSettings{}, 2.0F)}}).value();
  ASSERT_TRUE(yard.world.go_to(id, {{0, 0, -6}}));
  yard.play(5);
  ASSERT_TRUE(yard.world.take_over(id));
  ASSERT_TRUE(yard.world.drive(id, Point(1e7), 1e30F, false));
  ASSERT_TRUE(yard.world.set_input(id, {.move = {1e30F, 0}, .aim = Point(-1e7)}));
  ASSERT_TRUE(yard.world.damage(id, 1e38F));
  ASSERT_TRUE(yard.world.add_volume({.type = "sky", .size = Vec3(1e5F), .yaw = 1e30F}));
  EXPECT_EQ(message_of(Yard().world.load(yard.world.save())), "");
}

// A character is left in a wall by putting the wall there behind the world's back.
TEST(Snapshots, ALoadIsCheckedAgainstTheLevel) {
  Yard yard;
  const std::size_t wall = yard.scene.add({{0.2, 0, -1}, {1, 2, 1}}, {{5, 0, 0}});
  const CharacterId id = yard.world.spawn({}).value();
  const Bytes before_any_tick = yard.world.save();
  yard.play(5);
  yard.scene.place(wall, {});
  const Point inside = yard.feet(id);
  const Bytes bytes = yard.world.save();
  const Bytes own = yard.world.save_character(id).value();
  const Snapshot snapshot = yard.world.snapshot();
  const auto moves_after = [&](const std::function<Result<>(World&)>& restore) {
    World world = World::create(yard.scene).value();
    world.spawn({.position = {-5, 0, 0}}).value();
    world.step();
    EXPECT_TRUE(restore(world));
    world.step();
    return world.character(id)->motion.position != inside;
  };
  for (const LevelState level : {LevelState::same, LevelState::changed}) {
    // A rollback in the very scene that it was taken in is trusted.
    EXPECT_EQ(moves_after([&](World& world) { return world.restore(snapshot, level); }), level == LevelState::changed);
    EXPECT_TRUE(moves_after([&](World& world) { return world.load(bytes, level); }));
    EXPECT_TRUE(moves_after([&](World& world) { return world.load_character(id, own, level); }));
  }
  EXPECT_TRUE(moves_after([&](World& world) { return world.load(before_any_tick); }));
}

TEST(Snapshots, AGamesOwnTableIsKnownByTheFingerprintThatVersion1GaveIt) {
  MoveTable table = default_move_table();
  table.max_angle = 60;
  constexpr std::uint64_t released = 0x7659D22FBB82270C;
  Yard first;
  const CharacterId id = first.world.spawn({.tuning = {.moves = std::make_shared<const MoveTable>(table)}}).value();
  Bytes bytes = first.world.save();
  const auto found = std::ranges::search(bytes, std::bit_cast<std::array<std::byte, 8>>(fingerprint_of(table)));
  ASSERT_FALSE(found.empty());
  std::ranges::copy(std::bit_cast<std::array<std::byte, 8>>(released), found.begin());
  ASSERT_EQ(message_of(first.world.load(resealed(bytes))), "");
  EXPECT_EQ(first.world.character(id)->tuning->moves->max_angle, 60);
}

TEST(Snapshots, OtherDefinitionsAreRefusedUntilTheyAreDeclared) {
  const auto axe = [](float damage) {
    Weapon weapon = *default_weapons().front();
    weapon.name = "axe";
    weapon.attacks.front().damage = damage;
    return CharacterDef{.weapons = {std::make_shared<const Weapon>(weapon)}};
  };
  const auto seeing = [](float metres) {
    MoveTable table = default_move_table();
    table.look_ahead = metres;
    return CharacterDef{.tuning = {.moves = std::make_shared<const MoveTable>(table)}};
  };
  const auto waiting = [](const char* seconds) {
    return CharacterDef{.behavior = {Tree::create({{{"nap", {"Wait", {{"seconds", seconds}}}}}}, {}).value()}};
  };
  const std::vector<std::tuple<CharacterDef, CharacterDef, CharacterDef, std::string>> cases{
      {axe(40), axe(41), axe(40), "a weapon named \"axe\""},
      {seeing(2), seeing(2.5F), seeing(2), "a move table"},
      {waiting("1"), waiting("2"), waiting("1"), "a tree named \"nap\""}};
  for (const auto& [saved, other, made_again, words] : cases) {
    Yard first;
    first.world.spawn(saved).value();
    Yard second;
    second.world.spawn(other).value();
    const Bytes before = second.world.save();
    EXPECT_THAT(message_of(second.world.load(first.world.save())), HasSubstr(words));
    EXPECT_TRUE(second.world.save() == before);
    ASSERT_TRUE(second.world.declare(made_again));
    EXPECT_EQ(message_of(second.world.load(first.world.save())), "");
    EXPECT_EQ(message_of(second.world.load(before)), "");
  }
  EXPECT_THAT(message_of(Yard({.tick_rate = 30}).world.load(Yard().world.save())),
              HasSubstr("tick_rate 60, and this world has 30"));
  EXPECT_THAT(message_of(Yard({.friendly_fire = true}).world.load(Yard().world.save())), HasSubstr("friendly_fire"));
  EXPECT_FALSE(Yard().world.declare(MontageRef()));
  EXPECT_FALSE(Yard().world.declare({.weapons = {nullptr}}));
}

TEST(Snapshots, ABuiltInTreeOfAnotherReleaseBeginsAgain) {
  Yard yard;
  const CharacterId id =
      yard.world.spawn({.behavior = {Tree::create(melee_tree(), character_nodes()).value()}}).value();
  yard.play(60);
  Bytes bytes = yard.world.save();
  // A definition's fingerprint comes just before its name.
  const auto name = std::ranges::search(bytes, std::as_bytes(std::span("\5melee", 6)));
  ASSERT_FALSE(name.empty());
  name.begin()[-1] ^= std::byte{1};
  ASSERT_EQ(message_of(yard.world.load(resealed(bytes))), "");
  const MindView mind = yard.world.character(id)->mind;
  EXPECT_EQ(mind.tree->status(mind.state, 0), NodeStatus::idle);
  yard.play(10);
  EXPECT_EQ(yard.world.character(id)->mind.activity, "patrol");
}

TEST(Snapshots, DamageIsRefusedAndChangesNothing) {
  Carnival carnival;
  carnival.play(100);
  const Bytes good = carnival.world.save();
  carnival.play(10);
  const Bytes now = carnival.world.save();
  for (std::size_t at = 0; at < good.size(); at += at < 40 ? 1 : 61) {
    Bytes flipped = good;
    flipped[at] ^= std::byte{0x10};
    ASSERT_FALSE(carnival.world.load(flipped)) << at;
    ASSERT_FALSE(carnival.world.load(std::span(good).first(at))) << at;
    if (at >= 4) {
      ASSERT_FALSE(carnival.world.load(resealed({good.begin(), good.begin() + static_cast<std::ptrdiff_t>(at)}))) << at;
    }
  }
  Bytes longer = good;
  longer.push_back({});
  EXPECT_THAT(message_of(carnival.world.load(resealed(longer))), HasSubstr("more after its end"));
  Bytes later = good;
  later[4] = std::byte{200};
  EXPECT_THAT(message_of(carnival.world.load(later)), HasSubstr("checksum"));
  EXPECT_THAT(message_of(carnival.world.load(resealed(later))), HasSubstr("version 200"));
  EXPECT_TRUE(carnival.world.save() == now);
}

// Flips a bit, or writes a byte, a float or the top of a double that is likely to matter.
void mutate(Bytes& bytes, Random& random) {
  constexpr std::array<std::uint32_t, 12> words{0,          0x7FC00000, 0x7F800000, 0xFF7FFFFF, 0x4B000000, 0xBF800000,
                                                0x00000001, 0xFFFFFFFF, 0x44FA0000, 0x41C00000, 0xC0A00000, 0x3F800000};
  const std::size_t at = random.below(static_cast<std::uint32_t>(bytes.size() - 8));
  const std::uint32_t way = random.below(4);
  if (way == 0) bytes[at] ^= static_cast<std::byte>(1U << random.below(8));
  if (way == 1) bytes[at] = static_cast<std::byte>(random.below(7) - 1);
  if (way == 2) bytes[at] = static_cast<std::byte>(random.below(256));
  const std::uint32_t word = words[random.below(words.size())];
  for (std::size_t i = 0; way == 3 && i < 4; ++i) bytes[at + i] = static_cast<std::byte>(word >> (8 * i));
}

// TRACEUR_FUZZ_ROUNDS asks for a longer run.
TEST(Snapshots, WhatPassesTheChecksumIsRefusedOrSafe) {
  const char* asked = std::getenv("TRACEUR_FUZZ_ROUNDS");
  const std::uint64_t rounds = asked != nullptr ? std::strtoull(asked, nullptr, 10) : 40;
  Carnival source;
  Carnival victim;
  std::array<int, 2> outcomes{};
  for (std::uint64_t round = 0; round < rounds; ++round) {
    Random random(round);
    source.play(23);
    const Bytes good = source.world.save();
    const std::vector<CharacterId> ids = source.characters();
    for (int trial = 0; trial < 16; ++trial) {
      SCOPED_TRACE(std::to_string(round) + "." + std::to_string(trial));
      ASSERT_EQ(message_of(load(victim, source.world.tick(), good)), "");
      victim.pose_everyone();
      const CharacterId id = ids[random.below(static_cast<std::uint32_t>(ids.size()))];
      const bool whole = trial % 2 == 0;
      Bytes bytes = whole ? good : source.world.save_character(id).value();
      for (std::uint32_t left = 1 + random.below(3); left > 0; --left) mutate(bytes, random);
      const Result<> loaded =
          whole ? victim.world.load(resealed(bytes)) : victim.world.load_character(id, resealed(bytes));
      ++outcomes[loaded ? 1 : 0];
      if (!loaded) {
        ASSERT_TRUE(victim.world.save() == good);
        continue;
      }
      for (int tick = 0; tick < 12; ++tick) victim.world.step();
      for (const CharacterId one : victim.characters())
        ASSERT_TRUE(is_finite(victim.world.character(one)->motion.position));
    }
  }
  EXPECT_GT(outcomes[0], 100);
  EXPECT_GT(outcomes[1], 100);
}

// What can be read of a world, whatever the built-in definitions are.
std::string account_of(const Carnival& carnival) {
  std::string text = "tick " + std::to_string(carnival.world.tick()) + "\n";
  for (const CharacterId id : carnival.characters()) {
    const CharacterView view = *carnival.world.character(id);
    const auto add = [&](std::string_view word) { text.append(word).append(" "); };
    add(name_of(view.state));
    add(view.team.view());
    add(view.weapon != nullptr ? view.weapon->name.view() : "none");
    add(name_of(view.goal_status));
    for (const Point point : {view.motion.position, Point(view.motion.velocity), view.capsule.b})
      add(point_text(point));
    for (const float number : {view.motion.yaw, view.health, view.input.move.y, view.montage_time, view.action.time,
                               view.path_distance, view.tuning->controller.run_speed}) {
      add(short_text(number));
    }
    for (const RoutePoint& point : view.route) add(name_of(point));
    if (view.plan != nullptr) add(point_text(view.plan->origin + Point(view.plan->path.back().position)));
    if (view.mind.tree != nullptr && view.mind.tree->find_key("mood")) {
      for (std::size_t key = 0; key < view.mind.tree->keys().size(); ++key)
        add(text_of(view.mind.tree->get(view.mind.state, key)));
      for (std::size_t node = 0; node < view.mind.tree->nodes().size(); ++node)
        add(name_of(view.mind.tree->status(view.mind.state, node)));
    }
    text.back() = '\n';
  }
  for (const Arrow& arrow : carnival.world.arrows()) text += "arrow " + point_text(arrow.position) + "\n";
  for (const Event& event : carnival.world.events()) text.append(name_of(event.kind)).append("\n");
  return text;
}

std::string contents_of(const std::string& file) {
  std::ifstream stream(file, std::ios::binary);
  return {std::istreambuf_iterator<char>(stream), {}};
}

// Each version has a sample for each of these: a moment at which the carnival has characters in all those states.
const std::map<std::string, std::set<State>> moments{{"", {State::attack, State::montage, State::ledge, State::climb}},
                                                     {"_vault", {State::vault}},
                                                     {"_hang", {State::hang}},
                                                     {"_ladder", {State::ladder}}};

std::string sample_of(std::uint32_t version, const std::string& moment) {
  return SAMPLES "/version_" + std::to_string(version) + moment;
}

// Only a version that has not been released may have its samples written again.
TEST(Snapshots, DISABLED_WriteTheSamplesOfTheLatestVersion) {
  for (const auto& [moment, wanted] : moments) {
    Carnival carnival;
    const auto has_come = [&, wanted = wanted] {
      std::set<State> states;
      for (const CharacterId id : carnival.characters()) {
        const CharacterView view = *carnival.world.character(id);
        if (wanted.size() > 1 || view.montage_time > 0.25F) states.insert(view.state);
      }
      return std::ranges::includes(states, wanted);
    };
    while (!has_come() && carnival.world.tick() < 20000) carnival.play(1);
    ASSERT_TRUE(has_come());
    const Bytes bytes = carnival.world.save();
    const std::string stem = sample_of(Archive::latest_version, moment);
    std::ofstream(stem + ".snapshot", std::ios::binary)
        .write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
    std::ofstream(stem + ".txt", std::ios::binary) << account_of(carnival);
  }
}

TEST(Snapshots, EveryVersionOpensAndItsMovesAreFinished) {
  for (std::uint32_t version = 1; version <= Archive::latest_version; ++version) {
    for (const auto& [moment, states] : moments) {
      SCOPED_TRACE(sample_of(version, moment));
      const std::string bytes = contents_of(sample_of(version, moment) + ".snapshot");
      const std::string account = contents_of(sample_of(version, moment) + ".txt");
      Carnival carnival({}, false);
      carnival.set_scene(std::stoull(account.substr(std::string_view("tick ").size())));
      ASSERT_EQ(message_of(carnival.world.load(std::as_bytes(std::span(bytes)))), "")
          << "docs/reference/world.md says how to change the format";
      EXPECT_EQ(account_of(carnival), account);
      std::vector<CharacterId> busy = carnival.characters();
      std::erase_if(busy, [&, states = states](CharacterId id) {
        const CharacterView view = *carnival.world.character(id);
        return !states.contains(view.state) || (view.plan == nullptr && !view.path);
      });
      EXPECT_FALSE(busy.empty());
      for (int tick = 0; tick < 400; ++tick) {
        carnival.play(1);
        for (const Event& event : carnival.world.events()) {
          const bool ends = event.kind == EventKind::move_end || event.kind == EventKind::edge_end;
          if (ends && !event.interrupted) std::erase(busy, event.character);
        }
      }
      EXPECT_TRUE(busy.empty());
      EXPECT_EQ(message_of(carnival.world.load(carnival.world.save())), "");
    }
  }
}

}  // namespace
}  // namespace traceur::testing
