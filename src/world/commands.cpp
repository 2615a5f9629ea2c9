// What a game does to its characters between ticks. Each call checks everything before it changes anything.
#include <algorithm>
#include <utility>

#include "core/ranges.hpp"
#include "movement/montage/montage_mode.hpp"
#include "movement/ragdoll/ragdoll_mode.hpp"
#include "traceur/core/text.hpp"
#include "traceur/timeline/curves.hpp"
#include "world/simulation.hpp"

namespace traceur {
namespace {

constexpr const char* taken_over = "the character has been taken over";
constexpr const char* not_taken_over = "the character has not been taken over";
constexpr const char* no_room_to_leave = "the character is in a move, with no room to end it here";

Result<> check_place(Point position, float yaw) {
  if (!is_in_world(position)) return fail("the position must be finite, and within 10,000 km of the origin");
  if (!is_finite(yaw)) return fail("the yaw is not finite");
  return {};
}

Result<> check_velocity(Vec3 velocity) {
  return check_range("the speed", glm::length(velocity), 0, fastest_given, "m/s");
}

Result<Tuning> completed(Tuning tuning, const Simulation& simulation) {
  if (Result<> checked = validate_settings(tuning); !checked) return fail(checked.error().message);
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

Result<> push(Simulation& simulation, CharacterId id, Vec3 velocity, bool leave_ground) {
  return with_character(simulation, id, [&](MovementContext& self) -> Result<> {
    if (!self.flags().simulated) return fail(taken_over);
    return check_velocity(velocity).map([&] { self.give_velocity(velocity, leave_ground); });
  });
}

}  // namespace

std::shared_ptr<const MoveTable> moves_for_height(const std::shared_ptr<const MoveTable>& moves, float height) {
  const float size = height / ControllerSettings{}.height;
  return size == 1 ? moves : std::make_shared<const MoveTable>(scaled(*moves, size));
}

Result<CharacterDefinitions> definitions_of(const CharacterDef& def, Simulation& simulation) {
  Result<Tuning> tuning = completed(def.tuning, simulation);
  if (!tuning) return fail(tuning.error().message);
  if (Result<> checked = validate(def.behavior); !checked) return fail(checked.error().message);
  Result<Loadout> loadout = loadout_of(def.weapons, def.reactions, def.behavior, simulation);
  if (!loadout) return fail(loadout.error().message);
  return CharacterDefinitions{std::move(*tuning), std::move(*loadout)};
}

Result<CharacterId> World::spawn(const CharacterDef& def) {
  if (simulation_->combat.in_rule) return fail(inside_hit_rule);
  MovementState& world = simulation_->movement.state;
  Result<CharacterDefinitions> made = definitions_of(def, *simulation_);
  if (!made) return fail(made.error().message);
  if (Result<> checked = check_place(def.position, def.yaw); !checked) return fail(checked.error().message);
  if (!(def.health > 0 && is_finite(def.health)))
    return fail("health is " + short_text(def.health) + ", and must be more than 0");
  if (world.vacancies.empty() && world.characters.size() >= max_characters) {
    return fail("a world holds " + std::to_string(max_characters) + " characters at most");
  }

  TriangleCache& cache = simulation_->movement.workers.front().overflow;
  Surroundings level(simulation_->movement.world.scene, def.filter, def.position, cache, cache);
  // Further than this, the floor is too far from the local origin to be found exactly, and the character falls to it.
  constexpr double longest_drop = 500;
  const auto drop =
      static_cast<float>(std::min(def.position.y - simulation_->movement.world.scene.bounds().low.y + 1, longest_drop));
  const Result<MotionState> place =
      place_character(made->tuning.controller, def.position, def.yaw, std::max(drop, 1.0F), level);
  if (!place) return fail(place.error().message);

  if (world.vacancies.empty()) {
    world.vacancies.push_back(static_cast<std::uint32_t>(world.characters.size()));
    world.characters.emplace_back();
    simulation_->reserve_for_characters();
  }
  const std::uint32_t index = world.vacancies.back();
  world.vacancies.pop_back();
  Character& character = world.characters[index];
  character = {.id = {index, character.id.generation + 1}, .present = true, .tuning = std::move(made->tuning)};
  world.bodies.note_new(simulation_->movement.world.scene);
  character.turn = index;
  character.filter = def.filter;
  simulation_->combat.of(character) = {def.health, def.health, {.team = def.team}, std::move(made->loadout)};
  MovementContext self = simulation_->movement.context(character);
  self.note_if_moved(def.position, *place);
  self.stand_at(*place);
  simulation_->ai.give_behavior(character, def.behavior);
  return character.id;
}

Result<> World::remove(CharacterId id) {
  return with_character(*simulation_, id, [&](MovementContext& self) -> Result<> {
    Character& character = self.character;
    simulation_->ai.give_behavior(character, {});
    simulation_->interrupt_action(self);
    self.abandon();
    self.leave_volumes();
    simulation_->poses.stop(character);
    simulation_->poses.controls[id.index] = {};
    simulation_->combat.of(character) = {};
    simulation_->navigation.of(character) = {};
    std::fill_n(self.workspace.mode_memory, self.world.modes->words(), 0);
    character = {id};
    simulation_->movement.state.vacancies.push_back(id.index);
    return {};
  });
}

Result<> World::check_input(CharacterId id, const Input& input) const {
  const Character* character = simulation_->movement.find(id);
  if (character == nullptr) return fail(no_character);
  if (!is_finite(input.move) || !is_finite(input.face)) return fail("the input's move or face is not finite");
  if (input.aim && !check_place(*input.aim, 0)) {
    return fail("the input's aim must be finite, and within 10,000 km of the origin");
  }
  if (!input.equip.empty() && !(input.equip == "none") &&
      simulation_->combat.of(*character).loadout.index_of(input.equip) == no_weapon) {
    return fail("the character carries no weapon named " + quoted_text(input.equip));
  }
  return {};
}

Result<> World::set_input(CharacterId id, const Input& input) {
  return with_character(*simulation_, id, [&](MovementContext& self) -> Result<> {
    Character& character = self.character;
    if (Result<> checked = check_input(id, input); !checked) return checked;
    Input& kept = character.input;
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
  return with_character(*simulation_, id, [&](MovementContext& self) -> Result<> {
    Character& character = self.character;
    Result<Tuning> complete = completed(tuning, *simulation_);
    if (!complete) return fail(complete.error().message);
    if (character.mode != default_mode) {
      character.next_tuning = std::move(*complete);
    } else if (!self.try_tuning(*complete)) {
      return fail("a body of that size has no room at " + point_text(character.motion.position));
    }
    return {};
  });
}

Result<> World::set_posing(CharacterId id, const std::optional<Posing>& posing) {
  Character* character = simulation_->movement.find(id);
  if (character == nullptr) return fail(no_character);
  if (posing) {
    simulation_->poses.start(*character, posing->animations);
  } else {
    simulation_->poses.stop(*character);
  }
  return {};
}

Result<> World::teleport(CharacterId id, Point position, std::optional<float> yaw) {
  return with_character(*simulation_, id, [&](MovementContext& self) -> Result<> {
    Character& character = self.character;
    const float facing = yaw.value_or(character.motion.yaw);
    if (Result<> checked = check_place(position, facing); !checked) return checked;
    const Result<MotionState> place = self.find_place(position, facing, character.tuning.controller.step_height);
    if (!place) return fail(place.error().message);
    simulation_->interrupt_action(self);
    self.abandon();
    self.stand_at(*place);
    character.refusals.clear();
    character.dead = false;
    Fighter& fighter = simulation_->combat.of(character);
    if (fighter.health <= 0) fighter.health = fighter.full_health;
    self.raise_teleport();
    return {};
  });
}

Result<> World::launch(CharacterId id, Vec3 velocity) { return push(*simulation_, id, velocity, true); }

Result<> World::set_velocity(CharacterId id, Vec3 velocity) { return push(*simulation_, id, velocity, false); }

Result<> World::add_impulse(CharacterId id, Vec3 change) {
  return with_character(*simulation_, id, [&](MovementContext& self) -> Result<> {
    if (!self.flags().simulated) return fail(taken_over);
    return check_velocity(change).map([&] { self.add_impulse(change); });
  });
}

Result<> World::knock_down(CharacterId id, Vec3 change) {
  return with_character(*simulation_, id, [&](MovementContext& self) -> Result<> {
    if (!self.flags().simulated) return fail(taken_over);
    if (!self.character.riding.pins.empty()) return fail("the character is crushed");
    if (!self.character.dead && self.is_locked("ragdoll")) return fail("that mode is locked");
    return check_velocity(change).map([&] {
      if (!self.character.dead) go_limp(self);
      self.add_impulse(change);
    });
  });
}

Result<> World::set_external_velocity(CharacterId id, Vec3 velocity) {
  return with_character(*simulation_, id, [&](MovementContext& self) {
    return check_velocity(velocity).map([&] { self.character.drift = velocity; });
  });
}

Result<> World::set_asleep(CharacterId id, bool asleep) {
  return with_character(*simulation_, id, [&](MovementContext& self) -> Result<> {
    Character& character = self.character;
    if (asleep == character.asleep_since.has_value()) return {};
    if (asleep) {
      character.asleep_since = self.now();
    } else {
      // Its own clock goes on from where it stopped.
      character.clock_lead -= self.now() - *character.asleep_since;
      character.asleep_since.reset();
      character.just_woken = true;
    }
    return {};
  });
}

UserData* World::user_data(CharacterId id) {
  Character* character = simulation_->movement.find(id);
  return character != nullptr ? &character->user_data : nullptr;
}

Result<> World::cancel_move(CharacterId id) {
  return with_character(*simulation_, id, [&](MovementContext& self) -> Result<> {
    Character& character = self.character;
    if (!character.dead) simulation_->interrupt_action(self);
    self.cancel();
    return {};
  });
}

Result<> World::play_montage(CharacterId id, MontageRef montage, const MontageOptions& options) {
  return with_character(*simulation_, id, [&](MovementContext& self) -> Result<> {
    Character& character = self.character;
    if (!montage) return fail("the montage is null");
    if (Result<> checked = validate(*montage); !checked) return checked;
    if (Result<> checked = check_range("rate", options.rate, 0.01F, 100, ""); !checked) return checked;
    const Result<float> start = section_time(*montage, options.section);
    if (!start) return fail(start.error().message);
    for (const WarpTarget& target : options.targets) {
      // Metres. Root motion is swept, so its cost grows with its length.
      constexpr double furthest_target = 1000;
      if (!check_place(target.position, target.yaw) ||
          glm::distance(target.position, character.motion.position) > furthest_target) {
        return fail("the warp target " + quoted_text(target.name) + " is not finite, or is over 1000 m away");
      }
    }
    if (!self.flags().simulated) return fail(taken_over);
    if (character.dead) return fail("the character is dead");
    if (!self.has_room_to_cancel()) return fail(no_room_to_leave);
    simulation_->interrupt_action(self);
    self.cancel();
    start_montage(self, std::move(montage), *start, options.rate, options.targets);
    return {};
  });
}

Result<> World::lock(CharacterId id, const Name& action) {
  return with_character(*simulation_, id, [&](MovementContext& self) -> Result<> {
    Character& character = self.character;
    if (action.empty()) return fail("the action has no name");
    if (!character.locks.push_back(action)) return fail("the character has 16 locks, and may have no more");
    character.has_locks = true;
    // A press that is being kept for a landing is locked too.
    if (action == "jump") character.motion.jump_wanted = 0;
    return {};
  });
}

Result<> World::unlock(CharacterId id, const Name& action) {
  return with_character(*simulation_, id, [&](MovementContext& self) -> Result<> {
    Character& character = self.character;
    const auto before = character.locks;
    const Name* lock = std::ranges::find(before, action);
    if (lock == before.end()) return fail("the game has not locked " + quoted_text(action));
    character.locks.clear();
    for (const Name& other : before) {
      if (&other != lock) character.locks.push_back(other);
    }
    character.has_locks = !character.locks.empty();
    return {};
  });
}

bool World::is_locked(CharacterId id, const Name& action) const {
  Character* character = simulation_->movement.find(id);
  return character != nullptr && simulation_->movement.context(*character).is_locked(action);
}

Result<> World::add_mode(const MovementMode& mode) {
  return simulation_->movement.add_mode(mode).map([this] { simulation_->navigation.note_new_rules(); });
}

Result<> World::enter_mode(CharacterId id, const Name& mode) {
  return with_character(*simulation_, id, [&](MovementContext& self) -> Result<> {
    const std::optional<ModeId> next = self.world.modes->find(mode);
    if (!next) return fail("no mode is named " + quoted_text(mode));
    if (const char* bar = self.bar_to(*next)) return fail(bar);
    if (self.character.mode != default_mode && !self.stand_up()) return fail(no_room_to_leave);
    self.switch_to(*next);
    return {};
  });
}

std::span<std::byte> World::mode_memory(CharacterId id, const Name& mode) {
  MovementState& state = simulation_->movement.state;
  const Character* character = simulation_->movement.find(id);
  const std::optional<ModeId> found = state.modes->find(mode);
  return character != nullptr && found ? state.modes->memory_of(*found, state.memory_of(*character))
                                       : std::span<std::byte>();
}

Result<> World::take_over(CharacterId id) {
  return with_character(*simulation_, id, [&](MovementContext& self) -> Result<> {
    simulation_->interrupt_action(self);
    self.cancel();
    self.abandon();
    self.switch_to(*self.world.modes->find("external"));
    return {};
  });
}

Result<> World::drive(CharacterId id, Point position, float yaw, bool collide) {
  return with_character(*simulation_, id, [&](MovementContext& self) -> Result<> {
    Character& character = self.character;
    if (self.flags().simulated) return fail(not_taken_over);
    if (Result<> checked = check_place(position, yaw); !checked) return checked;
    MotionState& motion = character.motion;
    const Point before = motion.position;
    const bool was_grounded = motion.grounded;
    if (collide) {
      self.slide_to(position);
    } else {
      motion.position = position;
    }
    motion.yaw = wrap_degrees(yaw);
    motion.velocity = Vec3(motion.position - before) / self.seconds();
    self.look_for_ground(was_grounded);
    return {};
  });
}

Result<> World::hand_back(CharacterId id, Vec3 velocity) {
  return with_character(*simulation_, id, [&](MovementContext& self) -> Result<> {
    Character& character = self.character;
    if (self.flags().simulated) return fail(not_taken_over);
    if (Result<> checked = check_velocity(velocity); !checked) return checked;
    const float drop = velocity.y > 0 ? 0.0F : character.tuning.controller.step_height;
    const Result<MotionState> place = self.find_place(character.motion.position, character.motion.yaw, drop);
    if (!place) return fail(place.error().message);
    self.end_mode(false);
    self.stand_at(*place);
    self.give_velocity(velocity, false);
    return {};
  });
}

}  // namespace traceur
