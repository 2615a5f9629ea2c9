// Rigs and clips from arrays, and the mannequin's mesh.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "capi/fixture.hpp"

namespace capi_test {
namespace {

using testing::Contains;

std::vector<traceur_joint> mannequin() { return all(traceur_rig_get_joints, traceur_rig_id{}); }

TEST(BoneMap, FindsTheBonesOfAModelInCentimetresWithZUpAndItsJointsInBreadthFirstOrder) {
  const std::vector<traceur_joint> built_in = mannequin();
  const auto depth = [&](int bone) {
    int count = 0;
    while ((bone = built_in[bone].parent) >= 0) ++count;
    return count;
  };
  std::vector<int32_t> order(TRACEUR_BONE_COUNT);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, depth);
  std::vector<traceur_joint> joints;
  for (const int32_t bone : order) {
    const auto [x, y, z] = built_in[bone].bind.position;
    const auto parent = static_cast<int32_t>(std::ranges::find(order, built_in[bone].parent) - order.begin());
    joints.push_back({bone == 0 ? -1 : parent, -1, {{100 * x, -100 * z, 100 * y}, {0, 0, 0, 1}}});
  }
  const std::vector<const char*> names(joints.size(), "bone");
  traceur_rig_def def = fresh(traceur_rig_def_init);
  def.joints = joints.data();
  def.joint_count = TRACEUR_BONE_COUNT;
  def.names = names.data();
  std::vector<int32_t> bones(joints.size());
  traceur_model_space space{};
  EXPECT_OK(traceur_find_bones(&def, bones.data(), &space));
  EXPECT_EQ(bones, order);
  EXPECT_NEAR(space.scale, 0.01, 0.001);
  EXPECT_NEAR(space.rotation.x / space.rotation.w, -1, 1e-3);

  const traceur_rig_id rig = made(traceur_rig_create, def);
  const traceur_joint pelvis = all(traceur_rig_get_joints, rig)[0];
  EXPECT_EQ(pelvis.bone, TRACEUR_BONE_PELVIS);
  EXPECT_NEAR(pelvis.bind.position.y, built_in[0].bind.position.y, 0.08);
  EXPECT_OK(traceur_rig_destroy(rig));

  def.joint_count = 5;
  EXPECT_FAULT(traceur_find_bones(&def, bones.data(), &space), TRACEUR_REFUSED, "no bone was found for");
  def.joint_count = 0;
  EXPECT_FAULT(traceur_find_bones(&def, bones.data(), &space), TRACEUR_REFUSED, "no bone was found for");
  def.joint_count = 5;
  joints[2].parent = 4;
  EXPECT_FAULT(traceur_find_bones(&def, bones.data(), &space), TRACEUR_REFUSED, "joint 2 must have an earlier");
}

TEST(Mannequin, ItsMeshIsAsTallAsItsSkeletonAndFullyWeighted) {
  uint32_t count = 0;
  EXPECT_OK(traceur_mannequin_get_vertices(0, 1, nullptr, 0, 0, &count));
  std::vector<traceur_vertex> vertices(count);
  EXPECT_OK(traceur_mannequin_get_vertices(0, 1, vertices.data(), sizeof(traceur_vertex), count, &count));
  EXPECT_OK(traceur_mannequin_get_indices(0, 1, nullptr, 0, &count));
  std::vector<uint32_t> indices(count);
  EXPECT_OK(traceur_mannequin_get_indices(0, 1, indices.data(), count, &count));
  ASSERT_GT(count, 3000U);
  EXPECT_EQ(std::ranges::max(indices) + 1, vertices.size());
  const traceur_vertex top = std::ranges::max(vertices, {}, [](const traceur_vertex& it) { return it.position.y; });
  EXPECT_NEAR(top.position.y, 1.8, 0.02);
  EXPECT_EQ(top.bone0, TRACEUR_BONE_HEAD);
  for (const traceur_vertex& it : vertices) ASSERT_NEAR(it.weight0 + it.weight1 + it.weight2 + it.weight3, 1, 1e-4);
}

class Clips : public Stage {
 protected:
  Clips() {
    rig.joints = joints.data();
    rig.joint_count = TRACEUR_BONE_COUNT;
  }
  traceur_clip_def clip_of(const traceur_name& name) {
    traceur_clip_def clip = fresh(traceur_clip_def_init);
    clip.name = name;
    clip.rig = &rig;
    clip.frames = frames.data();
    clip.frame_count = static_cast<uint32_t>(frames.size() / TRACEUR_BONE_COUNT);
    return clip;
  }
  /// One second of local transforms, with the left arm out to the side, while the hips go `travel` metres ahead.
  traceur_clip_def pointing(const traceur_name& name, float travel) {
    frames.clear();
    for (int frame = 0; frame <= 30; ++frame) {
      for (const traceur_joint& joint : joints) {
        const traceur_vec3 at = joint.bind.position;
        const traceur_vec3 from = joint.parent < 0 ? traceur_vec3{0, 0, -travel * static_cast<float>(frame) / 30}
                                                   : joints[joint.parent].bind.position;
        const float half = joint.bone == TRACEUR_BONE_UPPER_ARM_L ? std::sqrt(0.5F) : 0;
        frames.push_back({{at.x - from.x, at.y - from.y, at.z - from.z}, {0, 0, half, std::sqrt(1 - half * half)}});
      }
    }
    return clip_of(name);
  }
  static traceur_animations_id baked(const traceur_clip_def& clip) {
    traceur_animations_id animations{};
    EXPECT_OK(traceur_animations_create(&clip, 1, &animations));
    return animations;
  }
  std::array<traceur_transform, TRACEUR_BONE_COUNT> posed() {
    std::array<traceur_transform, TRACEUR_BONE_COUNT> pose{};
    EXPECT_OK(traceur_world_get_characters(world, &hero, 1, nullptr, 0, nullptr, 0, pose.data(), TRACEUR_BONE_COUNT));
    return pose;
  }

