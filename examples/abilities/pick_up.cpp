// Walking into a volume takes the sword that lies there.
#include "game.hpp"

namespace abilities {

const Ability pick_up{
    .name = "a weapon pick-up",
    .set_up =
        [](Game& game, Point start) {
          must(game.world.add_volume({.type = "sword", .centre = start + Point(0, 0.5, 3), .radius = 0.5F}));
          game.world.handle_volumes("sword", {.start = [&game](const Event& event) {
                                      const std::span<const WeaponRef> carried =
                                          game.world.character(event.character).value().weapons;
                                      std::vector<WeaponRef> weapons(carried.begin(), carried.end());
                                      weapons.push_back(find_weapon(default_weapons(), "sword"));
                                      // It is refused to one who has a sword already.
                                      if (!game.world.set_weapons(event.character, weapons)) return;
                                      must(game.world.set_input(event.character, {.equip = "sword"}));
                                      must(game.world.remove_volume(event.volume));
                                    }});
        },
    .demo =
        [](int tick) {
          return Pad{{.move = {0, tick < 60 ? 1 : 0}, .attack = tick == 150}};
        }};

}  // namespace abilities
