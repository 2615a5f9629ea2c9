// Layers, IK targets, the holds of a game's montage, look-at, and a pose that is handed in.
#include <gmock/gmock.h>

#include "support/fairground.hpp"
#include "traceur/pose/limbs.hpp"
#include "traceur/pose/mannequin.hpp"

namespace traceur::testing {
namespace {

// From the rest pose, `bone` swings forward by `degrees`: at once, or over a second.
Clip swing_clip(const Name& name, Bone bone, float degrees, bool at_once = true) {
  LocalPose rest{mannequin_skeleton().rest[Bone::pelvis]};
  rest.rotations.fill(no_rotation);
  LocalPose swung = rest;
  swung.rotations[bone] = about(left_axis, -degrees);
  return {.name = name, .length = 1, .frames = {at_once ? swung : rest, swung}};
}

const AnimationSetRef& own_clips() {
  static const AnimationSetRef set = [] {
    std::vector<Clip> clips = mannequin_clips();
    clips.push_back(swing_clip("point", Bone::upper_arm_l, 90));
    clips.push_back(swing_clip("salute", Bone::upper_arm_l, 170));
    clips.push_back(swing_clip("raise", Bone::upper_arm_l, 40, false));
    clips.push_back(swing_clip("kick", Bone::thigh_r, 80));
    clips.push_back(swing_clip("wave", Bone::upper_arm_r, 150));
    return *make_animation_set(mannequin_skeleton(), clips);
  }();
  return set;
}

constexpr BoneMask left_arm = BoneMask::from(Bone::clavicle_l);

struct Posed : Trial {
  explicit Posed(const Mesh& level = floor_slab()) : Trial(level) {
    must(world.set_posing(id, Posing{own_clips()}));
    watch = [this] {
      const Joints& joints = view().pose->joints;
      for (std::size_t i = 0; last && i < bone_count; ++i)
        longest_step = std::max(longest_step, glm::distance(joints[i].position, (*last)[i].position));
      last = joints;
    };
  }
  LocalPose local() const { return to_local_pose(view().pose->joints, about(world_up, view().motion.yaw), 1); }
  /// Degrees that the left upper arm is swung forward.
  float arm() const {
    const Vec3 along = local().rotations[Bone::upper_arm_l] * -world_up;
    return atan2_degrees(along.z, -along.y);
  }
  Point joint(Bone bone) const { return view().pose->origin + Point(view().pose->joints[bone].position); }
  float gaze() const { return yaw_of(view().pose->joints[Bone::head].rotation * forward_axis); }

