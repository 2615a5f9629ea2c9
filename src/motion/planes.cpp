#include "traceur/motion/planes.hpp"

#include <algorithm>

namespace traceur {
namespace {

// Radians: more than the rounding in a contact's normal, and far too little to see.
constexpr float rounding = 0.0001F;
constexpr float parting = 0.0004F;

}  // namespace

bool Planes::pinch() const {
  return std::any_of(normals_.begin(), normals_.end(), [&](Vec3 one) {
    return std::any_of(normals_.begin(), normals_.end(), [&](Vec3 other) { return glm::dot(one, other) < -0.99F; });
  });
}

Vec3 Planes::clip(Vec3 wanted) const {
  if (normals_.empty()) return wanted;
  const float slack = -rounding * glm::length(wanted);
  const auto allowed = [&](Vec3 v) {
    return std::all_of(normals_.begin(), normals_.end(), [&](Vec3 normal) { return glm::dot(normal, v) >= slack; });
  };
  if (allowed(wanted)) return wanted;

  // The answer lies in one plane, or in the crease of two, or is zero. The longest is the nearest.
  Vec3 best(0.0F);
  const auto consider = [&](Vec3 v) {
    if (glm::dot(v, v) > glm::dot(best, best) && allowed(v)) best = v;
  };
  for (std::size_t i = 0; i < normals_.size(); ++i) {
    consider(wanted - normals_[i] * glm::dot(wanted, normals_[i]));
    for (std::size_t j = 0; j < i; ++j) {
      const Vec3 crease = glm::cross(normals_[i], normals_[j]);
      const float squared = glm::dot(crease, crease);
      if (squared > 1e-6F) consider(crease * (glm::dot(wanted, crease) / squared));
    }
  }
  return best;
}

Vec3 Planes::slide(Vec3 wanted) const {
  if (normals_.empty()) return wanted;
  const Vec3 clipped = clip(wanted);
  const float nudge = parting * glm::length(clipped);
  Vec3 parted = clipped;
  for (const Vec3 normal : normals_) {
    if (glm::dot(normal, clipped) < nudge) parted += normal * nudge;
  }
  return parted;
}

}  // namespace traceur
