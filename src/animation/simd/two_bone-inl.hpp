// Two-bone IK, with a limb in each lane. Highway includes this once for each instruction set.
#if defined(TRACEUR_TWO_BONE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TRACEUR_TWO_BONE_INL
#undef TRACEUR_TWO_BONE_INL
#else
#define TRACEUR_TWO_BONE_INL
#endif

#include "animation/simd/rotations-inl.hpp"
#include "traceur/pose/rotation.hpp"

HWY_BEFORE_NAMESPACE();
namespace traceur::HWY_NAMESPACE {

// Each is laid out as the record that it is the plural of.
struct TwoBoneJobs {
  Vectors root, target;
  Floats upper, lower;
  Vectors aim, bend, pole;
};
struct TwoBoneResults {
  Vectors middle, end, bend;
};
struct ReachGoals {
  Vectors target, pole;
  Floats sign;
};

struct Limbs {
  ReachGoals goal;
  std::array<Vectors, 3> rest;
  std::array<Transforms, 3> joints;
};

/// Unlike Max, it gives the same zero everywhere.
HWY_INLINE Floats positive_part(Floats value) { return hn::IfThenElseZero(value > all(0), value); }

/// The way that the joint points once the least rotation has taken the limb from its aim to `line`.
HWY_INLINE Vectors natural_bend(const TwoBoneJobs& job, const Vectors& line) {
  const Floats nearness = all(1) + dot(job.aim, line);
  const Vectors turned = sub(job.bend, times(add(job.aim, line), dot(job.bend, line) * reciprocal(nearness)));
  const Vectors carried = choose(nearness > all(1e-6F), turned, times(job.bend, all(-1)));
  return unit_or(square_to(carried, line), carried);
}

HWY_INLINE Vectors choose_bend(const TwoBoneJobs& job, const Vectors& line) {
  // Within this sine of the line to the target, a pole says too little about which way to bend.
  constexpr float vague_pole = 0.35F;
  const Vectors natural = natural_bend(job, line);
  const Mask has_pole = dot(job.pole, job.pole) > all(1e-16F);
  if (none(has_pole)) return natural;
  const Vectors wanted = square_to(unit(job.pole), line);
  // What would bend the joint backward is dropped, and the natural bend makes up for a pole that has become vague.
  const Vectors allowed = add(wanted, times(natural, positive_part(hn::Neg(dot(wanted, natural)))));
  return choose(has_pole, unit(add(allowed, times(natural, positive_part(all(vague_pole) - length(allowed))))),
                natural);
}

/// Unit, from the root to the target.
HWY_INLINE Vectors line_of(const TwoBoneJobs& job) { return unit_or(sub(job.target, job.root), job.aim); }

HWY_INLINE TwoBoneResults solve_along(const TwoBoneJobs& job, const Vectors& line) {
  // A limb folds no tighter than this share of its length, which keeps a line from its root to its end.
  constexpr float tightest_fold = 1e-3F;
  const Floats longest = job.upper + job.lower;
  const Floats shortest = hn::Max(hn::Abs(job.upper - job.lower), all(tightest_fold) * longest);
  const Floats distance = hn::Min(hn::Max(length(sub(job.target, job.root)), shortest), longest);
  const Floats along = all(0.5F) * (distance + (job.upper - job.lower) * longest / distance);
  const Floats aside = hn::Sqrt(positive_part((job.upper - along) * (job.upper + along)));
  const Vectors bend = choose_bend(job, line);
  return {add(add(job.root, times(line, along)), times(bend, aside)), add(job.root, times(line, distance)), bend};
}

/// The rotation of a bone that lay along `rest`, and now lies along `now` with its +X on the joint's hinge.
HWY_INLINE Quats bone_rotation(const Vectors& rest, const Vectors& now, const Vectors& hinge) {
  const Floats scale = reciprocal(length(rest));
  const Quats hanging = from_axes(hinge, times(now, hn::Neg(scale)));
  return times(hanging, between(times(rest, scale), all(-world_up), all(left_axis)));
}

HWY_INLINE void bend_limbs(Limbs& limbs) {
  auto& [goal, rest, joints] = limbs;
  auto& [root, middle, end] = joints;
  const Vectors upper = sub(rest[1], rest[0]);
  const Vectors lower = sub(rest[2], rest[1]);
  const Vectors line = sub(end.position, root.position);
  const Vectors bend = unit_or(cross(line, rotated(root.rotation, all(left_axis))), all(forward_axis));
  const Vectors aim = unit_or(line, all(-world_up));
  const TwoBoneJobs job{root.position,          goal.target, length(upper), length(lower), aim,
                        times(bend, goal.sign), goal.pole};
  const Vectors onward = line_of(job);
  const TwoBoneResults solved = solve_along(job, onward);
  const Vectors hinge = times(cross(solved.bend, onward), goal.sign);
  root.rotation = bone_rotation(upper, sub(solved.middle, root.position), hinge);
  middle.rotation = bone_rotation(lower, sub(solved.end, solved.middle), hinge);
  middle.position = solved.middle;
  end.position = solved.end;
}

}  // namespace traceur::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
