// What a game does to its characters between ticks. Each call checks everything before it changes anything.
#include <algorithm>
#include <utility>

#include "core/ranges.hpp"
#include "core/text.hpp"
#include "timeline/curves.hpp"
#include "world/actor.hpp"

namespace traceur {
namespace {

// Metres a second. Anything faster is a mistake.
constexpr float fastest_given = 500;

Result<> check_place(Point position, float yaw) {
  if (!is_in_world(position)) return fail("the position must be finite, and within 10,000 km of the origin");
  if (!std::isfinite(yaw)) return fail("the yaw is not finite");
  return {};
}

Result<> check_velocity(Vec3 velocity) {
  return check_range("the speed", glm::length(velocity), 0, fastest_given, "m/s");
}

Result<Tuning> completed(Tuning tuning, const Simulation& simulation) {
  if (Result<> checked = validate(tuning.controller); !checked) return fail(checked.error().message);
  if (Result<> checked = validate(tuning.feet); !checked) return fail(checked.error().message);
  for (const PathKind& kind : tuning.path_kinds ? *tuning.path_kinds : std::span<const PathKind>()) {
    if (Result<> checked = validate(kind); !checked) return fail("path_kinds: " + checked.error().message);
  }
  if (tuning.moves) {
    if (Result<> checked = validate(*tuning.moves); !checked) return fail(checked.error().message);
    return tuning;
  }
  tuning.moves = moves_for_height(simulation.default_moves, tuning.controller.height);
  return tuning;
}

// Runs `command(actor, character)` on a character that exists.
template <typename Command>
Result<> with_character(Simulation& simulation, CharacterId id, const Command& command) {
  Character* character = simulation.find(id);
  if (character == nullptr) return fail(no_character);
  Actor actor(simulation, *character);
  return command(actor, *character);
}

Result<> push(Simulation& simulation, CharacterId id, Vec3 velocity, bool leave_ground) {
  return with_character(simulation, id, [&](Actor& actor, Character& character) -> Result<> {
    if (character.state.driver == Driver::game) return fail("the character has been taken over");
    return check_velocity(velocity).map([&] { actor.give_velocity(velocity, leave_ground); });
  });
}

}  // namespace

std::shared_ptr<const MoveTable> moves_for_height(const std::shared_ptr<const MoveTable>& moves, float height) {
  const float size = height / ControllerSettings{}.height;
  return size == 1 ? moves : std::make_shared<const MoveTable>(scaled(*moves, size));
}

Result<Outfit> outfit_of(const CharacterDef& def, Simulation& simulation) {
  Result<Tuning> tuning = completed(def.tuning, simulation);
  if (!tuning) return fail(tuning.error().message);
  Result<Loadout> loadout = make_loadout(def.weapons, def.reactions, simulation.default_reactions);
  if (!loadout) return fail(loadout.error().message);
  if (Result<> checked = validate(def.behavior); !checked) return fail(checked.error().message);
  add_weapons_for(simulation, def.behavior, loadout->weapons);
  return Outfit{std::move(*tuning), std::move(*loadout)};
}

Result<CharacterId> World::spawn(const CharacterDef& def) {
  WorldState& world = simulation_->state;
  Result<Outfit> outfit = outfit_of(def, *simulation_);
  if (!outfit) return fail(outfit.error().message);
  if (Result<> checked = check_place(def.position, def.yaw); !checked) return fail(checked.error().message);
  if (!(def.health > 0 && std::isfinite(def.health)))
    return fail("health is " + short_text(def.health) + ", and must be more than 0");
  if (world.vacancies.empty() && world.characters.size() >= max_characters) {
    return fail("a world holds " + std::to_string(max_characters) + " characters at most");
  }

  TriangleCache& cache = simulation_->workers.front().overflow;
  Surroundings level(*simulation_->scene, def.filter, def.position, cache, cache);
  // Further than this, the floor is too far from the local origin to be found exactly, and the character falls to it.
  constexpr double longest_drop = 500;
  const auto drop = static_cast<float>(std::min(def.position.y - simulation_->scene->bounds().low.y + 1, longest_drop));
  const Result<MotionState> place =
      place_character(outfit->tuning.controller, def.position, def.yaw, std::max(drop, 1.0F), level);
  if (!place) return fail(place.error().message);

  if (world.vacancies.empty()) {
    world.vacancies.push_back(static_cast<std::uint32_t>(world.characters.size()));
    world.characters.emplace_back();
    simulation_->reserve_for_characters();
  }
  const std::uint32_t index = world.vacancies.back();
  world.vacancies.pop_back();
  Character& character = world.characters[index];
  character = {.id = {index, character.id.generation + 1}, .present = true, .tuning = std::move(outfit->tuning)};
  world.bodies.note_new(*simulation_->scene);
  character.state.turn = index;
  character.state.filter = def.filter;
  character.state.health = def.health;
  character.state.full_health = def.health;
  character.state.combat.team = def.team;
  character.loadout = std::move(outfit->loadout);
  Actor actor(*simulation_, character);
  actor.note_if_moved(def.position, *place);
  actor.stand_at(*place);
  give_behavior(*simulation_, character, def.behavior);
  return character.id;
}

Result<> World::remove(CharacterId id) {
  return with_character(*simulation_, id, [&](Actor& actor, Character& character) -> Result<> {
    give_behavior(*simulation_, character, {});
    actor.interrupt_action();
    actor.abandon();
    actor.leave_volumes();
    (void)set_posing(id, std::nullopt);
    character = {id};
    simulation_->state.vacancies.push_back(id.index);
    return {};
  });
}

Result<> World::set_input(CharacterId id, const Input& input) {
  return with_character(*simulation_, id, [&](Actor&, Character& character) -> Result<> {
    if (!is_finite(input.move) || !is_finite(input.face)) return fail("the input's move or face is not finite");
    if (input.aim && !check_place(*input.aim, 0)) {
      return fail("the input's aim must be finite, and within 10,000 km of the origin");
    }
    if (!input.equip.empty() && !(input.equip == "none") && character.loadout.index_of(input.equip) == no_weapon) {
      return fail("the character carries no weapon named " + quoted_text(input.equip));
    }
    Input& kept = character.state.input;
    const Input before = std::exchange(kept, input);
    kept.jump = kept.jump || before.jump;
    kept.drop = kept.drop || before.drop;
    kept.attack = kept.attack || before.attack;
    kept.backstep = kept.backstep || before.backstep;
    if (kept.equip.empty()) kept.equip = before.equip;
    // Only a direction is left of a huge value, and its square would overflow.
    for (Vec2* direction : {&kept.move, &kept.face}) {
      const float largest = std::max(std::abs(direction->x), std::abs(direction->y));
      if (largest > 2) *direction /= largest;
    }
    return {};
  });
}

Result<> World::tune(CharacterId id, const Tuning& tuning) {
  return with_character(*simulation_, id, [&](Actor& actor, Character& character) -> Result<> {
    Result<Tuning> complete = completed(tuning, *simulation_);
    if (!complete) return fail(complete.error().message);
    if (character.state.driver != Driver::controller) {
      character.next_tuning = std::move(*complete);
    } else if (!actor.try_tuning(*complete)) {
      return fail("a body of that size has no room at " + point_text(character.state.motion.position));
    }
    return {};
  });
}

Result<> World::teleport(CharacterId id, Point position, std::optional<float> yaw) {
  return with_character(*simulation_, id, [&](Actor& actor, Character& character) -> Result<> {
    CharacterState& state = character.state;
    const float facing = yaw.value_or(state.motion.yaw);
    if (Result<> checked = check_place(position, facing); !checked) return checked;
    const Result<MotionState> place = actor.find_place(position, facing, character.tuning.controller.step_height);
    if (!place) return fail(place.error().message);
    actor.interrupt_action();
    actor.abandon();
    actor.stand_at(*place);
    state.dead = false;
    if (state.health <= 0) state.health = state.full_health;
    actor.raise(EventKind::teleport);
    actor.pose_afresh();
    return {};
  });
}

Result<> World::launch(CharacterId id, Vec3 velocity) { return push(*simulation_, id, velocity, true); }

Result<> World::set_velocity(CharacterId id, Vec3 velocity) { return push(*simulation_, id, velocity, false); }

Result<> World::cancel_move(CharacterId id) {
  return with_character(*simulation_, id, [](Actor& actor, Character& character) -> Result<> {
    if (!character.state.dead) actor.interrupt_action();
    actor.cancel();
    return {};
  });
}

Result<> World::play_montage(CharacterId id, MontageRef montage, const MontageOptions& options) {
  return with_character(*simulation_, id, [&](Actor& actor, Character& character) -> Result<> {
    if (!montage) return fail("the montage is null");
    if (Result<> checked = validate(*montage); !checked) return checked;
    if (Result<> checked = check_range("rate", options.rate, 0.01F, 100, ""); !checked) return checked;
    const Result<float> start = section_time(*montage, options.section);
    if (!start) return fail(start.error().message);
    for (const WarpTarget& target : options.targets) {
      // Metres. Root motion is swept, so its cost grows with its length.
      constexpr double furthest_target = 1000;
      if (!check_place(target.position, target.yaw) ||
          glm::distance(target.position, character.state.motion.position) > furthest_target) {
        return fail("the warp target " + quoted_text(target.name) + " is not finite, or is over 1000 m away");
      }
    }
    if (character.state.driver == Driver::game) return fail("the character has been taken over");
    if (character.state.dead) return fail("the character is dead");
    if (!actor.has_room_to_cancel()) return fail("the character is in a move, with no room to end it here");
    actor.interrupt_action();
    actor.cancel();
    actor.start_montage(std::move(montage), *start, options);
    return {};
  });
}

Result<> World::damage(CharacterId id, float amount, const DamageOptions& options) {
  return with_character(*simulation_, id, [&](Actor& actor, Character& character) -> Result<> {
    if (!(amount >= 0)) return fail("the damage is " + short_text(amount) + ", and must be 0 or more");
    if (Result<> checked = check_range("the push", glm::length(options.push), 0, 100, "m"); !checked) return checked;
    const Character* attacker = simulation_->find(options.attacker);
    const Point place = character.state.motion.position;
    const Vec3 away = attacker == nullptr ? Vec3(0.0F) : flat(Vec3(place - attacker->state.motion.position));
    actor.take_blow({amount, options.attacker, {}, flat(options.push), unit_or(options.push, away), options.reacts});
    return {};
  });
}

Result<> World::lock(CharacterId id, const Name& action) {
  return with_character(*simulation_, id, [&](Actor&, Character& character) -> Result<> {
    CharacterState& state = character.state;
    if (action.empty()) return fail("the action has no name");
    if (!state.locks.push_back(action)) return fail("the character has 16 locks, and may have no more");
    state.has_locks = true;
    // A press that is being kept for a landing is locked too.
    if (action == "jump") state.motion.jump_wanted = 0;
    return {};
  });
}

Result<> World::unlock(CharacterId id, const Name& action) {
  return with_character(*simulation_, id, [&](Actor&, Character& character) -> Result<> {
    CharacterState& state = character.state;
    const auto before = state.locks;
    const Name* lock = std::ranges::find(before, action);
    if (lock == before.end()) return fail("the game has not locked " + quoted_text(action));
    state.locks.clear();
    for (const Name& other : before) {
      if (&other != lock) state.locks.push_back(other);
    }
    state.has_locks = !state.locks.empty();
    return {};
  });
}

bool World::is_locked(CharacterId id, const Name& action) const {
  const Character* character = simulation_->find(id);
  return character != nullptr && traceur::is_locked(*character, action);
}

Result<> World::take_over(CharacterId id) {
  return with_character(*simulation_, id, [](Actor& actor, Character& character) -> Result<> {
    actor.interrupt_action();
    actor.cancel();
    actor.abandon();
    character.state.driver = Driver::game;
    character.state.motion.velocity = Vec3(0.0F);
    return {};
  });
}

Result<> World::drive(CharacterId id, Point position, float yaw, bool collide) {
  return with_character(*simulation_, id, [&](Actor& actor, Character& character) -> Result<> {
    if (character.state.driver != Driver::game) return fail("the character has not been taken over");
    if (Result<> checked = check_place(position, yaw); !checked) return checked;
    MotionState& motion = character.state.motion;
    const Point before = motion.position;
    if (collide) {
      actor.slide_to(position);
    } else {
      motion.position = position;
    }
    motion.grounded = false;
    motion.yaw = wrap_degrees(yaw);
    motion.velocity = Vec3(motion.position - before) / simulation_->tick_seconds;
    return {};
  });
}

Result<> World::hand_back(CharacterId id, Vec3 velocity) {
  return with_character(*simulation_, id, [&](Actor& actor, Character& character) -> Result<> {
    CharacterState& state = character.state;
    if (state.driver != Driver::game) return fail("the character has not been taken over");
    if (Result<> checked = check_velocity(velocity); !checked) return checked;
    const float drop = velocity.y > 0 ? 0.0F : character.tuning.controller.step_height;
    const Result<MotionState> place = actor.find_place(state.motion.position, state.motion.yaw, drop);
    if (!place) return fail(place.error().message);
    state.driver = Driver::controller;
    actor.stand_at(*place);
    actor.give_velocity(velocity, false);
    return {};
  });
}

}  // namespace traceur
