// Landing one blow: the target's defence, the game's rule, the loss of health, and the reaction.
#include <algorithm>

#include "combat/combat_system.hpp"
#include "movement/ragdoll/ragdoll_mode.hpp"

namespace traceur {
namespace {

// The share of a push's speed that one in the air gets, where no ground brakes it; and of the push that a block lets
// by.
constexpr float push_in_air = 0.3F;
constexpr float push_if_blocked = 0.5F;
// The share of that speed for a ragdoll, which flies before it slides. And in body heights, the push of a killing blow
// that has none: enough to choose the way that the body falls.
constexpr float push_if_limp = 0.6F;
constexpr float least_last_push = 0.025F;
// In the attacker's heights. One who is further off has shot or thrown something, and a parry does not reach it.
constexpr float parry_reach = 1.5F;

// A rule may have left anything in it.
void make_sound(Blow& blow) {
  for (float* damage : {&blow.damage, &blow.damage_if_blocked}) *damage = *damage > 0 ? *damage : 0.0F;
  for (Vec3* way : {&blow.push, &blow.direction}) *way = is_finite(glm::length(*way)) ? *way : Vec3(0.0F);
  blow.push = at_most(flat(blow.push), longest_push);
  if (blow.reaction && !validate(*blow.reaction)) blow.reaction = nullptr;
}

}  // namespace

std::string_view name_of(Defense defense) { return enum_name(defense); }

Defense ActionPlayer::defense_against(const Blow& blow) const {
  const bool is_ahead = blow.reacts && glm::dot(blow.direction, direction_of_yaw(motion_.yaw)) < 0;
  const Montage* action = fighter_.loadout.montage.get();
  for (const Defense defense : {Defense::invulnerable, Defense::parry, Defense::block}) {
    if (defense != Defense::invulnerable && !is_ahead) break;
    if (action != nullptr && is_open(*action, name_of(defense), fighter_.combat.playhead.time())) return defense;
    if (character_.montage && is_open(*character_.montage, name_of(defense), character_.playhead.time()))
      return defense;
  }
  return Defense::none;
}

std::optional<float> CombatSystem::land(Blow blow, MovementContext& context) {
  ActionPlayer target(context, of(context.character));
  blow.defense = target.defense_against(blow);
  if (rule) {
    in_rule = true;
    rule(blow);
    in_rule = false;
    make_sound(blow);
  }
  if (blow.defense == Defense::none) return target.take_blow(blow);

  const bool is_block = blow.defense == Defense::block;
  const float through = is_block ? std::min(blow.damage_if_blocked, blow.damage) : 0.0F;
  Event& event = context.raise(EventKind::defended, name_of(blow.defense));
  event.place = blow.place;
  event.amount = blow.damage - through;
  event.other = blow.attacker;
  if (is_block) {
    if (through > 0) target.take_blow({through, blow.attacker, blow.weapon, {}, blow.direction, false});
    target.be_pushed(blow.push * push_if_blocked);
  }
  Character* attacker = movement.find(blow.attacker);
  if (blow.defense == Defense::parry && attacker != nullptr && !attacker->dead &&
      glm::distance(attacker->motion.position, context.motion().position) <=
          parry_reach * attacker->tuning.controller.height) {
    MovementContext parried =
        context.workspace.between_ticks ? movement.context(*attacker) : movement.context(*attacker, 0);
    if (ActionPlayer(parried, of(*attacker)).reel(nullptr))
      of(*attacker).combat.direction = -direction_of_yaw(attacker->motion.yaw);
  }
  return std::nullopt;
}

bool ActionPlayer::reel(const MontageRef& reaction) {
  if (!movement_.flags().hit_reactions) return false;
  interrupt_action();
  movement_.cancel();
  fighter_.combat.attack_wanted = fighter_.combat.backstep_wanted = 0;
  begin_action(Action::damaged, reaction ? reaction : fighter_.loadout.reactions.damaged, false);
  return true;
}

float ActionPlayer::take_blow(const Blow& blow) {
  CombatState& combat = fighter_.combat;
  const float lost = std::min(blow.damage, fighter_.health);
  fighter_.health -= lost;
  combat.last_attacker = blow.attacker;
  // A call is made between ticks, and its events are the next one's.
  combat.hit_on = movement_.now() + (movement_.workspace.between_ticks ? 1 : 0);
  Event& event = movement_.raise(EventKind::damage, blow.weapon);
  event.amount = lost;
  event.other = blow.attacker;

  if (fighter_.health <= 0) {
    die(blow.attacker);
  } else if (!blow.reacts || !(movement_.flags().limp || reel(blow.reaction))) {
    return lost;
  }
  combat.direction = unit_or(blow.direction, -direction_of_yaw(motion_.yaw));
  const bool topples = character_.dead && movement_.flags().limp && blow.push == Vec3(0.0F);
  be_pushed(topples ? combat.direction * (least_last_push * body().height) : blow.push);
  return lost;
}

void ActionPlayer::be_pushed(Vec3 push) {
  const bool is_free =
      (movement_.flags().free_moving || movement_.flags().limp) && !character_.lost && character_.riding.pins.empty();
  if (!is_free || push == Vec3(0.0F)) return;
  // The speed from which the controller, braking once a tick, stops in that distance.
  const float half_step = body().braking * movement_.seconds() / 2;
  const float speed = half_step + std::sqrt(2 * body().braking * glm::length(push));
  motion_.velocity += unit_or(push, Vec3(0.0F)) * speed *
                      (movement_.flags().limp ? push_if_limp
                       : motion_.grounded     ? 1.0F
                                              : push_in_air);
}

void ActionPlayer::die(CharacterId killer) {
  if (character_.dead) return;
  CombatState& combat = fighter_.combat;
  character_.dead = true;
  interrupt_action();
  combat.wanted = combat.in_hand;
  combat.attack_wanted = combat.backstep_wanted = 0;
  // A death that has root motion of its own is played. One who is crushed has no room to fall.
  const bool falls = character_.tuning.ragdoll.on_death && fighter_.loadout.reactions.dead->root.size() < 2 &&
                     movement_.flags().simulated && character_.riding.pins.empty();
  if (falls) {
    go_limp(movement_);
  } else {
    movement_.cancel();
  }
  if (movement_.world.markup.volumes.size() > 0) movement_.leave_volumes();
  movement_.raise(EventKind::death).other = killer;
  begin_action(Action::dead, fighter_.loadout.reactions.dead, false);
}

}  // namespace traceur
