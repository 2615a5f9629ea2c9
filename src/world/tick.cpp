// The order of a tick. Within a stage, characters are independent, so any thread may take any of them.
#include <algorithm>

#include "world/simulation.hpp"

namespace traceur {
namespace {

// A handler may change anything, the events and the handlers included, so no reference is kept across a call.
void call_volume_handlers(Simulation& simulation) {
  const auto& all = simulation.volume_handlers;
  const std::uint64_t tick = simulation.movement.state.tick;
  for (std::size_t i = 0;
       !all.empty() && simulation.movement.state.tick == tick && i < simulation.movement.state.events.size(); ++i) {
    const Event event = simulation.movement.state.events[i];
    if (event.kind != EventKind::volume_start && event.kind != EventKind::volume_end) continue;
    const auto found = std::ranges::find_if(all, [&](const auto& entry) { return entry.first == event.name; });
    if (found == all.end()) continue;
    const std::shared_ptr<const VolumeHandlers> handlers = found->second;
    const auto& handler = event.kind == EventKind::volume_start ? handlers->start : handlers->end;
    if (handler) handler(event);
  }
}

class Stopwatch {
 public:
  explicit Stopwatch(double (*clock)()) : clock_(clock) { lap(); }

  double lap() {
    const double before = last_;
    if (clock_ != nullptr) last_ = clock_();
    return last_ - before;
  }

 private:
  double (*clock_)();
  double last_ = 0;
};

void plan(Simulation& simulation, Character& character, std::size_t worker) {
  MovementContext context = simulation.movement.context(character, worker);
  simulation.separation.note_start(character.id.index, character.motion.position);
  if (!context.world.bodies.all().empty() || character.motion.carried != Vec3(0.0F) || !character.riding.pins.empty() ||
      context.surface() != nullptr)
    context.ride();
  if (!character.riding.pins.empty()) return;
  Fighter& fighter = simulation.combat.of(character);
  if (wants_action(fighter.combat, character.input)) ActionPlayer(context, fighter).choose_action();
  context.choose_mode();
}

void move(Simulation& simulation, Character& character, std::size_t worker, bool level_changed) {
  MovementContext context = simulation.movement.context(character, worker);
  const MovementContext::Start start = context.advance(level_changed);
  Fighter& fighter = simulation.combat.of(character);
  if (fighter.combat.action != Action::none) ActionPlayer(context, fighter).run_action(start);
  context.finish_tick(start.feet);
  if (context.world.bodies.any_loose()) context.push_bodies(simulation.movement.workers[worker].pushes);
}

}  // namespace

void World::step() {
  Simulation& simulation = *simulation_;
  if (simulation.combat.in_rule) return;
  MovementSystem& movement = simulation.movement;
  const Scene& scene = movement.world.scene;
  Stopwatch stopwatch(simulation.def.clock);
  ++movement.state.tick;
  const bool body_jumped = movement.state.bodies.update(scene, tick_seconds());
  const bool level_changed = body_jumped || simulation.level_has_changed();
  if (body_jumped) movement.workers.front().diagnostics.note(Diagnostic::body_jumped);
  simulation.checked_revision = scene.revision();
  movement.state.markup.volumes.index();

  simulation.navigation.refresh(level_changed);
  simulation.ai.think();
  simulation.cost.thinking = stopwatch.lap();
  simulation.navigation.navigate();
  simulation.cost.navigating = stopwatch.lap();

  movement.for_each_character(MovementSystem::Queries::seldom,
                              [&](Character& character, std::size_t worker) { plan(simulation, character, worker); });
  simulation.cost.planning = stopwatch.lap();

  movement.for_each_character(MovementSystem::Queries::mostly, [&](Character& character, std::size_t worker) {
    move(simulation, character, worker, level_changed);
  });
  movement.publish_pushes();
  if (simulation.def.characters_collide && movement.state.characters.size() > 1) simulation.separation.run(movement);
  simulation.combat.fight(level_changed);
  simulation.cost.moving = stopwatch.lap();

  simulation.poses.pose_all();
  simulation.cost.posing = stopwatch.lap();

  movement.caches.rebalance(scene);
  movement.publish_events();
  if (simulation.def.logger != nullptr) simulation.log.report(movement, *simulation.def.logger);
  simulation.cost.events = stopwatch.lap();
  call_volume_handlers(simulation);
}

}  // namespace traceur
