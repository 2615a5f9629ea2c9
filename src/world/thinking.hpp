// The thinking stage of a tick, and what a character with a behaviour holds.
#pragma once

#include <vector>

#include "ai/roster.hpp"
#include "core/memory.hpp"
#include "traceur/combat/weapon.hpp"

namespace traceur {

struct Character;
struct DebugDraw;
struct DebugLayers;
struct Simulation;
struct Worker;

/// What goes with one character's MindState.
struct TreeInstance {
  Behavior behavior;
  /// Where `activity` is among the tree's keys, if it is.
  std::optional<std::size_t> activity;
  /// Plain data, laid out by the tree.
  Vector<std::byte> tree_state;
};

Result<> validate(const Behavior& behavior);
/// Adds the built-in weapons that the tree equips, if they are not there and there is room.
void add_weapons_for(Simulation& simulation, const Behavior& behavior, std::vector<WeaponRef>& weapons);
/// Between ticks. Each running task of the old behaviour gets its abort. `behavior` must be valid.
void give_behavior(Simulation& simulation, Character& character, const Behavior& behavior);

/// On one thread, after refresh_navigation(). False if nobody thinks, so that the stage can be left out.
bool gather_roster(Simulation& simulation);
/// Then, on any thread, for each character with a behaviour. It writes only that one's input, goal and mind.
void think(Simulation& simulation, Character& character, Worker& worker);

MindView mind_of(const Character& character);
void draw_mind(const Character& character, const DebugLayers& layers, DebugDraw& out);

}  // namespace traceur
