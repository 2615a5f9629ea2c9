#include "import/clips/capture.hpp"

#include <algorithm>

#include "traceur/pose/rotation.hpp"

namespace traceur::io {
namespace {

// The frame before `time`, and how far it is on to the next.
std::pair<std::size_t, float> locate(const Capture& capture, float time) {
  const float place = ramp(time, 0, capture.length) * static_cast<float>(capture.last());
  const std::size_t frame = std::min(static_cast<std::size_t>(place), capture.last() - 1);
  return {frame, place - static_cast<float>(frame)};
}

// Adds `share` of the change that would take `from` to `to`.
void nudge(LocalPose& pose, const LocalPose& from, const LocalPose& to, float share) {
  pose.pelvis += (to.pelvis - from.pelvis) * share;
  for (std::size_t i = 0; i < bone_count; ++i) {
    const Quat change = to.rotations[i] * glm::conjugate(from.rotations[i]);
    pose.rotations[i] = unit(blend(no_rotation, change, share) * pose.rotations[i]);
  }
}

}  // namespace

std::size_t Capture::frame_at(float time) const {
  return static_cast<std::size_t>(std::lround(ramp(time, 0, length) * static_cast<float>(last())));
}

LocalPose Capture::at(float time) const {
  const auto [frame, share] = locate(*this, time);
  return mixed(frames[frame], frames[frame + 1], share);
}

std::size_t intervals_in(float seconds) {
  return static_cast<std::size_t>(std::max(std::lround(seconds * Capture::rate), 1L));
}

LocalPose mixed(const LocalPose& a, const LocalPose& b, float share) {
  LocalPose pose{glm::mix(a.pelvis, b.pelvis, share)};
  for (std::size_t i = 0; i < bone_count; ++i) pose.rotations[i] = blend(a.rotations[i], b.rotations[i], share);
  return pose;
}

Capture cut(const Capture& capture, float from, float to) {
  Capture part{.skeleton = capture.skeleton,
               .length = std::abs(to - from),
               .staged = capture.staged,
               .legs = capture.legs,
               .haste = capture.haste};
  const std::size_t count = intervals_in(part.length);
  for (std::size_t i = 0; i <= count; ++i) {
    const float time = glm::mix(from, to, static_cast<float>(i) / static_cast<float>(count));
    part.frames.push_back(capture.at(time));
    if (capture.root.empty()) continue;
    const auto [frame, share] = locate(capture, time);
    const RootPlace& before = capture.root[frame];
    const RootPlace& after = capture.root[frame + 1];
    part.root.push_back({glm::mix(before.position, after.position, share), glm::mix(before.yaw, after.yaw, share)});
  }
  return part;
}

Capture mirrored(Capture capture) {
  for (LocalPose& frame : capture.frames) frame = mirrored(frame);
  for (RootPlace& place : capture.root) place = {place.position * Vec3(-1, 1, 1), -place.yaw};
  return capture;
}

Capture joined(Capture first, const Capture& second, float seconds) {
  const LocalPose seam = first.frames.back();
  if (first.root.empty() || second.root.empty()) first.root.clear();
  const RootPlace root = first.root.empty() ? RootPlace{} : first.root.back();
  for (std::size_t i = 1; i <= second.last(); ++i) {
    LocalPose& pose = first.frames.emplace_back(second.frames[i]);
    nudge(pose, second.frames.front(), seam, 1 - ease(second.time_of(i) / seconds));
    if (first.root.empty()) continue;
    first.root.push_back({root.position + second.root[i].position - second.root[0].position,
                          root.yaw + second.root[i].yaw - second.root[0].yaw});
  }
  first.length += second.length;
  return first;
}

void shift(Capture& capture, Vec3 by) {
  for (LocalPose& frame : capture.frames) frame.pelvis += by;
  for (RootPlace& place : capture.root) place.position += by;
}

void turn(LocalPose& pose, float degrees) {
  const Quat rotation = rotation_about(world_up, degrees);
  pose.pelvis = rotation * pose.pelvis;
  pose.rotations[Bone::pelvis] = unit(rotation * pose.rotations[Bone::pelvis]);
}

void turn(Capture& capture, float degrees) {
  for (LocalPose& frame : capture.frames) turn(frame, degrees);
  for (RootPlace& place : capture.root) place.position = from_frame(direction_of_yaw(degrees), place.position);
}

void close_loop(Capture& capture) {
  const LocalPose first = capture.frames.front();
  const LocalPose last = capture.frames.back();
  for (std::size_t i = 1; i <= capture.last(); ++i) {
    nudge(capture.frames[i], last, first, capture.time_of(i) / capture.length);
  }
  capture.root.clear();
}

float pose_distance(const Skeleton& skeleton, const LocalPose& a, const LocalPose& b) {
  const Joints first = to_joints(skeleton, a);
  const Joints second = to_joints(skeleton, b);
  float sum = 0;
  for (std::size_t i = 0; i < bone_count; ++i) {
    sum += glm::distance(first[i].position - a.pelvis, second[i].position - b.pelvis);
  }
  return sum / bone_count;
}

bool loops(const Capture& capture) {
  // Metres, and the seconds of one frame at the lowest rate in common use.
  constexpr float unseen = 0.004F;
  constexpr float one_frame = 1.0F / 24;
  const LocalPose& first = capture.frames.front();
  return pose_distance(capture.skeleton, first, capture.frames.back()) <
         unseen + 1.2F * pose_distance(capture.skeleton, first, capture.at(one_frame));
}

float facing_of(const Capture& capture, std::size_t first, std::size_t last) {
  Vec3 left(0.0F);
  for (std::size_t i = first; i <= last; ++i) {
    const Joints joints = capture.joints(i);
    left += (joints[Bone::pelvis].rotation * left_axis) + (joints[Bone::chest].rotation * left_axis);
  }
  return yaw_of(glm::cross(left, world_up));
}

std::vector<Vec3> smoothed_pelvis(const Capture& capture, float seconds) {
  const auto widest = static_cast<std::size_t>(seconds / capture.step());
  std::vector<Vec3> path;
  for (std::size_t i = 0; i <= capture.last(); ++i) {
    const std::size_t reach = std::min({widest, i, capture.last() - i});
    Vec3 sum(0.0F);
    for (std::size_t j = i - reach; j <= i + reach; ++j) sum += capture.frames[j].pelvis;
    path.push_back(sum / static_cast<float>(2 * reach + 1));
  }
  return path;
}

}  // namespace traceur::io
