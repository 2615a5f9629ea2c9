// Leaps over gaps, and all that can be done from a hang.
#include <gtest/gtest.h>

#include "support/body_watch.hpp"
#include "support/courses.hpp"

namespace traceur::testing {
namespace {

// Metres from an edge down to the feet of a hanging character, and out to them.
constexpr double below = 1.92;
constexpr double out = 0.34;

const Input toward_left = go(Gait::run, 90);
const Input toward_right = go(Gait::run, -90);

Input jumping(Input input = {}) {
  input.jump = true;
  return input;
}

// Every test runs square to the axes, and askew far away at a low tick rate; always with a body.
class Edges : public ::testing::TestWithParam<TrialDef> {
 protected:
  Trial& start(const Mesh& level, Point position, float yaw = 0) {
    TearDown();
    TrialDef def = GetParam();
    def.position = position;
    def.yaw = yaw;
    // A forearm cuts an outside corner as the hands go round it.
    body_.emplace(trial_.emplace(level, def), 0.37);
    return *trial_;
  }
  // Jumps at an edge at z = 0, and comes to rest on it.
  Trial& hang_on(const Mesh& obstacle, float yaw = 0) {
    Trial& trial = start(floor_slab() + obstacle, {0, 0, -0.6}, yaw);
    trial.play(jumping(go(Gait::walk, yaw)), 0);
    trial.play_until(State::hang, charge(Gait::walk, yaw), 1);
    trial.play({}, 1);
    return trial;
  }
  void TearDown() override {
    if (!trial_) return;
    EXPECT_EQ(trial_->fault + body_->faults(), "") << trial_->moves();
    EXPECT_TRUE(trial_->events_of(EventKind::teleport).empty());
  }

