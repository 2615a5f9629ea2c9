// Holding `guard` blocks, at the cost of a tenth of the damage. Raising it just in time parries.
#include "game.hpp"

namespace abilities {
namespace {

const MontageRef& guarding() {
  static const MontageRef montage = std::make_shared<const Montage>(
      Montage{.name = "guard", .length = 600, .windows = {{"parry", 0, 0.2F}, {"block", 0, 600}}});
  return montage;
}

}  // namespace

const Ability guard{
    .name = "block and parry",
    .set_up =
        [](Game& game, Point start) {
          game.clips.push_back(arms_clip("guard", 60, 115, 25));
          game.duellist = must(game.world.spawn(
              {.position = start + Point(0, 0, 1.3), .yaw = 180, .team = "enemies", .weapons = default_weapons()}));
          must(game.world.declare(guarding()));
          must(game.world.set_hit_rule([&game](Blow& blow) {
            blow.damage_if_blocked = blow.damage / 10;
            if (blow.target == game.hero && blow.defense == Defense::parry) ++game.progress().parries;
          }));
        },
    .update =
        [](Game& game, Pad& pad, Point) {
          const CharacterView view = game.view();
          const bool is_up = view.montage == guarding().get();
          if (pad.guard && !is_up && is_any_of(view.state, State::idle, State::move))
            must(game.world.play_montage(game.hero, guarding()));
          if (!pad.guard && is_up) must(game.world.cancel_move(game.hero));
          // The sparring partner swings every second and a half.
          const std::uint64_t tick = game.world.tick();
          must(game.world.set_input(game.duellist, {.attack = tick % 90 == 60, .equip = tick == 0 ? "sword" : ""}));
        },
    .demo = [](int tick) { return Pad{.guard = (tick > 30 && tick < 120) || (tick > 158 && tick < 200)}; }};

}  // namespace abilities
