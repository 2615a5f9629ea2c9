// A snapshot that loads must be safe to step, and one that is refused must change nothing.
//
// The input is a list of edits to a real snapshot, so the seeds outlive any change of format. Its first byte chooses
// the moment and whether it is the world's or one character's. Each edit is an offset of two bytes, a length, and the
// bytes.
#include <algorithm>

#include "fuzz/harness.hpp"
#include "world/saving/archive.hpp"

namespace traceur::fuzz {
namespace {

using Bytes = std::vector<std::byte>;

constexpr std::size_t moments = 8;
// This first byte stands for a saved navmesh instead.
constexpr std::size_t navmesh_choice = 255;
constexpr std::size_t checksum_size = 4;

// A vault and a hang, a ladder, a fight, an archer and a lift, all at once.
Stage busy_stage() {
  Level lift{.materials = {{"lift"}}, .track = {{{0, {8.3, 0, 1.3}}, {6, {8.3, 2, 1.3}, 90}}}};
  lift.mesh.add_box({{-0.7, 0, -0.7}, {0.7, 0.2, 0.7}});
  const InputChange charge{.move = Vec2(0, 1), .traverse = true};
  const TreeRef melee = must(Tree::create(melee_tree(), character_nodes()));
  Scenario scenario{.seconds = 4, .tick_rate = 20, .navigation_work = 150};
  scenario.characters = {{"runner", {.position = {2.5, 0, 0.7}}, {charge}},
                         {"climber", {.position = {7, 0, 5.5}}, {{.move = Vec2(0, 1)}}},
                         {"guard", {.position = {5, 0, 1}, .team = "enemies", .behavior = {melee}}},
                         {"archer",
                          {.position = {8.3, 0.2, 1.3}, .weapons = default_weapons()},
                          {{.equip = "bow"}, {.at = 1, .attack = true, .aim = Point(2, 2, 8)}}}};
  scenario.paths = {{"ladder", {{7, 0, 7}, {7, 2.4, 7}}, {0, 1}}};
  scenario.volumes = {{.type = "water", .centre = {2.5, 1, 5}, .size = Vec3(2.0F)}};
  return {std::move(scenario), {yard(), std::move(lift)}};
}

struct Album {
  Album() : player(must(ScenarioPlayer::create(busy_stage()))) {
    while (bookmarks.size() < moments) {
      for (int tick = 0; tick < 10; ++tick) must(player.step());
      bookmarks.push_back(player.bookmark());
    }
  }

  ScenarioPlayer player;
  std::vector<ScenarioPlayer::Bookmark> bookmarks;
};

// A length of 0 cuts the snapshot short there.
Bytes edited(Bytes bytes, std::span<const std::uint8_t> edits) {
  bytes.resize(bytes.size() - checksum_size);
  while (edits.size() >= 3 && !bytes.empty()) {
    const std::size_t at = (edits[0] + std::size_t{256} * edits[1]) % bytes.size();
    const std::size_t length = std::min<std::size_t>({edits[2] % 9U, edits.size() - 3, bytes.size() - at});
    if (edits[2] == 0) bytes.resize(at);
    for (std::size_t i = 0; i < length; ++i) bytes[at + i] = std::byte{edits[3 + i]};
    edits = edits.subspan(3 + length);
  }
  const std::uint32_t checksum = checksum_of(bytes);
  for (std::size_t i = 0; i < checksum_size; ++i) bytes.push_back(static_cast<std::byte>(checksum >> (8 * i)));
  return bytes;
}

void try_snapshot(std::size_t choice, std::span<const std::uint8_t> edits) {
  static Album album;
  must(album.player.go_to(album.bookmarks[choice % moments]));
  World& world = album.player.world();
  const std::span<const CharacterId> ids = album.player.characters();
  const std::size_t who = choice / moments % (2 * ids.size());
  if (choice == navmesh_choice) {
    static const Bytes mesh = must(world.save_navigation(ids[2]));
    if (world.load_navigation(ids[2], edited(mesh, edits))) note_accepted();
    return play(world, ids, 10);
  }
  const auto save = [&] { return who < ids.size() ? must(world.save_character(ids[who])) : world.save(); };
  const Bytes before = save();
  const Bytes bytes = edited(before, edits);
  if (!(who < ids.size() ? world.load_character(ids[who], bytes) : world.load(bytes))) {
    require(save() == before, "a refused snapshot changed the world");
    return;
  }
  play(world, ids, 10);
  DebugDraw drawing;
  for (const CharacterId id : ids) {
    world.draw_debug(id, {.navigation = false}, drawing);
    (void)world.damage(id, 1);
  }
  play(world, ids, 2);
  require(!world.save().empty(), "the world cannot be saved again");
  note_accepted();
}

}  // namespace
}  // namespace traceur::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size > 0) traceur::fuzz::try_snapshot(data[0], {data + 1, size - 1});
  return 0;
}
