#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cstdlib>

#include "support/trial.hpp"

namespace traceur::testing {
namespace {

// Seconds. No fall within these levels lasts so long, and no move does.
constexpr float longest_spell = 4;

void act(Trial& trial, std::uint64_t seed) {
  Random random(seed);
  const Point position = trial.now().position;
  const float yaw = glm::length(position) > 8 ? yaw_of(Vec3(-position)) : random.between(0, 360);
  Input input = go(static_cast<Gait>(random.below(3)), yaw);
  if (random.chance(0.2F)) input.move *= random.between(0, 1);
  input.traverse = random.chance(0.75F);
  input.jump = random.chance(0.3F);
  input.crouch = random.chance(0.1F);
  if (random.chance(0.1F)) RC_ASSERT(trial.world.cancel_move(trial.id).has_value());
  if (random.chance(0.05F)) {
    RC_ASSERT(
        trial.world.launch(trial.id, direction_of_yaw(yaw) * random.between(0, 25) + world_up * 6.0F).has_value());
  }
  trial.play(input, random.between(0.05F, 1.2F));
}

TEST(Property, NoInputTakesACapsuleIntoARandomLevel) {
  // RapidCheck reads its settings from here alone. A value already set, for a longer run, is kept.
  setenv("RC_PARAMS", "seed=1 max_success=150 max_size=60", 0);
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
    RC_ASSERT(end.state == State::idle || end.state == State::crouch || end.position.y < -1);
    RC_ASSERT(end.velocity == Vec3(0.0F) || end.position.y < -1);
  }));
}

}  // namespace
}  // namespace traceur::testing
