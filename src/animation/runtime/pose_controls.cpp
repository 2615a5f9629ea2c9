#include "animation/runtime/pose_controls.hpp"

#include <algorithm>

#include "core/ranges.hpp"

namespace traceur {
namespace {

Result<> first_fault(std::initializer_list<Result<>> checks) {
  const auto* failed = std::ranges::find(checks, false, &Result<>::has_value);
  return failed == checks.end() ? Result<>() : *failed;
}

Result<> check_fade(BoneMask mask, float weight, float fade) {
  if (mask.bits > BoneMask{}.bits) return fail("mask has a bit that is no bone's");
  return first_fault({check_range("weight", weight, 0, 1, ""), check_range("fade", fade, 0, 1000, "s")});
}

Result<> check_point(Point point) {
  return is_in_world(point) ? Result<>() : fail("point must be finite, and within 10,000 km of the origin");
}

}  // namespace

Result<> validate(const AnimationLayer& layer) {
  if (layer.clip.empty()) return fail("clip has no name");
  return first_fault({check_fade(layer.mask, layer.weight, layer.fade), check_range("rate", layer.rate, 0, 100, "")});
}

Result<> validate(const IkTarget& target) {
  if (target.body && target.on_character) return fail("body and on_character cannot both be given");
  return first_fault({check_point(target.point), check_range("weight", target.weight, 0, 1, ""),
                      check_range("grip", target.grip, 0, 1, ""),
                      check_range("normal's length", glm::length(target.normal), 0, 1000, ""),
                      check_range("fingers' length", glm::length(target.fingers), 0, 1000, "")});
}

Result<> validate(const LookAt& look) {
  return first_fault({check_point(look.point), check_range("weight", look.weight, 0, 1, ""),
                      check_range("max_yaw", look.max_yaw, 0, 120, "degrees"),
                      check_range("max_pitch", look.max_pitch, 0, 80, "degrees"),
                      check_range("chest", look.chest, 0, 1, "")});
}

Result<> validate(const PoseOverride& given) {
  Result<> checked = check_fade(given.mask, given.weight, given.fade);
  for (std::size_t bone = 0; bone < bone_count && checked; ++bone) {
    if (given.mask.has(bone) && !(std::abs(glm::length(given.pose.rotations[bone]) - 1) < 0.01F))
      return fail("pose has a rotation whose length is not 1, for " + std::string(enum_names<Bone>[bone]));
  }
  return first_fault({checked, check_range("pose's pelvis", glm::length(given.pose.pelvis), 0, 1000, "m")});
}

}  // namespace traceur
