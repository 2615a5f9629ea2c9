#include "world/posing.hpp"

#include <algorithm>

#include "animation/ik/limbs.hpp"
#include "traceur/pose/mannequin.hpp"
#include "world/actor.hpp"

namespace traceur {

PoseInstance* pose_instance_of(Simulation& simulation, const Character& character) {
  Vector<PoseInstance>& pose_instances = simulation.state.pose_instances;
  const std::uint32_t index = character.id.index;
  return index < pose_instances.size() && pose_instances[index].animations ? &pose_instances[index] : nullptr;
}

void Actor::pose() {
  PoseInstance* pose_instance = pose_instance_of(simulation_, character_);
  if (pose_instance == nullptr) return;
  const FootSettings& feet = character_.tuning.feet;
  PoseInput input{*pose_instance->animations, feet, body(), motion_, state_.shape, simulation_.tick_seconds};
  if (state_.driver == Driver::move) input.plan = &state_.plan;
  if (input.plan == nullptr || state_.progress.time > state_.plan.run_up) {
    input.montage = character_.montage.get();
    input.montage_time = montage_time_of(state_);
  }
  if (state_.driver == Driver::path) {
    input.path = character_.path.get();
    input.path_run = &state_.path;
    input.path_style = character_.path_kind->style;
  }
  input.dead = state_.dead;
  input.landed_hard = state_.landed_hard;
  input.feet_off = std::ranges::any_of(
      feet.off_in, [this](const Name& name) { return name.view() == name_of(state_of(character_)); });
  input.action = action_of(character_);
  input.weapon = character_.loadout.weapon(state_.combat.in_hand);
  input.weapons = character_.loadout.weapons;
  input.feet_off = input.feet_off || (feet.off_while_armed && input.weapon != nullptr);
  Surroundings level = surroundings_at(motion_.position);
  pose_instance->poser.advance(input, level);

  for (const Limb limb : all_limbs) {
    const Contact& contact = pose_instance->poser.pose().contact(limb);
    if (!contact.began) continue;
    Event& event = raise(is_leg(limb) ? EventKind::footstep : EventKind::hand_plant, name_of(limb));
    event.place = contact.place;
    event.body = contact.body;
    event.surface = contact.surface;
  }
}

void Actor::pose_afresh() {
  if (PoseInstance* pose_instance = pose_instance_of(simulation_, character_)) pose_instance->poser = {};
  pose();
}

Result<> World::set_posing(CharacterId id, const std::optional<Posing>& posing) {
  Simulation& simulation = *simulation_;
  Character* character = simulation.find(id);
  if (character == nullptr) return fail(no_character);
  Vector<PoseInstance>& pose_instances = simulation.state.pose_instances;
  if (!posing) {
    if (id.index < pose_instances.size()) pose_instances[id.index].animations.reset();
    return {};
  }
  if (!posing->animations && !simulation.mannequin) simulation.mannequin = mannequin_animations();
  const AnimationSetRef& animations = posing->animations ? posing->animations : simulation.mannequin;
  if (id.index >= pose_instances.size()) pose_instances.resize(id.index + 1);
  if (pose_instances[id.index].animations == animations) return {};
  pose_instances[id.index].animations = animations;
  Actor(simulation, *character).pose_afresh();
  return {};
}

}  // namespace traceur