 private:
  std::optional<Trial> trial_;
  std::optional<BodyWatch> body_;
};

INSTANTIATE_TEST_SUITE_P(, Edges,
                         ::testing::Values(TrialDef{},
                                           TrialDef{.tick_rate = 30, .turn = 127, .shift = {-5000.3, 2.7, 4999.1}}),
                         [](const auto& run) { return std::to_string(static_cast<int>(run.param.tick_rate)) + "Hz"; });

int planted_limbs(const Trial& trial) {
  int count = 0;
  for (const Contact& contact : trial.view().pose->contacts) count += contact.planted ? 1 : 0;
  return count;
}

TEST_P(Edges, LeapsAnyGapInItsRange) {
  for (const double width : {1.0, 2.2, 3.5}) {
    for (const double rise : {-1.5, 0.0, 0.5}) {
      for (const auto& [gait, yaw] : {std::pair{Gait::run, 0.0F}, {Gait::sprint, 40.0F}}) {
        Trial& trial = start(box(-far, 0, -9, 0) + box(width, far, -9, rise), {0, 0, -4}, yaw);
        const Sample end = trial.play(charge(gait, yaw), 3);
        EXPECT_EQ(trial.moves(), "leap") << width << " " << rise << " " << trial.reason();
        EXPECT_NEAR(end.position.y, rise, 0.01);
        EXPECT_GT(end.position.z, width + 3);
      }
    }
  }
}

TEST_P(Edges, RunsOffWhereItCannotLeapAndSaysWhy) {
  const auto reason = [&](const Mesh& beyond, const Input& input = charge()) {
    Trial& trial = start(box(-far, 0, -9, 0) + beyond, {0, 0, -2});
    EXPECT_TRUE(trial.play_until(State::fall, input));
    EXPECT_EQ(trial.moves(), "");
    return trial.events_of(EventKind::refusal).empty()
               ? ""
               : describe(trial.events_of(EventKind::refusal)[0].refusal).substr(0, 42);
  };
  EXPECT_EQ(reason(box(3.7, far, -9, 0)), "no leap: the gap is 3.70 m wide, and the l");
  EXPECT_EQ(reason(box(2, far, -9, 0.7)), "no leap: the far side is 0.70 m higher, an");
  EXPECT_EQ(reason(box(2, far, -9, 0) + box(0, 2, -9, -0.9)), "no leap: the gap is 0.90 m deep, and needs");
  EXPECT_EQ(reason(box(0, far, -9, -1.3)), "no leap: there is no far side within 3.50 ");
  EXPECT_EQ(reason(box(2, far, -9, 0), charge(Gait::walk)), "no leap: the speed is 1.50 m/s, and needs ");
  EXPECT_EQ(reason(box(2, far, -9, 0) + box(0.9, 1, 1.2, 5)).substr(0, 26), "no leap: the path is clear");
  EXPECT_EQ(reason(box(2, far, -9, 0), go()), "");
}

TEST_P(Edges, CatchesAnEdgeAndHangsBracedOrFree) {
  for (const float yaw : {0.0F, 35.0F}) {
    for (const auto& [obstacle, limbs] :
         {std::pair{box(0, 3, 0, 3.1), 4}, {box(0, 3, 2.9, 3.1), 2}, {pipe(0.03, 3.07, 0.03), 2}}) {
      Trial& trial = hang_on(obstacle, yaw);
      const Sample end = trial.play({.traverse = true}, 2);
      EXPECT_EQ(trial.moves(), "hang");
      EXPECT_EQ(end.state, State::hang);
      EXPECT_NEAR(end.position.y, 3.1 - below, 0.02);
      EXPECT_NEAR(end.position.z, -out, 0.02);
      EXPECT_NEAR(end.yaw, 0, 0.5);
      EXPECT_EQ(planted_limbs(trial), limbs) << obstacle.triangles.size() << " triangles";
    }
  }
}

TEST_P(Edges, CatchesNothingWithoutTraverseOrOutOfReach) {
  EXPECT_EQ(hang_on(box(0, 3, 0, 3.25)).moves(), "");
  const Event narrow = hang_on(box(0, 3, 0, 3, -0.15, 0.15)).events_of(EventKind::refusal).at(0);
  EXPECT_EQ(describe(narrow.refusal).substr(0, 48), "no hang: the edge is 0.30 m wide, and needs 0.50");
  Trial& trial = start(floor_slab() + box(0, 3, 0, 3), {0, 0, -0.6});
  trial.play(jumping(go()), 1.5F);
  EXPECT_EQ(trial.moves(), "");
}

TEST_P(Edges, CatchesTheFarSideOfAJumpThatFallsShort) {
  Trial& trial = start(box(-far, 0, -9, 0) + box(4.2, far, -9, 0.5), {0, 0, -4});
  while (trial.play(go(), 0).position.z < -0.1) ASSERT_LT(trial.samples.size(), 200U);
  trial.play(jumping(go()), 0);
  EXPECT_NEAR(trial.play(charge(), 4).position.y, 0.5, 0.01);
  EXPECT_EQ(trial.moves(), "hang hang_climb");
}

TEST_P(Edges, ShimmiesAndStopsWhereTheHoldOrTheRoomEnds) {
  Trial& trial = hang_on(box(0.15, 1, 0, 6) + box(0, 0.15, 2.9, 3, -far, 2) + box(-2, 0.15, 0, 6, -3, -2));
  EXPECT_NEAR(trial.play(toward_left, 4).position.x, 1.7, 0.12);
  EXPECT_TRUE(trial.reason().starts_with("no shimmy: ")) << trial.reason();
  const Sample end = trial.play(toward_right, 7);
  EXPECT_NEAR(end.position.x, -1.63, 0.08);
  EXPECT_EQ(end.state, State::hang);
  EXPECT_NEAR(end.position.y, 3 - below, 0.01);
  EXPECT_EQ(planted_limbs(trial), 4);
}

TEST_P(Edges, FollowsARisingEdgeAndARoundTower) {
  Trial& rising =
      hang_on(moved(strip({{-4, 2}, {4, 4}}, -2, 0), 90) + sheet({-4, 0, 0}, {-4, 2, 0}, {4, 4, 0}, {4, 0, 0}));
  const Sample high = rising.play(toward_left, 2.5F);
  EXPECT_GT(high.position.x, 1.8);
  EXPECT_NEAR(high.position.y, 3 + high.position.x / 4 - below, 0.03);

  Mesh tower;
  for (int side = 0; side < 12; ++side)
    tower =
        std::move(tower) + moved(box(-1.5, 1.5, 0, 3, -0.1975, 0.1975), 15.0F * static_cast<float>(side), {0, 0, 1.5});
  Trial& round = hang_on(tower);
  const Sample behind = round.play(toward_left, 6);
  EXPECT_GT(behind.position.z, 2.5) << round.reason();
  EXPECT_EQ(behind.state, State::hang);
}

TEST_P(Edges, TurnsInsideAndOutsideCornersEitherWay) {
  for (const float side : {1.0F, -1.0F}) {
    const Input along = side > 0 ? toward_left : toward_right;
    for (const double bottom : {0.0, 2.8, 2.95}) {
      Trial& outside = hang_on(box(0, 9, bottom, 3, -1, 1));
      const Sample past = outside.play(along, 3.5F);
      EXPECT_NEAR(past.yaw, -90 * side, 1) << outside.reason();
      EXPECT_NEAR(past.position.x, side * (1 + out), 0.02);
      EXPECT_GT(past.position.z, 1);

      Trial& inside =
          hang_on(box(0, 9, bottom, 3) + box(-9, 0, bottom, 3, std::min(side, 9 * side), std::max(side, 9 * side)));
      const Sample back = inside.play(along, 3.5F);
      EXPECT_NEAR(back.yaw, 90 * side, 1) << inside.reason();
      EXPECT_NEAR(back.position.x, side * (1 - out), 0.02);
      EXPECT_LT(back.position.z, -1);
    }
  }
}

TEST_P(Edges, ClimbsUpOnlyWhereThereIsRoom) {
  for (const Mesh& obstacle : {box(0, 9, 0, 3), box(0, 9, 2.85, 3), box(0, 0.65, 0, 3) + box(0.65, 2, 0, 9)}) {
    Trial& trial = hang_on(obstacle);
    EXPECT_EQ(trial.play(go(), 0.5F).state, State::hang);
    ASSERT_TRUE(trial.play_until(State::climb, charge()));
    const Sample end = trial.play({}, 2);
    EXPECT_EQ(end.state, State::idle);
    EXPECT_NEAR(end.position.y, 3, 0.01);
  }
  Trial& trial = hang_on(box(0, 9, 0, 3) + box(0, 9, 4.12, 9));
  EXPECT_EQ(trial.play(charge(), 1).state, State::hang);
  EXPECT_TRUE(trial.reason().starts_with("no hang_climb: the place to stand has 1.12 m of headroom")) << trial.reason();
}

TEST_P(Edges, LetsGoAndDoesNotCatchTheSameEdgeAgain) {
  for (const Input& input :
       {Input{.traverse = true, .drop = true}, charge(Gait::run, 180), jumping(go(Gait::run, 180))}) {
    Trial& trial = hang_on(box(0, 9, 0, 3));
    trial.play(input, 0);
    const Sample end = trial.play({.traverse = true}, 1.5F);
    EXPECT_EQ(end.state, State::idle);
    EXPECT_EQ(end.position.z < -1.5, input.jump);
    EXPECT_EQ(trial.moves(), "hang");
    EXPECT_EQ(trial.events_of(EventKind::move_end).size(), 1U);
  }
}

TEST_P(Edges, LeapsToAHoldAboveOrBeside) {
  const Mesh wall = box(0.15, 9, 0, 5.6);
  Trial& up = hang_on(wall + box(0, 0.15, 2.9, 3) + box(0, 0.15, 4.2, 4.3));
  EXPECT_NEAR(up.play(charge(), 4).position.y, 5.6, 0.01) << up.reason();
  EXPECT_EQ(up.moves(), "hang hang_leap hang_leap hang_climb");

  Trial& aside = hang_on(wall + box(0, 0.15, 2.9, 3, -0.5, 0.5) + box(0, 0.15, 3.3, 3.4, 1.8, 3));
  aside.play(toward_left, 1.5F);
  aside.play(jumping(toward_left), 0.2F);
  const Sample end = aside.play({}, 1.5F);
  EXPECT_GT(end.position.x, 2) << aside.reason();
  EXPECT_NEAR(end.position.y, 3.4 - below, 0.01);
  EXPECT_EQ(end.state, State::hang);
}

TEST_P(Edges, LowersItselfFromATopIntoAHang) {
  for (const float yaw : {180.0F, 0.0F, 75.0F}) {
    for (const double bottom : {0.0, 3.8}) {
      Trial& trial = start(floor_slab() + box(0, 9, bottom, 4), {0, 4, yaw == 0 ? 0.1 : 0.8}, yaw);
      trial.play({.drop = true}, 0);
      const Sample end = trial.play({}, 2);
      EXPECT_EQ(end.state, State::hang) << trial.reason();
      EXPECT_LT(glm::distance(end.position, Point(0, 4 - below, -out)), 0.02);
      EXPECT_NEAR(end.yaw, 0, 0.5);
    }
  }
  Trial& far_from_it = start(floor_slab() + box(0, 9, 0, 4), {0, 4, 3});
  far_from_it.play({.drop = true}, 0.2F);
  EXPECT_TRUE(far_from_it.reason().starts_with("no hang_down: there is no edge to hold within 1.00 m"));
  Trial& too_low = start(floor_slab() + box(0, 9, 0, 1.2), {0, 1.2, 0.5});
  EXPECT_EQ(too_low.play({.drop = true}, 0.2F).state, State::idle);
  EXPECT_TRUE(too_low.reason().starts_with("no hang_down: the path is clear for")) << too_low.reason();
}

TEST(Hang, EndsWhenTheHoldIsRemovedOrTheGameSaysSo) {
  for (const bool removes : {true, false}) {
    Trial trial(floor_slab(), {.position = {0, 0, -0.6}});
    const BodyId wall = trial.scene.add_body(box(0, 1, 0, 3)).value();
    trial.play(jumping(), 0);
    ASSERT_EQ(trial.play({.traverse = true}, 1.5F).state, State::hang);
    ASSERT_TRUE(removes ? trial.scene.remove_body(wall) : trial.world.cancel_move(trial.id));
    EXPECT_EQ(trial.play({.traverse = true}, 1).state, State::idle);
    EXPECT_EQ(trial.events_of(EventKind::move_end).size(), 1U);
  }
}

}  // namespace
}  // namespace traceur::testing
