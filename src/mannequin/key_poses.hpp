// Clips made from a few key poses. Everything is in the root's frame (left, up, forward), in metres and degrees.
#pragma once

#include <optional>
#include <span>

#include "traceur/pose/clip.hpp"
#include "traceur/pose/rotation.hpp"

namespace traceur {

/// An arm or a leg, given by the place of its end or by its angles. `out`, `swivel`, and the yaw and roll of `turn`
/// are as for the left side, and mirrored on the right, so the same numbers give a symmetrical pose.
struct LimbKey {
  /// The wrist or the ankle. Between two keys that both have one, it moves through their places; otherwise the limb
  /// swings through its angles.
  std::optional<Vec3> at;
  /// Without `at`: how far the upper arm or the thigh is raised forward from hanging, relative to the chest or the
  /// pelvis; how far the elbow or the knee is bent; and how far the whole limb is spread to the side.
  float forward = 0;
  float bend = 0;
  float out = 0;
  /// Turns the elbow or the knee outward, about the line from the shoulder to the wrist or the hip to the ankle.
  float swivel = 0;
  /// With `at`: relative to a sole or a palm that lies flat and points forward; pitch lowers the toes or the fingers.
  /// Without: relative to the shin or the forearm.
  Angles turn;
  /// How far the toes bend up.
  float toes = 0;
  /// For an arm: how far the collar bone rises, and swings forward.
  float shrug = 0;
  float hunch = 0;
  /// With `at`, in place of `turn`: the rotation of the hand or the foot from its rest.
  std::optional<Quat> rotation;
};

struct KeyPose {
  /// Seconds.
  float time = 0;
  Vec3 pelvis{0.0F, 0.98F, 0.0F};
  /// Of the pelvis. An angle may run on past a full turn, for a somersault.
  Angles hips;
  /// Of the chest relative to the pelvis, shared between the two joints of the back.
  Angles spine;
  /// Of the head relative to the chest, shared with the neck.
  Angles head;
  LimbKey arm_l;
  LimbKey arm_r;
  LimbKey leg_l;
  LimbKey leg_r;
};

/// The joint rotations of one key.
LocalPose solve_key(const Skeleton& skeleton, const KeyPose& key);

/// A clip through `keys`, which are in order of time from 0, on smooth curves that never overshoot them. It starts
/// and ends at rest. A loop's last key must repeat its first.
Clip bake_clip(const Skeleton& skeleton, Name name, std::span<const KeyPose> keys, bool loops = false);

}  // namespace traceur
