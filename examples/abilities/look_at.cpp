// The hero watches a statue for as long as it is near.
#include "game.hpp"

namespace abilities {
namespace {

constexpr Point statue{2, 2.6, 4};

}  // namespace

const Ability look_at{
    .name = "look-at",
    .set_up =
        [](Game& game, Point start) {
          game.add_box(start + statue, {{-0.2, -2.6, -0.2}, {0.2, 0.1, 0.2}});
        },
    .update =
        [](Game& game, Pad&, Point start) {
          const bool is_near = glm::distance(game.view().motion.position, start + statue) < 5;
          must(game.world.look_at(game.hero, is_near ? std::optional(LookAt{start + statue}) : std::nullopt));
        },
    .demo =
        [](int tick) {
          return Pad{{.move = {0, tick < 150 ? 1 : 0}, .gait = Gait::walk}};
        }};

}  // namespace abilities
