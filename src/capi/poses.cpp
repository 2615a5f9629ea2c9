// Rigs, and the pose as a flat array.
#include <functional>

#include "capi/objects.hpp"
#include "traceur/pose/mannequin.hpp"
#include "traceur/pose/rig.hpp"

using namespace traceur;
using namespace traceur::capi;

namespace {

constexpr std::size_t most_joints = 4096;
constexpr std::size_t most_skin_points = 20'000'000;
static_assert(bone_count == TRACEUR_BONE_COUNT);

struct BoundRig {
  std::vector<traceur_joint> joints;
  RigBindingRef binding;
  AnimationSetRef animations;
};

BoundRig rig_in(const traceur_rig_def& c) {
  const std::span<const traceur_joint> joints = listed(c.joints, c.joint_count, most_joints, "joints");
  RigDefinition ours;
  for (const traceur_joint& joint : joints) {
    if (joint.bone != no_joint) {
      const auto bone = enum_in<Bone>(static_cast<std::uint32_t>(joint.bone), "a joint's bone");
      if (ours.map[bone] != no_joint) refuse(TRACEUR_REFUSED, "two joints play ", name_of(bone));
      ours.map[bone] = static_cast<int>(ours.joints.size());
    }
    ours.joints.push_back({joint.parent, in(joint.bind, "a joint's bind")});
  }
  ours.skin = list_in(c.skin, c.skin_count, most_skin_points, "skin", [](const traceur_skin_point& point) {
    return RigDefinition::SkinPoint{in(point.position, "a point of the skin"), point.joint};
  });
  const RigBindingRef binding = taken(bind_rig(ours));
  const Skeleton& skeleton = skeleton_of(*binding);
  return {{joints.begin(), joints.end()}, binding, taken(make_animation_set(skeleton, built_in_clips(skeleton)))};
}

std::vector<traceur_joint> mannequin_joints() {
  const Skeleton skeleton = mannequin_skeleton();
  std::vector<traceur_joint> joints(bone_count);
  for (std::size_t i = 0; i < bone_count; ++i) {
    joints[i] = {i == 0 ? no_joint : bone_parents[i], static_cast<std::int32_t>(i), out(Transform{skeleton.rest[i]})};
  }
  return joints;
}

const Pose& pose_of(const Subject& it) {
  if (it.view.pose == nullptr)
    refuse(TRACEUR_REFUSED, "the character is not posed: call traceur_character_set_posing()");
  return *it.view.pose;
}

traceur_pose pose_out(const Pose& pose) {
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

}  // namespace

traceur_status traceur_rig_def_init(traceur_rig_def* def, uint32_t size) {
  return initialise(def, size, [] { return traceur_rig_def{}; });
}

traceur_status traceur_rig_create(const traceur_rig_def* def, traceur_rig_id* rig) {
  return guarded([&] {
    needed(rig, "rig");
    *rig = {define(std::make_shared<const BoundRig>(rig_in(completed(def, {}, "def"))))};
  });
}

traceur_status traceur_rig_destroy(traceur_rig_id rig) { return undefine<BoundRig>(rig.bits, "rig"); }

traceur_status traceur_rig_get_joints(traceur_rig_id rig, traceur_joint* items, uint32_t item_size, uint32_t capacity,
                                      uint32_t* count) {
  return guarded([&] {
    const auto joints = rig.bits == 0 ? mannequin_joints() : defined<BoundRig>(rig.bits, "rig")->joints;
    ListOutput{items, item_size, capacity, count}.put(joints, std::identity{});
  });
}

traceur_status traceur_character_set_posing(traceur_character_id character, traceur_bool posed, traceur_rig_id rig) {
  return with_character(character, [&](const Subject& it) {
    const Posing posing{rig.bits != 0 ? defined<BoundRig>(rig.bits, "rig")->animations : nullptr};
    taken(it.world.set_posing(it.id, posed != 0 ? std::optional(posing) : std::nullopt));
  });
}

traceur_status traceur_character_get_pose(traceur_character_id character, traceur_pose* pose, uint32_t size) {
  return with_character(character, [&](const Subject& it) { Output(pose, size, "pose").put(pose_out(pose_of(it))); });
}

traceur_status traceur_character_get_joints(traceur_character_id character, traceur_rig_id rig,
                                            traceur_transform* items, uint32_t item_size, uint32_t capacity,
                                            uint32_t* count) {
  return with_character(character, [&](const Subject& it) {
    const Pose& pose = pose_of(it);
    std::span<const Transform> joints(pose.joints.data(), bone_count);
    if (rig.bits != 0) {
      const auto bound = defined<BoundRig>(rig.bits, "rig");
      if (it.view.skeleton != &skeleton_of(*bound->animations))
        refuse(TRACEUR_REFUSED, "the character is not posed as this rig");
      it.home.joints.resize(bound->joints.size());
      pose_rig(*bound->binding, pose, it.view.motion.yaw, it.home.joints);
      joints = it.home.joints;
    }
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
