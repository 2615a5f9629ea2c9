// Traceur's run time for C99, and for any language that can call it. docs/reference/c.md is the guide.
//
// Units      Metres, seconds, degrees and kilograms. Right-handed and +Y up. Yaw 0 faces +Z, and yaw 90 faces +X.
// Errors     A call that fails changes nothing, and traceur_last_error() says why. No pointer may be null, and no
//            number NaN or infinite, unless its comment allows it.
// Ids        All zeros names nothing. An id that was destroyed, or is of another kind or owner, gives TRACEUR_STALE.
// Structs    Those with a `size` may grow at the end: fill one with its init function, and then change what you need.
//            One that the library fills is written up to the `size` that you pass. The rest never change.
//            A field called `unused` fills a gap, and is 0.
// Lists      `count` receives the length. With null `items` that is all; with too small a `capacity`, the call fills
//            what it can and gives TRACEUR_TOO_SMALL. `item_size` is the sizeof of one item.
// Ownership  Whatever a call is given is copied, except `user` pointers and callbacks. Text is UTF-8.
// Threads    One thread uses a world at a time, and a scene changes only while no call is using its worlds. A call
//            that breaks this, from a callback or from another thread, gives TRACEUR_BUSY. All else is thread safe.
#ifndef TRACEUR_TRACEUR_H
#define TRACEUR_TRACEUR_H

#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define TRACEUR_API __attribute__((visibility("default")))
#else
#define TRACEUR_API
#endif

/// Marks a parameter that is both read and written, for the generator of bindings.
#define TRACEUR_INOUT

/// Goes up whenever this header gains something. Nothing is ever taken away.
#define TRACEUR_INTERFACE_VERSION 2

