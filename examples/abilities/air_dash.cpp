// One burst of level flight for each time in the air.
#include "game.hpp"

namespace abilities {
namespace {

struct Dash {
  bool spent;
};

MovementMode dash_mode() {
  MovementMode mode{.name = "dash", .memory = sizeof(Dash)};
  mode.enter = [](ModeCall& call) { call.memory<Dash>().spent = true; };
  mode.step = [](ModeCall& call) {
    call.motion().velocity = direction_of_yaw(call.motion().yaw) * 14.0F;
    if (!call.move_and_slide().contacts.empty() || call.seconds_in_mode() > 0.25F) call.leave();
  };
  mode.leave = [](ModeCall& call, bool) {
    call.motion().velocity = at_most(call.motion().velocity, call.body().sprint_speed);
  };
  mode.landed = [](ModeCall& call, float) { call.memory<Dash>().spent = false; };
  mode.pose = [](const ModeCall& call, ModePose& pose) {
    pose.tilt = about(glm::cross(world_up, direction_of_yaw(call.motion().yaw)), 40);
  };
  return mode;
}

}  // namespace

const Ability air_dash{.name = "air dash",
                       .set_up =
                           [](Game& game, Point start) {
                             game.add_box(start, {{-8, -6, 11.5}, {8, 0, 30}});
                             must(game.world.add_mode(dash_mode()));
                           },
                       .update =
                           [](Game& game, Pad& pad, Point) {
                             const bool spent = game.world.mode_memory(game.hero, "dash")[0] != std::byte{0};
                             if (pad.dash && !spent && game.view().mode == "walk" && !game.view().motion.grounded)
                               must(game.world.enter_mode(game.hero, "dash"));
                           },
                       .demo =
                           [](int tick) {
                             return Pad{.input = {.move = {0, tick < 170 ? 1 : 0}, .jump = tick == 92},
                                        .jump_held = true,
                                        .dash = tick == 112 || tick == 135};
                           }};

}  // namespace abilities
