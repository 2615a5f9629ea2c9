// Plays each ability's demonstration, and says where it leaves the hero.
#include <cstdio>

#include "game.hpp"

int main() try {
  for (const abilities::Ability* ability : abilities::all_abilities()) {
    abilities::Game game(*ability);
    for (int tick = 0; tick < 300; ++tick) game.step(ability->demo(tick));
    const traceur::Point feet = game.view().motion.position;
    std::printf("%s: %.1f m on, %.1f m up\n", ability->name, feet.z, feet.y);
  }
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
