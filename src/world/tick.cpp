// The order of a tick. Within a stage, characters are independent, so any thread may take any of them.
#include <algorithm>
#include <cstddef>

#include "world/actor.hpp"
#include "world/navigating.hpp"

namespace traceur {
namespace {

// A crowd's state is larger than the processor's cache, so the next character's is fetched while this one is worked on.
void prefetch([[maybe_unused]] const void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef __GNUC__
  constexpr std::size_t cache_line = 64;
  for (std::size_t at = 0; at < bytes; at += cache_line) __builtin_prefetch(static_cast<const char*>(memory) + at);
#endif
}

template <typename Work>
void for_each_character(Simulation& simulation, const Work& work) {
  struct Context {
    Simulation& simulation;
    const Work& work;
  } context{simulation, work};
  const TaskRunner::Task task = [](void* opaque, std::size_t begin, std::size_t end, std::size_t worker) {
    const Context& shared = *static_cast<Context*>(opaque);
    for (std::size_t i = begin; i < end; ++i) {
      Character& character = shared.simulation.state.characters[i];
      if (i + 1 < end) {
        const Character& next = shared.simulation.state.characters[i + 1];
        prefetch(&next, sizeof(Tuning));
        prefetch(&next.state, offsetof(CharacterState, combat) + offsetof(CombatState, team));
      }
      if (character.present) shared.work(character, shared.simulation.workers[worker]);
    }
  };
  const std::size_t count = simulation.state.characters.size();
  if (simulation.def.tasks != nullptr && count > 1) {
    simulation.def.tasks->run(count, task, &context);
  } else {
    task(&context, 0, count, 0);
  }
}

void publish_events(Simulation& simulation) {
  Vector<RaisedEvent>& all = simulation.raised_by_calls;
  const auto from_calls = static_cast<std::ptrdiff_t>(all.size());
  for (Worker& worker : simulation.workers) {
    all.insert(all.end(), worker.raised.begin(), worker.raised.end());
    worker.raised.clear();
  }
  std::sort(all.begin() + from_calls, all.end(), [](const auto& a, const auto& b) { return a.order < b.order; });
  simulation.state.events.clear();
  for (const RaisedEvent& raised : all) {
    simulation.state.events.push_back(raised.event);
    simulation.state.characters[raised.event.character.index].state.events_raised = 0;
  }
  all.clear();
}

// A handler may change anything, the events and the handlers included, so no reference is kept across a call.
void call_volume_handlers(Simulation& simulation) {
  const auto& all = simulation.volume_handlers;
  const std::uint64_t tick = simulation.state.tick;
  for (std::size_t i = 0; !all.empty() && simulation.state.tick == tick && i < simulation.state.events.size(); ++i) {
    const Event event = simulation.state.events[i];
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

}  // namespace

void World::step() {
  Simulation& simulation = *simulation_;
  Stopwatch stopwatch(simulation.def.clock);
  ++simulation.state.tick;
  const bool body_jumped = simulation.state.bodies.update(*simulation.scene, simulation.tick_seconds);
  const bool level_changed = body_jumped || simulation.level_has_changed();
  if (body_jumped) simulation.workers.front().diagnostics.note(Diagnostic::body_jumped);
  const bool has_bodies = !simulation.state.bodies.all().empty();
  simulation.checked_revision = simulation.scene->revision();

  simulation.state.markup.volumes.index();
  const bool has_paths = simulation.state.markup.paths.size() > simulation.state.markup.vacancies.size();

  refresh_navigation(simulation);
  if (gather_roster(simulation)) {
    for_each_character(simulation, [&](Character& character, Worker& worker) {
      if (character.state.mind.period != 0) think(simulation, character, worker);
    });
  }
  simulation.cost.thinking = stopwatch.lap();
  navigate(simulation);
  simulation.cost.navigating = stopwatch.lap();

  for_each_character(simulation, [&](Character& character, Worker& worker) {
    const CharacterState& state = character.state;
    simulation.separation.note_start(character.id.index, state.motion.position);
    if (has_bodies || state.motion.carried != Vec3(0.0F) || !state.riding.pins.empty()) {
      Actor(simulation, character, worker).ride();
    }
    if (!state.riding.pins.empty()) return;
    if (wants_action(state)) Actor(simulation, character, worker).choose_action();
    if (has_paths && !character.state.volumes.empty()) Actor(simulation, character, worker).try_paths();
    if (state.input.traverse || state.input.drop || state.driver == Driver::move)
      Actor(simulation, character, worker).plan();
  });
  simulation.cost.planning = stopwatch.lap();

  for_each_character(simulation, [&](Character& character, Worker& worker) {
    Actor(simulation, character, worker).advance(level_changed);
    if (character.state.combat.striking) worker.strikers.push_back(character.id.index);
    if (simulation.state.bodies.any_loose()) Actor(simulation, character, worker).push_bodies(worker);
  });
  publish_pushes(simulation);
  if (simulation.def.characters_collide && simulation.state.characters.size() > 1)
    simulation.separation.run(simulation);
  fight(simulation, level_changed);
  simulation.cost.moving = stopwatch.lap();

  if (!simulation.state.pose_instances.empty()) {
    for_each_character(simulation, [&](Character& character, Worker& worker) {
      const std::size_t next = character.id.index + std::size_t{1};
      if (next < simulation.state.pose_instances.size())
        prefetch(&simulation.state.pose_instances[next], sizeof(PoseInstance));
      Actor(simulation, character, worker).pose();
    });
  }
  simulation.cost.posing = stopwatch.lap();

  simulation.caches.rebalance(*simulation.scene);
  publish_events(simulation);
  if (simulation.def.logger != nullptr) simulation.log.report(simulation);
  simulation.cost.events = stopwatch.lap();
  call_volume_handlers(simulation);
}

}  // namespace traceur
