// Spawning characters, commanding them and reading them.
#include "capi/objects.hpp"
#include "traceur/io/animations.hpp"

using namespace traceur;
using namespace traceur::capi;

namespace {

void character_fields(const auto& each, auto& c, auto& ours) {
  each(TRACEUR_FIELD(yaw), TRACEUR_FIELD(position), TRACEUR_FIELD(health), TRACEUR_FIELD(team));
}

traceur_character_def default_character() {
  const CharacterDef ours;
  traceur_character_def c{.layers = ours.filter.layers};
  character_fields(writing, c, ours);
  return c;
}

void input_fields(const auto& each, auto& c, auto& ours) {
  each(TRACEUR_FIELD(gait), TRACEUR_FIELD(move), TRACEUR_FIELD(face), TRACEUR_FIELD(crouch), TRACEUR_FIELD(traverse),
       TRACEUR_FIELD(jump), TRACEUR_FIELD(drop), TRACEUR_FIELD(attack), TRACEUR_FIELD(backstep), TRACEUR_FIELD(draw),
       TRACEUR_FIELD(equip), TRACEUR_FIELD(cut_jump));
}

traceur_montage_options default_options() { return {.rate = MontageOptions{}.rate}; }
traceur_damage default_damage() { return {.reacts = out(DamageOptions{}.reacts)}; }

}  // namespace

traceur_character_view capi::view_out(const WorldObject& home, const CharacterView& view) {
  const MotionState& motion = view.motion;
  const auto name_out = [](const auto* named) { return named != nullptr ? out(named->name) : traceur_name{}; };
  return {.state = out(view.state),
          .yaw = motion.yaw,
          .position = out(motion.position),
          .velocity = out(motion.velocity),
          .carried = out(motion.carried),
          .grounded = out(motion.grounded),
          .crouched = out(motion.crouched),
          .ground = home.out(motion.ground.source.body),
          .ground_normal = out(motion.ground.normal),
          .ground_surface = motion.ground.source.surface,
          .capsule_a = out(view.capsule.a),
          .capsule_b = out(view.capsule.b),
          .capsule_radius = view.capsule.radius,
          .health = view.health,
          .full_health = view.full_health,
          .hold_camera = out(view.plan != nullptr && view.plan->hold_camera),
          .team = out(view.team),
          .weapon = name_out(view.weapon),
          .montage = name_out(view.montage),
          .action_montage = name_out(view.action.montage),
          .montage_time = view.montage_time,
          .action_time = view.action.time,
          .action = out(view.action.kind),
          .draw = view.action.draw,
          .path = home.out(view.path),
          .path_distance = view.path_distance,
          .goal_status = out(view.goal_status),
          .activity = out(view.mind.activity),
          .target = home.out(view.mind.target),
          .refused_on = view.refused_on,
          .mode = out(view.mode),
          .asleep = out(view.asleep)};
}

traceur_input capi::input_out(const Input& ours) {
  traceur_input c{.has_aim = out(ours.aim.has_value()), .aim = out(ours.aim.value_or(Point(0.0)))};
  input_fields(writing, c, ours);
  return c;
}

Input capi::input_in(const traceur_input* given) {
  static const traceur_input defaults = input_out({});
  const traceur_input c = completed(given, defaults, "input");
  Input ours;
  input_fields(reading, c, ours);
  if (c.has_aim != 0) ours.aim = in(c.aim, "aim");
  // As World::set_input() does: the square of a huge value would overflow.
  for (Vec2* direction : {&ours.move, &ours.face}) {
    if (const float largest = std::max(std::abs(direction->x), std::abs(direction->y)); largest > 2)
      *direction /= largest;
  }
  return ours;
}

CharacterDef capi::character_in(const traceur_character_def* given, std::span<const PathKind> path_kinds) {
  const traceur_character_def c = completed(given, default_character(), "def");
  CharacterDef ours{.filter = {c.layers}};
  character_fields(reading, c, ours);
  if (c.tuning != nullptr) ours.tuning = tuning_in(c.tuning, {});
  ours.weapons = list_in(c.weapons, c.weapon_count, Weapon::max_carried, "weapons",
                         [](traceur_weapon_id id) { return defined<Weapon>(id.bits, "weapon"); });
  override_montage(c.backstep, ours.reactions.backstep);
  override_montage(c.damaged, ours.reactions.damaged);
  override_montage(c.dead, ours.reactions.dead);
  if (c.animations.bits == 0) return ours;
  const auto animations = defined<Animations>(c.animations.bits, "animation set");
  taken(validate_settings(ours.tuning));  // the built-in moves are about to be scaled by its height
  ours.tuning = with_animations(ours.tuning, *animations, path_kinds);
  for (WeaponRef& weapon : ours.weapons) weapon = with_animations(weapon, *animations);
  ours.reactions = with_animations(ours.reactions, *animations);
  return ours;
}

traceur_status traceur_character_def_init(traceur_character_def* def, uint32_t size) {
  return initialise(def, size, default_character);
}

traceur_status traceur_input_init(traceur_input* input, uint32_t size) {
  return initialise(input, size, [] { return input_out({}); });
}

