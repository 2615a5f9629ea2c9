// Saving a world or a character as bytes. A load reads and checks everything before it changes anything.
#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "world/actor.hpp"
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

// Whether the pose that `before` has can go on for `after`.
bool looks_alike(const Character& before, const Character& after) {
  const auto name_of = [](const MontageRef& montage) { return montage ? montage->name : Name(); };
  return before.state.driver == after.state.driver && before.state.dead == after.state.dead &&
         name_of(before.montage) == name_of(after.montage) &&
         name_of(before.loadout.montage) == name_of(after.loadout.montage) &&
         glm::distance(before.state.motion.position, after.state.motion.position) < least_jump;
}

// No foot has come down, so its footsteps are dropped.
void pose_quietly(Simulation& simulation, Character& character) {
  const std::size_t raised = simulation.raised_by_calls.size();
  Actor(simulation, character).pose_afresh();
  simulation.raised_by_calls.resize(raised);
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
  transfer_world(record, simulation_->state, simulation_->raised_by_calls);
  return archive.seal();
}

Result<> World::load(std::span<const std::byte> bytes, LevelState level) {
  Simulation& simulation = *simulation_;
  WorldState& world = simulation.state;
  Archive archive(Content::world, bytes);
  const bool level_changed = transfer_head(archive, Content::world, simulation);
  if (!archive.ok()) return archive.finish();
  DefinitionRegistry::of(simulation).add_all(world);
  Record record(archive, simulation);
  WorldState loaded(simulation.def.allocator);
  Vector<RaisedEvent> raised(simulation.def.allocator);
  transfer_world(record, loaded, raised);
  if (Result<> read = archive.finish(); !read) return read;

  loaded.tick_rate = world.tick_rate;
  loaded.pose_instances = std::move(world.pose_instances);
  loaded.pose_instances.resize(std::min(loaded.pose_instances.size(), loaded.characters.size()));
  const WorldState before = std::exchange(world, std::move(loaded));
  simulation.raised_by_calls = std::move(raised);
  simulation.resume(level_changed || level == LevelState::changed);
  for (std::size_t i = 0; i < world.pose_instances.size(); ++i) {
    Character& character = world.characters[i];
    if (!character.present || character.id != before.characters[i].id) world.pose_instances[i].animations.reset();
    if (world.pose_instances[i].animations && !looks_alike(before.characters[i], character))
      pose_quietly(simulation, character);
  }
  tell_of_changes(record);
  return {};
}

Result<std::vector<std::byte>> World::save_character(CharacterId id) const {
  Character* character = simulation_->find(id);
  if (character == nullptr) return fail(no_character);
  Archive archive(Content::character);
  Record record(archive, *simulation_);
  transfer_head(archive, Content::character, *simulation_);
  // The bytes go by its own clock, so they do not depend on how far that is from the world's.
  archive(simulation_->tick_of(character->state));
  Character copy = *character;
  copy.state.clock_lead = 0;
  transfer_character(record, copy, simulation_->state.markup, nullptr, true);
  return archive.seal();
}

Result<> World::load_character(CharacterId id, std::span<const std::byte> bytes, LevelState level) {
  Simulation& simulation = *simulation_;
  Character* character = simulation.find(id);
  if (character == nullptr) return fail(no_character);
  Archive archive(Content::character, bytes);
  const bool level_changed = transfer_head(archive, Content::character, simulation);
  std::uint64_t own_tick = 0;
  archive(own_tick);
  if (!archive.ok()) return archive.finish();
  Character loaded;
  // The whole world is searched only if it must be, so that loading each of a crowd is not quadratic.
  for (const bool everyone : {false, true}) {
    Archive attempt = archive;
    Record record(attempt, simulation);
    if (everyone) {
      simulation.registry->add_all(simulation.state);
    } else {
      simulation.registry->add_all(*character);
    }
    loaded = {id, true};
    transfer_character(record, loaded, simulation.state.markup, character, true);
    Result<> read = attempt.finish();
    if (!read && everyone) return read;
    if (!read) continue;
    tell_of_changes(record);
    break;
  }

  loaded.state.clock_lead = own_tick - simulation.state.tick;
  loaded.state.unchecked = loaded.state.unchecked || level_changed || level == LevelState::changed;
  const bool keeps_pose = looks_alike(*character, loaded);
  *character = std::move(loaded);
  simulation.state.bodies.note_new(*simulation.scene);
  if (character->tree_instance.behavior.tree) {
    simulation.state.has_thinkers = true;
    simulation.roster.provide_for(simulation.state.characters.size());
  }
  if (!keeps_pose) pose_quietly(simulation, *character);
  return {};
}

Result<> World::declare(const CharacterDef& def) {
  return outfit_of(def, *simulation_).map([&](const Outfit& outfit) {
    DefinitionRegistry::of(*simulation_)
        .add_all(Character{.tuning = outfit.tuning, .loadout = outfit.loadout, .tree_instance = {def.behavior}});
  });
}

Result<> World::declare(MontageRef montage) {
  if (!montage) return fail("the montage is null");
  return validate(*montage).map([&] { DefinitionRegistry::of(*simulation_).add(montage); });
}

}  // namespace traceur
