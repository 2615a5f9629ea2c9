#include "animation/ik/limb_placement.hpp"

namespace traceur {
namespace {

// Metres, for a body 1.8 m tall.
// From the middle of the palm's skin to the wrist: out of the surface, and back along the fingers.
constexpr float wrist_height = 0.032F;
constexpr float wrist_setback = 0.045F;
// Degrees that a heel lifts before the toes leave their hold.
constexpr float most_heel_lift = 65;

}  // namespace

Placement place_hand(const PoseFrame& frame, const Hold& hold, std::size_t side, Vec3 forward, Vec3 fingers) {
  // Fingers turn a little outward, which spares the wrist.
  const Vec3 splayed = forward + glm::cross(world_up, forward) * (0.25F * outward(side));
  if (fingers == Vec3(0.0F)) fingers = hold.normal.y > 0.5F ? splayed : world_up;
  const Quat rotation = palm_on(side, hold.normal, fingers);
  const Vec3 to_wrist = hold.normal * wrist_height + rotation * world_up * wrist_setback;
  return {{frame.to_pose_space(hold.point) + to_wrist * frame.size, rotation}};
}

Placement place_foot(const PoseFrame& frame, const Hold& hold, std::size_t side, Vec3 forward, const Joints& joints,
                     Vec3 toes) {
  const Skeleton& skeleton = frame.skeleton;
  const Chain chain = chain_of(leg(side));
  if (toes == Vec3(0.0F)) toes = hold.normal.y < 0.5F ? world_up : forward;
  const Vec3 along = unit_or(square_to(toes, hold.normal), forward);
  const Quat lying = from_axes(glm::cross(hold.normal, along), hold.normal);
  const Vec3 ball = frame.to_pose_space(hold.point) + hold.normal * 0.002F - lying * skeleton.toe;
  const Vec3 to_ball = skeleton.rest[toes_of(side)] - skeleton.rest[chain.end];
  const auto lifted = [&](float degrees) {
    const Quat rotation = lying * about(left_axis, degrees);
    return Placement{{ball - rotation * to_ball, rotation}, degrees};
  };
  const auto reaches = [&](float degrees) {
    return glm::distance(lifted(degrees).end.position, joints[chain.root].position) <
           0.985F * length_of(skeleton, leg(side));
  };
  const Vec3 pointing = joints[chain.end].rotation * forward_axis;
  float low =
      glm::clamp(atan2_degrees(-glm::dot(pointing, hold.normal), glm::dot(pointing, along)), 0.0F, most_heel_lift);
  if (reaches(low) || glm::dot(ball - joints[chain.root].position, along) > 0.1F * frame.size) return lifted(low);
  float high = most_heel_lift;
  for (int halving = 0; halving < 6; ++halving) (reaches((low + high) / 2) ? high : low) = (low + high) / 2;
  return lifted(high);
}

void turn_end(const Skeleton& skeleton, Limb limb, Quat rotation, float toe_bend, Joints& joints) {
  if (is_leg(limb)) {
    turn_foot(skeleton, side_of(limb), rotation, toe_bend, joints);
  } else {
    joints[chain_of(limb).end].rotation = rotation;
  }
}

}  // namespace traceur
