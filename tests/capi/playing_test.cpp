// Each part of the run time, reached through the C interface.
#include <cmath>
#include <thread>

#include "capi/fixture.hpp"

namespace capi_test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsSupersetOf;
using Playing = Stage;

TEST_F(Playing, APreviewSaysWhatWouldHappenOrWhyNot) {
  EXPECT_OK(traceur_character_teleport(hero, {0, 0, 2.8}, 0));
  traceur_preview preview = one(traceur_character_preview, hero);
  EXPECT_TRUE(preview.has_move);
  EXPECT_EQ(preview.move, TRACEUR_MOVE_MANTLE) << "the stick is at rest";
  EXPECT_NEAR(preview.height, 1, 0.01);
  EXPECT_NEAR(preview.end.y, 1, 0.01);
  EXPECT_EQ(preview.body.index, box.index);

  add_box({{-3, 0, 4.3}, {3, 5, 6}});
  run_on(hero);
  EXPECT_THAT(play(world, 30), Contains("refusal:landing_room"));
  preview = one(traceur_character_preview, hero);
  EXPECT_FALSE(preview.has_move);
  traceur_text text;
  EXPECT_OK(traceur_refusal_describe(&all(traceur_character_get_refusals, hero).at(0), &text));
  EXPECT_THAT(text.text, testing::StartsWith("no "));
  EXPECT_OK(traceur_character_draw(hero, TRACEUR_DRAW_CAPSULE | TRACEUR_DRAW_REFUSAL));
  EXPECT_GT(all(traceur_world_get_lines, world).size(), 10U);
  EXPECT_THAT(all(traceur_world_get_labels, world).at(0).text.text, HasSubstr("no "));
  EXPECT_OK(traceur_world_clear_drawing(world));
  EXPECT_TRUE(all(traceur_world_get_lines, world).empty());
}

TEST_F(Playing, ATableAndATuningOutliveTheirIds) {
  std::vector<traceur_move_row> rows = all(traceur_move_table_get_rows, traceur_move_table_id{});
  std::erase_if(rows, [](const traceur_move_row& row) { return row.kind == TRACEUR_MOVE_VAULT; });
  traceur_move_table_def def = fresh(traceur_move_table_def_init);
  def.rows = rows.data();
  def.row_count = static_cast<uint32_t>(rows.size());
  traceur_tuning tuning = fresh(traceur_tuning_init, 1.0F);
  tuning.moves = made(traceur_move_table_create, def);
  tuning.run_speed = 3;
  EXPECT_OK(traceur_character_tune(hero, &tuning));
  EXPECT_OK(traceur_move_table_destroy(tuning.moves));
  run_on(hero);
  play(world, 30);
  EXPECT_NEAR(view(hero).velocity.z, 3, 0.01);
  EXPECT_THAT(play(world, 90), Contains("move_start:mantle"));
}

TEST_F(Playing, SettingsGoByTheirKeys) {
  uint32_t count = 0;
  EXPECT_OK(traceur_get_settings(nullptr, 0, 0, &count));
  std::vector<traceur_setting> settings(count);
  EXPECT_OK(traceur_get_settings(settings.data(), sizeof(traceur_setting), count, &count));
  ASSERT_GT(count, 25U);
  double value = 0;
  for (const traceur_setting& setting : settings) {
    EXPECT_OK(traceur_character_get_setting(hero, setting.key.text, &value));
    EXPECT_EQ(value, setting.preset) << setting.key.text;
  }
  const std::array keys{"controller.run_speed", "controller.run_sped"};
  const std::array values{2.0, -3.0};
  EXPECT_FAULT(traceur_character_set_settings(hero, keys.data(), values.data(), 2), TRACEUR_INVALID, "run_sped");
  EXPECT_FAULT(traceur_character_set_settings(hero, keys.data(), &values[1], 1), TRACEUR_REFUSED, "run_speed");
  EXPECT_OK(traceur_character_set_settings(hero, keys.data(), values.data(), 1));
  run_on(hero);
  play(world, 30);
  EXPECT_NEAR(one(traceur_character_get, hero).velocity.z, 2, 1e-3);
}

