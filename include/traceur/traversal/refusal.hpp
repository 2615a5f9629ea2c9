// Every "no" has a reason. A Refusal is a plain value, and any thread may call the functions.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "traceur/traversal/move_table.hpp"

namespace traceur {

/// What a move must pass.
enum class Check : std::uint8_t {
  obstacle,        ///< Nothing is in the way. The limit is how far the probe looked.
  angle,           ///< Degrees off square.
  climbable,       ///< The body is marked as not climbable.
  row,             ///< The table has no row for an obstacle.
  top,             ///< No top was found up to the height measured.
  gap,             ///< There is no gap to slide through.
  hold,            ///< There is no edge to hold. The limit is how far it looked.
  far_side,        ///< A drop has no far side. The limit is how far it looked.
  height,          ///< Metres.
  depth,           ///< Metres.
  speed,           ///< Metres a second.
  distance,        ///< Metres.
  width,           ///< Metres.
  room,            ///< Metres of free height over the top.
  landing_room,    ///< Metres of free length where the move would end.
  landing_floor,   ///< Metres from the start down to the floor; `unlimited` when there is none.
  landing_slope,   ///< Degrees.
  headroom,        ///< Metres of free height where the move would end.
  path,            ///< Metres of the path that are clear, against its length.
  volume,          ///< It would touch a `no_traversal` volume.
  obstacle_speed,  ///< Metres a second, against the ground that the character is on.
  locked,          ///< It could be made, but World::lock() names it.
  heading,         ///< Degrees off the line of a wall or a beam.
  slope,           ///< Degrees.
};

/// As the enumerator is spelt.
std::string_view name_of(Check check);
/// Checks are tried in order of rank, so a refusal of a higher one is a nearer miss.
int rank_of(Check check);

/// The check that failed, and where. `measured` and `limit` are in the unit that the check gives.
struct Refusal {
  /// Empty when the reason holds for every move.
  std::optional<MoveKind> move;
  Check check = Check::obstacle;
  float measured = 0;
  float limit = 0;
  Point place{0.0};
  /// The movement mode that was refused, if it is not a parkour move.
  Name mode;
};

/// Such as "no vault: the landing has 0.41 m of room, and needs 0.60, at (1.00, 0.00, 4.20)".
std::string describe(const Refusal& refusal);

}  // namespace traceur
