#include "traceur/pose/two_bone_ik.hpp"

#include <algorithm>

#include "traceur/pose/rotation.hpp"

namespace traceur {
namespace {

// Within this sine of the line to the target, a pole says too little about which way to bend.
constexpr float vague_pole = 0.35F;
// A limb folds no tighter than this share of its length, which keeps a line from its root to its end.
constexpr float tightest_fold = 1e-3F;

Vec3 choose_bend(const TwoBoneJob& job, Vec3 line) {
  const Vec3 carried = between(job.aim, line, glm::cross(job.aim, job.bend)) * job.bend;
  const Vec3 natural = unit_or(square_to(carried, line), carried);
  if (job.pole == Vec3(0.0F)) return natural;
  const Vec3 wanted = square_to(unit_or(job.pole, natural), line);
  // What would bend the joint backward is dropped, and the natural bend makes up for a pole that has become vague.
  const Vec3 allowed = wanted - natural * std::min(glm::dot(wanted, natural), 0.0F);
  return glm::normalize(allowed + natural * std::max(vague_pole - glm::length(allowed), 0.0F));
}

}  // namespace

TwoBoneResult solve(const TwoBoneJob& job) {
  const Vec3 wanted = job.target - job.root;
  const Vec3 line = unit_or(wanted, job.aim);
  const float longest = job.upper + job.lower;
  const float shortest = std::max(std::abs(job.upper - job.lower), tightest_fold * longest);
  const float distance = glm::clamp(glm::length(wanted), shortest, longest);
  const float along = 0.5F * (distance + (job.upper - job.lower) * longest / distance);
  const float aside = std::sqrt(std::max((job.upper - along) * (job.upper + along), 0.0F));
  const Vec3 bend = choose_bend(job, line);
  return {job.root + line * along + bend * aside, job.root + line * distance, bend};
}

}  // namespace traceur