traceur_status traceur_montage_options_init(traceur_montage_options* options, uint32_t size) {
  return initialise(options, size, default_options);
}

traceur_status traceur_damage_init(traceur_damage* damage, uint32_t size) {
  return initialise(damage, size, default_damage);
}

traceur_status traceur_world_spawn(traceur_world_id world, const traceur_character_def* def,
                                   traceur_character_id* character) {
  return with_world(world, [&](WorldObject& home) {
    needed(character, "character");
    *character = home.out(taken(home.world->spawn(character_in(def, home.path_kinds))));
  });
}

traceur_status traceur_character_remove(traceur_character_id character) {
  return with_character(character, [](const Subject& it) { taken(it.world.remove(it.id)); });
}

traceur_status traceur_character_get(traceur_character_id character, traceur_character_view* view, uint32_t size) {
  return with_character(character,
                        [&](const Subject& it) { Output(view, size, "view").put(view_out(it.home, it.view)); });
}

traceur_status traceur_character_set_input(traceur_character_id character, const traceur_input* input) {
  return with_character(character, [&](const Subject& it) { taken(it.world.set_input(it.id, input_in(input))); });
}

traceur_status traceur_character_teleport(traceur_character_id character, traceur_point position, float yaw) {
  return with_character(
      character, [&](const Subject& it) { taken(it.world.teleport(it.id, in(position, "position"), in(yaw, "yaw"))); });
}

traceur_status traceur_character_launch(traceur_character_id character, traceur_vec3 velocity) {
  return with_character(character, [&](const Subject& it) { taken(it.world.launch(it.id, in(velocity, "velocity"))); });
}

traceur_status traceur_character_set_velocity(traceur_character_id character, traceur_vec3 velocity) {
  return with_character(character,
                        [&](const Subject& it) { taken(it.world.set_velocity(it.id, in(velocity, "velocity"))); });
}

traceur_status traceur_character_cancel_move(traceur_character_id character) {
  return with_character(character, [](const Subject& it) { taken(it.world.cancel_move(it.id)); });
}

traceur_status traceur_character_play_montage(traceur_character_id character, traceur_montage_id montage,
                                              const traceur_montage_options* options) {
  return with_character(character, [&](const Subject& it) {
    const traceur_montage_options c = completed(options, default_options(), "options");
    const auto targets =
        list_in(c.targets, c.target_count, Montage::max_warps, "targets", [](const traceur_warp_target& target) {
          constexpr const char* name = "a warp target";
          return WarpTarget{in(target.name, name), in(target.position, name), in(target.yaw, name)};
        });
    taken(it.world.play_montage(it.id, defined<Montage>(montage.bits, "montage"),
                                {in(c.section, "section"), in(c.rate, "rate"), targets}));
  });
}

traceur_status traceur_character_damage(traceur_character_id character, const traceur_damage* damage) {
  return with_character(character, [&](const Subject& it) {
    const traceur_damage c = completed(damage, default_damage(), "damage");
    const DamageOptions options{character_of(character.world, c.attacker, "the attacker"), in(c.push, "push"),
                                c.reacts != 0};
    taken(it.world.damage(it.id, in(c.amount, "amount"), options));
  });
}

traceur_status traceur_character_take_over(traceur_character_id character) {
  return with_character(character, [](const Subject& it) { taken(it.world.take_over(it.id)); });
}

traceur_status traceur_character_drive(traceur_character_id character, traceur_point position, float yaw,
                                       traceur_bool collide) {
  return with_character(character, [&](const Subject& it) {
    taken(it.world.drive(it.id, in(position, "position"), in(yaw, "yaw"), collide != 0));
  });
}

traceur_status traceur_character_hand_back(traceur_character_id character, traceur_vec3 velocity) {
  return with_character(character,
                        [&](const Subject& it) { taken(it.world.hand_back(it.id, in(velocity, "velocity"))); });
}

traceur_status traceur_character_lock(traceur_character_id character, const char* action) {
  return with_character(character, [&](const Subject& it) { taken(it.world.lock(it.id, in(action, "action"))); });
}

traceur_status traceur_character_unlock(traceur_character_id character, const char* action) {
  return with_character(character, [&](const Subject& it) { taken(it.world.unlock(it.id, in(action, "action"))); });
}

traceur_status traceur_character_is_locked(traceur_character_id character, const char* action, traceur_bool* locked) {
  return with_character(character, [&](const Subject& it) {
    needed(locked, "locked") = out(it.world.is_locked(it.id, in(action, "action")));
  });
}

traceur_status traceur_character_preview(traceur_character_id character, traceur_preview* preview, uint32_t size) {
  return with_character(character, [&](const Subject& it) {
    const Output output(preview, size, "preview");
    const std::optional<Decision> decision = it.world.preview(it.id);
    output.put(decision ? preview_out(*it.home.scene, *decision) : traceur_preview{});
  });
}

traceur_status traceur_character_get_refusals(traceur_character_id character, traceur_refusal* items,
                                              uint32_t item_size, uint32_t capacity, uint32_t* count) {
  return with_character(character, [&](const Subject& it) {
    ListOutput{items, item_size, capacity, count}.put(it.view.refusals,
                                                      [](const Refusal& refusal) { return out(refusal); });
  });
}
