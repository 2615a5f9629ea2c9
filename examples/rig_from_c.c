// Puts a model's own skeleton and clips on the hero, in C99. Assimp stands in for your engine, which has these arrays.
//
//     rig_from_c_example knight.glb Idle Walking_A Running_A
#include <assimp/cimport.h>
#include <assimp/scene.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <traceur/traceur.h>

enum { MAX_JOINTS = 512, MAX_SKIN = 200000, FRAME_RATE = 60, CLIPS = 3 };

static const char* const slots[CLIPS] = {"idle", "walk", "run"};
// Metres a second. A pose chooses its gait by speed, and short legs break into a run early.
static const float speeds[CLIPS] = {0, 1, 3};
static const struct aiNode* nodes[MAX_JOINTS];
static const char* names[MAX_JOINTS];
static traceur_joint joints[MAX_JOINTS];
static traceur_skin_point skin[MAX_SKIN];
static traceur_rig_def rig_def;

static void stop(const char* cause, const char* detail) {
  fprintf(stderr, "%s%s\n", cause, detail);
  exit(1);
}

static void check(traceur_status status) {
  if (status != TRACEUR_OK) stop(traceur_last_error(), "");
}

// ---- What an engine has

static void add_joints(const struct aiNode* node, int32_t parent) {
  if (rig_def.joint_count == MAX_JOINTS) stop("the model has too many nodes", "");
  const int32_t own = (int32_t)rig_def.joint_count++;
  nodes[own] = node;
  names[own] = node->mName.data;
  joints[own] = (traceur_joint){.parent = parent, .bone = -1};  // Traceur finds the bones
  for (unsigned i = 0; i < node->mNumChildren; ++i) add_joints(node->mChildren[i], own);
}

static float share_of(double ticks, double from, double to) {
  return (float)fmin(fmax((ticks - from) / (to - from), 0), 1);
}

static struct aiVector3D vector_at(const struct aiVectorKey* key, unsigned count, double ticks) {
  if (count == 1) return key->mValue;
  for (; count > 2 && key[1].mTime < ticks; --count) ++key;
  const struct aiVector3D a = key[0].mValue, b = key[1].mValue;
  const float share = share_of(ticks, key[0].mTime, key[1].mTime);
  return (struct aiVector3D){a.x + share * (b.x - a.x), a.y + share * (b.y - a.y), a.z + share * (b.z - a.z)};
}

static struct aiQuaternion rotation_at(const struct aiQuatKey* key, unsigned count, double ticks) {
  if (count == 1) return key->mValue;
  for (; count > 2 && key[1].mTime < ticks; --count) ++key;
  struct aiQuaternion between;
  aiQuaternionInterpolate(&between, &key[0].mValue, &key[1].mValue, share_of(ticks, key[0].mTime, key[1].mTime));
  return between;
}

// Relative to its parent. Holding each key until the next would make the feet jerk, and a gait's speed wrong.
static struct aiMatrix4x4 local_at(const struct aiNode* node, const struct aiAnimation* take, double ticks) {
  struct aiMatrix4x4 local = node->mTransformation;
  for (unsigned i = 0; take != NULL && i < take->mNumChannels; ++i) {
    const struct aiNodeAnim* track = take->mChannels[i];
    if (strcmp(track->mNodeName.data, node->mName.data) != 0) continue;
    const struct aiVector3D scale = vector_at(track->mScalingKeys, track->mNumScalingKeys, ticks);
    const struct aiQuaternion rotation = rotation_at(track->mRotationKeys, track->mNumRotationKeys, ticks);
    const struct aiVector3D position = vector_at(track->mPositionKeys, track->mNumPositionKeys, ticks);
    aiMatrix4FromScalingQuaternionPosition(&local, &scale, &rotation, &position);
  }
  return local;
}

// In the model's space. With no take, it is at rest.
static struct aiMatrix4x4 matrix_at(const struct aiNode* node, const struct aiAnimation* take, double ticks) {
  const struct aiMatrix4x4 local = local_at(node, take, ticks);
  if (node->mParent == NULL) return local;
  struct aiMatrix4x4 matrix = matrix_at(node->mParent, take, ticks);
  aiMultiplyMatrix4(&matrix, &local);
  return matrix;
}

static traceur_transform transform_of(struct aiMatrix4x4 matrix) {
  struct aiVector3D scale, at;
  struct aiQuaternion turn;
  aiDecomposeMatrix(&matrix, &scale, &turn, &at);
  return (traceur_transform){{at.x, at.y, at.z}, {turn.x, turn.y, turn.z, turn.w}};
}

