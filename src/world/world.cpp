// Making a world, reading it, and saving it. What a game does to its characters is in commands.cpp.
#include "traceur/world/world.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "world/actor.hpp"
#include "world/navigating.hpp"
#include "world/posing.hpp"

namespace traceur {

std::string_view name_of(EventKind kind) { return enum_name(kind); }

Character* Simulation::find(CharacterId id) {
  if (id.index >= state.characters.size()) return nullptr;
  Character& character = state.characters[id.index];
  return character.present && character.id == id ? &character : nullptr;
}

void Simulation::reserve_for_characters() {
  caches.provide_for(state.characters.size(), def.kernels);
  separation.provide_for(state.characters.size());
  provide_navigation(*this);
  provide_for_fights(*this);
  if (state.has_thinkers) roster.provide_for(state.characters.size());
  // Enough for every character to strike, and to be struck in the middle of its swing, on the same tick.
  const std::size_t events = 64 + 8 * state.characters.capacity();
  state.events.reserve(events);
  raised_by_calls.reserve(events);
  for (Worker& worker : workers) worker.raised.reserve(events);
  // Enough for every character to be pushing two bodies.
  pushes.reserve(64 + 2 * state.characters.capacity());
  for (Worker& worker : workers) worker.pushes.reserve(pushes.capacity());
}

void Simulation::resume(bool level_changed) {
  checked_revision = level_changed ? std::nullopt : std::optional(scene->revision());
  for (Character& character : state.characters) rehome(character.tree_instance.tree_state, def.allocator);
  note_markup_change(*this);
  pushes.clear();
  reserve_for_characters();
}

Result<World> World::create(const Scene& scene, const WorldDef& def) {
  for (const Result<>& checked :
       {check_range("tick_rate", def.tick_rate, 20, 240, "ticks a second"),
        check_range("kill_depth", def.kill_depth, 0, 100000, "m"),
        check_range("navigation_work", def.navigation_work, 0, WorldDef::most_navigation_work, "links a second")}) {
    if (!checked) return fail(checked.error().message);
  }
  auto simulation = make_hosted<Simulation>(def.allocator, scene, def);
  if (!scene.is_thread_safe()) simulation->def.tasks = nullptr;
  if (simulation->def.tasks != def.tasks && def.logger != nullptr) {
    def.logger->log(LogLevel::warning, "the task runner is not used, because the scene is not thread safe");
  }
  simulation->tick_seconds = 1 / def.tick_rate;
  simulation->state.tick_rate = def.tick_rate;
  simulation->state.seed = def.seed;
  simulation->default_moves = std::make_shared<const MoveTable>(default_move_table());
  simulation->default_reactions = default_reactions();
  for (PathKind& kind : default_path_kinds()) {
    simulation->state.markup.kinds.push_back(std::make_shared<const PathKind>(std::move(kind)));
  }
  const TaskRunner* tasks = simulation->def.tasks;
  const std::size_t workers = tasks != nullptr ? std::max<std::size_t>(tasks->worker_count(), 1) : 1;
  for (std::size_t i = 0; i < workers; ++i) simulation->workers.emplace_back(def.kernels, def.allocator);
  provide_navigation(*simulation);
  return World(std::move(simulation));
}

World::World(std::unique_ptr<Simulation> simulation) : simulation_(std::move(simulation)) {}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

std::uint64_t World::tick() const { return simulation_->state.tick; }
float World::tick_seconds() const { return simulation_->tick_seconds; }
std::span<const Event> World::events() const { return simulation_->state.events; }
std::span<const Arrow> World::arrows() const { return simulation_->state.arrows; }
std::span<const Push> World::pushes() const { return simulation_->pushes; }
TickCost World::cost() const { return simulation_->cost; }

std::optional<CharacterView> World::character(CharacterId id) const {
  const Character* character = simulation_->find(id);
  if (character == nullptr) return std::nullopt;
  const CharacterState& state = character->state;
  const Point feet = state.motion.position;
  CharacterView view{state_of(*character),
                     state.motion,
                     {feet + Point(state.shape.a), feet + Point(state.shape.b), state.shape.radius},
                     state.health,
                     state.input,
                     &character->tuning};
  if (state.driver == Driver::move) view.plan = &state.plan;
  view.montage = character->montage.get();
  if (view.montage != nullptr) view.montage_time = montage_time_of(state);
  if (state.driver == Driver::path) {
    view.path = state.path.path;
    view.path_distance = state.path.distance;
  }
  view.goal_status = state.agent.status;
  if (state.agent.steering && !state.agent.route.empty()) {
    view.route = {state.agent.route.begin() + state.agent.next, state.agent.route.end()};
  }
  view.volumes = {state.volumes.begin(), state.volumes.end()};
  if (state.obstacle) view.obstacle = &*state.obstacle;
  view.refusals = {state.refusals.begin(), state.refusals.end()};
  view.mind = mind_of(*character);
  const std::uint64_t since_refusal = simulation_->tick_of(state) - state.refused_on;
  view.refused_on = state.refused_on != 0 && since_refusal < tick() ? tick() - since_refusal : 0;
  view.team = state.combat.team;
  view.full_health = state.full_health;
  view.weapon = character->loadout.weapon(state.combat.in_hand);
  view.weapons = character->loadout.weapons;
  view.action = action_of(*character);
  if (const PoseInstance* pose_instance = pose_instance_of(*simulation_, *character)) {
    view.pose = &pose_instance->poser.pose();
    view.skeleton = &skeleton_of(*pose_instance->animations);
  }
  return view;
}

std::optional<Decision> World::preview(CharacterId id) const {
  Character* character = simulation_->find(id);
  if (character == nullptr) return std::nullopt;
  Actor actor(*simulation_, *character);
  if (!actor.can_start_move() || traceur::is_locked(*character, "traverse")) return std::nullopt;
  simulation_->state.markup.volumes.index();
  return actor.decide();
}

Snapshot World::snapshot() const {
  Snapshot snapshot;
  snapshot.saved_ = std::make_shared<const SavedWorld>(SavedWorld{simulation_->state, simulation_->raised_by_calls,
                                                                  simulation_->level_has_changed(), simulation_->scene,
                                                                  simulation_->scene->revision()});
  return snapshot;
}

Result<> World::restore(const Snapshot& snapshot, LevelState level) {
  if (!snapshot.saved_) return fail("the snapshot is empty");
  const SavedWorld& saved = *snapshot.saved_;
  if (saved.state.tick_rate != simulation_->def.tick_rate) {
    return fail("the snapshot was taken at " + short_text(saved.state.tick_rate) +
                " ticks a second, and this world runs at " + short_text(simulation_->def.tick_rate));
  }
  simulation_->state = saved.state;
  simulation_->raised_by_calls = saved.raised_by_calls;
  if (saved.scene != simulation_->scene || saved.revision != simulation_->scene->revision()) {
    for (Character& character : simulation_->state.characters) character.just_loaded = true;
  }
  simulation_->resume(saved.level_changed || level == LevelState::changed);
  return {};
}

}  // namespace traceur
