// The parts of a snapshot that refer to definitions, or to one another.
#pragma once

#include "world/saving/definition_registry.hpp"

namespace traceur {

/// One snapshot, as it is written or read.
struct Record {
  Record(Archive& bytes, Simulation& world)
      : archive(bytes), references(bytes, DefinitionRegistry::of(world)), simulation(world) {}

  Archive& archive;
  References references;
  /// A reader changes nothing of its state.
  const Simulation& simulation;
};

/// A reader's `world` is new.
void transfer_world(Record& record, WorldState& world, Vector<RaisedEvent>& raised_by_calls);
/// All but its handle. A reader's `character` is new, and takes the place of `replaced`, if there is one. `alone` says
/// that `markup` is not in the same snapshot.
void transfer_character(Record& record, Character& character, const Markup& markup, const Character* replaced,
                        bool alone);
void transfer_tree_state(Archive& archive, const Tree& tree, std::span<std::byte> state);

/// Why no tick could have left a character like this, or null. Its definitions must be there.
const char* fault_in(const Character& character);

}  // namespace traceur
