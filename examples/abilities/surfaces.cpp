// Ice that is slid across, and a belt that carries.
#include "game.hpp"

namespace abilities {

const Ability surfaces{.name = "ice and a belt",
                       .set_up =
                           [](Game& game, Point start) {
                             constexpr SurfaceTag ice = 1;
                             constexpr SurfaceTag belt = 2;
                             game.add_box(start, {{-3, -1, 6}, {3, 0, 11}}, ice);
                             game.add_box(start, {{-3, -1, 11}, {3, 0, 30}}, belt);
                             must(game.world.set_surfaces(std::array<SurfaceDef, 2>{
                                 {{.tag = ice, .friction = 0.05F}, {.tag = belt, .belt = {0, 0, 1.5F}}}}));
                           },
                       .demo =
                           [](int tick) {
                             return Pad{{.move = {0, tick < 105 ? 1 : 0}}};
                           }};

}  // namespace abilities
