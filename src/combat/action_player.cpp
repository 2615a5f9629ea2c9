#include "combat/action_player.hpp"

#include <algorithm>
#include <utility>

#include "combat/ballistics.hpp"
#include "movement/montage/montage_mode.hpp"
#include "movement/walk/walk_mode.hpp"
#include "traceur/timeline/curves.hpp"

namespace traceur {
namespace {

// Seconds for which a press of attack or backstep waits for its turn.
constexpr float press_memory = 0.2F;

std::optional<float> time_of(const Montage& montage, const Name& notify) {
  const auto found = std::ranges::find(montage.notifies, notify, &Marker::name);
  return found == montage.notifies.end() ? std::nullopt : std::optional(found->time);
}

// From the first window of a name to the last.
Range span_of(const Montage& montage, const Name& name) {
  Range span{montage.length, 0};
  for (const NotifyWindow& window : montage.windows) {
    if (window.name == name) span = {std::min(span.low, window.begin), std::max(span.high, window.end)};
  }
  return span;
}

Vec2 on_map(Vec3 v) { return {v.x, v.z}; }

}  // namespace

void ActionPlayer::note_presses() {
  CombatState& combat = fighter_.combat;
  const Input& input = character_.input;
  // A press that is made while the weapon comes out is kept until it is out.
  const float fading = combat.action == Action::equip ? 0.0F : movement_.seconds();
  combat.attack_wanted = std::max(combat.attack_wanted - fading, 0.0F);
  combat.backstep_wanted = std::max(combat.backstep_wanted - movement_.seconds(), 0.0F);
  if (input.backstep && !movement_.is_locked("backstep")) combat.backstep_wanted = press_memory;
  if (!input.equip.empty() && !movement_.is_locked("equip")) {
    const std::int8_t named = fighter_.loadout.index_of(input.equip);
    combat.wanted = named == combat.wanted ? no_weapon : named;
  }
  if (!input.attack || movement_.is_locked("attack")) return;
  const bool has_next = attacks_with(WeaponKind::blade) && combat.attack + 1U < weapon_in_use()->attacks.size();
  if (has_next && is_open(*fighter_.loadout.montage, combo_window, combat.playhead.time())) {
    combat.combo_wanted = true;
  } else {
    combat.attack_wanted = press_memory;
  }
}

void ActionPlayer::choose_action() {
  if (character_.dead) return;
  note_presses();
  if (!movement_.flags().actions) return;
  CombatState& combat = fighter_.combat;
  const float time = combat.playhead.time();
  const bool drawing = attacks_with(WeaponKind::bow) && !combat.loosed;
  const bool swinging = attacks_with(WeaponKind::blade);
  if (drawing && combat.wanted != combat.in_hand) interrupt_action();

  const bool may_break_off = combat.action == Action::none || combat.action == Action::equip ||
                             (attacks_with(WeaponKind::bow) && (drawing || combat.released)) ||
                             (swinging && time >= span_of(*fighter_.loadout.montage, hit_window).high);
  if (combat.backstep_wanted > 0 && may_break_off && has_footing()) {
    interrupt_action();
    combat.backstep_wanted = 0;
    begin_action(Action::backstep, fighter_.loadout.reactions.backstep, false);
  } else if (swinging && combat.combo_wanted) {
    const Montage& montage = *fighter_.loadout.montage;
    if (time >= time_of(montage, chain_notify).value_or(span_of(montage, combo_window).high)) chain_attack();
  } else if (combat.action == Action::none && combat.wanted != combat.in_hand) {
    begin_equip();
  } else if (combat.action == Action::none && combat.in_hand != no_weapon) {
    const bool draws = character_.input.draw && fighter_.loadout.weapon(combat.in_hand)->kind == WeaponKind::bow &&
                       !movement_.is_locked("attack");
    const std::vector<Attack>& attacks = fighter_.loadout.weapon(combat.in_hand)->attacks;
    const auto in_air = motion_.grounded ? attacks.end() : std::ranges::find(attacks, true, &Attack::in_air);
    if (draws || combat.attack_wanted > 0) begin_attack(in_air == attacks.end() ? 0 : in_air - attacks.begin());
  }
}

// On the ground, with room to stand.
bool ActionPlayer::has_footing() {
  if (!motion_.grounded || !motion_.crouched) return motion_.grounded;
  TrackedLevel level = movement_.surroundings_at(motion_.position);
  return Mover(body(), level, motion_, character_.shape).fits(upright_capsule(body(), false));
}

void ActionPlayer::begin_action(Action action, MontageRef montage, bool upper_body, std::int8_t weapon) {
  CombatState& combat = fighter_.combat;
  // A game's own montage that plays over ordinary movement has the same part of the body.
  stop_overlay(movement_);
  combat.action = action;
  combat.upper_body = upper_body;
  combat.used = weapon;
  combat.playhead = {*montage, 0};
  ++combat.serial;
  combat.draw = 0;
  combat.direction = direction_of_yaw(motion_.yaw);
  combat.combo_wanted = combat.draws_fully = combat.loosed = combat.released = combat.striking = false;
  combat.swing = -1;
  combat.dip = 0;
  combat.is_aimed = combat.has_rebounded = false;
  fighter_.loadout.montage = std::move(montage);
  if (action_locks(combat, "jump")) motion_.jump_wanted = 0;
  movement_.raise(EventKind::action_start, name_of(action));
  if (!upper_body && motion_.grounded && movement_.flags().free_moving) motion_.velocity = Vec3(0.0F);
}

void ActionPlayer::begin_equip() {
  const CombatState& combat = fighter_.combat;
  const bool stows = combat.in_hand != no_weapon;
  const std::int8_t index = stows ? combat.in_hand : combat.wanted;
  const Weapon& weapon = *fighter_.loadout.weapon(index);
  if (!weapon.equip_moving && !has_footing()) return;
  begin_action(Action::equip, stows ? weapon.stow : weapon.equip, weapon.equip_moving, index);
}

void ActionPlayer::begin_attack(std::size_t index) {
  CombatState& combat = fighter_.combat;
  const Weapon& weapon = *fighter_.loadout.weapon(combat.in_hand);
  const Attack& attack = weapon.attacks[index];
  // A blade's path is made for one who stands.
  const bool must_stand = !attack.can_move || (weapon.kind == WeaponKind::blade && motion_.crouched);
  if (must_stand && !has_footing() && !(attack.in_air && !motion_.grounded && !motion_.crouched)) return;
  const bool pressed = combat.attack_wanted > 0;
  combat.attack_wanted = 0;
  if (weapon.kind == WeaponKind::warp) {
    const float range = weapon.range * body().height / attack.montage->body_height;
    combat.destination = warp_goal(warper(), character_.input.aim, range);
    if (const auto place = place_to_warp(warper(), combat.destination); !place) {
      movement_.raise(EventKind::warp_refused, place.error()).place = combat.destination;
      return;
    }
  }
  const Action action = weapon.kind == WeaponKind::warp ? Action::warp : Action::attack;
  begin_action(action, attack.montage, attack.can_move, combat.in_hand);
  combat.attack = static_cast<std::uint8_t>(index);
  combat.draws_fully = pressed;
}

void ActionPlayer::chain_attack() {
  const std::size_t next = fighter_.combat.attack + std::size_t{1};
  end_action(false);
  begin_attack(next);
}

Warper ActionPlayer::warper() const {
  return {movement_.world.scene, character_.filter, body(), motion_, movement_.workspace.overflow};
}

void apply_action(const Character& character, const Fighter& fighter, Input& input) {
  const CombatState& combat = fighter.combat;
  const auto attacks_with = [&](WeaponKind kind) {
    return combat.action == Action::attack && fighter.loadout.weapon(combat.used)->kind == kind;
  };
  if (combat.action == Action::equip && combat.upper_body) return;
  const bool stunned = combat.action == Action::damaged;
  const bool swinging = attacks_with(WeaponKind::blade);
  input.jump = input.drop = false;
  input.gait = Gait::walk;
  if (!combat.upper_body || swinging) input.crouch = stunned && character.motion.crouched;
  if (attacks_with(WeaponKind::bow) && input.aim) {
    input.face = on_map(unit_or(flat(Vec3(*input.aim - character.motion.position)), Vec3(0.0F)));
  }
  if (combat.upper_body) return;
  // The stick steers a swing until the blade is on its way.
  const bool committed = swinging && combat.playhead.time() >= span_of(*fighter.loadout.montage, hit_window).low;
  if (swinging && input.face == Vec2(0.0F)) input.face = input.move;
  if (stunned || committed || combat.action == Action::backstep) input.face = Vec2(0.0F);
  input.move = Vec2(0.0F);
}

Point ActionPlayer::muzzle() const {
  const float stoop = motion_.crouched ? body().crouch_height / body().height : 1.0F;
  const Vec3 offset = weapon_in_use()->muzzle * Vec3(1.0F, stoop, 1.0F) * action_size(character_, fighter_);
  return motion_.position + Point(from_frame(direction_of_yaw(motion_.yaw), offset));
}

// Returns how far the montage may play on this tick.
float ActionPlayer::draw_bow(float until) {
  CombatState& combat = fighter_.combat;
  const Weapon& bow = *weapon_in_use();
  if (!combat.loosed) {
    const float drawn = *time_of(*fighter_.loadout.montage, drawn_notify);
    const bool held = character_.input.draw || combat.draw < (combat.draws_fully ? 1.0F : bow.least_draw);
    combat.loosed = !held;
    until = held ? std::min(until, drawn) : drawn + movement_.seconds();
    if (held) combat.draw = until / drawn;
  }
  if (combat.released) return until;
  const float speed = bow.arrow_speed * (combat.loosed ? combat.draw : 1.0F);
  const std::optional<Point>& aim = character_.input.aim;
  const Vec3 forward = direction_of_yaw(motion_.yaw);
  combat.direction = aim ? unit_or(shot_at(muzzle(), *aim, speed, bow.arrow_gravity).velocity, forward) : forward;
  return until;
}

void ActionPlayer::follow_action_root(float from, float until) {
  const Montage& montage = *fighter_.loadout.montage;
  if (montage.root.size() < 2 || fighter_.combat.upper_body || !movement_.flags().free_moving || !motion_.grounded ||
      character_.lost || is_wedged(character_) || !character_.riding.pins.empty()) {
    return;
  }
  const RootSample before = root_at(montage, from);
  const RootSample after = root_at(montage, until);
  const Vec3 way = from_frame(direction_of_yaw(motion_.yaw - before.yaw), flat(after.position - before.position));
  motion_.yaw = wrap_degrees(motion_.yaw + (after.yaw - before.yaw));
  if (way == Vec3(0.0F)) return;
  TrackedLevel level = movement_.surroundings_at(motion_.position);
  Mover mover(body(), level, motion_, character_.shape);
  mover.walk(way * action_size(character_, fighter_));
  // Nobody lunges or steps back off a drop, nor so near it that the capsule hangs on the edge. One who reels may.
  const auto has_floor = [&] {
    const float depth = 2 * body().step_height + body().radius;
    return level.sweep(sphere(mover.feet + world_up * body().radius, body().radius / 2), world_up * -depth).has_value();
  };
  if (fighter_.combat.action == Action::damaged || (mover.footing && has_floor())) mover.store(motion_);
}

void ActionPlayer::run_action(MovementContext::Start start) {
  CombatState& combat = fighter_.combat;
  const Montage& montage = *fighter_.loadout.montage;
  const float from = combat.playhead.time();
  float until = from + movement_.seconds();
  if (attacks_with(WeaponKind::bow)) until = draw_bow(until);
  until = std::min(until, combat.playhead.end());
  follow_action_root(from, until);

  const bool swinging = attacks_with(WeaponKind::blade);
  const bool releases = combat.action == Action::warp || attacks_with(WeaponKind::bow);
  while (const std::optional<Cue> cue = combat.playhead.next(montage, until)) {
    movement_.raise_cue(*cue);
    if (cue->kind != Cue::Kind::notify || combat.released) continue;
    if (combat.action == Action::equip && cue->name == grip_notify) {
      combat.released = true;
      take_in_hand(combat.in_hand == no_weapon ? combat.used : no_weapon);
    } else if (releases && cue->name == release_notify) {
      combat.released = combat.striking = true;
    }
  }
  if (swinging) {
    const Range hits = span_of(montage, hit_window);
    combat.striking = until > hits.low && from < hits.high;
    combat.time_before = from;
    combat.position_before = start.feet;
    combat.yaw_before = start.yaw;
  }
  if (!combat.striking) finish_action();
}

void ActionPlayer::finish_action() {
  CombatState& combat = fighter_.combat;
  combat.striking = false;
  if (combat.action == Action::none || !combat.playhead.ended()) return;
  const bool may_go_on = movement_.flags().actions && !character_.dead;
  if (combat.combo_wanted && may_go_on) return chain_attack();
  const bool was_equip = combat.action == Action::equip;
  end_action(false);
  // One weapon is put away, and the next is taken, with no tick between.
  if (was_equip && may_go_on && combat.wanted != combat.in_hand) begin_equip();
}

void ActionPlayer::take_in_hand(std::int8_t index) {
  if (std::exchange(fighter_.combat.in_hand, index) == index) return;
  movement_.raise(EventKind::equipped, index == no_weapon ? "none" : fighter_.loadout.weapon(index)->name);
}

void ActionPlayer::end_action(bool interrupted) {
  CombatState& combat = fighter_.combat;
  movement_.close_windows(combat.playhead, *fighter_.loadout.montage);
  movement_.raise(EventKind::action_end, name_of(combat.action)).interrupted = interrupted;
  combat.action = Action::none;
  combat.used = no_weapon;
  combat.striking = combat.combo_wanted = combat.upper_body = false;
  fighter_.loadout.montage.reset();
}

void ActionPlayer::interrupt_action() {
  CombatState& combat = fighter_.combat;
  if (combat.action == Action::none) return;
  if (combat.action == Action::equip) take_in_hand(combat.wanted);
  combat.attack_wanted = 0;
  end_action(true);
}

void ActionPlayer::rearm(std::vector<WeaponRef> weapons) {
  CombatState& combat = fighter_.combat;
  Loadout& loadout = fighter_.loadout;
  if (combat.used != no_weapon && std::ranges::count(weapons, loadout.weapons[combat.used]) == 0) interrupt_action();
  const std::vector<WeaponRef> before = std::exchange(loadout.weapons, std::move(weapons));
  const bool was_armed = combat.in_hand != no_weapon;
  for (std::int8_t* index : {&combat.in_hand, &combat.wanted, &combat.used}) {
    if (*index != no_weapon) *index = loadout.index_of(before[*index]->name);
  }
  if (was_armed && combat.in_hand == no_weapon) movement_.raise(EventKind::equipped, "none");
  Name& asked = character_.input.equip;
  if (asked != "none" && loadout.index_of(asked) == no_weapon) asked = {};
}

}  // namespace traceur
