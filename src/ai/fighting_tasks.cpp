// The tasks that use weapons. Each presses what a player would, and watches what comes of it.
#include <algorithm>

#include "ai/brain.hpp"
#include "ai/character_nodes.hpp"

namespace traceur {
namespace {

// Seconds after which a press that nothing has come of has failed.
constexpr double patience = 1;

struct Press {
  /// When it first pressed, and the CombatState::serial then.
  double time;
  std::uint32_t serial;
  std::uint32_t count;
};

void note_press(NodeCall& call, const Brain& brain) {
  Press& press = call.memory<Press>();
  if (press.count++ > 0) return;
  press.time = call.time();
  press.serial = brain.combat.serial;
}

bool has_waited_too_long(const NodeCall& call) {
  const Press& press = call.memory<Press>();
  return press.count > 0 && call.time() - press.time > patience;
}

bool has_begun(const NodeCall& call, const Brain& brain) {
  const Press& press = call.memory<Press>();
  return press.count > 0 && brain.combat.serial != press.serial;
}

NodeStatus equip(NodeCall& call) {
  Brain& brain = brain_of(call);
  const std::optional<Name> name = call.get<Name>(0);
  const auto found = std::ranges::find_if(brain.weapons, [&](const WeaponRef& one) { return one->name == name; });
  if (found == brain.weapons.end() && name != Name("none")) return NodeStatus::failure;
  const auto index = found == brain.weapons.end() ? no_weapon : static_cast<std::int8_t>(found - brain.weapons.begin());
  if (brain.combat.wanted == index) {
    return brain.combat.in_hand == index && brain.combat.action != Action::equip ? NodeStatus::success
                                                                                 : NodeStatus::running;
  }
  if (has_waited_too_long(call)) return NodeStatus::failure;
  brain.controls.equip = *name;
  note_press(call, brain);
  return NodeStatus::running;
}

enum AttackPort : std::uint8_t { attacked, range, swings, fits };

bool is_swinging(const Brain& brain) {
  return brain.combat.action == Action::attack && brain.weapons[brain.combat.used]->kind == WeaponKind::blade;
}

// A press outside the window would start a new combo afterwards.
bool can_chain(const Brain& brain, std::int32_t wanted) {
  const CombatState& combat = brain.combat;
  const std::vector<Attack>& attacks = brain.weapons[combat.used]->attacks;
  const float time = combat.playhead.time();
  return !combat.combo_wanted && combat.attack + 1 < wanted && combat.attack + 1U < attacks.size() &&
         std::ranges::any_of(attacks[combat.attack].montage->windows, [&](const NotifyWindow& window) {
           return window.name == combo_window && time >= window.begin && time <= window.end;
         });
}

// A swing cannot be called back. A bow can be put away.
NodeStatus abort_attack(NodeCall& call) {
  return is_swinging(brain_of(call)) ? NodeStatus::running : NodeStatus::aborted;
}

NodeStatus attack(NodeCall& call) {
  if (call.aborting()) return abort_attack(call);
  Brain& brain = brain_of(call);
  const Presence* victim = brain.find(call, attacked);
  const auto is_within = [&](float extra) {
    if (victim == nullptr) return false;
    const float usual = distance_in(call, range);
    const float reach = call.get<bool>(fits).value_or(false) ? brain.fitted_range(*victim, usual) : usual;
    return glm::distance(victim->position, brain.me.position) <= reach + extra;
  };
  if (has_begun(call, brain)) {
    if (brain.combat.action != Action::attack) return NodeStatus::success;
    // Each blow pushes the victim back, and the next one lunges after it.
    if (is_swinging(brain) && is_within(brain.me.radius) &&
        can_chain(brain, call.get<std::int32_t>(swings).value_or(1))) {
      brain.controls.attack = true;
    }
    return NodeStatus::running;
  }
  const Weapon* weapon = brain.weapon_in_hand();
  if (weapon == nullptr || weapon->kind == WeaponKind::warp || !is_within(0) || has_waited_too_long(call)) {
    return NodeStatus::failure;
  }
  if (!brain.is_free()) return NodeStatus::running;
  brain.mind.victim = victim->id;
  brain.controls.attack = true;
  note_press(call, brain);
  return NodeStatus::running;
}

NodeStatus react_to_hit(NodeCall& call) {
  const Brain& brain = brain_of(call);
  const Presence* attacker = brain.find(brain.combat.last_attacker);
  call.set(0, attacker != nullptr ? TreeValue(attacker->id) : TreeValue());
  return brain.combat.action == Action::damaged ? NodeStatus::running : NodeStatus::success;
}

enum AvoidPort : std::uint8_t { threat, nearest, furthest, chosen };

bool is_taken(const Brain& brain, Point place) {
  bool taken = false;
  for (const Roster::Side side : {Roster::Side::own, Roster::Side::hostile}) {
    brain.roster.for_each_near(brain.me.team, side, place, 4 * brain.me.radius, [&](const Roster::Member& other) {
      taken = taken || std::abs(other.body.position.y - place.y) < brain.me.height;
      return !taken;
    });
  }
  return taken;
}

// Metres that the warp which it carries reaches. Without one it will be walking, and any place will do.
float warp_range(const Brain& brain) {
  for (const WeaponRef& weapon : brain.weapons) {
    if (weapon->kind != WeaponKind::warp) continue;
    return weapon->range * brain.place.body.height / weapon->attacks.front().montage->body_height;
  }
  return 2 * longest_range;
}

std::optional<Point> refuge_near(Brain& brain, Point guess, const Presence& other, float low, float high) {
  const std::optional<Point> floor = brain.nearest_on_mesh(guess, 2 * brain.me.height);
  const auto suits = [&](Point place) {
    return distance_on_map(place, other.position) >= low + brain.me.radius &&
           glm::distance(place, other.position) <= high && glm::distance(place, brain.me.position) <= warp_range(brain);
  };
  if (!floor || !suits(*floor) || is_taken(brain, *floor) || !brain.visible_part(other, *floor)) return std::nullopt;
  const auto stand = place_to_warp(brain.place, *floor);
  if (!stand || !suits(stand->position) || !brain.visible_part(other, stand->position)) return std::nullopt;
  return stand->position;
}

// The first guesses are far off and straight away from the threat. Later ones go all round it, and nearer.
NodeStatus choose_place_to_avoid(NodeCall& call) {
  constexpr std::uint32_t guesses_a_thought = 8;
  constexpr std::uint32_t most_guesses = 40;
  Brain& brain = brain_of(call);
  const Presence* other = brain.find(call, threat);
  if (other == nullptr) return NodeStatus::failure;
  const float low = distance_in(call, nearest);
  const float high = distance_in(call, furthest);
  const float away = yaw_of(Vec3(brain.me.position - other->position));
  auto& guesses = call.memory<std::uint32_t>();
  for (std::uint32_t i = 0; i < guesses_a_thought; ++i) {
    const float width = std::min(1.0F, static_cast<float>(guesses++ + 3) / (2 * guesses_a_thought));
    const float bearing = away + call.random().between(-180, 180) * width;
    const float distance = call.random().between(glm::mix(high, low, std::max(width, 0.5F)), high);
    const Point guess = other->position + Point(direction_of_yaw(bearing) * distance);
    if (const std::optional<Point> place = refuge_near(brain, guess, *other, low, high)) {
      call.set(chosen, *place);
      return NodeStatus::success;
    }
  }
  return guesses < most_guesses ? NodeStatus::running : NodeStatus::failure;
}

NodeStatus abort_warp(NodeCall& call) {
  return brain_of(call).combat.action == Action::warp ? NodeStatus::running : NodeStatus::aborted;
}

NodeStatus warp(NodeCall& call) {
  if (call.aborting()) return abort_warp(call);
  Brain& brain = brain_of(call);
  const std::optional<Point> place = call.get<Point>(0);
  if (has_begun(call, brain)) {
    if (brain.combat.action == Action::warp) return NodeStatus::running;
    const bool got_there = distance_on_map(brain.me.position, brain.combat.destination) <= brain.me.height;
    return got_there ? NodeStatus::success : NodeStatus::failure;
  }
  const Weapon* weapon = brain.weapon_in_hand();
  if (weapon == nullptr || weapon->kind != WeaponKind::warp || !place || !is_finite(*place) ||
      has_waited_too_long(call)) {
    return NodeStatus::failure;
  }
  if (!brain.is_free()) return NodeStatus::running;
  brain.controls.aim = place;
  brain.controls.attack = true;
  note_press(call, brain);
  return NodeStatus::running;
}

}  // namespace

void add_fighting_nodes(std::vector<NodeKind>& kinds) {
  const Port whom{"target", ValueType::character, "{target}", "Whom"};
  kinds.push_back({.name = "Equip",
                   .ports = {{"weapon", ValueType::name, {}, "One that it carries, or none"}},
                   .tick = equip,
                   .memory = sizeof(Press),
                   .description = "Takes a weapon in hand"});
  kinds.push_back(
      {.name = "Attack",
       .ports = {whom,
                 amount_port("range", "200", "Metres beyond which it fails", longest_range),
                 {"swings", ValueType::integer, "1", "Of a blade's combo, while the target is in range",
                  Port::Direction::input, 1, Weapon::max_attacks},
                 {"fit", ValueType::flag, "false", "The range is for two default bodies, and is fitted to these"}},
       .tick = attack,
       .abort = abort_attack,
       .memory = sizeof(Press),
       .description = "Swings the blade in hand, or shoots the bow ahead of a moving target"});
  kinds.push_back({.name = "ReactToHit",
                   .ports = {output_port("attacker", ValueType::character, "", "Who did it, if that is known")},
                   .tick = react_to_hit,
                   .description = "Lasts as long as the reaction to a hit"});
  kinds.push_back({.name = "ChoosePlaceToAvoid",
                   .ports = {whom, amount_port("range", "5", "Metres from the target, at least", longest_range),
                             amount_port("furthest", "9", "Metres from the target, at most", longest_range),
                             output_port("place", ValueType::place, {}, "What it chose")},
                   .tick = choose_place_to_avoid,
                   .memory = sizeof(std::uint32_t),
                   .description = "Finds standing room away from the target, and in sight of it"});
  kinds.push_back({.name = "Warp",
                   .ports = {{"place", ValueType::place, {}, "Where to: x;y;z"}},
                   .tick = warp,
                   .abort = abort_warp,
                   .memory = sizeof(Press),
                   .description = "Uses the warp in hand"});
}

}  // namespace traceur
