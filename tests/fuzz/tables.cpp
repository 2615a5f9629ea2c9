// A move table, tuning or weapons that read must be written out again, and must be safe to play with. The file's third
// byte says which it is, as in "# moves".
#include "fuzz/harness.hpp"
#include "traceur/io/tuning_file.hpp"
#include "traceur/io/weapon_file.hpp"

namespace traceur::fuzz {
namespace {

// Runs at the box and the wall, or with weapons, at somebody.
void try_out(CharacterDef def) {
  static const MeshScene scene = [] {
    MeshScene made;
    must(made.add_body(yard().mesh));
    return made;
  }();
  World world = must(World::create(scene, {.tick_rate = 20}));
  def.position = {def.weapons.empty() ? 2.5 : 6, 0, 1};
  const Result<CharacterId> id = world.spawn(def);
  if (!id) return;
  const std::array ids{*id, must(world.spawn({.position = {6, 0, 2.2}, .team = "other"}))};
  if (def.weapons.empty()) {
    must(world.set_input(*id, {.move = {0, 1}, .traverse = true}));
    play(world, ids, 50);
  }
  for (const WeaponRef& weapon : def.weapons) {
    must(world.set_input(*id, {.equip = weapon->name}));
    for (int press = 0; press < 6; ++press) {
      play(world, ids, 8);
      must(world.set_input(*id, {.attack = true, .aim = Point(6, 1, 5)}));
    }
  }
  note_accepted();
}

void try_table(char kind, const std::filesystem::path& file) {
  if (kind == 'm') {
    const Result<MoveTable> table = read_move_table(file);
    if (!table) return;
    must(move_table_text(*table));
    try_out({.tuning = {.moves = std::make_shared<const MoveTable>(*table)}});
  } else if (kind == 'w') {
    const Result<std::vector<WeaponRef>> weapons = read_weapons(file);
    if (!weapons) return;
    must(weapons_text(*weapons));
    try_out({.weapons = *weapons});
  } else if (const Result<Tuning> tuning = read_tuning(file)) {
    must(tuning_text(*tuning));
    try_out({.tuning = *tuning});
  }
}

}  // namespace
}  // namespace traceur::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size > 2) traceur::fuzz::try_table(static_cast<char>(data[2]), traceur::fuzz::put("table.toml", data, size));
  return 0;
}
