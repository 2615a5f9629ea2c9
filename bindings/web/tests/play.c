// Prints the hash of a scripted play. pinned.test.js plays the same through the package, and both must give pinned.txt.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <traceur/traceur.h>

static uint32_t hash = 2166136261U;

// FNV-1a.
static void add(const void* data, size_t size) {
  for (size_t i = 0; i < size; ++i) hash = (hash ^ ((const uint8_t*)data)[i]) * 16777619U;
}

static void check(traceur_status status) {
  if (status == TRACEUR_OK) return;
  fprintf(stderr, "%s\n", traceur_last_error());
  exit(1);
}

static traceur_scene_id make_scene(void) {
  // The middle's y and z, and then the sides.
  static const double boxes[4][5] = {
      {-0.5, 20, 40, 1, 80}, {0.5, 4, 6, 1, 0.8}, {1.5, 11, 6, 1, 0.5}, {1, 19, 6, 2, 3}};
  traceur_shape_def shapes[4];
  for (int i = 0; i < 4; ++i) {
    check(traceur_shape_def_init(&shapes[i], sizeof *shapes, TRACEUR_SHAPE_BOX));
    shapes[i].placement.position = (traceur_point){0, boxes[i][0], boxes[i][1]};
    shapes[i].sides = (traceur_vec3){(float)boxes[i][2], (float)boxes[i][3], (float)boxes[i][4]};
  }
  traceur_body_def def;
  check(traceur_body_def_init(&def, sizeof def));
  def.shapes = shapes;
  def.shape_count = 4;
  traceur_scene_id scene;
  check(traceur_scene_create_mesh(&scene));
  traceur_body_id body;
  check(traceur_scene_add_body(scene, &def, &body));
  return scene;
}

static traceur_character_id spawn(traceur_world_id world, const char* team, double z) {
  traceur_character_def def;
  check(traceur_character_def_init(&def, sizeof def));
  strcpy(def.team.text, team);
  def.position.z = z;
  def.yaw = z > 0 ? 180 : 0;
  traceur_character_id character;
  check(traceur_world_spawn(world, &def, &character));
  check(traceur_character_set_posing(character, 1, (traceur_rig_id){0}));
  return character;
}

int main(void) {
  traceur_world_def def;
  check(traceur_world_def_init(&def, sizeof def));
  def.seed = 7;
  traceur_world_id world;
  check(traceur_world_create(make_scene(), &def, &world));
  const traceur_character_id both[2] = {spawn(world, "blue", 0), spawn(world, "red", 36)};

  traceur_tree_def tree;
  check(traceur_tree_def_init(&tree, sizeof tree));
  tree.built_in = "melee";
  traceur_behavior behavior;
  check(traceur_behavior_init(&behavior, sizeof behavior));
  check(traceur_tree_create(&tree, &behavior.tree));
  const traceur_point post = {0, 0, 36};
  behavior.patrol = &post;
  behavior.patrol_count = 1;
  check(traceur_character_set_behavior(both[1], &behavior));

  for (int tick = 0; tick < 900; ++tick) {
    traceur_input input;
    check(traceur_input_init(&input, sizeof input));
    input.move.z = tick < 550 ? 1 : 0;
    input.traverse = 1;
    input.jump = tick == 480;
    check(traceur_character_set_input(both[0], &input));
    check(traceur_world_step(world));
    traceur_character_view views[2];
    traceur_transform joints[2 * TRACEUR_BONE_COUNT];
    check(traceur_world_get_characters(world, both, 2, views, sizeof *views, NULL, 0, joints, TRACEUR_BONE_COUNT));
    for (int i = 0; i < 2; ++i) {
      const double numbers[] = {views[i].position.x, views[i].position.y, views[i].position.z,
                                views[i].yaw,        views[i].health,     views[i].state};
      add(numbers, sizeof numbers);
    }
    add(joints, sizeof joints);
  }
  printf("%08x\n", (unsigned)hash);
  return 0;
}
