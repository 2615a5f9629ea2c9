#include <algorithm>
#include <utility>

#include "world/saving/fields.hpp"
#include "world/saving/fingerprints.hpp"
#include "world/saving/records.hpp"

namespace traceur {
namespace {

void transfer_tuning(Record& record, Tuning& tuning) {
  Archive& archive = record.archive;
  transfer_settings(archive, tuning);
  if (archive.reading() && !archive.expect(validate_settings(tuning).has_value(), "a setting is out of range")) return;
  record.references.transfer_moves(tuning.moves, tuning.controller.height);
  record.references.transfer(tuning.path_kinds);
}

void transfer_loadout(Record& record, Loadout& loadout, const CombatState& combat) {
  auto& [weapons, reactions, montage] = loadout;
  auto& [backstep, damaged, dead] = reactions;
  References& references = record.references;
  transfer_list(record.archive, weapons, Weapon::max_carried, [&](WeaponRef& weapon) { references.require(weapon); });
  for (MontageRef* reaction : {&backstep, &damaged, &dead}) references.require(*reaction);
  if (combat.action == Action::attack || combat.action == Action::warp) {
    const bool exists = record.archive.ok() && combat.used >= 0 && std::cmp_less(combat.used, weapons.size()) &&
                        combat.attack < weapons[combat.used]->attacks.size();
    if (record.archive.expect(exists, "an attack is not one of its weapons'"))
      montage = weapons[combat.used]->attacks[combat.attack].montage;
  } else if (combat.action != Action::none) {
    references.require(montage);
  }
}

void transfer_tree_instance(Record& record, TreeInstance& instance, std::uint32_t turn, const TreeRef& usual) {
  // The mind is among the plain fields, and where `activity` is follows from the tree.
  [[maybe_unused]] auto& [mind, behavior, activity, tree_state] = instance;
  auto& [tree, patrol, think_interval] = behavior;
  Archive& archive = record.archive;
  const bool is_same = record.references.transfer(tree, usual);
  if (!tree) return;
  archive(patrol, think_interval);
  if (archive.reading()) {
    archive.expect(validate(behavior).has_value(), "a behaviour is not valid");
    activity = tree->find_key(activity_key);
    tree_state = Vector<std::byte>(tree->state_size(), record.simulation.def.allocator);
    tree->start(tree_state, turn);
  }
  // A built-in tree that has changed since begins again, with what the character remembers outside it.
  const std::size_t block = archive.begin_block();
  if (is_same) transfer_tree_state(archive, *tree, tree_state);
  archive.end_block(block, !is_same);
}

void transfer_path(Record& record, Character& character, const Markup& markup, bool alone) {
  Archive& archive = record.archive;
  auto& [path, path_kind, run, before] = *character.path;
  archive(run, before);
  if (!record.references.require(path_kind)) return;
  const PathKind& kind = *path_kind;
  const auto montages = montages_of(kind);
  const auto place = static_cast<std::size_t>(archive.number(place_in(kind, character.montage), 1));
  if (!archive.expect(place < montages.size() && *montages[place], "a montage is not one of its path's")) return;
  character.montage = *montages[place];

  // One that has been removed lasts until the character is off it.
  const PathId id = run.path;
  const bool is_known = id.index < markup.paths.size() && markup.paths[id.index].id == id;
  const std::shared_ptr<const Path> known = is_known ? markup.paths[id.index].path : nullptr;
  bool removed = path != known;
  archive(removed);
  PathDef def;
  if (removed || alone) {
    if (!archive.reading()) def = path->def;
    archive(def);
  }
  if (!archive.reading() || !archive.ok()) return;
  if (!removed && !(known && (!alone || known->def == def))) {
    return archive.refuse("the snapshot has a character on a path that the world lacks");
  }
  if (!archive.expect(validate(removed ? def : known->def, kind.style).has_value(), "a path is not valid")) return;
  path = removed ? std::make_shared<const Path>(def) : known;
}

// One that is loaded alone may find that a volume has gone, and is then simply not in it.
void check_volumes(Archive& archive, VolumeList& inside, const VolumeSet& volumes, bool alone) {
  VolumeList kept;
  for (const VolumeId id : inside) {
    if (volumes.find(id) != nullptr && std::ranges::find(kept, id) == kept.end()) kept.push_back(id);
  }
  archive.expect(alone || kept == inside, "a character is in a volume that is not there");
  inside = kept;
}

// Version 1 has the mode as a number, with one for all parkour moves.
void transfer_mode(Archive& archive, ModeId& mode, const ModeSet& modes) {
  if (archive.version() >= 2) return transfer(archive, mode, modes);
  constexpr std::array<Name, 5> names{"walk", "parkour", "montage", "path", "external"};
  const auto number = static_cast<std::size_t>(archive.number(0, 1));
  if (archive.expect(number < names.size(), "a choice is not one of its kind")) mode = *modes.find(names[number]);
}

// What plays a character's montage is a move, a path, or else the game.
void transfer_playing(Record& record, Character& character, const Markup& markup, bool alone) {
  Archive& archive = record.archive;
  const ModeSet& modes = *record.simulation.movement.state.modes;
  archive(character.playhead);
  bool is_move = archive.version() >= 2 ? character.move.has_value() : modes[character.mode].name == "parkour";
  bool is_path = archive.version() >= 2 ? character.path.has_value() : modes[character.mode].name == "path";
  if (archive.version() >= 2) archive(is_move, is_path);
  const auto made = [&](auto& maybe) -> auto& { return archive.reading() ? maybe.emplace() : *maybe; };
  if (is_path) {
    made(character.path);
    return transfer_path(record, character, markup, alone);
  }
  if (is_move) {
    archive(made(character.move));
    if (archive.version() < 2 && character.move->plan.grip) character.mode = *modes.find("hang");
  } else {
    archive(made(character.montage_run));
  }
  record.references.require(character.montage);
}

}  // namespace

CharacterParts parts_of(std::size_t index, MovementState& movement, CombatWorld& combat, NavigationState& navigation,
                        AiState& ai, Vector<PoseControls>& controls) {
  Character& character = movement.characters[index];
  return {character,
          movement.memory_of(character),
          combat.fighters[index],
          navigation.agents[index],
          ai.instances[index],
          controls[index]};
}

void transfer_character(Record& record, const CharacterParts& parts, const Markup& markup, const TreeRef& usual_tree,
                        bool alone) {
  // The handle is the caller's to write. `has_locks` follows from the locks, and `events_raised` orders events only
  // within a tick. The playhead and the three runs go with the montage.
  [[maybe_unused]] auto& [id, present, just_loaded, just_woken, mode, leaving, dead, lost, has_locks, unchecked,
                          asleep_since, clock_lead, entered_on, grabs_from, traverse_until, probe_wait, turn, filter,
                          input, motion, drift, report, landed_hard, shape, events_raised, riding, montage, playhead,
                          tuning, next_tuning, volumes, locks, velocity_after, refused_on, refusals, obstacle,
                          user_data, montage_run, move, hang, path, no_path_until] = parts.character;
  auto& [health, full_health, combat, loadout] = parts.fighter;
  Archive& archive = record.archive;
  MovementSystem& movement = record.simulation.movement;
  const ModeSet& modes = *movement.state.modes;
  if (archive.reading()) just_loaded = true;
  transfer_tuning(record, tuning);
  if (transfer_presence(archive, next_tuning)) transfer_tuning(record, *next_tuning);
  bool plays = montage != nullptr;
  archive(plays);
  transfer_mode(archive, mode, modes);
  archive(dead, lost, unchecked, clock_lead, turn, filter, input, motion, report, landed_hard, shape,
          any_finite(health), any_finite(full_health), riding, combat, parts.tree.mind, hang, grabs_from,
          velocity_after, refused_on, refusals, obstacle, locks, volumes, no_path_until);
  has_locks = !locks.empty();
  transfer(archive, parts.agent, modes);
  if (archive.version() >= 2) {
    archive(leaving, entered_on, traverse_until, probe_wait, just_woken, asleep_since, drift, user_data,
            parts.controls);
    transfer_mode_memory(archive, parts.mode_memory, modes);
  }
  if (plays) transfer_playing(record, parts.character, markup, alone);
  transfer_loadout(record, loadout, combat);
  transfer_tree_instance(record, parts.tree, turn, usual_tree);
  if (!archive.reading() || !archive.ok()) return;
  check_volumes(archive, volumes, markup.volumes, alone);
  const MovementWorld& now = movement.world;
  const MovementWorld world{now.scene, now.modes, markup, now.bodies, now.listener, now.tick, now.tick_seconds};
  Worker& worker = movement.workers.front();
  const char* fault =
      fault_in(parts, {world,
                       parts.character,
                       {parts.mode_memory, worker.overflow, worker.overflow, worker.raised, worker.diagnostics},
                       mode});
  archive.expect(fault == nullptr, fault);
}

}  // namespace traceur
