// Layers, IK targets, look-at, and a pose of the game's own.
#include "capi/rigs.hpp"
#include "traceur/pose/rotation.hpp"

using namespace traceur;
using namespace traceur::capi;

namespace {

void layer_fields(const auto& each, auto& c, auto& ours) {
  each(TRACEUR_FIELD(clip), TRACEUR_FIELD(weight), TRACEUR_FIELD(fade), TRACEUR_FIELD(rate), TRACEUR_FIELD(loops),
       TRACEUR_FIELD(additive));
}

traceur_layer default_layer() {
  const AnimationLayer ours;
  traceur_layer c{.mask = ours.mask.bits};
  layer_fields(writing, c, ours);
  return c;
}

void look_fields(const auto& each, auto& c, auto& ours) {
  each(TRACEUR_FIELD(weight), TRACEUR_FIELD(point), TRACEUR_FIELD(max_yaw), TRACEUR_FIELD(max_pitch),
       TRACEUR_FIELD(chest));
}

traceur_look_at default_look() {
  const LookAt ours;
  traceur_look_at c{};
  look_fields(writing, c, ours);
  return c;
}

traceur_ik_target default_ik_target() { return {.target = {.normal = out(world_up)}}; }
traceur_pose_override default_override() { return {.mask = BoneMask{}.bits, .weight = 1}; }

LocalPose pose_in(const Subject& it, const traceur_pose_override& c) {
  if (it.view.pose == nullptr) refuse(TRACEUR_REFUSED, "the character is not posed, so it has no joints");
  const std::shared_ptr<const BoundRig> rig = rig_of(it.home, it.id, it.view);
  const bool is_bound = rig && rig->binding;
  const std::size_t count = is_bound ? rig->joints.size() : bone_count;
  if (c.joint_count != count) refuse(TRACEUR_REFUSED, "joint_count must be ", std::to_string(count));
  const Quat into_root = about(world_up, -it.view.motion.yaw);
  const std::vector<Transform> joints = list_in(c.joints, count, count, "joints", [&](const traceur_transform& given) {
    const Transform joint = in(given, "a joint");
    return Transform{into_root * joint.position / it.view.pose->scale, into_root * joint.rotation};
  });
  if (is_bound) return to_local_pose(*rig->binding, joints);
  Joints own;
  std::ranges::copy(joints, own.begin());
  return to_local_pose(own, no_rotation, 1);
}

}  // namespace

traceur_status traceur_layer_init(traceur_layer* layer, uint32_t size) {
  return initialise(layer, size, default_layer);
}

traceur_status traceur_ik_target_init(traceur_ik_target* target, uint32_t size) {
  return initialise(target, size, default_ik_target);
}

traceur_status traceur_look_at_init(traceur_look_at* look, uint32_t size) {
  return initialise(look, size, default_look);
}

traceur_status traceur_pose_override_init(traceur_pose_override* pose, uint32_t size) {
  return initialise(pose, size, default_override);
}

traceur_status traceur_bone_mask_from(traceur_bone bone, uint32_t* mask) {
  return guarded([&] { needed(mask, "mask") = BoneMask::from(enum_in<Bone>(bone, "bone")).bits; });
}

traceur_status traceur_character_play_layer(traceur_character_id character, uint32_t slot, const traceur_layer* layer) {
  return with_character(character, [&](const Subject& it) {
    const traceur_layer c = completed(layer, default_layer(), "layer");
    AnimationLayer ours{.mask = {c.mask}};
    layer_fields(reading, c, ours);
    taken(it.world.play_layer(it.id, slot, ours));
  });
}

traceur_status traceur_character_stop_layer(traceur_character_id character, uint32_t slot, float fade) {
  return with_character(character,
                        [&](const Subject& it) { taken(it.world.stop_layer(it.id, slot, in(fade, "fade"))); });
}

traceur_status traceur_character_set_ik_target(traceur_character_id character, traceur_limb limb,
                                               const traceur_ik_target* target) {
  return with_character(character, [&](const Subject& it) {
    const traceur_ik_target c = completed(target, default_ik_target(), "target");
    taken(it.world.set_ik_target(it.id, enum_in<Limb>(limb, "limb"),
                                 {in(c.target, "the target"), it.home.body_in(c.body), c.on_character != 0}));
  });
}

traceur_status traceur_character_look_at(traceur_character_id character, const traceur_look_at* look) {
  return with_character(character, [&](const Subject& it) {
    const traceur_look_at c = completed(look, default_look(), "look");
    LookAt ours;
    look_fields(reading, c, ours);
    taken(it.world.look_at(it.id, ours));
  });
}

traceur_status traceur_character_override_pose(traceur_character_id character, const traceur_pose_override* pose) {
  return with_character(character, [&](const Subject& it) {
    const traceur_pose_override c = completed(pose, default_override(), "pose");
    PoseOverride ours{.mask = {c.mask}};
    reading(TRACEUR_FIELD(weight), TRACEUR_FIELD(fade));
    if (ours.weight > 0) ours.pose = pose_in(it, c);
    taken(it.world.override_pose(it.id, ours));
  });
}