TEST_F(Playing, CommandsMoveIt) {
  const std::array<traceur_root_key, 2> root{{{0, {}, 0}, {0.5F, {0, 0, 1}, 0}}};
  const traceur_marker notify{{"half"}, 0.25F};
  const traceur_warp_window warp{{"there"}, 0, 0.5F, 1};
  traceur_montage_def def = fresh(traceur_montage_def_init);
  def.name = {"dash"};
  def.length = 0.5F;
  def.root = root.data();
  def.root_count = 2;
  def.notifies = &notify;
  def.warps = &warp;
  def.notify_count = def.warp_count = 1;
  const traceur_montage_id dash = made(traceur_montage_create, def);
  const traceur_warp_target target{{"there"}, {0, 0, 2}};
  traceur_montage_options options = fresh(traceur_montage_options_init);
  options.targets = &target;
  options.target_count = 1;
  EXPECT_OK(traceur_character_play_montage(hero, dash, &options));
  EXPECT_OK(traceur_montage_destroy(dash));
  EXPECT_THAT(play(world, 31), IsSupersetOf({"notify:half", "montage_end:dash"}));
  EXPECT_NEAR(view(hero).position.z, 2, 0.2);

  EXPECT_OK(traceur_character_take_over(hero));
  EXPECT_OK(traceur_character_drive(hero, {3, 2, 0}, 90, 0));
  EXPECT_EQ(view(hero).state, TRACEUR_STATE_EXTERNAL);
  EXPECT_OK(traceur_character_hand_back(hero, {}));
  EXPECT_THAT(play(world, 60), Contains("land:"));
  EXPECT_OK(traceur_character_launch(hero, {0, 5, 0}));
  play(world, 5);
  EXPECT_FALSE(view(hero).grounded);

  traceur_bool locked = 0;
  EXPECT_OK(traceur_character_lock(hero, "jump"));
  EXPECT_OK(traceur_character_is_locked(hero, "jump", &locked));
  EXPECT_TRUE(locked);
  EXPECT_OK(traceur_character_unlock(hero, "jump"));
  EXPECT_STATUS(traceur_character_unlock(hero, "jump"), TRACEUR_REFUSED);
}

TEST_F(Playing, ItPushesALightBody) {
  traceur_body_def def = fresh(traceur_body_def_init);
  def.movable = 1;
  def.climbable = 0;
  def.mass = 5;
  def.placement.position.z = 1;
  const traceur_body_id crate = add_box({{-1, 0, 0}, {1, 1, 1}}, def);
  run_on(hero);
  play(world, 30);
  const traceur_push push = all(traceur_world_get_pushes, world).at(0);
  EXPECT_EQ(push.body.index, crate.index);
  EXPECT_NEAR(push.direction.z, 1, 0.01);
}

TEST_F(Playing, ItClimbsALadderOfItsOwnKindIntoAVolume) {
  add_box({{-3, 0, 1}, {3, 3, 4}});
  traceur_path_kind_def kind = fresh(traceur_path_kind_def_init, TRACEUR_PATH_LADDER);
  kind.name = {"vine"};
  EXPECT_OK(traceur_world_define_path_kind(world, &kind));
  const std::array<traceur_point, 2> ends{{{0, 0, 1}, {0, 3, 1}}};
  traceur_path_def ladder = fresh(traceur_path_def_init);
  ladder.kind = kind.name;
  ladder.points = ends.data();
  ladder.point_count = 2;
  ladder.facing.z = 1;
  traceur_path_id path{};
  EXPECT_OK(traceur_world_add_path(world, &ladder, &path));
  traceur_volume_def zone = fresh(traceur_volume_def_init);
  zone.type = {"high"};
  zone.centre = {0, 3.5, 1};
  zone.sides = {4, 2, 4};
  traceur_volume_id volume{};
  EXPECT_OK(traceur_world_add_volume(world, &zone, &volume));

  run_on(hero);
  EXPECT_THAT(play(world, 110), IsSupersetOf({"edge_start:vine", "volume_start:high"}));
  EXPECT_EQ(view(hero).state, TRACEUR_STATE_LADDER);
  EXPECT_THAT(all(traceur_character_get_volumes, hero),
              Contains(testing::Field(&traceur_volume_id::index, volume.index)));
  EXPECT_OK(traceur_path_remove(view(hero).path));
  EXPECT_OK(traceur_volume_remove(volume));
  EXPECT_THAT(play(world, 1), IsSupersetOf({"edge_cancel:vine", "volume_end:high"}));
  EXPECT_STATUS(traceur_path_remove(path), TRACEUR_STALE);
  EXPECT_STATUS(traceur_volume_remove(volume), TRACEUR_STALE);
}

