// A tree that reads and compiles must be written and read back, and must be safe to think with.
#include "fuzz/harness.hpp"
#include "traceur/io/tree_file.hpp"

namespace traceur::fuzz {
namespace {

// One world serves every input, so that its navigation mesh is built once.
struct Arena {
  Arena() : world(must(World::create(scene, {.tick_rate = 20}))) {
    must(scene.add_body(yard().mesh));
    ids = {must(world.spawn({.position = {6, 0, 1}, .team = "enemies"})), must(world.spawn({.position = {6, 0, 3}}))};
    must(world.build_navigation(ids[0]));
    start = world.snapshot();
  }

  MeshScene scene;
  World world;
  std::array<CharacterId, 2> ids;
  Snapshot start;
};

void try_tree(std::string_view xml) {
  static const std::vector<NodeKind> kinds = character_nodes();
  static Arena arena;
  const Result<TreeSource> source = parse_tree_source(xml);
  const Result<TreeRef> tree = source.and_then([](const TreeSource& read) { return Tree::create(read, kinds); });
  if (!tree) return;
  const TreeRef again = must(Tree::create(must(parse_tree_source(tree_text(*source, kinds))), kinds));
  require(again->nodes().size() == (*tree)->nodes().size(), "the tree reads back differently");

  World& world = arena.world;
  must(world.restore(arena.start));
  if (!world.set_behavior(arena.ids[0], {*tree, {{{6, 0, 1}, {8, 0, 5}}}, 0.05F})) return;
  play(world, arena.ids, 12);
  must(world.damage(arena.ids[0], 10, {arena.ids[1]}));
  play(world, arena.ids, 12);
  must(world.set_behavior(arena.ids[0], {}));
  note_accepted();
}

}  // namespace
}  // namespace traceur::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  traceur::fuzz::try_tree(std::string(data, data + size));
  return 0;
}
