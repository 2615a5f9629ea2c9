// Where a weapon sits on a posed body. Metres. Any thread may call these functions.
#pragma once

#include "traceur/combat/weapon.hpp"
#include "traceur/pose/rotation.hpp"

namespace traceur {

/// Metres, for a body 1.8 m tall: from a bow's grip back to its slack string, and up to where the arrow lies.
inline constexpr float brace_height = 0.17F;
inline constexpr float arrow_shelf = 0.05F;

/// The chest stands in for a name that no bone has.
Bone bone_of(const Socket& socket);
/// The side of the hand that holds a weapon.
inline std::size_t side_of(const Weapon& weapon) { return weapon.in_hand.bone.view().ends_with("_l") ? 0 : 1; }
/// Takes +Y to `along`, and +Z as near to `facing` as that allows.
Quat pointing(Vec3 along, Vec3 facing);
/// The grip of a weapon in `socket`. `size` is the body's height over 1.8 m.
Transform socket_on(const Joints& joints, const Socket& socket, float size);
/// Where the socket's joint must be, for the weapon to be at `grip`.
Transform joint_for(const Socket& socket, const Transform& grip, float size);
/// Where the fingers of one hand hold a bow's string.
Socket string_fingers(std::size_t side);

/// When a montage has the notify of that name; `otherwise` if it has none.
float time_of(const Montage& montage, const Name& notify, float otherwise = 0);

}  // namespace traceur
