#include "traceur/pose/mannequin.hpp"

namespace traceur {

Skeleton mannequin_skeleton() {
  Skeleton skeleton;
  const auto place = [&skeleton](Bone bone, Vec3 position) {
    skeleton.rest[static_cast<std::size_t>(bone)] = position;
  };
  const auto place_pair = [&place](Bone left, Bone right, Vec3 position) {
    place(left, position);
    place(right, {-position.x, position.y, position.z});
  };
  skeleton.height = 1.8F;
  place(Bone::pelvis, {0, 0.98F, 0});
  place(Bone::spine, {0, 1.10F, 0});
  place(Bone::chest, {0, 1.28F, 0});
  place(Bone::neck, {0, 1.52F, 0});
  place(Bone::head, {0, 1.61F, 0});
  place_pair(Bone::clavicle_l, Bone::clavicle_r, {0.03F, 1.46F, 0});
  place_pair(Bone::upper_arm_l, Bone::upper_arm_r, {0.19F, 1.46F, 0});
  place_pair(Bone::forearm_l, Bone::forearm_r, {0.19F, 1.15F, 0});
  place_pair(Bone::hand_l, Bone::hand_r, {0.19F, 0.88F, 0});
  place_pair(Bone::thigh_l, Bone::thigh_r, {0.09F, 0.94F, 0});
  place_pair(Bone::shin_l, Bone::shin_r, {0.09F, 0.51F, 0});
  place_pair(Bone::foot_l, Bone::foot_r, {0.09F, 0.08F, 0});
  place_pair(Bone::toes_l, Bone::toes_r, {0.09F, 0.02F, 0.13F});
  skeleton.heel = {0, -0.08F, -0.06F};
  skeleton.toe = {0, -0.02F, 0.06F};
  skeleton.head_centre = {0, 0.075F, 0.015F};
  return skeleton;
}

}  // namespace traceur
