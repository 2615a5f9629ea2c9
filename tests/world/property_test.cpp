#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cstdlib>

#include "support/fairground.hpp"

namespace traceur::testing {
namespace {

// Seconds. No fall within these levels lasts so long, and no move does.
constexpr float longest_spell = 4;

// RapidCheck reads its settings from here alone. A value already set, for a longer run, is kept.
void seed_properties() { setenv("RC_PARAMS", "seed=1 max_success=150 max_size=60", 0); }

float random_heading(Random& random, Point position) {
  return glm::length(position) > 8 ? yaw_of(Vec3(-position)) : random.between(0, 360);
}

Input random_input(Random& random, float yaw) {
  Input input = go(static_cast<Gait>(random.below(3)), yaw);
  if (random.chance(0.2F)) input.move *= random.between(0, 1);
  input.traverse = random.chance(0.75F);
  input.jump = random.chance(0.3F);
  input.crouch = random.chance(0.1F);
  return input;
}

void act(Trial& trial, std::uint64_t seed) {
  Random random(seed);
  const float yaw = random_heading(random, trial.now().position);
  const Input input = random_input(random, yaw);
  if (random.chance(0.1F)) RC_ASSERT(trial.world.cancel_move(trial.id).has_value());
  if (random.chance(0.05F)) {
    RC_ASSERT(
        trial.world.launch(trial.id, direction_of_yaw(yaw) * random.between(0, 25) + world_up * 6.0F).has_value());
  }
  trial.play(input, random.between(0.05F, 1.2F));
}

TEST(Property, NoInputTakesACapsuleIntoARandomLevel) {
  seed_properties();
  EXPECT_TRUE(rc::check([](const std::vector<std::uint16_t>& actions) {
    Random random(*rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()));
    const Mesh level = clutter(random, 5 + static_cast<int>(random.below(45))) + floor_slab();
    const float tick_rate = std::array{20.0F, 30.0F, 60.0F, 120.0F}[random.below(4)];
    const float turn = random.between(0, 360);
    Trial trial(level, {{0, 8, 0}, 0, tick_rate, turn, Point(random.between(-7000, 7000))});
    for (const std::uint16_t action : actions) act(trial, action);

    // Left alone, it comes to rest.
    const Sample end = trial.play({}, longest_spell);
    RC_ASSERT(trial.fault == "");
    RC_ASSERT(trial.events_of(EventKind::teleport).empty());
    RC_ASSERT(end.state == State::idle || end.state == State::crouch || end.state == State::hang ||
              end.state == State::balance || end.position.y < -1);
    RC_ASSERT(end.velocity == Vec3(0.0F) || end.position.y < -1);
  }));
}

TEST(Property, NobodyPassesThroughMovingBodiesOrAnotherCharacter) {
  seed_properties();
  EXPECT_TRUE(rc::check([] {
    Random random(*rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()));
    const float tick_rate = std::array{20.0F, 30.0F, 60.0F}[random.below(3)];
    Fairground ground(clutter(random, 8) + floor_slab(), {.tick_rate = tick_rate});
    for (int i = 0; i < 5; ++i) {
      const auto [mesh, course] = random_ride(random);
      ground.add(mesh, course);
    }
    for (int i = 0; i < 5; ++i) ground.spawn({2.0 * i - 4, 8, random.between(-3, 3)});

    // Ticks for which two have been well inside one another, as they may be where there is no room to part.
    int tangled = 0;
    while (ground.time() < 6) {
      for (const CharacterId id : ground.ids) {
        ground.steer(id, random_input(random, random_heading(random, ground.feet(id) * 2.0)));
      }
      ground.play(random.between(0.1F, 0.8F), [&] { tangled += ground.overlap() > 0.15 ? 1 : 0; });
    }
    RC_ASSERT(ground.fault == "");
    RC_ASSERT(static_cast<float>(tangled) < 0.25F * tick_rate || !ground.events_of(EventKind::crushed).empty());
  }));
}

}  // namespace
}  // namespace traceur::testing
