#include "traceur/view/interpolation.hpp"

#include <algorithm>

namespace traceur {

Appearance appearance_of(const CharacterView& character) {
  Appearance appearance{character.motion.position, character.motion.yaw, character.capsule,
                        character.tuning->controller.height, character.plan != nullptr && character.plan->hold_camera};
  if (character.pose != nullptr) appearance.pose = *character.pose;
  return appearance;
}

Pose interpolate(const Pose& from, const Pose& to, float blend) {
  Pose pose = to;
  pose.origin = glm::mix(from.origin, to.origin, static_cast<double>(blend));
  pose.scale = glm::mix(from.scale, to.scale, blend);
  const auto between = [blend](const Transform& a, const Transform& b) {
    return Transform{glm::mix(a.position, b.position, blend), glm::slerp(a.rotation, b.rotation, blend)};
  };
  for (std::size_t j = 0; j < pose.joints.size(); ++j) pose.joints[j] = between(from.joints[j], to.joints[j]);
  for (std::size_t i = 0; i < std::min(from.weapons.size(), to.weapons.size()); ++i) {
    pose.weapons[i] = between(from.weapons[i], to.weapons[i]);
  }
  if (from.nock && to.nock) pose.nock = glm::mix(*from.nock, *to.nock, blend);
  for (std::size_t side = 0; side < pose.grips.size(); ++side) {
    pose.grips[side] = glm::mix(from.grips[side], to.grips[side], blend);
  }
  pose.foot_ik.pelvis_offset = glm::mix(from.foot_ik.pelvis_offset, to.foot_ik.pelvis_offset, blend);
  for (std::size_t side = 0; side < pose.foot_ik.feet.size(); ++side) {
    const FootIk::Foot& first = from.foot_ik.feet[side];
    FootIk::Foot& foot = pose.foot_ik.feet[side];
    foot = {glm::mix(first.offset, foot.offset, blend), glm::slerp(first.rotation, foot.rotation, blend),
            glm::mix(first.weight, foot.weight, blend)};
  }
  return pose;
}

Appearance interpolate(const Appearance& from, const Appearance& to, float blend) {
  const auto part = static_cast<double>(blend);
  Appearance appearance = to;
  appearance.position = glm::mix(from.position, to.position, part);
  appearance.yaw = wrap_degrees(from.yaw + blend * wrap_degrees(to.yaw - from.yaw));
  appearance.capsule = {glm::mix(from.capsule.a, to.capsule.a, part), glm::mix(from.capsule.b, to.capsule.b, part),
                        glm::mix(from.capsule.radius, to.capsule.radius, blend)};
  if (from.pose && to.pose) appearance.pose = interpolate(*from.pose, *to.pose, blend);
  return appearance;
}

bool Interpolator::take(const World& world, CharacterId id) {
  before_ = now_;
  const std::optional<CharacterView> character = world.character(id);
  if (!character) return false;
  const auto is_teleport = [id](const Event& event) {
    return event.kind == EventKind::teleport && event.character == id;
  };
  const bool jumped = !tick_ || *tick_ + 1 != world.tick() || std::ranges::any_of(world.events(), is_teleport);
  tick_ = world.tick();
  now_ = appearance_of(*character);
  if (jumped) before_ = now_;
  return jumped;
}

}  // namespace traceur
