// A vault, a pose and a rollback, in C99. docs/reference/c.md goes through it.
#include <stdio.h>
#include <stdlib.h>
#include <traceur/traceur.h>

static void check(traceur_status status) {
  if (status == TRACEUR_OK) return;
  fprintf(stderr, "%s\n", traceur_last_error());
  exit(1);
}

static void add_box(traceur_scene_id scene, traceur_point low, traceur_point high) {
  static const uint32_t indices[36] = {0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1,
                                       2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3};
  traceur_point corners[8];
  for (int i = 0; i < 8; ++i) {
    corners[i] = (traceur_point){i & 4 ? high.x : low.x, i & 2 ? high.y : low.y, i & 1 ? high.z : low.z};
  }
  traceur_body_def def;
  check(traceur_body_def_init(&def, sizeof def));
  def.vertices = corners;
  def.vertex_count = 8;
  def.indices = indices;
  def.triangle_count = 12;
  traceur_body_id body;
  check(traceur_scene_add_body(scene, &def, &body));
}

static void play(traceur_world_id world, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) {
    check(traceur_world_step(world));
    traceur_event events[32];
    uint32_t count;
    check(traceur_world_get_events(world, events, sizeof *events, 32, &count));
    for (uint32_t i = 0; i < count; ++i) {
      if (events[i].kind == TRACEUR_EVENT_MOVE_START) printf("%s!\n", events[i].name.text);
    }
  }
}

static double z_of(traceur_character_id character) {
  traceur_character_view view;
  check(traceur_character_get(character, &view, sizeof view));
  return view.position.z;
}

int main(void) {
  traceur_scene_id scene;
  check(traceur_scene_create_mesh(&scene));
  add_box(scene, (traceur_point){-10, -1, -10}, (traceur_point){10, 0, 20});  // the floor
  add_box(scene, (traceur_point){-1, 0, 4}, (traceur_point){1, 1, 5});        // a box, 1 m high and 1 m deep

  traceur_world_def world_def;
  check(traceur_world_def_init(&world_def, sizeof world_def));
  traceur_world_id world;
  check(traceur_world_create(scene, &world_def, &world));

  traceur_character_def hero_def;
  check(traceur_character_def_init(&hero_def, sizeof hero_def));
  traceur_character_id hero;
  check(traceur_world_spawn(world, &hero_def, &hero));

  traceur_input input;
  check(traceur_input_init(&input, sizeof input));
  input.move.z = 1;
  input.traverse = 1;
  check(traceur_character_set_input(hero, &input));

  const traceur_rig_id mannequin = {0};
  check(traceur_character_set_posing(hero, 1, mannequin));
  play(world, 70);
  traceur_transform joints[TRACEUR_BONE_COUNT];
  uint32_t count;
  check(traceur_character_get_joints(hero, mannequin, joints, sizeof *joints, TRACEUR_BONE_COUNT, &count));
  printf("%u joints, with the head %.1f m over the root\n", (unsigned)count, joints[TRACEUR_BONE_HEAD].position.y);

  uint64_t size;
  check(traceur_world_save(world, NULL, 0, &size));
  uint8_t* bytes = malloc((size_t)size);
  check(traceur_world_save(world, bytes, size, &size));
  play(world, 110);
  const double first = z_of(hero);
  check(traceur_world_load(world, bytes, size, 0));
  free(bytes);
  play(world, 110);
  printf("after 3 s, z = %.0f, and %s after a rollback\n", first, z_of(hero) == first ? "the same" : "different");

  check(traceur_world_destroy(world));
  check(traceur_scene_destroy(scene));
  if (traceur_character_set_input(hero, &input) == TRACEUR_STALE) puts(traceur_last_error());
  return 0;
}