// The vertices that mostly follow this bone, from which the figure's height and soles are measured.
static void add_skin(const struct aiMesh* mesh, const struct aiBone* bone) {
  uint32_t joint = 0;
  while (joint + 1 < rig_def.joint_count && strcmp(names[joint], bone->mName.data) != 0) ++joint;
  struct aiMatrix4x4 matrix = matrix_at(nodes[joint], NULL, 0);
  aiMultiplyMatrix4(&matrix, &bone->mOffsetMatrix);
  for (unsigned i = 0; i < bone->mNumWeights && rig_def.skin_count < MAX_SKIN; ++i) {
    if (bone->mWeights[i].mWeight <= 0.5F) continue;
    struct aiVector3D at = mesh->mVertices[bone->mWeights[i].mVertexId];
    aiTransformVecByMatrix4(&at, &matrix);
    skin[rig_def.skin_count++] = (traceur_skin_point){{at.x, at.y, at.z}, (int32_t)joint};
  }
}

// ---- Handing it to Traceur

static void describe_rig(const struct aiScene* model) {
  check(traceur_rig_def_init(&rig_def, sizeof rig_def));
  rig_def.joints = joints;
  rig_def.names = names;
  rig_def.skin = skin;
  add_joints(model->mRootNode, -1);
  for (uint32_t i = 0; i < rig_def.joint_count; ++i) joints[i].bind = transform_of(matrix_at(nodes[i], NULL, 0));
  for (unsigned i = 0; i < model->mNumMeshes; ++i) {
    const struct aiMesh* mesh = model->mMeshes[i];
    for (unsigned j = 0; j < mesh->mNumBones; ++j) add_skin(mesh, mesh->mBones[j]);
  }
}

static traceur_clip_def describe_clip(const struct aiScene* model, const char* name, const char* slot) {
  unsigned index = 0;
  while (index < model->mNumAnimations && strcmp(model->mAnimations[index]->mName.data, name) != 0) ++index;
  if (index == model->mNumAnimations) stop("the model has no clip named ", name);
  const struct aiAnimation* take = model->mAnimations[index];
  const double frame_ticks = take->mTicksPerSecond / FRAME_RATE;

  traceur_clip_def clip;
  check(traceur_clip_def_init(&clip, sizeof clip));
  snprintf(clip.name.text, sizeof clip.name.text, "%s", slot);
  clip.rig = &rig_def;
  clip.frame_rate = FRAME_RATE;
  clip.frame_count = (uint32_t)lround(take->mDuration / frame_ticks) + 1;
  clip.in_model_space = 1;
  traceur_transform* next = malloc(sizeof *next * clip.frame_count * rig_def.joint_count);
  if (next == NULL) stop("there is not enough memory", "");
  clip.frames = next;
  for (uint32_t frame = 0; frame < clip.frame_count; ++frame) {
    for (uint32_t i = 0; i < rig_def.joint_count; ++i) {
      *next++ = transform_of(matrix_at(nodes[i], take, frame * frame_ticks));
    }
  }
  return clip;
}

static traceur_scene_id make_floor(void) {
  traceur_shape_def slab;
  check(traceur_shape_def_init(&slab, sizeof slab, TRACEUR_SHAPE_BOX));
  slab.sides = (traceur_vec3){100, 1, 100};
  slab.placement.position.y = -0.5;
  traceur_body_def def;
  check(traceur_body_def_init(&def, sizeof def));
  def.shapes = &slab;
  def.shape_count = 1;
  traceur_scene_id scene;
  check(traceur_scene_create_mesh(&scene));
  traceur_body_id body;
  check(traceur_scene_add_body(scene, &def, &body));
  return scene;
}

// ---- Seeing what plays

static struct aiVector3D direction_of(const traceur_transform pose[], int32_t from, int32_t to) {
  const traceur_vec3 a = pose[from].position, b = pose[to].position;
  struct aiVector3D way = {b.x - a.x, b.y - a.y, b.z - a.z};
  aiVector3NormalizeSafe(&way);
  return way;
}

