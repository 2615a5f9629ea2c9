// Plays each ability of examples/abilities.
#include <gtest/gtest.h>

#include <traceur/pose/limbs.hpp>

#include "game.hpp"

namespace abilities {
namespace {

class Demo : public Game {
 public:
  explicit Demo(const Ability& shown) : Game(shown), ability_(shown), start_(view().motion.position) {}

  void play_to(int tick, const std::function<void()>& watch = {}) {
    while (now() < tick) {
      step(ability_.demo(now()));
      events_.insert(events_.end(), world.events().begin(), world.events().end());
      if (watch) watch();
    }
  }
  int now() const { return static_cast<int>(world.tick()); }
  Point feet() const { return feet(hero); }
  Point feet(CharacterId id) const { return world.character(id)->motion.position - start_; }
  Point joint(Bone bone) const { return feet() + Point(view().pose->joints[bone].position); }
  Point from_start(Point point) const { return point - start_; }
  bool holds(Limb limb) const { return view().pose->contact(limb).planted; }
  long count(EventKind kind, const Name& name = {}) const {
    return std::ranges::count_if(events_, [&](const Event& event) {
      return event.character == hero && event.kind == kind && (name.empty() || event.name == name);
    });
  }

 private:
  const Ability& ability_;
  Point start_;
  std::vector<Event> events_;
};

TEST(Abilities, ADoubleJumpReachesATopThatOneJumpCannot) {
  Demo demo(double_jump);
  demo.play_to(200);
  EXPECT_EQ(demo.count(EventKind::jump), 2);
  EXPECT_NEAR(demo.feet().y, 1.7, 0.01);
}

TEST(Abilities, OneAirDashCrossesTheGapAndASecondIsRefused) {
  Demo demo(air_dash);
  demo.play_to(115);
  const Point dashing = demo.feet();
  demo.play_to(125);
  EXPECT_EQ(demo.feet().y, dashing.y);
  EXPECT_NEAR(demo.feet().z - dashing.z, 14.0 / 6, 0.01);
  demo.play_to(220);
  EXPECT_EQ(demo.count(EventKind::mode_start, "dash"), 1);
  EXPECT_TRUE(demo.view().motion.grounded);
  EXPECT_GT(demo.feet().z, 11.5);
}

TEST(Abilities, ASwingCrossesTheChasmWithBothHandsOnTheRope) {
  Demo demo(grapple);
  demo.play_to(150);
  EXPECT_EQ(demo.view().mode, "swing");
  EXPECT_LT(demo.feet().y, -0.5);
  EXPECT_TRUE(demo.holds(Limb::hand_l) && demo.holds(Limb::hand_r));
  demo.play_to(300);
  EXPECT_TRUE(demo.view().motion.grounded);
  EXPECT_GT(demo.feet().z, 16);
}

TEST(Abilities, OnIceTheFeetSlideAndOnABeltTheyStandStill) {
  Demo demo(surfaces);
  demo.play_to(150);
  const Point foot = demo.joint(Bone::foot_l) - demo.feet();
  const double on_ice = demo.feet().z;
  demo.play_to(165);
  EXPECT_GT(demo.feet().z - on_ice, 0.7);
  EXPECT_LT(glm::distance(demo.joint(Bone::foot_l) - demo.feet(), foot), 0.15);

  demo.play_to(270);
  const Point on_belt = demo.joint(Bone::foot_l);
  const long steps = demo.count(EventKind::footstep);
  demo.play_to(330);
  EXPECT_EQ(demo.view().state, State::idle);
  EXPECT_LT(glm::distance(demo.joint(Bone::foot_l), on_belt + Point(0, 0, 1.5)), 0.002);
  EXPECT_EQ(demo.count(EventKind::footstep), steps);
}

TEST(Abilities, TheBoxIsHeldThroughAJumpAndAgainAfterAVault) {
  Demo demo(carry);
  const auto has_it = [&] { return demo.holds(Limb::hand_l) && demo.holds(Limb::hand_r); };
  demo.play_to(20);
  demo.play_to(120, [&] { EXPECT_TRUE(has_it()) << demo.now(); });
  EXPECT_EQ(demo.count(EventKind::land), 1);
  demo.play_to(270);
  EXPECT_EQ(demo.count(EventKind::move_end, "vault"), 1);
  EXPECT_TRUE(has_it());
  demo.play_to(310);
  EXPECT_LT(demo.joint(Bone::hand_l).y, 1.0);
  EXPECT_NEAR(demo.from_start(demo.progress().box_place).z, demo.feet().z + 0.6, 0.01);
}

TEST(Abilities, TheHandStaysOnTheHandleAsTheDoorTurns) {
  Demo demo(door);
  demo.play_to(125);
  const Point shut = demo.joint(Bone::hand_r);
  demo.play_to(175, [&] {
    const BodyPlacement leaf = std::ranges::find(demo.scene.movable_bodies(), demo.door, &MovableBody::id)->placement;
    const Point handle = demo.from_start(leaf.position) + glm::dquat(leaf.rotation) * Point(-0.85, 1.05, -0.06);
    EXPECT_LT(glm::distance(demo.joint(Bone::hand_r), handle), 0.07) << demo.now();
    EXPECT_TRUE(demo.holds(Limb::hand_r)) << demo.now();
  });
  EXPECT_GT(glm::distance(demo.joint(Bone::hand_r), shut), 0.4);
  demo.play_to(300);
  EXPECT_GT(demo.feet().z, 4);
}

TEST(Abilities, TheHeadPointsAtTheStatue) {
  Demo demo(look_at);
  demo.play_to(90);
  const Vec3 wanted = glm::normalize(Vec3(Point(2, 2.6, 4) - demo.joint(Bone::head)));
  EXPECT_LT(acos_degrees(glm::dot(demo.view().pose->joints[Bone::head].rotation * forward_axis, wanted)), 8);
  EXPECT_GT(yaw_of(demo.view().pose->joints[Bone::chest].rotation * forward_axis), 3);
}

TEST(Abilities, ATiredHeroIsRefusedAClimbUntilItHasRested) {
  Demo demo(stamina);
  demo.play_to(180);
  EXPECT_NEAR(demo.feet().y, 2, 0.01);
  ASSERT_FALSE(demo.view().refusals.empty());
  EXPECT_TRUE(describe(demo.view().refusals[0]).starts_with("no climb: the game has locked it"));
  demo.play_to(360);
  EXPECT_NEAR(demo.feet().y, 4, 0.01);
}

TEST(Abilities, ABlockCostsATenthAndAParryStaggersTheAttacker) {
  Demo demo(guard);
  demo.play_to(120);
  EXPECT_EQ(demo.count(EventKind::defended, "block"), 1);
  const float health = 100 - default_weapons()[0]->attacks[0].damage / 10;
  EXPECT_FLOAT_EQ(demo.view().health, health);
  demo.play_to(180);
  EXPECT_EQ(demo.progress().parries, 1U);
  EXPECT_EQ(demo.world.character(demo.duellist)->state, State::damaged);
  EXPECT_FLOAT_EQ(demo.view().health, health);
  EXPECT_EQ(demo.count(EventKind::action_start, "damaged"), 0);
}

TEST(Abilities, TheSwordIsPickedUpAndSwung) {
  Demo demo(pick_up);
  EXPECT_TRUE(demo.view().weapons.empty());
  demo.play_to(160);
  EXPECT_EQ(demo.count(EventKind::equipped, "sword"), 1);
  EXPECT_EQ(demo.view().state, State::attack);
  EXPECT_EQ(demo.view().pose->weapons.size(), 1U);
}

TEST(Abilities, TheSentryGoesToTheStoneAndThenBackToItsPost) {
  Demo demo(noise);
  demo.play_to(180);
  EXPECT_LT(glm::distance(demo.feet(demo.sentry), Point(0, 0, 15)), 1.3);
  demo.play_to(700);
  EXPECT_LT(glm::distance(demo.feet(demo.sentry), Point(-3, 0, 9)), 0.6);
}

TEST(Abilities, TheVillagerWalksOnlyWhileItsGroundIsLoaded) {
  Demo demo(streaming);
  demo.play_to(50);
  EXPECT_FALSE(demo.village_body);
  EXPECT_EQ(demo.feet(demo.villager), Point(0, demo.feet(demo.villager).y, 24));
  demo.play_to(220);
  const Point walked = demo.feet(demo.villager);
  EXPECT_GT(walked.z, 26);
  EXPECT_NEAR(walked.y, 0, 0.01);
  demo.play_to(300);
  EXPECT_FALSE(demo.village_body);
  EXPECT_EQ(demo.feet(demo.villager), walked);
}

// On every seventh tick it plays on with wrong input, and is then put back by the world's bytes alone.
TEST(Abilities, AllPlayTheSameUnderRollback) {
  for (const Ability* ability : all_abilities()) {
    Game straight(*ability);
    Game rolled(*ability);
    for (int tick = 0; tick < 300; ++tick) {
      if (tick % 7 == 3) {
        const std::vector<std::byte> bytes = rolled.world.save();
        for (int guess = 0; guess < 6; ++guess)
          rolled.step(
              {{.move = {0, 1}, .jump = guess == 0}, true, true, guess == 3, guess == 2, guess == 1, guess == 1});
        rolled.load(bytes);
      }
      straight.step(ability->demo(tick));
      rolled.step(ability->demo(tick));
      // A body that is added again has a new id, which the bytes of one who stands on it show.
      if (ability != &streaming) {
        ASSERT_TRUE(rolled.world.save() == straight.world.save()) << ability->name << ", tick " << tick;
      }
      for (const CharacterId id : {straight.hero, straight.villager})
        ASSERT_EQ(rolled.world.character(id)->motion.position, straight.world.character(id)->motion.position)
            << ability->name;
    }
  }
}

}  // namespace
}  // namespace abilities
