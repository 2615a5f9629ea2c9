// Making a world, reading it, and saving it. What a game does to its characters is in commands.cpp.
#include "traceur/world/world.hpp"

#include <algorithm>

#include "traceur/core/text.hpp"
#include "world/simulation.hpp"

namespace traceur {

std::string_view name_of(EventKind kind) { return enum_name(kind); }

Result<World> World::create(const Scene& scene, const WorldDef& def) {
  for (const Result<>& checked :
       {check_range("tick_rate", def.tick_rate, 20, 240, "ticks a second"),
        check_range("kill_depth", def.kill_depth, 0, 100000, "m"),
        check_range("navigation_work", def.navigation_work, 0, WorldDef::most_navigation_work, "links a second")}) {
    if (!checked) return fail(checked.error().message);
  }
  WorldDef used = def;
  if (!scene.is_thread_safe()) used.tasks = nullptr;
  if (used.tasks != def.tasks && def.logger != nullptr) {
    def.logger->log(LogLevel::warning, "the task runner is not used, because the scene is not thread safe");
  }
  return World(make_hosted<Simulation>(def.allocator, scene, used));
}

World::World(std::unique_ptr<Simulation> simulation) : simulation_(std::move(simulation)) {}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

std::uint64_t World::tick() const { return simulation_->movement.state.tick; }
float World::tick_seconds() const { return simulation_->movement.world.tick_seconds; }
std::span<const Event> World::events() const { return simulation_->movement.state.events; }
std::span<const Arrow> World::arrows() const { return simulation_->combat.state.arrows; }
std::span<const Push> World::pushes() const { return simulation_->movement.pushes; }
std::span<const MovementMode> World::modes() const { return simulation_->movement.state.modes->all(); }
TickCost World::cost() const { return simulation_->cost; }

std::optional<CharacterView> World::character(CharacterId id) const {
  Character* character = simulation_->movement.find(id);
  if (character == nullptr) return std::nullopt;
  const MovementContext context = simulation_->movement.context(*character);
  const ModeStatus status = context.status();
  const Fighter& fighter = simulation_->combat.of(*character);
  const Agent& agent = simulation_->navigation.of(*character);
  CharacterView view{state_of(*character, fighter, status),
                     character->motion,
                     capsule_of(*character),
                     fighter.health,
                     character->input,
                     &character->tuning};
  view.wanted_tuning = character->next_tuning ? &*character->next_tuning : &character->tuning;
  view.contacts = &character->report.contacts;
  view.asleep = character->asleep_since.has_value();
  view.mode = context.mode().name;
  view.montage = character->montage.get();
  if (view.montage != nullptr) {
    view.plan = status.plan;
    view.montage_time = status.montage_time;
  }
  view.path = status.path;
  view.path_distance = status.path_distance;
  view.goal_status = agent.status;
  if (agent.steering && !agent.route.empty()) view.route = {agent.route.begin() + agent.next, agent.route.end()};
  view.volumes = {character->volumes.begin(), character->volumes.end()};
  if (character->obstacle) view.obstacle = &*character->obstacle;
  view.refusals = {character->refusals.begin(), character->refusals.end()};
  view.mind = simulation_->ai.view_of(*character);
  const std::uint64_t since_refusal = context.now() - character->refused_on;
  view.refused_on = character->refused_on != 0 && since_refusal < tick() ? tick() - since_refusal : 0;
  view.team = fighter.combat.team;
  view.full_health = fighter.full_health;
  view.weapon = fighter.loadout.weapon(fighter.combat.in_hand);
  view.weapons = fighter.loadout.weapons;
  view.action = action_of(fighter);
  if (const PoseInstance* instance = simulation_->poses.of(*character)) {
    view.pose = &instance->pose();
    view.skeleton = &skeleton_of(*instance->animations);
  }
  return view;
}

std::optional<Decision> World::preview(CharacterId id) const {
  Character* character = simulation_->movement.find(id);
  if (character == nullptr) return std::nullopt;
  const MovementContext context = simulation_->movement.context(*character);
  if (!context.can_grab() || context.is_locked("traverse")) return std::nullopt;
  simulation_->movement.state.markup.volumes.index();
  return context.plan(context.allowed_input());
}

Snapshot World::snapshot() const {
  Simulation& own = *simulation_;
  const Scene& scene = own.movement.world.scene;
  Snapshot snapshot;
  snapshot.saved_ = std::make_shared<const SavedWorld>(
      SavedWorld{own.movement.state, own.combat.state, own.navigation.copy_state(), own.ai.state, own.poses.instances,
                 own.poses.controls, own.def.tick_rate, own.level_has_changed(), &scene, scene.revision()});
  return snapshot;
}

Result<> World::restore(const Snapshot& snapshot, LevelState level) {
  if (simulation_->combat.in_rule) return fail(inside_hit_rule);
  if (!snapshot.saved_) return fail("the snapshot is empty");
  const SavedWorld& saved = *snapshot.saved_;
  Simulation& own = *simulation_;
  if (saved.tick_rate != own.def.tick_rate) {
    return fail("the snapshot was taken at " + short_text(saved.tick_rate) +
                " ticks a second, and this world runs at " + short_text(own.def.tick_rate));
  }
  own.movement.state = saved.movement;
  own.combat.state = saved.combat;
  own.navigation.state = saved.navigation;
  own.ai.state = saved.ai;
  own.poses.instances = saved.poses;
  own.poses.controls = saved.controls;
  const Scene& scene = own.movement.world.scene;
  if (saved.scene != &scene || saved.revision != scene.revision()) {
    for (Character& character : own.movement.state.characters) character.just_loaded = true;
  }
  if (level == LevelState::changed) own.navigation.state.knows_of_change = false;
  own.resume(saved.level_changed || level == LevelState::changed);
  return {};
}

}  // namespace traceur
