#include "traceur/pose/sockets.hpp"

#include <algorithm>

#include "traceur/pose/limbs.hpp"
#include "traceur/pose/rig.hpp"

namespace traceur {

Bone bone_of(const Socket& socket) {
  for (std::size_t i = 0; i < bone_count; ++i) {
    if (name_of(static_cast<Bone>(i)) == socket.bone.view()) return static_cast<Bone>(i);
  }
  return Bone::chest;
}

Quat pointing(Vec3 along, Vec3 facing) {
  const Vec3 up = unit_or(along, world_up);
  const Vec3 left = unit_or(glm::cross(up, facing), Vec3(0.0F));
  return from_axes(left != Vec3(0.0F) ? left : between(world_up, up) * left_axis, up);
}

Transform socket_on(const Joints& joints, const Socket& socket, float size) {
  const Transform& joint = joints[bone_of(socket)];
  return {joint.position + joint.rotation * (socket.position * size),
          joint.rotation * pointing(socket.along, socket.facing)};
}

Transform joint_for(const Socket& socket, const Transform& grip, float size) {
  const Quat rotation = grip.rotation * glm::conjugate(pointing(socket.along, socket.facing));
  return {grip.position - rotation * (socket.position * size), rotation};
}

Socket string_fingers(std::size_t side) {
  return {side == 0 ? "hand_l" : "hand_r", {-0.024F * outward(side), -0.1F, 0}, forward_axis, -world_up};
}

float time_of(const Montage& montage, const Name& notify, float otherwise) {
  const auto found = std::ranges::find(montage.notifies, notify, &Marker::name);
  return found != montage.notifies.end() ? found->time : otherwise;
}

}  // namespace traceur
