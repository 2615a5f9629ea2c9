// What may differ between platforms in the C library: errors, callbacks, the readers of text, numbers in text, and
// structs with pointers. It needs no test framework, so any toolchain builds it.
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <traceur/traceur.h>

static int failures = 0;

static void expect(int holds, const char* what, int line) {
  if (holds) return;
  printf("line %d: %s (%s)\n", line, what, traceur_last_error());
  ++failures;
}
#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) EXPECT((call) == TRACEUR_OK)

static traceur_character_view play(traceur_character_id who, int ticks) {
  traceur_character_view view = {0};
  for (int tick = 0; tick < ticks; ++tick) OK(traceur_world_step(who.world));
  OK(traceur_character_get(who, &view, sizeof view));
  return view;
}

static traceur_character_id spawn(traceur_scene_id scene) {
  traceur_world_def world_def;
  traceur_world_id world = {0};
  OK(traceur_world_def_init(&world_def, sizeof world_def));
  OK(traceur_world_create(scene, &world_def, &world));
  traceur_character_def def;
  traceur_character_id who = {0};
  OK(traceur_character_def_init(&def, sizeof def));
  OK(traceur_world_spawn(world, &def, &who));
  return who;
}

static void test_errors(traceur_character_id who) {
  EXPECT(traceur_character_launch(who, (traceur_vec3){NAN, 0, 0}) == TRACEUR_INVALID);
  EXPECT(traceur_character_launch(who, (traceur_vec3){600.5F, 0, 0}) == TRACEUR_REFUSED);
  EXPECT(strstr(traceur_last_error(), "600.5") != NULL);
  EXPECT(traceur_world_step((traceur_world_id){12345}) == TRACEUR_STALE);
}

static void test_toml(traceur_character_id who) {
  double speed = 0;
  OK(traceur_character_tune_from_toml(who, "[controller]\r\nrun_speed = 5.25", NULL));
  OK(traceur_character_get_setting(who, "controller.run_speed", &speed));
  EXPECT(speed == 5.25);
  EXPECT(traceur_character_tune_from_toml(who, "\n[controller", "hero.toml") == TRACEUR_REFUSED);
  EXPECT(strstr(traceur_last_error(), "hero.toml:2") != NULL);
}

static void test_tree_and_navigation(traceur_character_id who) {
  traceur_tree_def def;
  traceur_behavior behavior;
  OK(traceur_tree_def_init(&def, sizeof def));
  OK(traceur_behavior_init(&behavior, sizeof behavior));
  def.xml =
      "<root BTCPP_format='4'><BehaviorTree ID='go'><MoveTo place='-2.5e0;0;.6e+1' "
      "radius='0.2'/></BehaviorTree></root>";
  OK(traceur_tree_create(&def, &behavior.tree));
  OK(traceur_character_set_behavior(who, &behavior));
  const traceur_point end = play(who, 400).position;
  EXPECT(hypot(end.x + 2.5, end.z - 6) < 0.3);
}

static void rise(void* user, traceur_mode_call_id call) {
  OK(traceur_mode_set_motion(call, (traceur_vec3){0, *(const float*)user, 0}, 0));
  OK(traceur_mode_move_and_slide(call));
  // An error inside a callback must not unwind through it.
  EXPECT(traceur_mode_set_motion(call, (traceur_vec3){NAN, 0, 0}, 0) == TRACEUR_INVALID);
}

static void test_mode(traceur_character_id who) {
  float speed = 3;
  traceur_mode_def def;
  OK(traceur_mode_def_init(&def, sizeof def));
  def.name = (traceur_name){"rise"};
  def.user = &speed;
  def.step = rise;
  OK(traceur_world_add_mode(who.world, &def));
  OK(traceur_character_enter_mode(who, "rise"));
  EXPECT(fabs(play(who, 60).position.y - 3) < 0.01);
}

int main(void) {
  traceur_scene_id scene = {0};
  traceur_shape_def ground;
  traceur_body_def def;
  traceur_body_id body;
  OK(traceur_scene_create_mesh(&scene));
  OK(traceur_shape_def_init(&ground, sizeof ground, TRACEUR_SHAPE_BOX));
  OK(traceur_body_def_init(&def, sizeof def));
  ground.sides = (traceur_vec3){20, 2, 20};
  ground.placement.position.y = -1;
  def.shapes = &ground;
  def.shape_count = 1;
  OK(traceur_scene_add_body(scene, &def, &body));

  void (*const tests[])(traceur_character_id) = {test_errors, test_toml, test_tree_and_navigation, test_mode};
  for (size_t i = 0; i < sizeof tests / sizeof *tests; ++i) {
    const traceur_character_id who = spawn(scene);
    tests[i](who);
    OK(traceur_world_destroy(who.world));
  }
  OK(traceur_scene_destroy(scene));
  printf("%d failures\n", failures);
  return failures != 0;
}