TEST_F(Playing, ItFindsItsWayOntoTheBox) {
  traceur_goal goal = fresh(traceur_goal_init);
  goal.place = {0, 1.2, 9};
  add_box({{-2, 0, 7}, {2, 1.2, 11}});
  std::array<traceur_route_point, 16> route{};
  uint32_t count = 0;
  EXPECT_OK(traceur_character_find_route(hero, {}, &goal, route.data(), sizeof route[0], 16, &count));
  EXPECT_THAT(route,
              Contains(testing::Field(&traceur_route_point::passage, testing::Gt(uint32_t{TRACEUR_PASSAGE_SQUEEZE}))));
  EXPECT_OK(traceur_character_go_to(hero, &goal));
  play(world, 2);
  EXPECT_TRUE(all(traceur_character_get_route, hero).empty());
  std::vector<uint8_t> mesh(1U << 20U);
  uint64_t size = 0;
  EXPECT_OK(traceur_character_save_navigation(hero, nullptr, mesh.data(), mesh.size(), &size));
  EXPECT_FAULT(traceur_character_load_navigation(hero, mesh.data(), size - 1), TRACEUR_REFUSED, "damaged");
  EXPECT_OK(traceur_character_load_navigation(hero, mesh.data(), size));
  play(world, 2);
  EXPECT_FALSE(all(traceur_character_get_route, hero).empty());
  EXPECT_OK(traceur_character_build_navigation(hero, nullptr));
  EXPECT_FAULT(traceur_character_set_pose_rate(hero, 15), TRACEUR_REFUSED, "not posed");
  EXPECT_OK(traceur_character_set_posing(hero, 1, {}));
  EXPECT_OK(traceur_character_set_pose_rate(hero, 15));
  EXPECT_THAT(play(world, 400), Contains("goal_reached:"));
  traceur_point nearest{};
  EXPECT_OK(traceur_character_nearest_place(hero, {0, 2, 9}, 1, &nearest));
  EXPECT_NEAR(nearest.y, 1.2, 0.15);
  goal.parkour = 0;
  EXPECT_FAULT(traceur_character_find_route(hero, {}, &goal, nullptr, 0, 0, &count), TRACEUR_REFUSED, "no_way");
}

