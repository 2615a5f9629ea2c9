// The native side of whole.js. It reads the level and the starts from a file, and then for each line of its input plays
// a turn, and prints the processor's microseconds and the sum of the characters' x.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <traceur/traceur.h>

enum { TURN = 20, GOAL_TICKS = 300 };

static uint32_t count;
static traceur_world_id world;
static traceur_point* starts;
static traceur_character_id* ids;
static traceur_character_view* views;
static traceur_pose* poses;
static traceur_transform* joints;

static void check(traceur_status status) {
  if (status == TRACEUR_OK) return;
  fprintf(stderr, "%s\n", traceur_last_error());
  exit(1);
}

// With no file, zeros.
static void* array_of(size_t length, size_t size, FILE* file) {
  void* items = calloc(length, size);
  if (items == NULL || (file != NULL && fread(items, size, length, file) != length)) exit(1);
  return items;
}

static void load(FILE* file) {
  uint32_t counts[3];
  if (fread(counts, sizeof counts, 1, file) != 1) exit(1);
  traceur_body_def level;
  check(traceur_body_def_init(&level, sizeof level));
  level.vertex_count = counts[0];
  level.triangle_count = counts[1];
  count = counts[2];
  level.vertices = array_of(level.vertex_count, sizeof *level.vertices, file);
  level.indices = array_of(level.triangle_count, 3 * sizeof *level.indices, file);
  starts = array_of(count, sizeof *starts, file);
  traceur_scene_id scene;
  check(traceur_scene_create_mesh(&scene));
  traceur_body_id body;
  check(traceur_scene_add_body(scene, &level, &body));
  traceur_world_def def;
  check(traceur_world_def_init(&def, sizeof def));
  check(traceur_world_create(scene, &def, &world));
}

static void spawn(void) {
  ids = array_of(count, sizeof *ids, NULL);
  views = array_of(count, sizeof *views, NULL);
  poses = array_of(count, sizeof *poses, NULL);
  joints = array_of(count, TRACEUR_BONE_COUNT * sizeof *joints, NULL);
  traceur_behavior behaviors[2];
  for (int i = 0; i < 2; ++i) {
    traceur_tree_def tree;
    check(traceur_tree_def_init(&tree, sizeof tree));
    tree.built_in = i == 0 ? "melee" : "ranged";
    check(traceur_behavior_init(&behaviors[i], sizeof *behaviors));
    check(traceur_tree_create(&tree, &behaviors[i].tree));
  }
  for (uint32_t i = 0; i < count; ++i) {
    traceur_character_def def;
    check(traceur_character_def_init(&def, sizeof def));
    def.position = starts[i];
    strcpy(def.team.text, i / 10 % 2 == 0 ? "red" : "blue");
    check(traceur_world_spawn(world, &def, &ids[i]));
    check(traceur_character_set_posing(ids[i], 1, (traceur_rig_id){0}));
    if (i % 10 < 5) check(traceur_character_set_behavior(ids[i], &behaviors[i % 10 == 4]));
  }
  check(traceur_character_build_navigation(ids[0], NULL));
}

static double play(uint32_t tick) {
  traceur_goal goal;
  check(traceur_goal_init(&goal, sizeof goal));
  for (uint32_t i = 0; i < count; ++i) {
    if (i % 10 < 5 || (tick + i) % GOAL_TICKS != 0) continue;
    goal.place = starts[(i + tick + 1) % count];
    check(traceur_character_go_to(ids[i], &goal));
  }
  check(traceur_world_step(world));
  check(traceur_world_get_characters(world, ids, count, views, sizeof *views, poses, sizeof *poses, joints,
                                     TRACEUR_BONE_COUNT));
  double sum = 0;
  for (uint32_t i = 0; i < count; ++i) {
    sum += views[i].position.x;
    if (views[i].state == TRACEUR_STATE_DEAD) check(traceur_character_teleport(ids[i], starts[i], 0));
  }
  return sum;
}

int main(int argument_count, char** arguments) {
  FILE* file = argument_count == 2 ? fopen(arguments[1], "rb") : NULL;
  if (file == NULL) return 2;
  load(file);
  fclose(file);
  spawn();
  for (uint32_t tick = 0; getchar() == '\n';) {
    const clock_t start = clock();
    double sum = 0;
    for (int i = 0; i < TURN; ++i) sum = play(tick++);
    printf("%.0f %.17g\n", 1e6 * (double)(clock() - start) / CLOCKS_PER_SEC, sum);
    fflush(stdout);
  }
  return 0;
}
