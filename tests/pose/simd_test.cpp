// The pose's SIMD kernels are right, and give the same bits whatever shares their vectors.
#include <gtest/gtest.h>

#include <bit>

#include "animation/simd/pose_kernels.hpp"
#include "support/trial.hpp"
#include "traceur/core/random.hpp"
#include "traceur/pose/mannequin.hpp"

namespace traceur::testing {
namespace {

template <typename Record>
auto bits_in(const Record& record) {
  return std::bit_cast<std::array<std::uint32_t, sizeof(Record) / 4>>(record);
}

// Any turn, since `q` and `-q` are the same one.
float gap_between(Quat a, Quat b) { return glm::length(a - nearest_sign(b, a)); }

class PoseSimd : public ::testing::Test {
 protected:
  Vec3 any_vector() { return {random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)}; }
  Quat any_rotation() { return about(unit_or(any_vector(), world_up), random.between(-360, 360)); }
  LocalPose any_pose() {
    LocalPose pose{any_vector()};
    for (Quat& rotation : pose.rotations) rotation = any_rotation();
    return pose;
  }

  // More than two vectors' worth, and not a whole number of them.
  static constexpr std::size_t crowd = 19;
  Random random{11};
  AnimationSetRef animations = mannequin_animations();
  const Skeleton& skeleton = skeleton_of(*animations);
  const PoseKernels& scalar = pose_kernels(Kernels::scalar);
  const PoseKernels& wide = pose_kernels(Kernels::vector);
};

TEST_F(PoseSimd, BlendsEveryBoneOnceAndAlikeOnEveryInstructionSet) {
  for (int round = 0; round < 50; ++round) {
    const PoseKernels::Rotations a = any_pose().rotations;
    const PoseKernels::Rotations b = any_pose().rotations;
    const PoseKernels::Rotations start = any_pose().rotations;
    const float share = random.between(0, 1);
    const auto play = [&](const PoseKernels& kernels) {
      PoseKernels::Rotations pose = start;
      kernels.blend(pose, a, share, pose);
      kernels.add_layer(a, b, share, 0.7F, pose);
      kernels.add_difference(a, b, share, pose);
      kernels.accumulate(a, 0.3F, a, 0.2F, pose);
      kernels.normalize(pose, pose);
      return pose;
    };
    const PoseKernels::Rotations found = play(wide);
    ASSERT_EQ(bits_in(found), bits_in(play(scalar)));
    for (std::size_t i = 0; i < bone_count; ++i) {
      Quat wanted = blend(start[i], a[i], share);
      if (i < first_leg_bone) wanted = blend(no_rotation, blend(a[i], b[i], share), 0.7F) * wanted;
      wanted = wanted * blend(no_rotation, glm::conjugate(a[i]) * b[i], share);
      ASSERT_LT(gap_between(found[i], unit(wanted + nearest_sign(a[i], wanted) * 0.5F)), 1e-5F) << i;
    }
  }
}

TEST_F(PoseSimd, JointsOfACrowdAreThoseOfEachAlone) {
  std::array<Skeleton, crowd> skeletons;
  std::array<LocalPose, crowd> poses;
  std::array<Quat, crowd> facings{};
  std::array<Joints, crowd> together;
  std::vector<JointsJob> jobs;
  for (std::size_t i = 0; i < crowd; ++i) {
    skeletons[i] = scaled(skeleton, random.between(0.5F, 2));
    poses[i] = any_pose();
    facings[i] = any_rotation();
    jobs.push_back({&skeletons[i].rest, &poses[i], &facings[i], &together[i]});
  }
  wide.to_joints(jobs);
  for (std::size_t i = 0; i < crowd; ++i) {
    Joints alone;
    jobs[i].joints = &alone;
    scalar.to_joints({&jobs[i], 1});
    ASSERT_EQ(bits_in(alone), bits_in(together[i])) << i;
    EXPECT_LT(glm::distance(alone[0].position, facings[i] * poses[i].pelvis), 1e-5F);
    for (std::size_t bone = 1; bone < bone_count; ++bone) {
      const Transform& parent = alone[bone_parents[bone]];
      const Vec3 offset = skeletons[i].rest[bone] - skeletons[i].rest[bone_parents[bone]];
      ASSERT_LT(glm::distance(alone[bone].position, parent.position + parent.rotation * offset), 1e-5F);
      ASSERT_LT(gap_between(alone[bone].rotation, parent.rotation * poses[i].rotations[bone]), 1e-5F);
    }
  }
}

TEST_F(PoseSimd, LimbsOfACrowdReachAsEachAlone) {
  for (int round = 0; round < 20; ++round) {
    std::array<Joints, crowd> together;
    std::array<ReachGoal, crowd> goals;
    std::vector<ReachJob> jobs;
    for (std::size_t i = 0; i < crowd; ++i) {
      const Limb limb = all_limbs[i % 4];
      together[i] = to_joints(skeleton, any_pose());
      const Vec3 root = together[i][chain_of(limb).root].position;
      const Vec3 opposite = root - together[i][chain_of(limb).end].position;
      goals[i] = {root + (i == 7   ? opposite
                          : i == 8 ? Vec3(0.0F)
                                   : any_vector() * 0.6F),
                  i % 3 == 0 ? any_vector() : Vec3(0.0F), bend_sign(limb)};
      jobs.push_back(reach_job(skeleton, limb, goals[i], together[i]));
    }
    std::array<Joints, crowd> alone = together;
    wide.reach(jobs);
    for (std::size_t i = 0; i < crowd; ++i) {
      const Chain chain = chain_of(all_limbs[i % 4]);
      scalar.reach(std::array{reach_job(skeleton, all_limbs[i % 4], goals[i], alone[i])});
      ASSERT_EQ(bits_in(alone[i]), bits_in(together[i])) << i;
      for (const Bone bone : {chain.middle, chain.end}) {
        const Transform& parent = alone[i][bone_parents[bone]];
        const Vec3 offset = skeleton.rest[bone] - skeleton.rest[bone_parents[bone]];
        ASSERT_LT(glm::distance(alone[i][bone].position, parent.position + parent.rotation * offset), 1e-3F) << i;
      }
    }
  }
}

TEST_F(PoseSimd, ACharacterIsPosedAlikeInAnyCompany) {
  MeshScene scene;
  Mesh level;
  level.add_box({{-20, -1, -20}, {20, 0, 20}});
  level.add_box({{-20, 0, 2}, {20, 3, 3}});
  ASSERT_TRUE(scene.add_body(level));
  const auto poses_after = [&](int others) {
    World world = World::create(scene, {.characters_collide = false}).value();
    CharacterId last;
    for (int i = others; i >= 0; --i) {
      last = world.spawn({.position = {i, 0, -i}}).value();
      EXPECT_TRUE(world.set_posing(last, Posing{}) &&
                  world.set_input(last, {.move = {0.6F, 0.8F}, .jump = i % 2 == 1}));
    }
    std::vector<decltype(bits_in(Joints{}))> seen;
    for (int tick = 0; tick < 90; ++tick) {
      world.step();
      seen.push_back(bits_in(world.character(last)->pose->joints));
    }
    return seen;
  };
  const auto alone = poses_after(0);
  for (const int others : {3, 7, 8, 12}) EXPECT_TRUE(poses_after(others) == alone) << others;
}

}  // namespace
}  // namespace traceur::testing