TEST_F(Playing, ABowOfItsOwnHitsAndItsWorldLoadsElsewhere) {
  traceur_attack_def attack = fresh(traceur_attack_def_init, TRACEUR_WEAPON_BOW, 0U);
  attack.damage = 7;
  traceur_weapon_def bow = fresh(traceur_weapon_def_init, TRACEUR_WEAPON_BOW);
  bow.name = {"longbow"};
  bow.attacks = &attack;
  bow.attack_count = 1;
  const traceur_weapon_id weapon = made(traceur_weapon_create, bow);
  traceur_character_def def = fresh(traceur_character_def_init);
  def.team = {"enemies"};
  def.weapons = &weapon;
  def.weapon_count = 1;
  const traceur_character_id archer = spawn(world, {0, 0, -6}, def);
  traceur_input input = fresh(traceur_input_init);
  input.equip = bow.name;
  EXPECT_OK(traceur_character_set_input(archer, &input));
  EXPECT_THAT(play(world, 90), Contains("equipped:longbow"));
  input.equip = {};
  input.attack = input.has_aim = 1;
  EXPECT_OK(traceur_lead_target({0, 1.4, -6}, {0, 1.2, 0}, {}, bow.arrow_speed, bow.arrow_gravity, 0, &input.aim));
  EXPECT_OK(traceur_character_set_input(archer, &input));
  play(world, 10);
  const std::vector<uint8_t> drawing = saved(traceur_world_save, world);
  const std::vector<uint8_t> unhurt = saved(traceur_character_save, hero);
  EXPECT_THAT(play(world, 90), Contains("hit:longbow"));
  EXPECT_EQ(view(hero).health, 93);
  EXPECT_EQ(all(traceur_world_get_arrows, world).at(0).victim.index, hero.index);

  const traceur_world_id other = add_world(scene);
  EXPECT_STATUS(traceur_world_load(other, drawing.data(), drawing.size(), 0), TRACEUR_REFUSED);
  EXPECT_OK(traceur_world_declare(other, &def, {}));
  EXPECT_OK(traceur_world_load(other, drawing.data(), drawing.size(), 0));
  play(other, 90);
  EXPECT_EQ(view({other, hero.index, hero.generation}).health, 93);
  EXPECT_EQ(saved(traceur_world_save, other), saved(traceur_world_save, world));
  EXPECT_OK(traceur_character_load(hero, unhurt.data(), unhurt.size(), 0));
  EXPECT_EQ(view(hero).health, 100);
  EXPECT_OK(traceur_weapon_destroy(weapon));
}

// Walks along +X, and counts its calls into a key.
traceur_node_status march(void*, traceur_call_id call) {
  const traceur_call_view view = one(traceur_call_get, call);
  auto& calls = *static_cast<int32_t*>(view.memory);
  EXPECT_EQ(view.starting != 0, calls == 0);
  traceur_value pace{};
  EXPECT_OK(traceur_call_get_port(call, 0, &pace));
  traceur_input input = one(traceur_call_get_input, call);
  input.move.x = pace.number;
  EXPECT_OK(traceur_call_set_input(call, &input));
  const traceur_value count{.type = TRACEUR_VALUE_INTEGER, .integer = ++calls};
  EXPECT_OK(traceur_call_set_port(call, 1, &count));
  traceur_presence self{};
  EXPECT_OK(traceur_call_find(call, view.self, &self, sizeof self));
  EXPECT_STREQ(self.team.text, "players");
  EXPECT_STATUS(traceur_call_get_port(call, 2, &pace), TRACEUR_INVALID);
  EXPECT_STATUS(traceur_character_remove(view.self), TRACEUR_BUSY);
  return TRACEUR_NODE_RUNNING;
}

TEST_F(Playing, AGamesOwnTaskDrivesItOnTheHostsThreads) {
  const std::array<traceur_port, 2> ports{
      {{"pace", "1", TRACEUR_VALUE_NUMBER}, {"count", nullptr, TRACEUR_VALUE_INTEGER, TRACEUR_DIRECTION_OUTPUT}}};
  int aborts = 0;
  const traceur_node_fn abort = [](void* user, traceur_call_id) {
    return ++*static_cast<int*>(user), traceur_node_status{TRACEUR_NODE_ABORTED};
  };
  const traceur_node_kind kind{sizeof kind, TRACEUR_ROLE_TASK, "March", ports.data(), 2, 4, &aborts, march, abort};
  const std::array<traceur_attribute, 2> attributes{{{"pace", "0.5"}, {"count", "{calls}"}}};
  const std::array<traceur_node_source, 2> nodes{{{"Sequence"}, {"March", attributes.data(), 2, 1}}};
  traceur_tree_def def{.size = sizeof def, .kind_count = 1, .kinds = &kind, .nodes = nodes.data(), .node_count = 2};
  traceur_behavior behavior = fresh(traceur_behavior_init);
  behavior.tree = made(traceur_tree_create, def);

  traceur_world_def threaded = fresh(traceur_world_def_init);
  threaded.worker_count = 2;
  threaded.run_job = [](void*, traceur_job_id job, uint32_t count) {
    std::thread helper([&] { EXPECT_OK(traceur_job_run(job, 0, count / 2, 1)); });
    EXPECT_OK(traceur_job_run(job, count / 2, count, 0));
    helper.join();
  };
  const traceur_world_id lent = add_world(scene, threaded);
  const std::array marchers{spawn(lent, {0, 0, -2}), spawn(lent, {0, 0, 0})};
  for (const traceur_character_id each : marchers) EXPECT_OK(traceur_character_set_behavior(each, &behavior));
  EXPECT_OK(traceur_tree_destroy(behavior.tree));
  play(lent, 36);
  traceur_value calls{};
  EXPECT_OK(traceur_character_get_key(marchers[0], "calls", &calls));
  EXPECT_EQ(calls.integer, 6);
  EXPECT_NEAR(view(marchers[0]).velocity.x, 2, 0.01);
  EXPECT_EQ(all(traceur_character_get_nodes, marchers[1]).at(1).status, TRACEUR_NODE_RUNNING);
  behavior.tree = {};
  EXPECT_OK(traceur_character_set_behavior(marchers[0], &behavior));
  EXPECT_EQ(aborts, 1);

  def = {.size = sizeof def, .xml = "<root>\n<BehaviorTree><Fly/></BehaviorTree></root>", .origin = "bird.xml"};
  if (traceur_tree_create(&def, &behavior.tree) == TRACEUR_UNSUPPORTED) return;
  EXPECT_THAT(traceur_last_error(), testing::StartsWith("bird.xml:2: "));
}

