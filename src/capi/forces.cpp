// Forces, surfaces, contacts, sleep, and the game's own bytes.
#include "capi/objects.hpp"

using namespace traceur;
using namespace traceur::capi;

namespace {

static_assert(sizeof(UserData) == TRACEUR_USER_DATA_SIZE);

void surface_fields(const auto& each, auto& c, auto& ours) {
  each(TRACEUR_FIELD(friction), TRACEUR_FIELD(speed), TRACEUR_FIELD(belt));
}

traceur_surface_def default_surface() {
  const SurfaceDef ours;
  traceur_surface_def c{};
  surface_fields(writing, c, ours);
  return c;
}

}  // namespace

traceur_status traceur_surface_def_init(traceur_surface_def* def, uint32_t size) {
  return initialise(def, size, default_surface);
}

traceur_status traceur_world_set_surfaces(traceur_world_id world, const traceur_surface_def* surfaces, uint32_t count) {
  return with_world(world, [&](WorldObject& home) {
    std::vector<SurfaceDef> all;
    for (const traceur_surface_def& c :
         completed_list(surfaces, count, SurfaceDef::max_count, default_surface(), "surfaces")) {
      if (c.tag > UINT16_MAX) refuse_unknown(c.tag, UINT16_MAX, "tag");
      SurfaceDef ours{.tag = static_cast<SurfaceTag>(c.tag), .body = home.body_in(c.body)};
      surface_fields(reading, c, ours);
      all.push_back(ours);
    }
    taken(home.world->set_surfaces(all));
  });
}

traceur_status traceur_character_knock_down(traceur_character_id character, traceur_vec3 change) {
  return with_character(character, [&](const Subject& it) { taken(it.world.knock_down(it.id, in(change, "change"))); });
}

traceur_status traceur_character_add_impulse(traceur_character_id character, traceur_vec3 change) {
  return with_character(character,
                        [&](const Subject& it) { taken(it.world.add_impulse(it.id, in(change, "change"))); });
}

traceur_status traceur_character_set_external_velocity(traceur_character_id character, traceur_vec3 velocity) {
  return with_character(
      character, [&](const Subject& it) { taken(it.world.set_external_velocity(it.id, in(velocity, "velocity"))); });
}

traceur_status traceur_character_set_asleep(traceur_character_id character, traceur_bool asleep) {
  return with_character(character, [&](const Subject& it) { taken(it.world.set_asleep(it.id, asleep != 0)); });
}

traceur_status traceur_character_get_contacts(traceur_character_id character, traceur_level_contacts* contacts,
                                              uint32_t size) {
  return with_character(character, [&](const Subject& it) {
    const auto one = [&](const std::optional<Ground>& met) {
      return met ? traceur_level_contact{out(met->point), it.home.out(met->source.body), out(met->normal),
                                         met->source.surface, 1}
                 : traceur_level_contact{};
    };
    const LevelContacts& all = *it.view.contacts;
    Output(contacts, size, "contacts").put({one(all.wall), one(all.ceiling), one(all.slope)});
  });
}

traceur_status traceur_character_get_user_data(traceur_character_id character, uint8_t* bytes, uint32_t count) {
  return with_character(character, [&](const Subject& it) {
    check_list(bytes, count, sizeof(UserData), "bytes");
    std::copy_n(it.world.user_data(it.id)->bytes.begin(), count, reinterpret_cast<std::byte*>(bytes));
  });
}

traceur_status traceur_character_set_user_data(traceur_character_id character, const uint8_t* bytes, uint32_t count) {
  return with_character(character, [&](const Subject& it) {
    std::ranges::copy(std::as_bytes(listed(bytes, count, sizeof(UserData), "bytes")),
                      it.world.user_data(it.id)->bytes.begin());
  });
}
