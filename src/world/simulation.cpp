#include "world/simulation.hpp"

namespace traceur {

Simulation::Simulation(const Scene& scene, const WorldDef& definition)
    : def(definition),
      movement(scene, {def.tick_rate, def.kill_depth, def.tasks, def.kernels, def.allocator}, *this),
      default_moves(std::make_shared<const MoveTable>(default_move_table())) {
  ai.state.seed = def.seed;
}

void Simulation::reserve_for_characters() {
  movement.reserve();
  combat.reserve();
  navigation.reserve();
  ai.reserve();
  poses.controls.resize(movement.state.characters.size());
  separation.provide_for(movement.state.characters.size());
}

void Simulation::resume(bool level_changed) {
  checked_revision = level_changed ? std::nullopt : std::optional(movement.world.scene.revision());
  for (TreeInstance& instance : ai.state.instances) rehome(instance.tree_state, def.allocator);
  navigation.resume();
  movement.pushes.clear();
  reserve_for_characters();
}

void Simulation::restrict_input(const Character& character, Input& input) const {
  // An agent presses exactly when it means to.
  if (navigation.of(character).steering) input.traverse = character.input.traverse;
  if (navigation.of(character).in_link()) input.face = Vec2(0.0F);
  if (combat.of(character).combat.action != Action::none) apply_action(character, combat.of(character), input);
}

bool Simulation::locks(const Character& character, const Name& action) const {
  return action_locks(combat.of(character).combat, action);
}

bool Simulation::means_to_enter(const Character& character, ModeId mode, PathId path) const {
  return navigation.of(character).may_enter(mode, path);
}

void Simulation::prefetch_character(std::size_t index) const {
  prefetch(&navigation.state.agents[index]);
  prefetch(&combat.state.fighters[index].combat);
}

void Simulation::interrupt_action(MovementContext& context) {
  ActionPlayer(context, combat.of(context.character)).interrupt_action();
}
void Simulation::fell_out(MovementContext& context) { ActionPlayer(context, combat.of(context.character)).die(); }
void Simulation::placed(const Character& character) { lose_route(navigation.of(character)); }
void Simulation::teleported(MovementContext& context) { poses.pose_afresh(context); }

void Simulation::carried(const Character& character, const Shift& shift) {
  if (PoseInstance* instance = poses.of(character)) instance->poser.carry(shift, &movement.world);
}

void Simulation::plan_carried(const Character& character, Point from, Point to) {
  if (PoseInstance* instance = poses.of(character)) instance->poser.carry_plan(from, to);
}

}  // namespace traceur
