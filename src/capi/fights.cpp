// The hit rule, changes to a fighter, noises, and queries against characters.
#include "capi/objects.hpp"

using namespace traceur;
using namespace traceur::capi;

namespace {

void blow_fields(const auto& each, auto& c, auto& ours) {
  each(TRACEUR_FIELD(damage), TRACEUR_FIELD(damage_if_blocked), TRACEUR_FIELD(push), TRACEUR_FIELD(direction),
       TRACEUR_FIELD(defense), TRACEUR_FIELD(reacts));
}

void ask_rule(WorldObject& home, const traceur_hit_rule& rule, Blow& blow) {
  const auto view_of = [&](CharacterId id) {
    const std::optional<CharacterView> view = home.world->character(id);
    return view ? view_out(home, *view) : traceur_character_view{};
  };
  const traceur_character_view attacker = view_of(blow.attacker);
  const traceur_character_view target = view_of(blow.target);
  traceur_blow c{home.out(blow.attacker),
                 home.out(blow.target),
                 out(blow.weapon),
                 out(blow.place),
                 home.world->user_data(blow.attacker),
                 home.world->user_data(blow.target)};
  blow_fields(writing, c, blow);
  rule.judge(rule.user, &c, &attacker, &target);
  // Nothing may be thrown through a tick.
  guarded([&] {
    Blow ours = blow;
    blow_fields(reading, c, ours);
    override_montage(c.reaction, ours.reaction);
    blow = ours;
  });
}

traceur_character_filter default_filter() { return {.layers = Filter{}.layers}; }

CharacterFilter filter_in(const WorldObject& home, const traceur_character_filter* given) {
  const traceur_character_filter c = completed(given, default_filter(), "filter");
  return {character_of(home.id, c.except, "except"), in(c.except_team, "except_team"), {c.layers}};
}

traceur_character_hit character_hit_out(const WorldObject& home, const std::optional<CharacterHit>& hit) {
  return hit ? traceur_character_hit{1, hit->fraction, home.out(hit->character), out(hit->point), out(hit->normal)}
             : traceur_character_hit{};
}

traceur_noise default_noise() { return {.radius = Noise{}.radius, .muffled = Noise{}.muffled}; }

}  // namespace

traceur_status traceur_character_filter_init(traceur_character_filter* filter, uint32_t size) {
  return initialise(filter, size, default_filter);
}

traceur_status traceur_noise_init(traceur_noise* noise, uint32_t size) {
  return initialise(noise, size, default_noise);
}

traceur_status traceur_hit_rule_init(traceur_hit_rule* rule, uint32_t size) {
  return initialise(rule, size, [] { return traceur_hit_rule{}; });
}

traceur_status traceur_world_set_hit_rule(traceur_world_id world, const traceur_hit_rule* rule) {
  return with_world(world, [&](WorldObject& home) {
    const traceur_hit_rule c = completed(rule, {}, "rule");
    taken(
        home.world->set_hit_rule(c.judge == nullptr ? HitRule() : [&home, c](Blow& blow) { ask_rule(home, c, blow); }));
  });
}

traceur_status traceur_world_make_noise(traceur_world_id world, const traceur_noise* noise) {
  return with_world(world, [&](WorldObject& home) {
    const traceur_noise c = completed(noise, default_noise(), "noise");
    Noise ours{.source = character_of(world, c.source, "the source")};
    reading(TRACEUR_FIELD(place), TRACEUR_FIELD(radius), TRACEUR_FIELD(muffled));
    taken(home.world->make_noise(ours));
  });
}

traceur_status traceur_character_heal(traceur_character_id character, float amount) {
  return with_character(character, [&](const Subject& it) { taken(it.world.heal(it.id, in(amount, "amount"))); });
}

traceur_status traceur_character_set_team(traceur_character_id character, const char* team) {
  return with_character(character, [&](const Subject& it) { taken(it.world.set_team(it.id, in(team, "team"))); });
}

traceur_status traceur_character_set_weapons(traceur_character_id character, const traceur_weapon_id* weapons,
                                             uint32_t count) {
  return with_character(character, [&](const Subject& it) {
    taken(it.world.set_weapons(it.id, list_in(weapons, count, Weapon::max_carried, "weapons", [](traceur_weapon_id id) {
                                 return defined<Weapon>(id.bits, "weapon");
                               })));
  });
}

traceur_status traceur_world_raycast_characters(traceur_world_id world, traceur_point from, traceur_point to,
                                                const traceur_character_filter* filter, traceur_character_hit* hit,
                                                uint32_t size) {
  return with_world(world, [&](WorldObject& home) {
    Output(hit, size, "hit")
        .put(character_hit_out(
            home, home.world->raycast_characters(in(from, "from"), in(to, "to"), filter_in(home, filter))));
  });
}

traceur_status traceur_world_sweep_characters(traceur_world_id world, const traceur_capsule* capsule,
                                              traceur_vec3 displacement, const traceur_character_filter* filter,
                                              traceur_character_hit* hit, uint32_t size) {
  return with_world(world, [&](WorldObject& home) {
    const WorldCapsule shape = in(needed(capsule, "capsule"), "capsule");
    Output(hit, size, "hit")
        .put(character_hit_out(
            home, home.world->sweep_characters(shape, in(displacement, "displacement"), filter_in(home, filter))));
  });
}

traceur_status traceur_world_overlap_characters(traceur_world_id world, const traceur_capsule* capsule,
                                                const traceur_character_filter* filter, traceur_character_id* items,
                                                uint32_t item_size, uint32_t capacity, uint32_t* count) {
  return with_world(world, [&](WorldObject& home) {
    ListOutput{items, item_size, capacity, count}.put(
        home.world->overlap_characters(in(needed(capsule, "capsule"), "capsule"), filter_in(home, filter)),
        [&](CharacterId id) { return home.out(id); });
  });
}
