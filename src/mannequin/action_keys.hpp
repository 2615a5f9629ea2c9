// Clips of actions on foot, made from key poses of the trunk and the arms, and from each foot's steps.
#pragma once

#include "mannequin/key_poses.hpp"
#include "traceur/combat/weapon.hpp"

namespace traceur {

/// Where a held thing is, in the root's frame.
struct GripKey {
  Vec3 place{0.0F};
  /// As in Socket.
  Vec3 along = world_up;
  /// As in LimbKey.
  float swivel = 20;
  /// As in Socket. Zero lets it follow the forearm, so that the wrist does not bend sideways.
  Vec3 facing{0.0F};
};

/// `key`, with the hand of `socket` holding something at `grip`.
KeyPose gripping(const Skeleton& skeleton, KeyPose key, const Socket& socket, const GripKey& grip);
/// Where a weapon lies when it is stowed on the trunk of `key`.
GripKey stowed_on(const Skeleton& skeleton, const KeyPose& key, const Weapon& weapon, float swivel);
/// Where an attack has its blade, with the edge leading.
GripKey on_path(const Attack& attack, float time, float swivel);

/// A foot, in the frame in which its montage starts. Between two keys with one place it stays exactly there.
struct StepKey {
  float time = 0;
  /// Metres to the left and ahead, of the sole under the ankle.
  Vec2 place{0.0F};
  /// Degrees to the left; and by which the heel is raised.
  float yaw = 0;
  float heel = 0;
  /// Metres that it rises on its way from the key before.
  float lift = 0;
};
/// Left, then right.
using Steps = std::array<std::vector<StepKey>, 2>;

/// As bake_clip(), but the legs of `keys` give way to `steps`, over which the root moves as `montage` has it.
Clip bake_action(const Skeleton& skeleton, const Montage& montage, std::span<const KeyPose> keys, const Steps& steps);

}  // namespace traceur
