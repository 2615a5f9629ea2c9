// Sprinting and climbing tire the hero, who can then do neither until it has rested.
#include "game.hpp"

namespace abilities {
namespace {

void tire(Game& game, Pad& /*pad*/, Point /*start*/) {
  const CharacterView view = game.view();
  const bool sprints =
      view.state == State::move && glm::length(view.motion.velocity) > view.tuning->controller.run_speed + 0.1F;
  float& fatigue = game.progress().fatigue;
  fatigue = std::max(fatigue + (sprints ? 0.3F : -0.4F) * game.world.tick_seconds(), 0.0F);
  if (game.happened(EventKind::move_end, "climb")) fatigue += 1.1F;

  const bool was_spent = game.world.is_locked(game.hero, "climb");
  const bool is_spent = fatigue > (was_spent ? 0.5F : 1.0F);
  if (is_spent == was_spent) return;
  for (const Name action : {"climb", "sprint"})
    must(is_spent ? game.world.lock(game.hero, action) : game.world.unlock(game.hero, action));
}

}  // namespace

const Ability stamina{.name = "stamina",
                      .set_up =
                          [](Game& game, Point start) {
                            game.add_box(start, {{-3, 0, 2}, {3, 2, 6}});
                            game.add_box(start, {{-3, 0, 5}, {3, 4, 20}});
                          },
                      .update = tire,
                      .demo =
                          [](int) {
                            return Pad{{.move = {0, 1}, .traverse = true}};
                          }};

}  // namespace abilities
