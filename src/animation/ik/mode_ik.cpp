#include "animation/ik/mode_ik.hpp"

#include <algorithm>

#include "animation/ik/limb_placement.hpp"
#include "traceur/pose/sockets.hpp"

namespace traceur {
namespace {

// Per second: how fast the tilt follows what is asked, and how fast the body settles once no hand pulls it.
constexpr float body_follow_rate = 12;
// In body radii: how far a hand may take the body from its capsule.
constexpr float longest_pull = 1;

}  // namespace

bool is_usable(const ModePose& pose, Point position) {
  // Metres and seconds, far past any use.
  constexpr float most = 1e6F;
  const auto is_sound = [&](const LimbTarget& target) {
    return target.weight == 0 ||
           (glm::distance(target.point, position) < most && glm::length(target.normal) < most &&
            glm::length(target.fingers) < most && is_finite(target.weight) && is_finite(target.grip));
  };
  return std::abs(pose.time) < most && is_finite(pose.blend) && std::abs(pose.stance_width) < 10 &&
         std::abs(glm::dot(pose.tilt, pose.tilt) - 1) < 0.5F && std::ranges::all_of(pose.targets, is_sound);
}

bool ModeIk::has_hands(const Weapon* weapon) const {
  return !at_rest_ && std::ranges::any_of(sides, [&](std::size_t side) {
    const bool is_needed = weapon == nullptr || weapon->kind == WeaponKind::bow || side_of(*weapon) == side;
    return is_needed && limbs_[static_cast<std::size_t>(arm(side))].weight > 0;
  });
}

void ModeIk::move_body(const PoseFrame& frame, bool standing, Joints& joints) {
  if (at_rest_ && frame.mode == nullptr) return;
  static constexpr ModePose nothing;
  const ModePose& asked = frame.mode != nullptr ? *frame.mode : nothing;
  tilt_ = blend(asked.tilt, tilt_, decay(body_follow_rate, frame.seconds));
  shift_ = damp(shift_, Vec3(0.0F), body_follow_rate, frame.seconds);
  const Vec3 pelvis = joints[Bone::pelvis].position;
  for (Transform& joint : joints) joint = {pelvis + tilt_ * (joint.position - pelvis), tilt_ * joint.rotation};

  for (const Limb limb : all_limbs) {
    const LimbTarget& target = asked.target(limb);
    LimbState& state = limbs_[static_cast<std::size_t>(limb)];
    if (target.weight > 0) {
      state = {frame.to_pose_space(target.point), unit_or(target.normal, world_up), state.weight,
               glm::clamp(target.grip, 0.0F, 1.0F), target.fingers};
    }
    state.weight = toward(state.weight, glm::clamp(target.weight, 0.0F, 1.0F), frame.seconds / target_blend_time);
    if (is_leg(limb) || standing || target.weight <= 0) continue;
    const Hold hold{.point = target.point, .normal = state.normal};
    const Vec3 span = place_hand(frame, hold, side_of(limb), frame.forward, state.fingers).end.position -
                      joints[chain_of(limb).root].position - shift_;
    shift_ += (span - at_most(span, 0.97F * length_of(frame.skeleton, limb))) * (state.weight * state.weight);
  }
  shift_ = at_most(shift_, longest_pull * frame.body.radius);
  for (Transform& joint : joints) joint.position += shift_;
  at_rest_ = tilt_.w * tilt_.w == 1 && shift_ == Vec3(0.0F) &&
             std::ranges::all_of(limbs_, [](const LimbState& limb) { return limb.weight == 0; });
}

void ModeIk::fit_limbs(const PoseFrame& frame, Pose& pose) const {
  if (at_rest_) return;
  for (const Limb limb : all_limbs) {
    const LimbState& state = limbs_[static_cast<std::size_t>(limb)];
    if (state.weight == 0) continue;
    const std::size_t side = side_of(limb);
    const Hold hold{.point = frame.to_world(state.point), .normal = state.normal};
    const Placement held = is_leg(limb) ? place_foot(frame, hold, side, frame.forward, pose.joints, state.fingers)
                                        : place_hand(frame, hold, side, frame.forward, state.fingers);
    const Transform clip = pose.joints[chain_of(limb).end];
    const float share = ease(state.weight);
    const float toe_bend = is_leg(limb) ? glm::mix(toe_bend_of(pose.joints, side), held.toe_bend, share) : 0.0F;
    reach(frame.skeleton, limb, glm::mix(clip.position, held.end.position, share), pose.joints);
    turn_end(frame.skeleton, limb, blend(clip.rotation, held.end.rotation, share), toe_bend, pose.joints);
    if (!is_leg(limb)) pose.grips[side] = state.grip * share;
    // Metres.
    constexpr float touching = 0.01F;
    const bool is_there = glm::distance(pose.joints[chain_of(limb).end].position, held.end.position) < touching;
    pose.contact(limb) = {state.weight == 1 && is_there, false, hold.point};
  }
}

}  // namespace traceur
