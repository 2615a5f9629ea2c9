// What a World holds: one system for each module, and what passes between them.
#pragma once

#include <vector>

#include "ai/ai_system.hpp"
#include "animation/runtime/pose_system.hpp"
#include "traceur/world/world.hpp"
#include "world/separation.hpp"

namespace traceur {

/// The error for an id that MovementSystem::find() does not know.
inline constexpr const char* no_character = "the character was removed, or never spawned";
inline constexpr const char* inside_hit_rule = "a hit rule may not change the world";

struct Simulation final : Hosted, MovementListener {
  Simulation(const Scene& scene, const WorldDef& definition);

  /// Gives every character its part of each system, and makes working memory, so that ticks need not allocate.
  void reserve_for_characters();
  /// Whether the next step will take the level to have changed, because of the scene's revision.
  bool level_has_changed() const { return checked_revision != movement.world.scene.revision(); }
  /// Call it when the state has been replaced. `level_changed` says what level_has_changed() is to answer.
  void resume(bool level_changed);

  void restrict_input(const Character& character, Input& input) const override;
  bool locks(const Character& character, const Name& action) const override;
  bool means_to_enter(const Character& character, ModeId mode, PathId path) const override;
  void prefetch_character(std::size_t index) const override;
  void interrupt_action(MovementContext& context) override;
  void fell_out(MovementContext& context) override;
  void placed(const Character& character) override;
  void teleported(MovementContext& context) override;
  void carried(const Character& character, const Shift& shift) override;
  void plan_carried(const Character& character, Point from, Point to) override;

  const WorldDef def;
  MovementSystem movement;
  CombatSystem combat{movement, def.friendly_fire, def.characters_collide};
  NavigationSystem navigation{combat, def.navigation_work};
  AiSystem ai{movement, combat, navigation};
  PoseSystem poses{movement, combat};
  Separation separation{def.allocator};

  std::shared_ptr<const MoveTable> default_moves;
  /// The scene's revision when characters were last checked against it.
  std::optional<std::uint64_t> checked_revision;
  /// The definitions that saved bytes may name. Made when it is first wanted.
  std::shared_ptr<class DefinitionRegistry> registry;
  DiagnosticLog log;
  TickCost cost;
  /// By type. They are shared so that one may replace itself while it runs.
  std::vector<std::pair<Name, std::shared_ptr<const VolumeHandlers>>> volume_handlers;
};

/// The definitions of a CharacterDef, checked, and with the built-in ones for those that it leaves out.
struct CharacterDefinitions {
  Tuning tuning;
  Loadout loadout;
};
Result<CharacterDefinitions> definitions_of(const CharacterDef& def, Simulation& simulation);
Result<Loadout> loadout_of(std::vector<WeaponRef> weapons, const Reactions& reactions, const Behavior& behavior,
                           Simulation& simulation);
/// `moves`, which are for the default body, scaled to one of `height` metres.
std::shared_ptr<const MoveTable> moves_for_height(const std::shared_ptr<const MoveTable>& moves, float height);

/// The state of every system.
struct SavedWorld {
  MovementState movement;
  CombatWorld combat;
  NavigationState navigation;
  AiState ai;
  Vector<PoseInstance> poses;
  Vector<PoseControls> controls;
  float tick_rate = 0;
  bool level_changed = false;
  /// Only to compare.
  const Scene* scene = nullptr;
  std::uint64_t revision = 0;
};

/// Runs `command(context)` on a character that exists, between ticks.
template <typename Command>
Result<> with_character(Simulation& simulation, CharacterId id, const Command& command) {
  Character* character = simulation.movement.find(id);
  if (character == nullptr) return fail(no_character);
  if (simulation.combat.in_rule) return fail(inside_hit_rule);
  MovementContext context = simulation.movement.context(*character);
  return command(context);
}

}  // namespace traceur
