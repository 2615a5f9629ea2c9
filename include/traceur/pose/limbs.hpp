// IK and landmarks for the arms and legs of a posed skeleton. Metres and degrees. Any thread may call these functions.
#pragma once

#include "traceur/core/enum.hpp"
#include "traceur/pose/rotation.hpp"
#include "traceur/traversal/planner.hpp"

namespace traceur {

/// Index 0 is the left and 1 the right, wherever there is one of each.
inline constexpr std::array<std::size_t, 2> sides{0, 1};
/// +1 for the left, which lies along +X, and -1 for the right.
inline constexpr float outward(std::size_t side) { return side == 0 ? 1.0F : -1.0F; }
inline constexpr Limb leg(std::size_t side) { return side == 0 ? Limb::foot_l : Limb::foot_r; }
inline constexpr Limb arm(std::size_t side) { return side == 0 ? Limb::hand_l : Limb::hand_r; }
inline constexpr std::size_t side_of(Limb limb) { return is_any_of(limb, Limb::foot_l, Limb::hand_l) ? 0 : 1; }
inline constexpr std::array all_limbs{Limb::foot_l, Limb::foot_r, Limb::hand_l, Limb::hand_r};
inline constexpr bool is_leg(Limb limb) { return limb == Limb::foot_l || limb == Limb::foot_r; }

/// In heights of the body. Skeleton::head_bulk is what a head has beyond this.
inline constexpr float usual_head_radius = 0.062F;

/// The hip, knee and ankle; or the shoulder, elbow and wrist.
struct Chain {
  Bone root;
  Bone middle;
  Bone end;
};

inline constexpr Chain chain_of(Limb limb) {
  constexpr EnumTable<Limb, Chain> chains{{Limb::foot_l, Chain{Bone::thigh_l, Bone::shin_l, Bone::foot_l}},
                                          {Limb::foot_r, Chain{Bone::thigh_r, Bone::shin_r, Bone::foot_r}},
                                          {Limb::hand_l, Chain{Bone::upper_arm_l, Bone::forearm_l, Bone::hand_l}},
                                          {Limb::hand_r, Chain{Bone::upper_arm_r, Bone::forearm_r, Bone::hand_r}}};
  return chains[limb];
}
inline constexpr Bone toes_of(std::size_t side) { return side == 0 ? Bone::toes_l : Bone::toes_r; }

/// Metres from the hip to the ankle, or from the shoulder to the wrist, when straight.
float length_of(const Skeleton& skeleton, Limb limb);
/// Unit: the way that the knee or the elbow points, also when the limb is straight.
Vec3 bend_of(const Joints& joints, Limb limb);

/// Bends a limb so that its ankle or wrist is at `target`, or as near as it reaches. The foot or the hand keeps its
/// rotation. `pole` is as in TwoBoneJob.
void reach(const Skeleton& skeleton, Limb limb, Vec3 target, Joints& joints, Vec3 pole = Vec3(0.0F));
/// Turns a foot about its ankle, and bends its toes up by `toe_bend` degrees.
void turn_foot(const Skeleton& skeleton, std::size_t side, Quat rotation, float toe_bend, Joints& joints);
/// Degrees by which the toes are bent up.
float toe_bend_of(const Joints& joints, std::size_t side);
/// The rotation of a hand whose palm lies on a surface with the unit `normal`, with its fingers toward `fingers`.
Quat palm_on(std::size_t side, Vec3 normal, Vec3 fingers);

/// The two ends of the sole.
Vec3 heel_of(const Skeleton& skeleton, const Joints& joints, std::size_t side);
Vec3 toe_of(const Skeleton& skeleton, const Joints& joints, std::size_t side);
Vec3 head_centre_of(const Skeleton& skeleton, const Joints& joints);
/// By the shares of a person's mass in each part (de Leva, 1996).
Vec3 centre_of_mass(const Skeleton& skeleton, const Joints& joints);

/// Metres that the sole reaches ahead of the ankle.
TRACEUR_INLINE float sole_ahead(const Skeleton& skeleton) {
  return skeleton.rest[Bone::toes_l].z - skeleton.rest[Bone::foot_l].z + skeleton.toe.z;
}

/// From the point of the sole under a flat foot's ankle to the ankle, in the foot's frame, once the foot has rolled
/// by `pitch` degrees: over the ball for a positive one, and back on the heel for a negative one.
Vec3 rolled_ankle(const Skeleton& skeleton, float pitch);

}  // namespace traceur
