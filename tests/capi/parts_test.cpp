// Shapes, queries, text, plans, foot IK, batches and what a game does on each frame.
#include <algorithm>
#include <cmath>
#include <thread>

#include "capi/fixture.hpp"

namespace capi_test {
namespace {

class Parts : public Stage {
 protected:
  static traceur_body_def body_of(const traceur_shape_def& shape) {
    traceur_body_def def = fresh(traceur_body_def_init);
    def.shapes = &shape;
    def.shape_count = 1;
    return def;
  }
  traceur_ray_hit from_above(double x, double z) {
    traceur_ray_hit hit{};
    EXPECT_OK(traceur_scene_cast_ray(scene, {x, 50, z}, {x, -50, z}, ~0U, &hit, sizeof hit));
    return hit;
  }
  const traceur_tuning tuning = fresh(traceur_tuning_init, 1.0F);
};

TEST_F(Parts, EachShapeIsABody) {
  const std::array<traceur_point, 5> pyramid{{{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}, {0, 3, 0}}};
  const std::array<float, 9> hill{0, 0, 0, 0, 0.7F, 0, 0, 0, NAN};
  const std::array tops{0.25, 0.5, 1.0, 1.0, 3.0, 0.7};
  for (traceur_shape_kind kind = 0; kind < tops.size(); ++kind) {
    traceur_shape_def shape = fresh(traceur_shape_def_init, kind);
    shape.placement.position = {20 + 5.0 * kind, 1, 0};
    shape.scale.y = 2;
    shape.sides = {1, 0.5F, 1};
    shape.radius = 0.5F;
    shape.height = 2;
    shape.points = pyramid.data();
    shape.point_count = 5;
    shape.heights = hill.data();
    shape.rows = shape.columns = 3;
    shape.surface = 40 + kind;
    const traceur_body_def def = body_of(shape);
    traceur_body_id body{};
    EXPECT_OK(traceur_scene_add_body(scene, &def, &body));
    const traceur_ray_hit hit = from_above(shape.placement.position.x, 0);
    EXPECT_NEAR(hit.point.y, 1 + 2 * tops[kind], 1e-3) << kind;
    EXPECT_EQ(hit.surface, 40 + kind);
  }
  EXPECT_FALSE(from_above(45.9, 0.9).hit);

  traceur_shape_def shape = fresh(traceur_shape_def_init, traceur_shape_kind{TRACEUR_SHAPE_SPHERE});
  const traceur_body_def def = body_of(shape);
  traceur_body_id body{};
  EXPECT_FAULT(traceur_scene_add_body(scene, &def, &body), TRACEUR_REFUSED, "radius");
  shape.kind = 6;
  EXPECT_FAULT(traceur_scene_add_body(scene, &def, &body), TRACEUR_INVALID, "kind");
}

TEST_F(Parts, ABodyIsPreparedOnAnotherThreadAndAddedTwice) {
  traceur_shape_def shape = fresh(traceur_shape_def_init, traceur_shape_kind{TRACEUR_SHAPE_BOX});
  shape.sides = {1, 2, 1};
  traceur_body_def def = body_of(shape);
  traceur_prepared_body_id prepared{};
  std::thread loader([&] { prepared = made(traceur_prepared_body_create, def); });
  play(world, 5);
  loader.join();
  traceur_body_id body{};
  for (const double x : {20, 30}) {
    def.placement.position = {x, x / 10, 0};
    EXPECT_OK(traceur_scene_add_prepared_body(scene, prepared, &def, &body));
  }
  EXPECT_OK(traceur_prepared_body_destroy(prepared));
  EXPECT_NEAR(from_above(20, 0).point.y, 3, 1e-4);
  EXPECT_NEAR(from_above(30, 0).point.y, 4, 1e-4);
  EXPECT_FAULT(traceur_body_move(body, &def.placement), TRACEUR_REFUSED, "cannot move");
  EXPECT_FAULT(traceur_scene_add_prepared_body(scene, prepared, &def, &body), TRACEUR_STALE, "prepared body");
}

TEST_F(Parts, SweepsAndOverlapsSeeLayersAndBodiesThatMove) {
  traceur_capsule ball{{0, 0.5, 0}, {0, 0.5, 0}, 0.25F};
  traceur_hit hit{};
  EXPECT_OK(traceur_scene_sweep(scene, &ball, {0, 0, 10}, 1, &hit, sizeof hit));
  EXPECT_NEAR(hit.fraction, 0.375, 1e-3);
  EXPECT_EQ(hit.body.index, box.index);
  EXPECT_OK(traceur_scene_sweep(scene, &ball, {0, 0, 10}, 2, &hit, sizeof hit));
  EXPECT_FALSE(hit.hit);

  traceur_body_def def = fresh(traceur_body_def_init);
  def.movable = 1;
  const traceur_body_id door = add_box({{-1, 0, 0.3}, {1, 2, 0.5}}, def);
  EXPECT_OK(traceur_scene_overlap(scene, &ball, 1, &hit, sizeof hit));
  EXPECT_FALSE(hit.hit);
  def.placement.position.z = -0.15;
  EXPECT_OK(traceur_body_move(door, &def.placement));
  EXPECT_OK(traceur_scene_overlap(scene, &ball, 1, &hit, sizeof hit));
  EXPECT_NEAR(hit.depth, 0.1, 1e-4);
  EXPECT_NEAR(hit.normal.z, -1, 1e-4);

  EXPECT_FAULT(traceur_scene_sweep(scene, &ball, {0, 0, 500}, 1, &hit, sizeof hit), TRACEUR_REFUSED, "100 m");
  ball.radius = -1;
  EXPECT_FAULT(traceur_scene_overlap(scene, &ball, 1, &hit, sizeof hit), TRACEUR_REFUSED, "radius");
}

TEST_F(Parts, TuningMoveTablesAndWeaponsComeFromText) {
  const traceur_status status =
      traceur_character_tune_from_toml(hero, "\xEF\xBB\xBF[controller]\r\nrun_speed = 2\r\n", nullptr);
  if (status == TRACEUR_UNSUPPORTED) GTEST_SKIP() << traceur_last_error();
  EXPECT_OK(status);
  EXPECT_FAULT(traceur_character_tune_from_toml(hero, "[controller]\nrun_speed = 3\ngravty = 1", "hero.toml"),
               TRACEUR_REFUSED, "hero.toml:3: unknown key");
  EXPECT_FAULT(traceur_character_tune_from_toml(hero, "moves = 'moves.toml'", nullptr), TRACEUR_REFUSED,
               "cannot name a file");
  run_on(hero);
  play(world, 30);
  EXPECT_NEAR(view(hero).velocity.z, 2, 1e-3);

  traceur_tuning read{};
  EXPECT_OK(traceur_tuning_from_toml("feet.off_in = ['jump']\n[[moves.row]]\nkind = 'vault'\nmontage = 'vault'",
                                     nullptr, &read, sizeof read));
  EXPECT_EQ(read.off_in, 1U << TRACEUR_STATE_JUMP);
  EXPECT_EQ(all(traceur_move_table_get_rows, read.moves).size(), 1U);
  traceur_move_table_id table{};
  EXPECT_OK(traceur_move_table_from_toml("[[row]]\nkind = 'vault'\nmontage = 'vault'\nrate = 1.5", nullptr, &table));
  EXPECT_FLOAT_EQ(all(traceur_move_table_get_rows, table).at(0).rate, 1.5F);
  EXPECT_FAULT(traceur_move_table_from_toml("[[row", nullptr, &table), TRACEUR_REFUSED, "not valid TOML");

  const char* text = "[[weapon]]\nname = 'axe'\nkind = 'blade'\n[[weapon]]\nname = 'sling'\nkind = 'bow'";
  std::array<traceur_weapon_id, 2> weapons{};
  traceur_character_def def = fresh(traceur_character_def_init);
  EXPECT_STATUS(traceur_weapons_from_toml(text, nullptr, weapons.data(), 1, &def.weapon_count), TRACEUR_TOO_SMALL);
  EXPECT_EQ(weapons[0].bits, 0U);
  EXPECT_OK(traceur_weapons_from_toml(text, nullptr, weapons.data(), 2, &def.weapon_count));
  def.weapons = weapons.data();
  const traceur_character_id armed = spawn(world, {4, 0, 0}, def);
  traceur_input input = fresh(traceur_input_init);
  input.equip = {"sling"};
  EXPECT_OK(traceur_world_set_inputs(world, &armed, &input, 1));
  play(world, 90);
  EXPECT_STREQ(view(armed).weapon.text, "sling");
}

TEST_F(Parts, AMoveUnderWayHasAPathWarpTargetsAndHolds) {
  EXPECT_FALSE(one(traceur_character_get_plan, hero).has_move);
  EXPECT_TRUE(all(traceur_character_get_waypoints, hero).empty());
  run_on(hero);
  play(world, 65);
  const traceur_plan plan = one(traceur_character_get_plan, hero);
  EXPECT_EQ(plan.move, TRACEUR_MOVE_VAULT);
  EXPECT_STREQ(plan.montage.text, view(hero).montage.text);
  const std::vector<traceur_waypoint> path = all(traceur_character_get_waypoints, hero);
  ASSERT_GT(path.size(), 5U);
  EXPECT_LT(path.front().position.z, 4);
  EXPECT_GT(path.back().position.z, 5);
  EXPECT_EQ(path.back().time, plan.seconds);
  const auto on_the_edge = [](const traceur_warp_target& it) {
    return std::hypot(it.position.y - 1, it.position.z - 4) < 0.05;
  };
  EXPECT_TRUE(std::ranges::any_of(all(traceur_character_get_warp_targets, hero), on_the_edge));
  const auto on_the_box = [&](const traceur_hold& it) {
    return it.body.index == box.index && std::abs(it.point.y - 1) < 0.01;
  };
  EXPECT_TRUE(std::ranges::any_of(all(traceur_character_get_holds, hero), on_the_box));
}

TEST_F(Parts, TheProbeAndThePlannerNeedNoWorld) {
  add_box({{3, 0, 4}, {6, 4, 5}});
  const traceur_planner_id planner = made(traceur_planner_create, tuning);
  traceur_obstacle obstacle{};
  EXPECT_OK(traceur_planner_probe(planner, scene, {0, 0, 2.5}, {0, 3}, 1, &obstacle, sizeof obstacle));
  EXPECT_NEAR(obstacle.distance, 1.5, 0.01);
  EXPECT_NEAR(obstacle.height, 1, 0.01);
  EXPECT_NEAR(obstacle.depth, 1, 0.02);
  EXPECT_GT(obstacle.landing.z, 5);
  EXPECT_OK(traceur_planner_probe(planner, scene, {}, {-1, 0}, 1, &obstacle, sizeof obstacle));
  EXPECT_FALSE(obstacle.found);
  EXPECT_FAULT(traceur_planner_probe(planner, scene, {}, {}, 1, &obstacle, sizeof obstacle), TRACEUR_REFUSED,
               "heading");

  traceur_situation at = fresh(traceur_situation_init);
  at.position = {0, 0, 2.5};
  at.velocity.z = 4;
  traceur_input input = fresh(traceur_input_init);
  input.move.z = 1;
  traceur_preview preview{};
  EXPECT_OK(traceur_planner_plan(planner, scene, &at, &input, &preview, sizeof preview));
  EXPECT_STREQ(one(traceur_planner_get_plan, planner).montage.text, "vault");
  EXPECT_EQ(all(traceur_planner_get_waypoints, planner).back().position.z, preview.end.z);
  EXPECT_FALSE(all(traceur_planner_get_warp_targets, planner).empty());
  EXPECT_FALSE(all(traceur_planner_get_holds, planner).empty());
  at.position.x = 4.5;
  EXPECT_OK(traceur_planner_plan(planner, scene, &at, &input, &preview, sizeof preview));
  EXPECT_FALSE(preview.has_move);
  EXPECT_EQ(all(traceur_planner_get_refusals, planner).at(0).check, preview.refusal.check);
  at.position = {-4, 0, -4};
  at.fall_height = 4;
  EXPECT_OK(traceur_planner_plan(planner, scene, &at, &input, &preview, sizeof preview));
  EXPECT_EQ(preview.move, TRACEUR_MOVE_ROLL);
  EXPECT_OK(traceur_planner_destroy(planner));
  EXPECT_STATUS(traceur_planner_destroy(planner), TRACEUR_STALE);
}

TEST_F(Parts, FootIkAloneLowersOneFootOffAKerb) {
  add_box({{0, 0, -2}, {2, 0.2, 2}});
  const auto leg = [](float x) {
    const traceur_quat none{0, 0, 0, 1};
    return traceur_leg{
        {{x, 0.92F, 0}, none}, {{x, 0.5F, 0.04F}, none}, {{x, 0.08F, 0}, none}, {x, 0, -0.06F}, {x, 0, 0.2F}};
  };
  traceur_leg left = leg(0.1F);
  traceur_leg right = leg(-0.1F);
  traceur_situation at = fresh(traceur_situation_init);
  at.position.y = 0.2;
  const traceur_foot_placer_id placer = made(traceur_foot_placer_create, tuning);
  traceur_vec3 pelvis{};
  EXPECT_FAULT(traceur_foot_placer_place(placer, scene, &at, -1, &left, &right, &pelvis), TRACEUR_REFUSED, "seconds");
  EXPECT_OK(traceur_foot_placer_place(placer, scene, &at, 1.0F / 60, &left, &right, &pelvis));
  EXPECT_NEAR(pelvis.y, -0.2, 0.01);
  EXPECT_NEAR(left.heel.y - right.heel.y, 0.2, 0.01);
  EXPECT_OK(traceur_foot_placer_destroy(placer));
}

TEST_F(Parts, OneCallSetsEveryInputOrNoneAndOneReadsEveryCharacter) {
  std::array ids{hero, spawn(world, {3, 0, 0}), spawn(world, {-3, 0, 0})};
  EXPECT_OK(traceur_character_set_posing(ids[1], 1, {}));
  std::array<traceur_input, 3> inputs{};
  inputs.fill(fresh(traceur_input_init));
  inputs[0].move.z = -1;
  inputs[1].move.z = 0.5F;
  inputs[2].equip = {"axe"};
  EXPECT_FAULT(traceur_world_set_inputs(world, ids.data(), inputs.data(), 3), TRACEUR_REFUSED, "axe");
  play(world, 5);
  EXPECT_EQ(view(hero).velocity.z, 0);
  inputs[2].equip = {};
  EXPECT_OK(traceur_world_set_inputs(world, ids.data(), inputs.data(), 3));
  play(world, 40);

  constexpr uint32_t stride = 24;
  std::array<traceur_character_view, 3> views{};
  std::array<traceur_pose, 3> poses{};
  std::array<traceur_transform, std::size_t{3} * stride> joints{};
  const auto read = [&](uint32_t room) {
    return traceur_world_get_characters(world, ids.data(), 3, views.data(), sizeof views[0], poses.data(),
                                        sizeof poses[0], joints.data(), room);
  };
  EXPECT_OK(read(stride));
  EXPECT_NEAR(views[0].velocity.z, -4, 1e-3);
  EXPECT_NEAR(views[1].velocity.z, 2, 1e-3);
  EXPECT_STREQ(views[2].mode.text, "walk");
  EXPECT_EQ(poses[0].scale, 0);
  EXPECT_EQ(poses[1].origin.z, views[1].position.z);
  EXPECT_NEAR(joints[stride + TRACEUR_BONE_HEAD].position.y, 1.55, 0.12);
  EXPECT_FAULT(read(20), TRACEUR_TOO_SMALL, "21");
  EXPECT_OK(traceur_character_remove(ids[2]));
  EXPECT_FAULT(read(stride), TRACEUR_STALE, "the id at 2");
  EXPECT_FAULT(traceur_world_set_inputs(world, ids.data(), inputs.data(), 3), TRACEUR_STALE, "the id at 2");
}

TEST_F(Parts, AFrameLoopDrawsAnEvenRunAndFollowsItWithTheCamera) {
  EXPECT_OK(traceur_character_teleport(hero, {4, 0, -2}, 0));
  EXPECT_OK(traceur_character_set_posing(hero, 1, {}));
  traceur_clock_id clock{};
  EXPECT_FAULT(traceur_clock_create(0, 0.25, &clock), TRACEUR_REFUSED, "tick_seconds");
  EXPECT_OK(traceur_clock_create(1.0 / 60, 0.25, &clock));
  traceur_interpolator_id shown{};
  EXPECT_OK(traceur_interpolator_create(hero, &shown));
  traceur_camera_def def = fresh(traceur_camera_def_init);
  def.shoulder = 0.5F;
  const traceur_camera_id camera = made(traceur_camera_create, def);
  traceur_input input = fresh(traceur_input_init);
  EXPECT_OK(traceur_camera_to_world(camera, 0, 1, &input.move));
  EXPECT_OK(traceur_character_set_input(hero, &input));

  traceur_appearance body{};
  traceur_viewpoint seen{};
  float blend = 0;
  for (int frame = 0; frame < 144; ++frame) {
    uint32_t ticks = 0;
    traceur_bool jumped = 0;
    EXPECT_OK(traceur_clock_advance(clock, 1.0 / 144, &ticks, &blend));
    for (; ticks > 0; --ticks) {
      play(world, 1);
      EXPECT_OK(traceur_interpolator_take(shown, &jumped));
    }
    const double before = body.position.z;
    EXPECT_OK(traceur_interpolator_get(shown, blend, &body, sizeof body));
    EXPECT_TRUE(frame < 72 || std::abs((body.position.z - before) * 144 - 4) < 0.01) << frame;
    EXPECT_OK(traceur_camera_update(camera, scene, &body, 1.0F / 144, &seen, sizeof seen));
  }
  EXPECT_NEAR(seen.eye.x, 3.5, 0.01);
  EXPECT_NEAR(seen.target.z - seen.eye.z, 4.42, 0.01);
  traceur_pose pose{};
  EXPECT_OK(traceur_interpolator_get_pose(shown, blend, &pose, sizeof pose));
  EXPECT_EQ(pose.origin.z, body.position.z);
  std::array<traceur_transform, TRACEUR_BONE_COUNT> joints{};
  uint32_t count = 0;
  EXPECT_OK(traceur_interpolator_get_joints(shown, blend, joints.data(), sizeof joints[0], TRACEUR_BONE_COUNT, &count));
  EXPECT_NEAR(joints[TRACEUR_BONE_HEAD].position.y, 1.5, 0.15);
  EXPECT_FAULT(traceur_interpolator_get_weapons(shown, 2, nullptr, 0, 0, &count), TRACEUR_REFUSED, "blend");

  def.first_person = 1;
  EXPECT_OK(traceur_camera_configure(camera, &def));
  EXPECT_OK(traceur_camera_cut(camera, 80));
  EXPECT_OK(traceur_camera_orbit(camera, 10, -16));
  EXPECT_OK(traceur_camera_update(camera, scene, &body, 0, &seen, sizeof seen));
  EXPECT_NEAR(seen.eye.y, 1.68, 0.01);
  EXPECT_NEAR(seen.target.x - seen.eye.x, 1, 1e-4);
  def.max_pitch = 90;
  EXPECT_FAULT(traceur_camera_configure(camera, &def), TRACEUR_REFUSED, "max_pitch");
  EXPECT_FAULT(traceur_camera_zoom(camera, 0), TRACEUR_REFUSED, "factor");
  EXPECT_STATUS(traceur_camera_destroy({clock.bits}), TRACEUR_STALE);
  EXPECT_OK(traceur_camera_destroy(camera));
  EXPECT_OK(traceur_interpolator_destroy(shown));
  EXPECT_OK(traceur_clock_destroy(clock));
}

}  // namespace
}  // namespace capi_test
