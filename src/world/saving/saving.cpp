// Saving a world or a character as bytes. A load reads and checks everything before it changes anything.
#include <algorithm>
#include <utility>

#include "traceur/core/text.hpp"
#include "world/saving/records.hpp"

namespace traceur {
namespace {

using Content = Archive::Content;

// Metres. A body that a load moves less than this goes on from the pose that it has.
constexpr double least_jump = 0.1;

template <typename T>
void transfer_setting(Archive& archive, const char* key, T own) {
  T saved = own;
  archive(saved);
  const auto text = [](T value) {
    if constexpr (std::is_same_v<T, bool>) {
      return std::string(value ? "true" : "false");
    } else {
      return short_text(value);
    }
  };
  if (saved == own) return;
  archive.refuse(std::string("the snapshot was taken with ") + key + " " + text(saved) + ", and this world has " +
                 text(own));
}

// Returns whether the next step is to take the level to have changed.
bool transfer_head(Archive& archive, Content content, const Simulation& simulation) {
  // The seed is part of the state, and the rest change no result.
  [[maybe_unused]] const auto& [tick_rate, kill_depth, characters_collide, friendly_fire, navigation_work, seed, tasks,
                                kernels, clock, allocator, logger] = simulation.def;
  transfer_setting(archive, "tick_rate", tick_rate);
  if (content == Content::world) {
    transfer_setting(archive, "kill_depth", kill_depth);
    transfer_setting(archive, "characters_collide", characters_collide);
    transfer_setting(archive, "friendly_fire", friendly_fire);
    transfer_setting(archive, "navigation_work", navigation_work);
  }
  bool level_changed = simulation.level_has_changed();
  archive(level_changed);
  return level_changed;
}

// What must stay for a pose to go on through a load.
struct Look {
  Look(const Character& character, const Fighter& fighter)
      : id(character.id),
        mode(character.mode),
        dead(character.dead),
        montage(character.montage ? character.montage->name : Name()),
        action(fighter.loadout.montage ? fighter.loadout.montage->name : Name()),
        place(character.motion.position) {}

  bool is_like(const Look& other) const {
    return mode == other.mode && dead == other.dead && montage == other.montage && action == other.action &&
           glm::distance(place, other.place) < least_jump;
  }