// Degrees between the arms of a pose and those of the clip's nearest frame, for a model that faces +Z as the hero does.
// The legs would say less, since foot IK moves them.
static double degrees_from(const traceur_clip_def* clip, const traceur_transform pose[], const int32_t bones[]) {
  static const traceur_bone arms[4] = {TRACEUR_BONE_UPPER_ARM_L, TRACEUR_BONE_FOREARM_L, TRACEUR_BONE_UPPER_ARM_R,
                                       TRACEUR_BONE_FOREARM_R};
  int32_t joint_of[TRACEUR_BONE_COUNT] = {0};
  for (uint32_t i = 0; i < rig_def.joint_count; ++i) {
    if (bones[i] >= 0) joint_of[bones[i]] = (int32_t)i;
  }
  double least = 180;
  for (uint32_t frame = 0; frame < clip->frame_count; ++frame) {
    double mean = 0;
    for (int i = 0; i < 4; ++i) {
      const int32_t from = joint_of[arms[i]], to = joint_of[arms[i] + 1];
      const struct aiVector3D made = direction_of(clip->frames + frame * rig_def.joint_count, from, to);
      const struct aiVector3D played = direction_of(pose, from, to);
      mean += acos(fmin(aiVector3DotProduct(&made, &played), 1)) * 57.29578 / 4;
    }
    least = fmin(least, mean);
  }
  return least;
}

// Stands, walks or runs for two seconds, and gives the mean over the second one.
static double play(traceur_scene_id scene, traceur_rig_id rig, const traceur_clip_def* clip, float speed,
                   const int32_t bones[]) {
  traceur_world_def world_def;
  check(traceur_world_def_init(&world_def, sizeof world_def));
  traceur_world_id world;
  check(traceur_world_create(scene, &world_def, &world));
  traceur_tuning tuning;
  check(traceur_tuning_init(&tuning, sizeof tuning, 1));
  tuning.run_speed = speed;
  traceur_character_def hero_def;
  check(traceur_character_def_init(&hero_def, sizeof hero_def));
  hero_def.tuning = &tuning;
  hero_def.animations = rig_def.animations;  // for the montages of any moves among the clips
  traceur_character_id hero;
  check(traceur_world_spawn(world, &hero_def, &hero));
  check(traceur_character_set_posing(hero, 1, rig));

  traceur_input input;
  check(traceur_input_init(&input, sizeof input));
  input.move.z = speed > 0 ? 1 : 0;
  static traceur_transform pose[MAX_JOINTS];
  double mean = 0;
  for (int tick = 0; tick < 120; ++tick) {
    check(traceur_world_set_inputs(world, &hero, &input, 1));
    check(traceur_world_step(world));
    check(traceur_world_get_characters(world, &hero, 1, NULL, 0, NULL, 0, pose, MAX_JOINTS));
    if (tick >= 60) mean += degrees_from(clip, pose, bones) / 60;
  }
  check(traceur_world_destroy(world));
  return mean;
}

int main(int count, char** arguments) {
  if (count != 2 + CLIPS) stop("give a model, and the names of its idle, walk and run clips", "");
  const struct aiScene* model = aiImportFile(arguments[1], 0);
  if (model == NULL) stop(aiGetErrorString(), "");
  describe_rig(model);
  traceur_clip_def clips[CLIPS];
  for (int i = 0; i < CLIPS; ++i) clips[i] = describe_clip(model, arguments[2 + i], slots[i]);

  traceur_rig_id plain, rig;
  check(traceur_rig_create(&rig_def, &plain));
  check(traceur_animations_create(clips, CLIPS, &rig_def.animations));
  check(traceur_rig_create(&rig_def, &rig));

  static int32_t bones[MAX_JOINTS];
  traceur_model_space space;
  check(traceur_find_bones(&rig_def, bones, &space));
  for (uint32_t i = 0; i < rig_def.joint_count; ++i) {
    if (bones[i] == TRACEUR_BONE_PELVIS) printf("the pelvis is %s\n", names[i]);
  }
  const traceur_scene_id scene = make_floor();
  for (int i = 0; i < CLIPS; ++i) {
    const float speed = speeds[i];
    printf("%s at %.1f m/s: the arms are %.0f degrees from %s, and %.0f with the built-in clips\n", slots[i], speed,
           play(scene, rig, &clips[i], speed, bones), arguments[2 + i], play(scene, plain, &clips[i], speed, bones));
    free((void*)clips[i].frames);
  }

  check(traceur_scene_destroy(scene));
  check(traceur_rig_destroy(rig));
  check(traceur_rig_destroy(plain));
  check(traceur_animations_destroy(rig_def.animations));
  aiReleaseImport(model);
  return 0;
}
