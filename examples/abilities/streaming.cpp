// A part of the level that is there only while the hero is near. Its villager sleeps while it is gone.
#include <utility>

#include "game.hpp"

namespace abilities {
namespace {

constexpr Point square{0, 0, 24};

bool is_wanted(const Game& game, Point start) {
  return glm::distance(game.view().motion.position, start + square) < 20;
}

void load_village(Game& game, bool wanted) {
  if (wanted && !game.village_body) game.village_body = must(game.scene.add_body(game.village.get()));
  if (!wanted && game.village_body) must(game.scene.remove_body(std::exchange(game.village_body, {})));
}

}  // namespace

const Ability streaming{
    .name = "streaming",
    .set_up =
        [](Game& game, Point start) {
          // The slow part runs on another thread, long before it is needed.
          game.village = std::async(std::launch::async, [start] {
            Mesh mesh;
            mesh.add_box({start + Point(-8, -6, 6), start + Point(8, 0, 40)});
            return must(PreparedBody::create(mesh));
          });
          load_village(game, true);
          game.villager = must(game.world.spawn({.position = start + square}));
          must(game.world.set_input(game.villager, {.move = {0, 1}, .gait = Gait::walk}));
        },
    .update = [](Game& game, Pad&,
                 Point start) { must(game.world.set_asleep(game.villager, !is_wanted(game, start))); },
    .sync = [](Game& game, Point start) { load_village(game, is_wanted(game, start)); },
    .demo =
        [](int tick) {
          return Pad{{.move = {0, tick < 110 ? 1 : tick < 200 ? -1 : 0}}};
        }};

}  // namespace abilities