  CharacterId id;
  ModeId mode;
  bool dead;
  Name montage;
  Name action;
  Point place;
};

void mend_pose(Simulation& simulation, Character& character, const Look& before) {
  if (!character.present || character.id != before.id) return simulation.poses.stop(character);
  if (before.is_like({character, simulation.combat.of(character)})) return;
  // No foot has come down, so its footsteps are dropped.
  Vector<RaisedEvent>& raised = simulation.movement.state.raised_by_calls;
  const std::size_t count = raised.size();
  MovementContext context = simulation.movement.context(character);
  simulation.poses.pose_afresh(context);
  raised.resize(count);
}

void tell_of_changes(const Record& record) {
  Logger* logger = record.simulation.def.logger;
  if (logger == nullptr || !record.references.any_changed()) return;
  logger->log(LogLevel::info, "the snapshot is from a release with other built-in definitions; this one's are used");
}

}  // namespace

std::vector<std::byte> World::save() const {
  Archive archive(Content::world);
  Record record(archive, *simulation_);
  transfer_head(archive, Content::world, *simulation_);
  transfer_world(record, simulation_->movement.state, simulation_->combat.state, simulation_->navigation.state,
                 simulation_->ai.state, simulation_->poses.controls);
  return archive.seal();
}

Result<> World::load(std::span<const std::byte> bytes, LevelState level) {
  Simulation& simulation = *simulation_;
  if (simulation.combat.in_rule) return fail(inside_hit_rule);
  Archive archive(Content::world, bytes);
  const bool level_changed = transfer_head(archive, Content::world, simulation);
  if (!archive.ok()) return archive.finish();
  DefinitionRegistry::of(simulation).add_all(simulation);
  Record record(archive, simulation);
  Allocator* host = simulation.def.allocator;
  MovementState movement(host);
  CombatWorld combat(host);
  NavigationState navigation(host);
  AiState ai(host);
  Vector<PoseControls> controls(host);
  movement.modes = simulation.movement.state.modes;
  transfer_world(record, movement, combat, navigation, ai, controls);
  if (Result<> read = archive.finish(); !read) return read;

  const MovementState before = std::exchange(simulation.movement.state, std::move(movement));
  const CombatWorld fought = std::exchange(simulation.combat.state, std::move(combat));
  simulation.navigation.state = std::move(navigation);
  simulation.ai.state = std::move(ai);
  simulation.poses.controls = std::move(controls);
  if (level == LevelState::changed) simulation.navigation.state.knows_of_change = false;
  simulation.resume(level_changed || level == LevelState::changed);
  simulation.navigation.build_implied(record.implied);
  Vector<Character>& characters = simulation.movement.state.characters;
  Vector<PoseInstance>& poses = simulation.poses.instances;
  poses.resize(std::min(poses.size(), characters.size()));
  for (std::size_t i = 0; i < poses.size(); ++i)
    mend_pose(simulation, characters[i], {before.characters[i], fought.fighters[i]});
  tell_of_changes(record);
  return {};
}

Result<std::vector<std::byte>> World::save_character(CharacterId id) const {
  Character* character = simulation_->movement.find(id);
  if (character == nullptr) return fail(no_character);
  Archive archive(Content::character);
  Record record(archive, *simulation_);
  transfer_head(archive, Content::character, *simulation_);
  // The bytes go by its own clock, so they do not depend on how far that is from the world's.
  archive(simulation_->movement.tick_of(*character));
  const std::uint64_t clock_lead = std::exchange(character->clock_lead, 0);
  transfer_character(record, parts_of(*character, *simulation_), simulation_->movement.state.markup, nullptr, true);
  character->clock_lead = clock_lead;
  return archive.seal();
}

Result<> World::load_character(CharacterId id, std::span<const std::byte> bytes, LevelState level) {
  Simulation& simulation = *simulation_;
  if (simulation.combat.in_rule) return fail(inside_hit_rule);
  Character* character = simulation.movement.find(id);
  if (character == nullptr) return fail(no_character);
  Archive archive(Content::character, bytes);
  const bool level_changed = transfer_head(archive, Content::character, simulation);
  std::uint64_t own_tick = 0;
  archive(own_tick);
  if (!archive.ok()) return archive.finish();
  const CharacterParts own = parts_of(*character, simulation);
  MovementState& movement = simulation.movement.state;
  Character loaded;
  Vector<std::uint64_t> memory(simulation.def.allocator);
  Fighter fighter;
  Agent agent;
  TreeInstance tree;
  PoseControls controls;
  // The whole world is searched only if it must be, so that loading each of a crowd is not quadratic.
  for (const bool everyone : {false, true}) {
    Archive attempt = archive;
    Record record(attempt, simulation);
    if (everyone) {
      simulation.registry->add_all(simulation);
    } else {
      simulation.registry->add_all(*character, own.fighter.loadout, own.tree.behavior.tree);
    }
    loaded = {id, true};
    memory.assign(movement.modes->words(), 0);
    fighter = {};
    tree = {};
    controls = {};
    transfer_character(record, {loaded, memory.data(), fighter, agent, tree, controls}, movement.markup,
                       own.tree.behavior.tree, true);
    Result<> read = attempt.finish();
    if (!read && everyone) return read;
    if (!read) continue;
    tell_of_changes(record);
    break;
  }

  loaded.clock_lead = own_tick - movement.tick;
  loaded.unchecked = loaded.unchecked || level_changed || level == LevelState::changed;
  const Look before(*character, own.fighter);
  own.character = std::move(loaded);
  std::ranges::copy(memory, own.mode_memory);
  own.fighter = std::move(fighter);
  own.agent = agent;
  // Its search is the world's.
  own.agent.searches_long = false;
  own.tree = std::move(tree);
  own.controls = controls;
  movement.bodies.note_new(simulation.movement.world.scene);
  if (own.tree.behavior.tree) simulation.ai.state.has_thinkers = true;
  simulation.ai.reserve();
  mend_pose(simulation, *character, before);
  return {};
}

Result<> World::declare(const CharacterDef& def) {
  return definitions_of(def, *simulation_).map([&](const CharacterDefinitions& made) {
    DefinitionRegistry::of(*simulation_).add_all(Character{.tuning = made.tuning}, made.loadout, def.behavior.tree);
  });
}

Result<> World::declare(MontageRef montage) {
  if (!montage) return fail("the montage is null");
  return validate(*montage).map([&] { DefinitionRegistry::of(*simulation_).add(montage); });
}

}  // namespace traceur
