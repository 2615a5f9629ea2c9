// Forces, surfaces, the rules of a fight, and layers, through C.
#include <cmath>

#include "capi/fixture.hpp"

namespace capi_test {
namespace {

class GameCalls : public Stage {
 protected:
  std::vector<traceur_transform> joints(traceur_rig_id rig = {}) const {
    std::vector<traceur_transform> all(TRACEUR_BONE_COUNT);
    uint32_t count = 0;
    EXPECT_OK(traceur_character_get_joints(hero, rig, all.data(), sizeof all[0], TRACEUR_BONE_COUNT, &count));
    return all;
  }
};

TEST_F(GameCalls, WindABeltAndAnImpulseMoveItUntilItSleeps) {
  traceur_surface_def belt = fresh(traceur_surface_def_init);
  belt.belt.x = 1;
  EXPECT_OK(traceur_world_set_surfaces(world, &belt, 1));
  EXPECT_OK(traceur_character_set_external_velocity(hero, {0, 0, -2}));
  play(world, 60);
  EXPECT_NEAR(view(hero).position.x, 1, 0.001);
  EXPECT_NEAR(view(hero).position.z, -2, 0.001);
  EXPECT_OK(traceur_character_add_impulse(hero, {0, 3, 0}));
  EXPECT_OK(traceur_character_set_asleep(hero, 1));
  play(world, 60);
  EXPECT_TRUE(view(hero).asleep);
  EXPECT_EQ(view(hero).velocity.y, 3);
  belt.friction = -1;
  EXPECT_FAULT(traceur_world_set_surfaces(world, &belt, 1), TRACEUR_REFUSED, "friction");
}

TEST_F(GameCalls, OneWhoIsKnockedDownGetsUp) {
  EXPECT_OK(traceur_character_knock_down(hero, {0, 0, -3}));
  play(world, 30);
  EXPECT_EQ(view(hero).state, TRACEUR_STATE_KNOCKED_DOWN);
  play(world, 300);
  EXPECT_EQ(view(hero).state, TRACEUR_STATE_IDLE);
  EXPECT_LT(view(hero).position.z, -0.5);
}

TEST_F(GameCalls, ALockedVaultLeavesItAgainstTheWall) {
  EXPECT_OK(traceur_character_lock(hero, "parkour"));
  run_on(hero);
  EXPECT_THAT(play(world, 90), testing::Contains("refusal:locked"));
  const traceur_level_contacts contacts = one(traceur_character_get_contacts, hero);
  EXPECT_TRUE(contacts.wall.touched && !contacts.ceiling.touched);
  EXPECT_EQ(contacts.wall.body.index, box.index);
}

TEST_F(GameCalls, AHitRuleSpendsUserDataOnABlock) {
  const uint8_t shields = 1;
  EXPECT_OK(traceur_character_set_user_data(hero, &shields, 1));
  traceur_hit_rule rule = fresh(traceur_hit_rule_init);
  rule.judge = [](void*, traceur_blow* blow, const traceur_character_view*, const traceur_character_view* target) {
    auto& left = *static_cast<uint8_t*>(blow->target_data);
    blow->damage = left > 0 ? target->health / 2 : NAN;
    blow->damage_if_blocked = 5;
    if (left > 0) blow->defense = TRACEUR_DEFENSE_BLOCK;
    left = 0;
  };
  EXPECT_OK(traceur_world_set_hit_rule(world, &rule));
  traceur_damage damage = fresh(traceur_damage_init);
  damage.amount = 20;
  for (int blow = 0; blow < 2; ++blow) EXPECT_OK(traceur_character_damage(hero, &damage));
  EXPECT_OK(traceur_character_heal(hero, 1));
  EXPECT_EQ(view(hero).health, 76);
  EXPECT_THAT(play(world, 1), testing::IsSupersetOf({"defended:block", "healed:"}));
  std::array<uint8_t, TRACEUR_USER_DATA_SIZE + 1> bytes{9};
  EXPECT_STATUS(traceur_character_get_user_data(hero, bytes.data(), bytes.size()), TRACEUR_REFUSED);
  EXPECT_OK(traceur_character_get_user_data(hero, bytes.data(), 1));
  EXPECT_EQ(bytes[0], 0);
}

TEST_F(GameCalls, QueriesGoByTheTeamThatItHasNow) {
  traceur_character_filter filter = fresh(traceur_character_filter_init);
  filter.except_team = {"players"};
  traceur_character_hit hit{};
  EXPECT_OK(traceur_world_raycast_characters(world, {0, 1, -4}, {0, 1, 1}, &filter, &hit, sizeof hit));
  EXPECT_FALSE(hit.hit);
  EXPECT_OK(traceur_character_set_team(hero, "rebels"));
  const traceur_capsule ball{{0, 1, -4}, {0, 1, -4}, 0.7F};
  EXPECT_OK(traceur_world_sweep_characters(world, &ball, {0, 0, 6}, &filter, &hit, sizeof hit));
  EXPECT_NEAR(hit.fraction, 0.5, 0.001);
  const traceur_capsule blast{{0, 1, -4}, {0, 1, -4}, 4};
  traceur_character_id found{};
  uint32_t count = 0;
  EXPECT_OK(traceur_world_overlap_characters(world, &blast, &filter, &found, sizeof found, 1, &count));
  EXPECT_EQ(found.generation, hero.generation);
}

TEST_F(GameCalls, ASwordThatIsGivenInPlayIsSwungInTheAir) {
  traceur_attack_def attack = fresh(traceur_attack_def_init, TRACEUR_WEAPON_BLADE, 0U);
  attack.in_air = 1;
  traceur_weapon_def def = fresh(traceur_weapon_def_init, TRACEUR_WEAPON_BLADE);
  def.attacks = &attack;
  def.attack_count = 1;
  const traceur_weapon_id sword = made(traceur_weapon_create, def);
  EXPECT_OK(traceur_character_set_weapons(hero, &sword, 1));
  EXPECT_OK(traceur_weapon_destroy(sword));
  traceur_input input = fresh(traceur_input_init);
  input.equip = {"sword"};
  EXPECT_OK(traceur_character_set_input(hero, &input));
  play(world, 90);
  input = fresh(traceur_input_init);
  input.attack = 1;
  EXPECT_OK(traceur_character_launch(hero, {0, 6, 0}));
  EXPECT_OK(traceur_character_set_input(hero, &input));
  play(world, 5);
  EXPECT_EQ(view(hero).state, traceur_state{TRACEUR_STATE_ATTACK});
  EXPECT_FALSE(view(hero).grounded);
}

TEST_F(GameCalls, AGuardGoesToANoise) {
  traceur_tree_def tree = fresh(traceur_tree_def_init);
  tree.built_in = "melee";
  traceur_behavior behavior = fresh(traceur_behavior_init);
  behavior.tree = made(traceur_tree_create, tree);
  EXPECT_OK(traceur_character_set_behavior(hero, &behavior));
  EXPECT_OK(traceur_tree_destroy(behavior.tree));
  traceur_noise noise = fresh(traceur_noise_init);
  noise.place = {-6, 0, -5};
  EXPECT_OK(traceur_world_make_noise(world, &noise));
  play(world, 170);
  EXPECT_LT(std::hypot(view(hero).position.x + 6, view(hero).position.z + 5), 1.3);
}

TEST_F(GameCalls, ALayerATargetAndALookChangeThePose) {
  EXPECT_OK(traceur_character_set_posing(hero, 1, {}));
  traceur_layer layer = fresh(traceur_layer_init);
  layer.clip = {"dangle"};
  layer.loops = 1;
  EXPECT_OK(traceur_bone_mask_from(TRACEUR_BONE_CLAVICLE_L, &layer.mask));
  EXPECT_OK(traceur_character_play_layer(hero, 0, &layer));
  EXPECT_FAULT(traceur_character_play_layer(hero, 8, &layer), TRACEUR_REFUSED, "slot");
  traceur_ik_target target = fresh(traceur_ik_target_init);
  target.on_character = 1;
  target.target.point = {-0.2, 1.2, 0.4};
  target.target.weight = 1;
  EXPECT_OK(traceur_character_set_ik_target(hero, TRACEUR_LIMB_HAND_R, &target));
  traceur_look_at look = fresh(traceur_look_at_init);
  look.point = {50, 1.7, 50};
  look.chest = 0;
  EXPECT_OK(traceur_character_look_at(hero, &look));
  play(world, 60);
  EXPECT_GT(joints()[TRACEUR_BONE_HAND_L].position.y, 1.8);
  EXPECT_TRUE(one(traceur_character_get_pose, hero).hand_r.planted);
  EXPECT_NEAR(std::abs(joints()[TRACEUR_BONE_HEAD].rotation.y), 0.3827, 0.01);
  EXPECT_OK(traceur_character_stop_layer(hero, 0, 0.1F));
  play(world, 10);
  EXPECT_LT(joints()[TRACEUR_BONE_HAND_L].position.y, 1);
}

TEST_F(GameCalls, JointsThatAreHandedInComeBackOutOnAnyRig) {
  std::vector<traceur_joint> skeleton = all(traceur_rig_get_joints, traceur_rig_id{});
  for (traceur_joint& joint : skeleton) {
    joint.bind = {{joint.bind.position.x * 0.7F + 3, joint.bind.position.y * 0.7F, joint.bind.position.z * 0.7F},
                  {0, 0.6F, 0, 0.8F}};
  }
  traceur_rig_def def = fresh(traceur_rig_def_init);
  def.joints = skeleton.data();
  def.joint_count = TRACEUR_BONE_COUNT;
  const traceur_rig_id own = made(traceur_rig_create, def);
  for (const traceur_rig_id rig : {traceur_rig_id{}, own}) {
    EXPECT_OK(traceur_character_set_posing(hero, 1, rig));
    EXPECT_OK(traceur_character_teleport(hero, {}, 70));
    EXPECT_OK(traceur_character_launch(hero, {1, 5, 0}));
    play(world, 15);
    const std::vector<traceur_transform> leaping = joints(rig);
    play(world, 90);
    traceur_pose_override pose = fresh(traceur_pose_override_init);
    pose.joints = leaping.data();
    EXPECT_FAULT(traceur_character_override_pose(hero, &pose), TRACEUR_REFUSED, "joint_count must be 21");
    pose.joint_count = TRACEUR_BONE_COUNT;
    EXPECT_OK(traceur_character_override_pose(hero, &pose));
    play(world, 1);
    for (std::size_t i = 0; i < leaping.size(); ++i) {
      const traceur_vec3 now = joints(rig)[i].position;
      EXPECT_LT(std::hypot(now.x - leaping[i].position.x, now.y - leaping[i].position.y, now.z - leaping[i].position.z),
                0.002)
          << i;
    }
    pose.weight = 0;
    EXPECT_OK(traceur_character_override_pose(hero, &pose));
  }
  EXPECT_OK(traceur_rig_destroy(own));
}

}  // namespace
}  // namespace capi_test