TEST_F(Playing, ItsPoseGoesOntoASkeletonOfTheGamesOwn) {
  std::vector<traceur_joint> joints = all(traceur_rig_get_joints, traceur_rig_id{});
  ASSERT_EQ(joints.size(), size_t{TRACEUR_BONE_COUNT});
  joints.push_back({TRACEUR_BONE_HEAD, -1, joints[TRACEUR_BONE_HEAD].bind});
  joints.back().bind.position.y += 0.3F;  // a hat
  traceur_rig_def def{.size = sizeof def, .joint_count = 22, .joints = joints.data()};
  traceur_rig_id rig = made(traceur_rig_create, def);
  std::array<traceur_transform, 22> posed{};
  uint32_t count = 0;
  EXPECT_FAULT(traceur_character_get_joints(hero, rig, posed.data(), sizeof posed[0], 22, &count), TRACEUR_REFUSED,
               "not posed");
  EXPECT_OK(traceur_character_set_posing(hero, 1, rig));
  play(world, 2);
  EXPECT_OK(traceur_character_get_joints(hero, rig, posed.data(), sizeof posed[0], 22, &count));
  const traceur_pose pose = one(traceur_character_get_pose, hero);
  EXPECT_NEAR(posed[21].position.y - posed[TRACEUR_BONE_HEAD].position.y, 0.3 * pose.scale, 0.02);
  EXPECT_TRUE(pose.foot_l.planted);
  EXPECT_OK(traceur_blend_joints(&posed[TRACEUR_BONE_HEAD], &posed[21], posed.data(), 1, 0.5F));
  EXPECT_NEAR(posed[21].position.y - posed[0].position.y, 0.15 * pose.scale, 0.02);
  run_on(hero);
  EXPECT_THAT(play(world, 120), IsSupersetOf({"footstep:foot_l", "move_end:vault"}));
  EXPECT_OK(traceur_rig_destroy(rig));
  joints[TRACEUR_BONE_HAND_L].bone = -1;
  EXPECT_FAULT(traceur_rig_create(&def, &rig), TRACEUR_REFUSED, "hand_l");
}

void give_boxes(void* user, const traceur_box*, uint32_t, traceur_sink_id sink) {
  uint32_t body = 0;
  for (const traceur_box& box : *static_cast<std::vector<traceur_box>*>(user)) {
    std::array<traceur_triangle, 12> triangles{};
    for (uint32_t i = 0; i < 12; ++i) {
      const uint32_t* at = &box_indices[3 * i];
      triangles[i] = {corner(box, at[0]), corner(box, at[1]), corner(box, at[2]), body, 1, i};
    }
    double reach = 0;
    EXPECT_OK(traceur_sink_give(sink, triangles.data(), 12, &reach));
    triangles[0].a.y = NAN;
    EXPECT_STATUS(traceur_sink_give(sink, triangles.data(), 1, &reach), TRACEUR_INVALID);
    ++body;
  }
}

