// The parts of a snapshot that refer to definitions, or to one another.
#pragma once

#include "world/saving/definition_registry.hpp"
#include "world/saving/navigation_record.hpp"

namespace traceur {

/// One character's part of each system.
struct CharacterParts {
  Character& character;
  std::uint64_t* mode_memory;
  Fighter& fighter;
  Agent& agent;
  TreeInstance& tree;
  PoseControls& controls;
};
CharacterParts parts_of(std::size_t index, MovementState& movement, CombatWorld& combat, NavigationState& navigation,
                        AiState& ai, Vector<PoseControls>& controls);
inline CharacterParts parts_of(const Character& character, Simulation& own) {
  return parts_of(character.id.index, own.movement.state, own.combat.state, own.navigation.state, own.ai.state,
                  own.poses.controls);
}

/// One snapshot, as it is written or read.
struct Record {
  Record(Archive& bytes, Simulation& world)
      : archive(bytes), references(bytes, DefinitionRegistry::of(world)), simulation(world) {}

  Archive& archive;
  References references;
  /// A reader changes nothing of its state.
  Simulation& simulation;
  /// What a reader is to build once it has taken the state.
  std::vector<ImpliedPiece> implied;
};

/// A reader's states are new, but for the modes, which are the world's.
void transfer_world(Record& record, MovementState& movement, CombatWorld& combat, NavigationState& navigation,
                    AiState& ai, Vector<PoseControls>& controls);
/// All but its handle. A reader's `parts` are new, and take the place of a character with `usual_tree`, if that is not
/// null. `alone` says that `markup` is not in the same snapshot.
void transfer_character(Record& record, const CharacterParts& parts, const Markup& markup, const TreeRef& usual_tree,
                        bool alone);
void transfer_tree_state(Archive& archive, const Tree& tree, std::span<std::byte> state);

/// Why no tick could have left a character like this, or null. Its definitions must be there.
const char* fault_in(const CharacterParts& parts, const MovementContext& context);

}  // namespace traceur
