#include "animation/runtime/pose_system.hpp"

#include <algorithm>

#include "traceur/core/text.hpp"
#include "traceur/pose/limbs.hpp"
#include "traceur/pose/mannequin.hpp"

namespace traceur {
namespace {

void pose_character(MovementContext& context, const Fighter& fighter, PoseInstance& instance) {
  const Character& character = context.character;
  const FootSettings& feet = character.tuning.feet;
  const ModeStatus status = context.status();
  PoseInput input{*instance.animations, feet, context.body(), character.motion, character.shape, context.seconds()};
  if (character.montage) {
    input.plan = status.plan;
    if (!status.in_run_up) input.montage = character.montage.get();
    if (!status.in_run_up) input.montage_time = status.montage_time;
  }
  if (status.path && character.path) {
    input.path = character.path->path.get();
    input.path_run = &character.path->run;
    input.path_style = character.path->kind->style;
  }
  std::optional<ModePose> asked;
  if (context.mode().pose != nullptr) {
    asked = {.time = context.seconds_in_mode()};
    context.mode().pose(context.calling(character.mode), *asked);
    if (is_usable(*asked, character.motion.position)) input.mode = &*asked;
  }
  input.dead = character.dead;
  input.landed_hard = character.landed_hard;
  input.feet_off = std::ranges::any_of(feet.off_in, [&](const Name& name) {
    const State state = state_of(character, fighter, status);
    return name.view() == name_of(state) || (state == State::custom && name == context.mode().name);
  });
  input.action = action_of(fighter);
  input.weapon = fighter.loadout.weapon(fighter.combat.in_hand);
  input.weapons = fighter.loadout.weapons;
  input.feet_off = input.feet_off || (feet.off_while_armed && input.weapon != nullptr);
  TrackedLevel level = context.surroundings_at(character.motion.position);
  instance.poser.advance(input, level);

  for (const Limb limb : all_limbs) {
    const Contact& contact = instance.poser.pose().contact(limb);
    if (!contact.began) continue;
    Event& event = context.raise(is_leg(limb) ? EventKind::footstep : EventKind::hand_plant, name_of(limb));
    event.place = contact.place;
    event.body = contact.body;
    event.surface = contact.surface;
  }
}

}  // namespace

void PoseSystem::start(Character& character, const AnimationSetRef& animations) {
  if (!animations && !mannequin) mannequin = mannequin_animations();
  const AnimationSetRef& chosen = animations ? animations : mannequin;
  const std::uint32_t index = character.id.index;
  if (index >= instances.size()) instances.resize(index + 1);
  if (instances[index].animations == chosen) return;
  instances[index].animations = chosen;
  MovementContext context = movement.context(character);
  pose_afresh(context);
}

void PoseSystem::stop(const Character& character) {
  if (PoseInstance* instance = of(character)) instance->animations.reset();
}

void PoseSystem::pose_all() {
  if (instances.empty()) return;
  movement.for_each_character([this](Character& character, std::size_t worker) {
    const std::size_t next = character.id.index + std::size_t{1};
    if (next < instances.size()) prefetch(&instances[next], sizeof(PoseInstance));
    PoseInstance* instance = of(character);
    if (instance == nullptr) return;
    MovementContext context = movement.context(character, worker);
    pose_character(context, combat.of(character), *instance);
  });
}

void PoseSystem::pose_afresh(MovementContext& context) {
  PoseInstance* instance = of(context.character);
  if (instance == nullptr) return;
  instance->poser = {};
  pose_character(context, combat.of(context.character), *instance);
}

Result<> check_sockets(const Weapon& weapon) {
  for (const Socket* socket : {&weapon.in_hand, &weapon.stowed}) {
    if (std::ranges::count(enum_names<Bone>, socket->bone.view()) == 0) {
      return fail("the weapon " + quoted_text(weapon.name) + ": no bone is named " + quoted_text(socket->bone));
    }
  }
  return {};
}

}  // namespace traceur
