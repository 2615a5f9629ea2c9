#include "movement/parkour/default_montages.hpp"
#include "traceur/traversal/move_table.hpp"

namespace traceur {

MoveTable default_move_table() {
  using enum MoveKind;
  constexpr Range any;
  // Metres: a post is run round, not vaulted.
  constexpr float width = 0.3F;
  // Metres of edge for two hands; and from the edge back to a wall that the feet can, or cannot, brace on.
  constexpr float hands = 0.5F;
  constexpr Range braced{0, 0.25F};
  constexpr Range free{0.25F};
  // Metres a second: from rest, or at a walk.
  constexpr Range slow{0, 2.5F};
  MoveTable table;
  table.rows = {
      // kind, distance, height, depth, speed, room, width, montage
      {hurdle, any, {0.35F, 0.56F}, {0, 0.3F}, slow, 1.6F, width, "step_over"},
      {hurdle, any, {0.62F, 0.8F}, {0, 0.5F}, slow, 1.6F, width, "vault_two_handed"},
      {hurdle, any, {0.35F, 0.8F}, {0, 0.5F}, any, 1.6F, width, "hurdle"},
      {vault, any, {0.62F, 1.3F}, {0, 0.5F}, slow, 1.1F, width, "vault_two_handed"},
      {vault, any, {0.35F, 1.3F}, {0.5F, 1.2F}, slow, 1.1F, width, "vault_step"},
      {vault, any, {0.35F, 1.3F}, {1.2F, 2}, {0, 3}, 1.1F, width, "vault_scramble"},
      {vault, any, {0.7F, 1.3F}, {0.8F, 2}, {5}, 1.4F, 2 * width, "vault_dive"},
      {vault, any, {0.35F, 1.3F}, {0, 2}, any, 1.1F, width, "vault"},
      {slide, any, {0.75F, 1.4F}, {0, 2.5F}, {2.5F}, 0, 0, "slide"},
      {wall_vault, any, {1.3F, 2.2F}, {0, 0.6F}, any, 1.1F, width, "wall_vault"},
      {mantle, any, {0.35F, 0.75F}, {0.6F}, any, 0, width, "mantle_low"},
      {mantle, any, {0.75F, 1.3F}, {0.6F}, any, 0, width, "mantle"},
      {climb, any, {1.3F, 1.8F}, {0.6F}, any, 0, width, "climb_low"},
      {climb, any, {1.8F, 2.6F}, {0.6F}, any, 0, width, "climb"},
      {roll, any, {2.5F, 8}, any, any, 0, 0, "roll"},
      {leap, any, {-1.5F, 0.5F}, {1, 3.5F}, {2.5F}, 1, 0, "leap"},
      {hang, {0, 0.5F}, {1.4F, 2.2F}, braced, {0, 14}, 0, hands, "hang"},
      {hang, {0, 0.5F}, {1.4F, 2.2F}, free, {0, 14}, 0, hands, "hang_free"},
      {hang_down, {0, 1}, any, braced, any, 0, hands, "hang_down"},
      {hang_down, {0, 1}, any, free, any, 0, hands, "hang_down_free"},
      {shimmy, {0, 0.4F}, any, braced, any, 0, hands, "shimmy"},
      {shimmy, {0, 0.4F}, any, free, any, 0, hands, "shimmy_free"},
      {hang_corner, any, any, braced, any, 0, hands, "hang_corner"},
      {hang_corner, any, any, free, any, 0, hands, "hang_corner_free"},
      {hang_leap, {0, 2.1F}, {0, 1.5F}, braced, any, 0, hands, "hang_leap"},
      {hang_leap, {0, 2.1F}, {0, 1.5F}, free, any, 0, hands, "hang_leap_free"},
      {hang_climb, any, any, any, any, 0, 0, "hang_climb"},
      {hang_vault, any, any, {0, 0.31F}, any, 1.1F, hands, "hang_vault"},
  };
  table.montages = default_montages();
  return table;
}

}  // namespace traceur
