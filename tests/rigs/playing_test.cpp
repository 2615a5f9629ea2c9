// A rig in motion: its joints follow the pose, the moves fit its proportions, and an export holds what was played.
#include "animation/runtime/animation_set.hpp"
#include "import/hierarchy.hpp"
#include "import/model.hpp"
#include "io/scratch.hpp"
#include "rigs/doll.hpp"
#include "support/body_watch.hpp"
#include "support/courses.hpp"
#include "traceur/io/motion_export.hpp"
#include "traceur/pose/mannequin.hpp"

namespace traceur::test {
namespace {

class Wearing : public Scratch {
 protected:
  RigRef load(const Doll& doll) const { return load_rig({doll.write(folder / "doll.gltf")}).value(); }

  static std::vector<Transform> posed(const Rig& rig, const LocalPose& local, float yaw = 0, float right_grip = 0) {
    std::vector<Transform> joints(rig.joints.size());
    pose_rig(*rig.binding, {.joints = to_joints(skeleton_of(*rig.binding), local), .grips = {0, right_grip}}, yaw,
             joints);
    return joints;
  }

  static LocalPose at_rest(const Rig& rig) {
    LocalPose pose{skeleton_of(*rig.binding).rest[Bone::pelvis]};
    pose.rotations.fill({1, 0, 0, 0});
    return pose;
  }

  static std::size_t joint(const Rig& rig, const std::string& name) {
    return std::ranges::find(rig.joints, name, &Rig::Joint::name) - rig.joints.begin();
  }

  static float degrees_between(Quat a, Quat b) { return 2 * acos_degrees(std::abs(glm::dot(a, b))); }

