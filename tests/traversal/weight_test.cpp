// The body has mass: it flies on a parabola, slows when it skids, and brakes on a foot.
#include <gtest/gtest.h>

#include "support/body_watch.hpp"
#include "support/courses.hpp"
#include "traceur/pose/limbs.hpp"
#include "traceur/pose/mannequin.hpp"
#include "traceur/timeline/phases.hpp"

namespace traceur::testing {
namespace {

Point centre_of(const Trial& trial) {
  const CharacterView view = trial.view();
  return view.pose->origin + Point(centre_of_mass(*view.skeleton, view.pose->joints));
}

// The montage of the first move that it makes.
std::string way_over(const Mesh& obstacle, Gait gait, double distance) {
  Trial trial(floor_slab() + obstacle, {.position = {0, 0, -distance}});
  while (trial.view().plan == nullptr && trial.samples.size() < 300) trial.play(charge(gait), 0);
  return trial.view().montage != nullptr ? std::string(trial.view().montage->name.view()) : "";
}

TEST(Weight, TheWayOverGoesBySpeedAndObstacle) {
  EXPECT_EQ(way_over(box(0, 0.1, 0, 0.5), Gait::walk, 3), "step_over");
  EXPECT_EQ(way_over(box(0, 0.1, 0, 0.5), Gait::run, 5), "hurdle");
  EXPECT_EQ(way_over(box(0, 0.3, 0, 1), Gait::run, 0.5), "vault_two_handed");
  EXPECT_EQ(way_over(box(0, 0.3, 0, 1), Gait::run, 5), "vault");
  EXPECT_EQ(way_over(box(0, 1.6, 0, 1), Gait::run, 0.5), "vault_scramble");
  EXPECT_EQ(way_over(box(0, 1.6, 0, 1), Gait::sprint, 6), "vault_dive");
}

TEST(Weight, EveryFlightFallsAtTheCharactersOwnGravity) {
  const Mesh gap = box(-far, 0, 0, 2) + box(3, far, 0, 2);
  for (const float gravity : {10.0F, 16.0F, 24.0F}) {
    for (const auto& [level, floor] : {std::pair{box(0, 0.2, 0, 0.7), 0}, {box(0, 0.3, 0, 2), 0}, {gap, 2}}) {
      Trial trial(floor_slab() + level, {.position = {0, floor, -5}, .tuning = {{.gravity = gravity}}});
      const BodyWatch body(trial);
      std::vector<double> flight;
      std::vector<double> longest;
      while (trial.play(charge(), 0).position.z < 6 && trial.samples.size() < 400) {
        const CharacterView view = trial.view();
        const bool flies =
            view.montage != nullptr && phase_at(*view.montage, view.montage_time).support == Support::flight;
        flies ? flight.push_back(centre_of(trial).y) : flight.clear();
        if (flight.size() > longest.size()) longest = flight;
      }
      ASSERT_GE(longest.size(), 12U);
      const std::size_t half = longest.size() / 2 - 1;
      const double seconds = static_cast<double>(half) / 60;
      EXPECT_NEAR((2 * longest[half] - longest[0] - longest[2 * half]) / (seconds * seconds), gravity, 0.15 * gravity);
    }
  }
}

TEST(Weight, ASlideSlows) {
  Trial trial(floor_slab() + box(0, 2, 0.9, 4), {.position = {0, 0, -7}});
  while (trial.play(charge(Gait::sprint), 0).position.z < -0.3) ASSERT_LT(trial.samples.size(), 300U);
  const float entry = trial.now().velocity.z;
  while (trial.play(charge(Gait::sprint), 0).position.z < 2) ASSERT_EQ(trial.now().state, State::slide);
  EXPECT_LT(trial.now().velocity.z, entry - 0.8F);
}

TEST(Weight, AStopOrAPivotBrakesOnAFootThatIsAhead) {
  for (const Input& next : {Input{}, go(Gait::sprint, 180)}) {
    for (int start = 0; start < 6; ++start) {
      Trial trial(floor_slab());
      const BodyWatch body(trial);
      trial.play(go(Gait::sprint), 1.5F + 0.1F * static_cast<float>(start));
      double furthest = -1;
      while (trial.play(next, 0).velocity.z > 0) {
        for (const Limb foot : {Limb::foot_l, Limb::foot_r}) {
          const Contact& contact = trial.view().pose->contact(foot);
          if (contact.planted) furthest = std::max(furthest, contact.place.z - centre_of(trial).z);
        }
      }
      EXPECT_GT(furthest, 0.15) << start;
      EXPECT_EQ(body.faults(), "") << start;
    }
  }
}

TEST(Weight, NoSoleSinksIntoASlope) {
  const double grade = tan_degrees(28);
  for (const float yaw : {0.0F, 180.0F, 130.0F}) {
    Trial trial(floor_slab() + ramp(28, 30), {.position = {0, 14 * grade, 14}, .yaw = yaw});
    const BodyWatch body(trial);
    for (int tick = 0; tick < 150; ++tick) {
      trial.play(go(Gait::run, yaw), 0);
      for (const Landmark& mark : landmarks(*trial.view().skeleton, *trial.view().pose))
        ASSERT_GT((mark.place.y - mark.place.z * grade) * cos_degrees(28), -0.03) << mark.name << " " << yaw;
    }
  }
}

TEST(Weight, AHeadWiderThanTheCapsuleStaysOutOfAWall) {
  Skeleton skeleton = mannequin_skeleton();
  skeleton.head_bulk = 0.3F;
  Trial trial(floor_slab() + box(0, 1, 0, 4));
  const BodyWatch body(trial, 0.12, make_animation_set(skeleton, mannequin_clips()).value());
  trial.play(go(), 2);
  const Pose& pose = *trial.view().pose;
  EXPECT_LT(pose.origin.z + head_centre_of(skeleton, pose.joints).z, -0.39);
}

}  // namespace
}  // namespace traceur::testing
