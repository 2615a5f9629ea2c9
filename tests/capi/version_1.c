// What programs built against version 1 of the header rely on. If this stops compiling, the change would break them.
// A later version adds to this file, and changes nothing in it.
#include "traceur/traceur.h"

#define CLAIM(holds) _Static_assert(holds, #holds)
// Sizes are those of a 64-bit machine.
#define FIXED(type, bytes) CLAIM(sizeof(void*) != 8 || sizeof(traceur_##type) == (bytes))
#define MAY_GROW(type, last, offset) CLAIM(sizeof(void*) != 8 || offsetof(traceur_##type, last) == (offset))

FIXED(vec2, 8);
FIXED(vec3, 12);
FIXED(point, 24);
FIXED(quat, 16);
FIXED(transform, 28);
FIXED(box, 48);
FIXED(range, 8);
FIXED(name, 32);
FIXED(text, 256);
FIXED(scene_id, 8);
FIXED(world_id, 8);
FIXED(montage_id, 8);
FIXED(move_table_id, 8);
FIXED(weapon_id, 8);
FIXED(tree_id, 8);
FIXED(rig_id, 8);
FIXED(body_id, 16);
FIXED(character_id, 16);
FIXED(path_id, 16);
FIXED(volume_id, 16);
FIXED(sink_id, 8);
FIXED(call_id, 8);
FIXED(job_id, 16);
FIXED(placement, 40);
FIXED(triangle, 88);
FIXED(movable, 104);
FIXED(marker, 36);
FIXED(window, 40);
FIXED(warp_window, 64);
FIXED(hold_window, 60);
FIXED(root_key, 20);
FIXED(tuck_key, 36);
FIXED(socket, 68);
FIXED(blade_key, 28);
FIXED(warp_target, 64);
FIXED(refusal, 48);
FIXED(path_montages, 24);
FIXED(value, 88);
FIXED(port, 24);
FIXED(attribute, 16);
FIXED(node_source, 24);
FIXED(joint, 36);
FIXED(skin_point, 16);
FIXED(contact, 32);
FIXED(foot_ik, 32);

MAY_GROW(body_def, unused, 92);
MAY_GROW(host_scene_def, bounds, 32);
MAY_GROW(ray_hit, surface, 60);
MAY_GROW(montage_def, unused, 132);
MAY_GROW(move_row, hold_camera, 116);
MAY_GROW(move_table_def, montage_count, 44);
MAY_GROW(attack_def, can_move, 44);
MAY_GROW(weapon_def, unused, 244);
MAY_GROW(world_def, log, 72);
MAY_GROW(tuning, off_in, 124);
MAY_GROW(character_def, dead, 112);
MAY_GROW(input, equip, 80);
MAY_GROW(character_view, refused_on, 376);
MAY_GROW(montage_options, unused, 52);
MAY_GROW(damage, reacts, 36);
MAY_GROW(preview, depth, 180);
MAY_GROW(event, unused, 204);
MAY_GROW(arrow, age, 108);
MAY_GROW(push, unused, 60);
MAY_GROW(path_kind_def, can_slide, 116);
MAY_GROW(path_def, unused, 60);
MAY_GROW(volume_def, roll, 84);
MAY_GROW(goal, parkour, 36);
MAY_GROW(route_point, seconds, 52);
MAY_GROW(node_kind, abort, 48);
MAY_GROW(tree_def, unused, 52);
MAY_GROW(behavior, reverse, 36);
MAY_GROW(node_view, status, 516);
MAY_GROW(presence, team, 64);
MAY_GROW(call_view, unused, 44);
MAY_GROW(rig_def, unused, 28);
MAY_GROW(pose, nock, 244);
MAY_GROW(weapon_pose, grip, 32);
MAY_GROW(line, unused, 52);
MAY_GROW(label, unused, 284);

CLAIM(TRACEUR_BROKEN == 8);
CLAIM(TRACEUR_WORDS_WEAPON == 9);
CLAIM(TRACEUR_AXES_GODOT == 3);
CLAIM(TRACEUR_LIMB_HAND_R == 3);
CLAIM(TRACEUR_MOVE_HANG_CLIMB == 13);
CLAIM(TRACEUR_WEAPON_WARP == 2);
CLAIM(TRACEUR_LOG_WARNING == 1);
CLAIM(TRACEUR_GAIT_SPRINT == 2);
CLAIM(TRACEUR_STATE_DEAD == 24);
CLAIM(TRACEUR_ACTION_DEAD == 6);
CLAIM(TRACEUR_GOAL_NO_WAY == 4);
CLAIM(TRACEUR_CHECK_OBSTACLE_SPEED == 20);
CLAIM(TRACEUR_EVENT_DEATH == 31);
CLAIM(TRACEUR_PATH_LADDER == 2);
CLAIM(TRACEUR_PASSAGE_PATH == 5);
CLAIM(TRACEUR_NODE_ABORTING == 5);
CLAIM(TRACEUR_ROLE_SERVICE == 2);
CLAIM(TRACEUR_DIRECTION_BOTH == 2);
CLAIM(TRACEUR_VALUE_CHARACTER == 6);
CLAIM(TRACEUR_BONE_TOES_R == 20);