TEST_F(Playing, AHostsSceneGivesTheSameVaultAndCarriesARider) {
  std::vector boxes{floor_box, low_box};
  traceur_host_scene_def def{
      .size = sizeof def, .user = &boxes, .find_triangles = give_boxes, .bounds = {floor_box.low, {8, 1, 12}}};
  def.find_along = [](void* user, const traceur_point*, const traceur_point*, uint32_t layers, traceur_sink_id sink) {
    give_boxes(user, nullptr, layers, sink);
  };
  const traceur_scene_id host = made(traceur_scene_create_host, def);
  const traceur_world_id hosted = add_world(host);
  const traceur_character_id twin = spawn(hosted, {});
  run_on(hero);
  run_on(twin);
  const std::vector<std::string> said = play(hosted, 130);
  EXPECT_THAT(said, Contains("move_end:vault"));
  EXPECT_EQ(play(world, 130), said);
  EXPECT_EQ(view(twin).position.z, view(hero).position.z);
  traceur_ray_hit hit{};
  EXPECT_OK(traceur_scene_cast_ray(host, {0, 0.5, -4}, {0, 0.5, 12}, 1, &hit, sizeof hit));
  EXPECT_EQ(hit.fraction, 0.5F);
  EXPECT_EQ(hit.body.index, 1U);

  traceur_character_id rider{};
  for (int tick = 0; tick <= 30; ++tick) {
    const double x = 0.02 * tick;
    boxes[1] = {{x - 1, 0, 4}, {x + 1, 1, 5}};
    const traceur_movable movable{1, 1, {{x, 0, 0}, {0, 0, 0, 1}}, boxes[1], 1};
    EXPECT_OK(traceur_scene_set_movables(host, &movable, 1));
    if (tick == 0) rider = spawn(hosted, {0, 1, 4.5});
    play(hosted, 1);
  }
  EXPECT_NEAR(view(rider).position.x, 0.6, 0.01);
  boxes.pop_back();
  EXPECT_OK(traceur_scene_set_movables(host, nullptr, 0));
  EXPECT_OK(traceur_scene_changed(host, &floor_box));
  play(hosted, 60);
  EXPECT_NEAR(view(rider).position.y, 0, 0.01);
  EXPECT_STATUS(traceur_scene_changed(scene, &floor_box), TRACEUR_REFUSED);
  EXPECT_OK(traceur_world_destroy(hosted));
  EXPECT_OK(traceur_scene_destroy(host));
}

TEST(Axes, GoFromOneEngineToAnother) {
  traceur_point point{100, 200, 300};  // forward, right and up
  EXPECT_OK(traceur_convert_point(TRACEUR_AXES_UNREAL, TRACEUR_AXES_GODOT, &point));
  EXPECT_THAT(point, testing::FieldsAre(2, 3, -1));
  traceur_vec3 direction{1, 0, 0};
  EXPECT_OK(traceur_convert_direction(TRACEUR_AXES_UNITY, TRACEUR_AXES_UNREAL, &direction));
  EXPECT_THAT(direction, testing::FieldsAre(0, 1, 0));
  EXPECT_OK(traceur_convert_vector(TRACEUR_AXES_TRACEUR, TRACEUR_AXES_UNREAL, &direction));
  EXPECT_THAT(direction, testing::FieldsAre(0, 0, 100));
  float yaw = 90;
  EXPECT_OK(traceur_convert_yaw(TRACEUR_AXES_UNITY, TRACEUR_AXES_TRACEUR, &yaw));
  EXPECT_EQ(yaw, -90);
  EXPECT_STATUS(traceur_convert_yaw(4, 0, &yaw), TRACEUR_INVALID);
}

}  // namespace
}  // namespace capi_test