  std::optional<Joints> last;
  /// Metres that any joint has moved in one tick, from the root.
  float longest_step = 0;
};

TEST(Layers, FadeInUnderTheirMaskAndOutAgain) {
  Posed plain;
  Posed posed;
  must(posed.world.play_layer(posed.id, 3, {.clip = "point", .mask = left_arm, .fade = 0.5F, .loops = true}));
  for (Posed* one : {&plain, &posed}) one->play({}, 0.25F);
  EXPECT_NEAR(posed.arm(), (plain.arm() + 90) / 2, 2);
  for (Posed* one : {&plain, &posed}) one->play({}, 3);
  EXPECT_NEAR(posed.arm(), 90, 0.1);
  EXPECT_EQ(posed.joint(Bone::hand_r), plain.joint(Bone::hand_r));
  must(posed.world.stop_layer(posed.id, 3));
  for (Posed* one : {&plain, &posed}) one->play({}, 0.25F);
  EXPECT_NEAR(posed.arm(), plain.arm(), 0.1);
  EXPECT_LT(posed.longest_step, 0.13);
}

TEST(Layers, AHigherOneAddsToALowerAndEndsWithItsClip) {
  Posed posed;
  must(posed.world.play_layer(posed.id, 0, {.clip = "point", .mask = left_arm, .loops = true}));
  must(posed.world.play_layer(posed.id, 1, {.clip = "raise", .weight = 0.5F, .additive = true}));
  posed.play({}, 0.5F);
  EXPECT_NEAR(posed.arm(), 90 + 10, 0.3);
  posed.play({}, 0.55F);
  EXPECT_NEAR(posed.arm(), 90, 0.1);
}

TEST(Layers, AnotherClipInTheSameSlotIsBlendedTo) {
  Posed posed;
  must(posed.world.play_layer(posed.id, 0, {.clip = "point", .mask = left_arm, .fade = 0.4F, .loops = true}));
  posed.play({}, 1);
  must(posed.world.play_layer(posed.id, 0, {.clip = "salute", .mask = left_arm, .fade = 0.4F, .loops = true}));
  posed.play({}, 1);
  EXPECT_NEAR(posed.arm(), 170, 1);
  EXPECT_LT(posed.longest_step, 0.08);
}

TEST(Layers, ACarrySurvivesAJumpAndAGestureAndComesBackAfterAVault) {
  Posed posed(floor_slab() + box(8, 8.6, 0, 1));
  must(posed.world.play_layer(posed.id, 0, {.clip = "point", .mask = left_arm, .loops = true}));
  posed.play(go(), 0.5F);
  posed.play({.move = {0, 1}, .jump = true}, 0.4F);
  EXPECT_NEAR(posed.arm(), 90, 3);
  must(posed.world.play_layer(posed.id, 1, {.clip = "wave", .mask = BoneMask::from(Bone::clavicle_r)}));
  posed.play(go(), 0.7F);
  EXPECT_NEAR(posed.arm(), 90, 3);
  EXPECT_GT(posed.joint(Bone::hand_r).y, 1.7);
  ASSERT_TRUE(posed.play_until(State::vault, charge()));
  posed.play(charge(), 2);
  EXPECT_FALSE(posed.events_of(EventKind::hand_plant).empty());
  EXPECT_NEAR(posed.arm(), 90, 0.1);
}

TEST(Layers, OneOnALegTakesItFromTheGround) {
  Posed posed;
  must(posed.world.play_layer(posed.id, 0, {.clip = "kick", .mask = BoneMask::from(Bone::thigh_r), .loops = true}));
  posed.play({}, 1);
  EXPECT_GT(posed.joint(Bone::foot_r).y, 0.6);
  EXPECT_FALSE(posed.view().pose->contact(Limb::foot_r).planted);
  EXPECT_TRUE(posed.view().pose->contact(Limb::foot_l).planted);
}

TEST(MissingClips, AreToldOfOnceByName) {
  Posed posed;
  must(posed.world.play_montage(posed.id, std::make_shared<const Montage>(Montage{"bow_low", 1})));
  must(posed.world.play_layer(posed.id, 0, {.clip = "juggle"}));
  posed.play({}, 2);
  const std::vector<Event> told = posed.events_of(EventKind::missing_clip);
  ASSERT_EQ(told.size(), 2U);
  EXPECT_EQ(told[0].name, "bow_low");
  EXPECT_EQ(told[1].name, "juggle");
}

TEST(IkTargets, TakeAHandAndAFootToPlacesInTheWorld) {
  Posed posed;
  const Point knob{-0.2, 1.3, -2.6};
  const Point rung{0.1, 0.4, -2.55};
  must(posed.world.set_ik_target(posed.id, Limb::hand_r, {{knob, -forward_axis, 1}}));
  must(posed.world.set_ik_target(posed.id, Limb::foot_l, {{rung, world_up, 1}}));
  posed.play({}, 0.5F);
  EXPECT_LT(glm::distance(posed.joint(Bone::hand_r), knob), 0.06);
  EXPECT_LT(glm::distance(
                posed.view().pose->origin + Point(toe_of(*posed.view().skeleton, posed.view().pose->joints, 0)), rung),
            0.01);
  EXPECT_EQ(posed.events_of(EventKind::hand_plant).size(), 1U);
  must(posed.world.set_ik_target(posed.id, Limb::hand_r, {}));
  posed.play({}, 0.5F);
  EXPECT_LT(posed.joint(Bone::hand_r).y, 1);
  EXPECT_FALSE(posed.world.set_ik_target(posed.id, Limb::hand_r, {{knob, world_up, 2}}));
  EXPECT_FALSE(posed.world.set_ik_target(posed.id, Limb::hand_r, {{knob}, posed.view().motion.ground.source.body}));
}

TEST(MontageHolds, PutTheHandOnTheRealSurface) {
  Posed posed(floor_slab() + box(-2.65, -2, 0, 1.07));
  const Montage lean{.name = "idle", .length = 2, .holds = {{Limb::hand_l, 0.5F, 1.5F, "desk", {0.2F, 0, 0.05F}}}};
  const std::array targets{WarpTarget{"desk", {0, 1, -2.65}}};
  must(posed.world.play_montage(posed.id, std::make_shared<const Montage>(lean), {.targets = targets}));
  posed.play({}, 0.55F);
  must(posed.world.load(posed.world.save()));
  posed.play({}, 0.5F);
  EXPECT_TRUE(posed.view().pose->contact(Limb::hand_l).planted);
  EXPECT_LT(glm::distance(posed.view().pose->contact(Limb::hand_l).place, Point(0.2, 1.07, -2.6)), 0.005);
  posed.play({}, 1);
  EXPECT_FALSE(posed.view().pose->contact(Limb::hand_l).planted);
}

TEST(LookAt, KeepsToItsLimitsAndIgnoresWhatIsBehind) {
  Posed posed;
  const auto gaze_at = [&](float yaw) {
    must(posed.world.look_at(posed.id,
                             LookAt{.point = Point(0, 1.7, -3) + Point(direction_of_yaw(yaw) * 50.0F), .max_yaw = 60}));
    posed.play({}, 1.5F);
    return posed.gaze();
  };
  EXPECT_NEAR(gaze_at(40), 40, 0.5);
  EXPECT_NEAR(gaze_at(-68), -60, 0.5);
  EXPECT_NEAR(gaze_at(178), 0, 5);
  EXPECT_LT(posed.longest_step, 0.03);
}

TEST(PoseOverride, IsShownExactlyAndBlendedOutOf) {
  Posed posed;
  posed.play({}, 0.2F);
  LocalPose lying = posed.local();
  lying.pelvis = {0.3F, 0.15F, 0};
  lying.rotations[Bone::pelvis] = about(left_axis, 90);
  must(posed.world.override_pose(posed.id, {lying}));
  posed.play({}, 0.1F);
  const Joints wanted = to_joints(mannequin_skeleton(), lying);
  for (std::size_t i = 0; i < bone_count; ++i)
    EXPECT_LT(glm::distance(posed.view().pose->joints[i].position, wanted[i].position), 1e-4);
  EXPECT_FALSE(posed.view().pose->contact(Limb::foot_l).planted);

  posed.longest_step = 0;
  must(posed.world.override_pose(posed.id, {.weight = 0, .fade = 1}));
  posed.play({}, 1.1F);
  EXPECT_GT(posed.joint(Bone::head).y, 1.5);
  EXPECT_LT(posed.longest_step, 0.06);
  EXPECT_THAT(posed.world.override_pose(posed.id, {}).error().message, ::testing::HasSubstr("pelvis"));
}

// One of the calls that a game may make between ticks.
void meddle(World& world, CharacterId id, Random& random) {
  static const std::vector<WeaponRef> weapons = default_weapons();
  const Vec3 way(random.between(-5, 5), random.between(-5, 5), random.between(-5, 5));
  const Point place = world.character(id)->motion.position + Point(way);
  const BoneMask mask{random.below(1U << bone_count)};
  const std::array<std::function<Result<>()>, 12> calls{
      [&] { return world.add_impulse(id, way); },
      [&] { return world.set_external_velocity(id, way * 0.3F); },
      [&] { return world.set_asleep(id, random.chance(0.2F)); },
      [&] {
        return world.play_layer(id, random.below(8),
                                {random.chance(0.5F) ? "kick" : "raise", mask, random.between(0, 1),
                                 random.between(0, 0.3F), random.chance(0.5F), random.chance(0.5F)});
      },
      [&] { return world.stop_layer(id, random.below(8), 0); },
      [&] {
        return world.set_ik_target(id, all_limbs[random.below(4)], {{place, way, random.between(0, 1)}});
      },
      [&] { return world.look_at(id, LookAt{place}); },
      [&] {
        return world.override_pose(
            id, {find_clip(*own_clips(), "kick")->frames[0], mask, random.chance(0.5F) ? 1.0F : 0.0F, 0.2F});
      },
      [&] {
        return world.set_weapons(id, {weapons.begin() + random.below(2), weapons.end() - random.below(2)});
      },
      [&] { return world.make_noise({place}); },
      [&] {
        return world.set_surfaces(std::array{SurfaceDef{0, random.between(0, 2), 1, way * 0.3F}});
      },
      [&] {
        return world.set_input(
            id, {.move = {way.x, way.z}, .traverse = true, .jump = way.y > 0, .attack = true, .equip = "bow"});
      }};
  must(calls.at(random.below(calls.size()))());
}

TEST(GameCalls, APosedClientAndAnUnposedServerAgreeThroughRollbacks) {
  for (int seed = 0; seed < test_rounds(6); ++seed) {
    Random shapes(seed);
    const Mesh level = clutter(shapes, 25);
    const TrialDef def{.position = {0, 6, 0}, .weapons = default_weapons()};
    Trial server(level, def);
    Trial client(level, def);
    must(client.world.set_posing(client.id, Posing{own_clips()}));
    for (int tick = 0; tick < 400; ++tick) {
      for (Trial* trial : {&server, &client}) {
        Random random(seed * 1000 + tick);
        if (random.chance(0.3F)) meddle(trial->world, trial->id, random);
        trial->tick();
      }
      const std::vector<std::byte> bytes = server.world.save();
      ASSERT_TRUE(client.world.save() == bytes) << seed << " " << tick;
      if (tick % 9 == 0) must(client.world.load(bytes));
      for (const Transform& joint : client.view().pose->joints)
        ASSERT_LT(glm::length(joint.position), 3) << seed << " " << tick;
    }
    EXPECT_EQ(server.fault, "") << seed;
  }
}

TEST(PoseRate, ALowOneStaysNearTheFullPoseAndChangesWithNoPop) {
  const Mesh level = box(-5, 60, -1, 0, -3, 3) + box(12, 12.4, 0, 1, -3, 3);
  Trial full(level);
  Trial thinned(level);
  EXPECT_FALSE(thinned.world.set_pose_rate(thinned.id, 15));
  for (Trial* trial : {&full, &thinned}) must(trial->world.set_posing(trial->id, Posing{}));
  EXPECT_FALSE(thinned.world.set_pose_rate(thinned.id, 5));
  std::array<float, 2> fastest{};
  int differing = 0;
  for (int tick = 0; tick < 600; ++tick) {
    constexpr std::array rates{10.0F, 0.0F, 30.0F, 15.0F, 0.0F, 15.0F};
    if (tick % 37 == 0) must(thinned.world.set_pose_rate(thinned.id, rates[tick / 37 % rates.size()]));
    for (const std::size_t which : {0U, 1U}) {
      Trial& trial = which == 0 ? full : thinned;
      const Joints before = trial.view().pose->joints;
      trial.play(charge(), 1.0F / 60);
      for (std::size_t i = 0; i < bone_count; ++i)
        fastest[which] =
            std::max(fastest[which], glm::distance(before[i].position, trial.view().pose->joints[i].position));
    }
    const Pose& pose = *thinned.view().pose;
    ASSERT_EQ(pose.origin, full.view().motion.position);
    const Vec3 head = full.view().pose->joints[Bone::head].position;
    EXPECT_LT(glm::distance(pose.joints[Bone::head].position, head), 0.6) << tick;
    differing += pose.joints[Bone::head].position != head ? 1 : 0;
  }
  EXPECT_GT(differing, 200);
  EXPECT_LT(fastest[1], 1.5F * fastest[0]);
  EXPECT_NEAR(static_cast<double>(thinned.events_of(EventKind::footstep).size()),
              static_cast<double>(full.events_of(EventKind::footstep).size()), 4);
}

}  // namespace
}  // namespace traceur::testing
