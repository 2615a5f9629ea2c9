// What must hold of a character for a tick to be safe. Bytes may come from anywhere, with a good checksum.
#include <algorithm>
#include <utility>

#include "movement/soundness.hpp"
#include "world/saving/records.hpp"

namespace traceur {
namespace {

// Metres.
constexpr float longest_leg = 20000;
// The game may drive a character across the whole world in one tick, and away from all that it remembers.
constexpr float fastest_driven = 1e11F;

bool motion_is_sound(const Character& character, const Fighter& fighter, bool is_driven) {
  const MotionState& motion = character.motion;
  const Capsule& shape = character.shape;
  const auto is_close = [&](const Pin& pin) { return is_driven || is_near(pin.refuge, character); };
  return glm::length(motion.velocity) <= (is_driven ? fastest_driven : greatest_speed) &&
         glm::length(motion.carried) <= greatest_speed && glm::length(character.drift) <= greatest_speed &&
         glm::length(character.velocity_after.value_or(Vec3(0.0F))) <= greatest_speed &&
         is_unit(motion.ground.normal) && within(shape.radius, thinnest_shape, largest_shape) &&
         glm::length(shape.a) <= largest_shape && glm::length(shape.b) <= largest_shape && fighter.health >= 0 &&
         fighter.full_health > 0 && std::ranges::all_of(character.riding.pins, is_close);
}

bool modes_are_sound(const MovementContext& context) {
  const Character& character = context.character;
  // Only the modes that play one have a montage.
  if (character.montage && (!context.flags().own_events || !context.flags().simulated || !is_sound(character.playhead)))
    return false;
  return std::ranges::all_of(context.world.modes->in_order(), [&](ModeId id) {
    const MovementMode& mode = (*context.world.modes)[id];
    return mode.is_sound == nullptr || mode.is_sound(context.calling(id), id == character.mode);
  });
}

bool action_is_sound(const CombatState& combat, const Loadout& loadout) {
  const auto is_carried = [&](std::int8_t index) {
    return index >= no_weapon && std::cmp_less(index, loadout.weapons.size());
  };
  if (!is_carried(combat.in_hand) || !is_carried(combat.wanted) || !is_carried(combat.used) || combat.striking)
    return false;
  if (!is_sound(combat.playhead) || !within(combat.draw, 0, 1) || !at_most_unit(combat.direction)) return false;
  const Weapon* weapon = loadout.weapon(combat.used);
  if (combat.action != Action::attack && combat.action != Action::warp) {
    return !combat.combo_wanted && (weapon != nullptr) == (combat.action == Action::equip);
  }
  return combat.in_hand == combat.used && (weapon->kind == WeaponKind::warp) == (combat.action == Action::warp) &&
         combat.swing >= -1 && std::cmp_less(combat.swing, loadout.montage->windows.size()) &&
         (!combat.combo_wanted || combat.attack + 1U < weapon->attacks.size());
}

bool route_is_sound(const Character& character, const Agent& agent, bool is_driven) {
  const Agent::Route& route = agent.route;
  // A route that is not being followed is cleared before it is read.
  if (agent.status != GoalStatus::moving && !agent.steering) return true;
  if (route.empty()) return agent.phase == Agent::Phase::walking && glm::length(agent.dodge) < 2;
  const std::size_t last_needed = agent.next + (agent.phase == Agent::Phase::walking ? 0U : 1U);
  if (agent.next == 0 || last_needed >= route.size() || route.back().passage != Passage::walk) return false;
  if (agent.phase == Agent::Phase::queueing && route[agent.next + 1U].passage == Passage::walk) return false;
  Point last = is_driven ? route.front().place : character.motion.position;
  for (const RoutePoint& point : route) {
    if (glm::distance(std::exchange(last, point.place), point.place) > longest_leg) return false;
  }
  return glm::length(agent.dodge) < 2;
}

}  // namespace

const char* fault_in(const CharacterParts& parts, const MovementContext& context) {
  const bool is_driven = !context.flags().simulated;
  if (!motion_is_sound(parts.character, parts.fighter, is_driven))
    return "a character's shape, speed or health is out of range";
  if (!modes_are_sound(context)) return "a character's mode, move, path or montage is not possible";
  if (!action_is_sound(parts.fighter.combat, parts.fighter.loadout)) return "a character's action is not possible";
  if (!route_is_sound(parts.character, parts.agent, is_driven)) return "a character's route is not possible";
  if ((parts.tree.mind.period != 0) != (parts.tree.behavior.tree != nullptr)) return "a character's mind has no tree";
  return nullptr;
}

}  // namespace traceur
