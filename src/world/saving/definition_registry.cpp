#include "world/saving/definition_registry.hpp"

#include <algorithm>

#include "traceur/core/enum.hpp"
#include "world/saving/fingerprints.hpp"

namespace traceur {
namespace {

using Kind = DefinitionRegistry::Kind;
using PathKinds = std::vector<PathKind>;

template <typename T>
constexpr Kind kind_of() {
  if (std::is_same_v<T, Montage>) return Kind::montage;
  if (std::is_same_v<T, MoveTable>) return Kind::moves;
  if (std::is_same_v<T, PathKind>) return Kind::path_kind;
  if (std::is_same_v<T, PathKinds>) return Kind::path_kinds;
  return std::is_same_v<T, Weapon> ? Kind::weapon : Kind::tree;
}

template <typename T>
Name title_of(const T& definition) {
  return definition.name;
}
Name title_of(const MoveTable&) { return {}; }
Name title_of(const PathKinds&) { return {}; }
Name title_of(const Tree& tree) { return std::string_view(tree.source().trees.front().id); }

template <typename T>
void add_if_any(DefinitionRegistry& registry, const std::shared_ptr<const T>& definition) {
  if (definition) registry.add(definition);
}

void add_parts(DefinitionRegistry&, const MontageRef&) {}
void add_parts(DefinitionRegistry&, const TreeRef&) {}

void add_parts(DefinitionRegistry& registry, const std::shared_ptr<const MoveTable>& table) {
  for (const MontageRef& montage : table->montages) add_if_any(registry, montage);
}

void add_parts(DefinitionRegistry& registry, const std::shared_ptr<const PathKind>& kind) {
  for (const MontageRef* montage : montages_of(*kind)) add_if_any(registry, *montage);
}

void add_parts(DefinitionRegistry& registry, const std::shared_ptr<const PathKinds>& kinds) {
  for (const PathKind& kind : *kinds) registry.add(std::shared_ptr<const PathKind>(kinds, &kind));
}

void add_parts(DefinitionRegistry& registry, const WeaponRef& weapon) {
  add_if_any(registry, weapon->equip);
  add_if_any(registry, weapon->stow);
  for (const Attack& attack : weapon->attacks) {
    add_if_any(registry, attack.montage);
    add_if_any(registry, attack.reaction);
  }
}

std::string description_of(const DefinitionRegistry::Entry& entry) {
  constexpr EnumTable<Kind, const char*> kinds{
      {Kind::montage, "a montage"},        {Kind::moves, "a move table"},
      {Kind::path_kind, "a kind of path"}, {Kind::path_kinds, "a list of kinds of path"},
      {Kind::weapon, "a weapon"},          {Kind::tree, "a tree"}};
  return kinds[entry.kind] + (entry.name.empty() ? "" : " named " + printable_name(entry.name));
}

}  // namespace

DefinitionRegistry& DefinitionRegistry::of(Simulation& simulation) {
  if (!simulation.registry) simulation.registry = std::make_shared<DefinitionRegistry>(simulation);
  DefinitionRegistry& registry = *simulation.registry;
  // A game may make the same definition again and again. These two are only caches, and would grow for ever.
  const std::size_t most = 1024 + 32 * simulation.movement.state.characters.size();
  if (registry.by_address_.size() > most) registry.by_address_.clear();
  if (registry.scaled_moves_.size() > most) registry.scaled_moves_.clear();
  return registry;
}

DefinitionRegistry::DefinitionRegistry(const Simulation& simulation) : default_moves_(simulation.default_moves) {
  add(default_moves_);
  for (PathKind& kind : default_path_kinds()) add(std::make_shared<const PathKind>(std::move(kind)));
  for (const WeaponRef& weapon : default_weapons()) add(weapon);
  const auto& [backstep, damaged, dead] = simulation.combat.built_in_reactions;
  for (const MontageRef& montage : {backstep, damaged, dead}) add(montage);
  const std::vector<NodeKind> nodes = character_nodes();
  for (const TreeSource& source : {melee_tree(), ranged_tree()}) {
    if (const Result<TreeRef> tree = Tree::create(source, nodes)) add(*tree);
  }
  for (auto& [fingerprint, entry] : entries_) entry.built_in = true;
}

template <typename T>
const DefinitionRegistry::Entry& DefinitionRegistry::add(const std::shared_ptr<const T>& definition) {
  if (const auto known = by_address_.find(definition.get()); known != by_address_.end()) return *known->second.second;
  const std::uint64_t fingerprint = fingerprint_of(*definition);
  Entry& entry = entries_[fingerprint];
  // The latest takes the place of an equal one, since a tree's nodes may have other code or data.
  entry = {kind_of<T>(), fingerprint, title_of(*definition), entry.built_in, definition};
  by_address_[definition.get()] = {definition, &entry};
  add_parts(*this, definition);
  return entry;
}

void DefinitionRegistry::add_all(const Tuning& tuning) {
  add_if_any(*this, tuning.moves);
  add_if_any(*this, tuning.path_kinds);
}

void DefinitionRegistry::add_all(const Character& character, const Loadout& loadout, const TreeRef& tree) {
  add_all(character.tuning);
  if (character.next_tuning) add_all(*character.next_tuning);
  for (const WeaponRef& weapon : loadout.weapons) add(weapon);
  for (const MontageRef* montage : {&character.montage, &loadout.montage, &loadout.reactions.backstep,
                                    &loadout.reactions.damaged, &loadout.reactions.dead}) {
    add_if_any(*this, *montage);
  }
  if (character.path) add(character.path->kind);
  add_if_any(*this, tree);
}

void DefinitionRegistry::add_all(const Simulation& simulation) {
  for (const auto& kind : simulation.movement.state.markup.kinds) add(kind);
  for (const Character& character : simulation.movement.state.characters) {
    add_all(character, simulation.combat.of(character).loadout, simulation.ai.of(character).behavior.tree);
  }
  for (const ArrowLoad& load : simulation.combat.state.arrow_loads) add_if_any(*this, load.reaction);
}

const DefinitionRegistry::Entry* DefinitionRegistry::find(const Entry& wanted) const {
  if (const auto found = entries_.find(wanted.fingerprint); found != entries_.end()) {
    return found->second.kind == wanted.kind ? &found->second : nullptr;
  }
  for (const auto& [fingerprint, entry] : entries_) {
    if (wanted.built_in && entry.built_in && entry.kind == wanted.kind && entry.name == wanted.name) return &entry;
    if (wanted.kind == Kind::moves && entry.kind == Kind::moves &&
        version_1_fingerprint_of(*static_cast<const MoveTable*>(entry.definition.get())) == wanted.fingerprint) {
      return &entry;
    }
  }
  return nullptr;
}

const std::shared_ptr<const MoveTable>& DefinitionRegistry::default_moves(float height) {
  std::shared_ptr<const MoveTable>& moves = scaled_moves_[height];
  if (!moves) moves = moves_for_height(default_moves_, height);
  return moves;
}

void References::write(const DefinitionRegistry::Entry* entry) {
  if (entry == nullptr) return archive_(std::uint32_t{0});
  const auto [place, is_new] =
      numbers_.try_emplace(entry->fingerprint, static_cast<std::uint32_t>(numbers_.size() + 1));
  archive_(place->second);
  if (is_new) archive_(std::uint64_t{entry->fingerprint}, Name(entry->name), bool{entry->built_in});
}

References::Use References::read(DefinitionRegistry::Kind kind) {
  const auto number = static_cast<std::size_t>(archive_.number(0, 4));
  if (number == 0 || !archive_.expect(number <= uses_.size() + 1, "a definition's number is out of range")) return {};
  if (number > uses_.size()) {
    DefinitionRegistry::Entry wanted{kind};
    archive_(wanted.fingerprint, wanted.name, wanted.built_in);
    const DefinitionRegistry::Entry* entry = registry_.find(wanted);
    if (entry == nullptr) {
      archive_.refuse("the snapshot is from other definitions: it uses " + description_of(wanted) +
                      " that this world lacks, or has with other contents");
      return {};
    }
    uses_.push_back({entry, entry->fingerprint != wanted.fingerprint});
    any_changed_ = any_changed_ || uses_.back().changed;
  }
  const Use& use = uses_[number - 1];
  return archive_.expect(use.entry->kind == kind, "a definition is of the wrong kind") ? use : Use{};
}

template <typename T>
bool References::transfer(std::shared_ptr<const T>& definition, const std::shared_ptr<const T>& usual) {
  if (!archive_.reading()) {
    write(definition ? &registry_.add(definition) : nullptr);
    return true;
  }
  const Use use = read(kind_of<T>());
  if (use.entry == nullptr) {
    definition = nullptr;
  } else if (usual && &registry_.add(usual) == use.entry) {
    definition = usual;
  } else {
    definition = std::static_pointer_cast<const T>(use.entry->definition);
  }
  return !use.changed;
}

// Null stands for the built-in table at that size, which a later release may have changed too.
void References::transfer_moves(std::shared_ptr<const MoveTable>& moves, float height) {
  const std::shared_ptr<const MoveTable>& built_in = registry_.default_moves(height);
  if (!archive_.reading() && &registry_.add(moves) == &registry_.add(built_in)) return write(nullptr);
  transfer(moves);
  if (!moves) moves = built_in;
}

template const DefinitionRegistry::Entry& DefinitionRegistry::add(const MontageRef&);
template bool References::transfer(MontageRef&, const MontageRef&);
template bool References::transfer(WeaponRef&, const WeaponRef&);
template bool References::transfer(TreeRef&, const TreeRef&);
template bool References::transfer(std::shared_ptr<const PathKind>&, const std::shared_ptr<const PathKind>&);
template bool References::transfer(std::shared_ptr<const PathKinds>&, const std::shared_ptr<const PathKinds>&);

}  // namespace traceur
