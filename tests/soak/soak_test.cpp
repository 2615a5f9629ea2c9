#include "io/scratch.hpp"
#include "soak/clutter.hpp"
#include "soak/shrink.hpp"
#include "support/fairground.hpp"
#include "support/modes.hpp"
#include "traceur/pose/limbs.hpp"

namespace traceur::testing {
namespace {

namespace fs = std::filesystem;
using Kind = soak::Fault::Kind;
using SoakTest = test::Scratch;

std::string message_of(const Result<std::optional<soak::Fault>>& fault) {
  return !fault ? fault.error().message : *fault ? (*fault)->message : "";
}

void expect_clean(const soak::Venue* venue, std::uint64_t seed, soak::StateCounts& states) {
  const soak::Round round = soak::play_round(venue, seed).value();
  EXPECT_EQ(round.failure ? round.failure->fault.message : "", "") << "seed " << seed;
  for (std::size_t i = 0; i < states.size(); ++i) states[i] += round.states[i];
}

TEST(Reference, AgreesWithBruteForce) {
  Random random(5);
  const Mesh mesh = moved(clutter(random, 30), 20, {5000, 3, -700});
  const soak::Reference reference(mesh);
  int touching = 0;
  for (int i = 0; i < 1500; ++i) {
    Point a(5000, 4, -700);
    Point b(0.0);
    for (int axis = 0; axis < 3; ++axis) {
      a[axis] += random.between(-1, 1) * (axis == 1 ? 2.0F : 11.0F);
      b[axis] = a[axis] + (i % 3 == 0 && axis != 1 ? 0 : random.between(-1, 1));
    }
    const double distance = reference.distance(a, b, 0.8);
    ASSERT_NEAR(distance, reference_distance(mesh, a, b, 0.8), 1e-5) << i;
    touching += distance < 0.8 ? 1 : 0;
  }
  EXPECT_GT(touching, 400);
}

TEST(Soak, ClutterHoldsInEveryState) {
  soak::StateCounts states{};
  for (int seed = 1; seed <= test_rounds(16); ++seed) expect_clean(nullptr, seed, states);
  for (std::size_t i = 0; i < states.size(); ++i) {
    const auto state = static_cast<State>(i);
    EXPECT_EQ(states[i] > 0, !is_any_of(state, State::montage, State::external, State::custom)) << name_of(state);
  }
}

TEST(Soak, AGamesModeHoldsInClutter) {
  const auto add_mode = [](ScenarioPlayer& player) {
    if (player.world().tick() == 1) must(player.world().add_mode(ball_mode(nullptr)));
  };
  for (int seed = 1; seed <= test_rounds(8); ++seed) {
    const soak::Round round = soak::play_round(nullptr, seed, add_mode).value();
    EXPECT_EQ(round.failure ? round.failure->fault.message : "", "") << "seed " << seed;
    EXPECT_GT(round.states[static_cast<std::size_t>(State::custom)], 0U);
  }
}

// Scenarios have no event for either. A nap is too short to be taken for being stuck.
TEST(Soak, SleepAndIkTargetsHoldInClutter) {
  Random random(3);
  int naps = 0;
  const auto meddle = [&](ScenarioPlayer& player) {
    World& world = player.world();
    for (const CharacterId id : player.characters()) {
      const CharacterView view = world.character(id).value();
      if (view.pose != nullptr) {
        for (const Transform& joint : view.pose->joints)
          ASSERT_TRUE(glm::length(joint.position) < 10 && std::abs(glm::length(joint.rotation) - 1) < 0.01F);
      }
      if (world.tick() % 5 != 0) continue;
      // A body would move through one who sleeps.
      const bool sleeps = !view.asleep && player.levels().size() == 1 && random.chance(0.03F);
      naps += sleeps ? 1 : 0;
      must(world.set_asleep(id, sleeps));
      if (!random.chance(0.1F)) continue;
      IkTarget target;
      target.on_character = random.chance(0.5F);
      target.point = soak::random_offset(random, 1.5F) + (target.on_character ? Point(0, 1, 0) : view.motion.position);
      target.weight = random.chance(0.3F) ? 0 : random.between(0, 1);
      must(world.set_ik_target(id, all_limbs[random.below(4)], target));
    }
  };
  for (int seed = 1; seed <= test_rounds(6); ++seed) {
    const soak::Round round = soak::play_round(nullptr, seed, meddle).value();
    EXPECT_EQ(round.failure ? round.failure->fault.message : "", "") << "seed " << seed;
  }
  EXPECT_GT(naps, 20);
}

TEST(Soak, RealLevelsHold) {
  const char* data = std::getenv("TRACEUR_TEST_DATA");
  if (data == nullptr) GTEST_SKIP() << "TRACEUR_TEST_DATA is not set";
  soak::StateCounts states{};
  for (const fs::path& file : fs::directory_iterator(fs::path(data) / "levels")) {
    const soak::Venue venue(load_level({file}).value());
    expect_clean(&venue, 1, states);
  }
  EXPECT_GT(states[static_cast<std::size_t>(State::climb)], 0U);
}

// Each was saved by a soak, and failed before its cause was mended.
TEST(Soak, WhatItOnceFoundStaysMended) {
  int count = 0;
  for (const fs::path& file : fs::directory_iterator(TRACEUR_FOUND)) {
    if (file.extension() != ".toml") continue;
    EXPECT_EQ(message_of(soak::find_fault(load_stage(file).value())), "") << file;
    ++count;
  }
  EXPECT_GT(count, 0);
}

// A runner on a floor, with a pane across its way at z = 3 and a block behind it, and then whatever `tamper` does.
std::optional<Kind> fault_after(const soak::Tamper& tamper) {
  Stage stage{{.seconds = 10, .characters = {{"runner", {}, {{.move = Vec2(0, 1)}}}}},
              {{floor_slab() + sheet({-6, 0, 3}, {6, 0, 3}, {6, 3, 3}, {-6, 3, 3}) + box(-12, -6, 0, 4, -3, 3)}}};
  const std::optional<soak::Fault> fault = soak::find_fault(std::move(stage), tamper).value();
  return fault ? std::optional(fault->kind) : std::nullopt;
}

soak::Tamper drive_to(Point place) {
  return [place](ScenarioPlayer& player) {
    (void)player.world().take_over(player.characters()[0]);
    must(player.world().drive(player.characters()[0], place, 0, false));
  };
}

// Goes back to the last tick but for the clock, which a character's own snapshot leaves alone.
soak::Tamper freeze_when(const std::function<bool(const CharacterView&)>& when, const Input& input) {
  return [=, saved = std::vector<std::byte>()](ScenarioPlayer& player) mutable {
    World& world = player.world();
    const CharacterId id = player.characters()[0];
    if (saved.empty() && when(*world.character(id))) saved = world.save_character(id).value();
    must(saved.empty() ? world.set_input(id, input) : world.load_character(id, saved));
  };
}

TEST(Soak, TellsEachKindOfFault) {
  EXPECT_EQ(fault_after({}), std::nullopt);
  EXPECT_EQ(fault_after(drive_to({0, 0, 2.702})), Kind::inside);
  EXPECT_EQ(fault_after(drive_to({0, 0, 2.699})), std::nullopt);
  EXPECT_EQ(fault_after(drive_to({0, 0, 3.4})), Kind::through);
  const auto seal_in = [](ScenarioPlayer& player) {
    must(player.world().teleport(player.characters()[0], {0, 0, -2}));
    player.world().step();
    drive_to({0, 0, -9})(player);
  };
  EXPECT_EQ(fault_after(seal_in), Kind::sealed);
  const auto in = [](State state) { return [state](const CharacterView& view) { return view.state == state; }; };
  EXPECT_EQ(fault_after(freeze_when(in(State::move), go())), Kind::frozen);
  EXPECT_EQ(fault_after(freeze_when(in(State::fall), {.jump = true})), Kind::wedged);
  EXPECT_EQ(fault_after(freeze_when(in(State::backstep), {.backstep = true})), Kind::endless);
}

TEST(Soak, TellsOfAGoalThatNeverEndsAndOfAFighterWithNoEnemy) {
  Stage stage{{.seconds = 30}, {{.mesh = floor_slab()}}};
  stage.scenario.characters = {{"courier"}, {"guard", {.position = {5, 0, 5}}}};
  stage.scenario.characters[1].def.behavior.tree = Tree::create(melee_tree(), character_nodes()).value();
  EXPECT_THAT(warnings_of(stage), ::testing::Contains(::testing::HasSubstr("nobody to fight")));
  const auto dither = [](ScenarioPlayer& player) {
    must(player.world().go_to(player.characters()[0], {{0, 0, player.world().tick() % 20 < 10 ? 9 : -9}}));
  };
  EXPECT_EQ(soak::find_fault(stage, dither).value().value().kind, Kind::aimless);
}

TEST_F(SoakTest, APlantedFaultIsCaughtShrunkAndSaved) {
  // Whoever jumps after 4 s is pressed into the floor that it left.
  const soak::Tamper sink = [](ScenarioPlayer& player) {
    World& world = player.world();
    for (const Event& event : std::vector(world.events().begin(), world.events().end())) {
      if (event.kind != EventKind::jump || player.time() < 4) continue;
      must(world.take_over(event.character));
      must(world.drive(event.character, event.place - Point(0, 0.1, 0), 0, false));
    }
  };
  const soak::Failure failure = soak::play_round(nullptr, 1, sink).value().failure.value();
  ASSERT_EQ(failure.fault.kind, Kind::inside);
  EXPECT_EQ(message_of(soak::find_fault(failure.stage, sink)), failure.fault.message);

  const soak::Failure least = soak::shrink(failure, sink);
  ASSERT_EQ(least.stage.scenario.characters.size(), 1U);
  EXPECT_LE(least.stage.scenario.characters[0].input.size(), 3U);
  EXPECT_LE(least.stage.levels[0].mesh.triangles.size(), 4U);
  EXPECT_GT(failure.stage.levels[0].mesh.triangles.size(), 100U);

  must(soak::save(least, folder / "least.toml"));
  const Stage saved = load_stage(folder / "least.toml").value();
  EXPECT_EQ(message_of(soak::find_fault(saved, sink)), least.fault.message);
  EXPECT_EQ(message_of(soak::find_fault(saved)), "");
}

}  // namespace
}  // namespace traceur::testing