  std::vector<traceur_joint> joints = mannequin();
  traceur_rig_def rig = fresh(traceur_rig_def_init);
  std::vector<traceur_transform> frames;
};

TEST_F(Clips, AnIdleFromLocalTransformsPlaysOnTheMannequinAndMirroredOnARig) {
  for (const bool mirror : {false, true}) {
    traceur_clip_def clip = pointing({"idle"}, 0);
    clip.mirror = mirror ? 1 : 0;
    traceur_rig_def def = mirror ? rig : fresh(traceur_rig_def_init);
    def.animations = baked(clip);
    const traceur_rig_id own = made(traceur_rig_create, def);
    EXPECT_OK(traceur_character_set_posing(hero, 1, own));
    EXPECT_OK(traceur_animations_destroy(def.animations));
    EXPECT_OK(traceur_rig_destroy(own));
    play(world, 30);
    const traceur_vec3 raised = posed()[mirror ? TRACEUR_BONE_HAND_R : TRACEUR_BONE_HAND_L].position;
    EXPECT_NEAR(raised.y, joints[TRACEUR_BONE_UPPER_ARM_L].bind.position.y, 0.08);
    EXPECT_GT(mirror ? -raised.x : raised.x, 0.6);
    EXPECT_LT(posed()[mirror ? TRACEUR_BONE_HAND_L : TRACEUR_BONE_HAND_R].position.y, 1);
  }
}

TEST_F(Clips, AMontageOfYourOwnHasItsRootMotionAndItsNotify) {
  const traceur_marker shout{{"shout"}, 0.25F};
  traceur_montage_def timeline = fresh(traceur_montage_def_init);
  timeline.notifies = &shout;
  timeline.notify_count = 1;
  traceur_clip_def clip = pointing({"lunge"}, 2);
  clip.timeline = &timeline;
  clip.root_motion = TRACEUR_ROOT_HIPS;
  clip.rate = 2;
  const traceur_animations_id animations = baked(clip);
  const traceur_clip_view made_of = all(traceur_animations_get_clips, animations).at(0);
  EXPECT_NEAR(made_of.length, 0.5, 1e-3);
  EXPECT_NEAR(made_of.travel.z, 2, 0.05);
  EXPECT_TRUE(all(traceur_animations_get_warnings, animations).empty());

  traceur_montage_id montage{};
  EXPECT_FAULT(traceur_animations_share_montage(animations, "bow", &montage), TRACEUR_REFUSED, "no montage named");
  EXPECT_OK(traceur_animations_share_montage(animations, "lunge", &montage));
  const traceur_montage_options options = fresh(traceur_montage_options_init);
  EXPECT_OK(traceur_character_play_montage(hero, montage, &options));
  EXPECT_THAT(play(world, 30), Contains("notify:shout"));
  EXPECT_NEAR(view(hero).position.z, 2, 0.1);
}

TEST_F(Clips, AVaultThatWasRecordedInModelSpaceIsBakedIntoTheMoveTable) {
  EXPECT_OK(traceur_character_set_posing(hero, 1, {}));
  run_on(hero);
  for (int tick = 0; tick < 130; ++tick) {
    play(world, 1);
    const traceur_point origin = view(hero).position;
    for (traceur_transform joint : posed()) {
      joint.position.y += static_cast<float>(origin.y);
      joint.position.z += static_cast<float>(origin.z);
      frames.push_back(joint);
    }
  }
  const traceur_marker mark{{"ours"}, 1.1F};
  traceur_montage_def timeline = fresh(traceur_montage_def_init);
  timeline.notifies = &mark;
  timeline.notify_count = 1;
  traceur_clip_def clip = clip_of({"vault"});
  clip.frame_rate = 60;
  clip.in_model_space = 1;
  clip.timeline = &timeline;
  clip.edge_height = 1;
  clip.edge_distance = 4;
  clip.depth = 1;
  EXPECT_OK(traceur_character_remove(hero));

  traceur_move_table_def table = fresh(traceur_move_table_def_init);
  table.animations = baked(clip);
  traceur_tuning tuning = fresh(traceur_tuning_init, 1.0F);
  tuning.moves = made(traceur_move_table_create, table);
  std::array defs{fresh(traceur_character_def_init), fresh(traceur_character_def_init)};
  defs[0].animations = table.animations;
  defs[1].tuning = &tuning;
  for (const traceur_character_def& def : defs) {
    hero = spawn(world, {}, def);
    run_on(hero);
    EXPECT_THAT(play(world, 180), testing::IsSupersetOf({"move_start:vault", "notify:ours"}));
    EXPECT_GT(view(hero).position.z, 6);
    EXPECT_OK(traceur_character_remove(hero));
  }
}

TEST_F(Clips, RefusesBadInputAndNamesTheClip) {
  const traceur_clip_def good = pointing({"idle"}, 0);
  const auto refused = [&](const auto& spoil, const char* words) {
    traceur_clip_def clip = good;
    spoil(clip);
    traceur_animations_id animations{};
    EXPECT_NE(traceur_animations_create(&clip, 1, &animations), TRACEUR_OK) << words;
    EXPECT_THAT(traceur_last_error(), testing::HasSubstr(words));
    EXPECT_EQ(animations.bits, 0U);
  };
  refused([](auto& it) { it.frame_count = 1; }, "the clip \"idle\": it needs 2 frames");
  refused([](auto& it) { it.frames = nullptr; }, "frames is null");
  refused([](auto& it) { it.rig = nullptr; }, "rig is null");
  refused([](auto& it) { it.frame_rate = 0; }, "frame_rate");
  refused([](auto& it) { it.root_motion = 7; }, "root_motion");
  refused([](auto& it) { it.like = {"vault"}; }, "like is for");
  refused([](auto& it) { it.name = {"walk"}; }, "no whole cycle");
  refused([&](auto&) { frames[40].position.x = NAN; }, "not finite");

  const std::array twice{pointing({"idle"}, 0), clip_of({"idle"})};
  traceur_animations_id animations{};
  EXPECT_FAULT(traceur_animations_create(twice.data(), 2, &animations), TRACEUR_REFUSED, "an earlier clip");
  std::array<traceur_name, 256> slots{};
  uint32_t count = 0;
  EXPECT_OK(traceur_get_slots(slots.data(), sizeof(traceur_name), 256, &count));
  EXPECT_EQ(std::ranges::count_if(slots, [](const traceur_name& it) { return std::string(it.text) == "vault"; }), 1);
}

}  // namespace
}  // namespace capi_test
