// Two-bone IK, clips, and the ways in which they are combined.
#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <cstdlib>

#include "mannequin/key_poses.hpp"
#include "pose/actor.hpp"
#include "support/trial.hpp"
#include "traceur/pose/two_bone_ik.hpp"

namespace traceur::testing {
namespace {

using ::testing::HasSubstr;

TEST(TwoBoneIk, IsExactUpToFullReachAndNeverBendsBackward) {
  setenv("RC_PARAMS", "seed=1 max_success=3000", 0);
  EXPECT_TRUE(rc::check([](std::uint64_t seed) {
    Random random(seed);
    const auto any = [&random] {
      const Vec3 level = direction_of_yaw(random.between(0, 360));
      return glm::normalize(level + world_up * random.between(-3, 3));
    };
    TwoBoneJob job{
        .root = any(), .upper = random.between(0.2F, 0.5F), .lower = random.between(0.2F, 0.5F), .pole = any()};
    const float longest = job.upper + job.lower;
    const float distance = random.between(std::abs(job.upper - job.lower) + 0.01F, 1.2F * longest);
    const Vec3 line = any();
    job.target = job.root + line * distance;
    const TwoBoneResult solved = solve(job);
    RC_ASSERT(glm::distance(solved.end, job.root + line * std::min(distance, longest)) < 1e-5F);
    RC_ASSERT(std::abs(glm::distance(job.root, solved.middle) - job.upper) < 1e-4F);
    RC_ASSERT(std::abs(glm::distance(solved.middle, solved.end) - job.lower) < 1e-4F);
    RC_ASSERT(glm::dot(solved.middle - job.root, between(job.aim, line) * job.bend) > -1e-4F);
  }));
}

TEST(TwoBoneIk, IsSteadyAsTheTargetCrossesThePolesLine) {
  TwoBoneJob job{.upper = 0.4F, .lower = 0.4F, .pole = forward_axis};
  std::optional<Vec3> last;
  for (int step = -500; step <= 500; ++step) {
    job.target = {0.0005F, 0.001F * static_cast<float>(step), 0.5F};
    const Vec3 knee = solve(job).middle;
    EXPECT_LT(glm::distance(knee, last.value_or(knee)), 0.003F) << step;
    last = knee;
  }
}

TEST(Rotation, QuickTrigonometryMatchesTheExact) {
  for (int step = -3000; step <= 3000; ++step) {
    const float angle = 0.37F * static_cast<float>(step);
    ASSERT_NEAR(sine_cosine(angle).sine, sin_degrees(angle), 1e-6) << angle;
    ASSERT_NEAR(sine_cosine(angle).cosine, cos_degrees(angle), 1e-6) << angle;
  }
}

// The left hand stays in one place while the body sinks and turns.
Clip lean_clip() {
  const LimbKey hand{.at = Vec3(0.3F, 1.1F, 0.3F)};
  const std::array keys{
      KeyPose{.arm_l = hand},
      KeyPose{
          .time = 1, .pelvis = {0, 0.8F, 0}, .hips = {20, 30}, .arm_l = hand, .leg_l = {.forward = 60, .bend = 90}}};
  return bake_clip(mannequin_skeleton(), "lean", keys);
}

TEST(KeyPoses, KeepAPlacedHandStillAndMirror) {
  const Skeleton skeleton = mannequin_skeleton();
  const Clip clip = lean_clip();
  for (const float time : {-1.0F, 0.0F, 0.31F, 0.77F, 5.0F}) {
    EXPECT_LT(glm::distance(to_joints(skeleton, sample(clip, time))[Bone::hand_l].position, {0.3F, 1.1F, 0.3F}),
              0.002F);
    const Joints twin = to_joints(skeleton, sample(mirrored(clip, "twin"), time));
    EXPECT_LT(glm::distance(twin[Bone::hand_r].position, {-0.3F, 1.1F, 0.3F}), 0.002F);
  }
}

TEST(AnimationSets, NameWhatIsWrong) {
  const auto error_after = [](const auto& change) {
    std::vector<Clip> clips = mannequin_clips();
    change(*std::ranges::find(clips, Name("walk"), &Clip::name));
    const Result<AnimationSetRef> set = make_animation_set(mannequin_skeleton(), clips);
    return set ? "" : set.error().message;
  };
  EXPECT_THAT(error_after([](Clip& walk) { walk.name = "stroll"; }), HasSubstr("\"walk\" is missing"));
  EXPECT_THAT(error_after([](Clip& walk) { walk.frames[3].pelvis.y = NAN; }), HasSubstr("frame 3"));
  EXPECT_THAT(error_after([](Clip& walk) { walk.velocity = {}; }), HasSubstr("velocity"));
  EXPECT_THAT(error_after([](Clip& walk) { walk.stances[1].length = 0; }), HasSubstr("stance"));
  EXPECT_THAT(error_after([](Clip& walk) { walk.velocity.z = 9; }), HasSubstr("\"run\" must be faster"));
}

TEST(AnimationSets, ThreeClipsAreEnough) {
  std::vector<Clip> clips = mannequin_clips();
  std::erase_if(clips,
                [](const Clip& clip) { return clip.name != "idle" && clip.name != "walk" && clip.name != "fall"; });
  Actor actor(floor_slab(), {0, 0, 0});
  actor.animations = make_animation_set(mannequin_skeleton(), clips).value();
  for (const Input& input :
       {go(Gait::walk), Input{.move = {1, 0}, .face = {0, 1}, .gait = Gait::walk}, Input{.jump = true}}) {
    actor.input = input;
    actor.play(1.5F);
  }
  EXPECT_EQ(actor.faults(), "");
}

TEST(Montages, BlendInAndOutOnTheWholeBodyOrOverTheLegs) {
  for (const bool upper_body : {false, true}) {
    std::vector<Clip> clips = mannequin_clips();
    clips.push_back(lean_clip());
    clips.back().upper_body = upper_body;
    Actor actor(floor_slab(), {0, 0, 0}, 0, 120);
    actor.animations = make_animation_set(mannequin_skeleton(), clips).value();
    actor.input = go(Gait::walk);
    actor.play(1);
    const Montage montage{.name = "lean", .length = 1};
    actor.montage = &montage;
    int footsteps = 0;
    actor.play(1, [&] { footsteps += actor.pose().contact(Limb::foot_l).began ? 1 : 0; });
    EXPECT_EQ(footsteps, upper_body ? 1 : 0);
    EXPECT_NEAR(actor.at(Bone::pelvis).y, upper_body ? 0.95 : 0.8, 0.03);
    const Vec3 reach = actor.pose().joints[Bone::hand_l].position - actor.pose().joints[Bone::pelvis].position;
    EXPECT_LT(glm::distance(reach, {0.3F, 0.3F, 0.3F}), 0.07F);
    actor.montage = nullptr;
    actor.play(1);
    EXPECT_TRUE(actor.planted(0) || actor.planted(1));
    EXPECT_EQ(actor.faults(), "");
  }
}

}  // namespace
}  // namespace traceur::testing
