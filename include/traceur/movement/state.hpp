#pragma once

#include <cstdint>
#include <string_view>

namespace traceur {

/// What a character is doing.
enum class State : std::uint8_t {
  idle,
  move,
  crouch,
  jump,
  fall,
  roll,
  hurdle,
  vault,
  wall_vault,
  mantle,
  climb,
  slide,
  leap,
  hang,   ///< And every move that ends in one. Climbing up from it is `climb`.
  ledge,  ///< This and the next two are the styles of path.
  wall_cling,
  ladder,
  montage,   ///< A game's own montage is moving it.
  external,  ///< The game has taken it over.
  equip,     ///< From this to `dead` are actions, reported in place of the movement under them.
  attack,
  backstep,
  damaged,
  warp,
  dead,
  custom,        ///< In a game's own movement mode, which CharacterView::mode names.
  knocked_down,  ///< A living ragdoll.
  get_up,
  wall_run,
  slope_slide,
  balance,
  swim,
};

/// As the enumerator is spelt.
std::string_view name_of(State state);

}  // namespace traceur
