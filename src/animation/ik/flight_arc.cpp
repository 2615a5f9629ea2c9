#include "animation/ik/flight_arc.hpp"

#include "movement/parkour/follower.hpp"

namespace traceur {

void FlightArc::begin(const PoseFrame& frame, const Clip& clip, bool mirrored, const Pose& last, float lands) {
  const Plan& plan = *frame.plan;
  const Waypoint landing = at_montage_time(plan, lands);
  LocalPose pose = sample(clip, lands);
  if (mirrored) pose = traceur::mirrored(pose);
  pose.pelvis *= frame.scale;
  lands_ = lands;
  begin_ = at_montage_time(plan, frame.montage_time).time - frame.seconds;
  end_ = landing.time;
  from_ = Vec3(last.origin - plan.origin) + centre_of_mass(frame.skeleton, last.joints);
  to_ =
      landing.position + centre_of_mass(frame.skeleton, to_joints(frame.skeleton, pose, about(world_up, landing.yaw)));
}

Vec3 FlightArc::centre(const PoseFrame& frame) const {
  const float now = std::max(at_montage_time(*frame.plan, frame.montage_time).time, begin_);
  const float gravity = 0.5F / fall_for(1, frame.body);
  return frame.to_pose_space(frame.plan->origin) +
         glm::mix(from_, to_, (now - begin_) / std::max(end_ - begin_, frame.seconds)) +
         world_up * (gravity * (now - begin_) * (end_ - now) / 2);
}

}  // namespace traceur
