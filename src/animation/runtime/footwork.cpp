#include "animation/runtime/footwork.hpp"

#include <algorithm>

#include "traceur/pose/limbs.hpp"
#include "traceur/timeline/curves.hpp"

namespace traceur {
namespace {

// The share of the body's height above which a foot is off the ground. A captured foot never lies quite on it.
constexpr float least_lift = 0.011F;
// Seconds between looks for the end of a step.
constexpr float search_step = 1.0F / 60;

Vec3 root_travel(const PoseFrame& frame, float from, float to) {
  const Montage& montage = *frame.action.montage;
  const Vec3 travel = root_at(montage, to).position - root_at(montage, std::max(from, 0.0F)).position;
  return from_frame(frame.forward, flat(travel)) * (frame.body.height / montage.body_height);
}

}  // namespace

FootPose in_pose_space(const PoseFrame& frame, FootPose foot) {
  foot.place = from_frame(frame.forward, foot.place * frame.scale);
  foot.yaw += frame.motion.yaw;
  return foot;
}

void Footwork::cue(const PoseFrame& frame, const Clip& clip, float rate, Stride& stride) {
  const float time = frame.action.time;
  const float lift = least_lift * frame.animations.skeleton.height;
  const Vec3 expected = root_travel(frame, time - frame.seconds, time);
  if (const float squared = glm::dot(expected, expected); squared > 0.04F * frame.seconds * frame.seconds) {
    headway = damp(headway, glm::clamp(glm::dot(frame.moved, expected) / squared, 0.0F, 1.0F), 40, frame.seconds);
  }

  const Feet feet = frame.animations.feet_at(clip, time * rate);
  for (const std::size_t side : sides) {
    const bool was_aloft = aloft[side];
    aloft[side] = feet[side].place.y > lift || (was_aloft && time < landing_times[side]);
    if (aloft[side] && time >= landing_times[side]) {
      landing_times[side] = time;
      do {
        landing_times[side] += search_step;
        landings[side] = frame.animations.feet_at(clip, landing_times[side] * rate)[side];
      } while (landings[side].place.y > 0.25F * lift && landing_times[side] < frame.action.montage->length);
    }
    FootCue& cue = stride.feet[side];
    cue = {.now = in_pose_space(frame, feet[side]), .swinging = aloft[side], .lands = was_aloft && !aloft[side]};
    cue.landing = cue.now;
    if (!aloft[side]) continue;
    cue.time_to_land = landing_times[side] - time;
    cue.landing = in_pose_space(frame, landings[side]);
    cue.landing.place += root_travel(frame, time, landing_times[side]) * headway;
    stepped = true;
  }
  stride.stepping = stepped;
  stride.restarted = stride.braking = false;
}

}  // namespace traceur
