// A thrown stone draws a sentry away from its post.
#include "game.hpp"

namespace abilities {

const Ability noise{
    .name = "a guard who hears",
    .set_up =
        [](Game& game, Point start) {
          game.add_box(start, {{-8, -6, 6}, {8, 0, 20}});
          const Point post = start + Point(-3, 0, 9);
          const Behavior behavior{must(Tree::create(melee_tree(), character_nodes())), {.points = {post}}};
          game.sentry = must(game.world.spawn({.position = post, .team = "enemies", .behavior = behavior}));
          must(game.world.build_navigation(game.sentry, Box{start - 10.0, start + 20.0}));
        },
    .update =
        [](Game& game, Pad& pad, Point) {
          const MotionState motion = game.view().motion;
          const Point landing = motion.position + Point(direction_of_yaw(motion.yaw) * 15.0F);
          if (pad.throw_stone) must(game.world.make_noise({.place = landing, .radius = 10, .source = game.hero}));
        },
    .demo = [](int tick) { return Pad{.throw_stone = tick == 30}; }};

}  // namespace abilities
