#include "traceur/timeline/warp.hpp"

#include <algorithm>

namespace traceur {
namespace {

// Metres. An axis with less authored travel has no shape to follow.
constexpr float least_travel = 0.01F;

Vec3 progress(const WarpedRoot::Stretch& stretch, const RootSample& now, float share) {
  const Vec3 travelled = now.travelled - stretch.authored_from.travelled;
  const auto along = [&](int axis, float otherwise) {
    return stretch.travel[axis] > least_travel ? travelled[axis] / stretch.travel[axis] : otherwise;
  };
  const float forward = along(2, ease(share));
  // Sideways, the root leaves along the straight line to its target and arrives square to it.
  return {along(0, forward * (1 + forward * (1 - forward))), along(1, ease(share)), forward};
}

}  // namespace

const WarpTarget* find_target(std::span<const WarpTarget> targets, const Name& name) {
  const auto found = std::find_if(targets.begin(), targets.end(), [&](const auto& t) { return t.name == name; });
  return found == targets.end() ? nullptr : &*found;
}

WarpedRoot::WarpedRoot(const Montage& montage, const WarpStart& start, std::span<const WarpTarget> targets)
    : scale_(start.scale) {
  const float finish = end_time(montage, start.time);
  float time = start.time;
  RootPose pose{Vec3(0.0F), start.yaw};

  const auto extend = [&](float end, int index) {
    if (end <= time) return;
    const RootSample from = root_at(montage, time);
    const RootSample to = root_at(montage, end);
    Stretch stretch{time, end, pose, from, to.travelled - from.travelled};
    stretch.window = index;
    const WarpWindow* window = index >= 0 ? &montage.warps[index] : nullptr;
    const WarpTarget* target = window != nullptr ? find_target(targets, window->target) : nullptr;
    if (target != nullptr && window->rotation) stretch.turn = wrap_degrees(target->yaw - pose.yaw - to.yaw + from.yaw);
    stretch.forward = direction_of_yaw(pose.yaw + stretch.turn - from.yaw);
    if (target != nullptr && window->translation) {
      const Vec3 goal = Vec3(target->position - start.position) +
                        from_frame(direction_of_yaw(target->yaw), window->offset * start.offset_scale);
      stretch.correction = into_frame(stretch.forward, goal - pose.position) - (to.position - from.position) * scale_;
      if (window->ignore_height) stretch.correction.y = 0;
      if (start.forward_only) {
        stretch.correction.z = std::max(stretch.correction.z, (from.position.z - to.position.z) * scale_.z);
      }
    }
    stretches_.push_back(stretch);
    pose = within(montage, stretch, end);
    time = end;
  };
  for (std::size_t i = 0; i < montage.warps.size(); ++i) {
    extend(std::min(montage.warps[i].begin, finish), -1);
    extend(std::min(montage.warps[i].end, finish), static_cast<int>(i));
  }
  extend(finish, -1);
}

RootPose WarpedRoot::at(const Montage& montage, float time) const {
  if (stretches_.empty()) return {};
  const Stretch* stretch = stretches_.begin();
  while (time > stretch->end && stretch != &stretches_.back()) ++stretch;
  return within(montage, *stretch, glm::clamp(time, stretch->begin, stretch->end));
}

RootPose WarpedRoot::within(const Montage& montage, const Stretch& stretch, float time) const {
  const RootSample now = root_at(montage, time);
  const float share = (time - stretch.begin) / (stretch.end - stretch.begin);
  const Vec3 moved =
      (now.position - stretch.authored_from.position) * scale_ + stretch.correction * progress(stretch, now, share);
  return {stretch.from.position + from_frame(stretch.forward, moved),
          stretch.from.yaw + now.yaw - stretch.authored_from.yaw + stretch.turn * ease(share)};
}

}  // namespace traceur
