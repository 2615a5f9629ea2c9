// The pose as a flat array.
#include "capi/rigs.hpp"

using namespace traceur;
using namespace traceur::capi;

namespace {

const Pose& pose_of(const Subject& it) {
  if (it.view.pose == nullptr)
    refuse(TRACEUR_REFUSED, "the character is not posed: call traceur_character_set_posing()");
  return *it.view.pose;
}

}  // namespace

traceur_pose capi::pose_out(const Pose& pose) {
  const auto contact = [&](Limb limb) {
    const Contact& it = pose.contact(limb);
    return traceur_contact{out(it.place), out(it.planted), it.surface};
  };
  const auto foot = [](const FootIk::Foot& it) { return traceur_foot_ik{out(it.offset), out(it.rotation), it.weight}; };
  return {.origin = out(pose.origin),
          .foot_l = contact(Limb::foot_l),
          .foot_r = contact(Limb::foot_r),
          .hand_l = contact(Limb::hand_l),
          .hand_r = contact(Limb::hand_r),
          .scale = pose.scale,
          .pelvis_offset = out(pose.foot_ik.pelvis_offset),
          .ik_l = foot(pose.foot_ik.feet[0]),
          .ik_r = foot(pose.foot_ik.feet[1]),
          .grip_l = pose.grips[0],
          .grip_r = pose.grips[1],
          .has_nock = out(pose.nock.has_value()),
          .nock = out(pose.nock.value_or(Vec3(0.0F)))};
}

std::shared_ptr<const BoundRig> capi::rig_of(const WorldObject& home, CharacterId id, const CharacterView& view) {
  if (id.index >= home.rigs.size() || !home.rigs[id.index]) return nullptr;
  // The index may have gone to another character since.
  return view.skeleton == &skeleton_of(*home.rigs[id.index]->animations) ? home.rigs[id.index] : nullptr;
}

std::span<const Transform> capi::joints_of(const BoundRig* rig, const Pose& pose, float yaw,
                                           std::vector<Transform>& room) {
  if (rig == nullptr || !rig->binding) return pose.joints;
  room.resize(rig->joints.size());
  pose_rig(*rig->binding, pose, yaw, room);
  return room;
}

traceur_status traceur_character_set_posing(traceur_character_id character, traceur_bool posed, traceur_rig_id rig) {
  return with_character(character, [&](const Subject& it) {
    const auto bound = rig.bits != 0 ? defined<BoundRig>(rig.bits, "rig") : nullptr;
    const Posing posing{bound ? bound->animations : nullptr};
    taken(it.world.set_posing(it.id, posed != 0 ? std::optional(posing) : std::nullopt));
    if (it.home.rigs.size() <= it.id.index) it.home.rigs.resize(it.id.index + 1);
    it.home.rigs[it.id.index] = posed != 0 ? bound : nullptr;
  });
}

traceur_status traceur_character_set_pose_rate(traceur_character_id character, float rate) {
  return with_character(character, [&](const Subject& it) { taken(it.world.set_pose_rate(it.id, in(rate, "rate"))); });
}

traceur_status traceur_character_get_pose(traceur_character_id character, traceur_pose* pose, uint32_t size) {
  return with_character(character, [&](const Subject& it) { Output(pose, size, "pose").put(pose_out(pose_of(it))); });
}

traceur_status traceur_character_get_joints(traceur_character_id character, traceur_rig_id rig,
                                            traceur_transform* items, uint32_t item_size, uint32_t capacity,
                                            uint32_t* count) {
  return with_character(character, [&](const Subject& it) {
    const Pose& pose = pose_of(it);
    const auto bound = rig.bits != 0 ? defined<BoundRig>(rig.bits, "rig") : nullptr;
    if (bound && it.view.skeleton != &skeleton_of(*bound->animations))
      refuse(TRACEUR_REFUSED, "the character is not posed as this rig");
    const std::span<const Transform> joints = joints_of(bound.get(), pose, it.view.motion.yaw, it.home.joints);
    ListOutput{items, item_size, capacity, count}.put(joints, [](const Transform& joint) { return out(joint); });
  });
}

traceur_status traceur_character_get_weapons(traceur_character_id character, traceur_weapon_pose* items,
                                             uint32_t item_size, uint32_t capacity, uint32_t* count) {
  return with_character(character, [&](const Subject& it) {
    // A weapon that came with a behaviour has no place until the next tick.
    const auto& placed = pose_of(it).weapons;
    const std::span<const Transform> grips(placed.begin(), std::min(placed.size(), it.view.weapons.size()));
    ListOutput{items, item_size, capacity, count}.put(grips, [&](const Transform& grip) {
      return traceur_weapon_pose{out(it.view.weapons[&grip - grips.data()]->name), out(grip)};
    });
  });
}
