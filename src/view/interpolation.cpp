#include "traceur/view/interpolation.hpp"

#include <algorithm>

namespace traceur {

Appearance appearance_of(const CharacterView& character) {
  Appearance appearance{character.motion.position, character.motion.yaw, character.capsule,
                        character.tuning->controller.height, character.plan != nullptr && character.plan->hold_camera};
  if (character.pose != nullptr) appearance.pose = *character.pose;
  return appearance;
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
