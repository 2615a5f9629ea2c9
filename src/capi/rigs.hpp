// Rigs, and what the calls that give a pose share.
#pragma once

#include "capi/objects.hpp"
#include "traceur/pose/rig.hpp"

namespace traceur::capi {

struct BoundRig {
  std::vector<traceur_joint> joints;
  /// Null for the mannequin with a game's own clips.
  RigBindingRef binding;
  AnimationSetRef animations;
};

/// The rig that a character is posed as, or null.
std::shared_ptr<const BoundRig> rig_of(const WorldObject& home, CharacterId id, const CharacterView& view);
/// The pose's own joints, or a rig's, which are put in `room`.
std::span<const Transform> joints_of(const BoundRig* rig, const Pose& pose, float yaw, std::vector<Transform>& room);
traceur_pose pose_out(const Pose& pose);

}  // namespace traceur::capi
