// What the game has asked of a character's pose.
#include "world/saving/fields.hpp"

namespace traceur {

static void transfer(Archive& archive, Fade& fade) {
  TRACEUR_ALL_FIELDS(archive, fade, from, to, seconds, since);
  archive.expect(std::min({from, to, seconds}) >= 0 && std::max(from, to) <= 1, "a fade is out of range");
}

static void transfer(Archive& archive, BoneMask& mask) { TRACEUR_ALL_FIELDS(archive, mask, bits); }

static void transfer(Archive& archive, AnimationLayer& layer) {
  TRACEUR_ALL_FIELDS(archive, layer, clip, mask, weight, fade, loops, additive, rate);
}

void transfer(Archive& archive, PoseControls& controls) {
  [[maybe_unused]] auto& [used, slots, targets, look, given, given_weight] = controls;
  archive(used);
  if (!used) return;
  // Each part is left out while it has never been used.
  const auto part = [&](bool is_used, auto& value, const auto& fields) {
    archive(is_used);
    if (!is_used) return;
    fields();
    if (archive.reading()) archive.expect(validate(value).has_value(), "a layer, a target or a pose is not valid");
  };
  for (PoseControls::Slot& slot : slots) {
    part(!slot.layer.clip.empty(), slot.layer, [&] { TRACEUR_ALL_FIELDS(archive, slot, layer, weight, started); });
  }
  for (IkTarget& target : targets) {
    part(target.weight > 0, target, [&] {
      LimbTarget& place = target;
      TRACEUR_ALL_FIELDS(archive, place, point, normal, weight, grip, fingers);
      archive(target.body, target.on_character);
    });
  }
  part(true, controls.look,
       [&] { TRACEUR_ALL_FIELDS(archive, controls.look, point, weight, max_yaw, max_pitch, chest); });
  part(given_weight.from > 0 || given_weight.to > 0, controls.given, [&] {
    auto& [pose, mask, weight, fade] = controls.given;
    archive(pose.pelvis, mask, weight, fade, controls.given_weight);
    for (Quat& rotation : pose.rotations) archive(rotation);
  });
}

}  // namespace traceur
