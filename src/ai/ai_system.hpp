// The thinking stage of a tick, and what a character with a behaviour holds.
#pragma once

#include <vector>

#include "ai/roster.hpp"
#include "navigation/navigation_system.hpp"
#include "traceur/core/debug_draw.hpp"

namespace traceur {

/// One character's tree, and what it remembers.
struct TreeInstance {
  MindState mind;
  Behavior behavior;
  /// Where `activity` is among the tree's keys, if it is.
  std::optional<std::size_t> activity;
  /// Plain data, laid out by the tree.
  Vector<std::byte> tree_state;
};

/// A snapshot copies it.
struct AiState {
  explicit AiState(Allocator* host = nullptr) : instances(host) {}

  std::uint64_t seed = 0;
  /// Some character has, or has had, a behaviour.
  bool has_thinkers = false;
  /// In step with the characters.
  Vector<TreeInstance> instances;
};

Result<> validate(const Behavior& behavior);

struct AiSystem {
  TreeInstance& of(const Character& character) { return state.instances[character.id.index]; }
  const TreeInstance& of(const Character& character) const { return state.instances[character.id.index]; }
  void reserve();
  /// Adds the built-in weapons that the tree equips, if they are not there and there is room.
  void add_weapons_for(const Behavior& behavior, std::vector<WeaponRef>& weapons);
  /// Between ticks. Each running task of the old behaviour gets its abort. `behavior` must be valid.
  void give_behavior(Character& character, const Behavior& behavior);
  /// The stage, after NavigationSystem::refresh(). Each character writes only its own input, goal and mind.
  void think();
  /// Between ticks.
  void hear(const Noise& noise);
  MindView view_of(const Character& character) const;

  MovementSystem& movement;
  const CombatSystem& combat;
  NavigationSystem& navigation;
  AiState state{movement.def.allocator};
  Roster roster{movement.def.allocator};
  /// Made when a behaviour first wants one.
  std::vector<WeaponRef> built_in_weapons;
};

/// What a character sees, what it keeps away from, and where it patrols.
struct MindLayers {
  bool sight;
  bool avoid;
  bool patrol;
};
void draw_mind(const Character& character, const TreeInstance& instance, MindLayers layers, DebugDraw& out);

}  // namespace traceur
