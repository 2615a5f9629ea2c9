#include "animation/runtime/pose_system.hpp"

#include <algorithm>
#include <utility>

#include "traceur/core/text.hpp"
#include "traceur/pose/limbs.hpp"
#include "traceur/pose/mannequin.hpp"

namespace traceur {
namespace {

std::optional<LimbTarget> in_world(const IkTarget& given, const MovementContext& context) {
  BodyPlacement frame;
  if (given.on_character) frame = {context.motion().position, about(world_up, context.motion().yaw)};
  if (given.body) {
    const BodyMotion* holder = context.world.bodies.find(given.body);
    if (holder == nullptr) return std::nullopt;
    frame = holder->body.placement;
  }
  return LimbTarget{frame.position + glm::dquat(frame.rotation) * given.point, frame.rotation * given.normal,
                    given.weight, given.grip, frame.rotation * given.fingers};
}

// A limb that the mode leaves alone may be asked for by the game's montage, and then by the game.
void add_targets(const MovementContext& context, const PoseInput& input, std::optional<ModePose>& asked) {
  const auto offer = [&](Limb limb, const LimbTarget& target) {
    if (!asked) asked.emplace();
    if (asked->target(limb).weight == 0) asked->target(limb) = target;
  };
  if (const std::optional<MontageRun>& run = context.character.montage_run; context.character.montage && run) {
    for (const Hold& hold : run->holds) {
      const float time = input.montage_time;
      if (time >= hold.begin - target_blend_time * run->rate && time <= hold.end)
        offer(hold.limb, {hold.point, hold.normal, 1});
    }
  }
  const bool is_busy =
      input.path != nullptr || (input.plan != nullptr && input.montage != nullptr && !frees_hands(*input.plan));
  if (input.controls == nullptr || input.dead || is_busy) return;
  for (const Limb limb : all_limbs) {
    const IkTarget& given = input.controls->targets[static_cast<std::size_t>(limb)];
    if (const std::optional<LimbTarget> target = given.weight > 0 ? in_world(given, context) : std::nullopt)
      offer(limb, *target);
  }
}

void raise_events(const PoseJob& job, MovementContext& context) {
  if (!job.missing.empty()) {
    context.raise(EventKind::missing_clip, job.missing);
    context.note(Diagnostic::missing_clip);
  }
  for (const Limb limb : all_limbs) {
    const Contact& contact = job.poser.pose().contact(limb);
    if (!contact.began) continue;
    Event& event = context.raise(is_leg(limb) ? EventKind::footstep : EventKind::hand_plant, name_of(limb));
    event.place = contact.place;
    event.body = contact.body;
    event.surface = contact.surface;
  }
}

}  // namespace

PoseTask::PoseTask(const PoseSystem& system, const MovementContext& context, PoseInstance& own, std::uint32_t ticks)
    : character(context.character),
      instance(own),
      level(context.surroundings_at(character.motion.position)),
      job(own.poser, input_for(system, context, ticks), level) {}

PoseInput PoseTask::input_for(const PoseSystem& system, const MovementContext& context, std::uint32_t ticks) {
  const Fighter& fighter = system.combat.of(character);
  const PoseControls& controls = system.controls[character.id.index];
  const FootSettings& feet = character.tuning.feet;
  const ModeStatus status = context.status();
  PoseInput input{*instance.animations, feet,
                  context.body(),       character.motion,
                  character.shape,      context.seconds() * static_cast<float>(ticks)};
  if (character.montage) {
    input.plan = status.plan;
    if (!status.in_run_up) input.montage = character.montage.get();
    if (!status.in_run_up) input.montage_time = status.montage_time;
  }
  if (status.path && character.path) {
    input.path = &path.emplace(context.world.placed(*character.path->path));
    input.path_run = &character.path->run;
    input.path_style = character.path->kind->style;
  }
  if (context.mode().pose != nullptr) {
    asked = {.time = context.seconds_in_mode()};
    context.mode().pose(context.calling(character.mode), *asked);
  }
  input.dead = character.dead;
  if (controls.used) input.controls = &controls;
  input.now = context.now();
  add_targets(context, input, asked);
  if (asked && is_usable(*asked, character.motion.position)) input.mode = &*asked;
  input.landed_hard = character.landed_hard;
  input.feet_off = std::ranges::any_of(feet.off_in, [&](const Name& name) {
    const State state = state_of(character, fighter, status);
    return name.view() == name_of(state) || (state == State::custom && name == context.mode().name);
  });
  // A swing that has rebounded does not follow through: the body goes back to its stance.
  if (fighter.combat.action != Action::attack || !fighter.combat.has_rebounded) input.action = action_of(fighter);
  if (input.action.attack != nullptr && !input.action.attack->blade.empty()) {
    constexpr float recovery = 0.3F;  // seconds
    input.dip =
        fighter.combat.dip * (1 - ease((input.action.time - input.action.attack->blade.back().time) / recovery));
  }
  input.weapon = fighter.loadout.weapon(fighter.combat.in_hand);
  input.weapons = fighter.loadout.weapons;
  input.feet_off = input.feet_off || (feet.off_while_armed && input.weapon != nullptr);
  const SurfaceDef* surface = context.surface();
  const bool slides = surface != nullptr && surface->friction < 1 && context.flags().free_moving;
  if (context.flags().free_moving) {
    const Input allowed = context.allowed_input();
    input.wanted =
        wanted_velocity(input.body, allowed, input.motion.crouched) * (surface != nullptr ? surface->speed : 1.0F);
    const Vec2 facing = allowed.face != Vec2(0.0F) ? allowed.face : allowed.move;
    // Only one that is losing speed has a use for it.
    if (facing != Vec2(0.0F) && glm::dot(input.wanted - input.motion.velocity, input.motion.velocity) < -1)
      input.wanted_yaw = yaw_of(on_ground(facing));
  }
  instance.poser.skid(input, slides ? surface->friction : 1.0F);
  return input;
}

void PoseSystem::start(Character& character, const AnimationSetRef& animations) {
  if (!animations && !mannequin) mannequin = mannequin_animations();
  const AnimationSetRef& chosen = animations ? animations : mannequin;
  const std::uint32_t index = character.id.index;
  if (index >= instances.size()) instances.resize(index + 1);
  if (instances[index].animations == chosen) return;
  if (!instances[index].animations) instances[index].pacing = {};
  instances[index].animations = chosen;
  MovementContext context = movement.context(character);
  pose_afresh(context);
}

void PoseSystem::stop(const Character& character) {
  if (PoseInstance* instance = of(character)) instance->animations.reset();
}

void PoseSystem::pose_all() {
  if (instances.empty()) return;
  movement.for_each_character(MovementSystem::Queries::mostly, [this](Character& character, std::size_t worker) {
    const std::size_t next = character.id.index + std::size_t{1};
    if (next < instances.size() && instances[character.id.index].pacing.interval == 1) {
      prefetch(&instances[next].poser, sizeof(Poser));
      prefetch(&instances[next]);
      prefetch(&controls[next].used);
      prefetch(&combat.state.fighters[next], sizeof(Fighter));
    }
    if (PoseInstance* instance = of(character)) advance(character, worker, *instance);
  });
  for (std::size_t worker = 0; worker < batches.size(); ++worker) finish_batch(worker);
}

void PoseSystem::advance(Character& character, std::size_t worker, PoseInstance& instance) {
  auto& [wanted, interval, age] = instance.pacing;
  if (++age < interval) return show(character, instance, false);
  if (interval == 1 && wanted > 1) instance.shown = instance.poser.pose();
  auto& [tasks, jobs] = batches[worker];
  PoseTask& task =
      tasks[jobs.size()].emplace(*this, movement.context(character, worker), instance, std::exchange(age, 0));
  if (!instance.poser.animate(task.job)) {
    tasks[jobs.size()].reset();
    return show(character, instance, true);
  }
  jobs.push_back(&task.job);
  // Two whose triangles are in the worker's overflow would fetch them again at every stage.
  const TriangleCache& cache = movement.caches[character.id.index];
  if (jobs.full() || cache.demand() > cache.capacity()) finish_batch(worker);
}

void PoseSystem::finish_batch(std::size_t worker) {
  auto& [tasks, jobs] = batches[worker];
  Poser::fit(jobs);
  jobs.clear();
  for (std::optional<PoseTask>& task : tasks) {
    if (!task) return;
    MovementContext context = movement.context(task->character, worker);
    raise_events(task->job, context);
    show(task->character, task->instance, true);
    task.reset();
  }
}

void PoseSystem::show(const Character& character, PoseInstance& instance, bool was_due) const {
  auto& [wanted, interval, age] = instance.pacing;
  if (was_due && (interval != 1 || wanted != 1)) {
    // It catches up a tick at a time. Characters slow down on different ticks, so that the work is level.
    const bool is_its_turn = interval > 1 || (movement.state.tick + character.id.index) % wanted == 0;
    interval = interval > wanted ? interval - 1 : is_its_turn ? wanted : 1;
  }
  if (interval == 1) return;
  instance.shown = interpolate(instance.shown, instance.poser.pose(), 1 / static_cast<float>(interval - age));
  instance.shown.origin = character.motion.position;
  for (Contact& contact : instance.shown.contacts) contact.began = contact.began && was_due;
}

void PoseSystem::pose_afresh(MovementContext& context) {
  PoseInstance* instance = of(context.character);
  if (instance == nullptr) return;
  instance->poser = {};
  PoseTask task(*this, context, *instance, 1);
  if (instance->poser.animate(task.job)) Poser::fit(std::array{&task.job});
  raise_events(task.job, context);
  instance->pacing = {instance->pacing.wanted};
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
