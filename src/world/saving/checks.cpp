// What must hold of a character for a tick to be safe. Bytes may come from anywhere, with a good checksum.
#include <algorithm>
#include <utility>

#include "world/saving/records.hpp"

namespace traceur {
namespace {

// Metres, metres a second and seconds: each far past what the limits on definitions allow. Work grows with the way that
// is covered in a tick, so beyond these one step could take minutes.
constexpr float largest_shape = 200;
constexpr float thinnest_shape = 0.005F;
constexpr float longest_move = 5000;
constexpr float longest_leg = 20000;
constexpr float fastest = 20000;
constexpr float longest_montage = 1e5F;
// The game may drive a character across the whole world in one tick, and away from all that it remembers.
constexpr float fastest_driven = 1e11F;

bool within(float value, float low, float high) { return value >= low && value <= high; }
bool at_most_unit(Vec3 direction) { return glm::length(direction) < 1.1F; }
bool is_unit(Vec3 direction) { return within(glm::length(direction), 0.9F, 1.1F); }
bool is_sign(float value) { return std::abs(value) == 1; }
bool is_near(Point place, const CharacterState& state) {
  return glm::distance(place, state.motion.position) <= longest_move;
}

bool is_sound(const Playhead& playhead) {
  return within(playhead.time(), 0, playhead.end()) && playhead.end() <= longest_montage;
}

bool is_sound(const WarpedRoot& root) {
  return std::ranges::all_of(root.stretches(),
                             [](const WarpedRoot::Stretch& stretch) {
                               return stretch.begin < stretch.end && is_unit(stretch.forward) &&
                                      glm::length(stretch.correction) <= longest_move &&
                                      glm::length(stretch.from.position) <= longest_move &&
                                      glm::length(stretch.authored_from.position) <= longest_move &&
                                      glm::length(stretch.authored_from.travelled) <= longest_move;
                             }) &&
         glm::length(root.scale()) <= longest_move;
}

bool motion_is_sound(const CharacterState& state) {
  const MotionState& motion = state.motion;
  const Capsule& shape = state.shape;
  const bool is_driven = state.driver == Driver::game;
  const auto is_close = [&](const Pin& pin) { return is_driven || is_near(pin.refuge, state); };
  return glm::length(motion.velocity) <= (is_driven ? fastest_driven : fastest) &&
         glm::length(motion.carried) <= fastest && glm::length(state.velocity_after.value_or(Vec3(0.0F))) <= fastest &&
         is_unit(motion.ground.normal) && within(shape.radius, thinnest_shape, largest_shape) &&
         glm::length(shape.a) <= largest_shape && glm::length(shape.b) <= largest_shape && state.health >= 0 &&
         state.full_health > 0 && std::ranges::all_of(state.riding.pins, is_close);
}

bool move_is_sound(const Character& character) {
  const CharacterState& state = character.state;
  const Plan& plan = state.plan;
  const auto is_close = [](const Waypoint& point) { return glm::length(point.position) <= longest_move; };
  const auto can_bear = [&](const Hold& hold) {
    return is_near(hold.point, state) && at_most_unit(hold.normal) && at_most_unit(hold.forward);
  };
  return plan.row < character.tuning.moves->rows.size() && plan.path.size() >= 2 && plan.path.front().time == 0 &&
         std::ranges::is_sorted(plan.path, {}, &Waypoint::time) && std::ranges::all_of(plan.path, is_close) &&
         within(state.progress.time, 0, plan.path.back().time) && is_near(plan.origin, state) &&
         glm::length(plan.exit_velocity) <= fastest && std::ranges::all_of(plan.holds, can_bear) &&
         (!plan.grip || (is_near(plan.grip->edge, state) && is_unit(plan.grip->normal)));
}

bool path_is_sound(const Character& character) {
  const CharacterState& state = character.state;
  const PathRun& run = state.path;
  const auto is_on = [&](PathRun::Phase phase, float distance) {
    return (phase != PathRun::Phase::sliding || character.path_kind->slide) &&
           within(distance, -largest_shape, character.path->spline.length() + largest_shape);
  };
  return is_sign(run.way_in) && is_sign(run.way) && is_sign(run.side) && (run.leaving == 0 || is_sign(run.leaving)) &&
         (run.yielding == 0 || is_sign(run.yielding)) && is_on(run.phase, run.distance) &&
         is_on(state.path_before.phase, state.path_before.distance) && std::abs(run.speed) <= fastest &&
         within(run.time, 0, longest_montage) && within(run.first_rate, 0, fastest) &&
         within(run.last_rate, 0, fastest) && is_near(run.origin, state) && is_sound(run.root) &&
         is_near(character.path->def.points.front(), state);
}

bool playing_is_sound(const Character& character) {
  const CharacterState& state = character.state;
  if (!character.montage) return state.driver == Driver::controller || state.driver == Driver::game;
  if (!is_sound(state.playhead) || state.driver == Driver::game) return false;
  if (state.driver == Driver::move) return move_is_sound(character);
  if (state.driver == Driver::path) return path_is_sound(character);
  return within(state.run.rate, 0.01F, 100) && is_sound(state.run.root);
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

bool route_is_sound(const CharacterState& state) {
  const Agent& agent = state.agent;
  const Agent::Route& route = agent.route;
  // A route that is not being followed is cleared before it is read.
  if (agent.status != GoalStatus::moving && !agent.steering) return true;
  if (route.empty()) return agent.phase == Agent::Phase::walking;
  const std::size_t last_needed = agent.next + (agent.phase == Agent::Phase::walking ? 0U : 1U);
  if (agent.next == 0 || last_needed >= route.size() || route.back().passage != Passage::walk) return false;
  if (agent.phase == Agent::Phase::queueing && route[agent.next + 1U].passage == Passage::walk) return false;
  Point last = state.driver == Driver::game ? route.front().place : state.motion.position;
  for (const RoutePoint& point : route) {
    if (glm::distance(std::exchange(last, point.place), point.place) > longest_leg) return false;
  }
  return glm::length(agent.dodge) < 2;
}

}  // namespace

const char* fault_in(const Character& character) {
  const CharacterState& state = character.state;
  if (!motion_is_sound(state)) return "a character's shape, speed or health is out of range";
  if (!playing_is_sound(character)) return "a character's move, path or montage is not possible";
  if (!action_is_sound(state.combat, character.loadout)) return "a character's action is not possible";
  if (!route_is_sound(state)) return "a character's route is not possible";
  if ((state.mind.period != 0) != (character.tree_instance.behavior.tree != nullptr))
    return "a character's mind has no tree";
  return nullptr;
}

}  // namespace traceur