  Stage stage_with(const std::string& characters) const {
    put("yard.obj", yard_obj);
    return load_stage(put("s.toml", "level = \"yard.obj\"\nseconds = 1.5\ntick_rate = 30\n" + characters)).value();
  }
};

const std::string runner =
    "[[character]]\nname = \"hero\"\nposition = [0, 0, 0]\nrig = \"doll.gltf\"\n"
    "input = [{ at = 0, move = [0, 1], traverse = true }]\n";

TEST_F(Wearing, PutsEveryBoneWhereThePoseHasItAndReadsThePoseBack) {
  const std::vector<Clip> clips = mannequin_clips();
  for (const float arms : {90.0F, 40.0F}) {
    const RigRef rig = load(Doll(arms).with_extras());
    for (const Clip& clip : clips) {
      const LocalPose local = sample(clip, clip.length / 2);
      const Joints expected = to_joints(skeleton_of(*rig->binding), local);
      const std::vector<Transform> joints = posed(*rig, local);
      const Joints read = to_joints(skeleton_of(*rig->binding), to_local_pose(*rig->binding, joints));
      for (std::size_t i = 1; i < bone_count; ++i) {
        ASSERT_LT(glm::distance(joints[rig->map[i]].position, expected[i].position), 1e-3F) << clip.name.view();
        ASSERT_LT(glm::distance(read[i].position, expected[i].position), 1e-3F) << clip.name.view();
      }
    }
  }
}

TEST_F(Wearing, CarriesTwistFingerHairAndControlJointsAlong) {
  const RigRef rig = load(Doll().with_extras());
  LocalPose pose = at_rest(*rig);
  const std::vector<Transform> before = posed(*rig, pose);
  pose.rotations[Bone::hand_l] = rotation_about(world_up, 80);
  pose.rotations[Bone::head] = rotation_about(world_up, 30);
  pose.rotations[Bone::thigh_r] = rotation_about({1, 0, 0}, -50);
  const std::vector<Transform> after = posed(*rig, pose, 70, 1);
  const auto turn = [&](const std::string& name) {
    return degrees_between(before[joint(*rig, name)].rotation, after[joint(*rig, name)].rotation);
  };
  const auto place = [&](const std::string& name) { return after[joint(*rig, name)].position; };
  EXPECT_NEAR(turn("forearm_twist_l"), 40, 0.5F);
  EXPECT_NEAR(turn("forearm_l"), 0, 0.5F);
  EXPECT_NEAR(turn("hair2_l"), 30, 0.5F);
  EXPECT_NEAR(turn("root"), 70, 0.5F);
  EXPECT_LT(glm::distance(place("foot_ik0_r"), place("foot_r")), 1e-3F);
  // The palm faces the thigh, and so do fingers that close.
  EXPECT_GT(place("hand_index2_r").x, place("hand_r").x + 0.04F);
  EXPECT_GT(before[joint(*rig, "hand_index2_r")].position.x, place("hand_r").x + 0.01F);
}

TEST_F(Wearing, FitsTheGaitsToShortAndLongLegs) {
  const AnimationSetRef mannequin = mannequin_animations();
  for (const float legs : {0.35F, 1.0F}) {
    const Skeleton skeleton = skeleton_of(*load(Doll(90, legs))->binding);
    for (const char* name : {"walk", "run", "crouch_walk"}) {
      const Clip clip = fitted(*find_clip(*mannequin, name), mannequin_skeleton(), skeleton);
      const auto footprint = [&](float share) {
        const float time = share * clip.stances[0].length * clip.length;
        return feet_of(skeleton, sample(clip, time))[0].place + clip.velocity * time;
      };
      for (const float share : {0.2F, 0.5F, 0.7F}) {
        EXPECT_NEAR(footprint(share).y, 0, 0.01F) << name << " " << legs;
        EXPECT_LT(glm::distance(footprint(share), footprint(0.3F)), 0.015F) << name << " " << legs;
      }
    }
  }
}

TEST_F(Wearing, PlantsItsHandsOnTheHoldsWhateverItsProportions) {
  using namespace traceur::testing;
  for (const float legs : {0.5F, 0.95F}) {
    const Skeleton skeleton = skeleton_of(*load(Doll(90, legs))->binding);
    const AnimationSetRef set = make_animation_set(skeleton, built_in_clips(skeleton)).value();
    for (const Mesh& obstacle : {box(0, 0.8, 0, 1), box(0, 0.3, 0, 1.9), box(0, 5, 0, 2.4)}) {
      Trial trial(floor_slab() + obstacle);
      const BodyWatch body(trial, 0.12, set);
      trial.play(charge(), 3.5);
      EXPECT_EQ(body.faults(), "") << legs;
      EXPECT_FALSE(trial.events_of(EventKind::hand_plant).empty()) << legs << " at " << trial.view().motion.position.y;
    }
  }
}

TEST_F(Wearing, IsScaledToTheCharacterUnlessItsMapHasAScale) {
  Doll doll;
  doll.unit = 0.75F;
  doll.write(folder / "doll.gltf");
  const std::string other = replaced(replaced(runner, "hero", "small"), "[0, 0, 0]", "[2, 0, 0]");
  ScenarioPlayer player = ScenarioPlayer::create(stage_with(runner + replaced(other, "\"doll.gltf\"",
                                                                              "{ file = \"doll.gltf\", scale = 1 }")))
                              .value();
  ASSERT_EQ(error_of(player.pose_characters()), "");
  const auto head = [&](std::size_t i) {
    return player.world().character(player.characters()[i])->pose->joints[Bone::head];
  };
  EXPECT_NEAR(head(0).position.y, 1.6F, 0.04F);
  EXPECT_NEAR(head(1).position.y, 1.2F, 0.04F);
}

TEST_F(Wearing, ExportsWhatWasPlayedWithItsSkin) {
  Doll doll = Doll(45).with_extras();
  doll.unit = 0.75F;
  doll.turn = rotation_about({1, 0, 0}, 90);
  doll.write(folder / "doll.gltf");
  const Stage stage = stage_with(runner + "[[character]]\nname = \"plain\"\nposition = [5, 0, 0]\nyaw = 90\n");
  const io::Model model = io::read_model(put("out.glb", export_motion(stage).value()));
  const io::Hierarchy hierarchy = io::rig_hierarchy(model);
  ASSERT_EQ(hierarchy.takes.size(), 1U);
  EXPECT_NEAR(hierarchy.takes[0].length, 1.5, 1e-4);
  ScenarioPlayer player = ScenarioPlayer::create(stage).value();
  ASSERT_EQ(error_of(player.pose_characters()), "");
  while (!player.finished()) {
    ASSERT_EQ(error_of(player.step()), "");
    const io::NodeFrame frame = io::sample_frame(hierarchy, hierarchy.takes[0], player.time());
    for (const CharacterId id : player.characters()) {
      const Pose& pose = *player.world().character(id)->pose;
      const auto place = [&](std::string_view name) {
        return Point(frame.at(io::find_node(hierarchy, std::string(player.name_of(id)) + ":" + std::string(name)))[3]);
      };
      ASSERT_LT(glm::distance(place("root"), pose.origin), 1e-3);
      for (const Bone bone : {Bone::head, Bone::hand_l, Bone::toes_r}) {
        ASSERT_LT(glm::distance(place(name_of(bone)), pose.origin + Point(pose.joints[bone].position)), 1e-3);
      }
    }
  }

  // One character alone is a rig again, at the size at which it played.
  const RigRef back =
      load_rig({put("one.glb", export_motion(stage, {.from = 1, .character = "hero"}).value())}).value();
  const Rig& original = *stage.scenario.characters[0].rig;
  EXPECT_NEAR(skeleton_of(*back->binding).height, 1.8F, 1e-3F);
  EXPECT_EQ(back->mesh.images, original.mesh.images);
  EXPECT_EQ(back->mesh.parts.at(0).colour, original.mesh.parts.at(0).colour);
  ASSERT_EQ(back->mesh.vertices.size(), original.mesh.vertices.size());
  EXPECT_LT(glm::distance(back->mesh.vertices.back().position * 0.75F, original.mesh.vertices.back().position), 1e-3F);
  EXPECT_EQ(back->mesh.vertices.back().uv, original.mesh.vertices.back().uv);
  EXPECT_THAT(error_of(export_motion(stage, {.character = "nobody"})), ::testing::HasSubstr("no character named"));
  EXPECT_THAT(error_of(export_motion(stage, {.from = 2})), ::testing::HasSubstr("it lasts 1.5 s"));
}

}  // namespace
}  // namespace traceur::test
