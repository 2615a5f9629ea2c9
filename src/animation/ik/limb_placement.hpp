// Puts a hand or a foot on a surface.
#pragma once

#include "animation/runtime/pose_frame.hpp"
#include "traceur/pose/limbs.hpp"

namespace traceur {

/// Where a hand or a foot is when it bears on a hold.
struct Placement {
  Transform end;
  float toe_bend = 0;
};

/// `forward` is level and unit: the way that the body faces. `fingers` is as in LimbTarget.
Placement place_hand(const PoseFrame& frame, const Hold& hold, std::size_t side, Vec3 forward,
                     Vec3 fingers = Vec3(0.0F));
/// The toes lie on the hold, and the heel lifts as the clip has it, or as far as the leg's length demands.
Placement place_foot(const PoseFrame& frame, const Hold& hold, std::size_t side, Vec3 forward, const Joints& joints,
                     Vec3 toes = Vec3(0.0F));
/// Turns a hand, or a foot and its toes.
void turn_end(const Skeleton& skeleton, Limb limb, Quat rotation, float toe_bend, Joints& joints);

}  // namespace traceur
