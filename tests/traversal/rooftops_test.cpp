// What real buildings and rocks have that boxes lack, and presses that come early, late or with second thoughts.
#include <gtest/gtest.h>

#include "support/body_watch.hpp"
#include "support/courses.hpp"

namespace traceur::testing {
namespace {

class Rooftops : public ::testing::TestWithParam<TrialDef> {
 protected:
  Trial& start(const Mesh& obstacle, Point position = {0, 0, -3}, const MoveTable& table = default_move_table()) {
    TearDown();
    TrialDef def = GetParam();
    def.position = position;
    def.tuning.moves = std::make_shared<const MoveTable>(table);
    body_.emplace(trial_.emplace(floor_slab() + obstacle, def), 0.25);
    return *trial_;
  }
  /// Runs at it, jumps `jump_after` seconds later, and holds traverse from then on.
  Trial& jump_at(const Mesh& obstacle, float jump_after) {
    Trial& trial = start(obstacle);
    trial.play(go(), jump_after);
    Input input = go();
    input.jump = true;
    trial.play(input, 0.1F);
    trial.play(charge(), 3);
    return trial;
  }
  void TearDown() override {
    if (trial_) {
      EXPECT_EQ(trial_->fault + body_->faults(), "") << trial_->moves();
    }
  }

 private:
  std::optional<Trial> trial_;
  std::optional<BodyWatch> body_;
};

INSTANTIATE_TEST_SUITE_P(, Rooftops,
                         ::testing::Values(TrialDef{},
                                           TrialDef{.tick_rate = 30, .turn = 127, .shift = {-500.3, 2.7, 499.1}}),
                         [](const auto& run) { return std::to_string(static_cast<int>(run.param.tick_rate)) + "Hz"; });

TEST_P(Rooftops, ClimbsAnEaveFromARunAndFromUnderIt) {
  for (const double overhang : {0.15, 0.35, 0.6}) {
    for (const double from : {-3.0, overhang - 0.32}) {
      Trial& trial = start(box(overhang, far, 0, 2.1) + box(0, far, 2.1, 2.2), {0, 0, from});
      EXPECT_NEAR(trial.play(charge(), 3).position.y, 2.2, 0.01) << overhang << " from " << from;
      EXPECT_EQ(trial.moves(), "climb");
    }
  }
}

TEST_P(Rooftops, ClimbsAFaceThatLeansAsFarAsASlopeThatCannotBeWalked) {
  for (const float degrees : {48.0F, 60.0F, 75.0F}) {
    for (const double height : {0.9, 2.0, 2.5}) {
      Trial& trial = start(strip({{0, 0}, {height / tan_degrees(degrees), height}, {far, height}}));
      EXPECT_NEAR(trial.play(charge(), 3.5F).position.y, height, 0.01) << degrees << ": " << trial.reason();
    }
  }
}

TEST_P(Rooftops, PassesAShallowShelfForTheTopAboveIt) {
  Trial& trial = start(strip({{0, 0}, {0, 1}, {0.35, 1}, {0.7, 2.1}, {far, 2.1}}));
  EXPECT_NEAR(trial.play(charge(), 3).position.y, 2.1, 0.01) << trial.reason();
  EXPECT_EQ(trial.moves(), "climb");
}

TEST_P(Rooftops, EndsCrouchingWhereThereIsNoRoomToStand) {
  for (const double height : {0.6, 1.1, 2.2}) {
    Trial& trial = start(box(0, far, 0, height) + box(0, far, height + 1.3, 6));
    const Sample end = trial.play(charge(), 3);
    EXPECT_NEAR(end.position.y, height, 0.01) << trial.reason();
    EXPECT_EQ(end.state, State::crouch);
  }
}

TEST_P(Rooftops, CrossesAThinFenceFromAHang) {
  Trial& trial = jump_at(box(0, 0.06, 0, 2.7), 0.65F);
  EXPECT_EQ(trial.moves(), "hang hang_vault");
  EXPECT_GT(trial.now().position.z, 1);
}

TEST_P(Rooftops, GetsOverTheRailingOfABalconyFromAJump) {
  const Mesh balcony = box(0, 3, 2.6, 2.8) + box(0.1, 0.16, 2.8, 3.75) + box(3, 4, 0, 8);
  Trial& trial = start(balcony, {0, 0, -0.7});
  Input input = charge(Gait::walk);
  input.jump = true;
  trial.play(input, 0);
  EXPECT_NEAR(trial.play(charge(Gait::walk), 5).position.y, 2.8, 0.01) << trial.moves() << ": " << trial.reason();
}

TEST_P(Rooftops, MountsFromTheAirATopThatTheJumpFallsShortOf) {
  Trial& trial = jump_at(box(0, far, 0, 1.55), 0.55F);
  EXPECT_NEAR(trial.now().position.y, 1.55, 0.01);
  EXPECT_TRUE(trial.events_of(EventKind::land).empty());
  EXPECT_EQ(jump_at(box(0, far, 0, 0.6), 0.45F).moves(), "");
}

TEST_P(Rooftops, WithTheStickAtRestGetsOntoWhatItWouldVault) {
  const Mesh crate = box(0, 1.2, 0, 1.2, -1, 1);
  Trial& trial = start(crate, {0, 0, -0.5});
  trial.play({.traverse = true}, 0.1F);
  EXPECT_NEAR(trial.play({}, 2).position.y, 1.2, 0.01);

  MoveTable table = default_move_table();
  table.mount_depth = 100;
  Trial& old_way = start(crate, {0, 0, -0.5}, table);
  old_way.play({.traverse = true}, 0.1F);
  old_way.play({}, 2);
  EXPECT_EQ(old_way.moves(), "vault");
}

TEST_P(Rooftops, APressCountsForAFifthOfASecondAfterItEnds) {
  // At a run, the face comes into range 0.92 s after the start.
  for (const auto& [release, moves] : {std::pair{0.8F, "vault"}, std::pair{0.6F, ""}}) {
    Trial& trial = start(box(0, 0.4, 0, 1), {0, 0, -5});
    trial.play(charge(), release);
    trial.play(go(), 2);
    EXPECT_EQ(trial.moves(), moves);
  }
}

TEST_P(Rooftops, PullingAwayCallsAMoveOffUntilItsTakeOff) {
  Trial& early = start(box(0, far, 0, 2), {0, 0, -2});
  early.play(charge(Gait::walk), 0.35F);
  ASSERT_EQ(early.now().state, State::climb);
  EXPECT_LT(early.play(go(Gait::walk, 180), 2).position.z, -3);
  EXPECT_TRUE(early.events_of(EventKind::move_end).at(0).interrupted);

  Trial& late = start(box(0, far, 0, 2), {0, 0, -2});
  while (late.now().position.y < 0.1) late.play(charge(Gait::walk), 0);
  late.play(go(Gait::walk, 180), 0.5F);
  EXPECT_NEAR(late.play({}, 2).position.y, 2, 0.01);
}

TEST_P(Rooftops, WalksUpStairsUnderACeilingThatSlopesWithThem) {
  for (const Gait gait : {Gait::walk, Gait::sprint}) {
    Trial& trial = start(stairs(8, 0.18, 0.27) + strip({{-0.27, 6}, {-0.27, 1.99}, {2.43, 3.79}}));
    EXPECT_NEAR(trial.play(go(gait), 5).position.y, 1.44, 0.01);
  }
}

}  // namespace
}  // namespace traceur::testing
