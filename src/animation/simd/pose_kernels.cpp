#include "animation/simd/pose_kernels.hpp"

#include "core/simd_targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "animation/simd/pose_kernels.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h
#include <hwy/highway.h>

#include "animation/simd/two_bone-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace traceur::HWY_NAMESPACE {
namespace {

using Rotations = PoseKernels::Rotations;

HWY_INLINE Floats4 load_floats(const Rotations& bones, std::size_t first) {
  const float* from = &bones[first].x;
  return {hn::LoadU(Tag(), from), hn::LoadU(Tag(), from + lanes), hn::LoadU(Tag(), from + 2 * lanes),
          hn::LoadU(Tag(), from + 3 * lanes)};
}

// A lane for each bone from `first` on, in an order that only store_bones() knows.
HWY_INLINE Quats load_bones(const Rotations& bones, std::size_t first) { return transposed(load_floats(bones, first)); }

HWY_INLINE void store_bones(const Quats& rotations, Rotations& bones, std::size_t first) {
  const Floats4 rows = transposed(rotations);
  float* into = &bones[first].x;
  hn::StoreU(rows.x, Tag(), into);
  hn::StoreU(rows.y, Tag(), into + lanes);
  hn::StoreU(rows.z, Tag(), into + 2 * lanes);
  hn::StoreU(rows.w, Tag(), into + 3 * lanes);
}

// Sets the first `Count` bones to `work(first)`, which may read `out`. The last vector overlaps the one before, so it
// is worked out first and stored last.
template <std::size_t Count, typename Work>
HWY_INLINE void set_bones(Rotations& out, const Work& work) {
  const Quats last = work(Count - lanes);
  for (std::size_t first = 0; first + lanes < Count; first += lanes) store_bones(work(first), out, first);
  store_bones(last, out, Count - lanes);
}

void blend_bones(const Rotations& from, const Rotations& to, float share, Rotations& out) {
  set_bones<bone_count>(out,
                        [&](std::size_t i) HWY_ATTR { return blend(load_bones(from, i), load_bones(to, i), share); });
}

void accumulate(const Rotations& before, float early, const Rotations& after, float late, Rotations& sum) {
  set_bones<bone_count>(sum, [&](std::size_t i) HWY_ATTR {
    const Quats so_far = load_bones(sum, i);
    const Quats part =
        transposed(add(times(load_floats(before, i), all(early)), times(load_floats(after, i), all(late))));
    return add(so_far, nearest_share(part, so_far, all(1)));
  });
}

void normalize(const Rotations& sum, Rotations& out) {
  set_bones<bone_count>(out, [&](std::size_t i) HWY_ATTR { return unit(load_bones(sum, i)); });
}

void add_layer(const Rotations& before, const Rotations& after, float share, float weight, Rotations& pose) {
  set_bones<first_leg_bone>(pose, [&](std::size_t i) HWY_ATTR {
    Quats turn = load_bones(before, i);
    if (share > 0) turn = blend(turn, load_bones(after, i), share);
    return times(blend(identity(), turn, weight), load_bones(pose, i));
  });
}

void add_difference(const Rotations& from, const Rotations& to, float weight, Rotations& pose) {
  set_bones<bone_count>(pose, [&](std::size_t i) HWY_ATTR {
    const Quats turn = times(conjugate(load_bones(from, i)), load_bones(to, i));
    return times(load_bones(pose, i), blend(identity(), turn, weight));
  });
}

struct LocalPoses {
  Vectors pelvis;
  std::array<Quats, bone_count> rotations;
};
static_assert(sizeof(LocalPoses) == lanes * sizeof(LocalPose) && sizeof(Transforms) == lanes * sizeof(Transform) &&
              sizeof(ReachGoals) == lanes * sizeof(ReachGoal) && sizeof(TwoBoneJobs) == lanes * sizeof(TwoBoneJob));

struct Bodies {
  std::array<Vectors, bone_count> rest;
  LocalPoses pose;
  Quats facing;
  std::array<Transforms, bone_count> joints;
};

void to_joints(std::span<const JointsJob> jobs) {
  for (; !jobs.empty(); jobs = jobs.subspan(std::min(lanes, jobs.size()))) {
    Unset<Bodies> bodies;
    auto& [rest, pose, facing, joints] = bodies.value;
    Records(jobs, &JointsJob::rest).load(rest);
    Records(jobs, &JointsJob::pose).load(pose);
    Records(jobs, &JointsJob::facing).load(facing);
    joints[0] = {rotated(facing, pose.pelvis), times(facing, pose.rotations[0])};
    for (std::size_t i = 1; i < bone_count; ++i) {
      const Transforms& parent = joints[bone_parents[i]];
      joints[i] = {add(parent.position, rotated(parent.rotation, sub(rest[i], rest[bone_parents[i]]))),
                   times(parent.rotation, pose.rotations[i])};
    }
    Records(jobs, &JointsJob::joints).store(joints);
  }
}

void reach(std::span<const ReachJob> jobs) {
  for (; !jobs.empty(); jobs = jobs.subspan(std::min(lanes, jobs.size()))) {
    Unset<Limbs> limbs;
    const Records joints(jobs, &ReachJob::joints);
    Records(jobs, &ReachJob::goal).load(limbs.value.goal);
    Records(jobs, &ReachJob::rest).load(limbs.value.rest);
    joints.load(limbs.value.joints);
    bend_limbs(limbs.value);
    joints.store(limbs.value.joints);
  }
}

TwoBoneResult solve(const TwoBoneJob& job) {
  Unset<TwoBoneJobs> jobs;
  Records(std::span<const TwoBoneJob>(&job, 1)).load(jobs.value);
  TwoBoneResult result;
  Records(std::span<TwoBoneResult>(&result, 1)).store(solve_along(jobs.value, line_of(jobs.value)));
  return result;
}

}  // namespace

const PoseKernels& pose_table() {
  static constexpr PoseKernels kernels{blend_bones,    accumulate, normalize, add_layer,
                                       add_difference, to_joints,  reach,     solve};
  return kernels;
}

}  // namespace traceur::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace traceur {

HWY_EXPORT(pose_table);

const PoseKernels& pose_kernels(Kernels kernels) {
  static const PoseKernels& widest = HWY_DYNAMIC_DISPATCH(pose_table)();
  return kernels == Kernels::scalar ? (HWY_CHOOSE_FALLBACK(pose_table))() : widest;
}

}  // namespace traceur
#endif
