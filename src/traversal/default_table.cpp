#include "traceur/traversal/move_table.hpp"
#include "traversal/default_montages.hpp"

namespace traceur {

MoveTable default_move_table() {
  using enum MoveKind;
  constexpr Range any;
  // Metres: a post is run round, not vaulted.
  constexpr float width = 0.3F;
  MoveTable table;
  table.rows = {
      // kind, distance, height, depth, speed, room, width, montage
      {hurdle, any, {0.35F, 0.8F}, {0, 0.5F}, any, 1.6F, width, "hurdle"},
      {vault, any, {0.35F, 1.3F}, {0, 2}, any, 1.1F, width, "vault"},
      {slide, any, {0.75F, 1.4F}, {0, 2.5F}, {2.5F}, 0, 0, "slide"},
      {wall_vault, any, {1.3F, 2.2F}, {0, 0.6F}, any, 1.1F, width, "wall_vault"},
      {mantle, any, {0.35F, 0.75F}, {0.6F}, any, 0, width, "mantle_low"},
      {mantle, any, {0.75F, 1.3F}, {0.6F}, any, 0, width, "mantle"},
      {climb, any, {1.3F, 1.8F}, {0.6F}, any, 0, width, "climb_low"},
      {climb, any, {1.8F, 2.6F}, {0.6F}, any, 0, width, "climb"},
      {roll, any, {2.5F, 8}, any, any, 0, 0, "roll"},
  };
  table.montages = default_montages();
  return table;
}

}  // namespace traceur
