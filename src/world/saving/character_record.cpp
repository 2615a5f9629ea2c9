#include <algorithm>
#include <utility>

#include "world/saving/fields.hpp"
#include "world/saving/fingerprints.hpp"
#include "world/saving/records.hpp"

namespace traceur {
namespace {

void transfer_tuning(Record& record, Tuning& tuning) {
  auto& [controller, moves, feet, path_kinds] = tuning;
  Archive& archive = record.archive;
  archive(controller, feet);
  if (archive.reading() && !archive.expect(validate(controller) && validate(feet), "a setting is out of range")) return;
  record.references.transfer_moves(moves, controller.height);
  record.references.transfer(path_kinds);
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

void transfer_tree_instance(Record& record, Character& character, const Character* replaced) {
  // Where `activity` is follows from the tree.
  auto& [behavior, activity, tree_state] = character.tree_instance;
  auto& [tree, patrol, think_interval] = behavior;
  Archive& archive = record.archive;
  const bool is_same =
      record.references.transfer(tree, replaced != nullptr ? replaced->tree_instance.behavior.tree : nullptr);
  if (!tree) return;
  archive(patrol, think_interval);
  if (archive.reading()) {
    archive.expect(validate(behavior).has_value(), "a behaviour is not valid");
    activity = tree->find_key(activity_key);
    tree_state = Vector<std::byte>(tree->state_size(), record.simulation.def.allocator);
    tree->start(tree_state, character.state.turn);
  }
  // A built-in tree that has changed since begins again, with what the character remembers outside it.
  const std::size_t block = archive.begin_block();
  if (is_same) transfer_tree_state(archive, *tree, tree_state);
  archive.end_block(block, !is_same);
}

void transfer_path(Record& record, Character& character, const Markup& markup, bool alone) {
  Archive& archive = record.archive;
  if (!record.references.require(character.path_kind)) return;
  const PathKind& kind = *character.path_kind;
  const auto montages = montages_of(kind);
  const std::uint64_t place = archive.number(place_in(kind, character.montage), 1);
  if (!archive.expect(place < montages.size() && *montages[place], "a montage is not one of its path's")) return;
  character.montage = *montages[place];

  // One that has been removed lasts until the character is off it.
  const PathId id = character.state.path.path;
  const bool is_known = id.index < markup.paths.size() && markup.paths[id.index].id == id;
  const std::shared_ptr<const Path> known = is_known ? markup.paths[id.index].path : nullptr;
  bool removed = character.path != known;
  archive(removed);
  PathDef def;
  if (removed || alone) {
    if (!archive.reading()) def = character.path->def;
    archive(def);
  }
  if (!archive.reading() || !archive.ok()) return;
  if (!removed && !(known && (!alone || known->def == def))) {
    return archive.refuse("the snapshot has a character on a path that the world lacks");
  }
  if (!archive.expect(validate(removed ? def : known->def, kind.style).has_value(), "a path is not valid")) return;
  character.path = removed ? std::make_shared<const Path>(def) : known;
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

}  // namespace

void transfer_character(Record& record, Character& character, const Markup& markup, const Character* replaced,
                        bool alone) {
  // The handle is the caller's to write; the path, its kind and the tree instance have functions of their own.
  [[maybe_unused]] auto& [id, present, just_loaded, tuning, next_tuning, montage, state, path, path_kind, loadout,
                          tree_instance] = character;
  Archive& archive = record.archive;
  if (archive.reading()) just_loaded = true;
  transfer_tuning(record, tuning);
  if (transfer_presence(archive, next_tuning)) transfer_tuning(record, *next_tuning);
  bool plays = montage != nullptr;
  archive(plays);
  transfer_state(archive, state, plays);
  if (plays && state.driver == Driver::path) {
    transfer_path(record, character, markup, alone);
  } else if (plays) {
    record.references.require(montage);
  }
  transfer_loadout(record, loadout, state.combat);
  transfer_tree_instance(record, character, replaced);
  if (!archive.reading() || !archive.ok()) return;
  check_volumes(archive, state.volumes, markup.volumes, alone);
  const char* fault = fault_in(character);
  archive.expect(fault == nullptr, fault);
}

}  // namespace traceur
