// The definitions that a world has met, by fingerprint, so that bytes can name them. It keeps each alive, because a
// snapshot may bring back a character that has since been removed.
#pragma once

#include <map>

#include "world/saving/archive.hpp"
#include "world/simulation.hpp"

namespace traceur {

class DefinitionRegistry {
 public:
  enum class Kind : std::uint8_t { montage, moves, path_kind, path_kinds, weapon, tree };

  struct Entry {
    Kind kind = Kind::montage;
    std::uint64_t fingerprint = 0;
    /// For messages, and to find a built-in one that a later release has changed.
    Name name;
    bool built_in = false;
    std::shared_ptr<const void> definition;
  };

  /// The world's own, which is made on the first call.
  static DefinitionRegistry& of(Simulation& simulation);
  explicit DefinitionRegistry(const Simulation& simulation);

  /// `definition` must be valid, and not null. Those that it refers to are added too.
  template <typename T>
  const Entry& add(const std::shared_ptr<const T>& definition);
  /// Each adds whatever is not null.
  void add_all(const Tuning& tuning);
  void add_all(const Character& character, const Loadout& loadout, const TreeRef& tree);
  void add_all(const Simulation& simulation);

  /// The one with that kind and fingerprint; or, for a built-in one, this release's of that name; or null.
  const Entry* find(const Entry& wanted) const;
  /// What a character of that height gets when it has no table of its own.
  const std::shared_ptr<const MoveTable>& default_moves(float height);

 private:
  std::shared_ptr<const MoveTable> default_moves_;
  std::map<float, std::shared_ptr<const MoveTable>> scaled_moves_;
  std::map<std::uint64_t, Entry> entries_;
  /// Saves working a fingerprint out again. It holds the definition, so that no other can take its address.
  std::map<const void*, std::pair<std::shared_ptr<const void>, const Entry*>> by_address_;
};

/// Writes or reads the references of one snapshot. The first use of a definition spells it out, and later ones give
/// its number.
class References {
 public:
  References(Archive& archive, DefinitionRegistry& registry) : archive_(archive), registry_(registry) {}

  /// It may be null. A reader prefers `usual` to another with the same contents. Returns false if a reader has had to
  /// take a built-in definition that is no longer what was saved.
  template <typename T>
  bool transfer(std::shared_ptr<const T>& definition, const std::shared_ptr<const T>& usual = {});
  /// For one that may not be null. Returns Archive::ok().
  template <typename T>
  bool require(std::shared_ptr<const T>& definition) {
    transfer(definition);
    return archive_.expect(definition != nullptr, "a definition is missing");
  }
  /// For the table of a character of `height` metres.
  void transfer_moves(std::shared_ptr<const MoveTable>& moves, float height);

  /// Whether any transfer() has returned false.
  bool any_changed() const { return any_changed_; }

 private:
  struct Use {
    const DefinitionRegistry::Entry* entry = nullptr;
    bool changed = false;
  };

  void write(const DefinitionRegistry::Entry* entry);
  Use read(DefinitionRegistry::Kind kind);

  Archive& archive_;
  DefinitionRegistry& registry_;
  /// A writer's, and a reader's. Numbers count from 1.
  std::map<std::uint64_t, std::uint32_t> numbers_;
  std::vector<Use> uses_;
  bool any_changed_ = false;
};

}  // namespace traceur
