#include "animation/ik/corpse_fit.hpp"

#include <algorithm>

namespace traceur {
namespace {

// Over the width of a curled body, so that stairs count as the slope of their edges.
Vec3 find_ground(const PoseFrame& frame) {
  const float spread = 0.4F * frame.size;
  const float floor = frame.floor;
  const auto height = [&](float x, float z) {
    const Vec3 from{x * spread, floor + spread, z * spread};
    const std::optional<Hit> hit = frame.level.sweep(sphere(from, 0.1F * frame.size), -world_up * (2 * spread));
    return hit && hit->fraction > 0 ? hit->point.y : floor;
  };
  const std::array heights{height(1, 0), height(-1, 0), height(0, 1), height(0, -1)};
  return {(heights[0] - heights[1]) / (2 * spread), 0.5F * std::max(heights[0] + heights[1], heights[2] + heights[3]),
          (heights[2] - heights[3]) / (2 * spread)};
}

}  // namespace

void CorpseFit::apply(const PoseFrame& frame, Joints& joints) {
  const bool lying = frame.dead && frame.motion.grounded && !frame.is_limp();
  if (!lying) ground_ = Vec3(0.0F);
  if (lying && (!found_ || frame.moved != Vec3(0.0F))) ground_ = find_ground(frame);
  found_ = lying;
  if (!lying && shown_ == Vec3(0.0F)) return;
  const float rest = frame.skeleton.rest[Bone::pelvis].y;
  shown_ = damp(shown_, ground_ * ramp(joints[Bone::pelvis].position.y, 0.9F * rest, 0.4F * rest), 14, frame.seconds);
  if (shown_ == Vec3(0.0F)) return;
  const Quat tilt = between(world_up, glm::normalize(world_up - flat(shown_)));
  for (Transform& joint : joints) joint = {tilt * joint.position + world_up * shown_.y, tilt * joint.rotation};
}

}  // namespace traceur
