// What an Unreal plug-in would do, in Unreal's axes and centimetres: +X forward, +Y right and +Z up.
// docs/guides/unreal.md goes through it.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <traceur/traceur.h>

static void expect(int holds, const char* claim) {
  if (holds) return;
  fprintf(stderr, "it is not so that %s\n", claim);
  exit(1);
}

static void check(traceur_status status) {
  if (status == TRACEUR_OK) return;
  fprintf(stderr, "%s\n", traceur_last_error());
  exit(1);
}

// ---- What the engine has

typedef traceur_point FVector;
typedef traceur_quat FQuat;
typedef struct FTransform {
  FVector location;
  FQuat rotation;
} FTransform;

// The sine and the cosine of 45 degrees, for quarter turns.
#define R 0.70710678F
static const FQuat unturned = {0, 0, 0, 1}, yaw_90 = {0, 0, R, R}, yaw_minus_90 = {0, 0, -R, R};

static FVector add(FVector a, FVector b) { return (FVector){a.x + b.x, a.y + b.y, a.z + b.z}; }
static FVector times(FVector v, double k) { return (FVector){k * v.x, k * v.y, k * v.z}; }
static FVector subtract(FVector a, FVector b) { return add(a, times(b, -1)); }
static FVector cross(FVector a, FVector b) {
  return (FVector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static int within(FVector a, FVector b, double centimetres) {
  const FVector gap = subtract(a, b);
  return gap.x * gap.x + gap.y * gap.y + gap.z * gap.z <= centimetres * centimetres;
}

static FVector rotate(FQuat q, FVector v) {
  const FVector axis = {q.x, q.y, q.z}, twice = times(cross(axis, v), 2);
  return add(add(v, times(twice, q.w)), cross(axis, twice));
}

// First `b`, and then `a`.
static FQuat multiply(FQuat a, FQuat b) {
  return (FQuat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                 a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static FTransform compose(FTransform parent, FTransform local) {
  return (FTransform){add(parent.location, rotate(parent.rotation, local.location)),
                      multiply(parent.rotation, local.rotation)};
}

static FTransform relative_to(FTransform parent, FTransform child) {
  const FQuat back = {-parent.rotation.x, -parent.rotation.y, -parent.rotation.z, parent.rotation.w};
  return (FTransform){rotate(back, subtract(child.location, parent.location)), multiply(back, child.rotation)};
}

// The reference pose, in component space. Like Unreal's mannequin it faces +Y, and its bones' axes point various ways.
enum { BONES = 23 };
static const struct {
  const char* name;
  int32_t parent;
  FTransform rest;
} skeleton[BONES] = {
    {"root", -1, {{0, 0, 0}, {0, 0, 0, 1}}},           {"pelvis", 0, {{0, 0, 96}, {0, -R, 0, R}}},
    {"spine_01", 1, {{0, 0, 107}, {0, -R, 0, R}}},     {"spine_02", 2, {{0, 0, 121}, {0, -R, 0, R}}},
    {"spine_03", 3, {{0, 0, 135}, {0, -R, 0, R}}},     {"neck_01", 4, {{0, 0, 153}, {0, -R, 0, R}}},
    {"head", 5, {{0, 0, 163}, {0, -R, 0, R}}},         {"clavicle_l", 4, {{4, 0, 148}, {0, 0, 0, 1}}},
    {"upperarm_l", 7, {{18, 0, 146}, {0, 0, 0, 1}}},   {"lowerarm_l", 8, {{47, -1, 146}, {0, 0, 0, 1}}},
    {"hand_l", 9, {{73, 0, 146}, {-R, 0, 0, R}}},      {"clavicle_r", 4, {{-4, 0, 148}, {1, 0, 0, 0}}},
    {"upperarm_r", 11, {{-18, 0, 146}, {1, 0, 0, 0}}}, {"lowerarm_r", 12, {{-47, -1, 146}, {1, 0, 0, 0}}},
    {"hand_r", 13, {{-73, 0, 146}, {R, 0, 0, R}}},     {"thigh_l", 1, {{9, 0, 93}, {0, -R, 0, R}}},
    {"calf_l", 15, {{9, 1, 51}, {0, -R, 0, R}}},       {"foot_l", 16, {{9, 0, 9}, {0, -R, 0, R}}},
    {"ball_l", 17, {{9, 14, 2}, {0, 0, -R, R}}},       {"thigh_r", 1, {{-9, 0, 93}, {0, R, 0, R}}},
    {"calf_r", 19, {{-9, 1, 51}, {0, R, 0, R}}},       {"foot_r", 20, {{-9, 0, 9}, {0, R, 0, R}}},
    {"ball_r", 21, {{-9, 14, 2}, {0, 0, R, R}}}};

static int bone_named(const char* name) {
  int bone = 0;
  while (strcmp(skeleton[bone].name, name) != 0) ++bone;
  return bone;
}

// ---- Between the two sets of axes

static traceur_point point_in(FVector point) {
  check(traceur_convert_point(TRACEUR_AXES_UNREAL, TRACEUR_AXES_TRACEUR, &point));
  return point;
}

static FVector point_out(traceur_point point) {
  check(traceur_convert_point(TRACEUR_AXES_TRACEUR, TRACEUR_AXES_UNREAL, &point));
  return point;
}

static traceur_vec3 vector_in(FVector vector) {
  const traceur_point point = point_in(vector);
  return (traceur_vec3){(float)point.x, (float)point.y, (float)point.z};
}

static FVector vector_out(traceur_vec3 vector) { return point_out((traceur_point){vector.x, vector.y, vector.z}); }

static traceur_quat rotation_in(FQuat rotation) {
  check(traceur_convert_rotation(TRACEUR_AXES_UNREAL, TRACEUR_AXES_TRACEUR, &rotation));
  return rotation;
}

static FQuat rotation_out(traceur_quat rotation) {
  check(traceur_convert_rotation(TRACEUR_AXES_TRACEUR, TRACEUR_AXES_UNREAL, &rotation));
  return rotation;
}

static float yaw_in(float yaw) {
  check(traceur_convert_yaw(TRACEUR_AXES_UNREAL, TRACEUR_AXES_TRACEUR, &yaw));
  return yaw;
}

static float yaw_out(float yaw) {
  check(traceur_convert_yaw(TRACEUR_AXES_TRACEUR, TRACEUR_AXES_UNREAL, &yaw));
  return yaw;
}

// ---- Collision in

static const float metres_per_centimetre = 0.01F;

static traceur_shape_def shape_at(traceur_shape_kind kind, FVector centre, FQuat rotation) {
  traceur_shape_def shape;
  check(traceur_shape_def_init(&shape, sizeof shape, kind));
  shape.placement = (traceur_placement){point_in(centre), rotation_in(rotation)};
  return shape;
}

static void add_shape(traceur_scene_id scene, const traceur_shape_def* shape) {
  traceur_body_def def;
  check(traceur_body_def_init(&def, sizeof def));
  def.shapes = shape;
  def.shape_count = 1;
  traceur_body_id body;
  check(traceur_scene_add_body(scene, &def, &body));
}

// An FKBoxElem, whose X, Y and Z are from side to side.
static void add_box(traceur_scene_id scene, FVector centre, FQuat rotation, FVector sides) {
  traceur_shape_def shape = shape_at(TRACEUR_SHAPE_BOX, centre, rotation);
  shape.sides = vector_in(sides);
  shape.sides.x = -shape.sides.x;  // the change of axes is a mirror, and a length has no sign
  add_shape(scene, &shape);
}

// An FKSphylElem, whose length leaves out the caps; or with no length, an FKSphereElem.
static void add_capsule(traceur_scene_id scene, FVector centre, FQuat rotation, float radius, float length) {
  traceur_shape_def shape = shape_at(length > 0 ? TRACEUR_SHAPE_CAPSULE : TRACEUR_SHAPE_SPHERE, centre, rotation);
  shape.radius = radius * metres_per_centimetre;
  shape.height = (length + 2 * radius) * metres_per_centimetre;
  add_shape(scene, &shape);
}

// An FKConvexElem. It converts the vertices in place.
static void add_convex(traceur_scene_id scene, FVector origin, FQuat rotation, FVector* vertices, uint32_t count) {
  traceur_shape_def shape = shape_at(TRACEUR_SHAPE_HULL, origin, rotation);
  for (uint32_t i = 0; i < count; ++i) vertices[i] = point_in(vertices[i]);
  shape.points = vertices;
  shape.point_count = count;
  add_shape(scene, &shape);
}

// A landscape's samples have X growing along a row, and count 128ths of the Z scale from 32,768.
enum { SAMPLES_X = 5, SAMPLES_Y = 7 };
static void add_landscape(traceur_scene_id scene, FVector corner, FVector scale, const uint16_t* samples) {
  // Traceur's rows follow one another along Unreal's +X, and each runs along Unreal's -Y.
  float heights[SAMPLES_X][SAMPLES_Y];
  for (int y = 0; y < SAMPLES_Y; ++y) {
    for (int x = 0; x < SAMPLES_X; ++x) {
      const double height = (samples[y * SAMPLES_X + x] - 32768) / 128.0 * scale.z;
      heights[x][SAMPLES_Y - 1 - y] = (float)height * metres_per_centimetre;
    }
  }
  const FVector half = {(SAMPLES_X - 1) * scale.x / 2, (SAMPLES_Y - 1) * scale.y / 2, 0};
  traceur_shape_def shape = shape_at(TRACEUR_SHAPE_HEIGHT_FIELD, add(corner, half), unturned);
  shape.heights = &heights[0][0];
  shape.rows = SAMPLES_X;
  shape.columns = SAMPLES_Y;
  shape.spacing = (traceur_vec2){(float)scale.y * metres_per_centimetre, (float)scale.x * metres_per_centimetre};
  add_shape(scene, &shape);
}

static void expect_top(traceur_scene_id scene, FVector top, const char* claim) {
  const FVector up = {0, 0, 1000};
  traceur_ray_hit hit;
  check(traceur_scene_cast_ray(scene, point_in(add(top, up)), point_in(subtract(top, up)), 1, &hit, sizeof hit));
  expect(hit.hit && within(point_out(hit.point), top, 3), claim);
}

static void build_level(traceur_scene_id scene) {
  uint16_t samples[SAMPLES_Y * SAMPLES_X];
  for (int i = 0; i < SAMPLES_Y * SAMPLES_X; ++i) samples[i] = 32768;
  samples[1 * SAMPLES_X + 4] += 192;
  add_landscape(scene, (FVector){-1000, -600, 0}, (FVector){500, 400, 100}, samples);
  expect_top(scene, (FVector){750, -200, 75}, "the landscape's hill is where its sample is");

  add_box(scene, (FVector){0, 450, 50}, yaw_90, (FVector){100, 300, 100});
  expect_top(scene, (FVector){140, 490, 100}, "the box lies across the way along +Y");
  add_capsule(scene, (FVector){-500, 0, 40}, unturned, 40, 0);
  expect_top(scene, (FVector){-500, 0, 80}, "the sphere rests on the ground");
  add_capsule(scene, (FVector){-500, 500, 30}, (FQuat){R, 0, 0, R}, 30, 200);
  expect_top(scene, (FVector){-500, 595, 60}, "the capsule lies along Y");
  FVector wedge[] = {{0, 0, 0}, {200, 0, 0}, {0, 100, 0}, {0, 0, 100}};
  add_convex(scene, (FVector){500, 1000, 0}, yaw_90, wedge, 4);
  expect_top(scene, (FVector){475, 1100, 25}, "the hull is turned to the right");
}

// ---- A plan out

// The character runs along +Y, with a yaw of 90, and holds the parkour button.
static traceur_input input_of_player(void) {
  traceur_input input;
  check(traceur_input_init(&input, sizeof input));
  traceur_vec3 heading = {0, 1, 0};
  check(traceur_convert_direction(TRACEUR_AXES_UNREAL, TRACEUR_AXES_TRACEUR, &heading));
  input.move = (traceur_vec2){heading.x, heading.z};
  input.traverse = 1;
  return input;
}

typedef struct Root {
  FVector feet;
  float yaw;
} Root;

static Root root_at(const traceur_waypoint* path, uint32_t count, float time) {
  for (; count > 2 && path[1].time < time; --count) ++path;
  const float share = time < path[1].time ? (time - path[0].time) / (path[1].time - path[0].time) : 1;
  float turn = path[1].yaw - path[0].yaw;
  turn += turn > 180 ? -360.0F : turn < -180 ? 360.0F : 0.0F;
  return (Root){point_out(add(path[0].position, times(subtract(path[1].position, path[0].position), share))),
                yaw_out(path[0].yaw + share * turn)};
}

// What a root-motion source does on each frame, at any frame rate.
static Root play_root_motion(Root actor, const traceur_waypoint* path, uint32_t count, float seconds) {
  const float frame = 1.0F / 30;
  for (float time = 0; time < seconds; time += frame) {
    const Root from = root_at(path, count, time), to = root_at(path, count, time + frame);
    actor.feet = add(actor.feet, subtract(to.feet, from.feet));
    actor.yaw += to.yaw - from.yaw;
  }
  return actor;
}

static void plan_a_vault(traceur_scene_id scene) {
  const Root start = {{20, 250, 0}, 90};
  traceur_tuning tuning;
  check(traceur_tuning_init(&tuning, sizeof tuning, 1));
  traceur_planner_id planner;
  check(traceur_planner_create(&tuning, &planner));

  traceur_situation situation;
  check(traceur_situation_init(&situation, sizeof situation));
  situation.position = point_in(start.feet);
  situation.velocity = vector_in((FVector){0, 400, 0});
  situation.yaw = yaw_in(start.yaw);
  situation.grounded = 1;
  const traceur_input input = input_of_player();
  traceur_preview preview;
  check(traceur_planner_plan(planner, scene, &situation, &input, &preview, sizeof preview));
  expect(preview.has_move && preview.move == TRACEUR_MOVE_VAULT, "the box can be vaulted");

  traceur_plan plan;
  check(traceur_planner_get_plan(planner, &plan, sizeof plan));
  traceur_waypoint path[256];
  uint32_t count;
  check(traceur_planner_get_waypoints(planner, path, sizeof *path, 256, &count));
  const Root end = play_root_motion(start, path, count, plan.seconds);
  expect(within(end.feet, point_out(preview.end), 3) && end.feet.y > 500, "the root motion ends beyond the box");
  expect(end.yaw > 89 && end.yaw < 91 && vector_out(plan.exit_velocity).y > 100, "it runs on along +Y");
  printf("%s: %.2f s of root motion, to Y = %.0f cm\n", plan.montage.text, plan.seconds, end.feet.y);

  traceur_warp_target targets[16];
  check(traceur_planner_get_warp_targets(planner, targets, sizeof *targets, 16, &count));
  int on_the_edge = 0;
  for (uint32_t i = 0; i < count; ++i) {
    const FVector at = point_out(targets[i].position);
    printf("warp target %s: (%.0f, %.0f, %.0f), yaw %.0f\n", targets[i].name.text, at.x, at.y, at.z,
           yaw_out(targets[i].yaw));
    on_the_edge |= within(at, (FVector){20, 400, 100}, 3);
  }
  expect(on_the_edge, "a warp target is on the box's front edge");
  check(traceur_planner_destroy(planner));
}

// ---- A pose out

static traceur_rig_id create_rig(void) {
  // A Character turns its mesh by this, so that it faces the actor's +X.
  const FTransform mesh = {{0, 0, 0}, yaw_minus_90};
  traceur_joint joints[BONES];
  const char* names[BONES];
  for (int i = 0; i < BONES; ++i) {
    const FTransform bind = compose(mesh, skeleton[i].rest);
    joints[i] = (traceur_joint){skeleton[i].parent, -1, {vector_in(bind.location), rotation_in(bind.rotation)}};
    names[i] = skeleton[i].name;
  }
  traceur_rig_def def;
  check(traceur_rig_def_init(&def, sizeof def));
  def.joints = joints;
  def.names = names;
  def.joint_count = BONES;
  traceur_rig_id rig;
  check(traceur_rig_create(&def, &rig));
  return rig;
}

// Gives what an animation node outputs, and the scale that the component must have.
static double get_local_pose(traceur_character_id hero, traceur_rig_id rig, FTransform component, FTransform* local) {
  traceur_pose pose;
  check(traceur_character_get_pose(hero, &pose, sizeof pose));
  traceur_transform joints[BONES];
  uint32_t count;
  check(traceur_character_get_joints(hero, rig, joints, sizeof *joints, BONES, &count));
  FTransform world[BONES];
  for (int i = 0; i < BONES; ++i) {
    world[i].location = add(point_out(pose.origin), vector_out(joints[i].position));
    world[i].rotation = rotation_out(joints[i].rotation);
    local[i] = relative_to(skeleton[i].parent < 0 ? component : world[skeleton[i].parent], world[i]);
    local[i].location = times(local[i].location, 1 / pose.scale);
  }
  return pose.scale;
}

// Forward kinematics, as the engine does them, against Traceur's joints.
static void check_pose(traceur_character_id hero, traceur_rig_id rig) {
  traceur_character_view view;
  check(traceur_character_get(hero, &view, sizeof view));
  const FTransform component = {point_out(view.position), multiply(yaw_90, yaw_minus_90)};
  FTransform local[BONES], world[BONES];
  const double scale = get_local_pose(hero, rig, component, local);

  traceur_pose pose;
  check(traceur_character_get_pose(hero, &pose, sizeof pose));
  traceur_transform joints[BONES];
  uint32_t count;
  check(traceur_character_get_joints(hero, rig, joints, sizeof *joints, BONES, &count));
  for (int i = 0; i < BONES; ++i) {
    const int parent = skeleton[i].parent;
    // This holds only if the rotation of the parent is right too.
    if (i >= bone_named("clavicle_l")) {
      expect(within(local[i].location, relative_to(skeleton[parent].rest, skeleton[i].rest).location, 0.1),
             "a limb's bones keep the offsets of the reference pose");
    }
    const FTransform scaled = {times(local[i].location, scale), local[i].rotation};
    world[i] = compose(parent < 0 ? component : world[parent], scaled);
    expect(within(world[i].location, add(point_out(pose.origin), vector_out(joints[i].position)), 0.1),
           "the local transforms give the pose");
  }
  if (view.state != TRACEUR_STATE_MOVE || component.location.y > 400) return;
  expect(world[bone_named("hand_l")].location.x > 5 && world[bone_named("hand_r")].location.x < -5,
         "facing +Y, the left hand is toward +X");
  expect(world[bone_named("head")].location.z > 130, "the head is up");
}

static void pose_a_vault(traceur_scene_id scene) {
  traceur_world_def world_def;
  check(traceur_world_def_init(&world_def, sizeof world_def));
  traceur_world_id world;
  check(traceur_world_create(scene, &world_def, &world));
  traceur_character_def hero_def;
  check(traceur_character_def_init(&hero_def, sizeof hero_def));
  hero_def.yaw = yaw_in(90);
  traceur_character_id hero;
  check(traceur_world_spawn(world, &hero_def, &hero));
  const traceur_input input = input_of_player();
  check(traceur_character_set_input(hero, &input));
  const traceur_rig_id rig = create_rig();
  check(traceur_character_set_posing(hero, 1, rig));

  for (int tick = 0; tick < 150; ++tick) {
    check(traceur_world_step(world));
    check_pose(hero, rig);
  }
  traceur_character_view view;
  check(traceur_character_get(hero, &view, sizeof view));
  expect(point_out(view.position).y > 600, "the posed character is over the box");
  printf("%d local transforms give the pose on every tick\n", BONES);
  check(traceur_world_destroy(world));
  check(traceur_rig_destroy(rig));
}

int main(void) {
  traceur_scene_id scene;
  check(traceur_scene_create_mesh(&scene));
  build_level(scene);
  plan_a_vault(scene);
  pose_a_vault(scene);
  check(traceur_scene_destroy(scene));
  return 0;
}
