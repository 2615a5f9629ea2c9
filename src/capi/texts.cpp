// Definitions from TOML text.
#include "capi/objects.hpp"
#include "traceur/io/tuning_file.hpp"
#include "traceur/io/weapon_file.hpp"

using namespace traceur;
using namespace traceur::capi;

namespace {

std::string_view origin_in(const char* origin) { return origin != nullptr ? origin : ""; }

#ifndef TRACEUR_HAS_TOML
[[noreturn]] void refuse_toml() {
  refuse(TRACEUR_UNSUPPORTED, "this library was built without the TOML reader, which needs toml++, fmt and utf8cpp");
}
#endif

}  // namespace

#ifndef TRACEUR_HAS_TOML
Result<Tuning> traceur::parse_tuning(std::string_view, std::string_view, const Tuning&) { refuse_toml(); }
Result<MoveTable> traceur::parse_move_table(std::string_view, std::string_view) { refuse_toml(); }
Result<std::vector<WeaponRef>> traceur::parse_weapons(std::string_view, std::string_view) { refuse_toml(); }
#endif

traceur_status traceur_character_tune_from_toml(traceur_character_id character, const char* text, const char* origin) {
  return with_character(character, [&](const Subject& it) {
    taken(it.world.tune(it.id, taken(parse_tuning(&needed(text, "text"), origin_in(origin), *it.view.wanted_tuning))));
  });
}

traceur_status traceur_tuning_from_toml(const char* text, const char* origin, traceur_tuning* tuning, uint32_t size) {
  return guarded([&] {
    const Output output(tuning, size, "tuning");
    const Tuning ours = taken(parse_tuning(&needed(text, "text"), origin_in(origin)));
    traceur_tuning c = tuning_out(ours);
    if (ours.moves) c.moves = {define(ours.moves)};
    output.put(c);
  });
}

traceur_status traceur_move_table_from_toml(const char* text, const char* origin, traceur_move_table_id* table) {
  return guarded([&] {
    needed(table, "table");
    *table = {
        define(std::make_shared<const MoveTable>(taken(parse_move_table(&needed(text, "text"), origin_in(origin)))))};
  });
}

traceur_status traceur_weapons_from_toml(const char* text, const char* origin, traceur_weapon_id* weapons,
                                         uint32_t capacity, uint32_t* count) {
  return guarded([&] {
    const std::vector<WeaponRef> all = taken(parse_weapons(&needed(text, "text"), origin_in(origin)));
    ListOutput{weapons, sizeof *weapons, capacity, count}.put(
        all, [&](const WeaponRef& weapon) { return traceur_weapon_id{capacity >= all.size() ? define(weapon) : 0}; });
  });
}
