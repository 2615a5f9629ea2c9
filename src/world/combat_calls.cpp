// What a game does to a fight between ticks, and asks of it.
#include "combat/character_queries.hpp"
#include "traceur/core/text.hpp"
#include "world/simulation.hpp"

namespace traceur {

Result<Loadout> loadout_of(std::vector<WeaponRef> weapons, const Reactions& reactions, const Behavior& behavior,
                           Simulation& simulation) {
  Result<Loadout> loadout = make_loadout(std::move(weapons), reactions, simulation.combat.built_in_reactions);
  if (!loadout) return loadout;
  for (const WeaponRef& weapon : loadout->weapons) {
    if (Result<> checked = check_sockets(*weapon); !checked) return fail(checked.error().message);
  }
  simulation.ai.add_weapons_for(behavior, loadout->weapons);
  return loadout;
}

Result<> World::damage(CharacterId id, float amount, const DamageOptions& options) {
  return with_character(*simulation_, id, [&](MovementContext& self) -> Result<> {
    if (!(amount >= 0)) return fail("the damage is " + short_text(amount) + ", and must be 0 or more");
    if (Result<> checked = check_range("the push", glm::length(options.push), 0, longest_push, "m"); !checked)
      return checked;
    if (self.character.dead) return {};
    const Character* attacker = simulation_->movement.find(options.attacker);
    const Vec3 away = attacker == nullptr ? Vec3(0.0F) : flat(Vec3(self.motion().position - attacker->motion.position));
    simulation_->combat.land({.damage = amount,
                              .attacker = options.attacker,
                              .push = flat(options.push),
                              .direction = unit_or(options.push, away),
                              .reacts = options.reacts,
                              .target = id,
                              .place = middle_of(self.character)},
                             self);
    return {};
  });
}

Result<> World::heal(CharacterId id, float amount) {
  return with_character(*simulation_, id, [&](MovementContext& self) -> Result<> {
    if (!(amount >= 0)) return fail("the healing is " + short_text(amount) + ", and must be 0 or more");
    if (self.character.dead) return fail("the character is dead");
    Fighter& fighter = simulation_->combat.of(self.character);
    const float before = fighter.health;
    fighter.health = std::min(before + amount, fighter.full_health);
    if (fighter.health > before) self.raise(EventKind::healed).amount = fighter.health - before;
    return {};
  });
}

Result<> World::set_team(CharacterId id, const Name& team) {
  return with_character(*simulation_, id, [&](MovementContext& self) -> Result<> {
    simulation_->combat.of(self.character).combat.team = team;
    return {};
  });
}

Result<> World::set_weapons(CharacterId id, std::vector<WeaponRef> weapons) {
  return with_character(*simulation_, id, [&](MovementContext& self) {
    Fighter& fighter = simulation_->combat.of(self.character);
    return loadout_of(std::move(weapons), fighter.loadout.reactions, simulation_->ai.of(self.character).behavior,
                      *simulation_)
        .map([&](Loadout&& loadout) {
          const std::vector<WeaponRef> before = fighter.loadout.weapons;
          ActionPlayer(self, fighter).rearm(std::move(loadout.weapons));
          if (PoseInstance* instance = simulation_->poses.of(self.character)) {
            instance->poser.rearm(before, fighter.loadout.weapons);
            instance->shown.weapons = instance->poser.pose().weapons;
          }
        });
  });
}

Result<> World::set_hit_rule(HitRule rule) {
  if (simulation_->combat.in_rule) return fail(inside_hit_rule);
  simulation_->combat.rule = std::move(rule);
  return {};
}

std::optional<CharacterHit> World::raycast_characters(Point from, Point to, const CharacterFilter& filter) const {
  return sweep_characters({from, from, 0}, Vec3(to - from), filter);
}

std::optional<CharacterHit> World::sweep_characters(const WorldCapsule& shape, Vec3 displacement,
                                                    const CharacterFilter& filter) const {
  std::optional<CharacterHit> first;
  for (const Character& character : simulation_->movement.state.characters) {
    const std::optional<CharacterHit> hit =
        sweep_character(simulation_->combat, character, shape, displacement, filter);
    if (hit && (!first || hit->fraction < first->fraction)) first = hit;
  }
  return first;
}

std::vector<CharacterId> World::overlap_characters(const WorldCapsule& shape, const CharacterFilter& filter) const {
  std::vector<CharacterId> found;
  for (const Character& character : simulation_->movement.state.characters) {
    if (sweep_character(simulation_->combat, character, shape, Vec3(0.0F), filter)) found.push_back(character.id);
  }
  return found;
}

}  // namespace traceur
