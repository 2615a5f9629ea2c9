// The pose's SIMD kernels, one set for each instruction set. All give the same bits, for any number of jobs.
#pragma once

#include <span>

#include "traceur/collision/surroundings.hpp"
#include "traceur/pose/clip.hpp"
#include "traceur/pose/limbs.hpp"
#include "traceur/pose/two_bone_ik.hpp"

namespace traceur {

/// The characters that fill the widest vector.
inline constexpr std::size_t pose_batch = 8;
inline constexpr std::size_t first_leg_bone = static_cast<std::size_t>(Bone::thigh_l);

/// The arguments of to_joints().
struct JointsJob {
  const PerBone<Vec3>* rest = nullptr;
  const LocalPose* pose = nullptr;
  const Quat* facing = nullptr;
  Joints* joints = nullptr;
};

/// The arguments of reach().
struct ReachGoal {
  Vec3 target{0.0F};
  Vec3 pole{0.0F};
  /// See bend_sign().
  float sign = 1;
};
struct ReachJob {
  const ReachGoal* goal = nullptr;
  /// Each is the first of the limb's three joints.
  const Vec3* rest = nullptr;
  Transform* joints = nullptr;
};

/// Knees point forward at rest, and elbows back.
inline float bend_sign(Limb limb) { return is_leg(limb) ? 1.0F : -1.0F; }

inline ReachJob reach_job(const Skeleton& skeleton, Limb limb, const ReachGoal& goal, Joints& joints) {
  return {&goal, &skeleton.rest[chain_of(limb).root], &joints[chain_of(limb).root]};
}

struct PoseKernels {
  using Rotations = PerBone<Quat>;

  // A bone in each lane. `out` may be one of the other arguments.
  void (*blend)(const Rotations& from, const Rotations& to, float share, Rotations& out);
  /// Adds to `sum` the weighted sum of two frames whose signs agree, with the sign that is nearer to it.
  void (*accumulate)(const Rotations& before, float early, const Rotations& after, float late, Rotations& sum);
  void (*normalize)(const Rotations& sum, Rotations& out);
  /// Turns the bones above the legs by `weight` of a blend of two frames, in their parents' axes.
  void (*add_layer)(const Rotations& before, const Rotations& after, float share, float weight, Rotations& pose);
  /// Turns each bone by `weight` of the turn `from` one pose `to` another, in its own axes.
  void (*add_difference)(const Rotations& from, const Rotations& to, float weight, Rotations& pose);

  // A character, or a limb, in each lane.
  void (*to_joints)(std::span<const JointsJob> jobs);
  /// It leaves the toes where they are.
  void (*reach)(std::span<const ReachJob> jobs);
  TwoBoneResult (*solve)(const TwoBoneJob& job);
};

const PoseKernels& pose_kernels(Kernels kernels = Kernels::vector);

}  // namespace traceur
