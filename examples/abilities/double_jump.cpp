// A second jump in the air, and a lower jump for a tap of the button.
#include "game.hpp"

namespace abilities {

const Ability double_jump{.name = "double jump",
                          .set_up =
                              [](Game& game, Point start) {
                                game.add_box(start, {{-3, 0, 4}, {3, 1.7, 12}});
                                Tuning tuning;
                                tuning.controller.air_jumps = 1;
                                must(game.world.tune(game.hero, tuning));
                              },
                          .update = [](Game&, Pad& pad, Point) { pad.input.cut_jump = !pad.jump_held; },
                          .demo =
                              [](int tick) {
                                return Pad{{.move = {0, tick < 110 ? 1 : 0}, .jump = tick == 25 || tick == 45}, true};
                              }};

}  // namespace abilities
