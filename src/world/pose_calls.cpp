// What a game asks of a character's pose between ticks.
#include <algorithm>

#include "world/simulation.hpp"

namespace traceur {
namespace {

// Calls `change(controls, context)` if all is in order.
template <typename Change>
Result<> with_controls(Simulation& simulation, CharacterId id, const Result<>& checked, const Change& change) {
  return with_character(simulation, id, [&](MovementContext& self) {
    return checked.map([&] {
      PoseControls& controls = simulation.poses.controls[id.index];
      controls.used = true;
      change(controls, self);
    });
  });
}

Result<> check_slot(std::size_t slot) {
  return check_range("slot", static_cast<float>(slot), 0, AnimationLayer::slots - 1, "");
}

}  // namespace

Result<> World::set_pose_rate(CharacterId id, float rate) {
  const Character* character = simulation_->movement.find(id);
  if (character == nullptr) return fail(no_character);
  PoseInstance* instance = simulation_->poses.of(*character);
  if (instance == nullptr) return fail("the character is not posed");
  // Poses a second. Fewer cannot show a stride.
  constexpr float least_rate = 10;
  return check_range("rate", rate == 0 ? least_rate : rate, least_rate, 1000, "a second, or 0").map([&] {
    instance->pacing.wanted =
        rate == 0 ? 1 : std::max(static_cast<std::uint32_t>(simulation_->def.tick_rate / rate), 1U);
  });
}

Result<> World::play_layer(CharacterId id, std::size_t slot, const AnimationLayer& layer) {
  const Result<> checked = check_slot(slot).and_then([&] { return validate(layer); });
  return with_controls(*simulation_, id, checked, [&](PoseControls& controls, const MovementContext& self) {
    auto& [playing, weight, started] = controls.slots[slot];
    const bool is_there = weight.to > 0 || weight.at(self.now(), self.seconds()) > 0;
    const bool goes_on =
        is_there && layer.loops && playing.loops && playing.clip == layer.clip && playing.rate == layer.rate;
    if (!goes_on) started = self.now();
    playing = layer;
    weight.aim(layer.weight, layer.fade, self.now(), self.seconds());
  });
}

Result<> World::stop_layer(CharacterId id, std::size_t slot, float fade) {
  const Result<> checked = check_slot(slot).and_then([&] { return check_range("fade", fade, 0, 1000, "s"); });
  return with_controls(*simulation_, id, checked, [&](PoseControls& controls, const MovementContext& self) {
    controls.slots[slot].weight.aim(0, fade, self.now(), self.seconds());
  });
}

Result<> World::set_ik_target(CharacterId id, Limb limb, const IkTarget& target) {
  const std::span<const MovableBody> bodies = simulation_->movement.world.scene.movable_bodies();
  if (target.body && std::ranges::count(bodies, target.body, &MovableBody::id) == 0)
    return fail("the target's body is not a movable one of the scene; on a fixed one, give a point in the world");
  return with_controls(*simulation_, id, validate(target), [&](PoseControls& controls, const MovementContext&) {
    controls.targets[static_cast<std::size_t>(limb)] = target;
  });
}

Result<> World::look_at(CharacterId id, const std::optional<LookAt>& look) {
  return with_controls(*simulation_, id, validate(look.value_or(LookAt{})),
                       [&](PoseControls& controls, const MovementContext&) {
                         controls.look.weight = 0;
                         if (look) controls.look = *look;
                       });
}

Result<> World::override_pose(CharacterId id, const PoseOverride& given) {
  const Result<> checked = given.weight == 0 ? check_range("fade", given.fade, 0, 1000, "s") : validate(given);
  return with_controls(*simulation_, id, checked, [&](PoseControls& controls, const MovementContext& self) {
    controls.given_weight.aim(given.weight, given.fade, self.now(), self.seconds());
    if (given.weight == 0) return;
    controls.given = given;
    for (std::size_t bone = 0; bone < bone_count; ++bone) {
      if (!given.mask.has(bone)) controls.given.pose.rotations[bone] = no_rotation;
    }
  });
}

}  // namespace traceur