#ifdef __cplusplus
extern "C" {
#endif

// ---- Results and plain values

typedef uint32_t traceur_status;
enum {
  TRACEUR_OK,
  TRACEUR_INVALID,        ///< An argument is null, is not finite, is of no known kind, or has a wrong `size`.
  TRACEUR_STALE,          ///< An id names nothing.
  TRACEUR_REFUSED,        ///< A value is beyond its limits, or the thing cannot be done now.
  TRACEUR_TOO_SMALL,      ///< The list or the buffer is. The count says what it needs.
  TRACEUR_BUSY,           ///< See "Threads" above.
  TRACEUR_UNSUPPORTED,    ///< This library is older than the program, or was built without that part.
  TRACEUR_OUT_OF_MEMORY,  ///< A world or a scene that the call was using is broken from then on.
  TRACEUR_BROKEN          ///< A call was cut short. The world or the scene can only be destroyed.
};

/// 0 is false, and anything else true.
typedef uint32_t traceur_bool;

/// On the ground: world X and Z.
typedef struct traceur_vec2 {
  float x, z;
} traceur_vec2;
typedef struct traceur_vec3 {
  float x, y, z;
} traceur_vec3;
/// A position in the world.
typedef struct traceur_point {
  double x, y, z;
} traceur_point;
/// Of length 1.
typedef struct traceur_quat {
  float x, y, z, w;
} traceur_quat;
/// Seven floats: a rotation, followed by a translation.
typedef struct traceur_transform {
  traceur_vec3 position;
  traceur_quat rotation;
} traceur_transform;
typedef struct traceur_box {
  traceur_point low, high;
} traceur_box;
/// Both ends count as inside, and `high` may be infinite.
typedef struct traceur_range {
  float low, high;
} traceur_range;
/// Up to 31 bytes, and then a zero.
typedef struct traceur_name {
  char text[32];
} traceur_name;
/// One line, cut to fit, and then a zero.
typedef struct traceur_text {
  char text[256];
} traceur_text;

typedef struct traceur_scene_id {
  uint64_t bits;
} traceur_scene_id;
typedef struct traceur_world_id {
  uint64_t bits;
} traceur_world_id;
/// This and the next six name definitions. They are immutable, and any worlds may share them. One that is destroyed
/// lives on for as long as something uses it.
typedef struct traceur_montage_id {
  uint64_t bits;
} traceur_montage_id;
typedef struct traceur_move_table_id {
  uint64_t bits;
} traceur_move_table_id;
typedef struct traceur_weapon_id {
  uint64_t bits;
} traceur_weapon_id;
typedef struct traceur_tree_id {
  uint64_t bits;
} traceur_tree_id;
typedef struct traceur_rig_id {
  uint64_t bits;
} traceur_rig_id;
typedef struct traceur_animations_id {
  uint64_t bits;
} traceur_animations_id;
typedef struct traceur_prepared_body_id {
  uint64_t bits;
} traceur_prepared_body_id;
/// This and the next four name helpers that have a state of their own. One thread uses each at a time.
typedef struct traceur_planner_id {
  uint64_t bits;
} traceur_planner_id;
typedef struct traceur_foot_placer_id {
  uint64_t bits;
} traceur_foot_placer_id;
typedef struct traceur_clock_id {
  uint64_t bits;
} traceur_clock_id;
typedef struct traceur_interpolator_id {
  uint64_t bits;
} traceur_interpolator_id;
typedef struct traceur_camera_id {
  uint64_t bits;
} traceur_camera_id;
/// This and the next three name a part of a scene or a world. `index` is small, and suits an array of your own. A
/// snapshot keeps `index` and `generation`, so after a load into another world only `world` needs changing.
typedef struct traceur_body_id {
  traceur_scene_id scene;
  uint32_t index, generation;
} traceur_body_id;
typedef struct traceur_character_id {
  traceur_world_id world;
  uint32_t index, generation;
} traceur_character_id;
typedef struct traceur_path_id {
  traceur_world_id world;
  uint32_t index, generation;
} traceur_path_id;
typedef struct traceur_volume_id {
  traceur_world_id world;
  uint32_t index, generation;
} traceur_volume_id;
/// This and the next three hold until the callback that was given them returns. Only a job may go to another thread.
typedef struct traceur_sink_id {
  uint64_t bits;
} traceur_sink_id;
typedef struct traceur_call_id {
  uint64_t bits;
} traceur_call_id;
typedef struct traceur_mode_call_id {
  uint64_t bits;
} traceur_mode_call_id;
typedef struct traceur_job_id {
  traceur_world_id world;
  uint64_t serial;
} traceur_job_id;

/// The TRACEUR_INTERFACE_VERSION of the library.
TRACEUR_API uint32_t traceur_interface_version(void);
/// Why this thread's last failed call failed, as one line. It holds until its next failure, and is never null.
TRACEUR_API const char* traceur_last_error(void);

/// The enumerations whose values have names.
typedef uint32_t traceur_words;
enum {
  TRACEUR_WORDS_STATE,
  TRACEUR_WORDS_EVENT,
  TRACEUR_WORDS_MOVE,
  TRACEUR_WORDS_CHECK,
  TRACEUR_WORDS_ACTION,
  TRACEUR_WORDS_GOAL,
  TRACEUR_WORDS_NODE,
  TRACEUR_WORDS_BONE,
  TRACEUR_WORDS_LIMB,
  TRACEUR_WORDS_WEAPON
};
/// Such as "wall_vault". A later library may report values that this header lacks, and names those too.
TRACEUR_API traceur_status traceur_name_of(traceur_words words, uint32_t value, traceur_name* name);

// ---- Other engines' axes. Nothing is seen mirrored after a conversion: a character's left stays its left.

typedef uint32_t traceur_axes;
enum {
  TRACEUR_AXES_TRACEUR,
  TRACEUR_AXES_UNREAL,  ///< Centimetres; +X forward, +Y right and +Z up.
  TRACEUR_AXES_UNITY,   ///< +Z forward, +X right and +Y up.
  TRACEUR_AXES_GODOT    ///< -Z forward, +X right and +Y up.
};
/// Each converts in place. A vector is an offset or a velocity, and is scaled; a direction keeps its length.
TRACEUR_API traceur_status traceur_convert_point(traceur_axes from, traceur_axes to,
                                                 TRACEUR_INOUT traceur_point* point);
TRACEUR_API traceur_status traceur_convert_vector(traceur_axes from, traceur_axes to,
                                                  TRACEUR_INOUT traceur_vec3* vector);
TRACEUR_API traceur_status traceur_convert_direction(traceur_axes from, traceur_axes to,
                                                     TRACEUR_INOUT traceur_vec3* direction);
TRACEUR_API traceur_status traceur_convert_rotation(traceur_axes from, traceur_axes to,
                                                    TRACEUR_INOUT traceur_quat* rotation);
TRACEUR_API traceur_status traceur_convert_yaw(traceur_axes from, traceur_axes to, TRACEUR_INOUT float* yaw);

// ---- Scenes

/// A body's own point `p` lies at `position + rotation * p`.
typedef struct traceur_placement {
  traceur_point position;
  traceur_quat rotation;
} traceur_placement;

typedef uint32_t traceur_shape_kind;
enum {
  TRACEUR_SHAPE_BOX,
  TRACEUR_SHAPE_SPHERE,
  TRACEUR_SHAPE_CAPSULE,
  TRACEUR_SHAPE_CYLINDER,
  TRACEUR_SHAPE_HULL,
  TRACEUR_SHAPE_HEIGHT_FIELD
};

/// A part of a body, centred on its own origin with its axis along Y. A curved one is faceted to within 2 cm.
typedef struct traceur_shape_def {
  uint32_t size;
  traceur_shape_kind kind;
  traceur_placement placement;  ///< Among the body's vertices.
  traceur_vec3 scale;           ///< Along its own axes. A negative one mirrors it.
  traceur_vec3 sides;           ///< Of a box, from side to side.
  float radius, height;         ///< A capsule's height is from tip to tip.
  const traceur_point* points;  ///< Up to 4,096, for their convex hull.
  const float* heights;         ///< Row after row: X grows along a row, and Z from row to row. NaN makes a hole.
  uint32_t point_count, columns, rows;
  uint32_t surface;      ///< Up to 65,535.
  traceur_vec2 spacing;  ///< Between heights.
} traceur_shape_def;

/// Triangles collide from both sides. Wind them anticlockwise from outside, which tells a solid from a room.
typedef struct traceur_body_def {
  uint32_t size;
  uint32_t layers;  ///< A character collides with it if they share a bit.
  const traceur_point* vertices;
  const uint32_t* indices;   ///< Three for each triangle.
  const uint16_t* surfaces;  ///< Your own tag for each triangle, which comes back in events. Null for 0.
  uint32_t vertex_count, triangle_count;
  traceur_bool climbable;  ///< False makes it solid, but no parkour move uses it.
  traceur_bool movable;    ///< Its vertices are then in its own frame, and it starts at `placement`.
  traceur_placement placement;
  float mass;  ///< A movable body with a mass appears in traceur_world_get_pushes().
  uint32_t unused;
  const traceur_shape_def* shapes;  ///< Beside the triangles, or in place of them.
  uint32_t shape_count, unused2;
} traceur_body_def;

/// A scene that keeps the triangles itself.
TRACEUR_API traceur_status traceur_scene_create_mesh(traceur_scene_id* scene);
/// TRACEUR_BUSY while it has a world.
TRACEUR_API traceur_status traceur_scene_destroy(traceur_scene_id scene);
TRACEUR_API traceur_status traceur_body_def_init(traceur_body_def* def, uint32_t size);
TRACEUR_API traceur_status traceur_scene_add_body(traceur_scene_id scene, const traceur_body_def* def,
                                                  traceur_body_id* body);
TRACEUR_API traceur_status traceur_shape_def_init(traceur_shape_def* def, uint32_t size, traceur_shape_kind kind);
/// Does the slow part of traceur_scene_add_body() for the triangles and shapes of `def`, on any thread.
TRACEUR_API traceur_status traceur_prepared_body_create(const traceur_body_def* def,
                                                        traceur_prepared_body_id* prepared);
TRACEUR_API traceur_status traceur_prepared_body_destroy(traceur_prepared_body_id prepared);
/// Takes the same time for any size, and shares the triangles. Those of `def`, and its shapes, are not read. The body
/// is put at `placement` even if it is not movable.
TRACEUR_API traceur_status traceur_scene_add_prepared_body(traceur_scene_id scene, traceur_prepared_body_id prepared,
                                                           const traceur_body_def* def, traceur_body_id* body);
TRACEUR_API traceur_status traceur_body_remove(traceur_body_id body);
/// For a movable body, which carries and pushes characters.
TRACEUR_API traceur_status traceur_body_move(traceur_body_id body, const traceur_placement* placement);
/// With no layers it is out of the level but keeps its id, which suits one that a rollback may bring back.
TRACEUR_API traceur_status traceur_body_set_layers(traceur_body_id body, uint32_t layers);

/// One of a host's own triangles, where it is now in the world.
typedef struct traceur_triangle {
  traceur_point a, b, c;
  uint32_t body_index, body_generation;  ///< Your own numbers. The generation is not 0.
  uint32_t index;                        ///< Unique within the body, and the same in every query.
  uint16_t surface;
  uint16_t unclimbable;  ///< Not 0 keeps parkour moves off it.
} traceur_triangle;

/// Give `sink` every triangle that touches `box`, of the bodies that share a bit with `layers`, once each. Extra ones
/// do no harm.
typedef void (*traceur_find_triangles_fn)(void* user, const traceur_box* box, uint32_t layers, traceur_sink_id sink);
/// The same for those within 2 mm of a segment. Near ones first is fastest, and repeats do no harm.
typedef void (*traceur_find_along_fn)(void* user, const traceur_point* from, const traceur_point* to, uint32_t layers,
                                      traceur_sink_id sink);

typedef struct traceur_host_scene_def {
  uint32_t size;
  traceur_bool thread_safe;  ///< True lets every worker call back at once. False keeps a world to its caller's thread.
  void* user;
  traceur_find_triangles_fn find_triangles;
  traceur_find_along_fn find_along;  ///< Null asks find_triangles for a few metres at a time.
  traceur_box bounds;                ///< Must hold every body that is not movable.
} traceur_host_scene_def;

/// One of a host's bodies that can move, at rest or not.
typedef struct traceur_movable {
  uint32_t body_index, body_generation;
  traceur_placement placement;
  traceur_box bounds;  ///< Holds its triangles, in the world.
  uint32_t layers;
  float mass;  ///< With 0, no character can push it.
} traceur_movable;

TRACEUR_API traceur_status traceur_host_scene_def_init(traceur_host_scene_def* def, uint32_t size);
/// A scene that asks your physics for triangles.
TRACEUR_API traceur_status traceur_scene_create_host(const traceur_host_scene_def* def, traceur_scene_id* scene);
/// Call it when a host's body is added, removed or altered, so that every cache is refilled.
TRACEUR_API traceur_status traceur_scene_changed(traceur_scene_id scene, const traceur_box* bounds);
/// Call it before each step, with all of a host's movable bodies, always in the same order.
TRACEUR_API traceur_status traceur_scene_set_movables(traceur_scene_id scene, const traceur_movable movables[],
                                                      uint32_t count);
/// `reach` receives the share of the segment that still matters, or 1 for a box; or -1 when no more are wanted.
TRACEUR_API traceur_status traceur_sink_give(traceur_sink_id sink, const traceur_triangle triangles[], uint32_t count,
                                             double* reach);

typedef struct traceur_ray_hit {
  traceur_bool hit;  ///< Without one, the rest is zero.
  float fraction;    ///< The share of the ray that is free.
  traceur_point point;
  traceur_body_id body;
  traceur_vec3 normal;
  uint32_t surface;
} traceur_ray_hit;

/// The first triangle on a segment of any length.
TRACEUR_API traceur_status traceur_scene_cast_ray(traceur_scene_id scene, traceur_point from, traceur_point to,
                                                  uint32_t layers, traceur_ray_hit* hit, uint32_t size);

/// The points within `radius` of a segment. With `a` at `b` it is a sphere. Each length is up to 100.
typedef struct traceur_capsule {
  traceur_point a, b;
  float radius;
  uint32_t unused;
} traceur_capsule;

/// Where a capsule met the level.
typedef struct traceur_hit {
  traceur_bool hit;     ///< Without one, the rest is zero.
  float fraction;       ///< Of a sweep: the share of the displacement that is free.
  traceur_point point;  ///< On the triangle.
  traceur_body_id body;
  traceur_vec3 normal;       ///< From `point` toward the capsule.
  traceur_vec3 face_normal;  ///< The triangle's own, which differs at an edge.
  float depth;               ///< Of an overlap: how far the capsule is inside.
  uint32_t surface;
  traceur_bool climbable;
  uint32_t unused;
} traceur_hit;

/// The first triangle that it meets in up to 100 m. One that it already touches counts only if it moves toward that.
TRACEUR_API traceur_status traceur_scene_sweep(traceur_scene_id scene, const traceur_capsule* capsule,
                                               traceur_vec3 displacement, uint32_t layers, traceur_hit* hit,
                                               uint32_t size);
/// The triangle that reaches furthest into it.
TRACEUR_API traceur_status traceur_scene_overlap(traceur_scene_id scene, const traceur_capsule* capsule,
                                                 uint32_t layers, traceur_hit* hit, uint32_t size);

// ---- Montages. docs/guides/parkour.md explains them. Times are from the montage's start, and vectors are (left, up,
// forward).

typedef uint32_t traceur_limb;
enum { TRACEUR_LIMB_FOOT_L, TRACEUR_LIMB_FOOT_R, TRACEUR_LIMB_HAND_L, TRACEUR_LIMB_HAND_R };

typedef struct traceur_marker {
  traceur_name name;
  float time;
} traceur_marker;
typedef struct traceur_window {
  traceur_name name;
  float begin, end;
} traceur_window;
/// Root motion is bent so that at `end` the root stands at `offset` from the target.
typedef struct traceur_warp_window {
  traceur_name target;
  float begin, end;
  traceur_bool translation, rotation, ignore_height;
  traceur_vec3 offset;
} traceur_warp_window;
/// A limb bears on the level near `offset` from a warp target, or with no target, from the root.
typedef struct traceur_hold_window {
  traceur_limb limb;
  float begin, end;
  traceur_name target;
  traceur_vec3 offset;
  traceur_bool on_wall;
} traceur_hold_window;
typedef struct traceur_root_key {
  float time;
  traceur_vec3 position;
  float yaw;
} traceur_root_key;
/// The capsule that collides, from the root. A `weight` of 0 is the character's own, and 1 is this.
typedef struct traceur_tuck_key {
  float time;
  traceur_vec3 a, b;
  float radius, weight;
} traceur_tuck_key;

/// Lists are in order of time, and an empty one may be null.
typedef struct traceur_montage_def {
  uint32_t size;
  traceur_name name;  ///< A pose plays the clip of this name, if there is one.
  float length;
  float body_height;  ///< Of the body that it was made for.
  float pace;         ///< The speed at which it was made to be entered and left. 0 keeps its stride and its rate.
  const traceur_marker* sections;
  const traceur_marker* notifies;
  const traceur_window* windows;
  const traceur_warp_window* warps;
  const traceur_hold_window* holds;
  const traceur_root_key* root;
  const traceur_tuck_key* tuck;
  uint32_t section_count, notify_count, window_count, warp_count, hold_count, root_count;
  uint32_t tuck_count, unused;
} traceur_montage_def;

TRACEUR_API traceur_status traceur_montage_def_init(traceur_montage_def* def, uint32_t size);
TRACEUR_API traceur_status traceur_montage_create(const traceur_montage_def* def, traceur_montage_id* montage);
TRACEUR_API traceur_status traceur_montage_destroy(traceur_montage_id montage);

// ---- Move tables. docs/guides/parkour.md explains them.

typedef uint32_t traceur_move;
enum {
  TRACEUR_MOVE_HURDLE,
  TRACEUR_MOVE_VAULT,
  TRACEUR_MOVE_WALL_VAULT,
  TRACEUR_MOVE_MANTLE,
  TRACEUR_MOVE_CLIMB,
  TRACEUR_MOVE_SLIDE,
  TRACEUR_MOVE_ROLL,
  TRACEUR_MOVE_LEAP,
  TRACEUR_MOVE_HANG,
  TRACEUR_MOVE_HANG_DOWN,
  TRACEUR_MOVE_SHIMMY,
  TRACEUR_MOVE_HANG_CORNER,
  TRACEUR_MOVE_HANG_LEAP,
  TRACEUR_MOVE_HANG_CLIMB,
  TRACEUR_MOVE_HANG_VAULT
};

/// One way to make a move.
typedef struct traceur_move_row {
  uint32_t size;
  traceur_move kind;
  traceur_range distance, height, depth, speed;
  float room, width;  ///< Free height over the top, and its width, at least.
  traceur_name montage, section;
  float rate;
  traceur_bool hold_camera;
} traceur_move_row;

typedef struct traceur_move_table_def {
  uint32_t size;
  float look_ahead, max_angle, max_drop, max_obstacle_speed;
  float scale;                         ///< Applied last, for a body this many times as large.
  const traceur_move_row* rows;        ///< The first that holds is taken. Null for the built-in rows.
  const traceur_montage_id* montages;  ///< Beside the built-in ones, or in place of those of their names.
  uint32_t row_count, montage_count;
  traceur_animations_id animations;  ///< Its baked montages go in before those. May be left out.
  float press_buffer, mount_depth;
} traceur_move_table_def;

TRACEUR_API traceur_status traceur_move_row_init(traceur_move_row* row, uint32_t size);
TRACEUR_API traceur_status traceur_move_table_def_init(traceur_move_table_def* def, uint32_t size);
TRACEUR_API traceur_status traceur_move_table_create(const traceur_move_table_def* def, traceur_move_table_id* table);
TRACEUR_API traceur_status traceur_move_table_destroy(traceur_move_table_id table);
/// With no table, the built-in rows, to start your own from.
TRACEUR_API traceur_status traceur_move_table_get_rows(traceur_move_table_id table, traceur_move_row items[],
                                                       uint32_t item_size, uint32_t capacity, uint32_t* count);

// ---- Weapons. docs/guides/combat.md explains them. Vectors are (left, up, forward).

typedef uint32_t traceur_weapon_kind;
enum { TRACEUR_WEAPON_BLADE, TRACEUR_WEAPON_BOW, TRACEUR_WEAPON_WARP };

/// Where a weapon sits on the body.
typedef struct traceur_socket {
  traceur_name bone;
  traceur_vec3 position, along, facing;
} traceur_socket;
/// Where the blade is at one moment, from the root.
typedef struct traceur_blade_key {
  float time;
  traceur_vec3 hilt, tip;
} traceur_blade_key;

typedef struct traceur_attack_def {
  uint32_t size;
  uint32_t base;                   ///< The built-in weapon's attack, from 0, that supplies what is left out here.
  traceur_montage_id montage;      ///< May be left out, as may the next two.
  traceur_montage_id reaction;     ///< What the target plays.
  const traceur_blade_key* blade;  ///< In order of time.
  uint32_t blade_count;
  float damage, push;     ///< Health taken, and metres that the target is pushed back.
  traceur_bool can_move;  ///< It plays on the upper body, and the character may walk.
  traceur_bool in_air;    ///< It may also be made in the air.
  uint32_t unused;
} traceur_attack_def;

typedef struct traceur_weapon_def {
  uint32_t size;
  traceur_weapon_kind kind;
  traceur_name name;
  traceur_montage_id equip, stow;     ///< May be left out.
  const traceur_attack_def* attacks;  ///< A blade's combo, or the one attack of another kind. Null for the built-in.
  uint32_t attack_count;
  traceur_bool equip_moving;
  traceur_socket in_hand, stowed;
  float length, radius;  ///< As it is drawn; and round the blade or the arrow, in which a character is hit.
  float arrow_speed, arrow_gravity;
  float least_draw;     ///< The share of a full draw below which a bow does not shoot.
  traceur_vec3 muzzle;  ///< From the feet to where an arrow starts.
  float range;          ///< Of a warp.
  uint32_t unused;
} traceur_weapon_def;

/// The built-in "sword", "bow" or "warp".
TRACEUR_API traceur_status traceur_weapon_def_init(traceur_weapon_def* def, uint32_t size, traceur_weapon_kind kind);
/// One of that weapon's attacks.
TRACEUR_API traceur_status traceur_attack_def_init(traceur_attack_def* def, uint32_t size, traceur_weapon_kind kind,
                                                   uint32_t base);
TRACEUR_API traceur_status traceur_weapon_create(const traceur_weapon_def* def, traceur_weapon_id* weapon);
TRACEUR_API traceur_status traceur_weapon_destroy(traceur_weapon_id weapon);
/// Where to aim, for an arrow that leaves `from` in `delay` seconds to meet a target that keeps its velocity.
TRACEUR_API traceur_status traceur_lead_target(traceur_point from, traceur_point target, traceur_vec3 velocity,
                                               float speed, float gravity, float delay, traceur_point* aim);

// ---- Worlds

typedef uint32_t traceur_log_level;
enum { TRACEUR_LOG_INFO, TRACEUR_LOG_WARNING };

/// Have traceur_job_run() cover items 0 to `count` - 1 exactly once, in any batches and on any threads, and return
/// when all are done. Anything else breaks the world.
typedef void (*traceur_run_job_fn)(void* user, traceur_job_id job, uint32_t count);
/// Called from every worker at once. `alignment` is a power of two, up to 64. Null is TRACEUR_OUT_OF_MEMORY.
typedef void* (*traceur_allocate_fn)(void* user, size_t size, size_t alignment);
typedef void (*traceur_deallocate_fn)(void* user, void* memory, size_t size, size_t alignment);
/// Called on the thread that called the world.
typedef void (*traceur_log_fn)(void* user, traceur_log_level level, const char* message);

typedef struct traceur_world_def {
  uint32_t size;
  float tick_rate;   ///< From 20 to 240 a second.
  float kill_depth;  ///< Below the level, at which a falling character dies.
  traceur_bool characters_collide, friendly_fire;
  uint32_t worker_count;   ///< From 1 to 1,024. It never changes a result.
  double navigation_work;  ///< Links tried in a second as the mesh is built; 0 builds all that a tick wants.
  uint64_t seed;
  void* user;                    ///< For the four callbacks, each of which may be null.
  traceur_run_job_fn run_job;    ///< Lends your threads.
  traceur_allocate_fn allocate;  ///< Lends your memory, with `deallocate`.
  traceur_deallocate_fn deallocate;
  traceur_log_fn log;
} traceur_world_def;

TRACEUR_API traceur_status traceur_world_def_init(traceur_world_def* def, uint32_t size);
TRACEUR_API traceur_status traceur_world_create(traceur_scene_id scene, const traceur_world_def* def,
                                                traceur_world_id* world);
TRACEUR_API traceur_status traceur_world_destroy(traceur_world_id world);
/// Advances one tick.
TRACEUR_API traceur_status traceur_world_step(traceur_world_id world);
/// The number of steps so far.
TRACEUR_API traceur_status traceur_world_get_tick(traceur_world_id world, uint64_t* tick);
/// Does items `begin` to `end` - 1. `worker` is below `worker_count`, and no two calls at one time share it.
TRACEUR_API traceur_status traceur_job_run(traceur_job_id job, uint32_t begin, uint32_t end, uint32_t worker);

// ---- Characters

/// The most usual settings. traceur_get_settings() describes them, and those that are set by their keys.
typedef struct traceur_tuning {
  uint32_t size;
  float height, radius, crouch_height;
  float walk_speed, run_speed, sprint_speed, crouch_speed;
  float acceleration, braking, air_acceleration;  ///< m/s².
  float turn_rate;                                ///< Degrees a second.
  float step_height, max_slope, gravity, max_fall_speed, jump_height;
  float coyote_time, jump_buffer;
  float push_mass;
  traceur_move_table_id moves;  ///< None for the built-in table, scaled to its height.
  float cast_above, cast_below, sole_offset, smoothing, ankle_limit, left_weight, right_weight;  ///< Of foot IK.
  traceur_bool at_rest_only, off_while_armed;
  uint32_t off_in;  ///< Foot IK is off in each state whose bit, `1 << state`, is set: 16 at most.
} traceur_tuning;

typedef struct traceur_character_def {
  uint32_t size;
  float yaw;
  traceur_point position;  ///< The feet. It is moved out of walls, and settled onto the floor.
  float health;
  uint32_t layers;                   ///< Of the bodies that it collides with.
  traceur_name team;                 ///< Characters on different teams are hostile.
  const traceur_tuning* tuning;      ///< Null for the defaults.
  const traceur_weapon_id* weapons;  ///< Up to 8, with different names.
  uint32_t weapon_count, unused;
  traceur_montage_id backstep, damaged, dead;  ///< None for the built-in ones.
  /// Its baked montages replace those of their names in the moves, the weapons, the reactions and the world's kinds of
  /// path. May be left out.
  traceur_animations_id animations;
} traceur_character_def;

typedef uint32_t traceur_gait;
enum { TRACEUR_GAIT_WALK, TRACEUR_GAIT_RUN, TRACEUR_GAIT_SPRINT };

/// It holds until the next one, except for presses, which are kept until a tick has seen them.
typedef struct traceur_input {
  uint32_t size;
  traceur_gait gait;
  traceur_vec2 move;  ///< Its length, up to 1, is the share of the gait's speed.
  traceur_vec2 face;  ///< Zero faces the way of `move`.
  traceur_bool crouch;
  traceur_bool traverse;                      ///< It takes any parkour move that it is heading into.
  traceur_bool jump, drop, attack, backstep;  ///< Presses.
  traceur_bool draw;                          ///< The bow shoots when this goes false.
  traceur_bool has_aim;                       ///< Without it, an arrow or a warp goes straight ahead.
  traceur_point aim;
  traceur_name equip;     ///< A press: takes this weapon, or puts it away. "none" puts any away.
  traceur_bool cut_jump;  ///< Set it while the jump button is up, and a jump stops rising sooner.
  uint32_t unused;
} traceur_input;

typedef uint32_t traceur_state;
enum {
  TRACEUR_STATE_IDLE,
  TRACEUR_STATE_MOVE,
  TRACEUR_STATE_CROUCH,
  TRACEUR_STATE_JUMP,
  TRACEUR_STATE_FALL,
  TRACEUR_STATE_ROLL,
  TRACEUR_STATE_HURDLE,
  TRACEUR_STATE_VAULT,
  TRACEUR_STATE_WALL_VAULT,
  TRACEUR_STATE_MANTLE,
  TRACEUR_STATE_CLIMB,
  TRACEUR_STATE_SLIDE,
  TRACEUR_STATE_LEAP,
  TRACEUR_STATE_HANG,
  TRACEUR_STATE_LEDGE,
  TRACEUR_STATE_WALL_CLING,
  TRACEUR_STATE_LADDER,
  TRACEUR_STATE_MONTAGE,
  TRACEUR_STATE_EXTERNAL,
  TRACEUR_STATE_EQUIP,
  TRACEUR_STATE_ATTACK,
  TRACEUR_STATE_BACKSTEP,
  TRACEUR_STATE_DAMAGED,
  TRACEUR_STATE_WARP,
  TRACEUR_STATE_DEAD,
  TRACEUR_STATE_CUSTOM,
  TRACEUR_STATE_KNOCKED_DOWN,
  TRACEUR_STATE_GET_UP,
  TRACEUR_STATE_WALL_RUN,
  TRACEUR_STATE_SLOPE_SLIDE,
  TRACEUR_STATE_BALANCE,
  TRACEUR_STATE_SWIM
};
typedef uint32_t traceur_action;
enum {
  TRACEUR_ACTION_NONE,
  TRACEUR_ACTION_EQUIP,
  TRACEUR_ACTION_ATTACK,
  TRACEUR_ACTION_BACKSTEP,
  TRACEUR_ACTION_DAMAGED,
  TRACEUR_ACTION_WARP,
  TRACEUR_ACTION_DEAD
};
typedef uint32_t traceur_goal_status;
enum {
  TRACEUR_GOAL_NONE,
  TRACEUR_GOAL_MOVING,
  TRACEUR_GOAL_ARRIVED,
  TRACEUR_GOAL_OFF_MESH,
  TRACEUR_GOAL_NO_WAY,
  TRACEUR_GOAL_BLOCKED
};

/// A character as the last tick, and any call since, left it.
typedef struct traceur_character_view {
  traceur_state state;
  float yaw;
  traceur_point position;
  traceur_vec3 velocity, carried;  ///< Its own, and that of the body that bears it.
  traceur_bool grounded, crouched;
  traceur_body_id ground;
  traceur_vec3 ground_normal;
  uint32_t ground_surface;
  traceur_point capsule_a, capsule_b;  ///< The centres of the ends of the shape that collides.
  float capsule_radius;
  float health, full_health;
  traceur_bool hold_camera;  ///< The move under way asks the camera to stay where it is.
  traceur_name team, weapon;
  traceur_name montage, action_montage;  ///< Empty unless one is moving it; and unless one plays over that.
  float montage_time, action_time;
  traceur_action action;
  float draw;  ///< Of a bow, from 0 to 1.
  traceur_path_id path;
  float path_distance;
  traceur_goal_status goal_status;
  traceur_name activity;  ///< Of its behaviour.
  traceur_character_id target;
  uint64_t refused_on;  ///< The tick of traceur_character_get_refusals().
  traceur_name mode;    ///< The movement mode that it is in, also under an action.
  traceur_bool asleep;
  uint32_t unused;
} traceur_character_view;

/// A place for the warp window of the same name.
typedef struct traceur_warp_target {
  traceur_name name;
  traceur_point position;
  float yaw;
  uint32_t unused;
} traceur_warp_target;

typedef struct traceur_montage_options {
  uint32_t size;
  float rate;
  traceur_name section;
  const traceur_warp_target* targets;
  uint32_t target_count, unused;
} traceur_montage_options;

typedef struct traceur_damage {
  uint32_t size;
  float amount;
  traceur_character_id attacker;  ///< May be left out.
  traceur_vec3 push;              ///< Metres along level ground.
  traceur_bool reacts;            ///< False interrupts nothing, as for poison.
} traceur_damage;

/// For a body `scale` times as large as the default one, which is 1.8 tall.
TRACEUR_API traceur_status traceur_tuning_init(traceur_tuning* tuning, uint32_t size, float scale);
TRACEUR_API traceur_status traceur_character_def_init(traceur_character_def* def, uint32_t size);
TRACEUR_API traceur_status traceur_input_init(traceur_input* input, uint32_t size);
TRACEUR_API traceur_status traceur_montage_options_init(traceur_montage_options* options, uint32_t size);
TRACEUR_API traceur_status traceur_damage_init(traceur_damage* damage, uint32_t size);

/// docs/reference/world.md says what each of these does.
TRACEUR_API traceur_status traceur_world_spawn(traceur_world_id world, const traceur_character_def* def,
                                               traceur_character_id* character);
TRACEUR_API traceur_status traceur_character_remove(traceur_character_id character);
TRACEUR_API traceur_status traceur_character_get(traceur_character_id character, traceur_character_view* view,
                                                 uint32_t size);
TRACEUR_API traceur_status traceur_character_set_input(traceur_character_id character, const traceur_input* input);
TRACEUR_API traceur_status traceur_character_tune(traceur_character_id character, const traceur_tuning* tuning);
TRACEUR_API traceur_status traceur_character_teleport(traceur_character_id character, traceur_point position,
                                                      float yaw);
TRACEUR_API traceur_status traceur_character_launch(traceur_character_id character, traceur_vec3 velocity);
TRACEUR_API traceur_status traceur_character_set_velocity(traceur_character_id character, traceur_vec3 velocity);
TRACEUR_API traceur_status traceur_character_cancel_move(traceur_character_id character);
TRACEUR_API traceur_status traceur_character_play_montage(traceur_character_id character, traceur_montage_id montage,
                                                          const traceur_montage_options* options);
TRACEUR_API traceur_status traceur_character_damage(traceur_character_id character, const traceur_damage* damage);
TRACEUR_API traceur_status traceur_character_take_over(traceur_character_id character);
TRACEUR_API traceur_status traceur_character_drive(traceur_character_id character, traceur_point position, float yaw,
                                                   traceur_bool collide);
TRACEUR_API traceur_status traceur_character_hand_back(traceur_character_id character, traceur_vec3 velocity);
/// An action, such as "jump", is locked until there has been an unlock for each lock.
TRACEUR_API traceur_status traceur_character_lock(traceur_character_id character, const char* action);
TRACEUR_API traceur_status traceur_character_unlock(traceur_character_id character, const char* action);
TRACEUR_API traceur_status traceur_character_is_locked(traceur_character_id character, const char* action,
                                                       traceur_bool* locked);

// ---- Forces, surfaces and the game's own state. docs/guides/your-own-movement.md explains them.

#define TRACEUR_USER_DATA_SIZE 256

/// What the ground with one tag does to those who walk on it.
typedef struct traceur_surface_def {
  uint32_t size;
  uint32_t tag;
  float friction;     ///< Multiplies acceleration and braking. Ice is about 0.1.
  float speed;        ///< Multiplies every gait's.
  traceur_vec3 belt;  ///< The velocity at which it carries what stands on it.
  uint32_t unused;
  traceur_body_id body;  ///< Keeps it to one body. May be left out.
} traceur_surface_def;

typedef struct traceur_level_contact {
  traceur_point point;
  traceur_body_id body;
  traceur_vec3 normal;
  uint32_t surface;
  traceur_bool touched;  ///< Without this, the rest is zero.
  uint32_t unused;
} traceur_level_contact;
/// What a character ran into on the last tick, apart from its ground.
typedef struct traceur_level_contacts {
  traceur_level_contact wall, ceiling;
  traceur_level_contact slope;  ///< Too steep to stand on.
} traceur_level_contacts;

TRACEUR_API traceur_status traceur_surface_def_init(traceur_surface_def* def, uint32_t size);
/// Replaces all the world's surfaces.
TRACEUR_API traceur_status traceur_world_set_surfaces(traceur_world_id world, const traceur_surface_def surfaces[],
                                                      uint32_t count);
/// Adds to its velocity.
TRACEUR_API traceur_status traceur_character_add_impulse(traceur_character_id character, traceur_vec3 change);
/// Makes it a ragdoll, and adds `change` (m/s) to its velocity. It gets up once it has come to rest.
TRACEUR_API traceur_status traceur_character_knock_down(traceur_character_id character, traceur_vec3 change);
/// Wind or a current, which carries it until the next call.
TRACEUR_API traceur_status traceur_character_set_external_velocity(traceur_character_id character,
                                                                   traceur_vec3 velocity);
TRACEUR_API traceur_status traceur_character_get_contacts(traceur_character_id character,
                                                          traceur_level_contacts* contacts, uint32_t size);
/// One who sleeps is left exactly as it is, so its part of the level may be unloaded.
TRACEUR_API traceur_status traceur_character_set_asleep(traceur_character_id character, traceur_bool asleep);
/// Each copies the first `count` of the game's own bytes. They start as zeros, and are in every snapshot.
TRACEUR_API traceur_status traceur_character_get_user_data(traceur_character_id character, uint8_t bytes[],
                                                           uint32_t count);
TRACEUR_API traceur_status traceur_character_set_user_data(traceur_character_id character, const uint8_t bytes[],
                                                           uint32_t count);

// ---- The rules of a fight. docs/guides/combat.md explains them.

typedef uint32_t traceur_defense;
enum { TRACEUR_DEFENSE_NONE, TRACEUR_DEFENSE_INVULNERABLE, TRACEUR_DEFENSE_BLOCK, TRACEUR_DEFENSE_PARRY };

/// A blow that is about to land. A rule may change the fields from `damage` on; a value that is not valid leaves the
/// blow as it was.
typedef struct traceur_blow {
  traceur_character_id attacker, target;
  traceur_name weapon;
  traceur_point place;
  void* attacker_data;  ///< Each one's user data, to read and write. This is null if there is no attacker.
  void* target_data;
  float damage, damage_if_blocked;
  traceur_vec3 push, direction;
  traceur_defense defense;      ///< As the target's open windows have it. Invulnerable cancels the blow.
  traceur_bool reacts;          ///< False interrupts nothing.
  traceur_montage_id reaction;  ///< Set it to have the target play another.
} traceur_blow;

/// Called before each blow, in a fixed order and on the thread that called the world, which it may not use. Without an
/// attacker, that view is zeros.
typedef void (*traceur_hit_rule_fn)(void* user, TRACEUR_INOUT traceur_blow* blow,
                                    const traceur_character_view* attacker, const traceur_character_view* target);

typedef struct traceur_hit_rule {
  uint32_t size, unused;
  traceur_hit_rule_fn judge;  ///< Null removes the rule.
  void* user;
} traceur_hit_rule;

/// Whom a query against characters finds. The dead and the sleeping are never found.
typedef struct traceur_character_filter {
  uint32_t size;
  uint32_t layers;  ///< Of the bodies that hide a character. With none, it sees through the level.
  traceur_character_id except;
  traceur_name except_team;
} traceur_character_filter;

typedef struct traceur_character_hit {
  traceur_bool hit;  ///< Without one, the rest is zero.
  float fraction;    ///< The share of the way that is free.
  traceur_character_id character;
  traceur_point point;  ///< On its capsule.
  traceur_vec3 normal;
  uint32_t unused;
} traceur_character_hit;

typedef struct traceur_noise {
  uint32_t size;
  float radius;  ///< Within which it is heard.
  traceur_point place;
  traceur_character_id source;  ///< Whose team takes no notice. May be left out.
  float muffled;                ///< The share of the radius that is left where the level is in the way.
  uint32_t unused;
} traceur_noise;

TRACEUR_API traceur_status traceur_character_filter_init(traceur_character_filter* filter, uint32_t size);
TRACEUR_API traceur_status traceur_noise_init(traceur_noise* noise, uint32_t size);
TRACEUR_API traceur_status traceur_hit_rule_init(traceur_hit_rule* rule, uint32_t size);
TRACEUR_API traceur_status traceur_world_set_hit_rule(traceur_world_id world, const traceur_hit_rule* rule);
TRACEUR_API traceur_status traceur_world_make_noise(traceur_world_id world, const traceur_noise* noise);
TRACEUR_API traceur_status traceur_character_heal(traceur_character_id character, float amount);
TRACEUR_API traceur_status traceur_character_set_team(traceur_character_id character, const char* team);
/// The one in hand stays there if one of its name is among them.
TRACEUR_API traceur_status traceur_character_set_weapons(traceur_character_id character,
                                                         const traceur_weapon_id weapons[], uint32_t count);
TRACEUR_API traceur_status traceur_world_raycast_characters(traceur_world_id world, traceur_point from,
                                                            traceur_point to, const traceur_character_filter* filter,
                                                            traceur_character_hit* hit, uint32_t size);
TRACEUR_API traceur_status traceur_world_sweep_characters(traceur_world_id world, const traceur_capsule* capsule,
                                                          traceur_vec3 displacement,
                                                          const traceur_character_filter* filter,
                                                          traceur_character_hit* hit, uint32_t size);
TRACEUR_API traceur_status traceur_world_overlap_characters(traceur_world_id world, const traceur_capsule* capsule,
                                                            const traceur_character_filter* filter,
                                                            traceur_character_id items[], uint32_t item_size,
                                                            uint32_t capacity, uint32_t* count);

// ---- Settings by their keys, such as "controller.run_speed"

typedef uint32_t traceur_setting_type;
enum {
  TRACEUR_SETTING_NUMBER,
  TRACEUR_SETTING_COUNT,
  TRACEUR_SETTING_SWITCH,  ///< 0 or 1.
  TRACEUR_SETTING_STATES   ///< The sum of `1 << state` for each of up to 16 states.
};

typedef struct traceur_setting {
  traceur_text key, help;
  traceur_name unit;
  double preset, low, high;
  traceur_setting_type type;
  uint32_t unused;
} traceur_setting;

/// All of them, for an inspector or a panel.
TRACEUR_API traceur_status traceur_get_settings(traceur_setting items[], uint32_t item_size, uint32_t capacity,
                                                uint32_t* count);
/// As traceur_character_tune(), for `count` settings at once. The others stay as they are.
TRACEUR_API traceur_status traceur_character_set_settings(traceur_character_id character, const char* const keys[],
                                                          const double values[], uint32_t count);
TRACEUR_API traceur_status traceur_character_get_setting(traceur_character_id character, const char* key,
                                                         double* value);

// ---- Definitions from TOML, as docs/reference/scenarios.md describes it. `origin` begins each message, and may be
// null. No file is read. A library that was built without the reader gives TRACEUR_UNSUPPORTED.

/// As traceur_character_tune(), for every setting that the text gives. The others stay as they are.
TRACEUR_API traceur_status traceur_character_tune_from_toml(traceur_character_id character, const char* text,
                                                            const char* origin);
/// What the struct has room for. If the text has a [moves] table, `moves` is a new one, for you to destroy.
TRACEUR_API traceur_status traceur_tuning_from_toml(const char* text, const char* origin, traceur_tuning* tuning,
                                                    uint32_t size);
TRACEUR_API traceur_status traceur_move_table_from_toml(const char* text, const char* origin,
                                                        traceur_move_table_id* table);
/// A list of new weapons, for you to destroy. None is made unless all fit.
TRACEUR_API traceur_status traceur_weapons_from_toml(const char* text, const char* origin, traceur_weapon_id weapons[],
                                                     uint32_t capacity, uint32_t* count);

// ---- Previews and refusals

/// What a move must pass. traceur/traversal/refusal.hpp says what each measures.
typedef uint32_t traceur_check;
enum {
  TRACEUR_CHECK_OBSTACLE,
  TRACEUR_CHECK_ANGLE,
  TRACEUR_CHECK_CLIMBABLE,
  TRACEUR_CHECK_ROW,
  TRACEUR_CHECK_TOP,
  TRACEUR_CHECK_GAP,
  TRACEUR_CHECK_HOLD,
  TRACEUR_CHECK_FAR_SIDE,
  TRACEUR_CHECK_HEIGHT,
  TRACEUR_CHECK_DEPTH,
  TRACEUR_CHECK_SPEED,
  TRACEUR_CHECK_DISTANCE,
  TRACEUR_CHECK_WIDTH,
  TRACEUR_CHECK_ROOM,
  TRACEUR_CHECK_LANDING_ROOM,
  TRACEUR_CHECK_LANDING_FLOOR,
  TRACEUR_CHECK_LANDING_SLOPE,
  TRACEUR_CHECK_HEADROOM,
  TRACEUR_CHECK_PATH,
  TRACEUR_CHECK_VOLUME,
  TRACEUR_CHECK_OBSTACLE_SPEED,
  TRACEUR_CHECK_LOCKED,
  TRACEUR_CHECK_HEADING,
  TRACEUR_CHECK_SLOPE
};

typedef struct traceur_refusal {
  traceur_point place;
  traceur_bool any_move;  ///< The reason holds for every move, and not only for `move`.
  traceur_move move;
  traceur_check check;
  float measured, limit;  ///< Either may be infinite.
  uint32_t unused;
} traceur_refusal;

/// What `traverse` would do now, for a prompt.
typedef struct traceur_preview {
  traceur_bool ready;  ///< False while it could not start any move. The rest is then zero.
  traceur_bool has_move;
  traceur_move move;
  float seconds;            ///< That the move would take.
  traceur_point end;        ///< Of the move, for the feet.
  traceur_refusal refusal;  ///< Without a move: the nearest miss.
  traceur_bool has_obstacle, has_top;
  traceur_point foot;  ///< Of the obstacle's face.
  traceur_vec3 normal;
  float distance;
  traceur_body_id body;
  traceur_point edge;   ///< The near edge of its top.
  float height, depth;  ///< Of its top. The depth is infinite if it goes on further than any row asks.
} traceur_preview;

TRACEUR_API traceur_status traceur_character_preview(traceur_character_id character, traceur_preview* preview,
                                                     uint32_t size);
/// Why it last could not move over an obstacle, the nearest miss first. A move clears them.
TRACEUR_API traceur_status traceur_character_get_refusals(traceur_character_id character, traceur_refusal items[],
                                                          uint32_t item_size, uint32_t capacity, uint32_t* count);
/// Such as "no vault: the landing has 0.41 m of room, and needs 0.60, at (1.00, 0.00, 4.20)".
TRACEUR_API traceur_status traceur_refusal_describe(const traceur_refusal* refusal, traceur_text* text);

// ---- Plans: the move that a character is making, or one for a game's own controller

/// A move that has been swept from start to end.
typedef struct traceur_plan {
  traceur_bool has_move;  ///< Without one, the rest is zero and its lists are empty.
  traceur_move move;
  uint32_t row;  ///< Of the move table.
  traceur_bool hold_camera;
  traceur_name montage;
  float seconds;  ///< That the whole takes.
  float run_up;   ///< Seconds of ordinary running before the montage starts.
  traceur_vec3 exit_velocity;
  traceur_bool has_grip;     ///< It ends in a hang.
  traceur_point grip;        ///< The edge, between the hands.
  traceur_vec3 grip_normal;  ///< Out of the face.
  traceur_bool mirrored;     ///< Its clip must be played left for right.
} traceur_plan;

/// One point of the root's path.
typedef struct traceur_waypoint {
  traceur_point position;
  float yaw;
  float time, montage_time;  ///< Since the move began; and of the montage, which waits for the run-up.
  uint32_t unused;
} traceur_waypoint;

/// A place on the level that bears a limb for part of a move.
typedef struct traceur_hold {
  traceur_limb limb;
  traceur_bool mirrored;  ///< It serves the clip played left for right.
  float begin, end;       ///< Seconds of the montage.
  traceur_point point;
  traceur_vec3 normal;
  traceur_vec3 forward;  ///< The way that the body faces as it takes the hold.
  traceur_body_id body;
} traceur_hold;

/// Where a game's own character is.
typedef struct traceur_situation {
  uint32_t size;
  uint32_t layers;         ///< Of the bodies that it collides with.
  traceur_point position;  ///< The feet.
  traceur_vec3 velocity;
  float yaw;
  traceur_bool grounded, crouched;
  float fall_height;  ///< Above 0, it has just landed from so high, and the plan is for a roll.
  uint32_t unused;
} traceur_situation;

/// What the probe measured. traceur/traversal/probe.hpp explains each length, and which may be infinite.
typedef struct traceur_obstacle {
  traceur_bool found, has_top, has_gap, has_landing;  ///< The fields of each that is false are zero.
  traceur_refusal refusal;                            ///< Why none was found.
  traceur_point foot;                                 ///< Of its face.
  traceur_body_id body;
  traceur_vec3 normal;
  float distance, angle;
  uint32_t surface;
  traceur_point near_edge, far_edge;                    ///< Of its top.
  float height, peak, slope, depth, room, left, right;  ///< Of its top.
  float gap_height, gap_depth;                          ///< Of a way under it.
  float landing_room;                                   ///< Beyond its top, or else beyond its gap.
  traceur_point landing;                                ///< The nearest place for the feet there.
} traceur_obstacle;

TRACEUR_API traceur_status traceur_situation_init(traceur_situation* situation, uint32_t size);
/// The probe and the planner for a body of that size with those moves. It needs no world.
TRACEUR_API traceur_status traceur_planner_create(const traceur_tuning* tuning, traceur_planner_id* planner);
TRACEUR_API traceur_status traceur_planner_destroy(traceur_planner_id planner);
/// Measures what lies along `heading`, which is not zero.
TRACEUR_API traceur_status traceur_planner_probe(traceur_planner_id planner, traceur_scene_id scene, traceur_point feet,
                                                 traceur_vec2 heading, uint32_t layers, traceur_obstacle* obstacle,
                                                 uint32_t size);
/// What `traverse` would do with that input. The planner keeps the answer until the next one.
TRACEUR_API traceur_status traceur_planner_plan(traceur_planner_id planner, traceur_scene_id scene,
                                                const traceur_situation* situation, const traceur_input* input,
                                                traceur_preview* preview, uint32_t size);
TRACEUR_API traceur_status traceur_planner_get_plan(traceur_planner_id planner, traceur_plan* plan, uint32_t size);
TRACEUR_API traceur_status traceur_planner_get_waypoints(traceur_planner_id planner, traceur_waypoint items[],
                                                         uint32_t item_size, uint32_t capacity, uint32_t* count);
TRACEUR_API traceur_status traceur_planner_get_warp_targets(traceur_planner_id planner, traceur_warp_target items[],
                                                            uint32_t item_size, uint32_t capacity, uint32_t* count);
TRACEUR_API traceur_status traceur_planner_get_holds(traceur_planner_id planner, traceur_hold items[],
                                                     uint32_t item_size, uint32_t capacity, uint32_t* count);
TRACEUR_API traceur_status traceur_planner_get_refusals(traceur_planner_id planner, traceur_refusal items[],
                                                        uint32_t item_size, uint32_t capacity, uint32_t* count);

/// The move under way.
TRACEUR_API traceur_status traceur_character_get_plan(traceur_character_id character, traceur_plan* plan,
                                                      uint32_t size);
TRACEUR_API traceur_status traceur_character_get_waypoints(traceur_character_id character, traceur_waypoint items[],
                                                           uint32_t item_size, uint32_t capacity, uint32_t* count);
TRACEUR_API traceur_status traceur_character_get_warp_targets(traceur_character_id character,
                                                              traceur_warp_target items[], uint32_t item_size,
                                                              uint32_t capacity, uint32_t* count);
TRACEUR_API traceur_status traceur_character_get_holds(traceur_character_id character, traceur_hold items[],
                                                       uint32_t item_size, uint32_t capacity, uint32_t* count);

// ---- What the last step left

/// traceur/world/event.hpp says what each carries.
typedef uint32_t traceur_event_kind;
enum {
  TRACEUR_EVENT_JUMP,
  TRACEUR_EVENT_LAND,
  TRACEUR_EVENT_HARD_LANDING,
  TRACEUR_EVENT_MOVE_START,
  TRACEUR_EVENT_MOVE_END,
  TRACEUR_EVENT_REFUSAL,
  TRACEUR_EVENT_MONTAGE_START,
  TRACEUR_EVENT_MONTAGE_END,
  TRACEUR_EVENT_NOTIFY,
  TRACEUR_EVENT_WINDOW_OPEN,
  TRACEUR_EVENT_WINDOW_CLOSE,
  TRACEUR_EVENT_TELEPORT,
  TRACEUR_EVENT_DAMAGE,
  TRACEUR_EVENT_FOOTSTEP,
  TRACEUR_EVENT_HAND_PLANT,
  TRACEUR_EVENT_EDGE_START,
  TRACEUR_EVENT_EDGE_END,
  TRACEUR_EVENT_EDGE_CANCEL,
  TRACEUR_EVENT_VOLUME_START,
  TRACEUR_EVENT_VOLUME_END,
  TRACEUR_EVENT_ROUTE_FOUND,
  TRACEUR_EVENT_GOAL_REACHED,
  TRACEUR_EVENT_GOAL_FAILED,
  TRACEUR_EVENT_CRUSHED,
  TRACEUR_EVENT_ACTION_START,
  TRACEUR_EVENT_ACTION_END,
  TRACEUR_EVENT_EQUIPPED,
  TRACEUR_EVENT_HIT,
  TRACEUR_EVENT_SHOT,
  TRACEUR_EVENT_IMPACT,
  TRACEUR_EVENT_WARP_REFUSED,
  TRACEUR_EVENT_DEATH,
  TRACEUR_EVENT_MODE_START,
  TRACEUR_EVENT_MODE_END,
  TRACEUR_EVENT_HEALED,
  TRACEUR_EVENT_DEFENDED,
  TRACEUR_EVENT_MISSING_CLIP
};

typedef struct traceur_event {
  traceur_event_kind kind;
  traceur_bool interrupted;
  traceur_character_id character, other;
  traceur_name name;
  traceur_point place;
  float speed, amount;
  traceur_body_id body;
  traceur_path_id path;
  traceur_volume_id volume;
  traceur_refusal refusal;
  uint32_t surface, unused;
} traceur_event;

typedef struct traceur_arrow {
  uint64_t serial;  ///< Counts a world's arrows from 1.
  traceur_character_id shooter;
  traceur_point position;  ///< Of its tip.
  traceur_vec3 direction, velocity;
  traceur_body_id body;  ///< What it is stuck in: this or `victim`.
  traceur_character_id victim;
  traceur_bool stuck;
  float age;  ///< Since it was shot, or since it stuck.
} traceur_arrow;

/// Give the body the impulse along `direction` that brings it to `speed`, up to `most_impulse` newton seconds.
typedef struct traceur_push {
  traceur_body_id body;
  traceur_point place;
  traceur_vec3 direction;
  float speed;
  float most_impulse;
  uint32_t unused;
} traceur_push;

TRACEUR_API traceur_status traceur_world_get_events(traceur_world_id world, traceur_event items[], uint32_t item_size,
                                                    uint32_t capacity, uint32_t* count);
TRACEUR_API traceur_status traceur_world_get_arrows(traceur_world_id world, traceur_arrow items[], uint32_t item_size,
                                                    uint32_t capacity, uint32_t* count);
TRACEUR_API traceur_status traceur_world_get_pushes(traceur_world_id world, traceur_push items[], uint32_t item_size,
                                                    uint32_t capacity, uint32_t* count);

// ---- Paths and volumes. docs/guides/parkour.md explains them.

typedef uint32_t traceur_path_style;
enum { TRACEUR_PATH_LEDGE, TRACEUR_PATH_WALL_CLING, TRACEUR_PATH_LADDER };

/// For one direction of travel. Each that is left out is the style's own.
typedef struct traceur_path_montages {
  traceur_montage_id entry, cycle, exit;
} traceur_path_montages;

typedef struct traceur_path_kind_def {
  uint32_t size;
  traceur_path_style style;
  traceur_name name;
  float speed, slide_speed;
  traceur_path_montages left_or_up, right_or_down;
  traceur_montage_id slide;
  const traceur_name* locks;  ///< Up to 8 actions that are locked on it. Null for the style's own.
  uint32_t lock_count;
  traceur_bool can_slide;  ///< Down a ladder.
} traceur_path_kind_def;

typedef struct traceur_path_def {
  uint32_t size;
  uint32_t point_count;
  const traceur_point* points;  ///< The line that the feet follow; or a ladder's foot and head, on the wall's face.
  traceur_name kind;            ///< "ledge", "wall_cling", "ladder" or your own.
  traceur_vec2 facing;          ///< For a ladder: toward the wall.
  float rung_spacing;
  uint32_t unused;
  traceur_body_id body;  ///< A movable body that it rides on, in whose frame it then is; or zero.
} traceur_path_def;

/// The points within `radius` of a box.
typedef struct traceur_volume_def {
  uint32_t size;
  float radius;
  traceur_name type;  ///< Any name, which events carry. No parkour move uses one of type "no_traversal".
  traceur_point centre;
  traceur_vec3 sides;      ///< From side to side, along its own axes.
  float yaw, pitch, roll;  ///< Roll turns it about Z, then pitch about X, then yaw about Y.
} traceur_volume_def;

TRACEUR_API traceur_status traceur_path_kind_def_init(traceur_path_kind_def* def, uint32_t size,
                                                      traceur_path_style style);
TRACEUR_API traceur_status traceur_path_def_init(traceur_path_def* def, uint32_t size);
TRACEUR_API traceur_status traceur_volume_def_init(traceur_volume_def* def, uint32_t size);
/// Adds a kind, or replaces the one of that name.
TRACEUR_API traceur_status traceur_world_define_path_kind(traceur_world_id world, const traceur_path_kind_def* def);
TRACEUR_API traceur_status traceur_world_add_path(traceur_world_id world, const traceur_path_def* def,
                                                  traceur_path_id* path);
TRACEUR_API traceur_status traceur_path_remove(traceur_path_id path);
TRACEUR_API traceur_status traceur_world_add_volume(traceur_world_id world, const traceur_volume_def* def,
                                                    traceur_volume_id* volume);
TRACEUR_API traceur_status traceur_volume_remove(traceur_volume_id volume);
/// Those that it is in.
TRACEUR_API traceur_status traceur_character_get_volumes(traceur_character_id character, traceur_volume_id items[],
                                                         uint32_t item_size, uint32_t capacity, uint32_t* count);

// ---- Navigation. docs/guides/enemies.md explains it.

typedef struct traceur_goal {
  uint32_t size;
  float radius;  ///< From the place, at which it has arrived.
  traceur_point place;
  traceur_gait gait;
  traceur_bool parkour;     ///< False keeps to walking.
  traceur_bool or_nearest;  ///< If it has no way there, it goes as near as it can before it fails.
  uint32_t unused;
} traceur_goal;

typedef uint32_t traceur_passage;
enum {
  TRACEUR_PASSAGE_WALK,
  TRACEUR_PASSAGE_SQUEEZE,
  TRACEUR_PASSAGE_MOVE,
  TRACEUR_PASSAGE_JUMP,
  TRACEUR_PASSAGE_DROP,
  TRACEUR_PASSAGE_PATH,
  TRACEUR_PASSAGE_MODE,
  TRACEUR_PASSAGE_LIFT
};

/// A point, and how it is reached from the one before.
typedef struct traceur_route_point {
  traceur_point place;
  traceur_path_id path;
  traceur_passage passage;
  traceur_move move;  ///< For TRACEUR_PASSAGE_MOVE.
  traceur_gait gait;
  float seconds;  ///< For any passage but a walk.
} traceur_route_point;

TRACEUR_API traceur_status traceur_goal_init(traceur_goal* goal, uint32_t size);
TRACEUR_API traceur_status traceur_character_go_to(traceur_character_id character, const traceur_goal* goal);
/// For a target that moves. It is cheap enough for every tick.
TRACEUR_API traceur_status traceur_character_move_goal(traceur_character_id character, traceur_point place);
TRACEUR_API traceur_status traceur_character_stop(traceur_character_id character);
/// The points that are still ahead.
TRACEUR_API traceur_status traceur_character_get_route(traceur_character_id character, traceur_route_point items[],
                                                       uint32_t item_size, uint32_t capacity, uint32_t* count);
/// Searches at once. It is refused with "off_mesh" or "no_way".
TRACEUR_API traceur_status traceur_character_find_route(traceur_character_id character, traceur_point from,
                                                        const traceur_goal* goal, traceur_route_point items[],
                                                        uint32_t item_size, uint32_t capacity, uint32_t* count);
/// On its mesh, within `reach` along each axis, up to 50. It is refused with "off_mesh".
TRACEUR_API traceur_status traceur_character_nearest_place(traceur_character_id character, traceur_point place,
                                                           float reach, traceur_point* nearest);
/// Builds its mesh in `region`, or with null everywhere, so that nobody like it waits for that.
TRACEUR_API traceur_status traceur_character_build_navigation(traceur_character_id character,
                                                              const traceur_box region[]);
/// That mesh and its links, to ship with the level. `bytes` is as for traceur_world_save().
TRACEUR_API traceur_status traceur_character_save_navigation(traceur_character_id character, const traceur_box region[],
                                                             uint8_t bytes[], uint64_t capacity, uint64_t* count);
/// As building, from those bytes. It refuses them if the character or the level there differs.
TRACEUR_API traceur_status traceur_character_load_navigation(traceur_character_id character, const uint8_t bytes[],
                                                             uint64_t count);

// ---- Behaviour trees. docs/guides/enemies.md explains them.

typedef uint32_t traceur_node_status;
enum {
  TRACEUR_NODE_IDLE,
  TRACEUR_NODE_SUCCESS,
  TRACEUR_NODE_FAILURE,
  TRACEUR_NODE_ABORTED,
  TRACEUR_NODE_RUNNING,
  TRACEUR_NODE_ABORTING
};
typedef uint32_t traceur_role;
enum { TRACEUR_ROLE_TASK, TRACEUR_ROLE_CONDITION, TRACEUR_ROLE_SERVICE };
typedef uint32_t traceur_direction;
enum { TRACEUR_DIRECTION_INPUT, TRACEUR_DIRECTION_OUTPUT, TRACEUR_DIRECTION_BOTH };
typedef uint32_t traceur_value_type;
enum {
  TRACEUR_VALUE_UNSET,
  TRACEUR_VALUE_FLAG,
  TRACEUR_VALUE_INTEGER,
  TRACEUR_VALUE_NUMBER,
  TRACEUR_VALUE_NAME,
  TRACEUR_VALUE_PLACE,
  TRACEUR_VALUE_CHARACTER
};

/// What a port or a key of the blackboard holds. Only the field that `type` names counts.
typedef struct traceur_value {
  traceur_value_type type;
  traceur_bool flag;
  int32_t integer;
  float number;
  traceur_name name;
  traceur_point place;
  traceur_character_id character;
} traceur_value;

/// An attribute of a node.
typedef struct traceur_port {
  const char* name;
  const char* preset;  ///< What stands in when a tree leaves it out. With "" it is unset; with null, it must be given.
  traceur_value_type type;
  traceur_direction direction;
} traceur_port;

/// Called on any worker. It returns success, failure, running or aborted; anything else counts as failure. It must
/// not write what another character's node reads, and may use its world only through `call`.
typedef traceur_node_status (*traceur_node_fn)(void* user, traceur_call_id call);

/// A game's own kind of node. Its callbacks and `user` must last as long as any world that has used the tree.
typedef struct traceur_node_kind {
  uint32_t size;
  traceur_role role;
  const char* name;
  const traceur_port* ports;
  uint32_t port_count;
  uint32_t memory;  ///< Bytes that each such node keeps for each character. Snapshots hold them, so store no pointers.
  void* user;
  traceur_node_fn tick;
  traceur_node_fn abort;  ///< Called once when a running task is dropped. May be null.
} traceur_node_kind;

typedef struct traceur_attribute {
  const char* name;
  const char* text;
} traceur_attribute;
/// A node as it is written. Each is followed by its descendants.
typedef struct traceur_node_source {
  const char* kind;
  const traceur_attribute* attributes;
  uint32_t attribute_count;
  uint32_t depth;  ///< 0 for the root.
} traceur_node_source;

/// It has one of `built_in`, `xml` and `nodes`.
typedef struct traceur_tree_def {
  uint32_t size;
  uint32_t kind_count;
  const traceur_node_kind* kinds;
  const char* built_in;  ///< "melee" or "ranged".
  const char* xml;       ///< TRACEUR_UNSUPPORTED in a library that was built without the reader.
  const char* origin;    ///< Begins each message. May be null.
  const traceur_node_source* nodes;
  uint32_t node_count, unused;
} traceur_tree_def;

typedef struct traceur_behavior {
  uint32_t size;
  float think_interval;
  traceur_tree_id tree;  ///< With none, the game drives the character again.
  const traceur_point* patrol;
  uint32_t patrol_count, unused;
  traceur_bool loop, reverse;  ///< False goes back and forth; true begins with the last point.
} traceur_behavior;

/// One node of a character's tree, for showing it. Each is followed by its descendants.
typedef struct traceur_node_view {
  traceur_text kind, name;
  uint32_t depth;
  traceur_node_status status;
} traceur_node_view;

/// A living character, as the last tick left it.
typedef struct traceur_presence {
  traceur_character_id id;
  traceur_point position;
  traceur_vec3 velocity;
  float height, radius, health;
  traceur_name team;
} traceur_presence;

typedef struct traceur_call_view {
  traceur_character_id self;
  double time;
  void* memory;                     ///< traceur_node_kind::memory bytes, aligned to 8. They are zero when it starts.
  traceur_bool starting, aborting;  ///< It has just been entered; it has been dropped.
  traceur_goal_status goal_status;
  uint32_t unused;
} traceur_call_view;

TRACEUR_API traceur_status traceur_node_kind_init(traceur_node_kind* kind, uint32_t size);
TRACEUR_API traceur_status traceur_tree_def_init(traceur_tree_def* def, uint32_t size);
TRACEUR_API traceur_status traceur_behavior_init(traceur_behavior* behavior, uint32_t size);
TRACEUR_API traceur_status traceur_tree_create(const traceur_tree_def* def, traceur_tree_id* tree);
/// Of a likely mistake, such as a key that is read and never written; null past the last. It lasts as long as the tree.
TRACEUR_API traceur_status traceur_tree_warning(traceur_tree_id tree, uint32_t index, const char** text);
TRACEUR_API traceur_status traceur_tree_destroy(traceur_tree_id tree);
/// It then drives its own input, and also carries the built-in weapons that the tree equips.
TRACEUR_API traceur_status traceur_character_set_behavior(traceur_character_id character,
                                                          const traceur_behavior* behavior);
TRACEUR_API traceur_status traceur_character_set_key(traceur_character_id character, const char* key,
                                                     const traceur_value* value);
TRACEUR_API traceur_status traceur_character_get_key(traceur_character_id character, const char* key,
                                                     traceur_value* value);
TRACEUR_API traceur_status traceur_character_get_nodes(traceur_character_id character, traceur_node_view items[],
                                                       uint32_t item_size, uint32_t capacity, uint32_t* count);

/// These are for a traceur_node_fn, on its own thread.
TRACEUR_API traceur_status traceur_call_get(traceur_call_id call, traceur_call_view* view, uint32_t size);
/// `port` is a place in traceur_node_kind::ports.
TRACEUR_API traceur_status traceur_call_get_port(traceur_call_id call, uint32_t port, traceur_value* value);
TRACEUR_API traceur_status traceur_call_set_port(traceur_call_id call, uint32_t port, const traceur_value* value);
/// TRACEUR_STALE for one who is dead or gone.
TRACEUR_API traceur_status traceur_call_find(traceur_call_id call, traceur_character_id character,
                                             traceur_presence* presence, uint32_t size);
TRACEUR_API traceur_status traceur_call_can_see(traceur_call_id call, traceur_point place, traceur_bool* seen);
TRACEUR_API traceur_status traceur_call_get_input(traceur_call_id call, traceur_input* input, uint32_t size);
TRACEUR_API traceur_status traceur_call_set_input(traceur_call_id call, const traceur_input* input);
TRACEUR_API traceur_status traceur_call_go_to(traceur_call_id call, const traceur_goal* goal);
TRACEUR_API traceur_status traceur_call_stop(traceur_call_id call);
/// The character's own seeded numbers, from 0 to 1.
TRACEUR_API traceur_status traceur_call_random(traceur_call_id call, float* number);

// ---- Poses. docs/guides/animation.md explains them.

/// The joints of the built-in skeleton, parents first.
typedef uint32_t traceur_bone;
enum {
  TRACEUR_BONE_PELVIS,
  TRACEUR_BONE_SPINE,
  TRACEUR_BONE_CHEST,
  TRACEUR_BONE_NECK,
  TRACEUR_BONE_HEAD,
  TRACEUR_BONE_CLAVICLE_L,
  TRACEUR_BONE_UPPER_ARM_L,
  TRACEUR_BONE_FOREARM_L,
  TRACEUR_BONE_HAND_L,
  TRACEUR_BONE_CLAVICLE_R,
  TRACEUR_BONE_UPPER_ARM_R,
  TRACEUR_BONE_FOREARM_R,
  TRACEUR_BONE_HAND_R,
  TRACEUR_BONE_THIGH_L,
  TRACEUR_BONE_SHIN_L,
  TRACEUR_BONE_FOOT_L,
  TRACEUR_BONE_TOES_L,
  TRACEUR_BONE_THIGH_R,
  TRACEUR_BONE_SHIN_R,
  TRACEUR_BONE_FOOT_R,
  TRACEUR_BONE_TOES_R
};
#define TRACEUR_BONE_COUNT 21

typedef struct traceur_joint {
  int32_t parent;          ///< An earlier joint, or -1.
  int32_t bone;            ///< The traceur_bone that it plays, or -1.
  traceur_transform bind;  ///< In the model's space, not the parent's. Its axes may point any way.
} traceur_joint;
/// A vertex of the mesh, and the joint that has most of its weight.
typedef struct traceur_skin_point {
  traceur_vec3 position;
  int32_t joint;
} traceur_skin_point;

/// A game's own skeleton: upright with its feet flat, facing +Z. It can do without a spine, a chest, a neck, collar
/// bones and toes.
typedef struct traceur_rig_def {
  uint32_t size;
  uint32_t joint_count;
  const traceur_joint* joints;
  const traceur_skin_point* skin;  ///< The height, the soles and the head are measured from these, if there are any.
  uint32_t skin_count, unused;
  /// Of each joint. With them, each bone that no joint plays is found by name or by shape, and the model may have any
  /// unit and stand any way up: traceur_find_bones() says what is made of it.
  const char* const* names;
  traceur_animations_id animations;  ///< Played in place of built-in clips. With no joints, on the mannequin.
} traceur_rig_def;

/// Takes a vertex of the model to the space of traceur_rig_get_joints(): `rotation * (scale * vertex)`.
typedef struct traceur_model_space {
  traceur_quat rotation;
  float scale;  ///< 1, unless that would make the figure under 0.5 or over 3 m tall.
} traceur_model_space;

/// Of the mannequin's mesh, in the pose of its joints.
typedef struct traceur_vertex {
  traceur_vec3 position, normal;
  uint32_t colour;                          ///< 0xRRGGBB, in sRGB.
  traceur_bone bone0, bone1, bone2, bone3;  ///< That move it, by weights that add up to 1.
  float weight0, weight1, weight2, weight3;
} traceur_vertex;

/// Whether a hand or a foot bears on the level, and where.
typedef struct traceur_contact {
  traceur_point place;
  traceur_bool planted;
  uint32_t surface;
} traceur_contact;
/// What ground IK did to one foot, in world axes. `weight` is already applied.
typedef struct traceur_foot_ik {
  traceur_vec3 offset;
  traceur_quat rotation;
  float weight;
} traceur_foot_ik;

typedef struct traceur_pose {
  traceur_point origin;  ///< Joints and weapons are measured from here, in world axes.
  traceur_contact foot_l, foot_r, hand_l, hand_r;
  float scale;  ///< The character's height over its skeleton's.
  traceur_vec3 pelvis_offset;
  traceur_foot_ik ik_l, ik_r;
  float grip_l, grip_r;  ///< From 0, a relaxed hand, to 1, closed round a handle.
  traceur_bool has_nock;
  traceur_vec3 nock;  ///< Where the string of the bow in hand is held.
} traceur_pose;

/// +Y is its socket's `along`, and +Z its `facing`.
typedef struct traceur_weapon_pose {
  traceur_name name;
  traceur_transform grip;
} traceur_weapon_pose;

TRACEUR_API traceur_status traceur_rig_def_init(traceur_rig_def* def, uint32_t size);
/// Fits every built-in motion to the skeleton, so make one for each model and share it.
TRACEUR_API traceur_status traceur_rig_create(const traceur_rig_def* def, traceur_rig_id* rig);
TRACEUR_API traceur_status traceur_rig_destroy(traceur_rig_id rig);
/// With no rig, the mannequin's joints, in the order of traceur_bone.
TRACEUR_API traceur_status traceur_rig_get_joints(traceur_rig_id rig, traceur_joint items[], uint32_t item_size,
                                                  uint32_t capacity, uint32_t* count);
/// The automatic bone map, alone. `bones` receives, for each joint of `def`, the traceur_bone that it plays or -1.
TRACEUR_API traceur_status traceur_find_bones(const traceur_rig_def* def, int32_t bones[], traceur_model_space* space);
/// A fist closes that hand, for traceur_pose::grip_l and grip_r.
TRACEUR_API traceur_status traceur_mannequin_get_vertices(traceur_bool fist_l, traceur_bool fist_r,
                                                          traceur_vertex items[], uint32_t item_size, uint32_t capacity,
                                                          uint32_t* count);
/// Three for each triangle, anticlockwise from outside.
TRACEUR_API traceur_status traceur_mannequin_get_indices(traceur_bool fist_l, traceur_bool fist_r, uint32_t indices[],
                                                         uint32_t capacity, uint32_t* count);
/// Poses it from now on, as `rig` or with none as the mannequin; or stops. A pose never changes the simulation.
TRACEUR_API traceur_status traceur_character_set_posing(traceur_character_id character, traceur_bool posed,
                                                        traceur_rig_id rig);
/// A level of detail: poses in a second, from 10 up, which are blended in between; or 0 for every tick.
TRACEUR_API traceur_status traceur_character_set_pose_rate(traceur_character_id character, float rate);
TRACEUR_API traceur_status traceur_character_get_pose(traceur_character_id character, traceur_pose* pose,
                                                      uint32_t size);
/// The pose as a flat array: the joints of the `rig` that it is posed as, or with none, one for each traceur_bone.
/// A vertex goes to `origin + position + rotation * (scale * (inverse(bind) * vertex))`.
TRACEUR_API traceur_status traceur_character_get_joints(traceur_character_id character, traceur_rig_id rig,
                                                        traceur_transform items[], uint32_t item_size,
                                                        uint32_t capacity, uint32_t* count);
/// Each weapon that it carries, in hand or stowed.
TRACEUR_API traceur_status traceur_character_get_weapons(traceur_character_id character, traceur_weapon_pose items[],
                                                         uint32_t item_size, uint32_t capacity, uint32_t* count);
/// For drawing between two ticks. `blend` goes from 0, at `from`, to 1, at `to`. `between` may be either of them.
TRACEUR_API traceur_status traceur_blend_joints(const traceur_transform from[], const traceur_transform to[],
                                                traceur_transform between[], uint32_t count, float blend);

// ---- Many characters in one call

/// As traceur_character_set_input() for each, in order. If one is refused, none is set.
TRACEUR_API traceur_status traceur_world_set_inputs(traceur_world_id world, const traceur_character_id characters[],
                                                    const traceur_input inputs[], uint32_t count);
/// Fills an item of `views` and of `poses` for each; and from `joints[i * joint_stride]`, the joints of the rig that
/// character `i` is posed as. Any of the three may be null. One that is not posed gets a pose of zeros and no joints.
TRACEUR_API traceur_status traceur_world_get_characters(traceur_world_id world, const traceur_character_id characters[],
                                                        uint32_t count, traceur_character_view views[],
                                                        uint32_t view_size, traceur_pose poses[], uint32_t pose_size,
                                                        traceur_transform joints[], uint32_t joint_stride);

// ---- A game's own clips. docs/guides/characters.md explains the slots, and what baking finds.

typedef uint32_t traceur_root_source;
enum { TRACEUR_ROOT_AUTOMATIC, TRACEUR_ROOT_BONE, TRACEUR_ROOT_HIPS, TRACEUR_ROOT_FEET, TRACEUR_ROOT_NONE };
typedef uint32_t traceur_mask;
enum { TRACEUR_MASK_AUTOMATIC, TRACEUR_MASK_WHOLE_BODY, TRACEUR_MASK_UPPER_BODY };

/// A motion, sampled at an even rate and with all its travel in it. From `root_motion` on, the fields take the place
/// of what baking would find, and are for a body 1.8 tall.
typedef struct traceur_clip_def {
  uint32_t size;
  uint32_t frame_count;             ///< 2 or more. A loop's last frame repeats its first.
  const traceur_rig_def* rig;       ///< That it was made for, which need not be one that plays it.
  const traceur_transform* frames;  ///< Frame after frame, each with every joint of `rig`.
  /// Its sections, notifies and windows replace those of their names, and its warps and holds, if not null, all that
  /// are found. Times are of the clip as it plays, and an offset of zero is taken from the clip. May be null.
  const traceur_montage_def* timeline;
  traceur_name name;            ///< A slot, such as "run" or "vault"; or any other name, for a montage of your own.
  traceur_name like;            ///< For your own: the slot whose kind of move it is. Empty for a plain action.
  float frame_rate;             ///< Frames a second.
  float rate;                   ///< It plays so many times as fast, from 0.1 to 10.
  traceur_bool in_model_space;  ///< False has each joint relative to its parent.
  traceur_bool mirror, reverse;
  traceur_root_source root_motion;
  traceur_mask mask;
  traceur_bool has_turn;
  float turn;                        ///< That makes it go along +Z.
  float speed;                       ///< Of a gait, or at which a move is entered. 0 finds it, as for the next three.
  float edge_height, edge_distance;  ///< From where it starts to the near edge of its obstacle.
  float depth;                       ///< Of that obstacle.
  uint32_t unused;
} traceur_clip_def;

/// What baking made of a clip.
typedef struct traceur_clip_view {
  traceur_name name;
  float length;
  traceur_bool loops, upper_body, has_montage;
  traceur_vec3 velocity;  ///< Of a gait, as (left, up, forward).
  traceur_vec3 travel;    ///< Of its montage's root, likewise.
} traceur_clip_view;

TRACEUR_API traceur_status traceur_clip_def_init(traceur_clip_def* def, uint32_t size);
/// The built-in motions that a clip can replace.
TRACEUR_API traceur_status traceur_get_slots(traceur_name items[], uint32_t item_size, uint32_t capacity,
                                             uint32_t* count);
/// Retargets and bakes up to 512 clips, of 1,200 seconds in all. Give the result to a rig for the poses, and to a
/// character or a move table for the montages.
TRACEUR_API traceur_status traceur_animations_create(const traceur_clip_def clips[], uint32_t count,
                                                     traceur_animations_id* animations);
TRACEUR_API traceur_status traceur_animations_destroy(traceur_animations_id animations);
TRACEUR_API traceur_status traceur_animations_get_clips(traceur_animations_id animations, traceur_clip_view items[],
                                                        uint32_t item_size, uint32_t capacity, uint32_t* count);
TRACEUR_API traceur_status traceur_animations_get_warnings(traceur_animations_id animations, traceur_text items[],
                                                           uint32_t item_size, uint32_t capacity, uint32_t* count);
/// A new id for a baked montage, for you to play and to destroy.
TRACEUR_API traceur_status traceur_animations_share_montage(traceur_animations_id animations, const char* name,
                                                            traceur_montage_id* montage);

// ---- Foot IK alone, for a game that animates a skeleton of its own

/// In world axes, from the character's position. The joints' own axes may point any way.
typedef struct traceur_leg {
  traceur_transform hip, knee, ankle;
  traceur_vec3 heel, toe;  ///< The two ends of the sole.
} traceur_leg;

/// One for each character. Of `tuning` it takes the numbers of foot IK.
TRACEUR_API traceur_status traceur_foot_placer_create(const traceur_tuning* tuning, traceur_foot_placer_id* placer);
TRACEUR_API traceur_status traceur_foot_placer_destroy(traceur_foot_placer_id placer);
/// Call it on each frame, `seconds` after the last, with the legs as animated on a level floor. It fits them to the
/// ground in place; add `pelvis_offset` to the rest of the body. It reads `layers`, `position` and `grounded`.
TRACEUR_API traceur_status traceur_foot_placer_place(traceur_foot_placer_id placer, traceur_scene_id scene,
                                                     const traceur_situation* situation, float seconds,
                                                     TRACEUR_INOUT traceur_leg* left, TRACEUR_INOUT traceur_leg* right,
                                                     traceur_vec3* pelvis_offset);

// ---- Movement modes. docs/guides/your-own-movement.md explains them, and traceur/movement/mode.hpp each callback.

typedef uint32_t traceur_riding;
enum { TRACEUR_RIDING_GROUND, TRACEUR_RIDING_ATTACHED, TRACEUR_RIDING_NONE };

/// How a moving body is about to carry a character. A place `p` goes to `pivot + travel + rotation * (p - pivot)`.
typedef struct traceur_shift {
  traceur_point pivot;
  traceur_vec3 travel;
  traceur_quat rotation;
  float yaw;  ///< The part of `rotation` that is about the vertical.
} traceur_shift;

/// Each is called on any worker, and may use its world only through `call`.
typedef void (*traceur_mode_fn)(void* user, traceur_mode_call_id call);
typedef void (*traceur_mode_leave_fn)(void* user, traceur_mode_call_id call, traceur_bool interrupted);
typedef void (*traceur_mode_landed_fn)(void* user, traceur_mode_call_id call, float fall_height);
typedef void (*traceur_mode_carry_fn)(void* user, traceur_mode_call_id call, const traceur_shift* shift);
typedef void (*traceur_mode_hold_back_fn)(void* user, traceur_mode_call_id call, const traceur_point* start);
typedef traceur_bool (*traceur_mode_locks_fn)(void* user, traceur_mode_call_id call, const traceur_name* action);
typedef traceur_bool (*traceur_mode_is_sound_fn)(void* user, traceur_mode_call_id call, traceur_bool current);
/// Offers the links that start in `region`, for a capsule of that size. No character goes with `call`.
typedef void (*traceur_mode_links_fn)(void* user, traceur_mode_call_id call, const traceur_box* region, float height,
                                      float radius);

/// A way of moving. Every callback but `step` may be null. They and `user` must last as long as the world.
typedef struct traceur_mode_def {
  uint32_t size;
  traceur_name name;
  int32_t order;    ///< Rules are asked from the lowest up. Those of the built-in modes are from 100 to 999.
  uint32_t memory;  ///< Bytes for each character, up to 1,024. Snapshots hold them, so store no pointers.
  traceur_riding riding;
  traceur_bool pushed;         ///< Characters and bodies push it aside.
  traceur_bool actions;        ///< It can equip, attack and backstep.
  traceur_bool hit_reactions;  ///< A blow interrupts it.
  traceur_bool landing_roll;   ///< A long fall ends it with a roll.
  traceur_bool free_moving;    ///< It is a way of walking, so other modes' rules are asked.
  traceur_bool overrides;      ///< Its rule is asked in any mode and during any action, as water's is.
  traceur_bool by_name;        ///< traceur_character_enter_mode() may enter it.
  traceur_bool own_events;     ///< It raises no `mode_start` or `mode_end`.
  traceur_bool simulated;      ///< False leaves the character alone, as traceur_character_take_over() does.
  traceur_bool forces;         ///< An impulse adds to its velocity, and wind carries it.
  traceur_bool limp;           ///< A launch or a blow only sets its velocity, and the dead stay in it.
  uint32_t unused;
  void* user;
  traceur_mode_fn rule;  ///< While the character is free to choose: calls traceur_mode_enter() if it should.
  traceur_mode_fn enter, transition, step;
  traceur_mode_leave_fn leave;
  traceur_mode_links_fn links;
  traceur_mode_landed_fn landed;
  traceur_mode_carry_fn carry;
  traceur_mode_fn level_changed, no_room;
  traceur_mode_hold_back_fn hold_back;
  traceur_mode_fn make_way;
  traceur_mode_fn pose, status;  ///< These and the next two may only read the character and its memory.
  traceur_mode_locks_fn locks;
  traceur_mode_is_sound_fn is_sound;
} traceur_mode_def;

typedef struct traceur_mode_view {
  traceur_character_id self;  ///< It names nobody while navigation tries a link.
  traceur_point position;
  traceur_vec3 velocity, carried;
  float yaw;
  traceur_bool grounded, crouched;
  traceur_bool leaving;  ///< It was interrupted where it had no room, and leaves at the first place that has some.
  traceur_body_id ground;
  traceur_vec3 ground_normal;
  uint32_t ground_surface;
  float seconds, seconds_in_mode;  ///< The length of a tick; and since it entered the mode that it is in.
  float height, radius, gravity;   ///< traceur_mode_get_tuning() has the rest.
  float air_time;
  void* memory;     ///< traceur_mode_def::memory bytes, aligned to 8. They start as zeros, and last between visits.
  void* user_data;  ///< The character's TRACEUR_USER_DATA_SIZE bytes.
  traceur_vec3 wall_normal, slope_normal;  ///< Of what it ran into on its last step, in any mode; or zero.
  traceur_bool free_moving, limp;          ///< Flags of the mode that it is in, which in a rule is another.
  traceur_riding riding;
  traceur_bool plays_montage;
} traceur_mode_view;

/// A place for a palm, or for the ball of a foot.
typedef struct traceur_limb_target {
  traceur_point point;
  traceur_vec3 normal;   ///< Out of the surface, and not zero.
  float weight;          ///< From 0, as the clip has it, to 1, planted.
  float grip;            ///< From 0, a flat hand, to 1, closed round a handle.
  traceur_vec3 fingers;  ///< The way that they point, or zero.
} traceur_limb_target;

/// What a mode asks of the pose. Any change is blended.
typedef struct traceur_mode_pose {
  uint32_t size;
  float time;         ///< It starts as the seconds in the mode.
  traceur_name clip;  ///< Empty, or one that the rig lacks, leaves it to walk, jump and fall.
  traceur_name blend_clip;
  float blend;         ///< The second clip's share, from 0 to 1.
  traceur_quat tilt;   ///< Turns the whole body about the pelvis, in the world's axes.
  float stance_width;  ///< While it walks: the share of the usual width between its feet.
  traceur_limb_target foot_l, foot_r, hand_l, hand_r;
} traceur_mode_pose;

/// What a mode tells the view, agents and other characters.
typedef struct traceur_mode_status {
  uint32_t size;
  traceur_state state;  ///< Custom, or one from idle to fall.
  traceur_vec2 onward;  ///< The way for an agent to push to get to the end, or zero.
  float duration;       ///< Of the whole, for an agent.
  float right_of_way;   ///< Of two who block one another, the greater goes on.
} traceur_mode_status;

/// How an agent might use a mode: it sets out from rest with this input, and holds it until it is on foot again.
typedef struct traceur_mode_link {
  uint32_t size;
  traceur_gait gait;
  traceur_point from;  ///< On a floor.
  traceur_vec2 heading;
  traceur_bool traverse, jump;
  float jump_after;  ///< Metres.
  uint32_t unused;
} traceur_mode_link;

/// A place at which the navmesh ends, at a wall or at a drop.
typedef struct traceur_mesh_edge {
  traceur_point place;
  traceur_point start;  ///< On the mesh, a short run-up behind `place`.
  traceur_vec2 outward;
} traceur_mesh_edge;

TRACEUR_API traceur_status traceur_mode_def_init(traceur_mode_def* def, uint32_t size);
TRACEUR_API traceur_status traceur_mode_link_init(traceur_mode_link* link, uint32_t size);
/// Adds a mode, or replaces the game's own of that name.
TRACEUR_API traceur_status traceur_world_add_mode(traceur_world_id world, const traceur_mode_def* def);
/// Interrupts the character's mode, and puts it in that one without asking its rule.
TRACEUR_API traceur_status traceur_character_enter_mode(traceur_character_id character, const char* mode);
/// Each copies the first `count` bytes of a game's own mode's memory, between ticks.
TRACEUR_API traceur_status traceur_character_get_mode_memory(traceur_character_id character, const char* mode,
                                                             uint8_t bytes[], uint32_t count);
TRACEUR_API traceur_status traceur_character_set_mode_memory(traceur_character_id character, const char* mode,
                                                             const uint8_t bytes[], uint32_t count);

/// The rest are for a mode's callback, on its own thread. None allocates unless it fails.
TRACEUR_API traceur_status traceur_mode_get(traceur_mode_call_id call, traceur_mode_view* view, uint32_t size);
/// Without what is locked, or taken by an action.
TRACEUR_API traceur_status traceur_mode_get_input(traceur_mode_call_id call, traceur_input* input, uint32_t size);
/// Without `moves`.
TRACEUR_API traceur_status traceur_mode_get_tuning(traceur_mode_call_id call, traceur_tuning* tuning, uint32_t size);
/// The first volume that it is in whose type is the mode's name. With none, `type` is empty.
TRACEUR_API traceur_status traceur_mode_get_volume(traceur_mode_call_id call, traceur_volume_def* volume,
                                                   uint32_t size);
/// Whether `place` is inside such a volume. It serves `links` too, as does traceur_mode_cast_ray().
TRACEUR_API traceur_status traceur_mode_is_in_volume(traceur_mode_call_id call, traceur_point place,
                                                     traceur_bool* inside);
/// Of a moving body, at `place`.
TRACEUR_API traceur_status traceur_mode_get_body_velocity(traceur_mode_call_id call, traceur_body_id body,
                                                          traceur_point place, traceur_vec3* velocity);
/// As the calls on a scene, with the character's layers. The capsule is within 100 m of the character.
TRACEUR_API traceur_status traceur_mode_sweep(traceur_mode_call_id call, const traceur_capsule* capsule,
                                              traceur_vec3 displacement, traceur_hit* hit, uint32_t size);
TRACEUR_API traceur_status traceur_mode_overlap(traceur_mode_call_id call, const traceur_capsule* capsule,
                                                traceur_hit* hit, uint32_t size);
TRACEUR_API traceur_status traceur_mode_cast_ray(traceur_mode_call_id call, traceur_point from,
                                                 traceur_vec3 displacement, traceur_hit* hit, uint32_t size);
/// What `traverse` would do with this input.
TRACEUR_API traceur_status traceur_mode_plan(traceur_mode_call_id call, const traceur_input* input,
                                             traceur_preview* preview, uint32_t size);

/// Leaves for that move, or notes why there is none.
TRACEUR_API traceur_status traceur_mode_take_move(traceur_mode_call_id call, const traceur_input* input,
                                                  traceur_bool* taken);
/// Puts the character in the mode named, or with null in this one, unless it is locked out or has no room.
TRACEUR_API traceur_status traceur_mode_enter(traceur_mode_call_id call, const char* mode, traceur_bool* entered);
/// Hands it back to walking with its velocity, unless it has no room to stand or crouch.
TRACEUR_API traceur_status traceur_mode_leave(traceur_mode_call_id call, traceur_bool interrupted, traceur_bool* left);
/// For so long it enters no mode from the air, and so does not catch again what it has let go of.
TRACEUR_API traceur_status traceur_mode_delay_grabs(traceur_mode_call_id call, float seconds);
/// Says why the mode was not entered.
TRACEUR_API traceur_status traceur_mode_refuse(traceur_mode_call_id call, const traceur_refusal* refusal);
TRACEUR_API traceur_status traceur_mode_raise(traceur_mode_call_id call, traceur_event_kind kind, const char* name,
                                              float amount);
/// For TRACEUR_RIDING_ATTACHED: the body that carries it from the next tick on, or none.
TRACEUR_API traceur_status traceur_mode_attach(traceur_mode_call_id call, traceur_body_id body);
/// The speed is up to 1,000.
TRACEUR_API traceur_status traceur_mode_set_motion(traceur_mode_call_id call, traceur_vec3 velocity, float yaw);
/// One tick of the character controller, with this input.
TRACEUR_API traceur_status traceur_mode_walk(traceur_mode_call_id call, const traceur_input* input);
/// Moves by the velocity for one tick, and takes from it what ran into the level. On the ground, unless the velocity
/// points up, it climbs steps and follows the floor.
TRACEUR_API traceur_status traceur_mode_move_and_slide(traceur_mode_call_id call);
/// Slides by up to 100 m along whatever it meets, with no notion of ground, and keeps its velocity. It then comes down
/// onto any ground within `settle` metres.
TRACEUR_API traceur_status traceur_mode_glide(traceur_mode_call_id call, traceur_vec3 displacement, float settle);
/// The walls, ceilings and steep slopes that this callback's last slide or glide met, in order: 5 at most.
TRACEUR_API traceur_status traceur_mode_get_contacts(traceur_mode_call_id call, traceur_hit items[], uint32_t item_size,
                                                     uint32_t capacity, uint32_t* count);
/// Takes another capsule, measured from the feet in the world's axes, if there is room for it.
TRACEUR_API traceur_status traceur_mode_reshape(traceur_mode_call_id call, traceur_vec3 a, traceur_vec3 b, float radius,
                                                traceur_bool* fitted);

/// For `pose`, for `status` and for `links`. Get the struct, change it, and set it.
TRACEUR_API traceur_status traceur_mode_get_pose(traceur_mode_call_id call, traceur_mode_pose* pose, uint32_t size);
TRACEUR_API traceur_status traceur_mode_set_pose(traceur_mode_call_id call, const traceur_mode_pose* pose);
TRACEUR_API traceur_status traceur_mode_get_status(traceur_mode_call_id call, traceur_mode_status* status,
                                                   uint32_t size);
TRACEUR_API traceur_status traceur_mode_set_status(traceur_mode_call_id call, const traceur_mode_status* status);
TRACEUR_API traceur_status traceur_mode_offer_link(traceur_mode_call_id call, const traceur_mode_link* link);
/// For `links`: those of the region.
TRACEUR_API traceur_status traceur_mode_get_edges(traceur_mode_call_id call, traceur_mesh_edge items[],
                                                  uint32_t item_size, uint32_t capacity, uint32_t* count);

// ---- Each frame: the clock, interpolation and the camera. The simulation never reads them.

/// Of a frame longer than `longest_frame` seconds the rest is dropped, so that a stall slows the game.
TRACEUR_API traceur_status traceur_clock_create(double tick_seconds, double longest_frame, traceur_clock_id* clock);
TRACEUR_API traceur_status traceur_clock_destroy(traceur_clock_id clock);
/// Lets `seconds` pass. Step the world `ticks` times, and then draw it at `blend`.
TRACEUR_API traceur_status traceur_clock_advance(traceur_clock_id clock, double seconds, uint32_t* ticks, float* blend);

/// What a renderer and a camera need of a character.
typedef struct traceur_appearance {
  uint32_t size;
  float yaw;
  traceur_point position;
  traceur_capsule capsule;
  float height;  ///< When it stands.
  traceur_bool hold_camera;
} traceur_appearance;

/// A default character on the origin, for a game that fills in its own.
TRACEUR_API traceur_status traceur_appearance_init(traceur_appearance* appearance, uint32_t size);
/// Remembers one character's last two ticks, starting with this one.
TRACEUR_API traceur_status traceur_interpolator_create(traceur_character_id character,
                                                       traceur_interpolator_id* interpolator);
TRACEUR_API traceur_status traceur_interpolator_destroy(traceur_interpolator_id interpolator);
/// Call it after each step. It has `jumped` after a teleport or a load, when a camera should cut.
TRACEUR_API traceur_status traceur_interpolator_take(traceur_interpolator_id interpolator, traceur_bool* jumped);
/// `blend` goes from 0, the tick before, to 1, the last. The joints are those of the rig that it is posed as.
TRACEUR_API traceur_status traceur_interpolator_get(traceur_interpolator_id interpolator, float blend,
                                                    traceur_appearance* appearance, uint32_t size);
TRACEUR_API traceur_status traceur_interpolator_get_pose(traceur_interpolator_id interpolator, float blend,
                                                         traceur_pose* pose, uint32_t size);
TRACEUR_API traceur_status traceur_interpolator_get_joints(traceur_interpolator_id interpolator, float blend,
                                                           traceur_transform items[], uint32_t item_size,
                                                           uint32_t capacity, uint32_t* count);
/// The grips, in the order of traceur_character_get_weapons().
TRACEUR_API traceur_status traceur_interpolator_get_weapons(traceur_interpolator_id interpolator, float blend,
                                                            traceur_transform items[], uint32_t item_size,
                                                            uint32_t capacity, uint32_t* count);

/// Lengths are for a character 1.8 tall, and grow with it. traceur/view/follow_camera.hpp explains each.
typedef struct traceur_camera_def {
  uint32_t size;
  uint32_t layers;                             ///< Of the bodies that it keeps out of.
  float distance, min_distance, max_distance;  ///< At first, and the limits of zoom.
  float pitch, min_pitch, max_pitch;           ///< Downward: at first, and the limits of orbit.
  float lift, radius;
  float lag, height_lag, return_lag, patience, longest_hold;  ///< Seconds.
  float shoulder;                                             ///< To the right of the character; negative for the left.
  traceur_bool first_person;
  float eye_depth;  ///< From the top of the capsule down to a first-person eye.
} traceur_camera_def;

/// Where to put the game's camera. Up is +Y.
typedef struct traceur_viewpoint {
  traceur_point eye, target;
  float yaw, pitch;      ///< Of its orbit.
  traceur_bool holding;  ///< It is staying where it is for a move.
  uint32_t unused;
} traceur_viewpoint;

TRACEUR_API traceur_status traceur_camera_def_init(traceur_camera_def* def, uint32_t size);
TRACEUR_API traceur_status traceur_camera_create(const traceur_camera_def* def, traceur_camera_id* camera);
TRACEUR_API traceur_status traceur_camera_destroy(traceur_camera_id camera);
/// It keeps its orbit and its zoom. It eases to a new shoulder, and cuts to the other view.
TRACEUR_API traceur_status traceur_camera_configure(traceur_camera_id camera, const traceur_camera_def* def);
/// To the left, and further down.
TRACEUR_API traceur_status traceur_camera_orbit(traceur_camera_id camera, float yaw, float pitch);
/// Multiplies the distance.
TRACEUR_API traceur_status traceur_camera_zoom(traceur_camera_id camera, float factor);
/// Makes the next update start afresh, looking along `yaw`.
TRACEUR_API traceur_status traceur_camera_cut(traceur_camera_id camera, float yaw);
/// Call it once for each frame, with the seconds since the last.
TRACEUR_API traceur_status traceur_camera_update(traceur_camera_id camera, traceur_scene_id scene,
                                                 const traceur_appearance* subject, float seconds,
                                                 traceur_viewpoint* viewpoint, uint32_t size);
/// traceur_input::move for a stick that is pushed to the `right` of the picture, and `ahead` into it.
TRACEUR_API traceur_status traceur_camera_to_world(traceur_camera_id camera, float right, float ahead,
                                                   traceur_vec2* move);

// ---- Layers, IK and a pose of the game's own. traceur/pose/controls.hpp explains each field.

/// A mask has the bit `1 << bone` for each traceur_bone.
typedef struct traceur_layer {
  uint32_t size;
  traceur_name clip;
  uint32_t mask;
  float weight, fade, rate;
  traceur_bool loops, additive;
} traceur_layer;

typedef struct traceur_ik_target {
  uint32_t size;
  traceur_bool on_character;  ///< It is measured (left, up, forward) from the feet.
  traceur_body_id body;       ///< Or in this movable body's frame. With neither, it is in the world.
  traceur_limb_target target;
} traceur_ik_target;

typedef struct traceur_look_at {
  uint32_t size;
  float weight;  ///< With 0 it turns back.
  traceur_point point;
  float max_yaw, max_pitch;
  float chest;  ///< Its share of the turn.
  uint32_t unused;
} traceur_look_at;

typedef struct traceur_pose_override {
  uint32_t size;
  uint32_t mask;
  float weight, fade;  ///< With no weight it blends out of the last pose given, and needs no joints.
  /// Those of the rig that it is posed as, in world axes and measured from the character's position.
  const traceur_transform* joints;
  uint32_t joint_count, unused;
} traceur_pose_override;

TRACEUR_API traceur_status traceur_layer_init(traceur_layer* layer, uint32_t size);
TRACEUR_API traceur_status traceur_ik_target_init(traceur_ik_target* target, uint32_t size);
TRACEUR_API traceur_status traceur_look_at_init(traceur_look_at* look, uint32_t size);
TRACEUR_API traceur_status traceur_pose_override_init(traceur_pose_override* pose, uint32_t size);
/// `bone` and all that hangs from it.
TRACEUR_API traceur_status traceur_bone_mask_from(traceur_bone bone, uint32_t* mask);
/// `slot` is below 8, and each lies over the lower ones. A loop that is playing there keeps its time.
TRACEUR_API traceur_status traceur_character_play_layer(traceur_character_id character, uint32_t slot,
                                                        const traceur_layer* layer);
TRACEUR_API traceur_status traceur_character_stop_layer(traceur_character_id character, uint32_t slot, float fade);
/// Each holds until the next call.
TRACEUR_API traceur_status traceur_character_set_ik_target(traceur_character_id character, traceur_limb limb,
                                                           const traceur_ik_target* target);
TRACEUR_API traceur_status traceur_character_look_at(traceur_character_id character, const traceur_look_at* look);
TRACEUR_API traceur_status traceur_character_override_pose(traceur_character_id character,
                                                           const traceur_pose_override* pose);

// ---- Debug lines. A world collects them until they are cleared. Colours are 0xRRGGBB, in sRGB.

/// Bits.
typedef uint32_t traceur_drawing;
enum {
  TRACEUR_DRAW_CAPSULE = 1,
  TRACEUR_DRAW_PROBE = 2,
  TRACEUR_DRAW_PATH = 4,
  TRACEUR_DRAW_WARP_TARGETS = 8,
  TRACEUR_DRAW_HOLDS = 16,
  TRACEUR_DRAW_REFUSAL = 32,
  TRACEUR_DRAW_IK = 64,
  TRACEUR_DRAW_MARKUP = 128,
  TRACEUR_DRAW_ROUTE = 256,
  TRACEUR_DRAW_NAVIGATION = 512,
  TRACEUR_DRAW_SIGHT = 1024,
  TRACEUR_DRAW_AVOID = 2048,
  TRACEUR_DRAW_PATROL = 4096,
  TRACEUR_DRAW_ALL = 8191
};

typedef struct traceur_line {
  traceur_point from, to;
  uint32_t colour, unused;
} traceur_line;
typedef struct traceur_label {
  traceur_point place;
  traceur_text text;
  uint32_t colour, unused;
} traceur_label;

TRACEUR_API traceur_status traceur_character_draw(traceur_character_id character, traceur_drawing layers);
/// Its mesh and links within `range` of `place`, up to 200.
TRACEUR_API traceur_status traceur_character_draw_navigation(traceur_character_id character, traceur_point place,
                                                             float range);
TRACEUR_API traceur_status traceur_world_get_lines(traceur_world_id world, traceur_line items[], uint32_t item_size,
                                                   uint32_t capacity, uint32_t* count);
TRACEUR_API traceur_status traceur_world_get_labels(traceur_world_id world, traceur_label items[], uint32_t item_size,
                                                    uint32_t capacity, uint32_t* count);
TRACEUR_API traceur_status traceur_world_clear_drawing(traceur_world_id world);

// ---- Snapshots. The scene is yours to save: put it back before a load, or else pass `level_changed`.

/// The whole world but its poses. `bytes` is a list, but is left alone if it is too small.
TRACEUR_API traceur_status traceur_world_save(traceur_world_id world, uint8_t bytes[], uint64_t capacity,
                                              uint64_t* count);
/// Continues bit for bit. It refuses bytes that are damaged, are from other settings, or use a definition that is not
/// built in and that this world has not met.
TRACEUR_API traceur_status traceur_world_load(traceur_world_id world, const uint8_t bytes[], uint64_t count,
                                              traceur_bool level_changed);
TRACEUR_API traceur_status traceur_character_save(traceur_character_id character, uint8_t bytes[], uint64_t capacity,
                                                  uint64_t* count);
/// It becomes the saved character, and keeps its own id.
TRACEUR_API traceur_status traceur_character_load(traceur_character_id character, const uint8_t bytes[], uint64_t count,
                                                  traceur_bool level_changed);
/// Lets a load find the move table, the weapons and the montages of `def`, and `tree` if it is given, with no spawn.
TRACEUR_API traceur_status traceur_world_declare(traceur_world_id world, const traceur_character_def* def,
                                                 traceur_tree_id tree);
TRACEUR_API traceur_status traceur_world_declare_montage(traceur_world_id world, traceur_montage_id montage);

#ifdef __cplusplus
}
#endif

#endif
